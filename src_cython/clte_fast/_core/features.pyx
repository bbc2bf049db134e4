"""The default scorer's features of a batch, and the word model's examples."""

cimport cython
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from clte_fast._core.absence cimport CLUES, HIDDEN, WEIGHTS
from clte_fast._core.altn cimport ALTN_FEATURES, altn_features
from clte_fast._core.links cimport Collector
from clte_fast._core.pair_features cimport MARKUP_BIT, NEGATION_BIT, Features, Job, describe_pair
from clte_fast._core.pieces cimport Pieces, clear_margins
from clte_fast._core.posteriors cimport Batch
from clte_fast._core.ragged cimport row, row_length

import numpy as np

cdef extern from *:
    "VECTORIZED(measure_pair)"
    void measure_pair_best(void* job) noexcept nogil

NEGATION, MARKUP = NEGATION_BIT, MARKUP_BIT
WORD_UNITS, WORD_WEIGHTS = HIDDEN, WEIGHTS
ALTN_NAMES = (
    "aligned", "gaps", "longest_run", "longest_gap", "mean_run", "mean_gap", "first_unaligned",
    "last_unaligned", *[f"aligned_{n}grams" for n in range(1, 6)],
)
cdef Features blank
NAMES = (
    *[
        f"{side}_{name}" for side in ("source", "target")
        for name in (*ALTN_NAMES, *list(<dict>blank.sides[0])[1:])
    ],
    *list(<dict>blank)[1:],
)


@cython.final
@cython.internal
cdef class Measurer:
    cdef Batch batch
    cdef Job job
    cdef uint8_t[::1] memory
    cdef const float[::1] weights

    def __cinit__(self, Batch batch not None, const float[::1] weights not None):
        if weights.shape[0] != WEIGHTS:
            raise ValueError("the word model's weights do not fit its clues")
        self.batch, self.memory = batch, np.empty(2 * sizeof(Pieces) + 32, np.uint8)
        self.weights = weights
        self.job.pair, self.job.lexemes, self.job.weights = batch.pair, batch.lexemes, &weights[0]
        self.job.pieces = <Pieces*>(<size_t>&self.memory[31] & ~<size_t>31)
        for side in range(2):
            self.job.sizes[side] = batch.model.rows[side].sizes[side]
            clear_margins(&self.job.pieces[side])
        batch.judging = True

    cdef int measure(self, Py_ssize_t k, bint seen, Features* out) except -1 nogil:
        """Fill in `out`, which starts as zeros, and the job's pieces; or return 0."""
        cdef Py_ssize_t side
        if not self.batch.align(k, seen):
            return 0
        for side in range(2):
            self.job.ids[side] = row(&self.batch.rows[side], k)
            self.job.lengths[side] = row_length(&self.batch.rows[side], k)
        self.job.features = out
        measure_pair_best(&self.job)
        return 1

    cdef inline Py_ssize_t token(self, Py_ssize_t k, int side, Py_ssize_t piece) noexcept nogil:
        """Where a piece of pair k stands, among all sources' tokens and then all targets'."""
        return (
            side * self.batch.rows[0].offsets[self.batch.count] + self.batch.rows[side].offsets[k]
            + self.job.pair.sides[side].tokens[piece]
        )

    cdef Py_ssize_t token_count(self):
        cdef Py_ssize_t count = self.batch.count
        return self.batch.rows[0].offsets[count] + self.batch.rows[1].offsets[count]


def measure(Batch batch not None, const uint8_t[::1] seen not None, weights, bint detailed=False):
    """A row of features for each pair; zeros if a side is empty. Pairs marked as `seen` in
    training are judged without their own counts. `weights` are the word model's.

    With `detailed`, also return the links, and for each side its tokens' gains and absences.
    """
    if seen.shape[0] != batch.count:
        raise ValueError("each pair needs a mark")
    cdef Measurer measurer = Measurer(batch, weights)
    features = np.zeros((batch.count, len(NAMES)), np.float32)
    details = np.zeros((2, detailed * measurer.token_count()), np.float32)
    cdef float[:, ::1] out = features, by_token = details
    cdef Collector links = Collector(batch.count)
    cdef const Pieces* pieces
    cdef Py_ssize_t k, side, piece, at
    with nogil:
        for k in range(batch.count):
            if measurer.measure(k, seen[k], <Features*>&out[k, 0]) and detailed:
                links.add_agreed(batch.pair)
                for side in range(2):
                    pieces = &measurer.job.pieces[side]
                    for piece in range(pieces.length):
                        at = measurer.token(k, side, piece)
                        by_token[0, at] += pieces.gains[piece]
                        by_token[1, at] = max(by_token[1, at], pieces.absence[piece])
            links.end_pair()
    if not detailed:
        return features
    at = batch.rows[0].offsets[batch.count]
    return features, links.result(), *[[values[:at], values[at:]] for values in details]


def clues(Batch batch not None):
    """The word model's inputs for each piece of some training pairs; and where each piece stands,
    among all sources' tokens and then all targets'."""
    cdef Measurer measurer = Measurer(batch, np.zeros(WEIGHTS, np.float32))
    rows = np.empty((2 * measurer.token_count(), CLUES), np.float32)
    places = np.empty(len(rows), np.int64)
    cdef float[:, ::1] out = rows
    cdef int64_t[::1] tokens = places
    cdef const float* block
    cdef Features features
    cdef Py_ssize_t k, side, piece, clue, used = 0
    with nogil:
        for k in range(batch.count):
            memset(&features, 0, sizeof(Features))
            for side in range(2 * measurer.measure(k, True, &features)):
                for piece in range(measurer.job.pieces[side].length):
                    block = <const float*>&measurer.job.pieces[side].clues[piece // 8]
                    for clue in range(CLUES):
                        out[used, clue] = block[8 * clue + piece % 8]
                    tokens[used] = measurer.token(k, side, piece)
                    used += 1
    return rows[:used], places[:used]


def altn(const uint8_t[::1] aligned not None):
    """ALTN's features of one side."""
    cdef float[ALTN_FEATURES] out
    altn_features(&aligned[0] if aligned.shape[0] else NULL, aligned.shape[0], out)
    return dict(zip(ALTN_NAMES, out))


cdef void measure_pair "measure_pair"(void* job) noexcept nogil:
    describe_pair(<Job*>job)
