"""Filtering and reporting from Python."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from clte_fast.cleaning.filtering import write_selected
from clte_fast.cleaning.report import Report, make_report, title_of
from clte_fast.cleaning.rules import Rules
from clte_fast.cleaning.saved_scores import SavedScores
from clte_fast.cleaning.selection import Selection, select
from clte_fast.corpus import Corpus
from clte_fast.corpus.columns import Choice
from clte_fast.corpus.pairs import Column, Pairs
from clte_fast.errors import UsageError
from clte_fast.output import PathLike, check_paths
from clte_fast.progress import Progress
from clte_fast.runner import Runner
from clte_fast.scores import Scores

if TYPE_CHECKING:
    from clte_fast.model import Model


def filter_pairs(
    model: "Model", sources: Column, targets: Column, *, threads: int | None = None, **rules: Any
) -> Selection:
    """Which pairs meet the rules, and why the others do not. The options are those of Rules."""
    chosen, chunks = Rules(**rules), Pairs.from_strings(sources, targets).chunks()
    with Runner(threads if len(chunks) > 1 else 1) as runner:
        selected = select(_scored(model, chunks, runner), chunks, chosen, runner, Progress())
        return Selection.concatenate([selection for _, selection in selected])


def filter_corpus(
    corpus: Corpus,
    outputs: PathLike | Sequence[PathLike],
    *,
    model: "Model | None" = None,
    scores: PathLike | None = None,
    score_column: Choice = None,
    rejects: PathLike | None = None,
    save_scores: PathLike | None = None,
    threads: int | None = None,
    **rules: Any,
) -> dict[str, int]:
    """Stream a corpus's kept records to `outputs`, judging by a model or by saved scores.

    Returns how many pairs were `kept`, and how many were dropped for each reason.
    """
    chosen = Rules(**rules)
    paths = [outputs] if isinstance(outputs, str | os.PathLike) else list(outputs)
    written = [*paths, rejects, save_scores]
    check_paths([*corpus.paths, scores, model.origin if model else None], written)
    with Runner(threads) as runner:
        if model and not scores:
            scored = _scored(model, corpus, runner)
        elif scores and not model:
            scored = SavedScores(scores, score_column, bool(chosen.keep_labels)).beside(corpus)
        else:
            raise UsageError("give either a model or saved scores")
        selected = select(scored, corpus, chosen, runner, Progress())
        return write_selected(corpus, selected, paths, rejects, save_scores)


def report(
    model: "Model",
    sources: Column | Corpus,
    targets: Column | None = None,
    *,
    title: str | None = None,
    threads: int | None = None,
) -> Report:
    """The page about two lists of strings, or about a Corpus, which is streamed."""
    chunks: Iterable[Pairs]
    if isinstance(sources, Corpus):
        chunks, title, languages = sources, title or title_of(sources), sources.languages
    elif targets is None:
        raise TypeError("report() needs sources and targets, or a Corpus")
    else:
        chunks, languages = Pairs.from_strings(sources, targets).chunks(), None
    with Runner(threads) as runner:
        return make_report(_scored(model, chunks, runner), model, title or "Corpus", languages)


def _scored(
    model: "Model", chunks: Iterable[Pairs], runner: Runner
) -> Iterator[tuple[Pairs, Scores]]:
    scorer = model.scorer
    return runner.map(lambda pairs: (pairs, scorer.score(pairs)), chunks)
