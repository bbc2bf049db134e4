"""The words that matter beyond their weight: negations, and the symbols of markup."""

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.features import MARKUP, NEGATION
from clte_fast.ragged import Ragged
from clte_fast.text import Kind, Tokenizer, Tokens, Vocabulary

# Only candidates: many are ordinary words in another language, so the corpus decides.
NEGATION_SEEDS = """
not no never t cannot nothing none nobody neither nor without
niet geen nooit niets niemand nergens noch zonder  nicht kein keine nie nichts ohne
ne n pas jamais aucun sans  sin senza non mai nunca não
nu inte ikke ekki ei nem ni nav nėra nije není
не нет ні няма δεν μην değil tidak bukan không لا لم ليس לא नहीं 不 没 沒
"""
MARKUP_SYMBOLS = "< > = { }"


def learn_roles(
    pairs: Tokens, links: Ragged, tokenizer: Tokenizer
) -> tuple[Vocabulary, NDArray[np.int32]]:
    """The words that have a role in this language pair, and each one's role bits."""
    size = len(pairs.words)
    seeds = np.zeros(size, np.bool_)
    ids = pairs.words.find_all(Vocabulary(tokenizer.split(NEGATION_SEEDS)))
    seeds[ids[ids >= 0]] = True
    rows = links.rows
    ends = [
        side.values[side.offsets[rows] + positions]
        for side, positions in zip(pairs.sides, links.values.T, strict=True)
    ]
    counts = [np.bincount(end, minlength=size) for end in ends]

    def share_linked(side: int, marked: NDArray[np.bool_]) -> NDArray[np.float64]:
        """For each word of a side, the share of its links that lead to a marked word."""
        return np.bincount(ends[side], marked[ends[1 - side]], size) / (counts[side] + 3)

    # A negation is mostly linked to another. That confirms seeds, and then finds their like.
    sure = [seeds & (share_linked(side, seeds) > 0.3) for side in range(2)]
    is_word = np.isin(tokenizer.kinds(pairs.words), (Kind.LETTER, Kind.IDEOGRAPH))
    roles = np.zeros(size, np.int32)
    for side in range(2):
        roles[sure[side] | is_word & (share_linked(side, sure[1 - side]) > 0.5)] |= NEGATION << side
    bits = {pairs.words[id]: roles[id] for id in np.flatnonzero(roles).tolist()}
    bits |= dict.fromkeys(MARKUP_SYMBOLS.split(), MARKUP)
    return Vocabulary(bits), np.array(list(bits.values()), np.int32)
