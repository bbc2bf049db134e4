from collections.abc import Iterable
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

@final
class Solver: ...

def linear_sum_assignment(
    cost_matrix: ArrayLike, maximize: bool = False
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
def assign_stacked(
    costs: NDArray[Any], maximize: bool
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
def assign_each(
    matrices: Iterable[ArrayLike], maximize: bool
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]: ...
