"""JRC-Acquis: the numbered paragraphs of two documents, joined as a link file says."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memchr, memcpy

from clte_fast._core.markup cimport (
    DEEPEST, Cursor, Span, advance, attribute, copy_text, decode, equals, name_of,
)
from clte_fast._core.memory cimport reserve
from clte_fast._core.vocabulary cimport Vocabulary, Word, add_word, find_word

import numpy as np


class Unusable(ValueError):
    """A link's row; and the side and the number of a missing paragraph, if that is the cause."""


cdef struct Record:  # a link, or a paragraph's text up to any other paragraph inside it
    Py_ssize_t start, end, line
    Py_ssize_t following  # the next record of the same paragraph, or -1
    bint is_group


cdef struct Chain:
    Py_ssize_t first, last


cdef class Scanner:
    """Takes XML in blocks, and keeps records with their text."""

    cdef readonly bytes rest  # what the next block will complete
    cdef readonly Py_ssize_t line, count
    cdef Py_ssize_t depth, record_capacity, size, text_capacity
    cdef Record* records
    cdef uint8_t* text

    def __cinit__(self):
        self.rest, self.line = b"", 1

    def __dealloc__(self):
        free(self.records)
        free(self.text)

    def feed(self, bytes block not None):
        """Raises RecursionError, at `line`, past the greatest depth."""
        cdef bytes data = self.rest + block
        cdef Cursor at = Cursor(data, len(data), 0, 0, False, False, False)
        cdef Py_ssize_t k
        with nogil:
            reserve(&self.text, &self.text_capacity, self.size + at.size + 8, 1)
            while advance(&at):
                if at.opens and self.depth == DEEPEST:
                    raise RecursionError
                self.depth += at.opens
                self.take(&at)
                self.depth -= at.closes and self.depth > 0
                for k in range(at.start, at.end):
                    self.line += at.data[k] == c"\n"
        self.rest = data[at.end:]

    cdef int take(self, const Cursor* at) except -1 nogil:
        return 0

    cdef Record* add(self) except NULL nogil:
        reserve(&self.records, &self.record_capacity, self.count + 1, sizeof(Record))
        self.records[self.count] = Record(self.size, self.size, self.line, -1, False)
        self.count += 1
        return self.records + self.count - 1


@cython.final
cdef class Links(Scanner):
    """A row for each <link> and each <linkGrp>, with its xtargets."""

    def clear(self):
        self.count = self.size = 0

    def groups(self):
        return [row for row in range(self.count) if self.records[row].is_group]

    def describe(self, Py_ssize_t row):
        """Its xtargets and its line."""
        if not 0 <= row < self.count:
            raise IndexError(f"there is no row {row}")
        cdef Record link = self.records[row]
        return self.text[link.start:link.end].decode(errors="replace"), link.line

    cdef int take(self, const Cursor* at) except -1 nogil:
        cdef Record* link
        if at.opens and (equals(name_of(at), b"link") or equals(name_of(at), b"linkGrp")):
            link = self.add()
            self.size += decode(attribute(at, b"xtargets"), True, self.text + self.size)
            link.end, link.is_group = self.size, equals(name_of(at), b"linkGrp")
        return 0


@cython.final
cdef class Paragraphs(Scanner):
    """The text of each numbered <p> and <head>."""

    cdef Vocabulary numbers
    cdef Chain* chains  # for each number
    cdef Py_ssize_t chain_capacity
    cdef int32_t owners[DEEPEST + 1]  # at each depth: whose text stands there, or -1

    def __cinit__(self):
        self.numbers, self.owners[0] = Vocabulary(), -1

    def __dealloc__(self):
        free(self.chains)

    cdef int take(self, const Cursor* at) except -1 nogil:
        cdef int32_t* owner = &self.owners[self.depth]
        cdef Chain* chain
        cdef Span number
        if at.opens:
            owner[0] = self.owners[self.depth - 1]
            if equals(name_of(at), b"p") or equals(name_of(at), b"head"):
                number = attribute(at, b"n")
                if number.text != NULL:
                    owner[0] = self.id_of(number)
        elif at.is_text and owner[0] >= 0:
            chain = &self.chains[owner[0]]
            if chain.first < 0:
                chain.first = chain.last = self.count
                self.add()
            elif chain.last != self.count - 1:
                self.records[chain.last].following = self.count
                chain.last = self.count
                self.add()
            self.size += copy_text(at, self.text + self.size)
            self.records[chain.last].end = self.size
        return 0

    cdef int32_t id_of(self, Span number) except -1 nogil:
        cdef Py_ssize_t known = self.numbers.size
        cdef uint8_t* spare = self.text + self.size
        cdef int32_t id = add_word(self.numbers, Word(spare, decode(number, True, spare)))
        if id == known:
            reserve(&self.chains, &self.chain_capacity, known + 1, sizeof(Chain))
            self.chains[id] = Chain(-1, -1)
        return id


