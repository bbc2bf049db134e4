"""Word edit distance from text to hypothesis, with equality by the thesaurus (thesis 2.4.1)."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.edit_distance import measure_ids
from clte_fast.corpus.pairs import Pairs
from clte_fast.kernels.edit_distance import edit_distance
from clte_fast.kernels.encoding import sets_by_word
from clte_fast.lexicon import Lexicon
from clte_fast.lexicon.dictionary import rows_or_empty
from clte_fast.methods.similarity import Similarity, SimilarityMethod
from clte_fast.ragged import Ragged
from clte_fast.text import Kind, Tokens

if TYPE_CHECKING:
    from clte_fast.model import Model


class WordEdit(SimilarityMethod):
    def __init__(
        self,
        model: "Model",
        name: str,
        *,
        insert: float = 1.0,
        delete: float = 1.0,
        substitute: float = 1.0,
        thesaurus: str = "likely",
    ) -> None:
        super().__init__(model, name)
        self.costs = insert, delete, substitute
        # A bad cost is refused before any pair is read.
        edit_distance("", "", self.costs)
        lexicon = Lexicon.of(model)
        self.words, (self.senses, self.sets) = lexicon.words, lexicon.derive(_senses, thesaurus)

    def similarity(self, pairs: Pairs, backward: bool = False) -> Similarity:
        tokens = self.model.tokenizer.encode(pairs)
        return Similarity(self.of_tokens(tokens, backward), tokens.refused)

    def of_tokens(self, tokens: Tokens, backward: bool = False) -> NDArray[np.float32]:
        is_word = self.model.tokenizer.kinds(tokens.words) != Kind.SYMBOL
        sides = [side.keep(is_word[side.values]) for side in tokens.sides]
        text, hypothesis = sides[backward], sides[not backward]
        senses = rows_or_empty(self.senses, self.words.find_all(tokens.words))
        values = measure_ids(self.costs, True, text, hypothesis, senses, self.sets)
        values[(text.lengths == 0) | (hypothesis.lengths == 0)] = 0
        return values.astype(np.float32)


def _senses(lexicon: Lexicon, rule: str) -> tuple[Ragged, int]:
    """Each word's sense sets, and the number of sets."""
    sets = lexicon.thesaurus(rule)
    return sets_by_word(sets, len(lexicon.words)), len(sets)
