"""A real scheduler and two worker processes, all on 127.0.0.1."""

import os
import socket
from pathlib import Path

import numpy as np
import pytest

import clte_fast
from benchmarks.scale import local_cluster
from clte_fast import journal

pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    with local_cluster() as client:
        yield client


@pytest.fixture
def corpus(example, two_files, monkeypatch):
    monkeypatch.setattr("clte_fast.corpus.lines.CHUNK_PAIRS", 50)
    return two_files(list(zip(*example, strict=True)))


def test_the_cluster_listens_only_on_loopback(client):
    import psutil

    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [each for process in processes for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def models_held(client):
    def held(dask_worker):
        return [name for name in dask_worker.plugins if name.startswith("clte-model")]

    return list(client.run(held).values())


@pytest.mark.parametrize(
    "command",
    [
        ["score"],
        ["score", "--jsonl"],
        ["score", "--method", "dice"],
        ["align"],
        ["filter", "--keep-percent", 80],
    ],
    ids=str,
)
def test_a_cluster_gives_the_same_bytes(clte, client, corpus, model_path, command):
    command = [*command, *corpus, "-m", model_path, "-o"]
    assert clte(*command, "local.tsv").status == 0
    assert clte(*command, "spread.tsv", "--scheduler", client.scheduler.address).status == 0
    assert Path("spread.tsv").read_bytes() == Path("local.tsv").read_bytes()
    assert models_held(client) == [[], []]


def test_a_client_from_python_sends_the_model_once(client, model_path, example):
    model = clte_fast.load(model_path)
    sides = [side * 3 for side in example]
    assert np.array_equal(model.score(*sides, client=client).score, model.score(*sides).score)
    held = models_held(client)
    assert np.array_equal(model.align(*sides, client=client).values, model.align(*sides).values)
    assert models_held(client) == held == [held[0][:1]] * 2


def test_parsing(clte, client, data, write, example):
    pytest.importorskip("ufal.udpipe")
    models = next(data.rglob("nl.udpipe")).parent
    command = ["parse", write("a.nl", "\n".join(example[1][:20])), "--parser", f"udpipe:{models}"]
    spread = clte(*command, "--cache", "one", "--scheduler", client.scheduler.address)
    assert spread.out.count(b"# sent_id") == 20
    assert spread.out == clte(*command, "--cache", "other").out


def test_a_worker_killed_in_mid_run(score, client, corpus, monkeypatch):
    expected = score(*corpus).out
    victims, write = [None, None, next(iter(client.run(os.getpid).values()))], journal.Journal.write

    def kill_and_write(self, entry):
        if victims and (victim := victims.pop(0)):
            os.kill(victim, 9)
        write(self, entry)

    monkeypatch.setattr(journal.Journal, "write", kill_and_write)
    assert score(*corpus, "-o", "out", "--scheduler", client.scheduler.address).status == 0
    assert (victims, Path("out").read_bytes()) == ([], expected)


def test_no_scheduler(score, corpus, monkeypatch):
    monkeypatch.setattr("clte_fast.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert score(*corpus, "--scheduler", address).refuses("no Dask scheduler", status=2)