cdef struct Output:
    uint8_t* text
    Py_ssize_t size, capacity


def join(
    Links links not None, Py_ssize_t first, Py_ssize_t last, Paragraphs left not None,
    Paragraphs right not None, Py_ssize_t room, Py_ssize_t longest,
):
    """The two texts of each of these links, end to end, and their sizes. It stops once they fill
    the room. Raises OverflowError at a text of over `longest` bytes."""
    if not 0 <= first <= last <= links.count:
        raise IndexError("there are no such links")
    found = np.empty((last - first, 2), np.int64)
    cdef int64_t[:, ::1] sizes = found
    cdef Output out = Output(NULL, 0, 0)
    cdef Py_ssize_t row = first
    cdef const uint8_t* start
    cdef const uint8_t* end
    cdef const uint8_t* middle
    try:
        with nogil:
            reserve(&out.text, &out.capacity, 1 << 12, 1)
            while row < last and out.size < room:
                start = links.text + links.records[row].start
                end = links.text + links.records[row].end
                middle = <const uint8_t*>memchr(start, c";", end - start)
                if middle == NULL or memchr(middle + 1, c";", end - middle - 1) != NULL:
                    raise Unusable(row)
                sizes[row - first, 0] = add_side(&out, left, start, middle, longest, row, 0)
                sizes[row - first, 1] = add_side(&out, right, middle + 1, end, longest, row, 1)
                row += 1
        return out.text[:out.size], found[:row - first]
    finally:
        free(out.text)


cdef Py_ssize_t add_side(
    Output* out, Paragraphs document, const uint8_t* at, const uint8_t* end, Py_ssize_t longest,
    Py_ssize_t row, int side,
) except -1 nogil:
    """Add the paragraphs of these numbers, with a space between them, and return their size."""
    cdef Py_ssize_t begun = out.size, count = 0
    cdef Word number
    cdef int32_t id
    while True:
        while at < end and at[0] <= c" ":
            at += 1
        if at == end:
            return out.size - begun
        number.text = at
        while at < end and at[0] > c" ":
            at += 1
        number.length = at - number.text
        id = find_word(document.numbers, number)
        if id < 0:
            with gil:
                raise Unusable(row, side, number.text[:number.length].decode(errors="replace"))
        if count:
            append(out, <const uint8_t*>b" ", 1)
        add_paragraph(out, document, id)
        count += 1
        if out.size - begun > longest:
            raise OverflowError


cdef int add_paragraph(Output* out, Paragraphs document, int32_t id) except -1 nogil:
    """Without the white space around it."""
    cdef Py_ssize_t start, end, begun = out.size, k = document.chains[id].first
    while k >= 0:
        start, end = document.records[k].start, document.records[k].end
        while out.size == begun and start < end and document.text[start] <= c" ":
            start += 1
        append(out, document.text + start, end - start)
        k = document.records[k].following
    while out.size > begun and out.text[out.size - 1] <= c" ":
        out.size -= 1
    return 0


cdef inline int append(Output* out, const uint8_t* text, Py_ssize_t size) except -1 nogil:
    reserve(&out.text, &out.capacity, out.size + size, 1)
    memcpy(out.text + out.size, text, size)
    out.size += size
    return 0
