"""The kernel that reads JSON Lines, against the standard library."""

import json
import random

import pytest

from clte_fast._core.json_fields import BLANK_LINE, LEFT_LINE, extract
from tests.fuzz.fuzzers import JSON_PATHS, check_json_line, mutate

KEYS = ["en", "nl", "é", "", "e", "enn"]
SCALARS = "null null true false NaN -Infinity 0 -0.5 12e3 1.5E-07"
WRONG = r'01 - 1. .5 1e 1e+ +1 -NaN nul True "\x" "\u12" "\u12g4" [1,] [,] {"a"} {"a":} {1:2}'
LETTERS = 'ab é漢😀"\\/\b\f\n\r\t\0\x1f\x7f\u2028{}[],:!#]'


def value(rng, depth=0):
    """Any JSON, with repeated keys, and white space and escapes wherever they may stand."""
    space = rng.choice(("", "", " ", "\t\r "))
    kind = rng.randrange(10) if depth else 0
    members = range(rng.randrange(7 - 2 * depth) if depth < 4 else 0)
    if kind < 3:
        pairs = (f"{string(rng, rng.choice(KEYS))}{space}:{value(rng, depth + 1)}" for _ in members)
        text = "{" + space + f",{space}".join(pairs) + "}"
    elif kind < 4:
        text = "[" + space + ",".join(value(rng, depth + 1) for _ in members) + "]"
    elif kind < 5:
        text = rng.choice(SCALARS.split())
    else:
        text = string(rng, "".join(rng.choices(LETTERS, k=rng.randrange(20))))
    return space + text + space


def string(rng, text):
    written = json.dumps(text, ensure_ascii=rng.random() < 0.5)
    if rng.random() < 0.1:
        units = text.encode("utf-16-be").hex(" ", 2).upper().split()
        return '"' + "".join(f"\\u{unit}" for unit in units) + '"'
    return written.replace("/", "\\/") if rng.random() < 0.5 else written


@pytest.mark.parametrize("paths", JSON_PATHS, ids=str)
def test_valid_lines_are_read_whenever_they_have_both_texts(paths):
    rng, read = random.Random(0), 0
    for _ in range(5000):
        was_read, has_texts = check_json_line(value(rng).encode(), paths)
        assert was_read == has_texts
        read += was_read
    assert read > 10


def test_damaged_lines_are_read_only_as_the_library_reads_them():
    rng = random.Random(0)
    lines = [f'{{"x":{value(rng, 1)},"en":{string(rng, LETTERS)},"nl":"b"}}' for _ in range(5000)]
    read = sum(check_json_line(mutate(line.encode(), rng), JSON_PATHS[0])[0] for line in lines)
    assert 200 < read < 4000


@pytest.mark.parametrize(
    "other",
    [
        *WRONG.split(),
        *[r'"\ud800"', r'"\udc00\udc00"', r'"\ud800\u0041"', '"\t"', "[1 2]", "[1}", "1}{"],
        *["1" * 5000, "[" * 200 + "]" * 200],
    ],
    ids=lambda text: text[:20],
)
def test_what_is_wrong_or_extreme_is_left_to_the_library(other):
    lines = f'{{"en": "a", "nl": "b", "x": {other}}}\n \r\n{{"nl": "\\n", "en": null}}\n'
    text, starts, ends, outcomes = extract(lines.encode(), [[b"en"], [b"nl"]])
    assert outcomes.tolist()[:2] == [LEFT_LINE, BLANK_LINE]
    assert (ends - starts).tolist() == [[0, 0, 0], [0, 0, 1]]
    assert text[starts[1, 2]] == ord("\n")


def test_the_arguments_are_checked():
    with pytest.raises(ValueError, match="whole lines"):
        extract(b"{}", [[b"a"], [b"b"]])
    for paths in ([[b"a"]], [[], [b"b"]], [[b"a"] * 3, [b"b"]]):
        with pytest.raises(ValueError, match="one or two keys"):
            extract(b"{}\n", paths)


def test_rare_lines_keep_their_place_among_the_usual_ones(read, write, small_blocks):
    lines = ["", "[]", "\f", '{"en": "a", "nl": 1.50}', '{"en": "b", "nl": "c"}']
    lines += ['{"en": true, "nl": "é", "x": "\\ud800"}', '{"en": "\\ud800", "nl": "d"}']
    data = "\n".join(lines).encode() + b'\n{"en": "\xff", "nl": "e"}\n{"en": "f", "nl": NaN}'
    assert read(write("c.jsonl", data), bad_lines="flag") == [
        *[("", ""), ("a", "1.5"), ("b", "c"), ("True", "é")],
        *[("", ""), ("", ""), ("f", "")],
    ]
