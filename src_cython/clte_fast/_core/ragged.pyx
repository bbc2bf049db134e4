"""Copying and counting the rows of a flat array."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

import numpy as np


def gather(values, starts, ends):
    """Join values[starts[k]:ends[k]] for every k. Returns the new values and their offsets."""
    cdef const int64_t[::1] first = np.ascontiguousarray(starts, np.int64)
    cdef const int64_t[::1] last = np.ascontiguousarray(ends, np.int64)
    cdef Py_ssize_t k, count = first.shape[0], size = len(values)
    if last.shape[0] != count:
        raise ValueError("starts and ends differ in length")
    offsets = np.zeros(count + 1, np.int64)
    cdef int64_t[::1] place = offsets
    for k in range(count):
        if not 0 <= first[k] <= last[k] <= size:
            raise ValueError("offsets must lie within the values")
        place[k + 1] = place[k] + last[k] - first[k]
    joined = np.empty((place[count], *values.shape[1:]), values.dtype)
    if not joined.size:
        return joined, offsets
    cdef const uint8_t[::1] source = np.ascontiguousarray(values).reshape(-1).view(np.uint8)
    cdef uint8_t[::1] out = joined.reshape(-1).view(np.uint8)
    cdef Py_ssize_t width = source.shape[0] // size
    with nogil:
        for k in range(count):
            memcpy(&out[0] + place[k] * width, &source[0] + first[k] * width,
                   (last[k] - first[k]) * width)
    return joined, offsets


def tally(const int32_t[::1] ids not None, Py_ssize_t bound):
    """np.bincount, without its 64-bit copy of the ids and without the GIL."""
    check_ids(ids, bound)
    counts = np.zeros(bound, np.int64)
    cdef int64_t[::1] out = counts
    cdef Py_ssize_t k
    with nogil:
        for k in range(ids.shape[0]):
            out[ids[k]] += 1
    return counts


def weigh(ragged, const float[::1] weights not None):
    """Each row's sum of its ids' weights."""
    cdef Rows rows = rows_of(ragged, weights.shape[0])
    sums = np.empty(rows.count, np.float32)
    cdef float[::1] out = sums
    cdef Py_ssize_t k, at
    cdef float total
    with nogil:
        for k in range(rows.count):
            total = 0
            for at in range(rows.offsets[k], rows.offsets[k + 1]):
                total += weights[rows.values[at]]
            out[k] = total
    return sums


def renumber(int32_t[::1] ids not None, const int32_t[::1] new_ids not None):
    """ids[:] = new_ids[ids], without a copy and without the GIL."""
    check_ids(ids, new_ids.shape[0])
    cdef Py_ssize_t k
    with nogil:
        for k in range(ids.shape[0]):
            ids[k] = new_ids[ids[k]]
