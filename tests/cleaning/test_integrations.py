"""The scorer inside the real OpusFilter and OpusCleaner, and on other libraries' columns."""

import json
import os
import subprocess
import sys
from itertools import compress
from pathlib import Path

import numpy as np
import pytest

import clte_fast

PACKAGE = Path(clte_fast.__file__).parent


def test_an_opusfilter_run(tmp_path, files, model, sides, scores, monkeypatch):
    opusfilter = pytest.importorskip("opusfilter.opusfilter")
    model.save(tmp_path / "en-nl.clte")
    score, calls = clte_fast.Model.score, []
    monkeypatch.setattr(clte_fast.Model, "score", lambda *a, **k: calls.append(1) or score(*a, **k))

    def step(kind, **parameters):
        ours = {
            "TranslationFilter": {"model": "en-nl.clte", "threshold": 0.7, "name": "clte"},
            "module": "clte_fast.integrations.opusfilter",
        }
        inputs = [str(path) for path in files]
        return {"type": kind, "parameters": {"inputs": inputs, "filters": [ours], **parameters}}

    steps = [
        step("filter", outputs=["kept.en", "kept.nl"]),
        step("filter", outputs=["dropped.en", "dropped.nl"], filterfalse=True),
        step("score", output="scores.jsonl"),
    ]
    configuration = {"common": {"output_directory": str(tmp_path)}, "steps": steps}
    opusfilter.OpusFilter(configuration).execute_steps()

    def lines(name):
        return (tmp_path / name).read_text("utf-8").splitlines()

    keep = scores.score >= np.float32(0.7)
    assert lines("kept.nl") == list(compress(sides[1], keep))
    assert lines("dropped.nl") == list(compress(sides[1], ~keep))
    written = [json.loads(line)["TranslationFilter"]["clte"] for line in lines("scores.jsonl")]
    assert written == [float(f"{score:.4f}") for score in scores.score]
    assert len(calls) == len(steps)


def test_the_opusfilter_class(model_path, sides, scores):
    opusfilter = pytest.importorskip("opusfilter")
    from clte_fast.integrations.opusfilter import TranslationFilter

    ours, pairs = TranslationFilter(str(model_path)), list(zip(*sides, strict=True))
    assert list(ours.filterfalse(iter(pairs))) == list(compress(pairs, scores.score < 0.5))
    with pytest.raises(opusfilter.ConfigurationError, match="two inputs"):
        list(ours.score([("a", "b", "c")]))


def test_an_opuscleaner_run(tmp_path, model_path, sides, scores):
    pytest.importorskip("opuscleaner")
    launcher = tmp_path / "clte"
    launcher.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m clte_fast "$@"\n')
    launcher.chmod(0o755)
    parameters = {"MODEL": str(model_path), "MIN_SCORE": 0.7}
    pipeline = {
        "version": 1,
        "files": [],
        "filters": [{"filter": "clte", "parameters": parameters}],
    }
    (tmp_path / "pipeline.json").write_text(json.dumps(pipeline))
    records = [f"{source}\t{target}\n" for source, target in zip(*sides, strict=True)]
    options = ["--filters", PACKAGE / "integrations/opuscleaner/*.json", "--input", "-"]
    done = subprocess.run(
        [sys.executable, "-m", "opuscleaner.clean", *options, "pipeline.json", "en", "nl"],
        input="".join(["a\tstray\ttab\n", *records]).encode(),
        capture_output=True,
        cwd=tmp_path,
        env=os.environ
        | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PYTHONPATH": str(PACKAGE.parent)},
    )
    assert done.returncode == 0, done.stderr.decode()
    assert done.stdout.decode() == "".join(compress(records, scores.score >= np.float32(0.7)))


def test_bicleaners_columns(clte, data, model, model_path):
    path = data / "formats/paracrawl/v3.en-nl.tsv"
    rows = path.read_bytes().decode().split("\n")[:-1]
    expected = model.score(*([row.split("\t")[k] for row in rows] for k in (2, 3))).score
    clte("score", path, "-m", model_path, "--scol", 3, "--tcol", 4, "--append", "-o", "out.tsv")
    scored = [f"{row}\t{score:.4f}\n" for row, score in zip(rows, expected, strict=True)]
    assert Path("out.tsv").read_bytes().decode() == "".join(scored)
    printed = clte("filter", "out.tsv", "--scol", 3, "--tcol", 4, "--scores", "out.tsv")
    assert printed.out == "".join(compress(scored, expected >= 0.5))


COLUMNS = {
    "numpy objects": lambda pd, pa, texts: np.array(texts, object),
    "numpy fixed": lambda pd, pa, texts: np.array([text or "" for text in texts]),
    "numpy strings": lambda pd, pa, texts: np.array(texts, np.dtypes.StringDType(na_object=None)),
    "pandas": lambda pd, pa, texts: pd.Series(texts, index=range(len(texts), 0, -1)),
    "pandas objects": lambda pd, pa, texts: pd.Series(
        [text or np.nan for text in texts], dtype="O"
    ),
    "pandas python": lambda pd, pa, texts: pd.Series(texts, dtype="string[python]"),
    "pandas arrow": lambda pd, pa, texts: pd.Series(texts, dtype=pd.ArrowDtype(pa.string())),
    "pandas categories": lambda pd, pa, texts: pd.Series(texts, dtype="category"),
    "arrow slice": lambda pd, pa, texts: pa.array(["before", *texts, "after"])[1:-1],
    "arrow large slice": lambda pd, pa, texts: pa.array(["before", *texts], pa.large_string())[1:],
    "arrow chunks": lambda pd, pa, texts: pa.chunked_array([texts[:2], [], texts[2:]], pa.string()),
    "arrow views": lambda pd, pa, texts: pa.array(texts, pa.string_view()),
    "arrow dictionary": lambda pd, pa, texts: pa.array(texts).dictionary_encode(),
}


@pytest.mark.parametrize("kind", COLUMNS)
@pytest.mark.parametrize("size", [0, 1, 60])
def test_string_columns(model, sides, kind, size):
    libraries = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    sources, targets = [None, "Crème brûlée 🍮", *sides[0]][:size], sides[1][:size]
    found = model.score(*(COLUMNS[kind](*libraries, side) for side in (sources, targets)))
    expected = model.score([text or "" for text in sources], targets)
    assert found.score.tolist() == expected.score.tolist()
    assert found.reason.tolist() == expected.reason.tolist()


def test_what_is_not_a_column_of_strings(model):
    pd, pa = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    frame = pd.DataFrame({"en": ["salt"]})
    for column in (pd.Series([1]), pa.array([1]), np.array([["a", "b"]]), frame, pa.table(frame)):
        with pytest.raises(clte_fast.DataError):
            model.score(column, ["zout"])
