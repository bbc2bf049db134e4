"""The default scorer, behind the methods' interface."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from clte_fast.corpus.pairs import Pairs
from clte_fast.methods.base import Method
from clte_fast.model_file import Section
from clte_fast.scores import Scores

if TYPE_CHECKING:
    from clte_fast.evaluation.labelled import Labelled
    from clte_fast.model import Model


class Translation(Method):
    def __init__(self, model: "Model", name: str) -> None:
        super().__init__(model, name)
        self.scorer = model.scorer

    def score(self, pairs: Pairs) -> Scores:
        return self.scorer.score(pairs)

    def fit(self, labelled: "Labelled", threshold: str = "best") -> Mapping[str, Section]:
        return {}
