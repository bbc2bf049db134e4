"""Ordered tree edit distance (Zhang and Shasha 1989), as the mapping that saves the most.

The distance is the cost of deleting one tree and inserting the other, less the greatest gain of a
mapping. For prefixes of two forests in postorder, with i' the node before i's subtree,

    F[i][j] = max(F[i - 1][j], F[i][j - 1], F[i'][j'] + M[i][j])

where M[i][j] is the gain of mapping i to j, plus F of their children. In this form a leaf needs no
table. Both trees are read from the right when that takes fewer steps. O(n m) memory, and
O(n m min(depth, leaves)^2) time.
"""

cimport cython
from cpython.bytearray cimport PyByteArray_Resize
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT32_MAX, int32_t
from libc.stdlib cimport free

from clte_fast._core.memory cimport reserve
from clte_fast._core.numbering cimport Numbering
from clte_fast._core.ragged cimport Rows, row, row_length, rows_of
from clte_fast._core.trees cimport order_bottom_up

import numpy as np

cdef enum:
    SIDE_ARRAYS = 6
    CELL_LIMIT = 1 << 26  # a gigabyte
    RUN_CELLS = 1 << 20  # Ctrl-C gets through between runs

cdef double STEP_LIMIT = 3e10  # about a minute; no two trees of 1,000 nodes take more


cdef bint measure(
    Side* side, const int32_t* parents, Py_ssize_t count, int32_t* memory
) noexcept nogil:
    """Find the sizes of the subtrees, and the work of each reading. False if it is no tree."""
    cdef Py_ssize_t k, node, parent
    side.count, side.parents = count, parents
    side.nodes, side.starts, side.keyroots = memory, memory + count + 1, memory + 2 * (count + 1)
    memory += 3 * (count + 1)
    side.order, side.sizes, side.before = memory, memory + count + 1, memory + 2 * (count + 1)
    if not order_bottom_up(parents, count, side.order, side.sizes):
        return False
    cdef int32_t* seen = side.starts
    for k in range(count + 1):
        side.sizes[k], seen[k] = 1, 0
    for k in range(count):
        node = side.order[k]
        side.sizes[parent_of(side, node)] += side.sizes[node]
    side.steps[0] = side.steps[1] = count
    for node in range(count):
        parent = parent_of(side, node)
        side.before[node] = seen[parent]
        seen[parent] += side.sizes[node]
        side.steps[0] += (side.before[node] > 0) * (side.sizes[node] - 1)
        side.steps[1] += (seen[parent] + 1 < side.sizes[parent]) * (side.sizes[node] - 1)
    return True


cdef inline Py_ssize_t parent_of(const Side* side, Py_ssize_t node) noexcept nogil:
    return side.parents[node] if side.parents[node] >= 0 else side.count


cdef void arrange(Side* side, bint mirrored) noexcept nogil:
    """Number the nodes in postorder, and list the keyroots that are not leaves."""
    cdef Py_ssize_t k, node, parent, place, count = side.count
    cdef int32_t* start_of = side.before  # replaces it, from the top down
    start_of[count] = side.starts[count] = 0
    side.keyroots[count] = True
    for k in range(count - 1, -1, -1):
        node = side.order[k]
        parent = parent_of(side, node)
        place = side.before[node]
        if mirrored:
            place = side.sizes[parent] - 1 - place - side.sizes[node]
        start_of[node] = start_of[parent] + place
        place = start_of[node] + side.sizes[node] - 1
        side.nodes[place], side.starts[place] = node, start_of[node]
        side.keyroots[place] = (start_of[node] != start_of[parent]) & (side.sizes[node] > 1)
    side.keyroot_count = 0
    for place in range(count + 1):
        k = side.keyroots[place]
        side.keyroots[side.keyroot_count] = place
        side.keyroot_count += k


