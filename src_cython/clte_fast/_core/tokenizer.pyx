"""UTF-8 text to word ids, in two linear passes: fold each character, then cut into tokens.

A token is a run of letters, a number in canonical form, or one other character.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from clte_fast._core.letters cimport (
    ALPHABET_SIZE, DIGIT, IDEOGRAPH, LETTER, MARK, SPACE, SYMBOL, next_character,
)
from clte_fast._core.ragged cimport Rows, check_offsets, check_spans, row, row_length, rows_of
from clte_fast._core.vocabulary cimport Vocabulary, Word, add_word, hash_word, mix, word_at

import numpy as np

cdef extern from "Python.h" nogil:
    bint is_space "Py_UNICODE_ISSPACE"(Py_UCS4 character)

cdef enum:
    MOST_TOKENS = 2000
    MOST_BYTES = 100_000
    MARGIN = 16  # spaces around a folded text, so that looking about needs no bounds check
    LONGEST_FOLD = 36
    # Where a token is: not recorded, in characters, or in fields between white space.
    NOWHERE = 0
    CHARACTERS = 1
    FIELDS = 2

MAX_TOKENS = MOST_TOKENS
MAX_BYTES = MOST_BYTES
CODE_POINTS = ALPHABET_SIZE
CLASSES = {
    "space": SPACE, "letter": LETTER, "mark": MARK, "digit": DIGIT, "symbol": SYMBOL,
    "ideograph": IDEOGRAPH,
}


cdef struct Folded:  # one text after folding; each array has an entry per byte
    uint8_t* text
    uint8_t* classes
    int32_t* origins
    Py_ssize_t length


@cython.final
cdef class Alphabet:
    """What each character folds to, as UTF-8, and the class of each of those bytes."""

    cdef const uint8_t[::1] text, classes
    cdef const int64_t[::1] offsets
    cdef uint8_t ascii_text[128]
    cdef uint8_t ascii_classes[128]

    def __cinit__(self, text not None, classes not None, offsets not None):
        self.text, self.classes, self.offsets = text, classes, offsets
        if (
            check_offsets(self.offsets, min(len(text), len(classes))) > LONGEST_FOLD
            or len(offsets) != ALPHABET_SIZE + 1
            or self.offsets[128] != 128
        ):
            raise ValueError("the alphabet's arrays do not fit together")
        memcpy(self.ascii_text, &self.text[0], 128)
        memcpy(self.ascii_classes, &self.classes[0], 128)

    def encode(self, texts, Vocabulary words not None, int positions):
        """Tokenise Texts, adding to `words`. Returns ids, offsets, spans, and which texts are
        too long; those get no tokens."""
        cdef const uint8_t[::1] data = texts.data or b" "
        cdef const int64_t[:] starts = texts.starts, ends = texts.ends
        cdef Py_ssize_t count = check_spans(starts, ends, data.shape[0])
        cdef Py_ssize_t k, size, longest = 0, room = MOST_TOKENS + 1
        for k in range(count):
            size = min(ends[k] - starts[k], MOST_BYTES)
            longest = max(longest, size)
            room += min(size, MOST_TOKENS)

        size = longest * LONGEST_FOLD + 2 * MARGIN
        cdef uint8_t[:, ::1] scratch = np.empty((3, size), np.uint8)
        cdef int32_t[::1] origins = np.empty(size, np.int32)
        cdef Folded folded = Folded(&scratch[0, MARGIN], &scratch[1, MARGIN], &origins[0], 0)
        memset(&scratch[0, 0], 0, MARGIN)
        memset(&scratch[1, 0], SPACE, MARGIN)

        id_array = np.empty(room, np.int32)
        span_array = np.empty((room if positions else 1, 2), np.int32)
        offset_array, too_long_array = np.zeros(count + 1, np.int64), np.zeros(count, np.uint8)
        cdef int32_t[::1] ids = id_array
        cdef int32_t[:, ::1] spans = span_array
        cdef int64_t[::1] offsets = offset_array
        cdef uint8_t[::1] too_long = too_long_array
        cdef Py_ssize_t found, used = 0
        with nogil:
            for k in range(count):
                size = ends[k] - starts[k]
                found = MOST_TOKENS + 1
                if size <= MOST_BYTES:
                    self.fold(&data[0] + starts[k], size, positions, &folded)
                    if used + min(folded.length, MOST_TOKENS + 1) > room:
                        with gil:  # only ligatures give more tokens than bytes
                            room = 2 * room + MOST_TOKENS
                            ids = id_array = np.resize(id_array, room)
                            spans = span_array = np.resize(span_array, (room, 2))
                    found = cut(&folded, words, &scratch[2, 0], &ids[0] + used,
                                &spans[0, 0] + 2 * used if positions else NULL)
                too_long[k] = found > MOST_TOKENS
                used += 0 if too_long[k] else found
                offsets[k + 1] = used
        return id_array[:used], offset_array, span_array[:used], too_long_array.view(np.bool_)

    def kinds(self, Vocabulary words not None):
        """The class of each word: that of its first character."""
        found = np.zeros(words.size, np.uint8)
        cdef uint8_t[::1] kinds = found
        cdef Py_ssize_t id
        with nogil:
            for id in range(kinds.shape[0]):
                kinds[id] = self.kind(word_at(words, id))
        return found

    def fingerprints(self, tokens):
        """A hash of each pair's words. Numbers and symbols do not count, so that the many
        variants of one piece of boilerplate are the same pair. Also whether the two sides have
        the same words."""
        cdef Vocabulary words = <Vocabulary?>tokens.words
        cdef Rows[2] sides = [
            rows_of(tokens.source, words.size), rows_of(tokens.target, words.size)
        ]
        found = np.zeros(min(sides[0].count, sides[1].count), np.uint64)
        cdef uint64_t[::1] prints = found, hashes = np.zeros(words.size, np.uint64)
        copies = np.zeros(len(found), np.uint8)
        cdef uint8_t[::1] same = copies
        cdef Py_ssize_t k, at, side
        cdef uint64_t word
        cdef uint64_t[2] bits
        with nogil:
            for k in range(hashes.shape[0]):
                if self.kind(word_at(words, k)) in (LETTER, IDEOGRAPH):
                    hashes[k] = hash_word(word_at(words, k)) | 1
            for k in range(prints.shape[0]):
                for side in range(2):
                    bits[side] = 1
                    for at in range(row_length(&sides[side], k)):
                        word = hashes[row(&sides[side], k)[at]]
                        bits[side] = bits[side] * (word | 1) + (word >> 7)
                prints[k] = mix(mix(bits[0]) + bits[1])
                same[k] = bits[0] == bits[1]
        return found, copies.view(np.bool_)

    cdef uint8_t kind(self, Word word) noexcept nogil:
        cdef Py_ssize_t at = 0
        cdef uint32_t code = next_character(word.text, &at, word.length) if word.length else 32
        if code >= ALPHABET_SIZE:
            return IDEOGRAPH
        if self.offsets[code] == self.offsets[code + 1]:
            return SPACE
        return LETTER if self.classes[self.offsets[code]] == MARK else self.classes[
            self.offsets[code]
        ]

    cdef void fold(
        self, const uint8_t* text, Py_ssize_t size, int positions, Folded* folded
    ) noexcept nogil:
        cdef uint8_t* out = folded.text
        cdef uint8_t* classes = folded.classes
        cdef Py_ssize_t at = 0, length = 0, first, before, k
        cdef int32_t position = -1
        cdef uint32_t code
        cdef bint blank, after_blank = True
        while at < size:
            code, first, before = text[at], at, length
            if code < 128:
                out[length] = self.ascii_text[code]
                classes[length] = self.ascii_classes[code]
                at += 1
                length += 1
            else:
                code = next_character(text, &at, size)
                if code < ALPHABET_SIZE:
                    for k in range(self.offsets[code], self.offsets[code + 1]):
                        out[length] = self.text[k]
                        classes[length] = self.classes[k]
                        length += 1
                elif code >> 16 != 0xE:  # plane 14 is invisible tags
                    for k in range(first, at):
                        out[length] = text[k]
                        classes[length] = IDEOGRAPH if k == first else MARK
                        length += 1
            if positions:
                blank = positions == FIELDS and code < 0x10000 and is_space(code)
                position += positions == CHARACTERS or after_blank & (not blank)
                after_blank = blank
                folded.origins[before] = position
                for k in range(before + 1, length):
                    folded.origins[k] = position
        memset(out + length, 0, MARGIN)
        memset(classes + length, SPACE, MARGIN)
        folded.length = length


cdef Py_ssize_t cut(
    const Folded* folded, Vocabulary words, uint8_t* spare, int32_t* ids, int32_t* spans
) except -1 nogil:
    """Write the text's ids and spans and return their count, stopping just past the limit."""
    cdef const uint8_t* classes = folded.classes
    cdef Py_ssize_t start, at = 0, count = 0
    cdef Word word
    while count <= MOST_TOKENS:
        at += classes[at] == SPACE
        while classes[at] == SPACE and at < folded.length:
            at += 1
        if at >= folded.length:
            break
        start = at
        if classes[at] == DIGIT:
            word.text = spare
            word.length = read_number(folded, &at, spare)
        else:
            at += 1
            if classes[start] <= MARK:
                while <uint8_t>(classes[at] - LETTER) <= MARK - LETTER:
                    at += 1
            else:
                while classes[at] == MARK:
                    at += 1
            word.text = folded.text + start
            word.length = at - start
        ids[count] = add_word(words, word)
        if spans != NULL:
            spans[2 * count] = folded.origins[start]
            spans[2 * count + 1] = folded.origins[at - 1] + 1
        count += 1
    return count


