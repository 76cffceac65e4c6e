"""The `[sim]` table of a space file."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from dse.space.table import Table
from dse.space.tables import MAX_VALUES, SymbolName, Word


def _register_address(text: str) -> str:
    if not re.fullmatch(r"0x[0-9a-f]{1,8}", spelt := text.strip().lower().replace("_", "")):
        raise ValueError('write a register\'s address in hex, such as "0x40012000"')
    if (address := int(spelt, 16)) % 4:
        raise ValueError(f"a register's address is a multiple of 4, such as {address & ~3:#010x}")
    return f"{address:#010x}"


RegisterAddress = Annotated[str, AfterValidator(_register_address)]
RegisterValue = Annotated[int, Field(ge=-(2**31), lt=2**32)]


class Input(Table):
    short_for = "file"
    file: Word
    samples: Literal["int16", "int32", "float32"] | None = None
    """What a WAV file's samples become. By default, the nearest to its own."""


class Sim(Table):
    """What the simulator is told about hardware that it does not model. A board ignores it."""

    stubs: dict[SymbolName, RegisterValue] = Field(default={}, max_length=MAX_VALUES)
    """Functions that return this value at once."""
    registers: dict[RegisterAddress, RegisterValue] = Field(default={}, max_length=MAX_VALUES)
    """What a register that is not modelled reads as."""
    interrupts: dict[SymbolName, Annotated[float, Field(gt=0, le=1e7)]] = Field(default={}, max_length=MAX_VALUES)
    """By handler: raised so many times a second, once the firmware has enabled it."""
    inputs: dict[SymbolName, Input] = Field(default={}, max_length=MAX_VALUES)
    """By variable: the file whose next bytes it gets before each timed call or raised interrupt."""
