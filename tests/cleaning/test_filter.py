import csv
import gzip
import json
import re
import subprocess
import sys
from collections import Counter
from itertools import compress
from pathlib import Path

import numpy as np
import pytest

import clte_fast

KEPT = ["-o", "kept.en", "-o", "kept.nl"]


def lines(path):
    return Path(path).read_text("utf-8").splitlines()


def counts(printed):
    rows = re.findall(r"^  (\w+) +([\d,]+) ", printed.err, re.M)
    return {name: int(count.replace(",", "")) for name, count in rows}


def test_kept_rejects_and_counts_add_up(clte, files, model_path, sides, scores):
    printed = clte("filter", *files, "-m", model_path, *KEPT, "--rejects", "rejects.tsv")
    keep = scores.score >= 0.5
    assert [lines("kept.en"), lines("kept.nl")] == [list(compress(side, keep)) for side in sides]
    header, *rejects = (line.split("\t") for line in lines("rejects.tsv"))
    assert header == ["pair", "score", "label", "reason", "source", "target"]
    assert rejects == [
        [str(k + 1), f"{scores.score[k]:.4f}", scores.label[k], scores.reason[k], source, target]
        for k, (source, target) in enumerate(zip(*sides, strict=True))
        if not keep[k]
    ]
    assert counts(printed) == {"kept": keep.sum(), **Counter(row[3] for row in rejects)}
    assert counts(printed)["untranslated"] >= 3


def test_without_a_model_it_trains_first(clte, files, sides, scores):
    clte("filter", *files, *KEPT)
    assert lines("kept.nl") == list(compress(sides[1], scores.score >= 0.5))


@pytest.mark.parametrize(
    ("name", "head", "record", "tail", "options"),
    [
        ("a.tsv", "\ufeffen\tnl\r\n", "{0} \t{1}\r\n", "", []),
        ("a.tsv", "", "http://a\thttp://b\t{0}\t{1}\t0.7\n", "", ["--scol", 3, "--tcol", 4]),
        ("a.txt", "", "{0} ||| {1}\n", "", []),
        ("a.csv", "id;Source;Target\r\n", '7;"{0}";"{1}"\r\n', "", []),
        ("a.jsonl", "", '{{"source":"{0}",  "target":"{1}","id":1.10}}\n', "", []),
        (
            "a.tmx",
            '<?xml version="1.0"?>\n<tmx version="1.4"><header/><body>',
            '<tu  tuid="1"><tuv xml:lang="en"><seg>{0}</seg></tuv>'
            "<tuv xml:lang='nl'><seg>{1}</seg></tuv></tu>",
            "</body></tmx>\n",
            [],
        ),
    ],
)
@pytest.mark.parametrize("rule", [[], ["--min-score", 0.5, "--keep-percent", 100]])
def test_kept_records_are_untouched(
    clte, model, model_path, sides, name, head, record, tail, options, rule
):
    pairs = [pair for pair in zip(*sides, strict=True) if not set('"&<') & set("".join(pair))]
    keep = model.score(*zip(*pairs, strict=True)).score >= 0.5

    def file(pairs):
        return (head + "".join(record.format(*pair) for pair in pairs) + tail).encode()

    Path(name).write_bytes(file(pairs))
    clte("filter", name, "-m", model_path, "-o", f"kept-{name}.gz", *options, *rule)
    assert gzip.decompress(Path(f"kept-{name}.gz").read_bytes()) == file(compress(pairs, keep))


def test_a_share_from_standard_input(model_path, sides, scores):
    records = [f"{source}\t{target}\n" for source, target in zip(*sides, strict=True)]
    command = ["-m", "clte_fast", "filter", "-", "-m", model_path, "--keep-percent", "30"]
    done = subprocess.run(
        [sys.executable, *command], input="".join(records).encode(), capture_output=True, check=True
    )
    best = sorted(np.argsort(-scores.score, kind="stable")[:330])
    assert done.stdout.decode() == "".join(records[k] for k in best)


