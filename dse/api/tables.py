"""Commands that fill a table of measurements."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dse.api.arguments import checked
from dse.api.targets import DEFAULT_SPACE, open_target
from dse.progress import Progress, silent

if TYPE_CHECKING:
    from dse.pqc.tables import Table
    from dse.study.study import Study
    from dse.targets.target import Target

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Tables:
    heading: str
    """Whose firmware ran, and where."""
    tables: Sequence[Table]
    """As they are printed."""
    rows: list[dict[str, Any]]
    """The same figures, as `--json` gives them."""
    ok: bool
    """Whether any candidate gave a figure."""
    source: str = ""
    """Of the figures, in a word or two."""
    for_print: Sequence[Table] = ()
    """In place of `tables`, if a page needs another layout."""


@checked
def overlays(
    space: str | Path = DEFAULT_SPACE,
    *,
    settings: Sequence[str] = (),
    profiles: Sequence[str] = (),
    limits: Sequence[str] = (),
    mix: str | None = None,
    trials: int | None = None,
    study: str | Path | None = None,
    target: str = "sim",
    renew: bool = False,
    storage: str | None = None,
    toolchain: str | None = None,
    iterations: int | None = None,
    workers: int | None = None,
    probe: str | None = None,
    port: str | None = None,
    yes: bool = False,
    progress: Progress = silent,
) -> Tables:
    """Find the best ITCM overlay for each scenario, clock and profile."""
    from dse.pqc.paper.choices import compare_with_paper
    from dse.pqc.paper.grid import grid_rows, grid_table, heading, noise_of, printed_table
    from dse.search.cells import cells_of
    from dse.search.overlays import DEFAULT_TRIALS, find_overlays
    from dse.search.pipeline import check_goal
    from dse.search.single import region_on
    from dse.space.goal import Goal
    from dse.targets.measurement import SOURCE_WORDS
    from dse.targets.target import TargetOptions

    with open_target(space, TargetOptions(target, toolchain, iterations, workers, probe, port, yes)) as opened:
        known = opened.space
        goal = Goal.parse(known, "cycles", limits, mix)
        region = region_on(opened, settings)
        check_goal(opened, region, goal)
        names = [name.strip() for text in profiles for name in text.split(",")]
        sets_clock = any(known.knob_name(text.partition("=")[0]) == known.clock_knob for text in settings)
        cells = cells_of(region, names, every_clock=sets_clock)
        for warning in goal.warnings(known):
            log.warning("%s", warning)
        with _study_for(opened, study, storage, "overlays", renew=renew) as joined:
            choices = find_overlays(
                joined,
                opened,
                region,
                goal,
                cells,
                trials=DEFAULT_TRIALS if trials is None else trials,
                noise=noise_of(known, opened.setup),
                progress=progress,
            )
            findings = list(zip(choices, compare_with_paper(joined, opened, choices, progress), strict=True))
    found, setup = any(choice.best for choice in choices), opened.setup
    shown, printed = (table(known, setup, findings) for table in (grid_table, printed_table))
    return Tables(
        heading(known, setup), [shown], grid_rows(findings, setup), found, SOURCE_WORDS[setup.source], [printed]
    )


@checked
def reproduce(
    space: str | Path = "paper",
    *,
    settings: Sequence[str] = (),
    limits: Sequence[str] = (),
    mix: str | None = None,
    study: str | Path | None = None,
    target: str = "sim",
    renew: bool = False,
    storage: str | None = None,
    toolchain: str | None = None,
    iterations: int | None = None,
    workers: int | None = None,
    probe: str | None = None,
    port: str | None = None,
    yes: bool = False,
    progress: Progress = silent,
) -> Tables:
    """Measure the paper's matrix, and set its tables beside ours. `limits` and `mix` apply to the roles."""
    from dse.pqc.paper.comparison import reproduction_rows, reproduction_tables
    from dse.pqc.paper.grid import heading
    from dse.pqc.paper.matrix import matrix_of, reproduce_paper
    from dse.pqc.paper.published import CREDIT
    from dse.pqc.paper.roles import roles_of
    from dse.search.pipeline import check_goal
    from dse.space.goal import Goal
    from dse.space.region import Region
    from dse.targets.measurement import SOURCE_WORDS
    from dse.targets.target import TargetOptions

    with open_target(space, TargetOptions(target, toolchain, iterations, workers, probe, port, yes)) as opened:
        region = Region.parse(opened.space, settings)
        cases = matrix_of(region)
        check_goal(opened, region, Goal.parse(opened.space, "cycles", limits, mix))
        roles = roles_of(opened.space, limits, mix)
        with _study_for(opened, study, storage, "reproduce", renew=renew) as joined:
            done = reproduce_paper(joined, opened, region, cases, progress)
    failures = {record.candidate: record for record in done.ours.records.values() if not record.ok}
    for record in failures.values():
        log.warning("%s: %s: %s", record.candidate, record.status, record.detail)
    sides = f"Ours: {heading(opened.space, opened.setup)} Paper: the authors' firmware on their board ({CREDIT})."
    found = any(record.ok for record in done.ours.records.values())
    return Tables(
        sides,
        reproduction_tables(done, roles),
        reproduction_rows(done, roles, opened.setup),
        found,
        f"ours {SOURCE_WORDS[opened.setup.source]}",
    )


def _study_for(
    target: Target, folder: str | Path | None, storage: str | None, command: str, *, renew: bool
) -> AbstractContextManager[Study]:
    """Replay has no work to resume, so it keeps a study only if asked to."""
    from dse.study.folder import default_folder, join_study, study_in_memory

    if folder is None and storage is None and target.rows is not None:
        return nullcontext(study_in_memory(target))
    return join_study(target, folder or default_folder(target, f"-{command}"), storage, renew=renew)
