"""WordNet similarity of two words: the best over their senses of the same part of speech.

    Resnik            IC(s), for the common ancestor s with the most information content
    Lin               2 IC(s) / (IC(a) + IC(b))
    Jiang-Conrath     1 / (IC(a) + IC(b) - 2 IC(s))
    Leacock-Chodorow  1 - log(path + 1) / log(2 * the taxonomy's depth)
    Wu-Palmer         2 depth(s) / (path(a, s) + path(b, s) + 2 depth(s)), for the deepest s

NLTK settles the details: all but nouns get one artificial root, infinity is 1e300, and ties for
the deepest ancestor go to the first sense itself, then to the root, then to the first by name.
Each synset lists all its ancestors, so a pair of senses costs one scan of a short list.
"""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.math cimport log
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy

from clte_fast._core.ragged cimport Rows, check_ids, row, row_length, rows_of
from clte_fast._core.simd cimport prefetch
from clte_fast._core.vocabulary cimport Vocabulary, Word, find_word

import numpy as np

MEASURES = ("res", "lin", "jcn", "lch", "wup")


cdef enum:
    RESNIK, LIN, JIANG_CONRATH, LEACOCK_CHODOROW, WU_PALMER


cdef enum:
    NOUN = 0
    PARTS = 4
    ROOT = -1
    FAR = 1 << 20
    # Longer than any of WordNet's words.
    WORD_BYTES = 120


cdef double INFINITE = 1e300


cdef struct Synset:  # the columns of `facts`
    int32_t part, min_depth, max_depth, name_rank


