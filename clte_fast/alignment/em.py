"""Training the IBM 1 and HMM aligners by expectation maximisation.

The sample comes shuffled. Ordinary EM on its first pairs warms the model up. One pass over the
rest then adds to the last round's counts, and the table is frozen anew each time the pairs seen
have grown by a fixed factor. So every pair is counted once, as the scorer assumes. Counts are
summed in input order against a frozen table, so that threads do not change the result.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.counts import Counts
from clte_fast._core.expectation import expect
from clte_fast._core.posteriors import JUMP_WIDTHS, Batch, Table
from clte_fast.alignment.aligner import Aligner
from clte_fast.progress import Advance, Progress
from clte_fast.ragged import Ragged
from clte_fast.runner import Runner
from clte_fast.text import Tokens
from clte_fast.text.backoff import Backoff, Lexemes

if TYPE_CHECKING:
    from clte_fast._core.expectation import _Expected

WARM_UP_PAIRS = 10_000
GROWTH = 1.5
SLICE_PAIRS = 256
# The table stays sparse: smaller posteriors are not counted, and smaller counts are not frozen.
LEAST_POSTERIOR = 0.01
LEAST_COUNT = 0.03
LEAST_SHARE = 0.001
# A word's prior odds of coming from null are this, times the share of its occurrences unlinked.
NULL_ODDS = 0.2
RATE_PRIOR = 2.0


@dataclass(frozen=True)
class Recipe:
    model_one_rounds: int
    hmm_rounds: int
    agree: bool = False
    tension: float = 0.0
    identity_count: float = 0.0
    cognate_count: float = 0.0


RECIPES = {
    "joint": Recipe(3, 2, agree=True, tension=6.0, identity_count=3.0, cognate_count=2.0),
    "ibm1": Recipe(5, 0),
    "hmm": Recipe(5, 5),
}


class Trainer:
    """Trains one aligner. With `keep_links`, `links` ends as the links of the whole sample."""

    def __init__(
        self,
        recipe: Recipe,
        sample: Tokens,
        lexemes: Lexemes,
        backoff: Backoff,
        keep_links: bool = False,
    ) -> None:
        self.recipe, self.sample, self.lexemes, self.backoff = recipe, sample, lexemes, backoff
        self.keep_links = keep_links
        self.frequencies = key_frequencies(lexemes, backoff.units)
        self.jumps = _normalized(np.tile([*0.5 ** abs(np.array(JUMP_WIDTHS) - 1), 0.5], (2, 1)))
        self.pairs, self.learns_jumps = len(sample), True
        self._forget()

    def train(self, runner: Runner, progress: Progress) -> Aligner:
        size, warm = len(self.sample), min(len(self.sample), WARM_UP_PAIRS)
        rounds = [False] * self.recipe.model_one_rounds + [True] * self.recipe.hmm_rounds
        advance = progress.stage("Learning to align", (len(rounds) - 1) * warm + size)
        for hmm in rounds:
            aligner = self._frozen(hmm)
            self._forget()
            jump_counts = self._count(aligner, warm, hmm, runner, advance)
            if hmm and self.learns_jumps:
                self.jumps = _normalized(jump_counts + 1)
        while self.seen < size:
            end = min(size, int(self.seen * GROWTH))
            self._count(self._frozen(rounds[-1]), end, False, runner, advance)
        return self._frozen(rounds[-1])

    def _forget(self) -> None:
        self.counts = [Counts(len(self.frequencies)) for _ in range(2 - self.recipe.agree)]
        self.links: list[Ragged] = []
        self.seen = 0

    def _count(
        self, aligner: Aligner, end: int, with_jumps: bool, runner: Runner, advance: Advance
    ) -> NDArray[np.float64]:
        """Add the expected links of the pairs up to `end`, and return their expected jumps."""

        def work(first: int) -> tuple["_Expected", Any]:
            part = self.sample.take(slice(first, min(first + SLICE_PAIRS, end)))
            batch, more = self._batch(aligner, part)
            agree, keep = self.recipe.agree, self.keep_links
            return expect(batch, agree, LEAST_POSTERIOR, with_jumps, keep), more

        jump_counts = np.zeros(self.jumps.shape)
        for (lists, jumps, links), more in runner.map(work, range(self.seen, end, SLICE_PAIRS)):
            for counts, found in zip(self.counts, lists, strict=True):
                counts.add(*found)
            self._add(more)
            jump_counts += jumps
            self.links.append(Ragged(*links))
            advance(len(self.links[-1]))
        self.seen = end
        return jump_counts

    def _batch(self, aligner: Aligner, part: Tokens) -> tuple[Batch, Any]:
        """The batch, and whatever else aligning it counts, which is then given to `_add`."""
        return aligner.batch(part, self.lexemes), None

    def _add(self, more: Any) -> None:
        """A model with tables of its own sums their counts here, in input order."""

    def _frozen(self, hmm: bool) -> Aligner:
        settings = {
            # The best smoothing grows with the corpus: 5 for a thousand pairs, 29 for 350,000.
            "smoothing": round(5 * (self.pairs / 1000) ** 0.3, 1),
            "null_odds": NULL_ODDS,
            "identity_count": self.recipe.identity_count,
            "cognate_count": self.recipe.cognate_count,
            "tension": self.recipe.tension,
            "hmm": hmm,
        }
        tables = [_freeze(counts, self.frequencies, self._occurrences()) for counts in self.counts]
        return Aligner(self.backoff, tables, self.jumps, settings)

    def _occurrences(self) -> NDArray[np.float32]:
        """About how often each key occurs in the pairs counted so far."""
        return self.frequencies * np.float32(self.seen / len(self.sample))


def _normalized(jump_counts: NDArray[np.float64]) -> NDArray[np.float32]:
    return np.asarray(jump_counts / jump_counts.sum(axis=1, keepdims=True), np.float32)


def key_frequencies(lexemes: Lexemes, units: int) -> NDArray[np.float32]:
    """How often each key, 2 * unit + side, occurs in the sample."""
    used = np.arange(2) < lexemes["piece_count"][:, None]
    pieces = lexemes["pieces"]["unit"][used]
    counts = np.repeat(lexemes["counts"], lexemes["piece_count"], axis=0)
    sides = [np.bincount(pieces, counts[:, side], units) for side in range(2)]
    return np.stack(sides, axis=1).ravel().astype(np.float32)


def _freeze(
    counts: Counts, frequencies: NDArray[np.float32], occurrences: NDArray[np.float32]
) -> Table:
    offsets, partners, values, totals = counts.freeze(LEAST_COUNT, LEAST_SHARE)
    usual = (totals.sum() + 1) / (occurrences.sum() + 2)
    rates = np.minimum((totals + RATE_PRIOR * usual) / (occurrences + RATE_PRIOR), 0.98)
    return Table(offsets, partners, values, np.stack((frequencies, totals, rates), axis=1))
