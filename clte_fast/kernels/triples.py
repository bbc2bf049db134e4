"""Matching the dependency triples of a hypothesis against those of a text."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.numbering import Numbering
from clte_fast._core.triples import count_matches, count_pair, number_triples
from clte_fast.ragged import Ragged

# (head, relation, dependent)
Triples = Iterable[Sequence[Hashable]]
Equivalents = Mapping[Hashable, Iterable[Hashable]]


class Matches(NamedTuple):
    """How many hypothesis triples have each as their best match."""

    full: int
    left: int  # head and relation
    right: int  # relation and dependent
    arguments: int  # head and dependent


def match_triples(
    text: Triples, hypothesis: Triples, equivalents: Equivalents | None = None
) -> Matches:
    """Count one pair's matches. `equivalents` maps a word or relation of the text to others that
    it matches in the hypothesis, as a dictionary does."""
    if not equivalents:
        return Matches._make(count_pair(text, hypothesis))
    return Matches(*triple_matches([text], [hypothesis], equivalents)[0].tolist())


def triple_matches(
    texts: Ragged | Iterable[Triples],
    hypotheses: Ragged | Iterable[Triples],
    equivalents: Equivalents | None = None,
) -> NDArray[np.int32]:
    """A row of the four `Matches` for each pair, from lists or, faster, from `encode_triples`."""
    if isinstance(texts, Ragged) and isinstance(hypotheses, Ragged) and not equivalents:
        return count_matches(texts, hypotheses)
    numbering = Numbering()
    texts = Ragged(*number_triples(texts, numbering))
    hypotheses = Ragged(*number_triples(hypotheses, numbering))
    matches = None
    if equivalents:
        ids = {key: id for id, key in enumerate(numbering)}
        matches = Ragged.from_rows(
            [[ids[other] for other in equivalents.get(key, ()) if other in ids] for key in ids]
        )
    return count_matches(texts, hypotheses, matches)


def encode_triples(*batches: Iterable[Triples]) -> list[Ragged]:
    """Batches of triples as Ragged of (head, relation, dependent) ids, in one numbering."""
    numbering = Numbering()
    return [Ragged(*number_triples(batch, numbering)) for batch in batches]
