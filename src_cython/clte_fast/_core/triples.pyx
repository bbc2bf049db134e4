"""The triple set matcher of Wang and Neumann (2007), as the thesis gives it in 3.2.2.

Each hypothesis triple (head, relation, dependent) counts once, under the first of these that some
text triple offers: full (all three match), left (head and relation), right (relation and
dependent), arguments (head and dependent).

For 64 text triples at a time, each id gets a bit mask of the triples that it matches in each of
the three places, so a hypothesis triple takes three look-ups. O((n + m) ceil(n / 64)).
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from clte_fast._core.ragged cimport Rows, check_ids, check_offsets, row, row_length, rows_of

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
    cdef uint64_t keep = -<uint64_t>on, bit
    cdef int32_t id
    cdef uint64_t* mask
    for k in range(count):
        bit = <uint64_t>1 << k
        for place in range(3):
            id = triples[3 * k + place]
            mask = masks + 3 * <Py_ssize_t>id + place
            mask[0] = (mask[0] | bit) & keep
            for other in range(row_length(matches, id) if matches else 0):
                mask = masks + 3 * <Py_ssize_t>row(matches, id)[other] + place
                mask[0] = (mask[0] | bit) & keep


cdef void match_pair(
    const int32_t* text, Py_ssize_t n, const int32_t* hypothesis, Py_ssize_t m,
    const Rows* matches, uint64_t* masks, uint8_t* offered, int32_t* counts,
) noexcept nogil:
    cdef Py_ssize_t j, block, first = 0
    cdef uint64_t head, relation, dependent
    cdef int32_t full = 0, left = 0, right = 0, arguments = 0
    for j in range(m):
        offered[j] = 0
    while first < n:
        block = min(64, n - first)
        toggle(text + 3 * first, block, matches, masks, True)
        for j in range(m):
            head = masks[3 * <Py_ssize_t>hypothesis[3 * j]]
            relation = masks[3 * <Py_ssize_t>hypothesis[3 * j + 1] + 1]
            dependent = masks[3 * <Py_ssize_t>hypothesis[3 * j + 2] + 2]
            offered[j] |= (
                (head & relation & dependent != 0)
                | (head & relation != 0) << 1
                | (relation & dependent != 0) << 2
                | (head & dependent != 0) << 3
            )
        toggle(text + 3 * first, block, matches, masks, False)
        first += block
    for j in range(m):
        full += offered[j] & 1
        left += offered[j] & 3 == 2
        right += offered[j] & 7 == 4
        arguments += offered[j] == 8
    counts[0], counts[1], counts[2], counts[3] = full, left, right, arguments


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


def number_triples(rows, dict ids not None):
    """Turn sequences of triples into ids, adding to `ids`. Returns them and their offsets."""
    cdef list listed = [tuple(triples) for triples in rows]
    offsets = np.empty(len(listed) + 1, np.int64)
    values = np.empty((sum(map(len, listed)), 3), np.int32)
    cdef int64_t[::1] ends = offsets
    cdef int32_t[:, ::1] out = values
    cdef Py_ssize_t k, at = 0
    ends[0] = 0
    for k in range(len(listed)):
        for head, relation, dependent in <tuple>listed[k]:
            out[at, 0] = ids.setdefault(head, len(ids))
            out[at, 1] = ids.setdefault(relation, len(ids))
            out[at, 2] = ids.setdefault(dependent, len(ids))
            at += 1
        ends[k + 1] = at
    return values, offsets
