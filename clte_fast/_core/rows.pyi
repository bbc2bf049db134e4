from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Texts

def decimals(numbers: NDArray[np.float32]) -> tuple[bytes, NDArray[np.int64]]: ...
def weave(pieces: Sequence[Texts | bytes], count: int) -> tuple[bytes, NDArray[np.int64]]: ...
def translate(texts: Texts, replacements: dict[int, bytes]) -> tuple[bytes, NDArray[np.int64]]: ...
