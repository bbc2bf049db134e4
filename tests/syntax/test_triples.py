import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clte_fast._core.triples import count_matches
from clte_fast.kernels.triples import encode_triples, match_triples, triple_matches
from clte_fast.ragged import Ragged


def by_definition(text, hypothesis, equivalents):
    counts = [0] * 5
    for wanted in hypothesis:
        best = 4
        for triple in text:
            head, relation, dependent = (
                a == b or b in equivalents.get(a, ()) for a, b in zip(triple, wanted, strict=True)
            )
            cases = [head and relation and dependent, head and relation, relation and dependent]
            best = min(best, [*cases, head and dependent, True].index(True))
        counts[best] += 1
    return counts[:4]


@given(
    st.sampled_from([0, 1, 5, 63, 64, 65, 129]),
    st.sampled_from([0, 1, 3, 8, 9, 20]),
    st.dictionaries(st.integers(0, 40), st.lists(st.integers(0, 50), max_size=3)),
    st.integers(0, 999),
)
def test_counts_follow_the_definition(size, other, equivalents, seed):
    random = np.random.default_rng(seed)
    texts, hypotheses = (
        random.integers(0, size // 3 + 2, (3, n, 3)).tolist() for n in (size, other)
    )
    pairs = list(zip(texts, hypotheses, strict=True))
    found = triple_matches(texts, hypotheses, equivalents)
    assert found.tolist() == [by_definition(*pair, equivalents) for pair in pairs]
    assert list(match_triples(*pairs[0])) == by_definition(*pairs[0], {})
    found = triple_matches(*encode_triples(texts, hypotheses))
    assert found.tolist() == [by_definition(*pair, {}) for pair in pairs]


def test_each_triple_counts_once_by_its_best_match():
    text = [("sold", "obj", "shares"), ("sold", "obj", "company"), ("sold", "nsubj", "Yukos")]
    hypothesis = [("verkocht", "obj", "bedrijf"), ("verkocht", "obj", "Yukos")]
    matches = match_triples(text, hypothesis, {"sold": ["verkocht"], "company": ["bedrijf"]})
    assert matches._asdict() == {"full": 1, "left": 1, "right": 0, "arguments": 0}


def test_sparse_ids_and_bad_input():
    batch = Ragged(np.array([[2**31 - 1, 0, 5]], np.int32), np.array([0, 1]))
    assert triple_matches(batch, batch).tolist() == [[1, 0, 0, 0]]
    assert triple_matches(batch, Ragged(-batch.values, batch.offsets)).tolist() == [[0, 0, 0, 0]]
    with pytest.raises(ValueError, match="ids must be at least 0 and below 1"):
        count_matches(batch, batch, Ragged.from_rows([[]]))
    with pytest.raises(ValueError, match="a triple has a head"):
        match_triples([("a", "b")], [])
    with pytest.raises(ValueError, match="1 texts, but 0 hypotheses"):
        triple_matches([[]], [])
