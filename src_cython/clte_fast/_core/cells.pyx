"""Lines to the records of a table, and two cells of each. Quoting is that of RFC 4180.

Only LF ends a record. A record whose quotes are wrong is cut back to its first line, so that one
fault costs one row.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memchr, memcmp, memcpy

import numpy as np

cdef enum:
    MOST_LINES = 1000
    # What reading a record can come to, other than the offset of its end.
    UNFINISHED = -1
    MISQUOTED = -2

MAX_CELL_LINES = MOST_LINES

cdef struct Table:
    const uint8_t* data
    Py_ssize_t size
    uint8_t* unquoted  # a copy of the data, or NULL where quotes are ordinary text
    const uint8_t* separator
    Py_ssize_t separator_size
    Py_ssize_t columns[2]

cdef struct Record:
    int64_t end
    int64_t width  # in cells; 0 if the record is misquoted
    int64_t filled  # the width without trailing blank cells
    int64_t starts[2]
    int64_t ends[2]

RECORD = np.dtype(
    [("end", "i8"), ("width", "i8"), ("filled", "i8"), ("starts", "i8", 2), ("ends", "i8", 2)]
)


def split(bytes data not None, bytes separator not None, columns, bint quoted, bint final):
    """The text that the cells point into, and a RECORD for each record in these whole lines.

    Unless they are `final`, a record whose quotes are still open at the end is left out.
    """
    if not separator or b"\n" in separator or (data and not data.endswith(b"\n")):
        raise ValueError("expected a separator, and whole lines")
    cdef bytearray copy = bytearray(data if quoted else b"")
    cdef Table table
    table.data, table.size = data, len(data)
    table.unquoted = <uint8_t*>copy if quoted else NULL
    table.separator, table.separator_size = separator, len(separator)
    table.columns[0], table.columns[1] = columns
    records = np.zeros(data.count(b"\n") + 1, RECORD)
    cdef uint8_t[::1] memory = records.view(np.uint8)
    cdef Record* record = <Record*>&memory[0]
    cdef Py_ssize_t end, at = 0, count = 0
    with nogil:
        while at < table.size:
            end = read_record(&table, at, &record[count])
            if end == UNFINISHED and not final:
                break
            if end < 0:
                end = line_end(&table, at) + 1
                record[count].width, record[count].filled = 0, 1
            record[count].end = at = end
            count += 1
    return bytes(copy) if quoted else data, records[:count]


cdef Py_ssize_t read_record(const Table* table, Py_ssize_t at, Record* record) noexcept nogil:
    cdef Py_ssize_t start, end, side, lines = 0, stop = line_end(table, at)
    cdef const uint8_t* text = <const uint8_t*>table.unquoted if table.unquoted else table.data
    while True:
        start = at
        while table.unquoted and table.data[at] == c" ":
            at += 1
        if table.unquoted and table.data[at] == c'"':
            at = read_quoted(table, at + 1, start, &end, &lines)
            if at < 0:
                return at
            if at > stop:
                stop = line_end(table, at)
            while table.data[at] == c" " or table.data[at] == c"\r":
                at += 1
            if at != next_separator(table, at, stop):
                return MISQUOTED
        else:
            end = at = next_separator(table, start, stop)
            if at == stop and end > start and table.data[end - 1] == c"\r":
                end -= 1
            if table.unquoted:
                memcpy(table.unquoted + start, table.data + start, end - start)
        for side in range(2):
            if table.columns[side] == record.width:
                record.starts[side], record.ends[side] = start, end
        record.width += 1
        if not is_blank(text, start, end):
            record.filled = record.width
        if at == stop:
            return stop + 1
        at += table.separator_size


cdef Py_ssize_t read_quoted(
    const Table* table, Py_ssize_t at, Py_ssize_t out, Py_ssize_t* end, Py_ssize_t* lines
) noexcept nogil:
    """Copy a cell's text to `out`, and return the offset after its closing quote."""
    while at < table.size:
        if table.data[at] == c'"':
            at += 1
            if table.data[at] != c'"':
                end[0] = out
                return at
        elif table.data[at] == c"\n":
            lines[0] += 1
            if lines[0] >= MOST_LINES:
                return MISQUOTED
        if table.data[at] != c"\r" or table.data[at + 1] != c"\n":
            table.unquoted[out] = table.data[at]
            out += 1
        at += 1
    return UNFINISHED


cdef inline Py_ssize_t line_end(const Table* table, Py_ssize_t at) noexcept nogil:
    return <const uint8_t*>memchr(table.data + at, c"\n", table.size - at) - table.data


cdef inline Py_ssize_t next_separator(
    const Table* table, Py_ssize_t at, Py_ssize_t stop
) noexcept nogil:
    cdef const uint8_t* found
    while True:
        found = <const uint8_t*>memchr(table.data + at, table.separator[0], stop - at)
        if found == NULL or found - table.data + table.separator_size > stop:
            return stop
        if memcmp(found, table.separator, table.separator_size) == 0:
            return found - table.data
        at = found - table.data + 1


cdef inline bint is_blank(const uint8_t* text, Py_ssize_t at, Py_ssize_t end) noexcept nogil:
    while at < end and text[at] <= c" ":
        at += 1
    return at == end
