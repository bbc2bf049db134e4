"""The maximum-entropy node model (thesis 3.3.1 and 3.3.2), over all pairs of two trees' nodes.

Words are compared with words, and phrases with phrases. Each feature is a matrix, and the score is
the logistic function of their weighted sum. docs/syntax-methods.md defines the features.
"""

cimport cython
from libc.string cimport memset

from clte_fast._core.lexemes cimport lexemes_of
from clte_fast._core.ragged cimport check_ids, check_offsets, rows_of
from clte_fast._core.simd cimport (
    LANES,
    padded,
    popcount,
    vfill,
    vfloat,
    viequal,
    vifill,
    viload,
    vint,
    vload,
    vmax,
    vmin,
    vselect,
    vstore,
    vtranspose,
)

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


cdef inline void transpose(
    const float* matrix, Py_ssize_t stride, Py_ssize_t rows, Py_ssize_t columns, float* out
) noexcept nogil:
    cdef Py_ssize_t i, j
    for i in range(0, rows, 8):
        for j in range(0, columns, 8):
            vtranspose(matrix + i * stride + j, stride, out + j * padded(rows) + i, padded(rows))


cdef inline void read_words(const Comparison* pair, Side* side) noexcept nogil:
    cdef Py_ssize_t k, count = side.counts[<int>WORDS]
    cdef const Lexeme* lexeme
    for k in range(count):
        side.identities[k], side.heads[k] = side.terms[side.nodes[k].form], side.nodes[k].head
        lexeme = pair.lexemes + side.identities[k]
        side.words[k] = pair.model_words[side.identities[k]]
        side.signatures[k] = lexeme.pieces[0].signature
        # Unit 0 stands for all that is unknown, and must match nothing.
        side.units[0][k] = lexeme.pieces[0].unit or -1
        side.units[1][k] = lexeme.pieces[lexeme.piece_count == 2].unit or -1
    for k in range(count, padded(count)):
        side.words[k] = side.units[0][k] = side.units[1][k] = -1


cdef inline void look_up(
    const Side* own, const Side* other, float* exact, float* best
) noexcept nogil:
    """The strength of each word's translation into each other word; `best` allows other forms."""
    cdef Py_ssize_t i, j, at, count = other.counts[<int>WORDS], width = padded(count)
    cdef const int64_t* row
    cdef vfloat whole, part, strength, none = vfill(0)
    cdef vint words, starts, ends, unit
    for i in range(own.counts[<int>WORDS]):
        row = own.translations.offsets + own.identities[i]
        for j in range(0, count, 8):
            words, whole, part = viload(other.words + j), none, none
            starts, ends = viload(other.units[0] + j), viload(other.units[1] + j)
            for at in range(row[0], row[1]):
                strength, unit = vfill(own.strengths[at]), vifill(own.translation_units[at])
                whole = vmax(whole, vselect(
                    viequal(words, vifill(own.translations.values[at])), strength, none
                ))
                part = vmax(
                    part, vselect(viequal(starts, unit) | viequal(ends, unit), strength, none)
                )
            vstore(exact + i * width + j, whole * whole)
            vstore(best + i * width + j, vmax(whole, part * vfill(0.75)))


cdef inline void compare_spelling(
    const Side* source, const Side* target, float* out
) noexcept nogil:
    """1 for equal words; up to 0.9 as Dice's coefficient of their letter pairs passes a half."""
    cdef Py_ssize_t i, j, count = target.counts[<int>WORDS]
    cdef uint64_t signature
    cdef int shared, either
    cdef vint identity, equal
    for i in range(source.counts[<int>WORDS]):
        signature, identity = source.signatures[i], vifill(source.identities[i])
        for j in range(0, count, 8):
            equal = viequal(viload(target.identities + j), identity)
            vstore(out + j, vselect(equal, vfill(1), vfill(0)))
        for j in range(count, padded(count)):
            out[j] = 0
        for j in range(count if signature else 0):
            shared = popcount(signature & target.signatures[j])
            either = popcount(signature | target.signatures[j])
            if 3 * shared > either:
                out[j] = max(out[j], <float>0.9 * (3 * shared - either) / (shared + either))
        out += padded(count)


cdef inline float* framed_row(const Comparison* pair, Py_ssize_t word) noexcept nogil:
    """The similarities of a source word, or of word -1, which also has a column."""
    return pair.framed + (word + 1) * (pair.widths[<int>WORDS] + LANES) + LANES


