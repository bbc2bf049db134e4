import numpy as np
from numpy.typing import NDArray

ENTRY: np.dtype[np.void]

def pool_shares(
    words: NDArray[np.int32],
    translations: NDArray[np.int32],
    weights: NDArray[np.float64],
    size: int,
    floor: float,
) -> tuple[NDArray[np.void], NDArray[np.int64]]: ...
