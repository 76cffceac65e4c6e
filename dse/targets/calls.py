"""The calls of timed functions in one run, and when there have been enough. The simulator and the board share this."""

import statistics
from collections.abc import Callable, Iterable, Iterator

from dse.build.failure import CandidateFailure, Status
from dse.build.lookup import KEEP_ADVICE
from dse.notes import Note
from dse.space.tables import MAX_SAMPLES, Run
from dse.targets.measurement import Timing

DEFAULT_CALLS = 100
"""Without `samples` or `done`, a firmware that does not stop by itself is stopped after this many."""
_MAX_CALLS = 1_000_000
_NOTABLY_SLOWER = 1.1


class Finished(Exception):
    """Raised by a link's `read` once the run has given all that it was started for."""


class Calls:
    def __init__(self, run: Run | None) -> None:
        """With no `run`, there are none."""
        self._functions, self._skip = (run.functions, run.skip) if run else ({}, 0)
        samples, ends_by_output = (run.samples, run.done or run.printed) if run else (None, False)
        self._fewest = self._skip + (samples or 1)
        self._most = self._skip + (samples or (_MAX_CALLS if ends_by_output else DEFAULT_CALLS))
        self._checks = bool(run and (run.checks_answers or run.metrics))
        self.cycles: dict[str, list[int]] = {name: [] for name in self._functions}
        """Of each call so far, the skipped ones too."""
        self._assumed: dict[str, list[str]] = {name: [] for name in self._functions}
        self._later: dict[str, list[int]] = {name: [] for name in self._functions}
        """Of the calls after the samples, made while the run went on for something else."""
        self._open: set[str] = set()
        self._further_calls = 0
        self._has_output: Callable[[], bool] | None = None

    def end_run_when(self, has_output: Callable[[], bool]) -> None:
        """From now on the calls decide when the run is over, once the output is there too."""
        self._has_output = has_output

    def entered(self, name: str) -> None:
        self._open.add(name)
        self._further_calls += self._complete

    def returned(self, name: str, cycles: int, assumed: Iterable[str] = ()) -> bool:
        """True if the run has made progress. `assumed` is what a virtual board stood in for during the call."""
        self._open.discard(name)
        if needed := len(self.cycles[name]) < self._most:
            self._assumed[name] += assumed if len(self.cycles[name]) >= self._skip else ()
            self.cycles[name].append(cycles)
        elif len(self._later[name]) < _MAX_CALLS:
            self._later[name].append(cycles)
        return needed or self._complete

    @property
    def over(self) -> bool:
        """What is checked gets until the next call to be stored or printed; what is awaited, far longer."""
        if self._has_output is None or not self._complete:
            return False
        if not self._checks:
            return True
        return self._further_calls > (0 if self._has_output() else MAX_SAMPLES)

    @property
    def enough(self) -> bool:
        return all(len(cycles) >= self._fewest for cycles in self.cycles.values())

    @property
    def may_end(self) -> bool:
        """Whether the run would be whole if no further call came."""
        return self._has_output is not None and self.enough and self._has_output()

    @property
    def in_call(self) -> bool:
        return bool(self._open)

    def shortfall(self, *, gave_up: bool = False) -> str:
        """Why there are not enough. `gave_up` says that the firmware is in an error handler, which is cause enough."""
        name = min(self.cycles, key=lambda name: (name not in self._open, len(self.cycles[name])))
        function, count = self._functions[name], len(self.cycles[name])
        if name in self._open:
            return f"call {count + 1} of {function} never returned"
        if not count:
            hint = "" if gave_up else f"; if the compiler inlined its calls, {KEEP_ADVICE}"
            return f"{function} was never called{hint}"
        times = "once" if count == 1 else f"{count} times"
        return f"{function} was called {times}, and run.skip and run.samples ask for {self._fewest}"

    def cut_by_reset(self, name: str) -> CandidateFailure:
        number = len(self.cycles[name]) + len(self._later[name]) + 1
        return CandidateFailure(Status.FAULT, f"the chip reset during call {number} of {self._functions[name]}")

    def notes(self) -> Iterator[Note | None]:
        yield from (assumption_note(name, assumed) for name, assumed in self._assumed.items())
        for name, later in self._later.items():
            if later and max(later) > _NOTABLY_SLOWER * max(samples := self.cycles[name][self._skip :]):
                yield Note("run.slower_later", name, samples=len(samples), calls=len(samples) + len(later))

    def timings(self) -> dict[str, Timing]:
        """Raises `CandidateFailure` if there are not enough."""
        if not self.enough:
            raise CandidateFailure(Status.BAD_OUTPUT, self.shortfall())
        return {name: _timing(cycles[self._skip :], self._later[name]) for name, cycles in self.cycles.items()}

    @property
    def _complete(self) -> bool:
        return all(len(cycles) == self._most for cycles in self.cycles.values())


def assumption_note(operation: str, assumed: Iterable[str]) -> Note | None:
    """Nothing, unless the operation relied on a stand-in for hardware."""
    distinct = list(dict.fromkeys(assumed))
    return Note("run.stand_in", operation, assumed=distinct) if distinct else None


def _timing(cycles: list[int], later: list[int]) -> Timing:
    """The mean is of the same calls in every build. The maximum is the worst that was seen."""
    counts = [float(count) for count in cycles]
    spread = min(counts), statistics.median(counts), float(max(cycles + later)), statistics.pstdev(counts)
    return Timing(statistics.fmean(counts), *spread, calls=len(cycles + later))
