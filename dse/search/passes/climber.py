"""The search of single files' flags under link-time optimisation.

That moves code from file to file, and a file's flags decide what may be inlined where, so a profile cannot tell what
each file gained. The hottest files get their options one at a time, and keep what makes the whole image better.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from dse.compiler.mixes import Mix, costs_in
from dse.compiler.options import FAST, FEEDBACK, SMALL, levels_for
from dse.compiler.sources import Cost
from dse.compiler.survey import Survey
from dse.search.passes.tuner import Tuner
from dse.search.runner import Strategy
from dse.search.scenario import ScenarioState
from dse.space.candidate import Candidate, FileFlags
from dse.study.record import Record

_MOST_FILES = 8
"""Each option costs a whole link."""


class Climber(Tuner):
    def __init__(self, state: ScenarioState, base: Record, survey: Survey) -> None:
        super().__init__(state, base, survey)
        self._best = base
        """The record of what every probe starts from."""
        self._totals = {base.candidate: Cost(survey.cycles, base.metrics["flash"])}
        self._worked: dict[Candidate, Record] = {}

    def run(self, other_levels: Sequence[Record]) -> Strategy[None]:
        survey, wanted = self._survey, self._state.space.compiler
        if wanted.files and self._trades_flash:
            yield from self._shrink()
            self._best = self._worked.get(self._candidate(self._rest), self._base)
            small = [survey.at_level(name, SMALL) for name in survey.warm if SMALL in levels_for(survey.sources[name])]
            yield from self._probe([each for each in small if each.flags])
        levels = {name: survey.sources[name].level for name in survey.hottest[:_MOST_FILES]}
        levels |= {name: FAST for name, level in levels.items() if wanted.files and level == SMALL}
        profiles = (self._train(levels) if wanted.profile and levels and self._has_room else None) or {}
        for name in levels:
            for option in self._options(name, levels, profiles):
                mix = {**self._rest, name: option}
                if (yield from self._probe([option])) and self._is_better(record := self._worked[self._candidate(mix)]):
                    self._rest, self._best = mix, record

    def _options(self, name: str, levels: Mapping[str, str], profiles: Mapping[str, bytes]) -> Iterator[FileFlags]:
        if name in profiles:
            yield FileFlags(name, (levels[name], *FEEDBACK[-1]), profiles[name])
        for level in levels_for(source := self._survey.sources[name]) if self._state.space.compiler.files else ():
            if level != source.level:
                yield FileFlags(name, (level,))

    def _is_better(self, record: Record) -> bool:
        state, own, best = self._state, record.metrics, self._best.metrics
        least_gain = state.precision if state.space.is_timing(state.lead) else 0
        return (state.goal.excess(own), own[state.lead]) < (
            state.goal.excess(best),
            best[state.lead] * (1 - least_gain),
        )

    def _priced(self, candidate: Candidate) -> Candidate:
        """The files that differ from the best mix share the change of the whole image."""
        total = Cost(costs_in(self._builder, candidate, self._weights)[1], self._builder.build(candidate).flash_bytes)
        self._totals[candidate] = total
        before, kept = self._totals[self._best.candidate], {each.name: each for each in self._best.candidate.files}
        changed = sum(each != kept.get(each.name) for each in candidate.files)

        def priced(file: FileFlags) -> FileFlags:
            if file == (earlier := kept.get(file.name, replace(file, flags=()))):
                return earlier
            shares = {key: (now - was) / changed for key, now, was in zip(Cost._fields, total, before, strict=True)}
            return replace(file, bought={key: round(earlier.bought.get(key, 0) + shares[key]) for key in shares})

        return candidate.with_files(map(priced, candidate.files))

    def _learn(self, mix: Mix, record: Record) -> None:
        self._worked[record.candidate] = record
