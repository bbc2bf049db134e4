"""clte align"""

import struct
from argparse import ArgumentParser, Namespace

import numpy as np

from clte_fast._core.listings import pharaoh
from clte_fast.alignment import ALIGNERS, SYMMETRIZATIONS
from clte_fast.cli import job, options
from clte_fast.corpus.formats import format_of_path
from clte_fast.corpus.pairs import Pairs
from clte_fast.corpus.results import links_as_json
from clte_fast.errors import UsageError
from clte_fast.output import open_output

COUNTS = "<3q"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_model(parser)
    parser.add_argument("-o", "--output", help="default: standard output")
    parser.add_argument(
        "--tokenized", action="store_true", help="count the input's space-separated tokens"
    )
    parser.add_argument(
        "--jsonl",
        action="store_true",
        help="write JSON Lines, with the tokens and their offsets; the default for -o NAME.jsonl",
    )
    parser.add_argument("--symmetrize", choices=SYMMETRIZATIONS, default="posterior")
    parser.add_argument("--aligner", choices=ALIGNERS, help="default: joint, or the model's own")
    options.add_long_run(parser)
    options.add_common(parser)


def run(args: Namespace) -> None:
    as_json = args.jsonl or format_of_path(args.output) == "jsonl"
    if as_json and args.tokenized:
        raise UsageError("JSON Lines output is for raw text; leave out --tokenized")
    name, tokenized, symmetrize = args.aligner, args.tokenized, args.symmetrize
    totals = np.zeros(3, np.int64)
    with job.start(args, [args.output]) as running:
        model = running.model([name] if name else [], scorer=False)
        model.aligner(name)

        def work(pairs: Pairs) -> bytes:
            """The counts for the summary, and then the text."""
            if as_json:
                tokens = model.tokenizer.encode(pairs, spans=True)
                assert tokens.spans is not None
                links = model.aligner(name).links(tokens, symmetrize)
                text = links_as_json(pairs, tokens.spans, links)
            else:
                links = model.links(pairs, tokenized, symmetrize, name)
                text = pharaoh(links)
            return (
                struct.pack(COUNTS, len(links), len(links.values), np.sum(links.lengths == 0))
                + text
            )

        with open_output(args.output) as out:
            for _, result in running.resumable(work, "Aligning"):
                out.write(result[struct.calcsize(COUNTS) :])
                totals += struct.unpack_from(COUNTS, result)
    running.display.note(
        "Aligned {:,} pairs with {:,} links; {:,} pairs have none "
        "(empty, too long or unrelated).".format(*totals)
    )
