from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Counts:
    def __new__(cls, keys: int) -> Counts: ...
    def add(self, keys: NDArray[np.uint32], values: NDArray[np.float32]) -> None: ...
    def freeze(
        self, least_count: float, least_share: float
    ) -> tuple[NDArray[np.int64], NDArray[np.int32], NDArray[np.float32], NDArray[np.float32]]: ...
