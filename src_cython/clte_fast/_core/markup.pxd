# Stepping through XML. Expat judges whether it is well formed, so this only has to stay within its
# buffers if not.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memchr, memcmp, strlen

from clte_fast._core.letters cimport put_character


cdef enum:
    DEEPEST = 256


cdef struct Span:
    const uint8_t* text
    Py_ssize_t size


cdef struct Cursor:
    const uint8_t* data
    Py_ssize_t size
    # The item at hand. An empty tag both opens and closes, and a comment is none of these.
    Py_ssize_t start, end
    bint opens, closes, is_text


cdef inline bint advance(Cursor* at) noexcept nogil:
    """Step to the next tag or text, unless the data ends before that does."""
    cdef Py_ssize_t start = at.end, end
    at.opens = at.closes = at.is_text = False
    if start >= at.size:
        return False
    if at.data[start] != c"<":
        at.is_text, end = True, find(at, start, b"<")
    elif stands_at(at, start, b"<!--"):
        end = past(at, start + 4, b"-->")
    elif stands_at(at, start, b"<?"):
        end = past(at, start + 2, b"?>")
    elif stands_at(at, start, b"<!["):  # CDATA, of which the data may have only the start
        at.is_text, end = True, past(at, start + 9, b"]]>")
    elif stands_at(at, start, b"<!"):
        end = tag_end(at, start + 2, b"[")  # a DOCTYPE's declarations are items of their own
    else:
        end = tag_end(at, start, b">")
        if end >= 0:
            at.opens = at.data[start + 1] != c"/"
            at.closes = not at.opens or at.data[end - 2] == c"/"
    if end >= 0:
        at.start, at.end = start, end
    return end >= 0


cdef inline Span name_of(const Cursor* at) noexcept nogil:
    """That of the tag that opens, without any prefix."""
    cdef Py_ssize_t first = at.start + 1, last = first
    while at.data[last] > c" " and at.data[last] not in b"/>":
        last += 1
        if at.data[last - 1] == c":":
            first = last
    return Span(at.data + first, last - first)


cdef inline Span attribute(const Cursor* at, const char* wanted) noexcept nogil:
    """The tag's value for it, as written. Its text is NULL if there is none."""
    cdef Span name = name_of(at)
    cdef Py_ssize_t value, k = name.text + name.size - at.data
    while k < at.end:
        while k < at.end and at.data[k] <= c" ":
            k += 1
        name.text = at.data + k
        while k < at.end and at.data[k] > c" " and at.data[k] != c"=":
            k += 1
        name.size = at.data + k - name.text
        while k < at.end and at.data[k] not in b"\"'":
            k += 1
        value = k = k + 1
        while k < at.end and at.data[k] != at.data[value - 1]:
            k += 1
        if k < at.end and equals(name, wanted):
            return Span(at.data + value, k - value)
        k += 1
    return Span(NULL, 0)


cdef inline Py_ssize_t copy_text(const Cursor* at, uint8_t* out) noexcept nogil:
    """Write the text at hand, which grows no longer, and return its size."""
    if at.data[at.start] == c"<":
        return decode(Span(at.data + at.start + 9, at.end - at.start - 12), False, out)
    return decode(Span(at.data + at.start, at.end - at.start), True, out)


cdef inline Py_ssize_t decode(Span raw, bint references, uint8_t* out) noexcept nogil:
    cdef Py_ssize_t size, k = 0, used = 0
    cdef uint8_t byte
    while k < raw.size:
        byte, k = raw.text[k], k + 1
        if byte == c"&" and references:
            size = 0
            while k + size < raw.size and raw.text[k + size] != c";":
                size += 1
            used += put_character(out + used, meaning(Span(raw.text + k, size)))
            k += size + 1
        elif byte != c"\r" or raw.text[k] != c"\n":
            out[used] = byte
            used += 1
    return used


cdef inline uint32_t meaning(Span name) noexcept nogil:
    """The character of a reference. An entity of the DTD's is a space."""
    cdef uint32_t base, value = 0
    cdef Py_ssize_t k
    if name.size > 1 and name.text[0] == c"#":
        base = 16 if name.text[1] == c"x" else 10
        for k in range(2 if base == 16 else 1, name.size):
            value = min(value * base + (name.text[k] & 15) + 9 * (name.text[k] > c"9"), 0x10FFFF)
        return value
    return (
        c"<" if equals(name, b"lt") else c">" if equals(name, b"gt")
        else c"&" if equals(name, b"amp") else c'"' if equals(name, b"quot")
        else c"'" if equals(name, b"apos") else c" "
    )


cdef inline Py_ssize_t tag_end(const Cursor* at, Py_ssize_t k, const char* also) noexcept nogil:
    """The offset after the next > or `also` outside quotes, or -1."""
    cdef uint8_t byte, quote = 0
    while k < at.size:
        byte, k = at.data[k], k + 1
        if quote:
            quote *= byte != quote
        elif byte == c">" or byte == also[0]:
            return k
        elif byte in b"\"'":
            quote = byte
    return -1


cdef inline Py_ssize_t past(const Cursor* at, Py_ssize_t k, const char* word) noexcept nogil:
    k = find(at, k, word)
    return k + <Py_ssize_t>strlen(word) if k >= 0 else -1


cdef inline Py_ssize_t find(const Cursor* at, Py_ssize_t k, const char* word) noexcept nogil:
    cdef const uint8_t* found
    while k < at.size:
        found = <const uint8_t*>memchr(at.data + k, word[0], at.size - k)
        if found == NULL:
            break
        if stands_at(at, found - at.data, word):
            return found - at.data
        k = found - at.data + 1
    return -1


cdef inline bint stands_at(const Cursor* at, Py_ssize_t k, const char* word) noexcept nogil:
    return equals(Span(at.data + k, min(<Py_ssize_t>strlen(word), at.size - k)), word)


cdef inline bint equals(Span span, const char* word) noexcept nogil:
    return span.size == <Py_ssize_t>strlen(word) and memcmp(span.text, word, span.size) == 0
