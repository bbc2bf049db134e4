"""Time every command, method and reader, through each interface, on any corpus.

    python -m benchmarks.survey MODEL corpus.en corpus.nl [--parses EN.conllu NL.conllu]

A process has its CPU time on 10 pairs, on 10,000 and on all, and the cores that the last kept busy:
CPU time over wall time. Calls are those that Python makes for each further pair: near 0 if none
runs per pair. The parses may be of any pairs, and are repeated as far as need be.
"""

import argparse
import compileall
import cProfile
import gzip
import pstats
import tempfile
import time
from contextlib import chdir, suppress
from functools import partial
from html import escape
from itertools import cycle, islice
from pathlib import Path

import clte_fast
from benchmarks.beside_eflomal import CLTE, measured
from clte_fast.cli import main as clte
from clte_fast.cli.syntax_options import TREE_METHODS
from clte_fast.corpus import Corpus
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.evaluation.readers import read_labelled
from clte_fast.methods import METHODS
from clte_fast.syntax import read_trees
from clte_fast.syntax.training import train_nodes

SMALL, MEDIUM = 10, 10_000
# The most pairs for the readers, a Python batch and the tree methods. More only add chunks.
BATCH = 100_000
SINGLES, LABELLED, PARSED = 200, 2000, 400
COMMANDS = [
    "score -o out.tsv",
    "score --score-only -o out.txt",
    "score --append -o out.tsv",
    "score -o out.jsonl",
    "score -o out.tmx",
    "align -o out.txt",
    "align --tokenized -o out.txt",
    "align --symmetrize grow-diag-final-and -o out.txt",
    "align -o out.jsonl",
    "filter -o out.tsv",
    "report -o out.html",
    "evaluate -o out.txt --parallel",
]
LABELLED_COMMANDS = [
    *(f"fit -o out.clte --method {name}" for name in ("lex-nown", "altn", "combined")),
    "evaluate -o out.txt --method lex-nown",
    "grid -o out.txt",
]
FORMATS = ["tsv", "tsv.gz", "csv", "jsonl", "tmx", "parquet", "jrc.xml"]
XML_SPACES = dict.fromkeys(range(32), " ")
# Tokens a side. Longer texts are neighbours joined, and shorter ones are cut.
LENGTHS = [3, 10, 30, 100, 300]
LENGTH_TOKENS = 100_000


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def process(*arguments):
    """A process's milliseconds, and its cores. What it prints is dropped."""
    usage = measured("sh", "-c", 'exec "$@" >/dev/null', "sh", *CLTE, *map(str, arguments))
    return f"{1000 * usage.cpu:,.0f}", f"{usage.cpu / usage.wall:.1f}"


def python_calls(arguments):
    with cProfile.Profile() as profile:
        clte([*arguments, "--threads", "1"])
    return pstats.Stats(profile).total_calls


def write_lines(path, lines):
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)


def write_formats(stem, paths, sides, languages):
    import pyarrow
    from pyarrow import parquet

    for format in ("tsv", "csv", "jsonl", "tmx"):
        with Corpus(*paths) as corpus, corpus.open_records([f"{stem}.{format}"]) as records:
            for pairs in corpus:
                records.write(pairs)
    Path(f"{stem}.tsv.gz").write_bytes(gzip.compress(Path(f"{stem}.tsv").read_bytes(), 1))
    parquet.write_table(pyarrow.table(dict(zip(languages, sides, strict=True))), f"{stem}.parquet")
    write_jrc(stem, sides, languages)


def write_jrc(stem, sides, languages, paragraphs=50):
    """A link file, and beside it documents of about JRC-Acquis's mean length."""
    links = []
    for first in range(0, len(sides[0]), paragraphs):
        names = [f"jrc31990R{stem}_{first}-{language}" for language in languages]
        for name, side in zip(names, sides, strict=True):
            texts = [
                escape(text.translate(XML_SPACES)) for text in side[first : first + paragraphs]
            ]
            body = [f'<p n="{k}">{text}</p>' for k, text in enumerate(texts)]
            write_lines(f"{name}.xml", ["<TEI.2>", *body, "</TEI.2>"])
        group = [f'<link type="1:1" xtargets="{k};{k}"/>' for k in range(len(body))]
        links += [f'<linkGrp xtargets="{";".join(names)}">', *group, "</linkGrp>"]
    write_lines(f"{stem}.jrc.xml", ["<TEI.2>", *links, "</TEI.2>"])


def write_labelled(path, sources, targets):
    """Every other pair gets its neighbour's target, and the label NO."""
    labels = "YES", "NO"
    rows = (f"{text}\t{targets[k - k % 2]}\t{labels[k % 2]}" for k, text in enumerate(sources))
    write_lines(path, ["text\thypothesis\tlabel", *rows])


