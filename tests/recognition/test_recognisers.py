import json

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import clte_fast
from clte_fast._core import contrasts, network
from clte_fast._core.features import altn
from clte_fast._core.link_features import link_features
from clte_fast.cli import main
from clte_fast.evaluation.readers import label_pairs, write_labelled
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged
from clte_fast.recognition.estimators import EntailmentClassifier, PairFeatures
from clte_fast.recognition.features import Features
from clte_fast.recognition.stacking import fit_stack

METHODS = ["altn", "combined:wordnet=no"]


@pytest.fixture(scope="module")
def four_way(example):
    """Columns of texts, hypotheses and labels, made by adding a sentence or by misaligning."""
    sources, targets = example
    rows = []
    for k in range(0, 400, 4):
        rows += [
            (sources[k], targets[k], "bidirectional"),
            (f"{sources[k + 1]} {sources[k + 500]}", targets[k + 1], "forward"),
            (sources[k + 2], f"{targets[k + 2]} {targets[k + 501]}", "backward"),
            (sources[k + 3], targets[k + 600], "no_entailment"),
        ]
    return [list(column) for column in zip(*rows, strict=True)]


@pytest.fixture(scope="module", params=METHODS)
def fitted(request, example_model, four_way):
    training = label_pairs(*(column[:300] for column in four_way))
    return example_model.fit(training, request.param), request.param


def test_link_features_are_those_of_the_linked_words():
    source, target = Ragged.from_rows([[0] * 4, [], [0]]), Ragged.from_rows([[0] * 3, [0], [0]])
    links = Ragged(np.array([[0, 2], [1, 2], [0, 0]], np.int32), np.array([0, 2, 2, 3]))
    marks = [([1, 1, 0, 0], [0, 0, 1]), ([], [0]), ([1], [1])]
    expected = [[v for side in pair for v in altn(np.array(side, "u1")).values()] for pair in marks]
    np.testing.assert_allclose(link_features(links, source, target), expected)
    with pytest.raises(ValueError, match="outside"):
        link_features(Ragged(links.values + 1, links.offsets), source, target)


def test_a_saved_fit_labels_unseen_pairs_alike_in_any_batch(fitted, four_way, tmp_path):
    model, method = fitted
    texts, hypotheses, labels = (column[300:] for column in four_way)
    model.save(tmp_path / "model")
    scores = clte_fast.load(tmp_path / "model").score(texts, hypotheses, method)
    assert (scores.label == labels).mean() > 0.75
    alone = model.score(texts[7], hypotheses[7], method)
    assert (alone.forward[0], alone.backward[0]) == (scores.forward[7], scores.backward[7])


def test_pairs_that_cannot_be_judged_are_not_entailed(fitted):
    model, method = fitted
    scores = model.score(["", "salt " * 5000], ["zout", "zout"], method)
    assert scores.reason.tolist() == ["empty", "too_long"]
    assert scores.label.tolist() == ["no_entailment"] * 2
    assert not scores.forward.any()
    assert len(model.score([], [], method)) == 0


def test_a_damaged_fit_is_named(fitted):
    model, method = fitted
    section = model.sections[f"fit/{method}"]
    arrays = {name: array.ravel()[1:] for name, array in section.arrays.items()}
    with pytest.raises(clte_fast.DataError, match="damaged"):
        model.with_sections({f"fit/{method}": Section(arrays, section.settings)}).method(method)


@pytest.mark.parametrize("method", METHODS)
def test_two_way_fits_leave_backward_empty(example_model, four_way, method):
    texts, hypotheses, labels = four_way
    with pytest.raises(clte_fast.UsageError, match="fitted first"):
        example_model.score(texts, hypotheses, method)
    entailed = np.isin(labels, ["forward", "bidirectional"])
    labelled = label_pairs(texts, hypotheses, np.where(entailed, "YES", "NO"))
    scores = example_model.fit(labelled, method).score(texts, hypotheses, method)
    assert np.isnan(scores.backward).all()
    assert ((scores.label == "forward") == (scores.forward >= 0.5)).all()
    assert ((scores.label == "forward") == entailed).mean() > 0.85


