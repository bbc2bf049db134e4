"""Word classes, by the exchange algorithm (Kneser and Ney 1993).

Each word in turn goes to the class, the first of equals, under which a class bigram model gives
the text the highest likelihood. With F(x) = x log x, that is, but for a constant,

    sum F(N(c, d)) - sum F(N(c, any)) - sum F(N(any, d))

A turn costs the word's distinct neighbours, plus the classes times its neighbours' classes.
"""

from libc.math cimport log
from libc.stdint cimport int32_t

from clte_fast._core.ragged cimport Rows, check_ids, rows_of

import numpy as np

cdef enum:
    MOST_CLASSES = 128


cdef struct Totals:
    double bigrams[MOST_CLASSES][MOST_CLASSES]
    double sides[2][MOST_CLASSES]  # how often a class stands first, and second


cdef struct Context:  # of one word
    double beside[2][MOST_CLASSES]  # the classes of the other words that follow, and precede it
    double sides[2]
    double doubled  # how often it follows itself


def exchange(
    after, const double[::1] after_counts not None, before,
    const double[::1] before_counts not None, start, int count, int passes,
):
    """Improve the classes `start`, which are below `count`. `after` has a row for each word, of
    the words that follow it, and `before` of those that precede it."""
    improved = np.array(start, np.int32)
    cdef int32_t[::1] classes = improved
    cdef Rows[2] rows = [rows_of(after, len(improved)), rows_of(before, len(improved))]
    check_ids(classes, count)
    if not (
        0 < count <= MOST_CLASSES and rows[0].count == rows[1].count == len(improved)
        and len(after_counts) == len(after.values) and len(before_counts) == len(before.values)
    ):
        raise ValueError("the bigrams and the classes do not fit together")
    cdef double[::1] memory = np.zeros(sizeof(Totals) // sizeof(double))
    cdef Totals* totals = <Totals*>&memory[0]
    cdef Context context
    cdef Py_ssize_t word, side, k, other, best
    cdef double times, gain, top
    with nogil:
        for word in range(rows[0].count):
            for k in range(rows[0].offsets[word], rows[0].offsets[word + 1]):
                other = classes[rows[0].values[k]]
                totals.bigrams[classes[word]][other] += after_counts[k]
                totals.sides[0][classes[word]] += after_counts[k]
                totals.sides[1][other] += after_counts[k]
        for _ in range(passes):
            for word in range(rows[0].count):
                for side in range(2):
                    context.sides[side] = context.doubled = 0
                    for k in range(count):
                        context.beside[side][k] = 0
                    for k in range(rows[side].offsets[word], rows[side].offsets[word + 1]):
                        other = rows[side].values[k]
                        times = before_counts[k] if side else after_counts[k]
                        context.sides[side] += times
                        if other == word:
                            context.doubled = times
                        else:
                            context.beside[side][classes[other]] += times
                if context.sides[0] + context.sides[1] == 0:
                    continue
                add(totals, &context, classes[word], count, -1)
                best, top = 0, 0
                for k in range(count):
                    gain = gain_of(totals, &context, k, count)
                    if k == 0 or gain > top:
                        best, top = k, gain
                classes[word] = best
                add(totals, &context, best, count, 1)
    return improved


cdef void add(Totals* totals, const Context* word, int to, int count, double sign) noexcept nogil:
    cdef int k
    for k in range(count):
        totals.bigrams[to][k] += sign * word.beside[0][k]
        totals.bigrams[k][to] += sign * word.beside[1][k]
    totals.bigrams[to][to] += sign * word.doubled
    for k in range(2):
        totals.sides[k][to] += sign * word.sides[k]


cdef double gain_of(const Totals* totals, const Context* word, int to, int count) noexcept nogil:
    cdef double gain = (
        rise(totals.bigrams[to][to], word.beside[0][to] + word.beside[1][to] + word.doubled)
        - rise(totals.sides[0][to], word.sides[0]) - rise(totals.sides[1][to], word.sides[1])
    )
    cdef int k
    for k in range(count):
        if k != to:
            gain += rise(totals.bigrams[to][k], word.beside[0][k])
            gain += rise(totals.bigrams[k][to], word.beside[1][k])
    return gain


cdef inline double rise(double old, double added) noexcept nogil:
    if added == 0:
        return 0
    return (old + added) * log(old + added) - (old * log(old) if old > 0 else 0)
