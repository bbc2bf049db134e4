"""Threads, pipes, signals, output paths and model files."""

import gzip
import multiprocessing
import os
import pty
import signal
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

import clte_fast
from clte_fast.output import open_output, open_outputs


@pytest.fixture
def many(example, two_files):
    """Two files of several chunks."""
    return two_files(list(zip(*example, strict=True)) * 25, "many")


@pytest.fixture
def table(example):
    return "".join(f"{s}\t{t}\n" for s, t in zip(*example, strict=True)).encode()


@pytest.mark.parametrize("command", ["score", "align"])
def test_any_number_of_threads(clte, many, model_path, command):
    outputs = {clte(command, *many, "-m", model_path, "--threads", n).out for n in (1, 2, 8)}
    assert [output.count(b"\n") >= 27_500 for output in outputs] == [True]


def test_training_from_a_compressed_pipe_in_the_c_locale(spawn, score, example_paths, table):
    environment = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    process = spawn("score", "-", "--threads", 8, env=environment)
    assert process.communicate(gzip.compress(table))[0] == score(*example_paths).out


def test_named_pipes(score, two_files, pairs, clean):
    with ThreadPoolExecutor() as pool:
        for name in two_files(pairs):
            os.mkfifo(f"pipe.{name}")
            pool.submit(Path(f"pipe.{name}").write_bytes, Path(name).read_bytes())
        assert score("pipe.c.en", "pipe.c.nl", "-o", "/dev/stdout").rows == clean


def test_a_pair_scores_alike_alone_and_in_any_file(score, two_files, pairs, clean):
    assert score(*two_files(pairs[3:4])).rows == clean[3:4]
    assert score(*two_files(pairs[::-1])).rows == clean[::-1]


def test_single_calls_load_the_model_once(model_path, pairs, write):
    model = clte_fast.load(write("m", model_path.read_bytes()))
    first, scorer = model.score(*pairs[0]).score[0], model.scorer
    os.remove("m")
    assert {model.score(*pairs[0]).score[0] for _ in range(1000)} == {first}
    assert model.scorer is scorer


def test_one_model_serves_many_threads_and_a_fork(model_path, example):
    model = clte_fast.load(model_path)

    def work(threads):
        links = model.align(*example, threads=threads).values
        return model.score(*example, threads=threads).score.tobytes() + links.tobytes()

    with ThreadPoolExecutor(8) as pool:
        (expected,) = set(pool.map(work, [1, 2] * 8))
    child = multiprocessing.get_context("fork").Process(
        target=lambda: os._exit(work(2) != expected)
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_closed_pipe_ends_the_run_quietly(spawn, many, model_path):
    process = spawn("score", *many, "-m", model_path)
    assert process.stdout.readline().startswith(b"score\t")
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_a_full_disk(spawn, score, many, model_path, write):
    assert score(*many, "-o", "/dev/full").refuses("No space left")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))"
    process = spawn("score", *many, "-m", model_path, "-o", write("out", "earlier"), before=limit)
    assert process.communicate()[1].endswith(
        b"--resume goes on.\nclte: error: out: File too large\n"
    )
    assert (process.returncode, Path("out").read_text()) == (1, "earlier")


def test_a_worker_that_fails(score, many, monkeypatch):
    def fail(self, pairs):
        raise MemoryError

    monkeypatch.setattr("clte_fast.methods.translation.Translation.score", fail)
    assert score(*many, "--threads", 2, "-o", "out").refuses("out of memory")
    assert sorted(os.listdir()) == many


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interruption_leaves_no_output(spawn, model_path, table, sent, status):
    process = spawn("score", "-", "-m", model_path, "-o", "out")
    process.stdin.write(table * 30)
    while not os.listdir():
        time.sleep(0.01)
    process.send_signal(sent)
    assert (process.wait(60), os.listdir()) == (status, [])
    assert b"Traceback" not in process.stderr.read()


def test_a_terminal_gets_a_bar(spawn, example_paths, model_path):
    ours, theirs = pty.openpty()
    process = spawn(
        "score", *example_paths, "-m", model_path, "-o", "out", stderr=theirs, env={"TERM": "xterm"}
    )
    os.close(theirs)
    shown = b""
    with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
        while block := terminal.read(4096):
            shown += block
    assert process.wait() == 0
    assert b"Scoring" in shown
    assert b"By label" in shown


def test_an_output_that_is_also_an_input(score, clte, spawn, two_files, pairs, model_path):
    files = two_files(pairs)
    before = Path("c.nl").read_bytes()
    os.symlink("c.nl", "soft")
    os.link("c.nl", "hard")
    for name in ("c.nl", "./c.nl", "soft", "hard", model_path):
        assert score(*files, "-o", name).refuses("also an input", status=2)
    assert clte("score", *files, "-o", "x", "--save-model", "x").refuses("another output", status=2)
    with open("c.nl", "ab") as out:
        assert spawn("score", *files, "-m", model_path, stdout=out).wait() == 2
    with open("c.nl", "rb") as source:
        assert (
            spawn("train", "c.en", "-", "-o", "c.nl", stdin=source, stderr=subprocess.STDOUT).wait()
            == 2
        )
    assert Path("c.nl").read_bytes() == before


def test_an_output_that_cannot_be_made_is_refused_first(clte):
    assert clte("score", "a", "b", "-o", "no/out").refuses("does not exist", status=2)
    assert clte("score", "a", "b", "-o", ".").refuses("is a folder", status=2)


def test_an_output_keeps_its_link_and_its_mode(write):
    os.chmod(write("real", "earlier"), 0o640)
    os.symlink("real", "link")
    with open_output("link") as out:
        out.write(b"new")
        with pytest.raises(clte_fast.UsageError, match="another run"), open_output("real"):
            pass
    assert (Path("real").read_text(), os.stat("real").st_mode & 0o777) == ("new", 0o640)


def test_two_outputs_appear_together_or_not_at_all():
    with pytest.raises(OSError, match="No space"), open_outputs(["/dev/full", "b"]) as streams:
        streams[0].write(b"held in a buffer until the end")
    assert os.listdir() == []


def test_files_that_are_not_whole_models(clte, write, model_path, example_paths):
    whole = model_path.read_bytes()
    cases = {
        "truncated": [whole[:5], whole[:100], whole[:-100]],
        "not a clte_fast model": [b"", b"source\ttarget\n", gzip.compress(whole[:99])],
        "newer format version 99": [whole[:8] + struct.pack("<I", 99) + whole[12:]],
        "damaged": [whole[:30] + b"?" + whole[31:], whole[:9999] + bytes(len(whole) - 9999)],
    }
    for message, contents in cases.items():
        for content in contents:
            outcome = clte("score", *example_paths, "-m", write("m.clte", content))
            assert outcome.refuses("m.clte", message)
            assert outcome.out == b""
