"""Tree alignment and its two aggregations (thesis 3.3.3 and 3.3.4)."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.tree_matching import align_nodes
from clte_fast.ragged import Ragged
from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.node_model import NodeModel
from clte_fast.syntax.trees import Parses

if TYPE_CHECKING:
    from clte_fast.model import Model


@dataclass(frozen=True, eq=False)
class TreeAlignment:
    """Each array has a row for each pair. The aggregations are raw: they grow with the trees."""

    partners: Ragged  # each source node's target node, or -1
    scores: Ragged  # each source node's score with its partner
    sum: NDArray[np.float32]
    structural: NDArray[np.float32]  # from the top of the source, and from the top of the target

    def links(self, min_score: float = 0.0) -> Ragged:
        """The (source node, target node) rows of each pair that score at least this."""
        nodes = np.arange(len(self.partners.values)) - self.partners.offsets[self.partners.rows]
        links = np.stack((nodes, self.partners.values), axis=1, dtype=np.int32)
        kept = (self.partners.values >= 0) & (self.scores.values >= min_score)
        return Ragged(links, self.partners.offsets).keep(kept)


def align_trees(model: "Model", sources: Parses, targets: Parses) -> TreeAlignment:
    """Align each pair's nodes one to one, for the greatest total score under the node model."""
    return align(Comparison(model, sources.decode(), targets.decode()), NodeModel.of(model))


def align(comparison: Comparison, nodes: NodeModel) -> TreeAlignment:
    partners, scores, totals = align_nodes(comparison.scorer(nodes))
    offsets = comparison.trees[0].nodes.offsets
    return TreeAlignment(
        Ragged(partners, offsets), Ragged(scores, offsets), totals[:, 0], totals[:, 1:]
    )
