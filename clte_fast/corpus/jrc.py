"""JRC-Acquis 3.0: a link file, and the TEI documents whose numbered paragraphs it links."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from clte_fast._core.units import MAX_DEPTH
from clte_fast.corpus.languages import find_languages
from clte_fast.corpus.lines import MAX_LINE_BYTES
from clte_fast.corpus.markup import Document
from clte_fast.corpus.pairs import CHUNK_BYTES, CHUNK_PAIRS, Pairs
from clte_fast.corpus.reader import Reader
from clte_fast.corpus.source import Source
from clte_fast.errors import DataError

# A CELEX code is a sector, a year and a number.
DOCUMENT = re.compile(r"(?:.*/(?=jrc))?(?:jrc)?(\w(\d{4})[\w()/#]*)-([a-z]{2,3})(?:\.xml)?")
FILE_NAME = str.maketrans({"(": "_", ")": None, "/": "#"})


class Jrc(Reader):
    """The documents are under the second source, a folder, or else beside or above the first."""

    format = "jrc"
    files = 0

    def __iter__(self) -> Iterator[Pairs]:
        links = self._links = Document(self.sources[0], self.settings.encoding)
        self._documents: list[tuple[str, dict[str, str]]] = []
        self._sides: tuple[list[str], list[str]] = [], []
        self._size = 0
        events: list[tuple[str, str, int]] = []
        depth = 0

        def opened(name: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            if (depth := depth + 1) > MAX_DEPTH:
                raise links.too_deep()
            if name in ("linkGrp", "link"):
                events.append(
                    (name, attributes.get("xtargets", ""), links.parser.CurrentLineNumber)
                )

        def closed(name: str) -> None:
            nonlocal depth
            depth -= 1

        links.parser.StartElementHandler, links.parser.EndElementHandler = opened, closed
        for _ in links:
            for name, targets, line in events:
                if targets.count(";") != 1:
                    raise links.error(f"expected xtargets for two sides, not {targets!r}", line)
                (self._open if name == "linkGrp" else self._link)(targets.split(";"), line)
                if self._size > 2 * CHUNK_BYTES or len(self._sides[0]) == CHUNK_PAIRS:
                    yield self._chunk()
            events.clear()
        if not self._documents:
            raise DataError(
                f"{links.source.name} is XML, but neither TMX nor a JRC-Acquis link file: it has "
                "no <linkGrp>"
            )
        yield self._chunk()

    def linked_files(self) -> list[Path]:
        patterns = "??/[0-9]*/jrc*.xml", "jrc*-??.xml"
        return sorted(file for at in self._folders for each in patterns for file in at.glob(each))

    @cached_property
    def _folders(self) -> list[Path]:
        here = Path(self.sources[0].path).parent
        return [Path(source.path) for source in self.sources[1:]] or [here, here / ".."]

    def _chunk(self) -> Pairs:
        sides, self._sides, self._size = self._sides, ([], []), 0
        return Pairs.from_strings(*sides)

    def _open(self, names: list[str], line: int) -> None:
        found = [DOCUMENT.fullmatch(name.strip()) for name in names]
        if not found[0] or not found[1]:
            raise self._links.error(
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
        raise self._links.error(
            f"{Path(places[0])} is missing; name the documents' folder after the link file", line
        )

    def _link(self, numbers: list[str], line: int) -> None:
        if not self._documents:
            raise self._links.error("a <link> before any <linkGrp>", line)
        for side in range(2):
            k = self._order[side]
            # Most links are to one paragraph.
            text = self._documents[k][1].get(numbers[k], "")
            if not 0 < len(text) <= MAX_LINE_BYTES:
                text = self._joined(*self._documents[k], numbers[k], line)
            self._sides[side].append(text)
            self._size += len(text)

    def _joined(self, path: str, paragraphs: dict[str, str], numbers: str, line: int) -> str:
        try:
            texts = [paragraphs[number] for number in numbers.split()]
        except KeyError as error:
            raise self._links.error(f"{path} has no paragraph {error.args[0]}", line) from None
        if sum(map(len, texts)) > MAX_LINE_BYTES:
            raise self._links.too_long()
        return " ".join(texts)


def _paragraphs(path: str) -> dict[str, str]:
    """The text of each numbered <p> and <head>."""
    document = Document(Source(path))
    parser = document.parser
    parts: dict[str, list[str]] = {}
    # For each open element, what takes its text. The parser calls that with no Python in between.
    takers: list[Callable[[str], None] | None] = [None]

    def opened(name: str, attributes: dict[str, str]) -> None:
        if len(takers) > MAX_DEPTH:
            raise document.too_deep()
        if name in ("p", "head") and "n" in attributes:
            parser.CharacterDataHandler = parts.setdefault(attributes["n"], []).append
        takers.append(parser.CharacterDataHandler)

    def closed(name: str) -> None:
        takers.pop()
        parser.CharacterDataHandler = takers[-1]

    parser.StartElementHandler, parser.EndElementHandler = opened, closed
    for _ in document:
        pass
    return {number: "".join(texts).strip() for number, texts in parts.items()}
