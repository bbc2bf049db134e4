"""Edit distance on sequences of any hashable tokens, which are numbered pair by pair.

The calls for one pair are public as they stand, since a Python wrapper would double their time.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast, PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from clte_fast._core.edit_distance cimport check_sizes, equip, measure_one, measure_rows, set_costs
from clte_fast._core.editing cimport Editor, Job, Words
from clte_fast._core.keys cimport first_slot, hash_of, is_plain, same_key
from clte_fast._core.memory cimport reserve
from clte_fast._core.ragged cimport Rows

import numpy as np

from clte_fast._core.edit_distance import measure_ids
from clte_fast.kernels.encoding import encode_pairs


cdef enum:
    # A batch is numbered and then measured in runs that fit the cache.
    RUN_PAIRS = 1024
    RUN_TOKENS = 16384
    # A sparse table spares collisions.
    SLOTS_PER_TOKEN = 16
    LONGEST_KEPT = 1024

UNIT = (1.0, 1.0, 1.0)


cdef struct Side:
    # The pair at hand. A string has no tokens: its characters are their own hashes.
    PyObject** tokens
    Py_hash_t* hashes
    Py_ssize_t size, hash_capacity
    # The run so far.
    int32_t* ids
    Py_ssize_t used, id_capacity


cdef inline int make_room(Side* side, Py_ssize_t size) except -1:
    side.size = size
    reserve(&side.hashes, &side.hash_capacity, size, sizeof(Py_hash_t))
    return reserve(&side.ids, &side.id_capacity, side.used + size + 1, sizeof(int32_t))


cdef inline int hash_characters(Side* side, str text) except -1:
    cdef Py_ssize_t i
    cdef Py_UCS4 character
    make_room(side, len(text))
    side.tokens = NULL
    for i, character in enumerate(text):
        side.hashes[i] = character
    return 0


cdef inline bint hash_tokens(Side* side, sequence, bint only_plain) except -1:
    """Whether all were hashed."""
    cdef Py_ssize_t i, size = PySequence_Fast_GET_SIZE(sequence)
    make_room(side, size)
    cdef PyObject** tokens = PySequence_Fast_ITEMS(sequence)
    cdef Py_hash_t* hashes = side.hashes
    side.tokens = tokens
    for i in range(size):
        if only_plain and not is_plain(tokens[i]):
            return False
        hashes[i] = hash_of(tokens[i])
    return True


cdef inline Py_ssize_t find(
    const int32_t* table, size_t mask, const Side* text, const Side* side, Py_ssize_t i
) except -1:
    """The slot of a side's token in the text's table, or the free one where it belongs."""
    cdef size_t at = first_slot(side.hashes[i]) & mask
    while table[at] and not (
        text.hashes[table[at] - 1] == side.hashes[i]
        and (side.tokens == NULL or same_key(text.tokens[table[at] - 1], side.tokens[i]))
    ):
        at = (at + 1) & mask
    return at


@cython.final
@cython.internal
cdef class Workspace:
    """A token's id is its first position in the pair's text, from 1, or 0 if it has none."""

    cdef Side text, hypothesis
    # A hash table of the text's ids, which is empty between pairs, and then the slots they took.
    cdef int32_t* table
    cdef Py_ssize_t table_capacity, most_slots
    cdef Editor editor
    cdef object editor_memory
    cdef Py_ssize_t longest, equipped_for

    def __dealloc__(self):
        free(self.text.hashes)
        free(self.text.ids)
        free(self.hypothesis.hashes)
        free(self.hypothesis.ids)
        free(self.table)

    cdef inline int add(self, text, hypothesis) except -1:
        """Append a pair's ids to the run."""
        if type(text) is str and type(hypothesis) is str:
            hash_characters(&self.text, text)
            hash_characters(&self.hypothesis, hypothesis)
        else:
            text, hypothesis = indexable(text), indexable(hypothesis)
            if not (
                hash_tokens(&self.text, text, True)
                and hash_tokens(&self.hypothesis, hypothesis, True)
            ):
                # Tuples keep the tokens alive, whatever their __hash__ and __eq__ do.
                text, hypothesis = tuple(text), tuple(hypothesis)
                hash_tokens(&self.text, text, False)
                hash_tokens(&self.hypothesis, hypothesis, False)
        cdef Side a = self.text, b = self.hypothesis
        cdef Py_ssize_t i, at, slots = self.slots_for(a.size)
        cdef int32_t* table = self.table
        cdef int32_t* taken = table + self.most_slots
        for i in range(a.size):
            taken[i] = at = find(table, slots - 1, &a, &a, i)
            a.ids[a.used + i] = table[at] = table[at] or i + 1
        for i in range(b.size):
            b.ids[b.used + i] = table[find(table, slots - 1, &a, &b, i)]
        for i in range(a.size):
            table[taken[i]] = 0
        self.text.used += a.size
        self.hypothesis.used += b.size
        self.longest = max(self.longest, a.size, b.size, 1)
        return 0

    cdef inline Py_ssize_t slots_for(self, Py_ssize_t tokens) except -1:
        cdef Py_ssize_t slots = 1024
        while slots < SLOTS_PER_TOKEN * tokens:
            slots *= 2
        if slots > self.most_slots:
            if slots > 1 << 31:
                raise MemoryError
            reserve(
                &self.table, &self.table_capacity, slots + slots // SLOTS_PER_TOKEN, sizeof(int32_t)
            )
            memset(self.table, 0, slots * sizeof(int32_t))
            self.most_slots = slots
        return slots

    cdef inline int end_run(self) except -1:
        """Equip the editor for the run. Its ids stay until the next pair is added."""
        if self.longest > self.equipped_for:
            self.editor_memory = equip(&self.editor, self.longest + 1, 0, self.longest)
            self.equipped_for = self.longest
        self.text.used = self.hypothesis.used = 0
        return 0


