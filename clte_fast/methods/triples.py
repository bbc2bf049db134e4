"""Similarity by matching dependency triples (thesis 3.2.2), across languages."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.triples import count_matches
from clte_fast.corpus.pairs import Pairs
from clte_fast.evaluation.labelled import Labelled
from clte_fast.methods.similarity import Similarity, SimilarityMethod
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.node_model import SECTION, NodeModel
from clte_fast.syntax.tagsets import (
    UNIVERSAL_RELATIONS,
    Category,
    by_label,
    category,
    plain_relation,
)
from clte_fast.syntax.trees import Column, Trees

if TYPE_CHECKING:
    from clte_fast.model import Model

WEIGHTS_SECTION = "syntax/triples"
# Of full, left, right and argument matches, until they are fitted.
DEFAULT_WEIGHTS = (1.0, 0.5, 0.5, 0.75)
# Two words match above this similarity, which is a translation probability of 0.04.
MATCH_FLOOR = 0.2


class Triples(SimilarityMethod):
    """The weighted share of the hypothesis's triples that the text matches."""

    needs_trees = True

    def similarity(self, pairs: Pairs, backward: bool = False) -> Similarity:
        weights = np.array(DEFAULT_WEIGHTS)
        if WEIGHTS_SECTION in self.model.sections:
            weights = self.model.part(WEIGHTS_SECTION, _weights)
        comparison = Comparison.of(self.model, pairs)
        values = (match_shares(comparison, backward) * weights).sum(axis=1)
        return Similarity(values.astype(np.float32), comparison.refused)

    def learn(self, labelled: Labelled) -> Mapping[str, Section]:
        """Fit the weights to the labels by least squares, with none negative and the largest 1."""
        from scipy.optimize import nnls

        comparison = Comparison.of(self.model, labelled.pairs)
        learnt = {}
        if SECTION not in self.model.sections and not all(map(_is_universal, comparison.trees)):
            from clte_fast.syntax.training import train_nodes

            learnt = train_nodes(self.model, [labelled.pairs])
            comparison.model = self.model.with_sections(learnt)
        usable, directions = comparison.refused == 0, labelled.directions
        shares = np.concatenate(
            [match_shares(comparison, bool(k))[usable] for k in range(len(directions))]
        )
        truth = np.concatenate([answers[usable] for answers in directions])
        weights = np.array(DEFAULT_WEIGHTS)
        if len(truth):
            fitted = nnls(shares - shares.mean(axis=0), truth - truth.mean())[0]
            weights = fitted / fitted.max() if fitted.any() else weights
        return {**learnt, WEIGHTS_SECTION: Section({"weights": weights})}


def match_shares(comparison: Comparison, backward: bool) -> NDArray[np.float64]:
    """For each pair, the shares of the hypothesis's triples with each of the four matches."""
    return comparison.by_similar_words(MATCH_FLOOR, partial(_shares, backward=backward))


def _shares(comparison: Comparison, words: NDArray[Any], backward: bool) -> NDArray[np.float64]:
    # Each node of the chunk has an id of its own, and the labels of the two sides follow.
    source, target = comparison.trees
    sizes = (
        len(source.nodes.values),
        len(target.nodes.values),
        len(source.labels),
        len(target.labels),
    )
    starts = offsets_of(sizes)
    matching = np.concatenate(
        (
            np.stack((words["source"], words["target"])) + starts[:2, None],
            np.stack(_matching_relations(comparison.model, source, target)) + starts[2:4, None],
        ),
        axis=1,
    )
    sides = [_triples(comparison.trees[k], starts[k], starts[2 + k]) for k in range(2)]
    text, hypothesis = sides[:: -1 if backward else 1]
    own, other = matching[:: -1 if backward else 1]
    matches = Ragged(
        other[np.argsort(own, kind="stable")].astype(np.int32),
        offsets_of(np.bincount(own, minlength=starts[-1])),
    )
    counts = count_matches(text, hypothesis, matches)
    return counts / np.maximum(hypothesis.lengths, 1)[:, None]


def _triples(trees: Trees, first_node: int, first_label: int) -> Ragged:
    """Punctuation makes no triple. A tree that would have none has its root depend on itself."""
    nodes, rows = trees.nodes, trees.nodes.rows
    forms, _, tags, relations, _, heads = nodes.values.T
    punctuation = by_label(category, trees.labels) == Category.PUNCTUATION
    wanted = (forms >= 0) & (heads >= 0) & ~punctuation[tags]
    wanted |= (forms >= 0) & (heads < 0) & (nodes.sums(wanted) == 0)[rows]
    dependents = np.flatnonzero(wanted)
    heads = np.where(heads[wanted] < 0, dependents, nodes.offsets[rows[wanted]] + heads[wanted])
    triples = (heads + first_node, relations[wanted] + first_label, dependents + first_node)
    return Ragged(np.stack(triples, axis=1, dtype=np.int32), offsets_of(nodes.sums(wanted)))


def _matching_relations(
    model: "Model", source: Trees, target: Trees
) -> tuple[NDArray[np.intp], ...]:
    """Two relations of UD match if they are the same. Others go by the node model's mapping."""
    labels = list(source.labels), list(target.labels)
    nodes = NodeModel.of(model) if SECTION in model.sections else NodeModel.blank()
    learnt = nodes.mapped(*labels)[1, :-1, :-1] > 0
    first, second = (by_label(_universal_number, side) for side in labels)
    return np.nonzero(
        np.where((first[:, None] >= 0) & (second >= 0), first[:, None] == second, learnt)
    )


@lru_cache(1024)
def _universal_number(relation: str) -> int:
    return UNIVERSAL_RELATIONS.get(plain_relation(relation), -1)


def _is_universal(trees: Trees) -> bool:
    numbers = by_label(_universal_number, trees.labels)
    return bool(np.all(numbers[trees.nodes.values[:, Column.RELATION]] >= 0))


def _weights(section: Section) -> NDArray[np.float64]:
    weights = section.arrays["weights"].astype(np.float64).reshape(len(DEFAULT_WEIGHTS))
    if not np.all((weights >= 0) & (weights <= 1)):
        raise ValueError("a weight is out of range")
    return weights
