"""One run of an image over a link, read into a measurement. The simulator and the board share this."""

import re
import statistics
from dataclasses import replace

from dse.build.builder import buffers_of, sizes_of
from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.build.itcm import absent, placed_bytes
from dse.space.candidate import Candidate, Value
from dse.space.space import Space
from dse.targets.console import Console, Link
from dse.targets.framed import Session
from dse.targets.measurement import Measurement, Setup, Timing


def runtime_settings(space: Space, candidate: Candidate) -> dict[str, Value]:
    """The knobs that are sent in a request, and so cost no rebuild."""
    return {name: value for name, value in candidate.knobs if space.knobs[name].runtime}


def describe(space: Space, candidate: Candidate, image: Image, setup: Setup, rig: str) -> Measurement:
    """All that is known of a candidate before it runs."""
    gone = absent(space, candidate.itcm, image)
    return Measurement(
        candidate,
        setup,
        rig,
        detail=f"not in the image (inlined or unused), so not in ITCM: {', '.join(gone)}" if gone else "",
        image=image.hash,
        clock_mhz=space.clock_mhz(candidate),
        figures=sizes_of(space, image),
        buffers=buffers_of(space, image),
        placed=placed_bytes(image),
    )


def failed(measurement: Measurement, failure: CandidateFailure) -> Measurement:
    figures = {**measurement.figures, **failure.sizes}
    return replace(measurement, status=failure.status, detail=failure.detail, figures=figures)


def run_image(space: Space, image: Image, link: Link, before: Measurement, *, repeatable: bool = False) -> Measurement:
    """Complete what `describe` gave with a run on a freshly reset chip. Raises `CandidateFailure`."""
    if space.run.protocol == "framed":
        settings = {"iterations": before.setup.iterations, "seed": before.setup.seed}
        session = Session(link, image, repeatable=repeatable)
        lines = session.request("run", **settings, **runtime_settings(space, before.candidate))
    else:
        lines = _plain_lines(space, Console(link))
    text = "\n".join(lines)
    for expected in space.run.expect:
        if expected not in text:
            raise CandidateFailure(Status.WRONG_ANSWER, f'the output lacks "{expected}"; it ends {text[-120:]!r}')
    operations = {name: _timing(name, op.pattern, text) for name, op in space.run.operations.items()}
    return replace(before, operations=operations, clock_mhz=before.clock_mhz or link.clock_mhz)


def _plain_lines(space: Space, console: Console) -> list[str]:
    lines = [console.read_line()]
    while lines[-1].strip() != space.run.done:
        lines.append(console.read_line())
    return lines


def _timing(name: str, pattern: str, text: str) -> Timing:
    found = list(re.finditer(pattern, text, re.MULTILINE))
    if not found:
        raise CandidateFailure(Status.BAD_OUTPUT, f"no line matches the pattern of {name}; it ends {text[-120:]!r}")
    try:
        if found[-1].groupdict():
            timing = Timing(**{key: float(value) for key, value in found[-1].groupdict().items() if value})
        else:
            counts = [float(match[1]) for match in found]
            timing = Timing(
                statistics.fmean(counts),
                min(counts),
                statistics.median(counts),
                max(counts),
                statistics.pstdev(counts),
            )
    except (TypeError, ValueError):
        raise CandidateFailure(Status.BAD_OUTPUT, f"the pattern of {name} caught no number: {found[-1][0]!r}") from None
    if not timing.mean > 0:
        raise CandidateFailure(Status.BAD_OUTPUT, f"{name} took 0 cycles; is the cycle counter unlocked and running?")
    return timing
