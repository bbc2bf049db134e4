import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.alignment_error import error_rate, gold_alignments
from clte_fast._core.listings import pharaoh
from clte_fast.alignment.symmetrization import HEURISTICS, symmetrize
from clte_fast.ragged import Ragged, offsets_of

LINKS = st.sets(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=9)


def ragged(*rows):
    values = np.array([link for row in rows for link in sorted(row)], np.int32).reshape(-1, 2)
    return Ragged(values, offsets_of([len(row) for row in rows]))


def parsed(text):
    return {tuple(map(int, link.split("-"))) for link in text.split()}


def by_the_rule(forward, reverse, name):
    if name == "union":
        return forward | reverse
    taken = forward & reverse

    def unlinked(i, j):
        return all(i != a for a, _ in taken) + all(j != b for _, b in taken)

    before = None
    while name != "intersect" and before != taken:
        before = set(taken)
        for i, j in sorted(forward | reverse):
            if unlinked(i, j) and any(max(abs(i - a), abs(j - b)) == 1 for a, b in taken):
                taken.add((i, j))
    for link in sorted(forward) + sorted(reverse) if "final" in name else []:
        if unlinked(*link) > name.endswith("and"):
            taken.add(link)
    return taken


@pytest.mark.parametrize("name", HEURISTICS)
@given(st.lists(st.tuples(LINKS, LINKS), min_size=1, max_size=3))
def test_heuristics_follow_the_rule(name, pairs):
    merged = symmetrize(*(ragged(*rows) for rows in zip(*pairs, strict=True)), name)
    expected = [sorted(map(list, by_the_rule(*pair, name))) for pair in pairs]
    assert [row.tolist() for row in merged] == expected


def test_a_worked_example():
    both = ragged(parsed("0-0 1-1 2-2 5-3 0-4 7-5")), ragged(parsed("0-0 1-1 1-2 3-3 6-6 7-7"))
    assert pharaoh(symmetrize(*both, "grow-diag")) == b"0-0 1-1 1-2 2-2 3-3\n"
    assert pharaoh(symmetrize(*both, "grow-diag-final-and")) == b"0-0 1-1 1-2 2-2 3-3 6-6 7-5\n"
    assert pharaoh(symmetrize(*both, "grow-diag-final")) == pharaoh(symmetrize(*both, "union"))


@given(st.lists(st.sets(st.tuples(st.integers(0, 10**6), st.integers(0, 1100)), max_size=3)))
def test_links_are_written_a_line_per_pair(rows):
    lines = [" ".join(f"{i}-{j}" for i, j in sorted(row)) + "\n" for row in rows]
    assert pharaoh(ragged(*rows)).decode() == "".join(lines)


def test_links_count_tokens_or_the_text_s_own_fields(example_model):
    source, target = "Add salt, water and flour.", "Voeg zout, water en bloem toe."
    words = example_model.tokenize(source), example_model.tokenize(target)
    linked = {(words[0][i], words[1][j]) for i, j in example_model.align(source, target)}
    assert {("salt", "zout"), (",", ","), ("flour", "bloem")} <= linked
    fields = example_model.align([source, ""], [target, target], tokenized=True)
    assert {(1, 1), (2, 2), (3, 3), (4, 4)} <= set(map(tuple, fields[0]))
    assert len(fields[1]) == 0


def test_error_rate_on_human_alignments(mix_model, data):
    sources, targets, gold = gold_alignments(data / "word-alignment" / "xl-wa-dev.en-nl.tsv")
    assert error_rate(mix_model.align(sources, targets, tokenized=True), gold) < 7
