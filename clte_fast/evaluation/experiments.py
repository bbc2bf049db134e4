"""Fit methods and measure them, by cross-validation or on a test set (thesis 5.2.2)."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.evaluation.folds import cross_validation, interleaved
from clte_fast.evaluation.labelled import Labelled, Scheme
from clte_fast.evaluation.metrics import Confusion, Metrics, confusion_of
from clte_fast.methods import Method
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.scores import Label

if TYPE_CHECKING:
    from clte_fast.model import Model

LEXICAL = ("lex-ed-111", "lex-ed-101", "lex-nown", "lex-wn-lin", "lex-wn-lch")


def fit(model: "Model", labelled: Labelled, method: str, threshold: str = "best") -> "Model":
    """A model that also holds what the method learns from these pairs."""
    labelled.require_both_answers()
    return model.with_sections(method_for(model, method, labelled.pairs).fit(labelled, threshold))


def evaluate(
    model: "Model",
    labelled: Labelled,
    methods: str | Sequence[str] = LEXICAL,
    *,
    test: Labelled | None = None,
    folds: int = 4,
    seed: int = 0,
    repeats: int = 1,
    threshold: str = "best",
    train_size: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> dict[str, Metrics]:
    """Fit each method on `labelled` and measure it on `test` or, without one, on each fold.

    The folds' decisions are pooled, and averaged over `repeats` seeds from `seed` on. With
    `train_size`, each fit sees only that many of its pairs.
    """
    labelled.require_both_answers()
    scheme = labelled.scheme if test is None else test.scheme
    if scheme is Scheme.FOUR_WAY and labelled.scheme is not scheme:
        raise DataError(f"the test set is four-way, but {labelled.origin} is {labelled.scheme}")
    if repeats < 1:
        raise UsageError(f"repeats must be 1 or more, not {repeats}")
    splits = [
        (_limited(training, train_size, each), testing)
        for each in range(seed, seed + repeats)
        for training, testing in (
            cross_validation(labelled, folds, each) if test is None else [(labelled, test)]
        )
    ]
    for training, _ in splits:
        training.require_both_answers("training pairs of one split")

    results = {}
    with Runner(threads) as runner:
        for name in [methods] if isinstance(methods, str) else methods:
            method = method_for(model, name, labelled.pairs)
            advance = (progress or Progress()).stage(name, sum(len(part) for _, part in splits))
            confusion = np.zeros((len(Label), len(Label)))
            for training, testing in splits:
                fitted = method.using(method.fit(training, threshold))
                confusion += decisions(fitted, testing, runner)
                advance(len(testing))
            results[name] = Metrics.of(confusion / repeats, scheme)
    return results


def learning_curves(
    model: "Model",
    labelled: Labelled,
    methods: str | Sequence[str],
    sizes: Iterable[int],
    **options: object,
) -> dict[str, dict[int, Metrics]]:
    """Each method's metrics for each number of training pairs. The options are `evaluate`'s."""
    curves: dict[str, dict[int, Metrics]] = {}
    for size in sorted(set(sizes)):
        results = evaluate(model, labelled, methods, train_size=size, **options)  # type: ignore[arg-type]
        for name, metrics in results.items():
            curves.setdefault(name, {})[size] = metrics
    return curves


def default_sizes(labelled: Labelled, folds: int | None) -> list[int]:
    """Six even steps up to the size of the smallest training set."""
    most = len(labelled) - (-(-len(labelled) // folds) if folds else 0)
    return sorted({max(most * step // 6, min(most, 8)) for step in range(1, 7)})


def method_for(model: "Model", name: str, pairs: Pairs) -> Method:
    method = model.method(name)
    if method.needs_trees and pairs.trees is None:
        raise UsageError(f"{name} needs syntax trees; give --parser or --parses")
    return method


def decisions(method: Method, test: Labelled, runner: Runner) -> Confusion:
    """How a fitted method's labels compare with the right ones."""
    labels = runner.map(lambda pairs: method.score(pairs).label_code, test.pairs.chunks())
    return confusion_of(test.labels, test.scheme.reduce(np.concatenate(list(labels))))


def _limited(training: Labelled, size: int | None, seed: int) -> Labelled:
    if size is None:
        return training
    if not 2 <= size <= len(training):
        raise UsageError(f"a training size must be from 2 to {len(training)}, not {size}")
    return training.take(np.sort(interleaved(training.labels, seed)[:size]))
