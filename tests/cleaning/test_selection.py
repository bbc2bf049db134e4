"""The streaming selection, against one that sorts the whole corpus."""

from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clte_fast import DataError, Scores, UsageError
from clte_fast._core.digests import hashes, word_counts
from clte_fast.cleaning import duplicates, selection
from clte_fast.cleaning.rules import Rules
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.scores import LABELS, Reason

texts = st.sampled_from(["", "a", "A!", "a b", "b 1", "b 2", "a b c d"])
rows = st.tuples(texts, texts, st.sampled_from([0, 1, 2900, 4999, 5000, 10000]), st.integers(1, 4))
budgets = st.one_of(
    st.just({}),
    st.fixed_dictionaries({"keep_percent": st.sampled_from([0, 10, 33.3, 50, 100])}),
    st.fixed_dictionaries(
        {"keep_words": st.integers(0, 40), "words_side": st.sampled_from(["source", "target"])}
    ),
)
others = st.fixed_dictionaries(
    {},
    optional={
        "min_score": st.sampled_from([0, 0.00005, 0.29, 0.5, 1]),
        "keep_labels": st.lists(st.sampled_from(LABELS[1:].tolist()), max_size=3),
        "drop_duplicates": st.sampled_from([True, "words", "source", "target"]),
    },
)


def chunked(corpus, size):
    for start in range(0, len(corpus) or 1, size):
        part = corpus[start : start + size]
        sources, targets, steps, labels = ([row[k] for row in part] for k in range(4))
        score, labels = np.float32(steps) / 10000, np.uint8(labels)
        reasons = np.uint8(Reason.OMISSION * (labels == 2))
        yield Pairs.from_strings(sources, targets), Scores(score, score, score, labels, reasons)


def streamed(corpus, size, rules, again=None):
    chunks = [pairs for pairs, _ in chunked(corpus if again is None else again, size)]
    selected = selection.select(chunked(corpus, size), chunks, rules, Runner(1), Progress())
    return selection.Selection.concatenate([part for _, part in selected])


def by_sorting(corpus, rules):
    def key(source, target):
        if rules.drop_duplicates == "words":
            return tuple("".join(filter(str.isalpha, side.lower())) for side in (source, target))
        return {"source": source, "target": target, True: (source, target)}[rules.drop_duplicates]

    lowest = rules.min_score
    if lowest is None:
        ranked = rules.keep_percent is not None or rules.keep_words is not None
        lowest = 0 if ranked or rules.keep_labels else 0.5
    room = float("inf") if rules.keep_words is None else rules.keep_words
    if rules.keep_percent is not None:
        room = round(Fraction(str(rules.keep_percent)) * len(corpus) / 100)
    reasons, seen = [""] * len(corpus), set()
    for k in sorted(range(len(corpus)), key=lambda k: -corpus[k][2]):
        source, target, step, label = corpus[k]
        if step / 10000 < lowest:
            reasons[k] = "low_score"
        elif rules.keep_labels and LABELS[label] not in rules.keep_labels:
            reasons[k] = "other_label"
        elif rules.drop_duplicates and key(source, target) in seen:
            reasons[k] = "duplicate"
            continue
        else:
            seen.add(rules.drop_duplicates and key(source, target))
            words = (source if rules.words_side == "source" else target).split()
            room -= 1 if rules.keep_words is None else len(words)
            reasons[k] = "outranked" if room < 0 else ""
        if reasons[k] and label == 2:
            reasons[k] = "omission"
    return reasons


@pytest.mark.parametrize("run", [1, 7, 1000])
@given(corpus=st.lists(rows, max_size=40), size=st.integers(1, 12), budget=budgets, other=others)
def test_selection_equals_sorting(run, corpus, size, budget, other):
    rules = Rules(**budget, **other)
    with patch.object(duplicates, "RUN", run), patch.object(selection, "BLOCK", 5):
        found = streamed(corpus, size, rules)
    assert found.reason.tolist() == by_sorting(corpus, rules)
    assert sum(found.counts.values()) == len(corpus)


def test_many_keys_reach_every_part():
    numbers = np.random.default_rng(0).integers(0, 20_000, 50_000)
    with patch.object(duplicates, "RUN", 4000):
        corpus = [(str(number), "x", 9000, 1) for number in numbers]
        found = streamed(corpus, 1500, Rules(drop_duplicates=True))
    assert np.flatnonzero(found.keep).tolist() == sorted(np.unique(numbers, return_index=True)[1])


def test_sides_are_not_confused_in_a_key():
    corpus = [(*pair, 9000, 1) for pair in [("a", "b"), ("b", "a"), ("ab", ""), ("", "ab")]]
    assert streamed(corpus, 4, Rules(drop_duplicates=True)).keep.all()


@pytest.mark.parametrize(("count", "change"), [(2, "shrank"), (4, "grew")])
def test_a_corpus_that_changes_between_passes(count, change):
    row = ("a", "b", 9000, 1)
    with pytest.raises(DataError, match=change):
        streamed([row] * 3, 2, Rules(keep_percent=50), [row] * count)


@pytest.mark.parametrize(
    "rules",
    [
        {"min_score": 50},
        {"min_score": float("nan")},
        {"keep_percent": 101},
        {"keep_words": -1},
        {"keep_percent": 5, "keep_words": 5},
        {"keep_labels": "good"},
        {"words_side": "en"},
        {"drop_duplicates": "near"},
    ],
)
def test_impossible_rules(rules):
    with pytest.raises(UsageError):
        Rules(**rules)


@given(st.lists(st.binary(max_size=70) | st.text(" \t\r\nab", max_size=70).map(str.encode)))
def test_digests(strings):
    strings = [*strings, *strings[:2], *(text + b"\0" for text in strings[:2])]
    packed = Texts.from_bytes(strings)
    assert word_counts(packed).tolist() == [len(text.split()) for text in strings]
    found = hashes(packed).tolist()
    assert len(set(found)) == len(set(strings)) == len(set(zip(found, strings, strict=True)))


@pytest.mark.parametrize("digest", [hashes, word_counts])
@pytest.mark.parametrize(("starts", "ends"), [([0], [4]), ([-1], [2]), ([2], [1]), ([0, 1], [1])])
def test_digests_check_offsets(digest, starts, ends):
    with pytest.raises(ValueError, match=r"offsets|differ"):
        digest(Texts(b"abc", np.int64(starts), np.int64(ends)))
