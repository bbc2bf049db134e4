# The linear assignment solver, for kernels that make their own cost matrices.

cimport cython


cdef struct Matrix:
    const char* data  # doubles
    Py_ssize_t rows, columns
    Py_ssize_t row_stride, column_stride  # in bytes


cdef enum Outcome:
    SOLVED
    INVALID  # a cost is NaN or minus infinity
    INFEASIBLE


cdef struct Visit:
    Py_ssize_t row
    double shift  # turns the row's reduced costs into path lengths
    Py_ssize_t column  # the nearest one after this row was scanned
    double distance


cdef struct Problem:
    Matrix given
    bint maximize
    Outcome outcome
    # The solver's own copy, transposed if need be so that rows <= columns, and padded to `width`.
    Py_ssize_t rows, columns, width
    double* costs
    double* prices
    double* open_prices  # minus infinity for the columns that the search has reached
    double* distances
    double* ranks  # the order in which tied columns are taken
    Py_ssize_t* column_of
    Py_ssize_t* row_of
    Py_ssize_t* free_rows
    Visit* visits


@cython.final
cdef class Solver:
    cdef Problem problem
    cdef double* memory
    cdef Py_ssize_t capacity
    # After solve(): for each row of the given matrix its column, or -1.
    cdef const Py_ssize_t* partners

    cdef int solve(self, Matrix costs, bint maximize) except -1 nogil
