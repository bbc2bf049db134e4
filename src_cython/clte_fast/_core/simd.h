/* Eight-lane vectors, and the choice of instructions at run time.
 *
 * A kernel is written once, in Cython, on these types. VECTORIZED(kernel) compiles it a second
 * time for AVX2 and defines kernel_best(), which runs the copy that suits the processor. The plain
 * copy uses SSE2 or NEON. Both do the same operations in the same order, so they agree to the bit.
 */
#ifndef CLTE_SIMD_H
#define CLTE_SIMD_H

#include <stdint.h>
#include <stdlib.h>

typedef float vfloat __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t vint __attribute__((vector_size(32), aligned(4), may_alias));

#define vload(p) (*(const vfloat *)(p))
#define vstore(p, v) (*(vfloat *)(p) = (v))
#define viload(p) (*(const vint *)(p))
#define vistore(p, v) (*(vint *)(p) = (v))

#if defined(__clang__)
#define VSHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define VSHUFFLE(a, b, ...) __builtin_shuffle(a, b, (vint){__VA_ARGS__})
#endif

/* As a shuffle, since GCC builds any other form lane by lane in the AVX2 copy. */
#define VFIRST_LANE(v) VSHUFFLE(v, v, 0, 0, 0, 0, 0, 0, 0, 0)
static inline vfloat vfill(float x) { return VFIRST_LANE((vfloat){x}); }
static inline vint vifill(int32_t x) { return VFIRST_LANE((vint){x}); }

/* Masks have all bits set in the lanes where the comparison holds. */
static inline vint vless(vfloat a, vfloat b) { return a < b; }
static inline vint viequal(vint a, vint b) { return a == b; }
static inline vfloat vselect(vint mask, vfloat a, vfloat b) {
    return (vfloat)((mask & (vint)a) | (~mask & (vint)b));
}

/* Compilers turn these lane loops into one instruction each, unless they unroll them first. */
static inline vfloat vmax(vfloat a, vfloat b) {
    vfloat most;
#pragma GCC unroll 1
    for (int k = 0; k < 8; k++) most[k] = a[k] > b[k] ? a[k] : b[k];
    return most;
}
static inline vfloat vmin(vfloat a, vfloat b) {
    vfloat least;
#pragma GCC unroll 1
    for (int k = 0; k < 8; k++) least[k] = a[k] < b[k] ? a[k] : b[k];
    return least;
}

static inline vfloat vsqrt(vfloat v) {
    vfloat roots;
#pragma GCC unroll 1
    for (int k = 0; k < 8; k++) roots[k] = __builtin_sqrtf(v[k]);
    return roots;
}

/* The natural logarithm to within 0.06, read off the exponent: quick, and alike everywhere. */
static inline vfloat vlog(vfloat v) {
    typedef uint32_t wrapping __attribute__((vector_size(32)));
    return __builtin_convertvector((vint)((wrapping)v - 0x3F800000), vfloat) * 8.2629583e-8f;
}
static inline float rough_log(float x) { return vlog(vfill(x))[0]; }

static inline float vsum(vfloat v) {
    v += VSHUFFLE(v, v, 4, 5, 6, 7, 0, 1, 2, 3);
    v += VSHUFFLE(v, v, 2, 3, 0, 1, 6, 7, 4, 5);
    return v[0] + v[1];
}

/* Copy an 8 x 8 block, rows to columns. */
static inline void vtranspose(const float *in, long in_stride, float *out, long out_stride) {
    vfloat a[8], b[8];
    for (int k = 0; k < 8; k += 2) {
        vfloat x = vload(in + k * in_stride), y = vload(in + (k + 1) * in_stride);
        a[k] = VSHUFFLE(x, y, 0, 8, 1, 9, 4, 12, 5, 13);
        a[k + 1] = VSHUFFLE(x, y, 2, 10, 3, 11, 6, 14, 7, 15);
    }
    for (int k = 0; k < 4; k++) {
        int row = k / 2 * 4 + k % 2;
        b[2 * k] = VSHUFFLE(a[row], a[row + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        b[2 * k + 1] = VSHUFFLE(a[row], a[row + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
    for (int k = 0; k < 4; k++) {
        vstore(out + k * out_stride, VSHUFFLE(b[k], b[k + 4], 0, 1, 2, 3, 8, 9, 10, 11));
        vstore(out + (k + 4) * out_stride, VSHUFFLE(b[k], b[k + 4], 4, 5, 6, 7, 12, 13, 14, 15));
    }
}

#if defined(__x86_64__)
#include <xmmintrin.h>

/* Bit k is set where lane k of the mask is. */
static inline unsigned vbits(vint mask) {
    union { vint whole; __m128 half[2]; } parts = {mask};
    return _mm_movemask_ps(parts.half[0]) | _mm_movemask_ps(parts.half[1]) << 4;
}

/* Bit k is set where p[k] is above the floor. In halves, since it also serves plain kernels. */
static inline unsigned vabove(const float *p, float floor) {
    __m128 low = _mm_cmplt_ps(_mm_set1_ps(floor), _mm_loadu_ps(p));
    __m128 high = _mm_cmplt_ps(_mm_set1_ps(floor), _mm_loadu_ps(p + 4));
    return _mm_movemask_ps(low) | _mm_movemask_ps(high) << 4;
}

/* CLTE_SIMD=plain forces the plain copy. */
static inline int use_avx2(void) {
    const char *choice = getenv("CLTE_SIMD");
    return __builtin_cpu_supports("avx2") && !(choice && choice[0] == 'p');
}
static int clte_avx2;
__attribute__((constructor)) static void choose_instructions(void) {
    __builtin_cpu_init();
    clte_avx2 = use_avx2();
}

#define DISPATCHED(kernel, flush)                                                               \
    static void kernel(void *);                                                                 \
    __attribute__((target("avx2,bmi,popcnt"), flatten)) static void kernel##_avx2(void *job) {  \
        kernel(job);                                                                            \
    }                                                                                           \
    static void kernel##_best(void *job) {                                                      \
        unsigned saved = flush ? _mm_getcsr() : 0;                                              \
        if (flush) _mm_setcsr(saved | 0x8040);                                                  \
        (clte_avx2 ? kernel##_avx2 : kernel)(job);                                              \
        if (flush) _mm_setcsr(saved);                                                           \
    }
#else
static inline unsigned vbits(vint mask) {
    unsigned bits = 0;
    for (int k = 0; k < 8; k++) bits |= mask[k] & 1u << k;
    return bits;
}
static inline unsigned vabove(const float *p, float floor) {
    return vbits(vless(vfill(floor), vload(p)));
}
static const int clte_avx2 = 0;
#define DISPATCHED(kernel, flush) \
    static void kernel(void *);   \
    static void kernel##_best(void *job) { kernel(job); }
#endif

/* Denormal numbers are slow and carry nothing, so a kernel flushes them to zero. One that meets
 * none can save the cost of switching that on and off. */
#define VECTORIZED(kernel) DISPATCHED(kernel, 1)
#define VECTORIZED_UNFLUSHED(kernel) DISPATCHED(kernel, 0)

#endif
