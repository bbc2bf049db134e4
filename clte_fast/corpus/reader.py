"""What every format's reader is: it reads a corpus, and can write its records out again."""

import codecs
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.columns import Choice
from clte_fast.corpus.lines import LineReader
from clte_fast.corpus.pairs import Pairs
from clte_fast.corpus.source import Source, is_utf8
from clte_fast.corpus.writing import weave

Numbers = NDArray[np.float32]
Write = Callable[[Pairs, Numbers | None], None]


@dataclass(frozen=True)
class Settings:
    """The user's say. `languages` were asked for; `likely` ones are a model's, or a file name's."""

    languages: tuple[str, str] | None = None
    likely: tuple[str, str] | None = None
    columns: tuple[Choice, Choice] = (None, None)
    header: bool | None = None
    encoding: str = "utf-8"
    flag_bad_lines: bool = False


class Reader(ABC):
    """Its attributes are final once the first chunk has been read, and `tail` after the last."""

    format: str
    files = 1  # that its records are written to; 0 if they cannot be written

    def __init__(self, sources: Sequence[Source], settings: Settings) -> None:
        self.sources, self.settings = sources, settings
        self.encoding = settings.encoding
        self.languages: tuple[str, str] | None = None
        self.heads, self.tail = [b""] * self.files, b""  # what stands around the records

    @abstractmethod
    def __iter__(self) -> Iterator[Pairs]: ...

    def linked_files(self) -> list[Path]:
        return []

    def scored_head(self) -> bytes:
        return self.heads[0]

    def scored(self, pairs: Pairs, scores: Numbers) -> bytes:
        """The records, each with its score in the format's own way."""
        raise NotImplementedError

    @contextmanager
    def writing(self, streams: Sequence[IO[bytes]], scored: bool) -> Iterator[Write]:
        outputs = [self._encoding_into(stream) for stream in streams]
        for put, head in zip(outputs, [self.scored_head()] if scored else self.heads, strict=True):
            put(head)

        def write(pairs: Pairs, scores: Numbers | None) -> None:
            for put, records in zip(outputs, pairs.records, strict=True):
                put(weave(records).data if scores is None else self.scored(pairs, scores))

        yield write
        outputs[0](self.tail)

    def line_reader(self, source: Source) -> LineReader:
        return LineReader(source, self.encoding, self.settings.flag_bad_lines)

    def _encoding_into(self, stream: IO[bytes]) -> Callable[[bytes], object]:
        if is_utf8(self.encoding):
            return stream.write
        encoder = codecs.getincrementalencoder(self.encoding)("surrogateescape")
        return lambda data: stream.write(encoder.encode(data.decode(errors="surrogatepass")))
