"""A model's dictionaries and thesaurus, derived from its link counts and from imported words."""

import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.kernels.encoding import encode
from clte_fast.lexicon import thesaurus
from clte_fast.lexicon.dictionary import MIN_PROBABILITY, Dictionary, Links
from clte_fast.lexicon.documents import Documents, documents_section, encode_documents
from clte_fast.lexicon.terms import Terms
from clte_fast.lexicon.word_lists import WordList
from clte_fast.model_file import Section
from clte_fast.progress import Progress
from clte_fast.ragged import Ragged
from clte_fast.text import Vocabulary

if TYPE_CHECKING:
    from clte_fast.model import Model

Derived = TypeVar("Derived")
LINK_TYPES = {"partners": np.int32, "offsets": np.int64, "counts": np.int32}
NO_IMPORTS: dict[str, NDArray[Any]] = {
    # Words beyond the model's vocabulary.
    "extra": np.zeros(0, np.uint8),
    "extra_offsets": np.zeros(1, np.int64),
    # Rows of (source, target), with the probability given for each direction, or 0.
    "listed": np.zeros((0, 2), np.int32),
    "weights": np.zeros((0, 2), np.float32),
    "sets": np.zeros(0, np.int32),
    "sets_offsets": np.zeros(1, np.int64),
}


