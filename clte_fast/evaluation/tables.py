"""Small tables, read whole: labelled sets and word lists."""

import csv
from collections.abc import Iterable
from typing import Any

from clte_fast.corpus.lines import LineReader, Source
from clte_fast.errors import DataError
from clte_fast.output import PathLike


def read_lines(path: PathLike | Source, encoding: str = "utf-8") -> tuple[str, list[str]]:
    """The input's name for messages, and its lines."""
    reader = LineReader(path if isinstance(path, Source) else Source(path), encoding, flag=True)
    lines: list[str] = []
    while count := reader.available():
        texts, bad = reader.take(count)
        if bad.any():
            raise DataError(
                f"{reader.name}, line {len(lines) + bad.argmax() + 1}: not valid "
                f"{encoding.upper()} text; name the file's encoding with --encoding"
            )
        lines += texts
    return reader.name, lines


def split_rows(
    name: str, lines: Iterable[str], delimiter: str, quoting: Any
) -> list[tuple[int, list[str]]]:
    """Each row that is not blank: its line number, and its cells without trailing empty ones."""
    if quoting == csv.QUOTE_NONE:
        found = [(number, line.split(delimiter)) for number, line in enumerate(lines, 1)]
    else:
        reader = csv.reader(
            (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True
        )
        try:
            found = [(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise DataError(f"{name}, line {reader.line_num}: {error}") from None
    rows = []
    for number, cells in found:
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append((number, cells))
    return rows
