# Vectors of four 64-bit masks. Cython takes them for one, as in simd.pxd.

from libc.stdint cimport uint64_t


cdef extern from * nogil:
    """
    #include "simd_double.h"
    typedef uint64_t vmask __attribute__((vector_size(32), aligned(8), may_alias));
    #define vmload(p) (*(const vmask *)(p))
    #define vmstore(p, v) (*(vmask *)(p) = (v))
    #define vmlane(v, lane) ((v)[lane])
    #define vmgather(p, stride) ((vmask){(p)[0], (p)[stride], (p)[2 * (stride)], (p)[3 * (stride)]})
    static inline vmask vmfill(uint64_t bits) { return DSHUFFLE((vmask){bits}, 0, 0, 0, 0); }

    /* Two columns are loaded at once, and the compiler shares that between them. */
    static inline vmask vmcolumn(const uint64_t **rows, long column) {
        typedef __int128 two __attribute__((aligned(8), may_alias));
        typedef __int128 four __attribute__((vector_size(32)));
        long at = column & ~1;
        vint even = (vint)(four){*(const two *)(rows[0] + at), *(const two *)(rows[2] + at)};
        vint odd = (vint)(four){*(const two *)(rows[1] + at), *(const two *)(rows[3] + at)};
        return (vmask)(column & 1 ? VSHUFFLE(even, odd, 2, 3, 10, 11, 6, 7, 14, 15)
                                  : VSHUFFLE(even, odd, 0, 1, 8, 9, 4, 5, 12, 13));
    }
    """
    # Not uint64_t, so that a fused type can tell the two apart.
    ctypedef size_t vmask
    vmask vmfill(uint64_t bits)
    vmask vmload(const uint64_t* address)
    void vmstore(uint64_t* address, vmask value)
    uint64_t vmlane(vmask value, Py_ssize_t lane)
    vmask vmgather(const uint64_t* first, Py_ssize_t stride)
    # rows[lane][column] in each lane. Reads on to the next odd column.
    vmask vmcolumn(const uint64_t** rows, Py_ssize_t column)


cdef enum:
    MASK_LANES = 4
