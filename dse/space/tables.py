"""The tables of a space file, and the rules that each can check alone."""

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from dse.errors import suggest

MAX_VALUES = 256
MAX_ITERATIONS = 1000
STATISTICS = ("mean", "min", "median", "max", "deviation", "stack")


def _value(raw: Any) -> Any:
    if not isinstance(raw, int | float | str):
        raise ValueError("a value is a number, a string, true or false")
    return int(raw) if isinstance(raw, bool) else raw


def _name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", text):
        raise ValueError("a name has only letters, digits and _, and starts with a letter")
    return text


def _pattern(text: str) -> str:
    try:
        pattern = re.compile(text)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    if not pattern.groups:
        raise ValueError(r"the regular expression needs a group around the figure, such as (\d+)")
    for name in pattern.groupindex:
        if name not in STATISTICS:
            raise ValueError(f'no statistic "{name}"; {suggest(name, STATISTICS)}')
    if pattern.groupindex and "mean" not in pattern.groupindex:
        raise ValueError('with named groups, one must be called "mean"')
    return text


KnobValue = Annotated[int | float | str, BeforeValidator(_value)]
Name = Annotated[str, AfterValidator(_name)]
Pattern = Annotated[str, AfterValidator(_pattern)]
Strings = Annotated[tuple[str, ...], BeforeValidator(lambda raw: [raw] if isinstance(raw, str) else raw)]


class Table(BaseModel):
    """A TOML table that refuses unknown keys."""

    model_config = ConfigDict(frozen=True, serialize_by_alias=True, allow_inf_nan=False)
    short_for: ClassVar[str | None] = None
    """The key that a bare value stands for."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, raw: Any) -> Any:
        if not isinstance(raw, dict):
            return {cls.short_for: raw} if cls.short_for else raw
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in raw:
            if key not in known:
                raise ValueError(f'no key "{key}"; {suggest(key, known)}')
        return raw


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
    sources: Strings = ()
    include: Strings = ()
    flags: Strings = ()
    defines: dict[Name, KnobValue] = {}
    linker_script: str | None = None


class When(Sources):
    condition: str = Field(alias="if")


class Build(Sources):
    when: tuple[When, ...] = ()
    inputs: Strings = ()
    timeout: float = Field(default=300, gt=0)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.sources or not self.linker_script:
            raise ValueError('give "sources" and "linker_script"')
        return self


class Group(Table):
    short_for = "functions"
    functions: Strings = Field(min_length=1)
    needs: str | None = None


class Itcm(Table):
    capacity: int = Field(default=15360, ge=0)
    functions: Literal["auto"] | None = None
    groups: dict[Name, Group] = {}
    never: Strings = ()


class Memory(Table):
    aux: Strings = ()
    library: Strings = ()


class Operation(Table):
    short_for = "pattern"
    pattern: Pattern
    weight: float = Field(default=1, ge=0)
    symbols: Strings = ()
    fills_aux: bool = False

    def reports(self, statistic: str) -> bool:
        return statistic in re.compile(self.pattern).groupindex


class Run(Table):
    protocol: Literal["plain", "framed"] = "plain"
    done: str | None = None
    expect: Strings = ()
    timeout: float = Field(default=3, gt=0)
    """Seconds of silence that count as a hang."""
    seed: int = Field(default=1, ge=0, lt=2**32)
    operations: dict[Name, Operation] = Field(min_length=1)

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.protocol == "plain" and not self.done:
            raise ValueError('give "done", the line that ends a run')
        return self


class Note(Table):
    short_for = "text"
    text: str
    condition: str | None = Field(default=None, alias="if")


class Export(Table):
    folders: Strings = ()
    """Those whose sources and headers ship. The rest of the build is the benchmark."""
    example: str | None = None
    """A folder whose sources take the benchmark's place."""
    config: str | None = None
    """The shipped header that is to include the candidate's configuration."""
    defines: Strings = ("*",)
    notes: tuple[Note, ...] = ()
