from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged

def measure_ids(
    texts: Ragged,
    hypotheses: Ragged,
    costs: Sequence[float],
    normalise: bool,
    words: int,
    senses: Ragged | None = None,
    sets: int = 0,
) -> NDArray[np.float64]: ...
def measure_pair(
    text: Iterable[Hashable],
    hypothesis: Iterable[Hashable],
    costs: Sequence[float],
    normalise: bool,
) -> float: ...
def measure_tokens(
    texts: tuple[Any, ...], hypotheses: tuple[Any, ...], costs: Sequence[float], normalise: bool
) -> NDArray[np.float64]: ...
def pair_words(
    text: Ragged,
    hypothesis: Ragged,
    costs: Sequence[float],
    words: int,
    senses: Ragged | None = None,
    sets: int = 0,
) -> tuple[NDArray[np.int32], NDArray[np.uint8]]: ...
def closest_spellings(
    texts: Ragged, hypotheses: Ragged, spellings: Ragged, letters: int
) -> tuple[NDArray[np.float32], NDArray[np.float32]]: ...
