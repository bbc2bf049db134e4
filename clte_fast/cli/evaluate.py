"""clte evaluate"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

from clte_fast.api import load
from clte_fast.cli import labelled_options, options
from clte_fast.cli.display import Display
from clte_fast.corpus import Corpus
from clte_fast.errors import UsageError
from clte_fast.evaluation import plot, thesis
from clte_fast.evaluation.experiments import LEXICAL, default_sizes, evaluate, learning_curves
from clte_fast.evaluation.labelled import Labelled
from clte_fast.evaluation.metrics import MEASURES, Metrics
from clte_fast.evaluation.parallel import evaluate_parallel
from clte_fast.evaluation.readers import read_labelled, write_labelled
from clte_fast.methods import METHODS
from clte_fast.model import Model
from clte_fast.output import open_output

Results = Mapping[str, Metrics]
Curves = Mapping[str, Mapping[int, Metrics]]
TITLES = {
    "min": "Table 5.1: theta-min",
    "avg": "Table 5.2: theta-avg",
    "best": "The best threshold",
}


def add_arguments(parser: ArgumentParser) -> None:
    add, positive = parser.add_argument, options.positive
    add("labelled", nargs="?", metavar="LABELLED", help=labelled_options.LABELLED_HELP)
    add(
        "--method",
        action="append",
        metavar="NAME",
        help=f"one of {', '.join(METHODS)}; may be repeated; default: the five lex- settings",
    )
    split = parser.add_mutually_exclusive_group()
    split.add_argument("--folds", type=positive, default=4, metavar="N", help="default: 4")
    split.add_argument("--test", metavar="LABELLED2", help="fit on LABELLED and measure on this")
    add("--seed", type=int, default=0, help="of the folds; default: 0")
    add("--repeats", type=positive, default=1, metavar="N", help="average over N seeds")
    protocol = parser.add_mutually_exclusive_group()
    protocol.add_argument(
        "--curve",
        nargs="*",
        type=positive,
        metavar="PAIRS",
        help="add learning curves, at these training sizes or at six even steps",
    )
    protocol.add_argument("--thesis", action="store_true", help="the thesis's tables 5.1 to 5.3")
    protocol.add_argument(
        "--parallel",
        nargs="+",
        metavar="CORPUS",
        help="measure on a parallel corpus, fitting on LABELLED or else on shuffled pairs",
    )
    add("--plot", metavar="FILE", help="draw the learning curves, as .png, .svg or .pdf")
    add("--save-set", metavar="FILE", help="write LABELLED as TSV, joined with its --translation")
    add("--json", action="store_true", help="one object, keyed by method")
    add("-o", "--output", help="default: standard output")
    labelled_options.add_arguments(parser)


def run(args: Namespace) -> None:
    _check(args)
    model = load(args.model)
    methods = args.method or [*LEXICAL, *["synalign"] * bool(args.parser or args.parses)]
    # A misspelt name or missing data should not wait for the parser.
    for name in methods:
        model.method(name)
    with ExitStack() as stack:
        display = stack.enter_context(Display(args.quiet))
        files = [(args.labelled, args.translation), (args.test, None)]
        sets = [read_labelled(*paths, args.encoding, display) for paths in files if paths[0]]
        corpus = args.parallel and stack.enter_context(
            Corpus(
                *args.parallel, languages=args.languages, encoding=args.encoding, rereadable=False
            )
        )
        sets, chunks = labelled_options.with_trees(args, model, sets, display, corpus or ())
        settings = {
            "folds": args.folds,
            "seed": args.seed,
            "threads": args.threads,
            "progress": display,
        }
        if corpus:
            labelled_options.languages(args, model, args.parallel)
            labelled = sets[0] if sets else None
            accepted = evaluate_parallel(
                model, chunks, methods, labelled=labelled, threshold=args.threshold, **settings
            )
            data = {name: asdict(result) for name, result in accepted.items()}
            text = _table(accepted, ("recall", "f1", "false_accepts"))
        else:
            settings |= {"test": sets[1] if args.test else None, "repeats": args.repeats}
            data, text = _on_labelled(args, model, sets[0], methods, settings)
    if args.save_set:
        write_labelled(sets[0], args.save_set)
    with open_output(args.output) as out:
        out.write(f"{json.dumps(data, indent=2) if args.json else text}\n".encode())
    if not args.json:
        pairs = data[methods[0]]["pairs"]
        display.note(f"Measured on {pairs:,} pairs, in percent, with 95% intervals.")


def _check(args: Namespace) -> None:
    if not args.labelled and (not args.parallel or args.translation or args.save_set):
        raise UsageError("name a LABELLED file")
    if args.parallel and (args.test or args.plot or args.repeats > 1):
        raise UsageError("--test, --plot and --repeats do not apply to --parallel")
    if args.plot:
        plot.check_plottable(args.plot)
    inputs = [args.test, *(args.parallel or ())]
    labelled_options.check_paths(args, inputs, [args.output, args.plot, args.save_set])


def _on_labelled(
    args: Namespace, model: Model, labelled: Labelled, methods: list[str], settings: dict[str, Any]
) -> tuple[dict[str, Any], str]:
    """The results as JSON's data and as text."""
    curves: Curves = {}
    if args.thesis:
        tables, curves = thesis.thesis_tables(model, labelled, methods, **settings)
        results = tables[args.threshold]
        parts = [f"{TITLES[rule]}\n{_beside_thesis(table, rule)}" for rule, table in tables.items()]
        parts.append(f"Table 5.3: accuracy by training pairs, theta-avg\n{_curves(curves, True)}")
        parts.append(
            "The thesis's figures are in brackets; under the best threshold, its higher one."
        )
    else:
        tables, settings["threshold"] = {}, args.threshold
        results = evaluate(model, labelled, methods, **settings)
        parts = [_table(results, MEASURES)]
        if args.plot or args.curve is not None:
            sizes = args.curve or default_sizes(labelled, None if args.test else args.folds)
            curves = learning_curves(model, labelled, methods, sizes, **settings)
            parts.append(f"Accuracy by training pairs\n{_curves(curves, False)}")
    if args.plot:
        plot.plot_curves(curves, args.plot)
    data = {name: asdict(metrics) for name, metrics in results.items()}
    for name, entry in data.items():
        if tables:
            entry["thresholds"] = {rule: asdict(table[name]) for rule, table in tables.items()}
        if curves:
            entry["curve"] = {size: asdict(metrics) for size, metrics in curves[name].items()}
    return data, "\n\n".join(parts)


