"""The compiler's runs in a user's build, as its launcher notes them.

Within one dse command and one setting of the knobs, a compile that was done before is answered with its object. So
another mix of flags costs only the files that it changes.
"""

import json
import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from dse.build import counters
from dse.build.failure import CandidateFailure, Status
from dse.space.candidate import FileFlags

_LOG = "compiles.log"
_SEPARATOR = "\x1f"
_SOURCE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx")

_REUSING = """name=${{0##*/}} out= depends= before= counting= source=/dev/null
for word; do
    case $before in -o) out=$word;; -MF) depends=$word;; esac
    case $word in {counters_flag}*) counting=yes;; -*) ;; *.c | *.cc | *.cpp | *.cxx) source=$word;; esac
    before=$word
done
case $out in "" | - | /dev/*) exec "$@";; esac
IFS='{separator}'
# A build that links twice may write a source anew, such as a table of symbols.
command="$(cksum < "$source")$IFS$PWD$IFS$name$IFS$*" stem=${{out%.*}} number=0
case $out in */*) place=${{out%/*}};; *) place=.;; esac
while entry={objects}/${{out##*/}}.$number; [ -d "$entry" ]; do
    if [ -f "$entry/command" ] && IFS= read -r known < "$entry/command" && [ "$known" = "$command" ]; then
        cp "$entry"/made/* "$place" && {{ [ -z "$depends" ] || cp "$entry/depends" "$depends"; }} || break
        echo "$entry" >> {log}
        exit
    fi
    number=$((number + 1))
done
if [ -n "$counting" ]; then {python} "$@"; else "$@"; fi || exit
set -- "$out"
for beside in d su ci lst gcno; do [ -f "$stem.$beside" ] && set -- "$@" "$stem.$beside"; done
until mkdir "$entry" 2> /dev/null; do
    [ -d "$entry" ] || exit 0
    number=$((number + 1)) entry=${{entry%.*}}.$number
done
mkdir "$entry/made" && cp "$@" "$entry/made" && {{ [ -z "$depends" ] || cp "$depends" "$entry/depends"; }} &&
    printf '%s\\n' "$command" > "$entry/command" && echo "$entry" >> {log}
exit 0
"""
"""`command` is written last, so an entry that has it is whole."""


@dataclass(frozen=True)
class Compile:
    source: str
    """Its path from the space file's folder; empty for a file that the build made."""
    program: str
    """The name that the launcher was run under."""
    words: Sequence[str]
    product: str
    """A copy of the object, which lasts as long as the dse command."""


def reusing(objects: Path, folder: Path) -> str:
    """The end of a launcher that keeps what it compiles in `objects`, for a build with its log in `folder`."""
    objects.mkdir(parents=True, exist_ok=True)
    return _REUSING.format(
        objects=shlex.quote(str(objects)),
        log=shlex.quote(str(folder / _LOG)),
        python=shlex.join([sys.executable, "-I", "-S", counters.__file__]),
        counters_flag=counters.FLAG,
        separator=_SEPARATOR,
    )


def logged_compiles(folder: Path, root: Path, copy: Path | None) -> list[Compile]:
    """Those of one C or C++ source each. `copy` is where the project in `root` was copied to, if it was."""
    found = []
    for _, directory, program, *words in _logged(folder):
        entry, out = Path(words.pop()), words[words.index("-o") + 1]
        if len(sources := [word for word in words if word.endswith(_SOURCE_SUFFIXES) and word[0] != "-"]) != 1:
            continue
        path = Path(os.path.normpath(Path(directory, sources[0])))
        path = root / path.relative_to(copy) if copy and path.is_relative_to(copy) else path
        is_own = path.is_file() and not path.is_relative_to(folder)
        name = Path(os.path.relpath(path, root)).as_posix() if is_own else ""
        found.append(Compile(name, program, words, str(entry / "made" / Path(out).name)))
    return found


def _logged(folder: Path) -> Iterator[list[str]]:
    with suppress(FileNotFoundError):
        for entry in sorted(set(os.fsdecode((folder / _LOG).read_bytes()).splitlines())):
            yield [*os.fsdecode(Path(entry, "command").read_bytes()).removesuffix("\n").split(_SEPARATOR), entry]


def require_flags(compiles: Sequence[Compile], files: Sequence[FileFlags]) -> None:
    """Raises `CandidateFailure` unless each file was compiled with its flags."""
    commands = {each.source: f" {' '.join(each.words)} " for each in compiles}
    for file in files:
        if f" {' '.join(file.flags)} " not in commands.get(file.name, ""):
            cause = "its flags do not reach the compiler" if file.name in commands else "the build does not compile it"
            raise CandidateFailure(Status.BUILD_ERROR, f"{file.name} has flags of its own, but {cause}")


def as_json(compiles: Sequence[Compile]) -> bytes:
    return json.dumps(list(map(astuple, compiles))).encode()


def read_compiles(path: Path | None) -> list[Compile]:
    return [Compile(*fields) for fields in json.loads(path.read_bytes())] if path else []
