"""The paper's Table 4, and how overlays that were found compare with it. It never feeds a search."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from dse.pqc.paper.board import cycles_on_board
from dse.pqc.paper.published import DATA, SWITCHES, describes, has_cells, paper_profiles, paper_space
from dse.progress import Progress, silent
from dse.search.cells import clocks_of, nearest_end
from dse.search.overlays import Choice
from dse.search.runner import Runner
from dse.space.candidate import Candidate, Overlay, Value
from dse.space.region import Region
from dse.space.space import Space
from dse.study.front import eligible
from dse.study.record import Record
from dse.study.study import Study
from dse.targets.target import Target

Verdict = Literal["same", "tie", "cannot tell", "different", "untested"]
"""A tie is one on a board. The simulator cannot tell what lies inside its resolution."""
Names = dict[str, tuple[str, ...]]

AUTHORS_GROUPS: Names = {
    "K": ("keccak",),
    "NTT": ("ntt",),
    "MA": ("matacc_cache", "matacc_opt"),
    "DP": ("frombytes", "basemul"),
    "CMA": ("matacc_capture",),
}
"""What Table 4's names stand for in the authors' firmware."""
OUR_GROUPS: Names = {"K": ("keccak",), "NTT": ("ntt",), "MA": ("matacc",), "DP": ("dot",), "CMA": ("capture",)}
"""The groups that do the same work in ours."""
_FURTHER_GROUPS: Names = {"SP": ("sponge",), "CO": ("compress",), "RE": ("reduce",), "NO": ("noise",)}


@dataclass(frozen=True)
class OnBoard:
    """Our best if the authors ran it; or else, of those that they ran, the fastest here."""

    overlay: Overlay
    """In the authors' groups."""
    loss: float
    """Its cycles on their board over those of their own choice, less 1."""


@dataclass(frozen=True)
class Comparison:
    name: str
    """The paper's choice, as Table 4 writes it."""
    overlay: Overlay
    record: Record | None
    verdict: Verdict
    behind: float | None
    """Its cycles over those of the fastest, less 1. Below 0 if the search missed something better."""
    on_board: OnBoard | None


