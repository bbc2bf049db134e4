"""Mutation fuzzers for the parsers that this project has written itself.

    python -m tests.fuzz.fuzzers TARGET [--seconds S | --cases N] [--seed N]

An input may be refused with DataError or UsageError. Anything else, or a broken invariant, is a
finding. Case N of a seed is the same in every run: `--first N --cases 1` repeats it.
"""

import argparse
import gzip
import io
import json
import random
import re
import sys
import tempfile
import time
import warnings
import zipfile
import zlib
from contextlib import suppress
from functools import cache, reduce
from itertools import count, islice
from pathlib import Path

import numpy as np

import clte_fast
from clte_fast import model_file
from clte_fast._core import cells, json_fields, paragraphs, units
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.errors import DataError, UsageError
from clte_fast.model_file import Section
from clte_fast.syntax import read_trees
from clte_fast.text import Tokenizer

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
TEXT = "Één café’s 1.250,50 € at 10:00, 06-11; ﬃ ǅ İ ß 漢字 한글 ﷺ ٣٤ e\u0301\u00a0<b>1 000</b> 😀"
PIECES = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"',.:;-#&<>/=_|{}[]019\x80\xc3\xe2\xf0\xf4\xff"),
    *(text.encode() for text in ("\ufeff", "\ufdfa", "\u0301", "\U0010ffff", "\u2028", "\u202f")),
    *b"\xed\xa0\x80 \xf7\xbf\xbf\xbf 2147483648 99999999999999999999 -1 1-2 1.1 |||".split(),
    *b"<tu> </tu> <tu/> <tuv> </tuv> <seg> </seg> <ph> <!-- --> <![CDATA[ ]]> &#x &amp;".split(),
    b"\n\n",
    b"\r\n",
    b'""',
]
CONLLU = """# sent_id = 1
# text = Het ei's kookt.
1\tHet\thet\tDET\t_\t_\t2\tdet\t_\t_
2-3\tei's\t_\t_\t_\t_\t_\t_\t_\t_
2\tei\tei\tNOUN\t_\tNumber=Sing\t4\tnsubj\t_\t_
3\t's\tzijn\tPART\t_\t_\t2\tcase\t_\t_
3.1\tx\tx\tX\t_\t_\t_\t_\t2:dep\t_
4\tkookt\tkoken\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No
5\t.\t.\tPUNCT\t_\t_\t4\tpunct\t_\t_

1\tÉén\téén\tNUM\t_\t_\t0\troot\t_\t_

""".encode()
TMX = b"""<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><header srclang="en"/><body>
<tu id="a>b"><prop>x</prop><tuv xml:lang="en"><seg>a &amp; <ph>&lt;<sub>s</sub></ph>&#233;</seg>
</tuv><tuv lang='NL-nl'><seg><hi>b</hi><![CDATA[<c>]]><!-- </tu> --></seg></tuv></tu><tu/>
<tu><tuv xml:lang="nl"><seg/></tuv></tu></body></tmx>"""
TABLES = {
    "csv": b'Title;\r\nen;nl\r\n"a;""b""\r\nc";d\r\n;\r\ne; "f" \r\n',
    "tsv": b'source\ttarget\na "b\tc\n\nd\te\n',
    "txt": b"a b ||| c\n ||| d\ne|||f\n",
    "jsonl": b'{"id": 1, "translation": {"en": "a\\n", "nl": "\\u00e9"}}\n\n' * 2,
}
JSON = r"""{"x": [-1.5e+3, 0, true, {"en": NaN}], "en": {"nl": "a\"\ud83d\ude00"},
"nl": "\u00e9 é\n", "é": {"nl": "b", "en": null}, "en": "one of two"}""".replace("\n", " ").encode()
JSON_PATHS = [(["en"], ["nl"]), (["é", "en"], ["é", "nl"]), (["nl"], ["en", "nl"])]


