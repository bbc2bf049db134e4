"""A source as blocks of lines. Only LF ends a line; a CR before it is no part of the text."""

import codecs

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import CHUNK_BYTES, CHUNK_PAIRS, Texts
from clte_fast.corpus.source import Source
from clte_fast.errors import DataError

MAX_LINE_BYTES = 32 << 20


class LineReader:
    """Hands out a source's lines as UTF-8, as many at a time as the caller asks for."""

    def __init__(self, source: Source, encoding: str = "utf-8", flag: bool = False) -> None:
        self.name, self.encoding, self.flag = source.name, encoding, flag
        self.lines_read = 0
        self.mark = b""  # the byte-order mark, if the source starts with one
        self._blocks = source.utf8(encoding)
        self._buffer = b""
        self._ends = np.empty(0, np.int64)

    def available(self) -> int:
        """How many lines `take` can give now: 0 only at the end."""
        if len(self._ends) < CHUNK_PAIRS and (
            len(self._buffer) < CHUNK_BYTES or not len(self._ends)
        ):
            self._fill()
        return min(len(self._ends), CHUNK_PAIRS)

    def take(self, count: int) -> tuple[Texts, NDArray[np.bool_]]:
        """The next lines, and which of them cannot be decoded. Without `flag`, those raise."""
        ends = self._ends[:count]
        data, self._buffer = self._buffer[: ends[-1]], self._buffer[ends[-1] :]
        self._ends = self._ends[count:] - ends[-1]
        bad = self._undecodable(data, count)
        self.lines_read += count
        return without_endings(Texts(data, np.concatenate(([0], ends[:-1])), ends)), bad

    def count_all(self) -> int:
        """Read to the end, and return the number of lines in the source."""
        count, last = self.lines_read + len(self._ends), self._buffer
        for last in self._blocks:
            count += last.count(b"\n")
        return count + (last[-1:] not in b"\n")

    def _fill(self) -> None:
        blocks, size = [self._buffer], len(self._buffer)
        filled, unbroken = size, size - (self._ends[-1] if len(self._ends) else 0)
        for block in self._blocks:
            if not (self.lines_read or filled) and block.startswith(codecs.BOM_UTF8):
                self.mark, block = codecs.BOM_UTF8, block[len(codecs.BOM_UTF8) :]
            blocks.append(block)
            stop = block.find(b"\n")
            unbroken += len(block) if stop < 0 else stop
            if unbroken > MAX_LINE_BYTES:
                raise DataError(
                    f"{self.name}, line {self.lines_read + len(self._ends) + 1}: over "
                    f"{MAX_LINE_BYTES >> 20} MB without a line feed; expected one segment per line"
                )
            filled += len(block)
            if stop >= 0:
                if filled - size >= CHUNK_BYTES - len(self.mark):
                    break
                unbroken = len(block) - block.rfind(b"\n") - 1
        else:
            if unbroken:
                blocks.append(b"\n")
        self._buffer = b"".join(blocks)
        found = np.flatnonzero(np.frombuffer(self._buffer, np.uint8)[size:] == ord("\n"))
        self._ends = np.concatenate((self._ends, size + found + 1))

    def _undecodable(self, data: bytes, count: int) -> NDArray[np.bool_]:
        bad = np.zeros(count, np.bool_)
        if not _is_text(data):
            if not self.lines_read and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise DataError(
                    f"{self.name}, line 1: not valid {self.encoding.upper()} text, but UTF-16 "
                    "by its byte-order mark; pass --encoding utf-16"
                )
            bad[:] = [not _is_text(line) for line in data.split(b"\n")[:-1]]
            if not self.flag:
                raise DataError(
                    f"{self.name}, line {self.lines_read + bad.argmax() + 1}: not valid "
                    f"{self.encoding.upper()} text; name the file's encoding with --encoding, or "
                    "give such lines a row of their own with --bad-lines flag"
                )
        return bad


def without_endings(lines: Texts) -> Texts:
    ends = lines.ends - 1
    returns = (ends > lines.starts) & (lines.array[ends - 1] == ord("\r"))
    return Texts(lines.data, lines.starts, ends - returns)


def with_endings(lines: Texts) -> Texts:
    return Texts(lines.data, lines.starts, lines.ends + 1 + (lines.array[lines.ends] == ord("\r")))


def _is_text(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    # No text holds a NUL, but UTF-16 without a byte-order mark would otherwise pass.
    return b"\0" not in data
