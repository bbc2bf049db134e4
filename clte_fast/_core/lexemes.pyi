from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.vocabulary import Vocabulary

LEXEME: np.dtype[np.void]

@final
class Describer:
    def __new__(
        cls,
        words: Vocabulary,
        counts: NDArray[np.float32],
        word_units: NDArray[np.int32],
        stems: Vocabulary,
        stem_units: NDArray[np.int32],
        trigrams: NDArray[np.float32],
        stem_letters: int,
        shortest_part: int,
        split_below: float,
    ) -> Describer: ...
    def describe(
        self,
        words: Vocabulary,
        kinds: NDArray[np.uint8],
        lexemes: NDArray[Any],
        first: int,
        step: int,
    ) -> None: ...

def stems_of(
    words: Vocabulary, kinds: NDArray[np.uint8], letters: int
) -> tuple[Vocabulary, NDArray[np.int32]]: ...
def count_trigrams(words: Vocabulary, weights: NDArray[np.float32]) -> NDArray[np.float64]: ...
