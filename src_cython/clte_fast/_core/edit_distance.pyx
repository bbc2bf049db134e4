# distutils: extra_compile_args = -funroll-loops
"""Edit distance from a text to a hypothesis, with any three costs and sense-set equality.

Deleting all n text words and inserting all m hypothesis words costs n * delete + m * insert.
Pairing two words saves insert + delete if they match, and that less `substitute` if they do not:

    S[i][j] = max(S[i-1][j], S[i][j-1], S[i-1][j-1] + saving(i, j))

So only the ratio of the two savings picks the algorithm:

    0      longest common subsequence, bit-parallel (Hyyro 2004)
    1/2    Levenshtein distance, bit-parallel (Myers 1999)
    other  the recurrence, a vector of cells at a time

Each takes the longer side in stripes of 64 words, with one match mask per word of the other side,
so matching need not be transitive, any length works, and memory is linear. The bit-parallel ones
run eight pairs side by side in vector lanes. The script comes from halving (Hirschberg 1975).
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.object cimport Py_EQ, PyObject
from cpython.sequence cimport PySequence_Fast, PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from clte_fast._core.ragged cimport Rows, row, row_length, rows_of
from clte_fast._core.simd cimport LANES, lowest_bit, padded, popcount

import numpy as np

from clte_fast.errors import DataError, UsageError


cdef extern from "Python.h":
    Py_hash_t PyObject_Hash(PyObject* token) except -1
    bint PyObject_RichCompareBool(PyObject* a, PyObject* b, int operation) except -1
    bint PyUnicode_CheckExact(PyObject* token)
    bint PyLong_CheckExact(PyObject* token)


cdef extern from * nogil:
    """
    typedef uint64_t vmask __attribute__((vector_size(32), aligned(8), may_alias));
    #define vmfill(bits) ((uint64_t)(bits) + (vmask){0})
    VECTORIZED(measure_group)
    """
    # Four masks. Cython takes them for one, as in simd.pxd.
    ctypedef uint64_t vmask
    vmask vmfill(uint64_t bits)
    void measure_group_best(void* group) noexcept


cdef enum:
    STRIPE = 64
    GROUPS = 17


cdef struct Words:
    const int32_t* ids
    Py_ssize_t size


cdef union Lanes:
    uint64_t each[LANES]
    vmask halves[2]


cdef struct Step:
    # For one word of each lane's shorter side: where it matches in the stripe (zero between
    # sweeps), and what the stripe before handed down.
    Lanes hits, carries


cdef struct Editor:
    double insert, delete
    double match_saving, other_saving
    # Whether to report one minus the distance over its greatest possible value.
    bint normalise
    # Each word's sense sets. `count` is 0 without a thesaurus.
    Rows senses
    # The stripe's positions that hold each word and each sense set; all zero between stripes.
    uint64_t* word_masks
    uint64_t* sense_masks
    Step* steps
    double* edge


cdef struct Group:
    Editor editor
    Py_ssize_t size
    Words texts[LANES]
    Words hypotheses[LANES]
    double results[LANES]


cdef struct Job:
    Editor editor
    Rows texts, hypotheses
    double* results


cdef struct SpellingJob:
    Editor editor
    Rows texts, hypotheses, spellings
    float* text_best
    float* hypothesis_best


cdef inline Words part(Words words, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    return Words(words.ids + start, min(stop, words.size) - start)


cdef inline Words words_in(const Rows* rows, Py_ssize_t k) noexcept nogil:
    return Words(row(rows, k), row_length(rows, k))


cdef inline void toggle(const Editor* e, Words stripe, bint on) noexcept nogil:
    """Enter a stripe's words in the masks, or take them out."""
    cdef Py_ssize_t i, k
    cdef uint64_t* mask
    cdef uint64_t bit = 1
    for i in range(stripe.size):
        mask = e.word_masks + stripe.ids[i]
        mask[0] = mask[0] | bit if on else 0
        bit += bit
    if e.senses.count:
        for i in range(stripe.size):
            for k in range(row_length(&e.senses, stripe.ids[i])):
                mask = e.sense_masks + row(&e.senses, stripe.ids[i])[k]
                mask[0] = mask[0] | <uint64_t>1 << i if on else 0


