import pytest

from tests.fuzz.fuzzers import run

CASES = {
    "tokenizer": 400,
    "conllu": 400,
    "model": 60,
    "tmx": 400,
    "jrc": 1000,
    "tables": 400,
    "json": 4000,
}


@pytest.mark.parametrize("target", CASES)
def test_a_short_seeded_run_finds_nothing(target, tmp_path):
    read, refused = run(target, tmp_path, cases=CASES[target])
    # A fuzzer whose every case is refused at the door would test little.
    assert read > CASES[target] // 20
    assert refused or target == "tokenizer"