@cache
def published_choices() -> Mapping[tuple[Value, Value, str], str]:
    """Table 4, by parameter set, clock and profile."""
    with (DATA / "itcm_choices.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return {(int(row["parameter_set"]), int(row["clock_mhz"]), row["profile"]): row["overlay"] for row in rows}


def published_choice(parameter_set: Value, clock_mhz: float, profile: str) -> str | None:
    """The overlay that the paper used at any of its clocks: it searched the two ends, and reused those in between."""
    end = nearest_end(clocks_of(Region.parse(paper_space())), clock_mhz)
    return published_choices().get((parameter_set, end, profile))


def is_authors_firmware(space: Space) -> bool:
    """Whether the space has a group that only the authors' tables have."""
    theirs = {group for groups in AUTHORS_GROUPS.values() for group in groups}
    ours = {group for groups in OUR_GROUPS.values() for group in groups}
    return bool(space.itcm.groups.keys() & (theirs - ours))


def short_names(space: Space) -> Names:
    """Table 4's names for this space's groups, and a few more in the same manner."""
    if not has_cells(space):
        return {}
    return AUTHORS_GROUPS if is_authors_firmware(space) else OUR_GROUPS | _FURTHER_GROUPS


def overlay_named(space: Space, name: str) -> Overlay:
    """From Table 4's way of writing it, such as `K+NTT`."""
    return tuple(sorted(group for part in name.split("+") if part for group in short_names(space)[part]))


def name_of(space: Space, overlay: Overlay) -> str:
    return written(overlay, short_names(space))


def written(overlay: Overlay, names: Names) -> str:
    parts, rest = [], set(overlay)
    for short, groups in names.items():
        if rest >= set(groups):
            parts.append(short)
            rest -= set(groups)
    return "+".join([*parts, *sorted(rest)]) or "none"


def answerable(target: Target, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Those that the target can run or look up."""
    space = target.space
    if target.rows is not None:
        rows = set(target.rows)
        return [candidate for candidate in candidates if candidate in rows]
    return [
        candidate
        for candidate in candidates
        if set(candidate.itcm) <= space.itcm.groups.keys() and not space.broken_restriction(candidate)
    ]


def compare_with_paper(
    study: Study, target: Target, choices: Sequence[Choice], progress: Progress = silent
) -> list[Comparison | None]:
    """One for each choice; None where Table 4 has no such cell. The authors' overlays are measured if need be."""
    space = target.space
    names = [_published_for(choice) if has_cells(space) else None for choice in choices]
    theirs = {
        index: Candidate.of(choices[index].cell.base.values, overlay_named(space, name))
        for index, name in enumerate(names)
        if name
    }
    if not theirs:
        return [None] * len(choices)
    runs = {index: _their_runs(target, choices[index]) for index in theirs}
    wanted = [*answerable(target, list(theirs.values())), *(candidate for own in runs.values() for candidate in own)]
    records = Runner(study, target, choices[0].goal.mix, progress).measure(list(dict.fromkeys(wanted)))

    def compared(index: int, name: str) -> Comparison:
        ran = {overlay: records[candidate] for candidate, overlay in runs[index].items()}
        on_board = _on_board(choices[index], name, ran) if ran else None
        return _compare(target, choices[index], name, records.get(theirs[index]), on_board)

    return [compared(index, name) if name else None for index, name in enumerate(names)]


def _published_for(choice: Choice) -> str | None:
    """A profile is known by its knobs, whatever the space calls it."""
    values = choice.cell.base.values
    for profile, switches in paper_profiles().items():
        if choice.cell.clock_mhz and all(values.get(name, 0) == switches.get(name, 0) for name in SWITCHES):
            return published_choice(values["parameter_set"], choice.cell.clock_mhz, profile)
    return None


def _compare(target: Target, choice: Choice, name: str, record: Record | None, on_board: OnBoard | None) -> Comparison:
    verdict: Verdict = "different"
    if not record or not choice.best:
        verdict = "untested"
    elif choice.best.candidate == record.candidate:
        # Agreement means nothing where there was no rival.
        verdict = "same" if len(choice.tried) > 1 else "untested"
    elif choice.is_tied(record) or choice.is_level(record, choice.best):
        verdict = "cannot tell" if target.setup.source == "sim" else "tie"
    return Comparison(name, overlay_named(target.space, name), record, verdict, choice.behind(record), on_board)


def _their_runs(target: Target, choice: Choice) -> dict[Candidate, Overlay]:
    """The cell's candidate for each overlay that the authors ran, as far as the space has the groups.

    None for our library, of which their board says nothing, nor for a replay, which is their board already.
    """
    space, values = target.space, choice.cell.base.values
    if target.rows is not None or (describes(space) and not is_authors_firmware(space)):
        return {}

    def in_own_groups(overlay: Overlay) -> Overlay:
        parts = written(overlay, AUTHORS_GROUPS).split("+") if overlay else []
        return tuple(sorted(group for part in parts for group in short_names(space).get(part, (part,))))

    runs = {Candidate.of(values, in_own_groups(overlay)): overlay for overlay in cycles_on_board(values)}
    return {candidate: runs[candidate] for candidate in answerable(target, list(runs))}


def _on_board(choice: Choice, name: str, ran: Mapping[Overlay, Record]) -> OnBoard | None:
    """`ran` has our records of their overlays."""
    cycles = cycles_on_board(choice.cell.base.values)
    theirs = tuple(sorted(group for part in name.split("+") for group in AUTHORS_GROUPS[part]))
    good = {overlay: record for overlay, record in ran.items() if eligible([record], choice.goal)}
    if not good or not choice.best or theirs not in cycles:
        return None
    best = choice.best.candidate
    ours = min(good, key=lambda overlay: (good[overlay].candidate != best, good[overlay].metrics["cycles"]))
    return OnBoard(ours, cycles[ours] / cycles[theirs] - 1)
