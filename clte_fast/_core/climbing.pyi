from collections.abc import Sequence
from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.posteriors import Batch, Posteriors
from clte_fast.ragged import Ragged

TABLES: np.dtype[np.void]
FREQUENT_UNITS: int
WORD_CLASSES: int

@final
class Fertility:
    def __new__(
        cls,
        tables: NDArray[Any],
        classes: NDArray[np.int32],
        model: int,
        p1: float,
        null_share: float,
        floor: float,
    ) -> Self: ...
    def batch(
        self,
        hmm: Posteriors,
        lexemes: NDArray[Any],
        source: Ragged,
        target: Ragged,
        counts: NDArray[Any] | None = None,
    ) -> ClimbingBatch: ...

@final
class ClimbingBatch(Batch):
    def problem(
        self, k: int, side: bool
    ) -> tuple[NDArray[np.float32], list[int], list[int], list[int]]: ...
    def likeliest(self, k: int, side: bool) -> list[int]: ...
    def probability(self, k: int, side: bool, alignment: Sequence[int]) -> float: ...
