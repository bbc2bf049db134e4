"""Metrics as tables of text."""

from collections.abc import Mapping, Sequence

from clte_fast.evaluation import thesis
from clte_fast.evaluation.metrics import MEASURES, Metrics
from clte_fast.evaluation.parallel import Acceptance
from clte_fast.evaluation.stages import Cost

Results = Mapping[str, Metrics]
Curves = Mapping[str, Mapping[int, Metrics]]


def measures_table(results: Results, measures: Sequence[str]) -> str:
    rows = [[name, *(with_interval(each, m) for m in measures)] for name, each in results.items()]
    return aligned([["method", *measures], *rows])


def beside_thesis(results: Results, rule: str) -> str:
    rows = [["method", *MEASURES, "accuracy's interval"]]
    for name, metrics in results.items():
        values = [getattr(metrics, measure) for measure in MEASURES]
        interval = with_interval(metrics, "accuracy").split()[1]
        rows.append([name, *_beside(values, thesis.published(name, rule)), interval.strip("()")])
    return aligned(rows)


def curves_table(curves: Curves, with_thesis: bool) -> str:
    rows = [["method", *map(str, next(iter(curves.values())))]]
    for name, curve in curves.items():
        published = thesis.PUBLISHED_CURVES.get(name, ()) if with_thesis else ()
        rows.append([name, *_beside([metrics.accuracy for metrics in curve.values()], published)])
    return aligned(rows)


def parallel_table(by_rule: Mapping[str, Mapping[str, Acceptance]]) -> str:
    rows = [["method", "threshold", "recall", "f1", "false_accepts"]]
    for rule, results in by_rule.items():
        for name, each in results.items():
            published = thesis.PUBLISHED_PARALLEL.get(rule, {}).get(name, ())
            values = each.recall, each.f1, each.false_accepts
            rows.append([name, rule, *_beside(values, published)])
    return aligned(rows)


def costs_table(costs: Mapping[str, Cost]) -> str:
    rows = [
        [name, f"{cost.cpu_seconds:.1f}", f"{cost.wall_seconds:.1f}", f"{cost.megabytes:.0f}"]
        for name, cost in costs.items()
    ]
    return aligned([["stage", "CPU s", "wall s", "MB added to the peak"], *rows])


def _beside(values: Sequence[float], published: Sequence[float]) -> list[str]:
    return [
        f"{100 * value:.1f}" + (f" [{published[k]:.1f}]" if k < len(published) else "")
        for k, value in enumerate(values)
    ]


def with_interval(metrics: Metrics, measure: str) -> str:
    low, high = metrics.intervals[measure]
    return f"{100 * getattr(metrics, measure):.1f} ({100 * low:.1f}-{100 * high:.1f})"


def aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
