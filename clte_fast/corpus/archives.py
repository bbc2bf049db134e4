"""Zips: OPUS's, with a file for each language, and those of TMX files or of one other corpus."""

import errno
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from clte_fast.corpus.formats import format_of, format_of_path, reader_of
from clte_fast.corpus.languages import find_languages, language_of, primary
from clte_fast.corpus.pairs import Pairs
from clte_fast.corpus.reader import Reader, Write
from clte_fast.corpus.source import Source
from clte_fast.corpus.two_files import TwoFiles
from clte_fast.errors import DataError, UsageError

NOT_CORPORA = ("readme", "license", "licence", ".", "_")


class Zip(Reader):
    """Stands in for the reader of its members. Nothing is unpacked to the disk."""

    format = "zip"
    _inner: Reader | None = None

    def __iter__(self) -> Iterator[Pairs]:
        (source,) = self.sources
        try:
            with source.seekable() as stream, zipfile.ZipFile(stream) as archive:
                self._archive = archive
                inner = self._inner = self._inner or self._choose(archive)
                self.format, self.files = inner.format, inner.files
                for pairs in inner:
                    self.languages = self.languages or inner.languages
                    yield pairs
        except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError, OSError) as error:
            # A damaged index sends the library to offsets before the file's start.
            if isinstance(error, OSError) and error.errno != errno.EINVAL:
                raise
            raise DataError(f"{source.name} is cut short or damaged: {error}") from None

    @contextmanager
    def writing(self, streams: Sequence[IO[bytes]], scored: bool) -> Iterator[Write]:
        assert self._inner is not None
        with self._inner.writing(streams, scored) as write:
            yield write

    def _choose(self, archive: zipfile.ZipFile) -> Reader:
        name, settings = self.sources[0].name, self.settings
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise DataError(f"{name} is encrypted; unpack it first")
        names = [
            member.filename
            for member in archive.infolist()
            if not member.is_dir()
            and not PurePosixPath(member.filename).name.lower().startswith(NOT_CORPORA)
        ]

        def source(member: str) -> Source:
            return Source(f"{name}/{member}", opener=lambda: self._archive.open(member))

        if memories := [member for member in names if format_of_path(member) == "tmx"]:
            return reader_of("tmx")([*map(source, memories)], settings)
        sides = _sides(names)
        tags = [side.rpartition(".")[2] for side in sides]
        chosen = find_languages(tags, settings.languages or settings.likely)
        if chosen or len(sides) == 2:
            first, second = chosen or (0, 1)
            self.languages = primary(tags[first]), primary(tags[second])
            return TwoFiles([source(sides[first]), source(sides[second])], settings)
        if len(sides) > 2:
            raise UsageError(f"{name} has {', '.join(tags)}; choose two with --languages")
        if len(names) == 1 and (format := format_of(only := source(names[0]))) not in (
            "zip",
            "parquet",
            "jrc",
        ):
            return reader_of(format)([only], settings)
        if "xl/workbook.xml" in names or "content.xml" in names:
            raise DataError(f"{name} is a workbook; save its sheet as CSV")
        raise DataError(
            f"{name} holds {', '.join(names[:5]) or 'nothing'}, but expected a file for each "
            "language, TMX files, or one file of pairs"
        )


def _sides(names: list[str]) -> list[str]:
    """The members named like `Europarl.en-nl.en`, or else like `corpus.en`, in order of name."""
    parts = {name: name.rsplit(".", 2) for name in sorted(names) if "." in name}
    opus = [name for name, (*_, pair, last) in parts.items() if last in pair.split("-")]
    return opus or [name for name, (*_, last) in parts.items() if language_of(last)]
