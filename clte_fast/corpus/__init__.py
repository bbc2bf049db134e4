"""Reading and writing pairs, one module per format."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Self

from clte_fast.corpus import opus
from clte_fast.corpus.columns import Choice
from clte_fast.corpus.formats import FORMATS, format_of, format_of_path, reader_of
from clte_fast.corpus.languages import languages_of_paths, primary
from clte_fast.corpus.pairs import Pairs
from clte_fast.corpus.reader import Numbers, Reader, Settings, Write
from clte_fast.corpus.source import Source, is_utf8
from clte_fast.corpus.two_files import TwoFiles
from clte_fast.errors import UsageError
from clte_fast.memory import release_free_memory
from clte_fast.output import PathLike, open_outputs
from clte_fast.progress import Progress

__all__ = ["FORMATS", "Corpus", "RecordWriter"]

CHUNKS_PER_RELEASE = 4


@dataclass(frozen=True)
class RecordWriter:
    _write: Write

    def write(self, pairs: Pairs, scores: Numbers | None = None) -> None:
        """`pairs` are a chunk of the corpus, or those that its `take` selects."""
        self._write(pairs, scores)


class Corpus:
    """Two line-aligned files, or one file of pairs. Iterating gives chunks of Pairs, in order.

    A file can be read any number of times. A pipe can only with `rereadable`, which copies it to
    the temporary folder.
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
        progress: Progress | None = None,
    ) -> None:
        self.paths = [os.fspath(path) for path in paths]
        if len(paths) not in (1, 2) or self.paths == ["-", "-"]:
            raise UsageError("a corpus is two line-aligned files, or one file of pairs, or -")
        if format not in (None, *FORMATS) or bad_lines not in ("stop", "flag"):
            raise UsageError(f"format is one of {', '.join(FORMATS)}; bad_lines is stop or flag")
        if len(paths) == 2 and os.path.isdir(paths[1]):
            format = "jrc"
        elif len(paths) == 2 and (format or columns != (None, None)):
            raise UsageError("a format and columns apply to a corpus in one file, not in two")
        if any(isinstance(column, int) and column < 1 for column in columns):
            raise UsageError("columns are numbered from 1")
        if languages and (isinstance(languages, str) or len(languages) != 2):
            raise UsageError(f"expected two languages, not {languages!r}")
        if len(paths) == 1 and self.paths[0].startswith(opus.PREFIX):
            path, named = opus.fetch(self.paths[0], progress or Progress())
            self.paths, languages = [os.fspath(path)], languages or named
        is_utf8(encoding)
        self.sources = [Source(path, rereadable) for path in self.paths]
        self.settings = Settings(
            (languages[0], languages[1]) if languages else None,
            languages_of_paths(self.paths),
            columns,
            header,
            encoding,
            bad_lines == "flag",
        )
        self._format = format
        self._reader: Reader | None = None
        self._begun: Iterator[Pairs] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._begun = None
        for source in self.sources:
            source.close()

    def __iter__(self) -> Iterator[Pairs]:
        if self._begun is None:
            self._start_pass()
        chunks, self._begun = self._begun, None
        for number, pairs in enumerate(filter(len, chunks or ()), 1):
            if number % CHUNKS_PER_RELEASE == 0:
                release_free_memory()
            yield pairs

    def expect(self, languages: tuple[str, str] | None) -> None:
        """Before any reading: if the corpus has these languages among its own, read those."""
        self.settings = replace(self.settings, likely=languages or self.settings.likely)

    @property
    def languages(self) -> tuple[str, str] | None:
        """As the user, the corpus itself or its paths name them."""
        if asked := self.settings.languages:
            return primary(asked[0]), primary(asked[1])
        return self.begin().languages or languages_of_paths(self.paths)

    def linked_files(self) -> list[Path]:
        """The files that it may read besides its `paths`."""
        return self._unstarted().linked_files()

    def check_outputs(self, paths: Sequence[PathLike | None], scored: bool = False) -> str | None:
        """Raise unless `open_records` can write there. Returns the format, if it is another one."""
        from clte_fast.corpus import composing

        reader = self.begin()
        if len(paths) not in (1, 2):
            raise UsageError("give one output, or two for the two sides")
        format = "two files" if len(paths) == 2 else format_of_path(paths[0])
        if format in (None, reader.format) and len(paths) == reader.files:
            return None
        if format is None and reader.files == 2 and paths[0] not in (None, "-") and not scored:
            raise UsageError(
                "the corpus has a file for each side; give two outputs, or one that is named "
                ".tsv, .csv, .jsonl or .tmx"
            )
        composing.check(format or "tsv", self.languages)
        return format or "tsv"

    @contextmanager
    def open_records(
        self, paths: Sequence[PathLike | None], scored: bool = False
    ) -> Iterator[RecordWriter]:
        """Write pairs as they stand in this corpus, or in the format that a path's suffix names.

        With `scored`, each record gains a score. Use it around a pass over the whole corpus.
        """
        from clte_fast.corpus.composing import composing

        format = self.check_outputs(paths, scored)
        with ExitStack() as stack:
            streams = stack.enter_context(open_outputs(paths))
            if format is None:
                writer = self.begin().writing(streams, scored)
            else:
                writer = composing(
                    format, streams, self.settings.languages or self.languages, scored
                )
            yield RecordWriter(stack.enter_context(writer))

    def begin(self) -> Reader:
        """Read the first chunk, if that is yet to do. It settles the header and the languages."""
        return self._reader or self._start_pass()

    def _unstarted(self) -> Reader:
        if len(self.sources) == 2 and not self._format:
            return TwoFiles(self.sources, self.settings)
        return reader_of(self._format or format_of(self.sources[0]))(self.sources, self.settings)

    def _start_pass(self) -> Reader:
        self._reader = self._reader or self._unstarted()
        chunks = iter(self._reader)
        first = next(filter(len, chunks), None)
        self._begun = chain([] if first is None else [first], chunks)
        return self._reader
