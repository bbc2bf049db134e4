"""A chunk of a corpus: UTF-8 bytes with offsets, so that no string is made per pair."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast.errors import DataError
from clte_fast.ragged import Ragged, offsets_of

if TYPE_CHECKING:
    from clte_fast.syntax.trees import Parses

# A chunk takes some tens of milliseconds: long enough to hide the pool, short enough for Ctrl-C.
CHUNK_PAIRS = 8192
SMALLEST_CHUNK = 1024
CHUNK_BYTES = 1 << 20
SIDES = ("source", "target")

Column = Iterable[str]


@dataclass(frozen=True, slots=True, eq=False)
class Texts:
    """Text k is data[starts[k]:ends[k]]."""

    data: bytes
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]

    @classmethod
    def from_offsets(cls, data: bytes, offsets: NDArray[np.int64]) -> Self:
        return cls(data, offsets[:-1], offsets[1:])

    @classmethod
    def from_bytes(cls, texts: Sequence[bytes]) -> Self:
        sizes = np.fromiter(map(len, texts), np.int64, len(texts))
        return cls.from_offsets(b"".join(texts), offsets_of(sizes))

    @classmethod
    def from_strings(cls, texts: Column) -> Self:
        """From a list, or a pandas, Arrow or NumPy column, whose missing values count as empty."""
        if isinstance(texts, str):
            texts = [texts]
        elif not isinstance(texts, list | tuple):
            if len(getattr(texts, "shape", ())) > 1:
                raise DataError(f"expected one column of texts, not a {type(texts).__name__} table")
            if (column := _arrow_strings(texts)) is not None:
                return cls.from_arrow(column)
        unpack = getattr(texts, "to_pylist", None) or getattr(texts, "tolist", None)
        strings = unpack() if unpack else list(texts)
        try:
            return cls.from_bytes(list(map(str.encode, strings)))
        except (TypeError, UnicodeEncodeError):
            return cls.from_bytes(list(map(_encode, strings, range(len(strings)))))

    @classmethod
    def from_arrow(cls, column: Any) -> Self:
        """From a chunked array of what Arrow can cast to strings, with nulls as empty."""
        strings = column.cast("large_string").fill_null("").combine_chunks()
        strings.validate(full=True)
        _, offsets, data = strings.buffers()
        places = np.frombuffer(offsets, np.int64, len(strings) + 1, 8 * strings.offset)
        return cls.from_offsets(data[places[0] : places[-1]].to_pybytes(), places - places[0])

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: int) -> str:
        return self.data[self.starts[index] : self.ends[index]].decode(errors="replace")

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    @property
    def array(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.data, np.uint8)

    @property
    def sizes(self) -> NDArray[np.int64]:
        return self.ends - self.starts

    def take(self, rows: Any) -> Self:
        """The texts that a slice, a mask or an index array selects, in the same buffer."""
        return type(self)(self.data, self.starts[rows], self.ends[rows])

    def __reduce__(self) -> tuple[Any, ...]:
        """Only its own bytes travel to another process, and not all of a shared buffer."""
        own = Ragged.gather(self.array, self.starts, self.ends)
        return Texts.from_offsets, (own.values.tobytes(), own.offsets)


@dataclass(frozen=True, slots=True, eq=False)
class Pairs:
    """Sources and their targets. For entailment, the text is the source.

    `records` has, for each of the corpus's files, these pairs as they stand in it: what only that
    format's reader can write out again. `bad` marks the records that could not be read.
    """

    sources: Texts
    targets: Texts
    records: tuple[Any, ...] = ()
    trees: "tuple[Parses, Parses] | None" = None
    bad: NDArray[np.bool_] | None = None

    def __post_init__(self) -> None:
        if len(self.sources) != len(self.targets):
            raise DataError(f"{len(self.sources):,} sources, but {len(self.targets):,} targets")
        for trees in self.trees or ():
            if len(trees) != len(self):
                raise DataError(f"{len(self):,} pairs, but {len(trees):,} trees for one side")

    @classmethod
    def from_strings(
        cls, sources: Column, targets: Column, trees: "tuple[Parses, Parses] | None" = None
    ) -> Self:
        return cls(Texts.from_strings(sources), Texts.from_strings(targets), trees=trees)

    def __len__(self) -> int:
        return len(self.sources)

    def take(self, rows: Any) -> Self:
        return replace(
            self,
            sources=self.sources.take(rows),
            targets=self.targets.take(rows),
            records=tuple(part.take(rows) for part in self.records),
            trees=self.trees and (self.trees[0].take(rows), self.trees[1].take(rows)),
            bad=None if self.bad is None else self.bad[rows],
        )

    def chunks(self) -> list[Self]:
        """The pairs in pieces that threads can share; always at least one."""
        if len(self) <= SMALLEST_CHUNK:
            return [self]
        size = int(np.clip(len(self) // 16, SMALLEST_CHUNK, CHUNK_PAIRS))
        return [self.take(slice(start, start + size)) for start in range(0, len(self), size)]


def _arrow_strings(column: Any) -> Any:
    """The column as a chunked array if Arrow stores it as strings, as pandas's may be, or None."""
    if (arrow := sys.modules.get("pyarrow")) is None:
        return None
    if getattr(getattr(column, "dtype", None), "storage", None) == "pyarrow":
        column = arrow.array(column)
    is_arrow = isinstance(column, arrow.Array | arrow.ChunkedArray)
    if not (is_arrow and column.type in (arrow.string(), arrow.large_string()) and len(column)):
        return None
    return arrow.chunked_array(column)


def _encode(text: object, index: int) -> bytes:
    if text is None or (str(text) in ("nan", "<NA>") and not isinstance(text, str)):
        return b""
    if not isinstance(text, str):
        raise DataError(f"text {index} is {type(text).__name__}, not str")
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise DataError(
            f"text {index} holds a lone surrogate, so it is not valid Unicode"
        ) from None
