"""What a filter keeps, and the words for why it drops the rest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import SIDES
from clte_fast.errors import UsageError
from clte_fast.scores import LABELS, REASONS

DEFAULT_MIN_SCORE = 0.5
# Scores have four decimals, so a histogram with a bin for each ranks any number of pairs.
STEPS = 10_000
DUPLICATES = ("pair", "words", *SIDES)


class Drop(IntEnum):
    """Why a pair is dropped when the scorer names no fault. These codes follow those of Reason."""

    LOW_SCORE = len(REASONS)
    OTHER_LABEL = len(REASONS) + 1
    DUPLICATE = len(REASONS) + 2
    OUTRANKED = len(REASONS) + 3


CAUSES = np.array([*REASONS, *(drop.name.lower() for drop in Drop)])


def steps_of(scores: NDArray[np.float32]) -> NDArray[np.int64]:
    return np.rint(scores.astype(np.float64) * STEPS).astype(np.int64)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A pair is kept if it meets every rule. Without a rule on scores or labels, it needs 0.5.

    `drop_duplicates` keeps the best, and then the first, of the pairs with the same `pair`,
    `words`, `source` or `target`; True means `pair`. The best of what is left then fill
    `keep_percent` of the input, or a budget of `keep_words` on `words_side`.
    """

    min_score: float | None = None
    keep_labels: Sequence[str] = ()
    keep_percent: float | None = None
    keep_words: int | None = None
    words_side: str = "source"
    drop_duplicates: bool | str = False

    def __post_init__(self) -> None:
        if self.min_score is not None and not 0 <= self.min_score <= 1:
            raise UsageError(f"the lowest score to keep is from 0 to 1, not {self.min_score}")
        if self.keep_percent is not None and not 0 <= self.keep_percent <= 100:
            raise UsageError(f"the percentage to keep is from 0 to 100, not {self.keep_percent}")
        if self.keep_words is not None and not self.keep_words >= 0:
            raise UsageError(f"the word budget is 0 or more, not {self.keep_words}")
        if self.keep_percent is not None and self.keep_words is not None:
            raise UsageError("give a percentage or a word budget, not both")
        if isinstance(self.keep_labels, str):
            object.__setattr__(self, "keep_labels", [self.keep_labels])
        for label in self.keep_labels:
            _check_choice("a label", label, LABELS[1:].tolist())
        _check_choice("the side whose words count", self.words_side, SIDES)
        if not isinstance(self.drop_duplicates, bool):
            _check_choice("what duplicates share", self.drop_duplicates, DUPLICATES)

    @property
    def has_budget(self) -> bool:
        return self.keep_percent is not None or self.keep_words is not None

    @property
    def compares_pairs(self) -> bool:
        """Whether a pair's fate depends on the others, so that the corpus is read twice."""
        return self.has_budget or bool(self.drop_duplicates)

    def budget(self, pairs: int) -> int:
        """How many words, or else pairs, may be kept from a corpus of this size."""
        if self.keep_words is not None:
            return int(self.keep_words)
        return round(Fraction(str(self.keep_percent)) * pairs / 100)

    def screen(self, entries: NDArray[Any]) -> NDArray[np.uint8]:
        """A Drop for each entry that fails by itself, and 0 for the others."""
        lowest = self.min_score
        if lowest is None:
            lowest = 0 if self.has_budget or self.keep_labels else DEFAULT_MIN_SCORE
        drops = np.zeros(len(entries), np.uint8)
        if self.keep_labels:
            drops[~np.isin(LABELS, self.keep_labels)[entries["label_code"]]] = Drop.OTHER_LABEL
        drops[steps_of(entries["score"]) < math.ceil(round(lowest * STEPS, 6))] = Drop.LOW_SCORE
        return drops


def _check_choice(what: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise UsageError(f"{what} is one of {', '.join(choices)}, not {value!r}")
