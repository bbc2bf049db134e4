"""Rectangular linear assignment by shortest augmenting paths (Jonker and Volgenant 1987).

Each column has a price, and each assigned row holds a column of least cost minus price. A few
rounds of bidding assign most rows. Each other row is joined to a free column by Dijkstra's search
on those reduced costs, and the prices of the columns passed on the way fall to keep that rule.
O(rows^2 columns) at worst, in float64. Of tied columns, a free one goes first, then the lowest.

The search keeps no predecessors, which halves its inner loop: the few on the final path are found
again from the list of visits.
"""

cimport cython
from cpython.buffer cimport PyBUF_STRIDES, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from cpython.sequence cimport PySequence_GetItem
from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from clte_fast._core.memory cimport reserve
from clte_fast._core.simd_double cimport (
    DOUBLE_LANES,
    dfill,
    dfirst,
    dleast,
    dload,
    dmax,
    dmin,
    dsecond,
    dstore,
    dwhere_equal,
    vdouble,
)

import numpy as np


cdef extern from *:
    "VECTORIZED(solve_problem)"
    void solve_problem_best(void* problem) noexcept nogil


cdef enum:
    # Below this many cells, releasing the GIL and allocating cost more than they gain.
    SMALL = 16384
    # A batch is solved in runs of about this many cells, between which Ctrl-C gets through.
    RUN_CELLS = 1 << 20
    RUN_LENGTH = 256
    # A single call's results, up to this length, are rows of an array that serves many calls.
    LONGEST_SHARED = 16
    SHARED_ROWS = 64

# Keeps prices finite when a row has only one column that it may take.
cdef double HIGHEST_BID = 1e100


cdef inline bint copy_costs(Problem* p) noexcept nogil:
    """Fill the solver's own matrix. Returns whether every cost is valid."""
    cdef Py_ssize_t i, j, down = p.given.row_stride, across = p.given.column_stride
    cdef Py_ssize_t columns = p.columns
    cdef double cost, sign = -1 if p.maximize else 1
    cdef const char* source
    cdef double* row
    cdef int64_t invalid = 0
    if p.given.rows > p.given.columns:
        down, across = across, down
    for i in range(p.rows):
        source, row = p.given.data + i * down, p.costs + i * p.width
        dstore(row + p.width - DOUBLE_LANES, dfill(INFINITY))
        # The same loop twice, since only a known stride lets the compiler use vectors.
        if across == sizeof(double):
            for j in range(columns):
                memcpy(&cost, source + j * sizeof(double), sizeof(double))
                row[j] = sign * cost
                invalid |= not sign * cost > -INFINITY
        else:
            for j in range(columns):
                memcpy(&cost, source + j * across, sizeof(double))
                row[j] = sign * cost
                invalid |= not sign * cost > -INFINITY
    return not invalid


