"""The translation units in a stretch of TMX, with their places and their segments' plain text."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memset

from clte_fast._core.markup cimport (
    DEEPEST, Cursor, Span, advance, attribute, copy_text, equals, name_of,
)

import numpy as np

cdef enum:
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
        depth=depth, markup_depth=0, in_unit=False, in_variant=False, in_segment=False,
        units=<Unit*>&unit_memory[0], variants=<Variant*>&variant_memory[0], text=&text[0],
        unit_count=0, variant_count=0, whole_variants=0, text_size=0,
    )
    cdef Cursor at = Cursor(data, len(data), start, start, False, False, False)
    with nogil:
        while state.depth <= DEEPEST and advance(&at):
            if at.is_text and state.in_segment and not state.markup_depth:
                state.text_size += copy_text(&at, state.text + state.text_size)
            if at.opens:
                open_element(&state, &at)
            if at.closes:
                close_element(&state, at.end)
    if state.depth > DEEPEST:
        raise RecursionError(at.end)
    return state.text[:state.text_size], units[:state.unit_count], variants[:state.whole_variants]


cdef void open_element(Scan* state, const Cursor* at) noexcept nogil:
    cdef Span name = name_of(at), language
    cdef Variant* variant
    if state.in_segment:
        if not state.markup_depth and (
            equals(name, b"bpt") or equals(name, b"ept") or equals(name, b"it")
            or equals(name, b"ph") or equals(name, b"ut")
        ):
            state.markup_depth = state.depth
    elif state.depth == UNIT_DEPTH and equals(name, b"tu"):
        state.in_unit = True
        state.units[state.unit_count] = Unit(at.start, 0, 0)
    elif state.in_unit and state.depth == VARIANT_DEPTH and equals(name, b"tuv"):
        state.in_variant = True
        if state.variant_count == state.whole_variants:
            state.units[state.unit_count].first_variant = at.start
        variant = &state.variants[state.variant_count]
        variant.unit, variant.start = state.unit_count, state.text_size
        language = attribute(at, b"xml:lang")
        if language.text == NULL:
            language = attribute(at, b"lang")
        memset(variant.language, 0, LANGUAGE_SIZE)
        if language.size:
            memcpy(variant.language, language.text, min(language.size, LANGUAGE_SIZE))
    elif state.in_variant and state.depth == SEGMENT_DEPTH and equals(name, b"seg"):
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
