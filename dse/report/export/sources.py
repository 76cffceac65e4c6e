"""The sources that ship, with their configuration."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from dse.build.recipe import recipe_of
from dse.build.toolchain import Toolchain
from dse.errors import InputError
from dse.report.export import names
from dse.report.export.example import Example
from dse.space.candidate import Candidate, Value
from dse.space.space import Space, matches

_HEADERS = (".h", ".inc")
_SOURCES = (".c", ".S", ".s")


def config_header(space: Space, candidate: Candidate, mix: Mapping[str, float]) -> str:
    """Only macros, so that assembly can include it too."""
    built_with = recipe_of(space, candidate).defines if space.build.sources else ()
    parts = {
        "As the candidate was built.": [pair for pair in built_with if matches(pair[0], space.export.defines)],
        "Its knobs. The firmware must apply those that act at run time, such as the clock.": [
            (f"DSE_KNOB_{name.upper()}", _c_literal(candidate.values[name])) for name in space.knobs
        ],
        "The operations in the mix that it was ranked by.": [
            (f"DSE_USES_{name.upper()}", str(int(name in mix))) for name in space.run.operations
        ],
    }
    lines = [
        "/* One candidate's configuration, written by dse export. */",
        "#ifndef DSE_CONFIG_H",
        "#define DSE_CONFIG_H",
    ]
    for comment, defines in parts.items():
        if defines:
            lines += ["", f"/* {comment} */", *(f"#define {name} {value}" for name, value in defines)]
    return "\n".join([*lines, "", "#endif", ""])


def _c_literal(value: Value) -> str:
    """JSON's escapes for an emoji or a control character are not C's."""
    if not isinstance(value, str):
        return str(value)
    return '"' + re.sub(r'[\0-\x1f\x7f"\\]|\?(?=\?)', lambda found: f"\\{ord(found[0]):03o}", value) + '"'


def shipped_files(
    space: Space, candidate: Candidate, added: Mapping[str, str], toolchain: Toolchain
) -> dict[str, bytes]:
    """What the space's `[export]` table adds, by its name in the exported folder. `added` joins the example."""
    export = space.export
    if not export.folders and not export.example:
        return {}
    recipe = recipe_of(space, candidate) if space.build.sources else None
    folders = [_existing(space, "folders", text) for text in export.folders]
    example = [_existing(space, "example", export.example)] if export.example else []
    roots = [*folders, *example]
    if len({root.name for root in roots}) < len(roots):
        raise InputError(f"{space.path.name}: export: two folders have the same name")
    # Without a list of sources, only the user's own build knows which files it takes.
    measured = recipe.sources if recipe else ()
    whole = [folder for folder in folders if not any(source.is_relative_to(folder) for source in measured)]
    sources = [*measured, *_files([*whole, *example], _SOURCES)]
    sources = [path for path in dict.fromkeys(sources) if _name(roots, path)]
    files = {_name(roots, path): path.read_bytes() for path in [*sources, *_files(roots, _HEADERS)]}
    for name, text in added.items():
        files[_name(roots, example[0] / name)] = text.encode()
        sources += [example[0] / name] if name.endswith(_SOURCES) else []
    if export.config:
        name = _name(roots, (space.folder / export.config).resolve())
        if name not in files:
            raise InputError(f'{space.path.name}: export.config: "{export.config}" is not a header in export.folders')
        # So that a build which forgets the configuration cannot silently take the defaults.
        files[name] = f'#include "{"../" * name.count("/")}{names.CONFIG}"\n'.encode() + files[name]
    if recipe:
        # Later entries win, and the linker takes the first on its search path.
        scripts = [*(path for folder in recipe.include[::-1] for path in folder.glob("*.ld")), recipe.linker_script]
        files |= {path.name: path.read_bytes() for path in scripts}
        if example:
            include = [name for folder in dict.fromkeys([*recipe.include, *whole]) if (name := _name(roots, folder))]
            built = Example([_name(roots, source) for source in sources], include)
            files |= built.build_file(toolchain, space.device, recipe)
    return files


def _existing(space: Space, key: str, text: str) -> Path:
    folder = (space.folder / text).resolve()
    if not folder.is_dir():
        raise InputError(f'{space.path.name}: export.{key}: no folder "{text}" in {space.folder}')
    return folder


def _files(folders: Iterable[Path], suffixes: tuple[str, ...]) -> list[Path]:
    return [path for folder in folders for path in sorted(folder.rglob("*")) if path.suffix in suffixes]


def _name(roots: Iterable[Path], path: Path) -> str:
    """Where a path lies in the exported folder; empty if it does not ship."""
    return next((path.relative_to(root.parent).as_posix() for root in roots if path.is_relative_to(root)), "")
