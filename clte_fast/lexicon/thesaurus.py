"""Sense sets: words of both languages that mean the same (thesis 4.2.2)."""

import numpy as np
from numpy.typing import NDArray

from clte_fast.lexicon.dictionary import Dictionary
from clte_fast.ragged import Ragged, offsets_of

RULES = ("likely", "literal")
# The least probability, in each direction, of two words that share a set.
LIKELY = 0.1
LITERAL_COUNT = 20


def likely_sets(forward: Dictionary, backward: Dictionary) -> Ragged:
    """Each source word, with the other words that it translates to and that translate back."""
    links, reverse = forward.links, backward.links
    mutual = np.isin(
        links.words.astype(np.int64) << 32 | links.translations,
        reverse.translations.astype(np.int64) << 32 | reverse.words,
        assume_unique=True,
    )
    rows = forward.translations.keep(mutual & (links.words != links.translations))
    heads = np.flatnonzero(rows.lengths)
    values = np.insert(rows.values, rows.offsets[heads], heads)
    return Ragged(values, offsets_of(rows.lengths[heads] + 1))


def literal_sets(
    dictionaries: tuple[Dictionary, Dictionary], counts: NDArray[np.float32]
) -> Ragged:
    """The thesis's rule: words seen over 20 times that have one translation only.

    Pairs that share a word are merged. `counts` has a column for each side.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    size, edges = len(counts), []
    for side, dictionary in enumerate(dictionaries):
        rows = dictionary.translations
        words = np.flatnonzero((rows.lengths == 1) & (counts[:, side] > LITERAL_COUNT))
        # A spelling is a node for each language, so that false friends stay apart.
        edges.append([words + side * size, rows.take(words).values + (1 - side) * size])
    ends = np.concatenate(edges, axis=1)
    graph = coo_array((np.ones(ends.shape[1]), tuple(ends)), shape=(2 * size, 2 * size))
    nodes = np.unique(ends)
    sets = connected_components(graph, directed=False)[1][nodes]
    members = nodes[np.argsort(sets, kind="stable")] % size
    return Ragged(members.astype(np.int32), offsets_of(np.unique(sets, return_counts=True)[1]))
