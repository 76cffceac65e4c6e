"""The paper's Table 4, and how overlays that were found compare with it. It never feeds a search."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from dse.pqc.paper.board import OnBoard, on_their_board
from dse.pqc.paper.published import DATA, SWITCHES, describes, has_cells, paper_profiles, paper_space
from dse.progress import Progress, silent
from dse.search.cells import clocks_of, nearest_end
from dse.search.overlays import Choice
from dse.search.runner import Runner
from dse.space.candidate import Candidate, Overlay, Value
from dse.space.region import Region
from dse.space.space import Space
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
class Comparison:
    name: str
    """The paper's choice, as Table 4 writes it."""
    overlay: Overlay
    record: Record | None
    verdict: Verdict
    behind: float | None
    """Its cycles over those of the fastest, less 1. Below 0 if the search missed something better."""
    on_board: OnBoard | None = None
    """Of our best; or if the authors did not run that, of the fastest here that they did."""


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
    """One for each choice; None where Table 4 has no such cell. The paper's overlay is measured if need be."""
    space = target.space
    names = [_published_for(choice) if has_cells(space) else None for choice in choices]
    theirs = {
        index: Candidate.of(choices[index].cell.base.values, overlay_named(space, name))
        for index, name in enumerate(names)
        if name
    }
    if not theirs:
        return [None] * len(choices)
    records = Runner(study, target, choices[0].goal.mix, progress).measure(answerable(target, list(theirs.values())))
    return [
        _compare(target, choice, name, records.get(theirs[index])) if name else None
        for index, (choice, name) in enumerate(zip(choices, names, strict=True))
    ]


def _published_for(choice: Choice) -> str | None:
    """A profile is known by its knobs, whatever the space calls it."""
    values = choice.cell.base.values
    for profile, switches in paper_profiles().items():
        if choice.cell.clock_mhz and all(values.get(name, 0) == switches.get(name, 0) for name in SWITCHES):
            return published_choice(values["parameter_set"], choice.cell.clock_mhz, profile)
    return None


def _compare(target: Target, choice: Choice, name: str, record: Record | None) -> Comparison:
    verdict: Verdict = "different"
    if not record or not choice.best:
        verdict = "untested"
    elif choice.best.candidate == record.candidate:
        # Agreement means nothing where there was no rival.
        verdict = "same" if len(choice.tried) > 1 else "untested"
    elif choice.is_tied(record) or choice.is_level(record, choice.best):
        verdict = "cannot tell" if target.setup.source == "sim" else "tie"
    space = target.space
    # Their board says nothing of our library, and a replay is their board already.
    is_their_code = target.rows is None and (is_authors_firmware(space) or not describes(space))
    on_board = _on_board(space, choice, name) if is_their_code else None
    return Comparison(name, overlay_named(space, name), record, verdict, choice.behind(record), on_board)


def _on_board(space: Space, choice: Choice, theirs: str) -> OnBoard | None:
    def in_their_groups(name: str) -> Overlay:
        parts = () if name == "none" else name.split("+")
        return tuple(sorted(group for part in parts for group in AUTHORS_GROUPS.get(part, (part,))))

    records = filter(None, [choice.best, *choice.ranked])
    preferred = [in_their_groups(name_of(space, record.candidate.itcm)) for record in records]
    return on_their_board(choice.cell.base.values, preferred, in_their_groups(theirs))
