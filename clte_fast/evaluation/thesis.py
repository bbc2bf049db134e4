"""The thesis's tables 5.1 to 5.4, measured anew and set beside its own figures."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from clte_fast.evaluation.experiments import evaluate, learning_curves
from clte_fast.evaluation.labelled import Labelled
from clte_fast.evaluation.metrics import Metrics

if TYPE_CHECKING:
    from clte_fast.model import Model

# Accuracy, precision, recall and F1 in percent, under each threshold rule.
PUBLISHED = {
    "min": {
        "lex-ed-111": (52.5, 55.3, 53.8, 54.5),
        "lex-ed-101": (54.5, 56.2, 56.7, 56.5),
        "lex-nown": (57.0, 57.1, 59.4, 58.3),
        "lex-wn-lin": (55.5, 55.0, 55.6, 55.3),
        "lex-wn-lch": (55.0, 55.6, 54.5, 55.0),
        "synalign": (60.5, 61.0, 60.4, 60.7),
    },
    "avg": {
        "lex-ed-111": (53.5, 57.4, 53.7, 55.5),
        "lex-ed-101": (54.5, 58.3, 55.6, 56.9),
        "lex-nown": (57.5, 57.7, 59.4, 58.5),
        "lex-wn-lin": (56.0, 56.7, 54.5, 55.6),
        "lex-wn-lch": (54.5, 57.7, 52.8, 55.2),
        "synalign": (61.5, 65.6, 58.9, 62.1),
    },
}
SIZES = (100, 200, 300, 400, 500, 600)
PUBLISHED_CURVES = {
    "lex-ed-101": (54.0, 54.0, 54.5, 54.0, 54.5, 54.5),
    "lex-nown": (53.0, 54.5, 55.5, 55.5, 56.5, 57.5),
    "synalign": (55.0, 58.0, 58.5, 59.5, 61.0, 61.5),
}
# Table 5.4, on JRC-Acquis: accuracy, which is recall there, and F1.
PUBLISHED_PARALLEL = {
    "min": {
        "lex-ed-111": (70.49, 82.69),
        "lex-ed-101": (70.14, 82.45),
        "lex-nown": (75.70, 86.17),
        "lex-wn-lin": (76.28, 86.55),
        "lex-wn-lch": (76.05, 86.40),
        "synalign": (82.27, 90.27),
    },
    "avg": {
        "lex-ed-111": (72.63, 84.15),
        "lex-ed-101": (73.18, 84.52),
        "lex-nown": (77.36, 87.24),
        "lex-wn-lin": (77.53, 87.34),
        "lex-wn-lch": (77.98, 87.63),
        "synalign": (84.10, 91.37),
    },
}


def published(method: str, rule: str) -> Sequence[float]:
    """The thesis's figures. It has no `best` rule, so that gets the higher of its accuracies."""
    if rule in PUBLISHED:
        return PUBLISHED[rule].get(method, ())
    return sorted(table[method][0] for table in PUBLISHED.values() if method in table)[-1:]


def thesis_tables(
    model: "Model", labelled: Labelled, methods: Sequence[str], **options: Any
) -> tuple[dict[str, dict[str, Metrics]], dict[str, dict[int, Metrics]]]:
    """Each rule's results, and theta-avg's learning curves. The options are `evaluate`'s."""
    tables = {
        rule: evaluate(model, labelled, methods, threshold=rule, **options)
        for rule in ("min", "avg", "best")
    }
    return tables, learning_curves(model, labelled, methods, SIZES, threshold="avg", **options)
