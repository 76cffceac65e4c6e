"""Fronts and single records as plain text that fits a terminal."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import chain

from dse.report.account import account_sentences
from dse.report.commands import export_command, front_command, search_command
from dse.report.energy import energy_caveat, goal_caveat, unestimated
from dse.report.evidence import hit_its_cap, thin_evidence
from dse.report.front_table import FRONT_MARK, PICK_MARK, record_rows, shared_settings, shown_metrics
from dse.report.overlay_table import Letters, letters_for, overlay_rows
from dse.report.remarks import REMARKS, goal_notes, measured_note, run_warnings, slow_clock
from dse.report.terms import clock_words, meaning, pick_rule
from dse.report.text import WIDTH, aligned, command_lines, printable, wrapped
from dse.report.words import (
    figure_text,
    goal_text,
    ids_text,
    is_stand_in,
    listed,
    scenario_title,
    sentence,
    settings_of,
    terse,
    unit,
    version_notes,
)
from dse.space.candidate import Scenario, scenario_text
from dse.space.metric import Metric
from dse.space.space import Space
from dse.study.front import Ranking
from dse.study.record import Record

HEIGHT = 57
"""Leaves a search's own notes room within 70 lines."""
CHOICES = (5, 4, 3)
"""How many points a scenario shows: the first of these that fits the height."""
MAX_REMARKS = 3
"""Of each kind, unless all is asked for."""

Shown = Mapping[Scenario, Sequence[Record]]


def ranking_lines(ranking: Ranking, *, full: bool = False, everything: bool = False, width: int = WIDTH) -> list[str]:
    """Each scenario's main choices; with `full`, its whole front; with `everything`, each candidate tried."""
    if everything:
        return list(_page(ranking, ranking.by_scenario, {}, width, full=True, everything=True))
    for most in CHOICES:
        main = _shown(ranking, most)
        letters = letters_for(ranking, chain(*main.values()))
        if len(lines := list(_page(ranking, main, letters, width, full=False, everything=False))) <= HEIGHT:
            break
    if not full:
        return lines
    # The main choices come first, so that their overlays keep their letters.
    whole = _shown(ranking, None)
    letters = letters_for(ranking, chain(*main.values(), *whole.values()))
    return list(_page(ranking, whole, letters, width, full=True, everything=False))


def evidence_lines(ranking: Ranking, width: int = WIDTH) -> list[str]:
    """If no search was after this ranking: how thin its evidence is, and the search that fills it."""
    if not (text := thin_evidence(ranking)):
        return []
    return [*wrapped(f"{text} This looks for them:", width), f"  {printable(search_command(ranking))}"]


def record_lines(space: Space, record: Record, width: int = WIDTH) -> Iterator[str]:
    setup = record.runs[0].setup
    knobs = [scenario_text(space.scenario(record.candidate)), *(settings_of(space, record) or ["baseline"])]
    yield from wrapped(f"{space.name}: {' '.join(filter(None, knobs))}", width)
    conditions = [setup.label, setup.toolchain, setup.iterations and f"{setup.iterations} iterations"]
    yield from wrapped(f"Source: {'; '.join(map(str, filter(None, conditions)))}", width)
    if record.detail or not record.ok:
        yield from wrapped(f"{'Note' if record.ok else record.status}: {record.detail}", width)
    yield from _calls_lines(space, record, width)
    totals = [
        [metric.name, figure_text(metric, record.metrics[metric.name]), unit(space, metric.name)]
        for metric in sorted(map(space.metric, record.metrics), key=_rank_in_totals)
        if not metric.operation
    ]
    if totals:
        yield ""
        yield from (f"{line} {row[2]}" for line, row in zip(aligned([r[:2] for r in totals], 1), totals, strict=True))
    if caveat := energy_caveat(space, [record]):
        yield from ("", *wrapped(caveat, width))


def _calls_lines(space: Space, record: Record, width: int) -> Iterator[str]:
    """Each operation's statistics, without a column that is empty or only repeats another."""
    if not (timings := record.runs[0].operations if record.ok else {}):
        return
    figures = {name: asdict(timing) | {"mean": record.metrics[name]} for name, timing in timings.items()}
    for metric, name in space.cold_metrics.items():
        figures.get(name, {})["cold"] = record.metrics.get(metric)
    repeats = {"own": "mean", "p99": "max"}
    columns = [
        key
        for key in ("mean", "own", "min", "median", "p99", "max", "calls", "response", "deviation", "stack", "cold")
        if any(row.get(key) not in (None, row.get(repeats.get(key, ""))) for row in figures.values())
    ]
    rows = [["cycles", *(f"{key} (B)" if key == "stack" else key for key in columns)]]
    rows += [
        [name, *("" if row.get(k) is None else f"{row[k]:,.0f}" for k in columns)] for name, row in figures.items()
    ]
    lines = list(aligned(rows, left=1))
    if len(lines[0]) > width and len(rows) < len(columns):
        lines = list(aligned(list(map(list, zip(*rows, strict=True))), left=1))
    yield from ("", *lines)
    if "calls" in columns:
        yield "max is the worst seen in that many calls, not a bound."


