"""The `clte` command: arguments and display only. Each subcommand is a module of this package,
with `add_arguments(parser)` and `run(args)`, and only the one that is asked for is imported."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from clte_fast import __version__
from clte_fast.errors import DataError, UsageError

COMMANDS = {
    "score": "give each pair a score and an entailment label",
    "train": "learn a language pair from a corpus, and save the model",
    "align": "write each pair's word links",
    "filter": "keep the good pairs of a corpus",
    "report": "write an HTML page about a corpus's quality",
    "explain": "show one pair's links, reasons and missing spans",
    "lexicon": "look up, export or import the dictionary and the thesaurus",
    "parse": "parse a file into CoNLL-U",
    "fit": "fit a method on labelled pairs",
    "evaluate": "measure methods on labelled pairs",
    "grid": "measure ALTN with each aligner and symmetrisation",
}


def main(argv: Sequence[str] | None = None) -> int:
    # Nothing here gains from BLAS threads, and starting them costs more than a small job does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Leaving through an exception removes unfinished outputs.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        _run(sys.argv[1:] if argv is None else list(argv))
        sys.stdout.flush()
    except BrokenPipeError:
        _drop_standard_output()
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    except UsageError as error:
        return _fail(f"error: {error}", 2)
    except DataError as error:
        return _fail(f"error: {error}", 1)
    except OSError as error:
        _drop_standard_output()
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"error: {place}{error.strerror or error}", 1)
    except MemoryError:
        return _fail("error: out of memory", 1)
    return 0


def _run(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="clte", description="Is this pair a translation? If not, which side says more?"
    )
    parser.add_argument("--version", action="version", version=f"clte {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:
            command = import_module(f"{__name__}.{name}")
            command.add_arguments(subparser)
            command.run(subparser.parse_intermixed_args(argv[1:]))
            return
    parser.parse_args(argv)


def _fail(message: str, status: int) -> int:
    print(f"clte: {message}", file=sys.stderr)
    return status


def _drop_standard_output() -> None:
    """Python would try to flush it again at exit, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
