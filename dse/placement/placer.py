"""From one setting of the knobs to placed candidates that are safe, link, and meet the limits on size."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dse.build.builder import Builder, sizes_of
from dse.build.checks import Stayed, not_included, used_bytes
from dse.build.failure import CandidateFailure, Status
from dse.build.fragments import SCRIPT_NAME, extent, is_included, scripts_of
from dse.build.image import Image
from dse.errors import DseError
from dse.notes import Note, joined
from dse.placement.aim import Aim, Term
from dse.placement.model import RAM_METRICS, LayoutModel
from dse.placement.offsets import Gains, edits
from dse.placement.optimise import Limits, optimise
from dse.placement.recording import record
from dse.placement.today import least_contents, review_of_today, staying_in
from dse.space.candidate import ITCM, Candidate, Placement
from dse.space.goal import Goal
from dse.space.limits import Limit
from dse.space.slots import Slot
from dse.space.space import matches
from dse.targets.excerpts import MAX_ROUNDS
from dse.targets.run import build_audited

_HOPE = 1.25
"""How much more than the rules of thumb a search may gain."""
_LINK_ATTEMPTS = 6
_PRICED = 6
"""Of the items that are held back for one cause, the hottest each get a gain of their own."""


@dataclass(frozen=True)
class Request:
    """One measured candidate to place."""

    candidate: Candidate
    metrics: Mapping[str, float]
    goal: Goal
    slots: Sequence[str]
    precision: float
    effort: float = 1
    seeds: Sequence[Placement] = ()
    needed: float = math.inf
    """The share of its cycles that it must come down to, to be worth a search and a link."""
    explains: bool = False
    """Whether to work out what is held back, and what that costs."""
    wishes: Sequence[Limit] = ()
    """Limits on time. Placements that break them are found too, and measuring decides."""


@dataclass(frozen=True)
class Placed:
    candidate: Candidate
    placement: Placement
    share: float
    """Its re-timed cycles over those of the request's candidate."""
    sizes: Mapping[str, float]
    gains: Gains
    shares: Mapping[str, float]
    """The same for each metric of time that the request names."""
    image: str
    moves: list[tuple[str, list[str], float]]
    """Slot by slot: what leaves, the hottest arrivals one by one, and the rest, each with the change in `share`."""

    @property
    def note(self) -> Note:
        return self.gains.note([slot for slot, names in self.placement.items() if names])


@dataclass(frozen=True)
class Found:
    placed: list[Placed] = field(default_factory=list)
    """The fastest first."""
    notes: list[Note] = field(default_factory=list)


def place(builder: Builder, request: Request) -> Found:
    try:
        return Placer(builder, request).run()
    except (CandidateFailure, DseError) as error:
        return Found(notes=[Note("layout.not_searched", slots=request.slots, cause=str(error))])


def _pinned_bytes(image: Image) -> int:
    """What attributes and the script's own rules hold in ITCM, beside the fragment."""
    return image.itcm_bytes - len(extent(image, SCRIPT_NAME) or ())


