"""The default scorer, as a model stores it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.features import NAMES
from clte_fast._core.verdicts import grade, rescale
from clte_fast.alignment.aligner import Aligner
from clte_fast.corpus.pairs import Pairs
from clte_fast.model_file import Section
from clte_fast.scores import Scores
from clte_fast.scoring.adaptation import corrected
from clte_fast.scoring.classifier import Classifier
from clte_fast.scoring.explanation import Explanations, missing_spans
from clte_fast.scoring.reader import FeatureReader
from clte_fast.scoring.verdicts import verdicts
from clte_fast.text import Tokenizer


@dataclass(frozen=True)
class Scorer:
    reader: FeatureReader
    classifier: Classifier
    correction: NDArray[np.float64] | None = None  # from a user's judgements

    @classmethod
    def from_section(cls, section: Section, tokenizer: Tokenizer, aligner: Aligner) -> Self:
        reader = FeatureReader(section, tokenizer, aligner)
        classifier = Classifier(section.arrays["weights"])
        classifier.probabilities(np.empty((0, len(NAMES)), np.float32))  # checks the weights
        return cls(reader, classifier)

    @property
    def section(self) -> Section:
        return Section({**self.reader.section.arrays, "weights": self.classifier.weights})

    def score(self, pairs: Pairs) -> Scores:
        tokens = self.reader.tokenizer.encode(pairs)
        return verdicts(self.probabilities(self.reader.features(tokens)), tokens.refused)

    def probabilities(self, features: NDArray[np.float32]) -> NDArray[np.float32]:
        """A column per Outcome."""
        probabilities = self.classifier.probabilities(features)
        grade(probabilities, features)
        if self.correction is not None:
            rescale(probabilities, corrected(self.correction, features, probabilities[:, 0]))
        return probabilities

    def explain(self, pairs: Pairs) -> Explanations:
        tokenizer = self.reader.tokenizer
        tokens = tokenizer.encode(pairs, spans=True)
        assert tokens.spans is not None
        found = self.reader.details(tokens, self.reader.describe(tokens.words))
        scores = verdicts(self.probabilities(found.features), tokens.refused)
        spans = missing_spans(tokens, found, tokenizer.kinds(tokens.words), scores)
        return Explanations(pairs, scores, tokens.spans, found.links, spans)
