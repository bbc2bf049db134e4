"""The time and memory that each stage of an experiment takes."""

import resource
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from typing import TypeVar

Item = TypeVar("Item")


@dataclass
class Cost:
    cpu_seconds: float = 0.0
    wall_seconds: float = 0.0
    megabytes: float = 0.0  # by which the process's peak memory rose


class Stages:
    """Adds up the spells spent in each named stage, on any thread."""

    def __init__(self) -> None:
        self.costs: dict[str, Cost] = {}
        self._started, self._peak = time.perf_counter(), _peak_megabytes()
        self._lock = Lock()

    @contextmanager
    def timing(self, name: str, alone: bool = True) -> Iterator[None]:
        """A spell that runs `alone` is charged for every thread, and any other for its own."""
        clock = time.process_time if alone else time.thread_time
        cpu, wall = clock(), time.perf_counter()
        yield
        with self._lock:
            cost, peak = self.costs.setdefault(name, Cost()), _peak_megabytes()
            cost.cpu_seconds += clock() - cpu
            cost.wall_seconds += time.perf_counter() - wall
            cost.megabytes += peak - self._peak
            self._peak = peak

    def drawing(self, name: str, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with the work of making them charged to a stage."""
        rest = iter(items)
        while True:
            with self.timing(name, alone=False):
                item = next(rest, None)
            if item is None:
                return
            yield item

    @property
    def total(self) -> Cost:
        """The whole process's, with its peak memory."""
        return Cost(time.process_time(), time.perf_counter() - self._started, _peak_megabytes())


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20
