"""A whole space: its tables, and what follows from them for a candidate."""

import fnmatch
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import Field

from dse.errors import InputError, suggest
from dse.paths import shipped_spaces
from dse.space.candidate import (
    DTCM,
    FILES,
    ITCM,
    ORDER,
    PLACEMENTS,
    Candidate,
    Overlay,
    Placement,
    Scenario,
    Value,
    overlay_text,
)
from dse.space.chip import Chip
from dse.space.condition import holds
from dse.space.metric import Metric, Need
from dse.space.power import Power, Supply, supply_of
from dse.space.sim import Sim
from dse.space.slots import Slot
from dse.space.table import Table
from dse.space.tables import Build, Compiler, Dtcm, Export, Flash, Itcm, Knob, KnobValue, Memory, Name, Run, Strings

MAX_KNOBS = 64
SIZE_METRICS = ("ram", "aux", "flash", "itcm_bytes")
"""Known from the ELF, without running it."""
DTCM_BYTES = "dtcm_bytes"
"""Known from the ELF too, for a space that places data."""
LOAD = "load"

_NO_LISTS = Itcm()
_SWITCH_WORDS = {"on": 1, "true": 1, "yes": 1, "off": 0, "false": 0, "no": 0}


def matches(name: str, globs: Iterable[str]) -> bool:
    return _matcher(tuple(globs))(name) is not None


@lru_cache(maxsize=1024)
def _matcher(globs: tuple[str, ...]) -> Callable[[str], re.Match[str] | None]:
    """One expression for all, since an image may have thousands of functions and an overlay hundreds."""
    return re.compile("|".join(map(fnmatch.translate, globs)) or "(?!)").match


