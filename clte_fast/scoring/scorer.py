"""The default scorer, as a model stores it."""

from typing import Self

from clte_fast.alignment.aligner import Aligner
from clte_fast.corpus.pairs import Pairs
from clte_fast.model_file import Section
from clte_fast.scores import Label, Scores
from clte_fast.scoring.classifier import Classifier, verdicts
from clte_fast.scoring.explanation import Explanations, missing_spans
from clte_fast.scoring.reader import FeatureReader
from clte_fast.text import Kind, Tokenizer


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

    def explain(self, pairs: Pairs) -> Explanations:
        tokenizer = self.reader.tokenizer
        tokens = tokenizer.encode(pairs, spans=True)
        assert tokens.spans is not None
        features, links, gains = self.reader.details(tokens)
        scores = verdicts(self.classifier.probabilities(features), tokens.refused)
        is_symbol = tokenizer.kinds(tokens.words) == Kind.SYMBOL
        source, target = (
            missing_spans(
                gains[side],
                tokens.spans[side],
                is_symbol[tokens.sides[side].values],
                (scores.label_code == says_more) | (scores.label_code == Label.NO_ENTAILMENT),
            )
            for side, says_more in enumerate((Label.FORWARD, Label.BACKWARD))
        )
        return Explanations(pairs, scores, tokens.spans, links, (source, target))
