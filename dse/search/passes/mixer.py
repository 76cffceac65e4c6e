"""The search of single files' flags where the files' costs add up.

Each probe gives many files one option, and its profile shows what each of them gained. The mixes that these gains
predict to be best are measured last.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from dse.compiler.mixes import Costs, Mix, costs_in
from dse.compiler.options import FAST, FEEDBACK, SMALL, further_for, levels_for, profiled_levels_for
from dse.compiler.sources import tunable_sources
from dse.compiler.survey import Survey
from dse.notes import Note
from dse.search.passes.tuner import Tuner
from dse.search.runner import Strategy
from dse.search.scenario import ScenarioState
from dse.space.candidate import Candidate, FileFlags
from dse.study.front import eligible
from dse.study.record import Record

MOST_POINTS = 12
_STEP = 0.0002
"""The least share of the cycles that other flags must gain."""
_BEYOND = 1.25
"""How far past the largest point a gain in time still counts."""

log = logging.getLogger(__name__)


class Mixer(Tuner):
    def __init__(self, state: ScenarioState, base: Record, survey: Survey) -> None:
        super().__init__(state, base, survey)
        self._chosen = survey.warm if self._trades_flash else survey.hot
        """The files whose flags the predictions choose."""
        self._costs = Costs({name: survey.costs[name] for name in survey.sources}, survey.cycles)
        self._records = [base]
        """Of each mix that the costs were learnt from."""
        self._profiled = {base.runs[0].image: survey.costs}

    def run(self, other_levels: Sequence[Record]) -> Strategy[None]:
        wanted = self._state.space.compiler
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
        if sources.keys() >= self._survey.sources.keys():
            mix = {name: self._survey.at_level(name, sources[name].level) for name in self._survey.sources}
            self._costs.learn(mix, costs_in(self._builder, record.candidate, self._weights)[0])
            self._records.append(record)

    def _probe_levels(self) -> Strategy[None]:
        survey = self._survey
        offered = {name: levels_for(survey.sources[name]) for name in self._chosen}
        for level in dict.fromkeys(level for levels in offered.values() for level in levels):
            names = self._chosen if level in (SMALL, FAST) else survey.hot
            files = (survey.at_level(name, level) for name in names if level in offered[name])
            yield from self._probe([each for each in files if self._costs.of(each) is None])

    def _probe_feedback(self) -> Strategy[None]:
        if any(self._survey.sources[name].is_clang for name in self._survey.hot):
            log.warning("%s", Note("compiler.no_feedback", cause="it needs GCC, and this build uses Clang"))
            return
        offered = {name: self._levels_to_train(name) for name in self._survey.hot}
        for turn in range(max(map(len, offered.values()), default=0)):
            levels = {name: own[turn] for name, own in offered.items() if turn < len(own)}
            if not self._has_room or (profiles := self._train(levels)) is None:
                return
            for flags in FEEDBACK:
                yield from self._probe([FileFlags(n, (levels[n], *flags), data) for n, data in profiles.items()])

    def _levels_to_train(self, name: str) -> list[str]:
        """The fastest that works. Where flash counts, the others too, unless they give the same code."""
        source, survey = self._survey.sources[name], self._survey
        levels = profiled_levels_for(source) if self._state.space.compiler.files else (source.level,)
        known = {level: cost for level in levels if (cost := self._costs.of(survey.at_level(name, level)))}
        by_size = {cost.flash: level for level, cost in reversed(known.items())}
        return sorted(by_size.values(), key=known.__getitem__)[: None if self._trades_flash or self._state.full else 1]

    def _probe_further_flags(self) -> Strategy[None]:
        """Each on top of what is fastest so far. That goes first, so that no flag is kept that changes nothing."""
        yield from self._probe([self._costs.fastest(name) for name in self._chosen])
        offered = {name: further_for(self._survey.sources[name]) for name in self._survey.hottest}
        for flags in dict.fromkeys(flags for each in offered.values() for flags in each):
            fastest = {name: self._costs.fastest(name) for name in self._chosen}
            tried = [replace(fastest[n], flags=(*fastest[n].flags, *flags)) for n in offered if flags in offered[n]]
            yield from self._probe(tried, fastest)

    def _priced(self, candidate: Candidate) -> Candidate:
        if (image := self._builder.build(candidate).hash) not in self._profiled:
            self._profiled[image] = costs_in(self._builder, candidate, self._weights)[0]
        return candidate.with_files(self._costs.priced(each, self._profiled[image]) for each in candidate.files)

    def _learn(self, mix: Mix, record: Record) -> None:
        self._costs.learn(mix, self._profiled[self._builder.build(record.candidate).hash])
        self._records.append(record)

    def _most_promising(self) -> Mix | None:
        """The mix that is expected to add most to the front, if it gains the precision."""
        state, front = self._state, self._state.front
        fixed = {name: each for name, each in self._rest.items() if name not in self._chosen}
        promising = []
        for chosen in self._costs.front(self._chosen, _STEP * self._survey.cycles):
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