cdef inline double fill_table(
    const Side* source, Py_ssize_t a, const Side* target, Py_ssize_t b, double* gains, double* table
) noexcept nogil:
    """Compare the forests under keyroots a and b, completing M along their leftmost paths."""
    cdef Py_ssize_t i, j, top = source.starts[a], left = target.starts[b]
    cdef Py_ssize_t width = b - left + 1
    cdef const int32_t* starts = target.starts
    cdef double* above = table - left  # indexed by the target's nodes
    cdef double* mapped
    cdef const double* earlier
    cdef double best = 0
    for j in range(width):
        table[j] = 0
    for i in range(top, min(a + 1, source.count)):
        mapped = gains + i * target.count
        if source.starts[i] == top and i > top:
            for j in range(left + 1, min(b + 1, target.count)):
                mapped[j] += above[j] if starts[j] == left else 0
        if i == a:
            break
        earlier = table + (source.starts[i] - top) * width - left
        above[left + width] = best = 0
        for j in range(left, b):
            best = max(best, max(above[j + 1], earlier[starts[j]] + mapped[j]))
            above[j + 1 + width] = best
        above += width
    return best


@cython.final
cdef class TreeEditor:
    """Scratch space that grows to the largest pair seen. One thread may use it at a time."""

    def __dealloc__(self):
        free(self.gains)
        free(self.numbers)

    cdef int prepare(
        self, const int32_t* source, Py_ssize_t n, const int32_t* target, Py_ssize_t m
    ) except -1 nogil:
        """Take two trees, as the parent of each node. Siblings go by their numbers."""
        if (n + 1) * (m + 1) > CELL_LIMIT:
            raise ValueError(f"trees of {n:,} and {m:,} nodes are too large to compare")
        reserve(&self.numbers, &self.numbers_capacity, SIDE_ARRAYS * (n + m + 2), sizeof(int32_t))
        if not (
            measure(&self.source, source, n, self.numbers)
            and measure(&self.target, target, m, self.numbers + SIDE_ARRAYS * (n + 1))
        ):
            raise ValueError("a tree has a cycle, or a parent that is out of range")
        cdef double from_left = self.source.steps[0] * self.target.steps[0]
        cdef double from_right = self.source.steps[1] * self.target.steps[1]
        if min(from_left, from_right) > STEP_LIMIT:
            raise ValueError(f"trees of {n:,} and {m:,} nodes are too deeply branched to compare")
        arrange(&self.source, from_right < from_left)
        arrange(&self.target, from_right < from_left)
        return reserve(&self.gains, &self.gains_capacity, 2 * (n + 1) * (m + 1), sizeof(double))

    cdef double best_gain(self) noexcept nogil:
        cdef Side source = self.source, target = self.target
        cdef double* table = self.gains + (source.count + 1) * (target.count + 1)
        cdef double gain = 0
        cdef Py_ssize_t a, b
        for a in range(source.keyroot_count):
            for b in range(target.keyroot_count):
                gain = fill_table(
                    &source, source.keyroots[a], &target, target.keyroots[b], self.gains, table
                )
        return gain


cdef struct Tree:
    const int32_t* labels
    const int32_t* parents
    Py_ssize_t count


cdef inline double label_distance(
    TreeEditor editor, Tree source, Tree target, double insert, double delete, double substitute
) except -1 nogil:
    cdef Py_ssize_t i, j, n = source.count, m = target.count
    cdef int32_t label
    cdef double[2] gain = [insert + delete - substitute, insert + delete]
    editor.prepare(source.parents, n, target.parents, m)
    for i in range(n):
        label = source.labels[editor.source.nodes[i]]
        for j in range(m):
            editor.gains[i * m + j] = gain[label == target.labels[editor.target.nodes[j]]]
    return max(0, n * delete + m * insert - editor.best_gain())


