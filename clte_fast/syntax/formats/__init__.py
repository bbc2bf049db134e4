"""One module per format of parse trees. A file's first character tells which it is in."""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from clte_fast.corpus.source import Source
from clte_fast.errors import DataError
from clte_fast.output import PathLike
from clte_fast.syntax.constituents import ConstituentReader, Sentence
from clte_fast.syntax.formats.conllu import ConlluReader
from clte_fast.syntax.formats.penn import read_penn
from clte_fast.syntax.trees import Trees

# Blanks may come first, and so may the byte-order mark and the zero bytes of XML in UTF-16.
OPENING = re.compile(rb"[\s\0\xfe\xff]*(.?)")


def read_trees(path: PathLike) -> Trees:
    """All trees of a file in CoNLL-U, Alpino XML, TigerXML or Penn brackets, compressed or not.

    A folder stands for its XML files in numerical order, as Alpino writes them.
    """
    return open_trees(Source(path)).read(sys.maxsize).decode()


def open_trees(source: Source) -> ConlluReader | ConstituentReader:
    found = _open(source)
    return found if isinstance(found, ConlluReader) else ConstituentReader(found, source.name)


def read_constituents(source: Source) -> Iterator[Sentence]:
    found = _open(source)
    if isinstance(found, ConlluReader):
        raise DataError(f"{source.name} is not TigerXML, Alpino XML or Penn brackets")
    return found


def _open(source: Source) -> ConlluReader | Iterator[Sentence]:
    if os.path.isdir(source.path):
        files = sorted(Path(source.path).glob("*.xml"), key=_numerically)
        if not files:
            raise DataError(f"{source.name} is a folder without XML files")
        return chain.from_iterable(read_constituents(Source(file)) for file in files)
    rest = source.blocks()
    first = next(rest, b"").removeprefix(codecs.BOM_UTF8)
    blocks = chain([first], rest)
    opening = OPENING.findall(first[:4096])[0]
    if opening == b"<":
        from clte_fast.syntax.formats.xml import read_xml

        return read_xml(blocks, source.name)
    if opening == b"(":
        return read_penn(blocks, source.name)
    if b"\r" in first and b"\n" not in first:
        raise DataError(f"{source.name}: its lines end in CR alone, and CoNLL-U needs LF or CRLF")
    return ConlluReader(blocks, source.name)


def _numerically(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name)
