"""The vector space, on the word similarities that need no dictionary (thesis 2.2.1, 2.2.3)."""

from typing import TYPE_CHECKING

import numpy as np

from clte_fast._core.edit_distance import closest_spellings
from clte_fast.lexicon import Lexicon
from clte_fast.lexicon.dictionary import Dictionary, Links
from clte_fast.methods.vector_space import Matched, VectorSpace
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.text import Tokens

if TYPE_CHECKING:
    from clte_fast.model import Model

# Words longer than this are no words, and are compared by their beginnings.
LONGEST_WORD = 64
LEAST_TOGETHER = 2
PMI_NEIGHBOURS = 20


class CharacterEdit(VectorSpace):
    """Word similarity is one minus the Levenshtein distance over the longer word's length."""

    def match(self, tokens: Tokens) -> list[Matched]:
        # The words themselves are the terms, since only their spelling counts.
        ids = np.arange(len(tokens.words), dtype=np.int32)
        bags = self.terms.bags(*tokens.sides, np.where(self.terms.of(tokens.words) < 0, -1, ids))
        text, offsets = tokens.words.arrays()
        codes = np.frombuffer(text.tobytes().decode().encode("utf-32-le"), np.int32)
        places = offsets_of(text & 0xC0 != 0x80)[offsets]
        ends = np.minimum(places[1:], places[:-1] + LONGEST_WORD)
        spellings = Ragged.gather(codes, places[:-1], ends)
        best = closest_spellings(bags[0].terms, bags[1].terms, spellings)
        return [Matched(*bag, values) for bag, values in zip(bags, best, strict=True)]


class MutualInformation(VectorSpace):
    """Word similarity is normalised PMI: how much two words share aligned documents."""

    def __init__(self, model: "Model", name: str, *, compare: str = "cosine") -> None:
        super().__init__(model, name, compare=compare)
        self.tables = [self.lexicon.derive(_associations, side) for side in range(2)]

    def match(self, tokens: Tokens) -> list[Matched]:
        return self.match_by(self.tables, tokens)


def _associations(lexicon: Lexicon, side: int) -> Dictionary:
    """For each term of one side, the most associated terms of the other."""
    documents = lexicon.documents
    own, other = (documents.counts(k).sign() for k in (side, 1 - side))
    common = np.flatnonzero(documents.frequencies[side] >= LEAST_TOGETHER)
    by_term, parts = own.T.tocsr(), []
    # Long documents make nearly all terms meet, so a block of terms is pruned at a time.
    for block in np.array_split(common, len(common) * other.shape[1] // 2**24 + 1):
        together = (by_term[block] @ other).tocoo()
        rows, columns, counts = Links(block[together.row], together.col, together.data).take(
            together.data >= LEAST_TOGETHER
        )
        chance = (
            documents.frequencies[side, rows]
            * documents.frequencies[1 - side, columns]
            / documents.size
        )
        values = np.log(counts / chance) / np.log(np.maximum(documents.size / counts, 1 + 1e-6))
        links = Links(documents.terms[rows], documents.terms[columns], np.minimum(values, 1))
        parts.append(Dictionary.ranked(links.take(values > 0), 0).likeliest(PMI_NEIGHBOURS).links)
    return Dictionary.ranked(Links(*map(np.concatenate, zip(*parts, strict=True))), 0)
