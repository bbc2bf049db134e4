"""clte filter"""

import os
from argparse import ArgumentParser, Namespace

from clte_fast.cleaning.filtering import write_selected
from clte_fast.cleaning.rules import DUPLICATES, Rules
from clte_fast.cleaning.saved_scores import SavedScores
from clte_fast.cleaning.selection import select
from clte_fast.cli import job, options
from clte_fast.cli.display import count_rows
from clte_fast.corpus.pairs import SIDES
from clte_fast.errors import UsageError
from clte_fast.scores import LABELS


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_model(parser)
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        metavar="KEPT",
        help="once for each file of the corpus; default: standard output",
    )
    parser.add_argument(
        "--rejects",
        metavar="FILE",
        help="a table of the dropped pairs and the reasons: TSV or .csv",
    )

    rules = parser.add_argument_group("what to keep", "A pair must meet every rule that is given.")
    rules.add_argument(
        "--min-score", type=float, metavar="X", help="default: 0.5, unless there is a --keep rule"
    )
    budget = rules.add_mutually_exclusive_group()
    budget.add_argument(
        "--keep-percent", type=float, metavar="P", help="the best pairs, up to P%% of the input"
    )
    budget.add_argument(
        "--keep-words", type=options.positive, metavar="N", help="the best pairs, up to N words"
    )
    rules.add_argument(
        "--words-side", choices=SIDES, default="source", help="whose words count; default: source"
    )
    rules.add_argument(
        "--keep-label",
        action="append",
        default=[],
        choices=LABELS[1:].tolist(),
        help="pairs with this label; may be repeated",
    )
    rules.add_argument("--drop-duplicates", action="store_true", help="one of each repeated pair")
    rules.add_argument(
        "--duplicates-by",
        choices=DUPLICATES,
        help="drop duplicates that share this; words ignores case, numbers and punctuation",
    )

    saved = parser.add_argument_group("scoring once, and filtering many times")
    saved.add_argument("--save-scores", metavar="FILE", help="also write the table of `clte score`")
    saved.add_argument("--scores", metavar="FILE", help="use these scores, and no model")
    saved.add_argument(
        "--score-column",
        type=options.column,
        metavar="COLUMN",
        help="their column in FILE, or else in CORPUS; default: `score`, or the last",
    )
    options.add_long_run(parser)
    options.add_common(parser)


def run(args: Namespace) -> None:
    rules = Rules(
        min_score=args.min_score,
        keep_labels=args.keep_label,
        keep_percent=args.keep_percent,
        keep_words=args.keep_words,
        words_side=args.words_side,
        drop_duplicates=args.duplicates_by or args.drop_duplicates,
    )
    outputs, saved = args.output or [None], _saved_scores(args)
    written = [*outputs, args.rejects, args.save_scores]
    if [path or "-" for path in outputs].count("-") + written[len(outputs) :].count("-") > 1:
        raise UsageError("only one output can be standard output")
    with job.start(args, written, rules.compares_pairs) as running:
        corpus = running.corpus
        if saved:
            scored = SavedScores(saved, args.score_column, bool(args.keep_label)).beside(corpus)
        else:
            if not args.model:
                corpus.check_outputs(outputs)  # before the training, and not after it
            scored = running.scored(running.model())
        selected = select(scored, corpus, rules, running.runner, running.display)
        counts = write_selected(corpus, selected, outputs, args.rejects, args.save_scores)
    running.display.note(_summary(counts))


def _saved_scores(args: Namespace) -> str | None:
    if args.scores is None and args.score_column is None:
        return None
    if args.model or args.save_model or args.save_scores:
        raise UsageError("saved scores take the place of -m, --save-model and --save-scores")
    if args.scores is None and (len(args.corpus) > 1 or not os.path.isfile(args.corpus[0])):
        raise UsageError("--score-column needs --scores, or a corpus that is one ordinary file")
    if args.scores == "-" and "-" in args.corpus:
        raise UsageError("the corpus and the scores cannot both be standard input")
    return str(args.scores or args.corpus[0])


def _summary(counts: dict[str, int]) -> str:
    total = sum(counts.values())
    return "\n".join([f"Kept {counts['kept']:,} of {total:,} pairs.", *count_rows(counts, total)])
