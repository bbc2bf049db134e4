import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

class NoTree(Exception): ...

def project_phrases(
    words: Ragged,
    tag_ranks: NDArray[np.int32],
    relation_ranks: NDArray[np.int32],
    names: NDArray[np.int32],
) -> tuple[NDArray[np.int32], NDArray[np.int64]]: ...
