"""The parallel-corpus protocol (thesis 5.2.3): every pair is taken as entailed.

Accepting everything would score 100%, so the same pairs are also judged with their targets
shuffled. The corpus is streamed, and shuffled within each chunk.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError
from clte_fast.evaluation.experiments import LEXICAL, decisions, method_for
from clte_fast.evaluation.folds import cross_validation
from clte_fast.evaluation.labelled import Labelled, Scheme
from clte_fast.evaluation.metrics import Confusion, Metrics
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.scores import Label

if TYPE_CHECKING:
    from clte_fast.model import Model


@dataclass(frozen=True)
class Acceptance(Metrics):
    """The corpus's own pairs give the metrics, so accuracy equals recall and precision is 1."""

    false_accepts: float


def evaluate_parallel(
    model: "Model",
    chunks: Iterable[Pairs],
    methods: str | Sequence[str] = LEXICAL,
    *,
    labelled: Labelled | None = None,
    folds: int = 4,
    seed: int = 0,
    threshold: str = "best",
    threads: int | None = None,
    progress: Progress | None = None,
) -> dict[str, Acceptance]:
    """The methods are fitted on `labelled`, or else on the first chunk and its shuffled copy.

    In that case the first chunk itself is judged by cross-validation.
    """
    scheme = Scheme.TRANSLATION
    if labelled is not None and labelled.scheme is not scheme:
        scheme = Scheme.TWO_WAY
    contrasts: Iterator[Labelled]
    contrasts = (_with_shuffled(pairs, scheme, seed) for pairs in chunks if len(pairs))
    if (first := next(contrasts, None)) is None or len(first) < 3:
        raise DataError("the parallel corpus needs at least two pairs")
    if labelled is None:
        labelled, splits = first, list(cross_validation(first, folds, seed))
    else:
        contrasts, splits = chain([first], contrasts), []
    labelled.require_both_answers()

    fitted, totals = {}, {}
    with Runner(threads) as runner:
        for name in [methods] if isinstance(methods, str) else methods:
            method = method_for(model, name, first.pairs)
            fitted[name] = method.using(method.fit(labelled, threshold))
            totals[name] = np.zeros((len(Label), len(Label)))
            for training, test in splits:
                totals[name] += decisions(
                    method.using(method.fit(training, threshold)), test, runner
                )
        advance = (progress or Progress()).stage("Scoring")
        for contrast in contrasts:
            for name, method in fitted.items():
                totals[name] += decisions(method, contrast, runner)
            advance(len(contrast) // 2)
    return {name: _acceptance(confusion, scheme) for name, confusion in totals.items()}


def _with_shuffled(pairs: Pairs, scheme: Scheme, seed: int) -> Labelled:
    """The pairs, and then each source with the target of another pair."""
    own = np.arange(len(pairs))
    order = np.random.default_rng(abs(seed)).permutation(own)[: len(own) if len(own) > 1 else 0]
    sources = pairs.take(np.append(own, order))
    targets = pairs.take(np.append(own, np.roll(order, 1)))
    trees = sources.trees and targets.trees and (sources.trees[0], targets.trees[1])
    labels = np.repeat([Label.BIDIRECTIONAL, Label.NO_ENTAILMENT], [len(own), len(order)])
    both = Pairs(sources.sources, targets.targets, trees=trees)
    return Labelled(both, scheme.reduce(labels), scheme, "the parallel corpus")


def _acceptance(confusion: Confusion, scheme: Scheme) -> Acceptance:
    shuffled, own = np.zeros_like(confusion), confusion.copy()
    shuffled[Label.NO_ENTAILMENT], own[Label.NO_ENTAILMENT] = confusion[Label.NO_ENTAILMENT], 0
    rejected, fields = Metrics.of(shuffled, scheme), vars(Metrics.of(own, scheme))
    low, high = rejected.intervals["accuracy"]
    fields["intervals"]["false_accepts"] = 1 - high, 1 - low
    return Acceptance(**fields, false_accepts=1 - rejected.accuracy)
