import subprocess
import sys
from importlib import metadata

import pytest

from clte_fast.cli import main
from clte_fast.corpus.pairs import Texts
from clte_fast.errors import DataError, UsageError
from clte_fast.syntax import Parser, read_trees
from clte_fast.syntax.parsers import parser as parsing

TEXTS = [
    "The dog chased the cat.",
    "",
    "I don't know. She left the house early.",
    "word " * 1500,
    "The  dog chased\tthe cat.\r",
    "# not_a comment",
    "and the dog " * 110,
]


@pytest.fixture
def udpipe(data):
    pytest.importorskip("ufal.udpipe")
    return f"udpipe:{data}/models/udpipe"


@pytest.mark.parametrize(("name", "module"), [("udpipe", "ufal.udpipe"), ("stanza", "stanza")])
def test_each_text_gets_one_tree(data, name, module):
    pytest.importorskip(module)
    parser = Parser(f"{name}:{data}/models/{name}", threads=1)
    trees = parser.parse(TEXTS, "EN-GB")
    trees.check(Texts.from_strings(TEXTS))
    dog, empty, two, long, repeat, _, run = trees
    assert (dog.forms[dog.heads[1]], dog.relations[1], dog.tags[1]) == ("chased", "nsubj", "NOUN")
    assert repeat == dog
    assert empty.forms == long.forms == []
    assert two.forms[:3] == ["I", "do", "n't"]
    assert two.relations[two.forms.index("left")] == "parataxis"
    assert len(run.forms) == 330
    assert run.heads.count(-1) == two.heads.count(-1) == 1
    assert parser.parsed == 4
    assert parser.parse(["De hond slaapt."], "nl")[0].forms == ["De", "hond", "slaapt", "."]


def test_texts_without_spaces(udpipe):
    texts = ["a" * 1000, "中" * 1001]
    trees = Parser(udpipe).parse(texts, "en")
    trees.check(Texts.from_strings(texts))
    assert [tree.forms for tree in trees] == [["a" * 200] * 5, []]


def test_an_interrupted_run_goes_on(udpipe, monkeypatch):
    monkeypatch.setattr(parsing, "BATCH_CHARACTERS", 60)
    texts = [f"She bought {k} books." for k in range(10, 19)]

    def interrupt(count):
        if count:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Parser(udpipe, threads=1).parse(texts, "en", interrupt)
    parser = Parser(udpipe, threads=1)
    assert [tree.forms[2] for tree in parser.parse(texts, "en")] == list(map(str, range(10, 19)))
    assert parser.parsed == 6
    parser.parse(texts, "nl")
    assert parser.parsed == 15


def test_processes_give_the_same_file(udpipe, tmp_path):
    text = tmp_path / "corpus.en"
    text.write_text("".join(f"{'Pneumonoultramicroscopic' * 3} is word {k}.\n" for k in range(220)))
    for threads in ("1", "2"):
        options = [
            "--threads",
            threads,
            "--cache",
            tmp_path / threads,
            "-o",
            tmp_path / f"{threads}.gz",
        ]
        command = [sys.executable, "-m", "clte_fast", "parse", text, "--parser", udpipe, *options]
        subprocess.run(command, check=True)
    one, two = (list(read_trees(tmp_path / f"{threads}.gz")) for threads in "12")
    assert one == two
    assert len(one) == 220


def test_the_command_writes_a_sentence_for_each_line(udpipe, tmp_path, capsys):
    (tmp_path / "in").write_text("\n".join(TEXTS[:4]))
    assert main(["parse", str(tmp_path / "in"), "--parser", udpipe]) == 2
    assert "--language" in capsys.readouterr().err
    assert main(["parse", str(tmp_path / "in"), "--parser", udpipe, "--language", "en"]) == 0
    out, err = capsys.readouterr()
    blocks = out.split("\n\n")
    assert [block.split("\n")[0] for block in blocks[:-1]] == [f"# sent_id = {k}" for k in "1234"]
    assert "2-3\tdon't\t" in blocks[2]
    assert "\tcat\tcat\tNOUN\t_\t_\t3\tobj\t_\tSpaceAfter=No\n" in blocks[0]
    assert "1 are too_long" in err


def test_a_missing_parser_names_its_command(monkeypatch):
    def missing(package):
        raise metadata.PackageNotFoundError(package)

    monkeypatch.setattr(metadata, "version", missing)
    with pytest.raises(UsageError, match="pip install stanza"):
        Parser()


def test_missing_and_damaged_files(udpipe, tmp_path, parse_cache):
    pytest.importorskip("stanza")
    with pytest.raises(UsageError, match=r'stanza.download\("de", model_dir='):
        Parser(f"stanza:{tmp_path}").parse(["Ja."], "de")
    with pytest.raises(UsageError, match=r"de\.udpipe does not exist; download"):
        Parser(udpipe).parse(["Ja."], "de")
    (tmp_path / "de.udpipe").write_text("no model")
    with pytest.raises(DataError, match="not a UDPipe 1 model"):
        Parser(f"udpipe:{tmp_path}").parse(["Ja."], "de")
    next(parse_cache.iterdir()).write_text("no database" * 100)
    with pytest.raises(DataError, match=r"parse cache .* delete it"):
        Parser(udpipe).parse(["Yes."], "en")
