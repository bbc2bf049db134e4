"""Expected link counts, summed in a hash table and frozen into the aligner's sparse rows.

A key is 2 * unit + side. Each count is filed under the rarer of its two keys, so a row holds only
partners that are commoner than its owner, and every row is short.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from clte_fast._core.simd cimport prefetch

import numpy as np

cdef enum:
    LOOK_AHEAD = 16
    # At this size the table drops its smallest counts in place of growing: 200 MB.
    MOST_SLOTS = 1 << 24


cdef struct Count:
    uint32_t source
    uint32_t target  # odd, so that zero marks a free slot
    float value


@cython.final
cdef class Counts:
    cdef Count* slots
    cdef Py_ssize_t size, capacity
    cdef double[::1] linked

    def __cinit__(self, Py_ssize_t keys):
        self.linked = np.zeros(keys)
        self.rehash(1 << 12, 0)

    def __dealloc__(self):
        free(self.slots)

    def add(self, const uint32_t[:, ::1] keys not None, const float[::1] values not None):
        """Add values[k] to the count of the source key keys[k, 0] and target key keys[k, 1]."""
        cdef Py_ssize_t k, count = values.shape[0]
        cdef Count* slot
        cdef float floor
        if keys.shape[0] != count or keys.shape[1] != 2:
            raise ValueError("each value needs two keys")
        with nogil:
            for k in range(count):
                if max(keys[k, 0], keys[k, 1]) >= self.linked.shape[0] or not keys[k, 1] & 1:
                    raise ValueError("a key is out of range")
                if k + LOOK_AHEAD < count:
                    prefetch(self.slots + self.home(keys[k + LOOK_AHEAD, 0],
                                                    keys[k + LOOK_AHEAD, 1]))
                floor = 0.02
                while 3 * self.size > 2 * self.capacity:
                    if self.capacity < MOST_SLOTS:
                        self.rehash(2 * self.capacity, 0)
                    while self.capacity == MOST_SLOTS and 2 * self.size > self.capacity:
                        self.rehash(self.capacity, floor)
                        floor *= 2
                slot = self.find(keys[k, 0], keys[k, 1])
                self.size += slot.target == 0
                slot[0] = Count(keys[k, 0], keys[k, 1], slot.value + values[k])
                self.linked[keys[k, 0]] += values[k]
                self.linked[keys[k, 1]] += values[k]

    def freeze(self, float least_count, float least_share):
        """Rows of the counts that reach `least_count`, and `least_share` of the rarer key's total.

        Returns the rows' offsets, their partners and counts, and each key's total.
        """
        totals = np.asarray(self.linked).astype(np.float32)
        offset_array = np.zeros(len(totals) + 2, np.int64)
        kept_array = np.empty((self.size + 1, 3), np.uint32)
        cdef const float[::1] linked = totals
        cdef int64_t[::1] offsets = offset_array
        cdef uint32_t[:, ::1] kept_view = kept_array
        cdef Count* kept = <Count*>&kept_view[0, 0]
        cdef Count entry
        cdef Py_ssize_t k, large = 0, used = 0
        with nogil:
            for k in range(self.capacity):
                kept[large] = self.slots[k]
                large += (self.slots[k].value >= least_count) & (self.slots[k].target != 0)
            for k in range(large):
                entry = kept[k]
                if linked[entry.target] < linked[entry.source]:
                    entry.source, entry.target = entry.target, entry.source
                if entry.value >= least_share * linked[entry.source]:
                    kept[used] = entry
                    used += 1
                    offsets[entry.source + 2] += 1
        np.cumsum(offset_array, out=offset_array)
        partner_array, count_array = np.empty(used, np.int32), np.empty(used, np.float32)
        cdef int32_t[::1] partners = partner_array
        cdef float[::1] counts = count_array
        with nogil:
            for k in range(used):
                entry = kept[k]
                partners[offsets[entry.source + 1]] = entry.target
                counts[offsets[entry.source + 1]] = entry.value
                offsets[entry.source + 1] += 1
        return offset_array[:len(totals) + 1], partner_array, count_array, totals

    cdef inline Py_ssize_t home(self, uint64_t source, uint64_t target) noexcept nogil:
        # The top bits, so that growing keeps the order and walks memory in one sweep.
        cdef uint64_t bits = source * 0x9E3779B97F4A7C15ULL + target * 0xD1B54A32D192ED03ULL
        return (bits >> 32) * self.capacity >> 32

    cdef inline Count* find(self, uint32_t source, uint32_t target) noexcept nogil:
        cdef Py_ssize_t at = self.home(source, target)
        while self.slots[at].target and (
            (self.slots[at].source != source) | (self.slots[at].target != target)
        ):
            at = at + 1 & self.capacity - 1
        return self.slots + at

    cdef int rehash(self, Py_ssize_t capacity, float floor) except -1 nogil:
        cdef Count* old = self.slots
        cdef Count* new = <Count*>calloc(capacity, sizeof(Count))
        cdef Py_ssize_t k, old_capacity = self.capacity
        if new == NULL:
            raise MemoryError
        self.slots, self.capacity, self.size = new, capacity, 0
        for k in range(old_capacity):
            if old[k].target and old[k].value >= floor:
                self.find(old[k].source, old[k].target)[0] = old[k]
                self.size += 1
        free(old)
        return 0
