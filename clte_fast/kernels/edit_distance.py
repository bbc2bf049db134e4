"""Edit distance from a text to a hypothesis, over any hashable tokens or over encoded batches.

`costs` are those of inserting a hypothesis token, deleting a text token and substituting one for
the other. Two tokens match if they are equal, or if one of the `sense_sets` holds both.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.edit_distance import measure_ids
from clte_fast._core.edit_script import pair_words
from clte_fast._core.edit_tokens import measure_pair, measure_tokens
from clte_fast.ragged import Ragged, offsets_of

Tokens = Sequence[Hashable]
Batch = Ragged | Iterable[Tokens]
SenseSets = Ragged | Iterable[Iterable[Hashable]]

UNIT = (1.0, 1.0, 1.0)
# The kernel keeps 8 bytes for each id. Sparser ids than this are renumbered first.
DENSE_IDS = 1 << 22


class Edit(NamedTuple):
    """One step of a script: match, substitute, delete or insert, and the positions it concerns."""

    operation: str
    text: int | None
    hypothesis: int | None


def edit_distance(
    text: Tokens,
    hypothesis: Tokens,
    costs: Sequence[float] = UNIT,
    sense_sets: SenseSets | None = None,
) -> float:
    """The cost of the cheapest script. A string counts as its characters."""
    if sense_sets is None:
        return measure_pair(text, hypothesis, costs, False)
    return float(edit_distances([text], [hypothesis], costs, sense_sets)[0])


def edit_similarity(
    text: Tokens,
    hypothesis: Tokens,
    costs: Sequence[float] = UNIT,
    sense_sets: SenseSets | None = None,
) -> float:
    """One minus the distance over the greatest that these lengths and costs allow."""
    if sense_sets is None:
        return measure_pair(text, hypothesis, costs, True)
    return float(edit_similarities([text], [hypothesis], costs, sense_sets)[0])


def edit_distances(
    texts: Batch,
    hypotheses: Batch,
    costs: Sequence[float] = UNIT,
    sense_sets: SenseSets | None = None,
) -> NDArray[np.float64]:
    """The distance of each pair, from token lists or, faster, from two Ragged of ids."""
    return _measure(texts, hypotheses, costs, sense_sets, False)


def edit_similarities(
    texts: Batch,
    hypotheses: Batch,
    costs: Sequence[float] = UNIT,
    sense_sets: SenseSets | None = None,
) -> NDArray[np.float64]:
    """The similarity of each pair, from token lists or from two Ragged of ids."""
    return _measure(texts, hypotheses, costs, sense_sets, True)


def edit_script(
    text: Tokens,
    hypothesis: Tokens,
    costs: Sequence[float] = UNIT,
    sense_sets: SenseSets | None = None,
) -> list[Edit]:
    """A cheapest script, from left to right, with a step for every token."""
    first, second, words, senses, sets = _encoded([text], [hypothesis], sense_sets)
    partners, equal = pair_words(first, second, costs, words, senses, sets)
    script, done = [], 0
    for i, (j, same) in enumerate(zip(partners.tolist(), equal.tolist(), strict=True)):
        if j < 0:
            script.append(Edit("delete", i, None))
        else:
            script += [Edit("insert", None, k) for k in range(done, j)]
            script.append(Edit("match" if same else "substitute", i, j))
            done = j + 1
    return script + [Edit("insert", None, k) for k in range(done, len(hypothesis))]


def encode(*batches: Iterable[Iterable[Hashable]]) -> list[Ragged]:
    """Batches of token lists as Ragged of ids, with one id for each distinct token."""
    ids: dict[Hashable, int] = defaultdict(count().__next__)
    encoded = []
    for batch in batches:
        rows = list(map(tuple, batch))
        values = np.fromiter(map(ids.__getitem__, chain.from_iterable(rows)), np.int32)
        encoded.append(Ragged(values, offsets_of(list(map(len, rows)))))
    return encoded


def sets_by_word(sense_sets: Ragged, words: int) -> Ragged:
    """From the words of each set to the sets of each word."""
    order = np.argsort(sense_sets.values, kind="stable")
    lengths = np.bincount(sense_sets.values, minlength=words)
    return Ragged(sense_sets.rows[order].astype(np.int32), offsets_of(lengths))


def _measure(
    texts: Batch,
    hypotheses: Batch,
    costs: Sequence[float],
    sense_sets: SenseSets | None,
    normalise: bool,
) -> NDArray[np.float64]:
    if sense_sets is None and not isinstance(texts, Ragged):
        return measure_tokens(tuple(texts), tuple(hypotheses), costs, normalise)
    first, second, words, senses, sets = _encoded(texts, hypotheses, sense_sets)
    return measure_ids(first, second, costs, normalise, words, senses, sets)


def _encoded(
    texts: Batch, hypotheses: Batch, sense_sets: SenseSets | None
) -> tuple[Ragged, Ragged, int, Ragged | None, int]:
    """Both sides in dense ids, the number of ids, each id's sense sets and the number of sets."""
    if isinstance(texts, Ragged) and isinstance(hypotheses, Ragged):
        if not isinstance(sense_sets, Ragged):
            sense_sets = Ragged.from_rows(list(map(list, sense_sets or ())))  # type: ignore[arg-type]
        batches = [texts, hypotheses, sense_sets]
    else:
        batches = encode(texts, hypotheses, () if sense_sets is None else sense_sets)
    words = _dense_bound(batches)
    if words is None:
        ids = np.unique(np.concatenate([batch.values for batch in batches]))
        words = len(ids)
        batches = [Ragged(ids.searchsorted(b.values).astype(np.int32), b.offsets) for b in batches]
    texts, hypotheses, sets = batches
    return texts, hypotheses, words, sets_by_word(sets, words) if len(sets) else None, len(sets)


def _dense_bound(batches: list[Ragged]) -> int | None:
    """A number above every id, if the kernel can take the ids as they are."""
    if any(b.values.dtype != np.int32 or not b.values.flags.c_contiguous for b in batches):
        return None
    top = max(int(batch.values.view(np.uint32).max(initial=0)) for batch in batches)
    return top + 1 if top < DENSE_IDS else None
