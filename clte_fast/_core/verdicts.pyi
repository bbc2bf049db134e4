import numpy as np
from numpy.typing import NDArray

EVEN_SHARE: float
SHARE_SLOPE: float

def grade(probabilities: NDArray[np.float32], features: NDArray[np.float32]) -> None: ...
def rescale(probabilities: NDArray[np.float32], translation: NDArray[np.float32]) -> None: ...
def decide(
    probabilities: NDArray[np.float32], refused: NDArray[np.uint8]
) -> tuple[NDArray[np.float32], NDArray[np.uint8]]: ...
