from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clte_fast
from clte_fast._core.link_counts import count_links
from clte_fast.errors import DataError
from clte_fast.lexicon import WordList, read_word_list
from clte_fast.lexicon.dictionary import Dictionary, Links
from clte_fast.lexicon.thesaurus import likely_sets, literal_sets
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged, offsets_of

sentences = st.lists(st.integers(0, 5), min_size=1, max_size=6)


def dictionaries(*counts, size=8):
    words, translations, weights = np.array(counts, np.int32).T
    links = Links(words, translations, weights), Links(translations, words, weights)
    return tuple(Dictionary.estimate(each, size, 0.1) for each in links)


@given(st.lists(st.tuples(sentences, sentences), max_size=6), st.randoms())
def test_links_are_counted_by_word_pair(pairs, rng):
    links = [
        [(i, j) for i in range(len(a)) for j in range(len(b)) if rng.random() < 0.4]
        for a, b in pairs
    ]
    places = np.array([link for each in links for link in each], np.int32).reshape(-1, 2)
    sides = (Ragged.from_rows([pair[side] for pair in pairs]) for side in range(2))
    partners, offsets, counts = count_links(
        *sides, Ragged(places, offsets_of(list(map(len, links)))), 6
    )
    found = list(zip(Ragged(partners, offsets).rows, partners, counts, strict=True))
    expected = Counter(
        (a[i], b[j]) for (a, b), each in zip(pairs, links, strict=True) for i, j in each
    )
    assert sorted(found) == sorted((*pair, count) for pair, count in expected.items())


def test_a_link_outside_its_pair_is_refused():
    side, links = Ragged.from_rows([[0]]), Ragged(np.array([[0, 1]], np.int32), np.array([0, 1]))
    with pytest.raises(ValueError, match="outside"):
        count_links(side, side, links, 1)


def test_probabilities_are_shares_of_links_likeliest_first_and_filtered():
    forward, backward = dictionaries((0, 4, 5), (0, 5, 7), (0, 5, 7), (0, 6, 1), (1, 4, 15))
    assert forward[0][0].tolist() == [5, 4]
    assert forward[0][1] == pytest.approx([0.7, 0.25])
    assert backward[4][1] == pytest.approx([0.75, 0.25])
    assert forward.translate(np.array([0, 2, 99], np.int32)).tolist() == [5, 2, 99]


def test_both_thesaurus_rules():
    both = dictionaries((0, 4, 30), (1, 4, 30), (2, 5, 10), (2, 6, 10), (3, 4, 1), (3, 7, 1))
    assert [row.tolist() for row in likely_sets(*both)] == [[0, 4], [1, 4], [2, 5, 6], [3, 7]]
    counts = np.array([[30, 30, 21, 2, 0, 0, 0, 0], [0, 0, 0, 0, 61, 20, 21, 1]]).T
    assert [row.tolist() for row in literal_sets(both, counts)] == [[0, 1, 4], [2, 6]]


@pytest.mark.parametrize("floor", [0, 0.1])
@pytest.mark.parametrize("count", [0, 1, 30, 3000])
def test_a_dictionary_has_each_translations_share_likeliest_first(count, floor):
    rng = np.random.default_rng(count)
    links = Links(
        *rng.integers(12, size=(2, count), dtype=np.int32), rng.integers(4, size=count) / 4
    )
    table = np.zeros((14, 12))
    np.add.at(table, links[:2], links.weights)
    table /= np.maximum(table.sum(axis=1, keepdims=True), 1)
    kept = np.nonzero((table > 0) & (table >= floor))
    ranked = Dictionary.ranked(Links(*kept, table[kept]), 14)
    for dictionary in (Dictionary.estimate(links, 14, floor), ranked):
        for word, shares in enumerate(table):
            ids, probabilities = dictionary[word]
            assert ids.tolist() == sorted(kept[1][kept[0] == word], key=lambda id: -shares[id])
            assert probabilities == pytest.approx(shares[ids])


def test_a_trained_model_translates_both_ways(example_model):
    lexicon = example_model.lexicon
    assert next(iter(lexicon.translations("Butter"))) == "boter"
    assert next(iter(lexicon.translations("zout", reverse=True))) == "salt"
    assert any("boter" in words for words in lexicon.sense_sets("butter"))
    assert lexicon.translations("zzz") == {}
    assert lexicon.sense_sets("zzz") == []


