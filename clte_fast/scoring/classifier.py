"""The classifier over a pair's features."""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial

import numpy as np
from numpy.typing import NDArray

from clte_fast._core import network
from clte_fast.network import Layers, Schedule
from clte_fast.ragged import offsets_of
from clte_fast.runner import Runner


class Outcome(IntEnum):
    """The source entails the target in the first two, and the reverse holds in the first and
    third. So one softmax is a forward and a backward classifier, which cannot contradict."""

    TRANSLATION = 0
    OMISSION = 1
    ADDITION = 2
    MISMATCH = 3
    UNTRANSLATED = 4
    WRONG_LANGUAGE = 5
    NUMBERS = 6
    MARKUP = 7


MEMBERS = 2


class Classifier:
    def __init__(self, weights: NDArray[np.float32]) -> None:
        self.weights = weights

    def probabilities(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """A column per Outcome."""
        return network.predict(self.weights, rows)

    def forgiving(self, log_odds: float) -> "Classifier":
        """The same, with the odds of an omission, an addition and a mismatch lowered."""
        weights = self.weights.copy()
        weights[-len(Outcome) :][Outcome.OMISSION : Outcome.MISMATCH + 1] -= log_odds
        return Classifier(weights)


class Examples:
    """Rows of features, standardised, and an outcome for each part of them."""

    def __init__(
        self, parts: Sequence[NDArray[np.float32]], outcomes: Sequence[Outcome], runner: Runner
    ) -> None:
        offsets = offsets_of([len(part) for part in parts])
        some = np.concatenate(
            [part[-start % 16 :: 16] for part, start in zip(parts, offsets, strict=False)]
        )
        self.centre, self.scale = some.mean(axis=0), 1 / (some.std(axis=0) + np.float32(0.1))
        self.rows = np.empty((offsets[-1], some.shape[1]), np.float32)
        self.outcomes = np.repeat(np.array(outcomes, np.uint8), np.diff(offsets))

        def standardise(number: int) -> None:
            rows = self.rows[offsets[number] : offsets[number + 1]]
            np.subtract(parts[number], self.centre, out=rows)
            rows *= self.scale

        list(runner.map(standardise, range(len(parts))))

    def fit(
        self, importance: NDArray[np.float64], schedule: Schedule, runner: Runner
    ) -> Classifier:
        """The mean of several networks, each fitted from its own random start."""
        member = partial(
            Layers.fit, self.rows, self.outcomes, importance.astype(np.float32), schedule
        )
        layers = Layers.blend(list(runner.map(member, range(MEMBERS))))
        return Classifier(layers.weights(self.centre, self.scale))
