from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, softmax

from clte_fast._core import network
from clte_fast._core.features import NAMES, WORD_UNITS, WORD_WEIGHTS, altn, clues, measure
from clte_fast._core.spans import COST, FLOOR, WANT_STRETCHES, find_spans
from clte_fast._core.verdicts import grade
from clte_fast.corpus.pairs import Pairs
from clte_fast.ragged import Ragged
from clte_fast.scoring.reader import sides
from clte_fast.text import Kind


def test_altn_features_of_a_worked_example():
    # Runs of 3, 1 and 2 aligned words, around gaps of 2 and 2.
    found = altn(np.array([1, 1, 1, 0, 0, 1, 0, 0, 1, 1], np.uint8))
    expected = [0.6, 0.2, 0.3, 0.2, 2, 2, 0.4, 0.8, 6 / 10, 3 / 9, 1 / 8, 0, 0]
    assert list(found.values()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("aligned", "expected"),
    [
        ([1, 1], [1, 0, 1, 0, 2, 0, 0, 0, 1, 1, 1, 1, 1]),
        ([0, 0], [0, 0.5, 0, 1, 0, 2, 0.5, 1, 0, 0, 0, 0, 0]),
        ([], [0] * 13),
    ],
)
def test_altn_features_at_the_edges(aligned, expected):
    assert list(altn(np.array(aligned, np.uint8)).values()) == expected


def test_the_other_features_of_a_worked_example(example_model):
    pairs = Pairs.from_strings("Do not add 30 or 5 zxqv <", "Voeg 60 of 5 zxqv toe.")
    row = example_model.scorer.reader.features(example_model.tokenizer.encode(pairs))[0]
    found = dict(zip(NAMES, row, strict=True))
    exact = {
        "source_numbers": 2 / 8,
        "target_numbers": 2 / 7,
        "source_numbers_missing": 1 / 2.5,
        "numbers_changed": 1,
        "source_identical": 1 / 5.5,
        "target_identical": 1 / 4.5,
        "source_negations": 1,
        "target_negations": 0,
        "source_markup": 1,
        "target_markup": 0,
    }
    assert {name: found[name] for name in exact} == pytest.approx(exact, abs=0.01)
    # Logarithms are read off the exponent, to within 0.06.
    assert found["source_length"] == pytest.approx(np.log(9), abs=0.06)
    assert found["letter_ratio"] == pytest.approx(np.log((18 + 3) / (17 + 3)), abs=0.06)
    assert found["source_missing"] > found["target_missing"]


CLUES = """
word symbol name rarity weight known rate lexical anywhere strength found placed gain left loose
found_around placed_around gain_around left_around loose_around symbol_before symbol_after
loose_opposite pair_found left_opposite letter_excess
"""


@pytest.fixture
def batch(example, example_model):
    """Sides of up to 40 distinct tokens, each after a longer one whose leftovers must not show."""

    def text(side, k):
        words = example_model.tokenizer.split(" ".join(side[k : k + 9]))
        return " ".join(list(dict.fromkeys(words))[: 40 - k])

    texts = [[text(side, k) for k in range(40)] for side in example]
    tokens = example_model.tokenizer.encode(Pairs.from_strings(*texts))
    return example_model.aligner().batch(tokens, example_model.scorer.reader.describe(tokens.words))


def test_a_piece_s_surroundings_equal_convolutions(batch):
    def around(values, itself=0):
        return np.convolve(values, [0.25, 0.5, 1, itself, 1, 0.5, 0.25])[3:-3]

    rows, used = clues(batch)[0], 0
    for k in range(40):
        forward, backward = batch.posteriors(k, True)
        sides = []
        for length in forward.shape:
            sides.append(dict(zip(CLUES.split(), rows[used : used + length].T, strict=True)))
            used += length
        agreement = forward * backward.T
        for own, other, links in zip(sides, sides[::-1], (agreement, agreement.T), strict=True):
            for name in ("found", "placed", "gain", "left", "loose"):
                assert own[f"{name}_around"] == pytest.approx(around(own[name]), abs=1e-4)
            assert own["symbol_before"].tolist() == [0, *own["symbol"][:-1]]
            assert own["symbol_after"].tolist() == [*own["symbol"][1:], 0]
            linked = around(links @ around(other["loose"], 1), 1)
            expected = linked / (around(links.sum(axis=1), 1) + 0.05)
            assert own["loose_opposite"] == pytest.approx(expected, rel=1e-3, abs=1e-3)
    assert used == len(rows)


