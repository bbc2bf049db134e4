# Edit distance from match masks, eight stripes side by side: those of eight pairs, or of one.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from clte_fast._core.editing cimport CARRY_ROW, LAG, STRIPE, Editor, Words, matches, part, toggle
from clte_fast._core.simd cimport LANES, popcount
from clte_fast._core.simd_double cimport dfill, dmax, vdouble
from clte_fast._core.simd_masks cimport vmask, vmfill, vmgather, vmload, vmstore


# The steps serve one stripe, or four.
ctypedef fused Bits:
    uint64_t
    vmask


cdef union Lanes:
    uint64_t each[LANES]
    vmask halves[2]
    double savings[LANES]


cdef struct Sweep:
    # Whether a substitution is worth nothing, so that only the longest common subsequence counts.
    bint common
    Py_ssize_t lanes, steps
    # For how many steps each lane is idle. It has no hits or carries then, and stays as it is.
    Lanes idle
    # Each lane's words at which the distance grows and shrinks along the stripe.
    Lanes up, down


cdef inline void find_hits(
    const Editor* e, Py_ssize_t lane, Py_ssize_t steps, Py_ssize_t idle, Words stripe, Words other
) noexcept nogil:
    """Where each of the other side's words matches in the stripe, after the lane's idle steps."""
    cdef uint64_t* hits = e.hits + lane * steps + idle
    cdef Py_ssize_t j
    for j in range(-idle, 0):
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


cdef inline Bits step_common(Bits* up, Bits hits, Bits carry) noexcept nogil:
    """Take in one more word of the other side, and return the carry for the stripe below."""
    hits &= up[0]
    cdef Bits rest = up[0] ^ hits, total = up[0] + carry + hits
    up[0] = total | rest
    return (hits | rest & ~total) >> 63


cdef inline Bits step_levenshtein(Bits* up, Bits* down, Bits hits, Bits carry) noexcept nogil:
    """Likewise. `rise` and `fall` are the differences across the stripe, and a carry's two bits.

    `level` marks the cells that equal their diagonal neighbour.
    """
    hits |= carry >> 1
    cdef Bits level = (((hits & up[0]) + up[0]) ^ up[0]) | hits | down[0]
    cdef Bits rise = down[0] | ~(level | up[0]), fall = level & up[0]
    cdef Bits handed = rise >> 63 | fall >> 63 << 1
    rise, fall = rise + rise | carry & 1, fall + fall | carry >> 1
    up[0], down[0] = fall | ~(level | rise), level & rise
    return handed


cdef inline void run_steps(
    const Editor* e, Sweep* s, Py_ssize_t first, Py_ssize_t last, bint common, uint64_t* handed
) noexcept nogil:
    """Carries are read from the editor's and written to `handed`. A stripe alone has none."""
    cdef vmask[2] up = [s.up.halves[0], s.up.halves[1]]
    cdef vmask[2] down = [s.down.halves[0], s.down.halves[1]]
    cdef vmask hits, carry
    cdef Py_ssize_t j, h, at, lanes = s.lanes, steps = s.steps
    for j in range(first, last):
        for h in range(2):
            if h and lanes <= 4:
                break
            hits = vmgather(e.hits + 4 * h * steps + j, steps)
            at = CARRY_ROW * j + 4 * h
            carry = vmload(e.carries + at) if handed else top_carry(s, j, h, common)
            if common:
                carry = step_common[vmask](&up[h], hits, carry)
            else:
                carry = step_levenshtein[vmask](&up[h], &down[h], hits, carry)
            if handed:
                vmstore(handed + at, carry)
    for h in range(2):
        s.up.halves[h], s.down.halves[h] = up[h], ~up[h] if common else down[h]


cdef inline vmask begun(const Lanes* idle, Py_ssize_t step, Py_ssize_t half) noexcept nogil:
    return (idle.halves[half] - vmfill(step + 1)) >> 63


cdef inline vmask top_carry(
    const Sweep* s, Py_ssize_t step, Py_ssize_t half, bint common
) noexcept nogil:
    """Above the first stripe, the Levenshtein distance rises by one at each of a lane's steps."""
    return vmfill(0) if common else begun(&s.idle, step, half)


cdef inline void sweep(
    const Editor* e, Sweep* s, Py_ssize_t first, Py_ssize_t last, uint64_t* handed
) noexcept nogil:
    """Constants let the compiler make a loop for each case."""
    cdef Py_ssize_t h
    for h in range(2 if first == 0 else 0):
        s.up.halves[h], s.down.halves[h] = ~vmfill(0), vmfill(0)
    if s.common and handed:
        run_steps(e, s, first, last, True, handed)
    elif s.common:
        run_steps(e, s, first, last, True, NULL)
    elif handed:
        run_steps(e, s, first, last, False, handed)
    else:
        run_steps(e, s, first, last, False, NULL)


