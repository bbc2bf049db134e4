"""Reading and writing pairs, one module per format."""

import os
from collections.abc import Iterator
from typing import Self

from clte_fast.corpus import plain
from clte_fast.corpus.columns import Choice
from clte_fast.corpus.languages import language_of, languages_of_paths, suffixes_of
from clte_fast.corpus.lines import LineReader, Source
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.output import PathLike

FORMATS = ("tsv", "pipes")


class Corpus:
    """Two line-aligned files, or one file of pairs. Iterating gives chunks of Pairs, in order.

    A file can be read any number of times. A pipe can only with `rereadable`, which copies it to
    the temporary folder. `languages` and `header_record` are final once a chunk has been read.
    """

    def __init__(
        self,
        *paths: PathLike,
        format: str | None = None,
        languages: tuple[str, str] | None = None,
        columns: tuple[Choice, Choice] = (None, None),
        header: bool | None = None,
        encoding: str = "utf-8",
        bad_lines: str = "stop",
        rereadable: bool = True,
    ) -> None:
        self.paths = [os.fspath(path) for path in paths]
        if len(paths) not in (1, 2) or self.paths == ["-", "-"]:
            raise UsageError("a corpus is two line-aligned files, or one file of pairs, or -")
        if len(paths) == 2 and (format or columns != (None, None)):
            raise UsageError("a format and columns apply to a corpus in one file, not in two")
        if format not in (None, *FORMATS) or bad_lines not in ("stop", "flag"):
            raise UsageError(f"format is one of {', '.join(FORMATS)}; bad_lines is stop or flag")
        if any(isinstance(column, int) and column < 1 for column in columns):
            raise UsageError("columns are numbered from 1")
        self.sources = [Source(path, rereadable) for path in paths]
        named = [suffix for suffix in suffixes_of(self.paths[0])[:1] if suffix in FORMATS]
        self.format = format or (named[0] if named and len(paths) == 1 else None)
        self.languages = languages_of_paths(self.paths)
        if languages:
            source, target = (language_of(name) or name.lower() for name in languages)
            self.languages = source, target
        self.columns, self.header = columns, header
        self.encoding, self.bad_lines = encoding, bad_lines
        self.header_record: bytes | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for source in self.sources:
            source.close()

    def __iter__(self) -> Iterator[Pairs]:
        read = plain.read_two_files if len(self.sources) == 2 else plain.read_one_file
        return filter(len, read(self))

    def line_readers(self) -> list[LineReader]:
        flag = self.bad_lines == "flag"
        return [LineReader(source, self.encoding, flag) for source in self.sources]
