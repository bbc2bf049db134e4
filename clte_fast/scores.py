"""What every method says about a batch of pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray


class Label(IntEnum):
    NONE = 0
    BIDIRECTIONAL = 1
    FORWARD = 2
    BACKWARD = 3
    NO_ENTAILMENT = 4


class Reason(IntEnum):
    NONE = 0
    EMPTY = 1
    TOO_LONG = 2
    BAD_LINE = 3
    UNTRANSLATED = 4
    WRONG_LANGUAGE = 5
    NUMBERS = 6
    OMISSION = 7
    ADDITION = 8
    MISMATCH = 9
    MARKUP = 10


LABELS = np.array([label.name.lower() if label else "" for label in Label])
REASONS = np.array([reason.name.lower() if reason else "" for reason in Reason])


@dataclass(frozen=True, eq=False)
class Scores:
    """One entry per pair in each array. What a method cannot fill is NaN, or an empty string."""

    score: NDArray[np.float32]
    forward: NDArray[np.float32]
    backward: NDArray[np.float32]
    label_code: NDArray[np.uint8]
    reason_code: NDArray[np.uint8]

    @classmethod
    def concatenate(cls, parts: Sequence["Scores"]) -> Self:
        if len(parts) == 1 and isinstance(parts[0], cls):
            return parts[0]
        names = [field.name for field in fields(cls)]
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))

    def __len__(self) -> int:
        return len(self.score)

    @cached_property
    def label(self) -> NDArray[np.str_]:
        return LABELS[self.label_code]

    @cached_property
    def reason(self) -> NDArray[np.str_]:
        return REASONS[self.reason_code]
