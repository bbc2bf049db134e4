"""The words that matter beyond their weight: negations, and the symbols of markup."""

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.features import MARKUP, NEGATION
from clte_fast.ragged import Ragged
from clte_fast.text import Tokenizer, Tokens, Vocabulary

# Only candidates: many are ordinary words in another language, so the corpus decides.
NEGATION_SEEDS = """
not no never t cannot nothing nor  niet geen nooit niets  nicht kein keine nie nichts
ne n pas jamais aucun  non mai nunca não  nu inte ikke ekki ei nem ni nav nėra nije není
не нет ні няма δεν μην değil tidak bukan không لا لم ليس לא नहीं 不 没 沒
"""
MARKUP_SYMBOLS = "< > = { }"


def learn_roles(pairs: Tokens, tokenizer: Tokenizer) -> tuple[Vocabulary, NDArray[np.int32]]:
    """The words that have a role in this language pair, and each one's role bits."""
    size = len(pairs.words)
    seeds = np.zeros(size, np.bool_)
    ids = pairs.words.find_all(Vocabulary(tokenizer.split(NEGATION_SEEDS)))
    seeds[ids[ids >= 0]] = True
    counts = [side.counts(size) for side in pairs.sides]

    def share_facing(side: int, marked: NDArray[np.bool_]) -> NDArray[np.float64]:
        """For each word of a side, the share of its occurrences opposite a marked word."""
        own, other = pairs.sides[side], pairs.sides[1 - side]
        facing: Ragged = own.take(other.sums(marked[other.values]) > 0)
        return facing.counts(size) / (counts[side] + 2)

    # A negation mostly faces another. That confirms seeds, and then finds words like them.
    sure = [seeds & (share_facing(side, seeds) > 0.5) for side in range(2)]
    roles = np.zeros(size, np.int32)
    for side in range(2):
        share = share_facing(side, sure[1 - side])
        roles[sure[side] | (share > 0.75) & (counts[side] >= 20)] |= NEGATION << side
    bits = {pairs.words[id]: roles[id] for id in np.flatnonzero(roles).tolist()}
    bits |= dict.fromkeys(MARKUP_SYMBOLS.split(), MARKUP)
    return Vocabulary(bits), np.array(list(bits.values()), np.int32)
