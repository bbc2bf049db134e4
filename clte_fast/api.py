"""The two ways to get a model."""

import os
from collections.abc import Sequence

from clte_fast.corpus import Corpus
from clte_fast.corpus.pairs import Column, Pairs
from clte_fast.model import Model
from clte_fast.model_file import ModelFile
from clte_fast.output import PathLike
from clte_fast.progress import Progress
from clte_fast.runner import Runner


def load(path: PathLike) -> Model:
    """Map a model file into memory."""
    return Model(ModelFile(path), os.fspath(path))


def train(
    sources: Column | Corpus,
    targets: Column | None = None,
    *,
    languages: tuple[str, str] | None = None,
    aligners: Sequence[str] = (),
    threads: int | None = None,
) -> Model:
    """Learn a language pair from two lists of strings, or from a Corpus, which is streamed."""
    from clte_fast.training import train_model

    if isinstance(sources, Corpus):
        chunks, languages = iter(sources), languages or sources.languages
    elif targets is None:
        raise TypeError("train() needs sources and targets, or a Corpus")
    else:
        chunks = iter(Pairs.from_strings(sources, targets).chunks())
    with Runner(threads) as runner:
        return train_model(chunks, runner, Progress(), languages, aligners)
