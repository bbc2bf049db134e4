"""Words and their dense ids. Any number of threads may read one; only one may add to it."""

cimport cython
from libc.stdlib cimport calloc, free

from clte_fast._core.memory cimport reserve
from clte_fast._core.ragged cimport check_ids, check_offsets
from clte_fast._core.simd cimport prefetch

import numpy as np

cdef enum:
    # A large table misses the cache on each word, so its slot is fetched this many words ahead.
    AHEAD = 12


@cython.final
cdef class Vocabulary:
    def __cinit__(self):
        reserve(&self.text, &self.text_capacity, 256, 1)
        reserve(&self.offsets, &self.offsets_capacity, 64, sizeof(int64_t))
        self.offsets[0] = 0
        self.rehash(128)

    def __init__(self, words=()):
        for word in words:
            self.add(word)

    def __dealloc__(self):
        free(self.text)
        free(self.offsets)
        free(self.slots)

    @staticmethod
    def from_arrays(text, const int64_t[::1] offsets not None):
        """The inverse of arrays()."""
        check_offsets(offsets, len(text))
        cdef const uint8_t[::1] padded = np.concatenate((text, np.zeros(8, np.uint8)))
        cdef Vocabulary words = Vocabulary()
        cdef Py_ssize_t k, count = offsets.shape[0] - 1
        cdef const int64_t* at = &offsets[0]
        words.rehash(2 << int(count).bit_length())
        with nogil:
            for k in range(count):
                if k + AHEAD < count:
                    expect(words, Word(&padded[at[k + AHEAD]], at[k + AHEAD + 1] - at[k + AHEAD]))
                add_word(words, Word(&padded[at[k]], at[k + 1] - at[k]))
        if words.size != count:
            raise ValueError("a vocabulary cannot hold a word twice")
        return words

    def arrays(self):
        """The words' UTF-8 bytes, end to end, and their offsets."""
        return (
            np.frombuffer(self.text[:self.offsets[self.size]], np.uint8),
            np.array(<int64_t[:self.size + 1]>self.offsets),
        )

    def __len__(self):
        return self.size

    def __getitem__(self, Py_ssize_t id):
        if not 0 <= id < self.size:
            raise IndexError(f"no word has id {id}")
        cdef Word word = word_at(self, id)
        return word.text[:word.length].decode()

    def __iter__(self):
        return map(self.__getitem__, range(self.size))

    def add(self, str word not None):
        cdef bytes padded = word.encode() + bytes(8)
        return add_word(self, Word(padded, len(padded) - 8))

    def find(self, str word not None):
        """The word's id, or -1."""
        cdef bytes padded = word.encode() + bytes(8)
        return find_word(self, Word(padded, len(padded) - 8))

    def find_all(self, Vocabulary words not None):
        """The id here of each of `words`, or -1."""
        found = np.empty(words.size, np.int32)
        cdef int32_t[::1] ids = found
        cdef Py_ssize_t k
        with nogil:
            for k in range(ids.shape[0]):
                if k + AHEAD < ids.shape[0]:
                    expect(self, word_at(words, k + AHEAD))
                ids[k] = find_word(self, word_at(words, k))
        return found

    def hashes(self):
        """A number for each word that depends on its letters alone."""
        found = np.empty(self.size, np.uint64)
        cdef uint64_t[::1] hashes = found
        cdef Py_ssize_t id
        with nogil:
            for id in range(hashes.shape[0]):
                hashes[id] = hash_word(word_at(self, id))
        return found

    def adopt(self, Vocabulary words not None, const int32_t[::1] tokens not None):
        """Translate tokens from ids of `words` to ids here, adding the words that are new."""
        check_ids(tokens, words.size)
        translated = np.empty(tokens.shape[0], np.int32)
        cdef int32_t[::1] out = translated, ids = np.full(words.size, -1, np.int32)
        cdef Py_ssize_t k
        with nogil:
            for k in range(tokens.shape[0]):
                if ids[tokens[k]] < 0:
                    ids[tokens[k]] = add_word(self, word_at(words, tokens[k]))
                out[k] = ids[tokens[k]]
        return translated

    cdef int32_t insert(self, Word word) except -1 nogil:
        cdef int64_t end = self.offsets[self.size] + word.length
        if 2 * <uint64_t>self.size > self.mask:
            self.rehash(2 * (self.mask + 1))
        reserve(&self.text, &self.text_capacity, end + 8, 1)
        reserve(&self.offsets, &self.offsets_capacity, self.size + 2, sizeof(int64_t))
        memcpy(self.text + self.offsets[self.size], word.text, word.length)
        self.size += 1
        self.offsets[self.size] = end
        occupy(self, self.size - 1)
        return self.size - 1

    cdef int rehash(self, Py_ssize_t slot_count) except -1 nogil:
        cdef Slot* slots = <Slot*>calloc(slot_count, sizeof(Slot))
        cdef Py_ssize_t id
        if slots == NULL:
            raise MemoryError
        free(self.slots)
        self.slots = slots
        self.mask = slot_count - 1
        for id in range(self.size):
            occupy(self, id)
        return 0


cdef inline void expect(Vocabulary words, Word word) noexcept nogil:
    prefetch(&words.slots[hash_word(word) & words.mask])


cdef inline void occupy(Vocabulary words, int32_t id) noexcept nogil:
    cdef Word word = word_at(words, id)
    cdef Slot* slot = slot_of(words, word)
    slot.head = eight_bytes(word.text, word.length)
    slot.length = word.length
    slot.number = id + 1
