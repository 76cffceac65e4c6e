"""CMake. A project is learnt from its build folder, and from a scratch configuration."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

from dse.build.fragments import SCRIPT_NAME
from dse.init.adapters.make import MAKEFILES
from dse.init.adapters.project import LISTS, Needs, Project, Request, output_of, own_script_option
from dse.init.edits import CannotPatch, Edits, read_source
from dse.init.optimize import Optimize

_ENTRY = re.compile(r"^(?://(.*)\n)?([A-Za-z_][\w.+-]*):(\w+)=(.*)$", re.MULTILINE)
_FROM_COMMAND_LINE = "No help, variable specified on the command line."
_NOT_SETTINGS = {"ITCM_LD", "CMAKE_TOOLCHAIN_FILE", "CMAKE_EXPORT_COMPILE_COMMANDS", "CMAKE_MAKE_PROGRAM"}
_PROJECT = re.compile(r"^[ \t]*project\s*\(", re.MULTILINE | re.IGNORECASE)
_TARGET = re.compile(r"^[ \t]*add_(?:executable|library|subdirectory)\s*\(", re.MULTILINE | re.IGNORECASE)
_PACKAGE = re.compile(r"^[ \t]*(?:find_package|include)\s*\(", re.MULTILINE | re.IGNORECASE)
_OPENS, _CLOSES = (
    re.compile(rf"^[ \t]*{end}(?:if|foreach|function|macro)\s*\(", re.MULTILINE | re.IGNORECASE) for end in ("", "end")
)
_TEMPLATE_SUFFIXES = (".ld", ".lds", ".in", ".x", ".template")


class CMake(Project):
    takes_file_flags = True
    added_optimize = "DSE_OPTIMIZE"
    example_optimize = "OPTIMIZE"
    cure_for_other_bytes = "an environment variable, perhaps from a preset, goes into env"
    lines_to_add = """In CMakeLists.txt, for your target APP.

    set(ITCM_LD ${CMAKE_SOURCE_DIR}/itcm/itcm.ld CACHE FILEPATH "The sections that run from ITCM")
    cmake_path(GET ITCM_LD PARENT_PATH ITCM_FOLDER)
    add_compile_options(-ffunction-sections)                # before add_executable
    target_link_options(APP BEFORE PRIVATE -L${ITCM_FOLDER})"""

    @classmethod
    def learn(cls, request: Request) -> Self | None:
        root, elf = request.root, request.elf
        output = next((folder for folder in elf.parents if (folder / "CMakeCache.txt").is_file()), None)
        if not _is_cmake(request, output):
            return None
        given = _Cache(output)
        home = Path(given.all.get("CMAKE_HOME_DIRECTORY", root))
        source = home if home.is_relative_to(root) and (home / "CMakeLists.txt").is_file() else root
        start = ["cmake", "-S", source.relative_to(root).as_posix(), "-B", "{build_dir}", *given.tools(root)]
        folder, lists = request.scratch / "build", request.scratch / "fragment"
        configure = _configured_alike(start, given, root, folder, lists / SCRIPT_NAME)
        sources, compiles = _compiles(folder)
        link, rules = _link(folder, elf)
        if output:  # Only there has a generated script been made.
            link, rules = (text.replace(folder.as_posix(), output.as_posix()) for text in (link, rules))
        commands = "\n".join([compiles, link, rules])
        knobs = (Optimize.of(name, value) for name, value in given.settings.items() if not name.startswith("CMAKE_"))
        target = re.search(r"CMakeFiles[/\\]([\w.+-]+)\.dir", link)
        return cls(
            ["cmake", "--build", "{build_dir}"],
            elf.relative_to(output).as_posix() if output else elf.name,
            source,
            configure=[*configure, "-DITCM_LD={itcm_script}"],
            build_files=tuple(dict.fromkeys([source / "CMakeLists.txt", *_inputs(folder, source)])),
            sources=sources,
            commands=commands,
            link=link,
            output=None if output in (source, *source.parents) else output,
            takes_fragment=bool(re.search(rf"-L\W{{0,2}}{re.escape(lists.as_posix().lstrip('/'))}", commands)),
            optimize=next((knob for knob in knobs if knob and knob.takes_flags), None),
            target=target[1] if target else "",
        )

    def argument(self, optimize: Optimize) -> str:
        return f"-D{super().argument(optimize)}"

    def with_debug_information(self, optimize: Optimize) -> Optimize:
        is_list = optimize.variable == self.added_optimize
        return replace(optimize, template=f"{optimize.template};-g") if is_list else optimize

    def templates_of(self, script: Path) -> Iterator[list[Path]]:
        """What configure_file reads is among the build files."""
        yield from super().templates_of(script)
        templates = [path for path in self.build_files if path.suffix in _TEMPLATE_SUFFIXES]
        alike = [path for path in templates if path.name.split(".")[0] == script.name.split(".")[0]]
        yield from ([path] for path in alike or templates)

    def patch(self, needs: Needs, edits: Edits) -> None:
        path, lines, last_lines = self.build_files[0], [], []
        text, optimize = read_source(path), f"${{{self.added_optimize}}}"
        if not self.takes_fragment:
            default = f'"${{CMAKE_CURRENT_SOURCE_DIR}}/{LISTS}/{SCRIPT_NAME}"'
            lines += [
                f'set(ITCM_LD {default} CACHE FILEPATH "What lies in fast memory")',
                'get_filename_component(ITCM_FOLDER "${ITCM_LD}" DIRECTORY)',
                'add_link_options("-L${ITCM_FOLDER}")',
            ]
        if not self.takes_fragment and self.target:
            last_lines.append('file(GLOB PLACEMENT_LISTS "${ITCM_FOLDER}/*.ld")')
            last_lines.append(f"set_property(TARGET {self.target} APPEND PROPERTY LINK_DEPENDS ${{PLACEMENT_LISTS}})")
        if needs.own_script:
            option = own_script_option("${CMAKE_CURRENT_SOURCE_DIR}/", through_driver=True)
            lines.append(f'add_link_options("{option}")')
        if flags := self.lacking_flags(data=needs.data_sections):
            lines.append(f"add_compile_options({flags})")
        if flags := self.lacking_flags(data=needs.data_sections, at_link=True):
            lines.append(f"add_link_options({flags})")
        if needs.optimize:
            lines.append(f'set({self.added_optimize} "" CACHE STRING "An -O flag in place of the build type\'s")')
            # A target's own -O flag would override one that is given to all targets.
            if self.target and re.search(r"target_compile_options\s*\([^)]*-O\w", text):
                last_lines.append(f"target_compile_options({self.target} PRIVATE {optimize})")
            else:
                lines.append(f"add_compile_options({optimize})")
        if last_lines:
            edits.append(path, "\n".join(["", *last_lines, ""]))
        if lines:
            edits.insert(path, _before_targets(text), "\n".join([*lines, "\n"]))


def _is_cmake(request: Request, output: Path | None) -> bool:
    root = request.root
    if request.command:
        return request.program == "cmake"
    if output:
        return any(root.glob("**/CMakeLists.txt"))
    folders = (root, *(folder for folder in request.elf.parents if root in folder.parents))
    return (root / "CMakeLists.txt").is_file() and not any((f / n).is_file() for f in folders for n in MAKEFILES)


def _before_targets(text: str) -> int:
    """Behind the toolchain's own options, which `project` reads. An SDK such as Zephyr makes its targets earlier."""
    project = found.start() if (found := _PROJECT.search(text)) else 0
    first = _TARGET.search(text, project) or _PACKAGE.search(text, 0, project) or _PACKAGE.search(text)
    if not first:
        raise CannotPatch("CMakeLists.txt has no add_executable to put the options before")
    starts = [first.start(), *reversed([block.start() for block in _OPENS.finditer(text, 0, first.start())])]
    at = next((at for at in starts if len(_OPENS.findall(text, 0, at)) == len(_CLOSES.findall(text, 0, at))), starts[0])
    above = re.search(r"(?:^#.*\n)*\Z", text[:at], re.MULTILINE)
    return above.start() if above else at


