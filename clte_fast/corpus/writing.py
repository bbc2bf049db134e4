"""Results as text, a chunk at a time."""

import json
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from clte_fast._core import rows
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.ragged import Ragged
from clte_fast.scores import LABELS, REASONS, Scores

SCORE_HEADER = b"score\tlabel\tforward\tbackward\treason\n"
_LABELS, _REASONS = Texts.from_strings(LABELS), Texts.from_strings(REASONS)


def decimals(numbers: NDArray[np.float32]) -> Texts:
    data, offsets = rows.decimals(np.asarray(numbers, np.float32))
    return Texts(data, offsets[:-1], offsets[1:])


def score_table(scores: Scores) -> bytes:
    return rows.join(
        [
            decimals(scores.score),
            _LABELS.take(scores.label_code),
            decimals(scores.forward),
            decimals(scores.backward),
            _REASONS.take(scores.reason_code),
        ]
    )


def score_column(scores: Scores) -> bytes:
    return rows.join([decimals(scores.score)])


def appended(pairs: Pairs, scores: Scores) -> bytes:
    """Each record as it was read, or else the two sides with tabs escaped, and then its score."""
    if pairs.records is not None:
        return rows.join([pairs.records, decimals(scores.score)])
    return rows.join([pairs.sources, pairs.targets, decimals(scores.score)], escape=True)


def links_as_json(pairs: Pairs, spans: tuple[Ragged, Ragged], links: Ragged) -> bytes:
    """A JSON object per pair: its tokens as written, their character offsets, and the links."""

    def line(source: str, target: str, *arrays: NDArray[np.int32]) -> str:
        source_spans, target_spans, found = (array.tolist() for array in arrays)
        record = {
            "source_tokens": [source[start:end] for start, end in source_spans],
            "target_tokens": [target[start:end] for start, end in target_spans],
            "source_offsets": source_spans,
            "target_offsets": target_spans,
            "links": found,
        }
        return json.dumps(record, ensure_ascii=False) + "\n"

    columns = zip(pairs.sources, pairs.targets, *spans, links, strict=True)
    return "".join(starmap(line, columns)).encode()
