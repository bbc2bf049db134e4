"""What entailment needs and overlap misses: which kinds of content word a side has that the other
lacks, how those stand to each other in WordNet, and whether the shared words changed places.

A word is matched if either dictionary pairs it with a word of the other side, or the aligner
finds it. Stored fits depend on these definitions.
"""

cimport cython
from libc.math cimport logf
from libc.stdint cimport int32_t, uint8_t

from clte_fast._core.ragged cimport Rows, row, row_length, rows_of

import numpy as np

cdef enum:
    ROOM = 2048  # content words of a side; any more are left out
    COMPARED = 12  # unmatched words of a side that are looked up in WordNet
    SENSES = 5

    # Word.kind
    PLAIN_KIND = 0
    NAME_KIND = 1
    NUMBER_KIND = 2
    DATE_KIND = 3

    # How a word stands to another.
    SAME = 1
    BROADER = 2
    NARROWER = 4
    OPPOSITE = 8
    SIBLING = 16

PLAIN, NAME, NUMBER, DATE = PLAIN_KIND, NAME_KIND, NUMBER_KIND, DATE_KIND
WORD = np.dtype([("term", "i4"), ("entry", "i4"), ("kind", "i4"), ("weight", "f4")])


cdef struct Word:  # the same as the dtype WORD
    int32_t term  # -1 for a stop word or a symbol
    int32_t entry  # in WordNet, of the word or its English translation; -1 if it has none
    int32_t kind
    float weight


cdef struct Contrast:
    float matched, weighted_matched, dictionary_matched, unmatched, all_matched, rarest_unmatched
    float plain_unmatched, names_unmatched, numbers_unmatched, dates_unmatched, names_matched
    float synonyms, broader, narrower, antonyms, siblings
    float unexplained, all_explained, explained, nouns_unexplained, verbs_unexplained
    float modifiers_unexplained, first_unexplained, last_unexplained
    float unlisted, closeness, generality, replaced, inserted, none_inserted
    float role_swaps, reorderings, adjacent, spread


cdef struct Sentence:
    Py_ssize_t size
    Word words[ROOM]
    int32_t terms[ROOM]
    int32_t places[ROOM]  # of the word's translation among the other side's words, or -1
    uint8_t matched[ROOM]
    uint8_t relations[ROOM]
    float closeness[ROOM]  # in WordNet, to the nearest unmatched word of the other side


cdef Contrast blank
NAMES = tuple([f"{side}_{name}" for side in ("source", "target") for name in <dict>blank])


