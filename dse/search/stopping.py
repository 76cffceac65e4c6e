"""When a search without `--trials` ends."""

from collections.abc import Sequence

from dse.search.gain import Standing
from dse.search.plan import MAX_TRIALS
from dse.space.goal import Goal
from dse.space.space import Space
from dse.study.front import eligible, pareto
from dse.study.record import Record

STILL = 0.001
"""A gain below this share does not count as moving the front."""
PATIENCE = 6
REPLAY_PATIENCE = 30
"""A row of a table costs nothing."""
PLAIN_PATIENCE = 60


def most_trials(sampler: str, opening: int, candidates: int) -> int:
    """A front that keeps creeping must still end."""
    if sampler == "guided":
        return max(7 * opening // 2, 90)
    return min(candidates, MAX_TRIALS) if sampler == "grid" else 300


def stillness(space: Space, goal: Goal, records: Sequence[Record], opening: int, patience: int) -> str:
    """The reason to stop, if the last `patience` records after the opening left the front where it was."""
    earlier, recent = records[:-patience], records[-patience:]
    standing = Standing(space, goal, (record.metrics for record in pareto(space, earlier, goal)))
    if len(earlier) < opening or any(standing.gain_of(record.metrics) > STILL for record in eligible(recent, goal)):
        return ""
    return f"the last {patience} trials moved the front by less than {STILL:.1%}"
