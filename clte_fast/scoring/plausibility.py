"""Which corpus pairs may stand for translations, before there is a classifier to ask."""

import numpy as np
from numpy.typing import NDArray

from clte_fast.errors import DataError
from clte_fast.scoring.reader import column, sides

# The share of pairs that must stand clear of chance, for there to be anything to learn.
LEAST_CLEAR = 0.2


def plausible(features: NDArray[np.float32], mismatched: NDArray[np.float32]) -> NDArray[np.int64]:
    """The rows without a plain fault. `mismatched` are the features of unrelated pairs."""
    gap = sides(features, "relative_gap").sum(axis=0)
    open_end, loose_tail = sides(features, "open_end"), sides(features, "loose_tail")
    literal = sides(features, "gap").max(axis=0) < 0.6
    faults = np.sum(
        [
            _misaligned(features, mismatched),
            column(features, "numbers_changed") > 0.5,
            (column(features, "negation_clash") > 1.5) & literal,
            (sides(features, "foreign") > 0.25).any(axis=0),
            (sides(features, "markup") > 1).any(axis=0),
            (open_end[0] - open_end[1]) * (loose_tail[1] - loose_tail[0]) > 0.7,  # cut short
            gap > np.quantile(gap, 0.95),
        ],
        axis=0,
    )
    return np.flatnonzero(faults <= np.quantile(faults, 0.05))


def _misaligned(
    features: NDArray[np.float32], mismatched: NDArray[np.float32]
) -> NDArray[np.bool_]:
    """Few translations have as little evidence as most unrelated pairs do. So the share of the
    corpus that has, says how much of it is misaligned."""
    evidence, chance = (sides(rows, "evidence").sum(axis=0) for rows in (features, mismatched))
    clear, fairly_clear = (np.mean(evidence > bar) for bar in np.quantile(chance, [0.99, 0.9]))
    if clear < LEAST_CLEAR and fairly_clear < 0.5:
        raise DataError(
            "cannot learn from this corpus: its pairs have no more in common than random pairs "
            "of its lines. Check that the two sides are in step, with no line added or lost near "
            "the start; or train on another corpus and pass it with -m MODEL"
        )
    share = min(np.mean(evidence <= np.quantile(chance, 0.75)) / 0.75, 1 - LEAST_CLEAR)
    return np.asarray(evidence < np.quantile(evidence, share))
