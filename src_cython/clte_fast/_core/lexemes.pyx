"""The back-off for rare words, from the corpus's own counts.

A rare word that is two commoner words joined is split (Koehn and Knight 2003). Any other rare
word stands for its stem: its first letters, without accents.
"""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset

from clte_fast._core.letters cimport DIGIT, LETTER, next_character
from clte_fast._core.simd cimport prefetch
from clte_fast._core.vocabulary cimport (
    Vocabulary, Word, add_word, find_word, hash_word, mix, word_at,
)

import numpy as np

cdef enum:
    STEM_ROOM = 64
    LONGEST_COMPOUND = 64  # bytes
    SHORTEST_COGNATE = 4
    TRIGRAMS = 1 << 15  # letter triples are hashed to this many
    SPELT_LETTERS = 32

LEXEME = np.dtype([
    ("pieces", [("signature", "u8"), ("unit", "i4"), ("identity", "i4")], 2),
    ("counts", "f4", 2), ("spelling", "f4", 2),
    ("piece_count", "i4"), ("kind", "i4"), ("length", "i4"), ("roles", "i4"),
])


@cython.final
cdef class Describer:
    cdef Vocabulary words, stems
    cdef const float[:, ::1] counts, trigrams
    cdef const int32_t[::1] word_units, stem_units
    cdef int stem_letters, shortest_part
    cdef float split_below

    def __cinit__(
        self, Vocabulary words not None, counts not None, word_units not None,
        Vocabulary stems not None, stem_units not None, trigrams not None,
        int stem_letters, int shortest_part, float split_below,
    ):
        self.words, self.counts, self.word_units = words, counts, word_units
        self.stems, self.stem_units, self.trigrams = stems, stem_units, trigrams
        self.stem_letters, self.shortest_part = stem_letters, max(shortest_part, 1)
        self.split_below = split_below
        if (
            counts.shape != (words.size, 2)
            or len(word_units) != words.size
            or len(stem_units) != stems.size
            or trigrams.shape != (TRIGRAMS, 2)
        ):
            raise ValueError("the vocabulary's arrays do not fit together")

    def describe(
        self, Vocabulary words not None, const uint8_t[::1] kinds not None, lexemes,
        Py_ssize_t first, Py_ssize_t step,
    ):
        """Fill in `step` of the blank lexemes, one for each of `words`, from the first given."""
        cdef uint8_t[::1] raw = lexemes.view(np.uint8)
        cdef Py_ssize_t k, ahead, count = min(first + step, words.size, kinds.shape[0])
        if first < 0 or raw.shape[0] < count * <Py_ssize_t>sizeof(Lexeme):
            raise ValueError("each word needs a lexeme")
        with nogil:
            for k in range(first, count):
                if k + 16 < count:  # the model's vocabulary is far larger than the cache
                    ahead = hash_word(word_at(words, k + 16)) & self.words.mask
                    prefetch(self.words.slots + ahead)
                    ahead = self.find(word_at(words, k + 8))
                    if ahead >= 0:
                        prefetch(&self.counts[ahead, 0])
                        prefetch(&self.word_units[ahead])
                self.describe_word(word_at(words, k), kinds[k], <Lexeme*>&raw[0] + k)

    cdef void describe_word(self, Word word, int kind, Lexeme* out) noexcept nogil:
        cdef int32_t id = self.find(word)
        cdef uint8_t[STEM_ROOM] room
        cdef Word[2] halves
        cdef int32_t[SPELT_LETTERS + 1] trigrams
        cdef int k, side, count = trigrams_of(word, trigrams)
        for k in range(count):
            for side in range(2):
                out.spelling[side] += self.trigrams[trigrams[k], side] / count
        out.kind = kind
        out.piece_count = 1
        out.length = spell(word, &out.pieces[0])
        if kind != LETTER:
            out.pieces[0].signature = 0
        if kind == DIGIT:
            spell(short_year(word), &out.pieces[1])
        if id >= 0:
            out.counts[0], out.counts[1] = self.counts[id, 0], self.counts[id, 1]
        if (
            kind == LETTER
            and out.counts[0] + out.counts[1] < self.split_below
            and self.split(word, out.length, out.counts[0] + out.counts[1], halves)
        ):
            out.piece_count = 2
            for k in range(2):
                spell(halves[k], &out.pieces[k])
                out.pieces[k].unit = self.word_units[self.find(halves[k])]
        elif id >= 0:
            out.pieces[0].unit = self.word_units[id]
        else:
            id = find_word(self.stems, stem_of(word, kind, self.stem_letters, room))
            out.pieces[0].unit = self.stem_units[id] if 0 <= id < self.stem_units.shape[0] else 0

    cdef bint split(self, Word word, int letters, float count, Word* halves) noexcept nogil:
        """Find the two words of one language, with at most a linking letter between them, whose
        counts have the highest geometric mean, if that is above the whole word's count."""
        if letters < 2 * self.shortest_part or word.length > LONGEST_COMPOUND:
            return False
        cdef Py_ssize_t[LONGEST_COMPOUND + 1] starts
        cdef Py_ssize_t at = 0, k, gap, side
        cdef float floor = (count + 1) * (count + 1), best = floor, product
        cdef Word head, tail
        cdef int32_t head_id, tail_id
        letters = 0
        while at < word.length:
            starts[letters] = at
            letters += not is_accent(next_character(word.text, &at, word.length))
        for k in range(self.shortest_part, letters - self.shortest_part + 1):
            tail = Word(word.text + starts[k], word.length - starts[k])
            tail_id = self.find(tail)
            if tail_id < 0:
                continue
            for gap in range(1 + (k > self.shortest_part)):
                head = Word(word.text, starts[k - gap])
                head_id = self.find(head)
                for side in range(2 * (head_id >= 0)):
                    product = self.counts[head_id, side] * self.counts[tail_id, side]
                    if product > best and min(
                        self.counts[head_id, side], self.counts[tail_id, side]
                    ) > count + 4:
                        best, halves[0], halves[1] = product, head, tail
        return best > floor

    cdef inline int32_t find(self, Word word) noexcept nogil:
        """A word added to the vocabulary after training counts as unknown."""
        cdef int32_t id = find_word(self.words, word)
        return id if id < self.word_units.shape[0] else -1


