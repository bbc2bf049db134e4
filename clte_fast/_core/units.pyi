import numpy as np
from numpy.typing import NDArray

MAX_DEPTH: int
BODY_DEPTH: int
UNIT: np.dtype[np.void]
VARIANT: np.dtype[np.void]

def scan(
    data: bytes, start: int, depth: int
) -> tuple[bytes, NDArray[np.void], NDArray[np.void]]: ...
