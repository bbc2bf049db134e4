"""WordNet similarity of two words: the best over their senses of the same part of speech.

    Resnik            IC(s), for the common ancestor s with the most information content
    Lin               2 IC(s) / (IC(a) + IC(b))
    Jiang-Conrath     1 / (IC(a) + IC(b) - 2 IC(s))
    Leacock-Chodorow  1 - log(path + 1) / log(2 * the taxonomy's depth)
    Wu-Palmer         2 depth(s) / (path(a, s) + path(b, s) + 2 depth(s)), for the deepest s

The first four need no pairs of senses. A word's profile lists every ancestor of any of its senses,
with the fewest steps and the least IC of a sense below it, and one merge of two profiles finds the
best. Wu-Palmer picks its ancestor for each pair of senses, so it visits them all.

NLTK settles the details: all but nouns get one artificial root, infinity is 1e300, and ties for
the deepest ancestor go to the first sense itself, then to the root, then to the first by name.
"""

cimport cython
from cpython.tuple cimport PyTuple_GET_ITEM
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.math cimport log
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from clte_fast._core.ragged cimport Rows, check_offsets, row, row_length, rows_of
from clte_fast._core.simd cimport prefetch
from clte_fast._core.vocabulary cimport Vocabulary, Word, hash_word, word_at

import numpy as np

MEASURES = ("res", "lin", "jcn", "lch", "wup")
# `place` holds a part of speech (2 bits), a synset (22) and steps (8). The others index `levels`.
ANCESTOR = np.dtype([("place", "u4"), ("own", "u2"), ("least", "u2")])


cdef struct Ancestor:
    uint32_t place
    uint16_t own, least


cdef struct Synset:  # the columns of `facts`
    int32_t part, min_depth, max_depth, name_rank


cdef enum:
    RESNIK, LIN, JIANG_CONRATH, LEACOCK_CHODOROW, WU_PALMER


cdef enum:
    NOUN = 0
    ROOT = -1
    FAR = 1 << 20
    ENTRY_BITS = 20
    # Longer than any of WordNet's words.
    WORD_BYTES = 120
    # How many words ahead memory is asked for. Cache misses are most of the cost.
    AHEAD = 8


cdef double INFINITE = 1e300


