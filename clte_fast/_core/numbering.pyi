from collections.abc import Hashable, Iterable, Iterator
from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Numbering:
    def __iter__(self) -> Iterator[Hashable]: ...
    def number(
        self, rows: Iterable[Iterable[Hashable]]
    ) -> tuple[NDArray[np.int32], NDArray[np.int64]]: ...
