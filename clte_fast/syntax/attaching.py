"""Giving a stream of pairs their trees, from a parser or from two files of parses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from clte_fast.corpus.pairs import Pairs
from clte_fast.corpus.source import Source
from clte_fast.errors import DataError
from clte_fast.progress import Advance
from clte_fast.syntax.formats import open_trees

if TYPE_CHECKING:
    from clte_fast.syntax.parsers.parser import Parser


def with_parser(
    chunks: Iterable[Pairs], parser: "Parser", languages: Sequence[str], advance: Advance
) -> Iterator[Pairs]:
    sentences = 0

    def count(more: int) -> None:
        nonlocal sentences
        advance((sentences + more) // 2 - sentences // 2)
        sentences += more

    for pairs in chunks:
        sources = parser.parse(pairs.sources, languages[0], count)
        yield replace(pairs, trees=(sources, parser.parse(pairs.targets, languages[1], count)))


def with_parses(chunks: Iterable[Pairs], files: Sequence[Source]) -> Iterator[Pairs]:
    """The files have one tree for each row. Whoever decodes the trees checks their words."""
    readers = list(map(open_trees, files))
    rows = 0
    for pairs in chunks:
        sides = [reader.read(len(pairs)) for reader in readers]
        for file, parses, texts in zip(files, sides, (pairs.sources, pairs.targets), strict=True):
            if len(parses) < len(pairs):
                # If a tree is missing further up, that is the better thing to say.
                rest = slice(len(parses))
                parses.decode().check(texts.take(rest), pairs.take(rest).bad)
                raise DataError(
                    f"{file.name} ends after {rows + len(parses):,} sentences, so sentence "
                    f"{rows + len(parses) + 1:,} of the corpus has no parse"
                )
        rows += len(pairs)
        yield replace(pairs, trees=(sides[0], sides[1]))
    for reader in readers:
        if len(extra := reader.read(1)):
            raise extra.origin.error(0, f"the corpus has only {rows:,} rows")
