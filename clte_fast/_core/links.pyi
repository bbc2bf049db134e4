from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.posteriors import Batch
from clte_fast.ragged import Ragged

_Links: TypeAlias = tuple[NDArray[np.int32], NDArray[np.int64]]

@final
class Collector: ...

def agreed(batch: Batch) -> _Links: ...
def directional(batch: Batch) -> tuple[_Links, _Links]: ...
def project(links: Ragged, source_spans: Ragged, target_spans: Ragged) -> _Links: ...
def symmetrize(forward: Ragged, reverse: Ragged, grow: bool, final: int) -> _Links: ...
