"""Pairs with the right answers."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError
from clte_fast.scores import Label

_CODES = np.array(
    [Label.NO_ENTAILMENT, Label.FORWARD, Label.BACKWARD, Label.BIDIRECTIONAL], np.uint8
)


def label_codes(forward: NDArray[np.bool_], backward: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """The Label for each pair of decisions."""
    return _CODES[forward + 2 * backward]


class Scheme(StrEnum):
    """The question that a set's labels answer, and the Labels that stand for the answers."""

    TWO_WAY = "two-way"  # Does the text entail the hypothesis? FORWARD or NO_ENTAILMENT.
    FOUR_WAY = "four-way"  # Which side entails the other? Any Label.
    TRANSLATION = "translation"  # Is it a good translation? BIDIRECTIONAL or NO_ENTAILMENT.

    def reduce(self, labels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """What any four-way labels answer to this question."""
        both = labels == Label.BIDIRECTIONAL
        if self is Scheme.TRANSLATION:
            return label_codes(both, both)
        backward = (both | (labels == Label.BACKWARD)) & (self is Scheme.FOUR_WAY)
        return label_codes(both | (labels == Label.FORWARD), backward)


@dataclass(frozen=True, eq=False)
class Labelled:
    """Texts (the sources) and hypotheses (the targets), with a Label code for each pair."""

    pairs: Pairs
    labels: NDArray[np.uint8]
    scheme: Scheme
    origin: str = "the labelled set"
    ids: NDArray[np.object_] | None = None

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def forward(self) -> NDArray[np.bool_]:
        return np.isin(self.labels, (Label.FORWARD, Label.BIDIRECTIONAL))

    @property
    def backward(self) -> NDArray[np.bool_]:
        return np.isin(self.labels, (Label.BACKWARD, Label.BIDIRECTIONAL))

    @property
    def directions(self) -> list[NDArray[np.bool_]]:
        """The yes-or-no decisions to learn: forward, and backward too if the set is four-way."""
        return [self.forward, self.backward] if self.scheme is Scheme.FOUR_WAY else [self.forward]

    def take(self, rows: Any) -> Self:
        ids = None if self.ids is None else self.ids[rows]
        return replace(self, pairs=self.pairs.take(rows), labels=self.labels[rows], ids=ids)

    def require_both_answers(self, which: str = "pairs") -> None:
        """Raise unless each decision has a yes and a no to learn from."""
        for direction, truth in zip(("forward", "backward"), self.directions, strict=False):
            if truth.all() or not truth.any():
                raise DataError(
                    f"{self.origin}: the {len(self):,} {which} are of one class only "
                    f"({direction} entailment holds in {'all' if truth.any() else 'none'}), and "
                    "fitting needs both"
                )
