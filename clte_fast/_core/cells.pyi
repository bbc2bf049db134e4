import numpy as np
from numpy.typing import NDArray

MAX_CELL_LINES: int
RECORD: np.dtype[np.void]

def split(
    data: bytes, separator: bytes, columns: tuple[int, int], quoted: bool, final: bool
) -> tuple[bytes, NDArray[np.void]]: ...
