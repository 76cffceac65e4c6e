"""The candidate that `--set` names, once for each parameter set."""

from collections.abc import Iterable

from dse.build.failure import CandidateFailure
from dse.build.image import Image
from dse.errors import DseError, InputError
from dse.pqc.schemes import PARAMETER_SET, scheme_of
from dse.search.single import region_on
from dse.space.candidate import Candidate
from dse.targets.image_target import ImageTarget
from dse.targets.target import Target


def require_images(target: Target) -> ImageTarget:
    if not isinstance(target, ImageTarget):
        raise InputError("verify runs an image, so it needs --target sim or board")
    if not scheme_of(target.space):
        raise InputError(
            f"{target.space.path.name} is not an ML-KEM or ML-DSA space on dse's harness, and verify has the vectors "
            "and knows the public values of no other scheme"
        )
    if target.space.export.takes_keys:
        raise InputError(f"{target.space.path.name} has a fixed key, and verify needs others; verify the space mlkem")
    return target


def candidates_by_set(target: ImageTarget, settings: Iterable[str]) -> dict[int, Candidate]:
    """Leaves out the parameter sets that the settings exclude, or for which they break a restriction."""
    region = region_on(target, settings)
    regions = {int(value): region.narrowed({PARAMETER_SET: value}) for value in region.choices[PARAMETER_SET]}
    allowed = [value for value in sorted(regions) if not target.space.broken_restriction(regions[value].start())]
    # Refuses settings that name no candidate or several, and warns once of those that cannot act.
    regions[(allowed or list(regions))[0]].single()
    return {value: regions[value].start() for value in allowed}


def build(target: ImageTarget, candidate: Candidate) -> Image:
    try:
        return target.builder.build(candidate)
    except CandidateFailure as failure:
        raise DseError(f"the candidate does not build: {failure}") from None
