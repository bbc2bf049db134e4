# The features and scores of one pair's nodes. Each comparison of two trees starts here.

cimport cython
from libc.stdint cimport uint8_t

from clte_fast._core.node_features cimport Comparison, Extent, Side


@cython.final
cdef class NodeScorer:
    cdef Comparison pair
    cdef Py_ssize_t count, most_nodes, most_cells
    cdef const uint8_t[::1] refused
    cdef list arrays

    cdef void describe(self, Py_ssize_t k, Extent extent) noexcept nogil
    cdef int view_side(self, Side* side, nodes, terms, table, Py_ssize_t labels) except -1
    cdef void* allocate(self, Py_ssize_t count, size_t size) except NULL
