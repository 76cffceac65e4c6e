"""How a user gets an exported candidate from their own build: its command lines, and the attributes to change."""

import os
import re
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from dse.build.compiles import read_compiles
from dse.build.demangle import demangled
from dse.build.file_flags import FOLDER, FOR_MAKE, LAUNCHER, flag_files, flags_file, flags_path, including
from dse.build.fragments import SCRIPT_NAME, included
from dse.build.header import knobs_header
from dse.build.image import Image
from dse.build.itcm import pinned, placed_bytes
from dse.build.tree import project_files
from dse.build.workspace import UPSETS_MAKE
from dse.report.commands import command_text
from dse.space.load import fill
from dse.space.space import Space
from dse.study.record import Record

_C_FILES = {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp"}
_SECTION_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)[^\n]*section", re.MULTILINE)
_SECTION_ATTRIBUTE = r"__attribute__\s*\(\([^\n;{]*?section_*\s*\([^)]*\)[^\n;{]*?\)\)"


@dataclass(frozen=True)
class Attributes:
    """For a project that fills ITCM through a section attribute."""

    spelling: str
    """Such as FAST_CODE; empty if it was not found in the sources."""
    add: list[str]
    remove: list[str]
    kept: list[str]
    """Those that stay in ITCM, but that the fragment placed in the measured image."""


@dataclass(frozen=True)
class OwnBuild:
    commands: list[list[str]]
    """To run in the space file's folder."""
    elf: str
    in_place: bool
    """Whether the build writes among the sources."""
    files: Mapping[str, bytes]
    """What it needs in the exported folder, besides the fragment."""
    attributes: Attributes | None
    variables: Mapping[str, str]
    """What the commands set, which the measured build had from the user's environment."""
    flags: Sequence[str] = ()
    """Paragraphs on the flags of single files."""

    def to_json(self) -> dict[str, Any]:
        changes = self.attributes
        attributes = {"attributes": {"add": changes.add, "remove": changes.remove}} if changes else {}
        return {
            "build": self.commands,
            **attributes,
            **({"environment": dict(self.variables)} if self.variables else {}),
        }

    def paragraphs(self) -> Iterator[str]:
        if changes := self.attributes:
            yield from _attribute_paragraphs(changes)
        first = " Clean the project first, since Make does not notice changed flags." if self.in_place else ""
        yield "## Build it yourself"
        yield f"In the space file's folder, with no need of dse. It writes `{self.elf}`.{first}"
        yield textwrap.indent("\n".join(map(command_text, self.commands)), "    ")
        yield from self.flags


def places_of(space: Space, out: Path) -> dict[str, str]:
    """`{itcm_script}` and `{space_dir}` of the exported command, for a build in a folder of dse's."""
    places = {} if space.build.in_copy else _places(space, out)  # A relative path would start in the copy.
    return {name: path for name, path in places.items() if name != "itcm_script" or not _needs_copies(space, out)}


def _needs_copies(space: Space, out: Path) -> bool:
    """Make splits a path at a space, so the fragments of such a folder are first copied into the project."""
    return bool(UPSETS_MAKE.search(_word(space, out.resolve()))) and not UPSETS_MAKE.search(_word(space, space.folder))


def _places(space: Space, out: Path) -> dict[str, str]:
    # CMake would start a relative path in a variable at its own folders.
    folder = space.folder.as_posix() if space.build.configure else _word(space, space.folder)
    return {"itcm_script": _word(space, out.resolve() / SCRIPT_NAME), "space_dir": folder}


def _word(space: Space, path: Path) -> str:
    """Relative paths can be committed, but hold only for a tool that is known to start them in this folder."""
    command = space.build.command or ("",)
    is_near = Path(command[0]).stem.endswith("make") and "-C" not in command and path.drive == space.folder.drive
    return Path(os.path.relpath(path, space.folder) if is_near else path).as_posix()


def own_build(
    space: Space, record: Record, image: Image, out: Path, variables: Mapping[str, str] | None = None
) -> OwnBuild | None:
    """None where dse compiles the sources itself. `variables` are those of today's environment that it needs."""
    build = space.build
    if not build.command:
        return None
    word, variables = partial(_word, space), variables or {}
    output, exported = space.folder if build.in_copy else space.folder / f"build-{record.id}", out.resolve()
    values = record.candidate.values | _places(space, out) | {"build_dir": word(output)}
    copies, files = [], _flag_files(space, record, image)
    if _needs_copies(space, out):
        lists = space.folder / f"lists-{record.id}"
        fragments = [word(exported / name) for name in dict.fromkeys([SCRIPT_NAME, *included(image)])]
        copies = [["mkdir", word(lists)], ["cp", *fragments, word(lists)]]
        if beside := sorted({word(exported / Path(name).parts[0]) for name in files}):
            copies.append(["cp", "-R", *beside, word(lists)])
        values["itcm_script"] = word(lists / SCRIPT_NAME)
    path = flags_path(space, values)
    arguments, reading = including(space, path) if files else ([], {})
    settings = {**variables, **{name: fill(str(value), values) for name, value in build.env.items()}, **reading}
    environment = [f"{name}={value}" for name, value in settings.items()]
    commands = [] if build.in_copy or (build.configure and not build.header) else [["mkdir", word(output)]]
    commands += [["cp", word(exported / build.header), word(output)]] if build.header else []
    for words, more in ((build.configure, arguments), (build.command, [])):
        if filled := [text for template in words if (text := fill(template, values)) or not template]:
            commands.append([*(["env", *environment] if environment else []), *filled, *more])
    flags = list(_flag_paragraphs(space, record, path)) if record.candidate.files else []
    files |= {build.header: knobs_header(space, values).encode()} if build.header else {}
    elf = Path(fill(str(build.elf), values)).as_posix()
    return OwnBuild([*copies, *commands], elf, build.in_copy, files, _attributes(space, image), variables, flags)


