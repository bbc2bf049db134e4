"""clte align"""

from argparse import ArgumentParser, Namespace

import numpy as np

from clte_fast._core.links import pharaoh
from clte_fast.alignment import ALIGNERS, SYMMETRIZATIONS
from clte_fast.cli import job, options
from clte_fast.corpus.languages import suffixes_of
from clte_fast.corpus.pairs import Pairs
from clte_fast.corpus.writing import links_as_json
from clte_fast.errors import UsageError
from clte_fast.output import open_output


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
    options.add_common(parser)


def run(args: Namespace) -> None:
    as_json = args.jsonl or suffixes_of(args.output or "")[:1] == ["jsonl"]
    if as_json and args.tokenized:
        raise UsageError("JSON Lines output is for raw text; leave out --tokenized")
    totals = np.zeros(3, np.int64)
    with job.start(args, [args.output]) as running:
        model = running.model([args.aligner] if args.aligner else [], scorer=False)
        aligner = model.aligner(args.aligner)

        def work(pairs: Pairs) -> tuple[bytes, tuple[int, int, int]]:
            if as_json:
                tokens = model.tokenizer.encode(pairs, spans=True)
                assert tokens.spans is not None
                links = aligner.links(tokens, args.symmetrize)
                text = links_as_json(pairs, tokens.spans, links)
            else:
                links = model.links(pairs, args.tokenized, args.symmetrize, args.aligner)
                text = pharaoh(links)
            return text, (len(links), len(links.values), int(np.sum(links.lengths == 0)))

        with open_output(args.output) as out:
            for text, counts in running.map(work, "Aligning"):
                out.write(text)
                totals += counts
    running.display.note(
        "Aligned {:,} pairs with {:,} links; {:,} pairs have none "
        "(empty, too long or unrelated).".format(*totals)
    )
