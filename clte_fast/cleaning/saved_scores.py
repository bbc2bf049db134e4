"""Scores from an earlier run, or from another tool, read in step with their corpus."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.cleaning.rules import STEPS
from clte_fast.corpus.columns import Choice
from clte_fast.corpus.languages import suffixes_of
from clte_fast.corpus.lines import LineReader, Source
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.corpus.results import SCORE_HEADER
from clte_fast.errors import DataError, UsageError
from clte_fast.output import PathLike
from clte_fast.scores import LABELS, REASONS, Scores

FIELDS = SCORE_HEADER.decode().split()
WIDEST = 32

Cells = NDArray[np.bytes_]


class SavedScores:
    """Reads all that `clte score` writes, and any table with a line for each pair.

    `column` holds the scores: a number from 1, or a name. It defaults to the one named `score`, or
    else the last. Labels and reasons come only with the full table, or with JSON Lines.
    """

    def __init__(self, path: PathLike, column: Choice = None, needs_labels: bool = False) -> None:
        if isinstance(column, int) and column < 1:
            raise UsageError("columns are numbered from 1")
        source = Source(path)
        self._reader = LineReader(source)
        self._separator = "," if suffixes_of(source.path)[:1] == ["csv"] else "\t"
        self._first_line = 1  # of the block in hand
        self._column, self._is_full_table = -1, False
        self._unread = self._blocks(column, needs_labels)

    def beside(self, chunks: Iterable[Pairs]) -> Iterator[tuple[Pairs, Scores]]:
        remaining, paired = iter(chunks), 0
        waiting = _scores(np.zeros(0))
        for pairs in remaining:
            while len(waiting) < len(pairs):
                if (block := next(self._unread, None)) is None:
                    total = paired + len(pairs) + sum(map(len, remaining))
                    raise self._mismatch(paired + len(waiting), total)
                waiting = Scores.concatenate([waiting, block])
            yield pairs, _cut(waiting, slice(len(pairs)))
            waiting = _cut(waiting, slice(len(pairs), None))
            paired += len(pairs)
        if extra := len(waiting) + sum(map(len, self._unread)):
            raise self._mismatch(paired + extra, paired)

    def _blocks(self, column: Choice, needs_labels: bool) -> Iterator[Scores]:
        read = None
        while count := self._reader.available():
            lines, _ = self._reader.take(count)
            self._first_line = self._reader.lines_read - count + 1
            if not self._reader.available():  # an editor may leave blank lines at the end
                lines = lines.take(slice(len(np.trim_zeros(lines.sizes, "b"))))
            if not len(lines):
                return
            if read is None:
                if lines[0].startswith('{"') and lines[0].rstrip().endswith("}"):
                    read = self._from_json
                else:
                    has_header = self._find_column(lines[0], column)
                    read, lines = self._from_table, lines.take(slice(has_header, None))
                    self._first_line += has_header
            scores = read(lines)
            if needs_labels and not scores.label_code.all():
                raise DataError(
                    f"{self._reader.name} lacks labels; to keep by label, save the full table of "
                    "`clte score`"
                )
            yield scores

    def _find_column(self, first_line: str, column: Choice) -> bool:
        """Says whether that line is a header."""
        names = [cell.strip().strip('"').casefold() for cell in first_line.split(self._separator)]
        self._is_full_table = names == FIELDS and column is None
        wanted = str(column or "score").casefold()
        if isinstance(column, int):
            self._column = column - 1
        elif wanted in names:
            self._column = len(names) - 1 - names[::-1].index(wanted)
        elif column is None:
            self._column = -1
        else:
            raise DataError(f"{self._reader.name}, line 1: no column is named {column!r}")
        if not isinstance(column, int) and self._column == len(names) - 1:
            self._column = -1
        cell = names[self._column] if self._column < len(names) else ""
        return cell[:1].isalpha() and cell not in ("nan", "inf")

    def _from_table(self, lines: Texts) -> Scores:
        data = np.frombuffer(lines.data + b"\0" * WIDEST, np.uint8)
        places = np.append(np.flatnonzero(data == ord(self._separator)), len(data))
        firsts = places.searchsorted(lines.starts)
        counts = places.searchsorted(lines.ends) - firsts

        def cells(column: int) -> Cells:
            after = firsts + (counts if column < 0 else column)
            starts = np.maximum(lines.starts, places.take(after - 1, mode="clip") + 1)
            starts = np.minimum(np.where(after == firsts, lines.starts, starts), lines.ends)
            sizes = np.minimum(places.take(after, mode="clip"), lines.ends) - starts
            width = int(np.clip(sizes.max(initial=0), 1, WIDEST))
            padded = np.lib.stride_tricks.sliding_window_view(data, width)[starts]
            padded[np.arange(width) >= sizes[:, None]] = 0
            padded[sizes > WIDEST, -1] = ord("~")  # so that a cut cell is no number
            return padded.view(f"S{width}").ravel()

        numbers = self._numbers(cells(self._column))
        if not self._is_full_table:
            return _scores(numbers)
        labels, reasons = (cells(FIELDS.index(name)) for name in ("label", "reason"))
        return _scores(numbers, self._codes(labels, LABELS), self._codes(reasons, REASONS))

    def _from_json(self, lines: Texts) -> Scores:
        rows: list[tuple[bytes, ...]] = []
        for line in lines:
            try:
                record = {"label": "", "reason": ""} | json.loads(line)
                cells = record["score"], record["label"] or "", record["reason"] or ""
            except (ValueError, TypeError, KeyError):
                raise self._error(len(rows), "an object with a score", line) from None
            rows.append(tuple(str(cell).encode(errors="replace")[:WIDEST] for cell in cells))
        numbers, labels, reasons = np.array(rows).T
        return _scores(
            self._numbers(numbers), self._codes(labels, LABELS), self._codes(reasons, REASONS)
        )

    def _numbers(self, cells: Cells) -> NDArray[np.float64]:
        try:
            numbers = cells.astype(np.float64)
        except ValueError:
            numbers = np.array([_number(cell) for cell in cells.tolist()])
        self._check((numbers >= 0) & (numbers <= 1), cells, "a score from 0 to 1")
        return numbers

    def _codes(self, cells: Cells, names: NDArray[np.str_]) -> NDArray[np.uint8]:
        known = names.astype(np.bytes_)
        order = np.argsort(known)
        codes = order.take(known[order].searchsorted(cells), mode="clip")
        self._check(known[codes] == cells, cells, f"one of {', '.join(names[1:])}")
        return codes.astype(np.uint8)

    def _check(self, valid: NDArray[np.bool_], cells: Cells, expected: str) -> None:
        if not valid.all():
            row = int(valid.argmin())
            raise self._error(row, expected, cells[row].decode(errors="replace"))

    def _error(self, row: int, expected: str, found: str) -> DataError:
        line = self._first_line + row
        return DataError(
            f"{self._reader.name}, line {line}: expected {expected}, but found {found[:WIDEST]!r}"
        )

    def _mismatch(self, scores: int, pairs: int) -> DataError:
        return DataError(
            f"{self._reader.name} has {scores} scores, but the corpus has {pairs} pairs; "
            "they must come from the same corpus"
        )


def _cut(scores: Scores, rows: slice) -> Scores:
    return Scores(*(getattr(scores, field.name)[rows] for field in fields(scores)))


def _number(cell: bytes) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan


def _scores(numbers: NDArray[np.float64], labels: Any = 0, reasons: Any = 0) -> Scores:
    """Further decimals are cut off: rounding could lift a score over a threshold."""
    score = (np.floor(np.round(numbers * STEPS, 6)) / STEPS).astype(np.float32)
    unknown, none = np.full_like(score, np.nan), np.zeros(len(score), np.uint8)
    return Scores(score, unknown, unknown, none | labels, none | reasons)
