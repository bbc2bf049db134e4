"""Which faults are planted in which drafts, and how often."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from clte_fast.scoring import faults
from clte_fast.scoring.classifier import Outcome
from clte_fast.scoring.drafts import Drafts, Material
from clte_fast.text import MAX_TOKENS, Tokens

# For each fault: what it is taken for, and the share of each of Material's kinds of draft.
Curriculum = list[tuple[faults.Fault, Outcome, dict[str, float]]]

CURRICULUM: Curriculum = [
    (faults.leave, Outcome.TRANSLATION, {"sentences": 22, "phrases": 8, "listings": 8}),
    (faults.leave, Outcome.TRANSLATION, {"named": 5, "numbered": 2, "two_sentences": 1}),
    (faults.leave, Outcome.TRANSLATION, {"cited": 5, "quoting": 3}),
    (faults.omit, Outcome.OMISSION, {"sentences": 7, "phrases": 2, "listings": 1}),
    (faults.omit, Outcome.OMISSION, {"named": 1, "two_sentences": 2, "cited": 4}),
    (faults.truncate, Outcome.OMISSION, {"sentences": 12}),
    (faults.replace, Outcome.MISMATCH, {"sentences": 7, "phrases": 4, "listings": 5}),
    (faults.replace, Outcome.MISMATCH, {"named": 4, "cited": 2}),
    (faults.shuffle, Outcome.MISMATCH, {"sentences": 4, "phrases": 2, "listings": 1}),
    (faults.confuse, Outcome.MISMATCH, {"sentences": 1.5}),
    (faults.drift, Outcome.MISMATCH, {"sentences": 3}),
    (faults.unnegate, Outcome.MISMATCH, {"sentences": 14}),
    (faults.copy, Outcome.UNTRANSLATED, {"sentences": 1.5, "phrases": 1.5, "listings": 1}),
    (faults.half_translate, Outcome.UNTRANSLATED, {"sentences": 5}),
    (faults.swap, Outcome.WRONG_LANGUAGE, {"sentences": 1, "phrases": 0.5}),
    (faults.same_language, Outcome.WRONG_LANGUAGE, {"sentences": 0.5, "listings": 0.5}),
    (faults.third_language, Outcome.WRONG_LANGUAGE, {"sentences": 3, "listings": 1}),
    (faults.renumber, Outcome.NUMBERS, {"sentences": 6, "numbered": 2}),
    (faults.litter, Outcome.MARKUP, {"sentences": 1, "phrases": 0.5}),
]

# For the word model: faults that spoil just the middle of a draft.
WORD_CURRICULUM: Curriculum = [
    (faults.leave, Outcome.TRANSLATION, {"sentences": 20}),
    (faults.omit, Outcome.OMISSION, {"sentences": 30, "cited": 30}),
    (faults.replace, Outcome.MISMATCH, {"sentences": 25, "cited": 8}),
]


@dataclass(frozen=True)
class Lesson:
    """One fault, on one side of so many drafts of one kind."""

    fault: faults.Fault
    outcome: Outcome
    kind: str
    side: int
    count: int
    seed: int

    def examples(self, material: Material) -> tuple[Drafts, Tokens]:
        """The spoilt drafts, and the same as pairs of ids into the material's lexemes."""
        random = np.random.default_rng(self.seed)
        drafts = getattr(material, self.kind)(self.count, random)
        drafts = self.fault(drafts, self.side, material, random)
        source, target = material.forget([drafts.whole(0), drafts.whole(1)], random)
        lengths = np.array([source.lengths, target.lengths])
        usable = (lengths.min(axis=0) > 0) & (lengths.max(axis=0) <= MAX_TOKENS)
        tokens = Tokens(material.pairs.words, source, target, np.zeros(len(drafts), np.uint8))
        return drafts.take(usable), tokens.take(usable)


def lessons(curriculum: Curriculum, drafts: int, seed: int) -> list[Lesson]:
    """The curriculum, scaled to about that many drafts."""
    scale = drafts / (2 * sum(sum(shares.values()) for _, _, shares in curriculum))
    seeds = count(1000 * seed)
    return [
        Lesson(
            fault,
            Outcome.ADDITION if outcome == Outcome.OMISSION and side == 0 else outcome,
            kind,
            side,
            round(share * scale),
            next(seeds),
        )
        for fault, outcome, shares in curriculum
        for kind, share in shares.items()
        for side in range(2)
    ]
