# Dense ids for hashable Python objects, at a fraction of a dict's cost.

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int32_t


cdef struct Slot:
    PyObject* key  # held by `keys`; NULL marks a free slot
    Py_hash_t hash
    int32_t id


@cython.final
cdef class Numbering:
    cdef list keys
    cdef Slot* slots
    cdef size_t mask
    # The ids of all items so far, in order.
    cdef int32_t* ids
    cdef Py_ssize_t size, capacity

    cdef Py_ssize_t extend(self, items) except -1
    cdef inline int32_t id_of(self, item) except -1
    cdef int resize(self, size_t slot_count) except -1
    cdef object take_ids(self)
