import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

def mark(gains: Ragged, wanted: NDArray[np.uint8], cost: float) -> NDArray[np.bool_]: ...
