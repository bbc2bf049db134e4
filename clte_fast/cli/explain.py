"""clte explain"""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from clte_fast.api import load


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", help="the text in the model's first language")
    parser.add_argument("target", help="the text in its second language")
    parser.add_argument("-m", "--model", required=True)
    parser.add_argument("--json", action="store_true", help="one JSON object, with the offsets")


def run(args: Namespace) -> None:
    pair = load(args.model).explain(args.source, args.target)
    if args.json:
        sys.stdout.buffer.write(json.dumps(asdict(pair), ensure_ascii=False).encode() + b"\n")
        return

    from rich.console import Console

    from clte_fast.cleaning.drawing import Drawing

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Rich would end with status 1 on a closed pipe.
    with (console := Console()).capture() as captured:
        console.print(Drawing(pair))
    sys.stdout.write(captured.get())
