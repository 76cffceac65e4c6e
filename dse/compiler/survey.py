"""What a search of flags starts from: where the time goes, and which files may get smaller unseen."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dse.build.builder import Builder
from dse.build.image import Image
from dse.compiler.instrumented import MOST_SOURCES
from dse.compiler.mixes import costs_in
from dse.compiler.options import SMALL, levels_for
from dse.compiler.sources import Cost, Owners, Source, tunable_sources
from dse.safety.program import program_of, reached
from dse.safety.registers import register_users
from dse.space.candidate import Candidate, FileFlags
from dse.space.space import Space
from dse.targets.answers.code import Code
from dse.targets.run import own_candidate

_WARM, _HOT, _HOTTEST = 0.0005, 0.005, 0.02
"""The least share of the cycles for which a file gets two levels; all levels and feedback; further flags too."""
_FEWEST_HOT, _HOT_SHARE = 16, 8
"""So many files may be hot, or one in so many. Each is compiled about a dozen times."""


@dataclass(frozen=True)
class Survey:
    sources: Mapping[str, Source]
    """Those that may get other flags, and have code in the image."""
    own_levels: Mapping[str, str]
    """As the user builds today."""
    costs: Mapping[str, Cost]
    """Of all sources."""
    cycles: float

    @classmethod
    def of(cls, builder: Builder, candidate: Candidate, weights: Mapping[str, float]) -> "Survey":
        """Raises `CandidateFailure`."""
        own = tunable_sources(builder.build(own_candidate(builder.space, candidate)))
        sources = tunable_sources(builder.build(candidate))
        costs, cycles = costs_in(builder, candidate, weights) if own else ({}, 0)
        sources = {name: source for name, source in sources.items() if name in own and name in costs}
        return cls(sources, {name: own[name].level for name in sources}, costs, cycles)

    @property
    def warm(self) -> list[str]:
        return self._above(_WARM)

    @property
    def hot(self) -> list[str]:
        return self._above(_HOT)[: min(max(_FEWEST_HOT, len(self.costs) // _HOT_SHARE), MOST_SOURCES)]

    @property
    def hottest(self) -> list[str]:
        return self._above(_HOTTEST)

    @property
    def has_lto(self) -> bool:
        return any(source.has_lto for source in self.sources.values())

    @property
    def fixed_share(self) -> float:
        """Of the cycles: those of the sources that keep their flags."""
        return sum(cost.cycles for name, cost in self.costs.items() if name not in self.sources) / (self.cycles or 1)

    def at_level(self, name: str, level: str) -> FileFlags:
        return FileFlags(name, () if level == self.sources[name].level else (level,))

    def cold_files(self, sensitive: set[str]) -> Iterator[FileFlags]:
        """Those of which no speed is asked: small if they may be, and else as they are today."""
        for name in sorted(self.sources.keys() - self.warm):
            is_small = name not in sensitive and SMALL in levels_for(self.sources[name])
            yield self.at_level(name, SMALL if is_small else self.own_levels[name])

    def _above(self, share: float) -> list[str]:
        """The hottest first."""
        names = (name for name in self.sources if self.costs[name].cycles >= share * self.cycles)
        return sorted(names, key=lambda name: -self.costs[name].cycles)


def timing_sensitive(space: Space, image: Image) -> set[str]:
    """The sources whose speed hardware may depend on: they touch a peripheral, serve a handler or have a delay."""
    owners, program = Owners(image), program_of(space.device, image, is_baseline=True)
    functions = {*register_users(program), *reached(program.handlers, program.callees)}
    found = {source for function in functions for source in owners.of(function.name, function.size)}
    return found | {source for loop in Code(image).delay_loops() for source in owners.of(loop.function)}
