"""The maximum-entropy node model (thesis 3.3.1 and 3.3.2), over all pairs of two trees' nodes.

Words are compared with words, and phrases with phrases. Each feature is a matrix, and the score is
the logistic function of their weighted sum.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from clte_fast._core.lexemes cimport lexemes_of
from clte_fast._core.node_features cimport (
    FEATURE_COUNT, PHRASE_SCORES, PHRASES, WORD_SCORES, WORDS, compare_words, describe_contents,
    describe_context, describe_syntax, measure_tree,
)
from clte_fast._core.ragged cimport check_ids, check_offsets, rows_of
from clte_fast._core.simd cimport LANES, logistic, padded, vfill, vfloat, vload, vstore
from clte_fast._core.trees cimport Node

import numpy as np


cdef extern from *:
    "VECTORIZED(compare_nodes)"
    void compare_nodes_best(void* pair) noexcept nogil


cdef enum:
    ANY_ID = 0x7FFFFFFF

SHARED = ("path", "relative_path", "tag", "relation", "similarity")
FEATURES = (
    (*SHARED, "forward", "backward", "spelling", "governors", "neighbours", "rival"),
    (*SHARED, "source_covered", "target_covered", "both_covered", "size", "first", "last"),
)


cdef inline void score(Comparison* pair, int kind) noexcept nogil:
    cdef const float* weights = pair.weights + kind * (FEATURE_COUNT + 1)
    cdef Py_ssize_t at, feature
    cdef vfloat total
    for at in range(0, pair.sides[0].counts[kind] * pair.widths[kind], 8):
        total = vfill(weights[FEATURE_COUNT])
        for feature in range(FEATURE_COUNT):
            total = total + vfill(weights[feature]) * vload(pair.features[kind][feature] + at)
        vstore(pair.scores[kind] + at, logistic(total))


cdef void compare_nodes "compare_nodes"(void* job) noexcept nogil:
    # A local copy, so that the compiler need not reload its fields after each vector store.
    cdef Comparison pair = (<Comparison*>job)[0]
    compare_words(&pair)
    if pair.extent >= WORD_SCORES:
        measure_tree(&pair.sides[0])
        measure_tree(&pair.sides[1])
        describe_context(&pair)
        describe_syntax(&pair, WORDS)
        score(&pair, WORDS)
    if pair.extent >= PHRASE_SCORES:
        describe_contents(&pair)
        describe_syntax(&pair, PHRASES)
        score(&pair, PHRASES)


cdef inline Py_ssize_t count_words(const Node* nodes, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t k, words = 0
    for k in range(count):
        words += nodes[k].form >= 0
    return words


cdef bint well_formed(
    const Node* nodes, Py_ssize_t count, Py_ssize_t forms, Py_ssize_t labels
) noexcept nogil:
    """Whether the nodes are words and then phrases, each before its parent, with ids in range."""
    cdef Py_ssize_t k, words = count_words(nodes, count)
    cdef bint good = 0 < words < count and nodes[count - 1].parent == -1
    for k in range(count):
        good &= (k >= words) | (<size_t>nodes[k].form < <size_t>forms)
        good &= max(<size_t>nodes[k].tag, <size_t>nodes[k].relation) < <size_t>labels
        good &= (nodes[k].head >= -1) & (nodes[k].head < words)
        good &= (k == count - 1) | (nodes[k].parent > max(k, words - 1)) & (nodes[k].parent < count)
    return good


@cython.final
cdef class NodeScorer:
    """A batch of tree pairs, with scratch space. One thread may use it at a time.

    Each of `nodes`, `terms` and `tables` has an entry for each side. A term is a form as the model
    knows it. A table is a Ragged of translations for each term, their units and probabilities.
    `mapped[0 or 1, source label, target label]` is 1 where two tags, or two relations, correspond.
    """

    def __cinit__(
        self, nodes, terms, tables, lexemes, const int32_t[::1] model_words not None,
        const float[:, :, ::1] mapped not None, const float[:, ::1] weights not None,
        const uint8_t[::1] refused not None,
    ):
        cdef Comparison* pair = &self.pair
        cdef Py_ssize_t side, kind, feature, k, cells = 0
        self.arrays = [nodes, terms, tables, lexemes, model_words, mapped, weights]
        self.count, self.refused = refused.shape[0], refused
        if (
            (mapped.shape[0], weights.shape[0], weights.shape[1]) != (2, 2, FEATURE_COUNT + 1)
            or not 0 < len(lexemes) == model_words.shape[0] == len(tables[0][0])
            or len(tables[0][0]) != len(tables[1][0])
            or not mapped.shape[1] * mapped.shape[2]
        ):
            raise ValueError("the node model's arrays do not fit together")
        pair.lexemes, pair.model_words = lexemes_of(lexemes), &model_words[0]
        pair.mapped[0], pair.mapped[1] = &mapped[0, 0, 0], &mapped[1, 0, 0]
        pair.label_count, pair.weights = mapped.shape[2], &weights[0, 0]
        for side in range(2):
            self.view_side(
                &pair.sides[side], nodes[side], terms[side], tables[side], mapped.shape[1 + side]
            )
        for k in range(self.count):
            if not refused[k]:
                cells = max(cells, (
                    (pair.sides[0].offsets[k + 1] - pair.sides[0].offsets[k] + 2 * LANES)
                    * (pair.sides[1].offsets[k + 1] - pair.sides[1].offsets[k] + 2 * LANES)
                ))
        # An odd number of cache lines keeps the matrices from crowding the same sets of the cache.
        self.most_cells = cells = (cells // 16 + 1 | 1) * 16
        cdef float* matrices = <float*>self.allocate((2 * FEATURE_COUNT + 6) * cells, sizeof(float))
        pair.framed = matrices
        for k in range(3):
            pair.spare[k] = matrices + (k + 1) * cells
        matrices += 4 * cells
        for kind in range(2):
            pair.scores[kind] = matrices
            for feature in range(FEATURE_COUNT):
                pair.features[kind][feature] = matrices + (feature + 1) * cells
            matrices += (FEATURE_COUNT + 1) * cells

    cdef int view_side(self, Side* side, nodes, terms, table, Py_ssize_t labels) except -1:
        translations, units, probabilities = table
        cdef const int32_t[:, ::1] values = nodes.values
        cdef const int64_t[::1] offsets = nodes.offsets
        cdef const int32_t[::1] term_of = terms, unit_of = np.append(units, np.int32(0))
        cdef const float[::1] strengths = np.sqrt(np.append(probabilities, np.float32(0)))
        cdef Py_ssize_t k, room = 0
        cdef bint good = True
        self.arrays += [values, offsets, unit_of, strengths]
        check_offsets(offsets, values.shape[0])
        check_ids(term_of, len(translations))
        if (
            values.shape[1] * sizeof(int32_t) != sizeof(Node)
            or offsets.shape[0] != self.count + 1
            or not len(units) == len(probabilities) == len(translations.values)
        ):
            raise ValueError("the trees or the translations are malformed")
        side.all_nodes = <const Node*>&values[0, 0] if values.shape[0] else NULL
        side.terms, side.offsets = &term_of[0] if term_of.shape[0] else NULL, &offsets[0]
        side.translations = rows_of(translations, ANY_ID)
        side.translation_units, side.strengths = &unit_of[0], &strengths[0]
        with nogil:
            for k in range(self.count):
                if not self.refused[k]:
                    room = max(room, offsets[k + 1] - offsets[k])
                    good &= well_formed(
                        side.all_nodes + offsets[k], offsets[k + 1] - offsets[k],
                        term_of.shape[0], labels,
                    )
        if not good:
            raise ValueError("the trees are malformed")
        self.most_nodes = max(self.most_nodes, room)
        room = padded(room) + LANES
        cdef int32_t* numbers = <int32_t*>self.allocate(8 * room, sizeof(int32_t))
        cdef float* measures = <float*>self.allocate(4 * room, sizeof(float))
        side.signatures = <uint64_t*>self.allocate(room, sizeof(uint64_t))
        side.identities, side.words, side.heads = numbers, numbers + room, numbers + 2 * room
        side.units[0], side.units[1] = numbers + 3 * room, numbers + 4 * room
        side.firsts, side.lasts = numbers + 5 * room, numbers + 6 * room
        side.parent_tags = numbers + 7 * room
        side.sizes, side.depths = measures, measures + room
        side.relative_depths, side.shares = measures + 2 * room, measures + 3 * room
        return 0

    cdef void* allocate(self, Py_ssize_t count, size_t size) except NULL:
        """Zeros that start at a cache line, and last as long as this object."""
        cdef uint8_t[::1] memory = np.zeros(count * size + 64, np.uint8)
        self.arrays.append(memory)
        return <void*>(<size_t>&memory[63] & ~<size_t>63)

    cdef void describe(self, Py_ssize_t k, Extent extent) noexcept nogil:
        """Fill `pair` for pair k. A refused pair has no nodes."""
        cdef Side* side
        cdef Py_ssize_t number, count
        for number in range(2):
            side = &self.pair.sides[number]
            side.nodes = side.all_nodes + side.offsets[k]
            count = 0 if self.refused[k] else side.offsets[k + 1] - side.offsets[k]
            side.counts[<int>WORDS] = count_words(side.nodes, count)
            side.counts[<int>PHRASES] = count - side.counts[<int>WORDS]
        for number in range(2):
            self.pair.widths[number] = padded(self.pair.sides[1].counts[number])
        self.pair.extent = extent
        if not self.refused[k]:
            compare_nodes_best(&self.pair)

    def matrices(self, Py_ssize_t k):
        """For pair k's words, and its phrases: [source, target, features and then score]."""
        cdef Py_ssize_t kind, i, j, feature
        cdef float[:, :, ::1] out
        cdef const Comparison* pair = &self.pair
        if not 0 <= k < self.count:
            raise IndexError(f"there is no pair {k}")
        self.describe(k, PHRASE_SCORES)
        found = []
        for kind in range(2):
            found.append(np.empty(
                (pair.sides[0].counts[kind], pair.sides[1].counts[kind], FEATURE_COUNT + 1),
                np.float32,
            ))
            out = found[kind]
            for i in range(out.shape[0]):
                for j in range(out.shape[1]):
                    for feature in range(FEATURE_COUNT):
                        out[i, j, feature] = pair.features[kind][feature][i * pair.widths[kind] + j]
                    out[i, j, FEATURE_COUNT] = pair.scores[kind][i * pair.widths[kind] + j]
        return found
