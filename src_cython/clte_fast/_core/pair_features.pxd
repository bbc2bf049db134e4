# The default scorer's features of a pair, from its posteriors and its words' records.
#
# Stored classifiers depend on these definitions, so a change here needs a new format version.

from libc.math cimport fabsf, sqrtf
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from clte_fast._core.absence cimport gather_clues, judge, look_across
from clte_fast._core.altn cimport ALTN_FEATURES, altn_features
from clte_fast._core.hmm cimport ROOM, clear
from clte_fast._core.letters cimport DIGIT, SYMBOL
from clte_fast._core.lexemes cimport Lexeme
from clte_fast._core.pieces cimport Clues, Pieces, clear_after
from clte_fast._core.posteriors cimport Pair, Side
from clte_fast._core.simd cimport padded, vfill, vfloat, vless, vload, vlog, vmax, vmin
from clte_fast._core.simd cimport rough_log as log
from clte_fast._core.simd cimport vselect, vsqrt, vstore, vsum


cdef enum:
    # Lexeme.roles
    NEGATION_BIT = 1  # on the source side; the next bit is for the target side
    MARKUP_BIT = 4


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
    float negations, negations_missing, negation_dropped, markup
    float absent, total_absent, absent_tokens, absent_run, relative_absent_run, most_absent


cdef struct Features:
    SideFeatures sides[2]
    float letter_ratio, letter_skew, token_ratio, letter_excess
    float loose_excess, loose_run_excess, unlinked_excess
    float numbers_changed, negation_clash


cdef struct Sums:
    vfloat evidence, words, content, lexical, found, translated, anywhere, expected, missing
    vfloat function_missing, names_missing, rare_missing, unknown, unplaced, identical, cognates
    vfloat copied, foreign, native, common, spelling, spelling_lead, symbols, symbols_missing
    vfloat loose, unlinked, left


cdef struct Run:  # the highest sums of consecutive values: anywhere, from the start, to the end
    float best, head, tail, total


cdef struct Job:
    const Pair* pair
    const Lexeme* lexemes
    const int32_t* ids[2]
    Py_ssize_t lengths[2]
    float sizes[2]
    const float* weights  # the word model's
    Pieces* pieces  # for each side
    Features* features


cdef inline void describe_pair(const Job* job) noexcept nogil:
    cdef Features* out = job.features
    cdef Pieces* sides = job.pieces
    cdef const Lexeme* last
    cdef int side
    sum_links(job.pair, sides)
    for side in range(2):
        read_words(job, side, &sides[side])
        weigh_pieces(&job.pair.sides[side], job.sizes[side], &sides[side], &out.sides[side])
        check_special_words(job, side, &sides[side], &out.sides[side])
        find_runs(&job.pair.sides[side], &sides[side], &out.sides[side])
        last = &job.lexemes[job.ids[side][job.lengths[side] - 1]]
        out.sides[side].open_end = last.kind != SYMBOL
    look_across(sides, job.pair.agreement)
    for side in range(2):
        gather_clues(&sides[side], &sides[1 - side])
        judge(&sides[side], job.weights)
        sum_absences(&sides[side], &out.sides[side])
        if out.sides[side].negations_missing and not out.sides[1 - side].negations:
            out.sides[side].negation_dropped = dropped_negation(job, side, &sides[side])
    cdef float[2] letters = [sides[0].letters, sides[1].letters]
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


cdef inline void sum_links(const Pair* pair, Pieces* sides) noexcept nogil:
    """Fill in both sides' lengths and strengths."""
    cdef Py_ssize_t i, j, side, width = padded(pair.sides[1].length)
    cdef vfloat sums, cell
    for side in range(2):
        sides[side].length = pair.sides[side].length
        clear(sides[side].strengths, sides[side].length)
    for i in range(sides[0].length):
        sums = vfill(0)
        for j in range(0, width, 8):
            cell = vload(pair.agreement + i * width + j)
            vstore(sides[1].strengths + j, vload(sides[1].strengths + j) + cell)
            sums += cell
        sides[0].strengths[i] = vsum(sums)
    for side in range(2):
        # In text that repeats itself, each direction spreads a word over all its copies.
        for i in range(0, sides[side].length, 8):
            cell = vmax(vload(pair.sides[side].repeats + i) * vfill(0.2), vfill(1))
            vstore(sides[side].strengths + i, vload(sides[side].strengths + i) * cell)


cdef inline void read_words(const Job* job, int number, Pieces* pieces) noexcept nogil:
    """Copy each piece's word's record into columns."""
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
    clear_after(pieces)
    pieces.letters = letters


