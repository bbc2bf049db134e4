"""What is made of two trees' node scores: an alignment, an edit distance, or matching words."""

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free

from clte_fast._core.assignment cimport SOLVED, Matrix, Solver
from clte_fast._core.memory cimport reserve
from clte_fast._core.node_features cimport (
    PHRASE_SCORES, SIMILARITY, WORD_SCORES, WORD_SIMILARITY, WORDS, Comparison, Side,
)
from clte_fast._core.node_scores cimport NodeScorer
from clte_fast._core.simd cimport above, lowest_bit
from clte_fast._core.tree_edit cimport TreeEditor

import numpy as np


cdef struct Alignment:  # by the nodes of one side
    int32_t* partners  # -1 for none
    float* scores


cdef int assign(
    const Comparison* pair, int kind, Solver solver, double* scores, Alignment* sides
) except -1 nogil:
    """Align the nodes of one kind for the greatest total score (thesis 3.3.3)."""
    cdef Py_ssize_t n = pair.sides[0].counts[kind], m = pair.sides[1].counts[kind]
    cdef Py_ssize_t i, j, node, partner, width = pair.widths[kind]
    for i in range(n * width):
        scores[i] = pair.scores[kind][i]
    cdef Matrix matrix = Matrix(<const char*>scores, n, m, width * sizeof(double), sizeof(double))
    if solver.solve(matrix, True) != SOLVED:
        raise ValueError("the node model gives scores that are not numbers")
    for i in range(n):
        j = solver.partners[i]
        if j >= 0:
            node = i + kind * pair.sides[0].counts[<int>WORDS]
            partner = j + kind * pair.sides[1].counts[<int>WORDS]
            sides[0].partners[node], sides[1].partners[partner] = partner, node
            sides[0].scores[node] = sides[1].scores[partner] = scores[i * width + j]
    return 0


cdef float structural_sum(
    const Side* own, const Side* other, Alignment alignment, int32_t* regions
) noexcept nogil:
    """The scores of the words to which every step down from the top is aligned (thesis 3.3.4).

    The tops stand for each other. Below them, a node counts if its parent does, and its partner
    lies under its parent's partner. `regions` is scratch space.
    """
    cdef Py_ssize_t node, words = own.counts[<int>WORDS], top = words + own.counts[1] - 1
    cdef int32_t region, above_partner
    cdef float total = 0
    regions[top] = other.counts[0] + other.counts[1] - 1
    for node in range(top - 1, -1, -1):
        region, above_partner = regions[own.nodes[node].parent], alignment.partners[node]
        while 0 <= above_partner < region:
            above_partner = other.nodes[above_partner].parent
        regions[node] = alignment.partners[node] if above_partner == region >= 0 else -1
        total += alignment.scores[node] if node < words and regions[node] >= 0 else 0
    return total


def align_nodes(NodeScorer scorer not None):
    """Align each pair's nodes.

    Returns each source node's partner, or -1, and their score; and for each pair the sum of the
    scores, and the structural sums from the top of its source and of its target.
    """
    cdef const Comparison* pair = &scorer.pair
    cdef const int64_t* offsets = pair.sides[0].offsets
    partners = np.full(offsets[scorer.count] + 1, -1, np.int32)
    scores, totals = np.zeros(len(partners), np.float32), np.zeros((scorer.count, 3), np.float32)
    cdef int32_t[::1] source_partners = partners
    cdef float[::1] source_scores = scores
    cdef float[:, ::1] total = totals
    cdef double* matrix = <double*>scorer.allocate(scorer.most_cells, sizeof(double))
    cdef int32_t* regions = <int32_t*>scorer.allocate(scorer.most_nodes, sizeof(int32_t))
    cdef Alignment[2] sides
    cdef Solver solver = Solver()
    cdef Py_ssize_t k, node, side
    sides[1].partners = <int32_t*>scorer.allocate(scorer.most_nodes, sizeof(int32_t))
    sides[1].scores = <float*>scorer.allocate(scorer.most_nodes, sizeof(float))
    with nogil:
        for k in range(scorer.count):
            if scorer.refused[k]:
                continue
            scorer.describe(k, PHRASE_SCORES)
            sides[0] = Alignment(&source_partners[offsets[k]], &source_scores[offsets[k]])
            for node in range(pair.sides[1].counts[0] + pair.sides[1].counts[1]):
                sides[1].partners[node] = -1
            assign(pair, 0, solver, matrix, sides)
            assign(pair, 1, solver, matrix, sides)
            for node in range(offsets[k + 1] - offsets[k]):
                total[k, 0] += sides[0].scores[node]
            for side in range(2):
                total[k, 1 + side] = structural_sum(
                    &pair.sides[side], &pair.sides[1 - side], sides[side], regions
                )
    return partners[:len(partners) - 1], scores[:len(scores) - 1], totals


