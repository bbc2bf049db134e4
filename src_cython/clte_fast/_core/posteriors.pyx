"""Look up a pair's counts, and run both directions on them."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from clte_fast._core.hmm cimport (
    BACK, MOST_PIECES, WIDTHS, Trellis, clear, forward_backward, model_one,
)
from clte_fast._core.lexemes cimport Piece, lexemes_of
from clte_fast._core.memory cimport reserve
from clte_fast._core.ragged cimport check_ids, check_offsets, row, row_length, rows_of
from clte_fast._core.simd cimport (
    LANES, clte_avx2, padded, popcount, prefetch, transpose, vbits, vfill, vfloat, viequal, vifill,
    viload, vint, vless, vload, vmax, vmin, vselect, vstore,
)

import numpy as np

cdef extern from *:
    "VECTORIZED(align_pair)"
    void align_pair_best(void* batch) noexcept nogil

JUMP_WIDTHS = range(-BACK, WIDTHS - BACK)
INSTRUCTIONS = "avx2" if clte_avx2 else "plain"


@cython.final
cdef class Table:
    """Sparse link counts, as Counts.freeze gives them, and three facts about each key."""

    def __cinit__(self, offsets not None, partners not None, counts not None, facts not None):
        cdef const int64_t[::1] offset_view = offsets
        cdef const int32_t[::1] partner_view = partners
        cdef const float[::1] count_view = counts
        cdef const float[:, ::1] fact_view = facts
        self.keys = len(facts)
        if (
            self.keys < 2 or self.keys % 2 or facts.shape[1] != 3
            or len(offsets) != self.keys + 1 or len(counts) != len(partners)
        ):
            raise ValueError("the table's arrays do not fit together")
        check_offsets(offset_view, len(partners))
        check_ids(partner_view, self.keys)
        cdef Py_ssize_t key, k
        cdef int same_side = 0
        cdef double[2] sizes = [1, 1]
        with nogil:
            for key in range(self.keys):
                sizes[key & 1] += fact_view[key, 0]
                for k in range(offset_view[key], offset_view[key + 1]):
                    same_side |= ~(partner_view[k] ^ key) & 1
        if same_side:
            raise ValueError("the table links two words of one side")
        self.arrays = {"offsets": offsets, "partners": partners, "counts": counts, "facts": facts}
        self.rows.offsets, self.rows.facts = &offset_view[0], &fact_view[0, 0]
        self.rows.units = self.keys // 2
        self.rows.sizes = [sizes[0], sizes[1]]
        if len(counts):
            self.rows.partners, self.rows.counts = &partner_view[0], &count_view[0]


@cython.final
cdef class Posteriors:
    """An alignment model. Table and jumps number s explain the words of side s."""

    def __cinit__(self, tuple tables not None, const float[:, ::1] jumps not None, settings):
        self.tables, self.settings, self.idle = tables, settings, []
        if jumps.shape[0] != 2 or jumps.shape[1] != WIDTHS + 1 or tables[0].keys != tables[1].keys:
            raise ValueError("the aligner's arrays do not fit together")
        for side in range(2):
            self.rows[side] = (<Table?>tables[side]).rows
            memcpy(&self.jumps[side], &jumps[side, 0], sizeof(Jumps))


cdef class Batch:
    """Checked input, and the scratch space to align it a pair at a time."""

    def __cinit__(self, Posteriors model not None, lexemes not None, source, target):
        keys = model.tables[0].keys
        self.inputs = lexemes, source, target
        self.lexemes = lexemes_of(lexemes)
        self.rows = [rows_of(source, len(lexemes)), rows_of(target, len(lexemes))]
        self.count = self.rows[0].count
        if self.rows[1].count != self.count:
            raise ValueError("the two sides differ in length")
        if 2 * max(self.rows[0].longest, self.rows[1].longest) > MOST_PIECES:
            raise ValueError("a sentence is too long to align")
        # Scratch is kept between batches: making it would take longer than one pair does.
        try:
            self.memory = model.idle.pop()
        except IndexError:
            self.memory = np.zeros(sizeof(Pair) + sizeof(Columns) + 2 * keys, np.uint8)
            self.memory[sizeof(Pair) + sizeof(Columns):] = 255
        self.model = model
        cdef uint8_t[::1] memory = self.memory
        self.pair = <Pair*>&memory[0]
        self.columns = <Columns*>(self.pair + 1)
        self.places = <int16_t*>(self.columns + 1)

    def __dealloc__(self):
        free(self.matrices)
        if self.model is not None and self.model.idle is not None and self.memory is not None:
            self.model.idle.append(self.memory)

    def posteriors(self, Py_ssize_t k, bint leave_out=False):
        """For each side of pair k: where each of its pieces comes from."""
        if not 0 <= k < self.count or not self.align(k, leave_out):
            raise IndexError(f"pair {k} is missing or has an empty side")
        cdef Py_ssize_t m = self.pair.sides[0].length, n = self.pair.sides[1].length
        return (
            np.array(<float[:m, :padded(n)]>self.pair.posteriors[0])[:, :n],
            np.array(<float[:n, :padded(m)]>self.pair.posteriors[1])[:, :m],
        )

    cdef int align(self, Py_ssize_t k, bint leave_out) except -1 nogil:
        """Fill in self.pair; return 0 if a side is empty. With `leave_out`, the counts are first
        lowered by the most that this very pair can have added to them in training."""
        cdef Py_ssize_t side, size, margin, at
        for side in range(2):
            if not row_length(&self.rows[side], k):
                return 0
            read_side(&self.pair.sides[side], side, row(&self.rows[side], k),
                      row_length(&self.rows[side], k), self.lexemes, &self.model.rows[0])
            # The next pair's words, which are far apart in a large vocabulary.
            for at in range(row_length(&self.rows[side], k + 1) if k + 1 < self.count else 0):
                prefetch(self.lexemes + row(&self.rows[side], k + 1)[at])
        margin = padded(self.pair.sides[1].length) + LANES
        size = padded(self.pair.sides[0].length) * padded(self.pair.sides[1].length) + margin
        reserve(&self.matrices, &self.capacity, 6 * size + 2 * LANES, sizeof(float))
        self.pair.posteriors[0] = <float*>(<size_t>self.matrices + 31 & ~<size_t>31) + margin
        self.pair.posteriors[1] = self.pair.posteriors[0] + size
        self.pair.agreement = self.pair.posteriors[1] + size
        for side in range(2):
            self.pair.counts[side] = self.pair.agreement + (2 + side) * size
        self.leave_out = leave_out
        align_pair_best(<void*>self)
        return 1


cdef inline void read_side(
    Side* out, int side, const int32_t* ids, Py_ssize_t count, const Lexeme* lexemes,
    const Rowset* rows,
) noexcept nogil:
    cdef Py_ssize_t token, k, length = 0
    cdef const Piece* piece
    for token in range(count):
        for k in range(2):  # both, and the second is overwritten if unused: no branch
            piece = &lexemes[ids[token]].pieces[k]
            out.tokens[length + k] = token
            out.keys[length + k] = side + 2 * (piece.unit * (<uint32_t>piece.unit < rows.units))
            out.identities[length + k] = piece.identity
            out.signatures[length + k] = piece.signature
        prefetch(rows.offsets + out.keys[length])
        prefetch(rows.facts + 3 * out.keys[length])
        length += 1 + (lexemes[ids[token]].piece_count == 2)
    for k in range(length, padded(length)):
        out.identities[k] = -1 - side
    out.length = length


cdef void align_pair "align_pair"(void* job) noexcept nogil:
    cdef Pair* pair = (<Batch>job).pair
    cdef Side* source = &pair.sides[0]
    cdef Side* target = &pair.sides[1]
    cdef const Rowset* rows = (<Batch>job).model.rows
    cdef const Settings* settings = &(<Batch>job).model.settings
    cdef int16_t* places = (<Batch>job).places
    cdef double* jump_counts = (<Batch>job).jump_counts
    cdef bint leave_out = (<Batch>job).leave_out
    cdef Py_ssize_t m = padded(source.length), n = padded(target.length), side, k
    cdef Trellis trellis

    for side in range(2):
        mark_places(&pair.sides[side], places, rows)
    for side in range(1, -1, -1):
        if side == 1 or rows[0].offsets != rows[1].offsets:
            look_up(source, target, &rows[side], places, pair.posteriors[0])
            if leave_out:
                subtract_own_counts(source, target, pair.posteriors[0])
            add_likeness(source, target, settings, pair.posteriors[0])
        if side == 1:
            transpose(pair.posteriors[0], n, m, n, pair.posteriors[1])
        weigh(&pair.sides[side], side, &rows[side], &rows[1 - side], settings, leave_out)
    for side in range(2):
        for k in range(pair.sides[side].length):
            places[pair.sides[side].keys[k]] = -1
    if (<Batch>job).judging:
        find_best(target, source, pair.posteriors[0], settings.smoothing)
        find_best(source, target, pair.posteriors[1], settings.smoothing)

    for side in range(2):
        if (<Batch>job).keep_counts:
            memcpy(pair.counts[side], pair.posteriors[side], m * n * sizeof(float))
        trellis = Trellis(
            pair.sides[1 - side].length, pair.sides[side].length, pair.posteriors[side],
            &pair.sides[1 - side].inverse_totals[0], &pair.sides[side].inverse_unigrams[0],
            &pair.sides[side].nulls[0], settings.smoothing, &pair.sides[side].evidence[0],
        )
        if not settings.hmm:
            model_one(&trellis, settings.tension, (<Batch>job).columns)
        elif jump_counts == NULL:  # a copy of its own, without the counting
            forward_backward(&trellis, &(<Batch>job).model.jumps[side], (<Batch>job).columns,
                             pair.agreement, NULL)
        else:
            forward_backward(&trellis, &(<Batch>job).model.jumps[side], (<Batch>job).columns,
                             pair.agreement, jump_counts + side * (WIDTHS + 1))

    clear(pair.posteriors[1] + target.length * m, (n - target.length) * m)
    transpose(pair.posteriors[1], m, n, m, pair.agreement)
    for k in range(0, source.length * n, 8):
        vstore(pair.agreement + k, vload(pair.agreement + k) * vload(pair.posteriors[0] + k))


cdef inline void mark_places(Side* side, int16_t* places, const Rowset* rows) noexcept nogil:
    cdef Py_ssize_t k
    clear(side.repeats, side.length)
    for k in range(side.length - 1, -1, -1):
        places[side.keys[k]] = k
        prefetch(rows.partners + rows.offsets[side.keys[k]])
        prefetch(rows.counts + rows.offsets[side.keys[k]])
    for k in range(side.length):
        side.firsts[k] = places[side.keys[k]]
        side.repeats[side.firsts[k]] += 1
    for k in range(side.length):
        side.repeats[k] = side.repeats[side.firsts[k]]


cdef inline void look_up(
    const Side* source, const Side* target, const Rowset* rows, const int16_t* places, float* cells
) noexcept nogil:
    """Scatter each piece's row of counts into a source x target matrix.

    No branch asks whether a partner is in the pair. One that is not has place -1, and lands in
    the row above: either the margin, or one that has yet to be cleared.
    """
    cdef Py_ssize_t width = padded(target.length), i, j, k
    cdef const int32_t* partners = rows.partners
    cdef const float* counts = rows.counts
    cdef float* line
    clear(cells + source.length * width, (padded(source.length) - source.length) * width)
    for i in range(source.length - 1, -1, -1):
        line = cells + i * width
        clear(line, width)
        if source.firsts[i] == i:
            for k in range(rows.offsets[source.keys[i]], rows.offsets[source.keys[i] + 1]):
                line[places[partners[k]]] = counts[k]
    for j in range(target.length):
        line = cells + j
        if target.firsts[j] == j:
            for k in range(rows.offsets[target.keys[j]], rows.offsets[target.keys[j] + 1]):
                line[places[partners[k]] * width] = counts[k]
        else:
            for i in range(source.length):
                line[i * width] = cells[i * width + target.firsts[j]]
    for i in range(source.length):
        if source.firsts[i] != i:
            for j in range(0, width, 8):
                vstore(cells + i * width + j, vload(cells + source.firsts[i] * width + j))


cdef inline void subtract_own_counts(
    const Side* source, const Side* target, float* cells
) noexcept nogil:
    cdef Py_ssize_t width = padded(target.length), i, j
    cdef vfloat own
    for i in range(source.length):
        for j in range(0, width, 8):
            own = vmin(vfill(source.repeats[i]), vload(target.repeats + j))
            vstore(cells + i * width + j, vmax(vload(cells + i * width + j) - own, vfill(0)))


cdef inline void add_likeness(
    Side* source, Side* target, const Settings* settings, float* cells
) noexcept nogil:
    """Give pseudo-counts to identical pieces, and to those that share most letter pairs."""
    cdef Py_ssize_t width = padded(target.length), i, j, k, candidates = 0
    cdef int32_t[ROOM] columns, bits
    cdef uint64_t[ROOM] signatures
    cdef uint64_t signature
    cdef int own_bits, shared
    cdef float likeness
    cdef vint same
    cdef vfloat found
    clear(source.likeness, source.length)
    clear(target.likeness, target.length)
    for i in range(source.length):
        found = vfill(0)
        for j in range(0, width, 8):
            same = viequal(vifill(source.identities[i]), viload(target.identities + j))
            vstore(cells + i * width + j, vload(cells + i * width + j)
                   + vselect(same, vfill(settings.identity_count), vfill(0)))
            vstore(target.likeness + j, vselect(same, vfill(1), vload(target.likeness + j)))
            found = vselect(same, vfill(1), found)
        source.likeness[i] = vbits(vless(vfill(0), found)) != 0
    for j in range(target.length):
        columns[candidates], signatures[candidates] = j, target.signatures[j]
        bits[candidates] = popcount(target.signatures[j])
        candidates += (target.signatures[j] != 0) & (target.likeness[j] == 0)
    for i in range(source.length):
        signature = source.signatures[i]
        if signature == 0 or source.likeness[i] == 1:
            continue
        own_bits = popcount(signature)
        for k in range(candidates):
            shared = popcount(signature & signatures[k])
            if 4 * shared >= own_bits + bits[k]:  # Dice's coefficient is at least a half
                j = columns[k]
                likeness = <float>1.9 * shared / (own_bits + bits[k])
                source.likeness[i] = max(source.likeness[i], likeness)
                target.likeness[j] = max(target.likeness[j], likeness)
                likeness = (likeness - <float>0.4) / <float>0.55
                cells[i * width + j] += settings.cognate_count * likeness * likeness * likeness


cdef inline void weigh(
    Side* side, int number, const Rowset* observed, const Rowset* generating,
    const Settings* settings, bint leave_out,
) noexcept nogil:
    """Each piece's part in the emissions, as an observation and as a state."""
    cdef Py_ssize_t k
    cdef vfloat own, frequency, rate, total
    cdef float[ROOM] totals
    for k in range(side.length):
        side.frequencies[k] = observed.facts[3 * side.keys[k]]
        side.rates[k] = observed.facts[3 * side.keys[k] + 2]
        totals[k] = generating.facts[3 * side.keys[k] + 1]
    for k in range(side.length, padded(side.length)):
        side.frequencies[k], side.rates[k], totals[k] = 0, 0, INFINITY
    for k in range(0, side.length, 8):
        own = vload(side.repeats + k) * vfill(leave_out)
        rate = vload(side.rates + k)
        frequency = vmax(vload(side.frequencies + k) - own, vfill(0))
        total = vmax(vload(totals + k) - own * rate, vfill(0))
        vstore(side.frequencies + k, frequency)
        vstore(side.inverse_totals + k, vfill(1) / (total + vfill(settings.smoothing)))
        vstore(side.inverse_unigrams + k, vfill(observed.sizes[number]) / (frequency + vfill(1)))
        vstore(side.nulls + k, vfill(settings.null_odds) * (vfill(1) - rate))


cdef inline void find_best(
    Side* observed, const Side* states, const float* cells, float smoothing
) noexcept nogil:
    """`cells` has a row for each state."""
    cdef Py_ssize_t width = padded(observed.length), i, j
    cdef vfloat best, inverse_unigram
    for j in range(0, width, 8):
        best, inverse_unigram = vfill(0), vload(observed.inverse_unigrams + j)
        for i in range(states.length):
            best = vmax(best, (vload(cells + i * width + j) * inverse_unigram + vfill(smoothing))
                        * vfill(states.inverse_totals[i]))
        vstore(observed.best + j, best)
