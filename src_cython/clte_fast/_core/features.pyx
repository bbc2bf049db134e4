"""The default scorer's features of a pair, from its posteriors and its words' records.

Three numbers about each piece carry most of them:

    weight    how much it says, from 0.1 for the commonest words to 1 for rare ones
    found     how surely the other side translates it, and in a fitting place
    expected  how surely a translation would be seen, were there one

Stored classifiers depend on these definitions, so a change here needs a new format version.
"""

from libc.math cimport fabsf, sqrtf
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from clte_fast._core.altn cimport ALTN_FEATURES, altn_features
from clte_fast._core.hmm cimport ROOM, clear
from clte_fast._core.letters cimport DIGIT, SYMBOL
from clte_fast._core.lexemes cimport Lexeme
from clte_fast._core.links cimport Collector
from clte_fast._core.posteriors cimport Batch, Pair, Side
from clte_fast._core.ragged cimport row, row_length
from clte_fast._core.simd cimport padded, vfill, vfloat, vless, vload, vlog, vmax, vmin
from clte_fast._core.simd cimport rough_log as log
from clte_fast._core.simd cimport vselect, vsqrt, vstore, vsum

import numpy as np

cdef extern from *:
    "VECTORIZED(measure_pair)"
    void measure_pair_best(void* job) noexcept nogil

cdef enum:
    # Lexeme.roles
    NEGATION_BIT = 1  # on the source side; the next bit is for the target side
    MARKUP_BIT = 4

NEGATION, MARKUP = NEGATION_BIT, MARKUP_BIT


cdef struct SideFeatures:
    float altn[ALTN_FEATURES]
    float length, words, content
    float evidence, total_evidence, lexical_evidence
    float coverage, translated, total_translated, anywhere
    float missing, total_missing, worst_missing, second_missing, function_missing, names_missing
    float gap, relative_gap, head_gap, tail_gap
    float loose, loose_run, loose_head, loose_tail, unlinked, open_end
    float unknown, total_unknown, unplaced, rare_missing
    float identical, total_identical, cognates, copied, longest_copy
    float foreign, total_foreign, native, common, spelling, spelling_lead
    float numbers, numbers_missing, any_number_missing, symbols_missing
    float negations, negations_missing, markup


cdef struct Features:
    SideFeatures sides[2]
    float letter_ratio, letter_skew, token_ratio, letter_excess
    float loose_excess, loose_run_excess, unlinked_excess
    float numbers_changed, negation_clash


cdef struct Pieces:  # one side, a column per fact
    float sizes[ROOM]  # in letters
    float is_word[ROOM]
    float is_symbol[ROOM]
    float own[ROOM]  # its word's other occurrences on this side in training
    float other[ROOM]  # and on the opposite side
    float spelling[ROOM]
    float spelling_lead[ROOM]
    float found[ROOM]
    float lack[ROOM]  # weight * expected * (1 - found)
    float copied[ROOM]
    float gains[ROOM]
    int32_t special[ROOM]  # the pieces that are numbers or have a role
    Py_ssize_t special_count
    float content


cdef struct Sums:
    vfloat evidence, words, content, lexical, found, translated, anywhere, expected, missing
    vfloat function_missing, names_missing, rare_missing, unknown, unplaced, identical, cognates
    vfloat copied, foreign, native, common, spelling, spelling_lead, symbols, symbols_missing
    vfloat loose, unlinked


cdef struct Run:  # the highest sums of consecutive values: anywhere, from the start, to the end
    float best, head, tail, total


cdef struct Job:
    const Pair* pair
    const Lexeme* lexemes
    const int32_t* ids[2]
    Py_ssize_t lengths[2]
    float sizes[2]
    float* gains[2]  # out, per token: above 0 where the other side seems to lack it
    Features* features


ALTN_NAMES = (
    "aligned", "gaps", "longest_run", "longest_gap", "mean_run", "mean_gap", "first_unaligned",
    "last_unaligned", *[f"aligned_{n}grams" for n in range(1, 6)],
)
cdef Features blank
NAMES = (
    *[
        f"{side}_{name}" for side in ("source", "target")
        for name in (*ALTN_NAMES, *list(<dict>blank.sides[0])[1:])
    ],
    *list(<dict>blank)[1:],
)


