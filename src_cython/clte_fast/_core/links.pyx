"""Word links: decoded from posteriors, symmetrised, and moved from tokens to fields.

Links come and go as (values, offsets): an (i, j) row per link, sorted within each pair.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from clte_fast._core.memory cimport reserve
from clte_fast._core.posteriors cimport Batch, Side
from clte_fast._core.ragged cimport Links, links_of
from clte_fast._core.simd cimport above, lowest_bit, padded

import numpy as np

cdef enum:
    FURTHEST = 4096  # symmetrising takes a grid of the largest positions

    # What is known of a cell of that grid.
    FORWARD = 1
    REVERSE = 2
    TAKEN = 4


@cython.final
cdef class Collector:
    """Gathers each pair's links in order and without repeats. They arrive nearly sorted."""

    def __cinit__(self, Py_ssize_t count):
        self.offsets = np.zeros(count + 1, np.int64)

    def __dealloc__(self):
        free(self.links)

    cdef int add(self, uint64_t i, uint64_t j) except -1 nogil:
        cdef uint64_t link = i << 32 | j
        cdef Py_ssize_t k, at = self.used
        while at > self.first and self.links[at - 1] > link:
            at -= 1
        if at == self.first or self.links[at - 1] != link:
            reserve(&self.links, &self.capacity, self.used + 1, sizeof(uint64_t))
            for k in range(self.used, at, -1):
                self.links[k] = self.links[k - 1]
            self.links[at] = link
            self.used += 1
        return 0

    cdef int add_agreed(self, const Pair* pair) except -1 nogil:
        """Link where the geometric mean of the two directions' posteriors passes 0.2."""
        cdef Py_ssize_t i, j, start, n = pair.sides[1].length
        cdef uint64_t bits
        for i in range(pair.sides[0].length):
            for start in range(0, n, 64):
                bits = above(pair.agreement + i * padded(n) + start, min(n - start, 64), 0.04)
                while bits:
                    j = start + lowest_bit(bits)
                    bits &= bits - 1
                    self.add(pair.sides[0].tokens[i], pair.sides[1].tokens[j])
        return 0

    cdef void end_pair(self) noexcept nogil:
        self.pairs += 1
        self.offsets[self.pairs] = self.first = self.used

    cdef tuple result(self):
        values = np.empty((self.used, 2), np.int32)
        cdef int32_t[:, ::1] out = values
        cdef Py_ssize_t k
        with nogil:
            for k in range(self.used):
                out[k, 0], out[k, 1] = self.links[k] >> 32, <int32_t>self.links[k]
        return values, np.asarray(self.offsets)


def agreed(Batch batch not None):
    """The links that the two directions agree on."""
    cdef Collector links = Collector(batch.count)
    cdef Py_ssize_t k
    with nogil:
        for k in range(batch.count):
            if batch.align(k, False):
                links.add_agreed(batch.pair)
            links.end_pair()
    return links.result()


def directional(Batch batch not None):
    """The forward and the reverse links: each target, and each source piece, to its likeliest
    origin, unless null is likelier."""
    cdef Collector forward = Collector(batch.count), reverse = Collector(batch.count)
    cdef const Side* source = &batch.pair.sides[0]
    cdef const Side* target = &batch.pair.sides[1]
    cdef Py_ssize_t k, i, j
    with nogil:
        for k in range(batch.count):
            if batch.align(k, False):
                for j in range(target.length):
                    i = likeliest(batch.pair.posteriors[1], j, source.length)
                    if i >= 0:
                        forward.add(source.tokens[i], target.tokens[j])
                for i in range(source.length):
                    j = likeliest(batch.pair.posteriors[0], i, target.length)
                    if j >= 0:
                        reverse.add(source.tokens[i], target.tokens[j])
            forward.end_pair()
            reverse.end_pair()
    return forward.result(), reverse.result()


cdef inline Py_ssize_t likeliest(
    const float* posteriors, Py_ssize_t observation, Py_ssize_t states
) noexcept nogil:
    cdef const float* line = posteriors + observation * padded(states)
    cdef Py_ssize_t k, best = 0
    cdef float null = 1, top = 0
    for k in range(states):
        null -= line[k]
        best = k if line[k] > top else best
        top = max(top, line[k])
    return best if top > null else -1


