# One direction's posteriors for one pair: IBM model 1 (Brown et al. 1993), and the HMM (Vogel
# et al. 1996) with null states that remember their position (Och and Ney 2003).
#
# Each observed word j comes from a state i, a word of the other side, or from null. Emissions
# are ratios to the observed word's unigram probability u, and are smoothed towards it:
#
#     emission(j, i) = (count(j, i) / u(j) + smoothing) / (total(i) + smoothing)
#
# A jump is far, and then uniform, or near, and then weighted by its width. So a column costs
# WIDTHS operations per state, however long the sentence is. Columns are rescaled to sum to 1.

from clte_fast._core.simd cimport (
    padded, vfill, vfloat, vload, vmax, vstore, vsum,
)


cdef enum:
    WIDTHS = 12
    BACK = 5  # near[k] is the weight of a jump by k - BACK
    MARGIN = 8  # zeros on either side of a column, for the jumps that leave the sentence
    MOST_PIECES = 4000
    ROOM = MOST_PIECES + 3 * MARGIN


cdef struct Jumps:
    float near[WIDTHS]
    float far


cdef struct Trellis:
    Py_ssize_t states, observations
    float* cells  # a padded row of states per observation: counts in, posteriors out
    const float* inverse_totals  # per state: 1 / (total + smoothing), and 0 in the padding
    const float* inverse_unigrams  # per observation
    const float* nulls  # per observation: the null's prior odds times its emission
    float smoothing
    float* evidence  # out, per observation: its probability given those before, over u


cdef struct Columns:  # scratch
    float inside[ROOM]  # 1 for a state, 0 for padding
    float inverse_sums[ROOM]  # the share of near jumps, over their total weight from a state
    float carried[ROOM]
    float spread[2][ROOM]
    float beta[ROOM]


cdef inline void clear(float* values, Py_ssize_t length) noexcept nogil:
    cdef Py_ssize_t k
    for k in range(0, length, 8):
        vstore(values + k, vfill(0))


cdef inline vfloat convolve(const float* values, const vfloat* weights, int step) noexcept nogil:
    """The sum of weights[k] * values[step * (k - BACK)], in three independent chains."""
    cdef const float* at = values - step * BACK
    cdef vfloat a = weights[0] * vload(at)
    cdef vfloat b = weights[1] * vload(at + step)
    cdef vfloat c = weights[2] * vload(at + 2 * step)
    cdef int k
    for k in range(3, WIDTHS, 3):
        a += weights[k] * vload(at + k * step)
        b += weights[k + 1] * vload(at + (k + 1) * step)
        c += weights[k + 2] * vload(at + (k + 2) * step)
    return a + b + c


cdef inline float edge_weight(const Jumps* jumps, Py_ssize_t width, float far) noexcept nogil:
    """The weight of a jump from before the first state, or to after the last."""
    return far + (jumps.near[width + BACK] if width + BACK < WIDTHS else 0)


