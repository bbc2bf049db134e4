from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

def measure_pair(
    text: Iterable[Hashable],
    hypothesis: Iterable[Hashable],
    costs: Sequence[float],
    normalise: bool,
) -> float: ...
def measure_tokens(
    texts: tuple[Any, ...], hypotheses: tuple[Any, ...], costs: Sequence[float], normalise: bool
) -> NDArray[np.float64]: ...
