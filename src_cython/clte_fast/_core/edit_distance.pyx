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
so matching need not be transitive, any length works, and memory is linear. Eight pairs run side
by side in vector lanes, or eight stripes of a pair that is alone; a lone stripe runs in scalars.
The recurrence takes long pairs one by one.
"""

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from clte_fast._core.bit_parallel cimport across_pairs, across_stripes, cell_by_cell, within_stripe
from clte_fast._core.editing cimport (
    BAND_TABLE,
    CARRY_ROW,
    FEW_WORDS,
    LAG,
    STRIPE,
    Editor,
    Job,
    Words,
    fill_edge,
    part,
    words_in,
)
from clte_fast._core.few_words cimport across_bands
from clte_fast._core.ragged cimport Rows, check_offsets, rows_of
from clte_fast._core.simd cimport LANES, clte_avx2
from clte_fast._core.simd_masks cimport MASK_LANES

import numpy as np

from clte_fast.errors import DataError, UsageError


cdef extern from * nogil:
    """
    VECTORIZED_UNFLUSHED(measure_group)
    VECTORIZED_UNFLUSHED(measure_lone)
    VECTORIZED_UNFLUSHED(find_top)
    """
    void measure_group_best(void* group) noexcept
    void measure_lone_best(void* group) noexcept
    void find_top_best(void* ids) noexcept


cdef enum:
    GROUPS = 17
    # Up to this length, vectors across pairs beat vectors along one pair's column.
    SHORT = 32

# The kernel keeps 8 bytes for each id, so it refuses sparser ones than this.
DENSE_IDS = 1 << 22


cdef struct Ids:
    const int32_t* values
    Py_ssize_t count
    uint32_t top


cdef struct Group:
    const Editor* editor
    Py_ssize_t size
    Words texts[LANES]
    Words hypotheses[LANES]
    double results[LANES]


cdef struct SpellingJob:
    Editor editor
    Rows texts, hypotheses, spellings
    float* text_best
    float* hypothesis_best


cdef inline void measure_pairs(Group* group, Py_ssize_t size) noexcept nogil:
    """Find each pair's distance, or its similarity."""
    # A local copy tells the compiler that writing a mask changes no setting.
    cdef Editor e = group.editor[0]
    cdef bint bitwise = e.other_saving == 0 or 2 * e.other_saving == e.match_saving
    cdef Words[LANES] longer, shorter
    cdef Py_ssize_t[LANES] totals
    cdef double[LANES] savings
    cdef Py_ssize_t lane, n, m, longest = 0
    cdef double saving, worst
    cdef Words a, b
    for lane in range(size):
        a, b = group.texts[lane], group.hypotheses[lane]
        # Some cheapest script keeps the words that both sides start or end with.
        while a.size and b.size and a.ids[0] == b.ids[0]:
            a, b = part(a, 1, a.size), part(b, 1, b.size)
        while a.size and b.size and a.ids[a.size - 1] == b.ids[b.size - 1]:
            a.size, b.size = a.size - 1, b.size - 1
        group.results[lane] = a.size * e.delete + b.size * e.insert
        longer[lane] = b if a.size < b.size else a
        shorter[lane] = a if a.size < b.size else b
        longest = max(longest, longer[lane].size)
    cdef bint across = not bitwise and longest <= SHORT and size > 2
    if bitwise and size == 1 and longest > STRIPE:
        totals[0] = across_stripes(&e, longer[0], shorter[0])
    elif bitwise and size == 1:
        totals[0] = within_stripe(&e, longer[0], shorter[0])
    elif e.other_saving == 0 and longest > STRIPE and e.band_masks:
        for lane in range(0, size, 4):
            across_bands(
                &e, min(size - lane, MASK_LANES), longer + lane, shorter + lane, totals + lane
            )
    elif bitwise:
        across_pairs(&e, size, longer, shorter, totals)
    elif across:
        cell_by_cell(&e, size, longer, shorter, savings)
    for lane in range(size):
        if across:
            saving = savings[lane]
        elif not bitwise:
            fill_edge(&e, longer[lane], shorter[lane])
            saving = e.edge[shorter[lane].size]
        else:
            saving = e.match_saving / 2 * (longer[lane].size - totals[lane])
        group.results[lane] = max(group.results[lane] - saving, 0.0)
        if e.normalise:
            n, m = group.texts[lane].size, group.hypotheses[lane].size
            worst = n * e.delete + m * e.insert - min(n, m) * e.other_saving
            group.results[lane] = max(1 - group.results[lane] / worst, 0.0) if worst > 0 else 1


cdef void measure_group "measure_group"(void* group) noexcept nogil:
    measure_pairs(<Group*>group, (<Group*>group).size)


