# The longest common subsequence of long pairs over a small vocabulary, four pairs side by side.
#
# Each pair has a table of its own, with a row of masks for each word, so that one look-up serves a
# band of several stripes and no hits are stored. A stripe has 63 words, under a bit for the carry.

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from clte_fast._core.editing cimport BAND, BAND_TABLE, Editor, Words, part
from clte_fast._core.simd cimport popcount
from clte_fast._core.simd_masks cimport MASK_LANES, vmask, vmcolumn, vmfill, vmlane, vmload, vmstore


cdef enum:
    NARROW = 63


cdef inline void toggle_band(
    uint64_t* table, Py_ssize_t words, Py_ssize_t width, Words band, bint on
) noexcept nogil:
    cdef Py_ssize_t s, i, at
    cdef uint64_t* masks
    cdef uint64_t bit
    # One store clears four masks.
    if not on and words * width < 4 * band.size:
        memset(table, 0, words * width * sizeof(uint64_t))
        return
    for s in range(width):
        bit, masks = 1, table + s
        for i in range(s * NARROW, min((s + 1) * NARROW, band.size)):
            at = band.ids[i] * width
            masks[at] = masks[at] | bit if on else 0
            bit += bit


cdef inline void sweep_band(
    const Editor* e, const Words* bands, const Words* b, Py_ssize_t width, uint64_t* carries,
    Py_ssize_t* lengths,
) noexcept nogil:
    """Add to each pair's length what its band, of `width` stripes, contributes."""
    # The words at which the common subsequence grows.
    cdef vmask[BAND] grown
    cdef vmask hits, carry, total
    cdef uint64_t* tables[MASK_LANES]
    cdef const uint64_t* rows[MASK_LANES]
    cdef const int32_t* ids[MASK_LANES]
    cdef Py_ssize_t lane, s, j, stop, done = 0, last = 0
    for s in range(width):
        grown[s] = vmfill(0)
    for lane in range(MASK_LANES):
        tables[lane] = e.band_masks + lane * BAND_TABLE
        toggle_band(tables[lane], e.words, width, bands[lane], True)
        last = lane if b[lane].size > b[last].size else last
    while done < b[last].size:
        # Run until the next pair ends. One that has ended goes on with the longest's words.
        stop = b[last].size
        for lane in range(MASK_LANES):
            ids[lane] = b[lane if b[lane].size > done else last].ids
            stop = min(stop, b[lane].size) if b[lane].size > done else stop
        for j in range(done, stop):
            for lane in range(MASK_LANES):
                rows[lane] = tables[lane] + ids[lane][j] * width
            carry = vmload(carries + MASK_LANES * j) if carries else vmfill(0)
            for s in range(width):
                hits = vmcolumn(rows, s)
                total = grown[s] - (hits & ~grown[s]) - carry
                grown[s], carry = total & (grown[s] | hits), total >> 63
            if carries:
                vmstore(carries + MASK_LANES * j, carry)
        done = stop
        for lane in range(MASK_LANES):
            for s in range(width if b[lane].size == done else 0):
                lengths[lane] += popcount(vmlane(grown[s], lane))
    for lane in range(MASK_LANES):
        toggle_band(tables[lane], e.words, width, bands[lane], False)


cdef inline void across_bands(
    const Editor* e, Py_ssize_t lanes, const Words* a, const Words* b, Py_ssize_t* totals
) noexcept nogil:
    """What `across_pairs` gives, for up to four pairs."""
    cdef Words[MASK_LANES] bands, others
    cdef Py_ssize_t[MASK_LANES] lengths
    cdef Py_ssize_t lane, start = 0, longest = 0, steps = 0
    for lane in range(MASK_LANES):
        bands[lane] = a[lane] if lane < lanes else Words(NULL, 0)
        others[lane] = b[lane] if lane < lanes else Words(NULL, 0)
        longest, steps = max(longest, bands[lane].size), max(steps, others[lane].size)
        lengths[lane] = 0
    # A constant width keeps the stripes in registers.
    if longest <= 2 * NARROW:
        sweep_band(e, bands, others, 2, NULL, lengths)
    elif longest <= 3 * NARROW:
        sweep_band(e, bands, others, 3, NULL, lengths)
    elif longest <= 4 * NARROW:
        sweep_band(e, bands, others, 4, NULL, lengths)
    elif longest <= BAND * NARROW:
        sweep_band(e, bands, others, BAND, NULL, lengths)
    else:
        memset(e.carries, 0, MASK_LANES * steps * sizeof(uint64_t))
        while start < longest:
            for lane in range(lanes):
                bands[lane] = part(a[lane], min(start, a[lane].size), start + 4 * NARROW)
            sweep_band(e, bands, others, 4, e.carries, lengths)
            start += 4 * NARROW
    for lane in range(lanes):
        totals[lane] = a[lane].size - 2 * lengths[lane]
