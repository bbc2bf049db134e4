"""A batch of pairs as word ids."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.vocabulary import Vocabulary
from clte_fast.ragged import Ragged
from clte_fast.runner import Runner


@dataclass(frozen=True, slots=True, eq=False)
class Tokens:
    """Both sides index one vocabulary, the batch's own, so equal strings have equal ids.

    Words are folded, with their accents decomposed (NFD). `refused` holds the Reason why a pair
    cannot be judged, or 0; a side that is too long has no tokens. `spans` holds a (start, end)
    row for each token of each side, if the tokeniser was asked for them.
    """

    words: Vocabulary
    source: Ragged
    target: Ragged
    refused: NDArray[np.uint8]
    spans: tuple[Ragged, Ragged] | None = None

    @classmethod
    def concatenate(
        cls,
        parts: Iterable["Tokens"],
        words: Vocabulary | None = None,
        runner: Runner | None = None,
    ) -> Self:
        """Join batches under one vocabulary, adding just the words that they use. Spans go."""
        words = Vocabulary() if words is None else words
        sides: tuple[list[Ragged], list[Ragged]] = ([], [])
        refused = []
        for part in parts:
            for joined, side in zip(sides, part.sides, strict=True):
                joined.append(Ragged(words.adopt(part.words, side.values), side.offsets))
            refused.append(part.refused)
        source, target = (runner.map if runner else map)(Ragged.concatenate, sides)
        return cls(words, source, target, np.concatenate(refused))

    def __len__(self) -> int:
        return len(self.source)

    @property
    def sides(self) -> tuple[Ragged, Ragged]:
        return self.source, self.target

    def take(self, rows: Any) -> Self:
        """The pairs that a slice, a mask or an index array selects, under the same vocabulary."""
        spans = self.spans and (self.spans[0].take(rows), self.spans[1].take(rows))
        source, target = self.source.take(rows), self.target.take(rows)
        return type(self)(self.words, source, target, self.refused[rows], spans)
