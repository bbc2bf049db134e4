from collections.abc import Sequence
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

PLAIN: int
NAME: int
NUMBER: int
DATE: int
WORD: np.dtype[np.void]
NAMES: tuple[str, ...]

@final
class Contraster:
    def __new__(
        cls, senses: Ragged, ancestors: Ragged, antonyms: Ragged, parts: NDArray[np.int32]
    ) -> Self: ...
    def measure(
        self,
        words: NDArray[np.void],
        sides: Sequence[Ragged],
        gains: Sequence[NDArray[np.float32]],
        bags: Sequence[Ragged],
        partners: Sequence[NDArray[np.int32]],
    ) -> NDArray[np.float32]: ...
