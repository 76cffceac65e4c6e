"""The tables of a space file, and the rules that each can check alone."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from dse.errors import suggest
from dse.space.compared import Compared
from dse.space.functions import lasting_name, linker_globs
from dse.space.table import Table

MAX_VALUES = 256
MAX_ITERATIONS = 1000
MAX_SAMPLES = 1000
CURRENT = "current"
"""The group that holds today's ITCM list, and is the baseline's overlay."""
BUILD_DIR = "{build_dir}"
IN_COPY_ADVICE = "if the build can only write among its sources, add in_copy = true"
BACKSLASH_ADVICE = "a backslash in double quotes starts an escape, so use 'single quotes', or / in paths"
STATISTICS = ("mean", "min", "median", "max", "deviation", "stack")


def _value(raw: Any) -> Any:
    if not isinstance(raw, int | float | str):
        raise ValueError("a value is a number, a string, true or false")
    return int(raw) if isinstance(raw, bool) else raw


def _name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", text):
        raise ValueError("a name has only letters, digits and _, and starts with a letter")
    return text


def _expression(text: str) -> str:
    try:
        pattern = re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"not a regular expression: {error}") from None
    if not pattern.groups:
        raise ValueError(r"the regular expression needs a group around the figure, such as (\d+)")
    return text


def _pattern(text: str) -> str:
    pattern = re.compile(text and _expression(text))
    for name in pattern.groupindex:
        if name not in STATISTICS:
            raise ValueError(f'no statistic "{name}"; {suggest(name, STATISTICS)}')
    if pattern.groupindex and "mean" not in pattern.groupindex:
        raise ValueError('with named groups, one must be called "mean"')
    return text


def _text(raw: str) -> str:
    # In double quotes "C:\new\tools" and "\b" are valid TOML, but not what was meant.
    if re.search(r"[\0\b\t\n\f\r]", raw):
        raise ValueError(f"{raw!r} holds a control character; {BACKSLASH_ADVICE}")
    return raw


def _symbol_name(text: str) -> str:
    if not text.strip():
        raise ValueError("the name is empty")
    return text.strip()


def _lower(raw: Any) -> Any:
    return raw.strip().lower() if isinstance(raw, str) else raw


def _listed(raw: Any) -> Any:
    return [raw] if isinstance(raw, str) else raw


KnobValue = Annotated[int | float | str, BeforeValidator(_value)]
Name = Annotated[str, AfterValidator(_name)]
Pattern = Annotated[str, AfterValidator(_pattern)]
Strings = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Word = Annotated[str, AfterValidator(_text)]
Words = Annotated[tuple[Word, ...], BeforeValidator(_listed)]
Functions = Annotated[Strings, AfterValidator(linker_globs)]
SymbolName = Annotated[str, AfterValidator(_symbol_name)]
Channel = Literal["uart", "rtt", "semihosting", "itm"]


class Knob(Table):
    short_for = "values"
    values: tuple[KnobValue, ...] = Field(max_length=MAX_VALUES)
    runtime: bool = False
    needs: str | None = None
    help: str = ""

    @model_validator(mode="after")
    def _distinct_values(self) -> Self:
        if not self.values:
            raise ValueError("a knob needs at least one value")
        if len(set(self.values)) < len(self.values):
            raise ValueError("a value is listed twice")
        return self

    @property
    def baseline(self) -> int | float | str:
        return self.values[0]

    @property
    def is_switch(self) -> bool:
        return set(self.values) <= {0, 1}


class Sources(Table):
    sources: Words = ()
    include: Words = ()
    flags: Words = ()
    defines: dict[Name, KnobValue] = {}
    linker_script: Word | None = None


class When(Sources):
    condition: str = Field(alias="if")


class Build(Sources):
    """Either sources for dse to compile, or the user's own command."""

    when: tuple[When, ...] = ()
    command: Words = ()
    configure: Words = ()
    env: dict[Name, KnobValue] = {}
    header: Word | None = None
    incremental: bool = False
    in_copy: bool = False
    elf: Word | None = None
    inputs: Words = ()
    timeout: float = Field(default=300, gt=0, le=86_400)

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if not self.command and not (self.sources and self.linker_script):
            raise ValueError('give "command" and "elf", or "sources" and "linker_script"')
        for key in ("sources", "include", "flags", "linker_script", "when") if self.command else ():
            if getattr(self, key):
                raise ValueError(f'"{key}" is for sources that dse compiles, and does not go with "command"')
        for key in () if self.command else ("configure", "env", "header", "incremental", "in_copy", "elf"):
            if getattr(self, key):
                raise ValueError(f'"{key}" needs "command"')
        return self

    @model_validator(mode="after")
    def _stays_in_its_folder(self) -> Self:
        if not self.command:
            return self
        folder, _, inside = (self.elf or "").replace("\\", "/").partition("/")
        if folder != BUILD_DIR or not inside or ".." in inside.split("/"):
            raise ValueError(f'give "elf" as a file in {BUILD_DIR}, such as "{BUILD_DIR}/app.elf"; {IN_COPY_ADVICE}')
        texts = map(str, (*self.configure, *self.command, *self.env.values()))
        if not self.in_copy and not any(BUILD_DIR in text for text in texts):
            raise ValueError(f"the command is never told {BUILD_DIR}, where it must write; {IN_COPY_ADVICE}")
        if self.header is not None and not re.fullmatch(r"\w[\w.-]*", self.header):
            raise ValueError(f'"header" is a file name, such as "knobs.h"; it is written into {BUILD_DIR}')
        if self.defines and not self.header:
            raise ValueError('with "command", "defines" go into a generated header; name it with "header"')
        return self


