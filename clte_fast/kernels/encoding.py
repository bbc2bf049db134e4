"""Batches of tokens as the dense ids that the kernels take."""

from collections.abc import Hashable, Iterable

import numpy as np

from clte_fast._core.edit_distance import DENSE_IDS
from clte_fast._core.numbering import Numbering
from clte_fast.ragged import Ragged, offsets_of

Batch = Ragged | Iterable[Iterable[Hashable]]


def encode(*batches: Iterable[Iterable[Hashable]]) -> list[Ragged]:
    """Batches of token lists as Ragged of ids, with one id for each distinct token."""
    numbering = Numbering()
    return [Ragged(*numbering.number(batch)) for batch in batches]


def encode_pairs(
    texts: Batch, hypotheses: Batch, sense_sets: Batch | None
) -> tuple[Ragged, Ragged, Ragged | None, int]:
    """Both sides in dense ids, each id's sense sets, and the number of sets."""
    sets = () if sense_sets is None else sense_sets
    if isinstance(texts, Ragged) and isinstance(hypotheses, Ragged):
        if not isinstance(sets, Ragged):
            sets = Ragged.from_rows(list(map(list, sets)))  # type: ignore[arg-type]
        texts, hypotheses, sets = _dense([texts, hypotheses, sets])
    else:
        texts, hypotheses, sets = encode(texts, hypotheses, sets)
    words = 1 + max(int(batch.values.max(initial=0)) for batch in (texts, hypotheses))
    return texts, hypotheses, sets_by_word(sets, words) if len(sets) else None, len(sets)


def sets_by_word(sense_sets: Ragged, words: int) -> Ragged:
    """From the words of each set to the sets of each word."""
    order = np.argsort(sense_sets.values, kind="stable")
    lengths = np.bincount(sense_sets.values, minlength=words)
    return Ragged(sense_sets.rows[order].astype(np.int32), offsets_of(lengths))


def _dense(batches: list[Ragged]) -> list[Ragged]:
    ids = np.concatenate([batch.values for batch in batches])
    if ids.min(initial=0) < 0 or ids.max(initial=0) >= DENSE_IDS or ids.dtype.kind != "i":
        ids = np.unique(ids, return_inverse=True)[1]
    parts = np.split(ids.astype(np.int32), np.cumsum([len(b.values) for b in batches[:-1]]))
    return [Ragged(part, batch.offsets) for part, batch in zip(parts, batches, strict=True)]
