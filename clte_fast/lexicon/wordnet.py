"""WordNet 3.0 as flat arrays, and the similarity of English words (thesis 2.2.2)."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.matching import Profiles
from clte_fast._core.wordnet import ANCESTOR, MEASURES, Taxonomy
from clte_fast.errors import DataError, UsageError
from clte_fast.lexicon.cache import cached
from clte_fast.lexicon.nltk_data import NltkPackage
from clte_fast.lexicon.wordnet_files import (
    PARTS,
    build_profiles,
    read_content,
    read_wordnet,
    synset_key,
)
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged
from clte_fast.text import Vocabulary

Words = Iterable[str] | NDArray[np.int32]


def load_wordnet(content: str = "bnc") -> "WordNet":
    """WordNet, with the information content of bnc, brown, semcor, shaks or treebank."""
    packages = (NltkPackage.find(name) for name in ("wordnet", "wordnet_ic"))
    return _loaded(*packages, content)


class WordNet:
    """A word form has an entry, an entry has senses, and a sense is a synset's id.

    `senses` has a row for each entry, with each part of speech's commonest sense first.
    `ancestors` (from the synset itself, nearest first, with `steps` beside its values), `antonyms`
    and `lemmas` (ids of `forms`) have a row for each synset, and `parts` indexes "nvar".
    """

    def __init__(self, database: NltkPackage, counts: NltkPackage, content: str) -> None:
        counts_name = f"ic-{content}.dat"
        if counts_name not in counts.names():
            raise UsageError(f"{counts.path} has no information content named {content!r}")
        self._arrays = arrays = cached(
            "wordnet", database.origin, lambda: read_wordnet(database)
        ).arrays
        self.senses, self.ancestors, self.antonyms, self.lemmas = (
            Ragged(arrays[name], arrays[f"{name}_offsets"])
            for name in ("senses", "ancestors", "antonyms", "lemmas")
        )
        self.steps, self._keys, facts = arrays["steps"], arrays["keys"], arrays["facts"]
        self.parts = facts[:, 0]

        def build() -> Section:
            values = read_content(counts, counts_name, self._keys)
            return build_profiles(self.senses, self.ancestors, self.steps, self.parts, values)

        built = cached("profiles", f"{database.origin} {counts.origin} {content}", build).arrays
        # Look-ups jump all over these arrays, and a copy gets the huge pages that a file lacks.
        self._profiles = Ragged(built["profiles"].copy().view(ANCESTOR), built["offsets"].copy())
        self._levels = built["levels"]
        # All taxonomies but the nouns' count an artificial root.
        self._depths = [int(facts[self.parts == k, 2].max(initial=0)) + (k > 0) for k in range(4)]
        self._prepared: dict[str, Profiles] = {}
        self._taxonomy = Taxonomy(
            arrays["slots"].copy(),
            self._profiles,
            self._levels,
            self.senses,
            self.ancestors,
            self.steps,
            facts,
            self._depths,
        )

    @cached_property
    def forms(self) -> Vocabulary:
        return Vocabulary.from_arrays(self._arrays["forms"], self._arrays["forms_offsets"])

    def entries(self, words: Words | Vocabulary) -> NDArray[np.int32]:
        """Each word's entry, or -1. Inflected forms have the senses of their lemmas."""
        if isinstance(words, np.ndarray) and words.dtype.kind == "i":
            return np.ascontiguousarray(words, np.int32)
        if isinstance(words, str):
            raise TypeError("expected a list of words, not one word")
        return self._taxonomy.find(words)

    def similarity(self, first: str, second: str, measure: str = "lin", parts: str = "nv") -> float:
        """The best value of lin, lch, wup, res or jcn over senses of one of these parts of speech.

        It is 0 for words with no such senses.
        """
        return self._taxonomy.compare_words(*_codes(measure, parts), first, second)

    def similarities(
        self, first: Words, second: Words, measure: str = "lin", parts: str = "nv"
    ) -> NDArray[np.float64]:
        """`similarity` for each pair of words, or of their entries."""
        codes = _codes(measure, parts)
        return self._taxonomy.compare(*codes, self.entries(first), self.entries(second))

    def synonyms(self, language: str) -> Iterator[tuple[list[str], list[str]]]:
        """Each synset's English words and its words in Open Multilingual WordNet (`nld`, ...)."""
        package = NltkPackage.find("omw-1.4")
        name = next((n for n in package.names() if n.endswith(f"/wn-data-{language}.tab")), None)
        if name is None:
            raise DataError(f"{package.path} has no language {language!r}; Dutch, say, is 'nld'")
        words: dict[int, list[str]] = {}
        try:
            for line in package.lines(name):
                place, kind, word, *_ = (*line.split("\t"), "", "")
                if kind.endswith("lemma") and not place.startswith("#"):
                    words.setdefault(synset_key(*place.split("-")), []).append(word)
        except (TypeError, ValueError):
            raise package.damaged(name) from None
        for id in np.flatnonzero(np.isin(self._keys, list(words))).tolist():
            yield [self.forms[form] for form in self.lemmas[id]], words[self._keys[id]]

    def profiles(self, measure: str) -> Profiles:
        """The entries, prepared for comparing whole sentences by lin or lch."""
        if measure not in ("lin", "lch"):
            raise UsageError(f"sentences are compared by WordNet's lin or lch, not {measure!r}")
        if measure not in self._prepared:
            self._prepared[measure] = self._costed(measure)
        return self._prepared[measure]

    def _costed(self, measure: str) -> Profiles:
        """The least sum of two words' costs at one ancestor is their shortest path, for lch, and
        the reciprocal of their similarity, for lin."""
        profiles, curves = self._profiles.values, None
        if measure == "lin":
            levels = np.clip(self._levels, 1e-15, 1e15).astype(np.float32)
            costs = levels[profiles["least"]] / (2 * levels[profiles["own"]])
        else:
            costs = (profiles["place"] & 255).astype(np.float32)
            scales = np.log(2 * np.array(self._depths[:2]))[:, None]
            curves = np.maximum(1 - np.log1p(np.arange(64)) / scales, 0).astype(np.float32)
        synsets = (profiles["place"] >> 8 & 2**22 - 1).view(np.int32)
        return Profiles(Ragged(synsets, self._profiles.offsets), costs, len(self.parts) + 1, curves)


_loaded = cache(WordNet)


@cache
def _codes(measure: str, parts: str) -> tuple[int, int]:
    if measure not in MEASURES:
        raise UsageError(f"there is no WordNet measure {measure!r}; choose from {MEASURES}")
    if not parts or not set(parts) <= set(PARTS):
        raise UsageError(f"parts of speech are letters of {''.join(PARTS)!r}, not {parts!r}")
    return MEASURES.index(measure), sum(1 << k for k, part in enumerate(PARTS) if part in parts)
