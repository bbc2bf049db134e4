"""Parse trees in flat arrays. Each carries both its dependencies and its phrases."""

import copy
import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.conllu import spelt_alike
from clte_fast.corpus.pairs import Texts
from clte_fast.errors import DataError
from clte_fast.ragged import Ragged
from clte_fast.text import MAX_BYTES, Vocabulary
from clte_fast.text.alphabet import SPACELESS

# The most words, punctuation included, in a text that is parsed or a tree that is judged.
MAX_WORDS = 1000
# In a script without spaces, each character counts as a word.
_SPACELESS = "".join(f"{chr(start)}-{chr(end - 1)}" for start, end in SPACELESS)
TOKEN = re.compile(rf"[^\W{_SPACELESS}]{{1,100}}|\S")


class Column(IntEnum):
    """The columns of `Trees.nodes`."""

    FORM = 0  # in `vocabulary`; -1 for a phrase
    LEMMA = 1  # likewise; the form where the parse gives none
    TAG = 2  # in `labels`: a part of speech, or a phrase's category
    RELATION = 3  # in `labels`
    PARENT = 4  # the phrase above, counted within the tree; -1 for the top one
    HEAD = 5  # the word that a word depends on, or -1 for a root; a phrase's head word


class Tree(NamedTuple):
    """One tree. Its nodes are its words, in order, and then its phrases; see `Column`."""

    forms: list[str]
    lemmas: list[str]
    tags: list[str]
    relations: list[str]
    parents: list[int]
    heads: list[int]


@dataclass(frozen=True, slots=True)
class Origin:
    """Where each of a batch's sentences was read, for messages."""

    name: str
    numbers: NDArray[np.int64]
    lines: NDArray[np.int64]

    def take(self, rows: Any) -> Self:
        return replace(self, numbers=self.numbers[rows], lines=self.lines[rows])

    def error(self, row: int, cause: str, lines_further: int = 0) -> DataError:
        line = self.lines[row] + lines_further
        return DataError(f"{self.name}, line {line} (sentence {self.numbers[row]}): {cause}")


class Parses(Protocol):
    """A batch of parses, perhaps still as they were read, so that a worker thread decodes them."""

    def __len__(self) -> int: ...

    def take(self, rows: Any) -> Self:
        """The parses that a slice, a mask or an index array selects."""

    def decode(self) -> "Trees":
        """The trees, or a DataError that names the first bad one."""


@dataclass(frozen=True, slots=True, eq=False)
class Trees:
    """`nodes` has a row of `Column`s for each node: a tree's words, in order, then its phrases.

    Each node comes before its parent, so the last is the top. A text that was empty, or too long
    to parse, has no nodes. A tree's spelling is its tokens, and on a second line the text that its
    file gives for it.
    """

    nodes: Ragged
    vocabulary: Vocabulary
    labels: Vocabulary
    spellings: Texts
    origin: Origin

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, row: int) -> Tree:
        forms, lemmas, tags, relations, parents, heads = self.nodes[row].T.tolist()
        return Tree(
            [self.vocabulary[id] for id in forms if id >= 0],
            [self.vocabulary[id] for id in lemmas if id >= 0],
            [self.labels[id] for id in tags],
            [self.labels[id] for id in relations],
            parents,
            heads,
        )

    def __iter__(self) -> Iterator[Tree]:
        return map(self.__getitem__, range(len(self)))

    @property
    def words(self) -> Ragged:
        """The nodes without the phrases: the dependency trees."""
        return self.nodes.keep(self.nodes.values[:, Column.FORM] >= 0)

    def take(self, rows: Any) -> Self:
        return replace(
            self,
            nodes=self.nodes.take(rows),
            spellings=self.spellings.take(rows),
            origin=self.origin.take(rows),
        )

    def decode(self) -> Self:
        return self

    def compact(self) -> Self:
        """The same trees, holding on to nothing of a larger batch that they were taken from."""
        vocabulary, nodes = Vocabulary(), self.nodes.values.copy()
        strings = nodes[:, : Column.TAG]
        strings[strings >= 0] = vocabulary.adopt(self.vocabulary, strings[strings >= 0])
        return replace(
            self,
            nodes=Ragged(nodes, self.nodes.offsets),
            vocabulary=vocabulary,
            spellings=copy.copy(self.spellings),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        own = self.compact()
        tables = own.vocabulary.arrays(), own.labels.arrays()
        return _restore, (own.nodes, *tables, own.spellings, own.origin)

    @property
    def texts(self) -> Texts:
        """Each tree's tokens, with spaces between them."""
        return Texts.from_strings(
            spelling.partition("\n")[0].strip() for spelling in self.spellings
        )

    def check(self, texts: Texts, unreadable: NDArray[np.bool_] | None = None) -> None:
        """Raise unless each tree has the letters and digits of its text, or that was not parsed."""
        passed = spelt_alike(texts, self.spellings) | (False if unreadable is None else unreadable)
        for row in np.flatnonzero(~passed).tolist():
            text, spellings = texts[row], self.spellings[row].split("\n")
            if not text.strip() or _letters(text) in map(_letters, spellings):
                continue
            if spellings[0] or not too_long(text):
                raise self.origin.error(
                    row,
                    f"the parse is of {spellings[0].strip()[:60]!r}, but the corpus has "
                    f"{text[:60]!r} there; each row needs one tree, as `clte parse` writes them",
                )


class Treebank(NamedTuple):
    """Pairs of trees, and for each pair its (source node, target node) links."""

    sources: Trees
    targets: Trees
    links: Ragged

    def take(self, rows: Any) -> "Treebank":
        return Treebank(self.sources.take(rows), self.targets.take(rows), self.links.take(rows))


def too_long(text: str) -> bool:
    """Whether a text is past the limit of what is parsed."""
    return len(text) > MAX_WORDS and (
        len(text.encode()) > MAX_BYTES or len(TOKEN.findall(text)) > MAX_WORDS
    )


def _restore(nodes: Ragged, words: Any, labels: Any, spellings: Texts, origin: Origin) -> Trees:
    tables = Vocabulary.from_arrays(*words), Vocabulary.from_arrays(*labels)
    return Trees(nodes, *tables, spellings, origin)


def _letters(text: str) -> str:
    """The text without what tokenisers change: spaces, punctuation, entities, case and accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", html.unescape(text)).lower()))
