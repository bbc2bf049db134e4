"""Similarity by tree alignment (thesis 3.3)."""

from typing import TYPE_CHECKING

import numpy as np

from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.methods.node_method import NodeMethod
from clte_fast.methods.similarity import Similarity
from clte_fast.syntax.alignment import align
from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.node_model import NodeModel

if TYPE_CHECKING:
    from clte_fast.model import Model


class SynAlign(NodeMethod):
    """The aggregated scores, over their maximum: the hypothesis's nodes, or its words."""

    def __init__(self, model: "Model", name: str, *, aggregate: str = "sum") -> None:
        super().__init__(model, name)
        if aggregate not in ("sum", "structural"):
            raise UsageError(f"synalign: aggregate is sum or structural, not {aggregate!r}")
        self.aggregate = aggregate

    def similarity(self, pairs: Pairs, backward: bool = False) -> Similarity:
        comparison = Comparison.of(self.model, pairs)
        alignment = align(comparison, NodeModel.of(self.model))
        side = int(not backward)
        if self.aggregate == "sum":
            raw, most = alignment.sum, comparison.node_counts[side]
        else:
            raw, most = alignment.structural[:, side], comparison.word_counts[side]
        return Similarity((raw / np.maximum(most, 1)).astype(np.float32), comparison.refused)
