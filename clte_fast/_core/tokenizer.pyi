from typing import final

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.vocabulary import Vocabulary
from clte_fast.corpus.pairs import Texts
from clte_fast.text.tokens import Tokens

MAX_TOKENS: int
MAX_BYTES: int
CODE_POINTS: int
CLASSES: dict[str, int]

@final
class Alphabet:
    def __new__(
        cls, text: NDArray[np.uint8], classes: NDArray[np.uint8], offsets: NDArray[np.int64]
    ) -> Alphabet: ...
    def encode(
        self, texts: Texts, words: Vocabulary, positions: int
    ) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.int32], NDArray[np.bool_]]: ...
    def kinds(self, words: Vocabulary) -> NDArray[np.uint8]: ...
    def fingerprints(self, tokens: Tokens) -> tuple[NDArray[np.uint64], NDArray[np.bool_]]: ...
