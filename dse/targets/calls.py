"""The calls of timed functions in one run, and when there have been enough. The simulator and the board share this."""

import math
import statistics
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dse.build.failure import CandidateFailure, Status
from dse.build.lookup import KEEP_ADVICE
from dse.notes import Note
from dse.space.tables import MAX_SAMPLES, Run
from dse.targets.measurement import Timing

FEWEST_CALLS, FEWEST_AT_RATES = 100, 8
"""Of each operation, when the space leaves the count open. With rates, the fast ones get far more meanwhile."""
STABLE_CALLS = 512
"""Fewer say little about the 99th percentile."""
_STABLE_WITHIN = 0.005
_MAX_CALLS = 1_000_000
_NOTABLY_SLOWER = 1.1

Counts = Mapping[str, int]
"""The samples of each operation, after which a run ends."""


class Finished(Exception):
    """Raised by a link's `read` once the run has given all that it was started for."""


@dataclass
class _Series:
    """The calls of one function, from the first."""

    cycles: list[int] = field(default_factory=list)
    own: list[int] = field(default_factory=list)
    responses: list[int] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    is_stable: bool = False


class Calls:
    def __init__(
        self, run: Run | None, counts: Counts | None = None, is_spent: Callable[[], bool] | None = None
    ) -> None:
        """With no `run`, there are none. If it leaves the count open, `counts` gives the baseline's. Without those,
        the run goes on until its figures are stable, or its budget `is_spent`.
        """
        self._functions, self._skip, self._rated = (run.functions, run.skip, run.rates) if run else ({}, 0, {})
        samples = run.samples if run else None
        self._fewest = self._skip + (samples or 1)
        self._usual = self._skip + (FEWEST_AT_RATES if self._rated and is_spent else FEWEST_CALLS)
        self.is_open = bool(run and leaves_count_open(run))
        self._is_spent = (is_spent or (lambda: True)) if self.is_open and not counts else None
        self._most = {name: self._skip + (samples or (counts or {}).get(name, _MAX_CALLS)) for name in self._functions}
        self._checks = bool(run and (run.checks_answers or run.metrics))
        self._series = {name: _Series() for name in self._functions}
        self._open: dict[str, int] = {}  # with `_claimed` at its entry
        self._claimed = self._further_calls = 0
        self._were_interleaved = False
        self._has_output: Callable[[], bool] | None = None

    def end_run_when(self, has_output: Callable[[], bool]) -> None:
        """From now on the calls decide when the run is over, once the output is there too."""
        self._has_output = has_output

    def entered(self, name: str) -> None:
        self._open[name] = self._claimed
        self._further_calls += self.is_complete

    def returned(
        self,
        name: str,
        cycles: int,
        assumed: Iterable[str] = (),
        *,
        own: int | None = None,
        response: int | None = None,
    ) -> bool:
        """True if the run has made progress. `assumed` is what a virtual board stood in for during the call.

        A board cannot tell a call's `own` cycles, so there they lack only those of the timed calls with a rate.
        """
        series, claimed_inside = self._series[name], self._claimed - self._open.pop(name, self._claimed)
        own = max(cycles - claimed_inside, 0) if own is None else own
        self._were_interleaved |= response is not None or own < cycles
        self._claimed += own * (name in self._rated)
        number = len(series.cycles)
        if number < _MAX_CALLS:
            series.cycles.append(cycles)
            series.own.append(own)
            series.responses += [response] if response is not None and number >= self._skip else []
            series.assumed += assumed if self._skip <= number < self._most[name] else ()
        if self._is_spent:
            return self._look_at_stability(series) or number < self._usual
        return number < self._most[name] or self.is_complete

    @property
    def counts(self) -> dict[str, int]:
        """The calls so far that are samples, or were skipped."""
        return {name: min(len(series.cycles), self._most[name]) for name, series in self._series.items()}

    @property
    def for_others(self) -> Counts:
        """What makes another run end at the same point; where the firmware ended this one, a call later."""
        more = 0 if self.is_complete else 1
        return {name: count - self._skip + more for name, count in self.counts.items()} if self.is_open else {}

    @property
    def over(self) -> bool:
        """What is checked gets until the next call to be stored or printed; what is awaited, far longer."""
        if self._has_output is None or not self.is_complete:
            return False
        if not self._checks:
            return True
        return self._further_calls > (0 if self._has_output() else MAX_SAMPLES)

    @property
    def enough(self) -> bool:
        return all(len(series.cycles) >= self._fewest for series in self._series.values())

    @property
    def is_complete(self) -> bool:
        return all(len(series.cycles) >= self._most[name] for name, series in self._series.items())

    @property
    def ends_in_a_race(self) -> bool:
        """Whether the last of several functions ended the run, while the others went on at their own pace."""
        return len(set(self._functions.values())) > 1 and self.is_complete and self._were_interleaved

    @property
    def may_end(self) -> bool:
        """Whether the run would be whole if no further call came."""
        return self._has_output is not None and self.enough and self._has_output()

    @property
    def in_call(self) -> bool:
        return bool(self._open)

    @property
    def uncalled(self) -> list[str]:
        """The functions that were never entered."""
        return [self._functions[name] for name, count in self.counts.items() if not count and name not in self._open]

    def shortfall(self, *, gave_up: bool = False) -> str:
        """Why there are not enough. `gave_up` says that the firmware is in an error handler, which is cause enough."""
        counts = self.counts
        name = min(counts, key=lambda name: (name not in self._open or counts[name] >= self._usual, counts[name]))
        function, count = self._functions[name], counts[name]
        if name in self._open:
            return f"call {count + 1} of {function} never returned"
        if not count:
            hint = "" if gave_up else f"; if the compiler inlined its calls, {KEEP_ADVICE}"
            return f"{function} was never called{hint}"
        times = "once" if count == 1 else f"{count} times"
        return f"{function} was called {times}, and run.skip and run.samples ask for {self._fewest}"

    def cut_by_reset(self, name: str) -> CandidateFailure:
        number = len(self._series[name].cycles) + 1
        return CandidateFailure(Status.FAULT, f"the chip reset during call {number} of {self._functions[name]}")

    def notes(self) -> Iterator[Note | None]:
        yield from (assumption_note(name, series.assumed) for name, series in self._series.items())
        for name, series in self._series.items() if not self.is_open else ():
            samples, later = series.cycles[self._skip : self._most[name]], series.cycles[self._most[name] :]
            if later and max(later) > _NOTABLY_SLOWER * max(samples):
                yield Note("run.slower_later", name, samples=len(samples), calls=len(samples) + len(later))

    def timings(self) -> dict[str, Timing]:
        """Raises `CandidateFailure` if there are not enough."""
        if not self.enough:
            raise CandidateFailure(Status.BAD_OUTPUT, self.shortfall())
        return {
            name: replace(
                timing_of(series.cycles[self._skip :], self._most[name] - self._skip),
                own=statistics.fmean(series.own[self._skip : self._most[name]]),
                response=max(map(float, series.responses), default=None),
            )
            for name, series in self._series.items()
        }

    def _look_at_stability(self, series: _Series) -> bool:
        """Ends the run if that is due. False while some operation has too few calls."""
        count = len(series.cycles) - self._skip
        if count >= STABLE_CALLS and count.bit_count() == 1:
            series.is_stable = _is_stable(series.cycles[self._skip :])
        everyone = self._series.values()
        if any(len(each.cycles) < self._usual for each in everyone):
            return False
        if all(each.is_stable for each in everyone) or (self._is_spent and self._is_spent()):
            self._most, self._is_spent = self.counts, None
        return True


