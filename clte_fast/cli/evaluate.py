"""clte evaluate"""

import json
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

from clte_fast.api import load
from clte_fast.cli import labelled_options, options, syntax_options, tables
from clte_fast.cli.display import Display
from clte_fast.corpus import Corpus
from clte_fast.errors import UsageError
from clte_fast.evaluation import plot, thesis
from clte_fast.evaluation.experiments import LEXICAL, default_sizes, evaluate, learning_curves
from clte_fast.evaluation.labelled import Labelled
from clte_fast.evaluation.metrics import MEASURES
from clte_fast.evaluation.parallel import ParallelRun, judge_parallel
from clte_fast.evaluation.readers import read_labelled, write_labelled
from clte_fast.evaluation.stages import Stages
from clte_fast.evaluation.thresholds import RULES
from clte_fast.methods import METHODS
from clte_fast.model import Model
from clte_fast.output import open_output
from clte_fast.runner import Runner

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
    labelled_options.add_splits(parser)
    add("--seed", type=int, default=0, help="of the folds; default: 0")
    protocol = parser.add_mutually_exclusive_group()
    protocol.add_argument(
        "--curve",
        nargs="*",
        type=positive,
        metavar="PAIRS",
        help="add learning curves, at these training sizes or at six even steps",
    )
    protocol.add_argument(
        "--thesis",
        action="store_true",
        help="the thesis's tables 5.1 to 5.3; with --parallel, table 5.4 and each stage's cost",
    )
    add(
        "--parallel",
        nargs="+",
        metavar="CORPUS",
        help="measure on a parallel corpus, fitting on LABELLED or else on shuffled pairs",
    )
    add("--plot", metavar="FILE", help="draw the learning curves, as .png, .svg or .pdf")
    add("--save-set", metavar="FILE", help="write LABELLED as TSV, joined with its --translation")
    add("--json", action="store_true", help="one object, keyed by method")
    add("-o", "--output", help="default: standard output")
    labelled_options.add_arguments(parser, "with --parallel, the default is to train on CORPUS")


def run(args: Namespace) -> None:
    _check(args)
    stages = Stages()
    methods = args.method or [*LEXICAL, *["synalign"] * bool(args.parser or args.parses)]
    with ExitStack() as stack:
        display = stack.enter_context(Display(args.quiet))
        files = [(args.labelled, args.translation), (args.test, None)]
        sets = [read_labelled(*paths, args.encoding, display) for paths in files if paths[0]]
        corpus = args.parallel and stack.enter_context(
            Corpus(
                *args.parallel,
                languages=args.languages,
                encoding=args.encoding,
                rereadable=not args.model,
            )
        )
        if not args.model:
            with stages.timing("training"):
                model = _trained(args, corpus, display)
        with stages.timing("loading"):
            model = load(args.model) if args.model else model
            # A misspelt name or missing data should not wait for the parser.
            for name in methods:
                model.method(name)
            sets, chunks = labelled_options.with_trees(args, model, sets, display, corpus or ())
        settings = {
            "folds": args.folds,
            "seed": args.seed,
            "threads": args.threads,
            "progress": display,
        }
        if corpus:
            labelled_options.languages(args, model, args.parallel)
            settings |= {"labelled": sets[0] if sets else None, "stages": stages}
            judged = judge_parallel(model, chunks, methods, **settings)
            data, text = _on_parallel(args, judged, stages)
        else:
            settings |= {"test": sets[1] if args.test else None, "repeats": args.repeats}
            data, text = _on_labelled(args, model, sets[0], methods, settings)
    if args.save_set:
        write_labelled(sets[0], args.save_set)
    with open_output(args.output) as out:
        out.write(f"{json.dumps(data, indent=2) if args.json else text}\n".encode())
    if args.thesis and not (args.method or "synalign" in methods):
        display.note("The sixth setting, synalign, needs --parser or --parses.")
    if not args.json:
        intervals = "" if corpus and args.thesis else ", with 95% intervals"
        display.note(f"Measured on {data[methods[0]]['pairs']:,} pairs, in percent{intervals}.")


