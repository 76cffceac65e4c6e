"""The commands of docs/mlkem/choosing.md, as they stand there, but on few trials."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dse.cli.app import app

PAGE = (Path(__file__).parents[2] / "docs" / "mlkem" / "choosing.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"^    dse (.*)$", PAGE, re.MULTILINE)


def test_the_page_has_a_command_for_each_of_five_devices():
    assert len(COMMANDS) == len(re.findall(r"^\*\*", PAGE, re.MULTILINE)) == 5


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.rpartition("/")[2])
def test_each_command_gives_a_pick(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    brief = ["--trials", "2", "--set", "itcm=none", "--workers", "1", "--json"]
    done = CliRunner().invoke(app, [*shlex.split(command), *brief])
    assert done.exit_code == 0, done.exception
    (pick,) = (record for record in json.loads(done.stdout) if record["pick"])
    assert ("battery_days" in pick["metrics"]) == ("sensor" in command)
