"""The stages of the main job through Python, on one thread. beside_eflomal.py times commands."""

import pytest

import clte_fast
from benchmarks import scorer_data
from clte_fast.corpus.pairs import Pairs

pytestmark = pytest.mark.skipif(not scorer_data.DATA.is_dir(), reason="needs ../shared")


@pytest.fixture(scope="module")
def model(corpus):
    return clte_fast.train(*corpus)


def test_train(benchmark, corpus):
    model = benchmark.pedantic(clte_fast.train, corpus, {"threads": 1}, rounds=3)
    assert model.about.pairs > 0.9 * len(corpus[0])


def test_tokenize(benchmark, corpus, model):
    assert len(benchmark(model.tokenizer.encode, Pairs.from_strings(*corpus))) == len(corpus[0])


@pytest.mark.parametrize("size", [1, 10, 10_000])
@pytest.mark.parametrize("call", ["score", "align", "explain"])
def test_call(benchmark, corpus, model, call, size):
    options = {} if call == "explain" else {"threads": 1}
    batch = [side[:: len(side) // size][:size] for side in corpus]
    assert len(benchmark(getattr(model, call), *batch, **options)) == size
