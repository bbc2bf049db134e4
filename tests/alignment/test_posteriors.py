"""The kernels against a sum over every alignment of tiny pairs."""

from itertools import product

import numpy as np
import pytest

from clte_fast._core.counts import Counts
from clte_fast._core.expectation import expect
from clte_fast._core.lexemes import LEXEME
from clte_fast._core.posteriors import JUMP_WIDTHS, Batch, Posteriors, Table
from clte_fast.ragged import Ragged

UNITS = 6
SMOOTHING, NULL_ODDS = 2.0, 0.3


class Toy:
    """A random model, held as dense arrays. Word id u on side s has key 2 * u + s."""

    def __init__(self, seed, hmm):
        random = np.random.default_rng(seed)
        self.counts = random.exponential(3, (UNITS, UNITS)) * (random.random((UNITS, UNITS)) < 0.6)
        self.frequencies = random.uniform(5, 50, (UNITS, 2))
        self.rates = random.uniform(0.1, 0.9, (UNITS, 2))
        self.jumps = random.dirichlet(np.ones(len(JUMP_WIDTHS) + 1), 2).astype(np.float32)
        counts = Counts(2 * UNITS)
        keys = 2 * np.argwhere(self.counts) + [0, 1]
        counts.add(keys.astype(np.uint32, "C"), self.counts[self.counts > 0].astype(np.float32))
        *rows, totals = counts.freeze(0, 0)
        facts = np.stack([self.frequencies.ravel(), totals, self.rates.ravel()], axis=1)
        table = Table(*rows, facts.astype(np.float32))
        settings = {"smoothing": SMOOTHING, "null_odds": NULL_ODDS, "hmm": hmm, "tension": 0}
        self.kernel = Posteriors(
            (table, table), self.jumps, {**settings, "identity_count": 0, "cognate_count": 0}
        )

    def batch(self, source, target):
        lexemes = np.zeros(UNITS, LEXEME)
        lexemes["piece_count"], lexemes["pieces"]["unit"][:, 0] = 1, np.arange(UNITS)
        return Batch(self.kernel, lexemes, Ragged.from_rows([source]), Ragged.from_rows([target]))

    def emissions(self, side, observed, states):
        """A row per observed word, and each one's weight for null."""
        counts = self.counts.T if side else self.counts
        unigrams = (self.frequencies[:, side] + 1) / (self.frequencies[:, side].sum() + 1)
        table = (counts / unigrams[:, None] + SMOOTHING) / (counts.sum(axis=0) + SMOOTHING)
        return table[np.ix_(observed, states)], NULL_ODDS * (1 - self.rates[observed, side])

    def enumerated(self, side, observed, states):
        """The posteriors, and the expected number of near jumps of each width."""
        emissions, nulls = self.emissions(side, observed, states)
        near, far = dict(zip(JUMP_WIDTHS, self.jumps[side], strict=False)), self.jumps[side, -1]
        size = len(states)

        def near_jump(start, end):
            total = sum(near.get(other - start, 0) for other in range(size))
            return (1 - far) * near.get(end - start, 0) / total

        posteriors, widths, total = np.zeros(emissions.shape), dict.fromkeys(JUMP_WIDTHS, 0), 0
        for first, *rest in product(range(2 * size), *[range(size + 1)] * (len(observed) - 1)):
            # The first word may be null at any place; a later null, `size`, keeps the place.
            place = first % size
            weight = near.get(place + 1, 0) + far / size
            weight *= emissions[0, place] if first < size else nulls[0]
            shares = []
            for j, state in enumerate(rest, 1):
                if state == size:
                    weight *= nulls[j]
                    continue
                jump = near_jump(place, state) + far / size
                shares.append((state - place, near_jump(place, state) / jump))
                weight, place = weight * jump * emissions[j, state], state
            weight *= near.get(size - place, 0) + far / size
            total += weight
            for j, state in enumerate((first, *rest)):
                if state < size:
                    posteriors[j, state] += weight
            for width, share in shares:
                if width in widths:
                    widths[width] += weight * share
        return posteriors / total, np.array(list(widths.values())) / total


def random_pair(seed, lengths):
    random = np.random.default_rng(seed)
    return [random.integers(UNITS, size=length).tolist() for length in lengths]


@pytest.mark.parametrize("lengths", [(1, 1), (1, 4), (3, 3), (4, 5), (2, 9), (9, 2), (3, 5)])
@pytest.mark.parametrize("seed", range(2))
def test_forward_backward_equals_enumeration(lengths, seed):
    toy, pair = Toy(seed, hmm=True), random_pair(seed, lengths)
    batch = toy.batch(*pair)
    _, jumps, _ = expect(batch, True, 0.01, True, False)
    for side, found in enumerate(batch.posteriors(0)):
        posteriors, widths = toy.enumerated(side, pair[side], pair[1 - side])
        np.testing.assert_allclose(found, posteriors, rtol=1e-4, atol=1e-7)
        np.testing.assert_allclose(jumps[side, :-1], widths, rtol=1e-4, atol=1e-7)


@pytest.mark.parametrize("lengths", [(1, 1), (5, 7), (8, 16), (63, 65), (129, 3)])
def test_model_one_equals_its_formula(lengths):
    toy, pair = Toy(0, hmm=False), random_pair(1, lengths)
    for side, found in enumerate(toy.batch(*pair).posteriors(0)):
        emissions, nulls = toy.emissions(side, pair[side], pair[1 - side])
        emissions /= len(pair[1 - side])
        expected = emissions / (emissions.sum(axis=1) + nulls)[:, None]
        np.testing.assert_allclose(found, expected, rtol=1e-4)


@pytest.mark.parametrize("lengths", [(4, 5), (70, 130)])
def test_expected_counts_are_the_products_above_the_floor(lengths):
    pair = random_pair(2, lengths)
    batch = Toy(2, hmm=True).batch(*pair)
    by_source, by_target = batch.posteriors(0)
    products = by_source * by_target.T
    ((keys, values),), _, _ = expect(batch, True, 0.001, False, False)
    places = np.argwhere(products > 0.001)
    assert len(places)
    assert keys.tolist() == [[2 * pair[0][i], 2 * pair[1][j] + 1] for i, j in places]
    np.testing.assert_array_equal(values, products[products > 0.001])


def test_a_sentence_of_the_greatest_length_neither_overflows_nor_underflows():
    for posteriors in Toy(3, hmm=True).batch(*random_pair(3, (2000, 1900))).posteriors(0):
        assert np.all((posteriors.sum(axis=1) > 0.01) & (posteriors.sum(axis=1) < 1.001))


def test_ids_out_of_range_are_refused():
    with pytest.raises(ValueError, match="ids must be"):
        Toy(0, hmm=True).batch([0, UNITS], [1])
