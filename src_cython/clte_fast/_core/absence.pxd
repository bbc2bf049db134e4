# The word model: the probability that the other side lacks a piece.
#
# A piece without a translation may be missing, freely translated, or just unknown. What tells
# these apart is whether its neighbours are unexplained too, and whether anything unexplained
# stands in its place on the other side. A small network weighs that, for eight pieces at a time.

from libc.math cimport sqrtf

from clte_fast._core.hmm cimport clear
from clte_fast._core.pieces cimport Clues, Pieces
from clte_fast._core.simd cimport (
    logistic, padded, rough_log, vfill, vfloat, vload, vmax, vstore, vsum,
)


cdef enum:
    HIDDEN = 8
    CLUES = 26  # the fields of Clues
    # A row of hidden weights for each clue and for the biases; then the output's, and its bias.
    WEIGHTS = (CLUES + 2) * HIDDEN + 1


cdef inline vfloat around(const float* at) noexcept nogil:
    """The three values on either hand, the nearer counting more."""
    return (
        vload(at - 1) + vload(at + 1) + vfill(0.5) * (vload(at - 2) + vload(at + 2))
        + vfill(0.25) * (vload(at - 3) + vload(at + 3))
    )


cdef inline vfloat nearby(const float* at) noexcept nogil:
    return vload(at) + around(at)


cdef inline void look_across(Pieces* sides, const float* agreement) noexcept nogil:
    """Fill in `loose_linked` for both sides."""
    cdef Py_ssize_t i, j, side, width = padded(sides[1].length)
    cdef vfloat cell, sums, loose
    for side in range(2):
        for i in range(0, sides[side].length, 8):
            vstore(sides[side].loose_nearby + i, nearby(sides[side].loose + i))
        clear(sides[side].loose_linked, sides[side].length)
    for i in range(sides[0].length):
        sums, loose = vfill(0), vfill(sides[0].loose_nearby[i])
        for j in range(0, width, 8):
            cell = vload(agreement + i * width + j)
            sums += cell * vload(sides[1].loose_nearby + j)
            vstore(sides[1].loose_linked + j, vload(sides[1].loose_linked + j) + cell * loose)
        sides[0].loose_linked[i] = vsum(sums)


cdef inline void gather_clues(Pieces* own, const Pieces* other) noexcept nogil:
    """Those that depend on other pieces, or that numbers change."""
    cdef float found = (own.total_found + other.total_found) / (own.content + other.content)
    cdef float excess = (own.letters - other.letters) / sqrtf(own.letters + other.letters)
    cdef vfloat left = vfill(rough_log(1 + other.total_left))
    cdef Clues* clues
    cdef Py_ssize_t k
    for k in range(0, own.length, 8):
        clues = &own.clues[k // 8]
        clues.found, clues.found_around = vload(own.found + k), around(own.found + k)
        clues.placed, clues.placed_around = vload(own.placed + k), around(own.placed + k)
        clues.gain, clues.gain_around = vload(own.gains + k), around(own.gains + k)
        clues.left, clues.left_around = vload(own.left + k), around(own.left + k)
        clues.loose, clues.loose_around = vload(own.loose + k), around(own.loose + k)
        clues.symbol_before = vload(own.is_symbol + k - 1)
        clues.symbol_after = vload(own.is_symbol + k + 1)
        clues.loose_opposite = nearby(own.loose_linked + k) / (
            nearby(own.strengths + k) + vfill(0.05)
        )
        clues.pair_found, clues.left_opposite = vfill(found), left
        clues.letter_excess = vfill(excess)


cdef inline void judge(Pieces* pieces, const float* weights) noexcept nogil:
    """Fill in `absence`."""
    cdef const float* biases = weights + CLUES * HIDDEN
    cdef const vfloat* clues
    cdef vfloat[HIDDEN] hidden
    cdef vfloat odds
    cdef Py_ssize_t k, clue, unit
    for k in range(0, pieces.length, 8):
        clues = <const vfloat*>&pieces.clues[k // 8]
        for unit in range(HIDDEN):
            hidden[unit] = vfill(biases[unit])
        for clue in range(CLUES):
            for unit in range(HIDDEN):
                hidden[unit] += clues[clue] * vfill(weights[clue * HIDDEN + unit])
        odds = vfill(biases[2 * HIDDEN])
        for unit in range(HIDDEN):
            odds += vmax(hidden[unit], vfill(0)) * vfill(biases[HIDDEN + unit])
        vstore(pieces.absence + k, logistic(odds))
