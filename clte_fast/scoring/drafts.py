"""True translations to plant faults in: corpus pairs, and shorter and odder ones made from them.

Crawled text is full of headings, listings, names and unknown words, which a training corpus may
lack. A classifier that never met them as translations would take them for faults.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast.ragged import Ragged, offsets_of
from clte_fast.text import Kind, Tokens
from clte_fast.text.backoff import Lexemes

Parts = tuple[Ragged, Ragged, Ragged]


@dataclass(frozen=True)
class Drafts:
    """Pairs in three parts, each the translation of the part opposite. Faults hit the middle."""

    sides: tuple[Parts, Parts]
    origins: NDArray[np.int64]  # the corpus pair that each was made from

    def __len__(self) -> int:
        return len(self.origins)

    def whole(self, side: int) -> Ragged:
        return Ragged.join(self.sides[side])

    def middle(self, side: int) -> Ragged:
        return self.sides[side][1]

    def in_middle(self, side: int) -> NDArray[np.bool_]:
        """For each token of the wholes, whether it is in the middle."""
        lengths = np.stack([part.lengths for part in self.sides[side]], axis=1)
        return np.repeat(np.tile([False, True, False], len(self)), lengths.ravel())

    def with_middle(self, side: int, middle: Ragged) -> Self:
        before, _, after = self.sides[side]
        return self._with_side(side, (before, middle, after))

    def with_whole(self, side: int, whole: Ragged) -> Self:
        return self._with_side(side, (nothing(len(self)), whole, nothing(len(self))))

    def take(self, rows: Any) -> Self:
        source, target = ((a.take(rows), b.take(rows), c.take(rows)) for a, b, c in self.sides)
        return type(self)((source, target), self.origins[rows])

    def _with_side(self, side: int, parts: Parts) -> Self:
        return type(self)((self.sides[0], parts) if side else (parts, self.sides[1]), self.origins)


def nothing(count: int) -> Ragged:
    return Ragged(np.empty(0, np.int32), np.zeros(count + 1, np.int64))


class Material:
    """Aligned corpus pairs, and the classes of their words. `lexemes` come from `with_twins`."""

    def __init__(
        self, pairs: Tokens, neighbours: Tokens, links: Ragged, lexemes: Lexemes, debris: Ragged
    ) -> None:
        self.pairs, self.neighbours, self.debris = pairs, neighbours, debris
        self.lexemes, self.size = lexemes, len(lexemes) // 3
        self.cuts = _cuts(pairs, links)

        counts, kinds = self.lexemes["counts"], self.lexemes["kind"]
        fewer, more = np.minimum(*counts.T), np.maximum(*counts.T)
        self.frequency = fewer + more
        self.is_word = (kinds == Kind.LETTER) | (kinds == Kind.IDEOGRAPH)
        self.is_number = kinds == Kind.NUMBER
        rare = self.frequency < max(20, 0.0007 * self.frequency.sum())
        self.is_content = self.is_word & rare | self.is_number
        self.is_native = self.is_word & (more > 8 * fewer + 2)

        # Names are words that both sides use alike, and words that nobody knows.
        shared = self.is_word & rare & (fewer > 0.4 * more)
        unknown = self.size + np.flatnonzero(self.is_word[: self.size])
        self.names = [np.flatnonzero(shared), unknown]
        self.numbers = np.flatnonzero(self.is_number[: self.size])
        self.ordinary = pairs.source.values[self.is_content[pairs.source.values]]
        self.symbols = pairs.source.values[kinds[pairs.source.values] == Kind.SYMBOL]

    def count(self, marked: NDArray[np.bool_], rows: Ragged) -> NDArray[np.int64]:
        return rows.sums(marked[rows.values])

    def sentences(self, count: int, random: np.random.Generator) -> Drafts:
        """Whole pairs, with any aligned stretch as the middle."""
        origins = random.integers(len(self.pairs), size=count)
        last = self.cuts.lengths[origins] - 1
        width = 1 + (random.random(count) * 0.6 * last).astype(np.int64)
        start = np.clip(random.integers(-width // 2, last), 0, last - width)
        return self._between(origins, [0 * last, start, start + width, last])

    def phrases(self, count: int, random: np.random.Generator) -> Drafts:
        """A few aligned words from inside a pair."""
        origins = random.integers(len(self.pairs), size=count)
        last = self.cuts.lengths[origins] - 1
        steps = random.geometric([[0.5], [0.6], [0.5]], (3, count)) - [[1], [0], [1]]
        start = random.integers(last)
        bounds = [start - steps[0], start, start + steps[1], start + steps[1] + steps[2]]
        return self._between(origins, [np.clip(bound, 0, last) for bound in bounds])

    def two_sentences(self, count: int, random: np.random.Generator) -> Drafts:
        """A pair as the middle, with another before or after it."""
        origins, others = random.integers(len(self.pairs), size=(2, count))
        return self._around(
            self.pairs.take(origins).sides, self.pairs.take(others).sides, origins, random
        )

    def listings(self, count: int, random: np.random.Generator) -> Drafts:
        """A phrase among names, numbers and symbols that both sides share."""
        phrase = self.phrases(count, random)
        before, after = (self._labels(random.geometric(0.4, count) - 1, random) for _ in range(2))
        source, target = (
            (Ragged.join([before, first]), middle, Ragged.join([last, after]))
            for first, middle, last in phrase.sides
        )
        return Drafts((source, target), phrase.origins)

    def named(self, count: int, random: np.random.Generator) -> Drafts:
        """Names as the middle, beside a phrase or a listing, or by themselves."""
        names = self._labels(random.geometric(0.45, count), random, names_only=True)
        return self._in_context(names, random)

    def numbered(self, count: int, random: np.random.Generator) -> Drafts:
        """A number as the middle, beside a phrase or a listing, or by itself."""
        numbers = random.choice(self.numbers, count).astype(np.int32)
        return self._in_context(Ragged(numbers, np.arange(count + 1)), random)

    def cited(self, count: int, random: np.random.Generator) -> Drafts:
        """A sentence with names and numbers as its middle."""
        return self._inserted(self._labels(random.geometric(0.4, count), random), random)

    def quoting(self, count: int, random: np.random.Generator) -> Drafts:
        """A sentence that keeps a short title, in one of the two languages, on both sides."""
        phrases = self.phrases(count, random)
        titles = Ragged.concatenate([phrases.whole(0), phrases.whole(1)])
        drafts = self._inserted(titles.take(random.integers(2 * count, size=count)), random)
        return drafts.take(drafts.middle(0).lengths < 0.3 * drafts.whole(0).lengths)

    def forget(self, sides: list[Ragged], random: np.random.Generator) -> list[Ragged]:
        """Make the rarer words of half the pairs unknown, as in text from another domain."""
        count = len(sides[0])
        limits = (0.0002 * self.frequency.sum() + 2) ** random.random(count)
        limits *= random.random(count) < 0.5
        forgotten = []
        for side in sides:
            ids = side.values
            unknown = (self.frequency[ids] < limits[side.rows]) & (ids < self.size)
            forgotten.append(Ragged(ids + np.int32(self.size) * unknown, side.offsets))
        return forgotten

    def _between(self, origins: NDArray[np.int64], bounds: list[NDArray[np.int64]]) -> Drafts:
        a, b, c, d = (self.cuts.values[self.cuts.offsets[origins] + bound] for bound in bounds)

        def parts(side: int) -> Parts:
            ids = self.pairs.sides[side].values
            first, middle, last = (
                Ragged.gather(ids, start[:, side], end[:, side])
                for start, end in ((a, b), (b, c), (c, d))
            )
            return first, middle, last

        return Drafts((parts(0), parts(1)), origins)

    def _inserted(self, middle: Ragged, random: np.random.Generator) -> Drafts:
        sentences = self.sentences(len(middle), random)
        source, target = ((Ragged.join([a, b]), middle, c) for a, b, c in sentences.sides)
        return Drafts((source, target), sentences.origins)

    def _in_context(self, middle: Ragged, random: np.random.Generator) -> Drafts:
        context = self.listings(len(middle), random)
        alone = random.random(len(middle)) < 0.15
        wholes = [context.whole(side) for side in range(2)]
        source, target = (whole.keep(~alone[whole.rows]) for whole in wholes)
        return self._around((middle, middle), (source, target), context.origins, random)

    def _around(
        self,
        middles: tuple[Ragged, Ragged],
        others: tuple[Ragged, Ragged],
        origins: NDArray[np.int64],
        random: np.random.Generator,
    ) -> Drafts:
        first = random.random(len(origins)) < 0.6
        source, target = (
            (other.keep(first[other.rows]), middle, other.keep(~first[other.rows]))
            for middle, other in zip(middles, others, strict=True)
        )
        return Drafts((source, target), origins)

    def _labels(
        self, lengths: NDArray[np.int64], random: np.random.Generator, names_only: bool = False
    ) -> Ragged:
        """Rows of tokens that a translator leaves as they are."""
        stocks = [*self.names, self.ordinary, self.numbers, self.symbols]
        shares = np.array([3, 4, 1, 3, 3]) * [len(stock) > 0 for stock in stocks]
        if names_only:
            shares[3:] = 0
        offsets = offsets_of(lengths)
        chosen = random.choice(len(stocks), offsets[-1], p=shares / shares.sum())
        ids = np.empty(offsets[-1], np.int32)
        for number in np.flatnonzero(shares):
            ids[chosen == number] = random.choice(stocks[number], np.sum(chosen == number))
        return Ragged(ids, offsets)


def _cuts(pairs: Tokens, links: Ragged) -> Ragged:
    """For each pair, the (source, target) places that no link crosses, from start to end."""
    offsets = np.stack([side.offsets for side in pairs.sides], axis=1)
    rows = links.rows
    source, target = (links.values + offsets[rows]).T
    lowest_ahead = np.minimum.accumulate(target[::-1])[::-1]
    clear = 1 + np.flatnonzero(
        (rows[1:] == rows[:-1])
        & (source[1:] > source[:-1])
        & (lowest_ahead[1:] > np.maximum.accumulate(target)[:-1])
    )
    inner = np.stack((source[clear], lowest_ahead[clear]), axis=1)
    single = np.arange(len(pairs) + 1)
    return Ragged.join(
        [
            Ragged(offsets[:-1], single),
            Ragged(inner, offsets_of(np.bincount(rows[clear], minlength=len(pairs)))),
            Ragged(offsets[1:], single),
        ]
    )


def with_twins(lexemes: Lexemes) -> Lexemes:
    """Give every word two twins: id + size is spelt alike but unknown to the model, and
    id + 2 * size is a word of some third language."""
    all_three = np.tile(lexemes.view(np.uint8), 3).view(lexemes.dtype)
    twins, foreign = all_three[len(lexemes) :], all_three[2 * len(lexemes) :]
    twins["counts"] = twins["pieces"]["unit"] = 0
    foreign["pieces"]["identity"] ^= 1
    foreign["piece_count"], foreign["roles"] = 1, 0
    # It fits either language about as badly as a word of one fits the other.
    spelling = lexemes["spelling"]
    foreign["spelling"] = (0.75 * np.minimum(*spelling.T) + 0.25 * np.maximum(*spelling.T))[:, None]
    return all_three
