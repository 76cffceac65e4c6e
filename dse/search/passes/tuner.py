"""The search of single files' flags under one setting of the knobs.

A *probe* gives many files one option at once, and its profile shows what each of them gained. The mixes that these
gains predict to be best are measured last. Every probe is a candidate, and passes the checks that all do.
"""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from dse.build.failure import CandidateFailure, Status
from dse.compiler.mixes import Costs, Mix, costs_in
from dse.compiler.options import FAST, FEEDBACK, SMALL, further_for, levels_for, profiled_levels_for
from dse.compiler.sources import tunable_sources
from dse.compiler.survey import Survey, timing_sensitive
from dse.compiler.training import train
from dse.notes import Note
from dse.placement.aim import timed_operations
from dse.search.runner import Strategy
from dse.search.scenario import ScenarioState
from dse.space.candidate import Candidate, FileFlags
from dse.study.front import eligible
from dse.study.record import Record
from dse.targets.image_target import ImageTarget
from dse.targets.run import own_candidate

MOST_POINTS = 12
_MOST_FAILURES = 24
"""A probe that fails is halved until the files at fault are found, or so many have failed."""
_STEP = 0.0002
"""The least share of the cycles that other flags must gain."""
_BEYOND = 1.25
"""How far past the largest point a gain in time still counts."""

log = logging.getLogger(__name__)