def measure(Batch batch not None, const uint8_t[::1] seen not None, bint detailed=False):
    """A row of features for each pair; zeros if a side is empty. Pairs marked as `seen` in
    training are judged without their own counts.

    With `detailed`, also return the links, and each side's gain for every token.
    """
    if seen.shape[0] != batch.count:
        raise ValueError("each pair needs a mark")
    features = np.zeros((batch.count, len(NAMES)), np.float32)
    gains = [
        np.zeros(batch.rows[side].offsets[batch.count] + 1 if detailed else ROOM, np.float32)
        for side in range(2)
    ]
    cdef float[:, ::1] out = features
    cdef float[::1] source_gains = gains[0], target_gains = gains[1]
    cdef Collector links = Collector(batch.count)
    cdef Py_ssize_t k, side
    cdef Job job
    job.pair, job.lexemes = batch.pair, batch.lexemes
    for side in range(2):
        job.sizes[side] = batch.model.rows[side].sizes[side]
    batch.judging = True
    with nogil:
        for k in range(batch.count):
            if batch.align(k, seen[k]):
                for side in range(2):
                    job.ids[side] = row(&batch.rows[side], k)
                    job.lengths[side] = row_length(&batch.rows[side], k)
                job.gains[0] = &source_gains[detailed * batch.rows[0].offsets[k]]
                job.gains[1] = &target_gains[detailed * batch.rows[1].offsets[k]]
                job.features = <Features*>&out[k, 0]
                measure_pair_best(&job)
                if detailed:
                    links.add_agreed(batch.pair)
            links.end_pair()
    if detailed:
        return features, links.result(), [gain[:len(gain) - 1] for gain in gains]
    return features


def altn(const uint8_t[::1] aligned not None):
    """ALTN's features of one side."""
    cdef float[ALTN_FEATURES] out
    altn_features(&aligned[0] if aligned.shape[0] else NULL, aligned.shape[0], out)
    return dict(zip(ALTN_NAMES, out))


cdef void measure_pair "measure_pair"(void* argument) noexcept nogil:
    cdef Job* job = <Job*>argument
    cdef Features* out = job.features
    cdef float[2][ROOM] strengths
    cdef float[2] letters
    cdef Py_ssize_t i, j, side, width = padded(job.pair.sides[1].length)
    cdef vfloat sums, cell
    clear(strengths[0], job.pair.sides[0].length)
    clear(strengths[1], width)
    for i in range(job.pair.sides[0].length):
        sums = vfill(0)
        for j in range(0, width, 8):
            cell = vload(job.pair.agreement + i * width + j)
            vstore(&strengths[1][j], vload(&strengths[1][j]) + cell)
            sums += cell
        strengths[0][i] = vsum(sums)
    for side in range(2):
        # In text that repeats itself, each direction spreads a word over all its copies.
        for i in range(0, job.pair.sides[side].length, 8):
            cell = vmax(vload(job.pair.sides[side].repeats + i) * vfill(0.2), vfill(1))
            vstore(&strengths[side][i], vload(&strengths[side][i]) * cell)
        letters[side] = measure_side(job, side, strengths[side], &out.sides[side])
    out.letter_ratio = log((letters[0] + 3) / (letters[1] + 3))
    out.letter_skew = fabsf(out.letter_ratio)
    out.token_ratio = out.sides[0].length - out.sides[1].length
    out.letter_excess = signed_root((letters[0] - letters[1]) / sqrtf(letters[0] + letters[1]))
    out.loose_excess = out.sides[0].loose - out.sides[1].loose
    out.loose_run_excess = out.sides[0].loose_run - out.sides[1].loose_run
    out.unlinked_excess = out.sides[0].unlinked - out.sides[1].unlinked
    out.numbers_changed = out.sides[0].any_number_missing * out.sides[1].any_number_missing
    out.negation_clash = 3 * (
        out.sides[0].negations_missing * (out.sides[1].negations == 0)
        + out.sides[1].negations_missing * (out.sides[0].negations == 0)
    )


