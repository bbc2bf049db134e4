"""The E-step: the link counts that a batch's posteriors give."""

from libc.stdint cimport uint32_t, uint64_t

from clte_fast._core.hmm cimport WIDTHS
from clte_fast._core.links cimport Collector
from clte_fast._core.posteriors cimport Batch, Pair
from clte_fast._core.simd cimport above, lowest_bit, padded

import numpy as np


cdef struct Job:
    const Pair* pair
    const float* cells
    int side  # whose pieces the rows of the cells are
    float floor
    uint32_t* keys
    float* values
    Py_ssize_t used


def expect(Batch batch not None, bint agree, float floor, bint count_jumps, bint link):
    """The (keys, values) of every posterior above `floor`, the expected jumps, and with `link`
    the links that the directions agree on.

    With `agree` there is one list, of the two directions' products (Liang, Taskar and Klein
    2006). Otherwise there is one for each side.
    """
    if not floor >= 1e-4:
        raise ValueError("the floor must be at least 0.0001")
    jumps = np.zeros((2, WIDTHS + 1))
    cdef double[:, ::1] jump_counts = jumps
    cdef Job[2] jobs
    cdef Collector links = Collector(batch.count)
    cdef Py_ssize_t k, side, lists = 1 if agree else 2, needed
    cdef Py_ssize_t[2] room = [0, 0]
    cdef bint aligned
    cdef uint32_t[:, ::1] keys
    cdef float[::1] values
    found = [(np.empty((0, 2), np.uint32), np.empty(0, np.float32))] * lists
    for side in range(2):
        jobs[side] = Job(batch.pair, NULL, side, floor, NULL, NULL, 0)
    batch.jump_counts = &jump_counts[0, 0] if count_jumps else NULL
    try:
        with nogil:
            for k in range(batch.count):
                aligned = batch.align(k, False)
                if aligned and link:
                    links.add_agreed(batch.pair)
                links.end_pair()
                for side in range(lists if aligned else 0):
                    needed = jobs[side].used + (
                        batch.pair.sides[0].length * batch.pair.sides[1].length
                    )
                    if needed > room[side]:
                        with gil:
                            room[side] = 2 * needed + 128 * batch.count
                            found[side] = [
                                grown(array, jobs[side].used, room[side]) for array in found[side]
                            ]
                            keys, values = found[side]
                            jobs[side].keys, jobs[side].values = &keys[0, 0], &values[0]
                    jobs[side].cells = (
                        batch.pair.agreement if agree else batch.pair.posteriors[side]
                    )
                    collect(&jobs[side])
    finally:
        batch.jump_counts = NULL
    counts = [[array[:jobs[k].used] for array in found[k]] for k in range(lists)]
    return counts, jumps, links.result()


cdef grown(array, Py_ssize_t used, Py_ssize_t size):
    larger = np.empty((size, *array.shape[1:]), array.dtype)
    larger[:used] = array[:used]
    return larger


cdef void collect(Job* job) noexcept nogil:
    cdef int side = job.side
    cdef Py_ssize_t columns = job.pair.sides[1 - side].length, width = padded(columns)
    cdef Py_ssize_t i, j, start, used = job.used
    cdef const float* line
    cdef uint64_t bits
    for i in range(job.pair.sides[side].length):
        line = job.cells + i * width
        for start in range(0, columns, 64):
            bits = above(line + start, min(columns - start, 64), job.floor)
            while bits:
                j = start + lowest_bit(bits)
                bits &= bits - 1
                job.keys[2 * used + side] = job.pair.sides[side].keys[i]
                job.keys[2 * used + 1 - side] = job.pair.sides[1 - side].keys[j]
                job.values[used] = line[j]
                used += 1
    job.used = used