def index_forms(Vocabulary forms not None, const int32_t[::1] entries not None):
    """A hash table whose slots hold a form's hash above its entry plus one, and no text."""
    if entries.shape[0] != forms.size or np.max(entries, initial=0) + 1 >= 1 << ENTRY_BITS:
        raise ValueError("each form needs an entry of at most 20 bits")
    table = np.zeros(1 << (3 * int(forms.size) // 2).bit_length(), np.uint64)
    cdef uint64_t[::1] slots = table
    cdef uint64_t code, at, mask = slots.shape[0] - 1
    cdef Py_ssize_t k
    for k in range(forms.size):
        at = code = hash_word(word_at(forms, k))
        while slots[at & mask]:
            at += 1
        slots[at & mask] = code >> ENTRY_BITS << ENTRY_BITS | entries[k] + 1
    return table


cdef uint64_t hash_of(word) except? 0:
    """Case is ignored, and spaces stand for underscores."""
    cdef uint8_t[WORD_BYTES + 8] plain
    cdef Py_ssize_t k, size
    cdef const char* text = PyUnicode_AsUTF8AndSize(word, &size)
    cdef uint64_t bits, ascii, capitals, spaces, ones = 0x0101010101010101
    size = min(size, WORD_BYTES)
    memcpy(plain, text, size)
    # Eight letters at a time: a sum's top bit tells whether a letter passes a bound.
    for k in range(0, size, 8):
        memcpy(&bits, plain + k, 8)
        ascii = bits & 0x7F * ones
        capitals = (ascii + (0x80 - c"A") * ones) & ~(ascii + (0x7F - c"Z") * ones)
        spaces = ~((ascii ^ c" " * ones) + 0x7F * ones)
        bits ^= (capitals & ~bits & 0x80 * ones) >> 2
        bits ^= ((spaces & ~bits & 0x80 * ones) >> 7) * (c" " ^ c"_")
        memcpy(plain + k, &bits, 8)
    return hash_word(Word(&plain[0], size))


@cython.final
cdef class Taxonomy:
    cdef const uint64_t[::1] slots
    cdef const Ancestor[::1] profiles
    # Rows 2e and 2e + 1 are entry e's profile.
    cdef const int64_t[::1] starts
    cdef const double[::1] levels
    cdef Rows senses, ancestors
    cdef const uint8_t[::1] steps
    cdef const Synset* synsets
    cdef double scales[4]
    cdef object arrays

    def __cinit__(
        self,
        const uint64_t[::1] slots not None,
        profiles,
        const double[::1] levels not None,
        senses,
        ancestors,
        const uint8_t[::1] steps not None,
        const int32_t[:, ::1] facts not None,
        depths,
    ):
        cdef Py_ssize_t count = facts.shape[0]
        self.slots, self.levels, self.steps = slots, levels, steps
        self.profiles, self.starts = profiles.values, profiles.offsets
        self.senses, self.ancestors = rows_of(senses, count), rows_of(ancestors, count)
        check_offsets(self.starts, len(profiles.values))
        if not (
            0 < count == self.ancestors.count
            and facts.shape[1] == 4
            and steps.shape[0] == len(ancestors.values)
            and self.starts.shape[0] == 2 * self.senses.count + 1
            and levels.shape[0] == 1 << 16
            and int(slots.size).bit_count() == 1
            and not np.all(slots)
        ):
            raise ValueError("the arrays do not belong together")
        self.synsets = <const Synset*>&facts[0, 0]
        self.scales = [1 / log(2 * depth) for depth in depths]
        self.arrays = senses, ancestors, facts

    def find(self, words):
        """Each word's entry, or -1. The words are strings, or a Vocabulary."""
        cdef Vocabulary known = words if isinstance(words, Vocabulary) else None
        cdef tuple strings = tuple(words) if known is None else ()
        cdef Py_ssize_t k, count = len(strings) if known is None else known.size
        found = np.empty(count, np.int32)
        cdef int32_t[::1] entries = found
        cdef uint64_t[::1] codes = np.zeros(count + 2 * AHEAD, np.uint64)
        for k in range(count):
            if k + AHEAD < len(strings):
                prefetch(<char*>PyTuple_GET_ITEM(strings, k + AHEAD) + 56)
            codes[k] = hash_of(strings[k]) if known is None else hash_word(word_at(known, k))
        with nogil:
            for k in range(count):
                prefetch(&self.slots[codes[k + 2 * AHEAD] & self.slots.shape[0] - 1])
                entries[k] = self.entry_of(codes[k])
        return found

    def compare(self, int measure, int parts, const int32_t[::1] a, const int32_t[::1] b):
        """Compare entries pair by pair, in the parts of speech whose bits are set."""
        if a is None or b is None or a.shape[0] != b.shape[0]:
            raise ValueError("there must be as many first words as second words")
        results = np.empty(a.shape[0])
        cdef double[::1] out = results
        cdef Py_ssize_t k
        with nogil:
            for k in range(a.shape[0]):
                if k + 2 * AHEAD < a.shape[0]:
                    self.announce(a[k + 2 * AHEAD], a[k + AHEAD])
                    self.announce(b[k + 2 * AHEAD], b[k + AHEAD])
                out[k] = self.best(measure, parts, a[k], b[k])
        return results

    def compare_words(self, int measure, int parts, first, second):
        cdef uint64_t a = hash_of(first), b = hash_of(second)
        return self.best(measure, parts, self.entry_of(a), self.entry_of(b))

    cdef inline int32_t entry_of(self, uint64_t code) noexcept nogil:
        cdef uint64_t at = code, mask = self.slots.shape[0] - 1
        while self.slots[at & mask] and (self.slots[at & mask] ^ code) >> ENTRY_BITS:
            at += 1
        return <int32_t>(self.slots[at & mask] & (1 << ENTRY_BITS) - 1) - 1

    cdef inline void announce(self, uint32_t later, uint32_t sooner) noexcept nogil:
        """Start loading one coming entry's place, and another's profile."""
        cdef Py_ssize_t line
        if later < self.senses.count:
            prefetch(&self.starts[2 * later])
        if sooner < self.senses.count and self.starts[2 * sooner] < self.profiles.shape[0]:
            for line in range(4):
                prefetch(<const char*>&self.profiles[self.starts[2 * sooner]] + 64 * line)

    cdef double best(self, int measure, int parts, uint32_t first, uint32_t second) noexcept nogil:
        if first >= self.senses.count or second >= self.senses.count:
            return 0
        if measure == WU_PALMER:
            return self.best_wu_palmer(parts, first, second)
        cdef Py_ssize_t i = self.starts[2 * first], i_end = self.starts[2 * first + 2]
        cdef Py_ssize_t j = self.starts[2 * second], j_end = self.starts[2 * second + 2]
        cdef Ancestor a, b
        cdef double best = 0
        while i < i_end and j < j_end:
            a, b = self.profiles[i], self.profiles[j]
            if a.place >> 8 == b.place >> 8 and parts >> (a.place >> 30) & 1:
                best = max(best, self.through(measure, a, b))
            i += a.place >> 8 <= b.place >> 8
            j += b.place >> 8 <= a.place >> 8
        return best

    cdef inline double through(self, int measure, Ancestor a, Ancestor b) noexcept nogil:
        """The similarity by way of one common ancestor."""
        if measure == LEACOCK_CHODOROW:
            return 1 - log((a.place & 255) + (b.place & 255) + 1) * self.scales[a.place >> 30]
        cdef double shared = self.levels[a.own]
        if measure == RESNIK:
            return shared
        cdef double first = self.levels[a.least], second = self.levels[b.least]
        if measure == LIN:
            return 2 * shared / (first + second) if first + second else 1
        if first + second == 2 * shared:
            return INFINITE
        return 1 / (first + second - 2 * shared) if first and second else 0

    cdef double best_wu_palmer(self, int parts, uint32_t first, uint32_t second) noexcept nogil:
        cdef double best = 0
        cdef Py_ssize_t i, j
        cdef int32_t a, b, part
        for i in range(row_length(&self.senses, first)):
            a = row(&self.senses, first)[i]
            part = self.synsets[a].part
            for j in range(row_length(&self.senses, second) if parts >> (part & 3) & 1 else 0):
                b = row(&self.senses, second)[j]
                if self.synsets[b].part == part:
                    best = max(best, self.wu_palmer(a, b))
        return best

    cdef inline double wu_palmer(self, int32_t a, int32_t b) noexcept nogil:
        cdef int32_t above, deepest = ROOT
        cdef int64_t key, best_key = -1 if self.synsets[a].part == NOUN else (1LL << 32) - 2
        cdef Py_ssize_t i
        for i in range(row_length(&self.ancestors, b)):
            above = row(&self.ancestors, b)[i]
            if self.steps_to(a, above) < FAR:
                key = (self.synsets[above].min_depth + 1LL) * (1LL << 32) - (
                    1 if above == a else 3LL + self.synsets[above].name_rank
                )
                if key > best_key:
                    best_key, deepest = key, above
        cdef double depth = 1 if deepest == ROOT else self.synsets[deepest].max_depth + 1.0
        return 2 * depth / (self.path(a, deepest) + self.path(b, deepest) + 2 * depth)

    cdef inline int steps_to(self, int32_t a, int32_t above) noexcept nogil:
        cdef Py_ssize_t at
        for at in range(self.ancestors.offsets[a], self.ancestors.offsets[a + 1]):
            if self.ancestors.values[at] == above:
                return self.steps[at]
        return FAR

    cdef inline int to_root(self, int32_t a) noexcept nogil:
        """Steps to the artificial root: one past the last ancestor, which is the farthest."""
        if self.synsets[a].part == NOUN or row_length(&self.ancestors, a) == 0:
            return FAR
        return self.steps[self.ancestors.offsets[a + 1] - 1] + 1

    cdef inline int path(self, int32_t a, int32_t top) noexcept nogil:
        """The shortest path to an ancestor, which may lead through one further up."""
        if top == ROOT:
            return self.to_root(a)
        cdef int shortest = self.to_root(a) + self.to_root(top)
        cdef Py_ssize_t at
        for at in range(self.ancestors.offsets[top], self.ancestors.offsets[top + 1]):
            if self.steps[at] < shortest:
                shortest = min(
                    shortest, self.steps[at] + self.steps_to(a, self.ancestors.values[at])
                )
        return shortest
