"""One program on QEMU's Cortex-M7 and on ours. Unicorn descends from QEMU, but our exceptions and faults do not."""

import shutil
import subprocess
from pathlib import Path

import pytest

from dse.sim import Stop
from tests.sim import rig

PROGRAM = Path(__file__).with_name("core.c").read_text(encoding="utf-8")
NOT_MODELLED = ("trapped_division", "trapped_word")
"""The traps of SCB_CCR. The simulator says that it lacks them."""
FAULTS = 13


def figures(text):
    return dict(line.split("=") for line in text.split())


@pytest.mark.skipif(not shutil.which("qemu-system-arm"), reason="needs qemu-system-arm")
def test_instructions_and_exceptions_agree_with_qemu():
    command = "qemu-system-arm -M mps2-an500 -display none -monitor none -serial none -nic none -semihosting -kernel"
    image = rig.build("run_all();", PROGRAM, origin=0)
    theirs = subprocess.run([*command.split(), image], capture_output=True, encoding="utf-8", timeout=30, check=True)
    theirs = figures("\n".join(line for line in theirs.stderr.splitlines() if "warning" not in line))

    machine = rig.boot("run_all();", PROGRAM)
    for _ in range(FAULTS):
        if rig.finish(machine) is Stop.FAULT:
            machine.enter_fault_handler()
    ours = figures(machine.chip.output.take("semihosting").decode())
    assert ours.keys() == theirs.keys() and len(ours) > 70
    assert any("trap" in note.lower() for note in machine.notes)
    differing = {name: (ours[name], theirs[name]) for name in ours if ours[name] != theirs[name]}
    assert {name.rpartition("_")[0] for name in differing} == set(NOT_MODELLED), differing
