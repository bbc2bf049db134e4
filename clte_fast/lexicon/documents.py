"""Aligned documents as bags of words: the ground for idf, PMI and the concept spaces."""

import textwrap
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.pairs import Texts
from clte_fast.errors import UsageError
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.text import MAX_TOKENS, Tokenizer, Vocabulary

if TYPE_CHECKING:
    from clte_fast.lexicon.lexicon import Lexicon
    from clte_fast.lexicon.terms import Bag

# SciPy's sparse arrays, which are imported only by the measures that need them.
Sparse = Any


def documents_section(source: Ragged, target: Ragged, subjects: Ragged | None = None) -> Section:
    """Each document's ids are sorted, so that the model holds no running text."""
    arrays: dict[str, NDArray[Any]] = {}
    for name, rows in {"source": source, "target": target, "subjects": subjects}.items():
        if rows is not None:
            arrays[name] = np.sort(rows.rows << 32 | rows.values).astype(np.int32)
            arrays[f"{name}_offsets"] = rows.offsets
    return Section(arrays)


def encode_documents(texts: Texts, tokenizer: Tokenizer, words: Vocabulary) -> Ragged:
    """Tokenise texts of any length, in pieces that stay within the tokeniser's limit."""
    pieces = [textwrap.wrap(text, MAX_TOKENS, break_on_hyphens=False) for text in texts]
    rows = tokenizer.encode_texts(Texts.from_strings([p for each in pieces for p in each]), words)
    return Ragged(rows.values, rows.offsets[offsets_of(list(map(len, pieces)))])


class Documents:
    """`counts(side)` has a row for each document, and a column for each of `terms`."""

    def __init__(self, section: Section, lexicon: "Lexicon") -> None:
        rows = {
            name: Ragged(section.arrays[name], section.arrays[f"{name}_offsets"])
            for name in ("source", "target", "subjects")
            if name in section.arrays
        }
        self.lexicon, self.subjects = lexicon, rows.get("subjects")
        self._bags = lexicon.terms.bags(rows["source"], rows["target"], lexicon.terms.of_known)
        found = np.bincount(np.concatenate([bag.terms.values for bag in self._bags]))
        self.terms = np.flatnonzero(found).astype(np.int32)
        self._columns = np.full(len(found) + 1, len(self.terms))
        self._columns[self.terms] = np.arange(len(self.terms))
        self.size = len(rows["source"])

    def counts(self, side: int) -> Sparse:
        """A copy, since SciPy sorts a matrix in place when it likes, which changes later sums."""
        return self.matrix(self._bags[side]).copy()

    def columns(self, terms: NDArray[np.int32]) -> NDArray[np.intp]:
        """Each term's column. The last, empty one stands for all terms that no document has."""
        return self._columns[np.minimum(terms, len(self._columns) - 1)]

    def matrix(self, bag: "Bag") -> Sparse:
        from scipy.sparse import csr_array

        parts = bag.counts, self.columns(bag.terms.values), bag.terms.offsets
        return csr_array(parts, shape=(len(bag.terms), len(self.terms) + 1))

    @cached_property
    def frequencies(self) -> NDArray[np.int64]:
        """For each side, the number of documents that have each column's term."""
        columns = (self.columns(bag.terms.values) for bag in self._bags)
        return np.stack([np.bincount(each, minlength=len(self.terms) + 1) for each in columns])

    @cached_property
    def idf(self) -> NDArray[np.float32]:
        return (np.log((self.size + 1) / (self.frequencies + 1)) + 1).astype(np.float32)

    def pmi(self, word: str, context: str, side: int = 0) -> float:
        """The log of how much more often than by chance two words share a document; 0 if never."""
        words, texts = Vocabulary(), Texts.from_strings([word, context])
        ids = self.lexicon.model.tokenizer.encode_texts(texts, words)
        if (ids.lengths != 1).any():
            raise UsageError(f"PMI is for single words, not {word!r} and {context!r}")
        terms = self.lexicon.terms.of(words)[side, ids.values]
        present = self.counts(side)[:, self.columns(terms)].toarray() > 0
        together = present.all(axis=1).sum()
        return float(np.log(together * self.size / present.sum(axis=0).prod())) if together else 0

    def pmi_distance(self, first: str, second: str, context: str, side: int = 0) -> float:
        """How differently two words go with a third (thesis 2.2.3)."""
        return abs(self.pmi(first, context, side) - self.pmi(second, context, side))
