"""The cycles and sizes of one image under any placement, from the linker's map and one recording."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from dse.build.fragments import RODATA
from dse.build.image import Symbol
from dse.build.whole_sections import obstacle
from dse.notes import Note
from dse.placement.aim import Aim, Term, heat_weights
from dse.placement.layout import NO_EDIT, Edit, Layout, Starts
from dse.placement.recording import Recording
from dse.safety.program import program_of
from dse.safety.review import Review
from dse.sim.timing.trace import Retimer
from dse.space.candidate import Placement
from dse.space.functions import is_symbol_name
from dse.space.slots import Slot
from dse.space.space import Space, matches
from dse.targets.excerpts import shares_of
from dse.targets.recorded import weighted_data_profile, weighted_profile

STACK, HEAP = "(stack)", "(heap)"
RAM_METRICS = ("ram", "device_ram")


@dataclass(frozen=True)
class Item:
    """The input sections that move under one name, if the timed operations use them."""

    name: str
    size: int
    constant: int
    """The bytes that would move from flash to RAM."""
    heat: float
    """Cycles in code, or accesses to data."""
    misses: float
    stalls: float
    """The cycles waited for data. For code, which has no such count, its misses."""
    callees: frozenset[str]
    is_shared: bool
    """Whether other functions or variables move with it, as in a library's member."""
    is_urgent: bool
    """Whether a timed interrupt handler uses it."""