cdef inline void weigh_pieces(
    const Side* side, float corpus_size, Pieces* pieces, SideFeatures* out
) noexcept nogil:
    """The features that are sums over the pieces."""
    cdef Sums sums
    memset(&sums, 0, sizeof(Sums))
    cdef vfloat one = vfill(1), zero = vfill(0), word, symbol, size, rarity, lexical, same, cognate
    cdef vfloat anywhere, placed, found, weight, known, expected, lack, own, other, foreign
    cdef vfloat strength, name, left
    cdef Clues* clues
    cdef Py_ssize_t k
    for k in range(0, side.length, 8):
        word, symbol = vload(pieces.is_word + k), vload(pieces.is_symbol + k)
        size = vload(pieces.sizes + k)
        rarity, lexical = vlog(vload(side.inverse_unigrams + k)), vlog(vload(side.best + k))
        same = ramp(vload(side.likeness + k), 0.96, 0.99)
        cognate = ramp(vload(side.likeness + k), 0.4, 0.8)
        anywhere = vmax(ramp(lexical / vmax(rarity, one), 0.3, 0.75), cognate)
        strength = vsqrt(vload(pieces.strengths + k))
        placed = ramp(strength, 0.05, 0.45)
        found = anywhere * placed
        weight = word * (vfill(0.1) + vfill(0.9) * ramp(rarity, 4, 8.5))
        known = vload(side.frequencies + k) / (vload(side.frequencies + k) + vfill(4))
        expected = known * vload(side.rates + k)
        lack = weight * expected * (one - found)
        own, other = vmax(vload(pieces.own + k), zero), vmax(vload(pieces.other + k), zero)
        foreign = word * ramp((other + one) / (own + other + vfill(2)), 0.75, 0.97)
        name = word * ramp(vmin(own, other) / (vmax(own, other) + vfill(2)), 0.1, 0.5)
        # A piece that is neither a word nor a symbol is a number, and weighs 1.
        vstore(pieces.weights + k, weight + vmin(size, one) - word - symbol)
        left = vload(pieces.weights + k) * (one - found)

        clues = &pieces.clues[k // 8]
        clues.word, clues.symbol, clues.name, clues.rarity = word, symbol, name, rarity
        clues.weight, clues.known, clues.rate = weight, known, vload(side.rates + k)
        clues.lexical, clues.anywhere, clues.strength = lexical, anywhere, vmin(strength, one)
        vstore(pieces.found + k, found)
        vstore(pieces.placed + k, placed)
        vstore(pieces.left + k, left)
        vstore(pieces.loose + k, size * (one - found))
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
        sums.names_missing += name * (one - same) * (one - found)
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
        sums.left += left

    # Sums become shares, or logarithms where the amount itself matters.
    cdef float words = vsum(sums.words) + <float>0.5, content = vsum(sums.content) + <float>0.3
    pieces.content = content
    pieces.total_found, pieces.total_left = vsum(sums.found), vsum(sums.left)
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


cdef inline float dropped_negation(const Job* job, int number, const Pieces* pieces) noexcept nogil:
    """A translator's `unable` for `not able` leaves an unexplained word opposite. A negation that
    was dropped leaves none."""
    cdef const Side* side = &job.pair.sides[number]
    cdef float worst = 0, opposite
    cdef Py_ssize_t at, k
    for at in range(pieces.special_count):
        k = pieces.special[at]
        if job.lexemes[job.ids[number][side.tokens[k]]].roles & NEGATION_BIT << number:
            opposite = (<const float*>&pieces.clues[k // 8].loose_opposite)[k % 8]
            worst = max(worst, side.rates[k] * (1 - pieces.found[k]) * 12 / (4 + opposite))
    return worst


cdef inline void find_runs(
    const Side* side, const Pieces* pieces, SideFeatures* out
) noexcept nogil:
    """The features that depend on the pieces' order."""
    cdef uint8_t[ROOM] aligned
    cdef Py_ssize_t k, tokens = side.tokens[side.length - 1] + 1
    cdef Run gap = Run(0, 0, 0, 0), loose = Run(0, 0, 0, 0)
    cdef float worst = 0, second = 0, copy = 0, longest_copy = 0
    memset(aligned, 0, tokens)
    for k in range(side.length):
        aligned[side.tokens[k]] |= pieces.strengths[k] > <float>0.04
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


cdef inline void sum_absences(const Pieces* pieces, SideFeatures* out) noexcept nogil:
    cdef Run run = Run(0, 0, 0, 0)
    cdef float weighed = 0, total = 0
    cdef Py_ssize_t k
    for k in range(pieces.length):
        weighed += pieces.absence[k] * pieces.weights[k]
        total += pieces.absence[k]
        out.most_absent = max(out.most_absent, pieces.absence[k] * pieces.weights[k])
        extend(&run, pieces.absence[k] - <float>0.2)
    out.absent, out.total_absent = weighed / (pieces.content + 6), log(1 + weighed)
    out.absent_run, out.relative_absent_run = log(1 + run.best), run.best / (pieces.content + 6)
    out.absent_tokens = total / (pieces.length + 10)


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
