"""A verdict with its evidence: the links, and the stretches of each side that the other lacks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.spans import WANT_NUMBERS, WANT_STRETCHES, find_spans
from clte_fast.corpus.pairs import Pairs
from clte_fast.ragged import Ragged
from clte_fast.scores import Reason, Scores
from clte_fast.scoring.reader import Details
from clte_fast.text import Tokens

# What each side is searched for, by the pair's reason. A wrong language cannot be compared.
WANTED = np.zeros((2, len(Reason)), np.uint8)
WANTED[:, [Reason.MISMATCH, Reason.UNTRANSLATED, Reason.MARKUP]] = WANT_STRETCHES
WANTED[0, Reason.OMISSION] = WANTED[1, Reason.ADDITION] = WANT_STRETCHES
WANTED[:, Reason.NUMBERS] = WANT_NUMBERS

Span = tuple[int, int]


@dataclass(frozen=True)
class Explanation:
    """One pair. Tokens and spans are character offsets: source[start:end]. Links index tokens."""

    source: str
    target: str
    score: float
    label: str
    forward: float
    backward: float
    reason: str
    source_tokens: list[Span]
    target_tokens: list[Span]
    links: list[tuple[int, int]]
    source_spans: list[Span]
    target_spans: list[Span]


@dataclass(frozen=True, eq=False)
class Explanations:
    """A batch, as arrays. Each Ragged has rows of two: (start, end), or (i, j) for the links."""

    pairs: Pairs
    scores: Scores
    tokens: tuple[Ragged, Ragged]
    links: Ragged
    spans: tuple[Ragged, Ragged]

    @classmethod
    def concatenate(cls, pairs: Pairs, parts: Sequence["Explanations"]) -> "Explanations":
        """`parts` explain the chunks of `pairs`."""
        if len(parts) == 1:
            return parts[0]
        columns = zip(*((*part.tokens, part.links, *part.spans) for part in parts), strict=True)
        source, target, links, *spans = map(Ragged.concatenate, columns)
        scores = Scores.concatenate([part.scores for part in parts])
        return cls(pairs, scores, (source, target), links, (spans[0], spans[1]))

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, row: int) -> Explanation:
        scores = self.scores
        source_tokens, target_tokens, links, source_spans, target_spans = (
            [(first, second) for first, second in part[row].tolist()]
            for part in (*self.tokens, self.links, *self.spans)
        )
        return Explanation(
            self.pairs.sources[row],
            self.pairs.targets[row],
            round(float(scores.score[row]), 4),
            str(scores.label[row]),
            round(float(scores.forward[row]), 4),
            round(float(scores.backward[row]), 4),
            str(scores.reason[row]),
            source_tokens,
            target_tokens,
            links,
            source_spans,
            target_spans,
        )


def missing_spans(
    tokens: Tokens, details: Details, kinds: NDArray[np.uint8], scores: Scores
) -> tuple[Ragged, Ragged]:
    """Each side's spans. `kinds` has an entry for each of the batch's words."""
    assert tokens.spans is not None
    stops = np.zeros(len(kinds) + 1, np.uint8)  # the last is for those that are not found
    stops[[tokens.words.find(stop) for stop in ".?!"]] = True
    source, target = (
        Ragged(*find_spans(ids, places.values, absences, gains, wanted, kinds, stops))
        for ids, places, absences, gains, wanted in zip(
            tokens.sides,
            tokens.spans,
            details.absences,
            details.gains,
            WANTED.take(scores.reason_code, 1),
            strict=True,
        )
    )
    return source, target
