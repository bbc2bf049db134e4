import pytest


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
def scores(model, sides):
    return model.score(*sides)
