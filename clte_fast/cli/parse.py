"""clte parse"""

import time
from argparse import ArgumentParser, Namespace

from clte_fast.cli import options
from clte_fast.cli.display import Display
from clte_fast.cli.syntax_options import PARSER_HELP
from clte_fast.corpus.languages import language_of, suffixes_of
from clte_fast.corpus.lines import LineReader
from clte_fast.corpus.source import Source
from clte_fast.errors import UsageError
from clte_fast.output import check_paths, open_output
from clte_fast.syntax.parsers.parser import TOO_LONG, Parser
from clte_fast.syntax.trees import MAX_WORDS

# Parsing takes hours, so a log, which has no bar, gets a line this often.
NOTE_SECONDS = 60


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one segment per line; - is standard input")
    parser.add_argument("--language", help="default: from the file's suffix")
    parser.add_argument(
        "--parser", default="stanza", metavar="NAME[:DIR]", help=f"{PARSER_HELP} (default: stanza)"
    )
    parser.add_argument("-o", "--output", help="default: standard output")
    parser.add_argument(
        "--cache", metavar="DIR", help="default: $CLTE_CACHE, or else ~/.cache/clte_fast"
    )
    parser.add_argument("--encoding", default="utf-8", help="default: utf-8")
    options.add_scheduler(parser)
    options.add_common(parser)


def run(args: Namespace) -> None:
    suffixes = [suffix for suffix in suffixes_of(args.file) if suffix != "txt"]
    language = args.language or (language_of(suffixes[0]) if suffixes else None)
    if not language:
        raise UsageError("the file's suffix names no language; give --language")
    check_paths([args.file], [args.output])
    parser = Parser(args.parser, args.threads, args.cache, args.scheduler)
    lines = LineReader(Source(args.file), args.encoding)
    started = noted = time.perf_counter()
    done = refused = 0
    with Display(args.quiet) as display, open_output(args.output) as out:
        draw = display.stage("Parsing")

        def advance(count: int) -> None:
            nonlocal done, noted
            draw(count)
            done += count
            if time.perf_counter() - noted > NOTE_SECONDS:
                noted = time.perf_counter()
                display.note(f"{done:,} lines are parsed.")

        while count := lines.available():
            first = lines.lines_read + 1
            parses = parser.conllu(lines.take(count)[0], language, advance)
            refused += sum(parse.endswith(f"\n{TOO_LONG}") for parse in parses)
            numbered = (f"# sent_id = {k}\n{parse}\n" for k, parse in enumerate(parses, first))
            out.write("".join(numbered).encode())
    display.note(
        f"Parsed {done:,} lines in {time.perf_counter() - started:.1f} s; "
        f"{done - refused - parser.parsed:,} were repeats, empty or in the cache."
    )
    if refused:
        display.note(f"{refused:,} are too_long (over {MAX_WORDS:,} tokens), and have no words.")