def leaves_count_open(run: Run) -> bool:
    """Whether nothing in the space says when there have been enough calls."""
    return bool(run.functions) and not (run.samples or run.done or run.printed)


def assumption_note(operation: str, assumed: Iterable[str]) -> Note | None:
    """Nothing, unless the operation relied on a stand-in for hardware."""
    distinct = list(dict.fromkeys(assumed))
    return Note("run.stand_in", operation, assumed=distinct) if distinct else None


def timing_of(calls: Sequence[float], samples: int | None) -> Timing:
    """The mean is of the first `samples`, which are the same calls in every build. The slowest are of all."""
    counted, in_order = [float(cycles) for cycles in calls[:samples]], sorted(calls)
    spread = min(counted), statistics.median(counted), float(in_order[-1]), statistics.pstdev(counted)
    p99 = float(in_order[math.ceil(len(calls) * 99 / 100) - 1])
    return Timing(statistics.fmean(counted), *spread, calls=len(calls), p99=p99)


def _is_stable(cycles: Sequence[int]) -> bool:
    """Whether the second half changed neither the mean nor the maximum."""
    first = cycles[: len(cycles) // 2]
    return all(math.isclose(of(first), of(cycles), rel_tol=_STABLE_WITHIN) for of in (statistics.fmean, max))
