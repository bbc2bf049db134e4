"""Bags of terms, each term's best similarity to the other bag, and their cosine (thesis 2.4.2).

A sentence is a short row of term ids, searched a vector at a time, so nothing here needs scratch
space in proportion to a vocabulary. A term without a row in a table has no translations.
"""

cimport cython
from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int32_t, int64_t

from clte_fast._core.ragged cimport Rows, row, row_length, rows_of
from clte_fast._core.simd cimport LANES, lowest_bit, prefetch, vbits, viequal, vifill, viload

import numpy as np


cdef extern from *:
    """
    VECTORIZED(fill_bags)
    VECTORIZED(match_translations)
    VECTORIZED(compare_vectors)
    """
    void fill_bags_best(void* job) noexcept nogil
    void match_translations_best(void* job) noexcept nogil
    void compare_vectors_best(void* job) noexcept nogil


cdef enum:
    ANY_ID = 0x7FFFFFFF
    CURVE = 64


cdef struct Weighted:
    Rows rows
    const float* weights


cdef inline Py_ssize_t find(const int32_t* ids, Py_ssize_t size, int32_t id) noexcept nogil:
    """Where the id first stands, or `size` or more. Reads whole vectors, up to 16 ids too far."""
    cdef Py_ssize_t at
    cdef unsigned hits
    for at in range(0, size, 16):
        hits = (vbits(viequal(viload(ids + at), vifill(id)))
                | vbits(viequal(viload(ids + at + LANES), vifill(id))) << LANES)
        if hits:
            return at + lowest_bit(hits)
    return size


@cython.final
@cython.internal
cdef class Searchable:
    """Rows of ids, copied so that `find` may read past the last."""

    cdef Rows rows
    cdef object arrays

    def __cinit__(self, ragged, Py_ssize_t bound):
        self.rows = rows_of(ragged, bound)
        cdef const int32_t[::1] values = np.append(ragged.values, np.zeros(2 * LANES, np.int32))
        self.rows.values = &values[0]
        self.arrays = ragged, values


cdef Weighted weighted(ragged, const float[::1] weights, Py_ssize_t bound) except *:
    cdef Weighted table
    table.rows = rows_of(ragged, bound)
    if weights is None or weights.shape[0] != len(ragged.values):
        raise ValueError("each value needs one weight")
    table.weights = &weights[0] if weights.shape[0] else NULL
    return table


cdef float* floats(float[::1] array, ragged) except? NULL:
    if array is None or array.shape[0] != len(ragged.values):
        raise ValueError("each word needs one similarity")
    return &array[0] if array.shape[0] else NULL


cdef int check_paired(const Rows* first, const Rows* second) except -1:
    if first.count != second.count:
        raise ValueError("the sides differ in their number of sentences")
    return 0


cdef struct Bag:
    const int32_t* term_of
    int32_t* terms
    float* counts
    int64_t* offsets


cdef struct BagJob:
    Rows sides[2]
    Bag bags[2]
    bint merge


cdef void fill_bags "fill_bags"(void* pointer) noexcept nogil:
    cdef BagJob* job = <BagJob*>pointer
    cdef const Rows* source = &job.sides[0]
    cdef Py_ssize_t k, side, i, at, start, size
    cdef int32_t word, term, source_term
    cdef Bag bag
    for side in range(2):
        bag = job.bags[side]
        for k in range(source.count):
            start, size = bag.offsets[k], 0
            for i in range(row_length(&job.sides[side], k)):
                word = row(&job.sides[side], k)[i]
                term, source_term = bag.term_of[word], job.bags[0].term_of[word]
                if term < 0:
                    continue
                # A word on both sides is one term, whatever the two lemmatisers make of it.
                if source_term != term and source_term >= 0 and (
                    find(row(source, k), row_length(source, k), word) < row_length(source, k)
                ):
                    term = source_term
                at = min(find(bag.terms + start, size, term), size) if job.merge else size
                bag.terms[start + at] = term
                bag.counts[start + at] += 1
                size += at == size
            bag.offsets[k + 1] = start + size


def make_bags(source, target, const int32_t[:, ::1] term_of not None, bint merge):
    """Each side's (terms, offsets, counts). term_of[side, word] is a term, or -1 to drop the word.

    With `merge`, a sentence has each of its terms once.
    """
    if term_of.shape[0] != 2:
        raise ValueError("each side needs a row of terms")
    cdef Searchable searched = Searchable(source, term_of.shape[1])
    cdef BagJob job
    job.sides[0], job.sides[1], job.merge = searched.rows, rows_of(target, term_of.shape[1]), merge
    check_paired(&job.sides[0], &job.sides[1])
    cdef int32_t[::1] terms
    cdef float[::1] counts
    cdef int64_t[::1] offsets
    cdef Py_ssize_t side
    bags = []
    for side, ragged in enumerate((source, target)):
        terms = np.zeros(len(ragged.values) + 2 * LANES, np.int32)
        counts = np.zeros(terms.shape[0], np.float32)
        offsets = np.zeros(job.sides[0].count + 1, np.int64)
        job.bags[side] = Bag(NULL, &terms[0], &counts[0], &offsets[0])
        if term_of.shape[1]:
            job.bags[side].term_of = &term_of[side, 0]
        bags.append((terms.base, offsets.base, counts.base))
    with nogil:
        fill_bags_best(&job)
    return [(ids[:ends.max()], ends, tally[:ends.max()]) for ids, ends, tally in bags]


