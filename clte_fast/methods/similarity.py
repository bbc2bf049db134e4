"""Methods that measure a similarity, and decide by a threshold on it (thesis 1.1.2, 5.2.2)."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Pairs
from clte_fast.evaluation.labelled import Labelled, Scheme, label_codes
from clte_fast.evaluation.thresholds import Threshold
from clte_fast.methods.base import Method
from clte_fast.model_file import Section
from clte_fast.scores import Label, Scores

if TYPE_CHECKING:
    from clte_fast.model import Model


class Similarity(NamedTuple):
    values: NDArray[np.float32]
    # A Reason for each pair that could not be measured, and 0 for the others.
    refused: NDArray[np.uint8]


class SimilarityMethod(Method):
    """A subclass gives `similarity`, and `learn` if it has more to fit than thresholds."""

    def __init__(self, model: "Model", name: str) -> None:
        super().__init__(model, name)
        self.scheme: Scheme | None = None
        self.thresholds: list[Threshold] = []
        if self.section_name in model.sections:
            with self.reading_fit() as section:
                settings = section.settings
                self.scheme = Scheme(settings["scheme"])
                for direction in range(2 if self.scheme is Scheme.FOUR_WAY else 1):
                    self.thresholds.append(Threshold(*map(float, settings["cuts"][direction])))

    @abstractmethod
    def similarity(self, pairs: Pairs, backward: bool = False) -> Similarity:
        """How well each source accounts for its target, 0 to 1; the reverse if `backward`."""

    def learn(self, labelled: Labelled) -> Mapping[str, Section]:
        """Sections, other than `section_name`, that the similarity itself takes from the pairs."""
        return {}

    def score(self, pairs: Pairs) -> Scores:
        values, refused = self._measure(pairs, backward=False)
        forward = backward = np.full(len(pairs), np.nan, np.float32)
        labels = np.zeros(len(pairs), np.uint8)
        if self.scheme is not None:
            forward, entails = self.thresholds[0].decide(values)
            entailed = entails & (self.scheme is Scheme.TRANSLATION)
            if self.scheme is Scheme.FOUR_WAY:
                backward, entailed = self.thresholds[1].decide(self._measure(pairs, True).values)
                backward[refused != 0] = 0
            labels = label_codes(entails, entailed)
            forward[refused != 0] = 0
            labels[refused != 0] = Label.NO_ENTAILMENT
        return Scores(values, forward, backward, labels, refused)

    def fit(self, labelled: Labelled, threshold: str = "best") -> Mapping[str, Section]:
        learnt = self.learn(labelled)
        method = self.using(learnt) if learnt else self
        assert isinstance(method, SimilarityMethod)
        cuts = []
        for backward, truth in enumerate(labelled.directions):
            parts = [method._measure(pairs, bool(backward)) for pairs in labelled.pairs.chunks()]
            values, refused = map(np.concatenate, zip(*parts, strict=True))
            cuts.append(list(Threshold.fit(values[refused == 0], truth[refused == 0], threshold)))
        settings = {"scheme": labelled.scheme.value, "rule": threshold, "cuts": cuts}
        return {**learnt, self.section_name: Section(settings=settings)}

    def _measure(self, pairs: Pairs, backward: bool) -> Similarity:
        values, refused = self.similarity(pairs, backward)
        return Similarity(np.where(refused, 0, values).astype(np.float32), refused)
