"""Edit distance from a text to a hypothesis, over any hashable tokens or over encoded batches.

`costs` are those of inserting a hypothesis token, deleting a text token and substituting one for
the other. Two tokens match if they are equal, or if one of the `sense_sets` holds both.
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.edit_distance import measure_ids
from clte_fast._core.edit_script import pair_words
from clte_fast._core.edit_tokens import UNIT, edit_distance, edit_similarity, measure_tokens
from clte_fast.kernels.encoding import Batch, encode, encode_pairs
from clte_fast.ragged import Ragged

__all__ = [
    "Edit",
    "edit_distance",
    "edit_distances",
    "edit_script",
    "edit_similarities",
    "edit_similarity",
    "encode",
]


class Edit(NamedTuple):
    """One step of a script: match, substitute, delete or insert, and the positions it concerns."""

    operation: str
    text: int | None
    hypothesis: int | None


def edit_distances(
    texts: Batch,
    hypotheses: Batch,
    costs: Sequence[float] = UNIT,
    sense_sets: Batch | None = None,
) -> NDArray[np.float64]:
    """The distance of each pair, from token lists or, faster, from two Ragged of ids."""
    return _measure(texts, hypotheses, costs, sense_sets, False)


def edit_similarities(
    texts: Batch,
    hypotheses: Batch,
    costs: Sequence[float] = UNIT,
    sense_sets: Batch | None = None,
) -> NDArray[np.float64]:
    """The similarity of each pair, from token lists or from two Ragged of ids."""
    return _measure(texts, hypotheses, costs, sense_sets, True)


def edit_script(
    text: Sequence[Hashable],
    hypothesis: Sequence[Hashable],
    costs: Sequence[float] = UNIT,
    sense_sets: Batch | None = None,
) -> list[Edit]:
    """A cheapest script, from left to right, with a step for every token."""
    partners, equal = pair_words(costs, *encode_pairs([text], [hypothesis], sense_sets))
    script, done = [], 0
    for i, (j, same) in enumerate(zip(partners.tolist(), equal.tolist(), strict=True)):
        if j < 0:
            script.append(Edit("delete", i, None))
        else:
            script += [Edit("insert", None, k) for k in range(done, j)]
            script.append(Edit("match" if same else "substitute", i, j))
            done = j + 1
    return script + [Edit("insert", None, k) for k in range(done, len(hypothesis))]


def _measure(
    texts: Batch,
    hypotheses: Batch,
    costs: Sequence[float],
    sense_sets: Batch | None,
    normalise: bool,
) -> NDArray[np.float64]:
    if sense_sets is None:
        if not (isinstance(texts, Ragged) and isinstance(hypotheses, Ragged)):
            return measure_tokens(costs, normalise, tuple(texts), tuple(hypotheses))
        # Ids that are sparse or not int32 are refused here, and numbered anew below.
        with suppress(ValueError):
            return measure_ids(costs, normalise, texts, hypotheses)
    return measure_ids(costs, normalise, *encode_pairs(texts, hypotheses, sense_sets))
