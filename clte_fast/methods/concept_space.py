"""Similarity in a space of concepts that both languages share (thesis 2.1.2, 2.3.1, 2.3.3).

Each space is a matrix for each language, from terms to concepts, learnt from aligned documents.
Two sentences are as similar as the cosine of their tf-idf vectors' images.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.lexicon import Lexicon
from clte_fast.lexicon.dictionary import Dictionary, Links
from clte_fast.lexicon.documents import Documents, Sparse
from clte_fast.methods.similarity import Similarity, SimilarityMethod

if TYPE_CHECKING:
    from clte_fast.model import Model

KEYWORDS = 2000
OVERSAMPLING, POWER_ITERATIONS = 10, 3


def latent(documents: Documents, size: int) -> list[Sparse]:
    """LSA: the first `size` singular vectors of the documents, both languages side by side."""
    from scipy.sparse import hstack
    from threadpoolctl import threadpool_limits

    joined = _unit_rows(hstack([_tf_idf(documents, side) for side in range(2)], "csr"))
    with threadpool_limits(1):
        return np.split(_right_singular_vectors(joined, size), 2)


def explicit(documents: Documents, size: int) -> list[Sparse]:
    """ESA: each document is a concept, and a term keeps the `size` in which it weighs most."""
    return [_strongest(_unit_rows(_tf_idf(documents, side)).T, size) for side in range(2)]


def descriptors(documents: Documents, size: int) -> list[Sparse]:
    """As with EuroVoc: each descriptor is a concept, with the `size` terms most associated with it.

    Where the documents have no descriptors, their commonest source terms serve as such.
    """
    from scipy.sparse import csr_array
    from scipy.special import xlogy

    if (subjects := documents.subjects) is None:
        keywords = np.argsort(-documents.frequencies[0], kind="stable")[:KEYWORDS]
        indexed = documents.counts(0)[:, keywords].sign()
    else:
        shape = documents.size, subjects.values.max(initial=0) + 1
        ones = np.ones(len(subjects.values), np.float32)
        indexed = csr_array((ones, (subjects.rows, subjects.values)), shape=shape).sign()
    spaces = []
    for counts in map(documents.counts, range(2)):
        found = (indexed.T @ counts).tocoo()
        # Dunning's log-likelihood ratio, of a term under a descriptor against everywhere else.
        everywhere, inside = counts.sum(axis=0, dtype=float)[found.col], found.data.astype(float)
        expected = everywhere * found.sum(axis=1)[found.row] / counts.sum()
        outside, rest = everywhere - inside, np.maximum(everywhere - expected, 1e-9)
        ratios = xlogy(inside, inside / expected) + xlogy(outside, outside / rest)
        found.data = np.where(inside > expected, ratios, 0)
        spaces.append(_unit_rows(_strongest(found, size)).T.tocsr())
    return spaces


SPACES: dict[str, Callable[[Documents, int], list[Sparse]]] = {
    "latent": latent,
    "explicit": explicit,
    "descriptors": descriptors,
}


class ConceptSpace(SimilarityMethod):
    def __init__(
        self, model: "Model", name: str, *, space: str = "latent", size: int = 200
    ) -> None:
        super().__init__(model, name)
        if space not in SPACES or not 1 <= size <= 2000:
            raise UsageError(f"{name}: space is one of {', '.join(SPACES)}, and size is 1 to 2000")
        lexicon = Lexicon.of(model)
        self.terms, self.documents = lexicon.terms, lexicon.documents
        self.spaces = lexicon.derive(_space, space, size)

    def similarity(self, pairs: Pairs, backward: bool = False) -> Similarity:
        tokens, images = self.model.tokenizer.encode(pairs), []
        for side, bag in enumerate(self.terms.bags(*tokens.sides, self.terms.of(tokens.words))):
            vectors = self.documents.matrix(bag)
            vectors.data *= self.documents.idf[side, vectors.indices]
            images.append(vectors @ self.spaces[side])
        dot, first, second = (
            (images[a] * images[b]).sum(axis=1) for a, b in ((0, 1), (0, 0), (1, 1))
        )
        cosines = dot / np.maximum(np.sqrt(first * second), 1e-30)
        return Similarity(np.clip(cosines, 0, 1), tokens.refused)


def _space(lexicon: Lexicon, space: str, size: int) -> list[Sparse]:
    return SPACES[space](lexicon.documents, size)


def _right_singular_vectors(matrix: Sparse, count: int) -> NDArray[np.float32]:
    """By randomised subspace iteration (Halko and others 2011).

    Terms far outnumber documents, so all the dense algebra is done on the documents' side.
    """

    def axes(first: NDArray[np.float64], second: NDArray[np.float64]) -> tuple[Sparse, Sparse]:
        """The eigenvectors of a Gram matrix that count, greatest first, and their lengths."""
        values, vectors = np.linalg.eigh(first.T @ second)
        kept = np.flatnonzero(values > 1e-9 * values.max(initial=0))[::-1]
        return vectors[:, kept], np.sqrt(values[kept])

    def spread(basis: NDArray[np.float64]) -> Sparse:
        return (matrix @ (matrix.T @ basis.astype(np.float32))).astype(np.float64)

    matrix = matrix.astype(np.float32).tocsc()
    basis = np.random.RandomState(0).normal(size=(matrix.shape[0], count + OVERSAMPLING))
    for _ in range(POWER_ITERATIONS):
        basis = spread(basis)
        basis = basis @ np.divide(*axes(basis, basis))
    images = spread(basis)
    whitening = np.divide(*axes(basis, images))
    images = images @ whitening
    weights = basis @ (whitening @ axes(images, images)[0][:, :count])
    return np.ascontiguousarray(matrix.T @ weights.astype(np.float32))


def _tf_idf(documents: Documents, side: int) -> Sparse:
    weights = documents.counts(side)
    weights.data = (1 + np.log(weights.data)) * documents.idf[side, weights.indices]
    return weights


def _unit_rows(matrix: Sparse) -> Sparse:
    norms = np.sqrt((matrix * matrix).sum(axis=1))
    return (matrix / np.maximum(norms, 1e-30)[:, None]).tocsr()


def _strongest(matrix: Sparse, count: int) -> Sparse:
    """Each row's greatest `count` positive entries."""
    from scipy.sparse import csr_array

    cells = matrix.tocoo()
    links = Links(cells.row, cells.col, cells.data).take(cells.data > 0)
    kept = Dictionary.ranked(links, matrix.shape[0]).likeliest(count)
    parts = kept.probabilities, kept.translations.values, kept.translations.offsets
    return csr_array(parts, shape=matrix.shape)
