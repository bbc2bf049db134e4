"""The word classes on which IBM model 4 conditions its distortions."""

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.word_classes import exchange
from clte_fast.ragged import Ragged, offsets_of

PASSES = 4


def learn_classes(sentences: Ragged, words: int, count: int) -> NDArray[np.int32]:
    """One of `count` classes for each id below `words`. Words in like contexts share a class."""
    ids, rows = sentences.values.astype(np.int64), sentences.rows
    within = rows[:-1] == rows[1:]
    first, second = ids[:-1][within], ids[1:][within]
    # The commonest words each start a class, and all others share the last.
    ranks = np.argsort(np.argsort(-sentences.counts(words), kind="stable"))
    after, before = _neighbours(first, second, words), _neighbours(second, first, words)
    return exchange(*after, *before, np.minimum(ranks, count - 1), count, PASSES)


def _neighbours(
    owners: NDArray[np.int64], others: NDArray[np.int64], words: int
) -> tuple[Ragged, NDArray[np.float64]]:
    bigrams, counts = np.unique(owners * words + others, return_counts=True)
    offsets = offsets_of(np.bincount(bigrams // words, minlength=words))
    return Ragged((bigrams % words).astype(np.int32), offsets), counts.astype(np.float64)
