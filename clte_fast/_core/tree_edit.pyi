from collections.abc import Hashable, Iterable
from typing import final

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

@final
class TreeEditor: ...

def pair_distance(
    source_labels: Iterable[Hashable],
    source_parents: Iterable[int],
    target_labels: Iterable[Hashable],
    target_parents: Iterable[int],
    insert: float,
    delete: float,
    substitute: float,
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
