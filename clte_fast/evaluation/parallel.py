"""The parallel-corpus protocol (thesis 5.2.3): every pair is taken as entailed.

Accepting everything would score 100%, so the same pairs are also judged with their targets
shuffled. The corpus is streamed once, and shuffled within each chunk. Only the similarities are
kept, and any number of thresholds can then be tried on them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError
from clte_fast.evaluation.experiments import LEXICAL, method_for
from clte_fast.evaluation.folds import fold_numbers
from clte_fast.evaluation.labelled import Labelled, Scheme
from clte_fast.evaluation.metrics import Metrics, confusion_of
from clte_fast.evaluation.stages import Stages
from clte_fast.evaluation.thresholds import Truth, find_theta
from clte_fast.methods import Method
from clte_fast.methods.similarity import SimilarityMethod
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.scores import Label

if TYPE_CHECKING:
    from clte_fast.model import Model

# Similarities, which are NaN for a refused pair; or the verdicts of a method without a threshold.
Judged = NDArray[Any]


@dataclass(frozen=True)
class Acceptance(Metrics):
    """The corpus's own pairs give the metrics, so accuracy equals recall and precision is 1."""

    false_accepts: float


@dataclass(frozen=True, eq=False)
class ParallelRun:
    """What each method made of a corpus's own pairs and of the shuffled ones."""

    judged: dict[str, Judged]
    own: Truth
    scheme: Scheme
    folds: int
    seed: int
    # Each method's similarities on the labelled set, and that set's answers.
    labelled: tuple[dict[str, Judged], Truth] | None

    def by_folds(self, rule: str) -> dict[str, Acceptance]:
        """Each fold of the corpus is cut at the threshold that the rule finds on the others."""
        results = {}
        for name, values in self.judged.items():
            accepted = np.empty(len(values), np.bool_)
            for tested in self._tested:
                training = values[~tested], self.own[~tested]
                accepted[tested] = _accepted(values[tested], *training, rule)
            results[name] = self._acceptance(accepted)
        return results

    def by_labelled(self, rule: str) -> dict[str, Acceptance]:
        """The corpus is cut at the threshold that the rule finds on the labelled set."""
        assert self.labelled is not None
        training, truth = self.labelled
        return {
            name: self._acceptance(_accepted(values, training[name], truth, rule))
            for name, values in self.judged.items()
        }

    @cached_property
    def _tested(self) -> list[Truth]:
        numbers = fold_numbers(self.own, self.folds, self.seed, "the parallel corpus")
        return [numbers == k for k in range(self.folds)]

    def _acceptance(self, accepted: Truth) -> Acceptance:
        truth, labels = _labels(self.own, self.scheme), _labels(accepted, self.scheme)
        own, shuffled = (
            Metrics.of(confusion_of(truth[rows], labels[rows]), self.scheme)
            for rows in (self.own, ~self.own)
        )
        low, high = shuffled.intervals["accuracy"]
        own.intervals["false_accepts"] = 1 - high, 1 - low
        return Acceptance(**vars(own), false_accepts=1 - shuffled.accuracy)


