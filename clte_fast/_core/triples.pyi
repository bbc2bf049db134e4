from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.numbering import Numbering
from clte_fast.ragged import Ragged

def count_matches(
    texts: Ragged, hypotheses: Ragged, matches: Ragged | None = None
) -> NDArray[np.int32]: ...
def count_pair(text: Iterable[Any], hypothesis: Iterable[Any]) -> list[int]: ...
def number_triples(
    rows: Iterable[Iterable[Any]], numbering: Numbering
) -> tuple[NDArray[np.int32], NDArray[np.int64]]: ...
