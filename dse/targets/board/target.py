"""`--target board`: the real image on one board or several."""

import logging
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING

from dse.build.builder import Builder
from dse.build.failure import CandidateFailure
from dse.build.image import Image
from dse.errors import DseError, InputError
from dse.space.candidate import Candidate
from dse.space.compared import Compared
from dse.space.metric import Need
from dse.space.space import Space
from dse.targets.board.discovery import attached_probes, choose_probes
from dse.targets.board.dispatch import Batch, drop_board
from dse.targets.board.judge import Job, Judge
from dse.targets.board.link import BoardLink
from dse.targets.board.rehearsal import Rehearsal, is_virtual
from dse.targets.board.rig import Result, Rig
from dse.targets.board.world import World
from dse.targets.compare import Baselines, Contents
from dse.targets.image_target import ImageTarget
from dse.targets.measurement import Measurement, Source
from dse.targets.run import build_for_timing, describe, failed, run_image, with_notes
from dse.targets.target import TargetOptions

if TYPE_CHECKING:
    from dse.targets.sim import Simulated
    from dse.targets.virtual import VirtualBoard

DEFAULT_ITERATIONS = 100

log = logging.getLogger(__name__)


class BoardTarget(ImageTarget):
    repeats = 3

    def __init__(
        self, space: Space, options: TargetOptions | None = None, virtual_boards: Sequence["VirtualBoard"] = ()
    ) -> None:
        """`virtual_boards` take the place of all real ones. Give them `seed=space.run.seed` to match the simulator."""
        self._options = options = options or TargetOptions("board")
        self.chip = space.device
        if space.run.channel == "itm":
            raise InputError(f'{space.path.name}: run.channel: only the simulator reads ITM; on a board use "rtt"')
        if any(Compared.parse(text).is_result for text in space.run.compare):
            space.require_simulated("comparing a function's results (run.compare)")
        self.lacks = space.metrics_needing(Need.SIMULATOR)
        if space.run.protocol != "framed":
            self.lacks |= space.metrics_needing(Need.COLD_RUN)
        self.rehearsal = None
        if virtual_boards or is_virtual(options.probe):
            self.rehearsal = Rehearsal(space, options, virtual_boards)
            self.chip = self.chip.model_copy(update={"probe": self.rehearsal.probe_kind})
        elif space.clock is None:
            self.lacks |= space.metrics_needing(Need.CLOCK)
        source: Source = "sim" if self.rehearsal else "board"
        model = self.rehearsal.model if self.rehearsal else ""
        super().__init__(space, options, target="board", source=source, model=model, iterations=DEFAULT_ITERATIONS)
        # Enough to build ahead. With more, a search would choose many candidates blindly, at the board's cost.
        self.workers = min(self.workers, 2)
        self.rigs: list[Rig] = []
        """Every board that was chosen. Empty until the first use."""
        self._judges: list[Judge] = []
        """One for each board that still works."""
        self._hashes: dict[Candidate, str] = {}
        self._clocks: dict[str, float | None] = {}
        self._simulated: dict[Candidate, Simulated] = {}
        self._can_simulate = space.device.simulated
        self._setup_checked = False
        self._baselines = Baselines(space)
        self._resources = ExitStack()

    @property
    def programmings(self) -> int:
        """How often flash was erased and written, on all boards together."""
        return sum(rig.programmings for rig in self.rigs)

    def expect(self, count: int) -> None:
        if not count:
            return
        each = math.ceil(count / len(self.find()))
        if self._erase_limit is not None and each > self._erase_limit:
            raise InputError(
                f"{count:,} candidates could erase a sector {each:,} times, over a tenth of its life of about "
                f"{self.chip.endurance:,}; add --yes to agree, lower --trials, or use --screen sim"
            )
        self.connect()

    def find(self) -> list[Rig]:
        """The boards that the options choose, less those that have failed. This connects to none."""
        return [judge.rig for judge in self._found()]

    def connect(self) -> list[Rig]:
        """The boards that work. Each is connected once, and stays so until `close`."""
        for judge in list(self._found()):
            try:
                judge.rig.connect()
            except DseError as error:
                drop_board(self._judges, judge, error)
        return self.find()

    def measure(self, candidates: Sequence[Candidate]) -> Iterator[Measurement]:
        if candidates:
            self._check_setup(candidates[0])
        return self._baselines.measure(candidates, self._measure)

    def _measure(self, wanted: Sequence[tuple[Candidate, Contents]]) -> Iterator[Measurement]:
        if not wanted:
            return
        candidates, expected = [candidate for candidate, _ in wanted], dict(wanted)
        loaded = {rig.loaded for rig in self.connect()}
        groups: dict[Candidate, list[Candidate]] = {}
        for candidate in candidates:
            groups.setdefault(self._build_of(candidate), []).append(candidate)
        # What is in flash goes first, before another image replaces it.
        builds = sorted(groups, key=lambda build: self._hashes.get(build) not in loaded)
        images = self.pool.map(_build, [groups[build][0] for build in builds])
        jobs = (self._jobs(groups[build], image, expected) for build, image in zip(builds, images, strict=True))
        results = Batch(self._judges, jobs).results(len(candidates))
        # Should the caller abandon the batch, its threads must end before the boards are released.
        self._resources.callback(results.close)
        yield from map(self._with_simulated, map(self._with_behaviour, results))

    def start(self, image: Image) -> BoardLink:
        """A fault of the rig after this returns is a `DseError`. `converse` rides those out."""
        return self.converse(image, lambda link: link)

    def converse(self, image: Image, talk: Callable[[BoardLink], Result]) -> Result:
        """Start an image on the first board and `talk` to it, again from reset if the rig or the line fails."""
        return self.connect()[0].converse(image, talk)

    def sample_pc(self, candidate: Candidate, runs: int = 1) -> Counter[int]:
        """How often the core was found at each address during whole runs, harness and all. Raises `CandidateFailure`.

        The probe's reads may slow the core, so these runs give no figures.
        """
        image = self.builder.build(candidate)
        known = describe(self.space, candidate, image, self.setup, "")

        def talk(link: BoardLink) -> Counter[int]:
            link.rounds, link.samples = self.setup.iterations, Counter()
            run_image(self.space, image, link, known)
            return link.samples

        return sum((self.connect()[0].converse(image, talk, known.clock_mhz) for _ in range(runs)), Counter())

    def close(self) -> None:
        self._resources.close()
        self._judges = []
        super().close()

    @property
    def _erase_limit(self) -> int | None:
        return None if self._options.yes else self.chip.endurance // 10

    def _found(self) -> list[Judge]:
        if not self._judges:
            options, rehearsal = self._options, self.rehearsal
            worlds = self._resources.enter_context(rehearsal.plugged_in()) if rehearsal else {}
            names = choose_probes(
                rehearsal.probe if rehearsal else options.probe, list(attached_probes(self.chip.probe))
            )
            if options.port and len(names) > 1:
                raise InputError("--port names one board's port, so it needs a single --probe")
            for name in names:
                world = worlds.get(name, World())
                rig = Rig(name, options.port, self.chip, self.space.run, world, self._erase_limit, self._clock_of)
                self.rigs.append(rig)
                self._judges.append(Judge(rig, self.builder))
                self._resources.callback(_release, rig)
            self.workers = max(self.workers, len(names))
        return self._judges

    def _clock_of(self, image: Image) -> float | None:
        """The space's highest, if it says; else what the simulator sees."""
        from dse.targets.sim import simulated_mhz

        space = self.space
        if space.clock_knob:
            return max(map(float, space.knobs[space.clock_knob].values))
        if image.hash not in self._clocks:
            self._clocks[image.hash] = space.clock_mhz(space.candidate()) or simulated_mhz(space, image)
        return self._clocks[image.hash]

    def _check_setup(self, candidate: Candidate) -> None:
        """Once, and in the simulator, since only re-timing can say what a cure would gain."""
        if not self._setup_checked:
            self._setup_checked = True
            from dse.targets.sim import say_setup_flaws

            say_setup_flaws(self.builder, candidate)

    def _with_behaviour(self, measurement: Measurement) -> Measurement:
        if not (measurement.ok and self.space.device.simulated and self.space.run.protocol == "plain"):
            return measurement
        from dse.targets.sim import misbehaviour

        failure = misbehaviour(self.builder, measurement.candidate)
        return failed(measurement, failure) if failure else measurement

    def _with_simulated(self, measurement: Measurement) -> Measurement:
        """Only the simulator sees where the code runs, which an estimate of energy needs.

        A virtual board's cycles are the timing model's, and no more certain than the simulator's.
        """
        if not (measurement.ok and self._can_simulate and (self.rehearsal or self.space.supply.table)):
            return measurement
        from dse.targets.clocks import with_clocks
        from dse.targets.sim import simulated

        if (candidate := measurement.candidate) not in self._simulated:
            if not (found := simulated(self.builder, candidate)):
                self._can_simulate = bool(self.rehearsal)  # It waits for real hardware, as the others would.
                return measurement
            self._simulated[candidate] = found
        notes, states, clocks = self._simulated[candidate]
        noted = with_notes(replace(measurement, states=states), *(notes if self.rehearsal else ()))
        return with_clocks(self.space, noted, clocks)

    def _build_of(self, candidate: Candidate) -> Candidate:
        """The part of a candidate that decides its image."""
        knobs = {name: value for name, value in candidate.knobs if not self.space.knobs[name].runtime}
        return candidate.with_values(knobs)

    def _jobs(
        self, group: list[Candidate], image: Image | CandidateFailure, expected: Mapping[Candidate, Contents]
    ) -> list[Job] | list[Measurement]:
        if isinstance(image, CandidateFailure):
            return [failed(Measurement(candidate, self.setup, ""), image) for candidate in group]
        self._hashes[self._build_of(group[0])] = image.hash
        described = (describe(self.space, candidate, image, self.setup, "") for candidate in group)
        return [Job(image, replace(known, compared=self._at_end(known, expected))) for known in described]

    def _at_end(self, known: Measurement, expected: Mapping[Candidate, Contents]) -> Contents:
        from dse.targets.sim import comparable_at_end

        contents = expected[known.candidate]
        return contents and comparable_at_end(self.builder, known.candidate, contents)


def _build(builder: Builder, candidate: Candidate) -> Image | CandidateFailure:
    try:
        return build_for_timing(builder, candidate)
    except CandidateFailure as failure:
        return failure


def _release(rig: Rig) -> None:
    rig.disconnect()
    if rig.programmings:
        log.info("board %s: %s; programmings just now: %s", rig.name, rig.wear_note(), f"{rig.programmings:,}")
