"""One candidate, outside any study."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from dse.build.failure import CandidateFailure, Status
from dse.errors import InputError, suggest
from dse.space.candidate import ITCM, ORDER, Candidate
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.record import Record, record_of
from dse.targets.image_target import ImageTarget
from dse.targets.target import Target

_UNKNOWN = {
    "code": 'no {slot} group "{name}" in {file}, and no such function in its image (unless it was inlined)',
    "data": 'no {slot} group "{name}" in {file}, and no such variable in its image (unless it was optimised away)',
    ORDER: 'no function "{name}" in the image of {file} (unless it was inlined)',
}

log = logging.getLogger(__name__)


def region_on(target: Target, settings: Iterable[str]) -> Region:
    """The region that `--set` gives, once every name in its placements is known to exist."""
    space = target.space
    region = Region.parse(space, settings)
    for placement, choices in region.pinned.items():
        slot = space.slots[placement]
        names, known = {name for choice in choices for name in choice} - slot.lists.groups.keys(), set[str]()
        labels = set[str]()  # Assembly may name a function so, but most are the linker script's.
        if names and isinstance(target, ImageTarget):
            try:
                image = target.builder.build(space.candidate(region.start().values))
            except CandidateFailure:
                return region  # The measurement will say why it does not build.
            known = {symbol.base_name for symbol in image.objects} if slot.holds == "data" else image.names
            labels = {symbol.name for symbol in image.symbols if symbol.kind == "label"}
        elif placement != ITCM:
            known = {name for row in target.rows or () for name in row.placements.get(placement, ())}
        for name in sorted(names - known):
            cause = _UNKNOWN[ORDER if slot.ordered else slot.holds].format(
                name=name, slot=slot.title, file=space.path.name
            )
            raise InputError(f"{cause}; {suggest(name, [*slot.lists.groups, *sorted(known - labels)])}")
    return region


def measure_one(target: Target, settings: Iterable[str], mix: str | None) -> Record:
    goal = Goal.parse(target.space, mix=mix)
    return _measure(target, region_on(target, settings).single(), goal)


def measure_again(target: Target, stored: Record, settings: Sequence[str], mix: str) -> Record:
    """A study's candidate, changed by `settings`. If they change nothing, the record keeps its id."""
    space = target.space
    named = Region.parse(space, settings).named
    settings = [*(f"{name}={value}" for name, value in stored.candidate.knobs if name not in named), *settings]
    region = region_on(target, settings)
    # The stored placement is taken unchecked: a function that is now inlined is worth a note, not a refusal.
    candidate = region.pinning(stored.candidate.placements).single()
    if stored.candidate.files:
        candidate = candidate.with_files(space.placed_like(stored.candidate, candidate.values).files)
    record = _measure(target, candidate, Goal.parse(space, mix=mix))
    _note_difference(stored, record)
    return replace(record, id=stored.id) if candidate == stored.candidate else record


def _measure(target: Target, candidate: Candidate, goal: Goal) -> Record:
    for warning in goal.warnings(target.space):
        log.warning("%s", warning)
    record = record_of(target.space, goal.mix, 0, list(target.measure([candidate])))
    if record.status is not Status.UNSAFE:
        return record
    # Asking what a candidate would gain harms nothing. No search picks it, and no export holds it.
    return replace(record, status=Status.OK, detail=f"unsafe to ship: {record.runs[0].detail}")


def _note_difference(stored: Record, record: Record) -> None:
    then, now = stored.runs[0], record.runs[0]
    if (then.setup.fingerprint, then.setup.toolchain) != (now.setup.fingerprint, now.setup.toolchain):
        if not then.image or then.image != now.image:
            log.warning("the sources or the toolchain are not those that id %d was measured with", stored.id)
    elif stored.candidate == record.candidate and then.image != now.image:
        log.warning("this is not the image that id %d was measured with, though the sources look the same", stored.id)
    if (was := stored.metrics.get("cycles")) and (cycles := record.metrics.get("cycles")):
        source = "" if then.setup.label == now.setup.label else f" ({then.setup.label})"
        change = "the same" if cycles == was else f"{cycles / was - 1:+.2%}"
        log.info("the study has %s cycles for id %d%s; this run: %s", f"{was:,.0f}", stored.id, source, change)
