"""The search for what one fast memory should hold, be it code or data."""

import itertools
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import attrgetter

from dse.placement.model import Item, LayoutModel
from dse.placement.subsets import Parts, Subset, climb
from dse.space.candidate import Placement
from dse.space.slots import Slot

Room = Mapping[str, float]
"""The bytes that a placement may add to some metrics of size, among them those of its slots."""

TIE_PER_KIB = 1e-5
"""The share of the cycles that a KiB must save, so that of two equals the smaller wins."""
_ROUNDS = 4
"""Of timing each item's gain beside the best subset so far, and filling by those gains."""
_TOPPING_UP = 12


class Contents:
    def __init__(self, model: LayoutModel, slot: Slot, others: Placement, room: Room, premium: float = 0) -> None:
        """`others` is what the other slots hold. A cycle in this one costs the share `premium` more, as in energy."""
        self._model, self._slot, self._others, self._room, self._premium = model, slot, others, room, premium
        self._starts = model.layout.starts(others)
        self.costs: dict[Subset, float] = {}
        self.items = model.movable(slot)
        fullest = self.placement(self.filling(lambda item: item.misses, checked=False))
        self._pushes = model.pushes_out(fullest, slot)
        # What lies in the memory by itself is worth naming only if other data may push it out.
        self.items = {name: item for name, item in self.items.items() if self._pushes or not self._lies_inside(name)}

    def placement(self, subset: Iterable[str]) -> Placement:
        return {**self._others, self._slot.name: tuple(sorted(subset))}

    def fits(self, subset: Iterable[str]) -> bool:
        placement, room = self.placement(subset), self._room
        if sum(self.items[name].size for name in placement[self._slot.name]) > room[self._slot.metric]:
            return False
        return all(size <= room.get(metric, size) for metric, size in self._model.growth(placement).items() if size)

    def filling(
        self, worth: Callable[[Item], float], share: float = 1, *, per_byte: bool = True, checked: bool = True
    ) -> Subset:
        """The worthiest first, as far as they fit a share of the room."""
        worthy = (item for item in self.items.values() if worth(item) > 0)
        ranked = sorted(worthy, key=lambda item: -worth(item) / (item.size if per_byte else 1))
        names, left = [], share * self._room[self._slot.metric]
        constants = min(self._room.get(metric, left) for metric in ("ram", "device_ram"))
        for item in ranked:
            if item.size <= left and item.constant <= max(constants, 0):
                names.append(item.name)
                left, constants = left - item.size, constants - item.constant
        if not checked or self.fits(names):
            return Subset(names)
        # Padding and veneers take room too.
        count = bisect_left(range(len(names)), True, key=lambda last: not self.fits(names[: last + 1]))
        subset = Subset(names[:count])
        for name in names[count + 1 :][:_TOPPING_UP]:
            subset |= {name} if self.fits(subset | {name}) else set()
        return subset

    def best(self, subsets: Iterable[Subset] = ()) -> Subset:
        """Of these, as far as they fit, and all that were timed before."""
        for subset in (Subset(), *subsets):
            if subset not in self.costs and (not subset or self.fits(subset)):
                items = [self.items[name] for name in subset]
                cycles = self._model.cycles(self.placement(subset)) + self._premium * sum(i.heat for i in items)
                self.costs[subset] = cycles * (1 + TIE_PER_KIB * sum(item.size for item in items) / 1024)
        return min(self.costs, key=self.costs.__getitem__)

    def finalists(self, seeds: Iterable[Iterable[str]], timings: int, precision: float) -> list[Subset]:
        """The fastest as linked after about `timings`, and those that owe less to the luck of one layout."""
        plain = self.best([*(Subset(seed).intersection(self.items) for seed in seeds), *self._rules_of_thumb()])
        # No subset of code beats all of it. Data has no such bound, since its place in a doubleword matters too.
        floor = self._cycles_if_fast(self.items) * (1 + precision) if self._slot.holds == "code" else 0
        for step in self._steps(timings) if self.costs[plain] > floor else ():
            if self.costs[self.best(step)] <= floor:
                break
        hottest = [self.filling(lambda item: item.heat, per_byte=per_byte) for per_byte in (True, False)]
        best = self.best(hottest)
        return [*self._with_handlers(best), best, plain, *hottest]

    def _with_handlers(self, best: Subset) -> list[Subset]:
        """All that timed handlers use, where room is left: a run shows only some of the caches' states."""
        urgent = sorted(
            (item for item in self.items.values() if item.is_urgent), key=lambda item: -item.heat / item.size
        )
        fuller = best
        for item in urgent:
            fuller |= {item.name} if self.fits(fuller | {item.name}) else set()
        self.best([fuller])
        return [fuller] * (fuller != best)

    def _rules_of_thumb(self) -> Iterator[Subset]:
        for worth, per_byte, share in itertools.product(("heat", "misses", "stalls"), (True, False), (1, 0.7, 0.4)):
            yield self.filling(attrgetter(worth), share, per_byte=per_byte)

    def _steps(self, timings: int) -> Iterator[Iterable[Subset]]:
        """The subsets to time next. Each step sees the costs of those before."""
        items = {name: item for name, item in self.items.items() if item.size <= self._room[self._slot.metric]}
        if 2 ** len(items) <= timings:
            yield (Subset(each) for size in range(len(items)) for each in itertools.combinations(items, size + 1))
            return
        timed = sorted(items, key=lambda name: -items[name].stalls)[: timings // 3]
        rounds = min(_ROUNDS, 2 * timings // 3 // len(timed)) if timed else 0
        total = dict.fromkeys(self.items, 0.0)
        for done in range(rounds):
            # Gains do not add up: once the rest fits the cache, no item gains. The sum over the rounds damps that.
            gains = {name: item.stalls for name, item in self.items.items()}
            gains |= self._gains(self.best() if done else Subset(), timed)
            total = {name: total[name] + gains[name] for name in total}
            yield [self._filled_by(worth, per_byte) for worth in (gains, total) for per_byte in (True, False)]
        worth = {name: 1 + max(total[name] / max(rounds, 1), item.stalls) for name, item in items.items()}
        sizes = {name: item.size for name, item in self.items.items()}
        parts = Parts(worth, sizes, self.fits, lambda name: sorted(items[name].callees))
        yield from climb(parts, self.costs, len(self.costs) + timings - rounds * len(timed))

    def _filled_by(self, worth: Mapping[str, float], per_byte: bool) -> Subset:
        return self.filling(lambda item: worth[item.name], per_byte=per_byte)

    def _gains(self, base: Subset, names: list[str]) -> dict[str, float]:
        """What each saves beside the others of a subset."""

        def cycles(subset: Subset) -> float:
            return self._model.cycles(self.placement(subset)) if self._pushes else self._cycles_if_fast(subset)

        now = cycles(base)
        return {name: (cycles(base ^ {name}) - now) * (1 if name in base else -1) for name in names}

    def _cycles_if_fast(self, names: Iterable[str]) -> float:
        return self._model.cycles_if_fast(self._starts, self._slot, self._model.layout.pieces_of(self._slot, names))

    def _lies_inside(self, name: str) -> bool:
        layout, area = self._model.layout, self._slot.area or ()
        return all(layout.pieces[index].address in area for index in layout.pieces_of(self._slot, [name]))
