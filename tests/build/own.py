"""A user's Make project, to edit and to measure."""

import shutil
from pathlib import Path

import pytest

import dse
from dse.build.builder import Builder
from dse.build.toolchain import toolchain_for
from dse.paths import shipped_dir
from dse.space.load import load_space

needs_make = pytest.mark.skipif(
    not (shutil.which("make") and shutil.which("arm-none-eabi-gcc")), reason="needs make and arm-none-eabi-gcc"
)


class Project:
    def __init__(self, parent):
        self.folder = shutil.copytree(Path(__file__).parent / "project", parent / "my firmware")
        shutil.copy(shipped_dir() / "firmware" / "timing" / "dse_timing.h", self.folder)
        self.space = self.folder / "space.toml"

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def add(self, table, lines):
        self.edit("space.toml", f"[{table}]\n", f"[{table}]\n{lines}\n")

    def call(self, name, source, function):
        """Adds a source, one of whose functions the filter then calls."""
        self.write(name, source)
        self.edit("main.c", "/* more work */", f"extern void {function}(void);\n{function}();\n/* more work */")

    def build(self, itcm=(), **values):
        space = load_space(self.space)
        return Builder(space, toolchain_for(space)).build(space.candidate(values, itcm))

    def measure(self, *settings):
        return dse.measure(self.space, settings=settings)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
