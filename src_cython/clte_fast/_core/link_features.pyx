"""ALTN's 26 features of each pair, from any word links."""

from libc.stdint cimport int32_t, int64_t, uint8_t

from clte_fast._core.altn cimport ALTN_FEATURES, altn_features
from clte_fast._core.ragged cimport check_offsets

import numpy as np


def link_features(links, source, target):
    """A row for each pair: the source's 13 features, and then the target's."""
    cdef const int32_t[:, ::1] ends = links.values
    cdef const int64_t[::1] offsets = links.offsets, starts
    cdef uint8_t[::1] aligned
    cdef Py_ssize_t k, at, side, length, count = len(links)
    check_offsets(offsets, ends.shape[0])
    features = np.zeros((count, 2 * ALTN_FEATURES), np.float32)
    cdef float[:, ::1] out = features
    for side, words in enumerate((source, target)):
        starts, aligned = words.offsets, np.zeros(len(words.values) + 1, np.uint8)
        check_offsets(starts, len(words.values))
        if not len(starts) == len(offsets) == count + 1 or ends.shape[1] != 2:
            raise ValueError("the links are not of these pairs")
        with nogil:
            for k in range(count):
                length = starts[k + 1] - starts[k]
                for at in range(offsets[k], offsets[k + 1]):
                    if not 0 <= ends[at, side] < length:
                        raise ValueError("a link lies outside its pair")
                    aligned[starts[k] + ends[at, side]] = True
                altn_features(&aligned[starts[k]], length, &out[k, side * ALTN_FEATURES])
    return features
