import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import distance

import clte_fast
from clte_fast._core.matching import Translations, compare_bags
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.evaluation.experiments import LEXICAL
from clte_fast.kernels import measures
from clte_fast.lexicon import WordList
from clte_fast.lexicon.terms import Terms
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged

CLASSIC = ["dice", "jaccard", "tversky", "cosine", "euclidean", "word-order", "char-edit", "pmi"]
CLASSIC += ["lsa", "esa", "eurovoc"]
sentence = st.lists(st.integers(0, 39), max_size=45)


@pytest.fixture(scope="module")
def model(example_model, wordnet):
    """The example's model, which also knows some words exactly."""
    words = [["bicycle"], ["dog"], ["chase"], ["cat"], ["salt"]]
    translations = [["fiets"], ["hond"], ["achtervolgen"], ["kat"], ["zout"]]
    return example_model.lexicon.with_words(WordList(words, translations))


@given(st.lists(st.tuples(sentence, sentence), max_size=4), st.integers(0, 9))
def test_the_kernels_build_the_vectors_of_the_definition(pairs, seed):
    rng = np.random.default_rng(seed)
    # Word 0 is a stop word, and the last ten have no row in the table.
    term_of = np.tile(np.append(-1, np.arange(1, 40)).astype(np.int32), (2, 1))
    rows = Ragged.from_rows([rng.choice(40, 4, replace=False) for _ in range(30)])
    weights = -np.sort(-rng.random((30, 4), np.float32)).ravel()
    entries = dict(zip(zip(rows.rows, rows.values, strict=True), weights.tolist(), strict=True))
    bags = Terms.bags(*(Ragged.from_rows([pair[k] for pair in pairs]) for k in range(2)), term_of)
    table = Translations(rows, weights)
    found = compare_bags(*((*a, table.match(a.terms, b.terms)[0]) for a, b in (bags, bags[::-1])))

    def value(word, own, other):
        return own[word] or other[word] * max([entries.get((word, w), 0) for w in own] + [0])

    for pair, (cosine, _, coverage) in zip(pairs, found.T, strict=True):
        text, hypothesis = (Counter(filter(None, side)) for side in pair)
        t = np.array([value(word, text, hypothesis) for word in text | hypothesis])
        h = np.array([value(word, hypothesis, text) for word in text | hypothesis])
        assert cosine == pytest.approx(t @ h and t @ h / math.sqrt((t @ t) * (h @ h)), abs=1e-6)
        covered = sum(n if w in text else value(w, text, hypothesis) for w, n in hypothesis.items())
        assert coverage == pytest.approx(covered / max(hypothesis.total(), 1), abs=1e-6)


def test_edit_distance_matches_by_the_thesaurus(model):
    pair = "Rex, dog, chase cat quickly!", "REX hond kat"
    assert model.score(*pair, "lex-ed-101").score == 1
    assert model.score(*pair, "lex-ed-111").score == pytest.approx(1 - 2 / 5)
    assert model.score(*pair, "lex-ed-111:delete=0.5").score == pytest.approx(1 - 1 / 4)


def test_lemmas_and_stop_words(model):
    assert (
        model.score("The dogs chased the cats.", "De honden achtervolgen een kat", "lex-nown").score
        == 1
    )
    assert model.score("the", "de", "lex-nown").score == 0


def test_a_word_on_both_sides_matches_whatever_its_lemmas(model):
    assert model.score("Williams kisses", "kisses Williams", "lex-nown").score == 1


@pytest.mark.parametrize("measure", ["lin", "lch"])
@pytest.mark.parametrize("word", ["car", "velocipedes", "bakeries"])
def test_wordnet_relates_a_translation_to_other_words(model, wordnet, measure, word):
    found = model.score(word, "de fiets", f"lex-wn-{measure}:compare=coverage").score
    assert found == pytest.approx(wordnet.similarity(word, "bicycle", measure), abs=1e-6)
    assert model.score(word, "de fiets", "lex-nown").score == 0


def test_unnamed_languages_are_recognised_in_either_order(example, wordnet):
    model = clte_fast.train(*example[::-1])
    assert list(model.lexicon.terms.languages) == ["nl", "en"]
    assert (
        model.score("boter", "margarine", "lex-wn-lin").score
        > model.score("boter", "margarine", "lex-nown").score
    )


def test_other_languages_get_frequent_stop_words_and_no_wordnet(model):
    about = {**model.sections["about"].settings, "languages": ["xx", "yy"]}
    other = model.with_sections({"about": Section({}, about), "lexicon": model.sections["lexicon"]})
    assert other.score(["the dog", "dogs"], ["de hond", "hond"], "lex-nown").score.tolist() == [
        1,
        0,
    ]
    with pytest.raises(DataError, match="needs English"):
        other.method("lex-wn-lin")