cdef inline void compare_words(Comparison* pair) noexcept nogil:
    cdef Side* source = &pair.sides[0]
    cdef Side* target = &pair.sides[1]
    cdef float** features = pair.features[<int>WORDS]
    cdef Py_ssize_t n = source.counts[<int>WORDS], m = target.counts[<int>WORDS]
    cdef Py_ssize_t i, j, at, width = pair.widths[<int>WORDS]
    cdef vfloat similarity
    read_words(pair, source)
    read_words(pair, target)
    look_up(source, target, features[FORWARD], features[SIMILARITY])
    look_up(target, source, pair.spare[0], pair.spare[1])
    for j in range(m * padded(n), width * padded(n)):
        pair.spare[1][j] = 0
    transpose(pair.spare[0], padded(n), m, n, features[BACKWARD])
    transpose(pair.spare[1], padded(n), m, n, pair.spare[0])
    compare_spelling(source, target, features[SPELLING])
    memset(pair.framed, 0, (framed_row(pair, n + 1) - pair.framed) * sizeof(float))
    for i in range(n):
        for j in range(0, m, 8):
            at = i * width + j
            similarity = vmax(vload(features[SIMILARITY] + at), vload(pair.spare[0] + at))
            similarity = vmax(similarity, vload(features[SPELLING] + at))
            vstore(features[SIMILARITY] + at, similarity)
            vstore(framed_row(pair, i) + j, similarity)


cdef inline void describe_context(Comparison* pair) noexcept nogil:
    """What the words around two words, and their rivals, say of them."""
    cdef float** features = pair.features[<int>WORDS]
    cdef Py_ssize_t n = pair.sides[0].counts[<int>WORDS], m = pair.sides[1].counts[<int>WORDS]
    cdef Py_ssize_t i, j, at, width = pair.widths[<int>WORDS]
    cdef const int32_t* heads = pair.sides[1].heads
    cdef const float* governor
    cdef float* column_best = pair.spare[0]
    cdef float[LANES] lanes
    cdef float row_best
    cdef vfloat best
    for j in range(0, m, 8):
        best = vfill(0)
        for i in range(n):
            best = vmax(best, vload(framed_row(pair, i) + j))
        vstore(column_best + j, best)
    for i in range(n):
        governor, best, row_best = framed_row(pair, pair.sides[0].heads[i]), vfill(0), 0
        for j in range(m):
            features[GOVERNORS][i * width + j] = governor[heads[j]]
        for j in range(0, m, 8):
            best = vmax(best, vload(framed_row(pair, i) + j))
        vstore(lanes, best)
        for j in range(LANES):
            row_best = max(row_best, lanes[j])
        for j in range(0, m, 8):
            at = i * width + j
            vstore(features[NEIGHBOURS] + at, vfill(0.5) * (
                vload(framed_row(pair, i - 1) + j - 1) + vload(framed_row(pair, i + 1) + j + 1)
            ))
            vstore(features[RIVAL] + at, (
                vfill(0.5) * (vfill(row_best) + vload(column_best + j))
                - vload(features[SIMILARITY] + at)
            ))


cdef inline void measure_tree(Side* side) noexcept nogil:
    cdef Py_ssize_t k, parent, words = side.counts[<int>WORDS]
    cdef Py_ssize_t top = words + side.counts[<int>PHRASES] - 1
    cdef float* children = side.relative_depths  # until those are known
    cdef float deepest = 1
    for k in range(top + 1):
        side.sizes[k], children[k] = k < words, 0
        side.firsts[k], side.lasts[k] = min(k, words - 1), k if k < words else 0
    for k in range(top):
        parent = side.nodes[k].parent
        side.sizes[parent] += side.sizes[k]
        children[parent] += 1
        side.firsts[parent] = min(side.firsts[parent], side.firsts[k])
        side.lasts[parent] = max(side.lasts[parent], side.lasts[k])
    side.depths[top] = side.shares[top] = side.parent_tags[top] = 0
    for k in range(top - 1, -1, -1):
        parent = side.nodes[k].parent
        side.depths[k], side.shares[k] = side.depths[parent] + 1, 1 / children[parent]
        side.parent_tags[k] = side.nodes[parent].tag
        deepest = max(deepest, side.depths[k])
    for k in range(top + 1):
        side.relative_depths[k] = side.depths[k] / deepest


cdef inline vfloat distance(float value, const float* others) noexcept nogil:
    return vmax(vfill(value) - vload(others), vload(others) - vfill(value))


cdef inline void describe_syntax(Comparison* pair, int kind) noexcept nogil:
    """The thesis's features of paths, tags and relations."""
    cdef const Side* source = &pair.sides[0]
    cdef const Side* target = &pair.sides[1]
    cdef float** features = pair.features[kind]
    cdef Py_ssize_t i, j, at, node, count = target.counts[kind]
    cdef Py_ssize_t first = kind * target.counts[<int>WORDS]
    cdef const Node* others = target.nodes + first
    cdef const float* shares = target.shares + first
    cdef const float* tags
    cdef const float* parent_tags
    cdef const float* relations
    cdef const int32_t* others_parent_tags = target.parent_tags + first
    cdef float share
    for i in range(source.counts[kind]):
        node, at = i + kind * source.counts[<int>WORDS], i * pair.widths[kind]
        for j in range(0, count, 8):
            vstore(features[PATH] + at + j, distance(
                source.depths[node], target.depths + first + j
            ))
            vstore(features[RELATIVE_PATH] + at + j, distance(
                source.relative_depths[node], target.relative_depths + first + j
            ))
        tags = pair.mapped[0] + source.nodes[node].tag * pair.label_count
        parent_tags = pair.mapped[0] + source.parent_tags[node] * pair.label_count
        relations = pair.mapped[1] + source.nodes[node].relation * pair.label_count
        share = source.shares[node]
        for j in range(count):
            features[TAG][at + j] = max(
                tags[others[j].tag], parent_tags[others_parent_tags[j]] * share * shares[j]
            )
            features[RELATION][at + j] = relations[others[j].relation]


