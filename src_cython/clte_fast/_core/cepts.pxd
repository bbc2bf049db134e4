# IBM models 3 and 4 (Brown et al. 1993), for one direction of one pair.
#
# Each of m observed words belongs to a cept: one of the l words of the other side, or null, which
# has the number l here. The probability of an alignment is a product of one term per cept:
#
#     null     C(m - f, f) p1^f (1 - p1)^(m - 2f) prod t          f is the cept's fertility
#     model 3  n(f | word) f! prod t prod d(j | i, l, m)
#     model 4  n(f | word) prod t d1(head - centre | two classes) prod d2(j - previous j | class)
#
# d(j | i, l, m) is a weight for i's distance from the diagonal at j, normalised over j. `centre`
# is that of the nearest filled cept to the left, rounded up. Distances past REACH count as REACH.
#
# Hill-climbing sweeps over the observed words and gives each its best move or swap, the first of
# equals, until a sweep changes nothing. Model 3's gains take constant time each, and are sifted a
# vector at a time. Model 4 weighs only the neighbours whose gain under model 3 passes a floor.

from libc.stdint cimport int32_t, uint64_t

from clte_fast._core.simd cimport above, lowest_bit, padded, vfill, vload, vmax, vstore


cdef enum:
    LONGEST = 256
    STRIDE = LONGEST + 8
    FERTILITIES = 10
    FREQUENT = 4096  # units with a fertility and a class of their own; the others share row 0
    CLASSES = 32
    REACH = 16
    DISTANCES = 2 * REACH + 1
    MOST_SWEEPS = 50


cdef struct Tables:  # probabilities, or expected counts; the same as the dtype TABLES
    float fertility[FREQUENT][FERTILITIES]
    float diagonal[DISTANCES]
    float head[CLASSES + 1][CLASSES][DISTANCES]  # the last class is that of no cept
    float rest[CLASSES][DISTANCES]


cdef struct Neighbour:
    int word, cept
    int partner  # the word of that cept to swap with, or -1 for a move
    double gain  # its probability over the present alignment's


cdef struct Search:
    # The problem.
    const Tables* tables
    int model, cepts, words
    float p1, floor
    int32_t rows[STRIDE]  # per cept: its row of fertilities
    int32_t cept_classes[STRIDE]
    int32_t word_classes[STRIDE]
    float lexical[LONGEST * STRIDE]  # t, with a row of `stride` cepts for each word
    float scores[LONGEST * STRIDE]  # t times model 3's d
    int stride
    # The alignment. Each cept's words are a rising list, which -1 ends.
    int32_t cept_of[STRIDE]
    int32_t heads[STRIDE]
    int32_t following[STRIDE]
    int32_t fertilities[STRIDE]
    int32_t position_sums[STRIDE]
    float growth[STRIDE]  # per cept: model 3's gain for one more word, t and d aside
    double terms[STRIDE]
    # The neighbours that the last sweep met.
    int found
    Neighbour neighbours[2 * LONGEST * STRIDE]


cdef inline int distance(int offset) noexcept nogil:
    return min(max(offset + REACH, 0), 2 * REACH)


cdef inline int diagonal_at(const Search* s, int word) noexcept nogil:
    return (2 * word + 1) * s.cepts // (2 * s.words)


cdef inline void distort(Search* s) noexcept nogil:
    """Fill in the scores, from the lexical probabilities."""
    cdef float[2 * STRIDE] weights
    cdef float[STRIDE] sums
    cdef const float* line
    cdef int i, j
    for i in range(-s.cepts, s.stride):
        weights[STRIDE + i] = s.tables.diagonal[distance(i)]
    for i in range(s.stride):
        sums[i] = 0
    for j in range(s.words):
        line = &weights[STRIDE - diagonal_at(s, j)]
        for i in range(0, s.stride, 8):
            vstore(&sums[i], vload(&sums[i]) + vload(line + i))
    for j in range(s.words):
        line = &weights[STRIDE - diagonal_at(s, j)]
        for i in range(0, s.stride, 8):
            vstore(&s.scores[j * s.stride + i],
                   vload(&s.lexical[j * s.stride + i]) * vload(line + i) / vload(&sums[i]))
        s.scores[j * s.stride + s.cepts] = s.lexical[j * s.stride + s.cepts]


cdef inline void empty(Search* s) noexcept nogil:
    cdef int i
    for i in range(s.stride):
        s.heads[i], s.fertilities[i], s.position_sums[i], s.growth[i] = -1, 0, 0, 0