cdef inline uint64_t matches(const Editor* e, int32_t word) noexcept nogil:
    cdef uint64_t mask = e.word_masks[word]
    cdef Py_ssize_t k
    if e.senses.count:
        for k in range(row_length(&e.senses, word)):
            mask |= e.sense_masks[row(&e.senses, word)[k]]
    return mask


cdef inline void sweep_common(Step* step, Step* end, bint alone, Lanes* rising) noexcept nogil:
    """Mark the stripe's words at which the longest common subsequence grows."""
    cdef vmask[2] flat = [~vmfill(0), ~vmfill(0)]
    cdef vmask hits, total
    cdef Py_ssize_t h
    while step < end:
        for h in range(2):
            hits = flat[h] & step.hits.halves[h]
            total = flat[h] + hits
            step.hits.halves[h] = vmfill(0)
            if not alone:
                total += step.carries.halves[h]
                step.carries.halves[h] = (hits | (flat[h] & ~total)) >> 63
            flat[h] = total | (flat[h] - hits)
        step += 1
    rising.halves[0], rising.halves[1] = ~flat[0], ~flat[1]


cdef inline void sweep_levenshtein(
    Step* step, Step* end, bint alone, Lanes* rising, Lanes* falling
) noexcept nogil:
    """Mark the stripe's words at which the Levenshtein distance grows and shrinks.

    The masks hold differences between neighbouring cells: `up` and `down` along the stripe, `rise`
    and `fall` across it. `level` marks the cells that equal their diagonal neighbour.
    """
    cdef vmask[2] up = [~vmfill(0), ~vmfill(0)]
    cdef vmask[2] down = [vmfill(0), vmfill(0)]
    cdef vmask hits, level, rise, fall, rise_in, fall_in
    cdef Py_ssize_t h
    while step < end:
        for h in range(2):
            rise_in = step.carries.halves[h] if alone else step.carries.halves[h] & vmfill(1)
            fall_in = vmfill(0) if alone else step.carries.halves[h] >> 1
            hits = step.hits.halves[h] | fall_in
            level = (((hits & up[h]) + up[h]) ^ up[h]) | hits | down[h]
            rise, fall = down[h] | ~(level | up[h]), level & up[h]
            step.hits.halves[h] = vmfill(0)
            if not alone:
                step.carries.halves[h] = rise >> 63 | fall >> 63 << 1
            rise, fall = rise + rise | rise_in, fall + fall | fall_in
            up[h], down[h] = fall | ~(level | rise), level & rise
        step += 1
    for h in range(2):
        rising.halves[h], falling.halves[h] = up[h], down[h]


