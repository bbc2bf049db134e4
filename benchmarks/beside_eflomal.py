"""Time clte beside eflomal's defaults on any corpus, as whole processes from disk to disk.

    python -m benchmarks.beside_eflomal corpus.en corpus.nl [--gold LINKS]

eflomal needs tokenised text. It takes minutes, so its run is kept in --cache and used again.
--gold has human links for the corpus's last pairs, a line each.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.alignment_error import error_rate, parse_links
from clte_fast.alignment.symmetrization import symmetrize
from clte_fast.ragged import Ragged, offsets_of

CLTE = [sys.executable, "-m", "clte_fast"]
EFLOMAL = Path(sys.executable).with_name("eflomal-align")


class Usage(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def measured(*command):
    started = time.perf_counter()
    process = subprocess.Popen(command)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Usage(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, kilobytes / 1024)


def last_links(path, count):
    return [parse_links(line) for line in Path(path).read_text().splitlines()[-count:]]


def run_eflomal(source, target, folder):
    record = folder / "eflomal.json"
    if not record.exists():
        outputs = "-f", folder / "forward", "-r", folder / "reverse", "--overwrite"
        record.write_text(json.dumps(measured(EFLOMAL, "-s", source, "-t", target, *outputs)))
    return Usage(*json.loads(record.read_text()))


def eflomal_links(folder, count):
    def ragged(name):
        rows = last_links(folder / name, count)
        links = np.array([link for row in rows for link in sorted(row)], np.int32)
        return Ragged(links, offsets_of([len(row) for row in rows]))

    return symmetrize(ragged("forward"), ragged("reverse"), "grow-diag-final-and")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", nargs=2, type=Path)
    parser.add_argument("--raw", nargs=2, type=Path, help="the text to score; default: the corpus")
    parser.add_argument("--gold", type=Path)
    parser.add_argument("--cache", type=Path, default=Path(".benchmarks"))
    parser.add_argument("--repeats", type=int, default=3, help="of our runs; the median counts")
    args = parser.parse_args()

    digest = hashlib.sha256()
    for path in args.corpus:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    folder = args.cache / digest.hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    peer = run_eflomal(*args.corpus, folder)

    raw, model, scores = args.raw or args.corpus, folder / "model.clte", folder / "scores.tsv"
    jobs = {
        "align, training included": ["align", *args.corpus, "--tokenized", "-o", folder / "links"],
        "score, training included": ["score", *raw, "-o", scores],
        "train": ["train", *raw, "-o", model],
        "train, one thread": ["train", *raw, "-o", model, "--threads", "1"],
        "score -m": ["score", *raw, "-m", model, "-o", scores],
        "score -m, one thread": ["score", *raw, "-m", model, "-o", scores, "--threads", "1"],
    }

    def show(name, usage):
        figures = f"{usage.cpu:.1f} | {usage.wall:.1f} | {usage.megabytes:.0f}"
        print(f"| {name} | {figures} | {peer.cpu / usage.cpu:.0f}x |", flush=True)

    print("| Job | CPU s | Wall s | Peak MB | Speed against eflomal |\n|---|---|---|---|---|")
    show("eflomal", peer)
    # In rounds, so that a drift in the machine's speed falls on every job alike.
    rounds = [[measured(*CLTE, *job, "-q") for job in jobs.values()] for _ in range(args.repeats)]
    for name, runs in zip(jobs, zip(*rounds, strict=True), strict=True):
        show(f"clte {name}", Usage(*np.median(runs, axis=0)))
    if args.gold:
        gold = [parse_links(line) for line in args.gold.read_text().splitlines()]
        ours, theirs = last_links(folder / "links", len(gold)), eflomal_links(folder, len(gold))
        print(f"\nAER: clte {error_rate(ours, gold):.1f}, eflomal {error_rate(theirs, gold):.1f}")


if __name__ == "__main__":
    main()
