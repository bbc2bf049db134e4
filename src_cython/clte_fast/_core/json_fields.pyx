"""Two texts from each line of JSON Lines (RFC 8259), without making an object of the line.

A line is read only if Python's `json` would take it and give the same texts. Any other is left to
that library, which words the error or reads what is rare: a number for a text, deep nesting.
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy, memmove, memset, strlen

from clte_fast._core.letters cimport put_character
from clte_fast._core.simd cimport lowest_bit

import numpy as np

cdef enum:
    DEEPEST = 100
    # Python may be set to refuse integers of over 640 digits.
    LONGEST_NUMBER = 600
    # Bytes are read in blocks, so this many follow the last line.
    SLACK = 16
    BOTH_SIDES = 3

cdef enum Outcome:
    READ
    BLANK
    LEFT

BLANK_LINE, LEFT_LINE = <int>BLANK, <int>LEFT

cdef struct Span:
    uint8_t* start
    Py_ssize_t size

cdef struct Line:
    uint8_t* at
    # For each side: its key, any key below that one, and its text so far.
    Span keys[2][2]
    Py_ssize_t depths[2]
    Span texts[2]


def extract(bytes data not None, paths):
    """Read whole lines of UTF-8. `paths` has each side's one or two keys, as bytes.

    Returns a text, the starts and the ends in it of each side's row of texts, and each line's
    Outcome. A null is an empty text, as are both sides of a line that is not READ.
    """
    if data and not data.endswith(b"\n"):
        raise ValueError("expected whole lines")
    cdef Line line
    cdef Py_ssize_t k, side, size = len(data), count = data.count(b"\n")
    keys = [tuple(path) for path in paths]
    if len(keys) != 2 or not all(1 <= len(path) <= 2 for path in keys):
        raise ValueError("expected one or two keys for each of two sides")
    for side in range(2):
        line.depths[side] = len(keys[side])
        for k, key in enumerate(keys[side]):
            line.keys[side][k] = Span(<bytes?>key, len(key))
    # Strings lose their escapes in place, in this copy.
    text = PyBytes_FromStringAndSize(NULL, size + SLACK)
    cdef const uint8_t* given = data
    cdef uint8_t* first = text
    cdef uint8_t* end
    starts, ends = np.zeros((2, 2, count), np.int64)
    outcomes = np.empty(count, np.uint8)
    cdef int64_t[:, ::1] start_view = starts, end_view = ends
    cdef uint8_t[::1] outcome_view = outcomes
    with nogil:
        memcpy(first, given, size)
        memset(first + size, 0, SLACK)
        line.at = first
        for k in range(count):
            end = <uint8_t*>memchr(line.at, c"\n", first + size - line.at)
            outcome_view[k] = read_line(&line)
            for side in range(2 if outcome_view[k] == READ else 0):
                start_view[side, k] = line.texts[side].start - first
                end_view[side, k] = start_view[side, k] + line.texts[side].size
            line.at = end + 1
    return text, starts, ends, outcomes


cdef Outcome read_line(Line* line) noexcept nogil:
    """No step below passes a line feed, since JSON has none in any token."""
    if peek(line) == c"\n":
        return BLANK
    line.texts[0].start = line.texts[1].start = NULL
    if read_value(line, 0, BOTH_SIDES) and peek(line) == c"\n":
        if line.texts[0].start and line.texts[1].start:
            return READ
    return LEFT


cdef bint read_value(Line* line, Py_ssize_t depth, int sides) noexcept nogil:
    """Whether a value is next. `sides` has a bit for each side whose keys have led here."""
    cdef Span text = Span(NULL, 0)
    cdef int side
    cdef bint is_container = peek(line) in b"{["
    if line.at[0] == c'"':
        if not read_string(line, &text):
            return False
    elif skip_word(line, b"null"):
        text.start = line.at
    elif not (is_container or skip_number(line) or skip_constant(line)):
        return False
    for side in range(2):
        # Of repeated keys, the last counts.
        if sides >> side & 1:
            line.texts[side] = text if depth == line.depths[side] else Span(NULL, 0)
    return not is_container or depth < DEEPEST and read_members(line, depth, sides)


cdef inline bint read_members(Line* line, Py_ssize_t depth, int sides) noexcept nogil:
    """Those of an object or of an array."""
    cdef uint8_t closing = c"}" if line.at[0] == c"{" else c"]"
    cdef Span key
    cdef int side, led
    line.at += 1
    if skip(line, closing):
        return True
    while True:
        led = 0
        if closing == c"}":
            if not (peek(line) == c'"' and read_string(line, &key) and skip(line, c":")):
                return False
            for side in range(2):
                if sides >> side & 1 and depth < line.depths[side]:
                    led |= equal(key, line.keys[side][depth]) << side
        if not read_value(line, depth + 1, led):
            return False
        if not skip(line, c","):
            return skip(line, closing)


cdef inline bint read_string(Line* line, Span* text) noexcept nogil:
    cdef uint8_t* at = line.at + 1
    cdef uint8_t* out = at
    cdef Py_ssize_t size
    cdef int character
    text.start = at
    while True:
        size = plain_bytes(at)
        if out != at:
            memmove(out, at, size)
        at, out = at + size, out + size
        if at[0] != c"\\":
            line.at, text.size = at + 1, out - text.start
            return at[0] == c'"'
        character = read_escape(&at)
        if character < 0:
            return False
        out += put_character(out, character)


cdef inline Py_ssize_t plain_bytes(const uint8_t* text) noexcept nogil:
    """How many come before a quote, a backslash or a control character. Tests eight at a time."""
    cdef uint64_t block, stops, ones = 0x0101010101010101ULL
    cdef Py_ssize_t size = 0
    while True:
        memcpy(&block, text + size, 8)
        # With bit 1 flipped, the quote comes straight after the control characters. An ASCII byte
        # that is less than what is subtracted from it gains its top bit.
        stops = (block ^ 2 * ones) - 0x21 * ones | (block ^ c"\\" * ones) - ones
        stops &= ~block & 0x80 * ones
        if stops:
            return size + lowest_bit(stops) // 8
        size += 8


cdef inline int read_escape(uint8_t** at) noexcept nogil:
    """The character, or -1 for a wrong escape or a lone surrogate."""
    cdef const char* letters = b'"\\/bfnrt'
    cdef const char* meanings = b'"\\/\b\f\n\r\t'
    cdef int k, low, code = code_unit(at[0])
    if code < 0:
        for k in range(8):
            if at[0][1] == letters[k]:
                at[0] += 2
                return meanings[k]
        return -1
    at[0] += 6
    if code >> 11 != 0xD800 >> 11:
        return code
    low = code_unit(at[0])
    at[0] += 6
    if code >> 10 != 0xD800 >> 10 or low >> 10 != 0xDC00 >> 10:
        return -1
    return 0x10000 + ((code & 0x3FF) << 10 | low & 0x3FF)


cdef inline int code_unit(const uint8_t* text) noexcept nogil:
    """The value of a \\u and four hexadecimal digits, or -1."""
    cdef uint32_t k, code = 0
    if text[0] != c"\\" or text[1] != c"u":
        return -1
    for k in range(2, 6):
        if not (c"0" <= text[k] <= c"9" or c"a" <= text[k] | 0x20 <= c"f"):
            return -1
        code = 16 * code + (text[k] & 15) + 9 * (text[k] > c"9")
    return code


cdef inline bint skip_number(Line* line) noexcept nogil:
    cdef uint8_t* at = line.at + (line.at[0] == c"-")
    if at[0] == c"0":
        at += 1
    elif not skip_digits(&at):
        return False
    if at[0] == c".":
        at += 1
        if not skip_digits(&at):
            return False
    if at[0] in b"eE":
        at += 1 + (at[1] in b"+-")
        if not skip_digits(&at):
            return False
    if at - line.at > LONGEST_NUMBER:
        return False
    line.at = at
    return True


cdef inline bint skip_digits(uint8_t** at) noexcept nogil:
    cdef const uint8_t* first = at[0]
    while c"0" <= at[0][0] <= c"9":
        at[0] += 1
    return at[0] > first


cdef inline bint skip_constant(Line* line) noexcept nogil:
    """The last three are not JSON, but Python writes them."""
    return (
        skip_word(line, b"true") or skip_word(line, b"false") or skip_word(line, b"NaN")
        or skip_word(line, b"Infinity") or skip_word(line, b"-Infinity")
    )


cdef inline bint skip_word(Line* line, const char* word) noexcept nogil:
    cdef bint found = memcmp(line.at, word, strlen(word)) == 0
    line.at += strlen(word) * found
    return found


cdef inline bint skip(Line* line, uint8_t byte) noexcept nogil:
    cdef bint found = peek(line) == byte
    line.at += found
    return found


cdef inline uint8_t peek(Line* line) noexcept nogil:
    """Step past white space, and return the next byte."""
    while line.at[0] in b" \t\r":
        line.at += 1
    return line.at[0]


cdef inline bint equal(Span a, Span b) noexcept nogil:
    return a.size == b.size and memcmp(a.start, b.start, a.size) == 0
