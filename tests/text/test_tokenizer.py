import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.scores import Reason
from clte_fast.text import MAX_BYTES, MAX_TOKENS, Tokenizer, Vocabulary

TOKENIZER = Tokenizer()
split = TOKENIZER.split
TEXT = st.text("abcdeÉéïßΣςжЖ  \t\u00a0.,'-!€\u0301", max_size=40)


@given(TEXT)
def test_words_and_symbols_are_those_of_a_regular_expression(text):
    folded = unicodedata.normalize("NFKD", text.casefold())
    word = r"(?:[^\W\d]|[\u0300-\u036f])+"
    assert split(text) == re.findall(rf"{word}|\S[\u0300-\u036f]*", folded)


@given(TEXT)
def test_offsets_point_into_the_original(text):
    spans = TOKENIZER.encode(Pairs.from_strings(text, "x"), spans=True).spans[0][0]
    assert [split(text[start:end])[0] for start, end in spans] == split(text)


@pytest.mark.parametrize(
    "form",
    [
        "L’E\u0301TE\u0301 A\u0300 PARIS",
        "l'été\u00a0à\u202fparis",
        "\ufeffl`é\u00adté à ｐａｒｉｓ",
        "l´été\u2028à\x0cParis\r",
    ],
)
def test_other_forms_give_the_plain_tokens(form):
    assert split(form) == split("l'été à paris")


@pytest.mark.parametrize(
    ("forms", "tokens"),
    [
        (["1,250.50", "1.250,50", "1 250,5", "1'250.5", "1250.500"], ["1250.5"]),
        (["06", "6", "٦", "6.00"], ["6"]),
        (["10:00", "10.00"], ["10"]),
        (["0,125", "0.125"], ["0.125"]),
        (["1.05"], ["1.05"]),
        (["07.06.2013", "7.6.2013"], ["7", ".", "6", ".", "2013"]),
        (["400m²", "400 m2"], ["400", "m", "2"]),
        (["in 1910, 100"], ["in", "1910", ",", "100"]),
    ],
)
def test_numbers_are_canonical(forms, tokens):
    assert [split(form) for form in forms] == [tokens] * len(forms)


def test_scripts_without_spaces_give_a_token_per_character():
    assert split("我喜欢𠀀 ok。สวัสดี") == ["我", "喜", "欢", "𠀀", "ok", ".", "ส", "วั", "ส", "ดี"]


def test_fields_count_the_space_separated_tokens():
    tokens = TOKENIZER.encode(Pairs.from_strings("  don't \u00ad pay 25 000", "x"), fields=True)
    assert tokens.spans[0][0].tolist() == [[0, 1], [0, 1], [0, 1], [2, 3], [3, 5]]


def test_limits():
    sources = ["a " * MAX_TOKENS, "a " * (MAX_TOKENS + 1), "a" * (MAX_BYTES + 1), " \u200b", "a"]
    tokens = TOKENIZER.encode(Pairs.from_strings(sources, ["b"] * 5))
    assert tokens.refused.tolist() == [0, Reason.TOO_LONG, Reason.TOO_LONG, Reason.EMPTY, 0]
    assert tokens.source.lengths.tolist() == [MAX_TOKENS, 0, 0, 0, 1]


def test_ligatures_may_give_more_tokens_than_bytes():
    ids = TOKENIZER.encode_texts(Texts.from_strings(["ﷺ" * 400] * 20), Vocabulary())
    assert ids.lengths.tolist() == [1201] * 20


def test_fingerprints_ignore_numbers_and_symbols_but_not_order():
    sources = ["Page 1 of 9", "page 2, of 30!", "of page", "bladzijde van"]
    tokens = TOKENIZER.encode(Pairs.from_strings(sources, ["Bladzijde van"] * 4))
    prints, copies = TOKENIZER.fingerprints(tokens)
    assert prints[0] == prints[1]
    assert len(set(prints)) == 3
    assert copies.tolist() == [False, False, False, True]


@given(st.lists(st.text("abé", max_size=20)))
def test_a_vocabulary_numbers_words_as_a_dictionary_does(words):
    distinct = list(dict.fromkeys(words))
    vocabulary = Vocabulary.from_arrays(*Vocabulary(words).arrays())
    assert list(vocabulary) == distinct
    assert [vocabulary.find(word) for word in [*distinct, "x"]] == [*range(len(distinct)), -1]


def test_offsets_outside_the_text_are_refused():
    with pytest.raises(ValueError, match="within"):
        TOKENIZER.encode_texts(Texts(b"abc", np.array([0]), np.array([4])), Vocabulary())
