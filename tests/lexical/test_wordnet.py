import shutil
import zipfile

import numpy as np
import pytest

from clte_fast._core.matching import Translations
from clte_fast.errors import DataError, UsageError
from clte_fast.lexicon import load_wordnet, nltk_data
from clte_fast.lexicon.nltk_data import NltkPackage
from clte_fast.lexicon.wordnet_files import read_content
from clte_fast.ragged import Ragged

# Inflections, capitals, phrases, the root, words without counts, and no words at all.
ODD = ["Geese", "ran", "axes", "ice cream", "car", "automobile", "Paris", "quickly", "be"]
ODD += ["entity", "aardwolf", "qqq", "é", ""]


@pytest.fixture(scope="module")
def peer(data):
    from benchmarks import wordnet_peer

    return wordnet_peer


@pytest.mark.parametrize("measure", ["lin", "res", "jcn", "lch", "wup"])
def test_each_measure_equals_nltk(wordnet, peer, measure):
    pairs = peer.word_pairs(2000) + [(a, b) for a in ODD for b in ODD]
    expected = [
        peer.similarity(*(word.replace(" ", "_") for word in pair), measure) for pair in pairs
    ]
    found = wordnet.similarities(*zip(*pairs, strict=True), measure)
    assert found == pytest.approx(expected, rel=1e-9, abs=1e-9)
    assert [wordnet.similarity(*pair, measure) for pair in pairs] == found.tolist()


def test_other_information_content(peer):
    pairs = peer.word_pairs(300, seed=1)
    found = load_wordnet("semcor").similarities(*zip(*pairs, strict=True), "jcn")
    assert found == pytest.approx([peer.similarity(*pair, "jcn", "semcor") for pair in pairs])


def test_adjectives_match_only_as_synonyms(wordnet):
    assert wordnet.similarity("huge", "immense") == 0
    assert wordnet.similarity("huge", "immense", parts="nvar") == 1
    assert wordnet.similarity("huge", "tiny", parts="nvar") == 0


def test_antonyms_and_lemmas(wordnet):
    first_sense = wordnet.senses[wordnet.entries(["happy"])[0]][0]
    (opposite,) = wordnet.antonyms[first_sense]
    assert [wordnet.forms[form] for form in wordnet.lemmas[opposite]] == ["unhappy"]


@pytest.mark.parametrize("measure", ["lin", "lch"])
def test_a_sentence_gives_the_best_of_its_words(wordnet, peer, measure):
    words = [word for pair in peer.word_pairs(200) for word in pair] + ["entity", "huge", "immense"]
    rng, entries = np.random.default_rng(0), wordnet.entries(words)
    english, foreign = (
        Ragged.from_rows([rng.choice(len(words), rng.integers(20)) for _ in range(100)])
        for _ in "ef"
    )
    weights = rng.random(len(words), np.float32)
    likeliest = Translations(Ragged(entries, np.arange(len(words) + 1)), weights)
    best = np.zeros(len(foreign.values), np.float32)
    wordnet.profiles(measure).match(english, entries[english.values], foreign, likeliest, best)
    expected = [
        weights[f]
        * max([wordnet.similarity(words[e], words[f], measure, "nvar") for e in row] + [0])
        for row, others in zip(english, foreign, strict=True)
        for f in others
    ]
    assert best == pytest.approx(expected, abs=1e-6)


def test_missing_data_names_the_command(monkeypatch, tmp_path):
    monkeypatch.setattr(nltk_data, "search_path", lambda: [tmp_path])
    with pytest.raises(DataError, match=r"python -m nltk\.downloader wordnet wordnet_ic"):
        load_wordnet()


def test_counts_of_another_release_are_refused(tmp_path):
    (tmp_path / "ic.dat").write_text("wnver::x\n1740n 9 ROOT\n1741v 3 ROOT\n")
    with pytest.raises(DataError, match="different releases"):
        read_content(NltkPackage(tmp_path), "ic.dat", np.array([1740, 100001740]))


def test_a_package_reads_alike_zipped_and_unzipped(data, tmp_path):
    archive = data / "nltk_data" / "corpora" / "stopwords.zip"
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(tmp_path)
    assert NltkPackage(tmp_path / "stopwords").lines("dutch") == NltkPackage(archive).lines("dutch")
    with open(shutil.copyfile(archive, tmp_path / "stopwords.zip"), "r+b") as cut:
        cut.truncate(1000)
    with pytest.raises(DataError, match="--force stopwords"):
        NltkPackage(tmp_path / "stopwords.zip").lines("dutch")


def test_bad_arguments(wordnet):
    with pytest.raises(UsageError, match="no WordNet measure 'path'"):
        wordnet.similarity("a", "b", "path")
    with pytest.raises(UsageError, match="no information content named 'web'"):
        load_wordnet("web")
    with pytest.raises(ValueError, match="as many"):
        wordnet.similarities(["a"], [])
    wild = np.array([-7, 2**31 - 1], np.int32)
    assert wordnet.similarities(wild, wild, "wup").tolist() == [0, 0]
