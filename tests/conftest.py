import os
from pathlib import Path

import pytest
from hypothesis import settings

import clte_fast
from clte_fast.cli import main

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Without the real data, two short model-written stop lists do for the example corpus.
os.environ["NLTK_DATA"] = str(
    (SHARED / "data" if SHARED.is_dir() else ROOT / "tests") / "nltk_data"
)


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))
    os.environ.pop("CLTE_CACHE", None)


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora, treebanks and models that lies beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("needs ../shared")
    return SHARED / "data"


@pytest.fixture(scope="session")
def example_paths():
    return [ROOT / "examples" / f"cooking.{language}" for language in ("en", "nl")]


@pytest.fixture(scope="session")
def example(example_paths):
    """The example corpus's sources and targets."""
    return [path.read_text("utf-8").splitlines() for path in example_paths]


@pytest.fixture(scope="session")
def example_model(example):
    return clte_fast.train(*example, languages=("en", "nl"))


@pytest.fixture(scope="session")
def model_path(example_model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "the model.clte"
    example_model.save(path)
    return path


@pytest.fixture
def clte(capfd, tmp_path, monkeypatch):
    """Runs the command line in an empty folder, checks its status, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        found = main([str(argument) for argument in arguments])
        printed = capfd.readouterr()
        assert found == status, printed.err
        return printed

    return run


@pytest.fixture(scope="session")
def mix(data):
    """The English-Dutch sources and targets of every real set but FLORES."""
    from benchmarks.scorer_data import corpus

    return [list(side) for side in zip(*corpus("nl"), strict=True)]


@pytest.fixture(scope="session")
def mix_model(mix):
    return clte_fast.train(*mix, languages=("en", "nl"))