class Group(Table):
    short_for = "functions"
    functions: Functions = Field(min_length=1)
    needs: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _variables_too(cls, raw: Any) -> Any:
        """A group of [dtcm] lists "variables"."""
        if isinstance(raw, dict) and "functions" not in raw:
            return {"functions" if key == "variables" else key: value for key, value in raw.items()}
        return raw


class _Lists(Table):
    """What the tables of ITCM and DTCM have in common."""

    outside: ClassVar[str] = "in flash"
    always: Functions = ()
    never: Functions = ()
    current: Functions = ()
    may_leave: Functions = ()
    """Of `current`: these may leave, though code that is not timed uses them."""
    allow: Functions = ()
    """What may move, or may lose its room, though dse cannot show that to be safe."""
    groups: dict[Name, Group] = Field(default={}, max_length=MAX_VALUES, validate_default=True)

    @field_validator("groups")
    @classmethod
    def _with_current(cls, groups: dict[str, Group], info: ValidationInfo) -> dict[str, Group]:
        if not (current := info.data.get(CURRENT)):
            return groups
        if CURRENT in groups and groups[CURRENT].functions != current:
            raise ValueError(
                f'"{CURRENT}" names the list {cls.__name__.lower()}.{CURRENT}; call this group something else'
            )
        return {CURRENT: Group(functions=current), **groups}

    @model_validator(mode="after")
    def _no_contradiction(self) -> Self:
        for name in (*self.always, *self.current):
            if any(fnmatchcase(name, glob) for glob in self.never):
                raise ValueError(f'"never" keeps {name} {self.outside}, yet "always" or "current" lists it')
        return self

    @property
    def baseline(self) -> tuple[str, ...]:
        """What changes are quoted against."""
        return (CURRENT,) if self.current else ()

    def globs(self, parts: Iterable[str]) -> list[str]:
        """The names and globs that these groups and single names stand for."""
        groups = self.groups
        return sorted(
            {glob for name in parts for glob in (groups[name].functions if name in groups else [lasting_name(name)])}
        )


class Itcm(_Lists):
    capacity: int = Field(default=15360, ge=0)
    functions: Literal["auto"] | None = None


class Dtcm(_Lists):
    """Its lists and groups name variables and constants."""

    outside = "out of DTCM"
    capacity: int | None = Field(default=None, ge=0)
    """None for all of the chip's."""
    data: Annotated[Literal["auto", "on_limit"] | None, BeforeValidator(_lower)] = None
    """With `on_limit`, single variables are searched only for a goal that names `dtcm_bytes`."""


class Flash(Table):
    order: Annotated[Literal["auto"] | None, BeforeValidator(_lower)] = None


class Compiler(Table):
    files: Annotated[Literal["auto"] | None, BeforeValidator(_lower)] = None
    profile: Annotated[Literal["auto"] | None, BeforeValidator(_lower)] = None

    @property
    def is_tuned(self) -> bool:
        return bool(self.files or self.profile)


class Memory(Table):
    aux: Strings = ()
    library: Strings = ()


class Operation(Table):
    short_for = "pattern"
    pattern: Pattern = ""
    """Finds the cycles that the firmware prints. Empty for a function."""
    function: SymbolName | None = None
    """Timed from its entry to its return, with no help from the firmware."""
    weight: float = Field(default=1, ge=0)
    rate: float | None = Field(default=None, gt=0, le=1e9)
    """Calls a second."""
    symbols: Strings = ()
    fills_aux: bool = False

    @model_validator(mode="before")
    @classmethod
    def _weighs_its_rate(cls, raw: Any) -> Any:
        if not isinstance(raw, dict) or not isinstance(rate := raw.get("rate"), int | float) or not rate > 0:
            return raw
        if raw.get("weight", rate) != rate:
            raise ValueError('"rate" sets the weight, so leave "weight" out')
        return raw | {"weight": rate}

    @model_validator(mode="after")
    def _one_way_to_time(self) -> Self:
        if bool(self.pattern) == bool(self.function):
            raise ValueError('give either "function", to time its calls, or "pattern", to read the cycles it prints')
        return self

    @property
    def is_summary(self) -> bool:
        """Whether each matching line is the firmware's own statistics of several calls."""
        return bool(re.compile(self.pattern).groupindex)

    def reports(self, statistic: str) -> bool:
        """Without named groups, each matching line is a sample, and all but the stack follow from those."""
        named = re.compile(self.pattern).groupindex
        return statistic in named if named else statistic != "stack"


