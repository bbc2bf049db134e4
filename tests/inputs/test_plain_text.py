import bz2
import gzip
import lzma
import os
import unicodedata
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

BOM = "\ufeff"
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "no last newline": lambda text: text[:-1],
    "bom": lambda text: BOM + text,
    "all three": lambda text: BOM + text[:-1].replace("\n", "\r\n"),
}


def joined(pairs, separator="\t"):
    return "".join(f"{source}{separator}{target}\n" for source, target in pairs)


@pytest.mark.parametrize("blank", ["", "  ", "\u00a0\t"])
def test_an_empty_side_changes_no_other_row(score, two_files, pairs, clean, blank):
    rows = score(*two_files([("Salt.", blank), *pairs, (blank, blank)])).rows
    assert [rows[0][4], rows[-1][4]] == ["empty", "empty"]
    assert rows[1:-1] == clean


def test_empty_sides_are_left_out_of_training(clte, two_files, example, model_path):
    padded = [("Salt.", ""), *zip(*example, strict=True), ("", "Zout."), (" ", " ")]
    assert clte("train", *two_files(padded), "-o", "m").status == 0
    files = two_files(padded[1:-2])
    assert clte("score", *files, "-m", "m").rows == clte("score", *files, "-m", model_path).rows


@pytest.mark.parametrize(("first", "second"), [(20_000, 9), (9, 10), (0, 3)])
def test_different_line_counts(score, write, first, second):
    files = write("c.en", "a\n" * first), write("c.nl", ("b\n" * second)[:-1])
    assert score(*files, "-o", "out").refuses(f"c.en has {first} lines", f"c.nl has {second};")
    assert sorted(os.listdir()) == ["c.en", "c.nl"]
    assert score(*files).out == b""


@pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
def test_line_endings_and_marks(score, write, two_files, pairs, clean, saved):
    files = [write(name, saved(Path(name).read_text("utf-8"))) for name in two_files(pairs)]
    assert score(*files).rows == clean
    appended = joined((f"{s}\t{t}", row[0]) for (s, t), row in zip(pairs, clean, strict=True))
    assert score(*files, "--append").out == appended.encode()
    assert score(write("c.tsv", saved(joined(pairs))), "--append").out == appended.encode()
    assert score(write("c.txt", saved(joined(pairs, " ||| ")))).rows == clean


@pytest.mark.parametrize("inside", ["\r", "\u2028", "\u0085", "\f", "\t", " ||| "])
def test_only_a_line_feed_ends_a_line(read, write, two_files, inside):
    pairs = [(f"a{inside}b", f"c{inside}d"), ("e", "f")]
    assert read(*two_files(pairs)) == pairs
    if inside != "\t":
        assert read(write("c.tsv", joined(pairs))) == pairs


def test_appending_to_two_files_escapes_tabs(score, two_files):
    assert score(*two_files([("a\tb", "c")]), "--append").out.startswith(b"a\\tb\tc\t0.")


@pytest.mark.parametrize(("separator", "form"), [("\t", "<TAB>"), (" ||| ", "source ||| target")])
@pytest.mark.parametrize("count", [0, 2])
@pytest.mark.parametrize("line", [1, 9000])
def test_a_missing_or_second_separator(score, write, separator, form, count, line):
    lines = [f"a b{separator}c d\n"] * 9001
    lines[line - 1] = separator.join(["Salt it"] * (count + 1)) + "\n"
    assert score(write("c.txt", "".join(lines))).refuses(f"c.txt, line {line}:", form)
    reasons = [row[4] for row in score("c.txt", "--bad-lines", "flag").rows]
    assert (len(reasons), reasons.count("bad_line"), reasons[line - 1]) == (9001, 1, "bad_line")


def test_tsv_has_no_quoting(read, write):
    pairs = [('"Open', "Open"), ("shut", 'dicht"'), ('"a"', '"b""')]
    assert read(write("c.tsv", joined(pairs))) == pairs


@pytest.mark.parametrize(
    "header",
    ["source\ttarget", "SRC\tTgt", "EN\tnl", "en-GB\tnl_NL", "English\tDutch",
     "Source text\tTarget text", "Source (EN)\tTarget (NL)", "en_text\tnl_text",
     "Recipes\n\nen\tnl", "Recipes\t\n\t\nen\tnl"],
)  # fmt: skip
def test_a_known_header(score, write, pairs, clean, header):
    assert score(write("c.tsv", f"{header}\n{joined(pairs)}")).rows == clean
    assert score("c.tsv", "--append").out.startswith(f"{header}\tscore\n".encode())


def test_the_options_settle_other_headers(score, read, write, pairs, clean):
    assert score(write("c.tsv", "left\tright\n" + joined(pairs)), "--header").rows == clean
    assert score("c.tsv").rows[1:] == clean
    assert score(write("c.tsv", "No\tJa\n" + joined(pairs)), "--no-header").rows[1:] == clean
    assert len(read(write("c.tsv", "Source.\tTranslation.\nHi.\tHoi.\n"))) == 2
    assert read(write("a", "x\n1\n"), write("b", "y\n2\n"), header=True) == [("1", "2")]


