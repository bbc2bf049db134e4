"""The training corpus's words, and what a rare or unseen word falls back on."""

from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.lexemes import LEXEME, Describer, count_trigrams, stems_of
from clte_fast._core.vocabulary import Vocabulary
from clte_fast.model_file import Section
from clte_fast.runner import Runner
from clte_fast.text.tokenizer import Tokenizer
from clte_fast.text.tokens import Tokens

STEM_LETTERS = 5
# A word this frequent is a unit by itself, and not one more form of its stem.
OWN_UNIT_FROM = 200
SPLIT_BELOW = 100
SHORTEST_PART = 4
WORDS_PER_TASK = 20_000

Lexemes = NDArray[Any]


class Backoff:
    """Maps any word to one or two units: the classes of words that the aligner counts."""

    def __init__(self, section: Section, tokenizer: Tokenizer) -> None:
        arrays = section.arrays
        self.section = section
        self.words = Vocabulary.from_arrays(arrays["words"], arrays["word_offsets"])
        self.counts = arrays["counts"]
        self.units = int(arrays["word_units"].max(initial=0)) + 1
        self._tokenizer = tokenizer
        self._describer = Describer(
            self.words,
            self.counts,
            arrays["word_units"],
            Vocabulary.from_arrays(arrays["stems"], arrays["stem_offsets"]),
            arrays["stem_units"],
            arrays["trigrams"],
            **section.settings,
        )

    @classmethod
    def learn(
        cls,
        sample: Tokens,
        tokenizer: Tokenizer,
        earlier: "Backoff | None" = None,
        runner: Runner | None = None,
    ) -> Self:
        """The sample's vocabulary begins with that of `earlier`, whose counts are added."""
        words = sample.words
        runner = runner or Runner(1)
        stemmed = runner.submit(lambda: stems_of(words, tokenizer.kinds(words), STEM_LETTERS))
        counts = np.stack([side.counts(len(words)) for side in sample.sides], axis=1)
        if earlier:
            counts[: len(earlier.counts)] += earlier.counts.astype(np.int64)
        counted = runner.submit(partial(count_trigrams, words, np.sqrt(counts, dtype=np.float32)))
        stems, stem_ids = stemmed()

        # Each language's commonest form stays with its stem, and lends its counts to rare forms.
        frequent = np.flatnonzero(np.maximum(*counts.T) >= OWN_UNIT_FROM)
        frequent = frequent[np.argsort(-counts[frequent].max(axis=1), kind="stable")]
        groups = 2 * stem_ids[frequent] + counts[frequent].argmax(axis=1)
        own = np.delete(frequent, np.unique(groups, return_index=True)[1])
        classes = stem_ids.copy()
        classes[own] = len(stems) + np.arange(len(own))

        # Units are numbered from 1 by falling frequency, which keeps the busy ones in the cache.
        order = np.argsort(-np.bincount(classes, np.add(*counts.T)), kind="stable")
        units = np.empty(len(order), np.int32)
        units[order] = np.arange(1, len(order) + 1)

        trigrams = counted()
        arrays = {
            "trigrams": np.log(trigrams / trigrams.sum(axis=0) + 1e-6).astype(np.float32),
            "counts": counts.astype(np.float32),
            "word_units": units[classes],
            "stem_units": units[: len(stems)],
        }
        arrays["words"], arrays["word_offsets"] = words.arrays()
        arrays["stems"], arrays["stem_offsets"] = stems.arrays()
        settings = {
            "stem_letters": STEM_LETTERS,
            "shortest_part": SHORTEST_PART,
            "split_below": SPLIT_BELOW,
        }
        return cls(Section(arrays, settings), tokenizer)

    @cached_property
    def totals(self) -> NDArray[np.float64]:
        """Each side's number of tokens."""
        return np.array([side.sum(dtype=np.float64) for side in self.counts.T])

    def describe(self, words: Vocabulary, runner: Runner | None = None) -> Lexemes:
        """A record for each word: its pieces with their units, its counts, kind and length."""
        lexemes = np.zeros(len(words), LEXEME)
        fill = partial(
            self._describer.describe,
            words,
            self._tokenizer.kinds(words),
            lexemes,
            step=WORDS_PER_TASK,
        )
        list((runner.map if runner else map)(fill, range(0, len(words), WORDS_PER_TASK)))
        return lexemes
