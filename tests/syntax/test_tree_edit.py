from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clte_fast.kernels.tree_edit import (
    encode_trees,
    tree_edit_distance,
    tree_edit_distances,
    weighted_tree_edit_distance,
)


@st.composite
def forests(draw):
    """Labels and parents, in which a parent may come before or after its children."""
    order = draw(st.permutations(range(draw(st.integers(0, 10)))))
    parents = [0] * len(order)
    for k, node in enumerate(order):
        parents[node] = draw(st.sampled_from([*order[:k], -1]))
    return [draw(st.sampled_from("abc")) for _ in order], parents


def by_definition(source, target, insert, delete, substitute):
    """The recursion on the rightmost roots of two forests."""

    def nested(parents, parent=-1):
        return tuple((k, nested(parents, k)) for k, above in enumerate(parents) if above == parent)

    @cache
    def distance(a, b):
        options = [] if a or b else [0]
        if a:
            options.append(distance(a[:-1] + a[-1][1], b) + delete[a[-1][0]])
        if b:
            options.append(distance(a, b[:-1] + b[-1][1]) + insert[b[-1][0]])
        if a and b:
            rest = distance(a[:-1], b[:-1]) + distance(a[-1][1], b[-1][1])
            options.append(rest + substitute[a[-1][0]][b[-1][0]])
        return min(options)

    return distance(nested(source), nested(target))


@given(forests(), forests(), st.sampled_from([(1, 1, 1), (1, 0, 1), (2, 0.5, 4), (1, 1, np.inf)]))
def test_distances_follow_the_definition(a, b, costs):
    changes = [[0 if x == y else costs[2] for y in b[0]] for x in a[0]]
    expected = by_definition(a[1], b[1], [costs[0]] * 10, [costs[1]] * 10, changes)
    assert tree_edit_distance(a, b, costs) == expected
    assert tree_edit_distances([b, a], [b, b], costs).tolist() == [0, expected]


@given(forests(), forests(), st.integers(0, 99))
def test_costs_for_each_node(a, b, seed):
    random = np.random.default_rng(seed)
    n, m = len(a[1]), len(b[1])
    changes = np.where(random.random((n, m)) < 0.3, np.inf, random.random((n, m)))
    arguments = a[1], b[1], random.random(m), random.random(n), changes
    assert weighted_tree_edit_distance(*arguments) == pytest.approx(by_definition(*arguments))


def test_the_example_of_zhang_and_shasha():
    first, second = ("fdacbe", [-1, 0, 1, 1, 3, 0]), ("fcdabe", [-1, 0, 1, 2, 2, 0])
    assert tree_edit_distances(*encode_trees([first], [second])).tolist() == [2]


def test_a_deep_tree_needs_no_stack():
    chain = "a" * 300_000, range(-1, 299_999)
    assert tree_edit_distance(chain, ("ab", [-1, 0])) == 299_999
    with pytest.raises(ValueError, match="too large"):
        tree_edit_distance(chain, chain)


@pytest.mark.parametrize("parents", [[1, 0], [0, -1], [-1, 2], [-2, 0]])
def test_what_is_no_tree(parents):
    good = "ab", [-1, 0]
    with pytest.raises(ValueError, match=r"pair 1: .*cycle, or a parent that is out of range"):
        tree_edit_distances([good, good], [good, ("ab", parents)])


def test_bad_arguments():
    tree = "a", [-1]
    for costs in [(-1, 1, 1), (1, np.inf, 1), (1, 1, np.nan)]:
        with pytest.raises(ValueError, match="costs must be"):
            tree_edit_distance(tree, tree, costs)
    with pytest.raises(ValueError, match="one label and one parent"):
        tree_edit_distance(("ab", [-1]), tree)
    with pytest.raises(ValueError, match="2 sources, but 1 targets"):
        tree_edit_distances([tree, tree], [tree])
