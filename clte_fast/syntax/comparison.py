"""A chunk of tree pairs, with what a model knows of their words."""

from collections.abc import Callable
from copy import copy
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.node_scores import NodeScorer
from clte_fast._core.tree_matching import similar_words
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.errors import DataError, UsageError
from clte_fast.lexicon import Lexicon
from clte_fast.lexicon.dictionary import rows_or_empty
from clte_fast.ragged import Ragged
from clte_fast.scores import Reason
from clte_fast.syntax.node_model import NodeModel
from clte_fast.syntax.trees import MAX_WORDS, Column, Trees, too_long
from clte_fast.text import Tokens, Vocabulary

if TYPE_CHECKING:
    from clte_fast.model import Model

MAX_NODES = 3 * MAX_WORDS
# Repeated words all match each other, so the matches held at once need a bound. One pair fits it.
MAX_MATCHES = 2 * MAX_WORDS**2


class Comparison:
    """A parser's word is known by its *term*: its longest token under the model's tokeniser.

    For each side, `terms` maps the trees' forms to ids in `vocabulary`.
    """

    def __init__(self, model: "Model", sources: Trees, targets: Trees) -> None:
        if len(sources) != len(targets):
            raise DataError(f"{len(sources):,} source trees, but {len(targets):,} target trees")
        self.model, self.trees = model, (sources, targets)
        self.word_counts = np.stack(
            [trees.nodes.sums(trees.nodes.values[:, Column.FORM] >= 0) for trees in self.trees]
        )
        self.node_counts = np.stack([trees.nodes.lengths for trees in self.trees])
        self.refused = np.zeros(len(sources), np.uint8)
        self.refused[self.word_counts.min(axis=0) == 0] = Reason.EMPTY
        over = (self.word_counts > MAX_WORDS) | (self.node_counts > MAX_NODES)
        self.refused[over.any(axis=0)] = Reason.TOO_LONG
        self.vocabulary = Vocabulary([""])  # the term of a form without tokens
        self.terms = [self._terms(trees) for trees in self.trees]
        self.lexemes = model.backoff.describe(self.vocabulary)

    @classmethod
    def of(cls, model: "Model", pairs: Pairs) -> Self:
        if pairs.trees is None:
            raise UsageError(
                "this method needs parse trees: give --parser or --parses, or trees= in Python"
            )
        if (count := len(pairs.trees[0])) != len(pairs):
            raise DataError(f"{len(pairs):,} pairs, but trees for {count:,}")
        self = cls(model, pairs.trees[0].decode(), pairs.trees[1].decode())
        sides = list(zip(self.trees, (pairs.sources, pairs.targets), strict=True))
        for trees, texts in sides:
            trees.check(texts, pairs.bad)
            self.refused[texts.sizes == 0] = Reason.EMPTY
        for trees, texts in sides:
            unparsed = (trees.nodes.lengths == 0) & (texts.sizes > MAX_WORDS)
            for row in np.flatnonzero(unparsed).tolist():
                if too_long(texts[row]):
                    self.refused[row] = Reason.TOO_LONG
        if pairs.bad is not None:
            self.refused[pairs.bad] = Reason.BAD_LINE
        return self

    def __len__(self) -> int:
        return len(self.refused)

    def scorer(self, nodes: NodeModel) -> NodeScorer:
        words = Lexicon.of(self.model).words.find_all(self.vocabulary)
        return NodeScorer(
            [trees.nodes for trees in self.trees],
            self.terms,
            [self._translations(side, words) for side in range(2)],
            self.lexemes,
            words,
            nodes.mapped(*(list(trees.labels) for trees in self.trees)),
            nodes.weights,
            self.refused,
        )

    def take(self, rows: slice) -> Self:
        part = copy(self)
        part.trees = self.trees[0].take(rows), self.trees[1].take(rows)
        part.word_counts, part.node_counts = self.word_counts[:, rows], self.node_counts[:, rows]
        part.refused = self.refused[rows]
        return part

    def by_similar_words(
        self, floor: float, work: Callable[[Self, NDArray[Any]], NDArray[Any]]
    ) -> NDArray[Any]:
        """The row for each pair that `work` makes of its words that are more alike than the floor.

        It gets some of the pairs, and a (source node, target node, similarity) for each two such.
        """
        matches = similar_words(self.scorer(NodeModel.blank()), floor, MAX_MATCHES)
        if matches is not None:
            return work(self, matches)
        halves = slice(len(self) // 2), slice(len(self) // 2, None)
        return np.concatenate([self.take(half).by_similar_words(floor, work) for half in halves])

    def tokens(self) -> Tokens:
        """One token for each word, so that an aligner's links count the trees' words."""
        sides = []
        for trees, terms in zip(self.trees, self.terms, strict=True):
            words = trees.words
            side = Ragged(terms[words.values[:, Column.FORM]], words.offsets)
            sides.append(side.keep(self.refused[side.rows] == 0))
        return Tokens(self.vocabulary, sides[0], sides[1], self.refused)

    def _terms(self, trees: Trees) -> NDArray[np.int32]:
        text, offsets = trees.vocabulary.arrays()
        used = np.zeros(len(offsets), np.bool_)  # the last stands for the phrases
        used[trees.nodes.values[:, Column.FORM]] = True
        forms = np.flatnonzero(used[:-1])
        texts = Texts(text.tobytes(), offsets[forms], offsets[forms + 1])
        tokens = self.model.tokenizer.encode_texts(texts, self.vocabulary)
        sizes = np.diff(self.vocabulary.arrays()[1])[tokens.values]
        # Where an index repeats, the last assignment stays: the longest, and of those the last.
        order = np.argsort(np.minimum(sizes, 255).astype(np.uint8), kind="stable")
        terms = np.zeros(len(offsets) - 1, np.int32)
        terms[forms[tokens.rows[order]]] = tokens.values[order]
        return terms

    def _translations(
        self, side: int, words: NDArray[np.int32]
    ) -> tuple[Ragged, NDArray[np.int32], NDArray[np.float32]]:
        dictionary = Lexicon.of(self.model).dictionary(side)
        translations = rows_or_empty(dictionary.translations, words)
        weights = Ragged(dictionary.probabilities, dictionary.translations.offsets)
        # An imported word is beyond the model's own, and has no unit.
        units, ids = self.model.backoff.section.arrays["word_units"], translations.values
        units = units.take(ids, mode="clip") * (ids < len(units))
        return translations, units, rows_or_empty(weights, words).values
