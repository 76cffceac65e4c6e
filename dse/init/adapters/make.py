"""Make, from macOS's 3.81 on. A project is learnt from dry runs."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from dse.build.fragments import SCRIPT_NAME
from dse.init.adapters.project import LISTS, Needs, Project, Request, output_of, own_script_option
from dse.init.edits import Edits, line_end, line_start, read_source
from dse.init.optimize import Optimize

MAKEFILES = ("GNUmakefile", "Makefile", "makefile")

_FRAGMENT = "ITCM_LD={itcm_script}"
_MAX_TRIES = 6
_OUTPUT_NAME = re.compile(r"(BUILD|OUT|OUTPUT|OBJ|OBJECTS?|BIN|DEST|TARGET|O)_?(DIR|PATH|FOLDER|ROOT)|BUILD|OUT|O")
_VARIABLE = re.compile(r"^# (?:makefile|command line).*\n(\w+) :?= (.*)$", re.MULTILINE)
_TARGET_WITH_RECIPE = re.compile(r"^([^\s#%:]+):.*\n(?:#.*\n)*?#  (?:recipe|commands) to execute", re.MULTILINE)
_OUTPUT = re.compile(r"""\s-o\s*["']?([^\s"']+)""")
_SOURCE = re.compile(r"""[^\s"'=,]+\.(?:c|cc|cpp|cxx|s|S)(?![^\s"';])""")
_SCRIPT_OPTION = re.compile(r"^[^#\n]*?((?:-Xlinker\s+)?(?<!\S)(?:-Wl,(?:\S*,)?)?(?:-T|--script))", re.MULTILINE)
_LINK_AGAIN = """
# Link again when a list changes. The lists must stay out of $^, so a make before 4.3 gets an empty script for them.
PLACEMENT_LISTS = $(wildcard $(dir $(ITCM_LD))*.ld)
ifneq ($(filter extra-prereqs,$(.FEATURES)),)
{elf}: .EXTRA_PREREQS = $(PLACEMENT_LISTS)
else
{elf}: {elf}.lists
{elf}.lists: $(PLACEMENT_LISTS) ; @mkdir -p $(@D) && echo "/* */" > $@
endif
"""


@dataclass(frozen=True)
class Make(Project):
    made: frozenset[Path] = frozenset()
    """The targets that have a recipe."""

    takes_file_flags = True

    @classmethod
    def learn(cls, request: Request) -> Self | None:
        root, elf = request.root, request.elf
        if not (found := _folder_and_command(request)):
            return None
        folder, command = found[0], _with_goal(request, *found)
        make = _DryRuns(request, command)
        database, plain = make.database(), make.dry_run() or ""
        variables = dict(_VARIABLE.findall(database))
        names = variables.get("MAKEFILE_LIST", "").split() or MAKEFILES
        files = [(folder / name).resolve() for name in names if not name.endswith(".d")]
        project = cls(
            [*command, *_reaching_outside(root, folder, database, files), _FRAGMENT],
            request.elf_in_root,
            folder,
            in_copy=True,
            build_files=tuple(dict.fromkeys(filter(Path.is_file, files))),
            sources=tuple(filter(Path.is_file, ((folder / word).resolve() for word in _SOURCE.findall(plain)))),
            commands=plain,
            link="\n".join(line for line in plain.splitlines() if _makes(line, elf)),
            takes_fragment=make.fragment_folder in plain,
            optimize=next(make.optimize_variables(variables), None),
            made=frozenset((folder / name).resolve() for name in _TARGET_WITH_RECIPE.findall(database)),
            target=Path(os.path.relpath(elf, folder)).as_posix(),
        )
        for settings in _output_settings(variables, folder, elf):
            if path := make.elf_in_output_folder(settings, elf):
                kept = [word for word in command if word.partition("=")[0] not in settings]
                words = [f"{name}={value}" for name, value in settings.items()]
                target = _spelt_by_variable(project.target, {name: variables.get(name, "") for name in settings})
                return replace(project, command=[*kept, *words, _FRAGMENT], elf=path, in_copy=False, target=target)
        return project

    def generates(self, script: Path) -> bool:
        return script in self.made or super().generates(script)

    def with_debug_information(self, optimize: Optimize) -> Optimize:
        return replace(optimize, template=f"{optimize.template} -g")

    def patch(self, needs: Needs, edits: Edits) -> None:
        texts = {path: read_source(path) for path in self.build_files}
        makefile = self.build_files[0]
        head = [] if self.takes_fragment else ["# What lies in fast memory.", f"ITCM_LD ?= {LISTS}/{SCRIPT_NAME}"]
        head += self._add_link_options(needs, texts, edits)
        if head:
            text = texts[makefile]
            first = re.search(r"^[ \t]*[^#\s]", text, re.MULTILINE)
            above = re.search(r"(?:^#.*\n)*\Z", text[: first.start() if first else 0], re.MULTILINE)
            edits.insert(makefile, line_start(text, above.start() if above else 0), "\n".join([*head, "\n"]))
        if not self.takes_fragment and " " not in self.target:
            edits.append(makefile, _LINK_AGAIN.format(elf=self.target))
        if flags := self.lacking_flags(data=needs.data_sections):
            _add_compile_flags(flags, texts, makefile, edits)

    def _add_link_options(self, needs: Needs, texts: dict[Path, str], edits: Edits) -> list[str]:
        """Before each -T. Where that is in a library's rules, returns a line that must precede those."""
        places = [(path, found) for path, text in texts.items() for found in _SCRIPT_OPTION.finditer(text)]
        names = [script.name for script in self.linker_scripts]
        # A Makefile may link a bootloader too, or choose among several scripts.
        places = [each for each in places if any(name in _rest_of_line(each[1]) for name in names)] or places
        if needs.own_script:
            places = places[:1]
        through_driver = not places or places[0][1][1].startswith(("-Wl", "-Xlinker"))
        options = [self.lacking_flags(data=needs.data_sections, at_link=True)]
        options += [] if self.takes_fragment else ["-L$(dir $(ITCM_LD))"]
        options += [own_script_option(through_driver=through_driver)] * needs.own_script
        if not (text := " ".join(filter(None, options))):
            return []
        if own := [(path, found) for path, found in places if edits.may_change(path)]:
            for path, found in own:
                edits.insert(path, found.start(1), f"{text} ")
        elif places and (variable := re.match(r"\s*(\w+)\s*\+=", places[0][1][0])):
            return [f"{variable[1]} += {text}"]
        else:
            edits.append(self.build_files[0], f"LDFLAGS += {text}\n")
        return []


def _spelt_by_variable(target: str, folders: Mapping[str, str]) -> str:
    """So that a rule for the ELF holds in any output folder. `folders` are the variables that name that."""
    for name, folder in folders.items():
        if folder and target.startswith(f"{folder.rstrip('/')}/"):
            return f"$({name}){target.removeprefix(folder)}"
    return target


def _rest_of_line(found: re.Match[str]) -> str:
    return found.string[found.end() : line_end(found.string, found.end())]


def _folder_and_command(request: Request) -> tuple[Path, list[str]] | None:
    """Where the Makefile is, and what runs it from the root folder."""
    root, command = request.root, request.command
    if command:
        below = command[command.index("-C") + 1] if "-C" in command[:-1] else "."
        return ((root / below).resolve(), command) if request.program.endswith("make") else None
    for folder in (root, *(folder for folder in request.elf.parents if root in folder.parents)):
        if any((folder / name).is_file() for name in MAKEFILES):
            return folder, ["make", *["-C", folder.relative_to(root).as_posix()] * (folder != root)]
    return None


def _makes(commands: str, elf: Path) -> bool:
    return any(Path(path).name == elf.name for path in _OUTPUT.findall(commands))


def _with_goal(request: Request, folder: Path, command: Sequence[str]) -> Sequence[str]:
    """The first goal of a Makefile may be another than the firmware, as in those that Eclipse writes."""
    for goal in ([], ["all"], [Path(os.path.relpath(request.elf, folder)).as_posix()]):
        if _makes(_DryRuns(request, [*command, *goal]).dry_run() or "", request.elf):
            return [*command, *goal]
    return command


class _DryRuns:
    """Asks what the build would do. With -n, make runs no recipe."""

    def __init__(self, request: Request, command: Sequence[str]) -> None:
        self._root, self._command, scratch = request.root, command, request.scratch.as_posix()
        self._output, self.fragment_folder = f"{scratch}/build", f"{scratch}/fragment"
        Path(self.fragment_folder).mkdir(exist_ok=True)
        Path(self.fragment_folder, SCRIPT_NAME).touch()  # The link may depend on it.

    def database(self) -> str:
        return self._run("-n", "-p") or ""

    def dry_run(self, *settings: str) -> str | None:
        words = [setting.replace("{build_dir}", self._output) for setting in settings]
        text = self._run("-n", "-B", *words, f"ITCM_LD={self.fragment_folder}/{SCRIPT_NAME}")
        return text and text.replace("\\\n", " ")

    def elf_in_output_folder(self, settings: dict[str, str], elf: Path) -> str | None:
        """The ELF's path in that folder, if these settings send all that is compiled and linked there."""
        outputs = _OUTPUT.findall(self.dry_run(*(f"{name}={value}" for name, value in settings.items())) or "")
        inside = [Path(os.path.normpath(path)) for path in outputs if path.startswith(f"{self._output}/")]
        if len(inside) < len(outputs):
            return None
        linked = [path for path in inside if path.name == elf.name] or [p for p in inside if p.suffix == elf.suffix]
        return linked[-1].relative_to(self._output).as_posix() if linked else None

    def optimize_variables(self, variables: dict[str, str]) -> Iterator[Optimize]:
        for knob in filter(None, (Optimize.of(name, value) for name, value in variables.items())):
            # The last -O flag of a command is the one that counts.
            lines = (self.dry_run(knob.setting("probe")) or "").splitlines()
            if any(re.findall(r"\s(-O\w*)", line)[-1:] == ["-Oprobe"] for line in lines):
                yield knob

    def _run(self, *arguments: str) -> str | None:
        env = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")}
        return output_of([*self._command, *arguments], self._root, env | {"LC_ALL": "C"})


def _output_settings(variables: dict[str, str], folder: Path, elf: Path) -> Iterator[dict[str, str]]:
    """Likely ways to name the output folder: one variable, then all at once. Some need a closing slash."""
    holding = [
        name
        for name, value in variables.items()
        if re.fullmatch(r"[\w./-]+", value) and folder in (place := (folder / value).resolve()).parents
        if place in elf.parents
    ]
    names = list(dict.fromkeys([*holding, *filter(_OUTPUT_NAME.fullmatch, sorted(variables))]))[:_MAX_TRIES]
    for name in names:
        yield from ({name: "{build_dir}" + end} for end in ("", "/"))
    if len(names) > 1:
        yield dict.fromkeys(names, "{build_dir}")


def _reaching_outside(root: Path, folder: Path, database: str, files: Sequence[Path]) -> Iterator[str]:
    """In a copy of the root folder, paths that lead out of it must start from the original."""
    original = Path("{space_dir}", folder.relative_to(root)).as_posix()
    if any(path.is_file() and not path.is_relative_to(root) for path in files):
        yield f"--include-dir={original}"
        # Make then finds the original's dependency files too, and must find the headers that they name.
        if re.search(r"^\.FEATURES :?=.*undefine", database, re.MULTILINE):
            yield f"--eval=vpath ../%.h {original}"
        else:  # Make 3.81 has no --eval.
            yield from (
                f"--assume-old={name}" for name in sorted({*re.findall(r"^(\.\./\S+\.h):", database, re.MULTILINE)})
            )
    for name, value in sorted(dict(_VARIABLE.findall(database)).items()):
        place = (folder / value).resolve() if re.fullmatch(r"\.\./[\w./-]*", value) else root
        if place.exists() and not place.is_relative_to(root):
            yield f"{name}={original}/{value}"


def _add_compile_flags(flags: str, texts: dict[Path, str], makefile: Path, edits: Edits) -> None:
    """Beside -mcpu, which reaches every compile, and an LTO link too."""
    places = [
        (path, found.end())
        for path, text in texts.items()
        if edits.may_change(path)
        for found in re.finditer(r"^(?![^\n]*ASFLAGS)[^#\n]*(?<![^\s=])-mcpu=\S+", text, re.MULTILINE)
    ]
    for path, at in places:
        edits.insert(path, at, f" {flags}")
    if not places:
        edits.append(makefile, f"CFLAGS += {flags}\nCXXFLAGS += {flags}\n")
