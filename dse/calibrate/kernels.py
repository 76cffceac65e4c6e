"""Runs the kernels of firmware/calibrate, one for each rule of the timing model."""

from dataclasses import dataclass

from dse.build.builder import Builder
from dse.build.failure import CandidateFailure
from dse.build.image import Image
from dse.build.toolchain import Toolchain
from dse.errors import DseError
from dse.paths import shipped_dir
from dse.space.load import load_space
from dse.space.space import Space
from dse.targets.console import Link
from dse.targets.framed import Session

CLOCKS_MHZ = (216, 24)
"""With the most flash wait states, and with none."""


@dataclass(frozen=True)
class KernelTime:
    name: str
    clock_mhz: int
    published: int | None
    """Cycles according to a public analysis of the pipeline."""
    cycles: float


def can_run_kernels(space: Space) -> bool:
    """They are an STM32F767's firmware, and answer on the serial port that the space's firmware has open."""
    own, run = _space(), space.run
    return (
        space.device.name == own.device.name and run.needs_output and (run.channel, run.baud) == ("uart", own.run.baud)
    )


def _space() -> Space:
    return load_space(shipped_dir() / "firmware" / "calibrate" / "kernels.toml")


def build_kernels(toolchain: Toolchain) -> Image:
    space = _space()
    try:
        return Builder(space, toolchain).build(space.candidate(itcm=["return_from_itcm"]))
    except CandidateFailure as failure:
        raise DseError(f"the kernels do not build: {failure}") from None


def time_kernels(image: Image, link: Link, *, repeatable: bool = False) -> list[KernelTime]:
    """Raises `CandidateFailure`."""
    session = Session(link, image, repeatable=repeatable)
    return [_parse(reply, clock) for clock in CLOCKS_MHZ for reply in session.request("kernels", clock_mhz=clock)]


def _parse(reply: str, clock_mhz: int) -> KernelTime:
    _, name, *pairs = reply.split()
    fields = {key: int(value) for key, value in (pair.split("=") for pair in pairs)}
    cycles = (fields["longer"] - fields["shorter"]) / fields["copies"]
    return KernelTime(name, clock_mhz, fields["published"] or None, cycles)
