"""Dense ids for hashable Python objects, in a hash table with linear probing."""

cimport cython
from cpython.object cimport Py_EQ, PyObject_RichCompareBool
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

from clte_fast._core.memory cimport reserve

import numpy as np


cdef inline size_t first_slot(Py_hash_t code) noexcept:
    """Small integers hash to themselves, and would crowd together."""
    return <uint64_t>code * 0x9E3779B97F4A7C15ULL >> 32


@cython.final
cdef class Numbering:
    def __cinit__(self):
        self.keys = []
        self.resize(256)
        reserve(&self.ids, &self.capacity, 256, sizeof(int32_t))

    def __dealloc__(self):
        free(self.slots)
        free(self.ids)

    def __len__(self):
        return len(self.keys)

    def __iter__(self):
        return iter(self.keys)

    cdef Py_ssize_t extend(self, items) except -1:
        """Append the items' ids to `ids`, and return how many they are."""
        cdef Py_ssize_t number, before = self.size
        cdef Py_hash_t code
        cdef size_t at
        for item in items:
            code = hash(item)
            at = first_slot(code)
            while True:
                number = self.slots[at & self.mask].number
                if number == 0:
                    self.keys.append(item)
                    number = len(self.keys)
                    self.slots[at & self.mask] = Slot(code, number)
                    if 3 * <size_t>number > self.mask:
                        self.resize(4 * (self.mask + 1))
                    break
                if self.slots[at & self.mask].hash == code and (
                    PyObject_RichCompareBool(self.keys[number - 1], item, Py_EQ)
                ):
                    break
                at += 1
            if self.size == self.capacity:
                reserve(&self.ids, &self.capacity, self.size + 1, sizeof(int32_t))
            self.ids[self.size] = number - 1
            self.size += 1
        return self.size - before

    cdef int resize(self, size_t slot_count) except -1:
        cdef Slot* slots = <Slot*>calloc(slot_count, sizeof(Slot))
        cdef size_t k, at
        if slots == NULL:
            raise MemoryError
        for k in range(self.mask + 1 if self.slots else 0):
            if self.slots[k].number:
                at = first_slot(self.slots[k].hash)
                while slots[at & slot_count - 1].number:
                    at += 1
                slots[at & slot_count - 1] = self.slots[k]
        free(self.slots)
        self.slots, self.mask = slots, slot_count - 1
        return 0

    cdef object take_ids(self):
        """Hand over the ids so far as an array. The numbering itself goes on."""
        ids = np.frombuffer((<char*>self.ids)[:self.size * sizeof(int32_t)], np.int32)
        self.size = 0
        return ids
