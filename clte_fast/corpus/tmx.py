"""TMX. A unit's record is its own bytes, so it is written out again whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.units import BODY_DEPTH, scan
from clte_fast.corpus.languages import closeness, find_languages, primary
from clte_fast.corpus.lines import MAX_LINE_BYTES
from clte_fast.corpus.markup import Document
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.corpus.reader import Numbers, Reader, Settings
from clte_fast.corpus.source import Source
from clte_fast.corpus.writing import decimals, weave
from clte_fast.errors import DataError, UsageError


@dataclass(frozen=True, slots=True, eq=False)
class Units(Texts):
    """Each with the white space before it. `first_variants` is where a property goes."""

    first_variants: NDArray[np.int64]

    def take(self, rows: object) -> "Units":
        arrays = self.starts, self.ends, self.first_variants
        return Units(self.data, *(array[rows] for array in arrays))  # type: ignore[call-overload]


def score_properties(scores: Numbers) -> Texts:
    return weave(b'<prop type="x-clte-score">', decimals(scores), b"</prop>")


class Tmx(Reader):
    """Several sources, as a zip has them, are read as one memory with the first one's header."""

    format = "tmx"

    def __init__(self, sources: Sequence[Source], settings: Settings) -> None:
        super().__init__(sources, settings)
        self._wanted = settings.languages
        self._source_language = ""
        self._seen: dict[str, None] = {}

    def __iter__(self) -> Iterator[Pairs]:
        for source in self.sources:
            document = Document(source, self.settings.encoding)
            yield from self._read(document)
        for language in self._wanted or ():
            if self._seen and not any(closeness(tag, language) for tag in self._seen):
                raise DataError(
                    f"{self.sources[0].name} has no {language}, only {', '.join(self._seen)}; "
                    "choose two with --languages"
                )

    def scored(self, pairs: Pairs, scores: Numbers) -> bytes:
        (units,) = pairs.records
        properties = score_properties(scores)
        # A unit without variants may be an empty tag, and has nothing to score.
        empty = units.first_variants == 0
        places = np.where(empty, units.ends, units.first_variants)
        return weave(
            Texts(units.data, units.starts, places),
            Texts(
                properties.data,
                properties.starts,
                np.where(empty, properties.starts, properties.ends),
            ),
            Texts(units.data, places, units.ends),
        ).data

    def _read(self, document: Document) -> Iterator[Pairs]:
        roots: list[int] = []

        def opened(name: str, attributes: dict[str, str]) -> None:
            if not roots and name.rpartition(":")[2] != "tmx":
                raise document.error(f"expected TMX, but the document is <{name}>")
            roots.append(document.parser.CurrentByteIndex)
            if len(roots) == 2:
                self._source_language = attributes.get("srclang", "")
                document.parser.StartElementHandler = None

        document.parser.StartElementHandler = opened
        data, depth, frames = b"", 0, not self.tail
        for block in document:
            data += block
            if len(data) > MAX_LINE_BYTES:
                raise document.too_long()
            try:
                start = 0 if depth else roots[0] if roots else len(data)
                text, units, variants = scan(data, start, depth)
            except RecursionError as error:
                line = document.parser.CurrentLineNumber - data.count(b"\n", error.args[0])
                raise document.too_deep(max(line, 1)) from None
            if len(units):
                offsets = np.concatenate(([0], units["end"]))
                if not depth:
                    offsets[0] = len(data[: units["start"][0]].rstrip())
                    if frames:
                        self.heads, self.encoding = [data[: offsets[0]]], document.encoding
                records = Units(data, offsets[:-1], offsets[1:], units["first_variant"].copy())
                yield Pairs(*self._sides(document, text, variants, len(units)), (records,))
                data, depth = data[offsets[-1] :], BODY_DEPTH
        if frames and depth:
            self.tail = data
        elif frames:
            self.heads, self.encoding = [data], document.encoding

    def _sides(
        self, document: Document, text: bytes, variants: NDArray[np.void], count: int
    ) -> tuple[Texts, Texts]:
        names, firsts, kinds = np.unique(
            variants["language"], return_index=True, return_inverse=True
        )
        tags = [name.decode(errors="replace") for name in names]
        if len(self._seen) < 100:
            self._seen |= dict.fromkeys(tags[k] for k in firsts.argsort() if tags[k])
        wanted = self._wanted = self._wanted or self._choose(document)
        if closeness(*wanted) == 2:
            raise UsageError("TMX is read by language, so --languages needs two different ones")
        self.languages = primary(wanted[0]), primary(wanted[1])

        def side(language: str, other: str) -> Texts:
            # The closest variant wins, and of equals the first; en-US is no fallback beside en-GB.
            near = [closeness(tag, language) * (closeness(tag, other) < 2) for tag in tags]
            ranks = np.array(near, np.int64)[kinds]
            order = np.argsort(-ranks, kind="stable")[: np.count_nonzero(ranks)]
            units, best = np.unique(variants["unit"][order], return_index=True)
            starts, ends = np.zeros((2, count), np.int64)
            starts[units], ends[units] = (
                variants["start"][order[best]],
                variants["end"][order[best]],
            )
            return Texts(text, starts, ends)

        return side(*wanted), side(*reversed(wanted))

    def _choose(self, document: Document) -> tuple[str, str]:
        """The languages, from the first units: a model's, or else the only two."""
        tags = list(self._seen)
        if self.settings.likely and find_languages(tags, self.settings.likely):
            return self.settings.likely
        for found in (list(dict.fromkeys(map(name, tags))) for name in (primary, str.lower)):
            if len(found) == 2:
                source, target = sorted(
                    found, key=lambda tag: -closeness(tag, self._source_language)
                )
                return source, target
        raise UsageError(
            f"{document.source.name} starts with units in {', '.join(tags) or 'no language'}; "
            "name two languages with --languages"
        )
