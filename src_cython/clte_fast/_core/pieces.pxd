# What the scorer knows of each piece of a pair. Three numbers carry most of it:
#
#     weight    how much it says, from 0.1 for the commonest words to 1 for rare ones
#     found     how surely the other side translates it, and in a fitting place
#     expected  how surely a translation would be seen, were there one

from libc.stdint cimport int32_t

from clte_fast._core.hmm cimport ROOM
from clte_fast._core.simd cimport padded, vfill, vfloat, vstore


cdef struct Clues:  # the word model's inputs, for eight pieces
    vfloat word, symbol, name, rarity, weight, known, rate, lexical, anywhere, strength
    vfloat found, placed, gain, left, loose
    vfloat found_around, placed_around, gain_around, left_around, loose_around
    vfloat symbol_before, symbol_after, loose_opposite
    vfloat pair_found, left_opposite, letter_excess


cdef struct Pieces:  # one side, a column per fact
    float margin[8]
    # These are read past a side's ends, and are zero there.
    float is_symbol[ROOM]
    float found[ROOM]
    float placed[ROOM]
    float gains[ROOM]  # above 0 where the other side seems to lack it, by itself
    float left[ROOM]  # weight * (1 - found)
    float loose[ROOM]  # size * (1 - found)
    float strengths[ROOM]  # its links' total agreement
    float loose_linked[ROOM]  # the other side's `loose_nearby`, where its links lead

    float loose_nearby[ROOM]
    float sizes[ROOM]  # in letters
    float is_word[ROOM]
    float weights[ROOM]  # a number weighs 1
    float own[ROOM]  # its word's other occurrences on this side in training
    float other[ROOM]  # and on the opposite side
    float spelling[ROOM]
    float spelling_lead[ROOM]
    float lack[ROOM]  # weight * expected * (1 - found)
    float copied[ROOM]
    float absence[ROOM]  # the word model's probability that the other side lacks it
    Clues clues[ROOM >> 3]
    int32_t special[ROOM]  # the pieces that are numbers or have a role
    Py_ssize_t length, special_count
    float letters, content, total_found, total_left


cdef inline void clear_margins(Pieces* pieces) noexcept nogil:
    """The zeros before each of the first eight columns: the unused end of the one before it."""
    cdef Py_ssize_t column
    for column in range(8):
        vstore(<float*>pieces + column * ROOM, vfill(0))


cdef inline void clear_after(Pieces* pieces) noexcept nogil:
    cdef Py_ssize_t column
    for column in range(8):
        vstore(<float*>pieces + column * ROOM + 8 + padded(pieces.length), vfill(0))
