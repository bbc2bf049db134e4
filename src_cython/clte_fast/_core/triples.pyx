"""The triple set matcher of Wang and Neumann (2007), as the thesis gives it in 3.2.2.

Each hypothesis triple (head, relation, dependent) counts once, under the first of these that some
text triple offers: full (all three match), left (head and relation), right (relation and
dependent), arguments (head and dependent).

For 64 text triples at a time, each id gets a bit mask of the triples that it matches in each of
the three places, so a hypothesis triple takes three look-ups. O((n + m) ceil(n / 64)).
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from clte_fast._core.numbering cimport Numbering
from clte_fast._core.ragged cimport Rows, check_ids, check_offsets, row, row_length, rows_of
from clte_fast._core.simd cimport lowest_bit

import numpy as np


cdef Rows triples_of(ragged, Py_ssize_t bound) except *:
    """View a Ragged of (head, relation, dependent) rows. The caller keeps it alive."""
    cdef const int32_t[:, ::1] values = ragged.values
    cdef const int64_t[::1] offsets = ragged.offsets
    cdef Rows rows
    if values.shape[1] != 3:
        raise ValueError("a triple has a head, a relation and a dependent")
    check_ids(ragged.values.reshape(-1), bound)
    rows.longest = check_offsets(offsets, values.shape[0])
    rows.values = &values[0, 0] if values.shape[0] else NULL
    rows.offsets, rows.count = &offsets[0], offsets.shape[0] - 1
    return rows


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
    for k in range(count if matches else 0):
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


def count_matches(texts, hypotheses, Py_ssize_t bound, matches=None):
    """The full, left, right and argument matches of each pair, whose ids are below `bound`.

    Equal ids match. `matches` lists, for each id in a text, the other ids that it matches.
    """
    cdef Rows text = triples_of(texts, bound), hypothesis = triples_of(hypotheses, bound), others
    cdef const Rows* also = NULL
    if text.count != hypothesis.count:
        raise ValueError(f"{text.count:,} texts, but {hypothesis.count:,} hypotheses")
    if matches is not None:
        others = rows_of(matches, bound)
        also = &others
        if others.count != bound:
            raise ValueError("matches need a row for each id")
    counts = np.empty((text.count, 4), np.int32)
    cdef int32_t[:, ::1] out = counts
    cdef uint64_t[::1] masks = np.zeros(3 * bound + 1, np.uint64)
    cdef uint8_t[::1] offered = np.empty(hypothesis.longest + 1, np.uint8)
    cdef Py_ssize_t k
    with nogil:
        for k in range(text.count):
            match_pair(
                text.values + 3 * text.offsets[k], row_length(&text, k),
                hypothesis.values + 3 * hypothesis.offsets[k], row_length(&hypothesis, k),
                also, &masks[0], &offered[0], &out[k, 0],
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
    cdef Py_ssize_t n = add_triples(numbering, text), m = add_triples(numbering, hypothesis) - n
    cdef Py_ssize_t mask_bytes = 3 * len(numbering.keys) * sizeof(uint64_t)
    cdef bytearray room = bytearray(mask_bytes + m)
    cdef char* scratch = room
    cdef int32_t[4] counts
    match_pair(
        numbering.ids, n, numbering.ids + 3 * n, m, NULL,
        <uint64_t*>scratch, <uint8_t*>scratch + mask_bytes, counts,
    )
    return counts
