import pytest

from clte_fast.corpus.pairs import Pairs
from clte_fast.text import Tokenizer, Vocabulary
from clte_fast.text.backoff import OWN_UNIT_FROM, Backoff

TOKENIZER = Tokenizer()


@pytest.fixture(scope="module")
def units():
    targets = ["regering regeren dorp school"] * OWN_UNIT_FROM + ["regering", "dorpsschool"]
    tokens = TOKENIZER.encode(Pairs.from_strings(["x"] * len(targets), targets))
    backoff = Backoff.learn(tokens, TOKENIZER)

    def of(word):
        (lexeme,) = backoff.describe(Vocabulary(TOKENIZER.split(word)))
        return lexeme["pieces"]["unit"][: lexeme["piece_count"]].tolist()

    return of


def test_an_unseen_form_stands_for_its_stem_s_commonest_word(units):
    assert units("régeringen") == units("regering") != units("regeren")


def test_a_compound_is_split_with_or_without_a_linking_letter(units):
    assert units("dorpsschool") == units("dorp") + units("school")
    assert units("schoolregering") == units("school") + units("regering")


def test_anything_else_is_unknown(units):
    assert units("fiets") == [0]
