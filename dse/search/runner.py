"""The one loop that claims candidates, measures them and stores the results."""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from dse.notes import Note
from dse.progress import Progress, silent
from dse.space.candidate import Candidate, Scenario
from dse.space.limits import Limit
from dse.space.space import Space
from dse.study.claims import BEAT_SECONDS, claims_for
from dse.study.record import Record
from dse.study.study import Study
from dse.targets.measurement import Measurement
from dse.targets.run import runtime_settings, with_notes
from dse.targets.target import Target


@dataclass(frozen=True)
class Batch:
    """What a strategy wants measured. An empty one only lets the others have a turn."""

    candidates: Sequence[Candidate] = ()
    runs: int = 1
    """How many runs each should have in all. With 0, only twins of what is known get a result."""
    limits: Sequence[Limit] = ()
    """A candidate whose ELF breaks one of these is not run."""
    notes: Mapping[Candidate, Sequence[Note]] = field(default_factory=dict)
    """To store with their measurements, if those are good."""


Result = TypeVar("Result")
Strategy = Generator[Batch, None, Result]
"""Proposes a batch, and reads the results from the runner when it is resumed. In a shared study, some of the batch may
have gone to other workers."""


Vetting = Callable[[Candidate], Iterable[Note]]
"""Finds the hazards that are particular to a workload, such as a time that depends on a secret."""


