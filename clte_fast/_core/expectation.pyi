from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.links import _Links
from clte_fast._core.posteriors import Batch

_Expected: TypeAlias = tuple[
    list[tuple[NDArray[np.uint32], NDArray[np.float32]]], NDArray[np.float64], _Links
]

def expect(batch: Batch, agree: bool, floor: float, count_jumps: bool, link: bool) -> _Expected: ...
