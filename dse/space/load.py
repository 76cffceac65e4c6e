"""From a space file to a checked `Space`."""

import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from dse.errors import InputError, suggest
from dse.paths import shipped_spaces
from dse.space.candidate import Value
from dse.space.condition import holds, names_in
from dse.space.extends import read_extended
from dse.space.reserved import refuse_reserved_names
from dse.space.space import Space

PLACES = ("build_dir", "itcm_script", "space_dir")
"""The placeholders that a build command may use besides the knobs."""

_PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")  # ${NAME} is Make's, CMake's or a shell's.
_HARNESS_LINE = r"n=\d+ " + " ".join(
    rf"{name}=(?P<{name}>\d+)" for name in ("min", "mean", "median", "max", "deviation", "stack")
)
_CAUSES = {
    "missing": "this key is missing",
    "tuple_type": "expected a list, in [ ]",
    "dict_type": "expected a table",
    "model_type": "expected a table",
    "too_short": "this is empty",
    "string_type": "expected a text, in quotes",
}

log = logging.getLogger(__name__)


def fill(template: str, values: Mapping[str, Value]) -> str:
    """Replace each `{knob}` by its value."""
    return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), template)


def load_space(source: str | Path) -> Space:
    """Read a space, given its path or a shipped name."""
    path = _find(source)
    with _place(path.name):
        tables, origin = _with_harness_patterns(read_extended(path)), {"path": path, "power_given": {}}
        if taken := sorted(origin.keys() & tables.keys()):
            raise InputError(f'no key "{taken[0]}"')
        try:
            space = Space.model_validate(tables | origin)
        except ValidationError as error:
            raise InputError(first_cause(error)) from None
        except (ValueError, OverflowError):
            raise InputError("a number in it is too large") from None
        _check_names(space)
        _check_chip(space)
        _check_conditions(space)
        _check_placeholders(space)
    return space


def _with_harness_patterns(tables: dict[str, Any]) -> dict[str, Any]:
    """The framed protocol's harness prints each operation in one way, which a space need not spell out."""
    run = tables.get("run")
    if isinstance(run, dict) and run.get("protocol") == "framed" and isinstance(run.get("operations"), dict):
        for name, operation in run["operations"].items():
            if isinstance(operation, dict) and "function" not in operation:
                operation.setdefault("pattern", f"op {name} {_HARNESS_LINE}")
    return tables


def _find(source: str | Path) -> Path:
    shipped = shipped_spaces()
    if Path(source).is_file():
        return Path(source).resolve()
    name = str(source).lower().removesuffix(".toml")
    if name in shipped:
        return shipped[name]
    raise InputError(f'"{source}" is neither a file nor a shipped space; {suggest(name, shipped)}')


@contextmanager
def _place(where: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def first_cause(error: ValidationError) -> str:
    first = error.errors()[0]
    place = ".".join(str(part) for part in first["loc"] if part != "[key]")
    cause = _CAUSES.get(first["type"], first["msg"].removeprefix("Value error, "))
    return f"{place}: {cause}" if place else cause


def _require_knob(space: Space, name: str) -> None:
    if name not in space.knobs:
        raise InputError(f'no knob "{name}"; {suggest(name, space.knobs)}')


def _check_names(space: Space) -> None:
    refuse_reserved_names(space)
    # Headers spell names in capitals, and --set takes them in any case.
    first: dict[str, str] = {}
    for name in space.knobs:
        if (other := first.setdefault(name.upper(), name)) != name:
            raise InputError(f'knobs: "{other}" and "{name}" differ only in letter case; rename one')
    if not any(operation.weight for operation in space.run.operations.values()):
        raise InputError("run.operations: every weight is 0")
    with _place("scenarios"):
        for name in space.scenarios:
            _require_knob(space, name)
    with _place("clock"):
        if space.clock_knob:
            _require_knob(space, space.clock_knob)
        clocks = space.knobs[space.clock_knob].values if space.clock_knob else [space.clock]
        if any(isinstance(mhz, str) or (mhz is not None and mhz <= 0) for mhz in clocks):
            raise InputError("a clock is a positive number of MHz")
        if (most := space.device.max_mhz) and any(float(mhz or 0) > most for mhz in clocks):
            raise InputError(f"the {space.chip} runs at up to {most:g} MHz (chip.max_mhz)")
    for profile, values in space.profiles.items():
        with _place(f"profiles.{profile}"):
            for name, value in values.items():
                _require_knob(space, name)
                if value not in space.knobs[name].values:
                    raise InputError(f'"{value}" is not among the values of {name}')
    for name, knob in space.knobs.items():
        if knob.runtime and space.run.protocol != "framed":
            raise InputError(f'knobs.{name}: a run-time knob needs protocol = "framed" in [run]')


def _check_chip(space: Space) -> None:
    itcm = space.itcm
    if not space.device.itcm and (itcm.functions or itcm.groups or itcm.always):
        raise InputError('itcm: give the chip\'s ITCM in [chip], such as itcm = { start = 0, size = "64K" }')
    if space.places_data and not space.device.dtcm:
        raise InputError('dtcm: give the chip\'s DTCM in [chip], such as dtcm = { start = 0x20000000, size = "64K" }')
    if space.device.dtcm and space.dtcm_capacity > space.device.dtcm.size:
        raise InputError(f"dtcm.capacity: the {space.chip} has {space.device.dtcm.size:,} bytes of DTCM")


def _check_conditions(space: Space) -> None:
    conditions = [
        *(("restrictions", rule) for rule in space.restrictions),
        *((f"knobs.{name}.needs", knob.needs) for name, knob in space.knobs.items()),
        *((f"itcm.groups.{name}.needs", group.needs) for name, group in space.itcm.groups.items()),
        *((f"dtcm.groups.{name}.needs", group.needs) for name, group in space.dtcm.groups.items()),
        *(("export.notes", note.condition) for note in space.export.notes),
        *(("build.when", when.condition) for when in space.build.when),
    ]
    baseline = {name: knob.baseline for name, knob in space.knobs.items()}
    for place, condition in conditions:
        with _place(place):
            for name in sorted(names_in(condition or "true")):
                _require_knob(space, name)
            if not holds(condition, baseline) and place == "restrictions":
                raise InputError(f"the baseline (each knob's first value) breaks {condition!r}")


def _check_placeholders(space: Space) -> None:
    build = space.build
    with _place("build"):
        used = {name for when in build.when for name in names_in(when.condition)}
        texts = [*build.configure, *build.command, *build.env.values(), build.elf]
        for part in (build, *build.when):
            texts += [*part.sources, *part.include, *part.flags, *part.defines.values(), part.linker_script]
        used.update(name for text in texts for name in _PLACEHOLDER.findall(str(text)))
        if space.compiler.is_tuned and not build.command:
            raise InputError('[compiler] works through your own Make or CMake build, so it needs "command"')
        places = PLACES if build.command else ()
        for name in sorted(space.knobs.keys() & places):
            raise InputError(f"{{{name}}} is filled in by dse; give the knob another name")
        for name in sorted(used.difference(places)):
            if name not in space.knobs:
                raise InputError(f'no knob "{name}"; {suggest(name, [*space.knobs, *places])}')
            if space.knobs[name].runtime:
                raise InputError(f'"{name}" is a run-time knob, so the build cannot use it')
    if build.command and (build.defines or not build.header):
        for name in (name for name, knob in space.knobs.items() if name not in used and not knob.runtime):
            log.warning("%s: [build] never uses {%s}, so that knob changes nothing", space.path.name, name)