cdef inline float measure_side(
    const Job* job, int number, const float* strengths, SideFeatures* out
) noexcept nogil:
    """Fill in `out`, which starts as zeros, and return the side's number of letters."""
    cdef const Side* side = &job.pair.sides[number]
    cdef const Lexeme* last = &job.lexemes[job.ids[number][job.lengths[number] - 1]]
    cdef Pieces pieces
    cdef float letters = read_words(job, number, &pieces)
    weigh_pieces(side, strengths, job.sizes[number], &pieces, out)
    check_special_words(job, number, &pieces, out)
    find_runs(side, strengths, &pieces, job.gains[number], out)
    out.open_end = last.kind != SYMBOL
    return letters


cdef inline float read_words(const Job* job, int number, Pieces* pieces) noexcept nogil:
    """Copy each piece's word's record into columns. Returns the number of letters."""
    cdef const Side* side = &job.pair.sides[number]
    cdef const Lexeme* word
    cdef float balance = job.sizes[number] / job.sizes[1 - number], letters = 0, share
    cdef Py_ssize_t k
    pieces.special_count = 0
    for k in range(side.length):
        word = &job.lexemes[job.ids[number][side.tokens[k]]]
        share = 1 - <float>0.5 * (word.piece_count == 2)
        letters += share * word.length
        pieces.sizes[k] = share * (word.length + 1)
        pieces.is_word[k] = (word.kind != SYMBOL) & (word.kind != DIGIT)
        pieces.is_symbol[k] = word.kind == SYMBOL
        pieces.own[k] = word.counts[number] - 1
        pieces.other[k] = (word.counts[1 - number] - 1) * balance
        pieces.spelling[k] = word.spelling[number]
        pieces.spelling_lead[k] = word.spelling[number] - word.spelling[1 - number]
        pieces.special[pieces.special_count] = k
        pieces.special_count += (word.kind == DIGIT) | (word.roles != 0)
    k = side.length
    vstore(pieces.sizes + k, vfill(0))
    vstore(pieces.is_word + k, vfill(0))
    vstore(pieces.is_symbol + k, vfill(0))
    vstore(pieces.own + k, vfill(0))
    vstore(pieces.other + k, vfill(0))
    vstore(pieces.spelling + k, vfill(0))
    vstore(pieces.spelling_lead + k, vfill(0))
    return letters


