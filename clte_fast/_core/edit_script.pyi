from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

def pair_words(
    costs: Sequence[float],
    text: Ragged,
    hypothesis: Ragged,
    senses: Ragged | None = None,
    sets: int = 0,
) -> tuple[NDArray[np.int32], NDArray[np.uint8]]: ...
