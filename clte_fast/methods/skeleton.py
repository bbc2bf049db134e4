"""Syntax-dependency element similarity (thesis 3.2.1)."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.methods.similarity import Similarity, SimilarityMethod
from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.tagsets import Role, by_label, role
from clte_fast.syntax.trees import Column, Trees
from clte_fast.syntax.word_groups import weighted_cosines

if TYPE_CHECKING:
    from clte_fast.model import Model


class Skeleton(SimilarityMethod):
    """`alpha` times the cosine of the subjects, predicates and objects, and the rest of the weight
    on that of the other words. It is symmetric."""

    needs_trees = True

    def __init__(self, model: "Model", name: str, *, alpha: float = 0.6) -> None:
        super().__init__(model, name)
        if not 0 <= alpha <= 1:
            raise UsageError(f"skeleton: alpha must be from 0 to 1, not {alpha}")
        self.weights = alpha, 1 - alpha

    def similarity(self, pairs: Pairs, backward: bool = False) -> Similarity:
        comparison = Comparison.of(self.model, pairs)
        return Similarity(weighted_cosines(comparison, elements, self.weights), comparison.refused)


def elements(trees: Trees) -> NDArray[np.int8]:
    """0 for the words of the skeleton, and 1 for the others."""
    outside = (by_label(role, trees.labels) == Role.OTHER).astype(np.int8)
    return outside[trees.nodes.values[:, Column.RELATION]]  # type: ignore[no-any-return]
