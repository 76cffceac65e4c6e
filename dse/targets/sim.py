"""The default target: the real image on the simulated chip."""

from collections.abc import Iterator, Sequence
from functools import partial

from dse.build.builder import Builder
from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.sim import Machine, Stop
from dse.sim.timing import DEFAULT_CONSTANTS, Constants, model_version
from dse.space.candidate import Candidate
from dse.space.space import Space
from dse.targets.image_target import ImageTarget
from dse.targets.measurement import Measurement, Setup
from dse.targets.run import describe, failed, run_image
from dse.targets.target import TargetOptions

DEFAULT_ITERATIONS = 4
_SLICE_INSTRUCTIONS = 2_000_000


class SimLink:
    """The serial port of a simulated chip, which runs while the host waits for it."""

    def __init__(self, machine: Machine, image: Image, timeout: float) -> None:
        self.machine = machine
        self._image = image
        self._timeout = timeout
        machine.load_elf(image.elf)

    @property
    def clock_mhz(self) -> float:
        return self.machine.clock_hz / 1e6

    def write(self, data: bytes) -> None:
        self.machine.uart_write(data)

    def read(self) -> bytes:
        machine = self.machine
        deadline = machine.seconds + self._timeout
        while True:
            stop = machine.run(_SLICE_INSTRUCTIONS)
            if data := machine.uart_read():
                return data
            if fault := machine.fault:
                raise CandidateFailure(Status.FAULT, f"{fault.kind}: {fault.detail}, {self._place(fault.pc)}")
            if stop is not Stop.SLICE:
                raise CandidateFailure(Status.HANG, f"stopped for good {self._place(machine.pc)}")
            if machine.seconds > deadline:
                silence = f"silent for {self._timeout:g} simulated seconds (run.timeout)"
                raise CandidateFailure(Status.HANG, f"{silence}, {self._place(machine.pc)}")

    def _place(self, pc: int) -> str:
        function = self._image.function_at(pc)
        return "; ".join([f"in {function}" if function else f"at {pc:#010x}", *self.machine.notes])


class SimTarget(ImageTarget):
    def __init__(
        self, space: Space, options: TargetOptions | None = None, constants: Constants = DEFAULT_CONSTANTS
    ) -> None:
        model, options = model_version(constants), options or TargetOptions()
        super().__init__(space, options, target="sim", source="sim", model=model, iterations=DEFAULT_ITERATIONS)
        self.constants = constants

    def start(self, image: Image) -> SimLink:
        return _start(self.space, image, self.constants)

    def measure(self, candidates: Sequence[Candidate]) -> Iterator[Measurement]:
        return self.pool.map(partial(_measure, self.setup, self.constants), candidates)


def _start(space: Space, image: Image, constants: Constants) -> SimLink:
    return SimLink(Machine(seed=space.run.seed, constants=constants), image, space.run.timeout)


def _measure(setup: Setup, constants: Constants, builder: Builder, candidate: Candidate) -> Measurement:
    space = builder.space
    known = Measurement(candidate, setup, setup.model)
    try:
        image = builder.build(candidate)
        known = describe(space, candidate, image, setup, setup.model)
        return run_image(space, image, _start(space, image, constants), known, repeatable=True)
    except CandidateFailure as failure:
        return failed(known, failure)