cdef inline void weigh_pieces(
    const Side* side, const float* strengths, float corpus_size, Pieces* pieces, SideFeatures* out
) noexcept nogil:
    """The features that are sums over the pieces."""
    cdef Sums sums
    memset(&sums, 0, sizeof(Sums))
    cdef vfloat one = vfill(1), zero = vfill(0), word, symbol, size, rarity, lexical, same, cognate
    cdef vfloat anywhere, placed, found, weight, known, expected, lack, own, other, foreign
    cdef Py_ssize_t k
    for k in range(0, side.length, 8):
        word, symbol = vload(pieces.is_word + k), vload(pieces.is_symbol + k)
        size = vload(pieces.sizes + k)
        rarity, lexical = vlog(vload(side.inverse_unigrams + k)), vlog(vload(side.best + k))
        same = ramp(vload(side.likeness + k), 0.96, 0.99)
        cognate = ramp(vload(side.likeness + k), 0.4, 0.8)
        anywhere = vmax(ramp(lexical / vmax(rarity, one), 0.3, 0.75), cognate)
        placed = ramp(vsqrt(vload(strengths + k)), 0.05, 0.45)
        found = anywhere * placed
        weight = word * (vfill(0.1) + vfill(0.9) * ramp(rarity, 4, 8.5))
        known = vload(side.frequencies + k) / (vload(side.frequencies + k) + vfill(4))
        expected = known * vload(side.rates + k)
        lack = weight * expected * (one - found)
        own, other = vmax(vload(pieces.own + k), zero), vmax(vload(pieces.other + k), zero)
        foreign = word * ramp((other + one) / (own + other + vfill(2)), 0.75, 0.97)

        vstore(pieces.found + k, found)
        vstore(pieces.lack + k, lack)
        vstore(pieces.copied + k, word * same * (vfill(0.2) + foreign))
        vstore(pieces.gains + k, symbol * (vfill(0.1) - vfill(0.2) * found) + lack + word * (
            vfill(0.3) * (one - placed) - found * (vfill(0.2) + vfill(0.8) * weight)
        ))

        sums.evidence += vselect(vless(zero, size), vlog(vload(side.evidence + k)), zero)
        sums.words += word
        sums.content += weight
        sums.lexical += word * lexical
        sums.found += weight * found
        sums.translated += weight * found * (one - same)
        sums.anywhere += weight * anywhere
        sums.expected += weight * expected
        sums.missing += lack
        sums.function_missing += (word - weight) * expected * (one - found)
        sums.names_missing += word * (one - same) * (one - found) * ramp(
            vmin(own, other) / (vmax(own, other) + vfill(2)), 0.1, 0.5
        )
        sums.rare_missing += vselect(vless(own + other, vfill(2)), word * (one - anywhere), zero)
        sums.unknown += word * (one - known) * (one - anywhere)
        sums.unplaced += weight * (one - placed)
        sums.identical += word * same
        sums.cognates += word * cognate * (one - same)
        sums.copied += same * foreign
        sums.foreign += foreign
        sums.native += word * ramp((own + one) / (own + other + vfill(2)), 0.75, 0.97)
        sums.common += vselect(vless(vfill(<float>0.001 * corpus_size), own), word, zero)
        sums.spelling += word * (vload(pieces.spelling + k) + vfill(8))
        sums.spelling_lead += word * vload(pieces.spelling_lead + k)
        sums.symbols += symbol
        sums.symbols_missing += symbol * (one - found)
        sums.loose += size * (one - found)
        sums.unlinked += size * (one - placed)

    # Sums become shares, or logarithms where the amount itself matters.
    cdef float words = vsum(sums.words) + <float>0.5, content = vsum(sums.content) + <float>0.3
    pieces.content = content
    out.words, out.content = log(words), log(content)
    out.evidence = vsum(sums.evidence) / side.length
    out.total_evidence = signed_root(vsum(sums.evidence))
    out.lexical_evidence = vsum(sums.lexical) / words
    out.coverage, out.anywhere = vsum(sums.found) / content, vsum(sums.anywhere) / content
    out.translated = vsum(sums.translated) / content
    out.total_translated = log(1 + vsum(sums.translated))
    out.missing = vsum(sums.missing) / (vsum(sums.expected) + <float>0.3)
    out.total_missing = log(1 + vsum(sums.missing))
    out.function_missing = vsum(sums.function_missing) / words
    out.names_missing = log(1 + vsum(sums.names_missing))
    out.rare_missing, out.unplaced = log(1 + vsum(sums.rare_missing)), log(1 + vsum(sums.unplaced))
    out.unknown, out.total_unknown = vsum(sums.unknown) / words, log(1 + vsum(sums.unknown))
    out.identical, out.total_identical = vsum(sums.identical) / words, log(1 + vsum(sums.identical))
    out.cognates, out.copied = vsum(sums.cognates) / words, vsum(sums.copied) / words
    out.foreign, out.total_foreign = vsum(sums.foreign) / words, log(1 + vsum(sums.foreign))
    out.native, out.common = vsum(sums.native) / words, vsum(sums.common) / words
    out.spelling, out.spelling_lead = vsum(sums.spelling) / words, vsum(sums.spelling_lead) / words
    out.symbols_missing = vsum(sums.symbols_missing) / (vsum(sums.symbols) + 2)
    out.loose, out.unlinked = sqrtf(vsum(sums.loose) + 4), sqrtf(vsum(sums.unlinked) + 4)


