"""Where to cut a similarity: the thesis's two rules (5.1), and the most accurate cut."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clte_fast.errors import DataError, UsageError

Values = NDArray[np.float64]
Truth = NDArray[np.bool_]


def theta_min(values: Values, truth: Truth) -> float:
    """The lowest similarity of an entailed pair."""
    return float(values[truth].min())


def theta_avg(values: Values, truth: Truth) -> float:
    """Midway between theta-min and the highest similarity of a pair that is not entailed."""
    return (theta_min(values, truth) + float(values[~truth].max())) / 2


def theta_best(values: Values, truth: Truth) -> float:
    """The cut with the fewest training errors, midway between two values; of ties, the median."""
    levels, counts = np.unique(values, return_counts=True)
    # Raising the cut past a level loses its entailed pairs and wins the others.
    lost = np.sort(values[truth]).searchsorted(levels, "right")
    gains = np.append(0, np.cumsum(counts) - 2 * lost)
    cuts = np.concatenate((levels[:1], (levels[:-1] + levels[1:]) / 2, levels[-1:] + 1e-6))
    best = cuts[gains == gains.max()]
    return float(best[len(best) // 2])


RULES: dict[str, Callable[[Values, Truth], float]] = {
    "min": theta_min,
    "avg": theta_avg,
    "best": theta_best,
}


def find_theta(values: Values, truth: Truth, rule: str) -> float:
    if rule not in RULES:
        raise UsageError(f"there is no threshold rule {rule!r}; choose from {', '.join(RULES)}")
    if truth.all() or not truth.any():
        raise DataError("the training pairs are of one class only; a threshold needs both")
    return RULES[rule](values, truth)


class Threshold(NamedTuple):
    """Entailment holds from `theta` up. The probability is a logistic curve that is 0.5 there."""

    theta: float
    slope: float

    @classmethod
    def fit(cls, values: NDArray[np.floating], truth: Truth, rule: str = "best") -> "Threshold":
        exact = values.astype(np.float64)
        theta = find_theta(exact, truth, rule)
        margins = np.where(truth, exact - theta, theta - exact)
        # One parameter with a convex loss: a fine grid finds it, and bounds it if the classes part.
        slopes = np.geomspace(0.1, 1000, 81)
        losses = [np.logaddexp(0, -slope * margins).sum() for slope in slopes]
        return cls(theta, float(slopes[np.argmin(losses)]))

    def decide(self, values: NDArray[np.floating]) -> tuple[NDArray[np.float32], Truth]:
        """The probability of entailment, and the verdict."""
        margins = values.astype(np.float64) - self.theta
        return ((1 + np.tanh(self.slope * margins / 2)) / 2).astype(np.float32), margins >= 0
