import io
import os
import threading
import xml.etree.ElementTree as ET
import zipfile
from html import escape
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def unit(*variants):
    parts = (f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in variants)
    return f"\n  <tu><note>n</note>{''.join(parts)}</tu>"


def tmx(units, prolog='<?xml version="1.0"?>', srclang="en"):
    return f'{prolog}\n<tmx><header srclang="{srclang}"/><body>{"".join(units)}\n</body></tmx>\n'


def units_of(pairs):
    return [unit(("en", escape(source)), ("nl", escape(target))) for source, target in pairs]


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def moses(pairs, name="Books"):
    en, nl = ("".join(f"{text}\n" for text in side) for side in zip(*pairs, strict=True))
    stem = f"{name}.en-nl"
    return zipped(
        {"README": "", f"{stem}.nl": nl, f"{stem}.en": en, f"{stem}.ids": "", "x.xml": ""}
    )


@pytest.mark.parametrize(
    ("declared", "encoding", "mark"),
    [("UTF-16", "utf-16-le", "\ufeff"), ("UTF-16", "utf-16-be", "\ufeff"),
     ("UTF-16LE", "utf-16-le", ""), ("UTF-16", "utf-8", ""), ("UTF-8", "utf-8", "\ufeff"),
     ("ISO-8859-1", "latin-1", "")],
)  # fmt: skip
def test_tmx_in_any_encoding(score, write, copy, pairs, clean, declared, encoding, mark):
    prolog = f'{mark}<?xml version="1.0" encoding="{declared}"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">'
    units = units_of(pairs)
    assert score(write("unnamed", tmx(units, prolog).encode(encoding))).rows == clean
    assert copy(["unnamed"], ["kept.tmx"], step=2) == [tmx(units[::2], prolog).encode(encoding)]


def test_tmx_is_read_by_language(score, read, write):
    units = [
        unit(("NL-be", "zout"), ("de", "Salz"), ("EN-GB", "salt")),
        unit(("en-US", "color"), ("en-GB", "colour"), ("nl", "kleur")).replace("xml:lang", "lang"),
        unit(("de", "Ei"), ("en", "egg")),
        "<tu/>",
    ]
    write("c.tmx", tmx(units))
    assert read("c.tmx", languages=("en", "nl")) == [
        ("salt", "zout"), ("color", "kleur"), ("egg", ""), ("", "")
    ]  # fmt: skip
    assert read("c.tmx", languages=("nl", "en-gb"))[1] == ("kleur", "colour")
    assert read("c.tmx", languages=("en-US", "en-GB"))[:2] == [("", "salt"), ("color", "colour")]
    assert [row[4] for row in score("c.tmx").rows[2:]] == ["empty", "empty"]
    with pytest.raises(ValueError, match=r"NL-be, de, EN-GB.*--languages"):
        read("c.tmx")
    with pytest.raises(ValueError, match="has no fr"):
        read("c.tmx", languages=("en", "fr"))


def test_the_headers_language_is_the_source(read, write):
    write("c.tmx", tmx(units_of([("salt", "zout")]), srclang="NL-NL"))
    assert read("c.tmx") == [("zout", "salt")]


def test_markup_is_dropped_and_text_kept(read, write):
    source = '<bpt i="1">&lt;b></bpt>Hot<ept i="1">&lt;/b></ept> <hi>a<g id=">">\tb</g></hi>\r\nc'
    target = "<ph>x<sub>y</sub>z</ph><it>i</it><ut>u</ut><ph/>&#233;&#x1F600;<![CDATA[</tu>&]]>"
    write("c.tmx", tmx(["<!-- <tu> -->", unit(("en", source), ("nl", target))]))
    assert read("c.tmx") == [("Hot a\tb\nc", "é😀</tu>&")]


SEGMENT = st.recursive(
    st.sampled_from(
        ["a", " é\n", "&amp;", "&#x3b1;", "&quot;>", "<x/>", "<!--<-->", "<![CDATA[<]]>"]
    ),
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag} a='>'>{''.join(parts)}</{tag} >",
        st.sampled_from(["hi", "ph", "bpt", "g", "seg", "tu"]),
        st.lists(inner, max_size=3),
    ),
    max_leaves=8,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(pairs=st.lists(st.tuples(SEGMENT, SEGMENT), min_size=1, max_size=5))
def test_tmx_agrees_with_element_tree(read, copy, write, small_blocks, pairs):
    def text(element):
        inner = (("" if e.tag in ("ph", "bpt") else text(e)) + (e.tail or "") for e in element)
        return (element.text or "") + "".join(inner)

    document = tmx(unit(("en", source), ("nl", target)) for source, target in pairs)
    units = ET.fromstring(document).iterfind("body/tu")
    assert read(write("c.tmx", document)) == [(*map(text, u.iterfind("tuv/seg")),) for u in units]
    assert copy(["c.tmx"], ["kept.tmx"]) == [document.encode()]


