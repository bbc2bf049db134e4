"""Edit distance on sequences of any hashable tokens, which are numbered pair by pair."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport Py_EQ, PyObject
from cpython.sequence cimport PySequence_Fast, PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.stdint cimport int32_t, uint8_t, uint64_t

from clte_fast._core.edit_distance cimport check_sizes, equip, measure_lanes, set_costs
from clte_fast._core.editing cimport Group, Words
from clte_fast._core.simd cimport LANES

import numpy as np


cdef extern from "Python.h":
    Py_hash_t PyObject_Hash(PyObject* token) except -1
    bint PyObject_RichCompareBool(PyObject* a, PyObject* b, int operation) except -1
    bint PyUnicode_CheckExact(PyObject* token)
    bint PyLong_CheckExact(PyObject* token)

    ctypedef struct PyASCIIObject:
        Py_hash_t hash  # -1 until it is first asked for


cdef struct Slot:
    PyObject* token
    Py_hash_t hash


@cython.final
@cython.internal
cdef class TokenGroup:
    """Numbers each pair's tokens by their slots in a hash table of its text."""

    cdef Group group
    cdef tuple memory
    cdef Slot* table
    cdef int32_t* ids
    cdef Py_ssize_t slots, room

    cdef int measure(self, list sequences) except -1:
        """Measure up to eight pairs, given as text, hypothesis, text, and so on."""
        cdef Py_ssize_t k, lane, longest = 1
        cdef int32_t* ids
        if not all_plain(sequences):
            # Tuples keep the tokens alive, whatever their __eq__ does.
            sequences = [tuple(tokens) for tokens in sequences]
        for tokens in sequences:
            longest = max(longest, PySequence_Fast_GET_SIZE(tokens))
        if longest > self.room:
            self.make_room(longest, len(sequences))
        self.group.size, ids = len(sequences) // 2, self.ids
        for lane in range(self.group.size):
            text, hypothesis = sequences[2 * lane], sequences[2 * lane + 1]
            self.group.texts[lane] = self.number(text, True, ids)
            self.group.hypotheses[lane] = self.number(hypothesis, False, ids + self.room)
            for k in range(self.group.texts[lane].size):
                self.table[ids[k]].token = NULL
            ids += 2 * self.room
        measure_lanes(&self.group)
        return 0

    cdef int make_room(self, Py_ssize_t longest, Py_ssize_t sequences) except -1:
        # A sparse table spares collisions, and is cleared slot by slot.
        self.room, self.slots = longest, 1024
        while self.slots < 16 * longest:
            self.slots *= 2
        if self.slots >= 1 << 31:
            raise MemoryError
        cdef uint8_t[::1] table = np.zeros(
            self.slots * sizeof(Slot) + sequences * longest * sizeof(int32_t), np.uint8
        )
        self.memory = table, equip(&self.group.editor, self.slots, 0, longest)
        self.table = <Slot*>&table[0]
        self.ids = <int32_t*>(self.table + self.slots)
        return 0

    cdef inline Words number(self, sequence, bint add, int32_t* ids) except *:
        """A token that is absent and not added gets a free slot's number: it matches nothing."""
        cdef PyObject** tokens = PySequence_Fast_ITEMS(sequence)
        cdef Py_ssize_t i, size = PySequence_Fast_GET_SIZE(sequence)
        cdef Slot* table = self.table
        cdef Py_hash_t code
        cdef size_t at, mask = self.slots - 1
        for i in range(size):
            code = (<PyASCIIObject*>tokens[i]).hash if PyUnicode_CheckExact(tokens[i]) else -1
            if code == -1:
                code = PyObject_Hash(tokens[i])
            at = <uint64_t>code * 0x9E3779B97F4A7C15ULL >> 33 & mask
            while table[at].token != NULL and not (
                table[at].hash == code
                and PyObject_RichCompareBool(table[at].token, tokens[i], Py_EQ)
            ):
                at = (at + 1) & mask
            if add:
                table[at] = Slot(tokens[i], code)
            ids[i] = at
        return Words(ids, size)


cdef bint all_plain(list sequences) except -1:
    """Whether all tokens are strings or integers, whose comparison runs no Python code."""
    cdef PyObject** tokens
    cdef Py_ssize_t k
    cdef bint plain = True
    for sequence in sequences:
        tokens = PySequence_Fast_ITEMS(sequence)
        for k in range(PySequence_Fast_GET_SIZE(sequence)):
            plain &= PyUnicode_CheckExact(tokens[k]) | PyLong_CheckExact(tokens[k])
    return plain


cdef inline object indexable(tokens):
    return PySequence_Fast(tokens, "each side must be a sequence of tokens")


# Kept between single calls, which would otherwise spend a third of their time on memory.
cdef TokenGroup spare = None


def measure_pair(text, hypothesis, costs, bint normalise):
    """Measure one pair of sequences of hashable tokens."""
    global spare
    # While it is in use, or once it has failed, no other call finds it.
    cdef TokenGroup tokens = spare or TokenGroup.__new__(TokenGroup)
    spare = None
    set_costs(&tokens.group.editor, costs, normalise)
    tokens.measure([indexable(text), indexable(hypothesis)])
    if tokens.room <= 1024:
        spare = tokens
    return tokens.group.results[0]


def measure_tokens(tuple texts not None, tuple hypotheses not None, costs, bint normalise):
    """Measure each pair of sequences of hashable tokens."""
    cdef TokenGroup tokens = TokenGroup.__new__(TokenGroup)
    set_costs(&tokens.group.editor, costs, normalise)
    check_sizes(len(texts), len(hypotheses))
    results = np.empty(len(texts))
    cdef double[::1] view = results
    cdef Py_ssize_t start, k
    for start in range(0, view.shape[0], 8):
        sequences = []
        for k in range(start, min(start + LANES, view.shape[0])):
            sequences.append(indexable(texts[k]))
            sequences.append(indexable(hypotheses[k]))
        tokens.measure(sequences)
        for k in range(tokens.group.size):
            view[start + k] = tokens.group.results[k]
        PyErr_CheckSignals()
    return results
