# What the edit-distance kernels share: the costs, the match masks and the general recurrence.

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from clte_fast._core.ragged cimport Rows, row, row_length
from clte_fast._core.simd cimport LANES, lowest_bit
from clte_fast._core.simd_double cimport dfill, dload, dmax, dstore, vdouble


cdef enum:
    STRIPE = 64
    # Enough steps for a carry to pass through memory from one lane to the next.
    LAG = 4
    # A step's carries: into each lane, and out of the last.
    CARRY_ROW = 9
    # The most stripes in a row of `band_masks`, and the most words for which those pay.
    BAND = 5
    FEW_WORDS = 1024
    BAND_TABLE = BAND * FEW_WORDS + 8


cdef struct Words:
    const int32_t* ids
    Py_ssize_t size


cdef struct Editor:
    double insert, delete
    double match_saving, other_saving
    # Whether to report one minus the distance over its greatest possible value.
    bint normalise
    # Each word's sense sets. `count` is 0 without a thesaurus.
    Rows senses
    # The stripe's positions that hold each word and each sense set; all zero between stripes.
    uint64_t* word_masks
    uint64_t* sense_masks
    # The same for few_words.pxd, or NULL if that does not suit the batch.
    uint64_t* band_masks
    Py_ssize_t words
    # For each word of each lane's shorter side: where it matches in the stripe, lane after lane,
    # and what the stripe before handed down, word after word.
    uint64_t* hits
    uint64_t* carries
    double* edge


cdef struct Job:
    Editor editor
    Rows texts, hypotheses
    double* results


cdef inline Words part(Words words, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    return Words(words.ids + start, min(stop, words.size) - start)


cdef inline Words words_in(const Rows* rows, Py_ssize_t k) noexcept nogil:
    return Words(row(rows, k), row_length(rows, k))


cdef inline void toggle(const Editor* e, Words stripe, bint on) noexcept nogil:
    """Enter a stripe's words in the masks, or take them out."""
    cdef Py_ssize_t i, k
    cdef uint64_t* mask
    cdef uint64_t bit = 1
    if not on and e.words < 6 * stripe.size:
        memset(e.word_masks, 0, e.words * sizeof(uint64_t))
    else:
        for i in range(stripe.size):
            mask = e.word_masks + stripe.ids[i]
            mask[0] = mask[0] | bit if on else 0
            bit += bit
    if e.senses.count:
        for i in range(stripe.size):
            for k in range(row_length(&e.senses, stripe.ids[i])):
                mask = e.sense_masks + row(&e.senses, stripe.ids[i])[k]
                mask[0] = mask[0] | <uint64_t>1 << i if on else 0


cdef inline uint64_t matches(const Editor* e, int32_t word) noexcept nogil:
    cdef uint64_t mask = e.word_masks[word]
    cdef Py_ssize_t k
    if e.senses.count:
        for k in range(row_length(&e.senses, word)):
            mask |= e.sense_masks[row(&e.senses, word)[k]]
    return mask


cdef inline void fill_edge(const Editor* e, Words a, Words b) noexcept nogil:
    """Set edge[j] to the most that pairing `a` with the first j words of `b` can save.

    Columns of S never decrease, so only a match can lift the cells below it. Between two matches,
    a column depends on the column before alone. What a vector writes past a match is written again.
    """
    cdef double[2][STRIPE + 8] columns
    cdef double* before
    cdef double* now
    cdef vdouble floor, other = dfill(e.other_saving)
    cdef Py_ssize_t start, i, j, first, stop
    cdef Words stripe
    cdef uint64_t hits
    memset(e.edge, 0, (b.size + 1) * sizeof(double))
    for start in range(0, a.size, 64):
        stripe = part(a, start, start + STRIPE)
        toggle(e, stripe, True)
        for j in range(2):
            memset(columns[j], 0, (stripe.size + 8) * sizeof(double))
        for j in range(b.size):
            before, now = columns[j & 1], columns[~j & 1]
            now[0], floor = e.edge[j + 1], dfill(e.edge[j + 1])
            hits, first = matches(e, b.ids[j]), 0
            while True:
                stop = lowest_bit(hits) if hits else stripe.size
                for i in range(first, stop, 4):
                    dstore(now + i + 1,
                           dmax(dmax(dload(before + i + 1), floor), dload(before + i) + other))
                if not hits:
                    break
                floor = dmax(floor, dfill(before[stop] + e.match_saving))
                hits, first = hits & hits - 1, stop
            e.edge[j + 1] = now[stripe.size]
        toggle(e, stripe, False)
