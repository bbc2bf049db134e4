"""Seeded splits of a labelled set."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from clte_fast.errors import DataError, UsageError
from clte_fast.evaluation.labelled import Labelled


def interleaved(labels: NDArray[np.uint8], seed: int) -> NDArray[np.intp]:
    """A random order in which every stretch has each class in about its usual share."""
    if seed < 0:
        raise UsageError(f"the seed must not be negative, but is {seed}")
    order = np.random.default_rng(seed).permutation(len(labels))
    places = np.empty(len(labels))
    for label in np.unique(labels):
        members = labels[order] == label
        places[members] = np.arange(members.sum()) / members.sum()
    return order[np.argsort(places, kind="stable")]


def cross_validation(
    labelled: Labelled, folds: int, seed: int
) -> Iterator[tuple[Labelled, Labelled]]:
    """Stratified (training, test) sets. Each pair is tested once."""
    if folds < 2:
        raise UsageError(f"cross-validation needs 2 folds or more, not {folds}")
    if folds > len(labelled):
        raise DataError(f"{labelled.origin} has {len(labelled):,} pairs, too few for {folds} folds")
    order = interleaved(labelled.labels, seed)
    # Dealing each class round in turn spreads even the rarest over the folds.
    order = order[np.argsort(labelled.labels[order], kind="stable")]
    fold_of = np.argsort(order) % folds
    return ((labelled.take(fold_of != k), labelled.take(fold_of == k)) for k in range(folds))
