# Tree edit distance, for kernels that bring their own costs.

cimport cython
from libc.stdint cimport int32_t


cdef struct Side:
    # One tree in postorder. A root above all its roots has the number `count`.
    Py_ssize_t count, keyroot_count
    int32_t* nodes  # the caller's number for each
    int32_t* starts  # the first node of each subtree
    int32_t* keyroots
    # By the caller's numbers, while the order is worked out.
    const int32_t* parents
    int32_t* order
    int32_t* sizes
    int32_t* before  # the nodes under earlier siblings
    double steps[2]  # the rows of all tables, read from the left and from the right


@cython.final
cdef class TreeEditor:
    cdef Side source, target
    # After prepare(), the caller sets gains[i * target.count + j] for nodes i and j of the
    # postorders: deleting i plus inserting j, less substituting j for i.
    cdef double* gains
    cdef int32_t* numbers
    cdef Py_ssize_t gains_capacity, numbers_capacity

    cdef int prepare(
        self, const int32_t* source, Py_ssize_t n, const int32_t* target, Py_ssize_t m
    ) except -1 nogil
    cdef double best_gain(self) noexcept nogil
