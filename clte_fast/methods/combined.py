"""A discriminative combination of the alignment, lexical and syntactic evidence."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast._core import network
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.evaluation.labelled import Labelled, Scheme
from clte_fast.methods.base import Method, judged_rows
from clte_fast.model_file import Section
from clte_fast.recognition.features import Features, syntactic_methods
from clte_fast.scores import Label, Scores

if TYPE_CHECKING:
    from clte_fast.model import Model


class Combined(Method):
    """`wordnet` is `auto`, for using WordNet if it is installed, `yes` or `no`. A fit uses syntax
    if its pairs have trees. Scoring then needs whatever the fit used."""

    def __init__(self, model: "Model", name: str, *, wordnet: str = "auto") -> None:
        super().__init__(model, name)
        choices = {"auto": None, "yes": True, "no": False}
        if wordnet not in choices:
            raise UsageError(f"combined: wordnet is auto, yes or no, not {wordnet!r}")
        self.wordnet = choices[wordnet]
        self.features: Features | None = None
        if self.section_name in model.sections:
            with self.reading_fit() as section:
                settings = section.settings
                self.features = Features(model, settings["wordnet"], settings["syntax"])
                self.scheme = Scheme(settings["scheme"])
                self.weights = section.arrays["weights"]
                network.predict(self.weights, np.zeros((0, len(self.features.names)), np.float32))

    def probabilities(self, pairs: Pairs) -> tuple[NDArray[np.float32], NDArray[np.uint8]]:
        """A row for each Label and a column for each pair; and why a pair is refused, or 0."""
        if self.features is None:
            raise UsageError(f"{self.name} must be fitted first: clte fit --method {self.name}")
        rows, refused = self.features.measure(pairs)
        chances = network.predict(self.weights, rows).T[: len(Label)] * (refused == 0)
        chances[Label.NO_ENTAILMENT, refused != 0] = 1
        return chances, refused

    def score(self, pairs: Pairs) -> Scores:
        """The score is the probability of entailment; four-way, of entailment both ways."""
        chances, refused = self.probabilities(pairs)
        both = chances[Label.BIDIRECTIONAL]
        forward, backward = (
            np.minimum(both + chances[k], 1) for k in (Label.FORWARD, Label.BACKWARD)
        )
        if self.scheme is not Scheme.FOUR_WAY:
            both, backward = forward, np.full(len(pairs), np.nan, np.float32)
        return Scores(both, forward, backward, chances.argmax(axis=0).astype(np.uint8), refused)

    def fit(self, labelled: Labelled, threshold: str = "best") -> Mapping[str, Section]:
        from clte_fast.recognition.stacking import fit_stack

        model, syntax = self.model, labelled.pairs.trees is not None
        learnt: dict[str, Section] = {}
        for k in range(len(syntactic_methods(model)) if syntax else 0):
            learnt |= syntactic_methods(model)[k].learn(labelled)
            model = self.model.with_sections(learnt)
        features = Features(model, self.wordnet, syntax)
        rows, usable = judged_rows(labelled, features.measure)
        weights = fit_stack(rows, usable.labels, features.names)
        settings = {"scheme": labelled.scheme.value, "wordnet": features.wordnet, "syntax": syntax}
        return {**learnt, self.section_name: Section({"weights": weights}, settings)}
