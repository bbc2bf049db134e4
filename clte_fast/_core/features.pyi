from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.links import _Links
from clte_fast._core.posteriors import Batch

NEGATION: int
MARKUP: int
WORD_UNITS: int
WORD_WEIGHTS: int
ALTN_NAMES: tuple[str, ...]
NAMES: tuple[str, ...]

_Floats = NDArray[np.float32]

@overload
def measure(
    batch: Batch, seen: NDArray[np.uint8], weights: _Floats, detailed: Literal[False] = False
) -> _Floats: ...
@overload
def measure(
    batch: Batch, seen: NDArray[np.uint8], weights: _Floats, detailed: Literal[True]
) -> tuple[_Floats, _Links, list[_Floats], list[_Floats]]: ...
def clues(batch: Batch) -> tuple[_Floats, NDArray[np.int64]]: ...
def altn(aligned: NDArray[np.uint8]) -> dict[str, float]: ...
