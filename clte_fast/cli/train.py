"""clte train"""

from argparse import ArgumentParser, Namespace

from clte_fast.cli import job, options, syntax_options
from clte_fast.errors import UsageError


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    parser.add_argument("-o", "--output", required=True, metavar="MODEL")
    parser.add_argument("-m", "--model", metavar="OLD", help="go on training this model")
    parser.add_argument("--dictionary", metavar="FILE", help="a bilingual word list to start from")
    options.add_aligners(parser, "train this aligner too; the first becomes the model's default")
    syntax_options.add_arguments(parser, treebank=True)
    options.add_common(parser)


def run(args: Namespace) -> None:
    if args.model and args.aligner:
        raise UsageError("a model that goes on training keeps its aligners; leave out --aligner")
    with job.start(args, [args.output]) as running:
        model = running.train(args.aligner)
        model.save(args.output)
    running.display.note(f"Learnt from {model.about.pairs:,} distinct pairs; saved {args.output}.")
