"""Runs the tutorial's commands as they are printed."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from dse.build.image import read_image
from tests.build.own import needs_make
from tests.conftest import ROOT


@needs_make
@pytest.mark.skipif(not shutil.which("cmake"), reason="needs cmake")
def test_the_tutorial_from_init_to_check(tmp_path):
    folder = tmp_path / "a checkout"
    left_by_readers = shutil.ignore_patterns("build", "shipped", "studies", "space.toml")
    shutil.copytree(ROOT / "examples", folder / "examples", ignore=left_by_readers)
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8"), re.DOTALL)
    first_id = None
    for program, *arguments in map(shlex.split, "".join(blocks).splitlines()):
        if program == "cd":
            folder /= arguments[0]
            continue
        command = [sys.executable, "-m", "dse"] if program == "dse" else [program]
        command += [first_id if word == "ID" else word for word in arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, (command, done.stdout, done.stderr)
        assert "warning" not in done.stderr
        if arguments[0] == "search":
            assert "Failed" not in done.stdout
            first_id = re.search(r"^ *(\d+) +[\d,]+ ", done.stdout, re.MULTILINE)[1]

    shipped = json.loads((folder / "shipped" / "candidate.json").read_text())
    assert shipped["baseline"]["knobs"] == {"optimize": "-O2", "unroll": 32, "itcm": ["current"]}
    assert shipped["metrics"]["cycles"] < 0.65 * shipped["baseline"]["metrics"]["cycles"]
    assert "overcurrent_handler" in shipped["placed"]
    assert read_image(folder / "build" / "control.elf").hash == shipped["image"]