cdef inline void bit_parallel(
    const Editor* e, Py_ssize_t lanes, const Words* a, const Words* b, Py_ssize_t* totals
) noexcept nogil:
    """Each lane's longest common subsequence, or its Levenshtein distance less b's length.

    All lanes end on one step. Until a lane begins, it has no hits or carries and stays as it is.
    """
    cdef bint common = e.other_saving == 0
    cdef Py_ssize_t lane, start, j, h, longest = 0, steps = 0
    cdef Lanes idle, rising, falling
    cdef Words stripe
    cdef Step* step
    cdef uint64_t used
    for lane in range(lanes):
        longest, steps, totals[lane] = max(longest, a[lane].size), max(steps, b[lane].size), 0
    # Above the first stripe, the Levenshtein distance rises by one at each of a lane's own steps.
    for lane in range(LANES):
        idle.each[lane] = steps - b[lane].size if lane < lanes and not common else steps
    for j in range(steps):
        for h in range(2):
            e.steps[j].carries.halves[h] = (idle.halves[h] - vmfill(j + 1)) >> 63
    for start in range(0, longest, 64):
        for lane in range(lanes):
            if start < a[lane].size:
                stripe, step = part(a[lane], start, start + STRIPE), e.steps + steps - b[lane].size
                toggle(e, stripe, True)
                for j in range(b[lane].size):
                    step[j].hits.each[lane] = matches(e, b[lane].ids[j])
                toggle(e, stripe, False)
        # Constant flags let the compiler drop the carries from the usual case, a stripe alone.
        if common and longest <= STRIPE:
            sweep_common(e.steps, e.steps + steps, True, &rising)
        elif common:
            sweep_common(e.steps, e.steps + steps, False, &rising)
        elif longest <= STRIPE:
            sweep_levenshtein(e.steps, e.steps + steps, True, &rising, &falling)
        else:
            sweep_levenshtein(e.steps, e.steps + steps, False, &rising, &falling)
        for lane in range(lanes):
            if start < a[lane].size:
                used = ~<uint64_t>0 >> (STRIPE - min(a[lane].size - start, STRIPE))
                totals[lane] += popcount(rising.each[lane] & used)
                if not common:
                    totals[lane] -= popcount(falling.each[lane] & used)


cdef inline void fill_edge(const Editor* e, Words a, Words b) noexcept nogil:
    """Set edge[j] to the most that pairing `a` with the first j words of `b` can save.

    Columns of S never decrease, so only a match can lift the cells below it. The rest of a column
    depends on the column before alone, and the compiler vectorises it.
    """
    cdef double[2][STRIPE + 1] columns
    cdef double* before
    cdef double* now
    cdef double top, lifted
    cdef Py_ssize_t start, i, j, stop
    cdef Words stripe
    cdef uint64_t hits
    memset(e.edge, 0, (b.size + 1) * sizeof(double))
    for start in range(0, a.size, 64):
        stripe = part(a, start, start + STRIPE)
        toggle(e, stripe, True)
        for i in range(padded(stripe.size) + 1):
            columns[0][i] = 0
        for j in range(b.size):
            before, now = columns[j & 1], columns[~j & 1]
            now[0] = top = e.edge[j + 1]
            for i in range(padded(stripe.size)):
                now[i + 1] = max(max(before[i + 1], top), before[i] + e.other_saving)
            hits = matches(e, b.ids[j])
            while hits:
                i = lowest_bit(hits)
                hits &= hits - 1
                stop = lowest_bit(hits) if hits else stripe.size
                lifted = before[i] + e.match_saving
                while i < stop and now[i + 1] < lifted:
                    i += 1
                    now[i] = lifted
            e.edge[j + 1] = now[stripe.size]
        toggle(e, stripe, False)


cdef void measure_group "measure_group"(void* pointer) noexcept nogil:
    """Find each pair's distance, or its similarity."""
    cdef Group* group = <Group*>pointer
    # A local copy tells the compiler that writing a mask changes no setting.
    cdef Editor e = group.editor
    cdef bint bitwise = e.other_saving == 0 or 2 * e.other_saving == e.match_saving
    cdef Words[LANES] longer, shorter
    cdef Py_ssize_t[LANES] totals
    cdef Py_ssize_t lane, n, m
    cdef double saving, worst
    cdef Words a, b
    for lane in range(group.size):
        a, b = group.texts[lane], group.hypotheses[lane]
        # Some cheapest script keeps the words that both sides start or end with.
        while a.size and b.size and a.ids[0] == b.ids[0]:
            a, b = part(a, 1, a.size), part(b, 1, b.size)
        while a.size and b.size and a.ids[a.size - 1] == b.ids[b.size - 1]:
            a.size, b.size = a.size - 1, b.size - 1
        group.results[lane] = a.size * e.delete + b.size * e.insert
        longer[lane] = b if a.size < b.size else a
        shorter[lane] = a if a.size < b.size else b
    if bitwise:
        bit_parallel(&e, group.size, longer, shorter, totals)
    for lane in range(group.size):
        if not bitwise:
            fill_edge(&e, longer[lane], shorter[lane])
            saving = e.edge[shorter[lane].size]
        elif e.other_saving == 0:
            saving = e.match_saving * totals[lane]
        else:
            saving = e.other_saving * (longer[lane].size - totals[lane])
        group.results[lane] = max(group.results[lane] - saving, 0.0)
        if e.normalise:
            n, m = group.texts[lane].size, group.hypotheses[lane].size
            worst = n * e.delete + m * e.insert - min(n, m) * e.other_saving
            group.results[lane] = max(1 - group.results[lane] / worst, 0.0) if worst > 0 else 1


