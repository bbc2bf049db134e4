"""JRC-Acquis link files, and the TEI documents that they link."""

import random
from xml.etree import ElementTree

import pytest

from clte_fast._core.paragraphs import Links, Paragraphs, join
from clte_fast.corpus import Corpus
from clte_fast.corpus.pairs import CHUNK_PAIRS


def tei(*paragraphs):
    body = "".join(f'<p n="{n}">{text}</p>' for n, text in enumerate(paragraphs, 2))
    return f'<TEI.2><text><body><head n="1">Title</head>{body}</body></text></TEI.2>'


def links(code, *targets):
    found = "\n".join(f'<link type="1:1" xtargets="{each}"/>' for each in targets)
    group = f'<linkGrp xtargets="jrc{code}-en;jrc{code}-nl">\n{found}</linkGrp>'
    return f"<TEI.2><text><body><div>{group}</div></body></text></TEI.2>"


def test_jrc_acquis(score, read, write):
    write("acquis/en/1958/jrc31958D1006_01#A-en.xml", tei("One &amp; <hi>two</hi>.", "Three."))
    write("acquis/nl/1958/jrc31958D1006_01#A-nl.xml", tei("Een, twee, drie.", "Vier."))
    text = links("31958D1006(01)/A", "1;1", "2 3;2", ";3")
    expected = [("Title", "Title"), ("One & two. Three.", "Een, twee, drie."), ("", "Vier.")]
    assert read(write("acquis/jrc-en-nl.xml", text)) == expected
    assert read(write("links.xml", text), "acquis", languages=("nl", "en"))[2] == ("Vier.", "")
    assert score("links.xml", "acquis", "--append").out.startswith(b"Title\tTitle\t0.")
    assert score("links.xml").refuses("line 1", "jrc31958D1006_01#A-en.xml is missing")
    write("links.xml", links("31958D1006(01)/A", "1;1", "9;2"))
    assert score("links.xml", "acquis").refuses("line 3", "no paragraph 9")


def test_real_jrc_documents(read, write, data):
    name = "jrc31958D1006_01-en.xml"
    write(f"en/1958/{name}", (data / "formats/jrc-acquis/tei" / name).read_bytes())
    write("nl/1958/jrc31958D1006_01-nl.xml", tei("Voor de Raad"))
    found = read(write("l.xml", links("31958D1006_01", "9 10;2")))
    assert found == [("For the Council The President", "Voor de Raad")]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (links("31958R1", "1;1", "1;1;1"), 3, "expected xtargets for two sides, not '1;1;1'"),
        (links("31958R1", "1"), 2, "expected xtargets for two sides, not '1'"),
        ("<TEI.2>\n<link xtargets='1;1'/></TEI.2>", 2, "a <link> before any <linkGrp>"),
        ("<TEI.2>\n\n<linkGrp/></TEI.2>", 3, "expected xtargets for two sides, not ''"),
        (links("31958R1", "1;1", "1;2"), 3, "jrc31958R1-nl.xml has no paragraph 2"),
    ],
)
def test_a_bad_link_names_its_line(score, write, text, line, cause):
    write("jrc31958R1-en.xml", tei("One."))
    write("jrc31958R1-nl.xml", tei())
    assert score(write("links.xml", text)).refuses(f"line {line}", cause)


def test_many_links_come_in_bounded_chunks_and_in_order(write):
    count = 2 * CHUNK_PAIRS + 5
    for language in ("en", "nl"):
        write(f"jrc31958R1-{language}.xml", tei(*(f"{language} {k}" for k in range(count))))
    text = links("31958R1", *(f"{k + 2};{k + 2}" for k in range(count)))
    chunks = list(Corpus(write("links.xml", text)))
    assert list(map(len, chunks)) == [CHUNK_PAIRS, CHUNK_PAIRS, 5]
    assert [text for chunk in chunks for text in chunk.targets] == [f"nl {k}" for k in range(count)]


def random_content(chance, depth=0):
    def element():
        name, number = chance.choice(["p", "head", "hi"]), chance.choice(["", " n='1'", ' n="é"'])
        tag = f"{name} id='a>b'{number}"
        return chance.choice([f"<{tag}/>", f"<{tag}>{random_content(chance, depth + 1)}</{name}>"])

    texts = ["a", " ", "\r\n", "één", "&amp;", "&#x20AC;", "<![CDATA[<&]]>", "<!-- <p n='1'> -->"]
    return "".join(
        element() if depth < 3 and chance.random() < 0.4 else chance.choice(texts)
        for _ in range(chance.randrange(6))
    )


def texts_by_number(element, owner=None, found=None):
    found = {} if found is None else found
    if element.tag in ("p", "head"):
        owner = element.get("n", owner)
    found[owner] = found.get(owner, "") + (element.text or "")
    for child in element:
        texts_by_number(child, owner, found)
        found[owner] += child.tail or ""
    return found


@pytest.mark.parametrize("seed", range(20))
def test_paragraphs_equal_elementtree_s_in_blocks_of_any_size(seed):
    chance = random.Random(seed)
    body = "".join(random_content(chance) for _ in range(5))
    data = f'<!DOCTYPE t [<!-- \' --><!ELEMENT t ANY>]><t><p n="1"/><p n="é"/>{body}</t>'.encode()
    paragraphs, found, step = Paragraphs(), Links(), chance.randint(1, 40)
    for start in range(0, len(data), step):
        paragraphs.feed(data[start : start + step])
    found.feed('<link xtargets=" 1  é;&#233;"/>'.encode())
    text, sizes = join(found, 0, 1, paragraphs, paragraphs, 1, 1000)
    texts = texts_by_number(ElementTree.fromstring(data))
    first, second = texts["1"].strip(), texts["é"].strip()
    assert text[: sizes[0, 0]].decode() == f"{first} {second}"
    assert text[sizes[0, 0] :].decode() == second
