# What the kernels know of a word, worked out once per word of a batch.

from libc.stdint cimport int32_t, uint8_t, uint64_t


cdef struct Piece:  # a word, or one half of a compound
    uint64_t signature  # a bit for each of its letter pairs; 0 if it is too short for cognates
    int32_t unit  # what the aligner takes it for: itself, its stem, or 0 if it is unknown
    int32_t identity  # equal for equal strings


cdef struct Lexeme:  # the same as the dtype LEXEME
    Piece pieces[2]  # for a number, the second is its short form
    float counts[2]  # its occurrences in the training sources and targets
    float spelling[2]  # how well its letters fit each side's language; a mean log frequency
    int32_t piece_count
    int32_t kind
    int32_t length  # in letters
    int32_t roles  # bits that the scorer sets


cdef inline const Lexeme* lexemes_of(array) except? NULL:
    """View an array of dtype LEXEME. The caller keeps it alive, and distrusts its units."""
    cdef const uint8_t[::1] raw = array.view("u1")
    if <size_t>raw.shape[0] != len(array) * sizeof(Lexeme):
        raise ValueError("not an array of lexemes")
    return <const Lexeme*>&raw[0] if raw.shape[0] else NULL