cdef inline void pass_up(
    const Side* side, const float* of_words, Py_ssize_t width, bint summing, float* of_phrases
) noexcept nogil:
    """From a row for each word, a row for each phrase: its words' sum, or else their maximum."""
    cdef Py_ssize_t k, j, words = side.counts[<int>WORDS]
    cdef const float* child
    cdef float* parent
    memset(of_phrases, 0, side.counts[<int>PHRASES] * width * sizeof(float))
    for k in range(words + side.counts[<int>PHRASES] - 1):
        child = of_words + k * width if k < words else of_phrases + (k - words) * width
        parent = of_phrases + (side.nodes[k].parent - words) * width
        for j in range(0, width, 8):
            vstore(parent + j, (
                vload(parent + j) + vload(child + j) if summing
                else vmax(vload(parent + j), vload(child + j))
            ))


cdef inline void cover(
    const Side* own, const Side* other, const float* similarity, float** spare, float* out
) noexcept nogil:
    """out[q][p] sums, over the words of the other side's phrase q, their best match in phrase p."""
    cdef Py_ssize_t phrases = own.counts[<int>PHRASES], words = other.counts[<int>WORDS]
    pass_up(own, similarity, padded(words), False, spare[0])
    transpose(spare[0], padded(words), phrases, words, spare[1])
    pass_up(other, spare[1], padded(phrases), True, out)


cdef inline void describe_contents(Comparison* pair) noexcept nogil:
    """What the words under two phrases say of them."""
    cdef const Side* source = &pair.sides[0]
    cdef const Side* target = &pair.sides[1]
    cdef float** features = pair.features[<int>PHRASES]
    cdef const float* similarity = pair.features[<int>WORDS][SIMILARITY]
    cdef Py_ssize_t n = source.counts[<int>WORDS], m = target.counts[<int>WORDS]
    cdef Py_ssize_t rows = source.counts[<int>PHRASES], count = target.counts[<int>PHRASES]
    cdef Py_ssize_t i, j, at
    cdef vfloat size, other_size, covered, other_covered
    cover(source, target, similarity, pair.spare, pair.spare[2])
    transpose(pair.spare[2], padded(rows), count, rows, features[TARGET_COVERED])
    transpose(similarity, padded(m), n, m, pair.spare[2])
    cover(target, source, pair.spare[2], pair.spare, features[SOURCE_COVERED])
    for i in range(rows):
        size = vfill(max(source.sizes[n + i], 1))
        for j in range(0, count, 8):
            at = i * pair.widths[<int>PHRASES] + j
            other_size = vmax(vload(target.sizes + m + j), vfill(1))
            covered = vload(features[SOURCE_COVERED] + at) / size
            other_covered = vload(features[TARGET_COVERED] + at) / other_size
            vstore(features[SOURCE_COVERED] + at, covered)
            vstore(features[TARGET_COVERED] + at, other_covered)
            vstore(features[BOTH_COVERED] + at, vmin(covered, other_covered))
            vstore(features[SIZE] + at, vmin(size, other_size) / vmax(size, other_size))
        for j in range(count):
            at = i * pair.widths[<int>PHRASES] + j
            features[SIMILARITY][at] = framed_row(pair, source.nodes[n + i].head)[
                target.nodes[m + j].head
            ]
            features[FIRST_WORDS][at] = framed_row(pair, source.firsts[n + i])[target.firsts[m + j]]
            features[LAST_WORDS][at] = framed_row(pair, source.lasts[n + i])[target.lasts[m + j]]


cdef inline vfloat logistic(vfloat x) noexcept nogil:
    """1 / (1 + exp(-x)) within 1e-5, as the 64th power of a series for exp(-x / 64)."""
    cdef vfloat one = vfill(1), power
    cdef int _k
    x = vmin(vmax(x, vfill(-24)), vfill(24)) * vfill(-1.0 / 64)
    power = one + x * (one + x * (vfill(0.5) + x * (vfill(1.0 / 6) + x * vfill(1.0 / 24))))
    for _k in range(6):
        power = power * power
    return one / (one + power)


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