cdef Py_ssize_t add_tree(Numbering numbering, tree, bytearray parents) except -1:
    """Number a tree's labels, and append its parents. Returns how many nodes there are now."""
    labels, given = tree
    cdef tuple above = tuple(given)
    cdef Py_ssize_t k, first = len(parents) // sizeof(int32_t)
    if numbering.extend(labels) != len(above) or numbering.size != first + len(above):
        raise ValueError("each node needs one label and one parent")
    PyByteArray_Resize(parents, numbering.size * sizeof(int32_t))
    for k in range(len(above)):
        (<int32_t*><char*>parents)[first + k] = above[k]
    return first + len(above)


def number_trees(trees, Numbering numbering not None):
    """Turn (labels, parents) trees into the labels' ids, their offsets and the parents."""
    cdef bytearray parents = bytearray()
    ends = [0] + [add_tree(numbering, tree, parents) for tree in trees]
    return numbering.take_ids(), np.array(ends, np.int64), np.frombuffer(parents, np.int32)


def pair_distance(first, second, double insert, double delete, double substitute):
    """The distance of one pair of (labels, parents) trees."""
    cdef Numbering numbering = Numbering.__new__(Numbering)
    cdef bytearray parents = bytearray()
    cdef Py_ssize_t n = add_tree(numbering, first, parents)
    cdef Py_ssize_t m = add_tree(numbering, second, parents) - n
    cdef Tree source = Tree(numbering.ids, <int32_t*><char*>parents, n)
    cdef Tree target = Tree(source.labels + n, source.parents + n, m)
    cdef TreeEditor editor = TreeEditor()
    cdef double distance
    with nogil:
        distance = label_distance(editor, source, target, insert, delete, substitute)
    return distance


cdef inline Tree tree_at(const Rows* labels, const int32_t* parents, Py_ssize_t k) noexcept nogil:
    return Tree(row(labels, k), parents + labels.offsets[k], row_length(labels, k))


def label_distances(
    source_labels, const int32_t[::1] source_parents not None,
    target_labels, const int32_t[::1] target_parents not None,
    double insert, double delete, double substitute,
):
    """The distance of each pair of trees, where equal labels substitute for nothing."""
    cdef Rows sources = rows_of(source_labels, INT32_MAX)
    cdef Rows targets = rows_of(target_labels, INT32_MAX)
    cdef Py_ssize_t k = 0, cells, count = sources.count
    if targets.count != count:
        raise ValueError(f"{count:,} sources, but {targets.count:,} targets")
    if (source_parents.shape[0], target_parents.shape[0]) != (
        len(source_labels.values), len(target_labels.values)
    ):
        raise ValueError("each node needs one label and one parent")
    cdef const int32_t* source = &source_parents[0] if source_parents.shape[0] else NULL
    cdef const int32_t* target = &target_parents[0] if target_parents.shape[0] else NULL
    distances = np.empty(count)
    cdef double[::1] out = distances
    cdef TreeEditor editor = TreeEditor()
    try:
        while k < count:
            with nogil:
                cells = 0
                while k < count and cells < RUN_CELLS:
                    out[k] = label_distance(
                        editor, tree_at(&sources, source, k), tree_at(&targets, target, k),
                        insert, delete, substitute,
                    )
                    cells += editor.source.count * editor.target.count
                    k += 1
            PyErr_CheckSignals()
    except ValueError as error:
        raise ValueError(f"pair {k}: {error}") from None
    return distances


def mapping_gain(
    const int32_t[::1] source not None, const int32_t[::1] target not None,
    const double[:, :] gains not None,
):
    """The greatest total of gains[i, j] over the mappings between two trees of these parents."""
    cdef Py_ssize_t i, j, n = source.shape[0], m = target.shape[0]
    if gains.shape[0] != n or gains.shape[1] != m:
        raise ValueError("gains need a row for each source node and a column for each target node")
    cdef TreeEditor editor = TreeEditor()
    cdef double gain
    with nogil:
        editor.prepare(&source[0] if n else NULL, n, &target[0] if m else NULL, m)
        for i in range(n):
            for j in range(m):
                editor.gains[i * m + j] = gains[editor.source.nodes[i], editor.target.nodes[j]]
        gain = editor.best_gain()
    return gain
