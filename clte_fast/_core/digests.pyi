import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Texts

def hashes(texts: Texts) -> NDArray[np.uint64]: ...
def word_counts(texts: Texts) -> NDArray[np.uint32]: ...
