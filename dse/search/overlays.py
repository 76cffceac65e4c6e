"""The best overlay of ITCM groups for each cell of a grid.

Gains do not add up, so nothing is predicted: every overlay that is compared was run. To keep that affordable, one
cell of each kind explores widely, and the others start from what their nearest neighbours found.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dse.errors import InputError
from dse.search.campaign import Progress, measure_missing, repeat_front, silent
from dse.search.cells import Cell, clocks_of, nearest_end
from dse.space.candidate import Candidate, Overlay
from dse.space.condition import holds
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.front import eligible
from dse.study.record import Record
from dse.study.study import Study
from dse.targets.target import Target

DEFAULT_TRIALS = 20
MAX_TRIALS = 4096
EXPLORING = 3
"""A cell with no neighbour to start from gets this many times the trials."""
_SEEDS = 3
_UNMOVED = ("ram", "aux")
"""No overlay changes these, so a cell that misses a limit on one is given up."""

Noise = Callable[[Candidate], float]
"""The least relative difference in cycles that is believed."""


@dataclass(frozen=True)
class Choice:
    """What was found for one cell."""

    cell: Cell
    goal: Goal
    tried: Mapping[Overlay, Record]
    noise: float = 0.0
    end: "Choice | None" = None
    """For a clock in between: the same cell at the nearer end of the clock range."""

    @cached_property
    def ranked(self) -> list[Record]:
        """The good overlays that meet the limits, fastest first."""
        good = eligible(self.tried.values(), self.goal)
        return sorted(good, key=lambda r: (r.metrics["cycles"], r.metrics.get("itcm_bytes", 0), len(r.candidate.itcm)))

    @property
    def best(self) -> Record | None:
        return self.ranked[0] if self.ranked else None

    @property
    def ties(self) -> list[Record]:
        return [record for record in self.ranked[1:] if self.is_tied(record)]

    @property
    def margin(self) -> float | None:
        """How far the runner-up is behind."""
        return self.behind(self.ranked[1]) if len(self.ranked) > 1 else None

    @property
    def reuse_cost(self) -> float | None:
        """What the best overlay of the nearer end loses at this clock. Unknown if nothing was compared."""
        if not self.end or not self.end.best or len(self.ranked) < 2:
            return None
        return self.behind(self.tried.get(self.end.best.candidate.itcm))

    def behind(self, record: Record | None) -> float | None:
        """A record's cycles over the best's, less 1."""
        if not self.best or not record or not eligible([record], self.goal):
            return None
        return record.metrics["cycles"] / self.best.metrics["cycles"] - 1

    def is_tied(self, record: Record) -> bool:
        gap = self.behind(record)
        return gap is not None and abs(gap) <= max(self.noise, record.noise, self.ranked[0].noise)


def find_overlays(
    study: Study,
    target: Target,
    region: Region,
    goal: Goal,
    cells: Sequence[Cell],
    *,
    trials: int = DEFAULT_TRIALS,
    noise: Noise | None = None,
    progress: Progress = silent,
) -> list[Choice]:
    """The overlay with the fewest cycles in each cell. `trials` is the most a cell may try, unless it explores.

    On a replayed table every row of the cell is compared. The result does not depend on what else the study holds.
    """
    if not 2 <= trials <= MAX_TRIALS:
        raise InputError(f"--trials must be from 2 to {MAX_TRIALS:,}")
    space = region.space
    if not space.itcm.groups and not region.overlays:
        where = space.path.name if target.rows is None else "this table"
        raise InputError(f"{where} has no ITCM groups to choose from; name overlays with --set itcm=a,b+c")
    clocks = clocks_of(Region.parse(space))
    ends = {
        cell: cell.at(space.clock_knob, nearest_end(clocks, cell.clock_mhz))
        for cell in cells
        if space.clock_knob and cell.clock_mhz and clocks[0] < cell.clock_mhz < clocks[-1]
    }
    grid = _Grid(study, target, region, goal, trials, progress)
    grid.solve(list(dict.fromkeys([*cells, *ends.values()])), inner=set(ends))
    repeat_front(study, target, lambda: [best for cell in cells if (best := grid.choice(cell).best)])
    return [
        replace(
            grid.choice(cell),
            noise=noise(cell.base) if noise else 0,
            end=grid.choice(ends[cell]) if cell in ends else None,
        )
        for cell in cells
    ]


class _Grid:
    def __init__(
        self, study: Study, target: Target, region: Region, goal: Goal, trials: int, progress: Progress
    ) -> None:
        self._study, self._target, self._region, self._goal = study, target, region, goal
        self._space, self._trials, self._progress = region.space, trials, progress
        self._tried: dict[Cell, dict[Overlay, Record]] = {}
        self._solved: list[Choice] = []
        self._done = self._total = 0
        self._rows: dict[Candidate, list[Overlay]] = {}
        for row in target.rows or ():
            self._rows.setdefault(Candidate(row.knobs), []).append(row.itcm)

    def choice(self, cell: Cell) -> Choice:
        """With the runs that the study holds now."""
        kind, tried = self._target.setup.target, self._tried[cell]
        if any(self._study.run_count(kind, record.candidate) != len(record.runs) for record in tried.values()):
            wanted = [record.candidate for record in tried.values()]
            fresh = measure_missing(self._study, self._target, wanted, self._goal.mix)
            tried.update({candidate.itcm: record for candidate, record in fresh.items()})
        return Choice(cell, self._goal, dict(tried))

    def solve(self, cells: Sequence[Cell], inner: set[Cell]) -> None:
        """In waves, each of which learns from those before. The fastest clock leads, as flash costs most there."""
        outer = sorted((cell for cell in cells if cell not in inner), key=lambda cell: -(cell.clock_mhz or 0))
        explorers = list({(cell.scenario, self._groups(cell)): cell for cell in reversed(outer)}.values())
        others = [cell for cell in outer if cell not in explorers]
        waves = [
            explorers,
            *(list(wave) for _, wave in itertools.groupby(others, key=lambda cell: cell.clock_mhz)),
            [cell for cell in cells if cell in inner],
        ]
        budgets = {cell: self._trials * (EXPLORING if cell in explorers else 1) for cell in cells}
        listed = {cell: self._listed(cell, budgets[cell]) for cell in cells}
        self._total = sum(budgets[cell] if overlays is None else len(overlays) for cell, overlays in listed.items())
        held = len(self._study.records(self._target.setup.target, self._goal.mix))
        self._target.expect(max(self._total - held, 0))
        for wave in waves:
            plans = {}
            for cell in wave:
                self._tried[cell], overlays = {}, listed[cell]
                plans[cell] = self._climb(cell, budgets[cell]) if overlays is None else iter([overlays])
            self._run(plans)
            self._solved += map(self.choice, wave)

    def _run(self, plans: Mapping[Cell, Iterator[list[Overlay]]]) -> None:
        """Take the next step of every cell as one batch, so that all workers have work."""
        while steps := {cell: step for cell, plan in plans.items() if (step := next(plan, None)) is not None}:
            batch = [(cell, Candidate(cell.base.knobs, overlay)) for cell, step in steps.items() for overlay in step]
            records = measure_missing(
                self._study,
                self._target,
                [candidate for _, candidate in batch],
                self._goal.mix,
                lambda done, _: self._progress(self._done + done, self._total),
            )
            self._done += len(batch)
            for cell, candidate in batch:
                self._tried[cell][candidate.itcm] = records[candidate]

    def _groups(self, cell: Cell) -> Overlay:
        return tuple(name for name, group in self._space.itcm.groups.items() if holds(group.needs, cell.base.values))

    def _canonical(self, cell: Cell, overlays: Iterable[Iterable[str]]) -> list[Overlay]:
        return list(dict.fromkeys(self._space.candidate(cell.base.values, overlay).itcm for overlay in overlays))

    def _listed(self, cell: Cell, budget: int) -> list[Overlay] | None:
        """All the overlays of a cell, if they are given or few enough to try."""
        named, groups = self._region.overlays, self._groups(cell)
        if self._target.rows is not None:
            return [overlay for overlay in self._rows.get(cell.base, ()) if not named or overlay in named]
        if named:
            return self._canonical(cell, named)
        if 2 ** len(groups) <= budget:
            sizes = range(len(groups) + 1)
            return self._canonical(cell, (subset for size in sizes for subset in itertools.combinations(groups, size)))
        return None

    def _climb(self, cell: Cell, budget: int) -> Iterator[list[Overlay]]:
        """Steps of overlays to try. Each is chosen once the results of the one before are in."""
        tried, groups = self._tried[cell], self._groups(cell)

        def step(overlays: Iterable[Iterable[str]]) -> list[Overlay]:
            new = [o for o in self._canonical(cell, overlays) if o not in tried and self._may_fit(cell, o)]
            return new[: budget - len(tried)]

        yield step([()])
        if self._goal.excess({name: size for name, size in tried[()].metrics.items() if name in _UNMOVED}):
            return
        if seeds := self._seeds(cell):
            yield step(seeds)
        else:
            yield step((group,) for group in groups)
            yield step(reversed(self._fillings(cell)))
        while good := [record for record in tried.values() if record.ok]:
            best = self.choice(cell).best or min(good, key=lambda record: self._goal.excess(record.metrics))
            chosen = set(best.candidate.itcm)
            flips = step(chosen ^ {group} for group in groups)
            swaps = (chosen - {out} | {into} for out in sorted(chosen) for into in groups if into not in chosen)
            if not (overlays := flips or step(swaps)):
                return
            yield overlays

    def _seeds(self, cell: Cell) -> list[Overlay]:
        """The winners of the two most alike cells, then the runners-up of the first."""

        def unlikeness(choice: Choice) -> tuple[int, float]:
            knobs = {name for name, _ in set(cell.base.knobs) - set(choice.cell.base.knobs)} - {self._space.clock_knob}
            gap = (choice.cell.clock_mhz or 0) - (cell.clock_mhz or 0)
            return len(knobs), abs(gap + 1e-9)  # Half-way goes to the slower clock, as in `nearest_end`.

        kind = cell.scenario, self._groups(cell)
        alike = [c for c in self._solved if c.best and (c.cell.scenario, self._groups(c.cell)) == kind]
        alike.sort(key=unlikeness)
        records = [*(choice.ranked[0] for choice in alike[:2]), *(alike[0].ranked if alike else ())]
        return list(dict.fromkeys(record.candidate.itcm for record in records))[:_SEEDS]

    def _fillings(self, cell: Cell) -> list[Overlay]:
        """Ever larger overlays, taking the groups in order of what each saved alone, per byte."""
        alone = {o[0]: r.metrics for o, r in self._tried[cell].items() if o and r.ok and r.runs[0].placed}
        slowest = max((record.metrics["cycles"] for record in self._tried[cell].values() if record.ok), default=0)
        fillings: list[Overlay] = [()]
        for group in sorted(alone, key=lambda name: (alone[name]["cycles"] - slowest) / alone[name]["itcm_bytes"]):
            if self._may_fit(cell, larger := (*fillings[-1], group)):
                fillings.append(larger)
        return fillings

    def _may_fit(self, cell: Cell, overlay: Overlay) -> bool:
        """False if its groups' functions, as they were placed alone, are too large even without veneers."""
        placed: dict[str, int] = {}
        for group in overlay:
            if record := self._tried[cell].get((group,)):
                placed |= record.runs[0].placed
        limits = [limit.bound for limit in self._goal.limits if limit.metric == "itcm_bytes" and "<" in limit.relation]
        return sum(placed.values()) <= min(self._space.itcm.capacity, *limits, math.inf)
