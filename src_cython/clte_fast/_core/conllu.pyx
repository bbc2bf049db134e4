"""Reading CoNLL-U (universaldependencies.org/format.html): a quick cut, then the decoding."""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memchr, memcmp, memcpy

from clte_fast._core.ragged cimport check_spans
from clte_fast._core.simd cimport lowest_bit
from clte_fast._core.trees cimport Node
from clte_fast._core.vocabulary cimport Vocabulary, Word, add_word

import numpy as np


cdef extern from *:
    """
    #include "simd.h"
    /* Bit k is set if byte k of the 16 is a tab. */
    static inline unsigned tab_bits(const uint8_t *text) {
    #if defined(__x86_64__)
        typedef char bytes __attribute__((vector_size(16), aligned(1), may_alias));
        return __builtin_ia32_pmovmskb128((bytes)(*(const bytes *)text == 9));
    #else
        unsigned bits = 0;
        for (int k = 0; k < 16; k++) bits |= (text[k] == 9) << k;
        return bits;
    #endif
    }
    """
    unsigned tab_bits(const uint8_t* text) noexcept nogil


cdef enum:
    ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, FIELDS  # the two after these are not read
    SLACK = 16

PADDING = bytes(SLACK)  # must follow the last sentence, since bytes are read in blocks


class Malformed(Exception):
    """Its arguments are the sentence's row, the offset of the line in the data, and the cause."""


cdef inline const uint8_t* line_end(const uint8_t* line, const uint8_t* end) noexcept nogil:
    cdef const uint8_t* found = <const uint8_t*>memchr(line, b"\n", end - line)
    return found if found else end


cdef inline const uint8_t* past_spaces(const uint8_t* text, const uint8_t* end) noexcept nogil:
    while text < end and text[0] <= b" ":
        text += 1
    return text


