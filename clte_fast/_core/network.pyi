import numpy as np
from numpy.typing import NDArray

def predict(weights: NDArray[np.float32], rows: NDArray[np.float32]) -> NDArray[np.float32]: ...
def fit(
    weights: NDArray[np.float32],
    rows: NDArray[np.float32],
    classes: NDArray[np.uint8],
    importance: NDArray[np.float32],
    order: NDArray[np.int64],
    rate: float,
    decay: float,
) -> None: ...
