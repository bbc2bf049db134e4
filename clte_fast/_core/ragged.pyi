from typing import Any

import numpy as np
from numpy.typing import NDArray

def gather(
    values: NDArray[Any], starts: NDArray[Any], ends: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[np.int64]]: ...
def tally(ids: NDArray[np.int32], bound: int) -> NDArray[np.int64]: ...
