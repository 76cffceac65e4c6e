"""One run of an image over a link, read into a measurement. The simulator and the board share this."""

import re
from dataclasses import replace
from typing import NamedTuple, Protocol

from dse.build.builder import Builder, buffers_of, sizes_of
from dse.build.dtcm import placed_data, uncopied_constants
from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.build.itcm import placed_bytes
from dse.build.lookup import inlining_note, require_entries, twins_note
from dse.build.remarks import data_remarks, remarks
from dse.notes import Note
from dse.space.candidate import Candidate, Value
from dse.space.space import Space
from dse.space.tables import Run
from dse.targets.calls import Calls, Finished
from dse.targets.compare import check_contents, read_contents
from dse.targets.console import Console, Link
from dse.targets.framed import Session
from dse.targets.log_lines import without_colours
from dse.targets.measurement import Measurement, Setup
from dse.targets.output import MAX_LINE_LENGTH, doubts, read_figures, read_plain
from dse.targets.patterns import find_all

COLD_FUNCTION = "board_empty_caches"
"""Linked only if the workload lets the harness time cold calls."""
COLD_ROUNDS = 10


class Running(Link, Protocol):
    """A firmware that has just been started, with its timed functions watched."""

    calls: Calls
    marks: int
    """How many readings of a counter came before the output that was read last; 0 where they cannot be seen."""

    @property
    def gave_up(self) -> bool:
        """After a hang: whether it is in an error handler."""

    def read_memory(self, address: int, size: int) -> bytes:
        """Once the run is over."""

    def explain(self, failure: CandidateFailure) -> None:
        """Add to a failure what the chip shows of its cause."""


class Transcript(NamedTuple):
    lines: list[str]
    marks: list[int]
    """`Running.marks` at the end of each line."""


def runtime_settings(space: Space, candidate: Candidate) -> dict[str, Value]:
    """The knobs that are sent in a request, and so cost no rebuild."""
    return {name: value for name, value in candidate.knobs if space.knobs[name].runtime}


def own_candidate(space: Space, candidate: Candidate) -> Candidate:
    """The user's firmware as it is today, in a candidate's scenario."""
    scenario = {name: value for name, value in candidate.knobs if name in space.scenarios}
    return space.candidate(scenario, space.itcm.baseline)


def build_audited(builder: Builder, candidate: Candidate) -> Image:
    """With its `hazards`. Raises `CandidateFailure`."""
    space, image = builder.space, builder.build(candidate)
    if candidate == (own := own_candidate(space, candidate)):
        return image
    try:
        today = builder.build(own)
    except CandidateFailure:
        return image  # No product is made from a build that fails.
    from dse.safety.audit import audit  # It needs numpy, which is slow to import.

    return replace(image, hazards=tuple(hazards)) if (hazards := audit(space, today, image)) else image


def build_for_timing(builder: Builder, candidate: Candidate) -> Image:
    """Raises `CandidateFailure`, also if the compiler has taken calls of a timed function out of sight."""
    space, image = builder.space, build_audited(builder, candidate)
    for function in space.run.functions.values():
        require_entries(image, function)
        # The mean of the calls that are left could pass for a gain.
        if (note := inlining_note(image, function)) and not _is_inlined_in_baseline(builder, candidate, function):
            raise CandidateFailure(Status.BAD_OUTPUT, f"unlike in the baseline, {note}", sizes_of(space, image))
    return image


def _is_inlined_in_baseline(builder: Builder, candidate: Candidate, function: str) -> bool:
    try:
        return bool(inlining_note(builder.build(builder.space.baseline_of(candidate)), function))
    except CandidateFailure:
        return True  # There is nothing to set it against, and its own record has the note.


def describe(space: Space, candidate: Candidate, image: Image, setup: Setup, rig: str) -> Measurement:
    """All that is known of a candidate before it runs."""
    return Measurement(
        candidate,
        setup,
        rig,
        notes=(*image.hazards, *remarks(space, candidate, image), *data_remarks(space, candidate, image)),
        image=image.hash,
        ram_layout=image.ram_layout,
        clock_mhz=space.clock_mhz(candidate),
        figures=sizes_of(space, image),
        buffers=buffers_of(space, image),
        placed=placed_bytes(image),
        placed_data=placed_data(space, image),
    )


def failed(measurement: Measurement, failure: CandidateFailure) -> Measurement:
    figures = {**measurement.figures, **failure.sizes}
    return replace(measurement, status=failure.status, cause=failure.detail, notes=(), figures=figures)


def with_notes(measurement: Measurement, *notes: Note | None) -> Measurement:
    return replace(measurement, notes=(*measurement.notes, *filter(None, notes)))


