"""The language-independent tokeniser."""

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.tokenizer import Alphabet
from clte_fast._core.vocabulary import Vocabulary
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged
from clte_fast.scores import Reason
from clte_fast.text.alphabet import build_alphabet
from clte_fast.text.tokens import Tokens


class Tokenizer:
    """Cuts text into folded words, canonical numbers and single symbols."""

    def __init__(self, section: Section | None = None) -> None:
        self.section = section or build_alphabet()
        self._alphabet = Alphabet(**self.section.arrays)

    def encode(self, pairs: Pairs, spans: bool = False, fields: bool = False) -> Tokens:
        """With `spans`, keep where each token is, in characters of the original text. With
        `fields`, count its space-separated fields in place of characters."""
        words = Vocabulary()
        positions = 2 if fields else int(spans)
        sides, places = [], []
        refused = np.zeros(len(pairs), np.uint8)
        too_long = np.zeros(len(pairs), np.bool_)
        for texts in (pairs.sources, pairs.targets):
            if pairs.bad is not None:
                texts = Texts(
                    texts.data, texts.starts, np.where(pairs.bad, texts.starts, texts.ends)
                )
            ids, offsets, where, over = self._alphabet.encode(texts, words, positions)
            sides.append(Ragged(ids, offsets))
            places.append(Ragged(where, offsets))
            refused[offsets[1:] == offsets[:-1]] = Reason.EMPTY
            too_long |= over
        refused[too_long] = Reason.TOO_LONG
        if pairs.bad is not None:
            refused[pairs.bad] = Reason.BAD_LINE
        kept = (places[0], places[1]) if positions else None
        return Tokens(words, sides[0], sides[1], refused, kept)

    def encode_texts(self, texts: Texts, words: Vocabulary) -> Ragged:
        """Tokenise texts that are not pairs, such as a word list, adding to `words`."""
        return Ragged(*self._alphabet.encode(texts, words, 0)[:2])

    def split(self, text: str) -> list[str]:
        """One text's tokens."""
        words = Vocabulary()
        return [words[id] for id in self.encode_texts(Texts.from_strings([text]), words).values]

    def kinds(self, words: Vocabulary) -> NDArray[np.uint8]:
        """The Kind of each word."""
        return self._alphabet.kinds(words)

    def fingerprints(self, tokens: Tokens) -> tuple[NDArray[np.uint64], NDArray[np.bool_]]:
        """A hash of each pair's words, without its numbers and symbols; and whether its two sides
        have the same words."""
        return self._alphabet.fingerprints(tokens)
