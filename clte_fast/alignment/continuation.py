"""Going on training an aligner from new pairs alone: its counts stand in for the old ones."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.posteriors import Table
from clte_fast.alignment.aligner import Aligner
from clte_fast.alignment.em import Recipe, Trainer, key_frequencies
from clte_fast.ragged import Ragged
from clte_fast.text import Tokens
from clte_fast.text.backoff import Backoff, Lexemes


class Continuation(Trainer):
    """`backoff` knows the earlier aligner's words, under the same ids, and the sample's."""

    def __init__(
        self,
        earlier: Aligner,
        earlier_pairs: int,
        recipe: Recipe,
        sample: Tokens,
        lexemes: Lexemes,
        backoff: Backoff,
    ) -> None:
        keys = _new_keys(earlier.backoff, backoff)
        self.inherited = [_entries(table, keys) for table in earlier.tables]
        hmm = recipe.hmm_rounds > 0
        once = replace(recipe, model_one_rounds=int(not hmm), hmm_rounds=int(hmm))
        super().__init__(once, sample, lexemes, backoff, keep_links=recipe.agree)
        self.jumps = earlier.jumps
        self.pairs += earlier_pairs
        self.learns_jumps = len(sample) > earlier_pairs
        known = lexemes[: len(earlier.backoff.counts)].copy()
        known["counts"] = earlier.backoff.counts
        self.earlier_frequencies = key_frequencies(known, backoff.units)

    def _forget(self) -> None:
        super()._forget()
        for counts, entries in zip(self.counts, self.inherited, strict=True):
            counts.add(*entries)

    def _occurrences(self) -> NDArray[np.float32]:
        share = np.float32(self.seen / len(self.sample))
        return self.earlier_frequencies * (1 - share) + self.frequencies * share


def _new_keys(earlier: Backoff, backoff: Backoff) -> NDArray[np.uint32]:
    """For each earlier key, the key that its commonest word has now."""
    before, now = (each.section.arrays["word_units"] for each in (earlier, backoff))
    keys = np.zeros((earlier.units, 2), np.uint32)
    for side in range(2):
        rising = np.argsort(earlier.counts[:, side], kind="stable")
        keys[before[rising], side] = 2 * now[rising]
    keys[:, 1] += 1
    return keys.ravel()


def _entries(
    table: Table, keys: NDArray[np.uint32]
) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
    rows = Ragged(table.arrays["partners"], table.arrays["offsets"])
    ends = np.stack((keys[rows.rows], keys[rows.values]), axis=1)
    return np.where(ends[:, :1] % 2, ends[:, ::-1], ends), table.arrays["counts"]
