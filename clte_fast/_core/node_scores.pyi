from collections.abc import Sequence
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

SHARED: tuple[str, ...]
FEATURES: tuple[tuple[str, ...], tuple[str, ...]]

@final
class NodeScorer:
    def __new__(
        cls,
        nodes: Sequence[Ragged],
        terms: Sequence[NDArray[np.int32]],
        tables: Sequence[tuple[Ragged, NDArray[np.int32], NDArray[np.float32]]],
        lexemes: NDArray[Any],
        model_words: NDArray[np.int32],
        mapped: NDArray[np.float32],
        weights: NDArray[np.float32],
        refused: NDArray[np.uint8],
    ) -> NodeScorer: ...
    def matrices(self, k: int) -> list[NDArray[np.float32]]: ...