def test_columns(score, write, pairs, clean):
    wide = "".join(f"en\tnl\t{source}\t{target}\t\n" for source, target in pairs)
    assert score(write("c.tsv", wide), "--scol", 3, "--tcol", 4).rows == clean
    assert score("c.tsv", "--no-header").refuses("4 columns", "--scol")
    assert score("c.tsv", "--scol", 3, "--tcol", 9).refuses("no column 9")
    assert score("c.tsv", "--scol", 3, "--tcol", 3).refuses("both sides", status=2)
    write("c.tsv", "a\tb\tLeft\tRight\tnote\n" + wide)
    assert score("c.tsv", "--scol", "left", "--tcol", "RIGHT").rows == clean
    assert score("c.tsv", "--scol", "lft", "--tcol", "right").refuses("no column is named 'lft'")


def test_a_model_picks_its_columns_by_language(score, write, pairs, clean):
    rows = "".join(f"{k}\t{target}\tx\t{source}\n" for k, (source, target) in enumerate(pairs))
    assert score(write("c.tsv", "id\tnl\tde\ten\n" + rows)).rows == clean


def test_languages_that_are_not_the_models(score, two_files, write, pairs, clean):
    source, target = two_files(pairs)
    assert score(target, source).refuses("is for en-nl", "corpus is nl-en", status=2)
    os.rename(target, "c.af")
    assert score(source, "c.af").refuses("corpus is en-af", "--languages", status=2)
    assert score(source, "c.af", "--languages", "en", "nl").rows == clean
    warned = score(source, "c.af", "--languages", "en", "af")
    assert (warned.rows, "Warning" in warned.err) == (clean, True)
    assert score(write("c.tsv", "en\tde\n" + joined(pairs))).refuses("corpus is en-de", status=2)


def test_a_headers_languages_reach_the_model(clte, write, example):
    import clte_fast

    write("c.tsv", "EN\tNL\n" + joined(zip(*example, strict=True)))
    assert clte("train", "c.tsv", "-o", "m").status == 0
    assert clte_fast.load("m").languages == ("en", "nl")


@pytest.mark.parametrize("name", ["c.tsv", "c.csv"])
def test_bytes_that_are_not_utf8(score, write, pairs, clean, name):
    text = joined(pairs).replace('"', "") if name == "c.csv" else joined(pairs)
    write(name, text.encode("cp1252"))
    assert score(name).refuses(f"{name}, line {len(pairs)}", "--encoding")
    assert score(name, "--encoding", "cp1252").rows[-1] == clean[-1]
    flagged = score(name, "--bad-lines", "flag").rows
    assert (flagged[:-2], flagged[-1][4]) == (clean[:-2], "bad_line")
    assert score(name, "--encoding", "klingon").refuses("unknown encoding", status=2)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-8-sig", "latin-1"])
def test_records_keep_their_encoding(score, write, copy, pairs, clean, encoding):
    data = joined(pairs).replace("\n", "\r\n").encode(encoding)
    assert score(write("c.tsv", data), "--encoding", encoding).rows == clean
    assert copy(["c.tsv"], ["kept"], encoding=encoding) == [data]
    if encoding.startswith("utf-16"):
        assert score("c.tsv").refuses("line 1", "--encoding")


def test_other_forms_of_the_same_characters(score, two_files, example_model):
    plain = "The chef's crème brûlée is cold."
    other = unicodedata.normalize("NFD", "THE\u00a0CHEF’S Crème brûlée is cold.")
    rows = score(*two_files([(text, "De crème brûlée is koud.") for text in (plain, other)])).rows
    assert rows[0] == rows[1]
    assert example_model.tokenize(other)[4] == "Cre\u0300me"


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_compression_is_known_by_content(score, write, pairs, clean, compress):
    data = compress(joined(pairs).encode())
    assert score(write("c", data)).rows == clean
    assert score(write("c", data[:-9]), "-o", "out").refuses("cut short")
    assert not os.path.exists("out")


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compressed_output_is_repeatable(read, copy, write, pairs, suffix):
    write("c.tsv", joined(pairs))
    assert copy(["c.tsv"], [f"a.{suffix}"]) == copy(["c.tsv"], [f"b.{suffix}"])
    assert Path(f"a.{suffix}").read_bytes() != Path("c.tsv").read_bytes()
    assert read(f"a.{suffix}") == pairs


def test_an_empty_corpus(score, clte, write):
    assert score(write("c.tsv", "")).out == b"score\tlabel\tforward\tbackward\treason\n"
    assert clte("score", "c.tsv").refuses("too few pairs")
    assert score("missing.tsv").refuses("missing.tsv: No such file")


def test_kept_records_of_two_files_are_untouched(copy, write):
    files = write("a", f"{BOM}h\r\n1\r\n2\n3 \r\n"), write("b", "k\n\t1\n2\n3\r")
    kept = copy(files, ["x", "y"], step=2, header=True)
    assert kept == [f"{BOM}h\r\n1\r\n3 \r\n".encode(), b"k\n\t1\n3\r\n"]


TEXT = st.text('a é\r\u2028|"', max_size=40).map(lambda text: text.rstrip("\r"))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(pairs=st.lists(st.tuples(TEXT, TEXT), min_size=1), ending=st.sampled_from(["\n", "\r\n"]))
def test_blocks_may_end_anywhere(read, write, two_files, small_blocks, pairs, ending):
    assert read(*two_files(pairs)) == pairs
    assert read(write("c.tsv", joined(pairs).replace("\n", ending)), header=False) == pairs
