from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

__pyx_capi__: dict[str, object]
DENSE_IDS: int

def measure_ids(
    costs: Sequence[float],
    normalise: bool,
    texts: Ragged,
    hypotheses: Ragged,
    senses: Ragged | None = None,
    sets: int = 0,
) -> NDArray[np.float64]: ...
def closest_spellings(
    texts: Ragged, hypotheses: Ragged, spellings: Ragged
) -> tuple[NDArray[np.float32], NDArray[np.float32]]: ...
