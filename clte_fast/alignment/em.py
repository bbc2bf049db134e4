"""Training the IBM 1 and HMM aligners by expectation maximisation.

The sample comes shuffled. Ordinary EM on its first pairs warms the model up. One pass over the
rest then adds to the last round's counts, and the table is frozen anew each time the pairs seen
have grown by a fixed factor. So every pair is counted once, as the scorer assumes. Counts are
summed in input order against a frozen table, so that threads do not change the result.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.counts import Counts
from clte_fast._core.expectation import expect
from clte_fast._core.posteriors import JUMP_WIDTHS, Table
from clte_fast.alignment.aligner import Aligner
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.text import Tokens
from clte_fast.text.backoff import Backoff, Lexemes

WARM_UP_PAIRS = 10_000
GROWTH = 1.5
SLICE_PAIRS = 512
# The table stays sparse: smaller posteriors are not counted, and smaller counts are not frozen.
LEAST_POSTERIOR = 0.005
LEAST_COUNT = 0.01
LEAST_SHARE = 0.001
RATE_PRIOR = 2.0
SMOOTHING = 20.0
NULL_ODDS = 0.2
TENSION = 8.0
POWER = 1.0


@dataclass(frozen=True)
class Recipe:
    model_one_rounds: int
    hmm_rounds: int
    agree: bool = False
    tension: float = 0.0
    identity_count: float = 0.0
    cognate_count: float = 0.0


RECIPES = {
    "joint": Recipe(2, 3, agree=True, tension=TENSION, identity_count=1.0, cognate_count=1.0),
    "ibm1": Recipe(5, 0),
    "hmm": Recipe(5, 5),
}


def train_aligner(
    recipe: Recipe,
    sample: Tokens,
    lexemes: Lexemes,
    backoff: Backoff,
    runner: Runner,
    progress: Progress,
) -> Aligner:
    warm = min(len(sample), WARM_UP_PAIRS)
    rounds = recipe.model_one_rounds + recipe.hmm_rounds
    advance = progress.stage("Learning to align", (rounds - 1) * warm + len(sample))
    frequencies = _key_frequencies(lexemes, backoff.units)
    settings = {
        "smoothing": SMOOTHING,
        "null_odds": NULL_ODDS,
        "identity_count": recipe.identity_count,
        "cognate_count": recipe.cognate_count,
        "tension": recipe.tension,
        "hmm": False,
    }
    jumps = _normalized(np.tile([*(0.5 ** abs(np.array(JUMP_WIDTHS) - 1)), 0.5], (2, 1)))

    def fresh_counts() -> list[Counts]:
        return [Counts(len(frequencies)) for _ in range(1 if recipe.agree else 2)]

    def frozen(seen: int) -> Aligner:
        tables = [_freeze(each, frequencies, seen / len(sample)) for each in counts]
        return Aligner(backoff, tables, jumps, dict(settings))

    def count(aligner: Aligner, start: int, end: int, with_jumps: bool) -> NDArray[np.float64]:
        def work(first: int):
            part = sample.take(slice(first, min(first + SLICE_PAIRS, end)))
            batch = aligner.batch(part, lexemes)
            return len(part), *expect(batch, recipe.agree, LEAST_POSTERIOR, with_jumps)

        jump_counts = np.zeros(jumps.shape)
        for size, lists, found in runner.map(work, range(start, end, SLICE_PAIRS)):
            for each, (keys, values) in zip(counts, lists, strict=True):
                each.add(keys, values**POWER)
            jump_counts += found
            advance(size)
        return jump_counts

    counts, seen = fresh_counts(), 0
    for number in range(rounds):
        settings["hmm"] = hmm = number >= recipe.model_one_rounds
        aligner, counts, seen = frozen(seen), fresh_counts(), warm
        jump_counts = count(aligner, 0, warm, with_jumps=hmm)
        if hmm:
            jumps = _normalized(jump_counts + 1)
    while seen < len(sample):
        end = min(len(sample), int(seen * GROWTH))
        count(frozen(seen), seen, end, with_jumps=False)
        seen = end
    return frozen(seen)


def _normalized(jump_counts: NDArray[np.float64]) -> NDArray[np.float32]:
    return (jump_counts / jump_counts.sum(axis=1, keepdims=True)).astype(np.float32)


def _key_frequencies(lexemes: Lexemes, units: int) -> NDArray[np.float32]:
    """How often each key, 2 * unit + side, occurs in the sample."""
    used = np.arange(2) < lexemes["piece_count"][:, None]
    pieces = lexemes["pieces"]["unit"][used]
    counts = np.repeat(lexemes["counts"], lexemes["piece_count"], axis=0)
    sides = [np.bincount(pieces, counts[:, side], units) for side in range(2)]
    return np.stack(sides, axis=1).ravel().astype(np.float32)


def _freeze(counts: Counts, frequencies: NDArray[np.float32], share_seen: float) -> Table:
    offsets, partners, values, totals = counts.freeze(LEAST_COUNT, LEAST_SHARE)
    occurrences = frequencies * np.float32(share_seen)
    usual = (totals.sum() + 1) / (occurrences.sum() + 2)
    rates = np.minimum((totals + RATE_PRIOR * usual) / (occurrences + RATE_PRIOR), 0.98)
    return Table(offsets, partners, values, np.stack((frequencies, totals, rates), axis=1))
