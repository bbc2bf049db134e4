"""ALTN's aligners, and the recognisers beside the default scorer, on one thread."""

import pytest

import clte_fast
from benchmarks import scorer_data
from clte_fast.corpus.pairs import Pairs
from clte_fast.evaluation.readers import read_labelled
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.training.fresh import train_model

pytestmark = pytest.mark.skipif(not scorer_data.DATA.is_dir(), reason="needs ../shared")


@pytest.fixture(scope="module")
def model(corpus):
    labelled = read_labelled(scorer_data.DATA / "entailment" / "sick-trial.en-nl.tsv")
    model = clte_fast.train(*corpus, languages=("en", "nl"))
    return model.fit(labelled, "altn").fit(labelled, "combined")


@pytest.mark.parametrize("size", [1, 40_000])
@pytest.mark.parametrize("method", ["translation", "altn", "combined"])
def test_score(benchmark, corpus, model, method, size):
    benchmark.group = f"score {size}"
    batch = [side[-size:] for side in corpus]
    assert len(benchmark(model.score, *batch, method, threads=1)) == size


@pytest.mark.parametrize("aligner", ["hmm", "ibm3", "ibm4"])
def test_train(benchmark, corpus, aligner):
    chunks = Pairs.from_strings(*(side[::5] for side in corpus)).chunks()
    arguments = chunks, Runner(1), Progress(), None, [aligner], False
    assert benchmark.pedantic(train_model, arguments).about.aligner == aligner
