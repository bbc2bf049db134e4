# ALTN's 13 features of one side, from which of its words are aligned (Turchi and Negri 2013).
#
# Positions count from 1, so that 0 can mean that no word is unaligned. An average over no runs
# is 0. A side shorter than n has one n-gram: itself.

from libc.stdint cimport uint8_t


cdef enum:
    ALTN_FEATURES = 13


cdef inline void altn_features(
    const uint8_t* aligned, Py_ssize_t length, float* out
) noexcept nogil:
    cdef int k, n, count = 0, run = 0, gap = 0, runs = 0, gaps = 0
    cdef int longest_run = 0, longest_gap = 0, first = 0, last = 0
    cdef int[5] grams = [0, 0, 0, 0, 0]
    cdef bint here
    cdef float share = <float>1 / max(length, 1)
    for k in range(length):
        here = aligned[k] != 0
        run, gap = (run + 1) * here, (gap + 1) * (1 - here)
        count += here
        runs += run == 1
        gaps += gap == 1
        longest_run, longest_gap = max(longest_run, run), max(longest_gap, gap)
        last = max(last, (k + 1) * (1 - here))
        first += (first == 0) * last
        for n in range(5):
            grams[n] += run > n
    out[0] = count * share
    out[1] = gaps * share
    out[2] = longest_run * share
    out[3] = longest_gap * share
    out[4] = <float>count / max(runs, 1)
    out[5] = <float>(length - count) / max(gaps, 1)
    out[6] = first * share
    out[7] = last * share
    for n in range(5):
        out[8 + n] = <float>grams[n] / (length - n) if length > n else 0 < count == length