cdef struct TranslationJob:
    Weighted table
    Rows own, other
    float* best
    int32_t* partners


cdef void match_translations "match_translations"(void* pointer) noexcept nogil:
    cdef TranslationJob job = (<TranslationJob*>pointer)[0]
    cdef const Rows* table = &job.table.rows
    cdef Py_ssize_t k, i, at, size
    cdef const int32_t* other
    cdef int32_t term
    for k in range(job.own.count):
        other, size = row(&job.other, k), row_length(&job.other, k)
        for i in range(job.own.offsets[k], job.own.offsets[k + 1]):
            announce(&job.table, &job.own, i)
            term = job.own.values[i]
            if find(other, size, term) < size:
                job.best[i], job.partners[i] = 1, term
            elif term < table.count:
                for at in range(table.offsets[term], table.offsets[term + 1]):
                    if find(other, size, table.values[at]) < size:
                        job.best[i], job.partners[i] = job.table.weights[at], table.values[at]
                        break


cdef inline void announce(const Weighted* table, const Rows* terms, Py_ssize_t i) noexcept nogil:
    """Start loading the rows of the terms that will soon follow term i."""
    cdef Py_ssize_t last = table.rows.count, start
    if i + 16 < terms.offsets[terms.count]:
        prefetch(table.rows.offsets + min(terms.values[i + 16], last))
        start = table.rows.offsets[min(terms.values[i + 8], last)]
        prefetch(table.rows.values + start)
        prefetch(table.weights + start)


@cython.final
cdef class Translations:
    """A row of weighted ids for each term, heaviest first."""

    cdef Weighted table
    cdef object arrays

    def __cinit__(self, rows, weights):
        self.table = weighted(rows, weights, ANY_ID)
        self.arrays = rows, weights

    def match(self, own, other):
        """For each of `own`: the weight of its first translation in `other`, and that term.

        A term that is there itself gets 1. One with no translation there gets 0 and -1.
        """
        cdef Searchable searched = Searchable(other, ANY_ID)
        cdef TranslationJob job
        job.table, job.own, job.other = self.table, rows_of(own, ANY_ID), searched.rows
        check_paired(&job.own, &job.other)
        best = np.zeros(len(own.values), np.float32)
        partners = np.full(len(own.values), -1, np.int32)
        cdef int32_t[::1] view = partners
        if view.shape[0]:
            job.best, job.partners = floats(best, own), &view[0]
            with nogil:
                match_translations_best(&job)
        return best, partners


cdef struct RelativeJob:
    Weighted profiles, likeliest
    const float* curves
    Rows english, foreign
    const int32_t* entries
    float* best
    # The English sentence's least cost at each synset; infinite between sentences.
    float* costs


cdef inline void enter(const RelativeJob* job, Py_ssize_t k, bint on) noexcept nogil:
    """Merge the profiles of English sentence k into `costs`, or take them out."""
    cdef const Rows* profiles = &job.profiles.rows
    cdef Py_ssize_t i, at, entry
    cdef float* cost
    for i in range(job.english.offsets[k], job.english.offsets[k + 1]):
        entry = job.entries[i]
        if 0 <= entry < profiles.count // 2:
            for at in range(profiles.offsets[2 * entry], profiles.offsets[2 * entry + 2]):
                cost = job.costs + profiles.values[at]
                cost[0] = min(cost[0], job.profiles.weights[at]) if on else <float>INFINITY


cdef inline float relatedness(const RelativeJob* job, Py_ssize_t entry) noexcept nogil:
    """The best WordNet similarity of an entry to any word of the entered sentence."""
    cdef const Rows* profiles = &job.profiles.rows
    cdef Py_ssize_t part, at
    cdef float least, best = 0
    for part in range(2):
        least = INFINITY
        for at in range(profiles.offsets[2 * entry + part], profiles.offsets[2 * entry + part + 1]):
            least = min(least, job.costs[profiles.values[at]] + job.profiles.weights[at])
        if job.curves == NULL:
            best = max(best, 1 / least)
        elif least < CURVE:
            best = max(best, job.curves[CURVE * part + <int>least])
    return best