def mutate(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 1, 2, 3, 8, 30))):
        start = rng.randint(0, len(data))
        end = min(len(data), start + rng.choice((0, 0, 1, 1, 2, 5, 40)))
        match rng.randrange(12):
            case 0:
                data[start:end] = rng.randbytes(rng.randint(0, 4))
            case 1:
                data[start:start] = data[start:end] * rng.choice((1, 2, 70, 300, 2100))
            case 2:
                data[start:end] = b""
            case 3 if rng.random() < 0.3:
                del data[start:]
            case 4:
                other = rng.randint(0, len(data))
                data[other:other] = data[start : start + rng.randint(1, 120)]
            case _:
                data[start:end] = rng.choice(PIECES) * rng.choice((1, 1, 1, 1, 1, 2, 300))
    return bytes(data)


@cache
def example():
    sides = [
        (EXAMPLES / f"cooking.{side}").read_text("utf-8").splitlines() for side in ("en", "nl")
    ]
    return sides, clte_fast.train(*sides, languages=("en", "nl"), threads=1)


@cache
def tokenizer():
    return Tokenizer()


def fuzz_tokenizer(rng, folder):
    texts = [mutate(TEXT.encode(), rng) for _ in range(3)]
    texts.append("".join(chr(rng.randrange(0x3400)) for _ in range(40)).encode())
    pairs = Pairs(Texts.from_bytes(texts), Texts.from_bytes(texts[::-1]))
    plain = tokenizer().encode(pairs)
    tokenizer().fingerprints(plain)
    tokenizer().kinds(plain.words)
    tokenizer().encode(pairs, fields=True)
    placed = tokenizer().encode(pairs, spans=True)
    assert np.array_equal(plain.source.values, placed.source.values)
    for text, spans in zip(texts, placed.spans[0], strict=True):
        assert np.all(
            (spans[:, 0] >= 0) & (spans[:, 0] <= spans[:, 1]) & (spans[:, 1] <= len(text))
        )


def fuzz_conllu(rng, folder):
    path = folder / "case.conllu"
    path.write_bytes(mutate(CONLLU, rng))
    trees = read_trees(path).decode()
    assert len(list(trees)) == len(trees.texts)
    for nodes, tree in zip(trees.nodes, trees, strict=True):
        assert all(k < parent < len(nodes) for k, parent in enumerate(tree.parents[:-1]))


def fuzz_model(rng, folder):
    """Damage that the checksums do not show, since they are made afterwards."""
    (sources, targets), model = example()
    path, sections = folder / "case.clte", dict(model.sections)
    name = rng.choice(sorted(sections))
    arrays, settings = dict(sections[name].arrays), dict(sections[name].settings)
    key = rng.choice(sorted([*arrays, *settings]))
    in_header = rng.random() < 0.2
    if not in_header and key in arrays:
        arrays[key] = _damaged(arrays[key], rng)
    elif not in_header:
        settings[key] = rng.choice((None, -1, 0, 2**31, 2**70, 1e308, "x", "", [], [1], {}, True))
    path.unlink(missing_ok=True)
    model_file.write_sections(path, sections | {name: Section(arrays, settings)})
    if in_header:
        path.write_bytes(_with_damaged_header(path.read_bytes(), rng))
    first = rng.randrange(len(sources) - 20)
    pairs = [[*side[first : first + 20], TEXT] for side in (sources, targets)]
    loaded = clte_fast.load(path)
    uses = [
        lambda: loaded.languages,
        lambda: loaded.score(*pairs),
        lambda: loaded.explain(*pairs)[0],
        lambda: loaded.align(*pairs, symmetrize="grow-diag-final"),
        lambda: loaded.score(*pairs, method=rng.choice(("cosine", "dice", "char-edit", "pmi"))),
    ]
    refusals = []
    for use in uses:
        try:
            with warnings.catch_warnings(action="ignore"):
                use()
        except ValueError as error:  # a forged file is owed a refusal, but no particular wording
            refusals.append(error)
    if refusals:
        raise DataError(refusals[0])


