"""The triple set matcher of Wang and Neumann (2007), as the thesis gives it in 3.2.2.

Each hypothesis triple (head, relation, dependent) counts once, under the first of these that some
text triple offers: full (all three match), left (head and relation), right (relation and
dependent), arguments (head and dependent).

Where only equal ids match, each text triple is compared with eight of the hypothesis at once.
Where ids match others too, each gets a bit mask of the triples that it matches in each of the three
places, for 64 text triples at a time, so that a hypothesis triple takes three look-ups.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from clte_fast._core.numbering cimport Numbering
from clte_fast._core.ragged cimport Rows, check_ids, check_offsets, row, row_length, rows_of
from clte_fast._core.simd cimport LANES, lowest_bit, vifill, vint

import numpy as np


cdef extern from * nogil:
    """
    VECTORIZED(compare_rows)
    #define THIRDS ((vint){0, 3, 6, 1, 4, 7, 2, 5})
    static inline vint every_third(const int32_t *p) {
        vint first = VSHUFFLE(viload(p), viload(p + 8), 0, 9, 2, 3, 12, 5, 6, 15);
        return VSHUFFLE(first, viload(p + 16), 0, 1, 10, 3, 4, 13, 6, 7);
    }
    /* As a loop, since without AVX2 the compiler takes a comparison of vectors lane by lane. */
    static inline vint equal_to(vint ids, int32_t id) {
        vint mask;
    #pragma GCC unroll 1
        for (int k = 0; k < 8; k++) mask[k] = -(ids[k] == id);
        return mask;
    }
    static inline vint neighbour_sums(vint a, vint b) {
        return VSHUFFLE(a, b, 0, 2, 8, 10, 4, 6, 12, 14)
             + VSHUFFLE(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
    }
    static inline void store_sums(int32_t *sums, const vint *v) {
        union { vint whole; int32_t __attribute__((vector_size(16))) halves[2]; } all = {
            neighbour_sums(neighbour_sums(v[0], v[1]), neighbour_sums(v[2], v[3]))};
        all.halves[0] += all.halves[1];
        __builtin_memcpy(sums, &all, 16);
    }
    """
    void compare_rows_best(void* job) noexcept
    # Lane k is ids[3 * THIRDS[k]]: that order takes no more than two blends.
    vint every_third(const int32_t* ids)
    const vint THIRDS
    vint equal_to(vint ids, int32_t id)
    # The sum of each of four vectors' lanes.
    void store_sums(int32_t* sums, const vint* vectors)


cdef enum:
    # The ids that are read for eight triples.
    REACH = 3 * LANES + 2


cdef struct Job:
    Rows texts, hypotheses
    int32_t* counts


cdef Rows triples_of(ragged) except *:
    """View a Ragged of (head, relation, dependent) rows. The caller keeps it alive."""
    cdef const int32_t[:, ::1] values = ragged.values
    cdef const int64_t[::1] offsets = ragged.offsets
    cdef Rows rows
    if values.shape[1] != 3:
        raise ValueError("a triple has a head, a relation and a dependent")
    rows.longest = check_offsets(offsets, values.shape[0])
    rows.values = &values[0, 0] if values.shape[0] else NULL
    rows.offsets, rows.count = &offsets[0], offsets.shape[0] - 1
    return rows


cdef inline const int32_t* triples_in(const Rows* rows, Py_ssize_t k) noexcept nogil:
    return rows.values + 3 * rows.offsets[k]


cdef inline void compare_eight(
    const int32_t* text, Py_ssize_t n, const int32_t* hypothesis, Py_ssize_t m, vint* counts
) noexcept nogil:
    """Add each of the first eight hypothesis triples, of `m`, to its lane of one of four counts."""
    cdef vint heads = every_third(hypothesis), relations = every_third(hypothesis + 1)
    cdef vint dependents = every_third(hypothesis + 2), head, relation, dependent
    cdef vint full = vifill(0), left = full, right = full, arguments = full
    cdef Py_ssize_t i
    for i in range(n):
        head = equal_to(heads, text[3 * i])
        relation = equal_to(relations, text[3 * i + 1])
        dependent = equal_to(dependents, text[3 * i + 2])
        full |= head & relation & dependent
        left |= head & relation
        right |= relation & dependent
        arguments |= head & dependent
    # A mask is -1 where it holds.
    cdef vint present = (THIRDS - vifill(min(m, LANES))) >> 31
    counts[0] -= present & full
    counts[1] -= present & left & ~full
    counts[2] -= present & ~left & right
    counts[3] -= present & ~left & ~right & arguments


cdef void compare_rows "compare_rows"(void* pointer) noexcept nogil:
    cdef Job job = (<Job*>pointer)[0]
    cdef const int32_t* end = triples_in(&job.hypotheses, job.hypotheses.count)
    cdef const int32_t* eight
    cdef int32_t[REACH] last
    cdef vint[4] counts
    cdef Py_ssize_t k, j, n, m
    memset(last, 0, sizeof(last))
    for k in range(job.texts.count):
        n, m = row_length(&job.texts, k), row_length(&job.hypotheses, k)
        counts[0] = counts[1] = counts[2] = counts[3] = vifill(0)
        for j in range(0, m, 8):
            eight = triples_in(&job.hypotheses, k) + 3 * j
            if end - eight < REACH:
                eight = <int32_t*>memcpy(last, eight, (end - eight) * sizeof(int32_t))
            compare_eight(triples_in(&job.texts, k), n, eight, m - j, counts)
        store_sums(job.counts + 4 * k, counts)


cdef inline void toggle(
    const int32_t* triples, Py_ssize_t count, const Rows* matches, uint64_t* masks, bint on
) noexcept nogil:
    """Set the bits of up to 64 triples in masks[3 * id + place], or clear those masks."""
    cdef Py_ssize_t k, place, other
    cdef uint64_t keep = -<uint64_t>on, bit = 1
    cdef int32_t id
    cdef uint64_t* mask
    for k in range(count):
        for place in range(3):
            mask = masks + 3 * <Py_ssize_t>triples[3 * k + place] + place
            mask[0] = (mask[0] | bit) & keep
        bit += bit
    for k in range(count):
        for place in range(3):
            id = triples[3 * k + place]
            for other in range(row_length(matches, id)):
                mask = masks + 3 * <Py_ssize_t>row(matches, id)[other] + place
                mask[0] = (mask[0] | <uint64_t>1 << k) & keep


cdef void match_pair(
    const int32_t* text, Py_ssize_t n, const int32_t* hypothesis, Py_ssize_t m,
    const Rows* matches, uint64_t* masks, uint8_t* offered, int32_t* counts,
) noexcept nogil:
    cdef Py_ssize_t j, block, first = 0
    cdef uint64_t head, relation, dependent
    cdef int32_t[5] tally = [0, 0, 0, 0, 0]
    cdef unsigned found
    while True:
        block = min(64, n - first)
        toggle(text + 3 * first, block, matches, masks, True)
        for j in range(m):
            head = masks[3 * <Py_ssize_t>hypothesis[3 * j]]
            relation = masks[3 * <Py_ssize_t>hypothesis[3 * j + 1] + 1]
            dependent = masks[3 * <Py_ssize_t>hypothesis[3 * j + 2] + 2]
            # A bit for each case that holds, in their order, and a fifth for none.
            found = (
                (head & relation & dependent != 0)
                + 2 * (head & relation != 0)
                + 4 * (relation & dependent != 0)
                + 8 * (head & dependent != 0)
            ) | (offered[j] if first else 16)
            if first + block < n:
                offered[j] = found
            else:
                tally[lowest_bit(found)] += 1
        toggle(text + 3 * first, block, matches, masks, False)
        first += block
        if first == n:
            break
    for j in range(4):
        counts[j] = tally[j]


def count_matches(texts, hypotheses, matches=None):
    """The full, left, right and argument matches of each pair.

    Equal ids match. `matches` has a row for every id: the others that it matches, if in a text.
    """
    cdef Job job = Job(triples_of(texts), triples_of(hypotheses), NULL)
    if job.texts.count != job.hypotheses.count:
        raise ValueError(f"{job.texts.count:,} texts, but {job.hypotheses.count:,} hypotheses")
    counts = np.empty((job.texts.count, 4), np.int32)
    cdef int32_t[:, ::1] out = counts
    job.counts = &out[0, 0] if job.texts.count else NULL
    if matches is None:
        with nogil:
            compare_rows_best(&job)
        return counts
    cdef Py_ssize_t k, bound = len(matches)
    cdef Rows others = rows_of(matches, bound)
    if others.count != bound:
        raise ValueError("matches need a row for each id")
    for side in (texts, hypotheses):
        check_ids(side.values.reshape(-1), bound)
    cdef uint64_t[::1] masks = np.zeros(3 * bound + 1, np.uint64)
    cdef uint8_t[::1] offered = np.empty(job.hypotheses.longest + 1, np.uint8)
    with nogil:
        for k in range(job.texts.count):
            match_pair(
                triples_in(&job.texts, k), row_length(&job.texts, k),
                triples_in(&job.hypotheses, k), row_length(&job.hypotheses, k),
                &others, &masks[0], &offered[0], job.counts + 4 * k,
            )
    return counts


cdef Py_ssize_t add_triples(Numbering numbering, triples) except -1:
    """Returns how many triples the numbering holds now."""
    for triple in triples:
        if numbering.extend(triple) != 3:
            raise ValueError(f"a triple has a head, a relation and a dependent, unlike {triple!r}")
    return numbering.size // 3


def number_triples(rows, Numbering numbering not None):
    """Turn sequences of triples into ids. Returns the triples and their offsets."""
    ends = [0] + [add_triples(numbering, triples) for triples in rows]
    return numbering.take_ids().reshape(-1, 3), np.array(ends, np.int64)


def count_pair(text, hypothesis):
    """The four counts of one pair of sequences of triples."""
    cdef Numbering numbering = Numbering.__new__(Numbering)
    cdef int64_t[3] ends = [0, add_triples(numbering, text), add_triples(numbering, hypothesis)]
    cdef int32_t[4] counts
    cdef Job job = Job(
        Rows(numbering.ids, &ends[0], 1, 0), Rows(numbering.ids, &ends[1], 1, 0), &counts[0]
    )
    compare_rows_best(&job)
    return counts