def _trained(args: Namespace, corpus: Corpus, display: Display) -> Model:
    from clte_fast.training.fresh import train_model

    syntax_options.check(args, corpus.languages)
    with Runner(args.threads) as runner:
        return train_model(corpus, runner, display, corpus.languages)


def _on_parallel(
    args: Namespace, judged: ParallelRun, stages: Stages
) -> tuple[dict[str, Any], str]:
    """The results as JSON's data and as text."""
    with stages.timing("thresholds"):
        results = (judged.by_labelled if judged.labelled else judged.by_folds)(args.threshold)
    data: dict[str, Any] = {name: asdict(result) for name, result in results.items()}
    if not args.thesis:
        return data, tables.measures_table(results, ("recall", "f1", "false_accepts"))
    ways = {"folds": (f"{judged.folds} folds of the corpus", judged.by_folds)}
    if judged.labelled:
        ways["labelled"] = "the labelled set", judged.by_labelled
    parts = []
    for key, (origin, cut) in ways.items():
        with stages.timing("thresholds"):
            by_rule = {each: cut(each) for each in RULES}
        parts.append(f"Table 5.4, with thresholds from {origin}\n{tables.parallel_table(by_rule)}")
        for name in results:
            data[name][key] = {each: asdict(table[name]) for each, table in by_rule.items()}
    costs = stages.costs | {"total": stages.total}
    data["stages"] = {name: asdict(cost) for name, cost in costs.items()}
    parts += ["The thesis's figures are in brackets.", tables.costs_table(costs)]
    return data, "\n\n".join(parts)


def _check(args: Namespace) -> None:
    if not args.labelled and (not args.parallel or args.translation or args.save_set):
        raise UsageError("name a LABELLED file")
    if not (args.model or args.parallel):
        raise UsageError("name a model with -m")
    if args.parallel and (args.test or args.plot or args.repeats > 1 or args.curve is not None):
        raise UsageError("--test, --curve, --plot and --repeats do not apply to --parallel")
    for name in args.method or ():
        syntax_options.require(args, name)
    if args.plot:
        plot.check_plottable(args.plot)
    inputs = [args.test, *(args.parallel or ())]
    labelled_options.check_files(args, inputs, [args.output, args.plot, args.save_set])


def _on_labelled(
    args: Namespace, model: Model, labelled: Labelled, methods: list[str], settings: dict[str, Any]
) -> tuple[dict[str, Any], str]:
    """The results as JSON's data and as text."""
    curves: tables.Curves = {}
    if args.thesis:
        by_rule, curves = thesis.thesis_tables(model, labelled, methods, **settings)
        results = by_rule[args.threshold]
        parts = [
            f"{TITLES[rule]}\n{tables.beside_thesis(table, rule)}"
            for rule, table in by_rule.items()
        ]
        parts.append(
            f"Table 5.3: accuracy by training pairs, theta-avg\n{tables.curves_table(curves, True)}"
        )
        parts.append(
            "The thesis's figures are in brackets; under the best threshold, its higher one."
        )
    else:
        by_rule, settings["threshold"] = {}, args.threshold
        results = evaluate(model, labelled, methods, **settings)
        parts = [tables.measures_table(results, MEASURES)]
        if args.plot or args.curve is not None:
            sizes = args.curve or default_sizes(labelled, None if args.test else args.folds)
            curves = learning_curves(model, labelled, methods, sizes, **settings)
            parts.append(f"Accuracy by training pairs\n{tables.curves_table(curves, False)}")
    if args.plot:
        plot.plot_curves(curves, args.plot)
    data = {name: asdict(metrics) for name, metrics in results.items()}
    for name, entry in data.items():
        if by_rule:
            entry["thresholds"] = {rule: asdict(table[name]) for rule, table in by_rule.items()}
        if curves:
            entry["curve"] = {size: asdict(metrics) for size, metrics in curves[name].items()}
    return data, "\n\n".join(parts)
