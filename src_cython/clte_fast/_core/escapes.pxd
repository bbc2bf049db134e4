# What each byte is written as.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy


cdef enum:
    WIDEST = 16


cdef struct Escapes:
    uint8_t texts[256][WIDEST]
    uint8_t sizes[256]


cdef inline int fill_escapes(Escapes* escapes, dict replacements) except -1:
    """A byte that is no key of `replacements` stands for itself."""
    cdef uint8_t byte
    cdef int k
    for k in range(256):
        escapes.texts[k][0], escapes.sizes[k] = k, 1
    for byte, replacement in replacements.items():
        if len(<bytes?>replacement) > WIDEST:
            raise ValueError("a replacement is too long")
        escapes.sizes[byte] = len(replacement)
        memcpy(escapes.texts[byte], <const char*>replacement, escapes.sizes[byte])
    return 0


cdef inline Py_ssize_t put_escaped(
    uint8_t* out, Py_ssize_t used, const Escapes* escapes, const uint8_t* text, Py_ssize_t size
) noexcept nogil:
    """Returns the new size of `out`, and may write WIDEST bytes past that."""
    cdef Py_ssize_t k
    for k in range(size):
        memcpy(out + used, escapes.texts[text[k]], WIDEST)
        used += escapes.sizes[text[k]]
    return used
