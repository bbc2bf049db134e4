import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clte_fast._core import edit_distance as core
from clte_fast.errors import DataError, UsageError
from clte_fast.kernels.edit_distance import (
    edit_distance,
    edit_distances,
    edit_script,
    edit_similarities,
    edit_similarity,
    encode,
)
from clte_fast.ragged import Ragged

# Both bit-parallel algorithms, with equal and unequal costs, and the general recurrence.
COSTS = [
    (1, 1, 1),
    (1, 0, 1),
    (1, 1, 2),
    (3, 1, 2),
    (1, 1, 5),
    (0.7, 0.3, 0.9),
    (2, 3, 1),
    (1, 1, 0),
    (0, 0, 0),
]
LENGTHS = [0, 1, 2, 7, 63, 64, 65, 129, 300]


def match(a, b, sense_sets):
    return a == b or any(a in words and b in words for words in sense_sets or ())


def textbook(text, hypothesis, costs, sense_sets=None):
    insert, delete, substitute = costs
    cells = [j * insert for j in range(len(hypothesis) + 1)]
    for a in text:
        above, cells = cells, [cells[0] + delete]
        for j, b in enumerate(hypothesis):
            paired = above[j] + (0 if match(a, b, sense_sets) else substitute)
            cells.append(min(paired, above[j + 1] + delete, cells[j] + insert))
    return cells[-1]


@pytest.mark.parametrize("costs", COSTS)
@pytest.mark.parametrize("sense_sets", [None, [{0, 1}, {1, 2, 5}]])
def test_every_path_agrees_with_the_textbook(costs, sense_sets):
    rng = random.Random(str(costs))
    shapes = [(n, rng.choice(LENGTHS[:-1]), size) for n in LENGTHS for size in (2, 8, 60)]
    texts = [rng.choices(range(size), k=n) for n, _, size in shapes]
    hypotheses = [rng.choices(range(size), k=m) for _, m, size in shapes]
    pairs = list(zip(texts, hypotheses, strict=True))
    expected = pytest.approx([textbook(*pair, costs, sense_sets) for pair in pairs], abs=1e-9)
    assert edit_distances(texts, hypotheses, costs, sense_sets) == expected
    encoded = Ragged.from_rows(texts), Ragged.from_rows(hypotheses)
    assert edit_distances(*encoded, costs, sense_sets) == expected
    assert [edit_distance(*pair, costs, sense_sets) for pair in pairs] == expected


@pytest.mark.parametrize("costs", COSTS)
def test_short_pairs_side_by_side_agree_with_single_ones_to_the_bit(costs):
    rng = random.Random(0)
    sides = [[rng.choices(range(5), k=rng.randrange(34)) for _ in range(150)] for _ in range(2)]
    found = edit_distances(*encode(*sides), costs).tolist()
    assert found == [edit_distance(*pair, costs) for pair in zip(*sides, strict=True)]
    assert found == pytest.approx([textbook(*pair, costs) for pair in zip(*sides, strict=True)])


@pytest.mark.parametrize("costs", [(1, 1, 1), (1, 0, 1)])
@pytest.mark.parametrize("longest", [126, 127, 190, 253, 315, 316, 513, 1100])
def test_long_pairs_agree_with_the_recurrence_by_rows(costs, longest):
    """Over few words and many, side by side and alone, and at each width of a band of stripes."""
    rng = np.random.default_rng(longest)
    sizes = [(longest, longest), (longest, 0), (1, longest), *rng.integers(longest, size=(8, 2))]
    pairs = [[rng.integers(2 + 20 * k, size=n) for n in both] for k, both in enumerate(sizes)]
    expected = [by_rows(*pair, costs) for pair in pairs]
    for spread in (1, 50):
        sides = [Ragged.from_rows([spread * pair[k] for pair in pairs]) for k in range(2)]
        assert edit_distances(*sides, costs).tolist() == expected
    assert [edit_distance(a.tolist(), b.tolist(), costs) for a, b in pairs] == expected


def by_rows(text, hypothesis, costs):
    insert, delete, substitute = costs
    cells = inserts = insert * np.arange(len(hypothesis) + 1)
    for word in text:
        paired = cells[:-1] + substitute * (hypothesis != word)
        cells = np.append(cells[0] + delete, np.minimum(paired, cells[1:] + delete))
        cells = np.minimum.accumulate(cells - inserts) + inserts
    return cells[-1]