def _flag_files(space: Space, record: Record, image: Image) -> dict[str, bytes]:
    """Even with no flags in them, since they replace those of an earlier export that the project includes."""
    if not (compiles := read_compiles(image.compiles)):
        return {}
    programs = {LAUNCHER, *(each.program for each in compiles)}
    return flag_files(space, record.candidate.values, record.candidate.files, programs)


def _flag_paragraphs(space: Space, record: Record, path: str) -> Iterator[str]:
    name, files = flags_file(space), record.candidate.files
    place, line = ("the Makefile", f"include {path}") if name == FOR_MAKE else ("CMakeLists.txt", f'include("{path}")')
    yield "## Flags of single files"
    yield (
        f"The command reads `{name}`, which gives {len(files)} of the sources flags behind your own, and needs "
        f"`{FOLDER}/` beside it if that is here. To make this your usual build, put the other settings of that "
        f"command into {place}, add this line at its end, and build from clean:"
    )
    yield f"    {line}"
    rows = [
        f"| `{each.name}` | `{' '.join(each.flags)}` | {each.bought['cycles']:+,.0f} | {each.bought['flash']:+,.0f} |"
        for each in sorted(files, key=lambda each: each.bought.get("cycles", 0))
        if each.bought.get("cycles")
    ]
    if rows:
        yield (
            "These ran in the benchmark. The changes are estimates from simulated profiles, against the knobs alone, "
            "with the operations weighed as in `cycles`."
        )
        yield "\n".join(["| File | Flags | Cycles | Bytes of flash |", "|---|---|--:|--:|", *rows])


def _attributes(space: Space, image: Image) -> Attributes | None:
    if not (today := {*image.freed, *pinned(image)}):
        return None
    wanted = placed_bytes(image).keys()
    # A weak alias goes where its function goes.
    aliases = {f.base_name for f in image.functions if f.weak and any(not twin.weak for twin in image.twins(f))}
    add, remove, kept = (
        _readable(names - aliases) for names in (wanted - today, today - wanted, wanted & {*image.freed})
    )
    return Attributes(_spelling(space, today), add, remove, kept)


def _readable(symbols: Collection[str]) -> list[str]:
    return sorted(set(demangled(symbols).values()))


def _spelling(space: Space, functions: Collection[str]) -> str:
    """The macro or the attribute that stands before one of these functions in the project's sources."""
    paths = (path for path in project_files(space.folder) if path.suffix in _C_FILES and path.is_file())
    texts = [path.read_text(encoding="utf-8", errors="replace") for path in paths]
    macros = {macro for text in texts for macro in _SECTION_MACRO.findall(text)}
    marks = "|".join([_SECTION_ATTRIBUTE, *(rf"\b{macro}\b" for macro in sorted(macros))])
    names = "|".join(re.escape(name.partition("(")[0].rpartition("::")[2]) for name in _readable(functions))
    marked = re.compile(rf"^(?![ \t]*#).*?({marks})[^;{{}}#]{{0,200}}?\b(?:{names})\b", re.MULTILINE)
    hints = (*macros, "section")
    return next((f[1] for text in texts if any(h in text for h in hints) and (f := marked.search(text))), "")


def _attribute_paragraphs(changes: Attributes) -> Iterator[str]:
    attribute = f"`{changes.spelling}`" if changes.spelling else "a section attribute or a rule of the linker script"
    yield "## Attributes to change"
    if not changes.add and not changes.remove:
        yield f"None: ITCM holds just the functions that {attribute} pins there today."
        return
    yield f"Today {attribute} pins functions in ITCM. This candidate was measured with these changes:"
    rows = [f"| remove | `{name}` |" for name in changes.remove] + [f"| add | `{name}` |" for name in changes.add]
    yield "\n".join(["| Attribute | Function |", "|---|---|", *rows])
    yield (
        f"Make the removals before you build. The additions are needed only if you do not link with `{SCRIPT_NAME}`, "
        "which places the same functions; of a function and its aliases, only the definition takes the attribute. "
        "With additions, the order within ITCM may differ from the measured image's."
    )
    if changes.kept:
        kept = ", ".join(f"`{name}`" for name in changes.kept)
        yield (
            "For every function to lie where it was measured, also remove the attribute from these, which "
            f"`{SCRIPT_NAME}` then keeps in ITCM: {kept}. The linker may still order its veneers differently."
        )
