from collections.abc import Iterable, Sequence
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.vocabulary import Vocabulary
from clte_fast.ragged import Ragged

MEASURES: tuple[str, ...]

@final
class Taxonomy:
    def __new__(
        cls,
        forms: Vocabulary,
        entries: NDArray[np.int32],
        senses: Ragged,
        ancestors: Ragged,
        steps: NDArray[np.uint8],
        facts: NDArray[np.int32],
        content: NDArray[np.float64],
        depths: Sequence[int],
    ) -> Self: ...
    def find(self, words: Iterable[str]) -> NDArray[np.int32]: ...
    def compare(
        self, measure: int, parts: int, a: NDArray[np.int32], b: NDArray[np.int32]
    ) -> NDArray[np.float64]: ...
    def compare_words(self, measure: int, parts: int, first: str, second: str) -> float: ...
