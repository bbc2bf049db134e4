from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

def count_matches(
    texts: Ragged, hypotheses: Ragged, bound: int, matches: Ragged | None = None
) -> NDArray[np.int32]: ...
def number_triples(
    rows: Iterable[Iterable[Any]], ids: dict[Hashable, int]
) -> tuple[NDArray[np.int32], NDArray[np.int64]]: ...
