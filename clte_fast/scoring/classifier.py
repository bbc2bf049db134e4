"""The classifier over a pair's features, and the verdict that its probabilities give."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core import network
from clte_fast.runner import Runner
from clte_fast.scores import Label, Reason, Scores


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


REASON_OF = np.array(
    [Reason[name] if name in Reason.__members__ else 0 for name in Outcome.__members__], np.uint8
)
HIDDEN = 32
RATE = 0.005
DECAY = 0.1


class Classifier:
    def __init__(self, weights: NDArray[np.float32]) -> None:
        self.weights = weights

    @classmethod
    def fit(
        cls,
        rows: NDArray[np.float32],
        outcomes: NDArray[np.uint8],
        importance: NDArray[np.float32],
        runner: Runner,
        members: int,
        steps: int,
    ) -> Self:
        """The mean of several networks, each of which sees `steps` rows."""
        center, scale = rows[::8].mean(axis=0), 1 / (rows[::8].std(axis=0) + np.float32(0.1))
        standard = (rows - center) * scale
        width, used = rows.shape[1], np.flatnonzero(importance)

        def member(seed: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
            random = np.random.default_rng(seed)
            split = (width + 1) * HIDDEN
            weights = random.normal(0, 0.08, split + (HIDDEN + 1) * len(Outcome)).astype(np.float32)
            epochs = [random.permutation(used) for _ in range(1 + steps // len(used))]
            order = np.concatenate(epochs)[:steps]
            network.fit(weights, standard, outcomes, importance, order, RATE, DECAY)
            first = weights[:split].reshape(-1, HIDDEN)
            first[:-1] *= scale[:, None]
            first[-1] -= (center[:, None] * first[:-1]).sum(axis=0)
            return first, weights[split:].reshape(-1, len(Outcome))

        return cls(_mean_network(list(runner.map(member, range(members)))))

    def probabilities(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """A column per Outcome."""
        return network.predict(self.weights, rows)


def _mean_network(
    layers: Sequence[tuple[NDArray[np.float32], NDArray[np.float32]]],
) -> NDArray[np.float32]:
    """One wider network whose logits are the mean of theirs."""
    first = np.hstack([first for first, _ in layers])
    biases = sum(second[-1] for _, second in layers)
    second = np.vstack([*(second[:-1] for _, second in layers), biases]) / np.float32(len(layers))
    return np.concatenate((first.ravel(), second.ravel()))


def verdicts(probabilities: NDArray[np.float32], refused: NDArray[np.uint8]) -> Scores:
    """Scores are rounded to the four decimals that are written, so that labels follow from them."""
    probabilities = probabilities * (refused == 0)[:, None]
    translation, omission, addition = probabilities.T[:3]
    others = np.array([omission, addition, 1 - translation - omission - addition]).argmax(axis=0)
    score, forward, backward = np.round(
        [translation, translation + omission, translation + addition], 4
    )
    faulty = score < 0.5
    labels = np.where(faulty, Label.FORWARD + others, Label.BIDIRECTIONAL).astype(np.uint8)
    fault = np.where(others < 2, 1 + others, 3 + probabilities[:, 3:].argmax(axis=1))
    return Scores(
        score, forward, backward, labels, np.where(refused, refused, REASON_OF[fault * faulty])
    )
