"""The syntax methods from CoNLL-U files beside the default scorer, and the parsers' own speed.

    pytest benchmarks/test_syntax_methods.py --benchmark-timer=time.process_time

The first run parses 8,234 pairs with UDPipe. Later ones find them in the parse cache.
"""

from itertools import count

import pytest

from benchmarks.scorer_data import DATA, corpus
from clte_fast.cli import main
from clte_fast.syntax import Parser

LANGUAGES = ("en", "nl")
STRIDE, REPEATS = 43, 12


def clte(*arguments):
    assert main([*map(str, arguments), "--quiet"]) == 0


def write(path, pairs):
    paths = [path.with_suffix(f".{language}") for language in LANGUAGES]
    for side, texts in zip(paths, zip(*pairs, strict=True), strict=True):
        side.write_bytes("".join(f"{text}\n" for text in texts).encode())
    return paths


@pytest.fixture(scope="module")
def pairs():
    return corpus("nl")


@pytest.fixture(scope="module")
def job(pairs, tmp_path_factory):
    """A corpus with its model, and its parses."""
    folder, udpipe = tmp_path_factory.mktemp("syntax"), f"udpipe:{DATA}/models/udpipe"
    texts = write(folder / "sample", pairs[STRIDE - 1 :: STRIDE] * REPEATS)
    for text in texts:
        clte("parse", text, "--parser", udpipe, "-o", f"{text}.conllu")
    parses, model = ["--parses", *(f"{text}.conllu" for text in texts)], folder / "mix.clte"
    clte("train", *write(folder / "mix", pairs), "--parser", udpipe, "-o", model)
    return [*texts, "-m", model], parses


@pytest.mark.parametrize(
    "method", ["translation", "synalign", "tree-edit", "triples", "phrasal", "skeleton"]
)
def test_scoring(benchmark, job, pairs, method, tmp_path):
    inputs, parses = job
    arguments = [*inputs, *parses * (method != "translation"), "--method", method, "--threads", 1]
    benchmark.group = "clte score"
    benchmark.pedantic(clte, ("score", *arguments, "-o", tmp_path / "scores"), rounds=3)
    assert (tmp_path / "scores").read_text().count("\n") == 1 + len(pairs) // STRIDE * REPEATS


@pytest.mark.parametrize("name", ["udpipe", "stanza"])
def test_parsing(benchmark, pairs, name, tmp_path):
    sides, caches = list(zip(*pairs[:: len(pairs) // 250][:250], strict=True)), count()

    def parse(size=None):
        parser = Parser(f"{name}:{DATA}/models/{name}", 1, tmp_path / str(next(caches)))
        return [
            parser.parse(side[:size], code) for side, code in zip(sides, LANGUAGES, strict=True)
        ]

    parse(1)  # loads the models
    benchmark.group = "parsing 250 pairs"
    assert list(map(len, benchmark.pedantic(parse, rounds=1))) == [250, 250]
