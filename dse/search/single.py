"""One candidate, outside any study."""

import logging
from collections.abc import Iterable

from dse.build.failure import CandidateFailure
from dse.errors import InputError, suggest
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.record import Record, record_of
from dse.targets.image_target import ImageTarget
from dse.targets.target import Target

log = logging.getLogger(__name__)


def region_on(target: Target, settings: Iterable[str]) -> Region:
    """The region that `--set` gives, once every name in its overlays is known to exist."""
    space = target.space
    region = Region.parse(space, settings)
    names = {name for overlay in region.overlays or () for name in overlay} - space.itcm.groups.keys()
    functions: set[str] = set()
    if names and isinstance(target, ImageTarget):
        try:
            image = target.builder.build(space.candidate(region.start().values))
        except CandidateFailure:
            return region  # The measurement will say why it does not build.
        functions = image.names
    for name in sorted(names - functions):
        raise InputError(
            f'no ITCM group "{name}" in {space.path.name}, and no such function in its image (unless it was inlined); '
            f"{suggest(name, [*space.itcm.groups, *sorted(functions)])}"
        )
    return region


def measure_one(target: Target, settings: Iterable[str], mix: str | None) -> Record:
    goal = Goal.parse(target.space, mix=mix)
    candidate = region_on(target, settings).single()
    for warning in goal.warnings(target.space):
        log.warning("%s", warning)
    return record_of(target.space, goal.mix, 0, list(target.measure([candidate])))
