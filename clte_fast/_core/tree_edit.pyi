from collections.abc import Iterable
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.numbering import Numbering
from clte_fast.ragged import Ragged

@final
class TreeEditor: ...

def number_trees(
    trees: Iterable[Any], numbering: Numbering
) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.int32]]: ...
def pair_distance(
    first: Any, second: Any, insert: float, delete: float, substitute: float
) -> float: ...
def label_distances(
    source_labels: Ragged,
    source_parents: NDArray[np.int32],
    target_labels: Ragged,
    target_parents: NDArray[np.int32],
    insert: float,
    delete: float,
    substitute: float,
) -> NDArray[np.float64]: ...
def mapping_gain(
    source: NDArray[np.int32], target: NDArray[np.int32], gains: NDArray[np.float64]
) -> float: ...