cdef inline void forward_backward(
    const Trellis* trellis, const Jumps* jumps, Columns* columns, float* history, double* counts
) noexcept nogil:
    """If `counts` is not NULL, add the expected jumps to it, laid out as Jumps. `history` is
    then scratch of the size of the cells.

    Row j of the cells holds its emissions until the backward sweep has used them; the forward
    probabilities of the real states wait in `history` meanwhile.
    """
    cdef Py_ssize_t states = trellis.states, stride = padded(states), i, j
    cdef Py_ssize_t size = stride * trellis.observations
    cdef float* inside = &columns.inside[MARGIN]
    cdef float* inverse_sums = columns.inverse_sums
    cdef float* carried = columns.carried
    cdef float* beta = columns.beta
    cdef float* before = &columns.spread[0][MARGIN]
    cdef float* after = &columns.spread[1][MARGIN]
    cdef float* cells
    cdef float* reals
    cdef float far = jumps.far / states, total = 0, scale
    cdef vfloat[WIDTHS] near, near_counts
    cdef vfloat smoothing = vfill(trellis.smoothing), inverse_unigram, null, scales, sums, uniform
    cdef vfloat emission, arrival, real, both, value
    cdef int k

    for k in range(WIDTHS):
        near[k], near_counts[k] = vfill(jumps.near[k]), vfill(0)
    clear(columns.inside, stride + 2 * MARGIN)
    clear(before - MARGIN, stride + 2 * MARGIN)
    clear(after - MARGIN, stride + 2 * MARGIN)
    clear(carried, stride)
    clear(beta, stride)
    for i in range(states):
        inside[i] = 1
        carried[i] = edge_weight(jumps, i + 1, far)
        beta[i] = edge_weight(jumps, states - i, far)
        total += carried[i]
    for i in range(0, stride, 8):
        vstore(inverse_sums + i,
               vfill(1 - jumps.far) / vmax(convolve(inside + i, near, 1), vfill(1e-20)))

    for j in range(trellis.observations):
        cells, reals = trellis.cells + j * stride, history + j * stride
        scales, uniform, sums = vfill(1 / total), vfill(far * total), vfill(0)
        inverse_unigram, null = vfill(trellis.inverse_unigrams[j]), vfill(trellis.nulls[j])
        for i in range(0, stride, 8):
            emission = (vload(cells + i) * inverse_unigram + smoothing) * vload(
                trellis.inverse_totals + i
            ) * scales
            arrival = convolve(before + i, near, -1) + uniform if j else vload(carried + i)
            real = arrival * emission
            both = real + vload(carried + i) * (null * scales)
            vstore(cells + i, emission)
            vstore(reals + i, real)
            vstore(carried + i, both)
            vstore(after + i, both * vload(inverse_sums + i))
            if counts != NULL:
                vstore(reals + size + i, both)
            sums += both
        total = trellis.evidence[j] = vsum(sums)
        before, after = after, before

    sums = vfill(0)
    for i in range(0, stride, 8):
        sums += vload(carried + i) * vload(beta + i)
    scale = 1 / vsum(sums)
    for i in range(0, stride, 8):
        vstore(beta + i, vload(beta + i) * vfill(scale))

    for j in range(trellis.observations - 1, -1, -1):
        cells, reals = trellis.cells + j * stride, history + j * stride
        sums = vfill(0)
        for i in range(0, stride, 8):
            value = vload(cells + i) * vload(beta + i)
            vstore(after + i, value)
            vstore(cells + i, vload(reals + i) * vload(beta + i))
            sums += value
        if j == 0:
            break
        total = trellis.evidence[j - 1]
        null, scale = vfill(trellis.nulls[j] / total), far * vsum(sums)
        for i in range(0, stride, 8):
            value = convolve(after + i, near, 1) * vload(inverse_sums + i)
            vstore(beta + i, value + (vfill(scale) + null * vload(beta + i)))
        if counts != NULL:
            counts[WIDTHS] += scale * total
            for i in range(0, stride, 8):
                value = vload(reals + size - stride + i) * vload(inverse_sums + i)
                for k in range(WIDTHS):
                    near_counts[k] += value * vload(after + i + k - BACK)
    if counts != NULL:
        for k in range(WIDTHS):
            counts[k] += vsum(near_counts[k]) * jumps.near[k]


cdef inline void model_one(const Trellis* trellis, float tension, Columns* columns) noexcept nogil:
    """A word's prior falls with its distance d from the diagonal as 1 / (1 + (tension * d)^2).
    With no tension this is IBM model 1."""
    cdef Py_ssize_t states = trellis.states, stride = padded(states), i, j
    cdef float* inside = columns.inside
    cdef float* places = columns.beta
    cdef float* cells
    cdef vfloat sums, priors, prior, value, place, inverse_unigram
    cdef float norm
    for i in range(stride):
        inside[i] = i < states
        places[i] = tension * (i + <float>0.5) / states
    for j in range(trellis.observations):
        cells = trellis.cells + j * stride
        place = vfill(tension * (j + <float>0.5) / trellis.observations)
        inverse_unigram = vfill(trellis.inverse_unigrams[j])
        sums = priors = vfill(0)
        for i in range(0, stride, 8):
            value = vload(places + i) - place
            prior = vload(inside + i) / (vfill(1) + value * value)
            value = (vload(cells + i) * inverse_unigram + vfill(trellis.smoothing)) * vload(
                trellis.inverse_totals + i
            ) * prior
            vstore(cells + i, value)
            sums += value
            priors += prior
        norm = vsum(priors)
        trellis.evidence[j] = vsum(sums) / norm + trellis.nulls[j]
        value = vfill(1 / (trellis.evidence[j] * norm))
        for i in range(0, stride, 8):
            vstore(cells + i, vload(cells + i) * value)
