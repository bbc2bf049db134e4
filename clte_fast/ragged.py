"""Rows of unequal length in one flat array: the form in which every batch reaches a kernel."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clte_fast._core.ragged import gather, tally, weigh


def offsets_of(lengths: ArrayLike) -> NDArray[np.int64]:
    """Where rows of these lengths start, and where the last one ends."""
    sizes = np.asarray(lengths)
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, dtype=np.int64, out=offsets[1:])
    return offsets


@dataclass(frozen=True, slots=True, eq=False)
class Ragged:
    """Row k is values[offsets[k]:offsets[k + 1]]. Values are int32 ids unless said otherwise."""

    values: NDArray[Any]
    offsets: NDArray[np.int64]

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[int]]) -> Self:
        values = np.fromiter((value for row in rows for value in row), np.int32)
        return cls(values, offsets_of([len(row) for row in rows]))

    @classmethod
    def gather(cls, values: NDArray[Any], starts: NDArray[Any], ends: NDArray[Any]) -> Self:
        """The rows values[starts[k]:ends[k]]."""
        return cls(*gather(values, starts, ends))

    @classmethod
    def concatenate(cls, parts: Sequence["Ragged"]) -> Self:
        lengths = np.concatenate([part.lengths for part in parts])
        return cls(np.concatenate([part.values for part in parts]), offsets_of(lengths))

    @classmethod
    def join(cls, parts: Sequence["Ragged"]) -> Self:
        """Row k is row k of each part, one after another."""
        order = np.arange(sum(map(len, parts))).reshape(len(parts), -1).T.ravel()
        joined = cls.concatenate(parts).take(order)
        return cls(joined.values, joined.offsets[:: len(parts)].copy())

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> NDArray[Any]:
        row = range(len(self))[row]
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def __iter__(self) -> Iterator[NDArray[Any]]:
        return map(self.__getitem__, range(len(self)))

    @property
    def lengths(self) -> NDArray[np.int64]:
        return self.offsets[1:] - self.offsets[:-1]

    @property
    def rows(self) -> NDArray[np.int64]:
        """The row that each value is in."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def take(self, rows: Any) -> Self:
        """The rows that a slice, a mask or an index array selects."""
        return self.gather(self.values, self.offsets[:-1][rows], self.offsets[1:][rows])

    def keep(self, mask: NDArray[np.bool_]) -> Self:
        """The same rows, with only the values where the mask is true."""
        return type(self)(self.values[mask], offsets_of(mask)[self.offsets])

    def sums(self, values: NDArray[Any]) -> NDArray[np.int64]:
        """Each row's sum of `values`, which has a whole number for each of its own."""
        return np.diff(offsets_of(values)[self.offsets])

    def weigh(self, weights: NDArray[Any]) -> NDArray[np.float32]:
        """Each row's sum of its ids' weights."""
        return weigh(self, np.asarray(weights, np.float32))

    def counts(self, bound: int) -> NDArray[np.int64]:
        """How often each id below `bound` occurs."""
        return tally(self.values, bound)
