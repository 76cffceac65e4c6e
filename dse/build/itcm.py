"""The linker fragment that moves an overlay into ITCM, and what an image then holds there."""

from collections.abc import Callable, Iterator

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.space.candidate import Overlay
from dse.space.space import Space, matches

SCRIPT_NAME = "itcm.ld"

_TEMPERATURES = ("hot", "unlikely", "startup", "exit")
"""Compilers put `main`, and functions that they think hot or cold, into .text.WORD.NAME."""
_CLONES = ("constprop", "isra", "part", "lto_priv", "llvm")


class StayedInFlash(CandidateFailure):
    def __init__(self, functions: set[str], detail: str) -> None:
        """`functions` are those that are now known not to move."""
        super().__init__(Status.BAD_PLACEMENT, detail)
        self.functions, self.args = functions, (functions, detail)


def itcm_script(space: Space, overlay: Overlay) -> str:
    """Input sections, to INCLUDE inside the ITCM output section."""
    # The shipped firmware has no hot or cold sections, and each pattern costs the linker time.
    prefixes = [".text", *(() if space.shipped else (f".text.{word}" for word in _TEMPERATURES))]
    lines = ["/* The functions that run from ITCM. */"]
    for glob in wanted_globs(space, overlay):
        # For a function that is called "hot", .text.hot.* would take every hot function.
        clones = [f".{kind}.*" for kind in _CLONES] if glob in _TEMPERATURES else [".*"]
        lines.append(f"*({' '.join(f'{prefix}.{glob}{end}' for prefix in prefixes for end in ('', *clones))})")
    return "\n".join([*lines, ""])


def wanted_globs(space: Space, overlay: Overlay) -> list[str]:
    """All that must be in ITCM under an overlay, in the order of the fragment."""
    return list(dict.fromkeys([*space.itcm.always, *space.overlay_globs(overlay)]))


def placed_bytes(image: Image) -> dict[str, int]:
    """The size of each function in ITCM, clones included."""
    sizes: dict[str, int] = {}
    for function in image.functions:
        if function.in_itcm:
            sizes[function.base_name] = sizes.get(function.base_name, 0) + function.size
    return sizes


def absent(space: Space, overlay: Overlay, image: Image) -> list[str]:
    """The groups and functions of an overlay that the image lacks, because they were inlined or dropped."""
    names = image.names
    return [part for part in overlay if not _any_of(names, space.overlay_globs((part,)))]


def remarks(space: Space, overlay: Overlay, image: Image) -> Iterator[str]:
    """What is worth knowing about a placement that works."""
    names = image.names
    # A C++ name stands for several globs, of which only one needs to match.
    listed = [*space.itcm.always, *(space.itcm.current if set(space.itcm.baseline) <= set(overlay) else ())]
    lost = [glob for glob in listed if not glob.startswith("_Z") and not _any_of(names, [glob])]
    if gone := [*absent(space, overlay, image), *lost]:
        yield f"not in the image (inlined or unused), so not in ITCM: {', '.join(gone)}"
        for glob in space.overlay_globs(tuple(gone)):
            if _any_of(names, [f"_Z*{len(glob)}{glob}*"]):
                yield f'{glob} is C++, so write it with its scope, such as "::{glob}" or "Class::{glob}"'
    for function in image.functions:
        if function.in_itcm and function.address == 0:
            yield f"{function.name} is at address 0, so a pointer to it can pass for NULL; start ITCM a little higher"


def uncopied(image: Image, read_memory: Callable[[int, int], bytes]) -> str:
    """After a failed run: the diagnosis if the chip's ITCM does not hold the image's code, else nothing."""
    if all(read_memory(part.address, len(part.data)) == part.data for part in image.itcm_parts):
        return ""
    return (
        "ITCM does not hold its code: the start-up code must copy the whole ITCM section from flash "
        "before anything in it is called (dse init prints the lines), and nothing may write through a null pointer"
    )


def _any_of(names: set[str], globs: list[str]) -> bool:
    return not names.isdisjoint(globs) or any(matches(name, globs) for name in names)
