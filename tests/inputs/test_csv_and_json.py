import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clte_fast._core import cells
from clte_fast.corpus import results, writing
from clte_fast.corpus.pairs import Texts
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.scores import Scores

with_fixtures = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60
)


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def as_lines(objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "top", [[], [["Source", "TARGET"]], [["Recipes, 2024", ""], [], ["en", "NL"]]]
)
def test_a_spreadsheets_csv(score, write, pairs, clean, delimiter, quoting, top):
    rows = [*top, *pairs[:3], ["", ""], [], *pairs[3:], ["", ""]]
    text = "\ufeff" + as_csv(rows, delimiter=delimiter, quoting=quoting)
    assert score(write("c.csv", text)).rows == clean


def test_more_habits_of_spreadsheets(score, write, pairs, clean):
    assert score(write("c.csv", "sep=;\r\n" + as_csv(pairs, delimiter=";"))).rows == clean
    assert score(write("c.csv", "My recipes\r\n\r\n" + as_csv(pairs))).rows == clean
    assert score(write("c.csv", as_csv([*pair, "", ""] for pair in pairs))).rows == clean
    assert (
        score(write("c.csv", as_csv(["", *pair] for pair in [("en", "nl"), *pairs]))).rows == clean
    )
    assert score(write("c.csv", as_csv(pairs, lineterminator="\r"))).refuses("CR alone")
    assert score(write("unnamed", as_csv([("source", "target"), *pairs]))).rows == clean


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('"Open,Open', "not closed"),
        ('"He said" no,nee', "after its closing"),
        ("a,b,c", "2 separators"),
    ],
)
def test_one_fault_in_csv_costs_one_row(score, read, write, line, cause):
    write("c.csv", f'en,nl\n"two\nlines",twee\n{line}\nsalt,zout\n')
    assert score("c.csv").refuses("c.csv, line 4:", cause)
    assert read("c.csv", bad_lines="flag") == [("two\nlines", "twee"), ("", ""), ("salt", "zout")]


CELL = st.text('a é,;"\n\r', max_size=30).map(lambda text: "x" + text.replace("\r\n", "\n"))


@with_fixtures
@given(pairs=st.lists(st.tuples(CELL, CELL), min_size=1), delimiter=st.sampled_from(",;"))
def test_csv_agrees_with_the_standard_library(read, copy, write, small_blocks, pairs, delimiter):
    pairs = [pair for pair in pairs if "\r\n" not in "".join(pair)]
    text = as_csv([("en", "nl"), *pairs], delimiter=delimiter)
    assert read(write("c.csv", text)) == pairs
    assert copy(["c.csv"], ["kept.csv"]) == [text.encode()]


def test_the_splitter_checks_its_arguments():
    for data, separator in ((b"a,b", b","), (b"a\n", b""), (b"a\n", b"\n")):
        with pytest.raises(ValueError, match="whole lines"):
            cells.split(data, separator, (0, 1), True, True)


def test_formulas_stay_text_in_what_we_compose_and_as_they_are_in_records(score, two_files, write):
    texts = ["=1+1", "+31 6", "-5 degrees", "@home", 'a "b"', ""]
    assert score(*two_files([(text, "x") for text in texts]), "--append", "-o", "o.csv").status == 0
    with open("o.csv", newline="") as file:
        assert [row[0] for row in csv.reader(file)][1:] == [
            *(f"'{t}" for t in texts[:4]),
            *texts[4:],
        ]
    appended = score(write("c.csv", 'en;nl\r\n=1+1; "x"\r\n'), "--append").out
    assert appended.startswith(b'en;nl;score\n=1+1; "x";0.')


@pytest.mark.parametrize(
    "shape",
    [
        lambda s, t: {"source": s, "target": t},
        lambda s, t: {"id": 1, "NL": t, "EN": s},
        lambda s, t: {"id": "x", "translation": {"de": "", "en": s, "nl": t}},
        lambda s, t: {"left": s, "right": t},
    ],
)
def test_json_lines(score, write, copy, pairs, clean, shape):
    objects = [shape(*pair) for pair in pairs]
    assert score(write("c.jsonl", as_lines(objects))).rows == clean
    untidy = "\ufeff" + as_lines(objects).replace("\n", " \r\n") + "\r\n"
    assert score(write("unnamed", untidy)).rows == clean
    assert copy(["unnamed"], ["kept"], languages=("en", "nl")) == [untidy[:-2].encode()]
    appended = [*map(json.loads, score("unnamed", "--append").out.splitlines())]
    assert appended == [o | {"score": float(row[0])} for o, row in zip(objects, clean, strict=True)]


