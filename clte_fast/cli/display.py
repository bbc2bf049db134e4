"""Progress bars and the closing summary, on standard error."""

import sys
import time
from typing import Any, Self

import numpy as np

from clte_fast.progress import Advance, Progress
from clte_fast.scores import LABELS, REASONS, Scores


class Display(Progress):
    """Draws bars on a terminal. Elsewhere it writes only notes, and does not load Rich."""

    def __init__(self, quiet: bool = False) -> None:
        self.quiet = quiet
        self._bars: Any = None

    def __enter__(self) -> Self:
        if sys.stderr.isatty() and not self.quiet:
            from rich import console, progress

            self._bars = progress.Progress(
                progress.TextColumn("{task.description}"),
                progress.BarColumn(),
                progress.TextColumn("{task.completed:,}"),
                progress.TimeElapsedColumn(),
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._bars.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop_bars()

    def stop_bars(self) -> None:
        if self._bars is not None:
            self._bars.stop()
            self._bars = None

    def stage(self, name: str, total: int | None = None) -> Advance:
        if (bars := self._bars) is None:
            return super().stage(name, total)
        for earlier in bars.tasks:
            bars.update(earlier.id, total=earlier.completed)
        task = bars.add_task(name, total=total)
        return lambda pairs: bars.advance(task, pairs)

    def note(self, message: str) -> None:
        if not self.quiet:
            print(message, file=sys.stderr)


class Summary:
    """Counts of pairs by label and by reason."""

    def __init__(self) -> None:
        self.started = time.perf_counter()
        self.labels = np.zeros(len(LABELS), np.int64)
        self.reasons = np.zeros(len(REASONS), np.int64)

    def add(self, scores: Scores) -> None:
        self.labels += np.bincount(scores.label_code, minlength=len(LABELS))
        self.reasons += np.bincount(scores.reason_code, minlength=len(REASONS))

    def __str__(self) -> str:
        total = self.labels.sum()
        lines = [f"Scored {total:,} pairs in {time.perf_counter() - self.started:.1f} s."]
        tables = {"By label": (LABELS, self.labels), "By reason": (REASONS, self.reasons)}
        for title, (names, counts) in tables.items():
            found = {name: n for name, n in zip(names[1:], counts[1:], strict=True) if n}
            lines += [title, *count_rows(found, total)] if found else []
        return "\n".join(lines)


def count_rows(counts: dict[str, int], total: int) -> list[str]:
    return [f"  {name:<15}{n:>12,}{n / (total or 1):>8.1%}" for name, n in counts.items()]
