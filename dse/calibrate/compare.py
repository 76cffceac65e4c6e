"""The same kernels and candidates on the simulator and on a board."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from dse.build.failure import CandidateFailure
from dse.calibrate.kernels import build_kernels, can_run_kernels, time_kernels
from dse.errors import DseError, InputError
from dse.search.single import region_on
from dse.space.candidate import ITCM, Candidate
from dse.space.goal import Goal
from dse.space.space import Space
from dse.study.record import metrics_of
from dse.targets.board.target import BoardTarget
from dse.targets.measurement import Measurement
from dse.targets.sim import SimTarget

_GROUPS_TRIED = 2


@dataclass(frozen=True)
class Pair:
    """One figure from each side."""

    simulated: float
    board: float

    @property
    def error(self) -> float | None:
        """Of the simulator, in percent of the board's figure. None if that is zero."""
        return 100 * (self.simulated / self.board - 1) if self.board else None


@dataclass(frozen=True)
class KernelResult:
    name: str
    clock_mhz: int
    published: int | None
    cycles: Pair


@dataclass(frozen=True)
class CandidateResult:
    candidate: Candidate
    label: str
    """How it differs from the first candidate."""
    operations: Mapping[str, Pair]
    cycles: Pair | None = None
    """The operations summed with the space's default mix. None if either side failed."""
    change: Pair | None = None
    """Of `cycles` against the first candidate, in percent."""
    problem: str = ""


@dataclass(frozen=True)
class Calibration:
    model: str
    toolchain: str
    board: str
    source: str
    """Of the board's figures: `sim` if the board was virtual."""
    kernels: list[KernelResult]
    """Empty if this board cannot run them."""
    candidates: list[CandidateResult]


def calibrate(
    simulator: SimTarget,
    board: BoardTarget,
    settings: Iterable[str] = (),
    count: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Calibration:
    """Flashes the board once for the kernels, and at most once for each of the first `count` neighbours.

    Open both targets on one space, with the same toolchain and iterations, so that they run the same inputs.
    """
    chosen = dict(list(neighbours(simulator.space, region_on(simulator, settings).single()).items())[:count])
    board.expect(len(chosen) + 1)
    if len(rigs := board.connect()) > 1:
        raise InputError("calibrate compares one board with the simulator; give --probe a single id")

    total = 1 + 2 * len(chosen)
    progress(0, total)
    kernels = _compare_kernels(simulator, board) if can_run_kernels(simulator.space) else []
    simulated: dict[Candidate, Measurement] = {}
    measured: dict[Candidate, Measurement] = {}
    for target, runs in ((simulator, simulated), (board, measured)):
        for run in target.measure(list(chosen)):
            runs[run.candidate] = run
            progress(1 + len(simulated) + len(measured), total)

    results: list[CandidateResult] = []
    for candidate, label in chosen.items():
        first = results[0] if results else None
        results.append(_compare_runs(simulator.space, label, simulated[candidate], measured[candidate], first))
    setup = simulator.setup
    return Calibration(setup.model, setup.toolchain, rigs[0].name, board.setup.source, kernels, results)


def neighbours(space: Space, start: Candidate) -> dict[Candidate, str]:
    """`start`, then with an ITCM group added, then with one knob changed; each with a label."""
    found = {start: "baseline" if start == space.candidate() else "as set"}
    for group in list(space.itcm.groups)[:_GROUPS_TRIED]:
        found.setdefault(space.candidate(start.values, [*start.itcm, group]), f"{ITCM}+{group}")
    for name, knob in space.knobs.items():
        others = [value for value in knob.values if value != start.values[name]]
        if others and name not in space.scenarios:
            found.setdefault(space.candidate(start.values | {name: others[0]}, start.itcm), f"{name}={others[0]}")
    return {candidate: label for candidate, label in found.items() if not space.broken_restriction(candidate)}


def _compare_kernels(simulator: SimTarget, board: BoardTarget) -> list[KernelResult]:
    image = build_kernels(simulator.builder.toolchain)
    try:
        simulated = time_kernels(image, simulator.start(image), repeatable=True)
        measured = board.converse(image, partial(time_kernels, image))
    except CandidateFailure as failure:
        raise DseError(f"the kernels did not run: {failure}; try dse doctor") from None
    return [
        KernelResult(ours.name, ours.clock_mhz, ours.published, Pair(ours.cycles, theirs.cycles))
        for ours, theirs in zip(simulated, measured, strict=True)
    ]


def _compare_runs(
    space: Space, label: str, simulated: Measurement, measured: Measurement, first: CandidateResult | None
) -> CandidateResult:
    for side, run in (("simulator", simulated), ("board", measured)):
        if not run.ok:
            return CandidateResult(run.candidate, label, {}, problem=f"{run.status} on the {side}: {run.detail}")
    operations = {
        name: Pair(timing.mean, measured.operations[name].mean) for name, timing in simulated.operations.items()
    }
    mix = Goal.parse(space).mix
    cycles = Pair(*(metrics_of(space, mix, run)["cycles"] for run in (simulated, measured)))
    change = None
    if first and (base := first.cycles):
        change = Pair(100 * (cycles.simulated / base.simulated - 1), 100 * (cycles.board / base.board - 1))
    return CandidateResult(simulated.candidate, label, operations, cycles, change)
