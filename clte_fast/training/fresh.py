"""From a corpus to a new model."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from clte_fast.alignment import ALIGNERS, make_trainer
from clte_fast.alignment.em import WARM_UP_PAIRS
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.lexicon import WordList
from clte_fast.lexicon.training import learn_lexicon
from clte_fast.model import About, Model
from clte_fast.model_file import Section
from clte_fast.progress import Progress
from clte_fast.ragged import Ragged
from clte_fast.runner import Runner
from clte_fast.scoring.fitting import fit_scorer
from clte_fast.text import Tokenizer, Tokens
from clte_fast.text.backoff import Backoff
from clte_fast.training.sample import Sample, draw_sample

MIN_PAIRS = 500


def train_model(
    chunks: Iterable[Pairs],
    runner: Runner,
    progress: Progress,
    languages: tuple[str, str] | None = None,
    aligners: Sequence[str] = (),
    scorer: bool = True,
    word_list: WordList | None = None,
) -> Model:
    """The first of `aligners` becomes the model's default; `scorer` adds the default scorer,
    the `joint` aligner that it needs, and the dictionaries.

    Leaving a part out does not change the others, so a command trains only what it will use.
    """
    aligners = list(dict.fromkeys([*aligners, *["joint"] * (scorer or not aligners)]))
    if unknown := set(aligners) - set(ALIGNERS):
        raise UsageError(f"unknown aligner {unknown.pop()!r}; choose from {', '.join(ALIGNERS)}")
    tokenizer = Tokenizer()
    sample, read = draw_sample(chunks, tokenizer, runner, progress)
    _require_enough(sample, read)
    lessons, genuine = sample.tokens, None
    if word_list:
        lessons, genuine = _seeded(sample.tokens, word_list, tokenizer)
        sample = replace(sample, tokens=lessons.take(genuine))
    backoff = Backoff.learn(lessons, tokenizer, runner=runner)
    lexemes = backoff.describe(lessons.words, runner)

    # A file's header may name the languages, so they are asked for only now.
    languages = languages or getattr(chunks, "languages", None)
    sections = {
        "about": About(languages, aligners[0], len(sample)).section,
        "alphabet": tokenizer.section,
        "words": backoff.section,
    }
    for name in aligners:
        if scorer and name == "joint":
            trainer = make_trainer(name, lessons, lexemes, backoff, keep_links=True)
            aligner = trainer.train(runner, progress)
            lexicon = runner.submit(partial(_lexicon, sample.tokens, trainer.links, genuine))
            del trainer
            sections["scorer"] = fit_scorer(sample, tokenizer, aligner, runner, progress).section
            sections |= lexicon()
        else:
            aligner = make_trainer(name, lessons, lexemes, backoff).train(runner, progress)
        sections[f"aligner/{name}"] = aligner.section
    model = Model(sections)
    return model.lexicon.with_words(word_list, progress) if word_list and scorer else model


def _lexicon(
    sample: Tokens, parts: list[Ragged], genuine: NDArray[np.bool_] | None
) -> dict[str, Section]:
    links = Ragged.concatenate(parts)
    parts.clear()  # they are as large as the sample
    return learn_lexicon(sample, links if genuine is None else links.take(genuine))


def _seeded(
    sample: Tokens, word_list: WordList, tokenizer: Tokenizer
) -> tuple[Tokens, NDArray[np.bool_]]:
    """The sample with the list's entries among its first pairs, and which pairs are its own."""
    counts = np.stack([side.counts(len(sample.words)) for side in sample.sides], axis=1)
    seeds = tokenizer.encode(word_list.seeds(tokenizer, sample.words, counts.astype(np.float32)))
    parts = [
        sample.take(slice(WARM_UP_PAIRS // 2)),
        seeds,
        sample.take(slice(WARM_UP_PAIRS // 2, None)),
    ]
    return Tokens.concatenate(parts), np.repeat([True, False, True], list(map(len, parts)))


def _require_enough(sample: Sample, read: int) -> None:
    if len(sample) < MIN_PAIRS:
        raise DataError(
            f"too few pairs to learn from: {len(sample):,} of the {read:,} read are distinct and "
            f"usable, and training needs at least {MIN_PAIRS:,}. Train on a larger corpus of the "
            "same languages (clte train CORPUS -o MODEL) and pass it with -m MODEL, or add more "
            "pairs to this one"
        )
