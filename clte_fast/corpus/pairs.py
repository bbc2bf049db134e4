"""A chunk of a corpus: UTF-8 bytes with offsets, so that no string is made per pair."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast.errors import DataError
from clte_fast.ragged import offsets_of

if TYPE_CHECKING:
    from clte_fast.syntax.trees import Trees

# A chunk takes some tens of milliseconds: long enough to hide the pool, short enough for Ctrl-C.
CHUNK_PAIRS = 8192
CHUNK_BYTES = 1 << 20


@dataclass(frozen=True, slots=True, eq=False)
class Texts:
    """Text k is data[starts[k]:ends[k]]."""

    data: bytes
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]

    @classmethod
    def from_bytes(cls, texts: Sequence[bytes]) -> Self:
        offsets = offsets_of(np.fromiter(map(len, texts), np.int64, len(texts)))
        return cls(b"".join(texts), offsets[:-1], offsets[1:])

    @classmethod
    def from_strings(cls, texts: Iterable[str]) -> Self:
        return cls.from_bytes(list(map(str.encode, texts)))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: int) -> str:
        return self.data[self.starts[index] : self.ends[index]].decode()

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    @property
    def sizes(self) -> NDArray[np.int64]:
        return self.ends - self.starts

    def take(self, rows: Any) -> Self:
        """The texts that a slice, a mask or an index array selects, in the same buffer."""
        return type(self)(self.data, self.starts[rows], self.ends[rows])


@dataclass(frozen=True, slots=True, eq=False)
class Pairs:
    """Sources and their targets. For entailment, the text is the source.

    `records` are the lines of a one-file corpus as they were read, for writing out again.
    """

    sources: Texts
    targets: Texts
    records: Texts | None = None
    trees: "tuple[Trees, Trees] | None" = None

    def __post_init__(self) -> None:
        if len(self.sources) != len(self.targets):
            raise DataError(f"{len(self.sources):,} sources, but {len(self.targets):,} targets")

    @classmethod
    def from_strings(cls, sources: Iterable[str], targets: Iterable[str]) -> Self:
        return cls(Texts.from_strings(sources), Texts.from_strings(targets))

    def __len__(self) -> int:
        return len(self.sources)

    def take(self, rows: Any) -> Self:
        return replace(
            self,
            sources=self.sources.take(rows),
            targets=self.targets.take(rows),
            records=None if self.records is None else self.records.take(rows),
            trees=self.trees and (self.trees[0].take(rows), self.trees[1].take(rows)),
        )