class Tuner:
    """Of one setting of the knobs."""

    def __init__(self, state: ScenarioState, base: Record) -> None:
        assert isinstance(state.target, ImageTarget)
        self._state, self._base, self._builder = state, base, state.target.builder
        self._weights = timed_operations(state.space, state.goal)
        self.survey = survey = Survey.of(self._builder, base.candidate, self._weights)
        self._samples = base.runs[0].samples
        self._trades_flash = "flash" in state.goal.metrics
        self._chosen = survey.warm if self._trades_flash else survey.hot
        """The files whose flags the predictions choose."""
        self._costs = Costs({name: survey.costs[name] for name in survey.sources}, survey.cycles)
        self._records = [base]
        """Of each mix that the costs were learnt from."""
        self._profiled = {base.runs[0].image: survey.costs}
        self._rest: Mix = {}
        """What every probe starts from."""
        self._failures = 0
        self._touchy: set[str] = set()
        """The files whose answers other flags changed. Further flags might do so only where no benchmark looks."""
        self._trained_notes: list[Note] = []

    def run(self, other_levels: Sequence[Record]) -> Strategy[None]:
        """Those are the same knobs at other levels, which spare their probes. Raises `CandidateFailure`."""
        wanted = self._state.space.compiler
        if not self.survey.sources:
            log.warning("%s", Note("compiler.unreached"))
            return
        if wanted.files:
            for record in other_levels:
                self._learn_level(record)
            yield from self._shrink() if self._trades_flash else ()
            yield from self._probe_levels()
        if wanted.profile:
            yield from self._probe_feedback()
        if wanted.files:
            yield from self._probe_further_flags()
        for _ in range(MOST_POINTS):
            if self._state.room <= 0 or (mix := self._most_promising()) is None:
                return
            yield from self._measure(mix)

    def _learn_level(self, record: Record) -> None:
        sources = tunable_sources(self._builder.build(record.candidate))
        if sources.keys() >= self.survey.sources.keys():
            mix = {name: self.survey.at_level(name, sources[name].level) for name in self.survey.sources}
            self._costs.learn(mix, costs_in(self._builder, record.candidate, self._weights)[0])
            self._records.append(record)

    def _shrink(self) -> Strategy[None]:
        space = self._state.space
        today = self._builder.build(own_candidate(space, self._base.candidate))
        cold = [each for each in self.survey.cold_files(timing_sensitive(space, today)) if each.flags]
        self._rest = {each.name: each for each in (yield from self._probe(cold))}

    def _probe_levels(self) -> Strategy[None]:
        survey = self.survey
        offered = {name: levels_for(survey.sources[name]) for name in self._chosen}
        for level in dict.fromkeys(level for levels in offered.values() for level in levels):
            names = self._chosen if level in (SMALL, FAST) else survey.hot
            files = (survey.at_level(name, level) for name in names if level in offered[name])
            yield from self._probe([each for each in files if self._costs.of(each) is None])

    def _probe_feedback(self) -> Strategy[None]:
        if any(self.survey.sources[name].is_clang for name in self.survey.hot):
            log.warning("%s", Note("compiler.no_feedback", cause="it needs GCC, and this build uses Clang"))
            return
        offered = {name: self._levels_to_train(name) for name in self.survey.hot}
        for turn in range(max(map(len, offered.values()), default=0)):
            levels = {name: own[turn] for name, own in offered.items() if turn < len(own)}
            if not self._has_room or (profiles := self._train(levels)) is None:
                return
            for flags in FEEDBACK:
                yield from self._probe([FileFlags(n, (levels[n], *flags), data) for n, data in profiles.items()])

    def _levels_to_train(self, name: str) -> list[str]:
        """The fastest that works. Where flash counts, the others too, unless they give the same code."""
        source, survey = self.survey.sources[name], self.survey
        levels = profiled_levels_for(source) if self._state.space.compiler.files else (source.level,)
        known = {level: cost for level in levels if (cost := self._costs.of(survey.at_level(name, level)))}
        by_size = {cost.flash: level for level, cost in reversed(known.items())}
        return sorted(by_size.values(), key=known.__getitem__)[: None if self._trades_flash or self._state.full else 1]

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

    def _probe_further_flags(self) -> Strategy[None]:
        """Each on top of what is fastest so far. That goes first, so that no flag is kept that changes nothing."""
        yield from self._probe([self._costs.fastest(name) for name in self._chosen])
        offered = {name: further_for(self.survey.sources[name]) for name in self.survey.hottest}
        for flags in dict.fromkeys(flags for each in offered.values() for flags in each):
            fastest = {name: self._costs.fastest(name) for name in self._chosen}
            tried = [replace(fastest[n], flags=(*fastest[n].flags, *flags)) for n in offered if flags in offered[n]]
            yield from self._probe(tried, fastest)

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
        """Learns from it if it works. None if it was not measured, or could not be profiled."""
        state, candidate, costs = self._state, self._candidate(mix), None
        notes = self._trained_notes if any(each.profile for each in candidate.files) else []
        with suppress(CandidateFailure):  # Its measurement will say why.
            image = self._builder.build(candidate)
            costs = self._profiled.get(image.hash) or costs_in(self._builder, candidate, self._weights)[0]
            self._profiled[image.hash] = costs
            candidate = candidate.with_files(self._costs.priced(each, costs) for each in candidate.files)
        yield from state.measure([candidate], limits=(), notes={candidate: notes})
        record = next((each for each in state.records if each.candidate == candidate), None)
        if record and not record.ok:
            return record.status
        if not (record and costs):
            return None
        self._costs.learn(mix, costs)
        self._records.append(record)
        return Status.OK

    def _most_promising(self) -> Mix | None:
        """The mix that is expected to add most to the front, if it gains the precision."""
        state, front = self._state, self._state.front
        fixed = {name: each for name, each in self._rest.items() if name not in self._chosen}
        promising = []
        for chosen in self._costs.front(self._chosen, _STEP * self.survey.cycles):
            point = self._predicted(mix := {**fixed, **chosen})
            gain = 1 - point.metrics[state.lead] / state.to_beat(point, front)
            if gain > state.precision and eligible([point], state.goal):
                is_traded = "flash" in state.goal.objectives and state.lead != "flash"
                promising.append((_area_gained(point, front, state.lead) if is_traded else gain, mix))
        ranked = (mix for _, mix in sorted(promising, key=lambda each: -each[0]))
        return next((mix for mix in ranked if state.new([self._candidate(mix)])), None)

    def _predicted(self, mix: Mix) -> Record:
        """From the measured mix that is most like it, which shares what the sums leave out."""
        near, share, more_flash = self._costs.estimate(mix)
        record, space = self._records[near], self._state.space
        scaled = {name: value * share for name, value in record.metrics.items() if space.is_timing(name)}
        return replace(record, metrics={**record.metrics, **scaled, "flash": record.metrics["flash"] + more_flash})


def _area_gained(point: Record, front: Sequence[Record], time: str) -> float:
    """Between the front with this point and without: the time saved, summed over all sizes of flash."""
    own, flash = point.metrics[time], point.metrics["flash"]
    sizes = sorted({flash, *(each.metrics["flash"] for each in front if each.metrics["flash"] > flash)})
    slowest = max(each.metrics[time] for each in (point, *front))

    def fastest_within(size: float) -> float:
        return min((each.metrics[time] for each in front if each.metrics["flash"] <= size), default=2 * slowest)

    steps = pairwise([*sizes, _BEYOND * sizes[-1]])
    return sum(max(fastest_within(start) - own, 0) * (end - start) for start, end in steps)
