"""Node alignment on Kotzé's 125 English-Dutch tree pairs, in 5-fold cross-validation.

    python -m benchmarks.node_alignment MODEL

Each system's least score for a link is chosen on its training folds.
"""

import sys

import numpy as np

import clte_fast
from benchmarks.scorer_data import DATA
from clte_fast._core.node_scores import FEATURES
from clte_fast.syntax import read_treebank
from clte_fast.syntax.alignment import align
from clte_fast.syntax.comparison import Comparison
from clte_fast.syntax.training import derive_links, learn_nodes

FOLDS = 5
SYNTAX = {"path", "relative_path", "tag", "relation"}
# The features that need nothing of a tree but the words under each node.
LEXICAL = {*FEATURES[0], *FEATURES[1]} - SYNTAX - {"governors"}
# The features of each system, and whether it learns from the treebank's links.
SYSTEMS = {
    "All features": (None, True),
    "All features, learnt from word links alone": (None, False),
    "The thesis's features": (SYNTAX | {"forward", "backward"}, True),
    "All lexical features, no syntax": (LEXICAL, True),
    "Translation probabilities alone": ({"forward", "backward"}, True),
}


def tally(found, gold):
    """The links that are right, that are found and that are wanted."""
    found, gold = (set(zip(side.rows, *side.values.T, strict=True)) for side in (found, gold))
    return np.array([len(found & gold), len(found), len(gold)])


def measures(right, found, wanted):
    return right / max(found, 1), right / wanted, 2 * right / (found + wanted)


def run_fold(model, training, test, features, supervised):
    comparison = Comparison(model, *training[:2])
    links = training.links if supervised else derive_links(comparison)
    nodes = learn_nodes([(comparison, links)], features)
    seen = align(comparison, nodes)
    floor = max(np.arange(0, 1, 0.02), key=lambda x: measures(*tally(seen.links(x), links))[2])
    return tally(align(Comparison(model, *test[:2]), nodes).links(floor), test.links)


def main(path):
    model = clte_fast.load(path)
    treebank = read_treebank(DATA / "treebanks/lingua-align-europarl-en-nl/nl-en_125.xml")
    folds = np.arange(len(treebank.links)) * FOLDS // len(treebank.links)
    print("| Node model | Precision | Recall | F1 |\n|---|---|---|---|")
    for name, system in SYSTEMS.items():
        counts = sum(
            run_fold(model, treebank.take(folds != k), treebank.take(folds == k), *system)
            for k in range(FOLDS)
        )
        print(f"| {name} |", *(f"{100 * value:.1f} |" for value in measures(*counts)))


if __name__ == "__main__":
    main(*sys.argv[1:])
