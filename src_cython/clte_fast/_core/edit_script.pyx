"""A cheapest edit script in linear memory, by halving (Hirschberg 1975)."""

from libc.stdint cimport int32_t, uint8_t

from clte_fast._core.edit_distance cimport prepare, set_costs
from clte_fast._core.editing cimport Editor, Job, Words, fill_edge, matches, part, toggle, words_in

import numpy as np


cdef struct Halving:
    # Both sides, forwards and reversed.
    Words a, b, a_reversed, b_reversed
    double* upper
    int32_t* partners
    uint8_t* equal


cdef void halve(
    const Editor* e, Halving* h,
    Py_ssize_t top, Py_ssize_t bottom, Py_ssize_t left, Py_ssize_t right,
) noexcept nogil:
    """Pair a[top:bottom] with b[left:right]."""
    cdef Py_ssize_t j, cut = 0, middle = (top + bottom + 1) // 2, width = right - left
    if top == bottom or width == 0:
        return
    if bottom - top == 1:
        toggle(e, part(h.a, top, bottom), True)
        for j in range(left, right):
            if matches(e, h.b.ids[j]):
                h.partners[top], h.equal[top] = j, True
                break
        else:
            h.partners[top] = left
        toggle(e, part(h.a, top, bottom), False)
        return
    fill_edge(e, part(h.a, top, middle), part(h.b, left, right))
    for j in range(width + 1):
        h.upper[j] = e.edge[j]
    fill_edge(
        e,
        part(h.a_reversed, h.a.size - bottom, h.a.size - middle),
        part(h.b_reversed, h.b.size - right, h.b.size - left),
    )
    for j in range(width + 1):
        h.upper[j] += e.edge[width - j]
        # Of equal cuts, the one nearest the diagonal substitutes most.
        if h.upper[j] > h.upper[cut] or (h.upper[j] == h.upper[cut] and j <= middle - top):
            cut = j
    halve(e, h, top, middle, left, left + cut)
    halve(e, h, middle, bottom, left + cut, right)


def pair_words(costs, text, hypothesis, senses=None, Py_ssize_t sets=0):
    """For each word of a one-row text: its partner in the hypothesis or -1, and if they match."""
    cdef Job job
    set_costs(&job.editor, costs, False)
    _memory = prepare(&job, text, hypothesis, senses, sets)
    if job.texts.count != 1:
        raise ValueError("a script is for one pair")
    cdef Halving h
    h.a, h.b = words_in(&job.texts, 0), words_in(&job.hypotheses, 0)
    partners, equal = np.full(h.a.size, -1, np.int32), np.zeros(h.a.size, np.uint8)
    if h.a.size == 0 or h.b.size == 0:
        return partners, equal
    cdef int32_t[::1] partner_view = partners
    cdef uint8_t[::1] equal_view = equal
    cdef const int32_t[::1] a_reversed = (<int32_t[:h.a.size]><int32_t*>h.a.ids)[::-1].copy()
    cdef const int32_t[::1] b_reversed = (<int32_t[:h.b.size]><int32_t*>h.b.ids)[::-1].copy()
    cdef double[::1] upper = np.empty(h.b.size + 1)
    h.a_reversed, h.b_reversed = Words(&a_reversed[0], h.a.size), Words(&b_reversed[0], h.b.size)
    h.upper, h.partners, h.equal = &upper[0], &partner_view[0], &equal_view[0]
    with nogil:
        halve(&job.editor, &h, 0, h.a.size, 0, h.b.size)
    if costs[2] > job.editor.match_saving:
        partners[equal == 0] = -1
    return partners, equal