def test_token_lists_of_many_runs_and_any_kind_of_token():
    rng = random.Random(0)
    tokens = ["a", "é", "漢", "😀", "ab", 1, 1.0, True, (1, "a"), None]
    sides = [
        [rng.choices(tokens[: rng.randint(1, 10)], k=rng.randrange(9)) for _ in range(2500)]
        for _ in range(2)
    ]
    # Equal strings that are not the same object.
    sides[1] = [["".join(t) if t == "ab" else t for t in row] for row in sides[1]]
    expected = [textbook(*pair, (1, 1, 1)) for pair in zip(*sides, strict=True)]
    assert edit_distances(*sides).tolist() == edit_distances(*encode(*sides)).tolist() == expected
    assert edit_distance("a漢😀", ["a", "😀"]) == edit_distance("a漢😀", "a😀") == 1


def test_a_token_may_change_its_list_or_fail_while_it_is_compared():
    class Meddler:
        def __hash__(self):
            return 0

        def __eq__(self, other):
            text.clear()
            return edit_distance("a", "b") == 0

    text = [Meddler() for _ in range(20)]
    assert edit_distance(text, [Meddler()]) == 20
    with pytest.raises(TypeError, match="unhashable"):
        edit_distance(["a", []], ["a"])
    assert edit_distance(["b"], ["a"]) == 1


@given(
    st.lists(st.integers(0, 6), max_size=80),
    st.lists(st.integers(0, 6), max_size=80),
    st.sampled_from(COSTS),
    st.lists(st.sets(st.integers(0, 6), max_size=3), max_size=3),
)
def test_the_script_is_valid_and_cheapest(text, hypothesis, costs, sense_sets):
    script = edit_script(text, hypothesis, costs, sense_sets)
    assert [i for _, i, _ in script if i is not None] == list(range(len(text)))
    assert [j for _, _, j in script if j is not None] == list(range(len(hypothesis)))
    for operation, i, j in script:
        if i is not None and j is not None:
            assert (operation == "match") == match(text[i], hypothesis[j], sense_sets)
    price = dict(zip(("insert", "delete", "substitute"), costs, strict=True), match=0)
    total = sum(price[step.operation] for step in script)
    assert total == pytest.approx(textbook(text, hypothesis, costs, sense_sets))


def test_sharing_a_sense_set_is_not_transitive():
    sets = [{"bench", "bank"}, {"bank", "oever"}]
    assert edit_distance(["bench"], ["bank"], sense_sets=sets) == 0
    assert edit_distance(["bank"], ["oever"], sense_sets=sets) == 0
    assert edit_distance(["bench"], ["oever"], sense_sets=sets) == 1


def test_similarity_divides_by_the_greatest_distance():
    assert edit_similarity("kitten", "sitting") == pytest.approx(1 - 3 / 7)
    assert edit_similarity("abcdef", "axf", (1, 0, 1)) == pytest.approx(2 / 3)
    assert edit_similarities(["abc", "", "ab"], ["xy", "", "ab"], (2, 3, 1)).tolist() == [0, 1, 1]


def test_tokens_with_one_hash_still_differ():
    assert hash(-1) == hash(-2)
    assert edit_distance([-1], [-2]) == 1


@pytest.mark.parametrize(("odd", "dtype"), [(-5, np.int32), (2**31 - 1, np.int32), (2**40, int)])
def test_any_integers_serve_as_ids(odd, dtype):
    offsets = np.array([0, 3])
    text, hypothesis = (Ragged(np.array(ids, dtype), offsets) for ids in ([odd, 1, 2], [1, odd, 2]))
    assert edit_distances(text, hypothesis).tolist() == [2]


def test_closest_spellings_are_the_best_of_each_row_and_column():
    words = ["colour", "color", "pen", "den", "x" * 70]
    sides = Ragged.from_rows([[0, 2, 4], []]), Ragged.from_rows([[1, 3], [0]])
    text, hypothesis = core.closest_spellings(*sides, *encode(words))
    assert text == pytest.approx([5 / 6, 2 / 3, 0])
    assert hypothesis == pytest.approx([5 / 6, 2 / 3, 0])


@pytest.mark.parametrize("cost", [-1, float("nan"), float("inf")])
def test_a_bad_cost_is_named(cost):
    with pytest.raises(UsageError, match="delete cost"):
        edit_distance("a", "b", (1, cost, 1))


def test_bad_batches_are_refused():
    with pytest.raises(DataError, match="2 texts, but 1"):
        edit_distances(["a", "b"], ["a"])
    broken = Ragged(np.zeros(2, np.int32), np.array([0, 9]))
    with pytest.raises(ValueError, match="offsets"):
        edit_distances(broken, broken)
