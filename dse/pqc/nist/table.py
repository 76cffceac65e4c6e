"""Implementations by operations: the table that a paper needs."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dse.pqc.schemes import IMPL, PARAMETER_SET, scheme_of, title_of
from dse.pqc.tables import Table
from dse.space.candidate import Candidate, scenario_text
from dse.space.space import Space
from dse.study.front import Ranking
from dse.study.record import Record

BASELINE, FASTEST = "baseline", "fastest"
_BUILDS = {BASELINE: "same settings", FASTEST: "fastest build found"}
_STUDENT = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26)
"""The 97.5th percentile of t, for 1 to 9 degrees of freedom."""


@dataclass(frozen=True)
class Row:
    build: str
    record: Record


def rows_of(ranking: Ranking, records_of: Callable[[Sequence[Candidate]], Mapping[Candidate, Record]]) -> list[Row]:
    """In each scenario: every implementation at the same settings, then each one's fastest build.

    A search tunes only those near the front, so the first is the fair comparison.
    """
    space, rows = ranking.space, list[Row]()
    for scenario, records in ranking.by_scenario.items():
        starts = [
            space.placed_like(ranking.start, {**ranking.start.values, **dict(scenario), IMPL: name})
            for name in ranking.region.choices[IMPL]
        ]
        starts = [candidate for candidate in starts if not space.broken_restriction(candidate)]
        known = records_of(starts)
        plain = [known[candidate] for candidate in starts if candidate in known]
        speed = "cycles" if space.clock is None else "latency"
        good = sorted((each for each in (*plain, *records) if each.ok), key=lambda each: -each.metrics[speed])
        fastest = {each.candidate.values[IMPL]: each for each in good}
        tuned = [fastest[name] for name in space.knobs[IMPL].values if name in fastest]
        rows += [Row(BASELINE, each) for each in plain] + [Row(FASTEST, each) for each in tuned if tuned != plain]
    return rows


def interval_of(record: Record, operation: str) -> float | None:
    """The share by which the mean over all inputs may differ, at 95 % confidence. None after a single call."""
    run = record.runs[0]
    timing, rounds = run.operations[operation], run.setup.iterations or 1
    if timing.error is not None or timing.deviation is None or rounds < 2:
        return timing.error
    factor = _STUDENT[rounds - 2] if rounds - 1 <= len(_STUDENT) else 1.96 + 2.7 / (rounds - 1)
    return factor * timing.deviation / math.sqrt(rounds) / timing.mean


def flat_rows(space: Space, rows: Sequence[Row]) -> list[dict[str, Any]]:
    """For JSON or CSV. Intervals are fractions."""
    flat = []
    for row in rows:
        record, cells = row.record, dict[str, Any]()
        for name in space.run.operations:
            stack = record.runs[0].operations[name].stack
            cells |= {name: record.metrics[name], f"{name}_interval": interval_of(record, name), f"{name}_stack": stack}
        flat.append(
            {
                **dict(space.scenario(record.candidate)),
                IMPL: record.candidate.values[IMPL],
                "build": row.build,
                "id": record.id if record.id >= 0 else None,
                "source": record.source,
                "clock_mhz": record.clock_mhz,
                **cells,
                **{name: record.metrics.get(name) for name in ("stack", "flash")},
            }
        )
    return flat


def table_of(ranking: Ranking, rows: Sequence[Row], lacking: str) -> Table:
    """`lacking` is why a row that is not in the study was not measured."""
    space, operations = ranking.space, list(ranking.space.run.operations)
    lines: list[Sequence[str] | str] = []
    for row in rows:
        if (title := _section(space, row)) not in lines:
            lines.append(title)
        record, cells = row.record, []
        for name in operations:
            interval = interval_of(record, name)
            cells += [f"{record.metrics[name]:,.0f}", "" if interval is None else f"{100 * interval:.1f}"]
        sizes = [f"{record.metrics[name]:,.0f}" if name in record.metrics else "" for name in ("stack", "flash")]
        lines.append([str(record.candidate.values[IMPL]), *cells, *sizes])
    header = ["", *(text for name in operations for text in (name.capitalize(), "±%")), "Stack", "Flash"]
    notes = [_key(ranking), *_failures(ranking, rows), *([f"Some rows are missing: {lacking}."] if lacking else [])]
    return Table("Cycles and bytes of each implementation", [header], lines, "l" + "r" * (len(header) - 1), notes)


def _section(space: Space, row: Row) -> str:
    candidate, mhz = row.record.candidate, row.record.clock_mhz
    scheme = title_of(int(candidate.values[PARAMETER_SET])) if scheme_of(space) else ""
    parts = [scheme or scenario_text(space.scenario(candidate)), f"{mhz:g} MHz" if mhz else "", _BUILDS[row.build]]
    return ", ".join(filter(None, parts))


def _key(ranking: Ranking) -> str:
    level = ranking.start.values.get("optimize")
    return (
        "Cycles are means, with their 95 % interval over random inputs; it leaves out any error of a simulator. Stack "
        "is the peak of all operations, with any heap. Flash includes the harness. A search tunes only the "
        "implementations near its front."
        + (f" The same settings are {level} and the other knobs' first values." if level else "")
    )


def _failures(ranking: Ranking, rows: Sequence[Row]) -> list[str]:
    shown = {row.record.candidate.values[IMPL] for row in rows}
    failed = {record.candidate.values[IMPL]: record for record in reversed(ranking.records) if not record.ok}
    return [f"{name} failed: {each.status}: {each.detail}." for name, each in failed.items() if name not in shown]