def cut_sentences(bytes data not None, bint final):
    """Find the whole sentences, which end at a blank line, or with the data if it is `final`.

    Comments alone make an empty sentence only if they give its text. Returns rows of (start, end,
    lines before the start, lines in the sentence), and the bytes and lines that were used up.
    """
    cdef Py_ssize_t size = len(data)
    found = np.empty((size // 2 + 1, 4), np.int64)  # untouched pages cost nothing
    cdef int64_t[:, ::1] out = found
    cdef const uint8_t* text = data
    cdef const uint8_t* line = text
    cdef const uint8_t* end
    cdef Py_ssize_t count = 0, start = 0, lines = 0, lines_before = 0
    cdef bint filled = False
    with nogil:
        while line < text + size or final and start < size:
            end = line_end(line, text + size)
            if end == text + size and not final:
                break
            lines += 1
            if past_spaces(line, end) < end:
                filled |= line[0] != b"#" or gives_text(line, end)
            else:
                out[count, 0], out[count, 1] = start, line - text
                out[count, 2], out[count, 3] = lines_before, lines - lines_before - 1
                count += filled
                start, lines_before, filled = min(end + 1 - text, size), lines, False
            line = min(end + 1, text + size)
    return found[:count].copy(), start, lines_before


cdef inline bint split_fields(const uint8_t* line, const uint8_t* end, Word* fields) noexcept nogil:
    cdef const uint8_t* block = line
    cdef const uint8_t* tab
    cdef unsigned tabs
    cdef int count = 0
    while block < end:
        tabs = tab_bits(block)
        while tabs:
            tab = block + lowest_bit(tabs)
            fields[count] = Word(line, tab - line)
            line, count, tabs = tab + 1, count + 1, tabs & tabs - 1
            if count == FIELDS:
                return tab < end
        block += 16
    return False


cdef inline Py_ssize_t number_in(Word field) noexcept nogil:
    """The field's value, or -1 unless it is a few digits."""
    cdef Py_ssize_t k, value = 0
    if not 0 < field.length < 10:
        return -1
    for k in range(field.length):
        if not b"0" <= field.text[k] <= b"9":
            return -1
        value = 10 * value + field.text[k] - <Py_ssize_t>ord("0")
    return value


cdef inline Word given(Word field, Word otherwise) noexcept nogil:
    return otherwise if field.length == 1 and field.text[0] == b"_" else field


cdef inline void spell(uint8_t** spelling, Word piece, uint8_t after) noexcept nogil:
    memcpy(spelling[0], piece.text, 16)  # a fixed size is quicker, and enough for most
    if piece.length > 16:
        memcpy(spelling[0], piece.text, piece.length)
    spelling[0][piece.length] = after
    spelling[0] += piece.length + 1


cdef inline bint gives_text(const uint8_t* line, const uint8_t* end) noexcept nogil:
    return end - line >= 8 and memcmp(line, b"# text =", 8) == 0


cdef inline Py_ssize_t decode_sentence(
    const uint8_t** line, const uint8_t* end, Vocabulary vocabulary, Vocabulary labels,
    Node* nodes, Py_ssize_t room, uint8_t** spelling,
) except -1 nogil:
    """Read one sentence's words into `nodes`. On an error, `line` points at the bad line."""
    cdef Word[FIELDS] fields
    cdef const uint8_t* stop
    cdef const uint8_t* dash
    cdef Py_ssize_t number, head, count = 0, covered = 0
    cdef int32_t form
    cdef Word comment = Word(line[0], 0)
    while line[0] < end:
        stop = line_end(line[0], end)
        if line[0][0] == b"#":
            if gives_text(line[0], stop):
                comment = Word(line[0] + 8, stop - line[0] - 8)
            line[0] = stop + 1
            continue
        if not split_fields(line[0], stop, fields):
            raise ValueError("expected 10 columns with tabs between them")
        number = number_in(fields[ID])
        if number == count + 1 and count < room:
            head = number_in(fields[HEAD])
            if head < 0:
                raise ValueError("the HEAD column must hold a word's number, or 0 for the root")
            form = add_word(vocabulary, fields[FORM])
            nodes[count] = Node(
                form=form,
                lemma=add_word(vocabulary, given(fields[LEMMA], fields[FORM])),
                tag=add_word(labels, given(fields[UPOS], fields[XPOS])),
                relation=add_word(labels, fields[DEPREL]),
                parent=-1,
                head=head - 1,
            )
            count += 1
            if count > covered:
                spell(spelling, fields[FORM], b" ")
        elif memchr(fields[ID].text, b"-", fields[ID].length):
            # A multi-word token: it, not its words, stands in the text.
            dash = <const uint8_t*>memchr(fields[ID].text, b"-", fields[ID].length) + 1
            covered = number_in(Word(dash, fields[ID].text + fields[ID].length - dash))
            spell(spelling, fields[FORM], b" ")
        elif not memchr(fields[ID].text, b".", fields[ID].length):  # an empty node is passed over
            raise ValueError(f"expected word {count + 1}; a blank line must end each sentence")
        line[0] = stop + 1
    if count:
        spell(spelling, Word(end, 0), b"\n")
        spell(spelling, comment, b" ")
    return count


def decode_sentences(
    sentences, Py_ssize_t lines, Vocabulary vocabulary not None, Vocabulary labels not None
):
    """Decode Texts that hold one sentence each, in at most `lines` lines in all.

    Returns the words as nodes, with their offsets, and the spellings of Trees, with theirs.
    """
    cdef bytes data = sentences.data
    cdef const uint8_t* base = data
    cdef const uint8_t* line = base
    cdef const int64_t[:] starts = sentences.starts, ends = sentences.ends
    cdef Py_ssize_t k = 0, count = check_spans(starts, ends, len(data) - SLACK)
    nodes = np.empty((lines + 1, sizeof(Node) // sizeof(int32_t)), np.int32)
    offsets, text_offsets = np.zeros((2, count + 1), np.int64)
    cdef int32_t[:, ::1] out = nodes
    cdef int64_t[::1] place = offsets, text_place = text_offsets
    cdef uint8_t[::1] text = np.empty(sentences.sizes.sum() + SLACK, np.uint8)
    cdef uint8_t* spelling = &text[0]
    try:
        with nogil:
            for k in range(count):
                line = base + starts[k]
                place[k + 1] = place[k] + decode_sentence(
                    &line, base + ends[k], vocabulary, labels, <Node*>&out[place[k], 0],
                    lines - place[k], &spelling,
                )
                text_place[k + 1] = spelling - &text[0]
    except ValueError as error:
        raise Malformed(k, line - base, str(error)) from None
    return nodes[:place[count]], offsets, (&text[0])[:text_place[count]], text_offsets


def spelt_alike(texts, spellings):
    """Whether each text is, but for its spaces, the first line of its spelling."""
    cdef bytes first = texts.data, second = spellings.data
    cdef const uint8_t* text = first
    cdef const uint8_t* spelling = second
    cdef const int64_t[:] starts = texts.starts, ends = texts.ends
    cdef const int64_t[:] other_starts = spellings.starts, other_ends = spellings.ends
    cdef Py_ssize_t k, count = check_spans(starts, ends, len(first))
    if check_spans(other_starts, other_ends, len(second)) != count:
        raise ValueError("each text needs a spelling")
    alike = np.empty(count, np.bool_)
    cdef uint8_t[::1] out = alike.view(np.uint8)
    with nogil:
        for k in range(count):
            out[k] = equal_but_for_spaces(
                text + starts[k], text + ends[k], spelling + other_starts[k],
                line_end(spelling + other_starts[k], spelling + other_ends[k]),
            )
    return alike


cdef inline bint equal_but_for_spaces(
    const uint8_t* a, const uint8_t* a_end, const uint8_t* b, const uint8_t* b_end
) noexcept nogil:
    while True:
        while a_end - a >= 8 and b_end - b >= 8 and memcmp(a, b, 8) == 0:
            a, b = a + 8, b + 8
        while a < a_end and b < b_end and a[0] == b[0]:
            a, b = a + 1, b + 1
        if a < a_end and a[0] <= b" ":
            a += 1
        elif b < b_end and b[0] <= b" ":
            b += 1
        else:
            return a == a_end and b == b_end