@pytest.mark.parametrize(
    "content",
    [
        "salt\tzout\nsugar\tsuiker\nsofa; couch\tBank\nice cream\tijs\n",
        "\ufeffsalt\tzout\r\n\r\nsugar\tsuiker\r\nsofa|couch\tbank",
        'My words,\nEnglish,Dutch\nsalt,zout\nsugar,suiker\n"sofa, couch",bank\n',
        "nl;en\nzout;salt\nsuiker;sugar\nbank;sofa, couch\n",
        '# A comment\r"salt"\t"zout"\tn\r"sugar"\t"suiker"\r"sofa, couch"\t"bank"\tn\r',
        "salt zout\nsugar suiker\nsofa bank\ncouch bank\n",
    ],
)
def test_a_word_list_joins_the_dictionaries_and_the_thesaurus(example_model, tmp_path, content):
    (tmp_path / "list").write_bytes(content.encode())
    example_model.lexicon.with_words(read_word_list(tmp_path / "list")).save(tmp_path / "model")
    model = clte_fast.load(tmp_path / "model")
    assert model.lexicon.translations("sofa") == {"bank": 1}
    assert model.lexicon.translations("bank", reverse=True) == {"sofa": 0.5, "couch": 0.5}
    learnt = example_model.lexicon.translations("salt")["zout"]
    assert model.lexicon.translations("salt")["zout"] == pytest.approx((1 + learnt) / 2)
    assert model.score("couch", "bank", "lex-ed-111").score == 1
    assert example_model.score("couch", "bank", "lex-ed-111").score == 0


def test_both_moses_tables_keep_their_probabilities(example_model, tmp_path):
    (tmp_path / "e2f").write_text("zout salt 1\nbank sofa 0.6\ndivan sofa 0.3\nNULL sofa 0.1\n")
    (tmp_path / "f2e").write_text("salt zout 1.0\nsofa bank 2e-1\n")
    model = example_model
    for name in ("e2f", "f2e"):
        model = model.lexicon.with_words(read_word_list(tmp_path / name))
    assert model.lexicon.translations("sofa") == pytest.approx({"bank": 0.6, "divan": 0.3})
    assert model.lexicon.translations("bank", reverse=True) == pytest.approx({"sofa": 0.2})
    assert model.lexicon.translations("divan", reverse=True) == {"sofa": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tb\nc\td\ne\n", "line 3: expected `word"),
        ("a b 0.5\nc d 1.5\n", "line 2: expected a probability"),
        ("a b\tc d\n", "no entry with one-word terms"),
        ("", "no entry"),
    ],
)
def test_bad_word_lists(example_model, tmp_path, content, message):
    (tmp_path / "list").write_text(content)
    with pytest.raises(DataError, match=message):
        example_model.lexicon.with_words(read_word_list(tmp_path / "list"))


def test_open_multilingual_wordnet_joins_only_the_thesaurus(example_model, wordnet):
    lexicon = example_model.lexicon.with_words(WordList.from_wordnet("nld")).lexicon
    assert any("fiets" in words for words in lexicon.sense_sets("bicycle"))
    assert lexicon.translations("bicycle") == {}
    with pytest.raises(DataError, match="no language 'xyz'"):
        WordList.from_wordnet("xyz")


@pytest.mark.parametrize(("name", "shift"), [("partners", 10**6), ("offsets", 0.0)])
def test_a_damaged_section_is_refused(example_model, name, shift):
    arrays = example_model.sections["lexicon"].arrays
    model = example_model.with_sections(
        {"lexicon": Section({**arrays, name: arrays[name] + shift})}
    )
    with pytest.raises(DataError, match="damaged"):
        model.score("a", "b", "lex-ed-111")


@pytest.mark.parametrize("options", [["tsv"], ["moses"], ["moses", "--reverse"]])
def test_an_export_imports_again(clte, example_model, model_path, tmp_path, options):
    clte("lexicon", "-m", model_path, "--export", *options, "-o", tmp_path / "table")
    clte("lexicon", "-m", model_path, "--import", tmp_path / "table", "-o", tmp_path / "again")
    reverse = "--reverse" in options
    word = "boter" if reverse else "butter"
    before = example_model.lexicon.translations(word, reverse)
    after = clte_fast.load(tmp_path / "again").lexicon.translations(word, reverse)
    assert max(after.values()) == pytest.approx(max(before.values()), abs=0.02)


def test_look_up_and_export_formats(clte, example_model, model_path):
    p = example_model.lexicon.translations("butter")["boter"]
    found = clte("lexicon", "-m", model_path, "butter", "zzz")
    assert found.out.splitlines()[1] == f"butter\ten\tboter\t{p:.4g}"
    assert "No entry for 'zzz'" in found.err
    assert f"\nboter butter {p:.7f}\n" in clte("lexicon", "-m", model_path, "--export", "moses").out
    rows = clte("lexicon", "-m", model_path, "--export", "tsv").out.splitlines()
    assert all(cell[0].isalnum() for row in rows for cell in row.split("\t"))
    assert "butter\tboter" in clte("lexicon", "-m", model_path, "--thesaurus").out
    assert "name it with -o" in clte("lexicon", "-m", model_path, "--import", "x", status=2).err


def test_a_word_list_seeds_the_aligner(example, example_model, tmp_path):
    (tmp_path / "list").write_text("zout\tsalt\nbank\tsofa\nhond\tdog\nfiets\tbicycle\n")
    seeded = clte_fast.train(*example, dictionary=tmp_path / "list")
    pair, crossed = ("sofa dog bicycle", "fiets hond bank"), {(0, 2), (1, 1), (2, 0)}
    assert crossed <= set(map(tuple, seeded.align(*pair)))
    assert not crossed <= set(map(tuple, example_model.align(*pair)))
    assert seeded.lexicon.translations("sofa") == {"bank": 1}
