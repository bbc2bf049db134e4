"""Scores, spans and links as text, a chunk at a time."""

from clte_fast.corpus import writing
from clte_fast.corpus.pairs import SIDES, Pairs, Texts
from clte_fast.ragged import Ragged
from clte_fast.scores import LABELS, REASONS, Scores

SCORE_HEADER = b"score\tlabel\tforward\tbackward\treason\n"
_LABELS, _REASONS = Texts.from_strings(LABELS), Texts.from_strings(REASONS)


def score_table(scores: Scores, separator: bytes = b"\t") -> bytes:
    columns = [
        writing.decimals(scores.score),
        _LABELS.take(scores.label_code),
        writing.decimals(scores.forward),
        writing.decimals(scores.backward),
        _REASONS.take(scores.reason_code),
    ]
    return writing.lines(columns, separator)


def score_column(scores: Scores) -> bytes:
    return writing.lines([writing.decimals(scores.score)])


def scores_as_json(scores: Scores, spans: tuple[Ragged, Ragged] | None = None) -> bytes:
    """A JSON object per pair: the table's columns, and the spans that the other side lacks."""
    values = {
        "score": writing.json_numbers(scores.score),
        "label": writing.json_strings(_LABELS).take(scores.label_code),
        "forward": writing.json_numbers(scores.forward),
        "backward": writing.json_numbers(scores.backward),
        "reason": writing.json_strings(_REASONS).take(scores.reason_code),
    }
    for side, found in zip(SIDES, spans or (), strict=False):
        values[f"{side}_spans"] = writing.json_couples(found)
    return writing.json_objects(values)


def links_as_json(pairs: Pairs, spans: tuple[Ragged, Ragged], links: Ragged) -> bytes:
    """A JSON object per pair: its tokens as written, their character offsets, and the links."""
    values = {}
    for side, texts, places in zip(SIDES, (pairs.sources, pairs.targets), spans, strict=True):
        values[f"{side}_tokens"] = writing.json_pieces(texts, places)
    for side, places in zip(SIDES, spans, strict=True):
        values[f"{side}_offsets"] = writing.json_couples(places)
    return writing.json_objects(values | {"links": writing.json_couples(links)})
