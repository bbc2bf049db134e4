"""The tokeniser's table of characters.

It is built from Python's Unicode data at training and stored in the model, so that no upgrade
moves a trained model's scores.
"""

import re
import unicodedata
from enum import IntEnum
from functools import cache

import numpy as np

from clte_fast._core.tokenizer import CLASSES, CODE_POINTS
from clte_fast.model_file import Section
from clte_fast.ragged import offsets_of


class Kind(IntEnum):
    LETTER = CLASSES["letter"]
    NUMBER = CLASSES["digit"]
    SYMBOL = CLASSES["symbol"]
    IDEOGRAPH = CLASSES["ideograph"]


PLAIN_FORMS = {
    "'": "‘’‚‛ʼ`´′‹›",
    '"': "“”„‟«»″",
    "-": "‐‑‒–—―−",
    " ": "\u200b",
    ".": "。٫",
    "/": "⁄",
}
CLASS_OF_CATEGORY = {"L": "letter", "M": "mark", "Nd": "digit", "Z": "space"}
# Thai and Lao, Myanmar, Khmer, kana, and Han.
SPACELESS = [
    (0x0E00, 0x0F00),
    (0x1000, 0x10A0),
    (0x1780, 0x1800),
    (0x3005, 0x3100),
    (0x3400, 0xA000),
    (0xF900, 0xFB00),
]
VARIATION_SELECTORS = range(0xFE00, 0xFE10)


@cache
def build_alphabet() -> Section:
    """Fold case, compatibility forms and digits, decompose accents, and drop what is invisible."""
    codes = np.arange(CODE_POINTS, dtype="<u4")
    every = codes.tobytes().decode("utf-32-le", "surrogatepass")
    categories = np.array(list(map(unicodedata.category, every)), "U2")
    classes = np.full(CODE_POINTS + 1, CLASSES["symbol"], np.uint8)
    for prefix, name in CLASS_OF_CATEGORY.items():
        classes[:-1][np.strings.startswith(categories, prefix)] = CLASSES[name]
    for start, end in SPACELESS:
        classes[start:end][classes[start:end] == Kind.LETTER] = Kind.IDEOGRAPH
    classes[-1] = Kind.IDEOGRAPH

    for plain, forms in PLAIN_FORMS.items():
        codes[list(map(ord, forms))] = ord(plain)
    for digit in np.flatnonzero(categories == "Nd"):
        codes[digit] = ord("0") + unicodedata.digit(every[digit])
    codes[np.isin(categories, ("Cc", "Cs", "Zs", "Zl", "Zp"))] = ord(" ")
    invisible = (categories == "Cf") & (codes != ord(" "))
    invisible[VARIATION_SELECTORS] = True
    codes[invisible] = 1

    # All characters fold in one string, each followed by a NUL.
    joined = np.stack((codes, np.zeros_like(codes)), axis=1).tobytes().decode("utf-32-le")
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", joined).casefold())
    folded = re.sub("[\1⁄]", lambda match: "/" * (match[0] == "⁄"), folded)
    text = np.frombuffer(folded.encode(), np.uint8)
    characters = np.frombuffer(folded.encode("utf-32-le"), "<u4")
    byte_classes = np.full(len(text), CLASSES["mark"], np.uint8)
    byte_classes[text & 0xC0 != 0x80] = classes[np.minimum(characters, CODE_POINTS)]
    offsets = offsets_of(np.diff(np.flatnonzero(text == 0), prepend=-1) - 1)
    return Section(
        {"text": text[text != 0], "classes": byte_classes[text != 0], "offsets": offsets}
    )
