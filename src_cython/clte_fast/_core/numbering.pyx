"""Dense ids for hashable Python objects, in a hash table with linear probing."""

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdlib cimport calloc, free

from clte_fast._core.keys cimport first_slot, hash_of, same_key
from clte_fast._core.memory cimport reserve

import numpy as np


@cython.final
cdef class Numbering:
    def __cinit__(self):
        self.keys = []
        self.resize(128)
        reserve(&self.ids, &self.capacity, 256, sizeof(int32_t))

    def __dealloc__(self):
        free(self.slots)
        free(self.ids)

    def __iter__(self):
        return iter(self.keys)

    def number(self, rows):
        """The ids of each row's items, end to end, and their offsets."""
        ends = [0]
        for items in rows:
            self.extend(items)
            ends.append(self.size)
        return self.take_ids(), np.array(ends, np.int64)

    cdef Py_ssize_t extend(self, items) except -1:
        """Append the items' ids to `ids`, and return how many they are."""
        cdef Py_ssize_t before = self.size
        cdef int32_t id
        for item in items:
            id = self.id_of(item)
            reserve(&self.ids, &self.capacity, self.size + 1, sizeof(int32_t))
            self.ids[self.size] = id
            self.size += 1
        return self.size - before

    cdef inline int32_t id_of(self, item) except -1:
        cdef Py_hash_t code = hash_of(<PyObject*>item)
        cdef size_t at = first_slot(code)
        cdef Slot slot = self.slots[at & self.mask]
        while slot.key:
            if slot.hash == code and same_key(slot.key, <PyObject*>item):
                return slot.id
            at += 1
            slot = self.slots[at & self.mask]
        slot = Slot(<PyObject*>item, code, len(self.keys))
        self.keys.append(item)
        self.slots[at & self.mask] = slot
        if 3 * <size_t>slot.id > self.mask:
            self.resize(4 * (self.mask + 1))
        return slot.id

    cdef int resize(self, size_t slot_count) except -1:
        cdef Slot* slots = <Slot*>calloc(slot_count, sizeof(Slot))
        cdef size_t k, at
        if slots == NULL:
            raise MemoryError
        for k in range(self.mask + 1 if self.slots else 0):
            if self.slots[k].key:
                at = first_slot(self.slots[k].hash)
                while slots[at & slot_count - 1].key:
                    at += 1
                slots[at & slot_count - 1] = self.slots[k]
        free(self.slots)
        self.slots, self.mask = slots, slot_count - 1
        return 0

    cdef object take_ids(self):
        """Hand over the ids so far as an array. The numbering itself goes on."""
        ids = np.frombuffer(
            PyByteArray_FromStringAndSize(<char*>self.ids, self.size * sizeof(int32_t)), np.int32
        )
        self.size = 0
        return ids
