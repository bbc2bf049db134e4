"""The monolingual measures of thesis 2.1, on a hypothesis translated word by word (2.3.2).

A term becomes its likeliest translation among the text's terms, which disambiguates it; failing
that, its likeliest translation of all; failing that, it stays as it is.
"""

from abc import abstractmethod
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Pairs
from clte_fast.kernels import measures
from clte_fast.lexicon import Lexicon
from clte_fast.methods.similarity import Similarity, SimilarityMethod
from clte_fast.ragged import Ragged

if TYPE_CHECKING:
    from clte_fast.model import Model


class Translated(SimilarityMethod):
    def __init__(self, model: "Model", name: str) -> None:
        super().__init__(model, name)
        self.lexicon = Lexicon.of(model)
        self.dictionaries = self.lexicon.terms.dictionaries

    @abstractmethod
    def measure(self, text: Ragged, hypothesis: Ragged, side: int) -> NDArray[np.float64]:
        """Compare two rows of terms, both in the language of this side."""

    def similarity(self, pairs: Pairs, backward: bool = False) -> Similarity:
        tokens, terms = self.model.tokenizer.encode(pairs), self.lexicon.terms
        bags = terms.bags(*tokens.sides, terms.of(tokens.words), merge=False)
        text, hypothesis, dictionary = (
            bags[backward],
            bags[not backward],
            self.dictionaries[not backward],
        )
        _, found = dictionary.compiled.match(hypothesis.terms, text.terms)
        found[found < 0] = dictionary.translate(hypothesis.terms.values[found < 0])
        values = self.measure(text.terms, Ragged(found, hypothesis.terms.offsets), int(backward))
        values[(text.terms.lengths == 0) | (hypothesis.terms.lengths == 0)] = 0
        return Similarity(values.astype(np.float32), tokens.refused)


class Tversky(Translated):
    """`alpha` weighs the text's own terms, and `beta` the hypothesis's."""

    def __init__(self, model: "Model", name: str, *, alpha: float = 0.1, beta: float = 0.9) -> None:
        super().__init__(model, name)
        self.weights = alpha, beta
        # Bad weights are refused before any pair is read.
        measures.tversky([], [], alpha, beta)

    def measure(self, text: Ragged, hypothesis: Ragged, side: int) -> NDArray[np.float64]:
        return measures.tversky(text, hypothesis, *self.weights)


class WordOrder(Translated):
    def measure(self, text: Ragged, hypothesis: Ragged, side: int) -> NDArray[np.float64]:
        return measures.word_order(text, hypothesis)


class Cosine(Translated):
    """Terms are weighted by tf-idf."""

    def __init__(self, model: "Model", name: str) -> None:
        super().__init__(model, name)
        self.documents = self.lexicon.documents

    def measure(self, text: Ragged, hypothesis: Ragged, side: int) -> NDArray[np.float64]:
        return measures.cosine(*self.weighted(text, hypothesis, side))

    def weighted(
        self, text: Ragged, hypothesis: Ragged, side: int
    ) -> tuple[Ragged, Ragged, NDArray[np.float32]]:
        """Both rows in ids of their own, and each id's idf."""
        terms, ids = np.unique(np.append(text.values, hypothesis.values), return_inverse=True)
        first, second = ids[: len(text.values)], ids[len(text.values) :]
        weights = self.documents.idf[side, self.documents.columns(terms)]
        return Ragged(first, text.offsets), Ragged(second, hypothesis.offsets), weights


class Euclidean(Cosine):
    """The similarity is 1 / (1 + distance)."""

    def measure(self, text: Ragged, hypothesis: Ragged, side: int) -> NDArray[np.float64]:
        return 1 / (1 + measures.euclidean(*self.weighted(text, hypothesis, side)))
