# The classes of characters, and reading and writing UTF-8.

from libc.stdint cimport uint8_t, uint32_t


cdef enum:
    SPACE = 0
    LETTER = 1
    MARK = 2  # a combining mark, or any byte of a character but its first
    DIGIT = 3
    SYMBOL = 4
    IDEOGRAPH = 5  # a letter of a script without spaces: a token by itself

    ALPHABET_SIZE = 0x20000  # all that lies above is ideographs, tags and private use


cdef inline uint32_t next_character(
    const uint8_t* text, Py_ssize_t* at, Py_ssize_t end
) noexcept nogil:
    """Decode the character at *at and step past it. Broken UTF-8 never leads past `end`."""
    cdef uint32_t code = text[at[0]]
    cdef int extra = (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0)
    at[0] += 1
    if extra:
        code &= 0x3F >> extra
    while extra and at[0] < end:
        code = code << 6 | text[at[0]] & 0x3F
        at[0] += 1
        extra -= 1
    return code


cdef inline int put_character(uint8_t* out, uint32_t character) noexcept nogil:
    """Write it as UTF-8, which no escape of XML or JSON is shorter than. Returns the size."""
    cdef int k, size = 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000)
    for k in range(size - 1, 0, -1):
        out[k], character = 0x80 | character & 0x3F, character >> 6
    out[0] = character if size == 1 else <uint8_t>(0xF00 >> size | character)
    return size
