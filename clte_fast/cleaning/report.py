"""The report: one HTML page that needs nothing else, whatever the size of the corpus.

Corpus text reaches the page only as JSON, which the script puts into text nodes. The page's
content security policy lets nothing else run or load.
"""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import chain
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import numpy as np

from clte_fast import __version__
from clte_fast.cleaning.glossary import LABEL_MEANINGS, REASON_MEANINGS
from clte_fast.cleaning.survey import Example, Survey
from clte_fast.corpus import Corpus
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.output import PathLike, open_output
from clte_fast.scores import LABELS, REASONS, Reason, Scores
from clte_fast.scoring.explanation import Explanation

if TYPE_CHECKING:
    from clte_fast.model import Model

SHOWN_CHARACTERS = 600
SHOWN_TOKENS = 120


@dataclass(frozen=True)
class Report:
    html: str

    def save(self, path: PathLike | None) -> None:
        with open_output(path) as out:
            out.write(self.html.encode(errors="replace"))

    def __repr__(self) -> str:
        return f"<Report of {len(self.html):,} characters>"


def title_of(corpus: Corpus) -> str:
    """Without folders, which are nothing to whoever is sent the page."""
    names = ("standard input" if path == "-" else PurePath(path).name for path in corpus.paths)
    return " and ".join(names)


def make_report(
    scored: Iterable[tuple[Pairs, Scores]],
    model: "Model",
    title: str,
    languages: tuple[str, str] | None,
) -> Report:
    """The model explains the few pairs that are shown."""
    import jinja2

    survey = Survey()
    for pairs, scores in scored:
        survey.add(pairs, scores)
    assets = files(__package__) / "page"
    page, style, script = (
        (assets / f"report.{suffix}").read_text("utf-8") for suffix in ("html", "css", "js")
    )
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters["number"] = "{:,}".format
    html = environment.from_string(page).render(
        title=title,
        version=__version__,
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        runs=survey.runs.longest,
        data={
            "size": survey.size,
            "sides": languages or model.languages or ("source", "target"),
            "counts": survey.labels.sum(axis=0).tolist(),
            "words": survey.words.tolist(),
            "labels": _rows(LABELS, survey.labels, LABEL_MEANINGS),
            "reasons": _rows(REASONS, survey.reasons, REASON_MEANINGS),
            "stretch": survey.stretch,
            "positions": survey.positions.tolist(),
            "worst": _explained(model, [*chain(*survey.worst.groups)]),
            "typical": _explained(model, [*chain(*survey.typical.groups)]),
        },
    )
    return Report(html)


def _rows(names: Any, table: Any, meanings: dict[str, str]) -> list[dict[str, Any]]:
    """The rows that count anything, commonest first."""
    return [
        {"name": names[k], "meaning": meanings[names[k]], "total": total, "bins": table[k].tolist()}
        for k in np.argsort(-table.sum(axis=1), kind="stable")
        if k and (total := int(table[k].sum()))
    ]


def _explained(model: "Model", examples: Sequence[Example]) -> list[dict[str, Any]]:
    pairs = Pairs(
        Texts.from_bytes([example.source for example in examples]),
        Texts.from_bytes([example.target for example in examples]),
    )
    bad = np.array([example.reason_code == Reason.BAD_LINE for example in examples], np.bool_)
    found = model.scorer.explain(replace(pairs, bad=bad))
    return [_shown(found[k], example.row) for k, example in enumerate(examples)]


def _shown(pair: Explanation, row: int) -> dict[str, Any]:
    source = _side(pair.source, pair.source_tokens, pair.source_spans)
    target = _side(pair.target, pair.target_tokens, pair.target_spans)
    sizes = len(source["tokens"]), len(target["tokens"])
    return {
        "number": row + 1,
        "score": pair.score,
        "label": pair.label,
        "reason": pair.reason,
        "sides": [source, target],
        "links": [(i, j) for i, j in pair.links if i < sizes[0] and j < sizes[1]],
    }


def _side(text: str, tokens: list[tuple[int, int]], spans: list[tuple[int, int]]) -> dict[str, Any]:
    end = min(SHOWN_CHARACTERS, tokens[SHOWN_TOKENS][0] if tokens[SHOWN_TOKENS:] else len(text))
    return {
        "text": text[:end],
        "cut": end < len(text),
        "tokens": [token for token in tokens if token[1] <= end],
        "spans": [(start, min(stop, end)) for start, stop in spans if start < end],
    }
