"""Finding repeated pairs with a bit of memory for each pair.

Keys go to a temporary file in runs, each cut by the keys' top bits into the same parts. A part of
all the runs together is small enough to sort in memory, and holds every copy of its keys.
"""

from collections.abc import Callable
from functools import cache
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.digests import hashes
from clte_fast.corpus.pairs import Pairs
from clte_fast.text import Tokenizer

RUN = 1 << 18
PARTS = 1024
ROW_BITS = 48
# The rank holds the distance from a perfect score above the row, so the least is the one to keep.
ITEM = np.dtype([("key", np.uint64), ("rank", np.int64)])


def pair_hashes(pairs: Pairs) -> NDArray[np.uint64]:
    return hashes(pairs.sources) * np.uint64(0x9E3779B97F4A7C15) + hashes(pairs.targets)


def key_function(shared: bool | str) -> Callable[[Pairs], NDArray[np.uint64]]:
    """What gives equal keys to the pairs that have `shared` in common."""
    if shared == "words":
        tokenizer = _tokenizer()
        return lambda pairs: tokenizer.fingerprints(tokenizer.encode(pairs))[0]
    if shared == "source":
        return lambda pairs: hashes(pairs.sources)
    if shared == "target":
        return lambda pairs: hashes(pairs.targets)
    return pair_hashes


_tokenizer = cache(Tokenizer)


class Repeats:
    """Takes every candidate's key, and then says which rows repeat a better or an earlier one."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._waiting: list[NDArray[Any]] = []
        self._bounds: list[NDArray[np.int64]] = []  # of each run's parts, in the file
        self._winners = np.zeros(0, np.uint8)  # a bit for each row

    def add(
        self, keys: NDArray[np.uint64], shortfalls: NDArray[np.int64], rows: NDArray[np.int64]
    ) -> None:
        items = np.empty(len(keys), ITEM)
        items["key"], items["rank"] = keys, shortfalls << ROW_BITS | rows
        self._waiting.append(items)
        if sum(map(len, self._waiting)) >= RUN:
            self._write_run()

    def settle(self, row_count: int) -> None:
        if self._waiting:
            self._write_run()
        self._winners = np.zeros(row_count // 8 + 1, np.uint8)
        if not self._bounds:
            return
        # Neighbouring parts are taken together, up to about the size of a run.
        stride = max(1, PARTS // len(self._bounds))
        for first in range(0, PARTS, stride):
            last = min(first + stride, PARTS)
            runs = [self._read(bounds[first], bounds[last]) for bounds in self._bounds]
            rows = _best_of_each_key(np.concatenate(runs))["rank"] & ((1 << ROW_BITS) - 1)
            np.bitwise_or.at(self._winners, rows >> 3, (1 << (rows & 7)).astype(np.uint8))

    def among(self, rows: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Which of these candidates are repeats."""
        repeated: NDArray[np.bool_] = (self._winners[rows >> 3] >> (rows & 7) & 1) == 0
        return repeated

    def _write_run(self) -> None:
        items = _best_of_each_key(np.concatenate(self._waiting))
        places = np.searchsorted(items["key"] // (2**64 // PARTS), np.arange(PARTS + 1))
        self._bounds.append(self._scratch.tell() + places * ITEM.itemsize)
        self._scratch.write(items.tobytes())
        self._waiting.clear()

    def _read(self, start: int, end: int) -> NDArray[Any]:
        self._scratch.seek(start)
        return np.frombuffer(self._scratch.read(end - start), ITEM)


def _best_of_each_key(items: NDArray[Any]) -> NDArray[Any]:
    """In the order of the keys."""
    order = np.argsort(items["key"])
    keys = items["key"][order]
    firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])[: len(keys)])
    best = np.empty(len(firsts), ITEM)
    best["key"], best["rank"] = keys[firsts], np.minimum.reduceat(items["rank"][order], firsts)
    return best
