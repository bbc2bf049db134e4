"""From a corpus to a model."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from clte_fast.alignment import ALIGNERS
from clte_fast.alignment.em import RECIPES, Trainer
from clte_fast.corpus.pairs import Pairs
from clte_fast.errors import DataError, UsageError
from clte_fast.model import Model
from clte_fast.model_file import Section
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.sample import Sample, draw_sample
from clte_fast.scoring.fitting import fit_scorer
from clte_fast.screening import in_their_languages
from clte_fast.text import Tokenizer, Tokens
from clte_fast.text.backoff import Backoff

MIN_PAIRS = 500


def train_model(
    chunks: Iterable[Pairs],
    runner: Runner,
    progress: Progress,
    languages: tuple[str, str] | None = None,
    aligners: Sequence[str] = (),
    scorer: bool = True,
) -> Model:
    """The first of `aligners` becomes the model's default; the scorer adds `joint`.

    Leaving a part out does not change the others, so a command trains only what it will use.
    """
    aligners = list(dict.fromkeys([*aligners, *["joint"] * (scorer or not aligners)]))
    if unknown := set(aligners) - set(ALIGNERS):
        raise UsageError(f"unknown aligner {unknown.pop()!r}; choose from {', '.join(ALIGNERS)}")
    tokenizer = Tokenizer()
    sample, read = draw_sample(chunks, tokenizer, runner, progress)
    _require_enough(sample, read)
    sample = sample.take(in_their_languages(sample.tokens, tokenizer.kinds(sample.tokens.words), runner))
    # Numbering the words anew makes the model the same however the corpus was cut into chunks.
    sample = replace(sample, tokens=Tokens.concatenate([sample.tokens]))
    backoff = Backoff.learn(sample.tokens, tokenizer)
    lexemes = backoff.describe(sample.tokens.words)

    about = {"languages": languages, "aligner": aligners[0], "pairs": len(sample)}
    sections = {
        "about": Section({}, about),
        "alphabet": tokenizer.section,
        "words": backoff.section,
    }
    for name in aligners:
        aligner = Trainer(RECIPES[name], sample.tokens, lexemes, backoff).train(runner, progress)
        sections[f"aligner/{name}"] = aligner.section
        if scorer and name == "joint":
            sections["scorer"] = fit_scorer(sample, tokenizer, aligner, runner, progress).section
    return Model(sections)


def _require_enough(sample: Sample, read: int) -> None:
    if len(sample) < MIN_PAIRS:
        raise DataError(
            f"too few pairs to learn from: {len(sample):,} of the {read:,} read are distinct and "
            f"usable, and training needs at least {MIN_PAIRS:,}. Train on a larger corpus of the "
            "same languages (clte train CORPUS -o MODEL) and pass it with -m MODEL, or add more "
            "pairs to this one"
        )