def test_a_word_budget(clte, files, model_path):
    clte("filter", *files, "-m", model_path, *KEPT, "--keep-words", 5000, "--words-side", "target")
    assert 4950 < len(Path("kept.nl").read_bytes().split()) <= 5000


def test_labels(clte, files, model_path, sides, scores):
    labels = ["--keep-label", "forward", "--keep-label", "backward"]
    clte("filter", *files, "-m", model_path, *KEPT, *labels)
    assert lines("kept.en") == list(compress(sides[0], np.isin(scores.label, labels[1::2])))


@pytest.mark.parametrize("threads", [1, 3])
def test_duplicates_across_chunks_are_scored_once(
    clte, model, model_path, sides, monkeypatch, threads
):
    for name, side in zip(("a.en", "a.nl"), sides, strict=True):
        Path(name).write_text("\n".join(side * 9) + "\n", "utf-8")
    once = model.filter(*sides, drop_duplicates=True)
    score, sizes = type(model.scorer).score, []
    monkeypatch.setattr(
        type(model.scorer), "score", lambda _, pairs: sizes.append(len(pairs)) or score(_, pairs)
    )
    options = ["-m", model_path, "--drop-duplicates", "--threads", threads]
    printed = clte("filter", "a.en", "a.nl", *KEPT, *options)
    assert lines("kept.en") == list(compress(sides[0], once.keep))
    assert sum(counts(printed).values()) == sum(sizes) == 9900
    assert len(sizes) > 1


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("s.tsv", []),
        ("s.csv", []),
        ("s.jsonl", []),
        ("s.txt.gz", ["--score-only"]),
        ("s.tsv", ["--append"]),
    ],
)
def test_saved_scores(clte, files, model_path, sides, scores, name, form):
    clte("score", *files, "-m", model_path, "-o", name, *form)
    printed = clte("filter", *files, "--scores", name, *KEPT, "--min-score", 0.8)
    assert lines("kept.en") == list(compress(sides[0], scores.score >= np.float32(0.8)))
    assert ("omission" in counts(printed)) == (not form)


@pytest.mark.parametrize("name", ["s.tsv", "s.csv"])
def test_scores_that_a_filter_saves(clte, files, model_path, name):
    first = clte("filter", *files, "-m", model_path, *KEPT, "--save-scores", name)
    clte("score", *files, "-m", model_path, "-o", f"scored-{name}")
    assert lines(name) == lines(f"scored-{name}")
    assert counts(clte("filter", *files, "--scores", name, *KEPT)) == counts(first)


