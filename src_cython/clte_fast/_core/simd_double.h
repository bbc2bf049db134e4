/* Four-lane vectors of doubles, for kernels that must keep SciPy's precision. See simd.h. */
#ifndef CLTE_SIMD_DOUBLE_H
#define CLTE_SIMD_DOUBLE_H

#include "simd.h"

typedef double vdouble __attribute__((vector_size(32), aligned(8), may_alias));
typedef int64_t vlong __attribute__((vector_size(32), aligned(8), may_alias));

#define dload(p) (*(const vdouble *)(p))
#define dstore(p, v) (*(vdouble *)(p) = (v))

#if defined(__clang__)
#define DSHUFFLE(a, ...) __builtin_shufflevector(a, a, __VA_ARGS__)
#else
#define DSHUFFLE(a, ...) __builtin_shuffle(a, (vlong){__VA_ARGS__})
#endif

static inline vdouble dfill(double x) { return DSHUFFLE((vdouble){x}, 0, 0, 0, 0); }

/* The lesser in each lane; b where a is NaN. */
static inline vdouble dmin(vdouble a, vdouble b) {
    vdouble least;
#pragma GCC unroll 1
    for (int k = 0; k < 4; k++) least[k] = a[k] < b[k] ? a[k] : b[k];
    return least;
}

static inline vdouble dmax(vdouble a, vdouble b) {
    vdouble most;
#pragma GCC unroll 1
    for (int k = 0; k < 4; k++) most[k] = a[k] > b[k] ? a[k] : b[k];
    return most;
}

/* The least lane, in every lane. */
static inline vdouble dleast(vdouble v) {
    v = dmin(v, DSHUFFLE(v, 2, 3, 0, 1));
    return dmin(v, DSHUFFLE(v, 1, 0, 3, 2));
}

/* From each lane's least and second least, the second least of all. */
static inline double dsecond(vdouble least, vdouble second) {
    vdouble other = DSHUFFLE(least, 2, 3, 0, 1);
    second = dmin(dmax(least, other), second);
    least = dmin(least, other);
    return dleast(dmin(dmax(least, DSHUFFLE(least, 1, 0, 3, 2)), second))[0];
}

static inline double dfirst(vdouble v) { return v[0]; }

/* The value in the lanes where a equals b, and zero in the others. */
static inline vdouble dwhere_equal(vdouble a, vdouble b, vdouble value) {
    return (vdouble)((vlong)(a == b) & (vlong)value);
}

#endif
