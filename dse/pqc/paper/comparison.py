"""A reproduction as tables, ours beside the authors'."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from dse.pqc.paper.choices import overlay_named
from dse.pqc.paper.dialect import OPERATIONS
from dse.pqc.paper.matrix import BALANCED, BASELINE, LEAST_SAVING, OPEN, SINGLE, SWEEP, Case, Reproduction, Side
from dse.pqc.paper.roles import LEAN_SLACK, Pick, pick
from dse.pqc.tables import Table
from dse.space.goal import Goal
from dse.targets.measurement import Setup

Column = Callable[[Side, Case], str]
"""The text of one case, asked of each side."""


def reproduction_tables(done: Reproduction, roles: Mapping[str, Goal]) -> list[Table]:
    def varied(part: str) -> list[Case]:
        return [case for case in done.select(part, done.ends) if case.name != BASELINE]

    cycles = {name: _column(Side.metric, name, ",.0f") for name in (*OPERATIONS, "ram")}
    savings = {name: _column(Side.saving, name, "z.2%") for name in OPERATIONS}
    savings["ram"] = _column(Side.extra, "ram", "+,.0f")
    times = {name: _column(Side.milliseconds, name, ".3f") for name in OPERATIONS}
    saved = "cycles saved, and bytes of RAM added, against each side's own baseline"
    balanced = done.select(SWEEP, done.ends, BALANCED)
    opened = (
        'H(pk)+ITCM is cached_hpk with the overlay of the "isolated" profile; the authors never ran it. '
        "A+capture is cached_a with K+CMA; their figures for it are from their overlay search."
    )
    return [
        _paired(done, "Baseline: cycles, and bytes of RAM", done.select(SINGLE, name=BASELINE), cycles, by_clock=True),
        _paired(done, f"Each knob alone: {saved}", varied(SINGLE), savings),
        _paired(done, f"The six profiles, each with the paper's overlay: {saved}", varied(SWEEP), savings),
        _paired(
            done,
            f"The balanced profile ({BALANCED}): milliseconds, and bytes of auxiliary state",
            balanced,
            times | {"aux": _column(Side.metric, "aux", ",.0f")},
            by_clock=True,
            notes=_headline(done, balanced),
        ),
        _paired(
            done,
            "Clock sweep: milliseconds of the balanced profile, and the profile with the least sum",
            done.select(SWEEP, name=BALANCED),
            times | {"fastest": lambda side, case: _fastest(done, side, case)},
            by_clock=True,
        ),
        _repay_table(done),
        _roles_table(done, roles),
        _paired(done, f"Two candidates that the paper leaves open: {saved}", varied(OPEN), savings, notes=[opened]),
    ]


def reproduction_rows(done: Reproduction, roles: Mapping[str, Goal], setup: Setup) -> list[dict[str, Any]]:
    """One for each case, for JSON or CSV. The authors' figures start with `paper_`; savings are fractions."""
    best_for: dict[tuple[bool, Case], list[str]] = {}
    for side, cases, (role, goal) in itertools.product((done.ours, done.theirs), _contenders(done), roles.items()):
        if chosen := pick(side, cases, goal):
            best_for.setdefault((side is done.ours, chosen.case), []).append(role)

    def figures(side: Side, case: Case) -> dict[str, Any]:
        repay = {f"{use}_to_repay": side.uses_to_repay(case, "keygen", use) for use in OPERATIONS[1:]}
        repay["encaps_to_repay_prepare"] = side.uses_to_repay(case, "prepare", "encaps")
        return {
            "status": str(side.records[case].status) if case in side.records else "not_measured",
            "itcm": list(overlay_named(side.space, case.overlay)),
            **{name: side.metric(case, name) for name in (*OPERATIONS, "ram", "aux")},
            **{f"{name}_ms": side.milliseconds(case, name) for name in OPERATIONS},
            **{f"{name}_saving": side.saving(case, name) for name in OPERATIONS},
            **{name: "never" if uses == math.inf else uses for name, uses in repay.items()},
            "best_for": best_for.get((side is done.ours, case), []),
        }

    return [
        {
            "part": case.part,
            "parameter_set": case.parameter_set,
            "clock_mhz": case.clock_mhz,
            "profile": case.name,
            "source": setup.source,
            "rig": setup.model,
            **figures(done.ours, case),
            **{f"paper_{name}": value for name, value in figures(done.theirs, case).items() if "prepare" not in name},
        }
        for case in done.cases
    ]


def _column(figure: Callable[[Side, Case, str], float | None], name: str, form: str) -> Column:
    def text(side: Side, case: Case) -> str:
        value = figure(side, case, name)
        if value is not None:
            return format(value, form)
        return "failed" if case in side.records and not side.records[case].ok else "-"

    return text


