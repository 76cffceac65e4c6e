"""The best overlay of ITCM groups for each cell of a grid.

Gains do not add up, so nothing is predicted: every overlay that is compared was run. To keep that affordable, one
cell of each kind explores widely, and the others start from what their nearest neighbours found.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dse.errors import InputError
from dse.placement.subsets import Parts, Subset, climb
from dse.progress import Progress, silent
from dse.search.cells import Cell, clocks_of, nearest_end
from dse.search.runner import Runner, Strategy
from dse.space.candidate import ITCM, Candidate, Overlay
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
_STEP = 2
"""Overlays that a cell tries at once."""
_MISSED = 1e30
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
    def fastest(self) -> Record | None:
        return self.ranked[0] if self.ranked else None

    @property
    def best(self) -> Record | None:
        """The fastest, unless it cannot be told from an empty ITCM."""
        empty = self.tried.get(())
        return empty if empty and self.is_tied(empty) else self.fastest

    @property
    def ties(self) -> list[Record]:
        return [record for record in self.ranked if self.is_tied(record) and record is not self.best]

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
        """A record's cycles over the fastest's, less 1."""
        if not self.fastest or not record or not eligible([record], self.goal):
            return None
        return record.metrics["cycles"] / self.fastest.metrics["cycles"] - 1

    def is_tied(self, record: Record) -> bool:
        """With the fastest."""
        return self.fastest is not None and self.is_level(record, self.fastest)

    def is_level(self, record: Record, other: Record) -> bool:
        if not eligible([record], self.goal):
            return False
        return abs(record.metrics["cycles"] / other.metrics["cycles"] - 1) <= max(self.noise, record.noise, other.noise)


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
    runner = Runner(study, target, goal.mix, progress)
    grid = _Grid(runner, region, goal, trials)
    grid.solve(list(dict.fromkeys([*cells, *ends.values()])), inner=set(ends))
    runner.run([runner.repeat(lambda: [best for cell in cells if (best := grid.choice(cell).best)])])
    return [
        replace(
            grid.choice(cell),
            noise=noise(cell.base) if noise else 0,
            end=grid.choice(ends[cell]) if cell in ends else None,
        )
        for cell in cells
    ]


class _Grid:
    def __init__(self, runner: Runner, region: Region, goal: Goal, trials: int) -> None:
        self._runner, self._region, self._space, self._goal, self._trials = runner, region, region.space, goal, trials
        self._tried: dict[Cell, list[Overlay]] = {}
        self._known: dict[Candidate, Record] = {}
        self._solved: list[Choice] = []
        self._rows: dict[Candidate, list[Overlay]] = {}
        for row in runner.target.rows or ():
            self._rows.setdefault(row.with_placement({ITCM: ()}), []).append(row.itcm)

    def choice(self, cell: Cell) -> Choice:
        """With the runs that the study holds now."""
        candidates = [cell.base.with_placement({ITCM: overlay}) for overlay in self._tried[cell]]
        if any(c not in self._known or self._runner.has(c, len(self._known[c].runs) + 1) for c in candidates):
            self._known = {record.candidate: record for record in self._runner.records}
        return Choice(cell, self._goal, {candidate.itcm: self._known[candidate] for candidate in candidates})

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
        total = sum(budgets[cell] if overlays is None else len(overlays) for cell, overlays in listed.items())
        self._runner.expect(max(total - len(self._runner.records), 0))
        self._tried = {cell: [] for cell in cells}
        for wave in waves:
            self._runner.run(
                self._search(cell, budgets[cell]) if (overlays := listed[cell]) is None else self._try(cell, overlays)
                for cell in wave
            )
            self._solved += map(self.choice, wave)

    def _try(self, cell: Cell, overlays: Iterable[Iterable[str]], budget: int | None = None) -> Strategy[None]:
        tried = self._tried[cell]
        new = [overlay for overlay in self._canonical(cell, overlays) if overlay not in tried]
        new = new[: budget and max(budget - len(tried), 0)]
        yield from self._runner.ensure(cell.base.with_placement({ITCM: overlay}) for overlay in new)
        tried += new

    def _groups(self, cell: Cell) -> Overlay:
        return tuple(name for name, group in self._space.itcm.groups.items() if holds(group.needs, cell.base.values))

    def _canonical(self, cell: Cell, overlays: Iterable[Iterable[str]]) -> list[Overlay]:
        return list(dict.fromkeys(self._space.candidate(cell.base.values, overlay).itcm for overlay in overlays))

    def _listed(self, cell: Cell, budget: int) -> list[Overlay] | None:
        """All the overlays of a cell, if they are given or few enough to try."""
        named, groups = self._region.overlays, self._groups(cell)
        if self._runner.target.rows is not None:
            return [overlay for overlay in self._rows.get(cell.base, ()) if not named or overlay in named]
        if named:
            return self._canonical(cell, named)
        if 2 ** len(groups) <= budget:
            sizes = range(len(groups) + 1)
            return self._canonical(cell, (subset for size in sizes for subset in itertools.combinations(groups, size)))
        return None

    def _search(self, cell: Cell, budget: int) -> Strategy[None]:
        yield from self._try(cell, [()])
        if self._goal.excess({k: size for k, size in self.choice(cell).tried[()].metrics.items() if k in _UNMOVED}):
            return
        if seeds := self._seeds(cell):
            yield from self._try(cell, seeds, budget)
        else:
            yield from self._try(cell, ((group,) for group in self._groups(cell)), budget)
            parts = self._parts(cell)
            order = sorted(parts.worth, key=lambda name: -parts.worth[name] / max(parts.sizes[name], 1))
            yield from self._try(cell, reversed(parts.fillings(order)), budget)
        costs = self._costs(cell)
        for step in climb(self._parts(cell), costs, budget, width=_STEP):
            yield from self._try(cell, step)
            costs |= self._costs(cell)

    def _costs(self, cell: Cell) -> dict[Subset, float]:
        """One that misses a limit costs more than any that meets them all."""
        costs = {}
        for overlay, record in self.choice(cell).tried.items():
            excess = self._goal.excess(record.metrics)
            costs[Subset(overlay)] = (
                math.inf if not record.ok else _MISSED * (1 + excess) if excess else record.metrics["cycles"]
            )
        return costs

    def _parts(self, cell: Cell) -> Parts:
        """What each group saved and took alone, here or in a cell of the same kind."""
        groups = self._groups(cell)
        choices = [self.choice(cell), *self._alike(cell)]
        tried = next((c.tried for c in choices if all((group,) in c.tried for group in groups)), choices[0].tried)
        alone = {group: tried[group,] for group in groups if (group,) in tried and tried[group,].ok}
        slowest = max((record.metrics["cycles"] for record in tried.values() if record.ok), default=0)
        placed = {group: alone[group].runs[0].placed if group in alone else {} for group in groups}

        def size(subset: Subset) -> int:
            """Without veneers, so never too much."""
            return sum({name: count for group in subset for name, count in placed[group].items()}.values())

        worth = {group: 1 + slowest - alone[group].metrics["cycles"] if group in alone else 1 for group in groups}
        bounds = [limit.bound for limit in self._goal.limits if limit.metric == "itcm_bytes" and "<" in limit.relation]
        room = min([self._space.itcm.capacity, *bounds])
        return Parts(worth, {group: size(Subset([group])) for group in groups}, lambda subset: size(subset) <= room)

    def _seeds(self, cell: Cell) -> list[Overlay]:
        """The winners of the two most alike cells, then the runners-up of the first."""
        alike = self._alike(cell)
        records = [*(choice.ranked[0] for choice in alike[:2]), *(alike[0].ranked if alike else ())]
        return list(dict.fromkeys(record.candidate.itcm for record in records))[:_SEEDS]

    def _alike(self, cell: Cell) -> list[Choice]:
        """The solved cells of the same scenario and groups, the most alike first."""

        def unlikeness(choice: Choice) -> tuple[int, float]:
            knobs = {name for name, _ in set(cell.base.knobs) - set(choice.cell.base.knobs)} - {self._space.clock_knob}
            gap = (choice.cell.clock_mhz or 0) - (cell.clock_mhz or 0)
            return len(knobs), abs(gap + 1e-9)  # Half-way goes to the slower clock, as in `nearest_end`.

        kind = cell.scenario, self._groups(cell)
        solved = (choice for choice in self._solved if choice.best)
        return sorted((c for c in solved if (c.cell.scenario, self._groups(c.cell)) == kind), key=unlikeness)
