"""Print every method's accuracy on every labelled set, as a Markdown table.

    python -m benchmarks.results_table MODELS [--sets NAME ...]

MODELS is a folder with nl.clte, de.clte, es.clte, fr.clte and it.clte; a missing one is trained.
Syntax is measured on the Dutch sets only: there are no parsers at hand for the others.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import clte_fast
from benchmarks.scorer_data import DATA, corpus
from clte_fast.cli.tables import with_interval
from clte_fast.evaluation.experiments import evaluate
from clte_fast.evaluation.readers import read_labelled
from clte_fast.methods import METHODS
from clte_fast.syntax import Parser

SETS = [
    *(f"rte3-dev.en-{language}" for language in ("nl", "de", "fr", "it")),
    "sick-test.en-nl",
    *(f"xnli-dev.en-{language}" for language in ("de", "es", "fr")),
]
WITH_TREES = "combined, with trees"


def model_of(folder, language):
    path = folder / f"{language}.clte"
    if not path.exists():
        sides = zip(*corpus(language), strict=True)
        clte_fast.train(*sides, languages=("en", language)).save(path)
    return clte_fast.load(path)


def parsed(labelled):
    parser, pairs = Parser(f"udpipe:{DATA / 'models' / 'udpipe'}"), labelled.pairs
    trees = parser.parse(list(pairs.sources), "en"), parser.parse(list(pairs.targets), "nl")
    return replace(labelled, pairs=replace(pairs, trees=trees))


def column(model, name):
    """Each method's cell. A method that lacks what it needs has none."""
    names = dict.fromkeys([name.replace("test", "train"), name])
    plain = [read_labelled(DATA / "entailment" / f"{each}.tsv") for each in names]
    with_trees = list(map(parsed, plain)) if name.endswith("nl") else None
    cells = {}
    for row in (*METHODS, WITH_TREES):
        method = row.partition(",")[0]
        try:
            sets = with_trees if row == WITH_TREES or model.method(method).needs_trees else plain
        except (clte_fast.DataError, clte_fast.UsageError):
            continue
        if sets:
            test = sets[1] if len(sets) > 1 else None
            metrics = evaluate(model, sets[0], method, test=test)[method]
            cells[row] = with_interval(metrics, "accuracy")
            cells[row] += f" [{100 * metrics.f1:.1f}]" if test else ""
    return cells


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    args = parser.parse_args()
    args.models.mkdir(exist_ok=True)
    columns = [column(model_of(args.models, name[-2:]), name) for name in args.sets]
    print("| Method |", " | ".join(args.sets), "|")
    print("|---" * (1 + len(columns)) + "|")
    for row in (*METHODS, WITH_TREES):
        if any(row in cells for cells in columns):
            print(f"| {row} |", " | ".join(cells.get(row, "") for cells in columns), "|")


if __name__ == "__main__":
    main()
