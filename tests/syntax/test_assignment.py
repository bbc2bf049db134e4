import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.optimize import linear_sum_assignment as scipy_assignment

from clte_fast.kernels.assignment import linear_sum_assignment, linear_sum_assignments

KINDS = {
    "uniform": lambda random, shape: random.random(shape),
    "tied": lambda random, shape: random.integers(-2, 3, shape).astype(float),
    "product": lambda random, shape: np.outer(*map(random.random, shape)),
    "constant": lambda random, shape: np.full(shape, 7.0),
    "forbidden": lambda random, shape: np.where(
        random.random(shape) < 0.8 - np.eye(*shape), np.inf, random.random(shape)
    ),
    "penalised": lambda random, shape: np.where(
        random.random(shape) < 0.9 - np.eye(*shape), 1e18, random.random(shape)
    ),
}


def total(costs, rows, columns):
    assert len(set(rows)) == len(set(columns)) == len(rows) == min(costs.shape)
    assert list(rows) == sorted(rows)
    return costs[rows, columns].sum()


@given(arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=5), elements=st.integers(-9, 9)))
def test_no_permutation_is_cheaper(costs):
    wide = costs if costs.shape[0] <= costs.shape[1] else costs.T
    choices = itertools.permutations(range(wide.shape[1]), len(wide))
    totals = [wide[range(len(wide)), choice].sum() for choice in choices]
    assert total(costs, *linear_sum_assignment(costs)) == min(totals)
    assert total(costs, *linear_sum_assignment(costs, maximize=True)) == max(totals)


@pytest.mark.parametrize("kind", KINDS)
def test_costs_equal_scipys(kind):
    random = np.random.default_rng(0)
    shapes = [*random.integers(1, 40, (200, 2)), *[(n, n) for n in range(1, 70)], (130, 140)]
    matrices = [KINDS[kind](random, shape) for shape in shapes]
    for costs, *found in zip(matrices, *linear_sum_assignments(matrices), strict=True):
        assert total(costs, *found) == pytest.approx(
            costs[scipy_assignment(costs)].sum(), abs=1e-11
        )
        np.testing.assert_array_equal(found, linear_sum_assignment(costs))


def test_feasibility_is_judged_as_scipy_does():
    random = np.random.default_rng(1)
    refused = 0
    for shape in random.integers(1, 9, (1000, 2)):
        costs = np.where(random.random(shape) < 0.6, np.inf, random.random(shape))
        try:
            expected = costs[scipy_assignment(costs)].sum()
        except ValueError:
            refused += 1
            with pytest.raises(ValueError, match="cost matrix is infeasible"):
                linear_sum_assignment(costs)
        else:
            assert total(costs, *linear_sum_assignment(costs)) == pytest.approx(expected)
    assert 100 < refused < 900


def test_any_layout_and_type():
    stack = np.random.default_rng(2).integers(0, 50, (300, 12, 14))
    for costs in (
        stack,
        stack.astype("f4"),
        stack.astype(">f8"),
        (stack * 1.0).T,
        (stack * 1.0)[::-1, ::2, ::-3],
    ):
        rows, columns = linear_sum_assignments(costs)
        for k in (0, len(costs) - 1):
            expected = costs[k][scipy_assignment(costs[k])].sum()
            assert total(costs[k], rows[k], columns[k]) == expected
            assert total(costs[k], *linear_sum_assignment(costs[k])) == expected
    assert linear_sum_assignment([[4, 1], [2, 8]])[1].tolist() == [1, 0]


def test_empty_matrices():
    rows, _ = linear_sum_assignments([np.empty((0, 3)), [[1.0]], np.empty((3, 0))])
    assert rows.lengths.tolist() == [0, 1, 0]
    assert len(linear_sum_assignments([])[0]) == 0
    assert linear_sum_assignments(np.empty((2, 0, 5)))[0].shape == (2, 0)


@pytest.mark.parametrize(("bad", "maximize"), [(np.nan, False), (-np.inf, False), (np.inf, True)])
def test_invalid_costs(bad, maximize):
    costs = np.ones((300, 3, 9))
    costs[290, 2, 8] = bad
    with pytest.raises(ValueError, match=r"^matrix contains invalid numeric entries$"):
        linear_sum_assignment(costs[290], maximize)
    for batch in (costs, list(costs)):
        with pytest.raises(ValueError, match=r"invalid numeric entries \(matrix 290 "):
            linear_sum_assignments(batch, maximize)


def test_what_is_no_real_matrix():
    with pytest.raises(ValueError, match="expected a matrix"):
        linear_sum_assignment([1, 2])
    with pytest.raises(TypeError):
        linear_sum_assignment(np.ones((2, 2), complex))


def test_results_of_single_calls_share_no_memory():
    batch = [np.random.default_rng(k).random((k % 19, 18)) for k in range(1000)]
    results = [linear_sum_assignment(costs) for costs in batch]
    for costs, found in zip(batch, results, strict=True):
        np.testing.assert_array_equal(found, scipy_assignment(costs))
        for indices in found:
            indices[:] = -1
