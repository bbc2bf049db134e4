"""Where a corpus's bytes come from: a file, a pipe or a zip's member, compressed or not."""

import codecs
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cached_property, partial
from io import BufferedReader
from itertools import chain
from typing import IO

from clte_fast.corpus.pairs import CHUNK_BYTES
from clte_fast.errors import DataError, UsageError
from clte_fast.output import PathLike

COMPRESSION = re.compile(rb"\x1f\x8b|BZh[1-9](1AY&SY|\x17rE8P)|\xfd7zXZ|\x28\xb5\x2f\xfd")


class Source:
    """The decompressed bytes of a path, of standard input for `-`, or of what `opener` opens.

    With `rereadable`, a pipe is copied to a nameless temporary file as it is first read.
    """

    def __init__(
        self,
        path: PathLike,
        rereadable: bool = False,
        opener: Callable[[], IO[bytes]] | None = None,
    ) -> None:
        self.path = os.fspath(path)
        self.name = "standard input" if self.path == "-" else self.path
        self.is_pipe = opener is None and is_pipe(self.path)
        self._rereadable, self._opener = rereadable, opener
        self._copy: IO[bytes] | None = None
        self._unread: Iterator[bytes] = self._read()

    @cached_property
    def start(self) -> bytes:
        """The first bytes, by which to tell the format. Ask for them before any others."""
        block = next(self._unread if self.is_pipe else self._read(), b"")
        if self.is_pipe and block:
            self._unread = chain([block], self._unread)
        return block[: 1 << 14]

    def blocks(self) -> Iterator[bytes]:
        if not self.is_pipe:
            return self._read()
        return self._copied() if self._rereadable else self._unread

    def utf8(self, encoding: str) -> Iterator[bytes]:
        """The blocks as UTF-8. Bytes that `encoding` cannot decode become invalid UTF-8."""
        return self.blocks() if is_utf8(encoding) else filter(None, self._transcoded(encoding))

    def seekable(self) -> IO[bytes]:
        """For the formats that have their index at the end. The caller closes it."""
        if not self.is_pipe:
            with open(self.path, "rb") as raw:
                if not COMPRESSION.match(raw.read(10)):
                    return open(self.path, "rb")
        for _ in self._copied():
            pass
        assert self._copy is not None
        self._copy.flush()
        return open(os.dup(self._copy.fileno()), "rb")

    def close(self) -> None:
        if self._copy is not None:
            self._copy.close()

    def _copied(self) -> Iterator[bytes]:
        if self._copy is None:
            self._copy = tempfile.TemporaryFile()  # noqa: SIM115
        self._copy.seek(0)
        while block := self._copy.read(CHUNK_BYTES):
            yield block
        for block in self._unread:
            self._copy.write(block)
            yield block

    def _transcoded(self, encoding: str) -> Iterator[bytes]:
        decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
        try:
            for block in self.blocks():
                yield decoder.decode(block).encode(errors="surrogatepass")
            yield decoder.decode(b"", True).encode(errors="surrogatepass")
        except UnicodeError as error:
            raise DataError(f"{self.name} is not {encoding}: {error}; check --encoding") from None

    def _read(self) -> Iterator[bytes]:
        with ExitStack() as stack:
            if self._opener is not None:
                read = stack.enter_context(self._opener()).read
            else:
                file = sys.stdin.fileno() if self.path == "-" else self.path
                raw = stack.enter_context(open(file, "rb", closefd=self.path != "-"))
                read = partial(_read_heeding_signals, raw)
                if COMPRESSION.match(raw.peek(10)):
                    from xopen import xopen

                    read = stack.enter_context(xopen(raw, "rb", threads=0)).read
            while True:
                try:
                    block = read(CHUNK_BYTES)
                except Exception as error:  # each decompressor has errors of its own
                    raise DataError(f"{self.name} is cut short or damaged: {error}") from None
                if not block:
                    return
                yield block


def _read_heeding_signals(stream: BufferedReader, size: int) -> bytes:
    """`read` would hold back a Ctrl-C that falls between two pieces, until a slow pipe gave all."""
    pieces = []
    while size and (piece := stream.read1(size)):
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)


def is_pipe(path: str) -> bool:
    """Whether it can be read only once."""
    if path in ("-", "/dev/stdin"):
        return True
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def is_utf8(encoding: str) -> bool:
    try:
        " ".encode(encoding)
    except (LookupError, ValueError):
        raise UsageError(f"unknown encoding {encoding!r}") from None
    return codecs.lookup(encoding).name == "utf-8"
