# Arrays that grow without the GIL.

from libc.stdlib cimport realloc


cdef inline int reserve(
    void* pointer, Py_ssize_t* capacity, Py_ssize_t needed, size_t item_size
) except -1 nogil:
    """Make the array at *pointer hold at least `needed` items, keeping its content."""
    cdef void* grown
    if needed > capacity[0]:
        needed = max(needed, capacity[0] + capacity[0] // 2)
        grown = realloc((<void**>pointer)[0], needed * item_size)
        if grown == NULL:
            raise MemoryError
        (<void**>pointer)[0] = grown
        capacity[0] = needed
    return 0
