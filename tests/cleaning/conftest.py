from pathlib import Path

import pytest

import clte_fast
from clte_fast.cli import main

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture(scope="session")
def files():
    return [EXAMPLES / "cooking.en", EXAMPLES / "cooking.nl"]


@pytest.fixture(scope="session")
def sides(files):
    return [path.read_text("utf-8").splitlines() for path in files]


@pytest.fixture(scope="session")
def model(sides):
    return clte_fast.train(*sides, languages=("en", "nl"))


@pytest.fixture(scope="session")
def model_path(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "the model.clte"
    model.save(path)
    return path


@pytest.fixture(scope="session")
def scores(model, sides):
    return model.score(*sides)


@pytest.fixture
def clte(capsys, tmp_path, monkeypatch):
    """Runs the command line in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        found = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert found == status, printed.err
        return printed

    return run
