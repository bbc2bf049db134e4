"""From the classifier's probabilities for each pair to its scores and its likeliest fault."""

from libc.math cimport expf, rintf
from libc.stdint cimport uint8_t

from clte_fast._core.pair_features cimport Features

import numpy as np

cdef enum:  # the columns, as in clte_fast.scoring.classifier.Outcome
    TRANSLATION, OMISSION, ADDITION, MISMATCH, UNTRANSLATED, WRONG_LANGUAGE, NUMBERS, MARKUP
    OUTCOMES

# The unexplained share at which the classifier's odds stand, and how fast they move with it.
cdef float even_share = 0.135, share_slope = 12
EVEN_SHARE, SHARE_SLOPE = even_share, share_slope


def grade(float[:, ::1] probabilities not None, const float[:, ::1] features not None):
    """Let each pair's unexplained share move its probabilities, in place."""
    cdef Py_ssize_t k, count = rows_for(probabilities, features.shape[0])
    if features.shape[1] * sizeof(float) != sizeof(Features):
        raise ValueError("these are not the scorer's features")
    with nogil:
        for k in range(count):
            reweigh(&probabilities[k, 0], <const Features*>&features[k, 0])
            shade(&probabilities[k, 0], <const Features*>&features[k, 0])


def rescale(float[:, ::1] probabilities not None, const float[:] translation not None):
    """Set each probability of a translation, keeping the faults' proportions."""
    cdef Py_ssize_t k
    for k in range(rows_for(probabilities, translation.shape[0])):
        set_translation(&probabilities[k, 0], translation[k])


def decide(const float[:, ::1] probabilities not None, const uint8_t[::1] refused not None):
    """Rows of score, forward and backward; and each pair's outcome. A refused pair has zeros and
    a mismatch. Scores are rounded to the four decimals that are written, so that labels follow
    from them."""
    cdef Py_ssize_t k, count = rows_for(probabilities, refused.shape[0])
    scores, outcomes = np.zeros((3, count), np.float32), np.empty(count, np.uint8)
    cdef float[:, ::1] out = scores
    cdef uint8_t[::1] chosen = outcomes
    cdef const float* chances
    with nogil:
        for k in range(count):
            chances, chosen[k] = &probabilities[k, 0], MISMATCH
            if not refused[k]:
                out[0, k] = rounded(chances[TRANSLATION])
                out[1, k] = rounded(chances[TRANSLATION] + chances[OMISSION])
                out[2, k] = rounded(chances[TRANSLATION] + chances[ADDITION])
                chosen[k] = TRANSLATION if out[0, k] >= 0.5 else likeliest_fault(chances)
    return scores, outcomes


cdef Py_ssize_t rows_for(const float[:, ::1] probabilities, Py_ssize_t count) except -1:
    if probabilities.shape[0] != count or probabilities.shape[1] != OUTCOMES:
        raise ValueError("each pair needs a probability for each outcome")
    return count


cdef inline void reweigh(float* chances, const Features* pair) noexcept nogil:
    """Move probability between a translation and the faults of content.

    The classifier learns from gross faults, and forgives small gaps, since its corpus has free
    translations. Readers judge by degree. But a dropped negation is grave however small, while
    one with an unexplained word opposite, as in `unclear`, accounts for that word.
    """
    cdef float absent = pair.sides[0].absent + pair.sides[1].absent
    cdef float negation = pair.sides[0].negation_dropped + pair.sides[1].negation_dropped
    cdef float lead = share_slope * (absent - even_share)
    if negation:
        lead += min(max(8 * (negation - <float>0.8), -1), 2)
    cdef float factor = expf(min(lead, 30))
    cdef float faults = chances[OMISSION] + chances[ADDITION] + chances[MISMATCH]
    cdef float scale = (chances[TRANSLATION] + faults) / (
        chances[TRANSLATION] + factor * faults + <float>1e-30
    )
    cdef int outcome
    chances[TRANSLATION] *= scale
    for outcome in range(OMISSION, MISMATCH + 1):
        chances[outcome] *= factor * scale


cdef inline void shade(float* chances, const Features* pair) noexcept nogil:
    """Draw the score towards one half. No label changes.

    Far from the threshold the classifier is sure, and its odds say little of degree. So a passing
    pair loses for its gaps, and a failing one gains if little else is wrong with it.
    """
    cdef float absent = pair.sides[0].absent + pair.sides[1].absent + <float>1e-9
    cdef float explained = expf(-4 * absent), margin = chances[TRANSLATION] - <float>0.5, moved
    if margin < 0:  # only for the faults that are a matter of degree
        moved = chances[OMISSION] + chances[ADDITION] + chances[MISMATCH] + chances[NUMBERS]
        moved *= <float>0.6 * explained * -margin / (1 - chances[TRANSLATION])
        set_translation(chances, chances[TRANSLATION] + moved)
    else:
        moved = margin * (1 - explained)
        chances[TRANSLATION] -= moved
        chances[OMISSION] += moved * pair.sides[0].absent / absent
        chances[ADDITION] += moved * pair.sides[1].absent / absent


cdef inline void set_translation(float* chances, float translation) noexcept nogil:
    cdef float faults = 0
    cdef int outcome
    for outcome in range(OMISSION, OUTCOMES):
        chances[outcome] += <float>1e-30
        faults += chances[outcome]
    for outcome in range(OMISSION, OUTCOMES):
        chances[outcome] *= (1 - translation) / faults
    chances[TRANSLATION] = translation


cdef inline int likeliest_fault(const float* chances) noexcept nogil:
    """Of the likeliest label: the faults from a mismatch on share one."""
    cdef int outcome, one_way = OMISSION if chances[OMISSION] >= chances[ADDITION] else ADDITION
    cdef int best = MISMATCH
    if chances[one_way] >= 1 - chances[TRANSLATION] - chances[OMISSION] - chances[ADDITION]:
        return one_way
    for outcome in range(MISMATCH, OUTCOMES):
        if chances[outcome] > chances[best]:
            best = outcome
    return best


cdef inline float rounded(float value) noexcept nogil:
    return rintf(value * 10000) / 10000
