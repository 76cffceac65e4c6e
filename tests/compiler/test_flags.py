import os
import shutil

import pytest

from dse.build.compiles import read_compiles
from dse.build.failure import CandidateFailure
from dse.compiler.sources import Owners, tunable_sources
from dse.compiler.survey import timing_sensitive
from dse.errors import InputError
from dse.space.load import load_space
from tests.build.own import needs_make

pytestmark = needs_make

GCC = shutil.which("arm-none-eabi-gcc")
RECIPE = "$(CC) $(OPT)"
SPELLINGS = {
    "a variable": [],
    "no variable": [(RECIPE, "arm-none-eabi-gcc $(OPT)")],
    "a whole path": [("CC = arm-none-eabi-gcc", f"CROSS_CC := {GCC}"), (RECIPE, "cd . && $(CROSS_CC) $(OPT)")],
    "all exported, and a query of the compiler": [
        ("CC = arm-none-eabi-gcc", f"export\nCC = {GCC}"),
        ("-MMD", "-isystem $(or $(shell $(CC) -print-file-name=include),$(error no answer))"),
    ],
    "ccache": [(RECIPE, "CCACHE_DIR=$(CACHE) ccache arm-none-eabi-gcc $(OPT)")],
    "a second make": [("OUT ?=", "ifndef AGAIN\nall: ; $(MAKE) AGAIN=1\nendif\nOUT ?=")],
    "clang": [("CC = arm-none-eabi-gcc", "CC = clang --target=arm-none-eabi -ffreestanding -fshort-enums")],
}


def sizes(image):
    return {function.name: function.size for function in image.functions}


@pytest.mark.parametrize("spelling", [*SPELLINGS, "cmake", "a copy"])
def test_one_file_gets_other_flags_however_the_build_runs_its_compiler(project, spelling, tmp_path, monkeypatch):
    monkeypatch.setenv("CACHE", str(tmp_path / "ccache"))
    for old, new in SPELLINGS.get(spelling, ()):
        project.edit("Makefile", old, new)
    if spelling == "cmake":
        project.use_cmake()
    if spelling == "a copy":
        project.edit("space.toml", '"OUT={build_dir}"]', '"OUT=."]\nin_copy = true')
    builder = project.builder()
    before, after = sizes(project.build(builder)), sizes(project.build(builder, fold="-O0"))
    assert after.pop("fold") != before.pop("fold")
    assert after == before


def test_a_mix_compiles_only_the_files_that_it_changes(project, tmp_path, monkeypatch):
    (tmp_path / "arm-none-eabi-gcc").write_text(f'#!/bin/sh\necho "$*" >> {tmp_path}/runs\nexec {GCC} "$@"\n')
    (tmp_path / "arm-none-eabi-gcc").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    builder = project.builder()
    for flags in ({}, {"fold": "-Os"}, {"step": "-Os"}, {"fold": "-Os", "step": "-Os"}):
        mixed = project.build(builder, **flags)
    assert (tmp_path / "runs").read_text().count(" -c ") == len(read_compiles(mixed.compiles)) + 2 == 10
    assert mixed.flash == project.build(fold="-Os", step="-Os").flash


def test_a_source_that_is_made_from_other_objects_is_compiled_again(project):
    rules = '$(OUT)/size.c: $(OUT)/fold.o\n\techo "const char size[$$(wc -c < $<)] = {1};" > $@\n'
    rules += "$(OUT)/size.o: $(OUT)/size.c\n\t$(CC) $(CPU) -c $< -o $@\n"
    project.edit("Makefile", "*.c))", "*.c)) $(OUT)/size.o")
    project.edit("Makefile", "$(OUT)/own.o:", f"{rules}$(OUT)/own.o:")
    project.build(builder := project.builder())
    assert project.build(builder, fold="-O0").flash == project.build(fold="-O0").flash


def test_a_file_with_flags_of_its_own_or_a_namesake_below_it_is_left_alone(project):
    (project.folder / "lib").mkdir()
    (project.folder / "lib" / "report.c").write_text("int other(void) { return 1; }\n")
    project.edit("Makefile", "*.c))", "*.c lib/*.c))")
    names = {"board.c", "driver.c", "fold.c", "lib/report.c", "main.c", "settle.c", "step.c"}
    assert tunable_sources(project.build()).keys() == names


def test_delay_loops_and_registers_behind_a_handle_are_found(project):
    builder = project.builder()
    assert timing_sensitive(builder.space, project.build(builder)) - {"board.c"} == {"driver.c", "main.c", "settle.c"}


def test_what_a_handler_calls_counts_as_sensitive(project):
    project.edit("main.c", "{stack_top, reset}", "{stack_top, reset, [15] = tick}")
    project.edit("main.c", "void reset(", "void tick(void) { alarm = report(alarm); }\n\nvoid reset(")
    builder = project.builder()
    assert "report.c" in timing_sensitive(builder.space, project.build(builder))


def test_functions_are_traced_to_their_files_under_link_time_optimisation(project):
    project.edit("Makefile", "-mthumb", "-mthumb -flto")
    assert Owners(project.build()).of("weigh.constprop.0") == ["step.c"]


def test_flags_that_reach_no_compile_fail_the_candidate(project):
    with pytest.raises(CandidateFailure, match=r"gone\.c has flags of its own, but the build does not compile it"):
        project.build(gone="-Os")


def test_stored_flags_cannot_become_a_command(project):
    with pytest.raises(InputError, match="is no source and flags that dse wrote"):
        project.build(fold="-O$(error)")


def test_a_space_without_a_command_is_told_that_it_needs_one(tiny):
    tiny.write_text(f'{tiny.read_text()}\n[compiler]\nfiles = "auto"\n')
    with pytest.raises(InputError, match="your own Make or CMake build"):
        load_space(tiny)
