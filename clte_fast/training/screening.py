"""Keeping pairs in the wrong languages out of training, without knowing any language.

An aligner would learn German for Dutch as readily as Dutch, and then vouch for it.
"""

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged
from clte_fast.runner import Runner
from clte_fast.text import Kind, Tokens

SURVEYED_PAIRS = 30_000
MARKERS = 12


def screened(
    pairs: Tokens, shuffled: NDArray[np.int64], kinds: NDArray[np.uint8], runner: Runner
) -> NDArray[np.int64]:
    """Those of the shuffled rows that have each side in that side's main language. If that is
    under half of them, there are no main languages, and all are kept."""
    is_word = (kinds == Kind.LETTER) | (kinds == Kind.IDEOGRAPH)
    survey = pairs.take(shuffled[:SURVEYED_PAIRS])
    counts = [side.counts(len(kinds)) * is_word for side in survey.sides]
    affinities = list(
        runner.map(lambda s: _affinity(survey.sides[s], counts[s], is_word), range(2))
    )

    def misplaced(side: int) -> NDArray[np.bool_]:
        own, other = counts[side], counts[1 - side]
        opposite = other * own.sum() > 1.25 * (own + 2) * other.sum()
        # Listings lack common words too, but on both sides.
        odd = (affinities[side] < 0.75) & (affinities[1 - side] > 0.9)
        for _ in range(3):  # odd sentences mark their words, and those mark more sentences
            alien = survey.sides[side].take(odd).counts(len(kinds)) * is_word > own / 2 + 1
            odd = _share(survey.sides[side], alien, is_word) > 0.15
        sentences = pairs.sides[side]
        return (_share(sentences, opposite, is_word) > 0.35) | (
            _share(sentences, alien, is_word) > 0.15
        )

    kept = shuffled[~np.logical_or(*runner.map(misplaced, range(2)))[shuffled]]
    return kept if 2 * len(kept) > len(shuffled) else shuffled


def _share(
    sentences: Ragged, marked: NDArray[np.bool_], is_word: NDArray[np.bool_]
) -> NDArray[np.float32]:
    return sentences.weigh(marked) / (sentences.weigh(is_word) + 1)


def _affinity(
    sentences: Ragged, counts: NDArray[np.int64], is_word: NDArray[np.bool_]
) -> NDArray[np.float32]:
    """How often each sentence's words stand among their side's commonest: about 1 in the main
    language, and far less in another."""
    markers = (
        counts >= np.partition(counts, -MARKERS)[-MARKERS] if len(counts) > MARKERS else is_word
    )
    rows = sentences.rows
    found = np.bincount(sentences.values, sentences.weigh(markers)[rows], len(counts))
    around = np.bincount(sentences.values, sentences.weigh(is_word)[rows], len(counts))
    usual = counts[markers].sum() / max(counts.sum(), 1)
    words = is_word * (found / max(usual, 1e-9) + 20) / (around + 20)
    return (sentences.weigh(words) + 1) / (sentences.weigh(is_word) + 1)
