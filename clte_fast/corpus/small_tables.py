"""Small tables, read whole: labelled sets and word lists."""

import csv
import re

from clte_fast.corpus.lines import LineReader
from clte_fast.corpus.source import Source
from clte_fast.errors import DataError
from clte_fast.output import PathLike

QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"\t\n]|"")*+"(?![^\t\n])')
# A line number and cells.
Row = tuple[int, list[str]]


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
    # Excel on old Macs ends each line with a CR alone.
    return reader.name, lines[0].split("\r") if len(lines) == 1 else lines


def split_rows(name: str, lines: list[str], delimiter: str) -> list[Row]:
    """Each row that is not blank, without its trailing empty cells.

    Corpus TSV has no quoting, and a text may start with a quotation mark. So TSV counts as quoted
    only if every such mark is where a spreadsheet would have put it.
    """
    if delimiter == "\t" and '"' in QUOTED_CELL.sub("", "\n".join(lines)):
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