cdef inline object indexable(tokens):
    if type(tokens) is list:
        return tokens
    return PySequence_Fast(tokens, "each side must be a sequence of tokens")


# Kept between single calls, which would otherwise spend most of their time on memory.
cdef Workspace spare = None


cdef inline double measure_pair(text, hypothesis, costs, sense_sets, bint normalise) except -1:
    global spare
    if sense_sets is not None:
        return measure_ids(costs, normalise, *encode_pairs([text], [hypothesis], sense_sets))[0]
    # While it is in use, or once it has failed, no other call finds it.
    cdef Workspace space = Workspace.__new__(Workspace) if spare is None else spare
    spare = None
    set_costs(&space.editor, costs, normalise)
    space.add(text, hypothesis)
    space.end_run()
    cdef double result = measure_one(
        &space.editor,
        Words(space.text.ids, space.text.size),
        Words(space.hypothesis.ids, space.hypothesis.size),
    )
    if space.longest <= LONGEST_KEPT:
        spare = space
    return result


def edit_distance(text, hypothesis, costs=UNIT, sense_sets=None):
    """The cost of the cheapest script. A string counts as its characters."""
    return measure_pair(text, hypothesis, costs, sense_sets, False)


def edit_similarity(text, hypothesis, costs=UNIT, sense_sets=None):
    """One minus the distance over the greatest that these lengths and costs allow."""
    return measure_pair(text, hypothesis, costs, sense_sets, True)


def measure_tokens(costs, bint normalise, tuple texts not None, tuple hypotheses not None):
    """Measure each pair of sequences of hashable tokens."""
    cdef Workspace space = Workspace.__new__(Workspace)
    set_costs(&space.editor, costs, normalise)
    check_sizes(len(texts), len(hypotheses))
    results = np.empty(len(texts))
    cdef double[::1] view = results
    cdef int64_t[RUN_PAIRS + 1] text_ends, hypothesis_ends
    cdef Py_ssize_t count, first = 0
    cdef Job job
    text_ends[0] = hypothesis_ends[0] = 0
    while first < len(texts):
        count = 0
        while count < min(len(texts) - first, RUN_PAIRS) and space.text.used < RUN_TOKENS:
            space.add(texts[first + count], hypotheses[first + count])
            count += 1
            text_ends[count], hypothesis_ends[count] = space.text.used, space.hypothesis.used
        space.end_run()
        job.editor, job.results = space.editor, &view[first]
        job.texts = Rows(space.text.ids, &text_ends[0], count, space.longest)
        job.hypotheses = Rows(space.hypothesis.ids, &hypothesis_ends[0], count, space.longest)
        with nogil:
            measure_rows(&job)
        first += count
        PyErr_CheckSignals()
    return results
