"""One number for each raw text: its hash, or its count of words."""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from clte_fast._core.ragged cimport check_spans
from clte_fast._core.vocabulary cimport mix

import numpy as np

ctypedef uint64_t (*Digest)(const uint8_t* text, Py_ssize_t size) noexcept nogil


def hashes(texts):
    """A 64-bit hash of each text's bytes."""
    return each(texts, hash_bytes)


def word_counts(texts):
    """How many words each text has between ASCII white space, as bytes.split() counts them."""
    return each(texts, count_words).astype(np.uint32)


cdef each(texts, Digest digest):
    cdef const uint8_t[::1] data = texts.data or b" "
    cdef const int64_t[:] starts = texts.starts, ends = texts.ends
    found = np.empty(check_spans(starts, ends, data.shape[0]), np.uint64)
    cdef uint64_t[::1] out = found
    cdef Py_ssize_t k
    with nogil:
        for k in range(out.shape[0]):
            out[k] = digest(&data[0] + starts[k], ends[k] - starts[k])
    return found


cdef uint64_t hash_bytes(const uint8_t* text, Py_ssize_t size) noexcept nogil:
    cdef uint64_t bits = mix(size + 1), block = 0
    while size >= 8:
        memcpy(&block, text, 8)
        bits = mix(bits ^ block)
        text, size = text + 8, size - 8
    block = 0
    memcpy(&block, text, size)
    return mix(bits ^ block)


cdef uint64_t count_words(const uint8_t* text, Py_ssize_t size) noexcept nogil:
    """The loop has no branch and no carried state, so the compiler vectorises it."""
    cdef uint32_t count = size > 0 and not is_space(text[0])
    cdef Py_ssize_t at
    for at in range(1, size):
        count += is_space(text[at - 1]) & (is_space(text[at]) ^ 1)
    return count


cdef inline uint8_t is_space(uint8_t byte) noexcept nogil:
    return (byte == c" ") | (<uint8_t>(byte - c"\t") < 5)
