"""One number for each raw text: its hash, or its count of words."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

import numpy as np

from clte_fast._core.vocabulary cimport mix


@cython.internal
cdef class Checked:
    """A clte_fast.corpus.pairs.Texts whose offsets lie within its bytes."""

    cdef const uint8_t[::1] data
    cdef const int64_t[:] starts, ends

    def __cinit__(self, texts):
        self.data, self.starts, self.ends = texts.data or b" ", texts.starts, texts.ends
        if self.starts.shape[0] != self.ends.shape[0]:
            raise ValueError("starts and ends differ in length")
        cdef Py_ssize_t k
        for k in range(self.starts.shape[0]):
            if not 0 <= self.starts[k] <= self.ends[k] <= self.data.shape[0]:
                raise ValueError("offsets must lie within the text")


def hashes(texts):
    """A 64-bit hash of each text's bytes."""
    cdef Checked view = Checked(texts)
    found = np.empty(view.starts.shape[0], np.uint64)
    cdef uint64_t[::1] out = found
    cdef Py_ssize_t k
    with nogil:
        for k in range(out.shape[0]):
            out[k] = hash_bytes(&view.data[0] + view.starts[k], view.ends[k] - view.starts[k])
    return found


def word_counts(texts):
    """How many words each text has between ASCII white space, as bytes.split() counts them."""
    cdef Checked view = Checked(texts)
    found = np.empty(view.starts.shape[0], np.uint32)
    cdef uint32_t[::1] out = found
    cdef Py_ssize_t k
    with nogil:
        for k in range(out.shape[0]):
            out[k] = count_words(&view.data[0] + view.starts[k], view.ends[k] - view.starts[k])
    return found


cdef inline uint64_t hash_bytes(const uint8_t* text, Py_ssize_t size) noexcept nogil:
    cdef uint64_t bits = mix(size + 1), block = 0
    while size >= 8:
        memcpy(&block, text, 8)
        bits = mix(bits ^ block)
        text, size = text + 8, size - 8
    block = 0
    memcpy(&block, text, size)
    return mix(bits ^ block)


cdef inline uint32_t count_words(const uint8_t* text, Py_ssize_t size) noexcept nogil:
    """The loop has no branch and no carried state, so the compiler vectorises it."""
    cdef uint32_t count = size > 0 and not is_space(text[0])
    cdef Py_ssize_t at
    for at in range(1, size):
        count += is_space(text[at - 1]) & (is_space(text[at]) ^ 1)
    return count


cdef inline uint8_t is_space(uint8_t byte) noexcept nogil:
    return (byte == c" ") | (<uint8_t>(byte - c"\t") < 5)
