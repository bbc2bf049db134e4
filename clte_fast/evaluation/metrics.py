"""Accuracy, precision, recall and F1 (thesis 5.2.1), with confidence intervals."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from clte_fast.evaluation.labelled import Scheme
from clte_fast.scores import Label

MEASURES = ("accuracy", "precision", "recall", "f1")
RESAMPLES = 4000
Confusion = NDArray[np.float64]


def confusion_of(truth: NDArray[np.uint8], predicted: NDArray[np.uint8]) -> Confusion:
    """Counts of pairs, with a row for each true Label and a column for each predicted one."""
    size = len(Label)
    counts = np.bincount(truth * size + predicted, minlength=size * size)
    return counts.reshape(size, size).astype(np.float64)


@dataclass(frozen=True)
class Metrics:
    """Precision, recall and F1 are those of the positive class or, four-way, the classes' mean.

    `intervals` has each measure's 95% bootstrap interval.
    """

    accuracy: float
    precision: float
    recall: float
    f1: float
    intervals: dict[str, tuple[float, float]]
    pairs: int
    confusion: dict[str, dict[str, float]]

    @classmethod
    def of(cls, confusion: Confusion, scheme: Scheme) -> Self:
        present = np.flatnonzero(confusion.sum(axis=0) + confusion.sum(axis=1)).tolist()
        positive = {Scheme.TWO_WAY: [Label.FORWARD], Scheme.TRANSLATION: [Label.BIDIRECTIONAL]}
        classes = np.array(positive.get(scheme, present))
        pairs = round(confusion.sum())
        # Resampling the pairs is drawing the matrix's cells anew.
        shares = confusion.ravel() / confusion.sum()
        draws = np.random.default_rng(0).multinomial(pairs, shares, RESAMPLES)
        bounds = np.quantile(
            _measures(draws.reshape(-1, *confusion.shape), classes), (0.025, 0.975), 1
        )
        intervals = {
            name: (low, high) for name, (low, high) in zip(MEASURES, bounds.T.tolist(), strict=True)
        }
        names = {code: Label(code).name.lower() for code in present}
        table = {names[t]: {names[p]: float(confusion[t, p]) for p in present} for t in present}
        accuracy, precision, recall, f1 = _measures(confusion[None], classes)[:, 0].tolist()
        return cls(accuracy, precision, recall, f1, intervals, pairs, table)


def _measures(confusions: NDArray[np.number], classes: NDArray[np.intp]) -> NDArray[np.float64]:
    """A row for each measure, and a column for each matrix. A share of nothing is 0."""
    right = np.diagonal(confusions, axis1=1, axis2=2)
    true, predicted = confusions.sum(axis=2), confusions.sum(axis=1)
    wholes = (predicted, true, (predicted + true) / 2)
    shares = [(right / np.where(whole, whole, 1))[:, classes].mean(axis=1) for whole in wholes]
    return np.stack((right.sum(axis=1) / true.sum(axis=1), *shares))