def judge_parallel(
    model: "Model",
    chunks: Iterable[Pairs],
    methods: str | Sequence[str] = LEXICAL,
    *,
    labelled: Labelled | None = None,
    folds: int = 4,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
    stages: Stages | None = None,
) -> ParallelRun:
    """Whatever a method learns besides a threshold comes from `labelled`.

    Without that it comes from the first chunk and its shuffled copy, and that chunk itself is
    judged by cross-validation.
    """
    stages, scheme = stages or Stages(), Scheme.TRANSLATION
    if labelled is not None and labelled.scheme is not scheme:
        scheme = Scheme.TWO_WAY
    rest = stages.drawing("reading", filter(len, chunks))
    if (pairs := next(rest, None)) is None or len(pairs) < 2:
        raise DataError("the parallel corpus needs at least two pairs")

    with stages.timing("fitting"):
        first = _with_shuffled(pairs, scheme, seed)
        numbers = fold_numbers(first.labels, folds, seed, first.origin)
        training = first if labelled is None else labelled
        training.require_both_answers()
        names = [methods] if isinstance(methods, str) else methods
        given = {name: method_for(model, name, first.pairs) for name in names}
        fitted = {name: _fitted(method, training) for name, method in given.items()}
        lessons = None
        if labelled is not None:
            known = {name: _judged(each, labelled.pairs, scheme) for name, each in fitted.items()}
            lessons = known, labelled.forward

    own, parts = [first.forward], {}
    for name, method in given.items():
        with stages.timing(name):
            if labelled is None and fitted[name] is not method:
                parts[name] = [_out_of_fold(method, first, numbers)]
            else:
                parts[name] = [_judged(fitted[name], first.pairs, scheme)]

    def work(pairs: Pairs) -> tuple[Truth, list[Judged]]:
        with stages.timing("reading", alone=False):
            both = _with_shuffled(pairs, scheme, seed)
        found = []
        for name, method in fitted.items():
            with stages.timing(name, alone=False):
                found.append(_judged(method, both.pairs, scheme))
        return both.forward, found

    advance = (progress or Progress()).stage("Scoring")
    with Runner(threads) as runner:
        for truth, found in runner.map(work, rest):
            own.append(truth)
            for kept, values in zip(parts.values(), found, strict=True):
                kept.append(values)
            advance(int(truth.sum()))
    judged = {name: np.concatenate(parts.pop(name)) for name in fitted}
    return ParallelRun(judged, np.concatenate(own), scheme, folds, seed, lessons)


def _with_shuffled(pairs: Pairs, scheme: Scheme, seed: int) -> Labelled:
    """The pairs, and then each source with the target of another pair."""
    own = np.arange(len(pairs))
    order = np.random.default_rng(abs(seed)).permutation(own)[: len(own) if len(own) > 1 else 0]
    sources, targets = np.append(own, order), np.append(own, np.roll(order, 1))
    both = Pairs(pairs.sources.take(sources), pairs.targets.take(targets))
    if pairs.trees:
        trees = pairs.trees[0].decode().take(sources), pairs.trees[1].decode().take(targets)
        both = replace(both, trees=trees)
    labels = _labels(np.arange(len(both)) < len(own), scheme)
    return Labelled(both, labels, scheme, "the parallel corpus")


def _labels(accepted: Truth, scheme: Scheme) -> NDArray[np.uint8]:
    answers = scheme.reduce(np.array([Label.NO_ENTAILMENT, Label.BIDIRECTIONAL], np.uint8))
    return answers[accepted.view(np.uint8)]


def _fitted(method: Method, training: Labelled) -> Method:
    learn = method.learn if isinstance(method, SimilarityMethod) else method.fit
    return method.using(learnt) if (learnt := learn(training)) else method


def _judged(method: Method, pairs: Pairs, scheme: Scheme) -> Judged:
    if isinstance(method, SimilarityMethod):
        values, refused = method.similarity(pairs)
        return np.where(refused, np.float32("nan"), values)
    accepted: Truth = scheme.reduce(method.score(pairs).label_code) != Label.NO_ENTAILMENT
    return accepted


def _out_of_fold(method: Method, labelled: Labelled, numbers: NDArray[np.intp]) -> Judged:
    parts = [
        _judged(
            _fitted(method, labelled.take(numbers != k)),
            labelled.pairs.take(numbers == k),
            labelled.scheme,
        )
        for k in range(numbers.max() + 1)
    ]
    return np.concatenate(parts)[np.argsort(np.argsort(numbers, kind="stable"))]


def _accepted(values: Judged, training: Judged, truth: Truth, rule: str) -> Truth:
    if values.dtype == np.bool_:
        return values.astype(np.bool_)
    measured = ~np.isnan(training)
    theta = find_theta(training[measured].astype(np.float64), truth[measured], rule)
    return values >= np.float64(theta)
