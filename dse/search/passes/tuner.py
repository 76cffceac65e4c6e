"""What both searches of single files' flags share: probes, training, and the shrinking of cold files.

A *probe* gives some files one option. Every probe is a candidate, and passes the checks that all do.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress

from dse.build.failure import CandidateFailure, Status
from dse.compiler.mixes import Mix
from dse.compiler.survey import Survey, timing_sensitive
from dse.compiler.training import train
from dse.notes import Note
from dse.placement.aim import timed_operations
from dse.search.runner import Strategy
from dse.search.scenario import ScenarioState
from dse.space.candidate import Candidate, FileFlags
from dse.study.record import Record
from dse.targets.image_target import ImageTarget
from dse.targets.run import own_candidate

_MOST_FAILURES = 24
"""A probe that fails is halved until the files at fault are found, or so many have failed."""

log = logging.getLogger(__name__)


class Tuner(ABC):
    """Of one setting of the knobs."""

    def __init__(self, state: ScenarioState, base: Record, survey: Survey) -> None:
        assert isinstance(state.target, ImageTarget)
        self._state, self._base, self._survey, self._builder = state, base, survey, state.target.builder
        self._weights = timed_operations(state.space, state.goal)
        self._samples = base.runs[0].samples
        self._trades_flash = "flash" in state.goal.metrics
        self._rest: Mix = {}
        """What every probe starts from."""
        self._failures = 0
        self._touchy: set[str] = set()
        """The files whose answers other flags changed. Further flags might do so only where no benchmark looks."""
        self._trained_notes: list[Note] = []

    @abstractmethod
    def run(self, other_levels: Sequence[Record]) -> Strategy[None]:
        """Those are the same knobs at other levels. Raises `CandidateFailure`."""

    @abstractmethod
    def _priced(self, candidate: Candidate) -> Candidate:
        """With what each file's flags bought. Raises `CandidateFailure`."""

    @abstractmethod
    def _learn(self, mix: Mix, record: Record) -> None:
        """Of a mix that was priced, and works."""

    def _shrink(self) -> Strategy[None]:
        space = self._state.space
        today = self._builder.build(own_candidate(space, self._base.candidate))
        cold = [each for each in self._survey.cold_files(timing_sensitive(space, today)) if each.flags]
        self._rest = {each.name: each for each in (yield from self._probe(cold))}

    def _train(self, levels: Mapping[str, str]) -> dict[str, bytes] | None:
        """Counting takes code, so where flash or ITCM is short, the files take turns."""
        try:
            trained = train(self._builder, self._candidate(self._rest), levels, self._weights, self._samples)
        except CandidateFailure as failure:
            if failure.status is not Status.OVERFLOW:
                log.warning("%s", Note("compiler.no_feedback", cause=failure.detail))
                return None
            files = list(levels.items())
            halves = (files[::2], files[1::2]) if files[1:] else ()
            return {name: data for half in halves for name, data in (self._train(dict(half)) or {}).items()}
        self._trained_notes = [Note("compiler.trained_on", calls=trained.shared_calls)] * bool(trained.shared_calls)
        return dict(trained.profiles)

    @property
    def _has_room(self) -> bool:
        """The last trial is for the mix that the probes were made for."""
        return self._state.room > 1

    def _probe(self, files: Sequence[FileFlags], beside: Mix | None = None) -> Strategy[list[FileFlags]]:
        """Returns those that work."""
        if not (files := [each for each in files if each.name not in self._touchy]) or not self._has_room:
            return []
        status = yield from self._measure({**self._rest, **(beside or {}), **{each.name: each for each in files}})
        if status is Status.OK:
            return list(files)
        self._failures += 1
        if len(files) == 1 and status is Status.WRONG_ANSWER:
            self._touchy.add(files[0].name)
        if len(files) == 1 or self._failures > _MOST_FAILURES:
            return []
        first = yield from self._probe(files[: len(files) // 2], beside)
        return [*first, *(yield from self._probe(files[len(files) // 2 :], beside))]

    def _candidate(self, mix: Mix) -> Candidate:
        return self._base.candidate.with_files(each for each in mix.values() if each.flags)

    def _measure(self, mix: Mix) -> Strategy[Status | None]:
        """None if it was not measured, or could not be priced."""
        state, candidate, priced = self._state, self._candidate(mix), None
        notes = self._trained_notes if any(each.profile for each in candidate.files) else []
        with suppress(CandidateFailure):  # Its measurement will say why.
            priced = self._priced(candidate)
        yield from state.measure([priced or candidate], limits=(), notes={candidate: notes})
        record = next((each for each in state.records if each.candidate == candidate), None)
        if not record or (record.ok and not priced):
            return None
        if record.ok:
            self._learn(mix, record)
        return record.status