def stems_of(Vocabulary words not None, const uint8_t[::1] kinds not None, int letters):
    """The vocabulary of the words' stems, and each word's id in it."""
    cdef Vocabulary stems = Vocabulary()
    found = np.empty(min(words.size, kinds.shape[0]), np.int32)
    cdef int32_t[::1] ids = found
    cdef uint8_t[STEM_ROOM] room
    cdef Py_ssize_t k
    with nogil:
        for k in range(ids.shape[0]):
            ids[k] = add_word(stems, stem_of(word_at(words, k), kinds[k], letters, room))
    return stems, found


def count_trigrams(Vocabulary words not None, const float[:, ::1] weights not None):
    """For each side, the total weight of the words that have each letter triple."""
    found = np.zeros((TRIGRAMS, 2))
    cdef double[:, ::1] totals = found
    cdef int32_t[SPELT_LETTERS + 1] trigrams
    cdef Py_ssize_t id, k, side
    if weights.shape[0] != words.size or weights.shape[1] != 2:
        raise ValueError("each word needs two weights")
    with nogil:
        for id in range(weights.shape[0]):
            for k in range(trigrams_of(word_at(words, id), trigrams)):
                for side in range(2):
                    totals[trigrams[k], side] += weights[id, side]
    return found


cdef inline int trigrams_of(Word word, int32_t* out) noexcept nogil:
    """Hash each letter, and the word's end, with the two letters before it."""
    cdef Py_ssize_t at = 0
    cdef uint64_t window = 0
    cdef int count = 0
    while at < word.length and count < SPELT_LETTERS:
        window = window << 21 | next_character(word.text, &at, word.length)
        out[count] = mix(window << 1) & TRIGRAMS - 1
        count += 1
    out[count] = mix(window << 22) & TRIGRAMS - 1
    return count + 1


cdef inline Word short_year(Word number) noexcept nogil:
    """1970 is also written 70. Any other number stays as it is."""
    if number.length == 4 and number.text[0] * 256 + number.text[1] in (0x3139, 0x3230):
        return Word(number.text + 2, 2)
    return number


cdef inline bint is_accent(uint32_t code) noexcept nogil:
    return 0x300 <= code < 0x370


cdef Word stem_of(Word word, int kind, int letters, uint8_t* room) noexcept nogil:
    cdef Py_ssize_t at = 0, before, length = 0
    if kind != LETTER:
        return word
    memset(room, 0, STEM_ROOM)
    while at < word.length and letters and length < STEM_ROOM - 12:
        before = at
        if not is_accent(next_character(word.text, &at, word.length)):
            memcpy(room + length, word.text + before, at - before)
            length += at - before
            letters -= 1
    return Word(room, length)


cdef int spell(Word word, Piece* piece) noexcept nogil:
    """Fill in what follows from the letters alone, and return their number."""
    cdef Py_ssize_t at = 0
    cdef uint64_t previous = 0, code, signature = 0
    cdef int letters = 0
    while at < word.length:
        code = next_character(word.text, &at, word.length)
        if not is_accent(code):
            letters += 1
            if code != previous:
                signature |= 1ULL << (mix(previous << 32 | code) & 63)
            previous = code
    piece.signature = signature if letters >= SHORTEST_COGNATE else 0
    piece.identity = hash_word(word) >> 33
    return letters
