"""A profile as text."""

import itertools
from collections.abc import Sequence

from dse.build.demangle import demangled
from dse.placement.profile import Row
from dse.targets.measurement import Setup


def profile_text(rows: Sequence[Row], setup: Setup, top: int) -> str:
    names = demangled({row.function for row in rows})
    lines = [f"Source: {setup.label}"]
    for operation, group in itertools.groupby(rows, lambda row: row.operation):
        own = list(group)
        total = sum(row.cycles or 0 for row in own)
        lines += ["", f"{operation}: {total:,.0f} cycles" if total else f"{operation}: samples of the program counter"]
        lines.append(f"{'share':>6} {'own cycles':>11} {'calls':>8} {'I-misses':>9} {'bytes':>7}  function")
        for row in own[:top]:
            figures = f"{_count(row.cycles, 0):>11} {_count(row.calls, 1):>8} {_count(row.misses, 1):>9}"
            lines.append(f"{row.share:6.1%} {figures} {row.bytes:7,}  {names[row.function]}{' (ITCM)' * row.in_itcm}")
        if rest := own[top:]:
            lines.append(f"{sum(row.share for row in rest):6.1%} in {len(rest)} more; --top shows them")
    return "\n".join(lines)


def _count(value: float | None, decimals: int) -> str:
    return "-" if value is None else f"{value:,.{decimals}f}"
