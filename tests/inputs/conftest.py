import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

import clte_fast
from clte_fast.cli import main


@dataclass
class Outcome:
    status: int
    out: bytes
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [line.split("\t") for line in self.out.decode().split("\n")[1:-1]]

    def refuses(self, *words, status=1):
        assert self.status == status, self.err
        assert all(word in self.err for word in words), self.err
        return True


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def pairs(example):
    """Some pairs, a few with what each format has to escape."""
    awkward = [('Add "salt", then; stir & <wait>.', 'Voeg "zout" toe, dan; roer & <wacht>.')]
    awkward += [("Crème brûlée is served cold.", "Crème brûlée wordt koud geserveerd.")]
    return [*zip(*(side[:12] for side in example), strict=True), *awkward]


@pytest.fixture
def clte(capfdbinary):
    """The command line, in this process."""

    def run(*arguments):
        handler = signal.getsignal(signal.SIGTERM)
        try:
            status = main([*map(str, arguments)])
        finally:
            signal.signal(signal.SIGTERM, handler)
        out, err = capfdbinary.readouterr()
        return Outcome(status, out, err.decode())

    return run


@pytest.fixture
def score(clte, model_path):
    return lambda *arguments: clte("score", "-m", model_path, *arguments)


@pytest.fixture
def write():
    def write(name, content):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def two_files(write):
    def two_files(pairs, stem="c"):
        sides = ("".join(f"{text}\n" for text in side) for side in zip(*pairs, strict=True))
        return [*map(write, (f"{stem}.en", f"{stem}.nl"), sides)]

    return two_files


@pytest.fixture
def clean(score, two_files, pairs):
    """The rows of `pairs`, read from two clean files."""
    return score(*two_files(pairs, "clean")).rows


@pytest.fixture
def read():
    def read(*paths, **options):
        with clte_fast.Corpus(*paths, **options) as corpus:
            return [
                pair for part in corpus for pair in zip(part.sources, part.targets, strict=True)
            ]

    return read


@pytest.fixture
def copy():
    """Write every `step`th record of a corpus, as `clte filter` does with those that it keeps."""

    def copy(paths, outputs, step=1, **options):
        with clte_fast.Corpus(*paths, **options) as corpus, corpus.open_records(outputs) as kept:
            for part in corpus:
                kept.write(part.take(slice(None, None, step)))
        return [Path(output).read_bytes() for output in outputs]

    return copy


@pytest.fixture
def small_blocks(monkeypatch):
    """Make every record straddle the blocks and the chunks that a reader works in."""
    monkeypatch.setattr("clte_fast.corpus.source.CHUNK_BYTES", 37)
    monkeypatch.setattr("clte_fast.corpus.lines.CHUNK_BYTES", 37)


@pytest.fixture
def spawn():
    """The command line, as a process of its own."""
    started = []

    def spawn(*arguments, env=(), before="", **streams):
        home = str(Path(clte_fast.__file__).parents[1])
        program = f"import sys\nfrom clte_fast.cli import main\n{before}\nsys.exit(main())"
        process = subprocess.Popen(
            [sys.executable, "-c", program, *map(str, arguments)],
            env={**os.environ, "PYTHONPATH": home, **dict(env)},
            # A shell starts its background jobs with Ctrl-C ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams,
        )
        started.append(process)
        return process

    yield spawn
    for process in started:
        process.kill()
        process.wait()
