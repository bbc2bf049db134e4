# The features and scores of one pair's nodes. Each comparison of two trees starts here.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from clte_fast._core.lexemes cimport Lexeme
from clte_fast._core.ragged cimport Rows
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


@cython.final
cdef class NodeScorer:
    cdef Comparison pair
    cdef Py_ssize_t count, most_nodes, most_cells
    cdef const uint8_t[::1] refused
    cdef list arrays

    cdef void describe(self, Py_ssize_t k, Extent extent) noexcept nogil
    cdef int view_side(self, Side* side, nodes, terms, table, Py_ssize_t labels) except -1
    cdef void* allocate(self, Py_ssize_t count, size_t size) except NULL
