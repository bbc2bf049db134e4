"""Deciding which pairs to keep, a chunk at a time.

Rules that compare pairs take two passes. The first scores, and notes an entry for each pair in a
temporary file; the second reads the text again and decides. No pair is scored twice.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from tempfile import TemporaryFile
from typing import IO, Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.digests import word_counts
from clte_fast.cleaning.duplicates import Repeats, key_function
from clte_fast.cleaning.rules import CAUSES, STEPS, Drop, Rules, steps_of
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.scores import RECORD, Scores

# The fields of Scores, and then what the pair takes from a budget.
ENTRY = np.dtype([*RECORD.descr, ("cost", np.uint32)])
BLOCK = 1 << 16


@dataclass(frozen=True, eq=False)
class Selection:
    """One entry per pair. `reason` says why a pair is dropped, and is empty where it is kept."""

    scores: Scores
    reason_code: NDArray[np.uint8]

    @classmethod
    def concatenate(cls, parts: Sequence["Selection"]) -> Self:
        scores = Scores.concatenate([part.scores for part in parts])
        return cls(scores, np.concatenate([part.reason_code for part in parts]))

    def __len__(self) -> int:
        return len(self.reason_code)

    @cached_property
    def keep(self) -> NDArray[np.bool_]:
        return np.equal(self.reason_code, 0)

    @cached_property
    def reason(self) -> NDArray[np.str_]:
        return CAUSES[self.reason_code]

    @property
    def counts(self) -> dict[str, int]:
        """How many pairs are `kept`, and how many dropped for each reason that occurs."""
        kept, *dropped = np.bincount(self.reason_code, minlength=len(CAUSES)).tolist()
        named = zip(CAUSES[1:].tolist(), dropped, strict=True)
        return {"kept": kept, **{reason: count for reason, count in named if count}}


def select(
    scored: Iterable[tuple[Pairs, Scores]],
    again: Iterable[Pairs],
    rules: Rules,
    runner: Runner,
    progress: Progress,
) -> Iterator[tuple[Pairs, Selection]]:
    """Each chunk with its verdicts. `again` has the same pairs, and is read only for the rules
    that compare them."""
    if not rules.compares_pairs:
        for pairs, scores in scored:
            entries = _entries(pairs, scores, rules)
            yield pairs, _selection(entries, rules.screen(entries))
        return

    with TemporaryFile() as notes, TemporaryFile() as keys:
        ledger = _Ledger(rules, notes, Repeats(keys))
        for entries, found in runner.map(ledger.describe, scored):
            ledger.add(entries, found)
        ledger.settle()
        advance = progress.stage("Writing", ledger.size)
        for pairs in again:
            yield pairs, ledger.decide(len(pairs))
            advance(len(pairs))
        ledger.check_finished()


class _Ledger:
    """Every pair's entry, and what follows from comparing them."""

    def __init__(self, rules: Rules, notes: IO[bytes], repeats: Repeats) -> None:
        self.size = 0
        self._rules, self._notes, self._repeats = rules, notes, repeats
        self._keys_of = key_function(rules.drop_duplicates) if rules.drop_duplicates else None
        # Pairs above the cutoff are kept. Those at it are kept, in file order, while there is room.
        self._cutoff, self._room = -1, 0

    def describe(
        self, judged: tuple[Pairs, Scores]
    ) -> tuple[NDArray[Any], NDArray[np.uint64] | None]:
        """A chunk's entries and keys. Threads call this side by side."""
        pairs, scores = judged
        return _entries(pairs, scores, self._rules), self._keys_of(pairs) if self._keys_of else None

    def add(self, entries: NDArray[Any], keys: NDArray[np.uint64] | None) -> None:
        self._notes.write(entries.tobytes())
        if keys is not None:
            passed = np.flatnonzero(self._rules.screen(entries) == 0)
            shortfalls = STEPS - steps_of(entries["score"][passed])
            self._repeats.add(keys[passed], shortfalls, self.size + passed)
        self.size += len(entries)

    def settle(self) -> None:
        self._repeats.settle(self.size)
        if self._rules.has_budget:
            self._find_cutoff()
        self._notes.seek(0)

    def decide(self, count: int) -> Selection:
        entries, drops = self._read(count)
        steps = steps_of(entries["score"])
        tied = np.flatnonzero((drops == 0) & (steps == self._cutoff))
        costs = entries["cost"][tied].astype(np.int64)
        drops[(drops == 0) & (steps < self._cutoff)] = Drop.OUTRANKED
        drops[tied[np.cumsum(costs) > self._room]] = Drop.OUTRANKED
        self._room -= int(costs.sum())
        return _selection(entries, drops)

    def check_finished(self) -> None:
        if self._notes.read(1):
            raise DataError("the corpus shrank while it was being filtered")

    def _find_cutoff(self) -> None:
        self._notes.seek(0)
        costs = np.zeros(STEPS + 1, np.int64)
        for start in range(0, self.size, BLOCK):
            entries, drops = self._read(min(BLOCK, self.size - start))
            weights = entries["cost"] * (drops == 0)
            costs += np.bincount(steps_of(entries["score"]), weights, STEPS + 1).astype(np.int64)
        spent = np.append(0, np.cumsum(costs[::-1]))
        budget = min(self._rules.budget(self.size), int(spent[-1]))
        whole_steps = int(np.searchsorted(spent, budget, side="right")) - 1
        self._cutoff, self._room = STEPS - whole_steps, budget - int(spent[whole_steps])

    def _read(self, count: int) -> tuple[NDArray[Any], NDArray[np.uint8]]:
        """The next entries, and the Drop of each before any budget."""
        first = self._notes.tell() // ENTRY.itemsize
        entries = np.frombuffer(self._notes.read(count * ENTRY.itemsize), ENTRY)
        if len(entries) < count:
            raise DataError("the corpus grew while it was being filtered")
        drops = self._rules.screen(entries)
        if self._keys_of:
            passed = np.flatnonzero(drops == 0)
            drops[passed[self._repeats.among(first + passed)]] = Drop.DUPLICATE
        return entries, drops


def _entries(pairs: Pairs, scores: Scores, rules: Rules) -> NDArray[Any]:
    entries = scores.records(ENTRY)
    side = pairs.sources if rules.words_side == "source" else pairs.targets
    entries["cost"] = 1 if rules.keep_words is None else word_counts(side)
    return entries


def _selection(entries: NDArray[Any], drops: NDArray[np.uint8]) -> Selection:
    """A fault that the scorer found says more than the rule that caught it."""
    scores = Scores.from_records(entries)
    faulty = (drops != 0) & (drops != Drop.DUPLICATE) & (scores.reason_code != 0)
    return Selection(scores, np.where(faulty, scores.reason_code, drops))
