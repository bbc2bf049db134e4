"""Learning curves as a picture (thesis figure 5.2)."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from clte_fast.errors import UsageError
from clte_fast.evaluation.metrics import Metrics
from clte_fast.output import PathLike, replacing

SUFFIXES = (".png", ".svg", ".pdf")


def check_plottable(path: PathLike) -> None:
    if Path(path).suffix.lower() not in SUFFIXES:
        raise UsageError(f"{path}: a plot's name must end in {', '.join(SUFFIXES)}")
    if find_spec("matplotlib") is None:
        raise UsageError("plots need Matplotlib; install it with `pip install matplotlib`")


def plot_curves(curves: Mapping[str, Mapping[int, Metrics]], path: PathLike) -> None:
    """Draw each method's accuracy, with its interval, against the number of training pairs."""
    check_plottable(path)
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, curve in curves.items():
        accuracies = [100 * metrics.accuracy for metrics in curve.values()]
        low, high = ([100 * m.intervals["accuracy"][k] for m in curve.values()] for k in (0, 1))
        (line,) = axes.plot(list(curve), accuracies, marker="o", label=name)
        axes.fill_between(list(curve), low, high, color=line.get_color(), alpha=0.08, linewidth=0)
    axes.set(xlabel="Training pairs", ylabel="Accuracy (%), with 95% intervals")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper")
    with replacing(path) as draft:
        figure.savefig(draft, dpi=150, format=Path(path).suffix[1:].lower())
