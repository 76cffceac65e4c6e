"""Overlays that were found, set out as the paper's Table 4. A space of other firmware gets the grid alone."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, get_args

from dse.paths import shipped_spaces
from dse.pqc.paper.choices import AUTHORS_GROUPS, Comparison, Verdict, name_of, short_names, written
from dse.pqc.paper.dialect import FIXED_SEED_NOISE, OPERATIONS, TRNG_NOISE, board_noise
from dse.pqc.paper.published import has_cells
from dse.pqc.schemes import PARAMETER_SET, title_of
from dse.pqc.tables import Table
from dse.search.overlays import Choice, Noise
from dse.space.candidate import scenario_text
from dse.space.space import Space
from dse.targets.measurement import Setup

Finding = tuple[Choice, Comparison | None]

_PRINTED = {
    "best": "Best",
    "gain": "Gain",
    "paper": "Paper",
    "behind": "Behind",
    "match": "Verdict",
    "board": "On board",
    "loses": "Loss",
    "reuse": "Reuse",
}


def heading(space: Space, setup: Setup) -> str:
    """Whose firmware ran, and where."""
    if setup.source == "replay":
        return f"{setup.label[0].upper()}{setup.label[1:]}."
    owner = "Our firmware, not the authors'" if space.path in shipped_spaces().values() else "Your firmware"
    return f"{owner} ({space.path.name}, {setup.toolchain}), {setup.label}."


def noise_of(space: Space, setup: Setup) -> Noise | None:
    """What separates two overlays that tie."""
    if setup.source == "sim":
        return lambda _: setup.resolution
    return board_noise if has_cells(space) else None


def grid_rows(findings: Sequence[Finding], setup: Setup) -> list[dict[str, Any]]:
    """One for each cell, for JSON or CSV. Margins and costs are fractions."""
    rows = []
    for choice, paper in findings:
        best = choice.best
        rows.append(
            {
                **dict(choice.cell.scenario),
                "clock_mhz": choice.cell.clock_mhz,
                "profile": choice.cell.profile,
                "itcm": list(best.candidate.itcm) if best else None,
                "fastest": list(choice.fastest.candidate.itcm) if choice.fastest else None,
                "ties": [list(record.candidate.itcm) for record in choice.ties],
                "cycles": best.metrics["cycles"] if best else None,
                "source": setup.source,
                "rig": setup.model,
                "itcm_bytes": best.metrics.get("itcm_bytes") if best else None,
                "compared": len(choice.ranked),
                "failed": sum(not record.ok for record in choice.tried.values()),
                "margin": choice.margin,
                "gain": _gain(choice),
                "reuse_cost": choice.reuse_cost,
                "paper": list(paper.overlay) if paper else None,
                "verdict": paper.verdict if paper else None,
                "paper_behind": paper.behind if paper else None,
                "board_itcm": list(paper.on_board.overlay) if paper and paper.on_board else None,
                "board_loss": paper.on_board.loss if paper and paper.on_board else None,
            }
        )
    return rows


def _figures(space: Space) -> dict[str, Callable[[Choice, Comparison | None], str]]:
    """What is printed of a cell, by its label."""

    def fastest(choice: Choice, _: Comparison | None) -> str:
        return (
            name_of(space, choice.fastest.candidate.itcm)
            if choice.fastest and choice.fastest is not choice.best
            else ""
        )

    return {
        "best": lambda choice, _: name_of(space, choice.best.candidate.itcm) if choice.best else _why_none(choice),
        "fastest": fastest,
        "paper": lambda _, paper: paper.name if paper else "",
        "match": lambda _, paper: paper.verdict if paper else "",
        "behind": lambda _, paper: _percent(paper.behind) if paper and paper.verdict != "same" else "",
        "board": lambda _, paper: written(paper.on_board.overlay, AUTHORS_GROUPS) if paper and paper.on_board else "",
        "loses": lambda _, paper: _percent(paper.on_board.loss) if paper and paper.on_board else "",
        "margin": lambda choice, _: _percent(choice.margin),
        "gain": lambda choice, _: _percent(_gain(choice)),
        "reuse": lambda choice, _: _percent(choice.reuse_cost),
        "among": lambda choice, _: str(len(choice.ranked)),
    }


def grid_table(space: Space, setup: Setup, findings: Sequence[Finding]) -> Table:
    """For a terminal: a column for each profile."""
    profiles = list(dict.fromkeys(choice.cell.profile for choice, _ in findings))
    sections: dict[str, dict[str, Finding]] = {}
    for choice, paper in findings:
        sections.setdefault(_section(choice, scenario_text(choice.cell.scenario)), {})[choice.cell.profile] = (
            choice,
            paper,
        )
    rows: list[Sequence[str] | str] = []
    for title, cells in sections.items():
        rows += [title] if title else []
        for label, text in _figures(space).items():
            if any(texts := [text(*cells[profile]) if profile in cells else "" for profile in profiles]):
                rows.append([label, *texts])
    labels = {row[0] for row in rows if not isinstance(row, str)}
    notes = [_key({label: label for label in labels}), *_notes(space, setup, findings)]
    title = f"The ITCM overlay with the fewest cycles for {_aim(findings)}"
    fold = 9 if len(profiles) > 3 else 22
    return Table(title, [["", *profiles]], rows, "l" * (len(profiles) + 1), list(filter(None, notes)), fold)


def printed_table(space: Space, setup: Setup, findings: Sequence[Finding]) -> Table:
    """For a page: a row for each cell."""
    figures = _figures(space)
    columns = {label: title for label, title in _PRINTED.items() if any(figures[label](*each) for each in findings)}
    rows: list[Sequence[str] | str] = []
    for choice, paper in findings:
        values = choice.cell.base.values
        scenario = title_of(int(values[PARAMETER_SET])) if has_cells(space) else scenario_text(choice.cell.scenario)
        if (title := _section(choice, scenario)) and title not in rows:
            rows.append(title)
        rows.append([choice.cell.profile, *(figures[label](choice, paper) for label in columns)])
    notes = [f"Cycles are for {_aim(findings)}.", _key(columns), *_notes(space, setup, findings)]
    align = "l" + "".join("r" if label in ("gain", "behind", "loses", "reuse") else "l" for label in columns)
    return Table("Best ITCM overlays", [["Profile", *columns.values()]], rows, align, list(filter(None, notes)), 14)


def _section(choice: Choice, scenario: str) -> str:
    return ", ".join(filter(None, [scenario, f"{choice.cell.clock_mhz:g} MHz" if choice.cell.clock_mhz else ""]))


def _aim(findings: Sequence[Finding]) -> str:
    goal = findings[0][0].goal
    mix = " + ".join(name if weight == 1 else f"{weight:g} {name}" for name, weight in goal.mix.items())
    return mix + (f", with {', '.join(map(str, goal.limits))}" if goal.limits else "")


def _gain(choice: Choice) -> float | None:
    """The share of cycles that the fastest saves against an empty ITCM."""
    empty = choice.tried.get(())
    if not choice.fastest or not empty or not empty.ok:
        return None
    return 1 - choice.fastest.metrics["cycles"] / empty.metrics["cycles"]


def _why_none(choice: Choice) -> str:
    if not choice.tried:
        return "(no row)"
    return "(limits)" if any(record.ok for record in choice.tried.values()) else "(failed)"


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.3%}"


def _key(titles: Mapping[str, str]) -> str:
    """`titles` are those of the labels that are shown."""
    meanings = {
        "fastest": "it cannot be told from an empty ITCM, so it is not the best",
        "behind": "how much slower the paper's choice is than the fastest",
        "board": "our best, or if the authors did not run that, our fastest of those that they did",
        "loses": "how much slower that was than their choice, measured on their board with their firmware",
        "margin": "how much slower the runner-up is",
        "gain": "what the fastest saves against an empty ITCM",
        "reuse": "how much slower the best overlay of the nearer end of the clock range is here",
        "among": "the overlays compared, which are those that ran correctly and met the limits",
    }
    key = "; ".join(f"{titles[label]}: {meaning}" for label, meaning in meanings.items() if label in titles)
    return key and f"{key}."


def _notes(space: Space, setup: Setup, findings: Sequence[Finding]) -> list[str]:
    choices = [choice for choice, _ in findings]
    compared = [(choice, paper) for choice, paper in findings if paper]
    shown = [paper.overlay for _, paper in compared] + [c.best.candidate.itcm for c in choices if c.best]
    shown += [choice.fastest.candidate.itcm for choice in choices if choice.fastest]
    used = {part for overlay in shown for part in name_of(space, overlay).split("+")}
    legend = [f"{short} = {'+'.join(groups)}" for short, groups in short_names(space).items() if short in used]
    notes = [f"{', '.join(legend)}." if legend else ""]
    failures = Counter(str(r.status) for choice in choices for r in choice.tried.values() if not r.ok)
    if failures:
        notes.append(f"Left out: {', '.join(f'{count} {status}' for status, count in failures.most_common())}.")
    if setup.source == "sim":
        notes.append(
            f"The simulator cannot tell overlays within {setup.resolution:.1%} apart, nor such a gain from none."
        )
    elif has_cells(space):
        notes.append(
            f"A tie is within {FIXED_SEED_NOISE:.2%}, or {TRNG_NOISE:.2%} with trng: "
            "that much separates two runs on the authors' board."
        )
    if not compared:
        return notes
    verdicts = Counter(paper.verdict for _, paper in compared)
    counts = [f"{verdicts[word]} {word}" for word in get_args(Verdict) if verdicts[word]]
    notes.append(f"Against the paper's Table 4: {', '.join(counts)}.")
    goal = choices[0].goal
    if goal.limits or goal.mix != dict.fromkeys(OPERATIONS, 1):
        notes.append(f"The paper chose for {' + '.join(OPERATIONS)}, with no limit.")
    if inner := [(choice, paper) for choice, paper in compared if choice.end]:
        costs = [paper.behind for choice, paper in inner if paper.behind is not None and choice.margin is not None]
        cost = f"the reused overlay is up to {max(costs):.3%} behind" if costs else "nothing here shows what that costs"
        notes.append(f"The paper searched only 24 and 216 MHz, and reused the first up to 120 MHz: in between, {cost}.")
    return notes
