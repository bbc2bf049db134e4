"""A file or a pipe as blocks of lines. Only LF ends a line; a CR before it is dropped."""

import codecs
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import CHUNK_BYTES, CHUNK_PAIRS, Texts
from clte_fast.errors import DataError, UsageError
from clte_fast.output import PathLike

MAX_LINE_BYTES = 64 << 20
COMPRESSION_MAGIC = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")


class Source:
    """The decompressed bytes of a path, or of standard input for `-`.

    With `rereadable`, a pipe is copied to a nameless temporary file as it is first read.
    """

    def __init__(self, path: PathLike, rereadable: bool = False) -> None:
        self.path = os.fspath(path)
        self.name = "standard input" if self.path == "-" else self.path
        self.is_pipe = self.path == "-" or not os.path.isfile(self.path)
        self._rereadable = rereadable
        self._copy: IO[bytes] | None = None
        self._unread: Iterator[bytes] | None = None

    def blocks(self) -> Iterator[bytes]:
        if not (self.is_pipe and self._rereadable):
            yield from self._read()
            return
        if self._copy is None or self._unread is None:
            self._copy, self._unread = tempfile.TemporaryFile(), self._read()  # noqa: SIM115
        self._copy.seek(0)
        while block := self._copy.read(CHUNK_BYTES):
            yield block
        for block in self._unread:
            self._copy.write(block)
            yield block

    def close(self) -> None:
        if self._copy is not None:
            self._copy.close()

    def _read(self) -> Iterator[bytes]:
        with ExitStack() as stack:
            file = sys.stdin.fileno() if self.path == "-" else self.path
            raw = stack.enter_context(open(file, "rb", closefd=self.path != "-"))
            stream: IO[bytes] = raw
            if raw.peek(6).startswith(COMPRESSION_MAGIC):
                from xopen import xopen

                stream = stack.enter_context(xopen(raw, "rb", threads=0))
            while True:
                try:
                    block = stream.read(CHUNK_BYTES)
                except Exception as error:  # each decompressor has errors of its own
                    raise DataError(f"{self.name} is cut short or damaged: {error}") from None
                if not block:
                    return
                yield block


class LineReader:
    """Hands out a source's lines as UTF-8, as many at a time as the caller asks for."""

    def __init__(self, source: Source, encoding: str = "utf-8", flag: bool = False) -> None:
        self.name, self.encoding, self.flag = source.name, encoding, flag
        self.lines_read = 0
        self._blocks = _as_utf8(source, encoding)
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
        breaks, size = self._ends[:count], self._ends[count - 1] + 1
        data, self._buffer = self._buffer[:size], self._buffer[size:]
        self._ends = self._ends[count:] - size
        starts = np.concatenate(([0], breaks[:-1] + 1))
        ends = breaks - (np.frombuffer(data, np.uint8)[breaks - 1] == ord("\r"))
        if self.lines_read == 0 and data.startswith(codecs.BOM_UTF8):
            starts[0] = len(codecs.BOM_UTF8)
        bad = self._undecodable(data, breaks)
        self.lines_read += count
        return Texts(data, starts, ends), bad

    def count_all(self) -> int:
        """Read to the end, and return the number of lines in the source."""
        self.flag = True
        while count := self.available():
            self.take(count)
        return self.lines_read

    def _fill(self) -> None:
        blocks, size, unbroken = [self._buffer], len(self._buffer), 0
        for block in self._blocks:
            blocks.append(block)
            unbroken += len(block)
            if b"\n" in block:
                break
            if unbroken > MAX_LINE_BYTES:
                raise DataError(
                    f"{self.name}, line {self.lines_read + len(self._ends) + 1}: over "
                    f"{MAX_LINE_BYTES >> 20} MB without a line feed; expected one segment per line"
                )
        else:
            if blocks[-1] and not blocks[-1].endswith(b"\n"):
                blocks.append(b"\n")
        self._buffer = b"".join(blocks)
        found = np.flatnonzero(np.frombuffer(self._buffer, np.uint8)[size:] == ord("\n"))
        self._ends = np.concatenate((self._ends, size + found))

    def _undecodable(self, data: bytes, breaks: NDArray[np.int64]) -> NDArray[np.bool_]:
        bad = np.zeros(len(breaks), np.bool_)
        if not _is_text(data):
            bad[:] = [not _is_text(line) for line in data.split(b"\n")[:-1]]
            if not self.flag:
                raise DataError(
                    f"{self.name}, line {self.lines_read + bad.argmax() + 1}: not valid "
                    f"{self.encoding.upper()} text; name the file's encoding with --encoding, or "
                    "give such lines a row of their own with --bad-lines flag"
                )
        return bad


def _is_text(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    # No text holds a NUL, but UTF-16 without a byte-order mark would otherwise pass.
    return b"\0" not in data


def _as_utf8(source: Source, encoding: str) -> Iterator[bytes]:
    try:
        "".encode(encoding)
        decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
    except LookupError:
        raise UsageError(f"unknown encoding {encoding!r}") from None
    if codecs.lookup(encoding).name == "utf-8":
        return source.blocks()

    def transcoded() -> Iterator[bytes]:
        """Bytes that cannot be decoded become invalid UTF-8, and are reported as such."""
        try:
            for block in source.blocks():
                yield decoder.decode(block).encode(errors="surrogatepass")
            yield decoder.decode(b"", True).encode(errors="surrogatepass")
        except UnicodeError as error:
            raise DataError(f"{source.name} is not {encoding}: {error}; check --encoding") from None

    return filter(None, transcoded())
