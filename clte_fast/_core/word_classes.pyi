import numpy as np
from numpy.typing import ArrayLike, NDArray

from clte_fast.ragged import Ragged

def exchange(
    after: Ragged,
    after_counts: NDArray[np.float64],
    before: Ragged,
    before_counts: NDArray[np.float64],
    start: ArrayLike,
    count: int,
    passes: int,
) -> NDArray[np.int32]: ...
