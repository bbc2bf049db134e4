"""What every method says about a batch of pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property
from typing import Any, Self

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
# One pair's Scores, as temporary files and clusters hold them.
RECORD = np.dtype(
    [(name, "<f4") for name in ("score", "forward", "backward")]
    + [("label_code", "u1"), ("reason_code", "u1")]
)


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

    @classmethod
    def from_records(cls, records: NDArray[Any]) -> Self:
        """From an array that has the fields of RECORD."""
        return cls(*(records[field.name].copy() for field in fields(cls)))

    @classmethod
    def from_bytes(cls, data: bytes, count: int) -> Self:
        """The records at the start of `data`."""
        return cls.from_records(np.frombuffer(data, RECORD, count))

    def __len__(self) -> int:
        return len(self.score)

    def __bytes__(self) -> bytes:
        return self.records().tobytes()

    def records(self, dtype: np.dtype[Any] = RECORD) -> NDArray[Any]:
        """A record for each pair. Fields that RECORD lacks are left to the caller."""
        records = np.empty(len(self), dtype)
        for field in fields(self):
            records[field.name] = getattr(self, field.name)
        return records

    def take(self, rows: Any) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @cached_property
    def label(self) -> NDArray[np.str_]:
        return LABELS[self.label_code]

    @cached_property
    def reason(self) -> NDArray[np.str_]:
        return REASONS[self.reason_code]
