"""The exported example, start-up code and all, on Renode's models of the chips."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import dse
from tests.report.test_export import needs_gcc, study_of_one

RENODE = shutil.which("renode")
STEPS = ("start the board", "make a key", "encapsulate", "decapsulate", "example")


def constant(name, address, value):
    place = f"{name}: Python.PythonPeripheral @ sysbus {address:#x}"
    return f'{place}\n    size: 4\n    initable: true\n    script: "request.Value = {value:#x}"\n'


# What Renode's platforms lack. Its F746 has no ITCM, and its H743 no PWR and no id.
ADDED = {
    "stm32f746": "itcm: Memory.MappedMemory @ sysbus 0x0\n    size: 0x4000\n",
    "stm32h743": constant("pwrCsr1", 0x5802_4804, 0x2000)
    + constant("pwrCr3", 0x5802_480C, 0x2)
    + constant("idcode", 0x5C00_1000, 0x2003_6450),
}


@needs_gcc
@pytest.mark.skipif(not RENODE, reason="needs renode, from conda-forge's renode-cli")
@pytest.mark.parametrize(("space", "platform"), [("mlkem", "stm32f746"), ("mlkem_h743", "stm32h743")])
def test_the_exported_example_runs_on_renode(space, platform, tmp_path):
    study = study_of_one(space, tmp_path / "study", {"parameter_set": 512, "itcm": "keccak"})
    dse.export(study, 0, out := tmp_path / "out")
    subprocess.run(["arm-none-eabi-gcc", "@example.args"], cwd=out, check=True)

    prefix = Path(RENODE).parents[1]
    home = prefix / "share" / "renode-cli"
    lines = (home / "platforms" / "cpus" / f"{platform}.repl").read_text(encoding="utf-8").splitlines(keepends=True)
    offline = "".join(line for line in lines if "ApplySVD" not in line)  # It would download the registers' names.
    (out / "chip.repl").write_text(f"{offline}\n{ADDED[platform]}", encoding="utf-8")
    script = (
        f"mach create; machine LoadPlatformDescription @{out}/chip.repl; "
        f"usart3 CreateFileBackend @{out}/uart.txt true; "
        f'sysbus LoadELF @{out}/example.elf; cpu VectorTableOffset 0x08000000; emulation RunFor "0.1"; quit'
    )
    command = [RENODE, "--disable-gui", "--console", "--plain", "-e", script]
    activated = {"CONDA_PREFIX": str(prefix), "DOTNET_ROOT": str(prefix / "lib" / "dotnet"), "DOTNET_LTTNG": "0"}
    subprocess.run(command, cwd=home, env=os.environ | activated, stdin=subprocess.DEVNULL, timeout=120, check=True)
    printed = (out / "uart.txt").read_text(encoding="utf-8")
    assert all(f"{step}: ok" in printed for step in STEPS), printed
