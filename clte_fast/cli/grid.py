"""clte grid"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from clte_fast.alignment import ALIGNERS
from clte_fast.api import load
from clte_fast.cli import labelled_options, options
from clte_fast.cli.display import Display
from clte_fast.cli.tables import aligned, with_interval
from clte_fast.evaluation.experiments import evaluate
from clte_fast.evaluation.readers import read_labelled
from clte_fast.output import check_paths, open_output

PUBLISHED_ALIGNERS = ("hmm", "ibm3", "ibm4")
HEURISTICS = ("intersect", "union", "grow-diag-final-and")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("labelled", metavar="LABELLED", help=labelled_options.LABELLED_HELP)
    add("-m", "--model", required=True, help="each of its aligners gets a row")
    labelled_options.add_splits(parser)
    add("--languages", nargs=2, metavar=("TEXT", "HYPOTHESIS"))
    add("--encoding", default="utf-8", help="of tables; default: utf-8")
    add("--json", action="store_true", help="one object, keyed by aligner and by symmetrisation")
    add("-o", "--output", help="default: standard output")
    options.add_common(parser)


def run(args: Namespace) -> None:
    check_paths([args.labelled, args.test, args.model], [args.output])
    model = load(args.model)
    labelled_options.languages(args, model, [args.labelled])
    aligners = [name for name in ALIGNERS if f"aligner/{name}" in model.sections]
    names = {(a, h): f"altn:aligner={a},symmetrize={h}" for a in aligners for h in HEURISTICS}
    with Display(args.quiet) as display:
        results = evaluate(
            model,
            read_labelled(args.labelled, None, args.encoding, display),
            list(names.values()),
            test=read_labelled(args.test, None, args.encoding, display) if args.test else None,
            folds=args.folds,
            repeats=args.repeats,
            threads=args.threads,
            progress=display,
        )
    if args.json:
        data = {a: {h: asdict(results[names[a, h]]) for h in HEURISTICS} for a in aligners}
        text = json.dumps(data, indent=2)
    else:
        rows = [
            [a, *(with_interval(results[names[a, h]], "accuracy") for h in HEURISTICS)]
            for a in aligners
        ]
        text = aligned([["aligner", *HEURISTICS], *rows])
    with open_output(args.output) as out:
        out.write(f"{text}\n".encode())
    if not args.json:
        display.note("Accuracy in percent, with 95% intervals.")
    if missing := [name for name in PUBLISHED_ALIGNERS if name not in aligners]:
        display.note(f"For ALTN's whole grid, train with --aligner {' --aligner '.join(missing)}.")