class Runner:
    def __init__(
        self,
        study: Study,
        target: Target,
        mix: Mapping[str, float],
        progress: Progress = silent,
        vetting: Vetting | None = None,
    ) -> None:
        self.study, self.target, self._vetting = study, target, vetting
        self.busy: set[Candidate] = set()
        """What other workers are measuring."""
        self.ruled_out: dict[Candidate, Mapping[str, float]] = {}
        """The sizes of the candidates that broke a batch's limits."""
        self._kind, self._mix, self._progress = target.setup.target, mix, progress
        self._claims = claims_for(study, self._kind)
        self.done = 0
        """How many candidates it has measured."""
        self._left: Callable[[], int] = lambda: 0
        self._identities: dict[Candidate, Hashable] = {}

    @property
    def records(self) -> list[Record]:
        return self.study.records(self._kind, self._mix)

    def has(self, candidate: Candidate, runs: int = 1) -> bool:
        return self.study.has(self._kind, candidate) and self.study.run_count(self._kind, candidate) >= runs

    def identity(self, known: Measurement) -> Hashable:
        """Equal for *twins*: the same image, layout of RAM and run-time settings. They share one measurement."""
        if known.candidate not in self._identities:
            self._identities[known.candidate] = _identity(self.target.space, known)
        return self._identities[known.candidate]

    def expect(self, most: int, left: Callable[[], int] | None = None) -> None:
        """Lets the target refuse so many more candidates before any work is done. `left` is a running estimate."""
        self.target.expect(most)
        total = self.done + most
        self._left = left or (lambda: total - self.done)

    def run(self, strategies: Iterable[Strategy[object]], room: Callable[[Scenario], float] | None = None) -> None:
        """Until all have ended. `room` is how many candidates a scenario may still get, from all workers together."""
        with self._claims:
            # The simulator works on one strategy's batch while the next is planned. A board is better served by one
            # large batch, and a shared study needs one set of claims at a time.
            apart = self._kind == "sim" and not self._claims.shared
            groups = [[each] for each in strategies] if apart else [list(strategies)]
            # Turns come in a fixed order, so that a seed gives the same study each time.
            turns = deque(self._serve(group, room or (lambda _: math.inf)) for group in groups)
            while turns:
                if next(turn := turns.popleft(), False):
                    turns.append(turn)

    def measure(self, candidates: Iterable[Candidate]) -> dict[Candidate, Record]:
        """The record of each candidate, measuring only those that the study lacks."""
        wanted = dict.fromkeys(candidates)
        self.expect(sum(not self.has(candidate) for candidate in wanted))
        self.run([self.ensure(wanted)])
        return {record.candidate: record for record in self.records if record.candidate in wanted}

    def ensure(self, candidates: Iterable[Candidate], runs: int = 1) -> Strategy[None]:
        """Ends once each has its runs. It waits for other workers, and takes over from one that has died."""
        missing = list(dict.fromkeys(candidates))
        while missing := [candidate for candidate in missing if not self.has(candidate, runs)]:
            yield Batch(missing, runs)

    def repeat(self, front: Callable[[], Iterable[Record]]) -> Strategy[None]:
        """Runs front points again until each has the runs that the target asks for. That may change the front."""
        runs = self.target.repeats
        while due := [record.candidate for record in front() if not self.has(record.candidate, runs)]:
            yield from self.ensure(due, runs)

    def _serve(self, strategies: list[Strategy[object]], room: Callable[[Scenario], float]) -> Iterator[bool]:
        """Yields whenever the workers have something to do."""
        while strategies:
            busy = self._claims.busy()
            self.study.refresh()
            self.busy = set(busy)
            batches = {each: batch for each in strategies if (batch := next(each, None)) is not None}
            strategies = list(batches)
            won = self._claim(list(batches.values()), room)
            yield from self._work(won)
            self._claims.release()
            if strategies and not won and self.busy:
                time.sleep(BEAT_SECONDS)

    def _claim(self, batches: Sequence[Batch], room: Callable[[Scenario], float]) -> dict[Candidate, Batch]:
        wanted: dict[Candidate, Batch] = {}
        share = 2 * self.target.workers if self._claims.shared else None  # Other machines must get their part.
        for batch in batches:
            due = [c for c in batch.candidates if c not in self.busy and not self.has(c, batch.runs)]
            wanted |= dict.fromkeys(due[:share], batch)

        def is_due(candidate: Candidate) -> bool:
            return not self.has(candidate, wanted[candidate].runs if candidate in wanted else 1)

        return {candidate: wanted[candidate] for candidate in self._claims.take(list(wanted), is_due, room)}

    def _work(self, won: Mapping[Candidate, Batch]) -> Iterator[bool]:
        """Builds first, since a build may show that a candidate needs no run."""
        previews = self.target.preview([candidate for candidate in won if not self.has(candidate)])
        yield True
        originals = {self.identity(record.runs[0]): record.candidate for record in reversed(self.records)}
        twins: dict[Candidate, Measurement] = {}
        for preview in previews:
            candidate, sizes = preview.candidate, preview.figures
            if any(each.metric in sizes and not each.allows(sizes[each.metric]) for each in won[candidate].limits):
                self.ruled_out[candidate] = sizes
            elif (identity := _identity(self.target.space, preview)) in originals:
                twins[candidate] = preview
            elif won[candidate].runs:
                originals[identity] = candidate
        # A candidate's repeats follow at once, while its image is still in flash.
        owed = {
            candidate: batch.runs - self.study.run_count(self._kind, candidate)
            for candidate, batch in won.items()
            if candidate not in twins and not (batch.limits and candidate in self.ruled_out)
        }
        results = self.target.measure([candidate for candidate, runs in owed.items() for _ in range(runs)])
        yield True
        total = self.done + self._left() if self._progress is not silent else 0
        for measurement in results:
            self.done += not self.has(measurement.candidate)
            self._add(measurement, won)
            self._progress(self.done, max(total, self.done))
        if twins:
            records = {record.candidate: record for record in self.records}
            shared = [records[originals[_identity(self.target.space, twin)]] for twin in twins.values()]
            before = self.target.preview([record.candidate for record in shared])
            for twin, record, own in zip(twins.values(), shared, before, strict=True):
                for run in record.runs:
                    self._add(_copy(run, own, twin), won)

    def _add(self, run: Measurement, won: Mapping[Candidate, Batch]) -> None:
        if self._vetting and run.ok and not run.hazards:
            run = with_notes(run, *self._vetting(run.candidate))
        self.study.add(with_notes(run, *won[run.candidate].notes.get(run.candidate, ())) if run.ok else run)


def _identity(space: Space, known: Measurement) -> Hashable:
    candidate = known.candidate
    if not known.image:
        return candidate
    return known.image, known.ram_layout, space.clock_mhz(candidate), tuple(runtime_settings(space, candidate).items())


def _copy(run: Measurement, own: Measurement, twin: Measurement) -> Measurement:
    """A run, with what its own preview said replaced by what its twin's says."""
    notes = (*twin.notes, *(note for note in run.notes if note not in own.notes)) if run.ok else ()
    figures = {**run.figures, **twin.figures}
    return replace(run, candidate=twin.candidate, notes=notes, figures=figures, buffers=twin.buffers)
