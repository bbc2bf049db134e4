"""The syntax kernels beside their peers, on one thread. Each group's results must be equal.

pytest benchmarks/test_syntax_kernels.py --benchmark-timer=time.process_time
"""

from functools import cache

import numpy as np
import pytest
from edist.ted import standard_ted
from lap import lapjv
from scipy.optimize import linear_sum_assignment as scipy_assignment

import clte_fast
from benchmarks.scorer_data import DATA
from clte_fast.corpus.pairs import Pairs
from clte_fast.kernels import assignment, tree_edit, triples
from clte_fast.syntax import read_trees
from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.node_model import NodeModel
from clte_fast.syntax.training import train_nodes

SHAPES = ["10x10", "25x25", "25x27", "45x50", "50x50", "100x100"]
# Of the longer sentence.
WORDS = {"PUD 10-19": (10, 19), "PUD 20-29": (20, 29), "PUD 30-100": (30, 100)}


def timed(benchmark, group, work):
    benchmark.group = group
    return benchmark.pedantic(work, rounds=7, warmup_rounds=1)


@cache
def pud():
    return tuple(
        read_trees(DATA / f"treebanks/ud-pud/{side}_pud-ud-test.conllu.gz") for side in ("en", "de")
    )


@cache
def node_costs():
    """One minus the node scores of each English-German pair's words."""
    texts = [list(trees.texts) for trees in pud()]
    model, pairs = clte_fast.train(*texts), Pairs.from_strings(*texts, pud())
    model = model.with_sections(train_nodes(model, [pairs]))
    scorer = Comparison.of(model, pairs).scorer(NodeModel.of(model))
    return [1 - scorer.matrices(k)[0][..., -1].astype(float) for k in range(len(pairs))]


@cache
def matrices(name):
    if name in WORDS:
        return [c for c in node_costs() if WORDS[name][0] <= max(c.shape) <= WORDS[name][1]]
    rows, columns = map(int, name.split("x"))
    return list(np.random.default_rng(0).random((20_000 // rows, rows, columns)))


def by_lap(costs):
    return lapjv(costs, extend_cost=costs.shape[0] != costs.shape[1], return_cost=False)[0]


SOLVERS = {
    "batch": assignment.linear_sum_assignments,
    "single": lambda batch: list(map(assignment.linear_sum_assignment, batch)),
    "scipy": lambda batch: list(map(scipy_assignment, batch)),
    "lap": lambda batch: list(map(by_lap, batch)),
}


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("name", [*SHAPES, *WORDS])
def test_assignment(benchmark, name, solver):
    batch = matrices(name)
    found = timed(benchmark, f"assignment, {name}", lambda: SOLVERS[solver](batch))
    if solver == "batch":
        found = zip(*found, strict=True)
    elif solver == "lap":
        found = [(np.flatnonzero(columns >= 0), columns[columns >= 0]) for columns in found]
    totals = [costs[chosen].sum() for costs, chosen in zip(batch, found, strict=True)]
    assert totals == pytest.approx([costs[scipy_assignment(costs)].sum() for costs in batch])


@cache
def tree_pairs(name):
    """Each side's trees as (labels, relations, heads)."""
    if name == "PUD":
        return [
            [
                (t.tags[: len(t.forms)], t.relations[: len(t.forms)], t.heads[: len(t.forms)])
                for t in side
            ]
            for side in pud()
        ]
    random = np.random.default_rng(0)

    def tree(size):
        heads = [-1, *(int(random.integers(k)) for k in range(1, size))]
        return [*random.choice(list("abcdefghijklmnop"), (2, size)).tolist(), heads]

    return [[tree(size) for size in [10, 25, 50, 100] * 25] for _ in range(2)]


def in_preorder(labels, heads):
    """The labels and the lists of children that edist takes."""
    order, stack = [], [heads.index(-1)]
    while stack:
        order.append(stack.pop())
        stack += [k for k in reversed(range(len(heads))) if heads[k] == order[-1]]
    children = [[k for k, child in enumerate(order) if heads[child] == node] for node in order]
    return [labels[node] for node in order], children


@pytest.mark.parametrize("form", ["encoded", "lists", "single", "edist"])
@pytest.mark.parametrize("name", ["PUD", "random"])
def test_tree_edit(benchmark, name, form):
    sides = [[(labels, heads) for labels, _, heads in side] for side in tree_pairs(name)]
    encoded = tree_edit.encode_trees(*sides)
    theirs = [(*in_preorder(*a), *in_preorder(*b)) for a, b in zip(*sides, strict=True)]
    work = {
        "encoded": lambda: tree_edit.tree_edit_distances(*encoded),
        "lists": lambda: tree_edit.tree_edit_distances(*sides),
        "single": lambda: list(map(tree_edit.tree_edit_distance, *sides)),
        "edist": lambda: [standard_ted(*pair) for pair in theirs],
    }
    assert list(timed(benchmark, f"tree edit, {name}", work[form])) == work["edist"]()


def plain_matches(text, hypothesis):
    """The thesis's matcher, tried on each two triples."""
    counts = [0] * 5
    for head, relation, dependent in hypothesis:
        best = 4
        for other_head, other_relation, other_dependent in text:
            if head == other_head:
                if relation == other_relation:
                    if dependent == other_dependent:
                        best = 0
                        break
                    best = 1
                elif dependent == other_dependent:
                    best = min(best, 3)
            elif relation == other_relation and dependent == other_dependent:
                best = min(best, 2)
        counts[best] += 1
    return counts[:4]


@pytest.mark.parametrize("form", ["encoded", "lists", "single", "python"])
@pytest.mark.parametrize("name", ["PUD", "random"])
def test_triples(benchmark, name, form):
    sides = [
        [
            [(labels[head], relations[k], labels[k]) for k, head in enumerate(heads) if head >= 0]
            for labels, relations, heads in side
        ]
        for side in tree_pairs(name)
    ]
    encoded = triples.encode_triples(*sides)
    work = {
        "encoded": lambda: triples.triple_matches(*encoded),
        "lists": lambda: triples.triple_matches(*sides),
        "single": lambda: list(map(triples.match_triples, *sides)),
        "python": lambda: list(map(plain_matches, *sides)),
    }
    np.testing.assert_array_equal(
        timed(benchmark, f"triples, {name}", work[form]), work["python"]()
    )
