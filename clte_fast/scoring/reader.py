"""From tokens to the scorer's features."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.features import NAMES, measure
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


class FeatureReader:
    """A model remembers its training pairs: their rare words align to whatever stood opposite.
    So it keeps their fingerprints, and judges those pairs without their own counts."""

    def __init__(self, section: Section, tokenizer: Tokenizer, aligner: Aligner) -> None:
        arrays = section.arrays
        self.section, self.tokenizer, self.aligner = section, tokenizer, aligner
        self._role_words = Vocabulary.from_arrays(arrays["role_words"], arrays["role_offsets"])
        self._roles, self._fingerprints = arrays["roles"], arrays["fingerprints"]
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
        """From some of the training pairs, and the sorted fingerprints of them all."""
        words, roles = learn_roles(pairs, links, tokenizer)
        text, offsets = words.arrays()
        section = Section(
            {
                "role_words": text,
                "role_offsets": offsets,
                "roles": roles,
                "fingerprints": fingerprints,
            }
        )
        return cls(section, tokenizer, aligner)

    def describe(self, words: Vocabulary, runner: Runner | None = None) -> Lexemes:
        lexemes = self.aligner.backoff.describe(words, runner)
        ids = words.find_all(self._role_words)
        lexemes["roles"][ids[ids >= 0]] = self._roles[ids >= 0]
        return lexemes

    def features(self, tokens: Tokens) -> NDArray[np.float32]:
        """A row per pair, with the columns that clte_fast._core.features.NAMES lists."""
        return measure(self.aligner.batch(tokens, self.describe(tokens.words)), self.seen(tokens))

    def details(self, tokens: Tokens) -> tuple[NDArray[np.float32], Ragged, list[Ragged]]:
        """The features, the links, and for each side's tokens how much the other side lacks."""
        batch = self.aligner.batch(tokens, self.describe(tokens.words))
        features, links, gains = measure(batch, self.seen(tokens), True)
        both = zip(gains, tokens.sides, strict=True)
        return features, Ragged(*links), [Ragged(gain, side.offsets) for gain, side in both]

    def seen(self, tokens: Tokens) -> NDArray[np.uint8]:
        """Whether the model was trained on each pair."""
        prints, _ = self.tokenizer.fingerprints(tokens)
        nearest = self._fingerprints.take(self._fingerprints.searchsorted(prints), mode="clip")
        return np.asarray(nearest == prints, np.uint8)