def _damaged(array, rng):
    array = np.array(array)
    match rng.randrange(8):
        case 0:
            return array[: rng.choice((0, 1, len(array) // 2, len(array) - 1))]
        case 1:
            return np.concatenate((array, array[: rng.choice((1, len(array)))]))
        case 2:
            return rng.choice((array.ravel(), array[None], array.T, array[..., :-1], array[::-1]))
        case 3:
            return array.view(np.uint8) if array.dtype.kind == "f" else array.astype(np.float32)
    flat = array.reshape(-1)
    if array.dtype.kind == "f":
        values = [np.nan, np.inf, -np.inf, -1, 0, 1e38, 1e-44]
    else:
        limits = np.iinfo(np.uint8 if array.dtype.kind == "b" else array.dtype)
        values = [limits.min, limits.max, limits.max // 2, 0, 1, min(limits.max, len(flat))]
        values += [min(limits.max, int(flat.max(initial=0)) + 1), max(limits.min, -1)]
    start = rng.choice((0, len(flat) - 1, rng.randint(0, 200), rng.randint(0, len(flat))))
    flat[start :: rng.choice((1, 2, 7, len(flat) + 1, len(flat) + 1))] = rng.choice(values)
    return array


def _with_damaged_header(data, rng):
    preamble = model_file.PREAMBLE
    magic, version, size, _ = preamble.unpack_from(data)
    text, end = data[preamble.size : preamble.size + size], preamble.size + size
    if rng.random() < 0.2:
        return mutate(data[:end], rng) + data[end:]
    value = rng.choice(list(re.finditer(rb'\d+|"[^"]*"|\[[^][]*\]', text)))
    other = rng.choice(
        (0, -1, -64, 64, 2**40, 2**70, 1.5, None, "O", "<U9", ">i4", "V0", [], [-1], {})
    )
    text = text[: value.start()] + json.dumps(other).encode() + text[value.end() :]
    text = rng.choice((text, text, text, mutate(text, rng)))
    start = preamble.pack(magic, version, len(text), zlib.crc32(text)) + text
    return start + bytes(-len(start) % 64) + data[end + -end % 64 :]


def fuzz_tmx(rng, folder):
    data = mutate(TMX, rng)
    try:
        text, found, variants = units.scan(
            data, rng.randint(0, min(len(data), 99)), rng.randint(0, 2)
        )
        assert np.all(found["end"] <= len(data))
        assert np.all((variants["start"] <= variants["end"]) & (variants["end"] <= len(text)))
    except RecursionError:
        pass
    _read_and_write(folder, "case.tmx", data, rng, lambda written: written == data)


def fuzz_jrc(rng, folder):
    tei = (
        b'<!DOCTYPE t [ ]><t><head n="1">A &amp; b</head><p n="2">c<p n="1"/><![CDATA[d]]></p></t>'
    )
    group = b'<t><linkGrp xtargets="31958R1-en;31958R1-nl"><link xtargets="1 2;2"/></linkGrp></t>'
    files = {"jrc31958R1-en.xml": tei, "jrc31958R1-nl.xml": tei, "links.xml": group}
    files[name] = mutate(files[name := rng.choice(sorted(files))], rng)
    # The kernels by themselves, since Expat would refuse most cases before they saw them.
    document, links = paragraphs.Paragraphs(), paragraphs.Links()
    with suppress(RecursionError, paragraphs.Unusable):
        document.feed(files["jrc31958R1-en.xml"])
        links.feed(files["links.xml"])
        first = min(1, links.count)
        text, sizes = paragraphs.join(links, first, links.count, document, document, 99, 1 << 30)
        assert sizes.sum() == len(text)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    list(clte_fast.Corpus(folder / "links.xml", format="jrc"))


def fuzz_tables(rng, folder):
    suffix = rng.choice(sorted(TABLES))
    data = mutate(TABLES[suffix], rng)
    text, rows = cells.split(data + b"\n", rng.choice((b";", b"|||")), (1, 0), True, True)
    assert rows["end"][-1] == len(data) + 1
    assert np.all((rows["starts"] <= rows["ends"]) & (rows["ends"] <= len(text)))
    if rng.random() < 0.1:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(zipfile.ZipInfo(f"a.{suffix}"), data)
        data, suffix = (
            mutate(rng.choice((packed.getvalue(), gzip.compress(data, mtime=0))), rng),
            "x",
        )
    exact = suffix in ("tsv", "txt") and data.endswith(b"\n")
    _read_and_write(
        folder, f"case.{suffix}", data, rng, lambda written: written == data or not exact
    )


def fuzz_json(rng, folder):
    if not check_json_line(mutate(JSON, rng), rng.choice(JSON_PATHS))[0]:
        raise DataError("left to the library")


def check_json_line(line, paths):
    """Whether the kernel reads the line, and whether the library finds both texts in it."""
    line = line.replace(b"\n", b"")
    keys = [[key.encode() for key in path] for path in paths]
    text, starts, ends, outcomes = json_fields.extract(line + b"\n", keys)
    try:
        # Bytes that are not UTF-8 are found before the kernel runs, so here they stand for letters.
        found = json.loads(line.decode(errors="surrogateescape"))
        values = [reduce(dict.__getitem__, path, found) for path in paths]
        texts = [str.encode("" if v is None else v, errors="surrogateescape") for v in values]
    except (ValueError, TypeError, KeyError, RecursionError):
        texts = None
    was_read = outcomes[0] not in (json_fields.BLANK_LINE, json_fields.LEFT_LINE)
    assert not was_read or texts == [text[starts[k, 0] : ends[k, 0]] for k in range(2)], line
    return was_read, texts is not None


def _read_and_write(folder, name, data, rng, is_right):
    path, copy = folder / name, folder / "copy"
    path.write_bytes(data)
    scored = rng.random() < 0.3
    with clte_fast.Corpus(path, bad_lines=rng.choice(("stop", "flag"))) as corpus:
        own = corpus.check_outputs([copy]) is None and corpus.begin().format not in ("csv", "jsonl")
        with corpus.open_records([copy], scored) as records:
            for pairs in corpus:
                assert len([*pairs.sources, *pairs.targets]) == 2 * len(pairs)
                records.write(pairs, np.zeros(len(pairs), np.float32) if scored else None)
    assert scored or not own or is_right(copy.read_bytes())


TARGETS = {name[5:]: target for name, target in globals().items() if name.startswith("fuzz_")}


def run(target, folder, seed=0, first=0, cases=None, seconds=float("inf"), findings=None):
    """How many cases were read, and how many refused. Findings raise, unless given a dict."""
    read = refused = 0
    deadline = time.process_time() + seconds
    with open(folder / "case.number", "w") as trace:
        for case in islice(count(first), cases):
            if time.process_time() > deadline:
                break
            # A crash leaves no traceback, so the case is noted first.
            trace.seek(0)
            print(case, file=trace, flush=True)
            try:
                TARGETS[target](random.Random(f"{seed}/{case}"), folder)
                read += 1
            except (DataError, UsageError):
                refused += 1
            except Exception as error:
                error.add_note(f"fuzzers {target} --seed {seed} --first {case} --cases 1")
                if findings is None:
                    raise
                place = error.__traceback__
                while place.tb_next:
                    place = place.tb_next
                if (
                    findings.setdefault((place.tb_frame.f_code.co_name, place.tb_lineno), case)
                    == case
                ):
                    sys.excepthook(type(error), error, error.__traceback__)
    return read, refused


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--cases", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first", type=int, default=0)
    options, findings = vars(parser.parse_args()), {}
    with tempfile.TemporaryDirectory(prefix="clte-fuzz-") as scratch:
        print(f"The current case is in {scratch}", flush=True)
        read, refused = run(folder=Path(scratch), findings=findings, **options)
    print(
        f"{options['target']}: {read:,} read, {refused:,} refused, {len(findings)} findings, in "
        f"{time.process_time():.0f} CPU seconds"
    )
    sys.exit(bool(findings))
