"""Runs the tutorial's commands as they are printed."""

import json
import shutil
import subprocess

import pytest

import dse
from dse.build.image import read_image
from dse.space.chip import STM32F767ZI
from dse.space.load import load_space
from tests.build.own import needs_make
from tests.guides import copy_examples, follow


@needs_make
def test_the_tutorial_from_init_to_check(tmp_path):
    folder, first_id = follow("tutorial.md", tmp_path / "a checkout")
    shipped = json.loads((folder / "shipped" / "candidate.json").read_text())
    assert shipped["baseline"]["knobs"] == {"optimize": "-O2", "itcm": [], "dtcm": [], "text_order": []}
    assert shipped["metrics"]["cycles"] < 0.65 * shipped["baseline"]["metrics"]["cycles"]
    make = ["make", f"BUILD_DIR=build-{first_id}", "ITCM_LD=shipped/itcm.ld", "OPT=-O2"]
    assert shipped["build"][-1] == ["env", "MAKEFILES=shipped/compiler.mk", *make]
    assert read_image(folder / f"build-{first_id}" / "control.elf", STM32F767ZI).hash == shipped["image"]


@needs_make
@pytest.mark.skipif(not shutil.which("cmake"), reason="needs cmake")
def test_init_finds_the_space_that_the_printing_example_ships(tmp_path):
    folder = copy_examples(tmp_path) / "control_loop"
    for arguments in (["-B", "build", "--toolchain", "arm-none-eabi.cmake"], ["--build", "build"]):
        subprocess.run(["cmake", *arguments], cwd=folder, check=True, capture_output=True)
    draft = dse.init(out=folder / "space.toml")
    drafted, shipped = load_space(draft.path), load_space(folder / "control.toml")
    assert draft.builds_the_same
    assert (drafted.itcm, drafted.run) == (shipped.itcm, shipped.run)
