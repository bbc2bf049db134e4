"""What `fit`, `evaluate` and `grid` share: the labelled set, its splits, and the model."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from clte_fast.cli import options, syntax_options
from clte_fast.corpus.languages import languages_of_paths
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.evaluation.labelled import Labelled
from clte_fast.evaluation.thresholds import RULES
from clte_fast.model import Model
from clte_fast.output import check_paths
from clte_fast.progress import Progress

LABELLED_HELP = "a table with the columns text, hypothesis and label, or RTE or SemEval XML"


def add_arguments(parser: ArgumentParser, without_model: str | None = None) -> None:
    parser.add_argument("-m", "--model", required=not without_model, help=without_model)
    parser.add_argument(
        "--translation",
        metavar="FILE",
        help="take the hypotheses from this translation of LABELLED, joined by id",
    )
    parser.add_argument(
        "--threshold",
        choices=RULES,
        default="best",
        help="the rule for similarity methods; best, the default, maximises training accuracy",
    )
    parser.add_argument("--languages", nargs=2, metavar=("TEXT", "HYPOTHESIS"))
    parser.add_argument("--encoding", default="utf-8", help="of tables; default: utf-8")
    syntax_options.add_arguments(parser)
    options.add_common(parser)


def add_splits(parser: ArgumentParser) -> None:
    positive, split = options.positive, parser.add_mutually_exclusive_group()
    split.add_argument("--folds", type=positive, default=4, metavar="N", help="default: 4")
    split.add_argument("--test", metavar="LABELLED2", help="fit on LABELLED and measure on this")
    parser.add_argument(
        "--repeats", type=positive, default=1, metavar="N", help="average over N seeds"
    )


def check_files(
    args: Namespace, inputs: Sequence[str | None], outputs: Sequence[str | None]
) -> None:
    shared = [args.labelled, args.translation, args.model, *syntax_options.input_files(args)]
    check_paths([*shared, *inputs], outputs)


def languages(args: Namespace, model: Model, paths: list[str]) -> Sequence[str] | None:
    """The languages of these files, which must be the model's."""
    named, trained = args.languages or languages_of_paths(paths), model.languages
    if named and trained and tuple(named) != trained:
        raise UsageError(
            f"{model.origin} is for {'-'.join(trained)}, but {' and '.join(paths)} for "
            f"{'-'.join(named)}; use a model of those languages, or name them with --languages"
        )
    return named or trained


def with_trees(
    args: Namespace,
    model: Model,
    sets: list[Labelled],
    progress: Progress,
    corpus: Iterable[Pairs] = (),
) -> tuple[list[Labelled], Iterator[Pairs]]:
    """The sets and then a corpus's chunks, with any trees that the options ask for."""
    named = languages(args, model, [args.labelled] if args.labelled else args.parallel)
    chunks = syntax_options.attach(args, chain((s.pairs for s in sets), corpus), named, progress)
    sets = [replace(labelled, pairs=next(chunks)) for labelled in sets]
    # Reading on is what finds parses that are left over.
    return sets, chunks if corpus else iter(list(chunks))
