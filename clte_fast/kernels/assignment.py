"""The linear assignment problem, which the Hungarian method solves."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clte_fast._core.assignment import assign_each, assign_stacked, linear_sum_assignment
from clte_fast.ragged import Ragged

__all__ = ["linear_sum_assignment", "linear_sum_assignments"]


def linear_sum_assignments(
    costs: Iterable[ArrayLike], maximize: bool = False
) -> tuple[NDArray[np.int64], NDArray[np.int64]] | tuple[Ragged, Ragged]:
    """Solve many matrices: `rows[k], columns[k]` is `linear_sum_assignment(costs[k])`.

    A 3-D array gives two 2-D arrays. Any other sequence, whose shapes may differ, gives two Ragged.
    """
    if isinstance(costs, np.ndarray) and costs.ndim == 3:
        return assign_stacked(costs, maximize)
    rows, columns, offsets = assign_each(costs, maximize)
    return Ragged(rows, offsets), Ragged(columns, offsets)
