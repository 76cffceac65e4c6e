"""The files that give single sources their flags in a Make or CMake build, with no edit of that build.

A search builds through the same text that an export ships, so what was measured can be shipped.
"""

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from dse.errors import InputError
from dse.files import write_whole
from dse.space.candidate import FileFlags, Value
from dse.space.load import fill
from dse.space.space import Space

FOR_MAKE, FOR_CMAKE = "compiler.mk", "compiler.cmake"
FOLDER = "compiler"
"""Beside either, for the profiles and the launchers."""
LAUNCHER = "dse-flags"
SPELT_OUT = ("arm-none-eabi-gcc", "arm-none-eabi-g++", "clang", "clang++", "ccache", "sccache")
"""What a recipe may run with no variable. A cache must see the flags, so the launcher goes before it too."""
PLAIN_NAME = re.compile(r"[\w./+-]+", re.ASCII)
"""Of a source that Make can name."""
_PLAIN_FLAG = re.compile(r"-[\w=.-]+", re.ASCII)

_HEADING = """# Flags for single sources, behind the project's own. Written by dse; build from clean after a change.
# Only the first such file counts, so one on the command line replaces one that the project includes."""

_MAKE = """dse_file := $(lastword $(MAKEFILE_LIST))
MAKEFILE_LIST := $(filter-out $(dse_file),$(MAKEFILE_LIST))
ifndef dse_folder
dse_folder := $(abspath $(dir $(dse_file)){folder})
dse_anywhere := $(if $(word 2,$(dse_folder)),$(dse_file),$(abspath $(dse_file)))
export MAKEFILES := $(filter-out $(dse_file),$(MAKEFILES)) $(dse_anywhere)
{launching}unexport $(filter dse_%,$(.VARIABLES))
endif
"""

_MAKE_LAUNCHING = """
{lines}
# Without these the build would go on, and give other bytes than were measured.
dse_lacking := $(shell for name in {programs}; do test -x '$(dse_folder)'/$$name || echo $$name; done; \\
    for name in {profiles}; do test -f '$(dse_folder)'/$$name || echo $$name; done)
$(if $(dse_lacking),$(error $(dse_folder) lacks $(dse_lacking), or that is a script and not executable))

# In a recipe that compiles, a launcher puts DSE_FLAGS at the end of the command. It is found on PATH under the
# compiler's name; a variable that holds another name, or a path, gets it as a prefix.
dse_names := $(patsubst flags_of.%,%,$(filter flags_of.%,$(.VARIABLES)))
dse_name = $(strip $(foreach name,$(dse_names),$(if $(filter %/$(name),$(abspath $<)),$(name))))
dse_compiles = $(filter %.c %.cc %.cpp %.cxx,$<)
export DSE_FLAGS = $(flags_of.$(dse_name))
export DSE_PROFILE = $(profile_of.$(dse_name))
dse_is_compiler = $(filter %gcc %g++ %clang %clang++ clang-% clang++-% %ccache,$($1))
dse_needs_prefix = $(and $(call dse_is_compiler,$1),$(filter-out {spelt_out},$(firstword $($1))))
dse_launch = $(eval dse_plain_$1 = $(subst $(dse_hash),$$(dse_hash),$(value $1)))\\
    $(eval override $1 = $$(if $$(dse_compiles),'$$(dse_folder)/{launcher}' )$$(dse_plain_$1))
dse_hash := \\#
dse_started :=
define dse_start
dse_started := yes
dse_path := $$(PATH)
override PATH = $$(if $$(dse_compiles),$$(dse_folder):)$$(dse_path)
export PATH
$(foreach name,$(filter-out dse_%,$(filter %CC %CXX %CPP %CCACHE %COMPILER,$(.VARIABLES))),\\
    $(if $(call dse_needs_prefix,$(name)),$(call dse_launch,$(name))))
endef
# Make expands GPATH once it has read every makefile, so this file may come first or last.
dse_later = $(if $(dse_started),,$(eval $(dse_start)))
GPATH = $(dse_later)
unexport GPATH
"""

