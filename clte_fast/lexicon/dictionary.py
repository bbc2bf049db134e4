"""Translation probabilities in one direction (thesis 4.2.1)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.matching import Translations
from clte_fast._core.shares import pool_shares
from clte_fast.ragged import Ragged, offsets_of

MIN_PROBABILITY = 0.01


class Links(NamedTuple):
    """Weighted pairs of word ids. A pair may come more than once."""

    words: NDArray[np.int32]
    translations: NDArray[np.int32]
    weights: NDArray[Any]

    def take(self, chosen: Any) -> "Links":
        return Links(*(column[chosen] for column in self))

    def totals(self, size: int) -> NDArray[np.float64]:
        return np.bincount(self.words, self.weights, size).astype(np.float64)


@dataclass(frozen=True, eq=False)
class Dictionary:
    """Row w of `translations` is word w's, likeliest first. `probabilities` runs beside them."""

    translations: Ragged
    probabilities: NDArray[np.float32]

    @classmethod
    def estimate(cls, links: Links, size: int, floor: float = MIN_PROBABILITY) -> Self:
        """Each translation's share of its word's links, if that is `floor` or more."""
        words, translations = (np.ascontiguousarray(ids, np.int32) for ids in links[:2])
        weights = np.ascontiguousarray(links.weights, np.float64)
        entries, offsets = pool_shares(words, translations, weights, size, floor)
        return cls(Ragged(entries["translation"].copy(), offsets), entries["share"].copy())

    @classmethod
    def ranked(cls, links: Links, size: int) -> Self:
        """The dictionary whose probabilities are these weights."""
        weights = links.weights.astype(np.float32)
        # The bits of positive floats sort as the floats do.
        order = _stable_order(-weights.view(np.int32))
        order = order[_stable_order(links.words[order])]
        offsets = offsets_of(np.bincount(links.words, minlength=size))
        return cls(Ragged(links.translations[order], offsets), weights[order])

    def __getitem__(self, word: int) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        return self.translations[word], Ragged(self.probabilities, self.translations.offsets)[word]

    @property
    def links(self) -> Links:
        words = self.translations.rows.astype(np.int32)
        return Links(words, self.translations.values, self.probabilities)

    @cached_property
    def compiled(self) -> Translations:
        return Translations(self.translations, self.probabilities)

    def translate(self, words: NDArray[np.int32]) -> NDArray[np.int32]:
        """Each word's likeliest translation, or the word itself if it has none."""
        offsets, translated = self.translations.offsets, words.copy()
        starts = offsets.take(words, mode="clip")
        known = starts < offsets.take(words + 1, mode="clip")
        translated[known] = self.translations.values[starts[known]]
        return translated

    def keep(self, mask: NDArray[np.bool_]) -> Self:
        return type(self)(self.translations.keep(mask), self.probabilities[mask])

    def likeliest(self, count: int, floor: float = 0) -> Self:
        """Each word's first `count` translations, as far as they reach `floor`."""
        rows = self.translations
        ranks = np.arange(len(rows.values)) - np.repeat(rows.offsets[:-1], rows.lengths)
        return self.keep((ranks < count) & (self.probabilities >= floor))


def rows_or_empty(rows: Ragged, ids: NDArray[np.int32]) -> Ragged:
    """The rows of these ids, and an empty row for each -1."""
    starts = rows.offsets[np.maximum(ids, 0)]
    return Ragged.gather(rows.values, starts, rows.offsets[ids + 1])


def _stable_order(keys: NDArray[Any]) -> NDArray[np.int64]:
    """A stable argsort of 32-bit keys, by way of NumPy's sort of values, which is far faster."""
    packed = keys.astype(np.int64) << 32 | np.arange(len(keys))
    packed.sort()
    return packed & 0xFFFFFFFF
