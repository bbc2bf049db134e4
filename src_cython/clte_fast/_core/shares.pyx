"""From weighted links to each word's translations, with their shares of its weight."""

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport qsort

from clte_fast._core.ragged cimport check_ids

import numpy as np

from clte_fast._core.ragged import tally


cdef struct Entry:
    int32_t translation
    float share

ENTRY = np.dtype([("translation", "i4"), ("share", "f4")])


cdef int by_share(const void* first, const void* second) noexcept nogil:
    cdef Entry a = (<const Entry*>first)[0], b = (<const Entry*>second)[0]
    return (a.share < b.share) - (a.share > b.share) or a.translation - b.translation


def pool_shares(
    const int32_t[::1] words not None,
    const int32_t[::1] translations not None,
    const double[::1] weights not None,
    Py_ssize_t size,
    double floor,
):
    """A row of ENTRY for each of `size` words, greatest share first, and the rows' offsets.

    A pair's links are summed in their order, and a word's weight counts as at least 1. Shares
    below the floor are left out, and of equal ones the lower id goes first.
    """
    cdef Py_ssize_t count = words.shape[0], bound = int(np.max(translations, initial=0)) + 1
    if translations.shape[0] != count or weights.shape[0] != count:
        raise ValueError("each link needs a word, a translation and a weight")
    check_ids(translations, bound)
    entries, offsets = np.empty(count + 1, ENTRY), np.zeros(size + 1, np.int64)
    cdef Entry[::1] out = entries
    cdef int64_t[::1] ends = offsets
    # The links in order of word. Filling them from the back turns each word's end into its start.
    cdef int64_t[::1] starts = np.append(tally(words, size).cumsum(), count)
    cdef double[::1] linked_weights = np.empty(count), sums = np.zeros(bound)
    cdef int32_t[::1] linked = np.empty(count, np.int32)
    cdef Py_ssize_t word, k, at, used = 0
    cdef double total, share
    with nogil:
        for k in range(count - 1, -1, -1):
            starts[words[k]] = at = starts[words[k]] - 1
            linked[at], linked_weights[at] = translations[k], weights[k]
        for word in range(size):
            total = 0
            for at in range(starts[word], starts[word + 1]):
                sums[linked[at]] += linked_weights[at]
                total += linked_weights[at]
            for at in range(starts[word], starts[word + 1]):
                share, sums[linked[at]] = sums[linked[at]] / max(total, 1.0), 0
                if share >= floor and share > 0:
                    out[used] = Entry(linked[at], <float>share)
                    used += 1
            if used - ends[word] > 1:
                qsort(&out[ends[word]], used - ends[word], sizeof(Entry), by_share)
            ends[word + 1] = used
    return entries[:used], offsets
