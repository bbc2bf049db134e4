"""Similarity by tree edit distance (thesis 3.2.2), across languages through the node scores."""

import math
from typing import TYPE_CHECKING

import numpy as np

from clte_fast._core.tree_matching import edit_gains
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.methods.node_method import NodeMethod
from clte_fast.methods.similarity import Similarity
from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.node_model import NodeModel

if TYPE_CHECKING:
    from clte_fast.model import Model


class TreeEdit(NodeMethod):
    """One minus the distance over the cost of inserting the whole hypothesis, and at least 0.

    A substitution costs `substitute` times one minus the two words' node score.
    """

    def __init__(
        self,
        model: "Model",
        name: str,
        *,
        insert: float = 1.0,
        delete: float = 0.0,
        substitute: float = 1.0,
    ) -> None:
        super().__init__(model, name)
        if not insert or not all(0 <= cost < math.inf for cost in (insert, delete, substitute)):
            raise UsageError("tree-edit: costs must be finite and 0 or more, and insert above 0")
        self.insert, self.delete, self.substitute = insert, delete, substitute

    def similarity(self, pairs: Pairs, backward: bool = False) -> Similarity:
        comparison = Comparison.of(self.model, pairs)
        scorer = comparison.scorer(NodeModel.of(self.model))
        gains = edit_gains(scorer, self.insert + self.delete, self.substitute)
        text, hypothesis = comparison.word_counts[:: -1 if backward else 1]
        values = (gains - self.delete * text) / (self.insert * np.maximum(hypothesis, 1))
        return Similarity(values.clip(0, 1).astype(np.float32), comparison.refused)