def _configured_alike(start: list[str], given: "_Cache", root: Path, folder: Path, fragment: Path) -> list[str]:
    """Configures `folder` as the user's was, with each variable that a fresh one would have otherwise."""
    query = folder / ".cmake/api/v1/query/cmakeFiles-v1"
    for path in (fragment, query):
        path.parent.mkdir(parents=True)
        path.touch()
    settings = {name: given.settings[name] for name in given.passed}

    def configure() -> bool:
        words = [*start, *_definitions(settings, root), f"-DITCM_LD={fragment.as_posix()}"]
        words = [w.replace("{build_dir}", str(folder)).replace("{space_dir}", root.as_posix()) for w in words]
        return output_of([*words, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"], root) is not None

    if configure():
        fresh = _Cache(folder).settings
        changed = {name: value for name, value in given.settings.items() if fresh.get(name, value) != value}
        # An option may bring others with it, whose values the fresh cache could not show.
        unknown = {n: v for n, v in given.settings.items() if n not in fresh and not n.startswith("CMAKE_")}
        if changed or unknown:
            settings |= changed | unknown
            configure()
    return [*start, *_definitions(settings, root)]


def _inputs(folder: Path, source: Path) -> Iterator[Path]:
    """The files that the configuration read, from CMake's file API."""
    for reply in folder.glob(".cmake/api/v1/reply/cmakeFiles-v1*"):
        inputs = json.loads(reply.read_text(encoding="utf-8"))["inputs"]
        yield from (source / each["path"] for each in inputs if not each.get("isCMake") and not each.get("isGenerated"))


class _Cache:
    def __init__(self, folder: Path | None) -> None:
        text = (folder / "CMakeCache.txt").read_text(encoding="utf-8", errors="replace") if folder else ""
        entries = _ENTRY.findall(text)
        self.all: dict[str, str] = {name: value for _, name, _, value in entries}
        own = self.all.get("CMAKE_CACHEFILE_DIR", "\0")
        self.settings: dict[str, str] = {
            name: value.replace(own, "{build_dir}")
            for _, name, kind, value in entries
            if kind not in ("INTERNAL", "STATIC") and name not in _NOT_SETTINGS
        }
        """What a user or a preset can set."""
        named = {
            name for help_text, name, kind, _ in entries if help_text == _FROM_COMMAND_LINE or kind == "UNINITIALIZED"
        }
        if "CMAKE_TOOLCHAIN_FILE" not in self.all:
            named |= {f"CMAKE_{language}_COMPILER" for language in ("C", "CXX", "ASM")}
        self.passed = [name for name, value in self.settings.items() if value and name in {*named, "CMAKE_BUILD_TYPE"}]
        """Those that are known to have been given."""

    def tools(self, root: Path) -> Iterator[str]:
        if (generator := self.all.get("CMAKE_GENERATOR", "Unix Makefiles")) != "Unix Makefiles":
            yield from ("-G", generator)
        if toolchain := self.all.get("CMAKE_TOOLCHAIN_FILE"):
            inside = Path(toolchain).is_relative_to(root)
            yield from ("--toolchain", Path(os.path.relpath(toolchain, root) if inside else toolchain).as_posix())


def _definitions(settings: dict[str, str], root: Path) -> list[str]:
    return [f"-D{name}={value.replace(root.as_posix(), '{space_dir}')}" for name, value in settings.items()]


def _compiles(folder: Path) -> tuple[tuple[Path, ...], str]:
    """The sources of a configured folder, and the commands that compile them."""
    listing = folder / "compile_commands.json"
    entries = json.loads(listing.read_text(encoding="utf-8")) if listing.is_file() else []
    return tuple(Path(e["file"]).resolve() for e in entries), "\n".join(e.get("command", "") for e in entries)


def _link(folder: Path, elf: Path) -> tuple[str, str]:
    """What links the ELF; and the custom commands with Ninja's rules, which hold a toolchain file's flags."""

    def texts(pattern: str) -> list[str]:
        return [path.read_text(encoding="utf-8", errors="replace") for path in folder.rglob(pattern)]

    ninja = [re.sub(r"\$([ :$])", r"\1", text) for text in texts("build.ninja")]
    makes_elf = re.compile(rf"""(?:^build |\s-o +)["']?(?:[^\n:]*/)?{re.escape(elf.name)}["']?[\s:]""", re.MULTILINE)
    links = [*texts("link.txt"), *(block for text in ninja for block in text.split("\n\n") if "LINKER" in block)]
    custom = re.findall(
        r"^(?:\t| +(?:COMMAND|POST_BUILD) = )(.*)", "\n".join([*ninja, *texts("build.make")]), re.MULTILINE
    )
    link = "\n".join(filter(makes_elf.search, links)) or "\n".join(text for text in links if elf.stem in text)
    return link, "\n".join(
        [*texts("rules.ninja"), *(line for line in custom if " -c " not in line and " -S " not in line)]
    )