class Space(Table):
    path: Path
    """It is no key of the file."""
    device: Chip = Field(alias="chip")
    scenarios: Strings = ()
    clock: str | float | None = None
    restrictions: Strings = ()
    objective: str | None = None
    """As `--objective` takes it, for a command that is given none."""
    knobs: dict[Name, Knob] = Field(default={}, max_length=MAX_KNOBS)
    profiles: dict[str, dict[str, KnobValue]] = {}
    build: Build
    compiler: Compiler = Compiler()
    itcm: Itcm = Itcm()
    dtcm: Dtcm = Dtcm()
    flash: Flash = Flash()
    memory: Memory = Memory()
    run: Run
    sim: Sim = Sim()
    export: Export = Export()
    power: Power = Power()
    power_given: dict[str, Any] = {}
    """The keys of `power` that came from `--power`. It is no key of the file."""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def chip(self) -> str:
        return self.device.name

    @property
    def source(self) -> str:
        """What to pass as SPACE to read this space again. A shipped one goes by name, as its path may have moved."""
        return self.name if shipped_spaces().get(self.name) == self.path else str(self.path)

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def clock_knob(self) -> str | None:
        return self.clock if isinstance(self.clock, str) else None

    @property
    def all_metrics(self) -> Mapping[str, Metric]:
        """Also those that no goal may name."""
        from dse.space.metrics import metrics_in  # Their formulas read a space.

        return metrics_in(self)

    @property
    def metrics(self) -> dict[str, Metric]:
        """Every metric that a run of this space can give."""
        return {name: metric for name, metric in self.all_metrics.items() if metric.is_offered}

    def metric(self, name: str) -> Metric:
        """A name that only another version of the space has is a plain figure."""
        return self.all_metrics.get(name) or Metric(name, "")

    def is_timing(self, name: str) -> bool:
        return self.metric(name).is_timing

    def metrics_needing(self, need: Need) -> frozenset[str]:
        """Those that a target cannot give if it lacks any of this."""
        return frozenset(name for name, metric in self.metrics.items() if metric.needs & need)

    @property
    def cold_metrics(self) -> dict[str, str]:
        """Each NAME_cold, with its operation."""
        return {name: m.operation for name, m in self.metrics.items() if m.is_cold and m.operation}

    def is_cold_latency(self, name: str) -> bool:
        return self.metric(name).is_cold and self.metric(name).is_time

    @property
    def estimates(self) -> tuple[str, ...]:
        return tuple(name for name, metric in self.metrics.items() if metric.is_estimate)

    @property
    def supply(self) -> Supply:
        return supply_of(self.power, self.device.supply)

    @property
    def places_data(self) -> bool:
        """Whether it has a [dtcm] table."""
        dtcm = self.dtcm
        return bool(dtcm.data or dtcm.groups or dtcm.always or dtcm.never or dtcm.capacity is not None)

    @property
    def dtcm_capacity(self) -> int:
        whole = self.device.dtcm.size if self.device.dtcm else 0
        return whole if self.dtcm.capacity is None else self.dtcm.capacity

    @property
    def slots(self) -> dict[str, Slot]:
        """In the order in which a search fills them: data, code, and last the order of what is left in flash."""
        chip, itcm, dtcm = self.device, self.itcm, self.dtcm
        further = [
            Slot(name, memory.holds, memory, memory.size, _NO_LISTS, searched=True)
            for name, memory in chip.memories.items()
            if memory.holds and name not in PLACEMENTS
        ]
        slots = [
            Slot(DTCM, "data", chip.dtcm, self.dtcm_capacity, dtcm, searched=dtcm.data == "auto"),
            Slot(ITCM, "code", chip.itcm, itcm.capacity, itcm, searched=itcm.functions == "auto"),
            *further,
            Slot(ORDER, "code", None, chip.flash[0].size, _NO_LISTS, searched=self.flash.order == "auto", ordered=True),
        ]
        return {slot.name: slot for slot in slots}

    def require_simulated(self, what: str) -> None:
        if not self.device.simulated:
            raise InputError(
                f"{what} needs the simulator, and {self.path.name} is for the {self.chip}, which is not simulated; "
                'use --target board, or if it is a Cortex-M7 describe it in [chip], starting with core = "cortex-m7"'
            )

    def knob_name(self, text: str) -> str:
        """The knob that a user means, whatever the letter case."""
        name = text.strip()
        if name in self.knobs:
            return name
        for known in (*self.knobs, *self.slots):
            if known.lower() == name.lower().replace("-", "_"):
                return known
        raise InputError(f'no knob "{name}" in {self.path.name}; {suggest(name, [*self.knobs, *self.slots])}')

    def knob_value(self, name: str, raw: Value) -> Value:
        """The value of a knob that a user means by `raw`."""
        knob, text = self.knobs[name], str(raw).strip()
        spelt = {str(value): value for value in knob.values}
        lower = {spelling.lower(): value for spelling, value in spelt.items()}
        if str(raw) in spelt:
            return spelt[str(raw)]
        if text in spelt:
            return spelt[text]
        if text.lower() in lower:
            return lower[text.lower()]
        try:
            meant = _SWITCH_WORDS[text.lower()] if knob.is_switch and text.lower() in _SWITCH_WORDS else float(text)
            return knob.values[knob.values.index(meant)]
        except ValueError:
            choices = ", ".join(spelling or '""' for spelling in spelt)
            raise InputError(f'{name} cannot be "{text}" in {self.path.name}; choose from {choices}') from None

    def candidate(
        self,
        values: Mapping[str, Value] | None = None,
        itcm: Iterable[str] = (),
        dtcm: Iterable[str] | None = None,
        order: Iterable[str] = (),
    ) -> Candidate:
        """The canonical candidate: knobs that are not given, or cannot act, take their baseline value."""
        full = {name: knob.baseline for name, knob in self.knobs.items()} | dict(values or {})
        while idle := [
            name for name, knob in self.knobs.items() if full[name] != knob.baseline and not holds(knob.needs, full)
        ]:
            full[idle[0]] = self.knobs[idle[0]].baseline
        placement = {ITCM: itcm, DTCM: self.dtcm.baseline if dtcm is None else dtcm, ORDER: order}
        return self.placed(Candidate.of(full), placement)

    def placed(self, candidate: Candidate, changes: Mapping[str, Iterable[str]]) -> Candidate:
        """The canonical candidate with other contents in some of its slots."""
        slots, values = self.slots, candidate.values
        contents = {name: _canonical(slots[name], parts, values) for name, parts in changes.items()}
        as_baseline = [name for name in contents if name != ITCM and contents[name] == slots[name].lists.baseline]
        return candidate.with_placement(contents | dict.fromkeys(as_baseline))

    def placed_like(self, other: Candidate, values: Mapping[str, Value]) -> Candidate:
        """The canonical candidate of these knobs, with another's placement and, for the same code, its files' flags."""
        candidate = self.placed(self.candidate(values), other.placements)
        changed = {name for name, _ in set(candidate.knobs) - set(other.knobs)} - {self.clock_knob}
        return candidate.with_files(other.files) if all(self.knobs[name].runtime for name in changed) else candidate

    def placement(self, candidate: Candidate) -> Placement:
        """What it has in every slot."""
        return {name: slot.lists.baseline for name, slot in self.slots.items()} | candidate.placements

    def data_of(self, candidate: Candidate) -> Overlay:
        """The groups and variables that it has in DTCM."""
        return self.dtcm.baseline if candidate.dtcm is None else candidate.dtcm

    def placements(self, candidate: Candidate) -> dict[str, tuple[str, ...]]:
        """As a record lists them: each part that the space or the candidate uses."""
        data = {DTCM: self.data_of(candidate)} if self.places_data else {}
        return {ITCM: (), **data, **({ORDER: ()} if self.flash.order else {}), **candidate.placements}

    def broken_restriction(self, candidate: Candidate) -> str | None:
        values = candidate.values
        return next((rule for rule in self.restrictions if not holds(rule, values)), None)

    def scenario(self, candidate: Candidate) -> Scenario:
        values = candidate.values
        return tuple((name, values[name]) for name in self.scenarios)

    def baseline_of(self, candidate: Candidate) -> Candidate:
        """What changes are quoted against: the baseline of the same scenario, at the same clock."""
        kept = (*self.scenarios, self.clock_knob)
        return self.candidate({name: value for name, value in candidate.knobs if name in kept}, self.itcm.baseline)

    def changes(self, candidate: Candidate) -> dict[str, Value]:
        """The knobs, scenarios aside, that differ from their baseline value; and the placements that do."""
        values = candidate.values
        changed = {
            name: values[name]
            for name, knob in self.knobs.items()
            if name not in self.scenarios and values[name] != knob.baseline
        }
        changed |= {FILES: candidate.files_text} if candidate.files else {}
        placed = candidate.placements.items()
        return changed | {name: overlay_text(p) for name, p in placed if (name, p) != (ITCM, self.itcm.baseline)}

    def distance(self, candidate: Candidate) -> int:
        """How many steps a candidate is from the baseline."""
        slots = self.slots
        moved = sum(len({*parts} ^ {*slots[name].lists.baseline}) for name, parts in candidate.placed)
        return len(self.changes(candidate).keys() & self.knobs.keys()) + moved + bool(candidate.files)

    def clock_mhz(self, candidate: Candidate) -> float | None:
        return float(candidate.values[self.clock]) if isinstance(self.clock, str) else self.clock

    def overlay_globs(self, overlay: Overlay) -> list[str]:
        """The function names and globs that an overlay stands for."""
        return self.itcm.globs(overlay)


def _canonical(slot: Slot, parts: Iterable[str], values: Mapping[str, Value]) -> tuple[str, ...]:
    """Without the groups that cannot act, and the names that a group covers."""
    if slot.ordered or not parts:
        return tuple(dict.fromkeys(parts))
    names, groups = set(parts), slot.lists.groups
    chosen = [name for name in names if name in groups and holds(groups[name].needs, values)]
    covered = slot.lists.globs(chosen)
    return tuple(sorted([*chosen, *(name for name in names if name not in groups and not matches(name, covered))]))
