"""Sharing a batch among the boards while the rest of it is still being built."""

import logging
import threading
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue

from dse.errors import DseError, InputError
from dse.targets.board.faults import Cancelled
from dse.targets.board.judge import Job, Judge
from dse.targets.measurement import Measurement

WORTH_A_PROGRAMMING = 4
"""An idle board joins in on another's image only if this many of its runs are waiting."""
_WAKE_SECONDS = 0.2  # On Windows, Ctrl-C cannot end a wait that has no timeout.

log = logging.getLogger(__name__)


def drop_board(judges: list[Judge], judge: Judge, error: DseError, last_words: str = "") -> None:
    """Go on without a board, or raise if it was the last."""
    judge.rig.disconnect()
    if judges == [judge]:
        kind = InputError if isinstance(error, InputError) else DseError
        raise kind(f"board {judge.rig.name}: {error}{last_words}") from None
    judges.remove(judge)
    log.warning("board %s: %s. Going on without it", judge.rig.name, error)


class Batch:
    """One thread builds, and one for each board measures. A board that fails is removed from `judges`."""

    def __init__(self, judges: list[Judge], builds: Iterable[list[Job] | list[Measurement]]) -> None:
        """`builds` gives the jobs of one image at a time, or their measurements if it did not build."""
        self._judges, self._builds = judges, builds
        self._changed = threading.Condition()
        self._waiting: dict[str, deque[Job]] = {}
        """By the image's hash."""
        self._held = {judge: judge.rig.loaded for judge in judges}
        """The image that each board has, or is getting."""
        self._building, self._over = True, False
        self._results: SimpleQueue[Measurement | BaseException] = SimpleQueue()

    def results(self, count: int) -> Generator[Measurement, None, None]:
        rigs = [judge.rig for judge in self._judges]
        threads = [threading.Thread(target=self._feed, daemon=True)]
        threads += [threading.Thread(target=self._work, args=(judge,), daemon=True) for judge in self._judges]
        for thread in threads:
            thread.start()
        try:
            for _ in range(count):
                yield self._next_result()
        finally:
            with self._changed:
                self._over = True
                self._changed.notify_all()
            for rig in rigs:
                rig.cancel.set()
            for thread in threads:
                thread.join()
            for rig in rigs:
                rig.cancel.clear()

    def _next_result(self) -> Measurement:
        while True:
            with suppress(Empty):
                result = self._results.get(timeout=_WAKE_SECONDS)
                if isinstance(result, BaseException):
                    raise result
                return result

    def _feed(self) -> None:
        try:
            for built in self._builds:
                with self._changed:
                    if self._over:
                        return
                    for item in built:
                        if isinstance(item, Job):
                            self._waiting.setdefault(item.known.image, deque()).append(item)
                        else:
                            self._results.put(item)
                    self._changed.notify_all()
            with self._changed:
                self._building = False
                self._changed.notify_all()
        except BaseException as error:
            self._results.put(error)

    def _work(self, judge: Judge) -> None:
        try:
            while job := self._take(judge):
                try:
                    self._results.put(judge.measure(job))
                except DseError as error:
                    self._give_up(judge, job, error)
                    return
        except Cancelled:
            pass
        except BaseException as error:
            self._results.put(error)

    def _take(self, judge: Judge) -> Job | None:
        """Waits even when all is handed out, because another board may yet give a job back."""
        with self._changed:
            self._changed.wait_for(lambda: self._over or self._choose(judge))
            if self._over:
                return None
            image = self._held[judge] = self._choose(judge)
            job = self._waiting[image].popleft()
            if not self._waiting[image]:
                del self._waiting[image]
            return job

    def _choose(self, judge: Judge) -> str:
        """The image to run next, or an empty string."""
        if self._held[judge] in self._waiting:
            return self._held[judge]
        free = (image for image in self._waiting if image not in self._held.values())
        long = (image for image, jobs in self._waiting.items() if len(jobs) >= WORTH_A_PROGRAMMING)
        return next(free, "") or ("" if self._building else next(long, ""))

    def _give_up(self, judge: Judge, job: Job, error: DseError) -> None:
        with self._changed:
            del self._held[judge]
            drop_board(self._judges, judge, error, ". A search keeps its results, and the same command resumes it")
            self._waiting.setdefault(job.known.image, deque()).appendleft(job)
            self._changed.notify_all()
