"""The few pairs that the node model is learnt from."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Pairs, Texts

# Ample for two dozen weights, and about a minute's work for a parser.
SAMPLE_PAIRS = 2000


def sample_pairs(chunks: Iterable[Pairs], size: int = SAMPLE_PAIRS) -> list[Pairs]:
    """Every pair, or every second, fourth and so on: at most `size`, evenly across the corpus."""
    parts: list[tuple[NDArray[np.int64], Pairs]] = []
    stride, read = 1, 0
    for pairs in chunks:
        rows = np.arange(read, read + len(pairs))
        read += len(pairs)
        while read > size * stride:
            stride *= 2
            parts = [kept for part in parts for kept in _every(stride, *part)]
        parts += _every(stride, rows, pairs)
    return [pairs for _, pairs in parts]


def _every(
    stride: int, rows: NDArray[np.int64], pairs: Pairs
) -> list[tuple[NDArray[np.int64], Pairs]]:
    """The rows that are multiples of the stride, copied so that their chunk can be freed."""
    wanted = (rows % stride == 0) & (True if pairs.bad is None else ~pairs.bad)
    kept = pairs.take(wanted)
    trees = kept.trees and (kept.trees[0].decode().compact(), kept.trees[1].decode().compact())
    copy = Pairs(Texts.from_strings(kept.sources), Texts.from_strings(kept.targets), trees=trees)
    return [(rows[wanted], copy)] if len(copy) else []
