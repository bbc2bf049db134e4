"""The classic measures of two sentences (thesis 2.1), for batches of token lists or of ids."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.errors import DataError, UsageError
from clte_fast.kernels.encoding import Batch, encode
from clte_fast.ragged import Ragged

Values = NDArray[np.float64]


def dice(texts: Batch, hypotheses: Batch) -> Values:
    return tversky(texts, hypotheses, 0.5, 0.5)


def jaccard(texts: Batch, hypotheses: Batch) -> Values:
    return tversky(texts, hypotheses, 1, 1)


def tversky(texts: Batch, hypotheses: Batch, alpha: float, beta: float) -> Values:
    """Shared words over those, plus alpha for each of the text's own and beta for the other's."""
    if not (0 <= alpha < np.inf and 0 <= beta < np.inf):
        raise UsageError(f"alpha and beta must be finite and not negative, not {alpha} and {beta}")
    union = _Union(texts, hypotheses)
    first, second = (counts > 0 for counts in union.counts())
    shared = union.sum(first & second)
    return _share(shared, shared + union.sum(alpha * ~second + beta * ~first))


def cosine(texts: Batch, hypotheses: Batch, weights: NDArray[Any] | None = None) -> Values:
    """The cosine of the count vectors. `weights`, such as idf, has a factor for each id."""
    union = _Union(texts, hypotheses)
    first, second = union.counts(weights)
    return _share(union.sum(first * second), union.norm(first) * union.norm(second))


def euclidean(texts: Batch, hypotheses: Batch, weights: NDArray[Any] | None = None) -> Values:
    """The distance between the count vectors. `weights` has a factor for each id."""
    union = _Union(texts, hypotheses)
    first, second = union.counts(weights)
    return union.norm(first - second)


def word_order(texts: Batch, hypotheses: Batch) -> Values:
    """1 - |a - b| / |a + b|, for the vectors of each word's first position from 1, or 0."""
    union = _Union(texts, hypotheses)
    first, second = union.positions()
    total = union.norm(first + second)
    return _share(total - union.norm(first - second), total)


class _Union:
    """Each pair's distinct words: the dimensions of its two vectors."""

    def __init__(self, texts: Batch, hypotheses: Batch) -> None:
        if isinstance(texts, Ragged) and isinstance(hypotheses, Ragged):
            self.sides = [texts.take(slice(None)), hypotheses.take(slice(None))]
        else:
            self.sides = encode(texts, hypotheses)
        self.pairs, others = map(len, self.sides)
        if self.pairs != others:
            raise DataError(f"{self.pairs:,} texts, but {others:,} hypotheses")
        keys = np.concatenate([s.rows << 32 | s.values.astype(np.uint32) for s in self.sides])
        keys, dimensions = np.unique(keys, return_inverse=True)
        self.rows, self.ids = keys >> 32, keys.astype(np.uint32)
        split = len(self.sides[0].values)
        self.dimensions = dimensions[:split], dimensions[split:]

    def counts(self, weights: NDArray[Any] | None = None) -> list[Values]:
        factors = 1.0 if weights is None else np.asarray(weights, np.float64)[self.ids]
        tallies = (np.bincount(each, minlength=len(self.ids)) for each in self.dimensions)
        return [tally.astype(np.float64) * factors for tally in tallies]

    def positions(self) -> list[Values]:
        vectors = [np.full(len(self.ids), np.inf) for _ in self.sides]
        for vector, side, dimensions in zip(vectors, self.sides, self.dimensions, strict=True):
            np.minimum.at(
                vector, dimensions, np.arange(1.0, len(dimensions) + 1) - side.offsets[side.rows]
            )
        return [np.nan_to_num(vector, posinf=0) for vector in vectors]

    def sum(self, values: NDArray[Any]) -> Values:
        return np.bincount(self.rows, values, self.pairs).astype(np.float64)

    def norm(self, vector: Values) -> Values:
        return np.sqrt(self.sum(vector * vector))


def _share(part: Values, whole: Values) -> Values:
    return np.minimum(part / np.where(whole > 0, whole, 1), 1)
