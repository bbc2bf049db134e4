"""Filtering and reporting beside plain scoring, as whole commands on one thread.

pytest benchmarks/test_cleaning.py --benchmark-timer=time.process_time
"""

from contextlib import chdir

import pytest

from benchmarks.scorer_data import corpus
from clte_fast.cli import main

KEPT = "-o kept.en -o kept.nl"
COMMANDS = {
    "score": "score -m model -o again.tsv",
    "filter": f"filter -m model {KEPT} --rejects rejects.tsv",
    "budget": f"filter -m model {KEPT} --keep-words 3000000 --drop-duplicates",
    "near duplicates": f"filter -m model {KEPT} --duplicates-by words",
    "saved scores": f"filter --scores scores.tsv {KEPT}",
    "report": "report -m model -o report.html",
}


def run(command):
    assert main([*command.split(), "mix.en", "mix.nl", "--threads", "1", "--quiet"]) == 0


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("cleaning")
    for name, side in zip(("mix.en", "mix.nl"), zip(*corpus("nl"), strict=True), strict=True):
        (path / name).write_text("\n".join(side) + "\n", "utf-8")
    with chdir(path):
        run("score --save-model model -o scores.tsv")
        yield path


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("name", COMMANDS)
def test_command(benchmark, name):
    benchmark.pedantic(run, [COMMANDS[name]], rounds=2)
