"""How an exported example is built: with the compiler and the flags that its candidate was measured with."""

import pprint
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dse.build.environment import clean_environment
from dse.build.failure import CandidateFailure, Status
from dse.build.recipe import Recipe
from dse.build.toolchain import Toolchain, compile_flags
from dse.notes import Note
from dse.report.export import names
from dse.space.chip import Chip

COMMANDS = {"gcc": f'arm-none-eabi-gcc "@{names.ARGUMENTS}"', "zig": f"python {names.SCRIPT}"}
"""For the README, by toolchain."""

# Zig's clang cannot call its linker, so no single command does both.
_SCRIPT = '''"""Builds {elf} with {toolchain}, from `pip install ziglang=={version}`. An argument names another ELF."""

import subprocess
import sys
import tempfile
from pathlib import Path

import ziglang

HERE, ZIG = Path(__file__).resolve().parent, Path(ziglang.__file__).parent
COMPILE = {compile}
SOURCES = {sources}
LINK = {link}

with tempfile.TemporaryDirectory(dir=HERE) as folder:
    objects = [Path(folder, str(number), Path(source).name + ".o") for number, source in enumerate(SOURCES)]
    for source, output in zip(SOURCES, objects):
        output.parent.mkdir()
        command = [ZIG / "zig", *COMPILE, "-isystem", ZIG / "lib" / "include", "-c", source, "-o", output]
        subprocess.run(command, cwd=HERE, check=True)
    subprocess.run([ZIG / "zig", *LINK, *objects, "-o", [*sys.argv[1:], "{elf}"][0]], cwd=HERE, check=True)
'''


@dataclass(frozen=True)
class Example:
    """With every path as it is in the exported folder."""

    sources: Sequence[str]
    include: Sequence[str]

    def build_file(self, toolchain: Toolchain, chip: Chip, recipe: Recipe) -> dict[str, bytes]:
        headers = ["-include", names.CONFIG, *(f"-I{folder}" for folder in self.include)]
        script = ["-T", recipe.linker_script.name]
        if toolchain.name == "gcc":
            linking = ["-nostdlib", "-Wl,--gc-sections", *script, "-o", names.EXAMPLE_ELF]
            lines = [compile_flags(chip), recipe.flags, headers, *([source] for source in self.sources), linking]
            return {names.ARGUMENTS: _response_file(lines).encode()}
        compiler = toolchain.compiler(chip)[1:]
        own_headers = compiler.index("-isystem")
        del compiler[own_headers : own_headers + 2]
        lists = {
            "compile": [*compiler, *recipe.compiler_flags, *headers],
            "sources": list(self.sources),
            "link": [*toolchain.linker(chip, recipe.flags)[1:], *script],
        }
        written = {name: pprint.pformat(words, width=110, compact=True) for name, words in lists.items()}
        text = _SCRIPT.format(elf=names.EXAMPLE_ELF, toolchain=toolchain, version=toolchain.version, **written)
        return {names.SCRIPT: text.encode()}


def _response_file(lines: Sequence[Sequence[str]]) -> str:
    """GCC's, which needs no make and reads the same on every system."""
    return "".join(" ".join(re.sub(r"""([\s'"\\])""", r"\\\1", word) for word in line) + "\n" for line in lines)


def build_example(folder: Path, toolchain: Toolchain) -> Note | None:
    """With the README's command, if there is one. Raises `CandidateFailure`."""
    # In the export's own folder, since the example may hold a secret key.
    output = folder / f".trial-{names.EXAMPLE_ELF}"
    if (folder / names.ARGUMENTS).is_file():
        command = [str(toolchain.program), f"@{names.ARGUMENTS}", "-o", output.name]
    elif (folder / names.SCRIPT).is_file():
        command = [sys.executable, names.SCRIPT, output.name]
    else:
        return None
    try:
        done = subprocess.run(command, cwd=folder, env=clean_environment(), capture_output=True, text=True, check=False)
    finally:
        output.unlink(missing_ok=True)
    if done.returncode:
        lines = done.stderr.splitlines()
        raise CandidateFailure(
            Status.BUILD_ERROR, next((line for line in lines if "error" in line), "".join(lines[-1:]))
        )
    return Note("export.example_built", str(toolchain))
