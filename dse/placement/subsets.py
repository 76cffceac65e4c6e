"""Searching subsets of functions by re-timing one recorded run.

Gains come from conflicts in the cache and from calls that cross between the memories. They do not add up, so every
subset is timed whole.
"""

import itertools
from collections.abc import Collection, Iterable, Iterator, Mapping

import numpy as np

from dse.placement.layout import Layout
from dse.placement.recording import Recording
from dse.space.space import Space, matches

Subset = frozenset[str]

TIE_PER_KIB = 1e-5
"""The share of the cycles that a KiB of ITCM must save, so that of two equal overlays the smaller wins."""


class Subsets:
    def __init__(self, space: Space, recording: Recording, layout: Layout, mix: Mapping[str, float], room: int) -> None:
        self._space, self._recording, self._layout, self._room = space, recording, layout, room
        self._weights = recording.weights(mix)
        table = recording.retimer.profile(np.where(self._weights > 0, 0, -1))
        self._heat, self._misses = (
            {name: int(column[0, indices].sum()) for name, indices in layout.members.items()}
            for column in (table.cycles, table.misses)
        )
        self._bytes = {name: sum(recording.code[i].size for i in indices) for name, indices in layout.members.items()}
        allowed = (name for name in layout.members if self._heat[name] and not matches(name, space.itcm.never))
        self.names = sorted(allowed, key=lambda name: (-self._heat[name], name))
        """The functions that ran and may move, hottest first."""
        self.cycles: dict[Subset, float] = {}
        """Every subset timed so far."""
        self._costs: dict[Subset, float] = {}
        self._cost(frozenset())

    def hottest(self) -> Subset:
        """What filling ITCM from the top of a profile gives."""
        return self._fill(self.names)

    def expand(self, overlay: Iterable[str]) -> Subset:
        """The functions of an overlay that ran."""
        globs = self._space.overlay_globs(tuple(overlay))
        return frozenset(name for name in self.names if matches(name, globs))

    def forbid(self, names: Collection[str]) -> None:
        """Leave out functions that the linker would not move."""
        self.names = [name for name in self.names if name not in names]
        best = self.ranked()[0].difference(names)
        self.cycles = {subset: cycles for subset, cycles in self.cycles.items() if subset.isdisjoint(names)}
        self._cost(best)

    def search(self, timings: int, known: Iterable[Subset] = ()) -> list[Subset]:
        """The subsets that were timed, best first, after about `timings` more."""
        end, rng = len(self.cycles) + timings, np.random.default_rng(0)
        for subset in [*known, *self._fillings()]:
            self._cost(subset)
        # Climb from each of the best starts that are not near one another, then go on with the best.
        starts: list[Subset] = []
        for subset in self.ranked():
            if all(len(subset ^ other) > 3 for other in starts):
                starts.append(subset)
        for start in starts[:3]:
            self._climb(start, len(self.cycles) + (end - len(self.cycles)) // 5, rng)
        self._climb(self.ranked()[0], end, rng)
        return self.ranked()

    def ranked(self) -> list[Subset]:
        return sorted(self.cycles, key=lambda subset: (self._costs[subset], sorted(subset)))

    def _cost(self, subset: Subset) -> float:
        if subset not in self._costs:
            size = self._layout.bytes(subset)
            self._costs[subset] = np.inf
            if size <= self._room or not subset:
                self.cycles[subset] = float(self._recording.retimer.cycles(self._layout.starts(subset)) @ self._weights)
                self._costs[subset] = self.cycles[subset] * (1 + TIE_PER_KIB * size / 1024)
        return self._costs[subset]

    def _fill(self, order: Iterable[str], room: float = np.inf) -> Subset:
        chosen: set[str] = set()
        room, used = min(room, self._room), 0
        for name in order:
            if used + self._bytes[name] <= room and (size := self._layout.bytes(chosen | {name})) <= room:
                chosen.add(name)
                used = size
        return frozenset(chosen)

    def _fillings(self) -> Iterator[Subset]:
        """The usual rules of thumb, each up to several sizes."""
        for worth, per_byte in itertools.product((self._heat, self._misses), (False, True)):
            keys = {name: -worth[name] / (self._bytes[name] if per_byte else 1) for name in self.names}
            for share in (1, 0.7, 0.4):
                yield self._fill(sorted(self.names, key=keys.__getitem__), share * self._room)

    def _climb(self, current: Subset, end: int, rng: np.random.Generator) -> None:
        """Take every move that helps, until none does or the timings are spent."""
        improved = True
        while improved:
            improved = False
            for move in self._moves(rng):
                if len(self.cycles) >= end:
                    return
                adds = bool(move - current)
                trial = self._make_room(current | move, move, rng) if adds else current - move
                if self._cost(trial) < self._cost(current):
                    current, improved = trial, True

    def _moves(self, rng: np.random.Generator) -> Iterator[Subset]:
        """Each function alone and with its callees, those that miss the cache most coming early."""
        movable = set(self.names)
        keys = {name: -(1 + self._misses[name]) * rng.exponential() for name in self.names}
        for name in sorted(self.names, key=keys.__getitem__):
            yield frozenset([name])
            if callees := self._layout.callees(name) & movable:
                yield frozenset([name, *callees])

    def _make_room(self, subset: Subset, keep: Subset, rng: np.random.Generator) -> Subset:
        """Evict, with some chance in it, what missed the cache least for its size."""
        keys = {
            name: (1 + self._misses[name]) / self._bytes[name] * rng.exponential() for name in sorted(subset - keep)
        }
        for name in sorted(keys, key=keys.__getitem__):
            if self._layout.bytes(subset) <= self._room:
                break
            subset -= {name}
        return subset
