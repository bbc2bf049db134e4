"""The cost of the thesis's table 5.4 at full size: six settings, each on own and shuffled pairs.

    python -m benchmarks.table_5_4 MODEL large.en large.nl \\
        --parsed jrc.en jrc.nl jrc.en.conllu jrc.nl.conllu --parser udpipe:models

The lexical settings run on the corpus. Parsing it would take hours, so `synalign` runs on as many
pairs of --parsed, whose files are read, decoded and aligned anew each time round: no result is
reused. Each --parser is timed on a sample of the corpus, and its time projected.
"""

import argparse
import tempfile
import time
from itertools import count

import clte_fast
from clte_fast.cli.tables import costs_table
from clte_fast.corpus import Corpus
from clte_fast.corpus.source import Source
from clte_fast.evaluation.experiments import LEXICAL
from clte_fast.evaluation.parallel import judge_parallel
from clte_fast.evaluation.stages import Stages
from clte_fast.evaluation.thresholds import RULES
from clte_fast.syntax import Parser
from clte_fast.syntax.attaching import with_parses
from clte_fast.syntax.sampling import sample_pairs
from clte_fast.syntax.training import train_nodes


def limited(chunks, size):
    for pairs in chunks:
        yield pairs.take(slice(size))
        if (size := size - len(pairs)) <= 0:
            return


def parsed(paths):
    return with_parses(Corpus(*paths[:2]), list(map(Source, paths[2:])))


def parser_seconds(name, corpus, languages):
    """CPU seconds per pair, once the parser is loaded."""
    sample = sample_pairs(corpus, 256)
    with tempfile.TemporaryDirectory() as cache:
        parser = Parser(name, 1, cache)
        for language in languages:
            parser.parse(["."], language)
        started = time.process_time()
        parser.parse([text for part in sample for text in part.sources], languages[0])
        parser.parse([text for part in sample for text in part.targets], languages[1])
        return (time.process_time() - started) / sum(map(len, sample))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("model")
    parser.add_argument("corpus", nargs=2)
    parser.add_argument("--parsed", nargs=4, required=True, help="two sides, and their parses")
    parser.add_argument("--parser", action="append", default=[])
    parser.add_argument("--pairs", type=int, default=2**62, help="stop after this many")
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()

    stages = Stages()
    with stages.timing("loading"):
        model = clte_fast.load(args.model)
        for name in LEXICAL:
            model.method(name)
    with stages.timing("fitting"):
        model = model.with_sections(train_nodes(model, parsed(args.parsed)))

    def run(chunks, methods):
        judged = judge_parallel(model, chunks, methods, threads=args.threads, stages=stages)
        with stages.timing("thresholds"):
            for rule in RULES:
                judged.by_folds(rule)
        return int(judged.own.sum())

    size = run(limited(Corpus(*args.corpus), args.pairs), LEXICAL)
    run(limited((pairs for _ in count() for pairs in parsed(args.parsed)), size), "synalign")
    print(f"{size:,} pairs and as many shuffled; synalign cycles {args.parsed[0]}, reusing nothing")
    print(costs_table(stages.costs | {"total": stages.total}), flush=True)
    for name in args.parser:
        seconds = parser_seconds(name, Corpus(*args.corpus), model.languages)
        print(f"{name}: {1 / seconds:.0f} pairs a second, so {size * seconds / 3600:.1f} CPU hours")


if __name__ == "__main__":
    main()
