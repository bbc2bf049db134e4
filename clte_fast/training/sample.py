"""The training sample: distinct usable pairs, shuffled, and within a fixed budget.

Pairs are ordered by their fingerprints, and the first that fit the budget are kept. That removes
repeats, shuffles, and samples evenly across a corpus of any length, all in one pass.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.ragged import renumber
from clte_fast.corpus.pairs import Pairs
from clte_fast.progress import Progress
from clte_fast.ragged import Ragged
from clte_fast.runner import Runner
from clte_fast.text import Tokenizer, Tokens, Vocabulary
from clte_fast.training.screening import screened

BUDGET_TOKENS = 24_000_000
TOKENS_PER_PAIR = 8  # what a pair's offsets, fingerprint and row number cost


@dataclass(frozen=True)
class Sample:
    tokens: Tokens
    fingerprints: NDArray[np.uint64]
    rows: NDArray[np.int64]  # in the corpus

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def costs(self) -> NDArray[np.int64]:
        return self.tokens.source.lengths + self.tokens.target.lengths + TOKENS_PER_PAIR

    def take(self, chosen: Any) -> Self:
        return type(self)(self.tokens.take(chosen), self.fingerprints[chosen], self.rows[chosen])

    def following(self, chosen: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each chosen pair, the sampled pair that comes next in the corpus."""
        order = np.argsort(self.rows)
        return order.take(np.searchsorted(self.rows[order], self.rows[chosen]) + 1, mode="wrap")


def draw_sample(
    chunks: Iterable[Pairs],
    tokenizer: Tokenizer,
    runner: Runner,
    progress: Progress,
    budget: int = BUDGET_TOKENS,
) -> tuple[Sample, int]:
    """The sample, and the number of pairs read."""
    advance = progress.stage("Reading")
    ceiling, read = np.uint64(2**64 - 1), 0

    def usable(pairs: Pairs) -> tuple[Sample, int]:
        tokens = tokenizer.encode(pairs)
        fingerprints, copies = tokenizer.fingerprints(tokens)
        wanted = (tokens.refused == 0) & ~copies & (fingerprints < ceiling)
        return Sample(tokens, fingerprints, np.arange(len(pairs))).take(wanted), len(pairs)

    def arrivals() -> Iterator[Sample]:
        nonlocal read
        for part, count in runner.map(usable, chunks):
            yield Sample(part.tokens, part.fingerprints, part.rows + read)
            read += count
            advance(count)

    sample, parts = usable(Pairs.from_strings([], []))[0], arrivals()
    while True:
        sample, finished = _gather(sample, parts, budget * 3 // 2, runner)
        fingerprints, order = _first_of_each(sample.fingerprints)
        fitting = np.searchsorted(np.cumsum(sample.costs[order]), budget, side="right")
        if fitting < len(order):
            ceiling = min(ceiling, fingerprints[fitting])
        order = order[fingerprints < ceiling]
        if finished:
            break
        sample = sample.take(order)
    kinds = tokenizer.kinds(sample.tokens.words)
    sample = _in_order(sample, screened(sample.tokens, order, kinds, runner), runner)
    if ceiling < 2**64 - 1:
        progress.note(
            f"Training on a sample of {len(sample):,} distinct pairs, drawn from across all "
            f"{read:,}, to bound the memory."
        )
    return sample, read


def _first_of_each(values: NDArray[np.uint64]) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """np.unique with its indices, but without its slow stable sort."""
    order = np.argsort(values)
    starts = np.flatnonzero(np.diff(values[order], prepend=~values[order[:1]]))
    return values[order[starts]], np.minimum.reduceat(order, starts)


def _in_order(sample: Sample, order: NDArray[np.int64], runner: Runner) -> Sample:
    """These pairs, with their words numbered by falling frequency. The numbers then bear no trace
    of how the corpus was cut into chunks, and the busy words lie together in memory."""
    known = sample.tokens.words

    def take(side: Ragged) -> tuple[Ragged, NDArray[np.int64]]:
        taken = side.take(order)
        return taken, taken.counts(len(known))

    (source, counts), (target, more) = runner.map(take, sample.tokens.sides)
    counts = np.minimum(counts + more, 0xFFFF).astype(np.uint64)
    ranked = np.argsort(~(counts << np.uint64(48) | known.hashes() >> np.uint64(16)))
    used = ranked[: np.count_nonzero(counts)].astype(np.int32)
    words, new_ids = Vocabulary(), np.zeros(len(known), np.int32)
    new_ids[used] = np.arange(len(used))
    renumbered = runner.submit(partial(_renumber, (source, target), new_ids))
    words.adopt(known, used)
    renumbered()
    tokens = Tokens(words, source, target, sample.tokens.refused[order])
    return Sample(tokens, sample.fingerprints[order], sample.rows[order])


def _renumber(sides: Iterable[Ragged], new_ids: NDArray[np.int32]) -> None:
    for side in sides:
        renumber(side.values, new_ids)


def _gather(
    first: Sample, parts: Iterator[Sample], room: int, runner: Runner
) -> tuple[Sample, bool]:
    """Join parts to `first` until they fill the room. Says whether they ran out before that."""
    fingerprints, rows = [], []

    def tokens() -> Iterator[Tokens]:
        nonlocal room
        part: Sample | None = first
        while part is not None:
            fingerprints.append(part.fingerprints)
            rows.append(part.rows)
            room -= int(part.costs.sum())
            yield part.tokens
            part = next(parts, None) if room > 0 else None

    joined = Tokens.concatenate(tokens(), runner=runner)
    return Sample(joined, np.concatenate(fingerprints), np.concatenate(rows)), room > 0
