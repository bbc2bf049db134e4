"""clte score"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from clte_fast.cli import job, options, syntax_options
from clte_fast.cli.display import Summary
from clte_fast.corpus import results
from clte_fast.corpus.formats import format_of_path
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.methods import METHODS, split_name
from clte_fast.model import Model
from clte_fast.output import open_output
from clte_fast.scores import RECORD, Scores


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_model(parser)
    parser.add_argument("-o", "--output", help="default: standard output")
    parser.add_argument(
        "--method", default="translation", metavar="NAME", help=f"one of {', '.join(METHODS)}"
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--score-only", action="store_true", help="one number per line")
    form.add_argument(
        "--append", action="store_true", help="each input record with its score; so is -o NAME.tmx"
    )
    form.add_argument(
        "--jsonl",
        action="store_true",
        help="write JSON Lines, with each pair's spans; the default for -o NAME.jsonl",
    )
    options.add_long_run(parser)
    options.add_common(parser)


def run(args: Namespace) -> None:
    summary = Summary()
    format = "jsonl" if args.jsonl else format_of_path(args.output)
    if format == "parquet" and not args.append:
        raise UsageError("scores are written to Parquet as a column of the input; add --append")
    append = args.append or (format == "tmx" and not args.score_only)
    split_name(args.method)  # so that a slip does not cost a training run
    syntax_options.require(args, args.method)
    with job.start(args, [args.output]) as running:
        if append and not args.model:
            running.corpus.check_outputs([args.output], scored=True)
        model = running.model()
        if append:
            with running.corpus.open_records([args.output], scored=True) as records:
                for pairs, scores in running.scored(model, args.method):
                    records.write(pairs, scores.score)
                    summary.add(scores)
        else:
            rows = _rows(running, model, "numbers" if args.score_only else format)
            with open_output(args.output) as out:
                for judged, text in rows:
                    out.write(text)
                    if judged is not None:
                        summary.add(judged)
    running.display.note(str(summary))


def _rows(
    running: job.Job, model: Model, format: str | None
) -> Iterator[tuple[Scores | None, bytes]]:
    if format == "jsonl" and running.args.method == "translation":

        def explain(pairs: Pairs) -> bytes:
            found = model.scorer.explain(pairs)
            return bytes(found.scores) + results.scores_as_json(found.scores, found.spans)

        for pairs, packed in running.resumable(explain, "Scoring"):
            yield Scores.from_bytes(packed, len(pairs)), packed[len(pairs) * RECORD.itemsize :]
        return
    scored = running.scored(model, running.args.method)
    separator = b"," if format == "csv" else b"\t"
    if format not in ("numbers", "jsonl"):
        running.corpus.begin()  # no header for a corpus that cannot be read
        yield None, results.SCORE_HEADER.replace(b"\t", separator)
    for _, scores in scored:
        if format == "numbers":
            yield scores, results.score_column(scores)
        elif format == "jsonl":
            yield scores, results.scores_as_json(scores)
        else:
            yield scores, results.score_table(scores, separator)
