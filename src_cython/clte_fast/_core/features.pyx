"""The default scorer's features of a pair, from its posteriors and its words' records.

Three numbers about each piece carry most of them:

    weight    how much it says, from 0.1 for the commonest words to 1 for rare ones
    found     how surely the other side translates it, and in a fitting place
    expected  how surely a translation would be seen, were there one

Stored classifiers depend on these definitions, so a change here needs a new format version.
"""

from libc.math cimport fabsf, sqrtf
from libc.stdint cimport int32_t, uint8_t

from clte_fast._core.altn cimport ALTN_FEATURES, altn_features
from clte_fast._core.hmm cimport ROOM, clear
from clte_fast._core.letters cimport DIGIT, SYMBOL
from clte_fast._core.lexemes cimport Lexeme
from clte_fast._core.links cimport Collector
from clte_fast._core.posteriors cimport Batch, Pair, Side
from clte_fast._core.ragged cimport row, row_length
from clte_fast._core.simd cimport padded, vfill, vfloat, vload, vstore, vsum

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
    clear(strengths[1], width)
    for i in range(job.pair.sides[0].length):
        sums = vfill(0)
        for j in range(0, width, 8):
            cell = vload(job.pair.agreement + i * width + j)
            vstore(&strengths[1][j], vload(&strengths[1][j]) + cell)
            sums += cell
        strengths[0][i] = vsum(sums)
    for side in range(2):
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
    cdef const Lexeme* word
    cdef const Lexeme* last = &job.lexemes[job.ids[number][job.lengths[number] - 1]]
    cdef SideFeatures total = out[0]
    cdef uint8_t[ROOM] aligned
    cdef float* gains = job.gains[number]
    cdef float balance = job.sizes[number] / job.sizes[1 - number]
    cdef float letters = 0, expectation = 0, symbols = 0, gap = 0, running = 0, copy = 0
    cdef float rarity, weight, lexical, known, expected, likeness, same, anywhere, placed, found
    cdef float size, loose = 0, loose_from_start = 0
    cdef float lack, gain, own, other, foreign
    cdef Py_ssize_t k, token, tokens = job.lengths[number]
    for token in range(tokens):
        aligned[token], gains[token] = False, 0
        letters += job.lexemes[job.ids[number][token]].length

    for k in range(side.length):
        token = side.tokens[k]
        word = &job.lexemes[job.ids[number][token]]
        aligned[token] |= strengths[k] > <float>0.04
        rarity, lexical = log(side.inverse_unigrams[k]), log(side.best[k])
        likeness = side.likeness[k]
        same = likeness == 1
        anywhere = max(ramp(lexical / max(rarity, 1), 0.3, 0.75), ramp(likeness, 0.4, 0.8))
        placed = ramp(sqrtf(strengths[k]), 0.05, 0.45)
        found = anywhere * placed
        total.total_evidence += log(side.evidence[k])
        if word.roles & NEGATION_BIT << number:
            total.negations += 1
            total.negations_missing = max(total.negations_missing, side.rates[k] * (1 - found))

        if word.kind == SYMBOL:
            symbols += 1
            total.symbols_missing += 1 - found
            total.markup += (word.roles & MARKUP_BIT != 0) * (1 - same)
            gain = <float>0.1 - <float>0.2 * found
        elif word.kind == DIGIT:
            lack = 0 if same else number_lack(job, number, k, found)
            total.numbers += 1
            total.numbers_missing += lack
            total.any_number_missing = max(total.any_number_missing, lack)
            gain = <float>1.5 * lack - <float>0.7
        else:
            weight = <float>0.1 + <float>0.9 * ramp(rarity, 4, 8.5)
            known = side.frequencies[k] / (side.frequencies[k] + 4)
            expected = known * side.rates[k]
            lack = weight * expected * (1 - found)
            total.words += 1
            total.content += weight
            total.lexical_evidence += lexical
            total.coverage += weight * found
            total.total_translated += weight * found * (1 - same)
            total.anywhere += weight * anywhere
            expectation += weight * expected
            total.total_missing += lack
            total.second_missing = max(total.second_missing, min(total.worst_missing, lack))
            total.worst_missing = max(total.worst_missing, lack)
            total.function_missing += (1 - weight) * expected * (1 - found)
            total.total_unknown += (1 - known) * (1 - anywhere)
            total.unplaced += weight * (1 - placed)
            total.total_identical += same
            total.cognates += ramp(likeness, 0.4, 0.8) * (1 - same)

            own = max(word.counts[number] - 1, 0)
            other = max(word.counts[1 - number] - 1, 0) * balance
            foreign = ramp((other + 1) / (own + other + 2), 0.75, 0.97)
            total.names_missing += (1 - same) * (1 - found) * ramp(
                min(own, other) / (max(own, other) + 2), 0.1, 0.5
            )
            total.rare_missing += (own + other < 2) * (1 - anywhere)
            total.total_foreign += foreign
            total.native += ramp((own + 1) / (own + other + 2), 0.75, 0.97)
            total.common += own > <float>0.001 * job.sizes[number]
            total.copied += same * foreign
            copy = same * (copy + <float>0.2 + foreign)
            total.longest_copy = max(total.longest_copy, copy)
            total.spelling += word.spelling[number]
            total.spelling_lead += word.spelling[number] - word.spelling[1 - number]
            gain = (
                lack + <float>0.3 * (1 - placed) - found * (<float>0.2 + <float>0.8 * weight)
            )
        # The same again in letters, which count whether or not the words are known.
        size = <float>(word.length + 1) / word.piece_count
        total.loose += size * (1 - found)
        total.unlinked += size * (1 - placed)
        loose = max(loose + size * (1 - 2 * found), 0)
        loose_from_start += size * (1 - 2 * found)
        total.loose_run = max(total.loose_run, loose)
        total.loose_head = max(total.loose_head, loose_from_start)

        gains[token] += gain
        gap = max(gap + gain, 0)
        running += gain
        total.gap, total.head_gap = max(total.gap, gap), max(total.head_gap, running)

    # Sums become shares, or logarithms where the amount itself matters.
    cdef float words = total.words + <float>0.5, content = total.content + <float>0.3
    out[0] = total
    altn_features(aligned, tokens, out.altn)
    out.altn[4], out.altn[5] = log(1 + out.altn[4]), log(1 + out.altn[5])
    out.length, out.words, out.content = log(tokens + 1), log(words), log(content)
    out.evidence = total.total_evidence / side.length
    out.total_evidence = signed_root(total.total_evidence)
    out.lexical_evidence = total.lexical_evidence / words
    out.coverage, out.anywhere = total.coverage / content, total.anywhere / content
    out.translated = total.total_translated / content
    out.total_translated = log(1 + total.total_translated)
    out.missing = total.total_missing / (expectation + <float>0.3)
    out.total_missing = log(1 + total.total_missing)
    out.function_missing = total.function_missing / words
    out.names_missing = log(1 + total.names_missing)
    out.gap, out.relative_gap = log(1 + total.gap), total.gap / (content + 1)
    out.head_gap, out.tail_gap = log(1 + total.head_gap), log(1 + gap)
    out.loose, out.unlinked = sqrtf(total.loose + 4), sqrtf(total.unlinked + 4)
    out.loose_run, out.loose_head = sqrtf(total.loose_run + 4), sqrtf(total.loose_head + 4)
    out.loose_tail, out.open_end = sqrtf(loose + 4), last.kind != SYMBOL
    out.unknown, out.total_unknown = total.total_unknown / words, log(1 + total.total_unknown)
    out.unplaced, out.rare_missing = log(1 + total.unplaced), log(1 + total.rare_missing)
    out.identical = total.total_identical / words
    out.total_identical = log(1 + total.total_identical)
    out.cognates, out.copied = total.cognates / words, total.copied / words
    out.longest_copy = log(1 + total.longest_copy)
    out.foreign, out.total_foreign = total.total_foreign / words, log(1 + total.total_foreign)
    out.native, out.common = total.native / words, total.common / words
    out.spelling = (total.spelling + 8 * total.words) / words
    out.spelling_lead = total.spelling_lead / words
    out.numbers = total.numbers / side.length
    out.numbers_missing = total.numbers_missing / (total.numbers + <float>0.5)
    out.symbols_missing = total.symbols_missing / (symbols + 2)
    out.negations, out.markup = min(total.negations, 2), min(total.markup, 3)
    return letters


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


cdef inline float ramp(float value, float low, float high) noexcept nogil:
    return min(max((value - low) * (1 / (high - low)), <float>0), <float>1)


cdef inline float signed_root(float value) noexcept nogil:
    return value / sqrtf(fabsf(value) + 1)


cdef union Number:
    float value
    int32_t bits


cdef inline float log(float value) noexcept nogil:
    """The natural logarithm to within 0.06, read off the exponent: quick, and alike everywhere."""
    cdef Number number
    number.value = value
    return (number.bits - 0x3F800000) * <float>8.2629583e-8
