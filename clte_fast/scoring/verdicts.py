"""From the classifier's probabilities to a score, a label and a reason."""

import numpy as np
from numpy.typing import NDArray

from clte_fast.scores import Label, Reason, Scores
from clte_fast.scoring.classifier import Outcome
from clte_fast.scoring.reader import sides

REASON_OF = np.array([Reason.NONE, *(Reason[each.name] for each in Outcome if each)], np.uint8)
# The faults that are a matter of degree.
GRADED = np.isin(
    list(Outcome), (Outcome.OMISSION, Outcome.ADDITION, Outcome.MISMATCH, Outcome.NUMBERS)
)
# The unexplained share at which the classifier's odds stand, and how fast they move with it.
EVEN_SHARE, SHARE_SLOPE = 0.135, 12


def reweigh(probabilities: NDArray[np.float32], features: NDArray[np.float32]) -> None:
    """Move probability between a translation and the faults of content, by the unexplained share.

    The classifier learns from gross faults, and forgives small gaps, since its corpus has free
    translations. Readers judge by degree. But a dropped negation is grave however small.
    """
    lead = SHARE_SLOPE * (sides(features, "absent").sum(axis=0) - EVEN_SHARE)
    lead += 3 * np.maximum(sides(features, "negation_dropped").sum(axis=0) - 1, 0)
    moved = probabilities[:, : Outcome.MISMATCH + 1]
    together = moved.sum(axis=1)
    moved[:, 1:] *= np.exp(np.minimum(lead, 30))[:, None]
    moved *= (together / (moved.sum(axis=1) + 1e-30))[:, None]


def allowance(features: NDArray[np.float32]) -> float:
    """A model from a small corpus leaves more of any translation unexplained. This is how far
    that would move the odds of a fault in `reweigh`, given the features of some translations."""
    usual = 1.1 * np.quantile(sides(features, "absent").sum(axis=0), 0.9)
    return SHARE_SLOPE * max(float(usual) - EVEN_SHARE, 0)


def shade(probabilities: NDArray[np.float32], features: NDArray[np.float32]) -> None:
    """Move scores towards one half by how much of the pair is unexplained. No label changes.

    Far from the threshold the classifier is sure, and its odds say little of degree. So a passing
    pair loses for its gaps, and a failing one gains if little else is wrong with it.
    """
    shares = sides(features, "absent") + 1e-9
    total, margin = shares.sum(axis=0), probabilities[:, Outcome.TRANSLATION] - 0.5
    explained = np.exp(-4 * total)

    graded = (probabilities * GRADED).sum(axis=1) / np.maximum(0.5 - margin, 1e-9)
    gained = np.maximum(-margin, 0) * 0.6 * graded * explained
    rescale(probabilities, probabilities[:, Outcome.TRANSLATION] + gained)

    lost = np.maximum(margin, 0) * (1 - explained)
    probabilities[:, Outcome.TRANSLATION] -= lost
    probabilities[:, Outcome.OMISSION : Outcome.ADDITION + 1] += (lost * shares / total).T


def rescale(probabilities: NDArray[np.float32], translation: NDArray[np.float32]) -> None:
    """Set the probability of a translation, keeping the faults' proportions."""
    faults = probabilities[:, 1:] + np.float32(1e-30)
    probabilities[:, 1:] = faults / faults.sum(axis=1, keepdims=True) * (1 - translation)[:, None]
    probabilities[:, 0] = translation


def verdicts(probabilities: NDArray[np.float32], refused: NDArray[np.uint8]) -> Scores:
    """Scores are rounded to the four decimals that are written, so that labels follow from them."""
    probabilities = probabilities * (refused == 0)[:, None]
    translation, omission, addition = probabilities.T[:3]
    others = np.array([omission, addition, 1 - translation - omission - addition]).argmax(axis=0)
    score, forward, backward = np.round(
        [translation, translation + omission, translation + addition], 4
    )
    faulty = score < 0.5
    labels = np.where(faulty, Label.FORWARD + others, Label.BIDIRECTIONAL).astype(np.uint8)
    fault = np.where(others < 2, 1 + others, 3 + probabilities[:, 3:].argmax(axis=1))
    return Scores(
        score, forward, backward, labels, np.where(refused, refused, REASON_OF[fault * faulty])
    )
