"""Whether a candidate's profiles still match their sources."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from dse.build.builder import Builder
from dse.compiler.gcov import mismatches
from dse.compiler.instrumented import NOTING_GRAPHS, graphs_beside, objects_of
from dse.space.candidate import Candidate, FileFlags
from dse.space.space import Space

_TOKEN = re.compile(rb"""//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|\S)""", re.DOTALL)


def profiled_digests(space: Space, candidate: Candidate) -> dict[str, str]:
    """Of each source that has a profile. Comments and spacing do not count."""
    return {each.name: _digest(space.folder / each.name) for each in candidate.files if each.profile}


def stale_profiles(
    builder: Builder, candidate: Candidate, digests: Mapping[str, str]
) -> Iterator[tuple[str, list[str]]]:
    """Each source that was edited, or whose flow a header has changed, with the functions that show it.

    Raises `CandidateFailure`.
    """
    if not (today := profiled_digests(builder.space, candidate)):
        return
    # With no profile, since GCC would write the graphs beside that.
    noting = (FileFlags(f.name, (*f.flags, NOTING_GRAPHS)) if f.profile else f for f in candidate.files)
    objects = objects_of(builder.build(candidate.with_files(noting)))
    for file in (each for each in candidate.files if each.profile):
        functions = mismatches(file.profile, graphs_beside(objects[file.name]))
        if functions or today[file.name] != digests.get(file.name):
            yield file.name, functions


def _digest(path: Path) -> str:
    tokens = _TOKEN.findall(path.read_bytes()) if path.is_file() else []
    return hashlib.sha256(b" ".join(filter(None, tokens))).hexdigest()[:16]
