"""Adapting the scorer to a user's own judgements.

A logistic regression corrects the odds of a translation. Its weights are drawn towards zero, so a
few judgements move the scores a little and many move them far.
"""

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.features import NAMES

INPUTS = 2 + len(NAMES)
RIDGE = 30.0  # on the features; the classifier's own odds and the intercept are freer
FREE_RIDGE = 1.0


def _inputs(features: NDArray[np.float32], translation: NDArray[np.float32]) -> NDArray[np.float64]:
    odds = (translation.astype(np.float64) + 1e-4) / (1 - translation + 1e-4)
    return np.column_stack((np.log(odds), np.ones(len(odds)), features))


def learn_correction(
    features: NDArray[np.float32], translation: NDArray[np.float32], good: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """The weights that `corrected` takes, by Newton's method."""
    from threadpoolctl import threadpool_limits

    centre, scale = features.mean(axis=0), 1 / (features.std(axis=0) + np.float32(0.1))
    inputs = _inputs((features - centre) * scale, translation)
    ridge = np.array([FREE_RIDGE] * 2 + [RIDGE] * len(NAMES))
    prior = np.eye(len(ridge))[0]
    # From zero, where the curvature is greatest, no step overshoots.
    weights = np.zeros(len(ridge))
    with threadpool_limits(1):
        for _ in range(12):
            predicted = _sigmoid(inputs @ weights)
            gradient = inputs.T @ (predicted - good) + ridge * (weights - prior)
            curvature = (inputs.T * (predicted * (1 - predicted))) @ inputs + np.diag(ridge)
            weights -= np.linalg.solve(curvature, gradient)
    weights[2:] *= scale
    weights[1] -= (weights[2:] * centre).sum()
    return weights


def corrected(
    weights: NDArray[np.float64], features: NDArray[np.float32], translation: NDArray[np.float32]
) -> NDArray[np.float32]:
    # Not a matrix product, whose rounding depends on the batch's size.
    return _sigmoid((_inputs(features, translation) * weights).sum(axis=1)).astype(np.float32)


def _sigmoid(odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(odds / 2)
