"""Sentences as bags of terms: lemmas, without stop words and punctuation (thesis 5.1.2)."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.matching import make_bags
from clte_fast.lexicon.dictionary import Dictionary, Links
from clte_fast.lexicon.lemmas import STOP_LISTS, lemma_table, stop_lists
from clte_fast.ragged import Ragged
from clte_fast.text import Kind, Vocabulary

if TYPE_CHECKING:
    from clte_fast.lexicon.lexicon import Lexicon

# A language's own stop words are about 40% of its running text, and another's at most 20%.
STOP_SHARE = 0.2
FREQUENT_WORDS = 100


class Bag(NamedTuple):
    """Each sentence's terms, and how often each occurs."""

    terms: Ragged
    counts: NDArray[np.float32]


class Terms:
    """Term ids run over `vocabularies`: the lexicon's words, then each language's word forms.

    From `size` on, they stand for the words of one batch that none of those has.
    """

    def __init__(self, lexicon: "Lexicon") -> None:
        self.lexicon = lexicon
        words, named = lexicon.words, lexicon.model.languages
        lists = stop_lists(lexicon.model.tokenizer, named or list(STOP_LISTS))
        self.languages = named or [self._language(side, lists) for side in range(2)]
        self._stops = [
            lists.get(language or "") or self._frequent(side)
            for side, language in enumerate(self.languages)
        ]
        self.vocabularies, self._lemma_terms, self.size = [words], [], len(words)
        found = []
        for forms, lemmas in map(lemma_table, self.languages):
            found.append(forms.find_all(words))
            # A form's own term is the word that spells it, if any. The last stands for no form.
            terms = np.arange(self.size, self.size + len(forms) + 1, dtype=np.int32)
            terms[found[-1]] = np.arange(len(words))
            self._lemma_terms.append(terms[np.append(lemmas, -1)])
            self.vocabularies.append(forms)
            self.size += len(forms)
        self.of_known = self._look_up(words, np.arange(len(words)), found)

    def of(self, words: Vocabulary) -> NDArray[np.int32]:
        """For each side, each word's term, or -1 for a stop word or a symbol."""
        ids = self.lexicon.words.find_all(words)
        terms = self.of_known.take(ids, axis=1)
        if len(missing := np.flatnonzero(ids < 0)):
            unknown = Vocabulary()
            unknown.adopt(words, missing.astype(np.int32))
            found = [forms.find_all(unknown) for forms in self.vocabularies[1:]]
            terms[:, missing] = self._look_up(unknown, self.size + missing, found)
        return terms

    @staticmethod
    def bags(
        source: Ragged, target: Ragged, terms: NDArray[np.int32], merge: bool = True
    ) -> list[Bag]:
        """Both sides' bags, given `of` their words. Without `merge`, repeats stay in place."""
        bags = make_bags(source, target, terms, merge)
        return [Bag(Ragged(values, offsets), counts) for values, offsets, counts in bags]

    @cached_property
    def dictionaries(self) -> list[Dictionary]:
        """Each side's dictionary between terms, for which a lemma's forms pool their links."""
        dictionaries = []
        for side in range(2):
            words, translations, weights = self.lexicon.links(side)
            links = Links(
                self.of_known[side, words], self.of_known[1 - side, translations], weights
            )
            links = links.take(np.flatnonzero((links.words >= 0) & (links.translations >= 0)))
            dictionaries.append(Dictionary.estimate(links, int(self.of_known.max(initial=0)) + 1))
        return dictionaries

    def _look_up(
        self, words: Vocabulary, own: NDArray[np.intp], found: list[NDArray[np.int32]]
    ) -> NDArray[np.int32]:
        """`found` has each word's id among each side's forms. One without keeps its `own` term."""
        terms = np.empty((2, len(words)), np.int32)
        for side, (forms, lemma_terms) in enumerate(zip(found, self._lemma_terms, strict=True)):
            terms[side] = np.where(forms < 0, own, lemma_terms[forms])
            terms[side, self._stops[side].find_all(words) >= 0] = -1
        terms[:, self.lexicon.model.tokenizer.kinds(words) == Kind.SYMBOL] = -1
        return terms

    def _language(self, side: int, lists: dict[str, Vocabulary]) -> str | None:
        """For a model that names no languages: the one whose stop words fill most of this side."""
        counts, shares = np.append(self.lexicon.counts[:, side], 0), {}
        for language, stops in lists.items():
            words = self.lexicon.model.tokenizer.kinds(stops) == Kind.LETTER
            shares[language] = (
                counts[self.lexicon.words.find_all(stops)[words]].sum() / counts.sum()
            )
        best = max(shares, key=shares.__getitem__, default=None)
        return best if best and shares[best] >= STOP_SHARE else None

    def _frequent(self, side: int) -> Vocabulary:
        order = np.argsort(-self.lexicon.counts[:, side], kind="stable")
        return Vocabulary(map(self.lexicon.words.__getitem__, order[:FREQUENT_WORDS]))
