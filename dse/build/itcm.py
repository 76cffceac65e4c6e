"""The linker fragment that moves an overlay into ITCM, and the checks that it did."""

from collections.abc import Iterator

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.space.candidate import Overlay
from dse.space.space import Space, matches

SCRIPT_NAME = "itcm.ld"


class StayedInFlash(CandidateFailure):
    def __init__(self, functions: set[str]) -> None:
        name = min(functions)
        super().__init__(
            Status.BAD_PLACEMENT,
            f"{name} stayed in flash; it needs its own section .text.{name}, "
            f"and the linker script must INCLUDE {SCRIPT_NAME} before its rule for .text",
        )
        self.functions, self.args = functions, (functions,)


def itcm_script(space: Space, overlay: Overlay) -> str:
    """Input sections, to INCLUDE inside the ITCM output section. The second pattern takes compiler clones."""
    lines = [f"*(.text.{glob} .text.{glob}.*)" for glob in space.overlay_globs(overlay)]
    return "\n".join(["/* The functions that run from ITCM. */", *lines, ""])


def placed_bytes(image: Image) -> dict[str, int]:
    """The size of each function in ITCM, clones included."""
    sizes: dict[str, int] = {}
    for function in image.functions:
        if function.in_itcm:
            sizes[function.base_name] = sizes.get(function.base_name, 0) + function.size
    return sizes


def absent(space: Space, overlay: Overlay, image: Image) -> list[str]:
    """The groups and functions of an overlay that the image lacks, because they were inlined or dropped."""
    names = {function.base_name for function in image.functions}
    return [part for part in overlay if not any(matches(name, space.overlay_globs((part,))) for name in names)]


def check_placement(space: Space, overlay: Overlay, image: Image) -> None:
    """Fail unless every requested function is in ITCM, all of it fits, and no call leaves Thumb state."""
    if image.itcm_bytes > space.itcm.capacity:
        raise CandidateFailure(
            Status.OVERFLOW,
            f"the overlay needs {image.itcm_bytes:,} bytes with its veneers, and ITCM has {space.itcm.capacity:,}",
            {"itcm_bytes": image.itcm_bytes},
        )
    globs = space.overlay_globs(overlay)
    if stayed := {f.base_name for f in image.functions if not f.in_itcm and matches(f.base_name, globs)}:
        raise StayedInFlash(stayed)
    for function in image.functions:
        if function.in_itcm and matches(function.base_name, space.itcm.never):
            raise CandidateFailure(Status.BAD_PLACEMENT, f'{function.name} is in ITCM, but "never" lists it')
    for name in _arm_state_veneers(image):
        raise CandidateFailure(
            Status.BAD_PLACEMENT,
            f"the veneer {name} leaves Thumb state; give its target a .type NAME,%function directive",
        )


def _arm_state_veneers(image: Image) -> Iterator[str]:
    arm_code = {symbol.address for symbol in image.symbols if symbol.base_name == "$a"}
    untyped = {symbol.name for symbol in image.symbols if symbol.kind == "label"}
    for symbol in image.symbols:
        if not symbol.is_veneer:
            continue
        target = symbol.name.partition("Thunk_")[2] or symbol.name[2:].removesuffix("_veneer")
        if target in untyped or any(0 <= address - symbol.address < max(symbol.size, 1) for address in arm_code):
            yield symbol.name
