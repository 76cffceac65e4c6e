"""Little-endian bit fields of the array `bytes`, which is read and written a unit of 8 or 32 bits at a time."""

from math import lcm

_SUFFIX = {8: "b", 32: ""}


def fields_per_turn(width: int, unit: int = 32) -> int:
    """The fewest fields that fill whole units."""
    return lcm(width, unit) // width


def read_field(result: str, index: int, width: int, unit: int = 32) -> list[str]:
    """Field `index`. Fields must be read in order, since `unit` keeps the last load."""
    at, bit = divmod(index * width, unit)
    load = f"ldr{_SUFFIX[unit]} unit, [bytes, #{(at + (bit > 0)) * unit // 8}]"
    if bit + width > unit:
        return [f"lsr {result}, unit, #{bit}", load, f"bfi {result}, unit, #{unit - bit}, #{bit + width - unit}"]
    if bit + width == unit:
        return [f"lsr {result}, unit, #{bit}"]
    return [*([] if bit else [load]), f"ubfx {result}, unit, #{bit}, #{width}"]


def write_field(value: str, index: int, width: int, unit: int = 32) -> list[str]:
    """Field `index` from the low bits of `value`; later fields overwrite its other bits.

    Fields must be written in order. One that starts a unit must already be in the variable `unit`.
    """
    at, bit = divmod(index * width, unit)
    lines = [f"bfi unit, {value}, #{bit}, #{min(width, unit - bit)}"] if bit else []
    if bit + width >= unit:
        lines.append(f"str{_SUFFIX[unit]} unit, [bytes, #{at * unit // 8}]")
    if bit + width > unit:
        lines.append(f"lsr unit, {value}, #{unit - bit}")
    return lines


def field_variable(index: int, width: int, unit: int = 32) -> str:
    """Where to compute a field for `write_field`."""
    return "field" if index * width % unit else "unit"
