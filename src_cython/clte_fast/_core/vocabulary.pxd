# Words and their dense ids, in a hash table with linear probing.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy


cdef struct Slot:
    uint64_t head  # the first eight bytes, so that a short word is matched without its text
    uint32_t length
    int32_t number  # the id plus one; zero marks a free slot


cdef struct Word:
    const uint8_t* text  # readable for eight bytes past its end
    Py_ssize_t length


@cython.final
cdef class Vocabulary:
    cdef uint8_t* text
    cdef int64_t* offsets
    cdef Slot* slots
    cdef Py_ssize_t size, text_capacity, offsets_capacity
    cdef uint64_t mask

    cdef int32_t insert(self, Word word) except -1 nogil
    cdef int rehash(self, Py_ssize_t slot_count) except -1 nogil


cdef inline uint64_t mix(uint64_t bits) noexcept nogil:
    """Scramble 64 bits. Stored models hold the results, so this must never change."""
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15ULL
    bits = (bits ^ bits >> 29) * 0xD1B54A32D192ED03ULL
    return bits ^ bits >> 32


cdef inline uint64_t eight_bytes(const uint8_t* text, Py_ssize_t left) noexcept nogil:
    cdef uint64_t bits = 0
    memcpy(&bits, text, 8)
    return bits & ~0ULL >> 8 * (8 - min(left, 8)) if left else 0


cdef inline uint64_t hash_word(Word word) noexcept nogil:
    cdef uint64_t bits = mix(eight_bytes(word.text, word.length))
    cdef Py_ssize_t at = 8
    while at < word.length:
        bits = mix(bits ^ eight_bytes(word.text + at, word.length - at))
        at += 8
    return bits


cdef inline Word word_at(Vocabulary words, Py_ssize_t id) noexcept nogil:
    cdef Word word
    word.text = words.text + words.offsets[id]
    word.length = words.offsets[id + 1] - words.offsets[id]
    return word


cdef inline Slot* slot_of(Vocabulary words, Word word) noexcept nogil:
    """The word's slot, or the free one where it belongs."""
    cdef uint64_t head = eight_bytes(word.text, word.length), at = hash_word(word)
    cdef Slot* slot
    while True:
        slot = &words.slots[at & words.mask]
        if slot.head == head and slot.length == word.length and (
            word.length <= 8 or memcmp(
                words.text + words.offsets[slot.number - 1], word.text, word.length
            ) == 0
        ) or slot.number == 0:
            return slot
        at += 1


cdef inline int32_t find_word(Vocabulary words, Word word) noexcept nogil:
    return slot_of(words, word).number - 1


cdef inline int32_t add_word(Vocabulary words, Word word) except -1 nogil:
    cdef int32_t id = find_word(words, word)
    return id if id >= 0 else words.insert(word)