cdef void measure_rows(Job* job) noexcept nogil:
    """Pairs wait in groups of like length, so that few lanes idle."""
    cdef Group[GROUPS] groups
    cdef Py_ssize_t[GROUPS][LANES] places
    cdef Py_ssize_t k, g
    cdef Words a, b
    for g in range(GROUPS):
        groups[g].editor, groups[g].size = job.editor, 0
    for k in range(job.texts.count):
        a, b = words_in(&job.texts, k), words_in(&job.hypotheses, k)
        g = min((max(a.size, b.size, 1) - 1) // 8, GROUPS - 1)
        groups[g].texts[groups[g].size], groups[g].hypotheses[groups[g].size] = a, b
        places[g][groups[g].size] = k
        groups[g].size += 1
        if groups[g].size == LANES:
            empty_group(&groups[g], places[g], job.results)
    for g in range(GROUPS):
        empty_group(&groups[g], places[g], job.results)


cdef inline void empty_group(Group* group, const Py_ssize_t* places, double* out) noexcept nogil:
    cdef Py_ssize_t lane
    measure_group_best(group)
    for lane in range(group.size):
        out[places[lane]] = group.results[lane]
    group.size = 0


cdef void measure_spellings(SpellingJob* job) noexcept nogil:
    cdef Group group
    cdef Py_ssize_t k, i, j, lane
    group.editor = job.editor
    for k in range(job.texts.count):
        for i in range(job.texts.offsets[k], job.texts.offsets[k + 1]):
            for j in range(job.hypotheses.offsets[k], job.hypotheses.offsets[k + 1], 8):
                group.size = min(job.hypotheses.offsets[k + 1] - j, LANES)
                for lane in range(group.size):
                    group.texts[lane] = words_in(&job.spellings, job.texts.values[i])
                    group.hypotheses[lane] = words_in(
                        &job.spellings, job.hypotheses.values[j + lane]
                    )
                measure_group_best(&group)
                for lane in range(group.size):
                    job.text_best[i] = max(job.text_best[i], group.results[lane])
                    job.hypothesis_best[j + lane] = max(
                        job.hypothesis_best[j + lane], group.results[lane]
                    )


cdef struct Halving:
    # Both sides, forwards and reversed.
    Words a, b, a_reversed, b_reversed
    double* upper
    int32_t* partners
    uint8_t* equal


cdef void halve(
    const Editor* e, Halving* h,
    Py_ssize_t top, Py_ssize_t bottom, Py_ssize_t left, Py_ssize_t right,
) noexcept nogil:
    """Pair a[top:bottom] with b[left:right]."""
    cdef Py_ssize_t j, cut = 0, middle = (top + bottom + 1) // 2, width = right - left
    if top == bottom or width == 0:
        return
    if bottom - top == 1:
        toggle(e, part(h.a, top, bottom), True)
        for j in range(left, right):
            if matches(e, h.b.ids[j]):
                h.partners[top], h.equal[top] = j, True
                break
        else:
            h.partners[top] = left
        toggle(e, part(h.a, top, bottom), False)
        return
    fill_edge(e, part(h.a, top, middle), part(h.b, left, right))
    for j in range(width + 1):
        h.upper[j] = e.edge[j]
    fill_edge(
        e,
        part(h.a_reversed, h.a.size - bottom, h.a.size - middle),
        part(h.b_reversed, h.b.size - right, h.b.size - left),
    )
    for j in range(width + 1):
        h.upper[j] += e.edge[width - j]
        # Of equal cuts, the one nearest the diagonal substitutes most.
        if h.upper[j] > h.upper[cut] or (h.upper[j] == h.upper[cut] and j <= middle - top):
            cut = j
    halve(e, h, top, middle, left, left + cut)
    halve(e, h, middle, bottom, left + cut, right)


cdef int set_costs(Editor* e, costs, bint normalise) except -1:
    cdef double insert, delete, substitute
    insert, delete, substitute = costs
    if not (insert + delete + substitute < 1e100 and min(insert, delete, substitute) >= 0):
        for name, cost in zip(("insert", "delete", "substitute"), costs):
            if not 0 <= cost < 1e99:
                raise UsageError(f"the {name} cost must be finite and not negative, but is {cost}")
    e.insert, e.delete, e.normalise = insert, delete, normalise
    e.match_saving = insert + delete
    e.other_saving = max(insert + delete - substitute, 0.0)
    return 0


@cython.final
@cython.internal
cdef class Scratch:
    """Owns the memory that an Editor points to."""

    cdef void* memory

    def __dealloc__(self):
        PyMem_Free(self.memory)

    cdef void* equip(
        self, Editor* e, Py_ssize_t words, Py_ssize_t sets, Py_ssize_t longest, size_t extra
    ) except NULL:
        """Give the editor clean arrays, for hypotheses of up to `longest` words.

        Returns `extra` further zeroed bytes.
        """
        cdef size_t size = 8 * (words + sets + longest + 1) + longest * sizeof(Step)
        PyMem_Free(self.memory)
        self.memory = PyMem_Calloc(size + extra, 1)
        if self.memory == NULL:
            raise MemoryError
        e.steps = <Step*>self.memory
        e.word_masks = <uint64_t*>(e.steps + longest)
        e.sense_masks = e.word_masks + words
        e.edge = <double*>(e.sense_masks + sets)
        return <char*>self.memory + size


cdef Scratch prepare(Job* job, texts, hypotheses, Py_ssize_t words, senses, Py_ssize_t sets):
    """Check a batch of ids, and equip the job's editor for it."""
    cdef Scratch scratch = Scratch.__new__(Scratch)
    if not (0 <= words < 1 << 31 and 0 <= sets < 1 << 31):
        raise ValueError("the numbers of words and of sense sets must fit in 31 bits")
    job.texts, job.hypotheses = rows_of(texts, words), rows_of(hypotheses, words)
    check_sizes(job.texts.count, job.hypotheses.count)
    job.editor.senses.count = 0
    if senses is not None:
        job.editor.senses = rows_of(senses, sets)
        if job.editor.senses.count < words:
            raise ValueError("each word needs a row of sense sets")
    scratch.equip(&job.editor, words, sets, job.hypotheses.longest, 0)
    return scratch


cdef int check_sizes(Py_ssize_t texts, Py_ssize_t hypotheses) except -1:
    if texts != hypotheses:
        raise DataError(f"{texts:,} texts, but {hypotheses:,} hypotheses")
    return 0


def measure_ids(
    texts, hypotheses, costs, bint normalise, Py_ssize_t words, senses=None, Py_ssize_t sets=0
):
    """Measure each pair of rows of ids below `words`. Row w of `senses` lists word w's sets."""
    cdef Job job
    set_costs(&job.editor, costs, normalise)
    cdef Scratch _scratch = prepare(&job, texts, hypotheses, words, senses, sets)
    results = np.empty(job.texts.count)
    cdef double[::1] view = results
    if job.texts.count:
        job.results = &view[0]
        with nogil:
            measure_rows(&job)
    return results


cdef struct Slot:
    PyObject* token
    Py_hash_t hash


@cython.final
@cython.internal
cdef class TokenGroup:
    """Numbers each pair's tokens by their slots in a hash table of its text."""

    cdef Group group
    cdef Scratch scratch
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
        measure_group_best(&self.group)
        return 0

    cdef int make_room(self, Py_ssize_t longest, Py_ssize_t sequences) except -1:
        # A sparse table spares collisions, and is cleared slot by slot.
        self.room, self.slots = longest, 16
        while self.slots < sequences * longest + 2 * longest:
            self.slots *= 2
        if self.slots >= 1 << 31:
            raise MemoryError
        self.scratch = Scratch.__new__(Scratch)
        self.table = <Slot*>self.scratch.equip(
            &self.group.editor, self.slots, 0, longest,
            self.slots * sizeof(Slot) + sequences * longest * sizeof(int32_t),
        )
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


def pair_words(text, hypothesis, costs, Py_ssize_t words, senses=None, Py_ssize_t sets=0):
    """For each word of a one-row text: its partner in the hypothesis or -1, and if they match."""
    cdef Job job
    set_costs(&job.editor, costs, False)
    cdef Scratch _scratch = prepare(&job, text, hypothesis, words, senses, sets)
    if job.texts.count != 1:
        raise ValueError("a script is for one pair")
    cdef Halving h
    h.a, h.b = words_in(&job.texts, 0), words_in(&job.hypotheses, 0)
    partners, equal = np.full(h.a.size, -1, np.int32), np.zeros(h.a.size, np.uint8)
    if h.a.size == 0 or h.b.size == 0:
        return partners, equal
    cdef int32_t[::1] partner_view = partners
    cdef uint8_t[::1] equal_view = equal
    cdef const int32_t[::1] a_reversed = (<int32_t[:h.a.size]><int32_t*>h.a.ids)[::-1].copy()
    cdef const int32_t[::1] b_reversed = (<int32_t[:h.b.size]><int32_t*>h.b.ids)[::-1].copy()
    cdef double[::1] upper = np.empty(h.b.size + 1)
    h.a_reversed, h.b_reversed = Words(&a_reversed[0], h.a.size), Words(&b_reversed[0], h.b.size)
    h.upper, h.partners, h.equal = &upper[0], &partner_view[0], &equal_view[0]
    with nogil:
        halve(&job.editor, &h, 0, h.a.size, 0, h.b.size)
    if costs[2] > job.editor.match_saving:
        partners[equal == 0] = -1
    return partners, equal


def closest_spellings(texts, hypotheses, spellings, Py_ssize_t letters):
    """Each word's best character edit similarity to a word of the pair's other side.

    Row w of `spellings` spells word w, in ids below `letters`.
    """
    cdef SpellingJob job
    cdef Job spelt
    set_costs(&spelt.editor, (1, 1, 1), True)
    cdef Scratch _scratch = prepare(&spelt, spellings, spellings, letters, None, 0)
    job.editor, job.spellings = spelt.editor, spelt.texts
    job.texts = rows_of(texts, job.spellings.count)
    job.hypotheses = rows_of(hypotheses, job.spellings.count)
    check_sizes(job.texts.count, job.hypotheses.count)
    best = np.zeros(len(texts.values), np.float32), np.zeros(len(hypotheses.values), np.float32)
    cdef float[::1] text_best = best[0], hypothesis_best = best[1]
    if text_best.shape[0] and hypothesis_best.shape[0]:
        job.text_best, job.hypothesis_best = &text_best[0], &hypothesis_best[0]
        with nogil:
            measure_spellings(&job)
    return best
