"""A batch whose posteriors are those of IBM model 3 or 4, found by climbing from the HMM's."""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free, malloc

from clte_fast._core.cepts cimport (
    CLASSES, DISTANCES, FERTILITIES, FREQUENT, LONGEST, Search, Tables,
    climb, distort, empty, growth_from, has_room, join, placement, share_out,
)
from clte_fast._core.posteriors cimport Batch, Pair, Side
from clte_fast._core.simd cimport padded, vfill, vload, vstore

import numpy as np

cdef extern from *:
    "VECTORIZED(climb_pair)"
    void climb_pair_best(void* job) noexcept nogil

TABLES = np.dtype([
    ("fertility", "f4", (FREQUENT, FERTILITIES)),
    ("diagonal", "f4", (DISTANCES,)),
    ("head", "f4", (CLASSES + 1, CLASSES, DISTANCES)),
    ("rest", "f4", (CLASSES, DISTANCES)),
])
FREQUENT_UNITS, WORD_CLASSES = FREQUENT, CLASSES


@cython.final
cdef class Fertility:
    """What models 3 and 4 add to the HMM. Tables number s explain the words of side s, and
    classes[s] has a class for each frequent unit of that side. Model 0 is the HMM itself."""

    cdef const uint8_t[::1] tables
    cdef const int32_t[:, ::1] classes
    cdef int model
    cdef float p1, null_share, floor

    def __cinit__(self, tables not None, classes not None, int model, float p1, float null_share,
                  float floor):
        if (
            tables.dtype != TABLES or tables.shape != (2,) or classes.shape != (2, FREQUENT)
            or not 0 <= classes.min() <= classes.max() < CLASSES
            or not 0 < tables.view("f4").min() <= tables.view("f4").max() <= 1
            or model not in (0, 3, 4) or not (0 < p1 < 1 and 0 < null_share and 0 <= floor < 1)
        ):
            raise ValueError("not the parameters of IBM model 3 or 4")
        self.tables, self.classes = tables.view("u1"), classes.copy()
        self.model, self.p1, self.null_share, self.floor = model, p1, null_share, floor

    def batch(self, hmm, lexemes, source, target, counts=None):
        """Aligning the batch adds its expected counts to `counts`, an array like the tables."""
        cdef ClimbingBatch batch = ClimbingBatch(hmm, lexemes, source, target)
        if counts is not None:
            if counts.dtype != TABLES or counts.shape != (2,):
                raise ValueError("the counts must be laid out as the tables are")
            batch.counts, batch.counting = counts.view("u1"), True
        batch.fertility, batch.keep_counts = self, True
        batch.search = <Search*>malloc(sizeof(Search))
        if batch.search == NULL:
            raise MemoryError
        return batch


@cython.final
cdef class ClimbingBatch(Batch):
    """A direction that the models cannot explain keeps the HMM's posteriors: one with a side of
    over LONGEST pieces, or with more pieces than the highest fertility yields."""

    cdef Fertility fertility
    cdef Search* search
    cdef uint8_t[::1] counts
    cdef bint counting

    def __dealloc__(self):
        free(self.search)

    cdef int align(self, Py_ssize_t k, bint leave_out) except -1 nogil:
        if self.search == NULL:
            raise ValueError("the batch has no model; Fertility.batch makes one that has")
        if not Batch.align(self, k, leave_out):
            return 0
        climb_pair_best(<void*>self)
        return 1

    def problem(self, Py_ssize_t k, bint side):
        """For explaining one side of pair k: t over the word's unigram probability, with a row
        for each word and a last column for null; the cepts' rows of fertilities; and the cepts'
        and the words' classes."""
        cdef Search* s = self.posed(k, side)
        lexical = np.array(<float[:s.words, :s.stride]>&s.lexical[0])[:, :s.cepts + 1]
        classes = list(s.cept_classes)[:s.cepts], list(s.word_classes)[:s.words]
        return lexical, list(s.rows)[:s.cepts], *classes

    def likeliest(self, Py_ssize_t k, bint side):
        """Each word's cept where the climb ends. Null has the number after the last real cept."""
        cdef Search* s = self.posed(k, side)
        start_from(s, self.pair.posteriors[side])
        climb(s, sqrtf(s.floor))
        return list(s.cept_of)[:s.words]

    def probability(self, Py_ssize_t k, bint side, alignment):
        """That of the words and this alignment, over the words' unigram probabilities."""
        cdef Search* s = self.posed(k, side)
        cdef double product = (1 - <double>s.p1) ** s.words
        cdef int word, cept
        if len(alignment) != s.words:
            raise ValueError("each word needs a cept")
        for word in range(s.words):
            cept = alignment[word]
            if not 0 <= cept <= s.cepts:
                raise ValueError(f"there is no cept {cept}")
            if not has_room(s, cept):
                return 0.0
            product *= (&s.lexical[0] if s.model == 4 else &s.scores[0])[word * s.stride + cept]
            if s.model != 4 or cept == s.cepts:
                product *= growth_from(s, cept, s.fertilities[cept])
            join(s, word, cept)
        for cept in range(s.cepts):
            product *= placement(s, cept) if s.model == 4 else s.tables.fertility[s.rows[cept]][0]
        return product

    cdef Search* posed(self, Py_ssize_t k, int side) except NULL:
        if self.search == NULL or not (
            0 <= k < self.count and Batch.align(self, k, False) and pose(self, side != 0)
        ):
            raise IndexError(f"pair {k} is missing, or beyond these models")
        return self.search