def _paired(
    done: Reproduction,
    title: str,
    cases: Iterable[Case],
    columns: Mapping[str, Column],
    *,
    by_clock: bool = False,
    notes: Sequence[str] = (),
) -> Table:
    """A row for each case, named by its clock or else by its name, and each column once for each side."""
    rows: list[Sequence[str] | str] = []
    for section, group in itertools.groupby(cases, lambda case: _section(case, with_clock=not by_clock)):
        rows.append(section)
        for case in group:
            cells = [column(side, case) for column in columns.values() for side in (done.ours, done.theirs)]
            rows.append([f"{case.clock_mhz:g} MHz" if by_clock else case.name, *cells])
    header = [["", *(text for name in columns for text in (name, ""))], ["", *["ours", "paper"] * len(columns)]]
    return Table(title, header, rows, "l" + "r" * 2 * len(columns), notes)


def _section(case: Case, *, with_clock: bool = True) -> str:
    return f"ML-KEM-{case.parameter_set}" + (f", {case.clock_mhz:g} MHz" if with_clock else "")


def _headline(done: Reproduction, balanced: Sequence[Case]) -> list[str]:
    notes = []
    for label, side in (("Ours", done.ours), ("The paper's", done.theirs)):
        encaps, decaps = (
            [saving for case in balanced if (saving := side.saving(case, name)) is not None] for name in OPERATIONS[1:]
        )
        if encaps and decaps:
            notes.append(
                f"{label} saves up to {100 * max(encaps):.1f} % of encaps and {100 * max(decaps):.1f} % of decaps."
            )
    return notes


def _fastest(done: Reproduction, side: Side, like: Case) -> str:
    rivals = [case for case in done.select(SWEEP, [like.clock_mhz]) if case.parameter_set == like.parameter_set]
    cycles = {case.name: total for case in rivals if (total := side.metric(case, "cycles"))}
    fastest = min(cycles, key=cycles.__getitem__, default="-")
    return "balanced" if fastest == BALANCED else fastest


def _repay_table(done: Reproduction) -> Table:
    def uses(cost: str, use: str) -> Column:
        def text(side: Side, case: Case) -> str:
            count = side.uses_to_repay(case, cost, use)
            return "-" if count is None else "never" if count == math.inf else f"{count:,}"

        return text

    columns = {
        "keygen": _column(Side.extra, "keygen", "+,.0f"),
        "encaps": uses("keygen", "encaps"),
        "decaps": uses("keygen", "decaps"),
        "received": uses("prepare", "encaps"),
    }
    note = (
        "keygen: its extra cycles. encaps, decaps: how many of them save that much (never: each saves under "
        f"{LEAST_SAVING:.1%}). received: how many encapsulations repay deriving the caches from a received key, "
        "which the authors did not measure."
    )
    cases = [case for cases in _contenders(done) for case in cases if case.has_caches]
    return _paired(done, "How many uses of a key repay its caches", cases, columns, notes=[note])


def _contenders(done: Reproduction) -> list[list[Case]]:
    """Each parameter set's cases at the fastest clock, with the baseline once."""
    cases = [
        case
        for case in done.cases
        if case.clock_mhz == done.ends[-1] and (case.name != BASELINE or case.part == SINGLE)
    ]
    return [list(group) for _, group in itertools.groupby(cases, lambda case: case.parameter_set)]


def _roles_table(done: Reproduction, roles: Mapping[str, Goal]) -> Table:
    def cells(chosen: Pick | None) -> list[str]:
        if chosen is None:
            return ["-", "", ""]
        return [chosen.case.name, f"{chosen.milliseconds:.3f}", "" if chosen.ram is None else f"{chosen.ram:+,.0f}"]

    rows: list[Sequence[str] | str] = []
    for cases in _contenders(done):
        rows.append(_section(cases[0]))
        for role, goal in roles.items():
            fastest, leanest = (
                [cell for side in (done.ours, done.theirs) for cell in cells(pick(side, cases, goal, slack))]
                for slack in (0, LEAN_SLACK)
            )
            rows += [[role, *fastest], *([["  leaner", *leanest]] if leanest != fastest else [])]
    meanings = [f"{role}: {', '.join([goal.mix_text, *map(str, goal.limits)])}" for role, goal in roles.items()]
    notes = [
        f"{'; '.join(meanings)}.",
        f"A tie goes to less RAM; leaner is the least RAM within {LEAN_SLACK:.0%} of the fastest. The paper's column "
        "applies the same rules to the authors' figures. A role without keygen takes its caches as given.",
    ]
    header = [["", "ours", "ms", "ram", "paper", "ms", "ram"]]
    return Table("The best configuration for each role", header, rows, "llrrlrr", notes)
