"""One file of rows: TSV without quoting, `source ||| target`, and CSV as spreadsheets save it."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.cells import MAX_CELL_LINES, split
from clte_fast.corpus.columns import find_layout, is_header
from clte_fast.corpus.lines import MAX_LINE_BYTES, LineReader, without_endings
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.corpus.reader import Numbers, Reader
from clte_fast.corpus.writing import decimals, weave
from clte_fast.errors import DataError

# The layout is settled from the first rows, and a header is looked for in the first few of them.
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 20_000
TITLE_ROWS = 20
DELIMITERS = ",;\t|"
NAMED_DELIMITER = re.compile(f'"?sep=([{DELIMITERS}])"?\n?')

Row = tuple[int, list[str]]  # how many lines have been read with it, and its cells


class Tsv(Reader):
    format = "tsv"
    separator = "\t"
    form = "`source<TAB>target`"
    quoted = False

    def __iter__(self) -> Iterator[Pairs]:
        reader = self.line_reader(self.sources[0])
        # What is read and not yet handed out, and the offsets of undecodable lines in it.
        data, undecodable, unfinished = b"", np.empty(0, np.int64), 0
        while count := reader.available():
            lines, bad = reader.take(count)
            undecodable = np.concatenate((undecodable, len(data) + lines.starts[bad]))
            data += lines.data
            if reader.lines_read == count:
                used = self._settle(reader, lines)
                self.heads = [reader.mark + data[:used]]
                data, undecodable = data[used:], undecodable[undecodable >= used] - used
            # A row that goes on and on is tried anew only when there is twice as much of it.
            if len(data) < min(2 * unfinished, MAX_LINE_BYTES):
                continue
            pairs, used = self._split(reader, data, undecodable, unfinished > MAX_LINE_BYTES)
            data, undecodable = data[used:], undecodable[undecodable >= used] - used
            unfinished = len(data)
            yield pairs
        if data:
            yield self._split(reader, data, undecodable, final=True)[0]

    def scored_head(self) -> bytes:
        lines = (
            self.heads[0]
            .replace(b"\r\n", b"\n")
            .removeprefix(b"" if self.quoted else b"\xef\xbb\xbf")
        )
        return lines[:-1] + self._joint + b"score\n" if lines.endswith(b"\n") else lines

    def scored(self, pairs: Pairs, scores: Numbers) -> bytes:
        return weave(without_endings(pairs.records[0]), self._joint, decimals(scores), b"\n").data

    @property
    def _joint(self) -> bytes:
        return self.separator.encode() if self.quoted else b"\t"

    def _sample(self, lines: Texts) -> list[Row]:
        texts = islice(lines, SAMPLE_ROWS)
        return [(k, text.split(self.separator, 10_000)) for k, text in enumerate(texts, 1)]

    def _settle(self, reader: LineReader, lines: Texts) -> int:
        """Find the columns, and return the size of the header with the titles above it."""
        settings = self.settings
        rows = [row for row in self._sample(lines) if _filled(row[1])] or [(1, ["", ""])]
        if len(lines) == 1 and lines[0].count("\r") > 2 and (self.quoted or len(rows[0][1]) > 2):
            raise DataError(f"{reader.name}: its lines end in CR alone; save it with LF or CRLF")
        counts = [sum(bool(cell.strip()) for cell in cells) for _, cells in rows[:TITLE_ROWS]]
        titles = next((k for k, count in enumerate(counts) if count > 1), 0)
        line, cells = rows[titles]
        header = settings.header
        if header is None:
            header = (self.format != "pipes" and is_header(cells, settings.columns)) or None
        if header:
            self._width = max(2, len(cells))
            cells = cells[: max(2, _filled(cells))]
        else:
            # A first line with a stray separator is a bad line like any other, not a wide table.
            self._width = max(2, median_low(len(cells) for _, cells in rows))
            if self.format == "pipes":
                self._width = 2
            used = min(self._width, max(_filled(cells) for _, cells in rows))
            if not any(isinstance(choice, str) for choice in settings.columns):
                cells, header = [""] * max(2, used), False
        where = f"{reader.name}, line {line}"
        languages = settings.languages or settings.likely
        layout = find_layout(cells, where, settings.columns, header, languages)
        self._columns, self.languages = layout.columns, layout.languages
        if max(self._columns) >= self._width:
            raise DataError(f"{where}: no column {max(self._columns) + 1}; it has {self._width}")
        above = line if header else self._title_lines(lines, rows[titles - 1][0] if titles else 0)
        return int(np.append(lines.starts, len(lines.data))[above])

    def _title_lines(self, lines: Texts, last: int) -> int:
        """How many lines to skip where no header shows that the first `last` are titles."""
        return 0

    def _split(
        self, reader: LineReader, data: bytes, undecodable: NDArray[np.int64], final: bool
    ) -> tuple[Pairs, int]:
        """The pairs of the whole records in `data`, and the size of those."""
        text, rows = split(data, self.separator.encode(), self._columns, self.quoted, final)
        offsets = np.concatenate(([0], rows["end"]))
        bad = ~self._fits(rows) & (rows["filled"] > 0)
        if bad.any() and not reader.flag:
            row = bad.argmax()
            line = reader.lines_read - data.count(b"\n", offsets[row]) + 1
            raise DataError(
                f"{reader.name}, line {line}: {self._fault(int(rows['width'][row]))}; "
                "--bad-lines flag gives such lines a row of their own"
            )
        sources, targets = (
            Texts(text, rows["starts"][:, side] * ~bad, rows["ends"][:, side] * ~bad)
            for side in (0, 1)
        )
        bad[rows["end"].searchsorted(undecodable[undecodable < offsets[-1]], "right")] = True
        pairs = Pairs(sources, targets, (Texts.from_offsets(data, offsets),), bad=bad)
        return self._tidy(pairs, rows), int(offsets[-1])

    def _fits(self, rows: NDArray[np.void]) -> NDArray[np.bool_]:
        return np.equal(rows["width"], self._width)  # type: ignore[no-any-return]

    def _tidy(self, pairs: Pairs, rows: NDArray[np.void]) -> Pairs:
        return pairs

    def _fault(self, width: int) -> str:
        form = self.form if self._width == 2 else f"{self._width} columns"
        return f"expected {form}, but found {width - 1 or 'no'} separator{'s' * (width != 2)}"


class Pipes(Tsv):
    format = "pipes"
    separator = "|||"
    form = "`source ||| target`"

    def _tidy(self, pairs: Pairs, rows: NDArray[np.void]) -> Pairs:
        """The spaces around the separator belong to it."""
        left, right = sorted((pairs.sources, pairs.targets), key=lambda side: side.starts.sum())
        left.ends[:] -= (left.sizes > 0) & (left.array[left.ends - 1] == ord(" "))
        right.starts[:] += (right.sizes > 0) & (right.array[right.starts] == ord(" "))
        return pairs


class Csv(Tsv):
    format = "csv"
    quoted = True

    @property
    def form(self) -> str:  # type: ignore[override]
        return f"`source{self.separator}target`, with quotes around a cell that holds the separator"

    def _sample(self, lines: Texts) -> list[Row]:
        texts = [
            text[:SAMPLE_CHARACTERS].replace("\r", " ") + "\n"
            for text in islice(lines, SAMPLE_ROWS)
        ]
        self.separator = _delimiter(texts)
        return _rows(texts, self.separator)

    def _title_lines(self, lines: Texts, last: int) -> int:
        """An empty row sets a title apart. Without one, it is a pair that lacks a side."""
        is_apart = last and not lines[last].strip(f'{self.separator}" ')
        return last if is_apart else int(bool(NAMED_DELIMITER.fullmatch(lines[0])))

    def _fits(self, rows: NDArray[np.void]) -> NDArray[np.bool_]:
        """Spreadsheets add and drop empty cells at the end of a row as they please."""
        return (rows["width"] > max(self._columns)) & (rows["filled"] <= self._width)

    def _tidy(self, pairs: Pairs, rows: NDArray[np.void]) -> Pairs:
        return pairs.take(rows["filled"] > 0)

    def _fault(self, width: int) -> str:
        if width:
            return super()._fault(width)
        return (
            f"a quoted cell has text after its closing quote, or is not closed within "
            f"{MAX_CELL_LINES:,} lines (a quote inside a cell is written twice)"
        )


def _filled(cells: list[str]) -> int:
    """The number of cells, without the blank ones at the end."""
    return max((k for k, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows = []
    with suppress(csv.Error):  # a cell too long for a sample
        for cells in reader:
            rows.append((reader.line_num, cells))
    return rows


def _delimiter(lines: list[str]) -> str:
    """Excel's `sep=` line names it. Else it is the one that gives a header, or the evenest rows."""
    if named := NAMED_DELIMITER.fullmatch(lines[0]):
        return named[1]

    def merit(delimiter: str) -> tuple[bool, float, int]:
        rows = [cells for _, cells in _rows(lines, delimiter) if _filled(cells)] or [[]]
        widths = np.bincount([len(cells) for cells in rows], minlength=3)[2:]
        return (
            any(map(is_header, rows[:TITLE_ROWS])),
            widths.max() / len(rows),
            -int(widths.argmax()),
        )

    return max(DELIMITERS, key=merit)
