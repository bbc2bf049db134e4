import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

def count_links(
    source: Ragged, target: Ragged, links: Ragged, words: int
) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.int32]]: ...