_LAUNCHER = f"""#!/bin/sh
# Runs a compiler with the flags that {FOR_MAKE} has for its source. Under a compiler's name, it runs that one.
folder=${{0%/*}}
case $PATH in *"$folder":*) PATH=${{PATH%%"$folder":*}}${{PATH#*"$folder":}};; esac
set -- "${{0##*/}}" "$@"
for word; do shift; [ "${{word##*/}}" = {LAUNCHER} ] || set -- "$@" "$word"; done
case " $* " in *" -c "*) ;; *) exec "$@";; esac
set -- "$@" $DSE_FLAGS ${{DSE_PROFILE:+-dumpdir "$folder/" -dumpbase "$DSE_PROFILE"}}
"""
_RUN = 'exec "$@"\n'

_CMAKE = """get_property(dse_is_second GLOBAL PROPERTY DSE_FOLDER SET)
if(dse_is_second)
    return()
endif()
set_property(GLOBAL PROPERTY DSE_FOLDER "${{CMAKE_CURRENT_LIST_DIR}}/{folder}/")

# Each subproject includes this file again, and would start a relative path at its own folder.
foreach(dse_name CMAKE_PROJECT_INCLUDE CMAKE_PROJECT_INCLUDE_BEFORE)
    get_filename_component(dse_path "${{${{dse_name}}}}" ABSOLUTE)
    if(dse_path STREQUAL CMAKE_CURRENT_LIST_FILE)
        set(${{dse_name}} "${{dse_path}}")
    endif()
endforeach()

function(dse_flags_of_files)
    get_property(profiles GLOBAL PROPERTY DSE_FOLDER)
    dse_directories("${{CMAKE_SOURCE_DIR}}" directories)
{lines}
endfunction()

function(dse_flags_of name)
    get_filename_component(source "{root}/${{name}}" ABSOLUTE BASE_DIR "${{CMAKE_SOURCE_DIR}}")
    string(REGEX MATCH ";-dumpbase;(.+)$" is_profiled "${{ARGN}}")
    if(is_profiled AND NOT EXISTS "${{profiles}}${{CMAKE_MATCH_1}}.gcda")
        message(FATAL_ERROR "${{profiles}} lacks the profile of ${{name}}")
    endif()
    set_property(SOURCE "${{source}}" DIRECTORY ${{directories}} APPEND PROPERTY COMPILE_OPTIONS ${{ARGN}})
endfunction()

function(dse_directories top result)
    get_property(children DIRECTORY "${{top}}" PROPERTY SUBDIRECTORIES)
    set(all "${{top}}")
    foreach(child IN LISTS children)
        dse_directories("${{child}}" below)
        list(APPEND all ${{below}})
    endforeach()
    set(${{result}} ${{all}} PARENT_SCOPE)
endfunction()

cmake_language(DEFER DIRECTORY "${{CMAKE_SOURCE_DIR}}" CALL dse_flags_of_files)
"""

_CMAKE_LAUNCHING = """    foreach(directory IN LISTS directories)
        get_property(targets DIRECTORY "${{directory}}" PROPERTY BUILDSYSTEM_TARGETS)
        foreach(target IN LISTS targets)
            foreach(name C_COMPILER_LAUNCHER CXX_COMPILER_LAUNCHER)
                get_property(own TARGET ${{target}} PROPERTY ${{name}})
                set_property(TARGET ${{target}} PROPERTY ${{name}} "${{profiles}}{launcher}" ${{own}})
            endforeach()
        endforeach()
    endforeach()"""


def flags_file(space: Space) -> str:
    """The name of the one that the space's build takes."""
    configure = space.build.configure
    return FOR_CMAKE if configure and Path(configure[0]).stem == "cmake" else FOR_MAKE