cdef void measure_lone "measure_lone"(void* group) noexcept nogil:
    measure_pairs(<Group*>group, 1)


cdef double measure_one(const Editor* e, Words text, Words hypothesis) noexcept nogil:
    cdef Group group
    group.editor, group.texts[0], group.hypotheses[0] = e, text, hypothesis
    measure_lone_best(&group)
    return group.results[0]


cdef void measure_rows(Job* job) noexcept nogil:
    """Pairs wait in groups of like length, so that few lanes idle."""
    cdef Group[GROUPS] groups
    cdef Py_ssize_t[GROUPS][LANES] places
    cdef Py_ssize_t k, g
    cdef Words a, b
    for g in range(GROUPS):
        groups[g].editor, groups[g].size = &job.editor, 0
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
    group.editor = &job.editor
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


cdef object equip(Editor* e, Py_ssize_t words, Py_ssize_t sets, Py_ssize_t longest):
    """Give the editor clean arrays for hypotheses of up to `longest` words; return their owner."""
    cdef Py_ssize_t steps = longest + (LANES + 1) * LAG
    # Bands pay only where the shuffles that read them are single instructions.
    cdef bint banded = clte_avx2 and words <= FEW_WORDS and longest > STRIPE and not sets
    cdef Py_ssize_t bands = MASK_LANES * BAND_TABLE * banded
    memory = np.zeros(words + sets + bands + (LANES + CARRY_ROW + 1) * steps, np.uint64)
    cdef uint64_t[::1] view = memory
    e.word_masks = &view[0]
    e.sense_masks = e.word_masks + words
    e.band_masks, e.words = e.sense_masks + sets if banded else NULL, words
    e.hits = e.sense_masks + sets + bands
    e.carries = e.hits + LANES * steps
    e.edge = <double*>(e.carries + CARRY_ROW * steps)
    return memory


cdef void find_top "find_top"(void* pointer) noexcept nogil:
    cdef Ids* ids = <Ids*>pointer
    cdef uint32_t top = ids.top
    cdef Py_ssize_t k
    for k in range(ids.count):
        top = max(top, <uint32_t>ids.values[k])
    ids.top = top


cdef Rows rows_with_top(ragged, Ids* ids) except *:
    """View a Ragged, and raise `ids.top` to its greatest id. One pass both checks and measures."""
    cdef const int32_t[::1] values = ragged.values
    cdef const int64_t[::1] offsets = ragged.offsets
    cdef Py_ssize_t longest = check_offsets(offsets, values.shape[0])
    ids.values, ids.count = &values[0] if values.shape[0] else NULL, values.shape[0]
    with nogil:
        find_top_best(ids)
    return Rows(ids.values, &offsets[0], offsets.shape[0] - 1, longest)


cdef object prepare(Job* job, texts, hypotheses, senses, Py_ssize_t sets):
    """Check a batch of ids, and equip the job's editor for it."""
    cdef Ids ids = Ids(NULL, 0, 0)
    job.texts, job.hypotheses = rows_with_top(texts, &ids), rows_with_top(hypotheses, &ids)
    check_sizes(job.texts.count, job.hypotheses.count)
    if not 0 <= sets < 1 << 31:
        raise ValueError("the number of sense sets must fit in 31 bits")
    job.editor.senses = Rows(NULL, NULL, 0, 0) if senses is None else rows_of(senses, sets)
    bound = job.editor.senses.count or max(DENSE_IDS, len(texts.values) + len(hypotheses.values))
    if ids.top >= min(bound, 1 << 31):
        raise ValueError(f"ids must be at least 0 and below {bound}")
    return equip(&job.editor, <Py_ssize_t>ids.top + 1, sets, job.hypotheses.longest)


cdef int check_sizes(Py_ssize_t texts, Py_ssize_t hypotheses) except -1:
    if texts != hypotheses:
        raise DataError(f"{texts:,} texts, but {hypotheses:,} hypotheses")
    return 0


def measure_ids(costs, bint normalise, texts, hypotheses, senses=None, Py_ssize_t sets=0):
    """Measure each pair of rows of dense ids. Row w of `senses` lists word w's sets."""
    cdef Job job
    set_costs(&job.editor, costs, normalise)
    _memory = prepare(&job, texts, hypotheses, senses, sets)
    results = np.empty(job.texts.count)
    cdef double[::1] view = results
    if job.texts.count:
        job.results = &view[0]
        with nogil:
            measure_rows(&job)
    return results


def closest_spellings(texts, hypotheses, spellings):
    """Each word's best character edit similarity to a word of the pair's other side.

    Row w of `spellings` spells word w.
    """
    cdef SpellingJob job
    cdef Job spelt
    set_costs(&spelt.editor, (1, 1, 1), True)
    _memory = prepare(&spelt, spellings, spellings, None, 0)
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
