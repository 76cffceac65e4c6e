"""Fronts and single records as plain text that fits a terminal."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from dse.report.words import (
    axis_title,
    brief,
    change_text,
    figure_text,
    goal_text,
    is_stand_in,
    leading_metric,
    scenario_title,
    settings_of,
    unit,
)
from dse.space.candidate import Scenario, scenario_text
from dse.space.space import Space
from dse.study.front import Ranking
from dse.study.record import Record

WIDTH = 80
MAX_TIES = 6
_GAP = "  "
_LEAST_FOR_KNOBS = 28
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def ranking_lines(ranking: Ranking, *, everything: bool = False, width: int = WIDTH) -> Iterator[str]:
    """The front of each scenario; with `everything`, each candidate tried, the front starred."""
    yield from _wrap(f"{ranking.space.name}: {goal_text(ranking)}", width)
    yield from _wrap(f"Source: {ranking.setup.label}", width)
    if not ranking.records:
        yield "No candidate of this study has these settings." if ranking.known else "Nothing was measured yet."
    for scenario in ranking.by_scenario:
        yield ""
        yield from _scenario_lines(ranking, scenario, everything, width)
    failures = Counter(str(record.status) for record in ranking.records if not record.ok)
    if failures:
        causes = ", ".join(f"{count} {status}" for status, count in failures.most_common())
        hint = "" if everything else " (dse front --all gives each cause)"
        yield ""
        yield from _wrap(f"Failed: {causes}{hint}", width)


def record_lines(space: Space, record: Record, width: int = WIDTH) -> Iterator[str]:
    setup = record.runs[0].setup
    knobs = [scenario_text(space.scenario(record.candidate)), *(settings_of(space, record) or ["baseline"])]
    yield from _wrap(f"{space.name}: {' '.join(filter(None, knobs))}", width)
    conditions = [setup.label, setup.toolchain, setup.iterations and f"{setup.iterations} iterations"]
    yield from _wrap(f"Source: {'; '.join(map(str, filter(None, conditions)))}", width)
    if record.detail or not record.ok:
        yield from _wrap(f"{'Note' if record.ok else record.status}: {record.detail}", width)
    timings = record.runs[0].operations if record.ok else {}
    statistics = [
        name
        for name in ("min", "median", "max", "deviation", "stack")
        if any(getattr(timing, name) is not None for timing in timings.values())
    ]
    if timings:
        rows = [["cycles", "mean", *(f"{name} (B)" if name == "stack" else name for name in statistics)]]
        for name, timing in timings.items():
            figures = [record.metrics[name], *(getattr(timing, statistic) for statistic in statistics)]
            rows.append([name, *("" if value is None else f"{value:,.0f}" for value in figures)])
        yield ""
        yield from aligned(rows, left=1)
    totals = [
        [name, figure_text(name, value), unit(space, name)]
        for name, value in record.metrics.items()
        if name.removesuffix("_max") not in timings
    ]
    if totals:
        yield ""
        yield from (f"{line} {row[2]}" for line, row in zip(aligned([r[:2] for r in totals], 1), totals, strict=True))


def _scenario_lines(ranking: Ranking, scenario: Scenario, everything: bool, width: int) -> Iterator[str]:
    tried, front = ranking.by_scenario[scenario], ranking.fronts[scenario]
    misses = [] if front else ranking.nearest_misses(scenario)
    if front:
        summary = f"{len(front)} on the front{' (*)' if everything else ''}, of {len(tried)} tried"
    elif misses:
        summary = f"none of {len(tried)} tried meets the limits{'' if everything else '; the nearest misses'}"
    else:
        summary = f"none of {len(tried)} tried gave {', '.join(ranking.goal.metrics)}"
    yield from _wrap(f"{scenario_title(ranking.space, scenario)}: {summary}", width)
    # When nothing worked, the first cause is all that there is to show.
    shown = tried if everything else front or misses or tried[:1]
    yield from _table(ranking, shown, {record.id for record in front} if everything else set(), width)


def _table(ranking: Ranking, records: Sequence[Record], starred: set[int], width: int) -> Iterator[str]:
    space = ranking.space
    settings = [settings_of(space, record) for record in records]
    common = [text for text in settings[0] if all(text in others for others in settings)] if len(records) > 1 else []
    front = {record.id for record in ranking.front}
    tails = []
    for record, own in zip(records, settings, strict=True):
        differing = " ".join(brief(space, text) for text in own if text not in common)
        tail = [differing or ("(no other)" if common else "(baseline)")]
        if not record.ok:
            tail.append(f"{record.status}: {record.detail}")
        elif record.id in front and record.noise and (ties := [str(tie.id) for tie in ranking.ties(record)]):
            more = f" and {len(ties) - MAX_TIES} more" if len(ties) > MAX_TIES else ""
            tail.append(f"ties with {', '.join(ties[:MAX_TIES])}{more}")
        tails.append(tail)
    yield from _laid_out(_columns(ranking, records, starred), [["knobs that differ"], *tails], width)
    if common:
        yield from _wrap(f"In every row: {' '.join(brief(space, text) for text in common)}", width)
    yield from _wrap(_change_note(ranking, records), width)


def _columns(ranking: Ranking, records: Sequence[Record], starred: set[int]) -> list[list[str]]:
    """Each column as its heading, then its cells. One with nothing to say is left out."""
    columns = [["id", *(f"{'*' if record.id in starred else ''}{record.id}" for record in records)]]
    for metric in ranking.goal.metrics:
        cells = [figure_text(metric, r.metrics[metric]) if metric in r.metrics else "" for r in records]
        columns.append([axis_title(ranking.space, metric), *cells])
        if metric == leading_metric(ranking):
            columns.append(["change", *(_change(ranking, record, metric) for record in records)])
    columns.append(["spread", *(f"{r.spread:.3%}" if r.ok and len(r.runs) > 1 else "" for r in records)])
    return [column for column in columns if any(column[1:])]


def _change(ranking: Ranking, record: Record, metric: str) -> str:
    baseline = ranking.baseline(record)
    if not record.ok or baseline is None or metric not in record.metrics:
        return ""
    return change_text(record.metrics[metric], baseline.metrics.get(metric))


def _change_note(ranking: Ranking, records: Sequence[Record]) -> str:
    space = ranking.space
    baselines = [ranking.baseline(record) for record in records if record.ok]
    clock = " at the same clock" if space.clock_knob else ""
    if not any(baselines):
        return f"No change is quoted: the baseline has no good run{clock}." if baselines else ""
    note = f"Change is from the baseline{clock}"
    if stand_ins := sorted({str(record.id) for record in baselines if record and is_stand_in(space, record)}):
        note += f"; where that was not measured, from the search's start (id {', '.join(stand_ins)})"
    return f"{note}{'' if all(baselines) else '; it is blank where there is none'}."


def _laid_out(columns: list[list[str]], tails: list[list[str]], width: int) -> Iterator[str]:
    """Figures in columns, with free text beside them; as room runs out, under them; at last, with no columns."""
    rows = [list(row) for row in zip(*columns, strict=True)]
    lines = aligned(rows)
    indent = len(lines[0]) + len(_GAP)
    if width - indent >= _LEAST_FOR_KNOBS:
        for line, tail in zip(lines, tails, strict=True):
            first, *rest = (part for text in tail for part in _wrap(text, width - indent, indent=""))
            yield f"{line}{_GAP}{first}"
            yield from (" " * indent + part for part in rest)
        return
    fits = len(lines[0]) <= width
    if fits:
        yield lines[0]
    for line, row, tail in zip(lines[1:], rows[1:], tails[1:], strict=True):
        named = "; ".join(f"{head} {cell}" for head, cell in zip(rows[0], row, strict=True) if cell)
        yield from [line] if fits else _wrap(named, width)
        yield from (f"      {part}" for text in tail for part in _wrap(text, width - 6, indent=""))


def aligned(rows: Sequence[Sequence[str]], left: int = 0) -> list[str]:
    """The first `left` columns are aligned left, and the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        _GAP.join(cell.ljust(widths[i]) if i < left else cell.rjust(widths[i]) for i, cell in enumerate(row))
        for row in rows
    ]


def _wrap(text: str, width: int, indent: str = "  ") -> list[str]:
    # A firmware's output must not steer the terminal.
    text = _CONTROL.sub(" ", text)
    text = text.replace(" functions)", "\0functions)")  # Keeps a count with its noun.
    # A long overlay may break after each +. The tab marks those places, and is dropped where no break falls.
    words = [word.replace("+", "+\t") if len(word) > width - len(indent) else word for word in text.split(" ")]
    lines = textwrap.wrap(
        " ".join(words),
        width,
        subsequent_indent=indent,
        break_on_hyphens=False,
        expand_tabs=False,
        replace_whitespace=False,
    )
    return [line.replace("\t", "").replace("\0", " ") for line in lines]
