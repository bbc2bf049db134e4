"""Scores from an earlier run, or from another tool, read in step with their corpus."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.cells import split
from clte_fast.cleaning.rules import STEPS
from clte_fast.corpus.columns import Choice
from clte_fast.corpus.formats import format_of_path
from clte_fast.corpus.lines import LineReader
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.corpus.results import SCORE_HEADER
from clte_fast.corpus.source import Source
from clte_fast.corpus.tables import TITLE_ROWS
from clte_fast.errors import DataError, UsageError
from clte_fast.output import PathLike
from clte_fast.scores import LABELS, REASONS, Scores

FIELDS = SCORE_HEADER.decode().split()
LABEL_AND_REASON = FIELDS.index("label"), FIELDS.index("reason")
LAST = -1
NUMBER = r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?"
NUMBER_CELL = rf'(^|[\t;,])[ "]*({NUMBER}|nan|inf)[ "]*($|[\t;,])'
WIDEST = 32  # of a cell that is read

Cells = NDArray[np.bytes_]


class SavedScores:
    """Reads all that `clte score` writes as text, and any table with a row for each pair.

    `column` holds the scores: a number from 1, or a name. It defaults to the one named `score`, or
    else the last. Labels and reasons come only with the full table, or with JSON Lines.
    """

    def __init__(self, path: PathLike, column: Choice = None, needs_labels: bool = False) -> None:
        if isinstance(column, int) and column < 1:
            raise UsageError("columns are numbered from 1")
        self._reader = LineReader(Source(path))
        self._separator = "," if format_of_path(path) == "csv" else "\t"
        self._column, self._is_full_table, self._needs_labels = 0, True, needs_labels
        self._unread = self._blocks(column)

    def beside(self, chunks: Iterable[Pairs]) -> Iterator[tuple[Pairs, Scores]]:
        remaining, paired = iter(chunks), 0
        waiting = _scores(np.zeros(0))
        for pairs in remaining:
            while len(waiting) < len(pairs):
                if (block := next(self._unread, None)) is None:
                    total = paired + len(pairs) + sum(map(len, remaining))
                    raise self._mismatch(paired + len(waiting), total)
                waiting = Scores.concatenate([waiting, block])
            yield pairs, waiting.take(slice(len(pairs)))
            waiting = waiting.take(slice(len(pairs), None))
            paired += len(pairs)
        if extra := len(waiting) + sum(map(len, self._unread)):
            raise self._mismatch(paired + extra, paired)

    def _blocks(self, column: Choice) -> Iterator[Scores]:
        data, is_json = b"", False
        while count := self._reader.available():
            lines, _ = self._reader.take(count)
            start = 0
            if self._reader.lines_read == count:
                is_json = bool(re.match(rb'\s*{\s*".*}\s*\n', lines.data))
                start = 0 if is_json else self._read_header(lines, column)
            data += self._as_table(lines) if is_json else lines.data[start:]
            scores, used = self._parse(data, final=not self._reader.available())
            data = data[used:]
            if self._needs_labels and not scores.label_code.all():
                raise DataError(
                    f"{self._reader.name} lacks labels; to keep by label, save the full table of "
                    "`clte score`"
                )
            yield scores

    def _read_header(self, lines: Texts, column: Choice) -> int:
        """Settle the separator and the column. Returns where the scores start: with the first
        row that has a number, below any header and titles."""
        head = list(islice(lines, TITLE_ROWS))
        numbered = (k for k, line in enumerate(head) if re.search(NUMBER_CELL, line, re.I))
        first = next(numbered, 0)
        self._separator = next((mark for mark in "\t;" if mark in head[first]), self._separator)
        header = next((line for line in reversed(head[:first]) if line.strip()), "")
        if header.count(",") == len(FIELDS) - 1 and self._separator not in header:
            self._separator = ","
        names = [cell.strip(' "').casefold() for cell in header.split(self._separator)]
        self._is_full_table = names == FIELDS and column is None
        wanted = str(column or "score").casefold()
        if isinstance(column, int):
            self._column = column - 1
        elif column and wanted not in names:
            raise DataError(f"{self._reader.name}: no column is named {column!r}")
        elif names[-1] != wanted and wanted in names:
            self._column = names.index(wanted)
        else:
            self._column = LAST
        return int(lines.starts[first])

    def _as_table(self, lines: Texts) -> bytes:
        """JSON Lines as the full table, line for line."""
        rows = []
        for number, line in enumerate(lines, self._reader.lines_read - len(lines) + 1):
            try:
                record = json.loads(line) if line.strip() else {"score": ""}
                cells = [record["score"], *(record.get(name) or "" for name in FIELDS[1:])]
            except (ValueError, TypeError, KeyError):
                raise self._error(number, "an object with a score", line) from None
            rows.append("\t".join(" ".join(str(cell).split()) for cell in cells) + "\n")
        return "".join(rows).encode(errors="replace")

    def _parse(self, data: bytes, final: bool) -> tuple[Scores, int]:
        """The scores of the whole rows in `data`, and the size of those."""
        separator, quoted = self._separator.encode(), self._separator != "\t"
        text, rows = split(data, separator, (self._column, self._column), quoted, final)
        offsets, filled = np.append(0, rows["end"]), rows["filled"] > 0
        # A bad line that --append wrote has its score last, whatever its width.
        for width in np.unique(rows["width"]) if self._column == LAST else ():
            text, last = split(data, separator, (width - 1, width - 1), quoted, final)
            rows[rows["width"] == width] = last[rows["width"] == width]

        def check(valid: NDArray[np.bool_], cells: Cells, expected: str) -> None:
            if not valid.all():
                row = int(valid.argmin())
                line = self._reader.lines_read - data.count(b"\n", offsets[:-1][filled][row]) + 1
                raise self._error(line, expected, cells[row].decode(errors="replace"))

        cells = _cells(text, rows[filled], 0)
        numbers = _numbers(cells)
        check((numbers >= 0) & (numbers <= 1), cells, "a score from 0 to 1")
        codes = []
        if self._is_full_table:
            text, rows = split(data, separator, LABEL_AND_REASON, quoted, final)
            for side, names in enumerate((LABELS, REASONS)):
                cells = _cells(text, rows[filled], side)
                codes.append(_codes(cells, names.astype(np.bytes_)))
                check(codes[-1] < len(names), cells, f"one of {', '.join(names[1:])}")
        return _scores(numbers, *codes), int(offsets[-1])

    def _error(self, line: int, expected: str, found: str) -> DataError:
        return DataError(
            f"{self._reader.name}, line {line}: expected {expected}, but found {found[:WIDEST]!r}"
        )

    def _mismatch(self, scores: int, pairs: int) -> DataError:
        return DataError(
            f"{self._reader.name} has {scores} scores, but the corpus has {pairs} pairs; "
            "they must come from the same corpus"
        )


def _cells(text: bytes, rows: NDArray[np.void], side: int) -> Cells:
    starts = rows["starts"][:, side]
    sizes = rows["ends"][:, side] - starts
    width = int(np.clip(sizes.max(initial=0), 1, WIDEST))
    data = np.frombuffer(text + bytes(width), np.uint8)
    padded = np.lib.stride_tricks.sliding_window_view(data, width)[starts]
    padded[np.arange(width) >= sizes[:, None]] = 0
    padded[sizes > WIDEST, -1] = ord("~")  # so that a cut cell is no number
    return np.strings.strip(padded.view(f"S{width}").ravel())


def _numbers(cells: Cells) -> NDArray[np.float64]:
    """NaN where a cell is no number. A decimal comma is not ambiguous in a score."""
    try:
        return cells.astype(np.float64)
    except ValueError:
        cells = np.strings.replace(cells, b",", b".")
        is_number = [bool(re.fullmatch(NUMBER.encode(), cell, re.I)) for cell in cells.tolist()]
        return np.where(is_number, cells, b"nan").astype(np.float64)


def _codes(cells: Cells, names: Cells) -> NDArray[np.uint8]:
    """Each cell's place among the names, in any case, or else their number."""
    order = np.argsort(names)
    codes = order.take(names[order].searchsorted(cells), mode="clip")
    unknown = names[codes] != cells
    if unknown.any() and (lowered := np.strings.lower(cells)).tolist() != cells.tolist():
        return _codes(lowered, names)
    return np.where(unknown, len(names), codes).astype(np.uint8)


def _scores(numbers: NDArray[np.float64], labels: Any = 0, reasons: Any = 0) -> Scores:
    """Further decimals are cut off: rounding could lift a score over a threshold."""
    score = (np.floor(np.round(numbers * STEPS, 6)) / STEPS).astype(np.float32)
    unknown, none = np.full_like(score, np.nan), np.zeros(len(score), np.uint8)
    return Scores(score, unknown, unknown, none | labels, none | reasons)
