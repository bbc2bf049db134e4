import os

import pytest

from benchmarks import scorer_data

os.environ.setdefault("NLTK_DATA", str(scorer_data.DATA / "nltk_data"))


@pytest.fixture(scope="session")
def corpus():
    """The sources and targets of every seventh pair of `mix`."""
    return [list(side) for side in zip(*scorer_data.corpus("nl")[::7], strict=True)]
