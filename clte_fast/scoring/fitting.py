"""Fitting the default scorer without labels: corpus pairs against synthetic faults."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from clte_fast.alignment import Aligner
from clte_fast.corpus.pairs import Texts
from clte_fast.network import Schedule
from clte_fast.progress import Progress
from clte_fast.ragged import Ragged
from clte_fast.runner import Runner
from clte_fast.scoring.classifier import Examples, Outcome
from clte_fast.scoring.curriculum import CURRICULUM, Lesson, lessons
from clte_fast.scoring.drafts import Material, with_twins
from clte_fast.scoring.faults import DEBRIS
from clte_fast.scoring.plausibility import plausible
from clte_fast.scoring.reader import FeatureReader
from clte_fast.scoring.scorer import Scorer
from clte_fast.scoring.verdicts import allowance
from clte_fast.scoring.word_model import fit_word_model, word_examples
from clte_fast.text import Tokenizer, Tokens
from clte_fast.training.sample import Sample

POOL_PAIRS = 20_000
POOL_TOKENS = 1_000_000
DRAFTS = 120_000
# Long pairs make fewer drafts, since the work grows with the product of the two lengths.
DRAFT_CELLS = 200_000_000
DRAFTS_PER_PAIR = 40
SCHEDULE = Schedule(epochs=5, rate=0.008, decay=0.1, spread=0.08)
TRUST = 0.15
# Faults far outnumber translations among the examples. This weight puts 0.5 where about 95% of
# professional translations from another domain pass.
GOOD_WEIGHT = 3.7
SEED = 0


def fit_scorer(
    sample: Sample, tokenizer: Tokenizer, aligner: Aligner, runner: Runner, progress: Progress
) -> Scorer:
    size = min(POOL_PAIRS, int(POOL_TOKENS / sample.costs.mean() * 1.2))
    chosen = np.arange(len(sample))[-size:]
    both = Tokens.concatenate([sample.tokens.take(np.append(chosen, sample.following(chosen)))])
    debris = tokenizer.encode_texts(Texts.from_strings(DEBRIS), both.words)
    for number in range(100):  # a corpus may have no numbers of its own
        both.words.add(str(number))
    pairs, neighbours = both.take(slice(len(chosen))), both.take(slice(len(chosen), None))

    linked = partial(aligner.links, lexemes=aligner.backoff.describe(both.words, runner))
    links = Ragged.concatenate(list(runner.map(linked, _parts(pairs))))
    reader = FeatureReader.learn(pairs, links, sample.fingerprints, tokenizer, aligner)
    lexemes = reader.describe(both.words, runner)
    unaided = partial(reader.of_training_pairs, lexemes=lexemes)
    mismatched = runner.submit(lambda: unaided(_mismatched(pairs)))
    twinned = runner.submit(partial(with_twins, lexemes))
    kept = plausible(np.concatenate(list(runner.map(unaided, _parts(pairs)))), mismatched())
    material = Material(
        pairs.take(kept), neighbours.take(kept), links.take(kept), twinned(), debris
    )
    return _learn(material, reader, runner, progress)


def _learn(material: Material, reader: FeatureReader, runner: Runner, progress: Progress) -> Scorer:
    """The word model, and then the classifier, whose features depend on it."""
    pairs = material.pairs
    cells = np.mean(pairs.source.lengths * pairs.target.lengths)
    drafts = int(min(DRAFTS, DRAFTS_PER_PAIR * len(pairs), max(DRAFT_CELLS / cells, 4000)))
    plan = lessons(CURRICULUM, drafts, SEED)
    advance = progress.stage("Learning to score", sum(lesson.count for lesson in plan))

    def spoil(lesson: Lesson) -> tuple[Tokens, NDArray[np.int64]]:
        drafts, tokens = lesson.examples(material)
        return tokens, drafts.origins

    # The word model is fitted on one thread, so the others plant the faults meanwhile.
    word_model = runner.submit(
        partial(fit_word_model, word_examples(material, reader.aligner, runner, SEED), SEED)
    )
    spoilt = dict(zip(plan, runner.map(spoil, plan), strict=True))
    origins = np.concatenate([origins for _, origins in spoilt.values()])
    reader = reader.with_word_model(word_model())
    features = partial(reader.of_training_pairs, lexemes=material.lexemes)

    def study(lesson: Lesson) -> NDArray[np.float32]:
        advance(lesson.count)
        return features(spoilt.pop(lesson)[0])

    # Largest first, so that no thread is left with a long lesson at the end.
    by_size = sorted(plan, key=lambda lesson: -lesson.count)
    begun = {lesson: runner.submit(partial(study, lesson)) for lesson in by_size}
    natural = np.concatenate(list(runner.map(features, _parts(pairs))))
    examples = Examples(
        [begun.pop(lesson)() for lesson in plan], [lesson.outcome for lesson in plan], runner
    )
    outcomes = examples.outcomes
    importance = np.where(outcomes == Outcome.TRANSLATION, GOOD_WEIGHT, 1)

    # Real faults look like synthetic ones, so a first classifier finds them among the corpus
    # pairs. The second does without the examples that would be wrong if they are faults.
    first = examples.fit(np.ones(len(outcomes)), SCHEDULE._replace(epochs=1), runner)
    chances = first.probabilities(natural)[:, Outcome.TRANSLATION]
    importance *= (chances > TRUST)[origins] | (outcomes > Outcome.ADDITION)
    translations = natural[chances >= min(TRUST, chances.max())]
    classifier = examples.fit(importance, SCHEDULE, runner)
    return Scorer(reader, classifier.forgiving(allowance(translations)))


def _parts(pairs: Tokens) -> list[Tokens]:
    return [pairs.take(slice(start, start + 1000)) for start in range(0, len(pairs), 1000)]


def _mismatched(pairs: Tokens) -> Tokens:
    """Some of the pairs, each with the target that is next in length to its own."""
    order = np.argsort(pairs.target.lengths[:2000], kind="stable")
    return replace(pairs.take(order), target=pairs.target.take(np.roll(order, 1)))