@pytest.mark.parametrize(
    "line", ['{"en": "a", "nl": ', '{"en": "a"}', "[1]", '{"en": [], "nl": "b"}', "[" * 9999]
)
def test_a_bad_json_line(score, read, write, line):
    write("c.jsonl", f'{{"en": null, "nl": 5, "x": NaN}}\n\n{line}\n{{"nl": "b", "en": "a"}}\n')
    assert score("c.jsonl").refuses("c.jsonl, line 3:")
    assert read("c.jsonl", bad_lines="flag") == [("", "5"), ("", ""), ("a", "b")]
    assert score("c.jsonl", "--bad-lines", "flag", "--append").out.split(b"\n")[1] == line.encode()


def test_a_numeric_id_does_not_stand_in_for_a_missing_side(score, read, write):
    write("c.jsonl", as_lines([{"id": 1, "nl": "a"}, {"id": 2, "en": "b", "nl": "c"}]))
    assert score("c.jsonl").refuses("line 1: expected two texts, but found nl")
    assert read(write("c.jsonl", as_lines([{"id": "garam", "nl": "zout"}]))) == [("garam", "zout")]


def test_a_json_array_is_not_taken_for_text(score, write):
    for indent in (None, 2):
        write("c.json", json.dumps([{"en": "a", "nl": "b"}], indent=indent))
        assert score("c.json").refuses("line 1", "JSON object")


def test_scores_as_json_lines_have_the_spans(score, two_files, example, example_model):
    pairs = [*zip(*(side[:8] for side in example), strict=True), ("", "Zout.")]
    assert score(*two_files(pairs), "-o", "out.jsonl").status == 0
    assert Path("out.jsonl").read_bytes() == score("c.en", "c.nl", "--jsonl").out
    found = [*map(json.loads, Path("out.jsonl").read_text().splitlines())]
    assert any(each["source_spans"] for each in found)
    for pair, each in zip(pairs, found, strict=True):
        expected = json.loads(json.dumps(vars(example_model.explain(*pair))))
        assert each == {key: expected[key] for key in each}


def test_what_a_method_cannot_fill_is_null():
    numbers, codes = np.array([0.5, np.nan], np.float32), np.zeros(2, np.uint8)
    text = results.scores_as_json(Scores(numbers, numbers, numbers[::-1], codes, codes))
    assert [json.loads(line)["backward"] for line in text.splitlines()] == [None, 0.5]


def test_links_as_json_lines(clte, model_path, two_files, pairs, example_model):
    pairs = [*pairs, ("😀 \\ e\u0301én", "\x01 één"), ("", "x")]
    lines = clte("align", *two_files(pairs), "-m", model_path, "--jsonl").out.splitlines()
    for (source, target), found in zip(pairs, map(json.loads, lines), strict=True):
        assert found["links"] == example_model.align(source, target).tolist()
        assert found["source_tokens"] == [source[a:b] for a, b in found["source_offsets"]]
        assert found["target_tokens"] == [target[a:b] for a, b in found["target_offsets"]]


def rows_of_two(rows):
    values = np.array([couple for row in rows for couple in row], np.int32).reshape(-1, 2)
    return Ragged(values, offsets_of(list(map(len, rows))))


@given(st.lists(st.text()), st.lists(st.integers(0, 2**31 - 1)))
def test_the_writing_kernels_agree_with_python(texts, numbers):
    assert [*map(json.loads, writing.json_strings(Texts.from_strings(texts)))] == texts
    couples = [[[n, n // 7] for n in numbers], []]
    assert list(writing.json_couples(rows_of_two(couples))) == [*map(json.dumps, couples)]
    spans = [[(k // 2, k) for k in range(len(text) + 2)] for text in texts]
    pieces = writing.json_pieces(Texts.from_strings(texts), rows_of_two(spans))
    expected = [[text[a:b] for a, b in row] for text, row in zip(texts, spans, strict=True)]
    assert [*map(json.loads, pieces)] == expected


@pytest.mark.parametrize(("start", "end"), [(-1, 1), (2, 1), (0, 4)])
def test_the_writing_kernels_check_offsets(start, end):
    texts = Texts(b"abc", np.array([start]), np.array([end]))
    for call in (writing.weave, writing.json_strings):
        with pytest.raises(ValueError, match="offsets"):
            call(texts)


def test_parquet(score, write, copy, pairs, clean):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    rows = [{"id": k, "translation": {"en": s, "nl": t}} for k, (s, t) in enumerate(pairs)]
    rows += [{"id": -1, "translation": None}]
    pq.write_table(pa.Table.from_pylist(rows), "c.parquet", row_group_size=5)
    found = score(write("unnamed", Path("c.parquet").read_bytes())).rows
    assert (found[:-1], found[-1][4]) == (clean, "empty")
    copy(["c.parquet"], ["kept.parquet"], step=2)
    assert pq.read_table("kept.parquet").to_pylist() == rows[::2]
    assert score("c.parquet", "--append", "-o", "scored.parquet").status == 0
    scores = pq.read_table("scored.parquet")["score"].to_pylist()
    assert [f"{number:.4f}" for number in scores] == [row[0] for row in found]
    assert score(write("cut.parquet", Path("c.parquet").read_bytes()[:-20])).refuses("cut.parquet")
