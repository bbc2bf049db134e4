"""Everything that the combined recogniser knows of a pair, as one row of numbers."""

from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray

from clte_fast._core import contrasts, features
from clte_fast._core.matching import compare_bags
from clte_fast.corpus.pairs import Column, Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.methods.similarity import SimilarityMethod
from clte_fast.methods.vector_space import WithWordNet
from clte_fast.methods.word_edit import WordEdit
from clte_fast.ragged import Ragged
from clte_fast.runner import map_chunks
from clte_fast.text import Kind, Vocabulary

if TYPE_CHECKING:
    from clte_fast.model import Model
    from clte_fast.syntax.trees import Parses

Matrix = NDArray[np.float32]
LEXICAL = (
    *("lexical_cosine", "source_lexical_coverage", "target_lexical_coverage"),
    *("wordnet_cosine", "source_wordnet_coverage", "target_wordnet_coverage"),
    *("edit_111", "source_edit_101", "target_edit_101"),
)
SYNTACTIC = ("synalign", "triples", "tree-edit")
MONTHS = "january february march april june july august september october november december"


def has_wordnet(model: "Model") -> bool:
    """Whether WordNet is installed, and one of the model's languages is English."""
    try:
        model.method("lex-wn-lin")
    except DataError:
        return False
    return True


def syntactic_methods(model: "Model") -> list[SimilarityMethod]:
    return [each for each in map(model.method, SYNTACTIC) if isinstance(each, SimilarityMethod)]


class Features:
    """A column named source_X says how the target accounts for the source, and target_X the
    reverse. Without `wordnet` its columns are 0; by default it is used if it is there. `syntax`
    adds columns that need trees, and a model with a node model."""

    def __init__(self, model: "Model", wordnet: bool | None = None, syntax: bool = False) -> None:
        self.model, self.reader, self.terms = model, model.scorer.reader, model.lexicon.terms
        self.wordnet = has_wordnet(model) if wordnet is None else wordnet
        self.syntactic = syntactic_methods(model) if syntax else []
        self.names = (
            *features.NAMES,
            *LEXICAL,
            *contrasts.NAMES,
            *(f"{side}_{each.name}" for each in self.syntactic for side in ("source", "target")),
        )
        self._dictionaries = self.terms.dictionaries
        self._english = int(self.terms.languages[1] == "en")
        self._months = self.terms.of(Vocabulary(MONTHS.split()))[self._english]
        self._sizes = model.backoff.counts.sum(axis=0) + 1
        empty, self._entries = Ragged.from_rows([]), np.zeros(0, np.int32)
        self._contraster = contrasts.Contraster(empty, empty, empty, self._entries)
        self._edits = [cast(WordEdit, model.method(name)) for name in ("lex-ed-111", "lex-ed-101")]
        if self.wordnet:
            self._lin = cast(WithWordNet, model.method("lex-wn-lin"))
            net, self._entries = self._lin.wordnet, self._lin.entries
            self._contraster = contrasts.Contraster(
                net.senses, net.ancestors, net.antonyms, net.parts.astype(np.int32)
            )
        self._entries = np.append(self._entries, np.int32(-1))

    def __call__(
        self,
        sources: Column,
        targets: Column,
        *,
        trees: "tuple[Parses, Parses] | None" = None,
        threads: int | None = None,
    ) -> Matrix:
        """A row for each pair, with the columns `names`."""
        chunks = Pairs.from_strings(sources, targets, trees).chunks()
        return np.concatenate([rows for rows, _ in map_chunks(self.measure, chunks, threads)])

    def measure(self, pairs: Pairs) -> tuple[Matrix, NDArray[np.uint8]]:
        """One chunk's rows, and the Reason why a pair cannot be judged, or 0."""
        if self.syntactic and pairs.trees is None:
            raise UsageError("these features need syntax trees; give --parser or --parses")
        tokens = self.model.tokenizer.encode(pairs)
        lexemes, terms = self.reader.describe(tokens.words), self.terms.of(tokens.words)
        aligned, _, gains, _ = self.reader.details(tokens, lexemes)
        bags = self.terms.bags(*tokens.sides, terms, merge=False)
        matches = [
            dictionary.compiled.match(own.terms, other.terms)
            for dictionary, own, other in zip(self._dictionaries, bags, bags[::-1], strict=True)
        ]
        lexical = compare_bags((*bags[0], matches[0][0]), (*bags[1], matches[1][0]))
        related = compare_bags(*self._lin.match(tokens)) if self.wordnet else 0 * lexical
        edits = [
            self._edits[k].of_tokens(tokens, back)
            for k, back in ((0, False), (1, True), (1, False))
        ]
        contrasted = self._contraster.measure(
            self._words(terms, lexemes),
            tokens.sides,
            gains,
            [bag.terms for bag in bags],
            [partners for _, partners in matches],
        )
        syntactic = [
            method.similarity(pairs, backward).values[:, None]
            for method in self.syntactic
            for backward in (True, False)
        ]
        rows = np.concatenate(
            (aligned, np.vstack((lexical, related, edits)).T, contrasted, *syntactic),
            1,
            dtype=np.float32,
        )
        return rows, tokens.refused

    def _words(self, terms: NDArray[np.int32], lexemes: NDArray[np.void]) -> NDArray[np.void]:
        words = np.empty(terms.shape, contrasts.WORD)
        digits = lexemes["kind"] == Kind.NUMBER
        for side, own in enumerate(terms):
            translated = self._dictionaries[side].translate(np.maximum(own, 0))
            english = own if side == self._english else translated
            # A name is a word that has no translation but itself.
            kinds = np.where(translated == own, contrasts.NAME, contrasts.PLAIN)
            kinds[digits] = contrasts.NUMBER
            kinds[digits & (lexemes["length"] == 4)] = contrasts.DATE
            kinds[(english == self._months[:, None]).any(axis=0)] = contrasts.DATE
            words[side]["term"], words[side]["kind"] = own, kinds
            words[side]["entry"] = self._entries.take(english, mode="clip")
            words[side]["weight"] = (
                np.log(self._sizes[side] / (lexemes["counts"][:, side] + 1)) / 10
            )
        return words
