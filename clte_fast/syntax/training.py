"""Learning the node model (thesis 3.3.1), from a node-aligned treebank or from word links alone."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.node_scores import FEATURES
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError
from clte_fast.model_file import Section
from clte_fast.output import PathLike
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.node_model import SECTION, SHAPE, LabelPairs, NodeModel
from clte_fast.syntax.sampling import sample_pairs
from clte_fast.syntax.trees import Column

if TYPE_CHECKING:
    from clte_fast.model import Model

# Two labels correspond if they make this share of the links of either, and at least two.
MAPPING_SHARE = 0.2
# Two phrases are linked if this share of the word links of either lies in both.
PHRASE_OVERLAP = 0.6
# Unlinked node pairs far outnumber the links, so only about this many are taken per link.
NEGATIVES_PER_LINK = 8

# Tree pairs, and for each its (source node, target node) links.
Linked = tuple[Comparison, Ragged]


def train_nodes(
    model: "Model", chunks: Iterable[Pairs] | None = None, treebank: PathLike | None = None
) -> dict[str, Section]:
    """The node model's section: from the treebank if there is one, else from pairs with trees."""
    if treebank is not None:
        from clte_fast.syntax.formats.treealigner import read_treebank

        sources, targets, links = read_treebank(treebank, model.languages)
        parts = [(Comparison(model, sources, targets), links)]
    elif chunks is not None:
        comparisons = [Comparison.of(model, pairs) for pairs in sample_pairs(chunks)]
        parts = [(comparison, derive_links(comparison)) for comparison in comparisons]
    else:
        return {}
    return {SECTION: learn_nodes(parts).section}


def derive_links(comparison: Comparison) -> Ragged:
    """The word links that both directions agree on, and the links between phrases they imply."""
    found = [np.empty((0, 2), np.int32)]
    sources, targets = (trees.nodes for trees in comparison.trees)
    for k, links in enumerate(comparison.model.aligner().links(comparison.tokens(), "intersect")):
        found.append(np.concatenate((links, _phrase_links(sources[k], targets[k], links))))
    return Ragged(np.concatenate(found, dtype=np.int32), offsets_of(list(map(len, found[1:]))))


def learn_nodes(parts: Sequence[Linked], features: Collection[str] | None = None) -> NodeModel:
    """Learn the mappings, and then the weights of all features or of those named."""
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits

    nodes = replace(
        NodeModel.blank(),
        tags=_mapping(parts, Column.TAG),
        relations=_mapping(parts, Column.RELATION),
    )
    weights = np.zeros(SHAPE, np.float32)
    for kind, examples in enumerate(_examples(parts, nodes)):
        values, linked, counts = examples[:, :-2], examples[:, -2], examples[:, -1]
        if len(np.unique(linked)) < 2:
            raise DataError(
                f"the trees have too few linked and unlinked {('words', 'phrases')[kind]} to "
                "learn a node model from; give more pairs, in the model's languages"
            )
        used = [features is None or name in features for name in FEATURES[kind]]
        with threadpool_limits(1):
            fitted = LogisticRegression(solver="newton-cholesky").fit(values * used, linked, counts)
        weights[kind] = [*fitted.coef_[0], *fitted.intercept_]
    return replace(nodes, weights=weights)


def _phrase_links(
    source: NDArray[np.int32], target: NDArray[np.int32], links: NDArray[np.int32]
) -> NDArray[np.int64]:
    """The phrases that share most of their word links, each being the other's best partner."""
    if not len(links):
        return np.empty((0, 2), np.int64)
    first, second = _spanned(source, links[:, 0]), _spanned(target, links[:, 1])
    shared = first @ second.T
    overlap = shared / np.maximum(first.sum(axis=1)[:, None] + second.sum(axis=1) - shared, 1)
    rows, columns = np.arange(len(overlap)), overlap.argmax(axis=1)
    kept = (overlap.argmax(axis=0)[columns] == rows) & (overlap[rows, columns] >= PHRASE_OVERLAP)
    return np.stack((rows[kept], columns[kept]), axis=1)


def _spanned(nodes: NDArray[np.int32], words: NDArray[np.int32]) -> NDArray[np.float32]:
    """[node, k] is 1 if the node is a phrase above words[k]."""
    spanned = np.zeros((len(nodes) + 1, len(words)), np.float32)
    parents, columns = np.append(nodes[:, Column.PARENT], -1), np.arange(len(words))
    while (words := parents[words]).max() >= 0:
        spanned[words, columns] = 1
    return spanned[:-1]


def _mapping(parts: Sequence[Linked], column: Column) -> LabelPairs:
    pairs: Counter[tuple[str, str]] = Counter()
    for comparison, links in parts:
        source, target = (
            np.array(list(trees.labels), object)[
                trees.nodes.values[trees.nodes.offsets[links.rows] + nodes, column]
            ]
            for trees, nodes in zip(comparison.trees, links.values.T, strict=True)
        )
        pairs.update(zip(source, target, strict=True))
    sources, targets = (Counter(pair[side] for pair in pairs.elements()) for side in range(2))
    return frozenset(
        (source, target)
        for (source, target), count in pairs.items()
        if count >= max(2, MAPPING_SHARE * min(sources[source], targets[target]))
    )


def _examples(parts: Sequence[Linked], nodes: NodeModel) -> list[NDArray[np.float64]]:
    """For words and for phrases, rows of the features, whether linked, and the row's weight."""
    random = np.random.default_rng(0)
    found = [[np.empty((0, SHAPE[1] + 1))] for _ in FEATURES]
    for comparison, links in parts:
        scorer = comparison.scorer(nodes)
        for k in np.flatnonzero(comparison.refused == 0).tolist():
            linked = np.zeros(comparison.node_counts[:, k], np.bool_)
            linked[tuple(links[k].T)] = True
            n, m = comparison.word_counts[:, k]
            blocks = linked[:n, :m], linked[n:, m:]
            for rows, matrix, block in zip(found, scorer.matrices(k), blocks, strict=True):
                # Pairs of like words are the hard cases, so they are sampled by themselves.
                alike = matrix[..., FEATURES[0].index("similarity")] > 0
                sizes = np.where(alike, alike.sum(), block.size - alike.sum())
                chance = np.maximum(
                    block, np.minimum(1, NEGATIVES_PER_LINK * (block.sum() + 1) / sizes)
                )
                kept = random.random(block.shape) < chance
                rows.append(np.column_stack((matrix[kept, :-1], block[kept], 1 / chance[kept])))
    return [np.concatenate(rows) for rows in found]
