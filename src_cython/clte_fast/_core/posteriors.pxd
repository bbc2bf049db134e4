# Both directions' link posteriors for one pair. Training, decoding and the scorer's features
# all start here.

cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t, uint64_t

from clte_fast._core.hmm cimport ROOM, Columns, Jumps
from clte_fast._core.lexemes cimport Lexeme
from clte_fast._core.ragged cimport Rows


cdef struct Side:  # one sentence; each array has an entry per piece
    Py_ssize_t length
    int32_t tokens[ROOM]  # the position of the token that it is part of
    int32_t keys[ROOM]  # 2 * unit + side
    int32_t identities[ROOM]
    int32_t firsts[ROOM]  # the first piece with the same key
    uint64_t signatures[ROOM]
    float repeats[ROOM]  # how often its key occurs in this sentence
    float frequencies[ROOM]  # how often its key occurred in training
    float rates[ROOM]  # the share of those that had a link
    float inverse_totals[ROOM]
    float inverse_unigrams[ROOM]
    float nulls[ROOM]
    float likeness[ROOM]  # to the other side's most similar piece: 1 if identical
    float best[ROOM]  # its best emission, wherever the other word stands
    float evidence[ROOM]


cdef struct Pair:
    Side sides[2]
    # Matrices with padded rows. posteriors[s] has a row for each piece of side s: where that piece
    # comes from. `agreement` is the product of the two, with a row for each source piece.
    float* posteriors[2]
    float* agreement
    float* counts[2]  # what the posteriors were made from, if the batch keeps that


cdef struct Rowset:  # a Table, as the kernel sees it
    const int64_t* offsets
    const int32_t* partners
    const float* counts
    const float* facts  # per key: frequency, total count, rate
    float sizes[2]
    Py_ssize_t units


cdef struct Settings:
    float smoothing, null_odds, identity_count, cognate_count, tension
    bint hmm


@cython.final
cdef class Table:
    cdef Rowset rows
    cdef readonly Py_ssize_t keys
    cdef readonly dict arrays


@cython.final
cdef class Posteriors:
    cdef Rowset rows[2]  # for the pieces of each side; one and the same in a joint aligner
    cdef Jumps jumps[2]
    cdef Settings settings
    cdef readonly tuple tables
    cdef list idle


cdef class Batch:
    cdef Posteriors model
    cdef object inputs, memory
    cdef const Lexeme* lexemes
    cdef Rows rows[2]
    cdef Py_ssize_t count
    cdef Pair* pair
    cdef Columns* columns
    cdef int16_t* places  # per key: where it first stands in the pair, or -1
    cdef float* matrices
    cdef Py_ssize_t capacity
    cdef double* jump_counts  # if set, expected jumps are added to it, a Jumps for each side
    cdef bint judging  # if set, `best` and `likeness` are filled in
    cdef bint leave_out, keep_counts

    cdef int align(self, Py_ssize_t k, bint leave_out) except -1 nogil
