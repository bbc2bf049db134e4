"""Seeded splits of a labelled set."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from clte_fast.errors import DataError, UsageError
from clte_fast.evaluation.labelled import Labelled

Classes = NDArray[np.uint8] | NDArray[np.bool_]


def interleaved(labels: Classes, seed: int) -> NDArray[np.intp]:
    """A random order in which every stretch has each class in about its usual share."""
    if seed < 0:
        raise UsageError(f"the seed must not be negative, but is {seed}")
    order = np.random.default_rng(seed).permutation(len(labels))
    places = np.empty(len(labels))
    for label in np.unique(labels):
        members = labels[order] == label
        places[members] = np.arange(members.sum()) / members.sum()
    return order[np.argsort(places, kind="stable")]


def fold_numbers(labels: Classes, folds: int, seed: int, origin: str) -> NDArray[np.intp]:
    """The fold that tests each pair. Each fold has each class in about its usual share."""
    if folds < 2:
        raise UsageError(f"cross-validation needs 2 folds or more, not {folds}")
    if folds > len(labels):
        raise DataError(f"{origin} has {len(labels):,} pairs, too few for {folds} folds")
    order = interleaved(labels, seed)
    # Dealing each class round in turn spreads even the rarest over the folds.
    order = order[np.argsort(labels[order], kind="stable")]
    numbers = np.empty_like(order)
    numbers[order] = np.arange(len(order)) % folds
    return numbers


def cross_validation(
    labelled: Labelled, folds: int, seed: int
) -> Iterator[tuple[Labelled, Labelled]]:
    """Stratified (training, test) sets. Each pair is tested once."""
    numbers = fold_numbers(labelled.labels, folds, seed, labelled.origin)
    return ((labelled.take(numbers != k), labelled.take(numbers == k)) for k in range(folds))
