# Edit distance from match masks, for eight pairs side by side.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from clte_fast._core.editing cimport STRIPE, Editor, Words, matches, part, toggle
from clte_fast._core.simd cimport LANES, popcount
from clte_fast._core.simd_double cimport dfill, dmax, vdouble


cdef extern from * nogil:
    """
    typedef uint64_t vmask __attribute__((vector_size(32), aligned(8), may_alias));
    #define vmfill(bits) ((uint64_t)(bits) + (vmask){0})
    #define vmgather(p, stride) ((vmask){(p)[0], (p)[stride], (p)[2 * (stride)], (p)[3 * (stride)]})
    """
    # Four masks. Cython takes them for one, as in simd.pxd.
    ctypedef uint64_t vmask
    vmask vmfill(uint64_t bits)
    vmask vmgather(const uint64_t* first, Py_ssize_t stride)


cdef union Lanes:
    uint64_t each[LANES]
    vmask halves[2]
    double savings[LANES]


cdef inline void find_hits(
    const Editor* e, Py_ssize_t lane, Words stripe, Words other, Py_ssize_t steps
) noexcept nogil:
    """Where each of the other side's words matches in the stripe. All lanes end on one step."""
    cdef uint64_t* hits = e.hits + (lane + 1) * steps - other.size
    cdef Py_ssize_t j
    for j in range(other.size - steps, 0):
        hits[j] = 0
    toggle(e, stripe, True)
    # Kept apart, since the compiler leaves the test for sense sets in the loop.
    if e.senses.count:
        for j in range(other.size):
            hits[j] = matches(e, other.ids[j])
    else:
        for j in range(other.size):
            hits[j] = e.word_masks[other.ids[j]]
    toggle(e, stripe, False)


cdef inline void sweep_common(
    const Editor* e, Py_ssize_t steps, bint alone, Lanes* rising
) noexcept nogil:
    """Mark the stripe's words at which the longest common subsequence grows."""
    cdef vmask[2] flat = [~vmfill(0), ~vmfill(0)]
    cdef vmask hits, total
    cdef Lanes* carries = <Lanes*>e.carries
    cdef Py_ssize_t j, h
    for j in range(steps):
        for h in range(2):
            hits = flat[h] & vmgather(e.hits + 4 * h * steps + j, steps)
            total = flat[h] + hits
            if not alone:
                total += carries[j].halves[h]
                carries[j].halves[h] = (hits | (flat[h] & ~total)) >> 63
            flat[h] = total | (flat[h] - hits)
    rising.halves[0], rising.halves[1] = ~flat[0], ~flat[1]


cdef inline void sweep_levenshtein(
    const Editor* e, Py_ssize_t steps, bint alone, Lanes* rising, Lanes* falling
) noexcept nogil:
    """Mark the stripe's words at which the Levenshtein distance grows and shrinks.

    The masks hold differences between neighbouring cells: `up` and `down` along the stripe, `rise`
    and `fall` across it. `level` marks the cells that equal their diagonal neighbour.
    """
    cdef vmask[2] up = [~vmfill(0), ~vmfill(0)]
    cdef vmask[2] down = [vmfill(0), vmfill(0)]
    cdef vmask hits, level, rise, fall, rise_in, fall_in
    cdef Lanes* carries = <Lanes*>e.carries
    cdef Py_ssize_t j, h
    for j in range(steps):
        for h in range(2):
            rise_in = carries[j].halves[h] if alone else carries[j].halves[h] & vmfill(1)
            fall_in = vmfill(0) if alone else carries[j].halves[h] >> 1
            hits = vmgather(e.hits + 4 * h * steps + j, steps) | fall_in
            level = (((hits & up[h]) + up[h]) ^ up[h]) | hits | down[h]
            rise, fall = down[h] | ~(level | up[h]), level & up[h]
            if not alone:
                carries[j].halves[h] = rise >> 63 | fall >> 63 << 1
            rise, fall = rise + rise | rise_in, fall + fall | fall_in
            up[h], down[h] = fall | ~(level | rise), level & rise
    for h in range(2):
        rising.halves[h], falling.halves[h] = up[h], down[h]


