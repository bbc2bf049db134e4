"""Fitting the default scorer without labels: corpus pairs against synthetic faults."""

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.features import NAMES, measure
from clte_fast.alignment import Aligner
from clte_fast.corpus.pairs import Texts
from clte_fast.progress import Progress
from clte_fast.ragged import Ragged
from clte_fast.runner import Runner
from clte_fast.sample import Sample
from clte_fast.scoring import faults
from clte_fast.scoring.classifier import Classifier, Outcome
from clte_fast.scoring.drafts import Material
from clte_fast.scoring.reader import FeatureReader
from clte_fast.scoring.scorer import Scorer
from clte_fast.text import MAX_TOKENS, Tokenizer, Tokens

# How many pairs of each kind are drafted, in hundredths of the whole. An omission on the source
# side counts as an addition.
CURRICULUM = {
    (faults.leave, Outcome.TRANSLATION): {
        "sentences": 22, "phrases": 8, "listings": 8, "named": 5, "numbered": 2, "two_sentences": 1,
    },
    (faults.omit, Outcome.OMISSION): {
        "sentences": 7, "phrases": 2, "listings": 1, "named": 1, "two_sentences": 2,
    },
    (faults.truncate, Outcome.OMISSION): {"sentences": 4},
    (faults.replace, Outcome.MISMATCH): {"sentences": 5, "phrases": 4, "listings": 5, "named": 4},
    (faults.shuffle, Outcome.MISMATCH): {"sentences": 2, "phrases": 2, "listings": 1},
    (faults.confuse, Outcome.MISMATCH): {"sentences": 1.5},
    (faults.drift, Outcome.MISMATCH): {"sentences": 1.5},
    (faults.unnegate, Outcome.MISMATCH): {"sentences": 6},
    (faults.copy, Outcome.UNTRANSLATED): {"sentences": 1, "phrases": 1, "listings": 1},
    (faults.half_translate, Outcome.UNTRANSLATED): {"sentences": 3},
    (faults.swap, Outcome.WRONG_LANGUAGE): {"sentences": 0.7, "phrases": 0.5},
    (faults.same_language, Outcome.WRONG_LANGUAGE): {"sentences": 0.5, "listings": 0.5},
    (faults.third_language, Outcome.WRONG_LANGUAGE): {"sentences": 1.5, "listings": 1},
    (faults.renumber, Outcome.NUMBERS): {"sentences": 6, "numbered": 2},
    (faults.litter, Outcome.MARKUP): {"sentences": 0.7, "phrases": 0.3},
}  # fmt: skip
DEBRIS = [
    "<b>",
    "</b>",
    "<br />",
    "<p>",
    "</p>",
    "</span></div>",
    '<a href="index.html">',
    "</a>",
    '<td class="left">',
    "<li>",
    "{0}",
    "{{name}}",
    "<font size=2>",
    "</i>",
    '<img src="logo.png" alt="">',
    '<g id="1">',
    "</g>",
    '<x id="2"/>',
]
POOL_PAIRS = 20_000
DRAFTS = 80_000
STEPS = 250_000
MEMBERS = 2
TRUST = 0.15
GOOD_WEIGHT = 1.5
SEED = 0


def fit_scorer(
    sample: Sample, tokenizer: Tokenizer, aligner: Aligner, runner: Runner, progress: Progress
) -> Scorer:
    chosen = np.arange(len(sample))[-POOL_PAIRS:]
    both = Tokens.concatenate([sample.tokens.take(np.append(chosen, sample.following(chosen)))])
    pairs, neighbours = both.take(slice(len(chosen))), both.take(slice(len(chosen), None))
    reader = FeatureReader.learn(both, sample.fingerprints, tokenizer, aligner)
    return Scorer(reader, fit_classifier(reader, pairs, neighbours, runner, progress))


def fit_classifier(
    reader: FeatureReader, pairs: Tokens, neighbours: Tokens, runner: Runner, progress: Progress
) -> Classifier:
    """`pairs` are training pairs, and `neighbours` those that follow them in the corpus."""
    words = pairs.words
    debris = reader.tokenizer.encode_texts(Texts.from_strings(DEBRIS), words)
    for number in range(100):
        words.add(str(number))
    lexemes = reader.describe(words)
    aligner = reader.aligner

    def read(rows: slice):
        batch = aligner.batch(pairs.take(rows), lexemes)
        return measure(batch, np.ones(len(pairs.refused[rows]), np.uint8), True)

    parts = list(runner.map(read, (slice(k, k + 2000) for k in range(0, len(pairs), 2000))))
    natural = np.concatenate([part[0] for part in parts])
    links = Ragged.concatenate([Ragged(*part[1]) for part in parts])
    plausible = np.flatnonzero(_plausible(natural))
    natural = natural[plausible]
    material = Material(
        pairs.take(plausible), neighbours.take(plausible), links.take(plausible), lexemes, debris
    )

    scale = min(DRAFTS, 30 * len(pairs)) / 200
    lessons = [
        (fault, outcome, kind, side, round(share * scale))
        for (fault, outcome), shares in CURRICULUM.items()
        for kind, share in shares.items()
        for side in range(2)
    ]

    def examples(number: int):
        fault, outcome, kind, side, count = lessons[number]
        random = np.random.default_rng([SEED, number])
        drafts = fault(getattr(material, kind)(count, random), side, material, random)
        sides = material.forget([drafts.whole(0), drafts.whole(1)], random)
        lengths = np.array([side.lengths for side in sides])
        usable = (lengths.min(axis=0) > 0) & (lengths.max(axis=0) <= MAX_TOKENS)
        tokens = Tokens(words, *sides, np.zeros(len(drafts), np.uint8)).take(usable)
        rows = measure(aligner.batch(tokens, material.lexemes), np.ones(len(tokens), np.uint8))
        if outcome == Outcome.OMISSION and side == 0:
            outcome = Outcome.ADDITION
        return rows, np.full(len(rows), outcome, np.uint8), drafts.origins[usable]

    made = list(runner.map(examples, range(len(lessons))))
    rows, outcomes, origins = (np.concatenate(column) for column in zip(*made, strict=True))
    good = outcomes == Outcome.TRANSLATION
    importance = np.where(good, GOOD_WEIGHT, 1).astype(np.float32)

    # Real faults look like synthetic ones, so a first classifier finds them among the corpus
    # pairs. Whatever was made from those is left out of the second.
    first = Classifier.fit(rows, outcomes, importance, runner, 1, STEPS // 3)
    trusted = first.probabilities(natural)[:, Outcome.TRANSLATION] > TRUST
    importance *= trusted[origins] | (outcomes > Outcome.ADDITION)
    return Classifier.fit(rows, outcomes, importance, runner, MEMBERS, STEPS)


def _plausible(features: NDArray[np.float32]) -> NDArray[np.bool_]:
    """The pairs that show no fault which is plain without a classifier."""
    column = dict(zip(NAMES, features.T, strict=True))
    faulty = column["numbers_changed"] > 0.5
    for side in ("source", "target"):
        faulty |= (column[f"{side}_foreign"] > 0.25) | (column[f"{side}_markup"] > 1)
    return ~faulty
