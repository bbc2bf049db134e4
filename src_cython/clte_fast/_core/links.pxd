cimport cython
from libc.stdint cimport int64_t, uint64_t

from clte_fast._core.posteriors cimport Pair


@cython.final
cdef class Collector:
    cdef uint64_t* links
    cdef Py_ssize_t used, first, capacity, pairs
    cdef int64_t[::1] offsets

    cdef int add(self, uint64_t i, uint64_t j) except -1 nogil
    cdef int add_agreed(self, const Pair* pair) except -1 nogil
    cdef void end_pair(self) noexcept nogil
    cdef tuple result(self)
