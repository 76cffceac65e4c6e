"""Compiles a source with GCC's profile counters, and puts those at an address that only the simulator has memory at.

GCC's tables that describe the counters are dropped, so the chip gives no RAM to them and no library is needed. The
launcher runs this as a script, which imports nothing of dse.
"""

import re
import subprocess
import sys
from pathlib import Path

FLAG = "-DDSE_COUNTERS="
"""With the address of a source's first counter."""
PREFIX = "__gcov0."
"""Before a function's name, for the symbol of its counters."""

_COUNTERS = re.compile(rf"^({re.escape(PREFIX)}\S+):\n\t\.space\t(\d+)\n", re.MULTILINE)
_TABLE = r"(?:__gcov_\.[^\s,:]+|\.LPBX\d+)"
_TABLES = re.compile(rf"^(?:{_TABLE}:\n(?:\t\.(?:word|space)\t.*\n)+|\t\.(?:type|size)\t{_TABLE},.*\n)", re.MULTILINE)


def moved(assembly: str, address: int) -> str:
    def place(found: re.Match[str]) -> str:
        nonlocal address
        start, address = address, address + int(found[2])
        return f"\t.set\t{found[1]},{start:#x}\n"

    return _COUNTERS.sub(place, _TABLES.sub("", assembly))


def main(command: list[str]) -> int:
    address = int(next(word for word in command if word.startswith(FLAG)).removeprefix(FLAG), 16)
    output = Path(command[command.index("-o") + 1])
    if status := subprocess.run([*command, "-S"]).returncode:
        return status
    assembly = moved(output.read_text(encoding="latin-1"), address).encode("latin-1")
    compiler = next(word for word in command if re.search(r"(gcc|g\+\+)[-\d.]*$", word))
    options = [word for word in command if word.startswith(("-m", "-Wa,"))]
    assemble = [compiler, *options, "-x", "assembler", "-c", "-", "-o", str(output)]
    return subprocess.run(assemble, input=assembly).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