cdef void climb_pair "climb_pair"(void* job) noexcept nogil:
    cdef Pair* pair = (<ClimbingBatch>job).pair
    cdef Search* s = (<ClimbingBatch>job).search
    cdef Tables* counts = NULL
    cdef Py_ssize_t side, i, j, m = pair.sides[0].length, n = pair.sides[1].length
    for side in range(2):
        if pose(<ClimbingBatch>job, side):
            start_from(s, pair.posteriors[side])
            if s.model:
                climb(s, sqrtf(s.floor))
            if (<ClimbingBatch>job).counting:
                counts = <Tables*>&(<ClimbingBatch>job).counts[0] + side
            share_out(s, pair.posteriors[side] if s.model else NULL, counts)
    for i in range(m):
        for j in range(n):
            pair.agreement[i * padded(n) + j] = (
                pair.posteriors[0][i * padded(n) + j] * pair.posteriors[1][j * padded(m) + i]
            )


cdef inline bint pose(ClimbingBatch batch, int side) noexcept nogil:
    """Set the search up to explain one side of the pair, with nothing aligned yet."""
    cdef const Side* words = &batch.pair.sides[side]
    cdef const Side* cepts = &batch.pair.sides[1 - side]
    cdef Search* s = batch.search
    cdef Py_ssize_t i, j, width = padded(cepts.length)
    cdef float smoothing = batch.model.settings.smoothing
    cdef float* line
    if max(words.length, cepts.length) > LONGEST or words.length > (FERTILITIES - 1) * cepts.length:
        return False
    s.tables = <const Tables*>&batch.fertility.tables[0] + side
    s.model, s.p1, s.floor = batch.fertility.model, batch.fertility.p1, batch.fertility.floor
    s.cepts, s.words, s.stride, s.found = cepts.length, words.length, padded(cepts.length + 1), 0
    for i in range(s.cepts):
        s.rows[i] = frequent(cepts.keys[i])
        s.cept_classes[i] = batch.fertility.classes[1 - side, s.rows[i]]
    for j in range(s.words):
        s.word_classes[j] = batch.fertility.classes[side, frequent(words.keys[j])]
        line = &s.lexical[j * s.stride]
        vstore(line + s.stride - 8, vfill(0))
        for i in range(0, width, 8):
            vstore(line + i, vload(cepts.inverse_totals + i) * (
                vload(batch.pair.counts[side] + j * width + i) * vfill(words.inverse_unigrams[j])
                + vfill(smoothing)
            ))
        line[s.cepts] = (1 - words.rates[j]) / batch.fertility.null_share
    distort(s)
    empty(s)
    return True


cdef inline int32_t frequent(int32_t key) noexcept nogil:
    return key >> 1 if key >> 1 < FREQUENT else 0


cdef inline void start_from(Search* s, const float* posteriors) noexcept nogil:
    """Give each word the cept that the HMM finds likeliest, of those that have room."""
    cdef int word, cept, best
    cdef const float* line
    cdef float null, top
    for word in range(s.words):
        line, null, best, top = posteriors + word * padded(s.cepts), 1, -1, 0
        for cept in range(s.cepts):
            null -= line[cept]
            if (best < 0 or line[cept] > top) and has_room(s, cept):
                best, top = cept, line[cept]
        join(s, word, s.cepts if null > top and has_room(s, s.cepts) else best)
