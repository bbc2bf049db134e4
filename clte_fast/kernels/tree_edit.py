"""Edit distance between ordered trees.

A tree is `(labels, parents)`: for each node a hashable label, and the index of its parent or -1
for a root. Siblings are in the order of their indices, so a sentence's words and heads will do as
they are. `costs` are those of inserting a target node, deleting a source node and changing a label.
"""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clte_fast._core.numbering import Numbering
from clte_fast._core.tree_edit import label_distances, mapping_gain, number_trees, pair_distance
from clte_fast.ragged import Ragged

UNIT = (1.0, 1.0, 1.0)
Tree = tuple[Sequence[Hashable], Sequence[int]]


class EncodedTrees(NamedTuple):
    """A batch of trees: a row of label ids for each, and the parents in step with those ids."""

    labels: Ragged
    parents: NDArray[np.int32]


def tree_edit_distance(source: Tree, target: Tree, costs: Sequence[float] = UNIT) -> float:
    """The cost of the cheapest script that turns one tree into the other."""
    return pair_distance(source, target, *_checked(costs))


def tree_edit_distances(
    sources: EncodedTrees | Iterable[Tree],
    targets: EncodedTrees | Iterable[Tree],
    costs: Sequence[float] = UNIT,
) -> NDArray[np.float64]:
    """The distance of each pair, from lists of trees or, faster, from `encode_trees`."""
    if not isinstance(sources, EncodedTrees) and not isinstance(targets, EncodedTrees):
        sources, targets = encode_trees(sources, targets)
    if not isinstance(sources, EncodedTrees) or not isinstance(targets, EncodedTrees):
        raise TypeError("encode both batches in one call of encode_trees, or neither")
    return label_distances(*sources, *targets, *_checked(costs))


def weighted_tree_edit_distance(
    source_parents: Sequence[int],
    target_parents: Sequence[int],
    insert: ArrayLike,
    delete: ArrayLike,
    substitute: ArrayLike,
) -> float:
    """The distance under a cost for each target node, each source node and each pair of the two.

    `substitute[i, j]` is infinite where source node i cannot become target node j.
    """
    n, m = len(source_parents), len(target_parents)
    inserts = np.broadcast_to(np.asarray(insert, np.float64), m)
    deletes = np.broadcast_to(np.asarray(delete, np.float64), n)
    changes = np.asarray(substitute, np.float64)
    _checked([inserts.min(initial=0), deletes.min(initial=0), changes.min(initial=0)])
    total = _checked([inserts.sum() + deletes.sum(), 0, 0])[0]
    source, target = (np.array(side, np.int32) for side in (source_parents, target_parents))
    return max(
        0.0, float(total) - mapping_gain(source, target, deletes[:, None] + inserts - changes)
    )


def encode_trees(*batches: Iterable[Tree]) -> list[EncodedTrees]:
    """Batches of trees in flat arrays, with one id for each distinct label."""
    numbering = Numbering()
    numbered = [number_trees(batch, numbering) for batch in batches]
    return [EncodedTrees(Ragged(ids, offsets), parents) for ids, offsets, parents in numbered]


def _checked(costs: Sequence[float]) -> tuple[float, float, float]:
    insert, delete, substitute = costs
    if not (0 <= insert < math.inf and 0 <= delete < math.inf and substitute >= 0):
        raise ValueError("costs must be 0 or more, and only a substitution's may be infinite")
    return insert, delete, substitute
