"""From a model and new pairs to a model that knows both. The earlier corpus is not needed."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from clte_fast.alignment.continuation import Continuation
from clte_fast.alignment.em import RECIPES
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import UsageError
from clte_fast.lexicon import WordList
from clte_fast.lexicon.extending import extend_lexicon
from clte_fast.model import Model
from clte_fast.model_file import Section
from clte_fast.progress import Progress
from clte_fast.ragged import Ragged
from clte_fast.runner import Runner
from clte_fast.scoring.fitting import POOL_PAIRS, fit_scorer
from clte_fast.text import Tokens, Vocabulary
from clte_fast.text.backoff import Backoff
from clte_fast.training.sample import draw_sample


def update_model(
    model: Model,
    chunks: Iterable[Pairs],
    runner: Runner,
    progress: Progress,
    word_list: WordList | None = None,
) -> Model:
    """Pairs that the model has already learnt from do not count again."""
    names = [name.removeprefix("aligner/") for name in model.sections if "aligner/" in name]
    if stuck := sorted(set(names) - set(RECIPES)):
        raise UsageError(
            f"{model.origin} holds the aligner {stuck[0]}, which cannot go on training; "
            "train a new model on the old and the new pairs together"
        )
    if word_list:
        model = model.lexicon.with_words(word_list, progress)
    tokenizer, scorer = model.tokenizer, model.sections["scorer"]
    sample, _ = draw_sample(chunks, tokenizer, runner, progress)
    sample = sample.take(model.scorer.reader.seen(sample.tokens) == 0)
    if not len(sample):
        progress.note("The model has already learnt from every usable pair; it is unchanged.")
        return model

    # Earlier words keep their ids, so that what other sections say of them still holds.
    words = Vocabulary.from_arrays(*model.lexicon.words.arrays())
    tokens = Tokens.concatenate([sample.tokens], words)
    sample = replace(sample, tokens=tokens)
    backoff = Backoff.learn(tokens, tokenizer, model.backoff)
    lexemes = backoff.describe(words, runner)

    about = model.about
    sections = {
        "about": replace(about, pairs=about.pairs + len(sample)).section,
        "words": backoff.section,
    }
    for name in names:
        earlier = model.aligner(name), about.pairs
        trainer = Continuation(*earlier, RECIPES[name], tokens, lexemes, backoff)
        aligner = trainer.train(runner, progress)
        sections[f"aligner/{name}"] = aligner.section
        if name == "joint":
            sections |= extend_lexicon(model, tokens, Ragged.concatenate(trainer.links))
            # A classifier fitted on a few new pairs would be worse than the one at hand.
            arrays = dict(scorer.arrays)
            if len(sample) >= min(about.pairs, POOL_PAIRS):
                arrays |= fit_scorer(sample, tokenizer, aligner, runner, progress).section.arrays
            arrays["fingerprints"] = np.union1d(scorer.arrays["fingerprints"], sample.fingerprints)
            sections["scorer"] = Section(arrays)
    return Model({**model.sections, **sections})
