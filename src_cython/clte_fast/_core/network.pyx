"""A small classifier: one rectified hidden layer, and a softmax over eight classes.

`first` has a row of hidden weights for each feature, and a last row of biases. `second` has a
row of class weights for each hidden unit, and a last row of biases.
"""

from libc.math cimport expf, sqrtf
from libc.stdint cimport int64_t, uint8_t

from clte_fast._core.simd cimport vfill, vfloat, vload, vmax, vstore, vsum

import numpy as np

cdef extern from *:
    "VECTORIZED(predict_rows) VECTORIZED(descend)"
    void predict_rows_best(void* job) noexcept nogil
    void descend_best(void* job) noexcept nogil

cdef enum:
    CLASSES = 8
    BLOCK = 32  # hidden units come in blocks of four vectors, whose sums stay in registers
    MOST_HIDDEN = 256
    BATCH = 64


cdef struct Job:
    Py_ssize_t features, hidden, count
    float* weights  # `first`, then `second`
    const float* rows
    float* probabilities
    # For training:
    const uint8_t* classes
    const float* importance
    const int64_t* order
    float* state  # the gradient and its two running moments, each laid out as the weights
    float rate, decay


cdef Job job_of(const float[::1] weights, const float[:, ::1] rows) except *:
    cdef Job job
    job.count, job.features = rows.shape[0], rows.shape[1]
    job.hidden = (weights.shape[0] - CLASSES) // (job.features + 1 + CLASSES)
    if (
        not 0 < job.hidden <= MOST_HIDDEN or job.hidden % BLOCK or not job.features
        or weights.shape[0] != weight_count(&job)
    ):
        raise ValueError("the classifier's weights do not fit the features")
    job.weights = <float*>&weights[0]
    job.rows = &rows[0, 0] if job.count else NULL
    return job


def predict(weights not None, rows not None):
    """Each row's class probabilities. `weights` is `first` and then `second`, flattened."""
    cdef Job job = job_of(weights, rows)
    probabilities = np.empty((job.count, CLASSES), np.float32)
    cdef float[:, ::1] out = probabilities
    if job.count:
        job.probabilities = &out[0, 0]
        with nogil:
            predict_rows_best(&job)
    return probabilities


def fit(
    float[::1] weights not None, rows not None, const uint8_t[::1] classes not None,
    const float[::1] importance not None, const int64_t[::1] order not None,
    float rate, float decay,
):
    """Lower the weighted cross-entropy of rows[order], in place, by AdamW (Loshchilov and Hutter
    2019) with a rate that falls to zero."""
    cdef Job job = job_of(weights, rows)
    cdef float[::1] state = np.zeros(3 * weights.shape[0], np.float32)
    if not (
        job.count == classes.shape[0] == importance.shape[0] and np.max(classes) < CLASSES
        and 0 <= np.min(order) and np.max(order) < job.count
    ):
        raise ValueError("the classes or the order do not fit the rows")
    job.classes, job.importance, job.order = &classes[0], &importance[0], &order[0]
    job.count, job.state, job.rate, job.decay = order.shape[0], &state[0], rate, decay
    with nogil:
        descend_best(&job)


cdef inline Py_ssize_t weight_count(const Job* job) noexcept nogil:
    return (job.features + 1) * job.hidden + (job.hidden + 1) * CLASSES


cdef inline void accumulate(
    const float* factors, Py_ssize_t count,
    const float* rows, Py_ssize_t width, const float* start, float* out,
) noexcept nogil:
    """out = start + the sum of factors[k] * rows[k]."""
    cdef vfloat[4] sums
    cdef Py_ssize_t block, k, lane
    for block in range(0, width, 32):
        for lane in range(4):
            sums[lane] = vload(start + block + 8 * lane)
        for k in range(count):
            for lane in range(4):
                sums[lane] += vfill(factors[k]) * vload(rows + k * width + block + 8 * lane)
        for lane in range(4):
            vstore(out + block + 8 * lane, sums[lane])


cdef inline void forward(
    const Job* job, const float* features, float* hidden, float* probabilities
) noexcept nogil:
    cdef const float* biases = job.weights + job.features * job.hidden
    cdef const float* second = biases + job.hidden
    cdef vfloat even = vload(second + job.hidden * CLASSES), odd = vfill(0)
    cdef Py_ssize_t k
    cdef float top
    accumulate(features, job.features, job.weights, job.hidden, biases, hidden)
    for k in range(0, job.hidden, 8):
        vstore(hidden + k, vmax(vload(hidden + k), vfill(0)))
    for k in range(0, job.hidden, 2):
        even += vfill(hidden[k]) * vload(second + k * CLASSES)
        odd += vfill(hidden[k + 1]) * vload(second + (k + 1) * CLASSES)
    vstore(probabilities, even + odd)
    top = probabilities[0]
    for k in range(CLASSES):
        top = max(top, probabilities[k])
    for k in range(CLASSES):
        probabilities[k] = expf(probabilities[k] - top)
    vstore(probabilities, vload(probabilities) / vfill(vsum(vload(probabilities))))


cdef void predict_rows "predict_rows"(void* argument) noexcept nogil:
    cdef Job job = (<Job*>argument)[0]
    cdef float[MOST_HIDDEN] hidden
    cdef Py_ssize_t k
    for k in range(job.count):
        forward(&job, job.rows + k * job.features, hidden, job.probabilities + k * CLASSES)


cdef void descend "descend"(void* argument) noexcept nogil:
    cdef Job job = (<Job*>argument)[0]
    cdef Py_ssize_t size = weight_count(&job), split = (job.features + 1) * job.hidden
    cdef Py_ssize_t step, steps = job.count // BATCH, b, k, example
    cdef float* gradient = job.state
    cdef float* mean = job.state + size
    cdef float* square = job.state + 2 * size
    cdef const float* rows[BATCH]
    cdef float[BATCH * MOST_HIDDEN] deltas
    cdef float[BATCH] inputs
    cdef float[CLASSES] probabilities
    cdef float* hidden
    cdef vfloat error
    cdef float rate, warm = 1
    for step in range(steps):
        for k in range(size):
            gradient[k] = 0
        for b in range(BATCH):
            example = job.order[step * BATCH + b]
            rows[b], hidden = job.rows + example * job.features, deltas + b * job.hidden
            forward(&job, rows[b], hidden, probabilities)
            probabilities[job.classes[example]] -= 1
            error = vload(probabilities) * vfill(job.importance[example])
            add_to(gradient + size - CLASSES, error)
            for k in range(job.hidden):
                add_to(gradient + split + k * CLASSES, error * vfill(hidden[k]))
                hidden[k] = (hidden[k] > 0) * vsum(
                    error * vload(job.weights + split + k * CLASSES)
                )
        for k in range(job.features + 1):
            for b in range(BATCH):
                inputs[b] = rows[b][k] if k < job.features else 1
            accumulate(inputs, BATCH, deltas, job.hidden,
                       gradient + k * job.hidden, gradient + k * job.hidden)
        warm *= <float>0.99
        rate = job.rate * sqrtf(1 - warm) * (steps - step) / steps
        for k in range(size):
            mean[k] += <float>0.1 * (gradient[k] - mean[k])
            square[k] += <float>0.01 * (gradient[k] * gradient[k] - square[k])
            job.weights[k] -= rate * (
                mean[k] / (sqrtf(square[k]) + <float>1e-4) + job.decay * job.weights[k]
            )


cdef inline void add_to(float* address, vfloat value) noexcept nogil:
    vstore(address, vload(address) + value)
