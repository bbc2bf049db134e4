"""Phrasal constituent similarity (thesis 3.2.1)."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.methods.similarity import Similarity, SimilarityMethod
from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.tagsets import Category, by_label, category
from clte_fast.syntax.trees import Column, Trees
from clte_fast.syntax.word_groups import weighted_cosines

if TYPE_CHECKING:
    from clte_fast.model import Model

NP, VP, PP = range(3)
CHUNKS = {
    Category.NOMINAL: NP,
    Category.VERBAL: VP,
    Category.CLAUSAL: VP,
    Category.ADPOSITIONAL: PP,
}


class Phrasal(SimilarityMethod):
    """The weighted cosines of the words in noun, verb and prepositional phrases."""

    needs_trees = True

    def __init__(
        self, model: "Model", name: str, *, np: float = 0.35, vp: float = 0.35, pp: float = 0.3
    ) -> None:
        super().__init__(model, name)
        self.weights = np, vp, pp
        if not all(0 <= weight <= 1 for weight in self.weights) or not any(self.weights):
            raise UsageError("phrasal: np, vp and pp must be from 0 to 1, and not all 0")

    def similarity(self, pairs: Pairs, backward: bool = False) -> Similarity:
        comparison = Comparison.of(self.model, pairs)
        return Similarity(weighted_cosines(comparison, chunks, self.weights), comparison.refused)


def chunks(trees: Trees) -> NDArray[np.int32]:
    """Each node's chunk: that of the nearest phrase above it that has one.

    A noun phrase directly in a prepositional one is part of it, and a lone nominal in a verb
    phrase or a clause is a noun phrase.
    """
    nodes = trees.nodes.values
    own = by_label(lambda tag: CHUNKS.get(category(tag), -1), trees.labels)[nodes[:, Column.TAG]]
    top = nodes[:, Column.PARENT] < 0
    above = trees.nodes.offsets[trees.nodes.rows] + nodes[:, Column.PARENT]
    above[top] = np.flatnonzero(top)
    is_word = nodes[:, Column.FORM] >= 0
    found = np.where(is_word, -1, np.where((own == NP) & (own[above] == PP), PP, own))
    found[top & (found < 0)] = VP
    # Each round looks twice as far up.
    while len(unknown := np.flatnonzero(found < 0)):
        found[unknown], above[unknown] = found[above[unknown]], above[above[unknown]]
    return np.where(is_word & (own == NP) & (found == VP), NP, found)
