"""The translation units in a stretch of TMX, with their places and their segments' plain text.

Expat judges whether the XML is well formed, so this only has to stay within its buffers if not.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memchr, memcmp, memcpy, strlen

from clte_fast._core.letters cimport put_character

import numpy as np

cdef enum:
    DEEPEST = 256
    LANGUAGE_SIZE = 24
    # The depths of <tu>, <tuv> and <seg>, under <tmx> and <body>.
    UNIT_DEPTH = 2
    VARIANT_DEPTH = 3
    SEGMENT_DEPTH = 4

MAX_DEPTH = DEEPEST
BODY_DEPTH = UNIT_DEPTH

cdef struct Unit:
    int64_t start
    int64_t first_variant  # where a property may be inserted; 0 if there is none
    int64_t end

cdef struct Variant:
    int64_t unit
    int64_t start
    int64_t end
    uint8_t language[LANGUAGE_SIZE]

UNIT = np.dtype([("start", "i8"), ("first_variant", "i8"), ("end", "i8")])
VARIANT = np.dtype(
    [("unit", "i8"), ("start", "i8"), ("end", "i8"), ("language", f"S{LANGUAGE_SIZE}")]
)

cdef struct Scan:
    const uint8_t* data
    Py_ssize_t size
    Py_ssize_t depth
    Py_ssize_t markup_depth  # that of the open element of native markup, or 0
    bint in_unit, in_variant, in_segment
    Unit* units
    Variant* variants
    uint8_t* text
    Py_ssize_t unit_count, variant_count, whole_variants, text_size


def scan(bytes data not None, Py_ssize_t start, Py_ssize_t depth):
    """The text of the segments, a UNIT for each whole unit from `start` on, and their VARIANTs.

    `depth` elements are open at `start`. Raises RecursionError, with the offset, past MAX_DEPTH.
    """
    if not (0 <= start <= len(data) and 0 <= depth <= UNIT_DEPTH):
        raise ValueError("the start must lie within the data, and outside any unit")
    # Each has a tag of its own, and no tag is shorter than <tu>.
    most = min(data.count(b"<"), len(data) // 4) + 1
    units, variants = np.empty(most, UNIT), np.empty(most, VARIANT)
    cdef uint8_t[::1] unit_memory = units.view(np.uint8), variant_memory = variants.view(np.uint8)
    cdef uint8_t[::1] text = np.empty(len(data) + 1, np.uint8)
    cdef Scan state = Scan(
        data=data, size=len(data), depth=depth, markup_depth=0, in_unit=False, in_variant=False,
        in_segment=False, units=<Unit*>&unit_memory[0], variants=<Variant*>&variant_memory[0],
        text=&text[0], unit_count=0, variant_count=0, whole_variants=0, text_size=0,
    )
    cdef Py_ssize_t opening, at = start
    with nogil:
        while state.depth <= DEEPEST:
            opening = find(&state, at, b"<")
            if opening < 0:
                break
            add_text(&state, at, opening, True)
            at = read_markup(&state, opening)
            if at < 0:
                break
    if state.depth > DEEPEST:
        raise RecursionError(at)
    return state.text[:state.text_size], units[:state.unit_count], variants[:state.whole_variants]


cdef Py_ssize_t read_markup(Scan* state, Py_ssize_t at) noexcept nogil:
    """Returns the offset after it, or -1 if the data ends first."""
    cdef Py_ssize_t end
    if stands_at(state, at, b"<!--"):
        end = find(state, at + 4, b"-->")
        return end + 3 if end >= 0 else -1
    if stands_at(state, at, b"<?"):
        end = find(state, at + 2, b"?>")
        return end + 2 if end >= 0 else -1
    if stands_at(state, at, b"<![CDATA["):
        end = find(state, at + 9, b"]]>")
        add_text(state, at + 9, end, False)
        return end + 3 if end >= 0 else -1
    end = tag_end(state, at)
    if end >= 0:
        if state.data[at + 1] != c"/":
            open_element(state, at, end)
        if state.data[at + 1] == c"/" or state.data[end - 2] == c"/":
            close_element(state, end)
    return end


cdef void open_element(Scan* state, Py_ssize_t at, Py_ssize_t end) noexcept nogil:
    cdef Py_ssize_t first = at + 1, last = first
    cdef Variant* variant
    while state.data[last] > c" " and state.data[last] not in b"/>":
        last += 1
        if state.data[last - 1] == c":":
            first = last
    cdef const uint8_t* name = state.data + first
    cdef Py_ssize_t size = last - first
    if state.in_segment:
        if not state.markup_depth and (
            equals(name, size, b"bpt") or equals(name, size, b"ept") or equals(name, size, b"it")
            or equals(name, size, b"ph") or equals(name, size, b"ut")
        ):
            state.markup_depth = state.depth
    elif state.depth == UNIT_DEPTH and equals(name, size, b"tu"):
        state.in_unit = True
        state.units[state.unit_count] = Unit(at, 0, 0)
    elif state.in_unit and state.depth == VARIANT_DEPTH and equals(name, size, b"tuv"):
        state.in_variant = True
        if state.variant_count == state.whole_variants:
            state.units[state.unit_count].first_variant = at
        variant = &state.variants[state.variant_count]
        variant.unit, variant.start = state.unit_count, state.text_size
        read_language(state, last, end, variant.language)
    elif state.in_variant and state.depth == SEGMENT_DEPTH and equals(name, size, b"seg"):
        state.in_segment = True
    state.depth += 1


cdef void close_element(Scan* state, Py_ssize_t end) noexcept nogil:
    state.depth -= 1
    if state.depth == state.markup_depth:
        state.markup_depth = 0
    if state.depth == SEGMENT_DEPTH:
        state.in_segment = False
    elif state.in_variant and state.depth == VARIANT_DEPTH:
        state.in_variant = False
        state.variants[state.variant_count].end = state.text_size
        state.variant_count += 1
    elif state.in_unit and state.depth == UNIT_DEPTH:
        state.in_unit = False
        state.units[state.unit_count].end = end
        state.unit_count += 1
        state.whole_variants = state.variant_count


cdef void read_language(
    const Scan* state, Py_ssize_t at, Py_ssize_t end, uint8_t* language
) noexcept nogil:
    """The value of `xml:lang` or `lang` among the attributes from `at`, padded with zeros."""
    cdef Py_ssize_t k, name, value
    cdef bint wanted
    for k in range(LANGUAGE_SIZE):
        language[k] = 0
    while at < end:
        while at < end and state.data[at] <= c" ":
            at += 1
        name = at
        while at < end and state.data[at] > c" " and state.data[at] != c"=":
            at += 1
        wanted = equals(state.data + name, at - name, b"xml:lang") or equals(
            state.data + name, at - name, b"lang"
        )
        while at < end and state.data[at] not in b"\"'":
            at += 1
        value = at = at + 1
        while at < end and state.data[at] != state.data[value - 1]:
            at += 1
        if wanted and at < end:
            memcpy(language, state.data + value, min(at - value, LANGUAGE_SIZE))
            return
        at += 1


cdef void add_text(Scan* state, Py_ssize_t at, Py_ssize_t end, bint references) noexcept nogil:
    if not state.in_segment or state.markup_depth or end <= at:
        return
    cdef uint8_t* out = state.text + state.text_size
    cdef uint8_t byte
    cdef uint32_t character
    if not (memchr(state.data + at, c"&", end - at) or memchr(state.data + at, c"\r", end - at)):
        memcpy(out, state.data + at, end - at)
        at, out = end, out + (end - at)
    while at < end:
        byte, at = state.data[at], at + 1
        if byte == c"&" and references:
            character = read_reference(state, &at, end)
            out += put_character(out, character)
        elif byte != c"\r" or state.data[at] != c"\n":
            out[0] = byte
            out += 1
    state.text_size = out - state.text


cdef uint32_t read_reference(const Scan* state, Py_ssize_t* at, Py_ssize_t end) noexcept nogil:
    """The character of the reference after an ampersand. An entity of the DTD's is a space."""
    cdef const uint8_t* name = state.data + at[0]
    cdef Py_ssize_t k, size = 0
    cdef uint32_t base, value = 0
    while at[0] + size < end and name[size] != c";":
        size += 1
    at[0] += size + 1
    if size > 1 and name[0] == c"#":
        base = 16 if name[1] == c"x" else 10
        for k in range(2 if base == 16 else 1, size):
            value = min(value * base + (name[k] & 15) + 9 * (name[k] > c"9"), 0x10FFFF)
        return value
    return (
        c"<" if equals(name, size, b"lt") else c">" if equals(name, size, b"gt")
        else c"&" if equals(name, size, b"amp") else c'"' if equals(name, size, b"quot")
        else c"'" if equals(name, size, b"apos") else c" "
    )


cdef Py_ssize_t tag_end(const Scan* state, Py_ssize_t at) noexcept nogil:
    cdef uint8_t byte, quote = 0
    while at < state.size:
        byte, at = state.data[at], at + 1
        if quote:
            quote *= byte != quote
        elif byte == c">":
            return at
        elif byte in b"\"'":
            quote = byte
    return -1


cdef inline Py_ssize_t find(const Scan* state, Py_ssize_t at, const char* word) noexcept nogil:
    cdef const uint8_t* found
    while at < state.size:
        found = <const uint8_t*>memchr(state.data + at, word[0], state.size - at)
        if found == NULL:
            break
        if stands_at(state, found - state.data, word):
            return found - state.data
        at = found - state.data + 1
    return -1


cdef inline bint stands_at(const Scan* state, Py_ssize_t at, const char* word) noexcept nogil:
    return equals(state.data + at, min(<Py_ssize_t>strlen(word), state.size - at), word)


cdef inline bint equals(const uint8_t* text, Py_ssize_t size, const char* word) noexcept nogil:
    return size == <Py_ssize_t>strlen(word) and memcmp(text, word, size) == 0
