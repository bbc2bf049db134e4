"""Phrases for trees that have only dependencies."""

import numpy as np

from clte_fast._core.projection import NoTree, project_phrases
from clte_fast.ragged import Ragged
from clte_fast.syntax.tagsets import Category, by_label, category
from clte_fast.syntax.trees import Column, Origin
from clte_fast.text import Vocabulary

# A phrase takes the last of these that its head's tag, or a dependent's relation, calls for.
NAMES = ["ROOT", "XP", "ADVP", "ADJP", "NP", "VP", "PP", "S"]
NAME_BY_CATEGORY = {
    Category.ADVERBIAL: "ADVP",
    Category.ADJECTIVAL: "ADJP",
    Category.NOMINAL: "NP",
    Category.VERBAL: "VP",
    Category.ADPOSITIONAL: "PP",
}
NAME_BY_RELATION = {"case": "PP", "nsubj": "S", "csubj": "S", "cop": "S"}


def with_phrases(words: Ragged, labels: Vocabulary, origin: Origin) -> Ragged:
    """Give each root, and each word with dependents, a phrase that spans its subtree."""
    names = by_label(labels.add, NAMES)
    tag_ranks = by_label(lambda tag: NAMES.index(NAME_BY_CATEGORY.get(category(tag), "XP")), labels)
    relation_ranks = by_label(
        lambda relation: NAMES.index(NAME_BY_RELATION.get(relation.partition(":")[0], "XP")), labels
    )
    try:
        return Ragged(*project_phrases(words, tag_ranks, relation_ranks, names))
    except NoTree as error:
        row = error.args[0]
        heads = words[row][:, Column.HEAD] + 1
        cause = "its heads form a cycle"
        if heads.max() > len(heads):
            cause = f"word {np.argmax(heads) + 1} of {len(heads)} has the head {heads.max()}"
            cause += ", which is out of range"
        raise origin.error(row, cause) from None
