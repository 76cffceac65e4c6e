"""Whether a first space file can have the compiler tuned, and its table and advice."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dse.build.image import Image
from dse.compiler.gcov import OLDEST_GCC
from dse.files import write_whole
from dse.init.adapters.project import Project
from dse.init.compare import Comparison, compare_build
from dse.space.load import load_space

_GCC_VERSION = re.compile(rb"GCC: \([^\0]*\) (\d+)\.")


@dataclass(frozen=True)
class Tuning:
    obstacle: str = ""
    """Why files cannot be given flags."""
    has_feedback: bool = False

    @classmethod
    def of(cls, project: Project, image: Image, *, checks_answers: bool) -> "Tuning":
        """As far as can be told without a build."""
        if not project.takes_file_flags or os.name != "posix":
            return cls("it needs Make or CMake, on Linux or macOS")
        if not checks_answers:
            return cls("nothing checks the answers")
        versions = [int(found) for found in _GCC_VERSION.findall(image.elf.read_bytes())]
        return cls(has_feedback="clang" not in project.commands and max(versions, default=0) >= OLDEST_GCC)

    def table(self) -> Iterator[str]:
        if not self.obstacle:
            yield "[compiler]"
            yield 'files = "auto"    # Choose each source\'s level, and further flags for the hottest.'
        if self.has_feedback:
            yield 'profile = "auto"    # Offer each hot source the counts from a simulated run.'

    @property
    def advice(self) -> str:
        if self.obstacle:
            return f"[compiler], which chooses flags for each file, is left out: {self.obstacle}."
        if not self.has_feedback:
            return f"[compiler] has the search choose flags for each file. Profile feedback needs GCC {OLDEST_GCC}."
        return "[compiler] has the search choose flags for each file, with profile feedback from a simulated run."


def tried_out(tuning: Tuning | None, out: Path, image: Image) -> tuple[Comparison, Tuning | None]:
    """Builds the space's baseline. Takes [compiler] out of the file if it reaches no source, or changes the build."""
    tuned = compare_build(load_space(out), image)
    if not tuning or tuning.obstacle or (tuned.same and tuned.has_tunable_sources):
        return tuned, tuning
    text = out.read_bytes()
    write_whole(out, text.replace("".join(f"{line}\n" for line in (*tuning.table(), "")).encode(), b"", 1))
    if tuned.same:
        return tuned, Tuning("no source is compiled by a command of its own that dse can add flags to")
    plain = compare_build(load_space(out), image)
    if plain.same or not tuned.has_tunable_sources:
        return plain, Tuning("with it, the build does not give your firmware")
    write_whole(out, text)
    return plain, tuning
