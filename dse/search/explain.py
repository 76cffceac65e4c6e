"""After a search: one more simulated run of each main point and its baseline, for the report to explain them by."""

from dse.build.builder import Builder
from dse.build.failure import CandidateFailure
from dse.errors import DseError
from dse.placement.recording import record
from dse.placement.use import contents_of, time_by_function
from dse.space.candidate import DTCM, ITCM
from dse.space.readings import means_of
from dse.study.accounts import Accounts, Use, run_key
from dse.study.front import Ranking
from dse.study.study import Study
from dse.targets.image_target import ImageTarget
from dse.targets.measurement import Measurement

MOST_POINTS = 16
"""Of each scenario."""


def explain_front(study: Study, target: ImageTarget, ranking: Ranking) -> None:
    points = [point for scenario in ranking.picks for point in ranking.choices(scenario, MOST_POINTS)]
    records = [*points, *filter(None, map(ranking.baseline, points))]
    runs = {run_key(ranking.space, record.runs[0]): record.runs[0] for record in records}
    due = {key: run for key, run in runs.items() if key not in study.version.accounts.uses}
    if uses := dict(zip(due, target.pool.map(_use_of, list(due.values())), strict=True)):
        study.note_accounts(Accounts(uses={key: use for key, use in uses.items() if use}))


def _use_of(builder: Builder, run: Measurement) -> Use | None:
    """None if the firmware times itself in a way that a recording does not show."""
    space = builder.space
    try:
        recording = record(builder, run.candidate, run.operations, rounds=1)
    except (CandidateFailure, DseError):
        return None
    areas = {name: area for name, area in ((ITCM, space.device.itcm), (DTCM, space.device.dtcm)) if area}
    memories = {
        name: (area.size, contents_of(area, recording.image, recording.run.usage)) for name, area in areas.items()
    }
    return Use(time_by_function(recording, means_of(run, space.run.rates)), memories)