def flags_path(space: Space, values: Mapping[str, Value]) -> str:
    """Beside `{itcm_script}`. CMake starts a relative path at the top CMakeLists.txt."""
    path = Path(str(values["itcm_script"])).with_name(flags_file(space))
    return (_root_for_cmake(space, values) / path if path.name == FOR_CMAKE else path).as_posix()


def including(space: Space, path: str) -> tuple[list[str], dict[str, str]]:
    """The arguments of `configure`, and the environment, with which a build reads the file at this path."""
    if flags_file(space) == FOR_CMAKE:
        is_taken = any(re.search("CMAKE_PROJECT_INCLUDE[:=]", word) for word in space.build.configure)
        return [f"-DCMAKE_PROJECT_INCLUDE{'_BEFORE' * is_taken}={path}"], {}
    return [], {"MAKEFILES": " ".join(filter(None, [str(space.build.env.get("MAKEFILES", "")), path]))}


def flag_files(
    space: Space, values: Mapping[str, Value], files: Sequence[FileFlags], programs: Collection[str], ending: str = ""
) -> dict[str, bytes]:
    """By path. `programs` are the names that the launcher goes by, and `ending` replaces its plain run."""
    for each in files:
        if not PLAIN_NAME.fullmatch(each.name) or not all(map(_PLAIN_FLAG.fullmatch, each.flags)):
            raise InputError(f"{each.name!r} with {' '.join(each.flags)!r} is no source and flags that dse wrote")
    if flags_file(space) == FOR_CMAKE:
        lines = [*map(_cmake_line, files), *([_CMAKE_LAUNCHING.format(launcher=LAUNCHER)] if ending else ())]
        text = _CMAKE.format(folder=FOLDER, root=_root_for_cmake(space, values), lines="\n".join(lines))
        programs = [LAUNCHER] if ending else []
    elif not files and not ending:
        text, programs = _MAKE.format(folder=FOLDER, launching=""), []
    else:
        own = {
            "lines": "".join(line for each in files for line in _make_lines(each)),
            "programs": " ".join(programs),
            "profiles": " ".join(f"{f.profile_name}.gcda" for f in files if f.profile),
        }
        launching = _MAKE_LAUNCHING.format(launcher=LAUNCHER, spelt_out=" ".join(SPELT_OUT), **own)
        text = _MAKE.format(folder=FOLDER, launching=launching)
    return {
        flags_file(space): f"{_HEADING}\n{text}".encode(),
        **{f"{FOLDER}/{name}": (_LAUNCHER + (ending or _RUN)).encode() for name in programs},
        **{profile_path(each.profile_name): each.profile for each in files if each.profile},
    }


def profile_path(name: str) -> str:
    return f"{FOLDER}/{name}.gcda"


def is_launcher(path: str) -> bool:
    return path in (f"{FOLDER}/{name}" for name in (LAUNCHER, *SPELT_OUT))


def write_flag_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write_whole(folder / name, content, executable=is_launcher(name))


def tail_of(name: str) -> str:
    """Make knows a source by the end of its path, which is the same in every copy of the project."""
    return re.sub(r"^(\.\./)+", "", name)


def _make_lines(file: FileFlags) -> Iterator[str]:
    yield f"flags_of.{tail_of(file.name)} := {' '.join(file.flags)}\n"
    if file.profile:
        yield f"profile_of.{tail_of(file.name)} := {file.profile_name}\n"


def _cmake_line(file: FileFlags) -> str:
    profile = ["-dumpdir", '"${profiles}"', "-dumpbase", file.profile_name] if file.profile else []
    return f"    dse_flags_of({' '.join([file.name, *file.flags, *profile])})"


def _root_for_cmake(space: Space, values: Mapping[str, Value]) -> str:
    """The space file's folder, from that of the top CMakeLists.txt."""
    words = space.build.configure
    given = (word[2:] or following for word, following in zip(words, (*words[1:], ""), strict=True) if word[:2] == "-S")
    source = fill(next(given, "."), {**values, "space_dir": ".", "build_dir": "."})
    return Path(os.path.relpath(space.folder, space.folder / source)).as_posix()
