from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.links import _Links
from clte_fast._core.posteriors import Batch

NEGATION: int
MARKUP: int
ALTN_NAMES: tuple[str, ...]
NAMES: tuple[str, ...]

@overload
def measure(
    batch: Batch, seen: NDArray[np.uint8], detailed: Literal[False] = False
) -> NDArray[np.float32]: ...
@overload
def measure(
    batch: Batch, seen: NDArray[np.uint8], detailed: Literal[True]
) -> tuple[NDArray[np.float32], _Links, list[NDArray[np.float32]]]: ...
def altn(aligned: NDArray[np.uint8]) -> dict[str, float]: ...
