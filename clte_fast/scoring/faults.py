"""Synthetic faults. Each spoils one side of some drafts, and returns those that it truly spoilt."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from clte_fast._core.features import NEGATION
from clte_fast.ragged import Ragged
from clte_fast.scoring.drafts import Drafts, Material, nothing

Fault = Callable[[Drafts, int, Material, Generator], Drafts]

# A change to less of a side's content words than this is not taught as a fault.
LEAST_SHARE = 0.06
DEBRIS = [
    *("<b>", "</b>", "<br />", "<p>", "</p>", "<li>", "</i>", "</a>", "</span></div>", "</g>"),
    *('<a href="index.html">', '<td class="left">', '<img src="logo.png" alt="">'),
    *("<font size=2>", '<g id="1">', '<x id="2"/>', "{0}", "{{name}}"),
]


def leave(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    return drafts


def omit(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    lost = material.count(material.is_content, drafts.middle(1 - side))
    whole = material.count(material.is_content, drafts.whole(1 - side))
    return drafts.with_middle(side, nothing(len(drafts))).take(lost > LEAST_SHARE * whole)


def truncate(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    """Cut anywhere, whatever the links say."""
    whole = drafts.whole(side)
    lost = np.ceil(whole.lengths * random.uniform(0.25, 0.6, len(drafts)))
    start = (whole.lengths - lost) * np.clip(random.uniform(-0.5, 2, len(drafts)), 0, 1)
    places = np.arange(len(whole.values)) - (whole.offsets[:-1] + start.round())[whole.rows]
    kept = whole.keep((places < 0) | (places >= lost[whole.rows]))
    return drafts.with_whole(side, kept).take(lost >= 3)


def replace(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    """Another middle of like length: a near duplicate."""
    middle = drafts.middle(side)
    other = middle.take(_next_by(middle.lengths + 2 * random.random(len(drafts))))
    says = np.minimum(*(material.count(material.is_content, part) for part in (middle, other)))
    whole = material.count(material.is_content, drafts.whole(side))
    spoilt = (says > LEAST_SHARE * whole) & _differ(middle, other)
    return drafts.with_middle(side, other).take(spoilt)


def shuffle(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    """An unrelated sentence, mostly of like length."""
    whole = drafts.whole(side)
    return _exchange(drafts, side, np.log(whole.lengths + 1) + random.normal(0, 0.2, len(drafts)))


def confuse(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    """Another sentence with the same uncommon word."""
    whole = drafts.whole(side)
    topical = np.where(material.is_content[whole.values], whole.values, material.size)
    return _exchange(drafts, side, np.minimum.reduceat(topical, whole.offsets[:-1]))


def drift(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    """The next line of the corpus."""
    other = material.neighbours.sides[side].take(drafts.origins)
    return drafts.with_whole(side, other).take(_differ(other, drafts.whole(side)))


def copy(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    other = drafts.whole(1 - side)
    return drafts.with_whole(side, other).take(_in_a_language(other, material, 2))


def half_translate(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    other = drafts.middle(1 - side)
    large = other.lengths > 0.3 * drafts.whole(1 - side).lengths
    return drafts.with_middle(side, other).take(large & _in_a_language(other, material, 3))


def swap(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    swapped = Drafts(drafts.sides[::-1], drafts.origins)
    return swapped.take(_in_a_language(drafts.whole(side), material, 2))


def same_language(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    """Other text in the opposite side's language."""
    other = drafts.whole(1 - side)
    other = other.take(_next_by(other.lengths))
    return drafts.with_whole(side, other).take(_in_a_language(other, material, 2))


def third_language(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    """A related language shares some words, so some are kept."""
    whole = drafts.whole(side)
    share = random.uniform(0.55, 1, len(drafts))[whole.rows]
    changed = material.is_native[whole.values] & (random.random(len(share)) < share)
    foreign = Ragged(whole.values + np.int32(2 * material.size) * changed, whole.offsets)
    return drafts.with_whole(side, foreign).take(whole.sums(changed) >= 3)


def renumber(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    whole = drafts.whole(side)
    numbers = material.is_number[whole.values]
    share = 1.2 / np.maximum(whole.sums(numbers), 1)
    changed = numbers & (random.random(len(numbers)) < share[whole.rows])
    ids = whole.values.copy()
    ids[changed] = random.choice(material.numbers, changed.sum())
    other = Ragged(ids, whole.offsets)
    return drafts.with_whole(side, other).take(_differ(whole, other))


def unnegate(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    negations = [material.lexemes["roles"] & NEGATION << each > 0 for each in (side, 1 - side)]
    whole = drafts.whole(side)
    negated = material.count(negations[0], whole) * material.count(
        negations[1], drafts.whole(1 - side)
    )
    return drafts.with_whole(side, whole.keep(~negations[0][whole.values])).take(negated > 0)


def litter(drafts: Drafts, side: int, material: Material, random: Generator) -> Drafts:
    before, after = random.integers(len(material.debris), size=(2, len(drafts)))
    after = material.debris.take(after)
    after = after.keep((random.random(len(drafts)) < 0.6)[after.rows])
    middle = Ragged.join([material.debris.take(before), drafts.middle(side), after])
    return drafts.with_middle(side, middle)


def _next_by(keys: NDArray[np.number]) -> NDArray[np.int64]:
    """For each row, the one that follows it in the order of the keys."""
    order = np.argsort(keys, kind="stable")
    following = np.empty_like(order)
    following[order] = np.roll(order, -1)
    return following


def _exchange(drafts: Drafts, side: int, keys: NDArray[np.number]) -> Drafts:
    whole = drafts.whole(side)
    donors = _next_by(keys)
    other = whole.take(donors)
    spoilt = _differ(whole, other) & (drafts.origins != drafts.origins[donors])
    return drafts.with_whole(side, other).take(spoilt)


def _differ(first: Ragged, second: Ragged) -> NDArray[np.bool_]:
    return np.not_equal(first.sums(first.values), second.sums(second.values))


def _in_a_language(rows: Ragged, material: Material, least: int) -> NDArray[np.bool_]:
    return material.count(material.is_native, rows) >= least
