import pytest

from clte_fast.cli import main


@pytest.fixture(scope="session")
def files(example_paths):
    return example_paths


@pytest.fixture(scope="session")
def sides(example):
    return example


@pytest.fixture(scope="session")
def model(example_model):
    return example_model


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
