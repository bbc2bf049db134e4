"""What a report knows of a corpus: counts and examples, in memory that does not grow with it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.digests import word_counts
from clte_fast._core.tokenizer import MAX_BYTES
from clte_fast.cleaning.duplicates import pair_hashes
from clte_fast.cleaning.rules import DEFAULT_MIN_SCORE, STEPS, steps_of
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.scores import LABELS, REASONS, Scores

# Bin k holds the scores from k/100 up to (k + 1)/100, so the last holds just 1.
BINS = 101
MOST_STRETCHES = 200
SHORTEST_STRETCH = 20
WORST_PER_REASON = 12
EXAMPLES_PER_BIN = 4
RUNS_SHOWN = 5
SHORTEST_RUN = 5


@dataclass(frozen=True)
class Example:
    priority: int
    row: int
    source: bytes
    target: bytes
    reason_code: int


class Survey:
    """Takes the scored chunks in order. Every table of counts has a column for each bin."""

    def __init__(self) -> None:
        self.size = 0
        self.labels = np.zeros((len(LABELS), BINS), np.int64)
        self.reasons = np.zeros((len(REASONS), BINS), np.int64)
        self.words = np.zeros((2, BINS), np.int64)
        self.stretch = SHORTEST_STRETCH  # how many pairs a row of `positions` covers
        self._positions = np.zeros((MOST_STRETCHES, BINS), np.int64)
        self.worst = Shortlist(len(REASONS), WORST_PER_REASON)
        self.typical = Shortlist(BINS, EXAMPLES_PER_BIN)
        self.runs = Runs()

    @property
    def positions(self) -> NDArray[np.int64]:
        return self._positions[: -(-self.size // self.stretch)]

    def add(self, pairs: Pairs, scores: Scores) -> None:
        steps = steps_of(scores.score)
        bins = steps // (STEPS // (BINS - 1))
        rows = np.arange(self.size, self.size + len(pairs))
        self.size += len(pairs)
        while self.size > self.stretch * MOST_STRETCHES:
            merged = self._positions[::2] + self._positions[1::2]
            self._positions = np.vstack((merged, np.zeros_like(merged)))
            self.stretch *= 2
        _count(self._positions, rows // self.stretch, bins)
        _count(self.labels, scores.label_code, bins)
        _count(self.reasons, scores.reason_code, bins)
        for words, texts in zip(self.words, (pairs.sources, pairs.targets), strict=True):
            words += np.bincount(bins, word_counts(texts), BINS).astype(np.int64)
        self.runs.add(scores.score < DEFAULT_MIN_SCORE, rows)

        # A hash of the text samples evenly, in any chunks, and shows a repeated pair once.
        lots = (pair_hashes(pairs) >> np.uint64(16)).astype(np.int64)
        self.typical.offer(pairs, scores, rows, bins, lots)
        faulty = scores.reason_code != 0
        priorities = np.where(faulty, steps << 48 | lots, Shortlist.NEVER)
        self.worst.offer(pairs, scores, rows, scores.reason_code, priorities)


class Shortlist:
    """For each group, the few distinct pairs of least priority."""

    NEVER = np.iinfo(np.int64).max

    def __init__(self, groups: int, places: int) -> None:
        self.groups: list[list[Example]] = [[] for _ in range(groups)]
        self._places = places
        self._bars = np.full(groups, self.NEVER)

    def offer(
        self,
        pairs: Pairs,
        scores: Scores,
        rows: NDArray[np.int64],
        groups: NDArray[Any],
        priorities: NDArray[np.int64],
    ) -> None:
        hopeful = np.flatnonzero(priorities < self._bars[groups])
        for group in np.unique(groups[hopeful]):
            members = hopeful[groups[hopeful] == group]
            firsts = np.unique(priorities[members], return_index=True)[1]
            listed = {example.priority: example for example in self.groups[group]}
            for k in members[firsts[: self._places]]:
                sides = _copy(pairs.sources, k), _copy(pairs.targets, k)
                found = Example(int(priorities[k]), int(rows[k]), *sides, scores.reason_code[k])
                listed.setdefault(found.priority, found)
            self.groups[group] = best = [listed[key] for key in sorted(listed)[: self._places]]
            if len(best) == self._places:
                self._bars[group] = best[-1].priority


class Runs:
    """The longest runs of failing pairs. A line that slips out of step starts one."""

    def __init__(self) -> None:
        self._closed: list[tuple[int, int]] = []
        self._start = self._end = 0  # of the run that the next chunk may continue

    def add(self, failing: NDArray[np.bool_], rows: NDArray[np.int64]) -> None:
        passing = rows[~failing]
        starts = np.append(self._start, passing + 1)
        lengths = passing - starts[:-1]
        longest = np.argsort(-lengths, kind="stable")[:RUNS_SHOWN]
        found = zip(starts[longest].tolist(), lengths[longest].tolist(), strict=True)
        self._closed = self._longest([*self._closed, *found])
        self._start, self._end = int(starts[-1]), self._end + len(rows)

    @property
    def longest(self) -> list[tuple[int, int]]:
        """Each one's first row and length."""
        return self._longest([*self._closed, (self._start, self._end - self._start)])

    @staticmethod
    def _longest(runs: list[tuple[int, int]]) -> list[tuple[int, int]]:
        ranked = sorted(runs, key=lambda run: (-run[1], run[0]))[:RUNS_SHOWN]
        return [run for run in ranked if run[1] >= SHORTEST_RUN]


def _count(table: NDArray[np.int64], rows: NDArray[Any], bins: NDArray[np.int64]) -> None:
    cells = rows.astype(np.int64) * BINS + bins
    table += np.bincount(cells, minlength=table.size).reshape(table.shape)


def _copy(texts: Texts, row: int) -> bytes:
    """A text past the limit is cut, but stays past it."""
    start = texts.starts[row]
    return texts.data[start : min(texts.ends[row], start + MAX_BYTES + 1)]
