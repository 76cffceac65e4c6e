"""Counts of cycles and bytes, as spreadsheets of any locale write them."""

import math
import re

from dse.errors import InputError
from dse.targets.replay.sheet import Sheet

BLANKS = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "null", "none"})

_PLAIN = re.compile(r"\+?\d+(?:[.,]\d+)?")
_ONE_MARK = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
"""Either a fraction or thousands."""
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'\u2019\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_EXPONENT = re.compile(r"\d(?:[.,](\d+))?e\+?(\d{1,2})")


def read_numbers(sheet: Sheet, column: str, *, whole: bool = False) -> list[float | None]:
    """A column's numbers, with None for a blank. `whole` says that they cannot be fractions."""
    cells = sheet.columns.get(column, ())
    # One number such as 1234 or 12.5 shows that this column has no thousands marks.
    ungrouped = any(
        _PLAIN.fullmatch(text) and not _ONE_MARK.fullmatch(text) and (len(text) > 3 or not text.isdigit())
        for text in map(str.strip, cells)
    )

    def number(text: str) -> float | None:
        if text.isascii() and text.isdigit() and len(text) < 16:
            return int(text)
        if text.lower() in BLANKS:
            return None
        if (found := _ONE_MARK.fullmatch(text)) and (whole or found[1] == sheet.separator):
            return int(text.replace(found[1], ""))
        if found and not ungrouped:
            raise InputError(f'{column} "{text}" may be a fraction or thousands; save it without a thousands mark')
        value = _unambiguous(column, text)
        if not math.isfinite(value) or value >= 1e15:
            raise InputError(f'{column} "{text[:40]}" is too large')
        return int(value) if value.is_integer() else value

    return sheet.parse(column, number)


def _unambiguous(column: str, text: str) -> float:
    if _PLAIN.fullmatch(text):
        return float(text.replace(",", "."))
    if found := _GROUPED.fullmatch(text):
        return float(f"{found[1].replace(found[2], '')}.{found[3] or 0}")
    if found := _EXPONENT.fullmatch(text.lower()):
        if len(found[1] or "") < int(found[2]):
            raise InputError(f'{column} "{text}" has lost digits; save it as a plain number')
        return float(text.replace(",", "."))
    raise InputError(f'{column} must be a number of 0 or more, not "{text[:40]}"')