cdef inline void bit_parallel(
    const Editor* e, Py_ssize_t lanes, const Words* a, const Words* b, Py_ssize_t* totals
) noexcept nogil:
    """Each lane's longest common subsequence, or its Levenshtein distance less b's length.

    Until a lane begins, it has no hits or carries and stays as it is.
    """
    cdef bint common = e.other_saving == 0
    cdef Py_ssize_t lane, start, j, h, longest = 0, steps = 0
    cdef Lanes idle, rising, falling
    cdef Lanes* carries = <Lanes*>e.carries
    cdef uint64_t used
    for lane in range(lanes):
        longest, steps, totals[lane] = max(longest, a[lane].size), max(steps, b[lane].size), 0
    # Above the first stripe, the Levenshtein distance rises by one at each of a lane's own steps.
    for lane in range(LANES):
        idle.each[lane] = steps - b[lane].size if lane < lanes and not common else steps
    for j in range(0 if common and longest <= STRIPE else steps):
        for h in range(2):
            carries[j].halves[h] = (idle.halves[h] - vmfill(j + 1)) >> 63
    for start in range(0, longest, 64):
        for lane in range(lanes):
            if start < a[lane].size:
                find_hits(e, lane, part(a[lane], start, start + STRIPE), b[lane], steps)
        # Constant flags let the compiler drop the carries from the usual case, a stripe alone.
        if common and longest <= STRIPE:
            sweep_common(e, steps, True, &rising)
        elif common:
            sweep_common(e, steps, False, &rising)
        elif longest <= STRIPE:
            sweep_levenshtein(e, steps, True, &rising, &falling)
        else:
            sweep_levenshtein(e, steps, False, &rising, &falling)
        for lane in range(lanes):
            if start < a[lane].size:
                used = ~<uint64_t>0 >> (STRIPE - min(a[lane].size - start, STRIPE))
                totals[lane] += popcount(rising.each[lane] & used)
                if not common:
                    totals[lane] -= popcount(falling.each[lane] & used)


cdef inline void cell_by_cell(
    const Editor* e, Py_ssize_t lanes, const Words* a, const Words* b, double* savings
) noexcept nogil:
    """Each lane's greatest saving under any costs, where no side is longer than a stripe."""
    cdef Lanes[STRIPE + 1] column
    cdef Lanes idle
    cdef Py_ssize_t lane, i, j, h, longest = 0, steps = 0
    cdef vmask hits, other, flip
    cdef vdouble diagonal, above, paired
    for lane in range(lanes):
        longest, steps = max(longest, a[lane].size), max(steps, b[lane].size)
    for lane in range(LANES):
        idle.each[lane] = steps - b[lane].size if lane < lanes else steps
        if lane < lanes:
            find_hits(e, lane, a[lane], b[lane], steps)
    memset(column, 0, (longest + 1) * sizeof(Lanes))
    for j in range(steps):
        for h in range((lanes + 3) // 4):
            # Casts between vectors keep the bits. Until a lane begins, pairing saves it nothing.
            other = <vmask>dfill(e.other_saving) & -((idle.halves[h] - vmfill(j + 1)) >> 63)
            flip = other ^ <vmask>dfill(e.match_saving)
            hits = vmgather(e.hits + 4 * h * steps + j, steps)
            diagonal = above = dfill(0)
            for i in range(1, longest + 1):
                paired = diagonal + <vdouble>(other ^ flip & -(hits & vmfill(1)))
                diagonal = <vdouble>column[i].halves[h]
                above = dmax(dmax(paired, diagonal), above)
                column[i].halves[h], hits = <vmask>above, hits >> 1
    for lane in range(lanes):
        savings[lane] = column[a[lane].size].savings[lane]
