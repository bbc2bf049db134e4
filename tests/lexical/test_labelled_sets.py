import gzip

import pytest

from clte_fast.errors import DataError
from clte_fast.evaluation.labelled import Scheme
from clte_fast.evaluation.readers import read_labelled, write_labelled
from clte_fast.scores import LABELS


def xml(*pairs, tags=("t", "h")):
    t, h = tags
    rows = [
        f'<pair id="{i}" entailment="{e}"><{t}>{a}</{t}><{h}>{b}</{h}></pair>'
        for i, e, a, b in pairs
    ]
    return "\n".join(["<entailment-corpus>", *rows, "</entailment-corpus>"])


@pytest.fixture
def saved(tmp_path):
    def save(content, name="set"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def rows_of(labelled):
    return list(
        zip(labelled.pairs.sources, labelled.pairs.targets, LABELS[labelled.labels], strict=True)
    )


RTE = xml((1, "YES", '\n  "A, b', "é"), (2, "UNKNOWN", "<b>c</b><!-- x -->", "d"))


@pytest.mark.parametrize(
    "content",
    [
        'text\thypothesis\tlabel\n"A, b\té\tYES\nc\td\tNO\n',
        '\ufeffLabel\tID\tPremise\tHypothesis\r\nTrue\t1\t"A, b\té\r\n\r\n contradiction \t2\tc\td',
        '"A, b\té\t1.0\nc\td\t0\n',
        'RTE;;\n;;\nText;Hypothesis;Label\n"""A, b";é;Entailment\n;;\nc;d;not entailment\n',
        '"text"\t"hypothesis"\t"label"\n"""A, b"\t"é"\t"yes"\n"c"\t"d"\t"neutral"\n',
        gzip.compress('text,hypothesis,label\n"""A, b",é,forward\nc,d,no_entailment\n'.encode()),
        'text\thypothesis\tlabel\r"""A, b"\té\tyes\rc\td\tno\r',
        RTE,
        RTE.encode("utf-16"),
        '<!DOCTYPE entailment-corpus SYSTEM "absent.dtd">' + RTE.replace("entailment=", "value="),
    ],
)
def test_usual_forms_read_alike(saved, content):
    labelled = read_labelled(saved(content))
    assert rows_of(labelled) == [('"A, b', "é", "forward"), ("c", "d", "no_entailment")]
    assert labelled.scheme is Scheme.TWO_WAY


@pytest.mark.parametrize(
    ("content", "scheme", "labels"),
    [
        (
            "source\ttarget\tgood\na\tb\t1\nc\td\t0\n",
            "translation",
            ["bidirectional", "no_entailment"],
        ),
        (
            xml((1, "backward", "a", "b"), (2, "Bidirectional", "c", "d"), tags=("t1", "t2")),
            "four-way",
            ["backward", "bidirectional"],
        ),
    ],
)
def test_other_schemes_are_read_and_written(saved, tmp_path, content, scheme, labels):
    write_labelled(read_labelled(saved(content)), tmp_path / "again")
    labelled = read_labelled(tmp_path / "again")
    assert (labelled.scheme, LABELS[labelled.labels].tolist()) == (scheme, labels)


HEADER = "text\thypothesis\tlabel\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + "a\tb\tyes\na\tb\tmaybe\n", "set, line 3: unknown label 'maybe'"),
        (HEADER + "a\tb\t-1\n", "line 2: unknown label '-1'"),
        (HEADER + "a\tb\n", "line 2: the label is missing"),
        (HEADER + "a\t \tyes\n", "line 2: the hypothesis is empty"),
        (HEADER + "a\tb\tc\tyes\n", "line 2: 4 cells, but the header has 3"),
        (HEADER + "a\tb\tbackward\na\tb\tyes\n", "line 3: the label 'yes' is two-way"),
        (HEADER.encode() + b"caf\xe9\tb\tyes\n", "line 2: not valid UTF-8"),
        (HEADER, "no labelled pairs"),
        ("", "no labelled pairs"),
        ("a\tb\n", "line 1: expected a header"),
        (xml((1, "YES", "a & b", "c")), "line 2: broken XML"),
        ("\n\n" + xml((1, "YES", "", "c")), "line 4: the text is empty"),
        ('<c>\n<pair entailment="NO"><t>a</t></pair></c>', "line 2: the pair has no <h>"),
        ('<!DOCTYPE c [<!ENTITY e "x">]>' + xml((1, "NO", "&e;", "c")), "&e; is not expanded"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(saved, content, message):
    with pytest.raises(DataError, match=message):
        read_labelled(saved(content))


def test_a_translation_is_joined_by_id(saved, caplog):
    english = saved(
        xml(
            (1, "YES", "t1", "h1"),
            (2, "NO", "t2", "h2"),
            (3, "NO", "t3", "h3"),
            (5, "NO", "t5", "h5"),
        ),
        "en",
    )
    dutch = saved(
        xml(
            (4, "NO", "x", "n4"),
            (2, "YES", "x", "n2"),
            (1, "TRUE", "x", "n1"),
            (5, "UNKNOWN", "", "n5"),
        ),
        "nl",
    )
    joined = read_labelled(english, dutch)
    assert [row[:2] for row in rows_of(joined)] == [("t1", "n1"), ("t2", "n2"), ("t5", "n5")]
    assert joined.forward.tolist() == [True, False, False]
    assert caplog.messages == [
        f"Ids left out, as missing from {dutch} (1): 3",
        f"Ids left out, as missing from {english} (1): 4",
        f"Ids whose labels disagree, so those of {english} are used (1): 2",
    ]
    with pytest.raises(DataError, match=r"line 3: the id 1 is also at .*line 2"):
        read_labelled(english, saved(xml((1, "NO", "a", "b"), (1, "NO", "c", "d"))))


@pytest.mark.parametrize("language", ["de", "fr", "it"])
def test_the_real_files_join_into_the_published_sets(data, language):
    folder = data / "entailment"
    joined = read_labelled(
        *(folder / "original" / f"rte3-dev.{name}.xml" for name in ("en", language))
    )
    assert rows_of(joined) == rows_of(read_labelled(folder / f"rte3-dev.en-{language}.tsv"))