@cython.final
cdef class Taxonomy:
    """Each word form's entry, each entry's senses, and each synset's ancestors with their steps."""

    cdef Vocabulary forms
    cdef Rows senses, ancestors
    cdef const int32_t[::1] entries
    cdef const uint8_t[::1] steps
    cdef const double[::1] content
    cdef const Synset* synsets
    cdef double scales[PARTS]
    cdef object arrays

    def __cinit__(
        self,
        Vocabulary forms not None,
        const int32_t[::1] entries not None,
        senses,
        ancestors,
        const uint8_t[::1] steps not None,
        const int32_t[:, ::1] facts not None,
        const double[::1] content not None,
        depths,
    ):
        cdef Py_ssize_t count = facts.shape[0]
        self.senses, self.ancestors = rows_of(senses, count), rows_of(ancestors, count)
        check_ids(entries, self.senses.count)
        check_ids(np.ascontiguousarray(facts[:, 0]), PARTS)
        if not (
            0 < count == self.ancestors.count == content.shape[0]
            and facts.shape[1] == 4
            and steps.shape[0] == len(ancestors.values)
        ):
            raise ValueError("the arrays do not belong together")
        self.forms, self.entries, self.steps, self.content = forms, entries, steps, content
        self.synsets = <const Synset*>&facts[0, 0]
        self.scales = [1 / log(2 * depth) for depth in depths]
        self.arrays = senses, ancestors, facts

    def find(self, words):
        """Each word's entry, or -1. Case is ignored, and spaces stand for underscores."""
        cdef tuple fixed = tuple(words)
        found = np.empty(len(fixed), np.int32)
        cdef int32_t[::1] out = found
        cdef Py_ssize_t k
        for k in range(out.shape[0]):
            out[k] = self.form_of(fixed[k])
        # A pass of its own lets the processor overlap the cache misses.
        for k in range(out.shape[0]):
            out[k] = self.entry_of(out[k])
        return found

    def compare(self, int measure, int parts, const int32_t[::1] a, const int32_t[::1] b):
        """Compare entries pair by pair, in the parts of speech whose bits are set."""
        if a is None or b is None or a.shape[0] != b.shape[0]:
            raise ValueError("there must be as many first words as second words")
        results = np.empty(a.shape[0])
        cdef double[::1] out = results
        cdef Py_ssize_t k
        cdef uint8_t* marks = self.new_marks()
        with nogil:
            for k in range(a.shape[0]):
                if k + 8 < a.shape[0]:
                    self.announce(a[k + 8], a[k + 4])
                    self.announce(b[k + 8], b[k + 4])
                out[k] = self.best(measure, parts, a[k], b[k], marks)
        PyMem_Free(marks)
        return results

    def compare_words(self, int measure, int parts, first, second):
        cdef int32_t a = self.entry_of(self.form_of(first)), b = self.entry_of(self.form_of(second))
        cdef uint8_t* marks = self.new_marks()
        cdef double value = self.best(measure, parts, a, b, marks)
        PyMem_Free(marks)
        return value

    cdef int32_t form_of(self, word) except -2:
        cdef uint8_t[WORD_BYTES + 8] plain
        cdef Py_ssize_t k, size
        cdef const char* text = PyUnicode_AsUTF8AndSize(word, &size)
        if size > WORD_BYTES:
            return -1
        memcpy(plain, text, size)
        for k in range(size):
            if c"A" <= plain[k] <= c"Z":
                plain[k] += c"a" - c"A"
            elif plain[k] == c" ":
                plain[k] = c"_"
        return find_word(self.forms, Word(&plain[0], size))

    cdef inline int32_t entry_of(self, int32_t form) noexcept nogil:
        return self.entries[form] if 0 <= form < self.entries.shape[0] else -1

    cdef inline bint knows(self, int32_t entry) noexcept nogil:
        return 0 <= entry < self.senses.count and row_length(&self.senses, entry) > 0

    cdef inline void announce(self, int32_t later, int32_t sooner) noexcept nogil:
        """Start loading what two coming entries will need."""
        if self.knows(later):
            prefetch(self.synsets + row(&self.senses, later)[0])
            prefetch(self.ancestors.offsets + row(&self.senses, later)[0])
        if self.knows(sooner):
            prefetch(row(&self.ancestors, row(&self.senses, sooner)[0]))

    cdef uint8_t* new_marks(self) except NULL:
        """For each synset, one more than its steps above the sense at hand, or 0."""
        cdef uint8_t* marks = <uint8_t*>PyMem_Calloc(self.ancestors.count, 1)
        if marks == NULL:
            raise MemoryError
        return marks

    cdef inline void mark(self, int32_t a, uint8_t* marks, bint on) noexcept nogil:
        cdef Py_ssize_t at
        for at in range(self.ancestors.offsets[a], self.ancestors.offsets[a + 1]):
            marks[self.ancestors.values[at]] = self.steps[at] + 1 if on else 0

    cdef double best(
        self, int measure, int parts, int32_t first, int32_t second, uint8_t* marks
    ) noexcept nogil:
        cdef double value, best = 0
        cdef Py_ssize_t i, j
        cdef int32_t a, b, part
        if not (self.knows(first) and self.knows(second)):
            return 0
        for i in range(row_length(&self.senses, first)):
            a = row(&self.senses, first)[i]
            part = self.synsets[a].part
            if not parts >> part & 1:
                continue
            self.mark(a, marks, True)
            for j in range(row_length(&self.senses, second)):
                b = row(&self.senses, second)[j]
                if self.synsets[b].part != part:
                    continue
                if measure == LEACOCK_CHODOROW:
                    value = 1 - log(self.path(a, b, marks) + 1) * self.scales[part]
                elif measure == WU_PALMER:
                    value = self.wu_palmer(a, b, marks)
                else:
                    value = self.by_content(measure, a, b, marks)
                best = max(best, value)
            self.mark(a, marks, False)
        return best

    cdef inline double by_content(
        self, int measure, int32_t a, int32_t b, const uint8_t* marks
    ) noexcept nogil:
        cdef double shared = 0, total
        cdef Py_ssize_t at
        cdef int32_t above
        for at in range(self.ancestors.offsets[b], self.ancestors.offsets[b + 1]):
            above = self.ancestors.values[at]
            # Selecting the index, not the value, needs no branch and loads no unshared synset.
            shared = max(shared, self.content[above * (marks[above] != 0)] * (marks[above] != 0))
        if measure == RESNIK:
            return shared
        total = self.content[a] + self.content[b]
        if measure == LIN:
            return 2 * shared / total if total else 1
        if a != b and (self.content[a] == 0 or self.content[b] == 0):
            return 0
        return 1 / (total - 2 * shared) if total != 2 * shared else INFINITE

    cdef inline int to_root(self, int32_t a) noexcept nogil:
        """Steps to the artificial root: one past the last ancestor, which is the farthest."""
        if self.synsets[a].part == NOUN or row_length(&self.ancestors, a) == 0:
            return FAR
        return self.steps[self.ancestors.offsets[a + 1] - 1] + 1

    cdef inline int path(self, int32_t a, int32_t b, const uint8_t* marks) noexcept nogil:
        """The shortest path through a common ancestor. Those of `a` are marked."""
        cdef int above, shortest
        cdef Py_ssize_t at
        if b == ROOT:
            return self.to_root(a)
        shortest = self.to_root(a) + self.to_root(b)
        for at in range(self.ancestors.offsets[b], self.ancestors.offsets[b + 1]):
            above = marks[self.ancestors.values[at]]
            shortest = min(shortest, (above - 1 & FAR - 1) + self.steps[at])
        return shortest

    cdef inline double wu_palmer(self, int32_t a, int32_t b, uint8_t* marks) noexcept nogil:
        cdef int32_t above, deepest = ROOT
        cdef long long key, best_key = -1 if self.synsets[a].part == NOUN else (1LL << 32) - 2
        cdef Py_ssize_t at
        cdef int depth, steps
        for at in range(self.ancestors.offsets[b], self.ancestors.offsets[b + 1]):
            above = self.ancestors.values[at]
            if marks[above]:
                key = (<long long>self.synsets[above].min_depth + 1) * (1LL << 32) - (
                    1 if above == a else 3LL + self.synsets[above].name_rank
                )
                if key > best_key:
                    best_key, deepest = key, above
        depth = 1 if deepest == ROOT else self.synsets[deepest].max_depth + 1
        steps = self.path(a, deepest, marks) + self.path_up(b, deepest)
        return 2.0 * depth / (steps + 2 * depth)

    cdef inline int path_up(self, int32_t b, int32_t top) noexcept nogil:
        """`path` to an ancestor, without marks. It may be shorter through one further up."""
        cdef int shortest = self.to_root(b)
        cdef Py_ssize_t i, j
        if top == ROOT:
            return shortest
        shortest += self.to_root(top)
        for i in range(self.ancestors.offsets[b], self.ancestors.offsets[b + 1]):
            # Ancestors come nearest first.
            if self.steps[i] >= shortest:
                break
            for j in range(self.ancestors.offsets[top], self.ancestors.offsets[top + 1]):
                if self.ancestors.values[i] == self.ancestors.values[j]:
                    shortest = min(shortest, self.steps[i] + self.steps[j])
        return shortest
