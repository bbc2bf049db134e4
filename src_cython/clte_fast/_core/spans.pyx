"""The stretches of a text that the other side lacks, as character offsets."""

from libc.stdint cimport int32_t, int64_t, uint8_t

from clte_fast._core.letters cimport DIGIT, SYMBOL
from clte_fast._core.ragged cimport Rows, row_length, rows_of

import numpy as np

cdef enum:  # what to look for in a text
    NOTHING, STRETCHES, NUMBERS

WANT_STRETCHES, WANT_NUMBERS = STRETCHES, NUMBERS

# A token adds to a stretch by how far its absence passes the floor, and each stretch has a cost.
# What is missing is often a whole sentence, so a stretch is slow to cross a full stop.
cdef float floor = 0.15, cost = 0.7, stop_gain = -0.5
FLOOR, COST = floor, cost


cdef struct Text:  # an entry per token
    Py_ssize_t length
    const int32_t* ids
    const int32_t* places  # start and end
    const float* absences
    uint8_t* inside
    float* leads


def find_spans(
    tokens, const int32_t[:, ::1] places not None, const float[::1] absences not None,
    const float[::1] gains not None, const uint8_t[::1] wanted not None,
    const uint8_t[::1] kinds not None, const uint8_t[::1] stops not None,
):
    """The (start, end) rows and their offsets. `places`, `absences` and `gains` have an entry for
    each token, `wanted` for each text, and `kinds` and `stops` for each word."""
    cdef Rows rows = rows_of(tokens, min(kinds.shape[0], stops.shape[0]))
    cdef Py_ssize_t k, at, first, used = 0, size = rows.offsets[rows.count]
    if wanted.shape[0] != rows.count or places.shape[1] != 2 or (
        min(places.shape[0], absences.shape[0], gains.shape[0]) < size
    ):
        raise ValueError("the tokens' arrays do not fit together")
    found, offset_array = np.empty((size, 2), np.int32), np.zeros(rows.count + 1, np.int64)
    cdef int32_t[:, ::1] spans = found
    cdef int64_t[::1] offsets = offset_array
    cdef float[::1] leads = np.empty(rows.longest + 1, np.float32)
    cdef uint8_t[::1] inside = np.empty(rows.longest + 1, np.uint8)
    cdef Text text
    with nogil:
        for k in range(rows.count):
            first = rows.offsets[k]
            if wanted[k] != NOTHING and row_length(&rows, k):
                text = Text(row_length(&rows, k), rows.values + first, &places[first, 0],
                            &absences[first], &inside[0], &leads[0])
                if wanted[k] == NUMBERS:
                    for at in range(text.length):
                        inside[at] = kinds[text.ids[at]] == DIGIT and gains[first + at] > 0
                else:
                    mark_stretches(&text, &stops[0])
                    tidy(&text, &kinds[0], &stops[0])
                for at in range(text.length):
                    if inside[at]:
                        if at == 0 or not inside[at - 1]:
                            spans[used, 0] = places[first + at, 0]
                            used += 1
                        spans[used - 1, 1] = places[first + at, 1]
            offsets[k + 1] = used
    return found[:used].copy(), offset_array


cdef inline float gain_of(const Text* text, const uint8_t* stops, Py_ssize_t k) noexcept nogil:
    return stop_gain if stops[text.ids[k]] else text.absences[k] - floor


cdef void mark_stretches(Text* text, const uint8_t* stops) noexcept nogil:
    """Those whose gains add up highest; if all fall short of the cost, the best one.

    This is Viterbi over two states, inside and outside. Only their difference has to be kept.
    """
    cdef float lead = 0, best = 0, price
    cdef bint state = False
    cdef Py_ssize_t k
    for k in range(text.length):
        lead = max(lead, 0) + gain_of(text, stops, k)
        best = max(best, lead)
    price = min(cost, <float>0.99 * best)
    lead = -price
    for k in range(text.length):
        lead = text.leads[k] = min(max(lead, -price), 0) + gain_of(text, stops, k)
    for k in range(text.length - 1, -1, -1):
        state = text.inside[k] = text.leads[k] > (-price if state else 0)


cdef void tidy(Text* text, const uint8_t* kinds, const uint8_t* stops) noexcept nogil:
    """A stretch that covers most of a sentence covers it all. Punctuation goes with the word that
    it trails, wherever its twin on the other side stands."""
    cdef Py_ssize_t k, at, start = 0, marked = 0
    for k in range(text.length):
        marked += text.inside[k]
        if stops[text.ids[k]] or k == text.length - 1:
            if 10 * marked > 7 * (k + 1 - start - (stops[text.ids[k]] != 0)):
                for at in range(start, k + 1):
                    text.inside[at] = True
            start, marked = k + 1, 0
    for k in range(1, text.length):
        if kinds[text.ids[k]] == SYMBOL and text.places[2 * k] == text.places[2 * k - 1]:
            text.inside[k] = text.inside[k - 1]
