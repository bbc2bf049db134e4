"""Long runs that show the command line at scale and under faults, as whole processes.

    python -m benchmarks.scale CHECK SOURCES TARGETS [-m MODEL]

stream   the corpus ten times over through a pipe, against once
training on that stream
tmx      a TMX of 1 GB against one of 20 MB
formats  the same pairs in each format
kills    20 runs, each killed at a random moment and resumed (trains too, without -m)
cluster  two one-thread Dask workers against two local threads; then with a worker killed
"""

import argparse
import hashlib
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path

CLTE = [sys.executable, "-m", "clte_fast"]


@dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.wall:.1f} s wall, {self.cpu:.1f} s CPU, {self.megabytes:.0f} MB"

    def __truediv__(self, other):
        return (
            f"wall {self.wall / other.wall:.2f}x, CPU {self.cpu / other.cpu:.2f}x, "
            f"memory {self.megabytes / other.megabytes:.2f}x"
        )


def clte(*arguments, blocks=()):
    """Run a command to its end, with `blocks` as its standard input."""
    started = time.perf_counter()
    process = subprocess.Popen([*CLTE, *map(str, arguments), "-q"], stdin=subprocess.PIPE)
    with process.stdin:
        process.stdin.writelines(blocks)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, arguments
    wall = time.perf_counter() - started
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def digest(path):
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def ten_times(corpus, folder, distinct=False):
    """The corpus as TSV, over and over. Training drops repeats, so it needs them `distinct`."""
    table = folder / "pairs.tsv"
    with open(corpus[0], "rb") as left, open(corpus[1], "rb") as right, table.open("wb") as out:
        for pair in zip(left, right, strict=True):
            out.write(b"\t".join(side.rstrip().replace(b"\t", b" ") for side in pair) + b"\n")

    def blocks():
        for word in b"a b c d e f g h i j".split():
            with table.open("rb") as file:
                while block := file.read(1 << 20):
                    yield block.replace(b"\t", b" %s\t" % word) if distinct else block

    return blocks()


def stream(corpus, model, folder):
    ten = clte("score", "-", *model, "-o", folder / "out", blocks=ten_times(corpus, folder))
    with open(folder / "out", "rb") as rows:
        print(f"{sum(1 for _ in rows) - 1:,} pairs through a pipe: {ten}", flush=True)
    once = clte("score", *corpus, *model, "-o", folder / "out")
    print(f"the two files: {once}\n{ten / once}")


def training(corpus, model, folder):
    print(clte("train", "-", "-o", folder / "model", blocks=ten_times(corpus, folder, True)))


def tmx(corpus, model, folder):
    costs = []
    for size in (20 * 10**6, 10**9):
        with (folder / "memory.tmx").open("w", encoding="utf-8") as out:
            out.write('<tmx version="1.4"><header srclang="en"/><body>\n')
            while out.tell() < size:
                with open(corpus[0], "rb") as left, open(corpus[1], "rb") as right:
                    for number, pair in enumerate(zip(left, right, strict=True)):
                        texts = (escape(" ".join(side.decode().split())) for side in pair)
                        variants = map(
                            '<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format, ("en", "nl"), texts
                        )
                        out.write(f"<tu>{''.join(variants).translate(CONTROLS)}</tu>\n")
                        if number % 1000 == 0 and out.tell() >= size:
                            break
            out.write("</body></tmx>\n")
        costs.append(clte("score", folder / "memory.tmx", *model, "-o", folder / "scored.tmx"))
        print(f"{size // 10**6} MB: {costs[-1]}", flush=True)
    print(costs[1] / costs[0])


CONTROLS = dict.fromkeys([*range(32), 0xFFFE, 0xFFFF], " ")


def formats(corpus, model, folder):
    plain = clte("score", *corpus, *model, "-o", folder / "out")
    print(f"two files: {plain}")
    for name in ("tsv", "csv", "jsonl", "tmx", "tsv.gz"):
        path = folder / f"pairs.{name}"
        clte("score", *corpus, *model, "--append", "-o", path)
        columns = ["--scol", 1, "--tcol", 2] if "tsv" in name else []
        cost = clte("score", path, *columns, *model, "-o", folder / "out")
        print(f"{name}: {cost}; {cost / plain}", flush=True)


def kills(corpus, model, folder):
    command = ["score", *corpus, *model, "-o", folder / "out"]
    unbroken, rng = clte(*command), random.Random(0)
    expected, same = digest(folder / "out"), 0
    while same < 20:
        (folder / "out").unlink()
        process = subprocess.Popen([*CLTE, *map(str, command), "-q"])
        time.sleep(moment := rng.uniform(0, unbroken.wall))
        process.kill()
        if process.wait() == 0:
            continue
        assert not (folder / "out").exists() or digest(folder / "out") == expected
        cost = clte(*command, "--resume")
        assert digest(folder / "out") == expected
        assert [path.name for path in folder.iterdir()] == ["out"]
        same += 1
        print(f"{same}: killed at {moment:.1f} s; the same bytes after {cost}", flush=True)
    print(f"unbroken: {unbroken}")


@contextmanager
def local_cluster(workers=2):
    """A scheduler and one-thread worker processes, on 127.0.0.1 and without a dashboard."""
    from distributed import Client, LocalCluster

    # Even without a dashboard, the scheduler serves HTTP, by default on every interface.
    unserved = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs=unserved,
        ) as running,
        Client(running, set_as_default=False) as client,
    ):
        yield client


def cluster(corpus, model, folder):
    command = ["score", *corpus, *model, "-o", folder / "out"]
    local = clte(*command, "--threads", 2)
    expected = digest(folder / "out")
    print(f"two threads: {local}", flush=True)
    with local_cluster() as client:

        def others():
            return time.process_time() + sum(client.run(time.process_time).values())

        command += ["--scheduler", client.scheduler.address]
        for name in ("new workers", "the same workers again"):
            before = others()
            spread = clte(*command)
            caller, spread.cpu = spread.cpu, spread.cpu + others() - before
            assert digest(folder / "out") == expected
            print(f"{name}: {spread} ({caller:.1f} s in the caller); {spread / local}", flush=True)
        victim = next(iter(client.run(os.getpid).values()))
        process = subprocess.Popen([*CLTE, *map(str, command), "-q"])
        time.sleep(spread.wall / 2)
        assert process.poll() is None
        os.kill(victim, 9)
        assert process.wait() == 0
        assert digest(folder / "out") == expected
        print("with a worker killed halfway: the same bytes")


if __name__ == "__main__":
    checks = {check.__name__: check for check in (stream, training, tmx, formats, kills, cluster)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("check", choices=checks)
    parser.add_argument("corpus", nargs=2)
    parser.add_argument("-m", "--model")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        checks[args.check](args.corpus, ["-m", args.model] if args.model else [], Path(scratch))
