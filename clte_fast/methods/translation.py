"""The default scorer, behind the methods' interface."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from clte_fast.corpus.pairs import Pairs
from clte_fast.methods.base import Method
from clte_fast.model_file import Section
from clte_fast.scores import Label, Scores
from clte_fast.scoring.adaptation import INPUTS, learn_correction
from clte_fast.scoring.scorer import Scorer

if TYPE_CHECKING:
    from clte_fast.evaluation.labelled import Labelled
    from clte_fast.model import Model


class Translation(Method):
    def __init__(self, model: "Model", name: str) -> None:
        super().__init__(model, name)
        self.unfitted = self.scorer = model.part(
            "scorer",
            lambda section: Scorer.from_section(section, model.tokenizer, model.aligner("joint")),
        )
        if self.section_name in model.sections:
            with self.reading_fit() as section:
                correction = section.arrays["correction"].reshape(INPUTS)
                self.scorer = replace(self.unfitted, correction=correction)

    def score(self, pairs: Pairs) -> Scores:
        return self.scorer.score(pairs)

    def fit(self, labelled: "Labelled", threshold: str = "best") -> Mapping[str, Section]:
        """Adapt the score to judgements of good and bad. Two-way entailment counts as good."""
        tokens = self.model.tokenizer.encode(labelled.pairs)
        judged = tokens.refused == 0
        features = self.unfitted.reader.features(tokens)[judged]
        translation = self.unfitted.probabilities(features)[:, 0]
        good = labelled.labels[judged] != Label.NO_ENTAILMENT
        if labelled.scheme == "four-way":
            good = labelled.backward[judged] & labelled.forward[judged]
        correction = learn_correction(features, translation, good)
        return {self.section_name: Section({"correction": correction})}
