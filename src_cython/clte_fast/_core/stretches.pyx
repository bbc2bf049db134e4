"""The stretches of a sentence whose tokens' gains add up highest, when each stretch has a cost.

This is Viterbi over two states, inside and outside. Only their difference has to be kept.
"""

from libc.stdint cimport int64_t, uint8_t

from clte_fast._core.ragged cimport check_offsets

import numpy as np


def mark(gains, const uint8_t[::1] wanted not None, float cost):
    """Whether each token is in a stretch. Rows that are not wanted have none; a wanted row whose
    stretches all fall short of the cost has its best one."""
    cdef const float[::1] values = gains.values
    cdef const int64_t[::1] offsets = gains.offsets
    cdef float[::1] leads = np.empty(check_offsets(offsets, values.shape[0]) + 1, np.float32)
    if wanted.shape[0] != offsets.shape[0] - 1:
        raise ValueError("each row must be wanted or not")
    marks = np.zeros(values.shape[0], np.uint8)
    cdef uint8_t[::1] inside = marks
    cdef Py_ssize_t row, k, first, length
    cdef float lead, best, price
    cdef bint state
    with nogil:
        for row in range(wanted.shape[0]):
            first, length = offsets[row], (offsets[row + 1] - offsets[row]) * (wanted[row] != 0)
            lead = best = 0
            for k in range(length):
                lead = max(lead, 0) + values[first + k]
                best = max(best, lead)
            price = min(cost, <float>0.99 * best)
            lead = -price
            for k in range(length):
                lead = leads[k] = min(max(lead, -price), 0) + values[first + k]
            state = False
            for k in range(length - 1, -1, -1):
                state = inside[first + k] = leads[k] > (-price if state else 0)
    return marks.view(np.bool_)
