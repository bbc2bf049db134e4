"""How often each source word is linked to each target word, by a counting sort in linear time."""

from libc.stdint cimport int32_t, int64_t, uint32_t

from clte_fast._core.ragged cimport Rows, check_offsets, row, row_length, rows_of

import numpy as np


def count_links(source, target, links, Py_ssize_t words):
    """Return each source word's linked target words (values, offsets), and the links' counts."""
    cdef Rows sources = rows_of(source, words), targets = rows_of(target, words)
    cdef const int32_t[:, ::1] places = links.values
    cdef const int64_t[::1] starts = links.offsets
    check_offsets(starts, places.shape[0])
    if places.shape[1] != 2 or not sources.count == targets.count == starts.shape[0] - 1:
        raise ValueError("each pair needs a source, a target and rows of (i, j) links")
    offsets, partners = np.zeros(words + 2, np.int64), np.empty(places.shape[0], np.int32)
    counts = np.empty(places.shape[0], np.int32)
    cdef int64_t[::1] ends = offsets, entry_of = np.full(words, -1, np.int64)
    cdef int32_t[::1] partner = partners, count = counts
    cdef Py_ssize_t k, at, word, start = 0, first, size = 0
    with nogil:
        for k in range(sources.count):
            for at in range(starts[k], starts[k + 1]):
                if (<uint32_t>places[at, 0] >= row_length(&sources, k)
                        or <uint32_t>places[at, 1] >= row_length(&targets, k)):
                    raise ValueError("a link points outside its pair")
                ends[row(&sources, k)[places[at, 0]] + 2] += 1
        for word in range(words):
            ends[word + 2] += ends[word + 1]
        for k in range(sources.count):
            for at in range(starts[k], starts[k + 1]):
                word = row(&sources, k)[places[at, 0]] + 1
                partner[ends[word]] = row(&targets, k)[places[at, 1]]
                ends[word] += 1

        # Repeats are merged in place, since the merged rows never overtake the unmerged ones.
        for word in range(words):
            first = size
            for at in range(start, ends[word + 1]):
                if entry_of[partner[at]] < first:
                    entry_of[partner[at]] = size
                    partner[size], count[size] = partner[at], 0
                    size += 1
                count[entry_of[partner[at]]] += 1
            start, ends[word + 1] = ends[word + 1], size
    return partners[:size].copy(), offsets[:words + 1], counts[:size].copy()
