"""From tokens to the scorer's features."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.features import NAMES, WORD_WEIGHTS, measure
from clte_fast.alignment.aligner import Aligner
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged
from clte_fast.runner import Runner
from clte_fast.scoring.roles import learn_roles
from clte_fast.text import Tokenizer, Tokens, Vocabulary
from clte_fast.text.backoff import Lexemes


def column(features: NDArray[np.float32], name: str) -> NDArray[np.float32]:
    return features[:, NAMES.index(name)]


def sides(features: NDArray[np.float32], name: str) -> NDArray[np.float32]:
    """Two rows: a feature of the sources, and of the targets."""
    return np.array([column(features, f"{side}_{name}") for side in ("source", "target")])


class Details(NamedTuple):
    """`gains` and `absences` have an array for each side, with a value for each token."""

    features: NDArray[np.float32]
    links: Ragged
    gains: list[NDArray[np.float32]]  # above 0 where the token by itself seems to be lacking
    absences: list[NDArray[np.float32]]  # the word model's probability of that


class FeatureReader:
    """A model remembers its training pairs: their rare words align to whatever stood opposite.
    So it keeps their fingerprints, and judges those pairs without their own counts."""

    def __init__(self, section: Section, tokenizer: Tokenizer, aligner: Aligner) -> None:
        arrays = section.arrays
        self.section, self.tokenizer, self.aligner = section, tokenizer, aligner
        self._role_words = Vocabulary.from_arrays(arrays["role_words"], arrays["role_offsets"])
        self._roles, self._fingerprints = arrays["roles"], arrays["fingerprints"]
        self._word_model = arrays["word_model"].reshape(WORD_WEIGHTS)
        if len(self._roles) != len(self._role_words) or not len(self._fingerprints):
            raise ValueError("the scorer's arrays do not fit together")

    @classmethod
    def learn(
        cls,
        pairs: Tokens,
        links: Ragged,
        fingerprints: NDArray[np.uint64],
        tokenizer: Tokenizer,
        aligner: Aligner,
    ) -> Self:
        """From some of the training pairs, and the sorted fingerprints of them all.

        Its word model is blank.
        """
        words, roles = learn_roles(pairs, links, tokenizer)
        text, offsets = words.arrays()
        section = Section(
            {
                "role_words": text,
                "role_offsets": offsets,
                "roles": roles,
                "fingerprints": fingerprints,
                "word_model": np.zeros(WORD_WEIGHTS, np.float32),
            }
        )
        return cls(section, tokenizer, aligner)

    def with_word_model(self, weights: NDArray[np.float32]) -> Self:
        section = Section({**self.section.arrays, "word_model": weights})
        return type(self)(section, self.tokenizer, self.aligner)

    def describe(self, words: Vocabulary, runner: Runner | None = None) -> Lexemes:
        lexemes = self.aligner.backoff.describe(words, runner)
        ids = words.find_all(self._role_words)
        lexemes["roles"][ids[ids >= 0]] = self._roles[ids >= 0]
        return lexemes

    def features(self, tokens: Tokens) -> NDArray[np.float32]:
        """A row per pair, with the columns that clte_fast._core.features.NAMES lists."""
        batch = self.aligner.batch(tokens, self.describe(tokens.words))
        return measure(batch, self.seen(tokens), self._word_model)

    def of_training_pairs(self, tokens: Tokens, lexemes: Lexemes) -> NDArray[np.float32]:
        """The features of pairs that were made from training pairs, and are judged as those."""
        seen = np.ones(len(tokens), np.uint8)
        return measure(self.aligner.batch(tokens, lexemes), seen, self._word_model)

    def details(self, tokens: Tokens, lexemes: Lexemes) -> Details:
        batch = self.aligner.batch(tokens, lexemes)
        features, links, gains, absences = measure(batch, self.seen(tokens), self._word_model, True)
        return Details(features, Ragged(*links), gains, absences)

    def seen(self, tokens: Tokens) -> NDArray[np.uint8]:
        """Whether the model was trained on each pair."""
        prints, _ = self.tokenizer.fingerprints(tokens)
        nearest = self._fingerprints.take(self._fingerprints.searchsorted(prints), mode="clip")
        return np.asarray(nearest == prints, np.uint8)
