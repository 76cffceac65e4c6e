"""What `init` knows of a project's build. Each build system is a subclass, which learns it and patches it."""

import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar, Self

from dse.build.image import Image
from dse.init.edits import CannotPatch, Edits, read_source
from dse.init.optimize import Optimize
from dse.init.patch.startup import StartUp, find_start_up

LISTS = Path("itcm")
"""The folder of the project's own lists."""
OWN_SCRIPT = LISTS / "sections.ld"
QUERY_SECONDS = 600

_WORD = r"""(?:"([^"]+)"|'([^']+)'|([^\s,"']+))"""
_QUOTED_WITH_PATH = re.compile(r"""(["'])((?:-Wl,)?(?:-[TLI],?|--script[=,]))([^\s,"'](?:(?! -)[^,"'\n])*)\1""")
"""As CMake writes "-T/my project/link.ld"."""
_SCRIPT = re.compile(rf"""(?:[\s,"']-T|--script)(?:["'](?=[\s,]))?[\s,=]*{_WORD}""")
_LIBRARY_FOLDER = re.compile(rf"""[\s,"']-L(?:" |\s*){_WORD}""")
_INCLUDE_FOLDER = re.compile(rf"""[\s"']-I\s*{_WORD}""")
_COMPILES_C = re.compile(
    r"""^(?=.*(?:-mcpu|-march|-mthumb|arm-none)).*\.(?:c|cc|cpp|cxx)(?![^\s"';]).*""", re.MULTILINE
)
_FILE = re.compile(r"""[^\s"'<>=,;]+\.\w+""")
_MARKED_AS_GENERATED = re.compile(r"GENERATED FILE|DO NOT EDIT", re.IGNORECASE)
_SCRIPT_SUFFIXES = (".sh", ".py", ".bat", ".cmd", ".ps1", ".mk")


@dataclass(frozen=True)
class Request:
    """What the user gave."""

    root: Path
    elf: Path
    command: list[str]
    """Empty if the build is to be found out."""
    scratch: Path
    """An empty folder that lasts as long as the project is in use."""

    @property
    def program(self) -> str:
        return Path(self.command[0]).stem if self.command else ""

    @property
    def elf_in_root(self) -> str:
        return self.elf.relative_to(self.root).as_posix() if self.elf.is_relative_to(self.root) else self.elf.name


@dataclass(frozen=True)
class Needs:
    """What the rest of the patch asks of the build."""

    own_script: bool
    """That the linker reads `OWN_SCRIPT` before the project's script."""
    data_sections: bool
    optimize: bool
    """A variable for the -O flag."""
    link_options: tuple[str, ...] = ()
    """Those that the adapter's own `start_up` asked for."""