class Lexicon:
    """Side 0 is the source language and side 1 the target. Ids are those of `words`."""

    def __init__(self, section: Section, model: "Model") -> None:
        self.model = model
        self._arrays = arrays = {**NO_IMPORTS, **section.arrays}
        types = {name: array.dtype for name, array in NO_IMPORTS.items()} | LINK_TYPES
        if any(arrays[name].dtype != dtype for name, dtype in types.items()):
            raise ValueError("an array has the wrong type")
        self.words = model.vocabulary
        if len(arrays["extra"]):
            text, offsets = self.words.arrays()
            ends = np.append(offsets, offsets[-1] + arrays["extra_offsets"][1:])
            self.words = Vocabulary.from_arrays(np.append(text, arrays["extra"]), ends)
        size, counts = len(self.words), model.backoff.counts
        self.counts = np.pad(counts, ((0, size - len(counts)), (0, 0)))
        self._linked = Ragged(arrays["partners"], arrays["offsets"])
        self._outside = Ragged(arrays["sets"], arrays["sets_offsets"])
        for rows in (self._linked, self._outside):
            rows.take(slice(None)).counts(size)
        Ragged(arrays["listed"].ravel(), arrays["sets_offsets"]).counts(size)
        shapes = arrays["counts"].shape, arrays["weights"].shape, len(self._linked)
        if shapes != (arrays["partners"].shape, arrays["listed"].shape, len(counts)):
            raise ValueError("its arrays differ in size")
        self._derived: dict[Hashable, Any] = {}

    @staticmethod
    def of(model: "Model") -> "Lexicon":
        return model.part("lexicon", lambda section: Lexicon(section, model))

    def translations(
        self, word: str, reverse: bool = False, min_probability: float | None = None
    ) -> dict[str, float]:
        """A source word's translations, likeliest first; with `reverse`, a target word's."""
        if (id := self.find(word)) < 0:
            return {}
        ids, probabilities = self.dictionary(reverse, min_probability)[id]
        return dict(zip(self.spell(ids), probabilities.tolist(), strict=True))

    def sense_sets(self, word: str | None = None, rule: str = "likely") -> list[list[str]]:
        """The thesaurus's sets that hold this word, or all of them."""
        sets = self.thesaurus(rule)
        if word is not None:
            sets = sets.take(np.unique(sets.rows[sets.values == self.find(word)]))
        return [list(dict.fromkeys(self.spell(ids))) for ids in sets]

    def entries(
        self, reverse: bool = False, min_probability: float | None = None
    ) -> Iterator[tuple[str, str, float]]:
        """Every (word, translation, probability) of one direction, by word."""
        names = np.array(self.spell(range(len(self.words))), object)
        links = self.dictionary(reverse, min_probability).links
        links = links.take(np.argsort(np.argsort(names).argsort()[links.words], kind="stable"))
        return zip(
            names[links.words], names[links.translations], links.weights.tolist(), strict=True
        )

    def with_words(self, word_list: WordList, progress: Progress | None = None) -> "Model":
        """A model whose dictionaries and thesaurus also have these entries."""
        words = Vocabulary.from_arrays(*self.words.arrays())
        listed, weights, sets = word_list.encode(self.model.tokenizer, words, self.counts, progress)
        sets = Ragged.concatenate([self._outside, sets])
        changes = {
            "listed": np.concatenate((self._arrays["listed"], listed)),
            "weights": np.concatenate((self._arrays["weights"], weights)),
            "sets": sets.values,
            "sets_offsets": sets.offsets,
        }
        return self.model.with_sections({"lexicon": self._section(words, changes)})

    def with_documents(
        self, documents: Pairs, descriptors: Sequence[Iterable[str]] | None = None
    ) -> "Model":
        """A model whose concept spaces, idf and PMI come from these aligned documents.

        `descriptors` names each document's subjects, as EuroVoc does.
        """
        if descriptors is not None and len(descriptors) != len(documents):
            raise DataError(
                f"{len(documents):,} documents, but descriptors for {len(descriptors):,}"
            )
        if len(documents) < 2:
            raise DataError("a concept space needs at least two aligned documents")
        words = Vocabulary.from_arrays(*self.words.arrays())
        source, target = (
            encode_documents(texts, self.model.tokenizer, words)
            for texts in (documents.sources, documents.targets)
        )
        subjects = None if descriptors is None else encode(descriptors)[0]
        sections = {
            "lexicon": self._section(words, {}),
            "documents": documents_section(source, target, subjects),
        }
        return self.model.with_sections(sections)

    def dictionary(self, side: int, min_probability: float | None = None) -> Dictionary:
        """From one side's words to the other's."""
        floor = MIN_PROBABILITY if min_probability is None else min_probability
        if not 0 <= floor <= 1:
            raise UsageError(f"a probability is from 0 to 1, not {floor}")
        return self.derive(_dictionary, int(side), floor)

    @property
    def dictionaries(self) -> tuple[Dictionary, Dictionary]:
        """P(target word | source word), and P(source word | target word)."""
        return self.dictionary(0), self.dictionary(1)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self)

    @cached_property
    def documents(self) -> Documents:
        return self.model.part("documents", lambda section: Documents(section, self))

    def thesaurus(self, rule: str = "likely") -> Ragged:
        """The words of each sense set: first the dictionaries' sets, then the imported ones."""
        if rule not in thesaurus.RULES:
            raise UsageError(f"the thesaurus rule is {' or '.join(thesaurus.RULES)}, not {rule!r}")
        return Ragged.concatenate([self.derive(_sense_sets, rule), self._outside])

    def derive(self, build: Callable[..., Derived], *settings: Hashable) -> Derived:
        """build(lexicon, *settings), made once, though a method is made anew for every fold."""
        if (build, settings) not in self._derived:
            self._derived[build, settings] = build(self, *settings)
        derived: Derived = self._derived[build, settings]
        return derived

    def links(self, side: int) -> Links:
        """From one side's words. A word's imported translations weigh as much as its links."""
        size, arrays = len(self.words), self._arrays
        ends = self._linked.rows.astype(np.int32), self._linked.values
        learnt = Links(ends[side], ends[1 - side], arrays["counts"])
        if not len(arrays["listed"]):
            return learnt
        words, translations = arrays["listed"].T[[side, 1 - side]]
        given, opposite = arrays["weights"].T[[side, 1 - side]]
        # A table for the other direction serves the words that have none for this one.
        totals = np.bincount(words, given, size)[words]
        weights = np.where(totals > 0, given, opposite)
        totals = np.where(totals > 0, np.maximum(totals, 1), np.bincount(words, opposite)[words])
        scales = np.maximum(learnt.totals(size), 1)[words] / np.maximum(totals, 1e-30)
        imported = Links(words, translations, weights * scales)
        return Links(*map(np.concatenate, zip(learnt, imported, strict=True)))

    def find(self, word: str) -> int:
        """The id of a word as anyone might write it, or -1."""
        tokens = self.model.tokenizer.split(word)
        return self.words.find(tokens[0]) if len(tokens) == 1 else -1

    def spell(self, ids: Iterable[int]) -> list[str]:
        return [unicodedata.normalize("NFC", self.words[id]) for id in ids]

    def _section(self, words: Vocabulary, changes: dict[str, NDArray[Any]]) -> Section:
        text, offsets = words.arrays()
        offsets = offsets[len(self.model.vocabulary) :]
        extra = {"extra": text[offsets[0] :], "extra_offsets": offsets - offsets[0]}
        return Section({**self._arrays, **changes, **extra})


def _dictionary(lexicon: Lexicon, side: int, floor: float) -> Dictionary:
    return Dictionary.estimate(lexicon.links(side), len(lexicon.words), floor)


def _sense_sets(lexicon: Lexicon, rule: str) -> Ragged:
    if rule == "literal":
        return thesaurus.literal_sets(lexicon.dictionaries, lexicon.counts)
    return thesaurus.likely_sets(*(lexicon.dictionary(side, thesaurus.LIKELY) for side in range(2)))
