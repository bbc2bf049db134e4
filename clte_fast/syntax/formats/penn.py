"""Penn Treebank brackets, with any number of lines to a tree.

NLTK's reader is not used, since it refuses deep trees and does not give line numbers.
"""

import re
from collections.abc import Iterator

from clte_fast.syntax.constituents import Constituent, Sentence, malformed

# A word (a bare bracket too) with its tag, an opening bracket with its label, or anything else.
TOKEN = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+|[()](?=\)))\s*\)|(\()\s*([^\s()]*)|(\)|[^\s()]+)")
# Function tags and indices follow the category: NP-SBJ-1, PP=2.
SUFFIX = re.compile(r"(?<=\w)[-=].*")


def read_penn(blocks: Iterator[bytes], name: str) -> Iterator[Sentence]:
    open_phrases: list[Constituent] = []
    number = first_line = position = 0
    for line, data in enumerate(_lines(blocks), 1):
        try:
            tokens = TOKEN.findall(data.decode())
        except UnicodeDecodeError:
            raise malformed(name, line, number + 1, "trees must be UTF-8; convert them") from None
        for tag, form, opening, label, other in tokens:
            if not open_phrases:
                number, first_line = number + 1, line
                if other:
                    raise malformed(name, line, number, f"{other[:40]!r} is outside any bracket")
            if opening:
                open_phrases.append(Constituent(SUFFIX.sub("", label) or "ROOT"))
                continue
            position += 1
            if other == ")":
                node = open_phrases.pop()
            else:
                word = "" if tag == "-NONE-" else form or other
                node = Constituent(tag or open_phrases[-1].tag, form=word, position=position)
            if open_phrases:
                open_phrases[-1].children.append(node)
            else:
                yield node, first_line
    if open_phrases:
        raise malformed(name, first_line, number, "a bracket is never closed")


def _lines(blocks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for block in blocks:
        *lines, rest = (rest + block).split(b"\n")
        yield from lines
    yield rest