def _table(results: Results, measures: Sequence[str]) -> str:
    rows = [[name, *(with_interval(each, m) for m in measures)] for name, each in results.items()]
    return aligned([["method", *measures], *rows])


def _beside_thesis(results: Results, rule: str) -> str:
    rows = [["method", *MEASURES, "accuracy's interval"]]
    for name, metrics in results.items():
        values = [getattr(metrics, measure) for measure in MEASURES]
        interval = with_interval(metrics, "accuracy").split()[1]
        rows.append([name, *_beside(values, thesis.published(name, rule)), interval.strip("()")])
    return aligned(rows)


def _curves(curves: Curves, with_thesis: bool) -> str:
    rows = [["method", *map(str, next(iter(curves.values())))]]
    for name, curve in curves.items():
        published = thesis.PUBLISHED_CURVES.get(name, ()) if with_thesis else ()
        rows.append([name, *_beside([metrics.accuracy for metrics in curve.values()], published)])
    return aligned(rows)


def _beside(values: Sequence[float], published: Sequence[float]) -> list[str]:
    return [
        f"{100 * value:.1f}" + (f" [{published[k]:.1f}]" if k < len(published) else "")
        for k, value in enumerate(values)
    ]


def with_interval(metrics: Metrics, measure: str) -> str:
    low, high = metrics.intervals[measure]
    return f"{100 * getattr(metrics, measure):.1f} ({100 * low:.1f}-{100 * high:.1f})"


def aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
