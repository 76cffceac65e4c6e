import subprocess

import pytest

import dse
from dse.space.load import load_space
from tests.build.own import needs_make

pytestmark = needs_make

AT_ONCE = [
    ("$(patsubst %.c,$(OUT)/%.o,$(wildcard *.c))", "$(wildcard *.c)"),
    ("\tarm-none", "\tmkdir -p $(@D)\n\tarm-none"),
]


@pytest.mark.parametrize(
    ("edits", "expected", "said"),
    [
        ([], ("auto", "auto"), "with profile feedback"),
        ([("CC = arm-none-eabi-gcc", "CC = clang --target=arm-none-eabi -ffreestanding")], ("auto", None), "needs GCC"),
        ([*AT_ONCE, ("-nostdlib", "-nostdlib -O2 -DCALLS=50")], (None, None), "is left out: no source"),
    ],
)
def test_init_turns_on_what_can_work_and_says_so(project, edits, expected, said):
    for old, new in edits:
        project.edit("Makefile", old, new)
    subprocess.run(["make", "CALLS=50"], cwd=project.folder, check=True, capture_output=True)
    elf, out = project.folder / "build" / "app.elf", project.folder / "new.toml"
    draft = dse.init(elf, out=out, functions=["step"], compare=["result"], build="make CALLS=50")
    compiler = load_space(out).compiler
    assert (compiler.files, compiler.profile) == expected
    assert draft.builds_the_same and said in draft.advice