def texts_of_length(sides, length):
    mean = sum(text.count(" ") + 1 for text in sides[0]) / len(sides[0])
    step = max(round(length / mean), 1)
    starts = range(0, len(sides[0]), step)[: LENGTH_TOKENS // length]
    return [[" ".join(" ".join(s[k : k + step]).split()[:length]) for k in starts] for s in sides]


def trees_of_length(trees, length, step):
    """Each `step` trees as one, cut short. A word whose head is cut takes the next one above."""
    lines = []
    for first in range(0, len(trees) - step + 1, step)[: LENGTH_TOKENS // length]:
        done = 0
        for tree in map(trees.__getitem__, range(first, first + step)):
            kept = min(len(tree.forms), length - done)
            for k in range(kept):
                head = tree.heads[k]
                while head >= kept:
                    head = tree.heads[head]
                words = done + k + 1, tree.forms[k], tree.lemmas[k], tree.tags[k], "_", "_"
                cells = *words, 0 if head < 0 else done + head + 1, tree.relations[k], "_", "_"
                lines.append("\t".join(map(str, cells)))
            done += kept
        lines += [""] if done else ["# text =", ""]
    write_lines("cut.conllu", lines)
    return read_trees("cut.conllu").decode()


class Survey:
    """Its files are in the current folder, named for their number of pairs."""

    def __init__(self, model, corpus, parses, parser, limit):
        self.model, self.parser = clte_fast.load(model), parser
        self.languages = self.model.languages
        self.sides = [[], []]
        for path, side, name in zip(corpus, self.sides, self.files("all"), strict=True):
            with path.open("rb") as file, open(name, "wb") as copy:
                for self.size, line in enumerate(islice(file, limit), 1):
                    copy.write(line)
                    if self.size <= BATCH:
                        side.append(" ".join(line.decode().split()))
        self.batch = len(self.sides[0])
        self.counts = SMALL, min(MEDIUM, self.batch) // 2, min(MEDIUM, self.batch), self.batch
        for count in self.counts:
            for name, side in zip(self.files(count), self.sides, strict=True):
                write_lines(name, side[:count])
        for count in (SMALL * 4, LABELLED):
            write_labelled(f"{count}.labelled.tsv", *(side[:count] for side in self.sides))
        self.trees = parses and self.repeat_parses(parses)
        self.fit_model()

    def files(self, stem):
        return [f"{stem}.{language}" for language in self.languages]

    def repeat_parses(self, paths):
        for side, path in enumerate(paths):
            sentences = path.read_text("utf-8").strip("\n").split("\n\n")
            texts = list(read_trees(path).decode().texts)
            for count in self.counts:
                name = self.files(f"parsed-{count}")[side]
                write_lines(name, islice(cycle(texts), count))
                write_lines(f"{name}.conllu", (f"{s}\n" for s in islice(cycle(sentences), count)))
        names = self.files(f"parsed-{self.batch}")
        self.parsed = [Path(name).read_text("utf-8").split("\n")[:-1] for name in names]
        return tuple(read_trees(f"{name}.conllu").decode() for name in names)

    def fit_model(self):
        """Give the model what each method needs."""
        if self.trees:
            pairs = Pairs.from_strings(*self.parsed, self.trees).take(slice(LABELLED))
            self.model = self.model.with_sections(train_nodes(self.model, [pairs]))
        for name in ("altn", "combined"):
            with suppress(DataError):
                self.model = self.model.fit(read_labelled(f"{LABELLED}.labelled.tsv"), name)
        self.model.save("model")
        self.model = clte_fast.load("model")

    def usable_methods(self):
        """Those that have their trees, and NLTK's data."""
        for name in METHODS:
            with suppress(UsageError, DataError):
                self.score(name, slice(SMALL))
                yield name

    def score(self, name, rows):
        sides, trees = self.sides, None
        if self.trees and name in TREE_METHODS:
            sides, trees = self.parsed, tuple(side.take(rows) for side in self.trees)
        self.model.score(*(side[rows] for side in sides), name, trees=trees, threads=1)

    def command_heading(self, title, most):
        sizes = (f"{count:,} pairs, ms" for count in (SMALL, self.counts[2], most))
        heading(title, *sizes, "Cores", "Calls")

    def command(self, name, words, parsed=False):
        def arguments(count):
            files = self.files(f"parsed-{count}" if parsed else count)
            parses = ["--parses", *(f"{file}.conllu" for file in files)] * parsed
            return [*words.split(), *files, *parses, "-m", "model", "-q"]

        small, half, medium, batch = self.counts
        times = [process(*arguments(count))[0] for count in (small, medium)]
        clte(arguments(small))
        calls = (python_calls(arguments(medium)) - python_calls(arguments(half))) / (medium - half)
        most = process(*arguments(batch if parsed else "all"))
        row(f"`{name}`", *times, *most, f"{max(calls, 0):.1f}")

    def commands(self):
        self.command_heading("Command", self.size)
        for command in COMMANDS:
            self.command(command, command)
        medium, most = (
            process("train", *self.files(n), "-qo", "new") for n in (self.counts[2], "all")
        )
        row("`train`", "-", medium[0], *most, "-")

    def others(self):
        heading("Command", "Input", "ms", "Cores")
        for command in LABELLED_COMMANDS:
            for count in (SMALL * 4, LABELLED):
                timed = process(*command.split(), f"{count}.labelled.tsv", "-m", "model", "-q")
                row(f"`{command}`", f"{min(count, self.batch):,} labelled pairs", *timed)
        source, target = (side[0] for side in self.sides)
        for command, given, arguments in [
            ("explain", "a pair", ["--", source, target]),
            ("explain --json", "a pair", ["--", source, target]),
            ("lexicon -q", "a word", ["--", source.split()[0]]),
            ("lexicon -q --thesaurus", "all words", []),
            ("lexicon -q --export tsv", "all words", []),
        ]:
            row(f"`{command}`", given, *process(*command.split(), "-m", "model", *arguments))
        for count, cache in [(SMALL, "a"), (PARSED, "b"), (PARSED, "b")] if self.parser else ():
            given = f"{count} lines{', cached' * Path(cache).exists()}"
            write_lines(name := self.files("unparsed")[0], self.sides[0][:count])
            row(
                "`parse`",
                given,
                *process("parse", name, "--parser", self.parser, "--cache", cache, "-q"),
            )

    def methods(self):
        names = list(self.usable_methods())
        for parsed in (False, True)[: 1 + bool(self.trees)]:
            self.command_heading("`score --method`", self.batch if parsed else self.size)
            for name in names:
                if (name in TREE_METHODS) == parsed:
                    self.command(name, f"score -o out.tsv --method {name}", parsed)

    def readers(self):
        heading("Reader", f"{SMALL} pairs, ms", "Microseconds a pair")
        for count in (SMALL, self.batch):
            sides = [side[:count] for side in self.sides]
            write_formats(count, self.files(count), sides, self.languages)
        for suffixes in [self.languages, *([format] for format in FORMATS)]:
            _, small, whole = (
                seconds(list, Corpus(*(f"{n}.{s}" for s in suffixes), languages=self.languages))
                for n in (SMALL, SMALL, self.batch)
            )
            name = " ".join(f"corpus.{suffix}" for suffix in suffixes)
            row(name, f"{1000 * small:.1f}", f"{1e6 * whole / self.batch:.2f}")

    def python(self):
        sizes = 1, SMALL, *self.counts[2:]
        heading("Microseconds a pair, by batch size", *(f"{size:,}" for size in sizes))
        works = {name: partial(self.score, name) for name in self.usable_methods()}
        for call in (self.model.align, self.model.explain, self.model.filter):
            works[f"{call.__name__}()"] = lambda rows, call=call: call(
                *(side[rows] for side in self.sides)
            )
        for name, work in works.items():
            cells = []
            for size in sizes:
                total = max(size, SINGLES)
                batches = [slice(k, k + size) for k in range(0, total, size)]
                cells.append(f"{1e6 * seconds(list, map(work, batches)) / total:,.1f}")
            row(f"`{name}`", *cells)

    def lengths(self):
        heading("Nanoseconds a token, by length", *LENGTHS)
        batches = {False: [(texts_of_length(self.sides, length), {}) for length in LENGTHS]}
        if self.trees:
            batches[True] = list(map(self.parsed_of_length, LENGTHS))
        works = {name: partial(self.model.score, method=name) for name in self.usable_methods()}
        for name, work in (works | {"align()": self.model.align}).items():
            cells = []
            for sides, options in batches[name in TREE_METHODS]:
                tokens = sum(text.count(" ") + 1 for side in sides for text in side)
                cells.append(f"{1e9 * seconds(partial(work, *sides, **options)) / tokens:,.0f}")
            row(f"`{name}`", *cells)

    def parsed_of_length(self, length):
        step = max(round(length / self.trees[0].words.lengths.mean()), 1)
        trees = tuple(trees_of_length(side, length, step) for side in self.trees)
        return [list(side.texts) for side in trees], {"trees": trees}


def main():
    parts = ["commands", "others", "methods", "readers", "python", "lengths"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    absolute = lambda text: Path(text).resolve()  # noqa: E731
    parser.add_argument("model", type=absolute)
    parser.add_argument("corpus", nargs=2, type=absolute)
    parser.add_argument("--parses", nargs=2, type=absolute, help="adds the tree methods")
    parser.add_argument("--parser", help="adds `parse`; as there, but with an absolute path")
    parser.add_argument("--pairs", type=int, help="use only the first so many")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    # As an installed package has it.
    compileall.compile_dir(clte_fast.__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        survey = Survey(args.model, args.corpus, args.parses, args.parser, args.pairs)
        for part in args.only:
            getattr(survey, part)()


if __name__ == "__main__":
    main()
