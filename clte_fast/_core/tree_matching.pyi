from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.node_scores import NodeScorer

MATCH: np.dtype[np.void]

def align_nodes(
    scorer: NodeScorer,
) -> tuple[NDArray[np.int32], NDArray[np.float32], NDArray[np.float32]]: ...
def edit_gains(scorer: NodeScorer, replace: float, substitute: float) -> NDArray[np.float64]: ...
def similar_words(scorer: NodeScorer, floor: float, most: int) -> NDArray[Any] | None: ...
