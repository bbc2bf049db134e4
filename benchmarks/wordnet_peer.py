"""NLTK's WordNet measures over word pairs: the peer in the benchmark, and the tests' oracle."""

import math
import random
from functools import cache

from nltk.corpus import wordnet, wordnet_ic


@cache
def content(name):
    return wordnet_ic.ic(f"ic-{name}.dat")


def of_senses(a, b, measure, counts):
    if measure == "lch":
        return a.lch_similarity(b) / math.log(2 * {"n": 19, "v": 13}[a.pos()])
    if measure == "wup":
        return a.wup_similarity(b)
    try:
        return getattr(a, f"{measure}_similarity")(b, content(counts))
    except ZeroDivisionError:  # Lin of the root with itself
        return 1


def similarity(first, second, measure, counts="bnc"):
    values = (
        of_senses(a, b, measure, counts)
        for part in "nv"
        for a in wordnet.synsets(first, part)
        for b in wordnet.synsets(second, part)
    )
    return max(0, max(values, default=0))


def word_pairs(count, seed=0):
    """Pairs of nouns and pairs of verbs, drawn evenly from WordNet's lemmas."""
    rng = random.Random(seed)
    lemmas = [sorted(wordnet.all_lemma_names(part)) for part in "nv"]
    return [rng.choices(lemmas[k % 2], k=2) for k in range(count)]
