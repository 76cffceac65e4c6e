"""A comparison of two candidates as plain text."""

from collections.abc import Iterator

from dse.build.demangle import demangled
from dse.report.comparison import Comparison, Step
from dse.report.energy import energy_caveat
from dse.report.terms import meaning
from dse.report.text import WIDTH, aligned, printable, wrapped
from dse.report.words import axis_title, change_text, difference_text, figure_text
from dse.space.power import ENERGY

_STEP_METRICS = ("cycles", "latency", "ram", "stack", "flash", "itcm_bytes", "dtcm_bytes")


def comparison_lines(comparison: Comparison, width: int = WIDTH) -> Iterator[str]:
    pair = (comparison.first, comparison.second)
    yield f"{comparison.space.name}: from id {pair[0].id} to id {pair[1].id}"
    labels = [record.runs[0].setup.label for record in pair]
    sources = [f"id {record.id} is {label}" for record, label in zip(pair, labels, strict=True)]
    yield from wrapped(f"Source: {labels[0] if labels[0] == labels[1] else '; '.join(sources)}", width)
    for record in pair:
        if record.detail or not record.ok:
            yield from wrapped(f"id {record.id}: {'note' if record.ok else record.status}: {record.detail}", width)
    parts = [_knobs(comparison), *(part(comparison, width) for part in (_files, _placements, _metrics, _steps))]
    for part in filter(None, map(list, parts)):
        yield from ("", *part)


def _ids(comparison: Comparison) -> list[str]:
    return [f"id {comparison.first.id}", f"id {comparison.second.id}"]


def _knobs(comparison: Comparison) -> list[str]:
    rows = [[name, *(printable(str(value)) or '""' for value in pair)] for name, pair in comparison.knobs.items()]
    return aligned([["knob", *_ids(comparison)], *rows], left=1) if rows else ["No knob differs."]


def _files(comparison: Comparison, width: int) -> Iterator[str]:
    if names := comparison.files:
        yield from wrapped(f"Other flags or another profile: {', '.join(names)}", width)


def _placements(comparison: Comparison, width: int) -> Iterator[str]:
    for memory, lists in (("ITCM", comparison.functions), ("DTCM", comparison.variables)):
        for name, symbols in zip(_ids(comparison), lists, strict=True):
            if symbols:
                yield from wrapped(f"In {memory} only in {name}: {', '.join(demangled(symbols).values())}", width)
    orders = (comparison.first.candidate.order, comparison.second.candidate.order)
    for name, order in zip(_ids(comparison), orders, strict=True):
        if order and orders[0] != orders[1]:
            yield from wrapped(f"First in flash in {name}: {', '.join(demangled(order).values())}", width)


def _metrics(comparison: Comparison, width: int) -> Iterator[str]:
    space, rows = comparison.space, []
    both_worked = comparison.first.ok and comparison.second.ok
    for metric, (was, now) in comparison.metrics.items():
        defined = space.metric(metric)
        if defined.statistic != "mean" and defined.operation in comparison.metrics and not space.run.rates:
            continue
        # For the mix's own operations, their cold cycles say it all.
        if defined.is_cold and not defined.is_estimate and defined.operation not in comparison.mix:
            continue
        if not both_worked and None in (was, now):
            continue
        figures = ["" if value is None else figure_text(defined, value) for value in (was, now)]
        changes = (
            ["", ""] if was is None or now is None else [difference_text(defined, now - was), change_text(now, was)]
        )
        rows.append([axis_title(space, metric), *figures, *changes])
    if not rows:
        yield "No figure differs." if both_worked else "A candidate that failed has no cycles to compare."
        return
    yield from aligned([["metric", *_ids(comparison), "difference", "change"], *rows], left=1)
    yield from wrapped(f"cycles is {meaning(space, comparison.mix, 'cycles')}.", width)
    if any(space.metric(name).is_estimate for name in comparison.metrics):
        yield from wrapped(energy_caveat(space, (comparison.first, comparison.second)), width)


def _steps(comparison: Comparison, width: int) -> Iterator[str]:
    steps, (first, second) = comparison.steps, _ids(comparison)
    if steps:
        # Latency says the same as cycles unless the clock differs.
        same_clock = comparison.first.clock_mhz == comparison.second.clock_mhz
        moved = [name for name in _STEP_METRICS if name == "cycles" or any(step.changes.get(name) for step in steps)]
        metrics = [name for name in moved if not (name == "latency" and same_clock)]
        estimated = [ENERGY] * (
            comparison.space.metric(ENERGY).is_estimate and any(s.changes.get(ENERGY) for s in steps)
        )
        header = ["difference", *metrics, *(f"{name} (estimated)" for name in estimated)]
        metrics += estimated
        rows = [[printable(s.name) + " *" * s.on_second, *(_change(comparison, s, m) for m in metrics)] for s in steps]
        yield f"What each difference buys, made alone to {first}; sizes in bytes:"
        table = [header, *rows]
        if estimated and max(map(len, aligned(table, left=1))) > width:
            table = [row[:-1] for row in table]
        yield from aligned(table, left=1)
    if any(step.on_second for step in steps):
        yield from wrapped(f"* has no result alone in {first}, so this is what it adds to the rest of {second}.", width)
    if len(steps) > 1:
        yield "Differences act on each other, so these need not add up."
    if comparison.unmeasured:
        cause = comparison.obstacle or "alone they break a restriction, cannot act, or fail"
        yield from wrapped(f"Not measured alone: {', '.join(comparison.unmeasured)}; {cause}.", width)


def _change(comparison: Comparison, step: Step, metric: str) -> str:
    if metric not in step.changes:
        return ""
    share = change_text(step.after.metrics[metric], step.before.metrics[metric])
    defined = comparison.space.metric(metric)
    return share if share and defined.is_timing else difference_text(defined, step.changes[metric])