def project(links, source_spans, target_spans):
    """Link each position in a source token's span to each in its partner's span."""
    cdef Links given = links_of(links)
    cdef Links[2] spans = [links_of(source_spans), links_of(target_spans)]
    cdef Collector moved = Collector(given.count)
    cdef const int32_t* ends[2]
    cdef Py_ssize_t k, at, side, token, i, j
    if not given.count == spans[0].count == spans[1].count:
        raise ValueError("links and spans are of different pairs")
    with nogil:
        for k in range(given.count):
            for at in range(given.offsets[k], given.offsets[k + 1]):
                for side in range(2):
                    token = spans[side].offsets[k] + given.values[2 * at + side]
                    if token >= spans[side].offsets[k + 1]:
                        raise ValueError("a link lies outside its pair")
                    ends[side] = spans[side].values + 2 * token
                for i in range(ends[0][0], ends[0][1]):
                    for j in range(ends[1][0], ends[1][1]):
                        moved.add(i, j)
            moved.end_pair()
    return moved.result()


cdef struct Grid:  # with a border of one cell
    uint8_t* cells
    Py_ssize_t width
    uint8_t linked[2][FURTHEST]


def symmetrize(forward, reverse, bint grow, int final):
    """Start from the intersection (Koehn et al. 2005). With `grow`, take neighbours in the union
    that have an unlinked word, until there are none. Then take the forward and the reverse links
    that have at least `final` unlinked words: 0 gives the union, and 3 nothing more."""
    cdef Links[2] given = [links_of(forward), links_of(reverse)]
    if given[0].count != given[1].count:
        raise ValueError("the two directions are of different pairs")
    cdef Py_ssize_t size = 1 + max([ragged.values.max(initial=0) for ragged in (forward, reverse)])
    if size > FURTHEST:
        raise ValueError(f"positions must be below {FURTHEST}")
    cdef uint8_t[::1] cells = np.zeros((size + 2) ** 2, np.uint8)
    cdef Grid grid
    grid.width = size + 2
    grid.cells = &cells[grid.width + 1]
    cdef Collector either = Collector(given[0].count), kept = Collector(given[0].count)
    cdef Py_ssize_t k, at, way, i, j
    cdef bint changed
    with nogil:
        for k in range(given[0].count):
            memset(grid.linked[0], 0, size)
            memset(grid.linked[1], 0, size)
            either.used = 0
            for way in range(2):
                for at in range(given[way].offsets[k], given[way].offsets[k + 1]):
                    i, j = given[way].values[2 * at], given[way].values[2 * at + 1]
                    either.add(i, j)
                    grid.cells[i * grid.width + j] |= FORWARD << way
                    if grid.cells[i * grid.width + j] == FORWARD | REVERSE:
                        take(&grid, i, j)
            changed = grow
            while changed:
                changed = False
                for at in range(either.used):
                    i, j = either.links[at] >> 32, <int32_t>either.links[at]
                    if unlinked(&grid, i, j) and touches_taken(&grid, i, j):
                        take(&grid, i, j)
                        changed = True
            for way in range(2):
                for at in range(either.used):
                    i, j = either.links[at] >> 32, <int32_t>either.links[at]
                    if grid.cells[i * grid.width + j] & FORWARD << way and (
                        unlinked(&grid, i, j) >= final
                    ):
                        take(&grid, i, j)
            for at in range(either.used):
                i, j = either.links[at] >> 32, <int32_t>either.links[at]
                if grid.cells[i * grid.width + j] & TAKEN:
                    kept.add(i, j)
                grid.cells[i * grid.width + j] = 0
            kept.end_pair()
    return kept.result()


cdef inline void take(Grid* grid, Py_ssize_t i, Py_ssize_t j) noexcept nogil:
    grid.cells[i * grid.width + j] |= TAKEN
    grid.linked[0][i] = grid.linked[1][j] = True


cdef inline int unlinked(const Grid* grid, Py_ssize_t i, Py_ssize_t j) noexcept nogil:
    return 2 - grid.linked[0][i] - grid.linked[1][j]


cdef inline bint touches_taken(const Grid* grid, Py_ssize_t i, Py_ssize_t j) noexcept nogil:
    cdef uint8_t around = 0
    cdef Py_ssize_t down, across
    for down in range(-1, 2):
        for across in range(-1, 2):
            around |= grid.cells[(i + down) * grid.width + j + across]
    return around & TAKEN != 0
