"""Fitting the word model, which says of each word whether the other side lacks it.

A planted omission or replacement shows exactly which words those are.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.features import WORD_UNITS, clues
from clte_fast.alignment import Aligner
from clte_fast.network import Layers, Schedule
from clte_fast.runner import Runner
from clte_fast.scoring import faults
from clte_fast.scoring.curriculum import WORD_CURRICULUM, Lesson, lessons
from clte_fast.scoring.drafts import Material

SCHEDULE = Schedule(epochs=2, rate=0.01, decay=0.02, spread=0.2)
PIECES = 300_000

Examples = tuple[NDArray[np.float32], NDArray[np.uint8]]


def word_examples(
    material: Material, aligner: Aligner, runner: Runner, seed: int
) -> list[Examples]:
    length = np.mean(material.pairs.source.lengths + material.pairs.target.lengths)
    plan = lessons(WORD_CURRICULUM, max(int(PIECES / length), 200), seed)
    return list(runner.map(partial(_examples, material, aligner), plan))


def fit_word_model(examples: list[Examples], seed: int) -> NDArray[np.float32]:
    """The weights that `measure` takes."""
    rows, absent = (np.concatenate(parts) for parts in zip(*examples, strict=True))
    centre, scale = rows[::16].mean(axis=0), 1 / (rows[::16].std(axis=0) + np.float32(0.05))
    rows -= centre
    rows *= scale
    first, second = Layers.fit(
        rows, absent, np.ones(len(rows), np.float32), SCHEDULE, seed, WORD_UNITS
    )
    return Layers(first, second[:, 1] - second[:, 0]).weights(centre, scale)


def _examples(material: Material, aligner: Aligner, lesson: Lesson) -> Examples:
    """A row of clues for each piece, and whether the other side lacks it."""
    drafts, tokens = lesson.examples(material)
    rows, places = clues(aligner.batch(tokens, material.lexemes))
    in_middle = np.concatenate([drafts.in_middle(side) for side in range(2)])
    return rows, (in_middle[places] & (lesson.fault is not faults.leave)).view(np.uint8)
