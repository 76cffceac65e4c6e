"""A CSV file as columns of text, however a spreadsheet saved it."""

import csv
import io
import itertools
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from dse.errors import InputError

MAX_BYTES = 128 << 20
MAX_ROWS = 250_000
MAX_COLUMNS = 512

_SEPARATORS = ",;\t|"
_TITLE_LINES = 50

Parsed = TypeVar("Parsed")


@dataclass(frozen=True)
class Sheet:
    name: str
    separator: str
    columns: dict[str, Sequence[str]]
    """By `column_name`, from left to right."""
    lines: Sequence[int]
    """Where each row is in the file."""

    def error(self, row: int, cause: str) -> InputError:
        # The cause may quote a cell, which can hold line breaks or steer a terminal.
        shown = "".join(character if character.isprintable() else " " for character in cause)
        return InputError(f"{self.name}, line {self.lines[row]}: {shown}")

    def parse(self, column: str, parse: Callable[[str], Parsed]) -> list[Parsed]:
        """`parse` of each cell, called once for each distinct text. An absent column is blank."""
        cells = self.columns.get(column) or [""] * len(self.lines)
        parsed = {}
        for cell in dict.fromkeys(cells):
            try:
                # A leading apostrophe is how a cell is marked as text.
                parsed[cell] = parse(cell.strip().removeprefix("'"))
            except InputError as error:
                raise self.error(cells.index(cell), str(error)) from None
        return [parsed[cell] for cell in cells]


def column_name(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().removeprefix("'").lower())


def read_sheet(path: Path, landmarks: Collection[str]) -> Sheet:
    """The header is the first line with a column named as one of `landmarks`."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path.name}: a table has at most {MAX_BYTES >> 20} MiB")
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f'cannot read "{path}": {error.strerror}') from None
    if "\0" in text:
        raise InputError(f'{path.name} is not UTF-8 text; save it again as "CSV UTF-8"')
    try:
        separator, start, header = _find_header(text, landmarks)
        rows = dict(_rows(text, separator, start, header))
    except (InputError, csv.Error) as error:
        raise InputError(f"{path.name}: {error}") from None
    if not rows:
        raise InputError(f"{path.name} has a header but no rows")
    columns = zip(header, zip(*rows.values(), strict=True), strict=True)
    return Sheet(path.name, separator, {name: cells for name, cells in columns if name}, list(rows))


def _find_header(text: str, landmarks: Collection[str]) -> tuple[str, int, list[str]]:
    for number, line in enumerate(itertools.islice(io.StringIO(text), _TITLE_LINES), 1):
        separator = max(_SEPARATORS, key=line.count)
        names = [column_name(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
        if len(names) > MAX_COLUMNS:
            raise InputError(f"a table has at most {MAX_COLUMNS} columns")
        if any(name in landmarks for name in names) and not line.startswith("#"):
            for name in filter(None, names):
                if names.count(name) > 1:
                    raise InputError(f'two columns are called "{name}"')
            return separator, number, names
    raise InputError(f"no header with a column of cycles ({', '.join(landmarks)}); is it a table of this space?")


def _rows(text: str, separator: str, start: int, header: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each row after the header with its line number, as wide as the header."""
    body = itertools.islice(io.StringIO(text), start, None)
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
    width, count = len(header), 0
    key = next(index for index, name in enumerate(header) if name)
    last_line = text.count("\n") + 1
    for cells in reader:
        line = start + reader.line_num
        if not any(map(str.strip, cells)) or cells[0].startswith("#"):
            continue
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                raise InputError(f"line {line} has {len(cells)} cells, and the header {width}")
            if len(cells) < width and line == last_line:
                raise InputError(f"line {line} is cut short: {len(cells)} cells of {width}")
            cells = (cells + [""] * width)[:width]
        # Files that were joined end to end repeat their header.
        if cells[key].strip("\ufeff ").lower() == header[key]:
            if [column_name(cell.lstrip("\ufeff")) for cell in cells] != header:
                raise InputError(f"line {line} starts another table with other columns")
            continue
        if (count := count + 1) > MAX_ROWS:
            raise InputError(f"a table has at most {MAX_ROWS:,} rows")
        yield line, cells
