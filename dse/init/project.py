"""Guessing a `[build]` table from the files around an ELF."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from dse.build.tree import is_source, project_files

_OUTPUT_VARIABLE = re.compile(r"^(BUILD_?DIR|BUILD|OUT_?DIR|OUTPUT_?DIR|OUT|OBJ_?DIR|O)\s*[?:]*=", re.MULTILINE)
_MAKEFILES = ("GNUmakefile", "Makefile", "makefile")
_MAX_INPUTS = 12


@dataclass(frozen=True)
class Project:
    kind: str
    """`cmake`, `make`, or `unknown`."""
    command: list[str]
    configure: list[str]
    elf: str
    inputs: list[str]
    in_copy: bool = False


def project_around(folder: Path, elf: Path) -> Project:
    sources = [path for path in project_files(folder) if is_source(path)]
    scripts = [path for path in sources if path.suffix in ("", ".txt", ".mk", ".cmake")]
    text = "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in scripts)
    inputs = _inputs(folder, sources)
    cache = next((place for parent in elf.parents if (place := parent / "CMakeCache.txt").is_file()), None)
    has_makefile = any((folder / name).is_file() for name in _MAKEFILES)
    if (folder / "CMakeLists.txt").is_file() and (cache or not has_makefile):
        configure = ["cmake", "-S", ".", "-B", "{build_dir}", *_cmake_settings(folder, cache)]
        name = elf.relative_to(cache.parent).as_posix() if cache else elf.name
        build = ["cmake", "--build", "{build_dir}"]
        return Project("cmake", build, [*configure, "-DITCM_LD={itcm_script}"], name, inputs)
    kind = "make" if has_makefile else "unknown"
    if found := _OUTPUT_VARIABLE.search(text):
        return Project(kind, ["make", f"{found[1]}={{build_dir}}", "ITCM_LD={itcm_script}"], [], elf.name, inputs)
    name = elf.relative_to(folder).as_posix() if elf.is_relative_to(folder) else elf.name
    return Project(kind, ["make", "ITCM_LD={itcm_script}"], [], name, inputs, in_copy=True)


def _cmake_settings(folder: Path, cache: Path | None) -> list[str]:
    """What the existing build folder was configured with."""
    text = cache.read_text(encoding="utf-8", errors="replace") if cache else ""
    known = dict(re.findall(r"^CMAKE_(\w+):\w+=(.+)$", text, re.MULTILINE))
    settings = ["-G", known["GENERATOR"]] if known.get("GENERATOR", "Unix Makefiles") != "Unix Makefiles" else []
    if toolchain := known.get("TOOLCHAIN_FILE"):
        inside = Path(toolchain).is_relative_to(folder)
        settings += ["--toolchain", Path(os.path.relpath(toolchain, folder) if inside else toolchain).as_posix()]
    if kind := known.get("BUILD_TYPE"):
        settings.append(f"-DCMAKE_BUILD_TYPE={kind}")
    return settings


def _inputs(folder: Path, sources: list[Path]) -> list[str]:
    """A pattern for each kind of file in each top folder; none, which means all, if that would be a long list."""
    patterns = set()
    for path in sources:
        top, *below = path.relative_to(folder).parts
        name = f"*{path.suffix}" if path.suffix not in ("", ".txt") else path.name
        patterns.add(f"{top}/**/{name}" if below else name)
    return sorted(patterns) if len(patterns) <= _MAX_INPUTS else []