def _rank_in_totals(metric: Metric) -> tuple[bool, bool]:
    """Cycles and time, then sizes, then the rest."""
    return metric.name not in ("cycles", "latency"), not metric.is_size


def _shown(ranking: Ranking, most: int | None) -> Shown:
    # When nothing worked, the first cause is all that there is to show.
    return {
        scenario: (ranking.choices(scenario, most) if most else ranking.offered[scenario])
        if front
        else ranking.nearest_misses(scenario) or ranking.by_scenario[scenario][:1]
        for scenario, front in ranking.fronts.items()
    }


def _page(
    ranking: Ranking, shown: Shown, letters: Letters, width: int, *, full: bool, everything: bool
) -> Iterator[str]:
    records = [record for own in shown.values() for record in own]
    yield from wrapped(f"{ranking.space.name}: {goal_text(ranking)}", width)
    yield from wrapped(f"Source: {ranking.setup.label}", width)
    yield from wrapped(caveat, width) if (caveat := goal_caveat(ranking)) else ()
    if not records:
        yield "No candidate of this study has these settings." if ranking.known else "Nothing was measured yet."
    yield from wrapped(" ".join(_explanations(ranking, [record for record in records if record.ok])), width, indent="")
    if ranking.front:
        yield from wrapped(f"Pick ({PICK_MARK}): {pick_rule(ranking)}.", width)
    parts = [
        *(_scenario_lines(ranking, scenario, own, letters, width, everything) for scenario, own in shown.items()),
        overlay_rows(ranking, records, letters, width, full=full) if letters else (),
        _why(ranking, width, full=full) if not everything else (),
        (line for note in _notes(ranking, records, full, everything) for line in wrapped(note, width)),
        evidence_lines(ranking, width),
        command_lines(steps, width) if (steps := _next_steps(ranking, full)) else (),
    ]
    for part in filter(None, map(list, parts)):
        yield from ("", *part)


def _why(ranking: Ranking, width: int, *, full: bool) -> Iterator[str]:
    for pick in ranking.picks.values() if full else filter(None, [_main_pick(ranking)]):
        if sentences := account_sentences(ranking, pick):
            yield from wrapped(f"Why id {pick.id}? {' '.join(sentences)}", width)


def _main_pick(ranking: Ranking) -> Record | None:
    return ranking.picks.get(ranking.space.scenario(ranking.start)) or next(iter(ranking.picks.values()), None)


def _explanations(ranking: Ranking, good: Sequence[Record]) -> Iterator[str]:
    if not good:
        return
    space, goal = ranking.space, ranking.goal
    # Beside one operation's cycles, the time of the whole mix would puzzle.
    is_unexplained = "latency" in shown_metrics(ranking) and "cycles" not in goal.metrics
    for metric in dict.fromkeys([*goal.metrics, *["latency"] * is_unexplained]):
        clock = clock_words(good) if metric in (ranking.leading, "latency") and space.is_timing(metric) else ""
        if text := meaning(space, goal.mix, metric):
            yield f"{metric} is {', '.join(filter(None, [text, clock]))}."
    by_unit: dict[str, list[str]] = {}
    for metric in shown_metrics(ranking):
        by_unit.setdefault(unit(space, metric), []).append(metric)
    units = [
        f"{'sizes' if name == 'bytes' else listed(metrics)} in {name.removesuffix(', estimated')}"
        for name, metrics in by_unit.items()
        if name not in ("", "cycles")
    ]
    if units:
        yield f"Units: {', '.join(units)}."
    yield _change_note(ranking, good)
    if any(terse(space, text) != text for record in good for text in settings_of(space, record)):
        yield "A knob with no value is 1."


def _change_note(ranking: Ranking, good: Sequence[Record]) -> str:
    space, baselines = ranking.space, [ranking.baseline(record) for record in good]
    clock = " at the same clock" if space.clock_knob else ""
    if not any(baselines):
        return f"No change is quoted: the baseline has no good run{clock}."
    note = f"Change is from the baseline{clock}"
    if stand_ins := sorted({record.id for record in baselines if record and is_stand_in(space, record)}):
        note += f"; where that was not measured, from the search's start ({ids_text(stand_ins)})"
    return f"{note}{'' if all(baselines) else '; it is blank where there is none'}."


