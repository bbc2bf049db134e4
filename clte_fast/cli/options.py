"""The options that commands share."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace

from clte_fast.alignment import ALIGNERS
from clte_fast.cli import syntax_options
from clte_fast.corpus import FORMATS, Corpus
from clte_fast.progress import Progress


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def column(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def add_common(parser: ArgumentParser) -> None:
    parser.add_argument("--threads", type=positive, metavar="N", help="default: the CPUs available")
    parser.add_argument("-q", "--quiet", action="store_true", help="no progress and no summary")


def add_corpus(parser: ArgumentParser) -> None:
    parser.add_argument(
        "corpus",
        nargs="+",
        metavar="CORPUS",
        help="two line-aligned files, or one file of pairs, compressed or not; - for standard "
        "input; or opus:NAME/en-nl, to download",
    )
    group = parser.add_argument_group("reading the corpus")
    group.add_argument(
        "--languages",
        nargs=2,
        metavar=("SOURCE", "TARGET"),
        help="default: from the corpus or its suffixes",
    )
    group.add_argument("--format", choices=FORMATS, help="default: by suffix, or by content")
    for side in ("source", "target"):
        group.add_argument(
            f"--{side[0]}col",
            type=column,
            metavar="COLUMN",
            help=f"the {side}'s column: a number from 1, or a name in the header",
        )
    group.add_argument("--header", action=BooleanOptionalAction, help="whether row 1 is a header")
    group.add_argument("--encoding", default="utf-8", help="default: utf-8")
    group.add_argument(
        "--bad-lines",
        choices=("stop", "flag"),
        default="stop",
        help="stop at an unreadable line (the default), or give it the reason bad_line",
    )


def add_model(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("-m", "--model", help="default: train on CORPUS first")
    group.add_argument("--save-model", metavar="MODEL", help="keep the model trained on CORPUS")
    syntax_options.add_arguments(parser, treebank=True)


def add_scheduler(parser: ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="spread the work over Dask workers")


def add_long_run(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--resume", action="store_true", help="go on from where a run to the same -o stopped"
    )
    add_scheduler(parser)


def add_aligners(parser: ArgumentParser, help: str) -> None:
    parser.add_argument("--aligner", choices=ALIGNERS, action="append", default=[], help=help)


def open_corpus(args: Namespace, rereadable: bool, progress: Progress | None = None) -> Corpus:
    return Corpus(
        *args.corpus,
        format=args.format,
        languages=args.languages,
        columns=(args.scol, args.tcol),
        header=args.header,
        encoding=args.encoding,
        bad_lines=args.bad_lines,
        rereadable=rereadable,
        progress=progress,
    )