cdef inline bint set_prices(Problem* p) noexcept nogil:
    """Start each price at its column's least cost. Returns whether every column has a finite one.

    Where columns are left over, their prices must stay level, so all start at zero.
    """
    cdef Py_ssize_t i, j, _k
    cdef vdouble least
    for _k in range(p.width // DOUBLE_LANES):
        j = _k * DOUBLE_LANES
        least = dfill(0)
        if p.rows == p.columns:
            least = dfill(INFINITY)
            for i in range(p.rows):
                least = dmin(dload(p.costs + i * p.width + j), least)
        dstore(p.prices + j, least)
    for j in range(p.columns, p.width):
        p.prices[j] = 0
    for j in range(p.columns):
        if p.prices[j] == INFINITY:
            return False
    return True


cdef inline Py_ssize_t nearest_column(const Problem* p, vdouble least) noexcept nogil:
    """The first in rank of the columns at the least distance."""
    cdef vdouble best = dfill(0)
    cdef Py_ssize_t j = 0, column
    while j < p.width:
        best = dmin(dwhere_equal(dload(p.distances + j), least, dload(p.ranks + j)), best)
        j += DOUBLE_LANES
    column = <Py_ssize_t>dfirst(dleast(best)) + p.width
    return column + p.width if column < 0 else column


cdef inline void give(Problem* p, Py_ssize_t row, Py_ssize_t column) noexcept nogil:
    p.column_of[row] = column
    p.row_of[column] = row
    p.ranks[column] = column - p.width


cdef inline Py_ssize_t bid(Problem* p, Py_ssize_t row) noexcept nogil:
    """Let a free row take its best column, whose price falls until the next best is as good.

    Returns the row that is free now, or -1.
    """
    cdef const double* costs = p.costs + row * p.width
    cdef vdouble distance, least = dfill(INFINITY), second = least
    cdef Py_ssize_t j = 0, column, holder
    while j < p.width:
        distance = dload(costs + j) - dload(p.prices + j)
        dstore(p.distances + j, distance)
        second = dmin(dmax(distance, least), second)
        least = dmin(distance, least)
        j += DOUBLE_LANES
    if not -INFINITY < dfirst(dleast(least)) < INFINITY:
        return row
    column = nearest_column(p, dleast(least))
    holder = p.row_of[column]
    p.prices[column] -= min(dsecond(least, second) - dfirst(dleast(least)), HIGHEST_BID)
    give(p, row, column)
    return holder


cdef inline Py_ssize_t hold_auction(Problem* p) noexcept nogil:
    """Let the free rows bid in rounds, while that pays. Returns how many are left in free_rows."""
    cdef Py_ssize_t k, bidders, left = p.rows
    for k in range(p.rows):
        p.free_rows[k] = k
    while left:
        bidders, left = left, 0
        for k in range(bidders):
            p.free_rows[left] = bid(p, p.free_rows[k])
            left += p.free_rows[left] >= 0
        if 4 * left >= 3 * bidders:
            break
    return left


cdef inline bint augment(Problem* p, Py_ssize_t row) noexcept nogil:
    """Assign a free row along the shortest path to a free column. Returns whether there is one."""
    cdef Py_ssize_t j = 0, column, step, last = 0, width = p.width
    cdef double* distances = p.distances
    cdef double* open_prices = p.open_prices
    cdef const double* costs = p.costs + row * width
    cdef double shift = 0, length
    cdef vdouble distance, least = dfill(INFINITY), shifts
    cdef Visit* visit
    while j < width:
        distance = dmin(dload(costs + j) - dload(p.prices + j), dfill(INFINITY))
        dstore(open_prices + j, dload(p.prices + j))
        dstore(distances + j, distance)
        least = dmin(distance, least)
        j += DOUBLE_LANES
    while True:
        least = dleast(least)
        length = dfirst(least)
        if length == INFINITY:
            return False
        column = nearest_column(p, least)
        p.visits[last] = Visit(row, shift, column, length)
        row = p.row_of[column]
        if row < 0:
            break
        last += 1
        distances[column], open_prices[column] = INFINITY, -INFINITY
        costs = p.costs + row * width
        shift = length - (costs[column] - p.prices[column])
        shifts, least, j = dfill(shift), dfill(INFINITY), 0
        while j < width:
            distance = dload(costs + j) - dload(open_prices + j) + shifts
            distance = dmin(distance, dload(distances + j))
            dstore(distances + j, distance)
            least = dmin(distance, least)
            j += DOUBLE_LANES

    # Each column on the path goes to the first visited row that reaches it at its distance.
    step = last
    while step >= 0:
        visit = &p.visits[step]
        costs, j = p.costs + visit.column, 0
        while j < step and visit.distance != (
            costs[p.visits[j].row * width] - p.prices[visit.column] + p.visits[j].shift
        ):
            j += 1
        give(p, p.visits[j].row, visit.column)
        step = j - 1
    for step in range(last):
        p.prices[p.visits[step].column] -= length - p.visits[step].distance
    return True


cdef void solve_problem "solve_problem"(void* job) noexcept nogil:
    # A local copy, so that the compiler need not reload its fields after each vector store.
    cdef Problem p = (<Problem*>job)[0]
    cdef Py_ssize_t i, j
    cdef Outcome outcome = SOLVED
    for j in range(p.width):
        p.row_of[j] = -1
        p.ranks[j] = j - 2 * p.width
    if p.rows == 0:
        pass
    elif not copy_costs(&p):
        outcome = INVALID
    elif not set_prices(&p):
        outcome = INFEASIBLE
    else:
        for i in range(hold_auction(&p)):
            if not augment(&p, p.free_rows[i]):
                outcome = INFEASIBLE
                break
    (<Problem*>job).outcome = outcome


@cython.final
cdef class Solver:
    """Scratch space that grows to the largest matrix seen. One thread may use it at a time."""

    def __dealloc__(self):
        free(self.memory)

    cdef int solve(self, Matrix costs, bint maximize) except -1 nogil:
        """Set `partners`, and return the Outcome."""
        cdef Problem* p = &self.problem
        p.given, p.maximize = costs, maximize
        p.rows, p.columns = min(costs.rows, costs.columns), max(costs.rows, costs.columns)
        p.width = (p.columns + DOUBLE_LANES - 1) & -DOUBLE_LANES
        # Seven arrays and the visits, which take four, follow the costs. All start at a cache line.
        reserve(&self.memory, &self.capacity, (p.rows + 11) * p.width + 8, sizeof(double))
        p.costs = <double*>(<size_t>(self.memory + 8) & ~<size_t>63)
        p.prices = p.costs + p.rows * p.width
        p.open_prices = p.prices + p.width
        p.distances = p.open_prices + p.width
        p.ranks = p.distances + p.width
        p.column_of = <Py_ssize_t*>(p.ranks + p.width)
        p.row_of = p.column_of + p.width
        p.free_rows = p.row_of + p.width
        p.visits = <Visit*>(p.free_rows + p.width)
        solve_problem_best(p)
        self.partners = p.row_of if costs.rows > costs.columns else p.column_of
        return p.outcome


cdef Solver shared_solver = Solver()  # for small single calls, which keep the GIL
cdef object empty = np.empty, ndarray = np.ndarray
cdef object cost_type = np.dtype(np.float64), index_type = np.dtype(np.int64)


cdef int view_costs(costs, int dimensions, Py_buffer* view) except -1:
    """View `costs` as float64, converting only if need be. The caller releases the view."""
    if type(costs) is ndarray:
        if costs.dtype is not cost_type:
            costs = costs.astype(cost_type, casting="same_kind", copy=False)
    else:
        costs = np.asarray(costs, cost_type)
    PyObject_GetBuffer(costs, view, PyBUF_STRIDES)
    if view.ndim != dimensions:
        PyBuffer_Release(view)
        raise ValueError(f"expected a matrix (2-D array), got a {costs.ndim} array")
    return 0


cdef inline Matrix matrix_in(const Py_buffer* view) noexcept nogil:
    """The matrix of the view's last two dimensions."""
    cdef int k = view.ndim - 2
    return Matrix(
        <const char*>view.buf, view.shape[k], view.shape[k + 1],
        view.strides[k], view.strides[k + 1]
    )


cdef str complaint(int outcome):
    if outcome == INVALID:
        return "matrix contains invalid numeric entries"
    return "cost matrix is infeasible"


cdef inline int solve_into(
    Solver solver, Matrix costs, bint maximize, int64_t* rows, int64_t* columns
) except -1 nogil:
    cdef Py_ssize_t row, count = 0
    cdef int outcome = solver.solve(costs, maximize) if costs.rows and costs.columns else SOLVED
    for row in range(costs.rows if outcome == SOLVED and costs.columns else 0):
        if solver.partners[row] >= 0:
            rows[count], columns[count] = row, solver.partners[row]
            count += 1
    return outcome


cdef inline int64_t* address_of(indices) except? NULL:
    """The data of a new array. A memoryview would take longer than a small matrix does."""
    cdef Py_buffer view
    PyObject_GetBuffer(indices, &view, PyBUF_WRITABLE)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return <int64_t*>data


cdef list stocks = [None] * (LONGEST_SHARED + 1)
cdef int64_t* stock_data[LONGEST_SHARED + 1]
cdef Py_ssize_t[LONGEST_SHARED + 1] rows_left


cdef inline object new_indices(Py_ssize_t count, int64_t** data):
    """An array to fill, and its data. Allocating one takes longer than solving a small matrix."""
    if count > LONGEST_SHARED:
        indices = empty(count, index_type)
        data[0] = address_of(indices)
        return indices
    if not rows_left[count]:
        stock = empty((<int>SHARED_ROWS, count), index_type)
        stocks[count], stock_data[count], rows_left[count] = stock, address_of(stock), SHARED_ROWS
    rows_left[count] -= 1
    data[0] = stock_data[count] + rows_left[count] * count
    return PySequence_GetItem(stocks[count], rows_left[count])


def linear_sum_assignment(cost_matrix, bint maximize=False):
    """The rows, ascending, and their columns, of a full assignment of least total cost.

    Arguments, results and errors are those of `scipy.optimize.linear_sum_assignment`.
    """
    cdef Py_buffer view
    cdef Solver solver
    cdef int outcome
    cdef int64_t* row_data
    cdef int64_t* column_data
    view_costs(cost_matrix, 2, &view)
    cdef Matrix costs = matrix_in(&view)
    try:
        rows = new_indices(min(costs.rows, costs.columns), &row_data)
        columns = new_indices(min(costs.rows, costs.columns), &column_data)
        if costs.rows * costs.columns < SMALL:
            outcome = solve_into(shared_solver, costs, maximize, row_data, column_data)
        else:
            solver = Solver()
            with nogil:
                outcome = solve_into(solver, costs, maximize, row_data, column_data)
    finally:
        PyBuffer_Release(&view)
    if outcome != SOLVED:
        raise ValueError(complaint(outcome))
    return rows, columns


cdef int solve_run(
    Solver solver, const Matrix* matrices, Py_ssize_t count, Py_ssize_t first, bint maximize,
    int64_t* rows, int64_t* columns,
) except -1:
    """Solve the matrices from number `first` of a batch, writing their results end to end."""
    cdef Py_ssize_t k = 0, at = 0, cells
    cdef int outcome = SOLVED
    while k < count:
        with nogil:
            cells = 0
            while k < count and cells < RUN_CELLS and outcome == SOLVED:
                outcome = solve_into(solver, matrices[k], maximize, rows + at, columns + at)
                at += min(matrices[k].rows, matrices[k].columns)
                cells += matrices[k].rows * matrices[k].columns
                k += 1
        if outcome != SOLVED:
            raise ValueError(f"{complaint(outcome)} (matrix {first + k - 1} of the batch)")
        PyErr_CheckSignals()
    return 0


def assign_stacked(costs, bint maximize):
    """Solve each matrix of a 3-D array. Returns rows and columns, with a row for each matrix."""
    cdef Py_buffer view
    cdef Matrix[RUN_LENGTH] run
    cdef Solver solver = Solver()
    cdef Py_ssize_t k, count, size, first = 0
    view_costs(costs, 3, &view)
    try:
        size = min(view.shape[1], view.shape[2])
        rows, columns = empty((2, view.shape[0], size), index_type)
        while first < view.shape[0]:
            count = min(<Py_ssize_t>RUN_LENGTH, view.shape[0] - first)
            for k in range(count):
                run[k] = matrix_in(&view)
                run[k].data += (first + k) * view.strides[0]
            solve_run(
                solver, run, count, first, maximize,
                address_of(rows) + first * size, address_of(columns) + first * size,
            )
            first += count
    finally:
        PyBuffer_Release(&view)
    return rows, columns


def assign_each(matrices, bint maximize):
    """Solve matrices of any shapes. Returns rows and columns, end to end, and their offsets."""
    cdef tuple given = tuple(matrices)
    cdef Py_buffer[RUN_LENGTH] views
    cdef Matrix[RUN_LENGTH] run
    cdef Solver solver = Solver()
    cdef Py_ssize_t k, count, first = 0
    offsets = np.zeros(len(given) + 1, np.int64)
    cdef int64_t[::1] ends = offsets
    parts = [empty((2, 0), index_type)]
    while first < len(given):
        count = 0
        try:
            for k in range(min(<Py_ssize_t>RUN_LENGTH, len(given) - first)):
                view_costs(given[first + k], 2, &views[k])
                count += 1
                run[k] = matrix_in(&views[k])
                ends[first + k + 1] = ends[first + k] + min(run[k].rows, run[k].columns)
            part = empty((2, ends[first + count] - ends[first]), index_type)
            solve_run(solver, run, count, first, maximize, address_of(part[0]), address_of(part[1]))
        finally:
            for k in range(count):
                PyBuffer_Release(&views[k])
        parts.append(part)
        first += count
    rows, columns = np.concatenate(parts, axis=1)
    return rows, columns, offsets
