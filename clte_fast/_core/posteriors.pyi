from typing import Any, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from clte_fast.ragged import Ragged

JUMP_WIDTHS: range
INSTRUCTIONS: str

@final
class Table:
    keys: int
    arrays: dict[str, NDArray[Any]]
    def __new__(
        cls,
        offsets: NDArray[np.int64],
        partners: NDArray[np.int32],
        counts: NDArray[np.float32],
        facts: NDArray[np.float32],
    ) -> Table: ...

@final
class Posteriors:
    tables: tuple[Table, Table]
    def __new__(
        cls, tables: tuple[Table, Table], jumps: NDArray[np.float32], settings: dict[str, float]
    ) -> Posteriors: ...

@disjoint_base
class Batch:
    def __new__(
        cls, model: Posteriors, lexemes: NDArray[Any], source: Ragged, target: Ragged
    ) -> Batch: ...
    def posteriors(
        self, k: int, leave_out: bool = False
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]: ...
