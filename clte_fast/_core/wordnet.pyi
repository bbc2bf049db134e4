from collections.abc import Iterable, Sequence
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.vocabulary import Vocabulary
from clte_fast.ragged import Ragged

MEASURES: tuple[str, ...]
ANCESTOR: np.dtype[np.void]

def index_forms(forms: Vocabulary, entries: NDArray[np.int32]) -> NDArray[np.uint64]: ...

@final
class Taxonomy:
    def __new__(
        cls,
        slots: NDArray[np.uint64],
        profiles: Ragged,
        levels: NDArray[np.float64],
        senses: Ragged,
        ancestors: Ragged,
        steps: NDArray[np.uint8],
        facts: NDArray[np.int32],
        depths: Sequence[int],
    ) -> Self: ...
    def find(self, words: Iterable[str] | Vocabulary) -> NDArray[np.int32]: ...
    def compare(
        self, measure: int, parts: int, a: NDArray[np.int32], b: NDArray[np.int32]
    ) -> NDArray[np.float64]: ...
    def compare_words(self, measure: int, parts: int, first: str, second: str) -> float: ...