@cython.final
cdef class Contraster:
    """The arguments are WordNet's arrays, and may be empty."""

    cdef Rows senses, ancestors, antonyms
    cdef const int32_t[:] parts
    cdef object arrays

    def __cinit__(self, senses, ancestors, antonyms, parts not None):
        self.arrays, self.parts = (senses, ancestors, antonyms), parts
        self.senses = rows_of(senses, len(parts))
        self.ancestors = rows_of(ancestors, len(parts))
        self.antonyms = rows_of(antonyms, len(parts))
        if not self.ancestors.count == self.antonyms.count == len(parts):
            raise ValueError("each synset needs ancestors, antonyms and a part of speech")

    def measure(self, words not None, sides, gains, bags, partners):
        """A row for each pair. Each argument has a part for each side: a WORD for each word id;
        the ids; the scorer's gain for each; the content words' terms; and their partners' terms."""
        if words.dtype != WORD or words.ndim != 2 or len(words) != 2:
            raise ValueError("each side needs a row of words")
        cdef const uint8_t[::1] raw = np.append(words.view("u1"), np.uint8(0))
        cdef const float[::1] floats
        cdef const int32_t[::1] ints
        cdef Rows[2] tokens, terms
        cdef const float* gain[2]
        cdef const int32_t* partner[2]
        cdef Py_ssize_t side, k, width = words.shape[1], count = len(sides[0])
        for side in range(2):
            tokens[side], terms[side] = rows_of(sides[side], width), rows_of(bags[side], 2**31 - 1)
            floats, ints = gains[side], partners[side]
            if not (
                tokens[side].count == terms[side].count == count
                and len(floats) == len(sides[side].values) and len(ints) == len(bags[side].values)
            ):
                raise ValueError("the sides' arrays do not fit together")
            gain[side] = &floats[0] if len(floats) else NULL
            partner[side] = &ints[0] if len(ints) else NULL
        features = np.zeros((count, len(NAMES)), np.float32)
        cdef float[:, ::1] out = features
        cdef Sentence[2] both
        with nogil:
            for k in range(count):
                for side in range(2):
                    read(&both[side], <const Word*>&raw[0] + side * width, &tokens[side],
                         &terms[side], gain[side], k)
                for side in range(2):
                    place(&both[side], &both[1 - side], partner[side] + terms[side].offsets[k])
                self.relate(&both[0], &both[1])
                for side in range(2):
                    self.sum_up(&both[side], <Contrast*>&out[k, 0] + side)
                    find_insertions(&both[side], &both[1 - side], <Contrast*>&out[k, 0] + side)
                    follow_order(&both[side], <Contrast*>&out[k, 0] + side)
        return features

    cdef inline bint knows(self, Word word) noexcept nogil:
        return 0 <= word.entry < self.senses.count and row_length(&self.senses, word.entry) > 0

    cdef void relate(self, Sentence* source, Sentence* target) noexcept nogil:
        cdef int[2][COMPARED] chosen
        cdef int[2] counts = [0, 0]
        cdef int side, i, j, found
        cdef float close
        cdef Sentence* own
        for side in range(2):
            own = target if side else source
            for i in range(own.size):
                if not own.matched[i] and counts[side] < COMPARED and self.knows(own.words[i]):
                    chosen[side][counts[side]] = i
                    counts[side] += 1
        for i in chosen[0][:counts[0]]:
            for j in chosen[1][:counts[1]]:
                found = self.relation(source.words[i].entry, target.words[j].entry)
                close = self.closeness(source.words[i].entry, target.words[j].entry)
                source.closeness[i] = max(source.closeness[i], close)
                target.closeness[j] = max(target.closeness[j], close)
                source.relations[i] |= found
                target.relations[j] |= (
                    found & ~(BROADER | NARROWER) | (found & BROADER) << 1 | (found & NARROWER) >> 1
                )

    cdef int relation(self, int32_t first, int32_t second) noexcept nogil:
        cdef int32_t a, b
        cdef int found = 0
        for a in row(&self.senses, first)[:min(row_length(&self.senses, first), SENSES)]:
            for b in row(&self.senses, second)[:min(row_length(&self.senses, second), SENSES)]:
                if a == b:
                    return SAME
                if self.parts[a] == self.parts[b]:
                    found |= (
                        BROADER * holds(&self.ancestors, b, a)
                        | NARROWER * holds(&self.ancestors, a, b)
                        | OPPOSITE * holds(&self.antonyms, a, b)
                    )
                    if self.depth(a) > 1 and self.depth(b) > 1 and self.parent(a) == self.parent(b):
                        found |= SIBLING
        return found

    cdef inline Py_ssize_t depth(self, int32_t synset) noexcept nogil:
        return row_length(&self.ancestors, synset)

    cdef inline int32_t parent(self, int32_t synset) noexcept nogil:
        return row(&self.ancestors, synset)[1]

    cdef float closeness(self, int32_t first, int32_t second) noexcept nogil:
        """Like Wu and Palmer's measure, on the two entries' first senses."""
        cdef int32_t a = row(&self.senses, first)[0], b = row(&self.senses, second)[0], shared
        for shared in row(&self.ancestors, a)[:self.depth(a)]:
            if holds(&self.ancestors, b, shared):
                return <float>2 * self.depth(shared) / (self.depth(a) + self.depth(b))
        return 0

    cdef void sum_up(self, const Sentence* own, Contrast* out) noexcept nogil:
        cdef float total = 0.05, size = own.size + <float>0.1
        cdef float* kinds = &out.plain_unmatched
        cdef float* parts = &out.nouns_unexplained
        cdef Py_ssize_t k
        cdef int relations, sense = 0
        cdef Word word
        for k in range(own.size):
            word, relations = own.words[k], own.relations[k]
            total += word.weight
            out.dictionary_matched += (own.places[k] >= 0) / size
            if own.matched[k]:
                out.matched += 1 / size
                out.weighted_matched += word.weight
                out.names_matched += word.kind == NAME_KIND
                continue
            out.unmatched += 1
            out.rarest_unmatched = max(out.rarest_unmatched, word.weight)
            kinds[word.kind & 3] += 1
            out.closeness = max(out.closeness, own.closeness[k])
            if self.knows(word):
                sense = row(&self.senses, word.entry)[0]
                if self.parts[sense] == 0:
                    out.generality = max(out.generality, <float>4 / (3 + self.depth(sense)))
            else:
                out.unlisted += 1
            out.synonyms += relations & SAME != 0
            out.broader += relations & BROADER != 0
            out.narrower += relations & NARROWER != 0
            out.antonyms += relations & OPPOSITE != 0
            out.siblings += relations == SIBLING
            if relations & OPPOSITE or not relations & (SAME | BROADER):
                out.unexplained += 1
                out.first_unexplained += k == 0
                out.last_unexplained += k == own.size - 1
                if self.knows(word):
                    parts[min(max(self.parts[sense], 0), 2)] += 1
        out.weighted_matched /= total
        out.all_matched, out.all_explained = out.unmatched == 0, out.unexplained == 0
        out.explained = 1 - out.unexplained / size
        out.unmatched, out.unexplained = damped(out.unmatched), damped(out.unexplained)
        out.unlisted = damped(out.unlisted)
        for k in range(5):  # the four kinds, and the names that are matched
            kinds[k] = damped(kinds[k])
        for k in range(3):
            parts[k] = damped(parts[k])