class Placer:
    """Raises `CandidateFailure` or `DseError`."""

    def __init__(self, builder: Builder, request: Request) -> None:
        self._builder, self._request, self._space = builder, request, (space := builder.space)
        slots = [space.slots[name] for name in request.slots]
        self._today = today = review_of_today(builder, request.candidate)
        self._base = space.placed(request.candidate, {slot.name: least_contents(slot, today) for slot in slots})
        self._leads = [name for name in request.goal.objectives if space.is_timing(name)] or ["cycles"]
        names = [*self._leads, *(wish.metric for wish in request.wishes)]
        self._terms = {name: Term.of(space, request.goal.mix, name) for name in names}
        lead, *others = dict.fromkeys(self._terms.values())
        operations = dict.fromkeys(name for term in (lead, *others) for name, _ in term.weights)
        # Where little is spent on the search, a single round ranks well enough.
        rounds, has_data = MAX_ROUNDS if request.effort >= 1 else 1, any(slot.holds == "data" for slot in slots)
        recording = record(builder, self._base, operations, rounds, data=has_data)
        self.model = LayoutModel(space, recording, lead, others)
        self.slots = [slot for slot in slots if is_included(slot, recording.image)]
        missing = {
            slot.name: not_included(space, next(iter(scripts_of(slot)))) for slot in slots if slot not in self.slots
        }
        self._notes = [Note("layout.not_searched", slots=[name], cause=cause) for name, cause in missing.items()]
        traded = [name for name in request.goal.objectives if not space.is_timing(name)]
        self.limits = Limits(self._room(), request.precision, request.effort, traded, {ITCM: self._itcm_premium()})

    def run(self) -> Found:
        model, request, contents = self.model, self._request, self._space.placement(self._request.candidate)
        self._own = own = {slot.name: self.expanded(slot, contents[slot.name]) for slot in self.slots}
        groups = [{s.name: self.expanded(s, [group])} for s in self.slots for group in s.lists.groups]
        seeds, now = [own, *request.seeds, *groups], model.cycles(own)
        if math.isfinite(request.needed):
            rough = optimise(model, self.slots, replace(self.limits, effort=0, traded=()), seeds)[0]
            if now - _HOPE * (now - model.cycles(rough)) > request.needed * now:
                return Found()
        for attempt in range(_LINK_ATTEMPTS):
            placements = self._for_each_aim(seeds)
            linked = [self._linked(each, now) for each in placements if model.cycles(each) <= request.needed * now]
            found, refusals = [e for e in linked if isinstance(e, Placed)], [e for e in linked if isinstance(e, tuple)]
            if not refusals:
                break
            self._learn(*refusals[0], attempt)
            seeds, self.limits = [*placements, *seeds], replace(self.limits, effort=request.effort / 8)
        if not found or self._all_take_more_ram(found):
            found += self._with_code_alone(seeds, now)
        if refusals and not found:
            raise refusals[0][1]
        return Found(found, [*self._notes, *(self._explanations(placements[0]) if request.explains else ())])

    def _for_each_aim(self, seeds: Sequence[Placement]) -> list[Placement]:
        """For each objective that counts time: the best, and if that breaks a wish, the best that keeps them."""
        found: list[Placement] = []
        bounds = self._bounds()
        for lead in dict.fromkeys(self._terms[name] for name in self._leads):
            limits = replace(self.limits, traded=()) if found else self.limits
            free, bounded = self.model.aiming(Aim(lead)), self.model.aiming(Aim(lead, bounds))
            found += (fastest := optimise(free, self.slots, limits, [*found, *seeds]))
            if bounded.cycles(fastest[0]) > free.cycles(fastest[0]):
                found += optimise(bounded, self.slots, replace(limits, traded=()), [*found, *seeds])
        return [each for index, each in enumerate(found) if each not in found[:index]]

    def _bounds(self) -> dict[Term, float]:
        """Each wish in re-timed cycles, by how far the measured candidate is from it."""
        bounds: dict[Term, float] = {}
        for wish in (each for each in self._request.wishes if "<" in each.relation):
            if measured := wish.reading(self._request.metrics):
                term = self._terms[wish.metric]
                bound = self.model.terms(self._own)[term] * wish.bound / measured
                bounds[term] = min(bound, bounds.get(term, math.inf))
        return bounds

    def _all_take_more_ram(self, found: Sequence[Placed]) -> bool:
        """Moved data may need padding that only the link shows."""
        is_traded = any(metric in RAM_METRICS for metric in self.limits.traded)
        return is_traded and all(each.sizes["ram"] > self.model.image.ram for each in found)

    def _with_code_alone(self, seeds: Sequence[Placement], now: float) -> list[Placed]:
        if (slots := [slot for slot in self.slots if slot.holds == "code"]) == self.slots:
            return []
        placement = optimise(self.model, slots, replace(self.limits, traded=()), seeds)[0]
        if self.model.cycles(placement) > self._request.needed * now:
            return []
        return [linked] if isinstance(linked := self._linked(placement, now), Placed) else []

    def expanded(self, slot: Slot, parts: Iterable[str]) -> tuple[str, ...]:
        """The items that these groups and names stand for."""
        items = self.model.movable(slot)
        if slot.ordered:
            return tuple(name for name in parts if name in items)
        globs = tuple(slot.lists.globs(parts))
        return tuple(sorted(name for name in items if matches(name, globs)))

    def candidate(self, placement: Placement) -> Candidate:
        least = self._space.placement(self._base)
        return self._space.placed(self._base, {slot: (*least[slot], *names) for slot, names in placement.items()})

    def _linked(self, placement: Placement, now: float) -> Placed | tuple[Placement, CandidateFailure]:
        model, candidate = self.model, self.candidate(placement)
        try:
            image = build_audited(self._builder, candidate)
        except CandidateFailure as failure:
            return placement, failure
        sizes = sizes_of(self._space, image)
        if any(placement.values()):
            if unsafe := {note.subject: str(note) for note in image.hazards if note.kind == "hazard.placed"}:
                return placement, Stayed(unsafe, joined(image.hazards))
            if image.hazards or self._request.goal.excess(sizes):
                cause = joined(image.hazards) or "they would break a limit"
                return placement, CandidateFailure(Status.OVERFLOW, cause, sizes)
        gains = Gains.of(model, placement, {}, edits(model))
        before, after = model.terms(self._own), model.terms(placement)
        shares = {name: after[term] / max(before[term], 1) for name, term in self._terms.items()}
        return Placed(
            candidate,
            placement,
            model.cycles(placement) / now,
            sizes,
            gains,
            shares,
            image.hash,
            [*self._moves(placement, now)],
        )

    def _moves(self, placement: Placement, now: float) -> Iterator[tuple[str, list[str], float]]:
        model, reached = self.model, dict(self._own)
        for slot in self.slots:
            final, had = placement.get(slot.name, ()), set(reached[slot.name])
            new = [name for name in model.items(slot) if name in final and name not in had]
            new.sort(key=lambda name: -model.items(slot)[name].stalls)
            arrivals = [[name] for name in new[:_PRICED]] + [new[_PRICED:]] * bool(new[_PRICED:])
            so_far = had.intersection(final)
            for names in [new] * bool(new) if slot.ordered else [[]] * (so_far != had) + arrivals:
                so_far.update(names)
                before, reached[slot.name] = model.cycles(reached), final if slot.ordered else tuple(sorted(so_far))
                yield slot.name, names, round((model.cycles(reached) - before) / now, 5)

    def _learn(self, placement: Placement, failure: CandidateFailure, attempt: int) -> None:
        """From what the map does not show: an alignment, a rule that comes first, a branch that is too short."""
        model = self.model
        if failure.status is Status.OVERFLOW:
            room, used = self.limits.room, model.growth(placement)
            limits, sizes = self._request.goal.limits, failure.sizes
            if any(each.metric in RAM_METRICS and not each.allows(sizes.get(each.metric, 0)) for each in limits):
                used = model.growth({s.name: placement.get(s.name, ()) for s in self.slots if s.holds == "data"})
            less = {metric: min(room[metric], used[metric]) - 8 * 4**attempt for metric in room if used[metric]}
            self.limits = replace(self.limits, room={**room, **less})
            return
        causes = failure.causes if isinstance(failure, Stayed) else {}
        items = [(slot, model.items(slot)[name]) for slot in self.slots for name in placement.get(slot.name, ())]
        stuck = [(slot, item) for slot, item in items if item.name in causes]
        if not (stuck := stuck or [(slot, item) for slot, item in items if item.is_shared]):
            raise failure
        for slot, item in stuck:
            model.held_back(slot)[item.name] = Note("layout.unmovable", cause=causes.get(item.name, failure.detail))

    def _explanations(self, best: Placement) -> Iterator[Note]:
        model, starts = self.model, self.model.layout.starts(best)

        def gain_of(slot: Slot, names: list[str]) -> float:
            return 1 - model.cycles_if_fast(starts, slot, model.layout.pieces_of(slot, names)) / model.cycles(best)

        for slot in (slot for slot in self.slots if not slot.ordered):
            by_cause: dict[str, list[str]] = {}
            for name, why in (held := model.held_back(slot)).items():
                # For code, "never" is the usual way to keep the harness out, and no news.
                if slot.holds == "data" or why.kind != "layout.never":
                    by_cause.setdefault(f"{why.kind} {why.data}", []).append(name)
            for own in by_cause.values():
                each, cause = [gain_of(slot, [name]) for name in own[:_PRICED]], held[own[0]].to_json()
                yield Note("layout.held_back", slot.name, names=own, each=each, gain=gain_of(slot, own), cause=cause)
            if slot.holds == "data" and (note := model.stack_gain(best, slot)):
                yield note
            yield from self._lost_room(slot, best)

    def _lost_room(self, slot: Slot, best: Placement) -> Iterator[Note]:
        """To what must stay in the slot, and to what uses its memory without a section there."""

        def gain_in(room: float) -> float:
            limits = replace(self.limits, room={**self.limits.room, slot.metric: room}, effort=0, traded=())
            roomier = optimise(self.model, self.slots, limits, [best])[0]
            return 1 - self.model.cycles(roomier) / self.model.cycles(best)

        room, unclaimed = self._room()[slot.metric], self._room(heed_claims=False)[slot.metric]
        if staying := staying_in(slot, self._today):
            names, gain = [symbol.base_name for symbol in staying], gain_in(room + sum(s.size for s in staying))
            yield Note(
                "layout.staying", slot.name, names=names, gain=gain, cause=self._today.staying[names[0]].to_json()
            )
        if slot.area and room < unclaimed and (gain := gain_in(unclaimed)) > 0:
            causes = [claim.note.to_json() for claim in self._today.claims(slot.area)]
            yield Note("layout.claimed", slot.name, free=max(room, 0), gain=gain, causes=causes)

    def _room(self, *, heed_claims: bool = True) -> dict[str, float]:
        """What the slots' capacities, the rest of the firmware and the goal's limits leave."""
        space, image, measured = self._space, self.model.image, self._request.metrics
        sizes: dict[str, float] = {slot.metric: used_bytes(space, slot, image) for slot in self.slots}
        sizes |= sizes_of(space, image)
        if "device_ram" in measured:
            sizes["device_ram"] = measured["device_ram"] - measured["ram"] + image.ram
        room = {slot.metric: slot.capacity - sizes[slot.metric] for slot in self.slots}
        for slot, area in ((slot, slot.area) for slot in self.slots if slot.area and heed_claims):
            taken = sum(len(extent(image, script) or ()) for script in scripts_of(slot))
            freed = _pinned_bytes(self._today.program.image) - _pinned_bytes(image) if slot.name == ITCM else 0
            room[slot.metric] = min(room[slot.metric], self._today.room(area) + freed - taken)
        for limit in (limit for limit in self._request.goal.limits if "<" in limit.relation and limit.metric in sizes):
            most = limit.bound if limit.allows(limit.bound) else math.ceil(limit.bound) - 1
            room[limit.metric] = min(room.get(limit.metric, math.inf), most - sizes[limit.metric])
        return room

    def _itcm_premium(self) -> float:
        """The share by which a cycle in ITCM costs more than one in flash, if energy leads."""
        space = self._space
        lead = next((name for name in self._request.goal.metrics if space.is_timing(name)), "")
        mhz = space.clock_mhz(self._base) or space.device.max_mhz
        currents = space.supply.currents(mhz) if mhz and space.metric(lead).is_estimate else None
        return (currents["itcm"] - currents["flash"]) / (currents["flash"] + space.power.load_ma) if currents else 0
