"""The two ways to get a model."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from clte_fast.corpus import Corpus
from clte_fast.corpus.pairs import Column, Pairs
from clte_fast.errors import UsageError
from clte_fast.model import Model
from clte_fast.model_file import ModelFile
from clte_fast.output import PathLike
from clte_fast.progress import Progress
from clte_fast.runner import Runner

if TYPE_CHECKING:
    from clte_fast.syntax.trees import Parses


def load(path: PathLike) -> Model:
    """Map a model file into memory."""
    return Model(ModelFile(path), os.fspath(path))


def train(
    sources: Column | Corpus,
    targets: Column | None = None,
    *,
    languages: tuple[str, str] | None = None,
    aligners: Sequence[str] = (),
    dictionary: PathLike | None = None,
    trees: "tuple[Parses, Parses] | None" = None,
    treebank: PathLike | None = None,
    model: Model | None = None,
    threads: int | None = None,
) -> Model:
    """Learn a language pair from two lists of strings, or from a Corpus, which is streamed.

    `dictionary` is a word list to start from, and `model` an earlier model to go on from. The
    pairs' `trees`, or a `treebank`, teach the syntactic methods.
    """
    from clte_fast.lexicon import read_word_list
    from clte_fast.training.fresh import train_model
    from clte_fast.training.updating import update_model

    chunks: Iterable[Pairs]
    if isinstance(sources, Corpus) and targets is None and trees is None:
        chunks = sources
    elif isinstance(sources, Corpus) or targets is None:
        raise UsageError("train takes sources and targets, with or without trees, or a Corpus")
    else:
        chunks = Pairs.from_strings(sources, targets, trees).chunks()
    if model and (aligners or languages):
        raise UsageError("a model goes on training with its own aligners and languages")
    words = read_word_list(dictionary) if dictionary else None
    with Runner(threads) as runner:
        if model is None:
            model = train_model(chunks, runner, Progress(), languages, aligners, word_list=words)
        else:
            model = update_model(model, chunks, runner, Progress(), words)
    if trees is None and treebank is None:
        return model
    from clte_fast.syntax.training import train_nodes

    return model.with_sections(train_nodes(model, None if treebank else chunks, treebank))
