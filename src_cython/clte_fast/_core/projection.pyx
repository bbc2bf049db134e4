"""Phrases from dependencies: each root, and each word with dependents, heads one phrase."""

from libc.stdint cimport int32_t, int64_t

from clte_fast._core.ragged cimport check_offsets
from clte_fast._core.trees cimport Node, order_bottom_up

import numpy as np


class NoTree(Exception):
    """Its argument is the row whose heads have a cycle, or are out of range."""


cdef struct Naming:
    # By label id: the rank with which a tag, or a dependent's relation, names a phrase.
    const int32_t* tag_ranks
    const int32_t* relation_ranks
    const int32_t* names  # the label of each rank; rank 0 names the phrase above several roots


cdef Py_ssize_t project(
    const Node* words, Py_ssize_t n, const Naming* naming, int32_t* scratch, Node* nodes
) noexcept nogil:
    """Write the words and then the phrases, each before its parent. Returns their count, or -1."""
    cdef int32_t* heads = scratch
    cdef int32_t* order = scratch + n
    cdef int32_t* phrase_of = scratch + 2 * n
    cdef int32_t* ranks = scratch + 3 * n
    cdef Py_ssize_t k, word, head, count = n, roots = 0, top = -1
    for word in range(n):
        heads[word] = words[word].head
        ranks[word] = naming.tag_ranks[words[word].tag]
    # This leaves zeros in phrase_of.
    if not order_bottom_up(heads, n, order, phrase_of):
        return -1
    for k in range(n):
        word = order[k]
        head = heads[word]
        if head >= 0:
            phrase_of[head] = True
            ranks[head] = max(ranks[head], naming.relation_ranks[words[word].relation])
        roots += head < 0
        if head < 0 or phrase_of[word]:
            phrase_of[word] = count
            count += 1
    if roots > 1:
        top = count
        count += 1
    for word in range(n - 1, -1, -1):
        nodes[word] = words[word]
        nodes[word].parent = top if heads[word] < 0 else phrase_of[heads[word]]
        if phrase_of[word]:
            nodes[phrase_of[word]] = Node(
                -1, -1, naming.names[ranks[word]], words[word].relation, nodes[word].parent, word
            )
            nodes[word].parent = phrase_of[word]
        if heads[word] < 0 and top >= 0:
            nodes[top] = Node(-1, -1, naming.names[0], words[word].relation, -1, word)
    return count


def project_phrases(
    words, const int32_t[::1] tag_ranks not None, const int32_t[::1] relation_ranks not None,
    const int32_t[::1] names not None,
):
    """Add phrases to a Ragged of words. Each takes the name of its highest rank.

    Returns the nodes and their offsets.
    """
    cdef const int32_t[:, ::1] given = words.values
    cdef const int64_t[::1] starts = words.offsets
    cdef Py_ssize_t k, size = 0, count = starts.shape[0] - 1
    cdef Py_ssize_t longest = check_offsets(starts, given.shape[0])
    ranks = np.concatenate((tag_ranks, relation_ranks, [0]))
    if given.shape[1] * sizeof(int32_t) != sizeof(Node) or ranks.min() < 0 or (
        ranks.max() >= names.shape[0]
    ):
        raise ValueError("the words or the ranks are malformed")
    if not given.shape[0]:
        return words.values, words.offsets
    cdef const Node* word = <const Node*>&given[0, 0]
    for k in range(given.shape[0]):
        if not (0 <= word[k].tag < tag_ranks.shape[0]
                and 0 <= word[k].relation < relation_ranks.shape[0]):
            raise ValueError("a label is out of range")
    nodes = np.empty((2 * given.shape[0] + count + 1, given.shape[1]), np.int32)
    offsets = np.zeros(count + 1, np.int64)
    cdef int32_t[:, ::1] out = nodes
    cdef int64_t[::1] place = offsets
    cdef int32_t[::1] scratch = np.empty(4 * longest + 1, np.int32)
    cdef Naming naming = Naming(&tag_ranks[0], &relation_ranks[0], &names[0])
    with nogil:
        for k in range(count):
            size = project(
                word + starts[k], starts[k + 1] - starts[k], &naming, &scratch[0],
                <Node*>&out[place[k], 0],
            )
            if size < 0:
                raise NoTree(k)
            place[k + 1] = place[k] + size
    return nodes[:place[count]], offsets
