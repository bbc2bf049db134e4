"""XML, streamed through Expat, which loads nothing external. Declared entities are refused."""

import codecs
import re
from collections.abc import Iterator
from xml.parsers import expat

from clte_fast._core.units import MAX_DEPTH
from clte_fast.corpus.lines import MAX_LINE_BYTES
from clte_fast.corpus.source import Source, is_utf8
from clte_fast.errors import DataError, UsageError

# Expat holds the GIL, so it is fed a little at a time.
SLICE_BYTES = 1 << 16
DECLARATION = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")


class Document:
    """Iterating gives its blocks as UTF-8, each after `parser` has checked it."""

    def __init__(self, source: Source, encoding: str = "utf-8") -> None:
        self.source = source
        self.encoding = _declared_encoding(source) if is_utf8(encoding) else encoding
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.EntityDeclHandler = self._refuse_entity

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        try:
            for block in self.source.utf8(self.encoding):
                # Expat scans an unfinished tag or comment anew with each slice.
                step = (
                    SLICE_BYTES if size - self.parser.CurrentByteIndex < SLICE_BYTES else len(block)
                )
                for start in range(0, len(block), step):
                    self.parser.Parse(block[start : start + step])
                size += len(block)
                if size - self.parser.CurrentByteIndex > MAX_LINE_BYTES:
                    raise self.too_long()
                yield block
            self.parser.Parse(b"", True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            if cause in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN):
                cause = "it is cut short"
            elif cause == expat.errors.XML_ERROR_INVALID_TOKEN:
                cause = "a bare & or <, a control character, or bytes that need --encoding"
            raise self.error(f"not well-formed XML at column {error.offset + 1}: {cause}") from None

    def error(self, cause: str, line: int | None = None) -> DataError:
        return DataError(
            f"{self.source.name}, line {line or self.parser.CurrentLineNumber}: {cause}"
        )

    def too_long(self) -> DataError:
        return self.error(f"over {MAX_LINE_BYTES >> 20} MB of XML in one piece")

    def too_deep(self, line: int | None = None) -> DataError:
        return self.error(f"elements are nested over {MAX_DEPTH} deep", line)

    def _refuse_entity(self, name: str, *details: object) -> None:
        raise self.error(f"declares the entity {name!r}, and entities are never expanded")


def _declared_encoding(source: Source) -> str:
    """XML says its own encoding: by its first bytes, or in its declaration."""
    if source.start.startswith((codecs.BOM_UTF16_LE, b"<\0")):
        return "utf-16-le"
    if source.start.startswith((codecs.BOM_UTF16_BE, b"\0<")):
        return "utf-16-be"
    found = DECLARATION.match(source.start)
    # An editor that saves UTF-16 as UTF-8 leaves the declaration as it was.
    name = "utf-8" if not found or found[1].lower().startswith(b"utf") else found[1].decode()
    try:
        is_utf8(name)
    except UsageError as error:
        raise DataError(f"{source.name}, line 1: {error}; name it with --encoding") from None
    return name