@pytest.mark.parametrize("name", [*LEXICAL, *CLASSIC])
def test_every_method_prefers_translations_and_ignores_the_batch(model, example, name):
    sources, targets = (side[:150] for side in example)
    scores = model.score([*sources, "", "?", "a " * 5000], [*targets, "x", "!", "b"], name)
    assert ((scores.score >= 0) & (scores.score <= 1)).all()
    assert scores.reason[-3:].tolist() == ["empty", "", "too_long"]
    assert scores.score[-3:].tolist() == [0, 0, 0]
    assert set(scores.label) == {""}
    shuffled = model.score(sources, targets[75:] + targets[:75], name)
    assert (scores.score[:150] > shuffled.score).mean() > 0.75
    assert model.score(sources[7], targets[7], name).score == scores.score[7]
    assert len(model.score([], [], name)) == 0
    backward = model.method(name).similarity(Pairs.from_strings(sources, targets), backward=True)
    assert backward.values.mean() > shuffled.score.mean()


def test_the_overlap_measures_translate_the_hypothesis(model):
    pair = "The dog chases the cat to Rex", "Rex: hond, fiets"
    expected = {"dice": 4 / 7, "jaccard": 2 / 5, "tversky:alpha=0,beta=1": 2 / 3}
    assert {name: model.score(*pair, name).score[0] for name in expected} == pytest.approx(expected)
    assert model.score("colour", "color", "char-edit").score == pytest.approx(60 / 61)


def test_the_thesis_examples():
    a, b = "A quick brown dog jumps over the lazy fox", "A quick brown fox jumps over the lazy dog"
    assert measures.word_order([a.split()], [b.split()]) == pytest.approx(0.7858, abs=5e-5)
    a, b = [["the", "dog", "chases", "the", "cat"]], [["the", "cat", "chases", "the", "mouse"]]
    assert measures.cosine(a, b) == pytest.approx(6 / 7)
    assert measures.euclidean(a, b) == pytest.approx(math.sqrt(2))


@given(sentence.filter(len), sentence.filter(len))
def test_the_classic_measures_equal_scipy(a, b):
    x, y = np.bincount(a, minlength=40), np.bincount(b, minlength=40)
    rows, idf = (Ragged.from_rows([a]), Ragged.from_rows([b])), np.linspace(1, 3, 40)
    assert measures.dice([a], [b]) == pytest.approx(1 - distance.dice(x > 0, y > 0))
    assert measures.jaccard([a], [b]) == pytest.approx(1 - distance.jaccard(x > 0, y > 0))
    assert measures.cosine(*rows, idf) == pytest.approx(1 - distance.cosine(x * idf, y * idf))
    assert measures.euclidean(*rows, idf) == pytest.approx(distance.euclidean(x * idf, y * idf))


def test_own_documents_and_descriptors(clte, model_path, wordnet, tmp_path):
    files = {
        "documents.en": "violin cello\n" + "harbour tanker " * 2000 + "\nviolin trumpet\nglacier\n",
        "documents.nl": "viool strijkstok\nhaven olietanker\nviool trompet\ngletsjer\n",
        "subjects": "music; strings\ntransport\nmusic\n\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    source, target, subjects = (tmp_path / name for name in files)
    options = "--documents", source, target, "--descriptors", subjects, "-o", tmp_path / "model"
    clte("lexicon", "-m", model_path, *options)
    model = clte_fast.load(tmp_path / "model")
    for name in ("lsa", "esa", "eurovoc", "pmi"):
        near, far = model.score(["violin", "tanker"], ["viool", "viool"], name).score
        assert near > 0.8
        assert far == pytest.approx(0, abs=1e-6)
    assert model.score("cello", "trompet", "eurovoc").score > 0.3
    assert model.score("cello", "trompet", "esa").score == 0
    documents = model.lexicon.documents
    assert documents.pmi("cello", "violins") == pytest.approx(math.log(4 / 2))
    assert documents.pmi_distance("cello", "tanker", "violin") == pytest.approx(math.log(2))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("lex-ed", "no method 'lex-ed'"),
        ("lex-ed-111:insert=-1", "insert cost"),
        ("lex-ed-111:insert=one", "must be a number"),
        ("lex-ed-111:cost=1", "no option 'cost'"),
        ("lex-ed-111:thesaurus=x", "likely or literal"),
        ("lex-nown:compare=x", "cosine or coverage"),
        ("tversky:beta=-1", "not negative"),
        ("lsa:size=0", "size is 1 to"),
    ],
)
def test_bad_options(model, name, message):
    with pytest.raises(UsageError, match=message):
        model.method(name)


@pytest.mark.usefixtures("wordnet")
def test_a_methods_scores_do_not_depend_on_which_ran_before(model_path, example):
    fresh, used = clte_fast.load(model_path), clte_fast.load(model_path)
    used.score(*example, "pmi")
    assert np.array_equal(fresh.score(*example, "esa").score, used.score(*example, "esa").score)
