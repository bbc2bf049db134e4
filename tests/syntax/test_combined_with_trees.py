from dataclasses import replace

import pytest

from clte_fast import UsageError
from clte_fast.evaluation.readers import label_pairs
from clte_fast.syntax import read_trees

METHOD = "combined:wordnet=no"


def test_a_fit_with_trees_uses_them_and_asks_for_them(
    example_model, example, write_parses, tmp_path
):
    en, nl = example
    sides, labels = (en[:100] * 2, nl[:200]), ["YES"] * 100 + ["NO"] * 100
    trees = tuple(
        read_trees(write_parses(tmp_path / f"{k}.conllu", side)) for k, side in enumerate(sides)
    )
    labelled = label_pairs(*sides, labels)
    model = example_model.fit(replace(labelled, pairs=replace(labelled.pairs, trees=trees)), METHOD)
    features = model.method(METHOD).features
    column = features(*sides, trees=trees)[:, features.names.index("target_synalign")]
    assert column[:100].mean() > column[100:].mean()
    verdicts = model.score(*sides, METHOD, trees=trees).label == "forward"
    assert (verdicts == labelled.forward).mean() > 0.95
    with pytest.raises(UsageError, match="--parser"):
        model.score(*sides, METHOD)
