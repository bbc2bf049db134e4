import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Texts
from clte_fast.ragged import Ragged

def pharaoh(links: Ragged) -> bytes: ...
def json_couples(rows: Ragged) -> tuple[bytes, NDArray[np.int64]]: ...
def json_pieces(
    texts: Texts, spans: Ragged, replacements: dict[int, bytes]
) -> tuple[bytes, NDArray[np.int64]]: ...
