from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

BLANK_LINE: int
LEFT_LINE: int

def extract(
    data: bytes, paths: Iterable[Iterable[bytes]]
) -> tuple[bytes, NDArray[np.int64], NDArray[np.int64], NDArray[np.uint8]]: ...