@dataclass(frozen=True)
class Project:
    """As it stands, a build that dse can run, but neither look into nor patch."""

    command: list[str]
    elf: str
    """From the output folder."""
    folder: Path
    """Where the build runs, and where its relative paths start."""
    configure: list[str] = field(default_factory=list)
    env: Mapping[str, str] = field(default_factory=dict)
    in_copy: bool = False
    command_is_known: bool = True
    build_files: tuple[Path, ...] = ()
    """The main one, then those that it reads."""
    sources: tuple[Path, ...] = ()
    commands: str = ""
    """All that the build runs, a line each."""
    link: str = ""
    """The part of those that links the given ELF, as a project may make several."""
    output: Path | None = None
    """A folder that holds nothing but what the build makes."""
    takes_fragment: bool = False
    """Whether the link looks for the lists where ITCM_LD says."""
    optimize: Optimize | None = None
    target: str = ""
    """What the build file calls the given ELF."""

    takes_file_flags: ClassVar[bool] = False
    added_optimize: ClassVar[str] = ""
    """The variable for the -O flag that the patch can add."""
    example_optimize: ClassVar[str] = "OPT"
    noinline: ClassVar[str] = "__attribute__((noinline))"
    cure_for_other_bytes: ClassVar[str] = 'run init again with --build "make TARGET NAME=VALUE", as you build'
    lines_to_add: ClassVar[str] = """In the Makefile, with -L before -T.

    ITCM_LD ?= itcm/itcm.ld
    CFLAGS += -ffunction-sections
    LDFLAGS := -L$(dir $(ITCM_LD)) $(LDFLAGS)"""

    @classmethod
    def learn(cls, request: Request) -> Self | None:
        """None if the project is not built this way."""
        command = request.command
        return cls(command or ["make"], request.elf_in_root, request.root, in_copy=True, command_is_known=bool(command))

    def patch(self, needs: Needs, edits: Edits) -> None:
        """Makes the link find the lists, and run again when one changes. Raises `CannotPatch`."""
        raise CannotPatch("only builds with Make, CMake or cargo can be patched")

    def start_up(self, symbols: set[str], image: Image, edits: Edits) -> StartUp:
        """`symbols` are the linker script's for .data and the constructors. Raises `CannotPatch`."""
        return find_start_up(self.sources, symbols, image, edits)

    def argument(self, optimize: Optimize) -> str:
        return f"{optimize.variable}={optimize.template}"

    def with_knob(self, optimize: Optimize) -> Self:
        argument = self.argument(optimize)
        words = [word for word in self.configure or self.command if not word.startswith(argument.split("=")[0] + "=")]
        if self.configure:
            return replace(self, configure=[*words, argument])
        return replace(self, command=[*words, argument])

    def with_debug_information(self, optimize: Optimize) -> Optimize:
        """It changes no code, and shows where a level inlines some calls of a timed function."""
        return optimize

    @property
    def has_debug_information(self) -> bool:
        return bool(re.search(r"\s-g(?!0)", self.commands))

    @property
    def links_with_lld(self) -> bool:
        return bool(re.search(r"\blld\b|\bzig\b", self.link))

    def lacking_flags(self, *, data: bool, at_link: bool = False) -> str:
        """Those that give each function a section, and with `data` each variable. With LTO the link needs them too."""
        if at_link and "-flto" not in self.commands:
            return ""
        lines = [self.link] if at_link else _COMPILES_C.findall(self.commands) or [self.commands]
        flags = ["-ffunction-sections", *["-fdata-sections"] * data]
        return " ".join(flag for flag in flags if any(flag not in line for line in lines))

    @property
    def linker_scripts(self) -> list[Path]:
        names, folders = _words(_SCRIPT, self.link) or _words(_SCRIPT, self.commands), self.library_folders
        found = (next(self._versions_of(name, folders), None) for name in names)
        return list(dict.fromkeys(filter(None, found)))

    @property
    def library_folders(self) -> list[Path]:
        """Where the linker looks for scripts."""
        return self._folders(_LIBRARY_FOLDER)

    @property
    def include_folders(self) -> list[Path]:
        return self._folders(_INCLUDE_FOLDER)

    @property
    def recipe_files(self) -> list[Path]:
        """The build files, the scripts that the build runs, and those beside it, which may make a release."""
        scripts = [*self._files_in(self.commands, _SCRIPT_SUFFIXES), *sorted(self.folder.iterdir())]
        scripts = [path for path in scripts if path.suffix in _SCRIPT_SUFFIXES or path.name in ("Makefile", "justfile")]
        return list(dict.fromkeys(filter(Path.is_file, [*self.build_files, *scripts])))

    def generates(self, script: Path) -> bool:
        """Whether a change to a linker script would be overwritten."""
        if self.output and script.is_relative_to(self.output):
            return True
        return bool(self._lines_that_write(script) or _MARKED_AS_GENERATED.search(read_source(script)[:600]))

    def templates_of(self, script: Path) -> Iterator[list[Path]]:
        """Each is a guess at the files that a generated script is made from."""
        for line in self._lines_that_write(script):
            yield [path for path in self._files_in(line) if path != script]

    def _versions_of(self, script: str, folders: list[Path]) -> Iterator[Path]:
        """The file itself; and its template, for a build that deletes a generated script after the link."""
        yield from filter(Path.is_file, ((folder / script).resolve() for folder in folders))
        for paths in self.templates_of((self.folder / script).resolve()):
            yield from (path for path in paths if "SECTIONS" in read_source(path))

    def _lines_that_write(self, script: Path) -> list[str]:
        writes = re.compile(
            rf"""(?:\s-o|>|\bcp\s+\S+\s|\bcopy\w*\s+\S+\s)\s*["']?(?:\S*/)?{re.escape(script.name)}(?![\w.])"""
        )
        return [line for line in self.commands.splitlines() if script.name in line and writes.search(line)]

    def _files_in(self, commands: str, suffixes: tuple[str, ...] = ("",)) -> list[Path]:
        names = (name for name in dict.fromkeys(_FILE.findall(commands)) if name.endswith(suffixes))
        return [path for name in names if (path := (self.folder / name).resolve()).is_file()]

    def _folders(self, option: re.Pattern[str]) -> list[Path]:
        starts = [self.folder, *filter(None, [self.output])]
        named = (start / name for name in _words(option, self.commands) for start in starts)
        return list(dict.fromkeys([*starts, *named]))


def own_script_option(folder: str = "", *, through_driver: bool) -> str:
    """`folder` leads from where the linker runs to the project's."""
    return f"{'-Wl,-T,' if through_driver else '-T'}{folder}{OWN_SCRIPT.as_posix()}"


def output_of(command: Sequence[str], folder: Path, env: Mapping[str, str] | None = None) -> str | None:
    """What a query of a build tool prints; None if it fails."""
    try:
        done = subprocess.run(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=QUERY_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done.stdout.decode(errors="replace")


def _words(option: re.Pattern[str], commands: str) -> list[str]:
    with_bare_options = _QUOTED_WITH_PATH.sub(r"\2\1\3\1", commands)
    return list(dict.fromkeys("".join(forms) for forms in option.findall(with_bare_options)))
