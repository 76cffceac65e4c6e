"""Runs a guide's commands as they are printed."""

import re
import shlex
import shutil
import subprocess
import sys

from tests.conftest import ROOT


def copy_examples(folder):
    left_by_readers = shutil.ignore_patterns("build", "build-*", "shipped", "studies", "space.toml", "dse.patch")
    return shutil.copytree(ROOT / "examples", folder / "examples", ignore=left_by_readers)


def follow(page, folder):
    """Returns the folder that it ends in, and the id of the search's pick."""
    copy_examples(folder)
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    pick = ""
    for program, *arguments in map(shlex.split, "".join(blocks).splitlines()):
        if program == "cd":
            folder /= arguments[0]
            continue
        command = [sys.executable, "-m", "dse"] if program == "dse" else [program]
        command += [re.sub(r"\bID$", pick, word) for word in arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, (command, done.stdout, done.stderr)
        assert "warning" not in done.stderr
        if arguments[:1] == ["search"]:
            pick = re.search(r"^(?:id )?> *(\d+)[ ;]", done.stdout, re.MULTILINE)[1]
    return folder, pick
