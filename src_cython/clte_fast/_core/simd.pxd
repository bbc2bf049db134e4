# The vector types of simd.h. Cython takes them for scalars, so + - * / & | work lane by lane.
#
# To run a kernel with the best instructions at hand:
#
#     cdef extern from *:
#         "VECTORIZED(my_kernel)"
#         void my_kernel_best(void* job) noexcept nogil
#
#     cdef void my_kernel "my_kernel"(void* job) noexcept nogil: ...

from libc.stdint cimport int32_t, uint64_t


cdef extern from "simd.h" nogil:
    ctypedef float vfloat
    ctypedef int vint

    const bint clte_avx2

    vfloat vload(const float* address)
    void vstore(float* address, vfloat value)
    vint viload(const int32_t* address)
    void vistore(int32_t* address, vint value)
    vfloat vfill(float value)
    vint vifill(int32_t value)
    vint vless(vfloat a, vfloat b)
    vint viequal(vint a, vint b)
    vfloat vselect(vint mask, vfloat where_set, vfloat elsewhere)
    vfloat vmax(vfloat a, vfloat b)
    vfloat vmin(vfloat a, vfloat b)
    vfloat vsqrt(vfloat value)
    vfloat vlog(vfloat value)
    float rough_log(float value)
    float vsum(vfloat value)
    unsigned vbits(vint mask)
    unsigned vabove(const float* address, float floor)
    void vtranspose(const float* block, long stride, float* out, long out_stride)

    int popcount "__builtin_popcountll"(uint64_t bits)
    int lowest_bit "__builtin_ctzll"(uint64_t bits)
    void prefetch "__builtin_prefetch"(const void* address)


cdef enum:
    LANES = 8


cdef inline Py_ssize_t padded(Py_ssize_t length) noexcept nogil:
    """The length rounded up to whole vectors."""
    return (length + LANES - 1) & -LANES


cdef inline uint64_t above(const float* values, Py_ssize_t count, float floor) noexcept nogil:
    """A bit for each of 1 to 64 values that is above the floor. Reads whole vectors."""
    cdef uint64_t bits = 0
    cdef Py_ssize_t k
    for k in range(0, count, 8):
        bits |= <uint64_t>vabove(values + k, floor) << k
    return bits & ~0ULL >> 64 - count


cdef inline void transpose(
    const float* matrix, Py_ssize_t stride, Py_ssize_t rows, Py_ssize_t columns, float* out
) noexcept nogil:
    """The rows of `out` are padded."""
    cdef Py_ssize_t i, j
    for i in range(0, rows, 8):
        for j in range(0, columns, 8):
            vtranspose(matrix + i * stride + j, stride, out + j * padded(rows) + i, padded(rows))


cdef inline vfloat logistic(vfloat x) noexcept nogil:
    """1 / (1 + exp(-x)) within 1e-5, as the 64th power of a series for exp(-x / 64)."""
    cdef vfloat one = vfill(1), power
    cdef int _k
    x = vmin(vmax(x, vfill(-24)), vfill(24)) * vfill(-1.0 / 64)
    power = one + x * (one + x * (vfill(0.5) + x * (vfill(1.0 / 6) + x * vfill(1.0 / 24))))
    for _k in range(6):
        power = power * power
    return one / (one + power)
