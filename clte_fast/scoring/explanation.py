"""A verdict with its evidence: the links, and the stretches of each side that the other lacks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.stretches import mark
from clte_fast.corpus.pairs import Pairs
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.scores import Label, Reason, Scores
from clte_fast.scoring.reader import Details
from clte_fast.text import Kind, Tokens

SPAN_COST = 0.7
SPAN_FLOOR = 0.15  # the least absence that lengthens a span
STOP_GAIN = -0.5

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
    tokens: Tokens, side: int, details: Details, word_kinds: NDArray[np.uint8], scores: Scores
) -> Ragged:
    """One side's spans. It has some only where the label says that the other side lacks some."""
    assert tokens.spans is not None
    ids, (starts, ends) = tokens.sides[side].values, tokens.spans[side].values.T
    kinds, offsets = word_kinds[ids], tokens.sides[side].offsets
    lengths = np.diff(offsets)
    follows = np.ones(len(ids), np.bool_)
    follows[offsets[:-1][lengths > 0]] = False

    # What is missing is often a whole sentence. So a span is slow to cross a full stop, and one
    # that covers most of a sentence covers it all.
    stops = np.isin(ids, [tokens.words.find(stop) for stop in ".?!"])
    lacking = np.isin(scores.label_code, (Label.FORWARD + side, Label.NO_ENTAILMENT))
    lacking &= scores.reason_code != Reason.WRONG_LANGUAGE  # its words cannot be compared
    gains = np.where(stops, np.float32(STOP_GAIN), details.absences[side] - np.float32(SPAN_FLOOR))
    marked = mark(Ragged(gains, offsets), lacking.view(np.uint8), SPAN_COST)
    sentences = np.cumsum(~follows | np.roll(stops, 1))
    marked |= (np.bincount(sentences, marked) > 0.7 * np.bincount(sentences, ~stops))[sentences]

    # Punctuation goes with the word that it trails, wherever its twin on the other side stands.
    trailing = (kinds == Kind.SYMBOL) & follows & (starts == np.roll(ends, 1))
    marked = marked[np.maximum.accumulate(np.arange(len(marked)) * ~trailing)]

    about_numbers = np.repeat(scores.reason_code == Reason.NUMBERS, lengths)
    marked = np.where(about_numbers, (kinds == Kind.NUMBER) & (details.gains[side] > 0), marked)

    opens = marked & ~(follows & np.roll(marked, 1))
    closes = marked & ~np.roll(follows & marked, -1)
    return Ragged(np.stack((starts[opens], ends[closes]), axis=1), offsets_of(opens)[offsets])
