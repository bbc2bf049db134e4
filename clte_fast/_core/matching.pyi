from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

def make_bags(
    source: Ragged, target: Ragged, term_of: NDArray[np.int32], merge: bool
) -> list[tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.float32]]]: ...

@final
class Translations:
    def __new__(cls, rows: Ragged, weights: NDArray[np.float32]) -> Self: ...
    def match(
        self, own: Ragged, other: Ragged
    ) -> tuple[NDArray[np.float32], NDArray[np.int32]]: ...

@final
class Profiles:
    def __new__(
        cls,
        rows: Ragged,
        costs: NDArray[np.float32],
        synsets: int,
        curves: NDArray[np.float32] | None,
    ) -> Self: ...
    def match(
        self,
        english: Ragged,
        entries: NDArray[np.int32],
        foreign: Ragged,
        likeliest: Translations,
        best: NDArray[np.float32],
    ) -> None: ...

def compare_bags(
    source: tuple[Ragged, NDArray[np.float32], NDArray[np.float32]],
    target: tuple[Ragged, NDArray[np.float32], NDArray[np.float32]],
) -> NDArray[np.float32]: ...
