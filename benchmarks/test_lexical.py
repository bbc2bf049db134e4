"""The lexical kernels beside their peers, and the lexical methods beside the default scorer.

pytest benchmarks/test_lexical.py --benchmark-timer=time.process_time
"""

import random
import re
from contextlib import chdir
from functools import cache

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from benchmarks import wordnet_peer
from benchmarks.scorer_data import corpus
from clte_fast.cli import main
from clte_fast.evaluation.experiments import LEXICAL
from clte_fast.kernels.edit_distance import edit_distance, edit_distances, encode
from clte_fast.lexicon import load_wordnet

CLASSIC = ["dice", "cosine", "word-order", "char-edit", "pmi", "lsa", "esa", "eurovoc"]


def timed(benchmark, group, work, rounds=9):
    benchmark.group = group
    return benchmark.pedantic(work, rounds=rounds, warmup_rounds=1)


@cache
def sentences():
    pairs = random.Random(0).sample(corpus("nl"), 20_000)
    return [
        [re.findall(r"\w+|\S", text.lower()) for text in side] for side in zip(*pairs, strict=True)
    ]


@cache
def token_lists(name):
    """Real sentences, or `length of vocabulary size` for random ones."""
    if name == "mix":
        return sentences()
    length, size = map(int, name.split(" of "))
    ids = np.random.default_rng(0).integers(size, size=(2, 200_000 // length, length))
    return [[[f"w{id}" for id in row] for row in side] for side in ids]


def packed(rows):
    """RapidFuzz's fastest input: one character for each id, without the surrogates."""
    return ["".join(chr(id + 0x800 * (id >= 0xD800)) for id in row.tolist()) for row in rows]


def by_rapidfuzz(texts, hypotheses, costs=(1, 1, 1)):
    return cpdist(texts, hypotheses, scorer=Levenshtein.distance, scorer_kwargs={"weights": costs})


@pytest.mark.parametrize("ours", [True, False], ids=["clte", "rapidfuzz"])
@pytest.mark.parametrize("costs", [(1, 1, 1), (1, 0, 1), (1, 1, 2), (2, 3, 4)], ids=str)
@pytest.mark.parametrize("name", ["mix", "24 of 50000", "24 of 200", "200 of 5000", "200 of 200"])
def test_encoded(benchmark, name, costs, ours):
    ids = encode(*token_lists(name))
    strings = list(map(packed, ids))
    works = [lambda: by_rapidfuzz(*strings, costs), lambda: edit_distances(*ids, costs)]
    found = timed(benchmark, f"edit distance, {name}, {costs}", works[ours])
    assert found.tolist() == works[not ours]().tolist()


@pytest.mark.parametrize("ours", [True, False], ids=["clte", "rapidfuzz"])
@pytest.mark.parametrize("calls", ["batch", "single"])
def test_token_lists(benchmark, calls, ours):
    if calls == "batch":
        functions = by_rapidfuzz, edit_distances
        works = [lambda f=f: f(*sentences()) for f in functions]
    else:
        functions = Levenshtein.distance, edit_distance
        works = [lambda f=f: list(map(f, *sentences())) for f in functions]
    found = timed(benchmark, f"edit distance, token lists, {calls}", works[ours])
    assert list(found) == list(works[not ours]())


@cache
def word_pairs(name):
    if name == "lemmas":
        return list(zip(*wordnet_peer.word_pairs(3000), strict=True))
    known = load_wordnet().entries
    words = sorted({word for row in sentences()[0] for word in row if known([word])[0] >= 0})
    return [random.Random(side).choices(words, k=3000) for side in range(2)]


@pytest.mark.parametrize("way", ["batch", "single", "nltk"])
@pytest.mark.parametrize("measure", ["lin", "res", "jcn", "lch", "wup"])
@pytest.mark.parametrize("name", ["words of mix", "lemmas"])
def test_wordnet(benchmark, name, measure, way):
    """The warm-up round leaves NLTK with every synset that it needs in its cache."""
    wordnet, words, measures = load_wordnet(), word_pairs(name), [measure] * 3000
    works = {
        "batch": lambda: wordnet.similarities(*words, measure),
        "single": lambda: list(map(wordnet.similarity, *words, measures)),
        "nltk": lambda: list(map(wordnet_peer.similarity, *words, measures)),
    }
    found = timed(benchmark, f"WordNet, {name}, {measure}", works[way], 2 if way == "nltk" else 9)
    assert found == pytest.approx(works["batch"](), rel=1e-9, abs=1e-9)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("lexical")
    for name, side in zip(("mix.en", "mix.nl"), zip(*corpus("nl"), strict=True), strict=True):
        (path / name).write_text("\n".join(side) + "\n", "utf-8")
    with chdir(path):
        assert main(["train", "mix.en", "mix.nl", "-o", "model", "-q"]) == 0
        yield path


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("method", ["translation", *LEXICAL, *CLASSIC])
def test_command(benchmark, method):
    command = f"score mix.en mix.nl -m model -o scores.tsv --method {method} --threads 1 -q"
    assert timed(benchmark, "clte score on mix", lambda: main(command.split()), rounds=1) == 0
