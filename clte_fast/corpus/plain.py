"""The plain-text formats: two line-aligned files, TSV without quoting, and `source ||| target`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.columns import find_layout
from clte_fast.corpus.lines import LineReader
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.errors import DataError

if TYPE_CHECKING:
    from clte_fast.corpus import Corpus

SEPARATORS = {"tsv": b"\t", "pipes": b"|||"}
FORMS = {"tsv": "`source<TAB>target`", "pipes": "`source ||| target`"}


def read_two_files(corpus: "Corpus") -> Iterator[Pairs]:
    first, second = corpus.line_readers()
    while count := min(first.available(), second.available()):
        (sources, bad), (targets, also_bad) = first.take(count), second.take(count)
        pairs = Pairs(sources, targets, bad=bad | also_bad)
        yield pairs.take(slice(1, None)) if corpus.header and first.lines_read == count else pairs
    if first.available() or second.available():
        raise DataError(
            f"{first.name} has {first.count_all()} lines, but {second.name} has "
            f"{second.count_all()}; the two files need a line each for every pair"
        )


def read_one_file(corpus: "Corpus") -> Iterator[Pairs]:
    (reader,) = corpus.line_readers()
    splitter = None
    while count := reader.available():
        lines, bad = reader.take(count)
        if splitter is None:
            splitter = _Splitter(corpus, reader, lines)
            if corpus.header_record is not None:
                lines, bad = lines.take(slice(1, None)), bad[1:]
        yield splitter.split(lines, bad)


class _Splitter:
    """Settles the format and the columns from the first lines, and cuts all lines by them."""

    def __init__(self, corpus: "Corpus", reader: LineReader, lines: Texts) -> None:
        self.reader = reader
        self.format = corpus.format or max(
            SEPARATORS, key=lambda name: np.count_nonzero(_find(lines, SEPARATORS[name])[2])
        )
        self.separator = SEPARATORS[self.format]
        first = int(np.argmax(lines.sizes > 0))
        cells = lines[first].split(self.separator.decode())
        # A first line with a stray separator is a bad line like any other, not a wide table.
        usual = np.median(
            _find(lines, self.separator)[2][lines.sizes > 0] if lines.sizes.any() else 1
        )
        if self.format == "pipes" or (usual <= 1 and corpus.columns == (None, None)):
            cells = cells[:2]
        header = corpus.header if self.format == "tsv" and first == 0 else bool(corpus.header)
        where = f"{reader.name}, line {first + 1}"
        layout = find_layout(cells, where, corpus.columns, header, corpus.languages)
        self.columns = layout.columns
        self.width = max(len(cells), max(self.columns) + 1)
        corpus.languages = corpus.languages or layout.languages
        if layout.has_header:
            corpus.header_record = lines.data[lines.starts[0] : lines.ends[0]]

    def split(self, lines: Texts, bad: NDArray[np.bool_]) -> Pairs:
        places, firsts, counts = _find(lines, self.separator)
        whole = counts == self.width - 1
        for row in np.flatnonzero(~whole):
            if lines[row].strip() and not self.reader.flag:
                raise self._error(len(lines) - row, counts[row])
            bad[row] |= bool(lines[row].strip())

        def column(number: int) -> Texts:
            starts, ends = lines.starts, lines.ends
            if number > 0:
                starts = places.take(firsts + number - 1, mode="clip") + len(self.separator)
            if number < self.width - 1:
                ends = places.take(firsts + number, mode="clip")
            starts, ends = np.where(whole, starts, 0), np.where(whole, ends, 0)
            if self.format == "pipes" and number:
                starts += (starts < ends) & (
                    np.frombuffer(lines.data, np.uint8)[starts] == ord(" ")
                )
            elif self.format == "pipes":
                ends -= (starts < ends) & (
                    np.frombuffer(lines.data, np.uint8)[ends - 1] == ord(" ")
                )
            return Texts(lines.data, starts, ends)

        return Pairs(column(self.columns[0]), column(self.columns[1]), lines, bad=bad)

    def _error(self, from_end: int, separators: int) -> DataError:
        form = FORMS[self.format] if self.width == 2 else f"{self.width} tab-separated columns"
        return DataError(
            f"{self.reader.name}, line {self.reader.lines_read - from_end + 1}: expected {form}, "
            f"but found {separators or 'no'} separator{'' if separators == 1 else 's'}; "
            "--bad-lines flag gives such lines a row of their own"
        )


def _find(
    lines: Texts, separator: bytes
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """Where the separators are, the index of each line's first, and how many each line has."""
    data = np.frombuffer(lines.data, np.uint8)
    places = np.flatnonzero(data == separator[0])
    for offset, byte in enumerate(separator[1:], 1):
        places = places[data.take(places + offset, mode="clip") == byte]
    firsts = places.searchsorted(lines.starts)
    return np.append(places, 0), firsts, places.searchsorted(lines.ends) - firsts
