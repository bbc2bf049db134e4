"""Training IBM models 3 and 4 on ALTN's schedule: 5 rounds of the HMM, and 3 of each model.

As for the other aligners, the rounds take the sample's first pairs, and one pass over the rest
adds to the last round's counts. The directions are trained apart, as published.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.climbing import FREQUENT_UNITS, TABLES, WORD_CLASSES
from clte_fast._core.posteriors import Batch
from clte_fast.alignment import Aligner, em
from clte_fast.alignment.fertility import TABLE_NAMES, FertilityAligner
from clte_fast.alignment.word_classes import learn_classes
from clte_fast.progress import Advance, Progress
from clte_fast.ragged import Ragged
from clte_fast.runner import Runner
from clte_fast.text import Tokens
from clte_fast.text.backoff import Backoff, Lexemes

HMM = 0  # as a model's number
SCHEDULES = {"ibm3": [3] * 3, "ibm4": [3] * 3 + [4] * 3}
ROUND_PAIRS = 50_000
# Held fixed: the models waste probability on impossible placements and null does not, so EM
# would hand null ever more words (Och and Ney 2003).
P1 = 0.02
LEAST_GAIN = 0.001
# How many counts the distribution of all words weighs beside one word's, or one class's.
FERTILITY_PRIOR = 20.0
DISTORTION_PRIOR = 50.0
# The count at either end of a table of distances stands for about this many distances.
TAIL = 8


class FertilityTrainer(em.Trainer):
    def __init__(
        self, name: str, sample: Tokens, lexemes: Lexemes, backoff: Backoff, keep_links: bool
    ) -> None:
        super().__init__(em.RECIPES["hmm"], sample, lexemes, backoff, keep_links)
        self.models = [HMM] * self.recipe.hmm_rounds + SCHEDULES[name]
        self.classes = np.zeros((2, FREQUENT_UNITS), np.int32)
        if 4 in self.models:
            for side, words in enumerate(sample.take(slice(ROUND_PAIRS)).sides):
                units = _frequent_units(words, lexemes)
                self.classes[side] = learn_classes(units, FREQUENT_UNITS, WORD_CLASSES)

    def train(self, runner: Runner, progress: Progress) -> FertilityAligner:
        size = len(self.sample)
        warm, first = min(size, em.WARM_UP_PAIRS), min(size, ROUND_PAIRS)
        total = self.recipe.model_one_rounds * warm + (len(self.models) - 1) * first + size
        advance = progress.stage(f"Learning IBM model {self.models[-1]}", total)
        for _ in range(self.recipe.model_one_rounds):
            aligner = self._frozen(False)
            self._forget()
            self._count(aligner, warm, False, runner, advance)
        for model in self.models:
            aligner = self._climber(model)
            self._forget()
            self._climb(aligner, first, runner, advance)
        while self.seen < size:
            self._climb(
                self._climber(model), min(size, int(self.seen * em.GROWTH)), runner, advance
            )
        return self._climber(model)

    def _forget(self) -> None:
        super()._forget()
        self.placements = {name: np.zeros((2, *TABLES[name].shape)) for name in TABLE_NAMES}

    def _climb(self, aligner: FertilityAligner, end: int, runner: Runner, advance: Advance) -> None:
        """Add the expected counts of the pairs up to `end`."""
        hmm = aligner.model["model"] == HMM
        jump_counts = self._count(aligner, end, hmm, runner, advance)
        if hmm:
            self.jumps = _shares(jump_counts + 1).astype(np.float32)

    def _batch(self, aligner: Aligner, part: Tokens) -> tuple[Batch, NDArray[Any]]:
        placements = np.zeros(2, TABLES)
        if isinstance(aligner, FertilityAligner):
            return aligner.batch(part, self.lexemes, placements), placements
        return aligner.batch(part, self.lexemes), placements

    def _add(self, more: NDArray[Any]) -> None:
        for name, total in self.placements.items():
            total += more[name]

    def _climber(self, model: int) -> FertilityAligner:
        hmm = self._frozen(True)
        tables = np.empty(2, TABLES)
        for name, counts in self.placements.items():
            prior = FERTILITY_PRIOR if name == "fertility" else DISTORTION_PRIOR
            tables[name] = [_smoothed(np.maximum(side, 0), prior) for side in counts]
            if name != "fertility":
                tables[name][..., [0, -1]] /= TAIL
        rates = np.stack([hmm.tables[key % 2].arrays["facts"][key::2, 2] for key in range(2)], 1)
        null_share = float(np.average(1 - rates.ravel(), weights=self.frequencies))
        settings = {"model": model, "p1": P1, "null_share": null_share, "floor": LEAST_GAIN}
        return FertilityAligner(hmm, tables, self.classes, settings)


def _frequent_units(words: Ragged, lexemes: Lexemes) -> Ragged:
    """The sentences' pieces as units, with 0 for all that are not frequent."""
    counts = lexemes["piece_count"][words.values]
    units = lexemes["pieces"]["unit"][words.values][np.arange(2) < counts[:, None]]
    offsets = np.append(0, np.cumsum(words.sums(counts)))
    return Ragged(np.where(units < FREQUENT_UNITS, units, 0), offsets)


def _smoothed(counts: NDArray[np.float64], prior: float) -> NDArray[np.float64]:
    """Distributions over the last axis, each drawn towards that of the sum over the first."""
    if counts.ndim == 1:
        return _shares(counts + 0.1)
    return _shares(counts + prior * _smoothed(counts.sum(axis=0), prior))


def _shares(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    shares: NDArray[np.float64] = counts / counts.sum(axis=-1, keepdims=True)
    return shares
