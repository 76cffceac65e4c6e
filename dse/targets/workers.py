"""Spawned processes that each keep a builder, for builds and simulated runs."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from types import ModuleType
from typing import TypeVar

from dse.build.builder import Builder
from dse.errors import DseError

Item = TypeVar("Item")
Result = TypeVar("Result")

_builder: Builder


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self, builder: Builder, count: int | None = None) -> None:
        self.builder = builder
        self.count = min(count or usable_cores(), 61)  # Windows waits on at most 61 processes.
        builder.compilers = self.count  # A build in this process has the cores to itself.
        self._pool: ProcessPoolExecutor | None = None

    def map(self, job: Callable[[Builder, Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        """`job(builder, item)` for each item, in order. Workers start at once. `job` must pickle."""
        if self.count == 1 or (len(items) == 1 and self._pool is None):
            return (job(self.builder, item) for item in items)
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _start, (self.builder,))
        with _naming_a_death(), _without_main_script():
            return _results([self._pool.submit(_run, job, item) for item in items])

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _results(futures: list[Future[Result]]) -> Iterator[Result]:
    with _naming_a_death():
        yield from (future.result() for future in futures)


@contextmanager
def _naming_a_death() -> Iterator[None]:
    try:
        yield
    except BrokenProcessPool:
        raise DseError("a worker process died; run the same command to resume") from None


@contextmanager
def _without_main_script() -> Iterator[None]:
    """A spawned process would run the caller's script again, and with it the search."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def _start(builder: Builder) -> None:
    global _builder
    _builder, builder.compilers = builder, 1
    # Ctrl-C is the parent's to handle: an interrupted compiler must not be recorded as a build error.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(job: Callable[[Builder, Item], Result], item: Item) -> Result:
    return job(_builder, item)
