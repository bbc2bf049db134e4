import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

def link_features(links: Ragged, source: Ragged, target: Ragged) -> NDArray[np.float32]: ...
