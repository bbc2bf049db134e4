from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

def gather(
    values: NDArray[Any], starts: NDArray[Any], ends: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[np.int64]]: ...
def tally(ids: NDArray[np.int32], bound: int) -> NDArray[np.int64]: ...
def weigh(ragged: Ragged, weights: NDArray[np.float32]) -> NDArray[np.float32]: ...
