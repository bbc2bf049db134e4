# The features of the node model (thesis 3.3.2). Each is a matrix, with a row for each source node.
# docs/syntax-methods.md defines them.

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from clte_fast._core.lexemes cimport Lexeme
from clte_fast._core.ragged cimport Rows
from clte_fast._core.simd cimport (
    LANES, padded, popcount, transpose, vfill, vfloat, viequal, vifill, viload, vint, vload, vmax,
    vmin, vselect, vstore,
)
from clte_fast._core.trees cimport Node


cdef enum Kind:
    WORDS, PHRASES

cdef enum:  # the features, in the order of node_scores.FEATURES
    PATH, RELATIVE_PATH, TAG, RELATION, SIMILARITY
    FORWARD = 5, BACKWARD, SPELLING, GOVERNORS, NEIGHBOURS, RIVAL  # of words
    SOURCE_COVERED = 5, TARGET_COVERED, BOTH_COVERED, SIZE, FIRST_WORDS, LAST_WORDS  # of phrases
    FEATURE_COUNT

cdef enum Extent:  # how far describe() goes
    WORD_SIMILARITY, WORD_SCORES, PHRASE_SCORES


cdef struct Side:
    # The whole batch.
    const Node* all_nodes
    const int64_t* offsets
    const int32_t* terms  # of each form
    Rows translations  # of each term, as the model's words
    const int32_t* translation_units
    const float* strengths  # the square roots of the translations' probabilities
    # The tree at hand. Words are the nodes below counts[WORDS].
    const Node* nodes
    Py_ssize_t counts[2]
    int32_t* identities
    int32_t* words  # the model's, or -1
    int32_t* units[2]  # of a compound's two halves
    uint64_t* signatures
    int32_t* heads
    int32_t* parent_tags
    int32_t* firsts  # the first and last word under each node
    int32_t* lasts
    float* sizes  # the words under each node
    float* depths
    float* relative_depths
    float* shares  # 1 / (siblings + 1), or 0 for the top


cdef struct Comparison:
    Side sides[2]
    Extent extent
    const Lexeme* lexemes  # of each term
    const int32_t* model_words
    const float* mapped[2]  # tags and relations: source label * label_count + target label
    Py_ssize_t label_count
    const float* weights  # for each Kind, those of its features and then the bias
    # Matrices have a row for each source node of a Kind, widths[kind] apart.
    Py_ssize_t widths[2]
    float* features[2][FEATURE_COUNT]
    float* scores[2]
    float* framed  # the words' similarity, with rows 8 longer, and zeros all round
    float* spare[3]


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