cdef inline Py_ssize_t growth(uint64_t up, uint64_t down, Py_ssize_t words) noexcept nogil:
    """By how much the distance grows along a stripe, when so many words are left."""
    cdef uint64_t used = ~<uint64_t>0 >> (STRIPE - min(words, STRIPE))
    return popcount(up & used) - popcount(down & used)


cdef inline void across_pairs(
    const Editor* e, Py_ssize_t lanes, const Words* a, const Words* b, Py_ssize_t* totals
) noexcept nogil:
    """Each pair's distance less b's length, at 1 for an edit, or 2 for a worthless substitution."""
    cdef Sweep s
    cdef Py_ssize_t lane, start, j, h, longest = 0
    cdef Words stripe
    s.common, s.lanes, s.steps = e.other_saving == 0, lanes, 0
    for lane in range(lanes):
        longest, s.steps, totals[lane] = max(longest, a[lane].size), max(s.steps, b[lane].size), 0
    # All lanes end on one step.
    for lane in range(LANES):
        s.idle.each[lane] = s.steps - b[lane].size if lane < lanes else 0
    for j in range(s.steps if longest > STRIPE else 0):
        for h in range(2):
            vmstore(e.carries + CARRY_ROW * j + 4 * h, top_carry(&s, j, h, s.common))
    for start in range(0, longest, 64):
        for lane in range(lanes):
            if start < a[lane].size:
                stripe = part(a[lane], start, start + STRIPE)
                find_hits(e, lane, s.steps, s.idle.each[lane], stripe, b[lane])
        sweep(e, &s, 0, s.steps, e.carries if longest > STRIPE else NULL)
        for lane in range(lanes):
            if start < a[lane].size:
                totals[lane] += growth(s.up.each[lane], s.down.each[lane], a[lane].size - start)


cdef inline Py_ssize_t within_stripe(const Editor* e, Words a, Words b) noexcept nogil:
    """The same for one short pair. Each step waits for the last, and scalars answer sooner."""
    cdef uint64_t up = ~<uint64_t>0, down = 0
    cdef Py_ssize_t j
    toggle(e, a, True)
    for j in range(b.size):
        if e.other_saving == 0:
            step_common[uint64_t](&up, matches(e, b.ids[j]), 0)
            down = ~up
        else:
            step_levenshtein[uint64_t](&up, &down, matches(e, b.ids[j]), 1)
    toggle(e, a, False)
    return growth(up, down, a.size) if a.size else 0


cdef inline Py_ssize_t across_stripes(const Editor* e, Words a, Words b) noexcept nogil:
    """For one long pair. Each stripe runs LAG steps behind the one that hands it carries."""
    cdef Sweep s
    cdef Py_ssize_t lane, start, j, done, total = 0
    cdef Words band, stripe
    if not b.size:
        return a.size
    s.common, s.steps = e.other_saving == 0, b.size + LANES * LAG
    for start in range(0, a.size, 512):
        band = part(a, start, start + LANES * STRIPE)
        s.lanes, done = (band.size + STRIPE - 1) // STRIPE, 0
        memset(e.carries, 0, LAG * CARRY_ROW * sizeof(uint64_t))
        for j in range(b.size):
            e.carries[CARRY_ROW * j] = (
                e.carries[CARRY_ROW * (j + LANES * LAG) + LANES] if start else not s.common
            )
        for lane in range(s.lanes):
            stripe = part(band, lane * STRIPE, (lane + 1) * STRIPE)
            find_hits(e, lane, s.steps, lane * LAG, stripe, b)
        for lane in range(s.lanes):
            sweep(e, &s, done, b.size + lane * LAG, e.carries + CARRY_ROW * LAG + 1)
            total += growth(s.up.each[lane], s.down.each[lane], band.size - lane * STRIPE)
            done = b.size + lane * LAG
    return total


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
            find_hits(e, lane, steps, idle.each[lane], a[lane], b[lane])
    memset(column, 0, (longest + 1) * sizeof(Lanes))
    for j in range(steps):
        for h in range((lanes + 3) // 4):
            # Casts between vectors keep the bits. Until a lane begins, pairing saves it nothing.
            other = <vmask>dfill(e.other_saving) & -begun(&idle, j, h)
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
