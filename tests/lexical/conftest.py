import numpy as np
import pytest

from clte_fast.lexicon import load_wordnet


@pytest.fixture(scope="session")
def wordnet(data):
    return load_wordnet()


@pytest.fixture(scope="session")
def labelled_rows(example):
    """Translations, and as many pairs with another pair's target."""
    sources, targets = example
    other = np.random.default_rng(0).permutation(200) + 200
    return [
        (sources[k], targets[k], "YES") if k % 2 else (sources[k], targets[other[k]], "NO")
        for k in range(200)
    ]


@pytest.fixture(scope="session")
def labelled_path(labelled_rows, tmp_path_factory):
    path = tmp_path_factory.mktemp("labelled") / "set.tsv"
    rows = [("text", "hypothesis", "label"), *labelled_rows]
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return path