cdef inline float damped(float count) noexcept nogil:
    return logf(1 + count) if count else 0


cdef inline bint holds(const Rows* rows, int32_t owner, int32_t wanted) noexcept nogil:
    cdef int32_t member
    cdef bint found = False
    for member in row(rows, owner)[:row_length(rows, owner)]:
        found |= member == wanted
    return found


cdef inline void read(
    Sentence* out, const Word* words, const Rows* tokens, const Rows* terms, const float* gains,
    Py_ssize_t k,
) noexcept nogil:
    cdef Py_ssize_t at, size = 0, most = min(row_length(terms, k), ROOM)
    for at in range(tokens.offsets[k], tokens.offsets[k + 1]):
        if words[tokens.values[at]].term >= 0 and size < most:
            out.words[size], out.terms[size] = words[tokens.values[at]], row(terms, k)[size]
            out.matched[size], out.relations[size] = gains[at] < <float>-0.1, 0
            out.closeness[size] = 0
            size += 1
    out.size = size


cdef inline void place(Sentence* own, Sentence* other, const int32_t* partners) noexcept nogil:
    """Of a partner's several places, take the nearest to the last word's."""
    cdef int i, j, best, last = 0
    for i in range(own.size):
        best = -1
        for j in range(other.size if partners[i] >= 0 else 0):
            if other.terms[j] == partners[i] and (best < 0 or abs(j - last) <= abs(best - last)):
                best = j
        own.places[i] = best
        if best >= 0:
            own.matched[i] = other.matched[best] = True
            last = best


cdef inline void find_insertions(
    const Sentence* own, const Sentence* other, Contrast* out
) noexcept nogil:
    """An unmatched word replaces another if its neighbour's translation has an unmatched word on
    the same hand. Otherwise it is inserted."""
    cdef int k, step, at
    cdef bint replaces
    for k in range(own.size):
        if own.matched[k]:
            continue
        replaces = False
        for step in range(-1, 2, 2):
            if not 0 <= k - step < own.size:
                at = 0 if step > 0 else other.size - 1
            else:
                at = own.places[k - step] + step if own.places[k - step] >= 0 else -1
            replaces |= 0 <= at < other.size and not other.matched[at]
        out.replaced += replaces
        out.inserted += not replaces
    out.none_inserted = out.inserted == 0
    out.replaced, out.inserted = damped(out.replaced), damped(out.inserted)


cdef inline void follow_order(const Sentence* own, Contrast* out) noexcept nogil:
    """Roles are swapped around a word if one before it went behind it, and one behind it before."""
    cdef int[ROOM] lowest_after
    cdef int k, here, low = ROOM, high = -1, last = -1, count = 0
    for k in range(own.size - 1, -1, -1):
        lowest_after[k] = low
        if own.places[k] >= 0:
            low = min(low, own.places[k])
    for k in range(own.size):
        here = own.places[k]
        if here >= 0:
            out.role_swaps += high > here > lowest_after[k]
            out.reorderings += last > here
            out.adjacent += last >= 0 and abs(here - last) == 1
            high, last, count = max(high, here), here, count + 1
    out.role_swaps, out.reorderings = damped(out.role_swaps), damped(out.reorderings)
    out.adjacent /= max(own.size - 1, 1)
    out.spread = damped(<float>(high - low + 1) / count) if count else 0
