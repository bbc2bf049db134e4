# A kernel's view of a clte_fast.ragged.Ragged of ids, checked before the GIL is released.

from libc.stdint cimport int32_t, int64_t, uint32_t


cdef struct Rows:
    const int32_t* values
    const int64_t* offsets
    Py_ssize_t count
    Py_ssize_t longest


cdef inline Py_ssize_t check_offsets(const int64_t[::1] offsets, Py_ssize_t size) except -1:
    """Return the longest row's length, or raise if a row lies outside `size` values."""
    cdef Py_ssize_t k, longest = 0, count = offsets.shape[0] - 1
    if count < 0 or offsets[0] < 0 or offsets[count] > size:
        raise ValueError("offsets must lie within the values")
    for k in range(count):
        if offsets[k + 1] < offsets[k]:
            raise ValueError("offsets must not decrease")
        longest = max(longest, offsets[k + 1] - offsets[k])
    return longest


cdef inline Py_ssize_t check_spans(
    const int64_t[:] starts, const int64_t[:] ends, Py_ssize_t size
) except -1:
    """Return the number of texts, or raise if one lies outside `size` bytes."""
    cdef Py_ssize_t k
    if starts.shape[0] != ends.shape[0]:
        raise ValueError("starts and ends differ in length")
    for k in range(starts.shape[0]):
        if not 0 <= starts[k] <= ends[k] <= size:
            raise ValueError("offsets must lie within the text")
    return starts.shape[0]


cdef inline int check_ids(const int32_t[::1] ids, Py_ssize_t bound) except -1:
    # Signs, since the plain instruction set has no unsigned vector comparison.
    cdef int32_t outside = 0, last = min(bound, 0x7FFFFFFF) - 1
    cdef Py_ssize_t k
    with nogil:
        for k in range(ids.shape[0]):
            outside |= ids[k] | <int32_t>(<uint32_t>last - <uint32_t>ids[k])
    if outside < 0:
        raise ValueError(f"ids must be at least 0 and below {bound}")
    return 0


cdef inline Rows rows_of(ragged, Py_ssize_t bound) except *:
    """View a Ragged whose ids are below `bound`. The caller keeps it alive."""
    cdef const int32_t[::1] values = ragged.values
    cdef const int64_t[::1] offsets = ragged.offsets
    cdef Rows rows
    rows.longest = check_offsets(offsets, values.shape[0])
    check_ids(values, bound)
    rows.values = &values[0] if values.shape[0] else NULL
    rows.offsets = &offsets[0]
    rows.count = offsets.shape[0] - 1
    return rows


cdef inline const int32_t* row(const Rows* rows, Py_ssize_t k) noexcept nogil:
    return rows.values + rows.offsets[k]


cdef inline Py_ssize_t row_length(const Rows* rows, Py_ssize_t k) noexcept nogil:
    return rows.offsets[k + 1] - rows.offsets[k]


cdef struct Links:  # a Ragged with rows of two, such as links or spans
    const int32_t* values
    const int64_t* offsets
    Py_ssize_t count


cdef inline Links links_of(ragged) except *:
    cdef const int32_t[:, ::1] values = ragged.values
    cdef const int64_t[::1] offsets = ragged.offsets
    check_offsets(offsets, values.shape[0])
    if values.shape[1] != 2 or values.shape[0] and ragged.values.min() < 0:
        raise ValueError("links must be pairs of positions from 0")
    cdef const int32_t* first = &values[0, 0] if values.shape[0] else NULL
    return Links(first, &offsets[0], offsets.shape[0] - 1)
