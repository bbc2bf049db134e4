"""clte score"""

from argparse import ArgumentParser, Namespace
from itertools import chain

from clte_fast.cli import job, options
from clte_fast.cli.display import Summary
from clte_fast.corpus import writing
from clte_fast.corpus.pairs import Pairs
from clte_fast.methods import METHODS
from clte_fast.output import open_output
from clte_fast.scores import Scores


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_model(parser)
    parser.add_argument("-o", "--output", help="default: standard output")
    parser.add_argument(
        "--method", default="translation", metavar="NAME", help=f"one of {', '.join(METHODS)}"
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--score-only", action="store_true", help="one number per line")
    form.add_argument("--append", action="store_true", help="each input row, then its score")
    options.add_common(parser)


def run(args: Namespace) -> None:
    summary = Summary()
    with job.start(args, [args.output]) as running:
        method = running.model().method(args.method)

        def work(pairs: Pairs) -> tuple[Scores, bytes]:
            scores = method.score(pairs)
            if args.append:
                return scores, writing.appended(pairs, scores)
            return scores, (writing.score_column if args.score_only else writing.score_table)(
                scores
            )

        with open_output(args.output) as out:
            results = running.map(work, "Scoring")
            # Nothing is written until the corpus proves readable, and its header is known.
            first = [*filter(None, [next(results, None)])]
            if not (args.append or args.score_only):
                out.write(writing.SCORE_HEADER)
            elif args.append and running.corpus.header_record is not None:
                out.write(running.corpus.header_record + b"\tscore\n")
            for scores, text in chain(first, results):
                out.write(text)
                summary.add(scores)
    running.display.note(str(summary))