def _scenario_lines(
    ranking: Ranking, scenario: Scenario, records: Sequence[Record], letters: Letters, width: int, everything: bool
) -> Iterator[str]:
    tried, front = len(ranking.by_scenario[scenario]), len(ranking.fronts[scenario])
    if front:
        shown = len({record.id for record in records} & {point.id for point in ranking.fronts[scenario]})
        count = f"{shown} of {front}" if shown < front else front
        summary = f"{count} on the front{f' ({FRONT_MARK})' if everything else ''}, {tried:,} tried"
    elif not ranking.allowed[scenario]:
        summary = f"the restrictions forbid all {tried:,} tried"
    elif ranking.nearest_misses(scenario):
        summary = f"none of {tried:,} tried meets the limits{'' if everything else '; the nearest misses'}"
    else:
        summary = f"none of {tried:,} tried gave {', '.join(ranking.goal.metrics)}"
    if shared := shared_settings(ranking, records, letters):
        summary += f"; every row has {' '.join(shared)}"
    yield from wrapped(f"{scenario_title(ranking.space, scenario)}: {summary}", width)
    yield from record_rows(ranking, records, letters, width, starred=everything)


def _notes(ranking: Ranking, shown: Sequence[Record], full: bool, everything: bool) -> Iterator[str]:
    """Each distinct remark once, with its ids; the picks' come first."""
    ordered = (*ranking.picks.values(), *shown, *ranking.front)
    records = {record.id: record for record in ordered if record.ok}
    front = {record.id for own in ranking.offered.values() for record in own}
    yield from (f"Warning: {text}" for text in run_warnings(ranking))
    for remark in REMARKS:
        found, kinds = dict[str, list[int]](), dict[str, Hashable]()
        for record in records.values():
            if (record.id in front or not everything) and (text := remark(ranking, record)):
                found.setdefault(text, []).append(record.id)
                kinds[text] = remark is measured_note and tuple((n.kind, n.subject) for n in record.runs[0].notes)
        kept = list(found) if full else _foremost(kinds)
        yield from (f"Note: {ids_text(found[text])}: {text}" for text in kept)
        if others := [number for text, ids in found.items() if text not in kept for number in ids]:
            yield f"Note: {ids_text(others)}: more such notes are in --full"
    yield from unestimated(ranking)
    yield from map(sentence, goal_notes(ranking))
    yield from map(sentence, version_notes(ranking))
    if ranking.front and hit_its_cap(ranking):
        yield "The search stopped at its cap of trials, so more may still move the front."
    if failures := Counter(str(record.status) for record in ranking.records if not record.ok):
        causes = ", ".join(f"{count} {status}" for status, count in failures.most_common())
        yield f"Failed: {causes}{'' if everything else ' (dse front --all gives each cause)'}"


def _foremost(kinds: Mapping[str, Hashable]) -> list[str]:
    """The first few texts, and then the first of each other kind."""
    kept = list(kinds)[:MAX_REMARKS]
    for text, kind in kinds.items():
        if len(kept) < 2 * MAX_REMARKS and all(kind != kinds[other] for other in kept):
            kept.append(text)
    return kept


def _next_steps(ranking: Ranking, full: bool) -> list[tuple[str, str]]:
    if not ranking.folder or not ranking.front:
        return []
    steps = [] if full else [("Every point", f"{front_command(ranking)} --full")]
    objectives = ranking.goal.objectives

    def ranked_by(new: str, old: str) -> str:
        changed = tuple(new if name == old else name for name in objectives)
        return front_command(replace(ranking, goal=replace(ranking.goal, objectives=changed)))

    picks = ranking.picks.values()
    if "cycles" in objectives and "latency" not in objectives and any(slow_clock(ranking, pick) for pick in picks):
        steps.append(("By time", ranked_by("latency", "cycles")))
    if "ram" in objectives and "device_ram" not in objectives and "device_ram" in ranking.front[0].metrics:
        steps.append(("With the stack", ranked_by("device_ram", "ram")))
    if ranking.has_other_sources:
        steps.append(("Before an export, catch up", search_command(ranking)))
    elif ranking.setup.target != "replay" and not ranking.is_superseded and (pick := _main_pick(ranking)):
        steps.append(("Export a pick", export_command(ranking, pick.id)))
    return steps
