"""Rows of output, composed from columns of texts. Each function returns a text and its offsets."""

from libc.math cimport fabs, isnan, rint
from libc.stdint cimport int64_t, uint8_t
from libc.stdio cimport snprintf
from libc.string cimport memcpy

from clte_fast._core.escapes cimport WIDEST, Escapes, fill_escapes, put_escaped
from clte_fast._core.ragged cimport check_spans

import numpy as np


cdef struct Piece:
    const uint8_t* text
    const int64_t* starts
    const int64_t* ends
    Py_ssize_t step  # 0 if every row has the same text
    Py_ssize_t last_wide  # the last place from which WIDEST bytes can be read


def decimals(const float[:] numbers not None):
    """Each number with four decimals, and NaN as nothing."""
    offset_array = np.zeros(numbers.shape[0] + 1, np.int64)
    cdef int64_t[::1] offsets = offset_array
    cdef char[::1] out = np.empty(WIDEST * numbers.shape[0] + 1, np.int8)
    cdef Py_ssize_t k, place, used = 0
    cdef unsigned scaled
    with nogil:
        for k in range(numbers.shape[0]):
            if 0 <= numbers[k] < 9:
                scaled = <unsigned>rint(<double>numbers[k] * 10000)
                for place in range(5, 1, -1):
                    out[used + place] = c"0" + scaled % 10
                    scaled //= 10
                out[used], out[used + 1] = c"0" + scaled, c"."
                used += 6
            elif fabs(numbers[k]) < 1e9:
                used += snprintf(&out[used], WIDEST + 1, "%.4f", <double>numbers[k])
            elif not isnan(numbers[k]):
                used += snprintf(&out[used], WIDEST + 1, "%.4e", <double>numbers[k])
            offsets[k + 1] = used
    return (&out[0])[:used], offset_array


def weave(pieces, Py_ssize_t count):
    """Row k is text k of each piece, one after another. A piece of bytes is in every row."""
    columns = [
        (piece + bytes(WIDEST), np.zeros(1, np.int64), np.full(1, len(piece), np.int64), 0)
        if isinstance(piece, bytes) else (*checked(piece), 1)
        for piece in pieces
    ]
    cdef uint8_t[::1] memory = np.empty(len(columns) * sizeof(Piece) + 1, np.uint8)
    cdef Piece* first = <Piece*>&memory[0]
    cdef Piece* end = first
    cdef const int64_t[::1] starts, ends
    cdef Py_ssize_t k, start, size, used = 0
    for data, starts, ends, step in columns:
        if step and starts.shape[0] != count:
            raise ValueError("the columns differ in length")
        if count:
            end[0] = Piece(<bytes>data, &starts[0], &ends[0], step, len(data) - WIDEST)
            used += np.subtract(ends, starts).sum() * (1 if step else count)
            end += 1
    offset_array = np.zeros(count + 1, np.int64)
    cdef int64_t[::1] offsets = offset_array
    cdef uint8_t[::1] out = np.empty(used + WIDEST, np.uint8)
    cdef Piece* each
    with nogil:
        used = 0
        for k in range(count):
            each = first
            while each < end:
                start = each.starts[k * each.step]
                size = each.ends[k * each.step] - start
                # A copy of fixed size is one instruction, and what follows overwrites its excess.
                if size <= WIDEST and start <= each.last_wide:
                    memcpy(&out[used], each.text + start, WIDEST)
                else:
                    memcpy(&out[used], each.text + start, size)
                used, each = used + size, each + 1
            offsets[k + 1] = used
    return (&out[0])[:used], offset_array


def translate(texts, dict replacements not None):
    """The texts, with the bytes that are keys of `replacements` replaced by their values."""
    cdef Escapes escapes
    cdef Py_ssize_t k, at, used = 0
    fill_escapes(&escapes, replacements)
    cdef const int64_t[::1] starts, ends
    data, starts, ends = checked(texts)
    cdef const uint8_t* text = <bytes>data
    offset_array = np.zeros(starts.shape[0] + 1, np.int64)
    cdef int64_t[::1] offsets = offset_array
    with nogil:
        for k in range(starts.shape[0]):
            for at in range(starts[k], ends[k]):
                used += escapes.sizes[text[at]]
            offsets[k + 1] = used
    cdef uint8_t[::1] out = np.empty(used + WIDEST, np.uint8)
    with nogil:
        used = 0
        for k in range(starts.shape[0]):
            used = put_escaped(&out[0], used, &escapes, text + starts[k], ends[k] - starts[k])
    return (&out[0])[:used], offset_array


cdef tuple checked(texts):
    """The offsets are copied, so that no other thread can change them after the check."""
    cdef bytes data = bytes(texts.data)
    starts, ends = np.array(texts.starts, np.int64), np.array(texts.ends, np.int64)
    check_spans(starts, ends, len(data))
    return data, starts, ends
