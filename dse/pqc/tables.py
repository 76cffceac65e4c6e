"""A titled table of text, for a terminal or for LaTeX."""

import itertools
import math
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LINE_POINTS, _GAP_POINTS = 345, 6
"""The width of an `article`'s text, and between two columns."""
_NARROW, _WIDE = (
    {2.7: " ,.:-ijlIf", 4.0: "0123456789acegorstz", 4.5: "bdhknpquvxy_", 6.2: "+ABCDEFGHJKLNOPRSTUVXYZw"},
    8.1,
)
"""The points that a character takes."""
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "±": r"$\pm$",
    }
)


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[Sequence[str]]
    """One or more rows."""
    rows: Sequence[Sequence[str] | str]
    """A string is a subheading."""
    align: str
    """`l` or `r` for each column."""
    notes: Sequence[str] = ()
    fold: int | None = None
    """A longer cell breaks after a +."""


def paragraph(text: str, width: int) -> list[str]:
    return textwrap.wrap(_CONTROL.sub(" ", text), width, break_on_hyphens=False)


def text_lines(table: Table, width: int) -> Iterator[str]:
    """Columns that do not fit beside the others follow below, with the first repeated."""
    rows = _folded_rows(table)
    widths = _widths(rows, len)
    yield from paragraph(table.title, width)
    for columns in _blocks(widths, 1, width):
        used = sum(widths[column] for column in columns)
        gap = " " * (2 if used + 2 * (len(columns) - 1) <= width else 1)
        for index, row in enumerate(rows):
            if index == len(table.header):
                yield "-" * (used + len(gap) * (len(columns) - 1))
            if isinstance(row, str):
                yield from [""] * (index > len(table.header)) + paragraph(row, width)
            else:
                cells = [(row[i].ljust if table.align[i] == "l" else row[i].rjust)(widths[i]) for i in columns]
                yield gap.join(cells).rstrip()
        yield ""
    for note in table.notes:
        yield from paragraph(note, width)
    if table.notes:
        yield ""


def _folded_rows(table: Table) -> list[Sequence[str] | str]:
    """With the header's."""
    rows: list[Sequence[str] | str] = []
    for row in [*table.header, *table.rows]:
        folded = () if isinstance(row, str) else (_folded(cell, table.fold) for cell in row)
        rows += [row] if isinstance(row, str) else itertools.zip_longest(*folded, fillvalue="")
    return rows


def _widths(rows: Sequence[Sequence[str] | str], measure: Callable[[str], int]) -> list[int]:
    return [max(map(measure, column)) for column in zip(*(r for r in rows if not isinstance(r, str)), strict=True)]


def _folded(cell: str, width: int | None) -> list[str]:
    lines = [""]
    for part in re.split(r"(?<=\w\+)", _CONTROL.sub(" ", cell)):
        if width and lines[-1] and len(lines[-1] + part) > width:
            lines.append("")
        lines[-1] += part
    return lines


def _blocks(widths: Sequence[int], gap: int, width: int) -> list[list[int]]:
    blocks = [[0]]
    for column in range(1, len(widths)):
        if len(blocks[-1]) > 1 and sum(widths[i] + gap for i in blocks[-1]) + widths[column] > width:
            blocks.append([0])
        blocks[-1].append(column)
    return blocks


def latex_lines(table: Table, heading: str, source: str = "") -> Iterator[str]:
    """A `table` that needs the booktabs package, and fits an `article` as `text_lines` fits a terminal.

    It may be used alone, so its caption has the `source` of its figures, and the heading stands below it.
    """
    rows, top = _folded_rows(table), len(table.header)
    yield from (r"\begin{table}", rf"\caption{{{_escaped(table.title + (f' ({source})' if source else ''))}.}}")
    yield rf"\centering\scriptsize\setlength{{\tabcolsep}}{{{_GAP_POINTS // 2}pt}}"
    for columns in _blocks(_widths(rows, _points), _GAP_POINTS, _LINE_POINTS):
        lines = [
            rf"\multicolumn{{{len(columns)}}}{{@{{}}l}}{{\emph{{{_escaped(row)}}}}} \\"
            if isinstance(row, str)
            else " & ".join(_escaped(row[column]) for column in columns) + r" \\"
            for row in rows
        ]
        yield rf"\begin{{tabular}}{{@{{}}{''.join(table.align[column] for column in columns)}@{{}}}}"
        yield from (
            r"\toprule",
            *lines[:top],
            r"\midrule",
            *lines[top:],
            r"\bottomrule",
            r"\end{tabular}\par\smallskip",
        )
    yield from (rf"\raggedright {_escaped(' '.join([heading, *table.notes]))}", r"\end{table}", "")


def _points(text: str) -> int:
    """About its width in Computer Modern at 7 points, and no less."""

    return math.ceil(sum(next((points for points, kind in _NARROW.items() if each in kind), _WIDE) for each in text))


def _escaped(text: str) -> str:
    return _CONTROL.sub(" ", text).translate(_LATEX)
