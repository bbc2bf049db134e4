import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

WANT_STRETCHES: int
WANT_NUMBERS: int
FLOOR: float
COST: float

def find_spans(
    tokens: Ragged,
    places: NDArray[np.int32],
    absences: NDArray[np.float32],
    gains: NDArray[np.float32],
    wanted: NDArray[np.uint8],
    kinds: NDArray[np.uint8],
    stops: NDArray[np.uint8],
) -> tuple[NDArray[np.int32], NDArray[np.int64]]: ...
