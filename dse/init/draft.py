"""A first space file for an existing firmware, and what to add to its build."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from dse.build.image import Image, read_image
from dse.build.itcm import SCRIPT_NAME, placed_bytes
from dse.errors import InputError
from dse.init.chips import chip_named
from dse.init.listen import Heard, listen
from dse.init.project import Project, project_around
from dse.paths import shipped_dir
from dse.space.chip import Area, Chip

_RESERVED_BYTES = 1024
"""At the start of ITCM, so that no function is at address 0 and a write through NULL hits no code."""
_HANDLER = re.compile(r"(handler|_isr|_irq)$", re.IGNORECASE)


@dataclass(frozen=True)
class Draft:
    path: Path
    advice: str
    """What was found, and the lines to add to the project."""


def write_draft(
    elf: Path | None, out: Path, chip_name: str = "stm32f767zi", hse_mhz: float = 8, baud: int = 115_200
) -> Draft:
    """Write a commented space file for the project in its folder. An existing file is never replaced."""
    if out.exists():
        raise InputError(f'"{out}" already exists, and init never overwrites; give another --out')
    folder, chip = out.resolve().parent, chip_named(chip_name, hse_mhz)
    if not folder.is_dir():
        raise InputError(f'--out: no folder "{out.parent}"')
    elf = elf or _only_elf(folder)
    image = read_image(elf, chip)
    if not image.functions:
        raise InputError(f"{elf} has no symbols; give the image from before it is stripped")
    project = project_around(folder, elf.resolve())
    heard = listen(elf, hse_mhz, baud) if chip.simulated else Heard(f"the simulator does not model the {chip.name}")
    tables = [_chip(chip), _knobs(project), _build(project), _itcm(chip, image), _run(heard, baud)]
    heading = "# What dse may change in this firmware, and how to build and time it. Paths start at this file."
    with out.open("x", encoding="utf-8") as stream:
        stream.write("\n\n".join([heading, *("\n".join(lines) for lines in tables)]) + "\n")
    return Draft(out, "\n\n".join(_advice(out, chip, image, project, heard)))


def _only_elf(folder: Path) -> Path:
    found = sorted(path for pattern in ("*.elf", "*/*.elf", "*/*/*.elf") for path in folder.glob(pattern))
    if len(found) != 1:
        seen = ", ".join(str(path.relative_to(folder)) for path in found[:5]) or "none"
        raise InputError(f"name your firmware's ELF file, as in: dse init build/app.elf (found here: {seen})")
    return found[0]


def _text(text: str) -> str:
    """As a TOML string; a literal one where that spares escapes."""
    if "\\" in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _list(key: str, texts: Iterable[str]) -> str:
    items = list(map(_text, texts))
    line = f"{key} = [{', '.join(items)}]"
    return line if len(line) <= 120 else "\n".join([f"{key} = [", *(f"    {item}," for item in items), "]"])


def _area(area: Area) -> str:
    size = area.size if area.size % 1024 else f'"{area.size // 1024}K"'
    return f"{{ start = {area.start:#010x}, size = {size} }}"


def _chip(chip: Chip) -> Iterator[str]:
    if not chip.simulated:
        yield "# clock = 400    # The core's MHz, for the metric latency. A board cannot tell it.\n"
        yield "[chip]    # From pyOCD's memory map. This chip is not simulated, so use --target board."
        yield f"name = {_text(chip.name)}"
        yield f"flash = [{', '.join(map(_area, chip.flash))}]"
        yield f"ram = [{', '.join(map(_area, chip.ram))}]"
        yield f"itcm = {_area(chip.itcm)}" if chip.itcm else '# itcm = { start = 0x00000000, size = "16K" }'
    elif "hse_mhz" in chip.model_fields_set:
        yield f"chip = {{ name = {_text(chip.name)}, hse_mhz = {chip.hse_mhz:g} }}"
    else:
        yield f"chip = {_text(chip.name)}"


def _knobs(project: Project) -> Iterator[str]:
    argument = "-DOPTIMIZE={optimize}" if project.kind == "cmake" else "OPT={optimize}"
    yield "[knobs]    # The first value of each is the baseline."
    yield f'# optimize = ["-O2", "-Os"]    # Then pass it in [build], such as "{argument}".'


def _build(project: Project) -> Iterator[str]:
    yield "[build]    # Argument lists, run in this file's folder with no shell. They must write only to {build_dir}."
    if project.configure:
        yield _list("configure", project.configure)
    yield _list("command", project.command)
    if project.in_copy:
        yield "in_copy = true    # No variable for an output folder was found, so it runs in a copy of this folder."
    yield f"elf = {_text('{build_dir}/' + project.elf)}"
    yield "# A change in these files discards cached builds. Without the list, all sources in this folder count."
    yield _list("inputs", project.inputs) if project.inputs else '# inputs = ["src", "*.ld"]'


def _itcm(chip: Chip, image: Image) -> Iterator[str]:
    if not chip.itcm:
        yield "# With ITCM in [chip], an [itcm] table can name groups of functions to try there."
        return
    placed = sorted(placed_bytes(image))
    handlers = [name for name in placed if _HANDLER.search(name)]
    reset = image.function_at(int.from_bytes(image.flash[4:8], "little") & ~1) or "Reset_Handler"
    yield "[itcm]"
    yield f"capacity = {chip.itcm.size - _RESERVED_BYTES}"
    if chip.simulated:
        yield 'functions = "auto"    # Try any function that runs.'
    yield '# groups = { filter = ["fir_*", "dsp::Biquad::step"] }    # Functions that move together.'
    yield "# In every overlay. A benchmark cannot show what a rare interrupt handler is worth."
    yield _list("always", handlers)
    yield "# Kept in flash: all that runs before ITCM is filled."
    yield _list("never", sorted({reset, "SystemInit", "__libc_init_array"} & image.names - {*placed}))
    yield "# Today's list. The search starts from it, and quotes changes against it."
    yield _list("current", [name for name in placed if name not in handlers])


def _run(heard: Heard, baud: int) -> Iterator[str]:
    yield "[run]"
    if baud != 115_200:
        yield f"baud = {baud}"
    if heard.samples:
        yield f"samples = {heard.samples}    # Of each operation, as no line marks the end."
        yield f"skip = {heard.skip}    # The first ones, which find the caches cold."
    else:
        yield f"done = {_text(heard.done or 'DONE')}    # The line that ends a run. With none, give samples = 16."
    yield "# Text that only a correct run prints. Without it, nothing notices a candidate that computes nonsense."
    yield _list("expect", heard.expect)
    yield "\n[run.operations]    # A regular expression each; its group is the cycle count."
    for name, pattern in (heard.operations or {"work": r"work: (\d+) cycles"}).items():
        yield f"{name} = {_text(pattern)}"


def _advice(out: Path, chip: Chip, image: Image, project: Project, heard: Heard) -> Iterator[str]:
    code = sum(function.size for function in image.functions)
    yield (
        f"Wrote {out}. The image has {len(image.functions):,} functions in {code:,} bytes, "
        f"and {len(placed_bytes(image))} in ITCM.\n{'Simulated' if chip.simulated else 'Not run'}: {heard.story}."
    )
    if chip.icache and code <= chip.icache:
        yield f"All of that code fits the {chip.icache:,}-byte instruction cache, so expect little from ITCM."
    if project.kind == "unknown":
        yield f"There is no Makefile or CMakeLists.txt beside {out}, so put your own command into its [build]."
    if not heard.operations:
        yield _TIMING.format(header=shipped_dir() / "firmware" / "timing" / "dse_timing.h")
    if chip.itcm:
        yield "To place functions in ITCM, the project needs these three parts, unless it has them already."
        yield _LINKER.format(start=chip.itcm.start + _RESERVED_BYTES, size=chip.itcm.size - _RESERVED_BYTES)
        yield _START_UP
        yield _CMAKE if project.kind == "cmake" else _MAKE
    yield f"Then read {out}, and run: dse measure {out}{'' if chip.simulated else ' --target board'}"


_TIMING = """Make the firmware print a line such as "work: 1234 cycles" for each operation,
and match it in [run.operations]. This header does that: {header}"""

_LINKER = f"""1. In the linker script: a line in MEMORY, and a section after the vector table but BEFORE .text.

    ITCM (rx) : ORIGIN = {{start:#010x}}, LENGTH = {{size}}

    .itcm : ALIGN(4) {{{{
        itcm_start = .;
        INCLUDE {SCRIPT_NAME}
        . = ALIGN(4);
    }}}} > ITCM AT> FLASH
    itcm_end = ADDR(.itcm) + SIZEOF(.itcm);
    itcm_load = LOADADDR(.itcm);"""

_START_UP = r"""2. In the reset handler or SystemInit, before any other call:

    extern uint32_t itcm_start[], itcm_end[], itcm_load[];
    const uint32_t *from = itcm_load;
    for (volatile uint32_t *to = itcm_start; to < itcm_end;) *to++ = *from++;
    __asm__ volatile("dsb\n\tisb" ::: "memory");"""

_MAKE = f"""3. In the Makefile, with -L before -T. Keep your own list, which may be empty, in itcm/{SCRIPT_NAME}.

    ITCM_LD ?= itcm/{SCRIPT_NAME}
    CFLAGS += -ffunction-sections
    LDFLAGS := -L$(dir $(ITCM_LD)) $(LDFLAGS)"""

_CMAKE = f"""3. In CMakeLists.txt, for your target APP. Keep your own list, which may be empty, in itcm/{SCRIPT_NAME}.

    set(ITCM_LD ${{CMAKE_SOURCE_DIR}}/itcm/{SCRIPT_NAME} CACHE FILEPATH "The sections that run from ITCM")
    cmake_path(GET ITCM_LD PARENT_PATH ITCM_FOLDER)
    add_compile_options(-ffunction-sections)                # before add_executable
    target_link_options(APP BEFORE PRIVATE -L${{ITCM_FOLDER}})"""