cdef inline bint has_room(const Search* s, int cept) noexcept nogil:
    return s.fertilities[cept] < (s.words // 2 if cept == s.cepts else FERTILITIES - 1)


cdef inline void join(Search* s, int word, int cept) noexcept nogil:
    cdef int32_t* link = &s.heads[cept]
    while 0 <= link[0] < word:
        link = &s.following[link[0]]
    s.following[word] = link[0]
    link[0], s.cept_of[word] = word, cept
    s.fertilities[cept] += 1
    s.position_sums[cept] += word


cdef inline void move(Search* s, int word, int cept) noexcept nogil:
    cdef int old = s.cept_of[word]
    cdef int32_t* link = &s.heads[old]
    while link[0] != word:
        link = &s.following[link[0]]
    link[0] = s.following[word]
    s.fertilities[old] -= 1
    s.position_sums[old] -= word
    join(s, word, cept)


cdef inline Neighbour step(Search* s, Neighbour to) noexcept nogil:
    """Go to a neighbour, and return the way back."""
    cdef int old = s.cept_of[to.word]
    move(s, to.word, to.cept)
    if to.partner >= 0:
        move(s, to.partner, old)
    return Neighbour(to.word, old, to.partner, 0)


cdef inline float growth_from(const Search* s, int cept, int fertility) noexcept nogil:
    cdef int spare = s.words - 2 * fertility
    if cept == s.cepts:
        return (s.p1 * spare * (spare - 1)
                / ((1 - s.p1) * (1 - s.p1) * (fertility + 1) * (s.words - fertility)))
    cdef const float* chances = s.tables.fertility[s.rows[cept]]
    return chances[fertility + 1] / chances[fertility] * (fertility + 1)


cdef inline Py_ssize_t head_cell(const Search* s, int cept) noexcept nogil:
    """Where a filled cept's first word stands in the flattened table of heads."""
    cdef int before = cept - 1, centre = -1, kind = CLASSES, head = s.heads[cept]
    while before >= 0 and not s.fertilities[before]:
        before -= 1
    if before >= 0:
        centre, kind = s.position_sums[before], s.cept_classes[before]
        if s.fertilities[before] > 1:
            centre = (centre + s.fertilities[before] - 1) // s.fertilities[before]
    return (kind * CLASSES + s.word_classes[head]) * DISTANCES + distance(head - centre)


cdef inline double placement(const Search* s, int cept) noexcept nogil:
    """Model 4's term for a real cept, without t."""
    cdef double term = s.tables.fertility[s.rows[cept]][s.fertilities[cept]]
    cdef int word = s.heads[cept], later
    if word >= 0:
        term *= (&s.tables.head[0][0][0])[head_cell(s, cept)]
        while s.following[word] >= 0:
            later = s.following[word]
            term *= s.tables.rest[s.word_classes[later]][distance(later - word)]
            word = later
    return term


cdef inline int touched(const Search* s, int first, int second, int* cepts) noexcept nogil:
    """List the real cepts whose terms change with these two: they, and the next filled ones."""
    cdef int count = 0, cept, k
    for k in range(2):
        cept = second if k else first
        if cept < s.cepts:
            cepts[count] = cept
            count += 1
            cept += 1
            while cept < s.cepts and (not s.fertilities[cept] or cept == first or cept == second):
                cept += 1
            if cept < s.cepts and not (count == 3 and cepts[1] == cept):
                cepts[count] = cept
                count += 1
    return count


cdef inline void refresh(Search* s, int cept) noexcept nogil:
    s.growth[cept] = growth_from(s, cept, s.fertilities[cept]) if has_room(s, cept) else 0
    if s.model == 4 and cept < s.cepts:
        s.terms[cept] = placement(s, cept)


cdef inline double model_four_gain(Search* s, Neighbour to) noexcept nogil:
    cdef int old = s.cept_of[to.word], k
    cdef int[4] cepts
    cdef int count = touched(s, old, to.cept, cepts)
    cdef double after = s.lexical[to.word * s.stride + to.cept]
    cdef double before = s.lexical[to.word * s.stride + old]
    if to.partner >= 0:
        after *= s.lexical[to.partner * s.stride + old]
        before *= s.lexical[to.partner * s.stride + to.cept]
    elif to.cept == s.cepts:
        after *= s.growth[to.cept]
    elif old == s.cepts:
        before *= growth_from(s, old, s.fertilities[old] - 1)
    to = step(s, to)
    for k in range(count):
        after *= placement(s, cepts[k])
        before *= s.terms[cepts[k]]
    step(s, to)
    return after / before


cdef inline void meet(Search* s, Neighbour neighbour) noexcept nogil:
    if s.model == 4:
        neighbour.gain = model_four_gain(s, neighbour)
    s.neighbours[s.found] = neighbour
    s.found += 1


cdef inline void list_neighbours(Search* s, int word, float root) noexcept nogil:
    """Add the word's moves and swaps that pass the floor, of which `root` is the square root.

    A swap's gain is a product of its two words' gains, so the larger of those passes the root.
    The swap is listed by that word.
    """
    cdef int old = s.cept_of[word], i, start, cept, partner
    cdef const float* line = &s.scores[word * s.stride]
    cdef float leaving = 1 / growth_from(s, old, s.fertilities[old] - 1), own, other
    cdef float[STRIDE] bounds
    cdef uint64_t bits
    for i in range(0, s.stride, 8):
        vstore(&bounds[i],
               vload(line + i) * vmax(vload(&s.growth[i]) * vfill(leaving), vfill(root)))
    bounds[old] = 0
    for start in range(0, s.cepts + 1, 64):
        bits = above(&bounds[start], min(s.cepts + 1 - start, 64), s.floor * line[old])
        while bits:
            cept = start + lowest_bit(bits)
            bits &= bits - 1
            if cept == old:
                continue
            own = line[cept] / line[old]
            if own * s.growth[cept] * leaving > s.floor and has_room(s, cept):
                meet(s, Neighbour(word, cept, -1, own * s.growth[cept] * leaving))
            partner = s.heads[cept]
            while partner >= 0:
                other = s.scores[partner * s.stride + old] / s.scores[partner * s.stride + cept]
                if own * other > s.floor and (own > other or own == other and word < partner):
                    meet(s, Neighbour(word, cept, partner, own * other))
                partner = s.following[partner]


cdef inline void climb(Search* s, float root) noexcept nogil:
    """End at an alignment that no neighbour beats, with its neighbours listed."""
    cdef int word, first, k, best, old
    cdef int[4] cepts
    cdef double top
    cdef bint changed
    for k in range(s.cepts + 1):
        refresh(s, k)
    for _ in range(MOST_SWEEPS):
        s.found, changed = 0, False
        for word in range(s.words):
            first, best, top = s.found, -1, 1.0001  # a margin, so that rounding cannot cycle
            list_neighbours(s, word, root)
            for k in range(first, s.found):
                if s.neighbours[k].gain > top:
                    best, top = k, s.neighbours[k].gain
            if best >= 0:
                old, changed = step(s, s.neighbours[best]).cept, True
                for k in range(touched(s, old, s.cept_of[word], cepts)):
                    refresh(s, cepts[k])
                refresh(s, s.cepts)
        if not changed:
            return
    s.found = 0


cdef inline void count_cept(const Search* s, int cept, float weight, Tables* counts) noexcept nogil:
    """Count for both models, so that each round can hand over to the next model."""
    cdef int word = s.heads[cept], later
    counts.fertility[s.rows[cept]][s.fertilities[cept]] += weight
    if word >= 0:
        (&counts.head[0][0][0])[head_cell(s, cept)] += weight
    while word >= 0:
        counts.diagonal[distance(cept - diagonal_at(s, word))] += weight
        later = s.following[word]
        if later >= 0:
            counts.rest[s.word_classes[later]][distance(later - word)] += weight
        word = later


cdef inline void share_out(Search* s, float* posteriors, Tables* counts) noexcept nogil:
    """Spread a weight of 1 over the alignment and its neighbours, by their probabilities. Write
    the links' posteriors, and add the expected counts; either may be NULL."""
    cdef int k, c, old, count, width = padded(s.cepts)
    cdef int[4] cepts
    cdef double total = 1
    cdef float weight
    cdef Neighbour to
    for k in range(s.found):
        total += s.neighbours[k].gain
    if posteriors != NULL:
        for k in range(0, s.words * width, 8):
            vstore(posteriors + k, vfill(0))
        for k in range(s.words):
            shift(s, posteriors + k * width, s.cepts, s.cept_of[k], 1)
        for k in range(s.found):
            to = s.neighbours[k]
            old, weight = s.cept_of[to.word], to.gain / total
            shift(s, posteriors + to.word * width, old, to.cept, weight)
            if to.partner >= 0:
                shift(s, posteriors + to.partner * width, to.cept, old, weight)
    if counts != NULL:
        for c in range(s.cepts):
            count_cept(s, c, 1, counts)
        for k in range(s.found):
            to = s.neighbours[k]
            weight = to.gain / total
            if weight > s.floor:
                count = touched(s, s.cept_of[to.word], to.cept, cepts)
                for c in range(count):
                    count_cept(s, cepts[c], -weight, counts)
                to = step(s, to)
                for c in range(count):
                    count_cept(s, cepts[c], weight, counts)
                step(s, to)


cdef inline void shift(const Search* s, float* line, int old, int new, float weight) noexcept nogil:
    if old < s.cepts:
        line[old] -= weight
    if new < s.cepts:
        line[new] += weight
