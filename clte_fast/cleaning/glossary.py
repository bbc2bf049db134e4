"""Labels and reasons in plain words, for whoever reads an explanation or a report."""

LABEL_MEANINGS = {
    "bidirectional": "a translation",
    "forward": "the target omits something",
    "backward": "the target adds something",
    "no_entailment": "neither side covers the other",
}

REASON_MEANINGS = {
    "empty": "a side is blank",
    "too_long": "a side is past the length limit",
    "bad_line": "the line could not be read",
    "untranslated": "text is copied, not translated",
    "wrong_language": "a side is in another language",
    "numbers": "the numbers differ",
    "omission": "part of the source is not translated",
    "addition": "part of the target has no source",
    "mismatch": "the sides say different things",
    "markup": "debris of markup or encoding",
}