def test_a_score_goes_before_the_first_variant(score, write, two_files, pairs, clean):
    for inputs in ([write("c.tmx", tmx(units_of(pairs)))], two_files(pairs)):
        assert score(*inputs, "-o", "out.tmx").status == 0
        units = ET.parse("out.tmx").findall("body/tu")
        assert [part.tag for part in units[0]][-3:] == ["prop", "tuv", "tuv"]
        assert [each.findtext("prop") for each in units] == [row[0] for row in clean]
        assert score("out.tmx").rows == clean


def test_composed_tmx_is_well_formed_whatever_the_text(copy, read, two_files):
    copy(two_files([("]]> \x1f\uffff<", "a\rb")]), ["out.tmx"])
    assert read("out.tmx") == [("]]>   <", "a\rb")]


def test_nothing_external_is_loaded_or_expanded(score, read, write):
    write("other.dtd", '<!ENTITY e "loaded">')
    units = [unit(("en", "a&e;b"), ("nl", "c"))]
    assert read(write("c.tmx", tmx(units, '<!DOCTYPE tmx SYSTEM "other.dtd">'))) == [("a b", "c")]
    for subset in ('<!ENTITY e SYSTEM "other.dtd">', '<!ENTITY f "ff"><!ENTITY e "&f;&f;">'):
        assert score(write("c.tmx", tmx(units, f"<!DOCTYPE tmx [{subset}]>"))).refuses("entity")


def test_broken_xml(score, write, pairs):
    whole = tmx(units_of(pairs))
    assert score(write("c.tmx", whole[:-30]), "-o", "out").refuses("c.tmx, line", "cut short")
    assert score(write("c.tmx", whole.replace("&amp;", "&"))).refuses("line 15", "bare &")
    assert score(write("c.tmx", "<html/>")).refuses("expected TMX")
    assert score(write("c.xlf", '<?xml version="1.0"?>\n<xliff/>')).refuses("neither TMX")
    assert not os.path.exists("out")


def test_real_memories(read, copy, data):
    path = data / "formats/dgt-tmx/22019D0391.tmx"
    units = ET.parse(path).findall("body/tu")
    texts = [{v.get("lang")[:2]: v.findtext("seg") for v in u.iter("tuv")} for u in units]
    assert read(path, languages=("en", "nl")) == [(t["EN"], t.get("NL", "")) for t in texts]
    assert copy([path], ["kept.tmx"], languages=("en", "nl")) == [path.read_bytes()]
    memories = path.with_name("1.zip")
    copy([memories], ["all.tmx"], languages=("en", "nl"))
    with zipfile.ZipFile(memories) as archive:
        count = sum(len(ET.parse(archive.open(n)).findall("body/tu")) for n in archive.namelist())
    assert len(read("all.tmx", languages=("en", "nl"))) == count


def test_an_opus_zip(score, read, copy, write, two_files, pairs, clean):
    assert score(write("en-nl.txt.zip", moses(pairs))).rows == clean
    assert read("en-nl.txt.zip", languages=("nl", "en")) == [pair[::-1] for pair in pairs]
    assert copy(["en-nl.txt.zip"], ["a", "b"]) == [Path(n).read_bytes() for n in two_files(pairs)]


def test_other_zips(score, read, write):
    assert read(write("c.zip", zipped({"a/c.tsv": "a\tb\n", "__MACOSX/a/._c.tsv": ""}))) == [
        ("a", "b")
    ]
    assert score(write("c.xlsx", zipped({"xl/workbook.xml": "", "a.xml": ""}))).refuses("as CSV")
    assert score(write("c.zip", zipped({"a": "", "b": ""}))).refuses("holds a, b")
    assert score(write("c.zip", moses([("a", "b")])[:-30])).refuses("cut short")


@pytest.fixture
def opus(monkeypatch, tmp_path, pairs):
    """A server on loopback. Yields the paths that it is asked for."""
    asked, body = [], moses(pairs, "JRC-Acquis")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(404 if "Absent" in self.path else 200)
            self.send_header("Content-Length", len(body))
            self.end_headers()
            self.wfile.write(body[:-5] if "Cut" in self.path else body)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("CLTE_OPUS_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("CLTE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield asked
        server.shutdown()


def test_opus_downloads_once(score, read, opus, pairs, clean):
    first = score("opus:JRC-Acquis/en-nl")
    assert (first.rows, "Downloading" in first.err) == (clean, True)
    assert read("opus:jrc-acquis/nl-en") == [pair[::-1] for pair in pairs]
    assert opus == ["/OPUS-JRC-Acquis/v3.0/moses/en-nl.txt.zip"]


def test_a_failed_download_leaves_nothing(score, opus):
    assert score("opus:Absent/v1/en-nl").refuses("HTTP 404")
    assert score("opus:Cut/v1/en-nl").refuses("broke off")
    assert score("opus:Books/en-nl").refuses("version", status=2)
    assert score("opus:../../en-nl").refuses("expected opus:", status=2)
    assert (len(opus), [p for p in Path("cache").rglob("*") if p.is_file()]) == (2, [])
