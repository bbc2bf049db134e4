"""Rows of output, composed from columns of texts."""

from libc.math cimport fabs, isnan, rint
from libc.stdint cimport int64_t, uint8_t
from libc.stdio cimport snprintf
from libc.string cimport memcpy

import numpy as np

cdef enum:
    WIDEST = 16


def decimals(const float[:] numbers not None):
    """Each number with four decimals, and NaN as nothing. Returns the text and its offsets."""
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


def join(columns, bint escape=False):
    """A line per row, with tabs between its texts. With `escape`, a tab in a text becomes \\t."""
    cdef Py_ssize_t k, at, size, count = len(columns[0]), extra
    cdef const uint8_t[::1] data
    cdef const int64_t[:] starts, ends
    places_array = np.zeros(count + 1, np.int64)
    cdef int64_t[::1] places = places_array
    cdef uint8_t[::1] out
    cdef uint8_t separator
    for texts in columns:
        data, starts, ends = texts.data or b" ", texts.starts, texts.ends
        if not starts.shape[0] == ends.shape[0] == count:
            raise ValueError("the columns differ in length")
        with nogil:
            for k in range(count):
                if not 0 <= starts[k] <= ends[k] <= data.shape[0]:
                    raise ValueError("offsets must lie within the text")
                extra = 1
                for at in range(starts[k], ends[k] if escape else 0):
                    extra += data[at] == c"\t"
                places[k + 1] += ends[k] - starts[k] + extra
    np.cumsum(places_array, out=places_array)
    size = places[count]
    out = np.empty(size + 1, np.uint8)
    for number, texts in enumerate(columns, 1):
        data, starts, ends = texts.data or b" ", texts.starts, texts.ends
        separator = c"\t" if number < len(columns) else c"\n"
        with nogil:
            for k in range(count):
                places[k] += copy(&data[0] + starts[k], ends[k] - starts[k], escape,
                                  &out[places[k]])
                out[places[k]] = separator
                places[k] += 1
    return (&out[0])[:size]


cdef inline Py_ssize_t copy(
    const uint8_t* text, Py_ssize_t size, bint escape, uint8_t* out
) noexcept nogil:
    cdef Py_ssize_t at, used = 0
    if not escape:
        memcpy(out, text, size)
        return size
    for at in range(size):
        out[used] = text[at]
        if text[at] == c"\t":
            out[used], out[used + 1] = c"\\", c"t"
            used += 1
        used += 1
    return used
