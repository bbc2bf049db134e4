"""The one ordered, bounded chunk runner. Kernels release the GIL, so threads run side by side."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, Self, TypeVar

from clte_fast.errors import UsageError

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def available_cpus() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Runner:
    """Maps work over chunks. Its pool lasts for one `with` block, so none outlives a fork."""

    def __init__(self, threads: int | None = None, executor: Executor | None = None) -> None:
        if threads is not None and threads < 1:
            raise UsageError(f"threads must be 1 or more, not {threads}")
        self.threads = threads or available_cpus()
        self._executor = executor

    def __enter__(self) -> Self:
        if self._executor is None and self.threads > 1:
            self._executor = ThreadPoolExecutor(self.threads)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._executor is not None:
            self._executor.shutdown(cancel_futures=True)
            self._executor = None

    def submit(self, task: Callable[[], Result]) -> Callable[[], Result]:
        """Start a task beside whatever runs next. Calling the result waits for the task's own."""
        if self._executor is not None:
            return self._executor.submit(task).result
        result = task()
        return lambda: result

    def map(self, work: Callable[[Chunk], Result], chunks: Iterable[Chunk]) -> Iterator[Result]:
        """Yield work(chunk) in input order, with at most two chunks per thread in flight."""
        if self._executor is None:
            yield from map(work, chunks)
            return
        pending: deque[Future[Result]] = deque()
        rest = iter(chunks)
        while True:
            try:
                chunk = next(rest)
            except StopIteration:
                break
            except Exception:
                # The earliest fault is the one to report, as it would be on one thread.
                yield from (future.result() for future in pending)
                raise
            pending.append(self._executor.submit(work, chunk))
            if len(pending) >= 2 * self.threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def open_runner(threads: int | None = None, client: Any = None) -> Runner:
    """A runner on local threads, or on the cluster of a Dask client or a scheduler's address."""
    if client is None:
        return Runner(threads)
    from clte_fast.cluster import ClusterExecutor

    executor = ClusterExecutor(client)
    return Runner(executor.threads, executor)


def map_chunks(
    work: Callable[[Chunk], Result],
    chunks: Sequence[Chunk],
    threads: int | None = None,
    client: Any = None,
) -> list[Result]:
    """For a batch that is already in memory. A single chunk starts no thread."""
    with open_runner(threads if len(chunks) > 1 else min(1, threads or 1), client) as runner:
        return list(runner.map(work, chunks))
