import os
from pathlib import Path

import pytest

from clte_fast import journal
from clte_fast.output import beside

KILL_AT_THIRD_CHUNK = """
import itertools, os
from clte_fast.journal import Journal
write, entries = Journal.write, itertools.count()
Journal.write = lambda *given: os.kill(os.getpid(), 9) if next(entries) == 3 else write(*given)
"""


@pytest.fixture
def corpus(example, two_files, monkeypatch):
    monkeypatch.setattr("clte_fast.corpus.lines.CHUNK_PAIRS", 200)
    return two_files(list(zip(*example, strict=True)))


@pytest.fixture
def interrupt(clte, monkeypatch):
    """Run a command as far as its third chunk."""

    def interrupt(*arguments):
        write, entries = journal.Journal.write, iter(range(3))

        def write_or_stop(self, entry):
            if next(entries, None) is None:
                raise KeyboardInterrupt
            write(self, entry)

        with monkeypatch.context() as patch:
            patch.setattr(journal.Journal, "write", write_or_stop)
            assert clte(*arguments).status == 130

    return interrupt


def test_a_killed_run_keeps_its_model_and_its_chunks(spawn, clte, example, two_files, monkeypatch):
    files = two_files(list(zip(*example, strict=True)) * 25)
    assert spawn("score", *files, "-o", "out", before=KILL_AT_THIRD_CHUNK).wait() == -9
    assert not os.path.exists("out")
    expected = clte("score", *files)
    monkeypatch.delattr("clte_fast.training.fresh.train_model")
    resumed = clte("score", *files, "-o", "out", "--resume", "--threads", 1)
    assert "after the 16,384 pairs" in resumed.err
    assert Path("out").read_bytes() == expected.out
    assert resumed.err.partition("By label")[2] == expected.err.partition("By label")[2]
    assert sorted(os.listdir()) == [*files, "out"]


@pytest.mark.parametrize(
    "command",
    [["score", "-o", "out.gz"], ["score", "-o", "out.jsonl"], ["score", "-o", "out.tmx"],
     ["align", "-o", "out"], ["filter", "--keep-percent", 80, "-o", "out.en", "-o", "out.nl"]],
    ids=lambda command: f"{command[0]} {command[-1]}",
)  # fmt: skip
def test_every_output_resumes_to_the_same_bytes(clte, interrupt, corpus, model_path, command):
    command, output = [*command, *corpus, "-m", model_path], Path(command[-1])
    assert clte(*command).status == 0
    expected = output.read_bytes()
    output.unlink()
    interrupt(*command)
    assert not output.exists()
    assert "after the 400 pairs" in clte(*command, "--resume").err
    assert output.read_bytes() == expected


def test_a_journal_torn_anywhere(clte, interrupt, corpus, model_path):
    command = ["score", *corpus, "-m", model_path, "-o", "out"]
    expected = clte(*command[:-2]).out
    interrupt(*command)
    path = beside("out", ".journal")
    whole = path.read_bytes()
    torn = [whole[:size] for size in (0, 5, 40, *range(600, len(whole), 700), len(whole) - 1)]
    for content in (*torn, whole + bytes(99), whole[:-9] + b"\xff" * 99):
        path.write_bytes(content)
        assert clte(*command, "--resume").status == 0
        assert Path("out").read_bytes() == expected


def test_a_change_is_refused_and_loses_nothing(clte, interrupt, corpus, model_path, write):
    command = ["score", *corpus, "-m", write("m", model_path.read_bytes()), "-o", "out", "--resume"]
    interrupt(*command)
    assert clte(*command, "--score-only").refuses("--score-only changed", status=2)
    for name, what in (("c.nl", "the corpus changed"), ("m", "the model changed")):
        original = Path(name).read_bytes()
        write(name, original[:-2] + b"#\n")
        assert clte(*command).refuses(what, status=2)
        write(name, original)
    assert "after the 400 pairs" in clte(*command).err


def test_a_changed_linked_document_is_refused(clte, interrupt, model_path, write, monkeypatch):
    monkeypatch.setattr("clte_fast.corpus.jrc.CHUNK_PAIRS", 1)
    for language in ("en", "nl"):
        write(f"{language}/1958/jrc31958R1-{language}.xml", '<p n="1">Salt</p>')
    links = '<link xtargets="1;1"/>' * 5
    write("l.xml", f'<linkGrp xtargets="jrc31958R1-en;jrc31958R1-nl">{links}</linkGrp>')
    interrupt(*(command := ["score", "l.xml", "-m", model_path, "-o", "out", "--resume"]))
    write("nl/1958/jrc31958R1-nl.xml", '<p n="1">Zout.</p>')
    assert clte(*command).refuses("the corpus changed", status=2)


def test_without_the_option_a_run_starts_again(clte, interrupt, corpus, model_path):
    command = ["score", *corpus, "-m", model_path]
    interrupt(*command, "-o", "out")
    assert clte(*command, "-o", "out", "--method", "dice").status == 0
    assert Path("out").read_bytes() == clte(*command, "--method", "dice").out


def test_pipes_cannot_be_resumed(score, corpus):
    assert score("-", "-o", "out", "--resume").refuses("standard input is a pipe", status=2)
    assert score(*corpus, "--resume").refuses("-o", status=2)
