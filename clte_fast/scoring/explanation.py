"""A verdict with its evidence: the links, and the stretches of each side that the other lacks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.stretches import mark
from clte_fast.corpus.pairs import Pairs
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.scores import Label, Reason, Scores
from clte_fast.text import Kind

SPAN_COST = 1.5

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
    gains: Ragged, places: Ragged, kinds: NDArray[np.uint8], scores: Scores, says_more: Label
) -> Ragged:
    """One side's spans. `says_more` is the label under which that side alone has some."""
    lacking = (scores.label_code == says_more) | (scores.label_code == Label.NO_ENTAILMENT)
    marked = mark(gains, lacking.view(np.uint8), SPAN_COST)
    about_numbers = np.repeat(scores.reason_code == Reason.NUMBERS, gains.lengths)
    marked = np.where(about_numbers, (kinds == Kind.NUMBER) & (gains.values > 0), marked)
    starts, ends = places.values.T
    follows = np.ones(len(marked), np.bool_)
    follows[gains.offsets[:-1][gains.lengths > 0]] = False

    # Punctuation goes with the word that it trails, wherever its twin on the other side stands.
    trailing = (kinds == Kind.SYMBOL) & ~about_numbers & follows & (starts == np.roll(ends, 1))
    marked = marked[np.maximum.accumulate(np.arange(len(marked)) * ~trailing)]

    opens = marked & ~(follows & np.roll(marked, 1))
    closes = marked & ~np.roll(follows & marked, -1)
    return Ragged(np.stack((starts[opens], ends[closes]), axis=1), offsets_of(opens)[gains.offsets])
