"""A first space file for an existing firmware, and the patch that its build needs."""

import os
import shlex
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dse.errors import InputError, writing
from dse.files import write_whole
from dse.init import advice, space_text
from dse.init.adapters import project_for
from dse.init.adapters.project import Project, Request
from dse.init.answers import on_the_answers, with_answers
from dse.init.chips import chip_for, read_with_own_memories
from dse.init.compiler import Tuning, tried_out
from dse.init.crystal import with_its_crystal
from dse.init.guess import Heard
from dse.init.linker_script import Region, read_scripts
from dse.init.listen import listen
from dse.init.names import compared_variables, timed_functions
from dse.init.optimize import Optimize
from dse.init.patch.rooms import fast_memories
from dse.init.patch.whole import Patch, patch_for
from dse.init.space_text import DEFAULT_BAUD
from dse.space.candidate import ITCM
from dse.space.load import load_space

_NO_ITCM = Patch(obstacle="the chip's map has no ITCM")


@dataclass(frozen=True)
class Draft:
    path: Path
    advice: str
    """What was found, and what is left to do."""
    builds_the_same: bool | None = None
    """Whether the space builds the given firmware; None if that was not tried."""


def write_draft(
    elf: Path | None,
    out: Path,
    chip_name: str | None = None,
    hse_mhz: float | None = None,
    baud: int = DEFAULT_BAUD,
    *,
    functions: Sequence[str] = (),
    compare: Sequence[str] = (),
    patch_file: Path | None = None,
    command: str | None = None,
    check: bool = True,
) -> Draft:
    """Write a commented space file for the project in its folder. An existing file is never replaced."""
    _require_new("--out", out)
    if patch_file:
        _require_new("--patch", patch_file, out)
    root = out.resolve().parent
    elf = elf or _only_elf(root)
    with tempfile.TemporaryDirectory(prefix="dse-") as scratch:
        find_project = cache(
            lambda: project_for(Request(root, elf.resolve(), _words(command), Path(scratch).resolve()))
        )
        image, chip = read_with_own_memories(elf, chip_for(elf, chip_name, hse_mhz), lambda: _regions(find_project()))
        if not image.functions:
            raise InputError(f"{elf} has no symbols; give the image from before it is stripped")
        usual_mhz, chip = chip.hse_mhz, chip if hse_mhz else with_its_crystal(chip, image)
        timed, compare = timed_functions(image, functions), compared_variables(image, compare)
        project = find_project()
        heard = Heard(f"the simulator does not model the {chip.name}")
        if chip.simulated:
            heard = listen(image, chip, list(timed.values()))
        if chip.simulated and timed and not compare:
            heard = with_answers(heard, image, chip, timed)
        memories = list(fast_memories(chip, image, heard.tcm))
        adds_optimize = bool(patch_file and not project.optimize and project.added_optimize)
        patch = patch_for(root, project, memories, image, optimize=adds_optimize) if chip.itcm else _NO_ITCM

    # Asking for a function or a patch is asking for a space that can be searched as it is.
    wants_knob = bool(timed or patch_file)
    optimize = project.optimize if wants_knob else None
    if adds_optimize and patch.diff:
        optimize = Optimize.added(project.added_optimize)
    if optimize and timed and not project.has_debug_information:
        optimize = project.with_debug_information(optimize)
    in_force = patch if patch_file else patch.unapplied(ITCM)
    tuning = None
    if wants_knob and chip.simulated:
        tuning = Tuning.of(project, image, checks_answers=bool(heard.expect or compare or heard.compare))
    text = space_text.space_text(
        space_text.chip_table(chip),
        space_text.clock_key(heard),
        space_text.knobs_table(project, optimize),
        space_text.build_table(project, optimize, image),
        space_text.itcm_table(chip, image, in_force),
        space_text.dtcm_table(chip, memories, in_force),
        space_text.flash_table(chip, in_force),
        tuning.table() if tuning else (),
        space_text.sim_table(heard),
        space_text.run_table(heard, baud, timed, compare),
    )
    _create("--out", out, text.encode())
    if patch_file and not patch.obstacle:
        _create("--patch", patch_file, patch.diff)

    comparison, tuning = tried_out(tuning, out, image) if check and project.command_is_known else (None, tuning)
    parts = [
        *([advice.on_the_chip(chip)] if chip_name is None else ()),
        *([f"SystemCoreClock implies a crystal of {chip.hse_mhz:g} MHz."] if chip.hse_mhz != usual_mhz else ()),
        *advice.findings(out, chip, image, heard, times_functions=bool(timed)),
        *(advice.on_the_knob(out, project, optimize, list(timed.values())) if wants_knob else ()),
        *([tuning.advice] if tuning else ()),
        *on_the_answers(load_space(out), heard),
        *advice.on_the_build(out, project, comparison),
        *(advice.on_the_patch(patch_file, root, project, patch) if patch_file else ()),
    ]
    if chip.itcm and patch.capacities.get(ITCM) and (patch.obstacle or not patch_file):
        parts += advice.lines_to_add(chip.itcm, image, project, patch)
    parts += advice.on_the_layout(patch, asked_for_patch=bool(patch_file))
    same = comparison.same if comparison else None
    is_ready = bool(same and patch_file and not patch.obstacle and (timed or heard.operations))
    parts.append(advice.next_step(out, chip, is_ready=is_ready))
    return Draft(out, "\n\n".join(parts), same)


def _require_new(option: str, path: Path, *others: Path) -> None:
    if path.exists():
        raise InputError(f'"{path}" already exists, and init never overwrites; give another {option}')
    if not path.resolve().parent.is_dir():
        raise InputError(f'{option}: no folder "{path.parent}"')
    if path.resolve() in map(Path.resolve, others):
        raise InputError(f'{option}: "{path}" is the space file; give another name')


def _create(option: str, path: Path, content: bytes) -> None:
    with writing(option, path):
        write_whole(path, content)


def _only_elf(folder: Path) -> Path:
    found = sorted(path for pattern in ("*.elf", "*/*.elf", "*/*/*.elf") for path in folder.glob(pattern))
    if len(found) != 1:
        seen = ", ".join(str(path.relative_to(folder)) for path in found[:5]) or "none"
        raise InputError(f"name your firmware's ELF file, as in: dse init build/app.elf (found here: {seen})")
    return found[0]


def _words(command: str | None) -> list[str]:
    try:
        words = shlex.split((command or "").replace("\\", "/") if os.name == "nt" else command or "")
    except ValueError as error:
        raise InputError(f"--build: {error}") from None
    if {"&&", ";", "|", ">"} & {*words}:
        raise InputError("--build is one command, run with no shell; put several into a script")
    return words


def _regions(project: Project) -> list[Region]:
    return [r for script in read_scripts(project.linker_scripts, project.library_folders) for r in script.regions]
