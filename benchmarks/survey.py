"""Time every command, method and reader, through each interface, on any corpus.

    python -m benchmarks.survey MODEL corpus.en corpus.nl [--parses EN.conllu NL.conllu]

Each row has the CPU time of a whole process on 10 pairs and on --pairs, and the cores that the
latter kept busy. Calls are those that Python makes for each further pair: 0 if none runs per pair.
"""

import argparse
import compileall
import cProfile
import gzip
import pstats
import tempfile
import time
from contextlib import chdir, suppress
from itertools import islice
from pathlib import Path

import clte_fast
from benchmarks.beside_eflomal import CLTE, measured
from clte_fast.cli import main as clte
from clte_fast.cli.syntax_options import TREE_METHODS
from clte_fast.corpus import Corpus
from clte_fast.errors import DataError, UsageError
from clte_fast.methods import METHODS
from clte_fast.syntax import read_trees

SMALL, SINGLES = 10, 200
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
FORMATS = ["tsv", "tsv.gz", "csv", "jsonl", "tmx", "parquet"]
# Tokens a side. Longer texts are neighbours joined, and shorter ones are cut.
LENGTHS = [3, 10, 30, 100, 300]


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


def write_corpus(stem, sides, languages):
    """The pairs in two files, and in each format."""
    import pyarrow
    from pyarrow import parquet

    paths = [f"{stem}.{language}" for language in languages]
    for path, side in zip(paths, sides, strict=True):
        Path(path).write_text("".join(f"{text}\n" for text in side), "utf-8")
    for format in ("tsv", "csv", "jsonl", "tmx"):
        with Corpus(*paths) as corpus, corpus.open_records([f"{stem}.{format}"]) as records:
            for pairs in corpus:
                records.write(pairs)
    Path(f"{stem}.tsv.gz").write_bytes(gzip.compress(Path(f"{stem}.tsv").read_bytes(), 1))
    parquet.write_table(pyarrow.table(dict(zip(languages, sides, strict=True))), f"{stem}.parquet")


def python_calls(arguments):
    with cProfile.Profile() as profile:
        clte([*arguments, "--threads", "1"])
    return pstats.Stats(profile).total_calls


