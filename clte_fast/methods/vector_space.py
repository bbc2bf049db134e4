"""Vector-space similarity over the union of two sentences' terms (thesis 2.4.2).

A sentence's value for a term is the term's count times its best similarity to that sentence's own
terms. Subclasses differ in how similar they find two words.
"""

from abc import abstractmethod
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.matching import Translations, compare_bags
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.lexicon import Lexicon, WordNet, load_wordnet
from clte_fast.lexicon.dictionary import Dictionary
from clte_fast.methods.similarity import Similarity, SimilarityMethod
from clte_fast.ragged import Ragged
from clte_fast.text import Tokens

if TYPE_CHECKING:
    from clte_fast.model import Model

LIKELIEST = 3
LIKELIEST_FLOOR = 0.1


class Matched(NamedTuple):
    """One side's terms, their counts, and their best similarity to a term of the other side."""

    terms: Ragged
    counts: NDArray[np.float32]
    best: NDArray[np.float32]


class VectorSpace(SimilarityMethod):
    """`compare` is `cosine`, or `coverage` of the hypothesis."""

    def __init__(self, model: "Model", name: str, *, compare: str = "cosine") -> None:
        super().__init__(model, name)
        if compare not in ("cosine", "coverage"):
            raise UsageError(f"{name}: compare is cosine or coverage, not {compare!r}")
        self.compare, self.lexicon = compare, Lexicon.of(model)
        self.terms = self.lexicon.terms

    @abstractmethod
    def match(self, tokens: Tokens) -> list[Matched]:
        """The source and the target, matched with each other."""

    def similarity(self, pairs: Pairs, backward: bool = False) -> Similarity:
        tokens = self.model.tokenizer.encode(pairs)
        cosines, *coverages = compare_bags(*self.match(tokens))
        values = cosines if self.compare == "cosine" else coverages[not backward]
        return Similarity(values, tokens.refused)

    def match_by(self, dictionaries: list[Dictionary], tokens: Tokens) -> list[Matched]:
        """A term's similarity to another is the entry in its dictionary, or 1 for the same term."""
        bags = self.terms.bags(*tokens.sides, self.terms.of(tokens.words))
        return [
            Matched(*own, dictionary.compiled.match(own.terms, other.terms)[0])
            for dictionary, own, other in zip(dictionaries, bags, bags[::-1], strict=True)
        ]


class Lexical(VectorSpace):
    """Word similarity is the translation probability."""

    def __init__(self, model: "Model", name: str, *, compare: str = "cosine") -> None:
        super().__init__(model, name, compare=compare)
        self.dictionaries = self.terms.dictionaries

    def match(self, tokens: Tokens) -> list[Matched]:
        return self.match_by(self.dictionaries, tokens)


class WithWordNet(Lexical):
    """A foreign word's likeliest English translations also reach their relatives in WordNet."""

    def __init__(
        self,
        model: "Model",
        name: str,
        *,
        compare: str = "cosine",
        measure: str = "lin",
        content: str = "bnc",
    ) -> None:
        self.wordnet = load_wordnet(content)
        super().__init__(model, name, compare=compare)
        if "en" not in self.terms.languages:
            raise DataError(
                f"{name} needs English on one side, and {model.origin} has it on neither"
            )
        self.english = self.terms.languages.index("en")
        self.profiles = self.wordnet.profiles(measure)
        self.entries, self.likeliest = self.lexicon.derive(_entries, self.wordnet, self.english)

    def match(self, tokens: Tokens) -> list[Matched]:
        sides = super().match(tokens)
        english, foreign = sides[self.english], sides[1 - self.english]
        entries = self.entries.take(english.terms.values, mode="clip")
        if len(unknown := np.flatnonzero(english.terms.values >= self.terms.size)):
            words = english.terms.values[unknown] - self.terms.size
            entries[unknown] = self.wordnet.entries(tokens.words)[words]
        self.profiles.match(english.terms, entries, foreign.terms, self.likeliest, foreign.best)
        return sides


def _entries(
    lexicon: Lexicon, wordnet: WordNet, english: int
) -> tuple[NDArray[np.int32], Translations]:
    """Each English term's entry, and the entries of each foreign term's likeliest translations."""
    words, *forms = lexicon.terms.vocabularies
    parts = [np.full(len(each), -1, np.int32) for each in forms]
    parts[english] = wordnet.entries(forms[english])
    entries = np.concatenate([wordnet.entries(words), *parts])
    table = lexicon.terms.dictionaries[1 - english].likeliest(LIKELIEST, LIKELIEST_FLOOR)
    found = Ragged(entries[table.translations.values], table.translations.offsets)
    return entries, Dictionary(found, table.probabilities).keep(found.values >= 0).compiled
