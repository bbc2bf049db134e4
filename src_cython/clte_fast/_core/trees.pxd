# Trees as arrays of parents, and the nodes of clte_fast.syntax.trees.Trees.

from libc.stdint cimport int32_t


cdef struct Node:  # the columns of clte_fast.syntax.trees.Column
    int32_t form, lemma, tag, relation, parent, head


cdef inline bint order_bottom_up(
    const int32_t* parents, Py_ssize_t count, int32_t* order, int32_t* waiting
) noexcept nogil:
    """List each node after its children, without recursion. Roots have the parent -1.

    Returns false if a parent is out of range or there is a cycle. `waiting` is scratch space.
    """
    cdef Py_ssize_t k, done = 0
    cdef int32_t parent
    for k in range(count):
        waiting[k] = 0
    for k in range(count):
        if not -1 <= parents[k] < count:
            return False
        if parents[k] >= 0:
            waiting[parents[k]] += 1
    for k in range(count):
        order[done] = k
        done += waiting[k] == 0
    k = 0
    while k < done:
        parent = parents[order[k]]
        k += 1
        if parent >= 0:
            waiting[parent] -= 1
            if waiting[parent] == 0:
                order[done] = parent
                done += 1
    return done == count
