"""What the default scorer says, with the example's model and with one from real corpora."""

import csv
import unicodedata

import numpy as np
import pytest

import clte_fast
from benchmarks import scorer_data

SOURCE = "The committee approved the report on fishing in the North Sea."
TARGET = "De commissie heeft het verslag over de visserij in de Noordzee goedgekeurd."
MORE = "The vote will take place tomorrow in Strasbourg."


def test_the_example_s_planted_faults_are_found(example, example_model, example_paths):
    scores = example_model.score(*example)
    with example_paths[0].with_suffix(".faults.tsv").open() as table:
        faults = {int(row["line"]) - 1: row for row in csv.DictReader(table, delimiter="\t")}
    assert np.mean([scores.label[k] == row["label"] for k, row in faults.items()]) > 0.9
    assert np.mean([scores.reason[k] == row["fault"] for k, row in faults.items()]) > 0.8
    assert np.delete(scores.score >= 0.5, list(faults)).mean() > 0.98


def test_labels_and_reasons_follow_from_the_probabilities(example, example_model):
    sources, targets = example
    scores = example_model.score(sources * 2, targets + [text[:30] for text in targets])
    good = scores.score >= 0.5
    assert np.array_equal(scores.label == "bidirectional", good)
    assert np.array_equal(scores.reason == "", good)
    only_forward, only_backward = scores.forward - scores.score, scores.backward - scores.score
    others = np.array([only_forward, only_backward, 1 - scores.forward - only_backward])
    chosen = others[scores.label_code[~good] - 2, np.flatnonzero(~good)]
    assert np.all(chosen > others.max(axis=0)[~good] - 1e-3)


def test_a_pair_scores_alike_alone_and_in_any_batch(example, example_model):
    sources, targets = (side[:50] for side in example)
    alone = [example_model.score(*pair).score[0] for pair in zip(sources, targets, strict=True)]
    for threads in (1, 3):
        batch = example_model.score(
            ["x " * 900, *sources * 50], ["y", *targets * 50], threads=threads
        )
        assert batch.score[1:].tolist() == alone * 50


def test_a_pair_is_explained_alike_alone_and_in_a_batch_of_many_chunks(example, example_model):
    sources, targets = (side[:50] for side in example)
    alone = [example_model.explain(*pair) for pair in zip(sources, targets, strict=True)]
    batch = example_model.explain(sources * 400, targets * 400, threads=2)
    assert len(batch.pairs.chunks()) > 1
    assert [batch[k] for k in range(19_950, 20_000)] == alone
    assert any(each.source_spans for each in alone)


def test_case_accents_and_spaces_change_no_score(example, example_model):
    def odd(text):
        return unicodedata.normalize("NFD", text.upper()).replace(" ", "\u00a0").replace("'", "’")

    plain = example_model.score(*example)
    other = example_model.score(*(map(odd, side) for side in example))
    assert np.array_equal(plain.score, other.score)


def test_refused_pairs_and_empty_batches(example_model):
    scores = example_model.score(["", "salt", "salt " * 20_000], ["zout", None, "zout " * 20_000])
    assert scores.reason.tolist() == ["empty", "empty", "too_long"]
    assert scores.score.tolist() == [0, 0, 0]
    assert len(example_model.score([], [])) == 0


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (SOURCE, TARGET),
        ("Article 5", "Artikel 5"),
        ("Amsterdam", "Amsterdam"),
        ("Angela Merkel", "Angela Merkel"),
        ("12.", "12."),
        ("It costs 1,250.50 euros.", "Het kost 1.250,50 euro."),
        ("The shop opens at 10:00 on 06 May.", "De winkel opent op 6 mei om 10.00 uur."),
        ("He worked there in the 1970s.", "Hij werkte daar in de jaren 70."),
        ("The health insurance card is lost.", "De ziekteverzekeringskaart is kwijt."),
        (" ".join([SOURCE] * 55), " ".join([TARGET] * 55)),
        ("I will call you tomorrow.", "Ik bel je morgen op."),
    ],
    ids=lambda text: text[:20],
)
def test_valid_pairs_are_kept(mix_model, source, target):
    assert mix_model.explain(source, target).label == "bidirectional"


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        (SOURCE, SOURCE, "untranslated"),
        (TARGET, SOURCE, "wrong_language"),
        ("The deadline is 30 days.", "De termijn is 60 dagen.", "numbers"),
        ("I do not understand this question.", "Ik begrijp deze vraag.", "mismatch"),
        (SOURCE, "Morgen gaan we met de kinderen naar het strand.", "mismatch"),
        (SOURCE, f"<p>{TARGET}</p>", "markup"),
    ],
)
def test_faults_get_their_reasons(mix_model, source, target, reason):
    assert mix_model.explain(source, target).reason == reason


