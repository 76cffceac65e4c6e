"""The tables of a first space file, as commented TOML."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from dse.build.environment import FIXED_DATE
from dse.build.image import Image
from dse.build.itcm import placed_bytes
from dse.init.adapters.project import Project
from dse.init.guess import Heard
from dse.init.optimize import Optimize
from dse.init.patch.sections import FastMemory
from dse.init.patch.startup import before_the_copy
from dse.init.patch.whole import Patch
from dse.space.candidate import DTCM, ITCM, ORDER
from dse.space.chip import SHIPPED, Chip, shipped_chip
from dse.space.chip_parts import Area

DEFAULT_BAUD = 115_200
_HANDLER = re.compile(r"(handler|_isr|_irq)$", re.IGNORECASE)
_MAX_VECTORS = 16 + 240


def space_text(*tables: Iterable[str]) -> str:
    heading = "# What dse may change in this firmware, and how to build and time it. Paths start at this file."
    return "\n\n".join([heading, *filter(None, map("\n".join, tables))]) + "\n"


def chip_table(chip: Chip) -> Iterator[str]:
    if not chip.simulated:
        yield "# clock = 400    # The core's MHz, for the metric latency. A board cannot tell it.\n"
        yield "[chip]    # From pyOCD's memory map. Sizes need no board; for cycles use --target board."
        yield f"name = {_text(chip.name)}"
        yield f"flash = {_areas(chip.flash)}"
        yield f"ram = {_areas(chip.ram)}"
        yield f"itcm = {_area(chip.itcm)}" if chip.itcm else '# itcm = { start = 0x00000000, size = "16K" }'
        yield '# A Cortex-M7 is simulated once it has core = "cortex-m7", icache, dcache, dtcm and max_mhz.'
        return
    base = shipped_chip(chip.name if chip.name in SHIPPED else chip.extends)
    keys = [f"extends = {_text(base.name)}"] if chip.name != base.name else []
    keys += [f"flash = {_areas(chip.flash)}"] if chip.flash != base.flash else []
    keys += [f"hse_mhz = {chip.hse_mhz:g}"] if chip.hse_mhz != base.hse_mhz else []
    keys += [f"ram = {_areas(chip.ram)}"] if chip.ram != base.ram else []
    yield f"chip = {{ name = {_text(chip.name)}, {', '.join(keys)} }}" if keys else f"chip = {_text(chip.name)}"


def clock_key(heard: Heard) -> Iterator[str]:
    if heard.rates:
        yield f"clock = {heard.clock_mhz:.12g}    # The core's MHz, as the firmware sets it. A board cannot tell it."


def knobs_table(project: Project, optimize: Optimize | None) -> Iterator[str]:
    yield "[knobs]    # The first value of each is the baseline."
    if optimize:
        yield _list("optimize", optimize.values)
        return
    known = project.optimize if project.optimize and project.optimize.takes_flags else None
    argument = project.argument(known or Optimize.added(project.example_optimize))
    yield f'# optimize = ["-O2", "-Os"]    # Then pass it in [build], such as "{argument}".'


def build_table(project: Project, optimize: Optimize | None, image: Image) -> Iterator[str]:
    project = project.with_knob(optimize) if optimize else project
    yield "[build]    # Argument lists, run in this file's folder with no shell. They must write only to {build_dir}."
    if project.configure:
        yield _list("configure", project.configure)
    yield _list("command", project.command)
    env, why = dict(project.env), ""
    if re.search(rb"\d\d:\d\d:\d\d", image.flash):
        env["SOURCE_DATE_EPOCH"], why = str(FIXED_DATE), "    # Fixes __TIME__, so that a build can be repeated."
    if env:
        yield f"env = {{ {', '.join(f'{name} = {_text(value)}' for name, value in env.items())} }}{why}"
    if project.in_copy:
        yield "in_copy = true    # No variable sends all output to one folder, so it runs in a copy of this folder."
    yield f"elf = {_text('{build_dir}/' + project.elf)}"


def itcm_table(chip: Chip, image: Image, patch: Patch) -> Iterator[str]:
    if not chip.itcm:
        yield "# With ITCM in [chip], an [itcm] table can name groups of functions to try there."
        return
    placed = sorted(placed_bytes(image))
    vectors = {int.from_bytes(image.flash[4 * n : 4 * n + 4], "little") for n in range(2, _vector_count(image))}
    handlers = {f.base_name for f in image.functions if f.address + 1 in vectors or _HANDLER.search(f.base_name)}
    yield "[itcm]"
    if cause := patch.left_out.get(ITCM):
        yield f"capacity = {image.itcm_bytes}    # Nothing more can run from there, since {cause}."
        return
    yield f"capacity = {patch.capacities[ITCM]}"
    if chip.simulated:
        yield 'functions = "auto"    # Try any function that runs.'
    yield '# groups = { filter = ["fir_*", "dsp::Biquad::step"] }    # Functions that move together.'
    yield "# In every overlay. A benchmark cannot show what a rare interrupt handler is worth."
    yield _list("always", [name for name in placed if name in handlers])
    yield "# Kept in flash: all that runs before ITCM is filled."
    yield _list("never", sorted(before_the_copy(chip, image, patch.start_up) - {*placed}))
    yield "# Today's list. The search starts from it, and quotes changes against it."
    yield _list("current", [name for name in placed if name not in handlers])


def dtcm_table(chip: Chip, memories: Sequence[FastMemory], patch: Patch) -> Iterator[str]:
    if DTCM not in patch.capacities:
        for memory in (memory for memory in memories if memory.name == DTCM):
            yield "# Once the linker script and the start-up code have the lines for it, data can move to DTCM:"
            yield from ("# [dtcm]", f"# capacity = {max(len(memory.free), memory.growth)}", '# data = "auto"')
        return
    yield "[dtcm]"
    yield f"capacity = {patch.capacities[DTCM]}    # Lower it by what the stack, the heap and later features will need."
    if chip.simulated:
        yield 'data = "auto"    # Try any variable or constant that is used.'
    yield '# groups = { fft = ["twiddle*", "fft_buffer"] }    # Variables that move together.'
    yield "# Never moved. dse holds back what it sees handed to DMA; list what else must stay where it is."
    yield _list("never", [])


def flash_table(chip: Chip, patch: Patch) -> Iterator[str]:
    if ORDER in patch.capacities and chip.simulated:
        yield "[flash]"
        yield 'order = "auto"    # Search the order of the hot functions.'


def run_table(heard: Heard, baud: int, functions: Mapping[str, str], compare: Sequence[str]) -> Iterator[str]:
    """`functions` are those to time, by operation. They take the place of printed counts."""
    yield "[run]"
    if baud == DEFAULT_BAUD and heard.baud:
        baud = heard.baud
    if baud != DEFAULT_BAUD:
        yield f"baud = {baud}"
    if heard.channel != "uart":
        yield f"channel = {_text(heard.channel)}"
    if heard.timeout:
        yield f"timeout = {heard.timeout}    # Seconds without a call or a line that count as a hang."
    if heard.samples:
        yield f"samples = {heard.samples}    # Of each operation, as no line marks the end."
    elif heard.done or not functions:
        yield f"done = {_text(heard.done or 'DONE')}    # The line that ends a run. With none, give samples = 16."
    else:
        yield "# samples = 16    # Calls to time. Without it, all until the firmware stops or the figures are stable."
    if heard.samples or heard.skip:
        yield f"skip = {heard.skip}    # The first ones, which find the caches cold."
    yield "# Text that only a correct run prints. Without it, nothing notices a candidate that computes nonsense."
    yield _list("expect", heard.expect)
    if functions or compare:
        yield "# Variables, and results as in step(), that must equal the baseline's. They can stand in for expect."
        yield _list("compare", compare or heard.compare)
    if functions:
        yield "\n[run.operations]    # Each call is timed from its entry to its return."
        for name, function in functions.items():
            rate = f", rate = {heard.rates[function]:.12g}" if function in heard.rates else ""
            yield f"{name} = {{ function = {_text(function)}{rate} }}{'    # Calls a second.' * bool(rate)}"
        return
    yield "\n[run.operations]    # A regular expression each; its group is the cycle count."
    for name, pattern in (heard.operations or {"work": r"work: (\d+) cycles"}).items():
        yield f"{name} = {_text(pattern)}"


def sim_table(heard: Heard) -> Iterator[str]:
    if heard.stand_ins:
        yield "[sim]    # What the simulator needs in place of hardware that it does not model. A board ignores it."
        guess = "    # In Hz. These rates are made up: give the real ones."
        yield from (line + guess * line.startswith("interrupts") for line in heard.stand_ins)


def _vector_count(image: Image) -> int:
    """The table ends at the first word that is neither 0 nor the address of a function."""
    entries = {0, *(function.address + 1 for function in image.functions)}
    words = (int.from_bytes(image.flash[4 * n : 4 * n + 4], "little") for n in range(_MAX_VECTORS))
    return next((n for n, word in enumerate(words) if n and word not in entries), _MAX_VECTORS)


def _text(text: str) -> str:
    """As a TOML string; a literal one where that spares escapes."""
    if "\\" in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _list(key: str, texts: Iterable[str]) -> str:
    items = list(map(_text, texts))
    line = f"{key} = [{', '.join(items)}]"
    return line if len(line) <= 120 else "\n".join([f"{key} = [", *(f"    {item}," for item in items), "]"])


def _areas(areas: Iterable[Area]) -> str:
    return f"[{', '.join(map(_area, areas))}]"


def _area(area: Area) -> str:
    size = area.size if area.size % 1024 else f'"{area.size // 1024}K"'
    return f"{{ start = {area.start:#010x}, size = {size} }}"
