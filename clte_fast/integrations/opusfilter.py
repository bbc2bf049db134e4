"""A filter for OpusFilter. In its YAML:

- TranslationFilter:
    model: en-nl.clte
    threshold: 0.5
  module: clte_fast.integrations.opusfilter
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from opusfilter import CLEAN_HIGH, ConfigurationError, FilterABC

from clte_fast.api import load
from clte_fast.cleaning.rules import DEFAULT_MIN_SCORE

BATCH = 1 << 15

Pair = Sequence[str]


class TranslationFilter(FilterABC):  # type: ignore[misc]
    """Accepts the pairs that score `threshold` or more. `model` is a path from the work folder."""

    score_direction = CLEAN_HIGH
    accept_threshold = 0
    reject_threshold = 1 + 1e-6

    def __init__(
        self,
        model: str,
        threshold: float = DEFAULT_MIN_SCORE,
        threads: int | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.model = load(os.path.join(self.workdir, os.path.expanduser(model)))
        self.threshold, self.threads = threshold, threads

    def score(self, pairs: Iterable[Pair]) -> Iterator[float]:
        for _, scores in self._batches(pairs):
            yield from scores.tolist()

    def accept(self, score: float) -> bool:
        return score >= self.threshold

    # The inherited versions of these two score one pair a call.
    def filter(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        for batch, scores in self._batches(pairs):
            yield from compress(batch, (scores >= self.threshold).tolist())

    def filterfalse(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        for batch, scores in self._batches(pairs):
            yield from compress(batch, (scores < self.threshold).tolist())

    def _batches(self, pairs: Iterable[Pair]) -> Iterator[tuple[list[Pair], NDArray[np.float64]]]:
        remaining = iter(pairs)
        while batch := list(islice(remaining, BATCH)):
            if set(map(len, batch)) != {2}:
                raise ConfigurationError("TranslationFilter needs two inputs: source and target")
            sources, targets = zip(*batch, strict=True)
            scores = self.model.score(sources, targets, threads=self.threads).score
            yield batch, scores.astype(np.float64).round(4)
