"""What `init` tells the user: what it found, and what is left to do."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from dse.build.fragments import SCRIPT_NAME
from dse.build.image import Image
from dse.build.itcm import placed_bytes
from dse.init.adapters.project import Project
from dse.init.compare import Comparison
from dse.init.guess import Heard
from dse.init.optimize import Optimize
from dse.init.patch.memories import RESERVED_BYTES
from dse.init.patch.whole import Patch
from dse.paths import shipped_dir
from dse.report.words import listed
from dse.space.candidate import DTCM, ITCM, ORDER
from dse.space.chip import Chip
from dse.space.chip_parts import Area

_GAINS = {ITCM: "functions can run from ITCM", DTCM: "data can lie in DTCM", ORDER: "code can be ordered in flash"}
_PARTS = {ITCM: "code in ITCM", DTCM: "data in DTCM", ORDER: "the order of functions in flash"}


def findings(out: Path, chip: Chip, image: Image, heard: Heard, *, times_functions: bool) -> Iterator[str]:
    code = sum({function.address: function.size for function in image.functions}.values())
    yield (
        f"Wrote {out}. The image has {len(image.functions):,} functions in {code:,} bytes, "
        f"and {len(placed_bytes(image))} in ITCM.\n{'Simulated' if chip.simulated else 'Not run'}: {heard.story}."
    )
    if heard.stand_ins:
        yield "\n    ".join(["It got that far only with these stand-ins for hardware, now in [sim]:", *heard.stand_ins])
    if any(line.startswith("interrupts") for line in heard.stand_ins):
        yield "Those interrupts' rates are made up. Give the real ones, also to the operations that they drive."
    if heard.rates:
        rates = ", ".join(f"{name} {rate:,.12g}" for name, rate in heard.rates.items())
        yield f"Calls a second: {rates}. So a search minimises the load on the core."
    if heard.passed_over:
        heading = "These lines have a figure that was not taken for an operation. If it is one, add a pattern for it:"
        yield "\n    ".join([heading, *heard.passed_over])
    if chip.icache and code <= chip.icache:
        yield f"All that code fits the {chip.icache:,}-byte instruction cache. If that is on, expect little from ITCM."
    if not heard.operations and not times_functions:
        yield _TIMING.format(elf=_quoted(image.elf), header=shipped_dir() / "firmware" / "timing" / "dse_timing.h")


def on_the_chip(chip: Chip) -> str:
    return f"The image fits the {chip.name}. If it is for another chip, run init again with --chip."


def on_the_knob(out: Path, project: Project, optimize: Optimize | None, functions: Sequence[str]) -> Iterator[str]:
    if not optimize:
        yield f"No variable for the -O flag was found, so {out} has no knob yet. Its [knobs] shows how to add one."
    elif functions:
        yield (
            f"The knob optimize tries {', '.join(filter(None, optimize.values))} as {optimize.variable}. A level may "
            f"inline {', '.join(functions)}, whose calls then cannot be timed; {project.noinline} prevents that."
        )


def on_the_build(out: Path, project: Project, comparison: Comparison | None) -> Iterator[str]:
    if not project.command_is_known:
        yield f"There is no Makefile, CMakeLists.txt or Cargo.toml beside {out}, so give its [build] your command."
    elif comparison and comparison.same:
        yield f"Checked {out}: {comparison.text}."
    elif comparison:
        yield (
            f"Warning: {comparison.text}.\nIf the ELF is up to date, [build] in {out} lacks a target or a variable; "
            f"{project.cure_for_other_bytes}. Until then, figures are of another firmware than yours."
        )


def on_the_patch(path: Path, folder: Path, project: Project, patch: Patch) -> Iterator[str]:
    if patch.obstacle:
        yield f"Warning: no patch was written, since {patch.obstacle}."
    elif not patch.diff:
        yield f"The project has all that ITCM needs, so {path} is empty."
    else:
        data = DTCM in patch.capacities
        if flags := project.lacking_flags(data=data):
            yield f"The patch adds {flags}, so the baseline's layout will differ a little from your ELF's."
        gains = [_GAINS[slot] for slot in patch.capacities]
        place, name = ("", path) if folder == Path.cwd() else (f" in {folder}", path.resolve())
        yield (
            f"Wrote {path}, which changes {', '.join(patch.files)} so that {listed(gains)}. "
            f"Apply it{place}, with patch -p1 or:\n\n    git apply {_quoted(name)}"
        )


def on_the_layout(patch: Patch, *, asked_for_patch: bool) -> Iterator[str]:
    for slot, cause in patch.left_out.items():
        if asked_for_patch or slot == ITCM:
            yield f"The {'patch' if asked_for_patch else 'space'} leaves out {_PARTS[slot]}, since {cause}."
    if not asked_for_patch and patch.new - {ITCM}:
        yield "With --patch FILE, init also writes the lines that let data move to DTCM and order the code in flash."


def lines_to_add(itcm: Area, image: Image, project: Project, patch: Patch) -> Iterator[str]:
    """For a user who asked for no patch, or could get none."""
    offer = "" if patch.obstacle else " With --patch FILE, init writes them as a diff."
    if not image.itcm_sections:
        yield f"To place functions in ITCM, the project needs these three parts, unless it has them already.{offer}"
        yield _LINKER.format(start=itcm.start + RESERVED_BYTES, size=itcm.size - RESERVED_BYTES)
        yield _START_UP
    elif ITCM in patch.new or patch.obstacle:
        yield f"The project fills ITCM itself, so add no region on top of that. It needs these changes.{offer}"
        yield _OWN_SECTION.format(names=", ".join(name for name, _ in image.itcm_sections))
    else:
        return
    yield f"3. Keep your own list, which may be empty, in itcm/{SCRIPT_NAME}. {project.lines_to_add}"


def next_step(out: Path, chip: Chip, *, is_ready: bool) -> str:
    command = "search" if is_ready else "measure"
    return f"Then read {out}, and run: dse {command} {_quoted(out)}{'' if chip.simulated else ' --target board'}"


def _quoted(path: Path) -> str:
    return shlex.quote(path.as_posix())


_TIMING = """Name what to time with --function NAME; "dse profile {elf}" lists the hottest functions.
Or print a line such as "work: 1234 cycles" and match it in [run.operations], as this header does: {header}"""

_OWN_SECTION = f"""1. In the linker script, add INCLUDE {SCRIPT_NAME} behind the last rule for code in {{names}}.

2. Move that section before .text, but keep the vector table first in flash."""

_LINKER = f"""1. In the linker script: a line in MEMORY, and a section after the vector table but BEFORE .text.

    ITCM (rx) : ORIGIN = {{start:#010x}}, LENGTH = {{size}}

    .itcm : ALIGN(4) {{{{
        itcm_start = .;
        INCLUDE {SCRIPT_NAME}
        . = ALIGN(4);
    }}}} > ITCM AT> FLASH
    itcm_end = ADDR(.itcm) + SIZEOF(.itcm);
    itcm_load = LOADADDR(.itcm);"""

_START_UP = r"""2. In the start-up code, where it copies .data:

    extern uint32_t itcm_start[], itcm_end[], itcm_load[];
    const uint32_t *from = itcm_load;
    for (volatile uint32_t *to = itcm_start; to < itcm_end;) *to++ = *from++;
    __asm__ volatile("dsb\n\tisb" ::: "memory");"""
