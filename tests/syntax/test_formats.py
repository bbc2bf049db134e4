import gzip
import pickle

import pytest

from clte_fast.corpus.pairs import Texts
from clte_fast.errors import DataError
from clte_fast.syntax import read_treebank, read_trees
from clte_fast.syntax.formats.conllu import ConlluReader


def conllu(*rows):
    """Rows of `id form tag head relation`."""
    fields = [row.split() for row in rows]
    return "".join(f"{n}\t{w}\t_\t{tag}\t_\t_\t{h}\t{rel}\t_\t_\n" for n, w, tag, h, rel in fields)


FRENCH = "# text = Il parle du café.\n" + conllu(
    "1 Il PRON 2 nsubj",
    "2 parle VERB 0 root",
    "2.1 parle VERB _ _",
    "3-4 du _ _ _",
    "3 de ADP 5 case",
    "4 le DET 5 det",
    "5 café NOUN 2 obl",
    "6 . PUNCT 2 punct",
)
YES = conllu("1 Oui INTJ 0 root")
CONLLU = f"{FRENCH}\n# text =\n\n{YES}\n"
PENN = """( (S (NP-SBJ (DT The) (NN tax) (NN bill))
  (VP (VBD hit) (NP (-NONE- *T*)) (NP (PRP us))) (. .)))
"""
ALPINO = """<alpino_ds><node cat="top" rel="top"><node cat="smain" rel="--">
<node rel="su" index="1" word="Ik" pos="pron" begin="0"/>
<node rel="vc" cat="ppart"><node rel="su" index="1" begin="0"/>
<node rel="hd" word="gezien" lemma="zien" pos="verb" begin="3"/>
<node rel="obj1" word="haar" pos="pron" begin="2"/></node>
<node rel="hd" word="heb" pos="verb" begin="1"/></node></node></alpino_ds>"""
TIGER = """<corpus><body><s id="s1"><graph root="n1"><terminals>
<t id="t1" word="Er" pos="PPER"/><t id="t2" word="lacht" pos="VVFIN"/><t id="t3" word="." pos="$."/>
</terminals><nonterminals><nt id="n1" cat="S"><edge label="SB" idref="t1"/>
<edge label="HD" idref="t2"/></nt></nonterminals></graph></s></body></corpus>"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "trees"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_trees(path)

    return read


def test_conllu_with_projected_phrases(read):
    french, empty, yes = read(CONLLU)
    assert french.forms == french.lemmas == ["Il", "parle", "de", "le", "café", "."]
    assert french.tags[6:] == ["PP", "S"]
    assert french.heads == [1, -1, 4, 4, 1, 1, 4, 1]
    assert french.parents == [7, 7, 6, 6, 6, 7, 7, -1]
    assert french.relations[6:] == ["obl", "root"]
    assert (empty.tags, yes.tags) == ([], ["INTJ", "XP"])


def test_several_roots_get_one_top(read):
    (tree,) = read(conllu("1 Ja INTJ 0 root", "2 Kom VERB 0 root"))
    assert (tree.tags[2:], tree.parents) == (["XP", "VP", "ROOT"], [2, 3, 4, 4, -1])


def test_penn(read):
    (tree,) = read(PENN)
    assert tree.forms == ["The", "tax", "bill", "hit", "us", "."]
    assert tree.heads[:6] == [2, 2, 3, -1, 3, 3]
    assert tree.relations[2:5] == ["nsubj", "root", "obj"]
    assert sorted(tree.tags[6:]) == ["NP", "NP", "ROOT", "S", "VP"]


def test_alpino(read):
    (tree,) = read(ALPINO)
    assert tree.lemmas == ["Ik", "heb", "haar", "zien"]
    assert tree.heads[:4] == [1, -1, 3, 1]
    assert tree.relations[:5] == ["su", "root", "obj1", "vc", "vc"]
    assert (tree.tags[4:], tree.parents) == (["ppart", "smain", "top"], [5, 5, 4, 4, 5, 6, -1])


def test_tiger_with_loose_punctuation(read):
    (tree,) = read(TIGER)
    assert (tree.heads, tree.parents) == ([1, -1, 1, 1], [3, 3, 3, -1])
    assert tree.relations[:2] == ["SB", "root"]


@pytest.mark.parametrize(
    "clean", [CONLLU, PENN, ALPINO, TIGER], ids=["conllu", "penn", "alpino", "tiger"]
)
def test_files_as_they_are_saved(read, clean):
    for saved in (
        "\ufeff" + clean,
        clean.replace("\n", "\r\n"),
        clean.rstrip(),
        "\n\n" + clean.replace("\n\n", "\n \t\n\n"),
        gzip.compress(clean.encode()),
    ):
        assert list(read(saved)) == list(read(clean))


@pytest.mark.parametrize("size", [1, 7, 100])
def test_blocks_and_batches_of_any_size(read, size):
    data = (CONLLU * 3).encode()
    reader = ConlluReader((data[k : k + size] for k in range(0, len(data), size)), "file")
    batches = [reader.read(count) for count in (2, 0, 4, 9)]
    assert [tree for batch in batches for tree in batch.decode()] == list(read(data))
    assert batches[2].origin.lines.tolist() == [13, 15, 25, 27]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CONLLU + conllu("1 a X 2 dep", "2 b X 1 dep"), r"line 15 \(sentence 4\): .* cycle"),
        (CONLLU + conllu("1 a X 0 root", "2 b X 3 dep"), r"sentence 4\): word 2 .* out of range"),
        (conllu("1 a X 0 root", "2 b X _ dep"), r"line 2 \(sentence 1\): the HEAD column"),
        (YES + YES, r"line 2 .* a blank line must end"),
        (CONLLU.replace("\t", " "), r"line 2 .* 10 columns"),
        (CONLLU.replace("\n", "\r"), "CR alone"),
        (CONLLU.encode("latin-1"), r"line 1 .* UTF-8"),
        (CONLLU.encode("utf-16"), r"line 1 .* UTF-8"),
        (PENN + "(S (NN a)", r"line 3 \(sentence 2\): a bracket is never closed"),
        (PENN + ")", "outside any bracket"),
        (ALPINO.replace('begin="3"', ""), "'gezien' needs a number"),
        (ALPINO[:-20], "not well-formed XML"),
        (TIGER.replace('idref="t2"', 'idref="t9"'), "'t9' is missing"),
        (TIGER.replace('idref="t2"', 'idref="n1"'), "cycle"),
        ("<tmx/>", "no Alpino or TigerXML tree"),
    ],
    ids=lambda value: "",
)
def test_errors_name_the_place(read, content, message):
    with pytest.raises(DataError, match=message):
        read(content)


def test_trees_are_checked_against_their_texts(read):
    trees = read(CONLLU)
    trees.check(Texts.from_strings(["Il parle du café .", "", "Oui"]))
    trees.check(Texts.from_strings(["il\xa0parle du cafe\u0301", "word " * 2000, "« Oui »"]))
    with pytest.raises(DataError, match=r"sentence 3\): the parse is of 'Oui', .* has 'Non'"):
        trees.check(Texts.from_strings(["Il parle du café.", "", "Non"]))
    with pytest.raises(DataError, match="sentence 2"):
        trees.check(Texts.from_strings(["Il parle du café.", "Non", "Oui"]))


def test_a_part_of_a_batch_travels_by_itself(read):
    lazy = ConlluReader(iter([CONLLU.encode()]), "file").read(3)
    for parses in (lazy, lazy.decode()):
        sent = pickle.dumps(parses.take([2]))
        assert b"parle" not in sent
        assert list(pickle.loads(sent).decode()) == [read(CONLLU)[2]]


def test_deep_trees_need_no_stack(read):
    depth = 20_000
    assert len(read("(S " * depth + "(NN a)" + ")" * depth)[0].tags) == depth + 1
    chain = conllu(*(f"{k + 1} a X {k} dep" for k in range(depth)))
    assert len(read(chain)[0].tags) == 2 * depth - 1


def test_real_conllu_against_a_plain_reading(data):
    for path in ("ud-pud/fr_pud-ud-test", "ud-en_ewt/en_ewt-ud-dev"):
        path = data / f"treebanks/{path}.conllu.gz"
        blocks = gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")
        for tree, block in zip(read_trees(path), blocks, strict=True):
            rows = [line.split("\t") for line in block.split("\n")]
            expected = [(r[1], r[3], int(r[6]) - 1, r[7]) for r in rows if r[0].isdigit()]
            assert (
                list(zip(tree.forms, tree.tags, tree.heads, tree.relations, strict=False))
                == expected
            )


def test_real_constituents(data):
    folder = data / "treebanks/lingua-align-europarl-en-nl"
    tiger, penn = (read_trees(folder / f"ep-00-12-15.125.en.{end}") for end in ("tiger", "penn"))
    assert [(t.forms, t.tags, t.parents) for t in tiger] == [
        (t.forms, t.tags, t.parents) for t in penn
    ]
    alpino = read_trees(data / "treebanks/alpino-xml/cdb")
    assert len(alpino) == 30
    assert alpino.texts[0] == "Dit in verband met de gemiddeld langere levensduur van de vrouw ."

    sources, targets, links = read_treebank(folder / "nl-en_125.xml", ("nl", "en"))
    assert (len(links), len(links.values)) == (125, 4118)
    assert (sources[0].forms[0], targets[0].forms[0]) == ("Ik", "I")
    assert [0, 0] in links[0].tolist()
    with pytest.raises(DataError, match="is for en-nl, not for en-de"):
        read_treebank(folder / "nl-en_125.xml", ("en", "de"))