cdef void match_relatives(RelativeJob job) noexcept nogil:
    cdef const Rows* likeliest = &job.likeliest.rows
    cdef Py_ssize_t k, j, at, term, entry
    cdef float probability
    cdef bint entered
    for k in range(job.foreign.count):
        entered = False
        for j in range(job.foreign.offsets[k], job.foreign.offsets[k + 1]):
            announce(&job.likeliest, &job.foreign, j)
            term = job.foreign.values[j]
            if term >= likeliest.count:
                continue
            for at in range(likeliest.offsets[term], likeliest.offsets[term + 1]):
                # No relative counts for more than the translation itself would.
                entry, probability = likeliest.values[at], job.likeliest.weights[at]
                if probability <= job.best[j] or entry >= job.profiles.rows.count // 2:
                    break
                if not entered:
                    enter(&job, k, True)
                    entered = True
                job.best[j] = max(job.best[j], probability * relatedness(&job, entry))
        if entered:
            enter(&job, k, False)


@cython.final
cdef class Profiles:
    """Rows 2e and 2e + 1 hold the ancestors of WordNet entry e's nouns and of its other senses.

    Two words' similarity follows from the least sum of their costs at a shared ancestor: it is
    its reciprocal or, given `curves`, their value there for nouns and for the others.
    """

    cdef Weighted table
    cdef const float* curves
    cdef Py_ssize_t synsets
    cdef object arrays

    def __cinit__(self, rows, costs, Py_ssize_t synsets, const float[:, ::1] curves):
        self.table = weighted(rows, costs, synsets)
        self.synsets = synsets
        if not np.all(costs >= 0):
            raise ValueError("costs must not be negative")
        if curves is not None:
            if curves.shape[0] != 2 or curves.shape[1] != CURVE:
                raise ValueError(f"there must be two curves of {CURVE} values")
            self.curves = &curves[0, 0]
        self.arrays = rows, costs, curves

    def match(
        self,
        english,
        const int32_t[::1] entries not None,
        foreign,
        Translations likeliest not None,
        best,
    ):
        """Raise each foreign term's `best` to probability times WordNet similarity.

        `entries` has each English word's entry or -1; `likeliest` takes foreign terms to entries.
        """
        cdef RelativeJob job
        job.profiles, job.curves, job.likeliest = self.table, self.curves, likeliest.table
        job.english, job.foreign = rows_of(english, ANY_ID), rows_of(foreign, ANY_ID)
        check_paired(&job.english, &job.foreign)
        job.best = floats(best, foreign)
        if entries.shape[0] != len(english.values):
            raise ValueError("each English word needs an entry")
        cdef float[::1] costs = np.full(self.synsets + 1, np.inf, np.float32)
        if entries.shape[0]:
            job.entries, job.costs = &entries[0], &costs[0]
            with nogil:
                match_relatives(job)


cdef struct VectorJob:
    Weighted bags[2]
    const float* best[2]
    # The cosine, the source's coverage and the target's.
    float* results[3]


cdef void compare_vectors "compare_vectors"(void* pointer) noexcept nogil:
    cdef VectorJob job = (<VectorJob*>pointer)[0]
    cdef const Weighted* own
    cdef const Weighted* other
    cdef Py_ssize_t k, side, i, j, size
    cdef double dot, count, across, covered, total
    cdef double[2] norms
    for k in range(job.bags[0].rows.count):
        dot = norms[0] = norms[1] = 0
        for side in range(2):
            own, other = &job.bags[side], &job.bags[1 - side]
            covered, total, size = 0, 0, row_length(&other.rows, k)
            for i in range(own.rows.offsets[k], own.rows.offsets[k + 1]):
                count = own.weights[i]
                across = count * job.best[side][i]
                covered, total = covered + across, total + count
                norms[side] += count * count
                j = find(row(&other.rows, k), size, own.rows.values[i])
                if j < size:
                    # A term of both sentences is one dimension, and is met from both sides.
                    dot += count * other.weights[other.rows.offsets[k] + j] / 2
                else:
                    dot += count * across
                    norms[1 - side] += across * across
            job.results[1 + side][k] = covered / total if total else 0
        job.results[0][k] = min(dot / sqrt(norms[0] * norms[1]), 1.0) if dot else 0


def compare_bags(source, target):
    """From each side's (terms, counts, best): the cosines, and each side's mean best similarity."""
    cdef VectorJob job
    cdef Py_ssize_t side
    cdef Searchable searched
    held = []
    for side, (terms, counts, best) in enumerate((source, target)):
        searched = Searchable(terms, ANY_ID)
        job.bags[side], job.best[side] = weighted(terms, counts, ANY_ID), floats(best, terms)
        job.bags[side].rows = searched.rows
        held.append((searched, counts, best))
    check_paired(&job.bags[0].rows, &job.bags[1].rows)
    results = np.empty((3, job.bags[0].rows.count), np.float32)
    cdef float[:, ::1] view = results
    if view.shape[1]:
        job.results = [&view[0, 0], &view[1, 0], &view[2, 0]]
        with nogil:
            compare_vectors_best(&job)
    return results