def test_the_stack_is_calibrated():
    random = np.random.default_rng(0)
    rows = random.normal(size=(3000, 3)).astype(np.float32)
    truth = 1 / (1 + np.exp(-2 * rows[:, 0]))
    classes = np.where(random.random(len(rows)) < truth, 2, 4).astype(np.uint8)
    chances = network.predict(fit_stack(rows, classes, ["source_matched", "a", "b"]), rows)
    assert np.abs(chances[:, 2] - truth).mean() < 0.03
    np.testing.assert_allclose(chances[:, 2] + chances[:, 4], 1, atol=1e-5)


def contrast(source, target):
    """Word k is term, entry and synset k: 0 animal, 1 dog, 2 cat, 3 up, 4 down, 5 chases."""
    senses = Ragged.from_rows([[k] for k in range(6)])
    ancestors = Ragged.from_rows([[0], [1, 0], [2, 0], [3], [4], [5]])
    antonyms = Ragged.from_rows([[], [], [], [4], [3], []])
    words = np.array([[(k, k, contrasts.PLAIN, 1) for k in range(6)]] * 2, contrasts.WORD)
    sides = [Ragged.from_rows([source]), Ragged.from_rows([target])]
    partners = [
        np.array([word if word in other else -1 for word in own], np.int32)
        for own, other in ((source, target), (target, source))
    ]
    gains = [np.zeros(len(side), np.float32) for side in (source, target)]
    contraster = contrasts.Contraster(senses, ancestors, antonyms, np.zeros(6, np.int32))
    row = contraster.measure(words, sides, gains, sides, partners)[0]
    return dict(zip(contrasts.NAMES, row, strict=True))


@pytest.mark.parametrize(
    ("source", "target", "present", "absent"),
    [
        ([1, 5], [0, 5], "target_broader", "source_broader"),
        ([1, 5], [0, 5], "target_all_explained", "source_all_explained"),
        ([0, 5], [1, 5], "target_narrower", "target_all_explained"),
        ([1, 5], [2, 5], "target_siblings", "target_broader"),
        ([1, 3], [1, 4], "target_antonyms", "target_synonyms"),
        ([1, 5, 2], [2, 5, 1], "target_role_swaps", "target_unmatched"),
        ([1, 5, 2], [1, 2, 5], "target_reorderings", "target_role_swaps"),
    ],
)
def test_contrasts(source, target, present, absent):
    found = contrast(source, target)
    assert found[present] > 0
    assert found[absent] == 0


def test_the_feature_matrix_names_numbers_dates_and_names(example_model):
    features = Features(example_model, wordnet=False)
    rows = features(["Add 2 onions"] * 4, [f"Voeg {w} uien toe" for w in (2, 3, 1999, "Xqzzy")])
    assert rows.shape == (4, len(set(features.names)))
    for k, kind in enumerate(("numbers", "dates", "names"), 1):
        column = rows[:, features.names.index(f"target_{kind}_unmatched")]
        assert np.flatnonzero(column > column[0]).tolist() == [k]


def test_estimators_pass_through_scikit_learn(example_model, four_way):
    pairs, labels = list(zip(*four_way[:2], strict=True)), four_way[2]
    own = make_pipeline(
        PairFeatures(example_model, wordnet=False), StandardScaler(), LogisticRegression(C=0.1)
    )
    ours = make_pipeline(EntailmentClassifier(example_model, METHODS[1]))
    for estimator in (own, ours):
        assert cross_val_score(estimator, pairs, labels, cv=2, error_score="raise").min() > 0.75
    assert "target_antonyms" in own.fit(pairs, labels)[0].get_feature_names_out()


def test_the_grid_has_a_cell_for_each_aligner_and_heuristic(example_model, four_way, tmp_path):
    model, labelled, out = (str(tmp_path / name) for name in ("m.clte", "set.tsv", "grid.json"))
    example_model.save(model)
    write_labelled(label_pairs(*four_way), labelled)
    assert main(["grid", labelled, "-m", model, "--json", "-o", out, "-q"]) == 0
    grid = json.loads((tmp_path / "grid.json").read_text())
    assert list(grid["joint"]) == ["intersect", "union", "grow-diag-final-and"]
    assert grid["joint"]["intersect"]["accuracy"] > 0.75