def test_another_tools_column(clte):
    rows = ["u\ta\tb\t0.499996\tx\n", "u\tc\td\t5e-1\tx\n", "u\te\tf\t0.5001460005849006\tx\n"]
    Path("a.tsv").write_text("".join(rows))
    printed = clte("filter", "a.tsv", "--scol", 2, "--tcol", 3, "--score-column", 4)
    assert printed.out == "".join(rows[1:])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff0.9\r\n0.1",
        "Score\n.9\n0\n",
        " 0,9 \n\n0,1\n\n",
        "Score\tScore\t0.9\nbad line\t0.1\n",
        'Scores\n\nSCORE;LABEL;FORWARD;BACKWARD;REASON\n"0,9";Bidirectional;1;1;\n'
        "0;Forward ;1;0;\n;;;;\n",
        'source;score\n"two\nlines; 0";0.9\nc;0.1\n',
    ],
)
def test_scores_as_people_save_them(clte, text):
    Path("a.tsv").write_text("a\tb\nc\td\n")
    Path("s").write_bytes(text.encode())
    assert clte("filter", "a.tsv", "--scores", "s").out == "a\tb\n"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("0.9\n", [], "s has 1 scores, but the corpus has 2 pairs"),
        ("", [], "s has 0 scores, but the corpus has 2 pairs"),
        ("0.9\n0.9\n0.9\n", [], "s has 3 scores, but the corpus has 2 pairs"),
        ("0.9\nn/a\n", [], "s, line 2: expected a score from 0 to 1, but found 'n/a'"),
        ("0.9\n\n-0.9\n", [], "s, line 3: expected a score"),
        ("score\n0.9\n85\n", [], "s, line 3: expected a score"),
        ("nan\n0.9\n", [], "s, line 1: expected a score"),
        ('{"score": 1}\n[]\n', [], "s, line 2: expected an object with a score"),
        ('{"score": 1}\n{"score": 1, "label": "x"}\n', [], "s, line 2: expected one of"),
        ("0.9\n0.9\n", ["--keep-label", "forward"], "s lacks labels"),
        ("0.9\n0.9\n", ["--score-column", "labse"], "no column is named 'labse'"),
        ("0.9\n0.9\n", ["--score-column", "2"], "s, line 1: expected a score"),
    ],
)
def test_bad_scores_leave_no_output(clte, text, options, message):
    Path("a.tsv").write_text("a\tb\nc\td\n")
    Path("s").write_text(text)
    outputs = ["-o", "kept.tsv", "--rejects", "rejects.tsv"]
    assert message in clte("filter", "a.tsv", "--scores", "s", *outputs, *options, status=1).err
    assert sorted(path.name for path in Path().iterdir()) == ["a.tsv", "s"]


@pytest.mark.parametrize(
    "options",
    [
        ["-o", "a.tsv"],
        ["-o", "s"],
        ["-o", "k.tsv", "--rejects", "k.tsv"],
        ["--rejects", "-"],
        ["--min-score", "80"],
        ["-m", "model"],
    ],
)
def test_bad_usage_writes_nothing(clte, options):
    Path("a.tsv").write_text("a\tb\n")
    Path("s").write_text("0\n")
    clte("filter", "a.tsv", "--scores", "s", *options, status=2)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "a.tsv": "a\tb\n",
        "s": "0\n",
    }


def test_refused_pairs_and_formulas_in_the_rejects(clte, model_path):
    Path("a.tsv").write_bytes(b"=1+1\t\nno tab\n" + b"word " * 20_000 + b"\twoord\n\xff\tx\n")
    options = ["-m", model_path, "--bad-lines", "flag", "--rejects", "r.csv"]
    printed = clte("filter", "a.tsv", *options)
    assert counts(printed) == {"kept": 0, "bad_line": 2, "empty": 1, "too_long": 1}
    with open("r.csv", errors="replace") as file:
        rows = list(csv.DictReader(file))
    assert [row["reason"] for row in rows] == ["empty", "bad_line", "too_long", "bad_line"]
    assert rows[0]["source"] == "'=1+1"


def test_an_empty_corpus(clte, model_path):
    Path("a.tsv").touch()
    options = ["--keep-percent", 50, "--drop-duplicates", "-o", "kept.tsv"]
    assert counts(clte("filter", "a.tsv", "-m", model_path, *options)) == {"kept": 0}
    assert Path("kept.tsv").read_bytes() == b""


def test_python_does_as_the_command_line_does(clte, files, model, model_path, sides):
    printed = clte("filter", *files, "-m", model_path, *KEPT, "--keep-percent", 60)
    chosen = model.filter(*sides, keep_percent=60)
    assert list(compress(sides[0], chosen.keep)) == lines("kept.en")
    corpus = clte_fast.Corpus(*files)
    found = clte_fast.filter_corpus(
        corpus, "kept.jsonl", model=model, keep_percent=60, save_scores="s"
    )
    assert found == chosen.counts == counts(printed)
    assert [json.loads(line)["target"] for line in lines("kept.jsonl")] == lines("kept.nl")
    assert clte_fast.filter_corpus(corpus, ["b.en", "b.nl"], scores="s", keep_percent=60) == found
    assert model.filter([], [], keep_percent=60).counts == {"kept": 0}
