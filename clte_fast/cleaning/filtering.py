"""Writing what a filter keeps, and what it rejects."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from clte_fast.cleaning.rules import CAUSES
from clte_fast.cleaning.selection import Selection
from clte_fast.corpus import Corpus, composing, results, writing
from clte_fast.corpus.formats import format_of_path
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.output import PathLike, open_outputs
from clte_fast.scores import LABELS

REJECTS_HEADER = ("pair", "score", "label", "reason", "source", "target")
_LABELS, _CAUSES = Texts.from_strings(LABELS), Texts.from_strings(CAUSES)


def write_selected(
    corpus: Corpus,
    selected: Iterable[tuple[Pairs, Selection]],
    outputs: Sequence[PathLike | None],
    rejects: PathLike | None = None,
    save_scores: PathLike | None = None,
) -> dict[str, int]:
    """Returns how many pairs were `kept`, and then how many were dropped for each reason."""
    counts: Counter[str] = Counter()
    separator = b"," if format_of_path(save_scores) == "csv" else b"\t"
    tables = {role: path for role, path in (("rejects", rejects), ("scores", save_scores)) if path}
    with open_outputs([*tables.values()]) as streams, corpus.open_records(outputs) as kept:
        rejected, saved = map(dict(zip(tables, streams, strict=True)).get, ("rejects", "scores"))
        if rejected:
            header = [Texts.from_strings(name) for name in REJECTS_HEADER]
            rejected.write(composing.table(header, rejects))
        if saved:
            saved.write(results.SCORE_HEADER.replace(b"\t", separator))
        for pairs, selection in selected:
            kept.write(pairs.take(selection.keep))
            if rejected:
                rejected.write(composing.table(_rejects(pairs, selection, counts.total()), rejects))
            if saved:
                saved.write(results.score_table(selection.scores, separator))
            counts.update(selection.counts)
        for stream in streams:
            stream.flush()  # a full disk must show before the kept pairs take their place
    return {"kept": counts.pop("kept", 0), **dict(counts.most_common())}


def _rejects(pairs: Pairs, selection: Selection, pairs_before: int) -> list[Texts]:
    rows = np.flatnonzero(~selection.keep)
    numbers = (pairs_before + 1 + rows).astype(np.bytes_)
    starts = np.arange(len(rows)) * numbers.itemsize
    return [
        Texts(numbers.tobytes(), starts, starts + np.strings.str_len(numbers)),
        writing.decimals(selection.scores.score[rows]),
        _LABELS.take(selection.scores.label_code[rows]),
        _CAUSES.take(selection.reason_code[rows]),
        pairs.sources.take(rows),
        pairs.targets.take(rows),
    ]
