"""JRC-Acquis 3.0: a link file, and the TEI documents whose numbered paragraphs it links."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.paragraphs import Links, Paragraphs, Scanner, Unusable, join
from clte_fast.corpus.languages import find_languages
from clte_fast.corpus.lines import MAX_LINE_BYTES
from clte_fast.corpus.markup import Document
from clte_fast.corpus.pairs import CHUNK_BYTES, CHUNK_PAIRS, Pairs, Texts
from clte_fast.corpus.reader import Reader
from clte_fast.corpus.source import Source
from clte_fast.errors import DataError
from clte_fast.ragged import offsets_of

# A CELEX code is a sector, a year and a number.
DOCUMENT = re.compile(r"(?:.*/(?=jrc))?(?:jrc)?(\w(\d{4})[\w()/#]*)-([a-z]{2,3})(?:\.xml)?")
FILE_NAME = str.maketrans({"(": "_", ")": None, "/": "#"})


class Jrc(Reader):
    """The documents are under the second source, a folder, or else beside or above the first."""

    format = "jrc"
    files = 0

    def __iter__(self) -> Iterator[Pairs]:
        self._file = Document(self.sources[0], self.settings.encoding)
        self._links, self._chunk = Links(), Chunk()
        self._documents: list[tuple[str, Paragraphs]] = []
        for block in self._file:
            _feed(self._links, self._file, block)
            first = 0
            for group in self._links.groups():
                yield from self._join(first, group)
                self._open(*self._links.describe(group))
                first = group + 1
            yield from self._join(first, self._links.count)
            self._links.clear()
        if not self._documents:
            raise DataError(
                f"{self._file.source.name} is XML, but neither TMX nor a JRC-Acquis link file: "
                "it has no <linkGrp>"
            )
        yield self._chunk.pairs()

    def linked_files(self) -> list[Path]:
        patterns = "??/[0-9]*/jrc*.xml", "jrc*-??.xml"
        return sorted(file for at in self._folders for each in patterns for file in at.glob(each))

    @cached_property
    def _folders(self) -> list[Path]:
        here = Path(self.sources[0].path).parent
        return [Path(source.path) for source in self.sources[1:]] or [here, here / ".."]

    def _open(self, targets: str, line: int) -> None:
        if len(names := targets.split(";")) != 2:
            raise self._malformed(targets, line)
        found = [DOCUMENT.fullmatch(name.strip()) for name in names]
        if not found[0] or not found[1]:
            raise self._file.error(
                f"expected two documents like jrc31958R0001-en, not {names}", line
            )
        tags = [found[0][3], found[1][3]]
        wanted = self.settings.languages or self.languages or self.settings.likely
        self._order = find_languages(tags, wanted) or (0, 1)
        self.languages = self.languages or (tags[self._order[0]], tags[self._order[1]])
        paths = [self._find(match[1], match[2], match[3], line) for match in (found[0], found[1])]
        self._documents = [(path, _paragraphs(path)) for path in paths]

    def _find(self, code: str, year: str, language: str, line: int) -> str:
        name = f"jrc{code.translate(FILE_NAME)}-{language}.xml"
        places = [
            f"{at}/{inner}{name}" for at in self._folders for inner in (f"{language}/{year}/", "")
        ]
        for place in places:
            if os.path.isfile(place):
                return place.removeprefix("./")
        raise self._file.error(
            f"{Path(places[0])} is missing; name the documents' folder after the link file", line
        )

    def _join(self, first: int, last: int) -> Iterator[Pairs]:
        """Add these links to the chunk, and yield it whenever it is full."""
        while first < last:
            if not self._documents:
                line = self._links.describe(first)[1]
                raise self._file.error("a <link> before any <linkGrp>", line)
            chunk, (paths, documents) = self._chunk, zip(*self._documents, strict=True)
            end, room = min(last, first + CHUNK_PAIRS - chunk.count), 2 * CHUNK_BYTES - chunk.size
            try:
                text, sizes = join(
                    self._links, first, end, documents[0], documents[1], room, MAX_LINE_BYTES
                )
            except OverflowError:
                raise self._file.too_long() from None
            except Unusable as error:
                targets, line = self._links.describe(error.args[0])
                if len(error.args) == 1:
                    raise self._malformed(targets, line) from None
                _, side, number = error.args
                raise self._file.error(f"{paths[side]} has no paragraph {number}", line) from None
            chunk.add(text, sizes, self._order)
            first += len(sizes)
            if chunk.count == CHUNK_PAIRS or chunk.size >= 2 * CHUNK_BYTES:
                self._chunk = Chunk()
                yield chunk.pairs()

    def _malformed(self, targets: str, line: int) -> DataError:
        return self._file.error(f"expected xtargets for two sides, not {targets!r}", line)


class Chunk:
    def __init__(self) -> None:
        self.count = self.size = 0
        self._texts: list[bytes] = []
        self._sizes: list[NDArray[np.int64]] = [np.empty((0, 2), np.int64)]
        self._sources: list[int] = []  # for each text: which of a link's two is the source

    def add(self, text: bytes, sizes: NDArray[np.int64], order: tuple[int, int]) -> None:
        self._texts.append(text)
        self._sizes.append(sizes)
        self._sources.append(order[0])
        self.count, self.size = self.count + len(sizes), self.size + len(text)

    def pairs(self) -> Pairs:
        both = Texts.from_offsets(
            b"".join(self._texts), offsets_of(np.concatenate(self._sizes).ravel())
        )
        swapped = np.repeat(np.array(self._sources, np.int64), list(map(len, self._sizes[1:])))
        sources = 2 * np.arange(self.count) + swapped
        return Pairs(both.take(sources), both.take(sources ^ 1))


def _paragraphs(path: str) -> Paragraphs:
    document, paragraphs = Document(Source(path)), Paragraphs()
    for block in document:
        _feed(paragraphs, document, block)
    return paragraphs


def _feed(scanner: Scanner, document: Document, block: bytes) -> None:
    try:
        scanner.feed(block)
    except RecursionError:
        raise document.too_deep(scanner.line) from None
    if len(scanner.rest) > MAX_LINE_BYTES:
        raise document.too_long()