class Survey:
    def __init__(self, model, corpus, parses, size):
        self.path, self.model = model, clte_fast.load(model)
        with corpus[0].open(encoding="utf-8") as first, corpus[1].open(encoding="utf-8") as second:
            self.sides = [
                [" ".join(line.split()) for line in islice(file, size)] for file in (first, second)
            ]
        self.size, self.languages = len(self.sides[0]), self.model.languages
        self.sizes = SMALL, self.size // 2, self.size
        self.trees = parses and tuple(read_trees(path).take(slice(size)) for path in parses)
        for count in self.sizes:
            write_corpus(count, [side[:count] for side in self.sides], self.languages)
            for path, language in zip(parses or (), self.languages, strict=False):
                sentences = path.read_text("utf-8").split("\n\n", count)[:count]
                Path(f"{count}.{language}.conllu").write_text("\n\n".join(sentences) + "\n\n")
        self.files = " ".join(f"{{0}}.{language}" for language in self.languages)

    def usable_methods(self):
        """Those that need no trees, or have them, and no more fitting than the model has."""
        for name in METHODS:
            with suppress(UsageError, DataError):
                self.score(name, slice(SMALL))
                yield name

    def score(self, name, rows):
        wanted = self.trees and self.model.method(name).needs_trees
        trees = tuple(side.take(rows) for side in self.trees) if wanted else None
        self.model.score(*(side[rows] for side in self.sides), name, trees=trees, threads=1)

    def command(self, name, template):
        small, half, whole = (
            [*template.format(count).split(), "-m", self.path, "-q"] for count in self.sizes
        )
        first, second = (measured(*CLTE, *arguments) for arguments in (small, whole))
        clte(small)
        calls = (python_calls(whole) - python_calls(half)) / (self.sizes[2] - self.sizes[1])
        times = (f"{1000 * usage.cpu:.0f}" for usage in (first, second))
        row(
            name,
            *times,
            f"{second.cpu / second.wall:.1f}",
            f"{max(calls, 0):.1f}",
        )

    def command_heading(self, title):
        heading(title, f"{SMALL} pairs, ms", f"{self.size:,} pairs, ms", "Cores", "Calls")

    def commands(self):
        self.command_heading("Command")
        for command in COMMANDS:
            self.command(f"`{command}`", f"{command} {self.files}")
        training = measured(*CLTE, "train", *self.files.format(self.size).split(), "-qo", "new")
        cores = f"{training.cpu / training.wall:.1f}"
        row("`train`", "", f"{1000 * training.cpu:.0f}", cores, "")

    def methods(self):
        self.command_heading("`score --method`")
        parses = " ".join(f"{name}.conllu" for name in self.files.split())
        for name in self.usable_methods():
            options = f"--parses {parses}" * (name in TREE_METHODS)
            self.command(f"`{name}`", f"score {self.files} -o out.tsv --method {name} {options}")

    def readers(self):
        heading("Reader", f"{SMALL} pairs, ms", "Microseconds a pair")
        for template in [self.files, *(f"{{0}}.{format}" for format in FORMATS)]:
            _, small, whole = (
                seconds(list, Corpus(*template.format(count).split(), languages=self.languages))
                for count in (SMALL, SMALL, self.size)
            )
            row(template.format("corpus"), f"{1000 * small:.1f}", f"{1e6 * whole / self.size:.2f}")

    def python(self):
        heading("Microseconds a pair", "Single", f"Batch of {SMALL}", f"Batch of {self.size:,}")
        works = {
            name: lambda rows, name=name: self.score(name, rows) for name in self.usable_methods()
        }
        for call in (self.model.align, self.model.explain, self.model.filter):
            works[f"{call.__name__}()"] = lambda rows, call=call: call(
                *(side[rows] for side in self.sides)
            )
        for name, work in works.items():
            cells = []
            for size, total in ((1, SINGLES), (SMALL, SINGLES), (self.size, self.size)):
                batches = [slice(k, k + size) for k in range(0, total, size)]
                cells.append(f"{1e6 * seconds(list, map(work, batches)) / total:.1f}")
            row(f"`{name}`", *cells)

    def lengths(self):
        heading("Nanoseconds a token, by length", *LENGTHS)
        batches = [self.of_length(length) for length in LENGTHS]
        names = [name for name in self.usable_methods() if name not in TREE_METHODS]
        works = {name: (self.model.score, name) for name in names} | {
            "align()": (self.model.align,)
        }
        for name, (call, *options) in works.items():
            cells = []
            for batch in batches:
                tokens = sum(text.count(" ") + 1 for side in batch for text in side)
                cells.append(f"{1e9 * seconds(call, *batch, *options) / tokens:.0f}")
            row(f"`{name}`", *cells)

    def of_length(self, length):
        mean = sum(text.count(" ") + 1 for text in self.sides[0]) / self.size
        step = max(round(length / mean), 1)
        return [
            [
                " ".join(" ".join(side[k : k + step]).split()[:length])
                for k in range(0, self.size, step)
            ]
            for side in self.sides
        ]


def main():
    parts = ["commands", "methods", "readers", "python", "lengths"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    absolute = lambda text: Path(text).resolve()  # noqa: E731
    parser.add_argument("model", type=absolute)
    parser.add_argument("corpus", nargs=2, type=absolute)
    parser.add_argument("--parses", nargs=2, type=absolute, help="MODEL needs a node model then")
    parser.add_argument("--pairs", type=int, default=10_000)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    # As an installed package has it.
    compileall.compile_dir(clte_fast.__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        survey = Survey(str(args.model), args.corpus, args.parses, args.pairs)
        for part in args.only:
            getattr(survey, part)()


if __name__ == "__main__":
    main()
