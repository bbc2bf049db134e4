"""Each pair's links, spans or tokens as text. JSON comes with the offset of each list."""

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from clte_fast._core.escapes cimport WIDEST, Escapes, fill_escapes, put_escaped
from clte_fast._core.letters cimport next_character
from clte_fast._core.memory cimport reserve
from clte_fast._core.ragged cimport Links, check_spans, links_of

import numpy as np


def pharaoh(links):
    """A line of `i-j` links for each pair."""
    cdef Links given = links_of(links)
    cdef Py_ssize_t k, at, used = 0
    cdef uint8_t[::1] out = np.empty(room_for(links, 1) + given.count, np.uint8)
    with nogil:
        for k in range(given.count):
            for at in range(2 * given.offsets[k], 2 * given.offsets[k + 1]):
                used = put_number(&out[0], used, given.values[at])
                out[used] = c" " if at & 1 else c"-"
                used += 1
            used -= given.offsets[k + 1] > given.offsets[k]
            out[used] = c"\n"
            used += 1
    return (&out[0])[:used]


def json_couples(rows):
    """A list of [first, second] for each row."""
    cdef Links given = links_of(rows)
    cdef Py_ssize_t k, at, used = 0
    cdef uint8_t[::1] out = np.empty(room_for(rows, 3) + 2 * given.count, np.uint8)
    offset_array = np.zeros(given.count + 1, np.int64)
    cdef int64_t[::1] offsets = offset_array
    with nogil:
        for k in range(given.count):
            used = put(&out[0], used, b"[", 1)
            for at in range(given.offsets[k], given.offsets[k + 1]):
                used = put_number(&out[0], put(&out[0], used, b"[", 1), given.values[2 * at])
                used = put_number(&out[0], put(&out[0], used, b", ", 2), given.values[2 * at + 1])
                used = put(&out[0], used, b"], ", 3)
            used = offsets[k + 1] = close_list(&out[0], used, &given, k)
    return (&out[0])[:used], offset_array


def json_pieces(texts, spans, dict replacements not None):
    """For each text, a list of the strings that its spans of characters cover. The spans' starts
    must not decrease."""
    cdef Links given = links_of(spans)
    cdef const uint8_t[::1] data = texts.data or b" "
    cdef const int64_t[::1] starts = texts.starts.copy(), ends = texts.ends.copy()
    if check_spans(starts, ends, data.shape[0]) != given.count:
        raise ValueError("each text needs a row of spans")
    offset_array = np.zeros(given.count + 1, np.int64)
    cdef int64_t[::1] offsets = offset_array
    cdef Py_ssize_t k, at, start, end, character, capacity = 0, used = 0
    cdef uint8_t* out = NULL
    cdef Escapes escapes
    fill_escapes(&escapes, replacements)
    try:
        with nogil:
            for k in range(given.count):
                reserve(&out, &capacity, max(used + 2, 3 * data.shape[0]), 1)
                used, start, character = put(out, used, b"[", 1), starts[k], 0
                for at in range(given.offsets[k], given.offsets[k + 1]):
                    start = skip(&data[0], start, ends[k], given.values[2 * at] - character)
                    character = given.values[2 * at]
                    end = skip(&data[0], start, ends[k], given.values[2 * at + 1] - character)
                    reserve(&out, &capacity, used + WIDEST * (end - start + 2), 1)
                    used = put(out, used, b'"', 1)
                    used = put_escaped(out, used, &escapes, &data[0] + start, end - start)
                    used = put(out, used, b'", ', 3)
                used = offsets[k + 1] = close_list(out, used, &given, k)
        return out[:used] if used else b"", offset_array
    finally:
        free(out)


cdef inline Py_ssize_t skip(
    const uint8_t* text, Py_ssize_t at, Py_ssize_t end, Py_ssize_t characters
) noexcept nogil:
    while characters > 0 and at < end:
        next_character(text, &at, end)
        characters -= 1
    return at


cdef Py_ssize_t room_for(rows, Py_ssize_t around) except -1:
    """For all their numbers, with so many bytes around each."""
    return rows.values.size * (len(str(rows.values.max(initial=0))) + around) + 1


cdef inline Py_ssize_t close_list(
    uint8_t* out, Py_ssize_t used, const Links* rows, Py_ssize_t k
) noexcept nogil:
    """In place of the comma after the last item."""
    return put(out, used - 2 * (rows.offsets[k + 1] > rows.offsets[k]), b"]", 1)


cdef inline Py_ssize_t put(
    uint8_t* out, Py_ssize_t used, const char* text, Py_ssize_t size
) noexcept nogil:
    memcpy(out + used, text, size)
    return used + size


cdef inline Py_ssize_t put_number(uint8_t* out, Py_ssize_t at, unsigned number) noexcept nogil:
    if number >= 100:
        at = put_number(out, at, number // 100)
    out[at] = c"0" + number // 10 % 10
    at += number >= 10
    out[at] = c"0" + number % 10
    return at + 1