def test_a_related_third_language(mix_model):
    scores = mix_model.score(*zip(*scorer_data.corpus("de", "flores200"), strict=True))
    assert np.mean(scores.score < 0.5) > 0.95
    assert np.mean(scores.reason == "wrong_language") > 0.85


def test_a_pair_of_600_words_is_judged_like_any_other(mix_model):
    pairs = scorer_data.corpus("nl", "flores200")
    source, target, other = (
        " ".join(pair[side] for pair in pairs[start : start + 28])
        for side, start in ((0, 100), (1, 100), (1, 200))
    )
    scores = mix_model.score([source] * 3, [target, target[: len(target) // 2], other])
    assert scores.label.tolist() == ["bidirectional", "forward", "no_entailment"]


def test_spans_mark_what_the_other_side_lacks(mix_model):
    def spans(source, target):
        found = mix_model.explain(source, target)
        sides = (source, found.source_spans), (target, found.target_spans)
        return found.label, *([text[a:b] for a, b in places] for text, places in sides)

    added = "De stemming vindt morgen plaats in Straatsburg."
    assert spans(f"{SOURCE} {MORE}", TARGET) == ("forward", [MORE], [])
    assert spans(SOURCE, f"{added} {TARGET}") == ("backward", [], [added])
    assert spans("Wait 30 days.", "Wacht 60 dagen.") == ("no_entailment", ["30"], ["60"])
    assert spans(SOURCE, TARGET) == ("bidirectional", [], [])
    assert spans(TARGET, SOURCE) == ("no_entailment", [], [])


def test_human_judgements_of_a_crawl(mix_model):
    pairs, good, _ = scorer_data.judged("paracrawl-v3.en-nl")
    assert scorer_data.auc(good, mix_model.score(*zip(*pairs, strict=True)).score) > 0.92


def test_near_duplicates_are_rejected_and_translations_from_another_domain_kept(mix_model):
    clean = scorer_data.corpus("nl", "flores200")
    for pairs, low, high in (
        (clean, 0.95, 1),
        (scorer_data.noise(clean, [])["near duplicate"], 0, 0.55),
    ):
        assert low < np.mean(mix_model.score(*zip(*pairs, strict=True)).score >= 0.5) < high


def test_training_pairs_are_judged_as_new_ones_are(mix):
    pairs, good, _ = scorer_data.judged("paracrawl-v3.en-nl")
    judged = [list(side) for side in zip(*pairs, strict=True)]
    corpus = [side[::20] for side in mix]
    outside = clte_fast.train(*corpus).score(*judged).score
    inside = clte_fast.train(corpus[0] + judged[0] * 3, corpus[1] + judged[1] * 3).score(*judged)
    assert scorer_data.auc(good, inside.score) > scorer_data.auc(good, outside) - 0.025


def test_a_script_without_spaces(example):
    """Each Dutch word becomes one or two Han characters."""
    random, spellings = np.random.default_rng(0), {}

    def han(text):
        for word in (words := text.lower().strip(".?").split()):
            spellings.setdefault(word, random.integers(0x4E00, 0x5E00, 1 + (len(word) > 4)))
        return "".join(chr(code) for word in words for code in spellings[word]) + "。"

    sources, targets = example[0], [*map(han, example[1])]
    model = clte_fast.train(sources, targets)
    assert np.mean(model.score(sources, targets).score >= 0.5) > 0.85
    assert np.mean(model.score(sources[1:], targets[:-1]).score >= 0.5) < 0.15


def test_judgements_adapt_the_scorer(example, example_model, tmp_path):
    """This user rejects short segments, good translations or not."""
    wanted = np.array([len(text.split()) > 8 for text in example[0]])
    path = tmp_path / "judged.tsv"
    rows = [f"{a}\t{b}\t{good:d}\n" for a, b, good in zip(*example, wanted, strict=True)]
    path.write_text("source\ttarget\tgood\n" + "".join(rows[:300]), "utf-8")
    example_model.fit(clte_fast.read_labelled(path)).save(tmp_path / "fitted.clte")
    fitted = clte_fast.load(tmp_path / "fitted.clte")

    def agreement(model):
        return np.mean(((model.score(*example).score >= 0.5) == wanted)[300:])

    assert agreement(fitted) > 0.88 > agreement(example_model)
    assert fitted.explain(*(side[0] for side in example)).score == pytest.approx(
        fitted.score(*example).score[0]
    )
