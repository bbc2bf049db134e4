"""From the classifier's probabilities to a score, a label and a reason."""

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.verdicts import EVEN_SHARE, SHARE_SLOPE, decide
from clte_fast.scores import Label, Reason, Scores
from clte_fast.scoring.classifier import Outcome
from clte_fast.scoring.reader import sides

REASON_OF = np.array([Reason.NONE, *(Reason[each.name] for each in Outcome if each)], np.uint8)
LABEL_OF = np.minimum(Label.BIDIRECTIONAL + np.array(Outcome), Label.NO_ENTAILMENT).astype(np.uint8)


def allowance(features: NDArray[np.float32]) -> float:
    """A model from a small corpus leaves more of any translation unexplained. This is how far
    that would move the odds of a fault in grading, given the features of some translations."""
    usual = 1.1 * np.quantile(sides(features, "absent").sum(axis=0), 0.9)
    return SHARE_SLOPE * max(float(usual) - EVEN_SHARE, 0)


def verdicts(probabilities: NDArray[np.float32], refused: NDArray[np.uint8]) -> Scores:
    (score, forward, backward), outcomes = decide(probabilities, refused)
    reasons = np.where(refused, refused, REASON_OF[outcomes])
    return Scores(score, forward, backward, LABEL_OF[outcomes], reasons)