cdef Py_ssize_t read_number(const Folded* folded, Py_ssize_t* at, uint8_t* out) noexcept nogil:
    """Write the number at *at without its grouping and idle zeros, and with a point before its
    decimals or minutes: 1.250,50 is 1250.5. Each part of a chain like 07.06.2013 stands alone."""
    cdef const uint8_t* text = folded.text
    cdef Py_ssize_t start = at[0], end = digits_end(folded, start), length, decimals
    cdef bint chained = is_point(text[start - 1]) and folded.classes[start - 2] == DIGIT
    cdef uint8_t separator = text[end]
    cdef bint grouped = not chained and end - start <= 3 and text[start] != b"0" and (
        separator in b",.' "
    )
    while start + 1 < end and text[start] == b"0":
        start += 1
    length = end - start
    memcpy(out, text + start, length)
    while grouped and text[end] == separator and digits_end(folded, end + 1) == end + 4:
        memcpy(out + length, text + end + 1, 3)
        length += 3
        end += 4
    if not chained and continues(folded, end) and not continues(
        folded, digits_end(folded, end + 1)
    ):
        start, end = end + 1, digits_end(folded, end + 1)
        decimals = end - start
        while decimals and text[start + decimals - 1] == b"0":
            decimals -= 1
        if decimals:
            out[length] = b"."
            memcpy(out + length + 1, text + start, decimals)
            length += 1 + decimals
    at[0] = end
    return length


cdef inline Py_ssize_t digits_end(const Folded* folded, Py_ssize_t at) noexcept nogil:
    while folded.classes[at] == DIGIT:
        at += 1
    return at


cdef inline bint is_point(uint8_t character) noexcept nogil:
    return character in b".,:"


cdef inline bint continues(const Folded* folded, Py_ssize_t at) noexcept nogil:
    return is_point(folded.text[at]) and folded.classes[at + 1] == DIGIT
