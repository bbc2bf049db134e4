"""The combined recogniser's classifier: one small network that sums three models' logits.

Few labelled pairs suit a logistic model of the key features, more suit one of all features, and
thousands suit networks. Each model's weight is fitted on its held-out predictions, which both
chooses among them and calibrates the probabilities.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from clte_fast.network import OUTPUTS, Floats, Layers, Schedule

Classes = NDArray[np.uint8]
# Of each side, and of the pair.
KEY_FEATURES = """
matched weighted_matched dictionary_matched explained coverage anywhere names_unmatched
numbers_unmatched dates_unmatched names_missing antonyms adjacent spread negation_clash
synalign triples tree-edit
"""
FOLDS = 4
KEY_C, FULL_C = 0.03, 0.004
NETWORKS = 6
SCHEDULE = Schedule(epochs=24, rate=0.005, decay=0.8, spread=0.05)
IMPOSSIBLE = -40.0


def fit_stack(rows: Floats, classes: Classes, names: Sequence[str]) -> NDArray[np.float32]:
    """Weights for `network.predict`, whose outputs are the classes."""
    centre, scale = rows.mean(axis=0), 1 / (rows.std(axis=0) + np.float32(0.05))
    standard = (rows - centre) * scale
    key = np.isin(
        [name.removeprefix("source_").removeprefix("target_") for name in names],
        KEY_FEATURES.split(),
    )
    learners: list[Callable[[Floats, Classes], Layers]] = [
        partial(_logistic, used=key, strength=KEY_C),
        partial(_logistic, used=np.ones_like(key), strength=FULL_C),
        _networks,
    ]
    with threadpool_limits(1):
        weights, biases = _shares(learners, standard, classes)
        layers = Layers.blend([learn(standard, classes) for learn in learners], weights)
    layers.second[-1] += biases
    return layers.weights(centre, scale)


def _shares(
    learners: Sequence[Callable[[Floats, Classes], Layers]], rows: Floats, classes: Classes
) -> tuple[Floats, Floats]:
    """The learners' weights and the classes' biases that give the least held-out log loss."""
    counts, size = np.bincount(classes, minlength=OUTPUTS), len(learners)
    present = counts > 0
    even, biases = np.full(size, 1 / size), np.where(present, 0, IMPOSSIBLE)
    if counts[present].min() < FOLDS:
        return even, biases
    logits, order = np.zeros((size, len(rows), OUTPUTS)), np.argsort(classes, kind="stable")
    for fold in range(FOLDS):
        held = order[fold::FOLDS]
        others = np.delete(rows, held, axis=0), np.delete(classes, held)
        logits[:, held] = [learn(*others).logits(rows[held]) for learn in learners]
    logits, truth = logits[..., present], classes[:, None] == np.flatnonzero(present)
    start = np.append(even, biases[present])

    def loss(values: Floats) -> tuple[float, Floats]:
        logs = log_softmax(np.tensordot(values[:size], logits, 1) + values[size:], axis=1)
        errors, drift = np.exp(logs) - truth, values - start
        slopes = np.append(np.tensordot(logits, errors), errors.sum(axis=0))
        return 2 * drift @ drift - logs[truth].sum(), slopes + 4 * drift

    bounds = [(0, None)] * size + [(None, None)] * int(present.sum())
    found = minimize(loss, start, jac=True, bounds=bounds).x
    biases[present] = found[size:]
    return found[:size], biases


def _logistic(rows: Floats, classes: Classes, used: NDArray[np.bool_], strength: float) -> Layers:
    """A linear model is a network too: x = relu(x) - relu(-x)."""
    fitted = LogisticRegression(C=strength, max_iter=300).fit(rows[:, used], classes)
    linear = np.zeros((rows.shape[1] + 1, OUTPUTS))
    outputs = fitted.classes_[-len(fitted.coef_) :]
    linear[np.ix_(np.append(used, True), outputs)] = np.vstack((fitted.coef_.T, fitted.intercept_))
    signs = np.vstack((np.eye(OUTPUTS), -np.eye(OUTPUTS), np.zeros(OUTPUTS)))
    return Layers(np.hstack((linear, -linear)), signs)


def _networks(rows: Floats, classes: Classes) -> Layers:
    examples = rows.astype(np.float32), classes, np.ones(len(rows), np.float32)
    return Layers.blend([Layers.fit(*examples, SCHEDULE, seed) for seed in range(NETWORKS)])