def run_image(
    space: Space, image: Image, link: Running, before: Measurement, *, repeatable: bool = False
) -> Measurement:
    """Complete what `describe` gave with a run on a freshly reset chip. Raises `CandidateFailure`.

    If `before.compared` is set, the variables must end with those contents.
    """
    return measure_run(space, image, link, before, repeatable=repeatable)[0]


def measure_run(
    space: Space, image: Image, link: Running, before: Measurement, *, repeatable: bool = False
) -> tuple[Measurement, Transcript]:
    """As `run_image`, with what the firmware printed."""
    run = space.run
    try:
        if run.protocol == "framed":
            settings = {"iterations": before.setup.iterations, "seed": before.setup.seed}
            session = Session(link, image, repeatable=repeatable)
            lines = session.request("run", **settings, **runtime_settings(space, before.candidate))
            transcript = Transcript(lines, [link.marks] * len(lines))
            if before.setup.target == "board" and COLD_FUNCTION in image.names:
                before = replace(before, cold=_cold_cycles(space, session, before))
        else:
            transcript = listen(run, link)
        if cause := uncopied_constants(image, link.read_memory):
            raise CandidateFailure(Status.BAD_PLACEMENT, cause)
        printed, figures = read_figures(run, "\n".join(transcript.lines))
        timings = printed | link.calls.timings()
        compared = read_contents(run.compare, image, link.read_memory)
        if run.compare and not (run.samples or run.done):  # The firmware decides how many, so they are its answer too.
            counts = {f"the count of {name}": f"{count} calls" for name, count in link.calls.counts.items()}
            compared = {**compared, **counts}
        check_contents(compared, before.compared)
    except CandidateFailure as failure:
        link.explain(failure)
        raise
    operations = {name: timings[name] for name in run.operations}
    of_functions = (note(image, name) for name in run.functions.values() for note in (inlining_note, twins_note))
    notes = [*doubts(run, operations, "\n".join(transcript.lines)), *of_functions, *link.calls.notes(), *before.notes]
    known = replace(before, operations=operations, figures={**before.figures, **figures}, compared=compared, notes=())
    known = replace(known, clock_mhz=before.clock_mhz or link.clock_mhz, samples=link.calls.for_others)
    return with_notes(known, *notes), transcript


def _cold_cycles(space: Space, session: Session, known: Measurement) -> dict[str, float]:
    """The first rounds again, with the harness emptying the caches before each call."""
    rounds = min(known.setup.iterations or 1, COLD_ROUNDS)
    settings = runtime_settings(space, known.candidate)
    lines = session.request("run", iterations=rounds, seed=known.setup.seed, cold=1, **settings)
    return {name: timing.mean for name, timing in read_figures(space.run, "\n".join(lines))[0].items()}


class _MarkingConsole(Console):
    def __init__(self, link: Running) -> None:
        super().__init__(link)
        self._running = link
        self.marks: list[int] = []

    def read_line(self) -> str:
        line = super().read_line()
        self.marks.append(self._running.marks)
        return line


def listen(run: Run, link: Running) -> Transcript:
    """Let a plain firmware run as far as a measurement needs. Raises `CandidateFailure`."""
    console = _MarkingConsole(link)
    lines = read_plain(run, console) if run.printed or run.done else []
    if run.functions and not run.done and not _rejects(run, lines):
        lines += _await_calls(run, link, console, lines)
    return Transcript(lines, [*console.marks, *[link.marks] * 2][: len(lines)])


def _await_calls(run: Run, link: Running, console: Console, earlier: list[str]) -> list[str]:
    """Go on until the timed functions have been called often enough, or the firmware stops. Returns the new lines."""
    calls, lines = link.calls, list[str]()
    awaited = [*map(re.escape, run.expect), *(metric.pattern for metric in run.metrics.values())]

    def hear(line: str) -> None:
        awaited[:] = [pattern for pattern in awaited if not find_all("the output", pattern, line)]

    hear("\n".join(earlier))
    calls.end_run_when(lambda: not awaited)
    try:
        while not _rejects(run, lines[-1:]):
            lines.append(without_colours(console.read_line()[:MAX_LINE_LENGTH]))
            hear(lines[-1])
    except Finished:
        pass
    except CandidateFailure as failure:
        stopped = failure.status is Status.HANG
        if last := next((line for line in (console.unfinished, *reversed(lines)) if line.strip()), ""):
            failure.detail += f"; its last line was {last[-120:]!r}"
        if not calls.enough or calls.in_call:
            failure.detail = f"{calls.shortfall(gave_up=link.gave_up)}; {failure.detail}" if stopped else failure.detail
            raise
        if not stopped or link.gave_up:
            raise
    return [*lines, without_colours(console.unfinished[:MAX_LINE_LENGTH])]


def _rejects(run: Run, lines: list[str]) -> bool:
    return any(text in line for line in lines for text in run.reject)