class LayoutModel:
    """A placement names items, and comes on top of what the recorded image has in its slots."""

    def __init__(
        self, space: Space, recording: Recording, lead: Mapping[str, float] | Term, others: Sequence[Term] = ()
    ) -> None:
        """It aims at `lead`, which may be a mix. It also times the `others`, at which `aiming` can aim or bound it."""
        self.space, self.image, run = space, recording.image, recording.run
        areas = [*((STACK, area) for area in run.usage.stacks), *((HEAP, area) for area in run.usage.heaps)]
        self.layout = layout = Layout(space, self.image, areas)
        self.retimer = Retimer(run.trace, [(piece.address, piece.size) for piece in layout.pieces])
        self.events = run.trace.end - run.trace.start
        self.review = Review(space, program_of(space.device, self.image), run.seen)
        self.aim = Aim(lead if isinstance(lead, Term) else Term.of_mix(lead))
        self._readers = {term: term.reader(run) for term in (self.aim.lead, *others)}
        self._slots, self._weights, self._waiting = space.slots, heat_weights(run, self.aim.lead, others), run.waiting
        in_handlers = [call._replace(weight=1) for own in run.calls.values() for call in own if call.raised is not None]
        self._of_handlers = shares_of(in_handlers, len(self._weights), own=True) > 0
        typed = {symbol.address for symbol in self.image.symbols if symbol.kind == "function"}
        labels = (s for s in self.image.symbols if s.address in layout.callers and not s.name.startswith("$"))
        self._untyped = {symbol.address: symbol.name for symbol in labels if symbol.address not in typed}
        """Assembly that is called, and that the linker does not know to be Thumb code."""
        self._items: dict[str, dict[str, Item]] = {}
        self._cycles: dict[object, dict[Term, float]] = {}
        self._held: dict[str, dict[str, Note]] = {}

    def items(self, slot: Slot) -> dict[str, Item]:
        """The hottest first, with those that are held back."""
        if slot.name not in self._items:
            found = sorted(self._find_items(slot), key=lambda item: (-item.heat, item.name))
            self._items[slot.name] = {item.name: item for item in found}
            unsafe = self.review.unsafe_to_place(self._symbols(slot, self._items[slot.name]))
            causes = {item.name: self._why_held(slot, item.name, unsafe) for item in found}
            self._held[slot.name] = {name: why for name, why in causes.items() if why}
        return self._items[slot.name]

    def held_back(self, slot: Slot) -> dict[str, Note]:
        """Why each of these items may not go into the slot. A link may show more."""
        self.items(slot)
        return self._held[slot.name]

    def movable(self, slot: Slot) -> dict[str, Item]:
        held = self.held_back(slot)
        return {name: item for name, item in self.items(slot).items() if name not in held}

    def aiming(self, aim: Aim) -> "LayoutModel":
        """The two share all that either has worked out."""
        other = copy(self)
        other.aim = aim
        return other

    def cycles(self, placement: Placement, edit: Edit = NO_EDIT) -> float:
        """Of the leading metric, and more if a bound is broken."""
        return self.aim.cost(self.terms(placement, edit))

    def terms(self, placement: Placement, edit: Edit = NO_EDIT) -> Mapping[Term, float]:
        key = (frozenset((slot, names) for slot, names in placement.items() if names), edit)
        if key not in self._cycles:
            self._cycles[key] = self._time(self.layout.starts(placement, edit), edit.seed)
        return self._cycles[key]

    def cycles_if_fast(self, starts: Starts, slot: Slot, pieces: Sequence[int]) -> float:
        """With these pieces in the slot too, whatever its room. Nothing closes up, so no luck of the caches changes."""
        starts, area = starts.copy(), slot.area or self.space.device.itcm
        for index in pieces if area else ():
            # In a fast memory only the place in a doubleword matters, and whole doublewords of data start on one.
            is_aligned = slot.holds == "data" and self.layout.pieces[index].size % 8 == 0
            starts[index] = (area.start if area else 0) + (0 if is_aligned else starts[index] % 8)
        return self.aim.cost(self._time(starts))

    def growth(self, placement: Placement) -> Counter[str]:
        """The bytes that it adds to each metric of size."""
        added: Counter[str] = Counter()
        for name, names in placement.items():
            slot = self._slots[name]
            if names and not slot.ordered:
                added[slot.metric], veneers = self.layout.added_bytes(slot, names)
                items = self.items(slot)
                added.update(dict.fromkeys(RAM_METRICS, sum(items[each].constant for each in names)), flash=veneers)
        return added

    def pushes_out(self, placement: Placement, slot: Slot) -> bool:
        """Where a fast memory and SRAM are one region, what lies in it by itself can be shifted over its end."""
        if not (area := slot.area) or slot.holds == "code":
            return False
        moved = zip(self.layout.pieces, self.layout.starts(placement).tolist(), strict=True)
        return any(piece.address in area and start + piece.size > area.end for piece, start in moved)

    def stack_gain(self, placement: Placement, slot: Slot) -> Note | None:
        """dse never moves the stack, but the user may."""
        pieces, starts = self.layout.pieces, self.layout.starts(placement)
        stacks = [i for i, p in enumerate(pieces) if p.name == STACK and slot.area and int(starts[i]) not in slot.area]
        if not stacks:
            return None
        gain = 1 - self.cycles_if_fast(starts, slot, stacks) / self.cycles(placement)
        return Note("layout.stack", slot.title, size=sum(pieces[i].size for i in stacks), gain=gain)

    def name_of(self, index: int, holds: str) -> str:
        """Empty for a piece of the other kind, or one without a name that lasts, such as an anonymous constant."""
        piece, kind = self.layout.pieces[index], "function" if holds == "code" else "object"
        symbol = piece.namesake or next(iter(piece.symbols), None)
        return symbol.base_name if symbol and symbol.kind == kind and is_symbol_name(symbol.base_name) else ""

    def _time(self, starts: Starts, seed: int = 0) -> dict[Term, float]:
        spans = self.retimer.cycles(starts, seed=seed).astype(np.float64)
        return {term: read(spans) for term, read in self._readers.items()}

    def _find_items(self, slot: Slot) -> Iterator[Item]:
        layout, pieces = self.layout, self.layout.pieces
        if slot.holds == "code":
            _, heat, misses = weighted_profile(self.retimer, self._weights)
            stalls, used = misses, [i for i in np.flatnonzero(heat[:-1]).tolist() if layout.is_flash(pieces[i].address)]
        else:
            reads, writes, misses, stalls = weighted_data_profile(self.retimer, self._weights)
            heat = reads + writes
            used = [i for i in np.flatnonzero(heat[:-1]).tolist() if not layout.is_placed(i)]
        urgent = self._used_by_handlers(slot)
        for name in {self.name_of(index, slot.holds) for index in used} - {""}:
            own = layout.pieces_of(slot, [name])
            called = np.array([target for index in own for target in layout.callees.get(index, ())], np.int64)
            yield Item(
                name,
                size=sum(pieces[index].size for index in own),
                constant=sum(pieces[index].size for index in layout.members(slot.holds, name).get(RODATA, ())),
                heat=float(heat[own].sum()),
                misses=float(misses[own].sum()),
                stalls=float(stalls[own].sum()),
                callees=frozenset(self.name_of(index, "code") for index in layout.holders(called).tolist()),
                is_shared=not all(pieces[index].namesake for index in own),
                is_urgent=not urgent.isdisjoint(own),
            )

    def _used_by_handlers(self, slot: Slot) -> set[int]:
        if not self._of_handlers.any():
            return set()
        profile = weighted_profile if slot.holds == "code" else weighted_data_profile
        uses = np.add(*profile(self.retimer, self._of_handlers.astype(np.float64))[:2])
        return set(np.flatnonzero(uses).tolist())

    def _symbols(self, slot: Slot, names: Iterable[str]) -> list[Symbol]:
        return [symbol for i in self.layout.pieces_of(slot, names) for symbol in self.layout.pieces[i].symbols]

    def _why_held(self, slot: Slot, name: str, unsafe: Mapping[str, Note]) -> Note | None:
        """Any symbol that would move along can hold it back. What the slot holds today may always return."""
        layout, symbols = self.layout, self._symbols(slot, [name])
        functions = {symbol.address for symbol in symbols if symbol.kind == "function"}
        for symbol in (symbol for symbol in symbols if not matches(symbol.base_name, slot.lists.current)):
            if matches(symbol.base_name, slot.lists.never):
                return Note("layout.never")
            if symbol.base_name in unsafe:
                return unsafe[symbol.base_name]
            if symbol.base_name in self._waiting:
                return Note("layout.waits", symbol.base_name)
            if slot.area and symbol.address in layout.callers and symbol.address not in functions:
                return Note("layout.untyped", symbol.name)
        called = (target for index in layout.pieces_of(slot, [name]) for target in layout.callees.get(index, ()))
        for target in called if slot.area and not matches(name, slot.lists.current) else ():
            if target in self._untyped:
                return Note("layout.untyped", self._untyped[target])
        for symbol in (symbol for symbol in symbols if symbol.base_name == name and not layout.link_map.is_guessed):
            if cause := obstacle(self.space, symbol, [name], self.image, layout.link_map):
                return Note("layout.unmovable", cause=cause)
        return None
