import shutil
from pathlib import Path

import pytest

from dse.build.builder import Builder
from dse.build.toolchain import toolchain_for
from dse.space.candidate import FileFlags
from dse.space.load import load_space

WITH_CMAKE = """configure = ["cmake", "-S", ".", "-B", "{build_dir}", "-G", "Ninja"]
command = ["cmake", "--build", "{build_dir}", "-j1"]"""


class Project:
    """It has 28 bytes of RAM to spare, and a space in its path."""

    def __init__(self, parent):
        self.folder = shutil.copytree(Path(__file__).parent / "project", parent / "my firmware")
        self.space = self.folder / "space.toml"

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    def use_cmake(self):
        self.edit("space.toml", 'command = ["make", "OUT={build_dir}"]', WITH_CMAKE)

    def builder(self):
        space = load_space(self.space)
        return Builder(space, toolchain_for(space))

    def build(self, builder=None, **flags):
        builder = builder or self.builder()
        files = (FileFlags(f"{name}.c", tuple(text.split())) for name, text in flags.items())
        return builder.build(builder.space.candidate().with_files(files))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="module")
def shared_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("shared"))
