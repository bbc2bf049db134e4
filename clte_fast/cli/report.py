"""clte report"""

from argparse import ArgumentParser, Namespace

from clte_fast.cleaning.report import make_report, title_of
from clte_fast.cli import job, options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_model(parser)
    parser.add_argument("-o", "--output", metavar="PAGE", help="default: standard output")
    parser.add_argument("--title", help="default: the corpus's file names")
    options.add_long_run(parser)
    options.add_common(parser)


def run(args: Namespace) -> None:
    with job.start(args, [args.output]) as running:
        model, corpus = running.model(), running.corpus
        scored = running.scored(model)
        report = make_report(scored, model, args.title or title_of(corpus), corpus.languages)
        report.save(args.output)
    running.display.note(f"Wrote {args.output or 'the report'}.")