def test_the_word_model_equals_matrix_products(batch):
    weights = np.random.default_rng(0).normal(0, 0.3, WORD_WEIGHTS).astype(np.float32)
    first, second = weights[: -WORD_UNITS - 1].reshape(-1, WORD_UNITS), weights[-WORD_UNITS - 1 :]
    rows, tokens = clues(batch)
    chances = expit(np.maximum(rows @ first[:-1] + first[-1], 0) @ second[:-1] + second[-1])
    expected = np.zeros(tokens.max() + 1)
    np.maximum.at(expected, tokens, chances)
    absences = measure(batch, np.ones(40, np.uint8), weights, True)[3]
    assert np.concatenate(absences) == pytest.approx(expected, abs=1e-4)
    assert expected.std() > 0.02


def layers(weights, width):
    first, second = np.split(weights.astype(np.float64), [(width + 1) * 32])
    return first.reshape(-1, 32), second.reshape(-1, 8)


def oracle(weights, rows):
    first, second = layers(weights, rows.shape[1])
    hidden = np.maximum(rows @ first[:-1] + first[-1], 0)
    return softmax(hidden @ second[:-1] + second[-1], axis=1)


@pytest.fixture
def toy():
    random = np.random.default_rng(0)
    weights = random.normal(0, 0.3, 6 * 32 + 33 * 8).astype(np.float32)
    return weights, random.normal(size=(64, 5)).astype(np.float32), random


def test_the_network_equals_matrix_products(toy):
    weights, rows, _ = toy
    np.testing.assert_allclose(network.predict(weights, rows), oracle(weights, rows), rtol=1e-4)


def test_a_training_step_goes_against_the_numerical_gradient(toy):
    weights, rows, random = toy
    classes, importance = random.integers(8, size=64).astype("u1"), random.random(64).astype("f4")

    def loss(trial):
        return -(importance * np.log(oracle(trial, rows)[np.arange(64), classes])).sum()

    steps = 1e-6 * np.eye(len(weights))
    gradient = np.array([loss(weights + step) - loss(weights - step) for step in steps]) / 2e-6
    stepped = weights.copy()
    network.fit(stepped, rows, classes, importance, np.arange(64), 0.01, 0)
    clear = np.abs(gradient) > 0.01
    assert clear.mean() > 0.9
    assert np.array_equal(np.sign(weights - stepped)[clear], np.sign(gradient)[clear])


@given(st.lists(st.sampled_from([0, 0.1, 0.4, 0.7]), max_size=8))
def test_stretches_are_the_best_of_all_markings(absences):
    """Found words follow, so that no stretch covers most of the sentence."""
    absences = np.array([1, *absences, *[0] * 5], np.float32)

    def worth(marks):
        return np.dot(marks, absences - FLOOR) - COST * np.sum(np.diff(marks, prepend=0) == 1)

    size, letters = len(absences), np.array([Kind.LETTER], np.uint8)
    tokens = Ragged.from_rows([[0] * size] * 2)
    places = np.array([(k, k + 1) for k in range(size)] * 2, np.int32)
    both, wanted = np.tile(absences, 2), np.array([WANT_STRETCHES, 0], np.uint8)
    spans = Ragged(*find_spans(tokens, places, both, both, wanted, letters, 0 * letters))
    marks = [any(start <= k < end for start, end in spans[0]) for k in range(size)]
    best = max(worth((*head, *[0] * 5)) for head in product((0, 1), repeat=size - 5))
    assert worth(np.array(marks, int)) == pytest.approx(best, abs=1e-5)
    assert not len(spans[1])


def test_grading_equals_its_formulas():
    random = np.random.default_rng(0)
    chances = random.dirichlet([1, *[0.2] * 7], 500)
    features = random.uniform(0, 0.15, (500, len(NAMES))).astype(np.float32)
    features[:, NAMES.index("source_negation_dropped")] *= 10 * random.integers(2, size=500)
    features[::2, NAMES.index("target_negation_dropped")] = 0
    graded = chances.astype(np.float32)
    grade(graded, features)

    absent, negation = (sides(features, name).sum(0) for name in ("absent", "negation_dropped"))
    content, explained = chances[:, 1:4].sum(1), np.exp(-4 * absent)
    odds = np.log(chances[:, 0] / content) - 12 * (absent - 0.135)
    odds -= (negation > 0) * np.interp(negation, [0.675, 1.05], [-1, 2])
    good = (chances[:, 0] + content) * expit(odds)
    of_degree = 1 - chances[:, [4, 5, 7]].sum(1) / (1 - good)
    expected = 0.5 + (good - 0.5) * np.where(good > 0.5, explained, 1 - 0.6 * of_degree * explained)
    assert graded[:, 0] == pytest.approx(expected, abs=1e-4)
    assert graded.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert 0.2 < np.mean(good > 0.5) < 0.8
