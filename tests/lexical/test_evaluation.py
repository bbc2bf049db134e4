import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

import clte_fast
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError
from clte_fast.evaluation.experiments import LEXICAL
from clte_fast.evaluation.folds import cross_validation
from clte_fast.evaluation.labelled import Scheme
from clte_fast.evaluation.metrics import Metrics, confusion_of
from clte_fast.evaluation.parallel import ParallelRun, judge_parallel
from clte_fast.evaluation.readers import label_pairs, read_labelled
from clte_fast.evaluation.thresholds import Threshold
from clte_fast.scores import Label

METHOD = "lex-ed-101"


def test_the_two_rules_of_the_thesis():
    values, truth = np.array([0.1, 0.3, 0.4, 0.6, 0.9]), np.array([0, 1, 1, 0, 1], bool)
    assert Threshold.fit(values, truth, "min").theta == 0.3
    threshold = Threshold.fit(values, truth, "avg")
    assert threshold.theta == pytest.approx(0.45)
    probabilities, verdicts = threshold.decide(values)
    assert verdicts.tolist() == (probabilities >= 0.5).tolist() == [False, False, False, True, True]


@given(st.lists(st.tuples(st.integers(0, 8), st.booleans()), max_size=20))
def test_no_cut_beats_the_best(rows):
    values, truth = map(np.array, zip((3, True), (5, False), *rows, strict=True))
    _, verdicts = Threshold.fit(values / 8, truth).decide(values / 8)
    assert (verdicts == truth).sum() == max(((values >= cut) == truth).sum() for cut in range(10))


@pytest.mark.parametrize("scheme", Scheme)
def test_metrics_equal_scikit_learn(scheme):
    rng = np.random.default_rng(0)
    truth, noise = rng.integers(1, 5, (2, 1000), np.uint8)
    truth, predicted = (
        scheme.reduce(truth),
        scheme.reduce(np.where(rng.random(1000) < 0.5, truth, noise)),
    )
    metrics = Metrics.of(confusion_of(truth, predicted), scheme)
    positive = {"two-way": [Label.FORWARD], "translation": [Label.BIDIRECTIONAL]}.get(scheme)
    expected = precision_recall_fscore_support(truth, predicted, labels=positive, average="macro")
    assert (metrics.precision, metrics.recall, metrics.f1) == pytest.approx(expected[:3])
    p = accuracy_score(truth, predicted)
    assert metrics.accuracy == p
    margin = 1.96 * np.sqrt(p * (1 - p) / 1000)
    assert metrics.intervals["accuracy"] == pytest.approx((p - margin, p + margin), abs=0.003)


def test_folds_are_seeded_stratified_and_disjoint():
    texts = list(map(str, range(42)))
    labelled = label_pairs(texts, texts, [k < 8 for k in range(42)])

    def tested(seed):
        return [list(test.pairs.sources) for _, test in cross_validation(labelled, 4, seed)]

    assert tested(1) == tested(1) != tested(2)
    assert sorted(text for fold in tested(1) for text in fold) == sorted(texts)
    for training, test in cross_validation(labelled, 4, 1):
        assert test.forward.sum() == 2
        assert sorted([*training.pairs.sources, *test.pairs.sources]) == sorted(texts)


def test_a_two_way_fit_fills_the_label_and_forward(
    clte, model_path, labelled_path, example, tmp_path
):
    clte("fit", labelled_path, "-m", model_path, "--method", METHOD, "-o", tmp_path / "fitted")
    model, (sources, targets) = clte_fast.load(tmp_path / "fitted"), example
    scores = model.score([sources[1], sources[1], ""], [targets[1], targets[500], "x"], METHOD)
    assert scores.label.tolist() == ["forward", "no_entailment", "no_entailment"]
    assert scores.forward[0] > 0.5 > scores.forward[1]
    assert np.isnan(scores.backward).all()
    assert model.score(sources[1], targets[1], f"{METHOD}:insert=1.0").label == "forward"
    assert model.score(sources[1], targets[1], f"{METHOD}:insert=2").label == ""


def test_a_four_way_fit_learns_both_directions(example_model, example):
    (s, t), rows = example, []
    for k in range(60):
        more = f"{s[k]} {s[k + 300]} {s[k + 400]}", f"{t[k]} {t[k + 300]} {t[k + 400]}"
        rows += [(s[k], t[k], "bidirectional"), (more[0], t[k], "forward")]
        rows += [(s[k], more[1], "backward"), (s[k], t[k + 600], "no_entailment")]
    metrics = example_model.evaluate(label_pairs(*zip(*rows, strict=True)), METHOD)[METHOD]
    assert metrics.accuracy > 0.7
    assert set(metrics.confusion) == {"bidirectional", "forward", "backward", "no_entailment"}


def test_the_test_set_is_not_fitted_on(example_model, labelled_rows):
    texts, hypotheses, labels = zip(*labelled_rows, strict=True)
    right, flipped = (label_pairs(texts, hypotheses, each) for each in (labels, labels[::-1]))
    accuracies = [
        example_model.evaluate(right, METHOD, test=t)[METHOD].accuracy for t in (right, flipped)
    ]
    assert accuracies[0] > 0.9
    assert sum(accuracies) == pytest.approx(1)


