from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.kernels.encoding import Batch

UNIT: tuple[float, float, float]

def edit_distance(
    text: Sequence[Hashable],
    hypothesis: Sequence[Hashable],
    costs: Sequence[float] = ...,
    sense_sets: Batch | None = None,
) -> float: ...
def edit_similarity(
    text: Sequence[Hashable],
    hypothesis: Sequence[Hashable],
    costs: Sequence[float] = ...,
    sense_sets: Batch | None = None,
) -> float: ...
def measure_tokens(
    costs: Sequence[float], normalise: bool, texts: tuple[Any, ...], hypotheses: tuple[Any, ...]
) -> NDArray[np.float64]: ...
