"""The default scorer, as a model stores it."""

from typing import Self

from clte_fast.alignment.aligner import Aligner
from clte_fast.corpus.pairs import Pairs
from clte_fast.model_file import Section
from clte_fast.scores import Scores
from clte_fast.scoring.classifier import Classifier, verdicts
from clte_fast.scoring.reader import FeatureReader
from clte_fast.text import Tokenizer


class Scorer:
    def __init__(self, reader: FeatureReader, classifier: Classifier) -> None:
        self.reader, self.classifier = reader, classifier

    @classmethod
    def from_section(cls, section: Section, tokenizer: Tokenizer, aligner: Aligner) -> Self:
        reader = FeatureReader(section, tokenizer, aligner)
        return cls(reader, Classifier(section.arrays["weights"]))

    @property
    def section(self) -> Section:
        return Section({**self.reader.section.arrays, "weights": self.classifier.weights})

    def score(self, pairs: Pairs) -> Scores:
        tokens = self.reader.tokenizer.encode(pairs)
        return verdicts(self.classifier.probabilities(self.reader.features(tokens)), tokens.refused)