def test_one_class_is_refused(example_model):
    with pytest.raises(DataError, match="one class only"):
        example_model.fit(label_pairs(["a", "b"], ["c", "d"], [1, 1]), METHOD)
    with pytest.raises(DataError, match="training pairs of one split are of one class"):
        example_model.evaluate(label_pairs([*"abcd"], [*"abcd"], [1, 0, 0, 0]), METHOD)


def test_json_curves_and_plot(clte, model_path, labelled_path, tmp_path):
    pytest.importorskip("matplotlib")
    options = "--method", METHOD, "--json", "--plot", tmp_path / "curve.svg"
    ((name, result),) = json.loads(
        clte("evaluate", labelled_path, "-m", model_path, *options).out
    ).items()
    assert name == METHOD
    for measure in ("accuracy", "precision", "recall", "f1"):
        low, high = result["intervals"][measure]
        assert 0.8 < low <= result[measure] <= high <= 1
    assert list(result["curve"]) == ["25", "50", "75", "100", "125", "150"]
    assert result["curve"]["150"]["accuracy"] == result["accuracy"]
    assert METHOD in (tmp_path / "curve.svg").read_text()


@pytest.mark.parametrize("with_labels", [False, True])
def test_the_parallel_protocol(
    clte, model_path, labelled_path, example_paths, example, with_labels
):
    options = "-m", model_path, "--method", METHOD, "--json", "--parallel", *example_paths
    best, lowest = (
        json.loads(
            clte("evaluate", *[labelled_path] * with_labels, "--threshold", rule, *options).out
        )[METHOD]
        for rule in ("best", "min")
    )
    assert (best["pairs"], best["precision"]) == (len(example[0]), 1)
    assert lowest["recall"] >= best["recall"] == best["accuracy"] > 0.85
    assert lowest["false_accepts"] >= best["false_accepts"]
    assert 0 < best["false_accepts"] < 0.1


def test_table_5_4_from_a_corpus_alone(clte, example_paths):
    command = "evaluate", "--thesis", "--method", METHOD, "--parallel", *example_paths
    data = json.loads(clte(*command, "--json").out)
    rules = data[METHOD]["folds"]
    assert rules["min"]["recall"] > rules["avg"]["recall"] > rules["avg"]["false_accepts"]
    assert rules["best"]["recall"] == data[METHOD]["recall"]
    *stages, total = (cost["cpu_seconds"] for cost in data["stages"].values())
    assert {"training", "reading", METHOD, "thresholds"} < data["stages"].keys()
    assert 0 < sum(stages) <= total
    assert sum(line.startswith(METHOD) for line in clte(*command).out.splitlines()) == 3 + 1


@pytest.mark.parametrize("rule", ["min", "avg", "best"])
def test_parallel_thresholds_are_those_of_fit(example_model, example, labelled_path, rule):
    labelled, chunks = read_labelled(labelled_path), Pairs.from_strings(*example).chunks()
    labels = example_model.fit(labelled, METHOD, rule).score(*example, METHOD).label
    run = judge_parallel(example_model, chunks, METHOD, labelled=labelled)
    expected = np.mean(np.asarray(labels) != "no_entailment")
    assert run.by_labelled(rule)[METHOD].recall == pytest.approx(expected)


def test_a_fold_does_not_set_its_own_threshold():
    """Only the fold with the lowest true pair has a theta-min above it. NaN is a refusal."""
    own = np.arange(40) < 20
    values = np.where(own, 0.9, 0.1).astype(np.float32)
    values[:2] = 0.5, np.nan
    found = ParallelRun({"m": values}, own, Scheme.TRANSLATION, 4, 0, None).by_folds("min")["m"]
    assert (found.recall, found.false_accepts) == (18 / 20, 0)


def test_a_classifier_on_a_parallel_corpus(example_model, example):
    chunks = Pairs.from_strings(*example).chunks()
    found = judge_parallel(example_model, chunks, "translation").by_folds("best")["translation"]
    assert found.pairs == len(example[0])
    assert found.recall > 0.8 > 0.2 > found.false_accepts


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--folds", "1"], 2, "2 folds or more"),
        (["--folds", "999"], 1, "too few for 999 folds"),
        (["--curve", "999"], 2, "from 2 to 150"),
        (["--plot", "curve.doc"], 2, "must end in"),
        (["--method", "triples"], 2, "--parser or --parses"),
        (["--languages", "en", "de"], 2, "is for en-nl"),
    ],
)
def test_bad_requests(clte, model_path, labelled_path, options, status, message):
    command = "evaluate", labelled_path, "-m", model_path, "--method", METHOD
    assert message in clte(*command, *options, status=status).err


def test_the_thesis_tables(clte, model_path, data):
    rte = data / "entailment" / "rte3-dev.en-nl.tsv"
    lines = clte("evaluate", rte, "-m", model_path, "--thesis").out.splitlines()
    assert sum(line.startswith(LEXICAL) for line in lines) == 4 * len(LEXICAL)
    assert "[57.0]" in next(line for line in lines if line.startswith("lex-nown"))


def test_real_pairs_reach_the_thesis(mix_model, data):
    results = mix_model.evaluate(
        read_labelled(data / "entailment" / "rte3-dev.en-nl.tsv"), repeats=3
    )
    for name, published in zip(LEXICAL, (0.535, 0.545, 0.575, 0.56, 0.55), strict=True):
        assert results[name].accuracy >= published
    assert max(metrics.accuracy for metrics in results.values()) >= 0.63
