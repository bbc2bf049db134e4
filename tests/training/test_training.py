import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import clte_fast
from benchmarks import scorer_data
from clte_fast.corpus.pairs import Pairs
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.text import Tokenizer
from clte_fast.training.sample import draw_sample


def saved(model, path):
    model.save(path)
    return path.read_bytes()


def test_training_gives_the_same_bytes_on_any_threads_and_instructions(
    example, example_paths, example_model, tmp_path
):
    expected = saved(example_model, tmp_path / "a")
    for threads in (1, 8):
        model = clte_fast.train(*example, languages=("en", "nl"), threads=threads)
        assert saved(model, tmp_path / "b") == expected
    plain = {**os.environ, "CLTE_SIMD": "plain"}
    check = "from clte_fast._core.posteriors import INSTRUCTIONS as used; assert used == 'plain'"
    subprocess.run([sys.executable, "-c", check], env=plain, check=True)
    command = [sys.executable, "-m", "clte_fast", "train", *example_paths, "-o", tmp_path / "c"]
    subprocess.run(command, env=plain, check=True)
    assert (tmp_path / "c").read_bytes() == expected


def test_a_saved_model_scores_as_it_did(example, example_model, tmp_path):
    example_model.save(tmp_path / "model")
    loaded = clte_fast.load(tmp_path / "model")
    assert loaded.languages == ("en", "nl")
    assert np.array_equal(loaded.score(*example).forward, example_model.score(*example).forward)


def test_unusable_and_repeated_pairs_leave_no_trace(example, example_model, tmp_path):
    sources, targets = example
    model = clte_fast.train(
        ["", "Copied here.", *sources, "a " * 3000, *sources],
        ["Leeg.", "Copied here.", *targets, "b", *targets],
        languages=("en", "nl"),
    )
    assert saved(model, tmp_path / "a") == saved(example_model, tmp_path / "b")


@pytest.mark.parametrize("size", [0, 1, 300])
def test_too_few_pairs_are_refused(example, size):
    with pytest.raises(clte_fast.DataError, match=r"too few pairs.*at least 500.*-m MODEL"):
        clte_fast.train(*(side[:size] * 5 for side in example))


def test_a_corpus_that_is_wholly_out_of_step_is_refused(example):
    with pytest.raises(clte_fast.DataError, match="in step"):
        clte_fast.train(example[0][1:], example[1][:-1])


def test_a_corpus_that_is_two_fifths_misaligned(example):
    sources, targets = example
    targets = [*targets[1:440], targets[0], *targets[440:]]
    passed = clte_fast.train(sources, targets).score(sources, targets).score >= 0.5
    assert passed[:440].mean() < 0.15
    assert passed[440:].mean() > 0.9


def test_a_long_corpus_is_sampled_evenly_whatever_its_chunks(example, caplog):
    pairs = Pairs.from_strings(*example)

    def draw(size):
        chunks = (pairs.take(slice(start, start + size)) for start in range(0, len(pairs), size))
        return draw_sample(chunks, Tokenizer(), Runner(1), Progress(), budget=8000)

    sample, read = draw(37)
    assert read == len(pairs)
    assert 7500 < sample.costs.sum() <= 8000
    assert np.bincount(sample.rows * 4 // read).min() > 0.18 * len(sample)
    assert "Training on a sample of" in caplog.text
    other, _ = draw(len(pairs))
    assert np.array_equal(sample.rows, other.rows)
    assert np.array_equal(sample.tokens.source.values, other.tokens.source.values)


def test_a_corpus_that_is_two_fifths_noise(mix):
    clean = list(zip(*mix, strict=True))[::12]
    kinds = scorer_data.noise(clean, scorer_data.corpus("de"))
    noisy = [pair for k, each in enumerate(kinds.values()) for pair in each[k::17][:1800]]
    clean = random.Random(0).sample(clean, len(noisy) * 3 // 2)
    model = clte_fast.train(*zip(*clean + noisy, strict=True))
    flores = scorer_data.corpus("nl", "flores200")
    unseen = scorer_data.noise(flores, scorer_data.corpus("de", "flores200"))

    def kept(pairs):
        return np.mean(model.score(*zip(*pairs, strict=True)).score >= 0.5)

    assert kept(flores) > 0.93
    for kind in ("misaligned", "copy", "third language", "sides swapped", "changed number"):
        assert kept(unseen[kind]) < 0.1, kind


def test_going_on_from_a_model_is_like_training_on_both(example, example_model, tmp_path):
    first = clte_fast.train(*(side[:550] for side in example))
    first.save(tmp_path / "first")
    both = clte_fast.train(*example, model=clte_fast.load(tmp_path / "first"))
    assert both.about.pairs == pytest.approx(example_model.about.pairs, abs=3)
    assert np.array_equal(both.backoff.counts[both.vocabulary.find("salt")] > 0, [True, False])
    assert next(iter(both.lexicon.translations("salt"))) == "zout"

    def agreement(model):
        links = [each.align(*example) for each in (model, example_model)]
        found, wanted = ({(k, *link) for k, row in enumerate(x) for link in row} for x in links)
        return len(found & wanted) / len(found | wanted)

    assert agreement(both) > max(0.9, agreement(first))
    again = clte_fast.train(*example, model=both)
    assert again.about.pairs - both.about.pairs <= 3


def test_the_command_line_goes_on_from_a_model_and_a_word_list(clte, example, example_paths):
    for path, side in zip(("first.en", "first.nl"), example, strict=True):
        Path(path).write_text("\n".join(side[:600]), "utf-8")
    Path("words.tsv").write_text("quince\tkweepeer\n")
    clte("train", "first.en", "first.nl", "--dictionary", "words.tsv", "-o", "first.clte")
    clte("train", *example_paths, "-m", "first.clte", "-o", "both.clte")
    model = clte_fast.load("both.clte")
    assert model.about.pairs > 1090
    assert model.lexicon.translations("quince") == {"kweepeer": 1}
    assert (
        "also an input"
        in clte("train", *example_paths, "-m", "both.clte", "-o", "both.clte", status=2).err
    )


def test_scoring_without_a_model_is_training_and_then_scoring(clte, example_paths, model_path):
    for command in ("score", "align"):
        assert (
            clte(command, *example_paths).out == clte(command, *example_paths, "-m", model_path).out
        )
