"""Cosines between groups of words, for the syntax-aware lexical measures (thesis 3.2.1)."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.tagsets import Category, by_label, category
from clte_fast.syntax.trees import Column, Trees

# Weaker likeness than this, a translation probability of 0.01, is left out.
FLOOR = 0.1

# The group of each node of a batch, or -1 for none. Only those of the words are read.
Grouping = Callable[[Trees], NDArray[np.integer]]


def weighted_cosines(
    comparison: Comparison, grouping: Grouping, weights: Sequence[float]
) -> NDArray[np.float32]:
    """The weighted mean of each pair's cosines, over the groups that both sides have.

    A word's weight is its information content. A cosine is the geometric mean of the two sides'
    shares of squared weight that the other's group matches: the usual one, if words match or not.
    """
    return comparison.by_similar_words(FLOOR, partial(_cosines, grouping=grouping, weights=weights))


def _cosines(
    comparison: Comparison, matches: NDArray[Any], grouping: Grouping, weights: Sequence[float]
) -> NDArray[np.float32]:
    nodes = matches["source"], matches["target"]
    groups = [_word_groups(trees, grouping) for trees in comparison.trees]
    same = groups[0][nodes[0]] == groups[1][nodes[1]]
    shape = len(comparison), len(weights)
    product, present = np.ones(shape), np.ones(shape, np.bool_)
    for side, trees in enumerate(comparison.trees):
        best = np.zeros(len(groups[side]), np.float32)
        np.maximum.at(best, nodes[side][same], matches["similarity"][same])
        words = np.flatnonzero(groups[side] >= 0)
        terms = comparison.terms[side][trees.nodes.values[words, Column.FORM]]
        squares = _information(comparison, side)[terms] ** 2
        cells = trees.nodes.rows[words] * len(weights) + groups[side][words]
        matched, total = (
            np.bincount(cells, amounts, product.size).reshape(shape)
            for amounts in (squares * best[words], squares)
        )
        product *= matched / np.maximum(total, 1e-9)
        present &= total > 0
    shares = present * weights
    mean = (np.sqrt(product) * shares).sum(axis=1) / np.maximum(shares.sum(axis=1), 1e-9)
    return mean.astype(np.float32)  # type: ignore[no-any-return]


def _word_groups(trees: Trees, grouping: Grouping) -> NDArray[np.integer]:
    forms, tags = trees.nodes.values[:, Column.FORM], trees.nodes.values[:, Column.TAG]
    punctuation = by_label(category, trees.labels) == Category.PUNCTUATION
    return np.where((forms < 0) | punctuation[tags], -1, grouping(trees))


def _information(comparison: Comparison, side: int) -> NDArray[np.float64]:
    """Minus the log of each term's smoothed frequency in its side of the training corpus."""
    total = comparison.model.backoff.totals[side]
    return np.log((total + 2) / (comparison.lexemes["counts"][:, side] + 1))  # type: ignore[no-any-return]
