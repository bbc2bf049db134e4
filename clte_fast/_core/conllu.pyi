import numpy as np
from numpy.typing import NDArray

from clte_fast._core.vocabulary import Vocabulary
from clte_fast.corpus.pairs import Texts

PADDING: bytes

class Malformed(Exception): ...

def cut_sentences(data: bytes, final: bool) -> tuple[NDArray[np.int64], int, int]: ...
def decode_sentences(
    sentences: Texts, lines: int, vocabulary: Vocabulary, labels: Vocabulary
) -> tuple[NDArray[np.int32], NDArray[np.int64], bytes, NDArray[np.int64]]: ...
def spelt_alike(texts: Texts, spellings: Texts) -> NDArray[np.bool_]: ...
