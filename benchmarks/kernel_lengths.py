"""Each kernel's speed over its fastest peer's, on input of lengths from 3 to 300.

python -m benchmarks.kernel_lengths [WORD]    # only the rows whose names have the word
"""

import sys
import time
from functools import partial
from itertools import chain
from timeit import repeat

import numpy as np
from edist.ted import standard_ted
from rapidfuzz.distance import Levenshtein

from benchmarks.survey import LENGTHS, heading, row
from benchmarks.test_lexical import by_rapidfuzz, packed, token_lists
from benchmarks.test_syntax_kernels import SOLVERS, in_preorder, plain_matches
from clte_fast.kernels import tree_edit, triples
from clte_fast.kernels.edit_distance import edit_distance, edit_distances, encode

random = np.random.default_rng(0)


def encoded_edits(kinds, costs, length):
    """Without `kinds`, running text: English against Dutch, and as much against itself shifted."""
    if kinds:
        ids = encode(*token_lists(f"{length} of {kinds}"))
    else:
        english, dutch = ([*chain(*side)][:100_000] for side in token_lists("mix"))
        starts = range(0, 2 * len(english) - length, length)
        sides = english * 2, dutch + english[1:] + english[:1]
        ids = encode(*([side[k : k + length] for k in starts] for side in sides))
    return partial(edit_distances, *ids, costs), partial(by_rapidfuzz, *map(packed, ids), costs)


def listed_edits(length):
    sides = token_lists(f"{length} of 5000")
    return partial(edit_distances, *sides), partial(by_rapidfuzz, *sides)


def single_edits(length):
    sides = token_lists(f"{length} of 5000")
    return [lambda f=f: list(map(f, *sides)) for f in (edit_distance, Levenshtein.distance)]


def assignments(form, length):
    batch = list(random.random((min(2000, 300_000 // length**2), length, length)))
    return [partial(SOLVERS[solver], batch) for solver in (form, "scipy", "lap")]


def trees(length):
    def tree():
        heads = [-1, *random.integers(np.arange(1, length)).tolist()]
        return random.choice(list("abcdefghijklmnop"), length).tolist(), heads

    return [[tree() for _ in range(min(2000, 200_000 // length**2))] for _ in range(2)]


def tree_edits(length):
    sides = trees(length)
    theirs = [(*in_preorder(*a), *in_preorder(*b)) for a, b in zip(*sides, strict=True)]
    ours = partial(tree_edit.tree_edit_distances, *tree_edit.encode_trees(*sides))
    return ours, lambda: [standard_ted(*pair) for pair in theirs]


def triple_matches(length):
    sides = [
        [list(map(tuple, rows)) for rows in side]
        for side in random.integers(length + 16, size=(2, 3000 // length, length, 3)).tolist()
    ]
    ours = partial(triples.triple_matches, *triples.encode_triples(*sides))
    return ours, lambda: list(map(plain_matches, *sides))


# From a length to our work, and then each peer's.
KERNELS = {
    **{
        f"edit distance, costs {costs}, {name}": partial(encoded_edits, kinds, costs)
        for name, kinds in [("real text", 0), ("5,000 kinds", 5000), ("200 kinds", 200)]
        for costs in [(1, 1, 1), (1, 0, 1), (2, 3, 4)]
    },
    "edit distance, token lists": listed_edits,
    "edit distance, single calls": single_edits,
    "assignment": partial(assignments, "batch"),
    "assignment, single calls": partial(assignments, "single"),
    "tree edit": tree_edits,
    "triples": triple_matches,
}


def ratio(works):
    ours, *peers = (
        min(repeat(work, timer=time.process_time, repeat=5, number=1)) for work in works
    )
    return min(peers) / ours


if __name__ == "__main__":
    heading("Kernel", *LENGTHS)
    for name, make in KERNELS.items():
        if all(word in name for word in sys.argv[1:]):
            row(name, *(f"{ratio(make(length)):.1f}" for length in LENGTHS))