def edit_gains(NodeScorer scorer not None, double replace, double substitute):
    """What the best mapping between each pair's dependency trees saves.

    Deleting a word and inserting another costs `replace`. Substituting one for the other costs
    `substitute` times one minus their score, and needs tags that correspond.
    """
    cdef const Comparison* pair = &scorer.pair
    cdef const Side* source = &pair.sides[0]
    cdef const Side* target = &pair.sides[1]
    cdef TreeEditor editor = TreeEditor()
    cdef Py_ssize_t k, i, j, m, word, other
    cdef const float* tags
    cdef const float* scores
    gains = np.zeros(scorer.count)
    cdef double[::1] out = gains
    with nogil:
        for k in range(scorer.count):
            scorer.describe(k, WORD_SCORES)
            m = target.counts[<int>WORDS]
            editor.prepare(source.heads, source.counts[<int>WORDS], target.heads, m)
            for i in range(editor.source.count):
                word = editor.source.nodes[i]
                tags = pair.mapped[0] + source.nodes[word].tag * pair.label_count
                scores = pair.scores[<int>WORDS] + word * pair.widths[<int>WORDS]
                for j in range(m):
                    other = editor.target.nodes[j]
                    editor.gains[i * m + j] = tags[target.nodes[other].tag] * (
                        replace - substitute * (1 - scores[other])
                    )
            out[k] = editor.best_gain()
    return gains


cdef struct Match:
    int32_t source, target
    float similarity


MATCH = np.dtype([("source", np.int32), ("target", np.int32), ("similarity", np.float32)])


def similar_words(NodeScorer scorer not None, float floor, Py_ssize_t most):
    """Each two words of a pair whose similarity is above the floor, as rows of the nodes.

    Returns None if there are more than `most`.
    """
    cdef const Comparison* pair = &scorer.pair
    cdef Match* matches = NULL
    cdef Py_ssize_t k, i, j, block, m, count = 0, capacity = 0
    cdef const float* row
    cdef unsigned long long bits
    try:
        with nogil:
            reserve(&matches, &capacity, 1, sizeof(Match))
            for k in range(scorer.count):
                scorer.describe(k, WORD_SIMILARITY)
                m = pair.sides[1].counts[<int>WORDS]
                for i in range(pair.sides[0].counts[<int>WORDS]):
                    row = pair.features[<int>WORDS][SIMILARITY] + i * pair.widths[<int>WORDS]
                    reserve(&matches, &capacity, count + m, sizeof(Match))
                    for block in range(0, m, 64):
                        bits = above(row + block, min(64, m - block), floor)
                        while bits:
                            j, bits = block + lowest_bit(bits), bits & bits - 1
                            matches[count] = Match(
                                pair.sides[0].offsets[k] + i, pair.sides[1].offsets[k] + j, row[j]
                            )
                            count += 1
                if count > most:
                    break
        if count > most:
            return None
        return np.frombuffer((<char*>matches)[:count * sizeof(Match)], MATCH)
    finally:
        free(matches)