cdef inline void check_special_words(
    const Job* job, int number, Pieces* pieces, SideFeatures* out
) noexcept nogil:
    """Numbers, negations and markup."""
    cdef const Side* side = &job.pair.sides[number]
    cdef const Lexeme* word
    cdef float numbers = 0, lacking = 0, lack
    cdef Py_ssize_t at, k
    for at in range(pieces.special_count):
        k = pieces.special[at]
        word = &job.lexemes[job.ids[number][side.tokens[k]]]
        if word.kind == DIGIT:
            lack = number_lack(job, number, k, pieces.found[k]) if side.likeness[k] < 1 else 0
            numbers += 1
            lacking += lack
            out.any_number_missing = max(out.any_number_missing, lack)
            pieces.gains[k] = <float>1.5 * lack - <float>0.7
        elif word.roles & NEGATION_BIT << number:
            out.negations = min(out.negations + 1, 2)
            lack = side.rates[k] * (1 - pieces.found[k])
            out.negations_missing = max(out.negations_missing, lack)
        elif word.roles & MARKUP_BIT and side.likeness[k] < 1:
            out.markup = min(out.markup + 1, 3)
    out.numbers, out.numbers_missing = numbers / side.length, lacking / (numbers + <float>0.5)


cdef inline void find_runs(
    const Side* side, const float* strengths, const Pieces* pieces, float* gains, SideFeatures* out
) noexcept nogil:
    """The features that depend on the pieces' order; and each token's gain."""
    cdef uint8_t[ROOM] aligned
    cdef Py_ssize_t k, tokens = side.tokens[side.length - 1] + 1
    cdef Run gap = Run(0, 0, 0, 0), loose = Run(0, 0, 0, 0)
    cdef float worst = 0, second = 0, copy = 0, longest_copy = 0
    memset(aligned, 0, tokens)
    memset(gains, 0, tokens * sizeof(float))
    for k in range(side.length):
        aligned[side.tokens[k]] |= strengths[k] > <float>0.04
        gains[side.tokens[k]] += pieces.gains[k]
        extend(&gap, pieces.gains[k])
        # The same again in letters, which count whether or not the words are known.
        extend(&loose, pieces.sizes[k] * (1 - 2 * pieces.found[k]))
        second, worst = max(second, min(worst, pieces.lack[k])), max(worst, pieces.lack[k])
        copy = (copy + pieces.copied[k]) * ((pieces.copied[k] > 0) | (pieces.is_word[k] == 0))
        longest_copy = max(longest_copy, copy)
    altn_features(aligned, tokens, out.altn)
    out.altn[4], out.altn[5] = log(1 + out.altn[4]), log(1 + out.altn[5])
    out.length, out.longest_copy = log(tokens + 1), log(1 + longest_copy)
    out.worst_missing, out.second_missing = worst, second
    out.gap, out.relative_gap = log(1 + gap.best), gap.best / (pieces.content + 1)
    out.head_gap, out.tail_gap = log(1 + gap.head), log(1 + gap.tail)
    out.loose_run, out.loose_head = sqrtf(loose.best + 4), sqrtf(loose.head + 4)
    out.loose_tail = sqrtf(loose.tail + 4)


cdef inline void extend(Run* run, float value) noexcept nogil:
    run.total += value
    run.tail = value + max(run.tail, -value)
    run.best, run.head = max(run.best, run.tail), max(run.head, run.total)


cdef inline float number_lack(const Job* job, int number, Py_ssize_t k, float found) noexcept nogil:
    """For a number without a twin. A word can translate it, but another number cannot, unless
    one of the two is a year cut short."""
    cdef const Side* other = &job.pair.sides[1 - number]
    cdef const float* origins = job.pair.posteriors[number] + k * padded(other.length)
    cdef const Lexeme* own = &job.lexemes[job.ids[number][job.pair.sides[number].tokens[k]]]
    cdef Py_ssize_t at, best = 0
    for at in range(other.length):
        if origins[at] > origins[best]:
            best = at
    cdef const Lexeme* origin = &job.lexemes[job.ids[1 - number][other.tokens[best]]]
    if origin.kind != DIGIT:
        return 1 - found
    return (
        origin.pieces[0].identity != own.pieces[1].identity
        and origin.pieces[1].identity != own.pieces[0].identity
    )


cdef inline vfloat ramp(vfloat value, float low, float high) noexcept nogil:
    return vmin(vmax((value - vfill(low)) * vfill(1 / (high - low)), vfill(0)), vfill(1))


cdef inline float signed_root(float value) noexcept nogil:
    return value / sqrtf(fabsf(value) + 1)