class PrintedMetric(Table):
    """A further figure that the firmware prints."""

    short_for = "pattern"
    pattern: Annotated[str, AfterValidator(_expression)]
    take: Literal["max", "mean", "min", "last"] = "max"
    unit: str = ""


class Run(Table):
    protocol: Literal["plain", "framed"] = "plain"
    done: str | None = None
    samples: int | None = Field(default=None, ge=1, le=MAX_SAMPLES)
    skip: int = Field(default=0, ge=0, le=MAX_SAMPLES)
    """Of each operation's first samples, taken while the caches are cold."""
    expect: Strings = ()
    reject: Strings = ()
    compare: Annotated[tuple[SymbolName, ...], BeforeValidator(_listed)] = ()
    """Variables and results that must equal the baseline's. `Compared` reads an entry."""
    may_differ: Strings = ()
    """Peripherals whose writes a candidate may change, and functions whose delay loops it may shorten."""
    unchecked: bool = False
    """Search compiler flags even if nothing checks the answers."""
    channel: Annotated[Channel, BeforeValidator(_lower)] = "uart"
    baud: int = Field(default=115_200, gt=0)
    uart: str | None = None
    timeout: float = Field(default=3, gt=0)
    """Seconds of silence that count as a hang."""
    seed: int = Field(default=1, ge=0, lt=2**32)
    iterations: int | None = Field(default=None, ge=1, le=MAX_ITERATIONS)
    """The framed protocol's rounds, in place of the target's default."""
    operations: dict[Name, Operation] = Field(min_length=1, max_length=MAX_VALUES)
    metrics: dict[Name, PrintedMetric] = Field(default={}, max_length=MAX_VALUES)

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.protocol == "plain" and self.printed and not (self.done or self.samples):
            raise ValueError('give "done", the line that ends a run, or "samples" if the firmware never ends')
        if self.protocol == "framed" and (self.samples or self.skip):
            raise ValueError('"samples" and "skip" are for plain output; the framed protocol takes --iterations')
        if self.protocol == "framed" and (self.functions or self.channel != "uart"):
            raise ValueError('"function" and "channel" are for plain firmware, not the framed protocol')
        if not all(text.strip() for text in (*self.expect, *self.reject)):
            raise ValueError('an empty text in "expect" or "reject" would match any output')
        for text, entry in ((text, Compared.parse(text)) for text in self.compare):
            if entry.is_result and entry.name not in self.functions.values():
                raise ValueError(f'compare: "{text}" asks for results, but no operation has function = "{entry.name}"')
            if entry.part.stop is not None and entry.part.start >= entry.part.stop:
                raise ValueError(f'compare: "{text}" holds no bytes; write [first byte:one past the last]')
        return self

    @property
    def printed(self) -> dict[str, Operation]:
        """The operations whose cycles the firmware prints."""
        return {name: operation for name, operation in self.operations.items() if operation.pattern}

    @property
    def functions(self) -> dict[str, str]:
        """The function of each other operation."""
        return {name: operation.function for name, operation in self.operations.items() if operation.function}

    @property
    def rates(self) -> dict[str, float]:
        return {name: operation.rate for name, operation in self.operations.items() if operation.rate}

    @property
    def needs_output(self) -> bool:
        return bool(self.printed or self.done or self.expect or self.reject or self.metrics)

    @property
    def checks_answers(self) -> bool:
        return self.protocol == "framed" or bool(self.expect or self.reject or self.compare)


class ExportNote(Table):
    short_for = "text"
    text: str
    condition: str | None = Field(default=None, alias="if")


class Export(Table):
    folders: Strings = ()
    """Those whose sources and headers ship. The rest of the build is the benchmark."""
    example: str | None = None
    """A folder whose sources take the benchmark's place."""
    takes_keys: bool = False
    """The example needs the constants that `dse export --key` writes."""
    config: str | None = None
    """The shipped header that is to include the candidate's configuration."""
    defines: Strings = ("*",)
    notes: tuple[ExportNote, ...] = ()
