"""The rule that a pick makes no operation's worst case worse than the baseline's."""

from dse.space.goal import Goal
from dse.space.limits import Limit
from dse.space.space import Space
from dse.study.record import Record


def worst_case_limits(space: Space, goal: Goal, baseline: Record, resolution: float) -> list[Limit]:
    """There is none for a goal that does not count time, for an operation whose deadline the goal states, or for the
    harness, whose operations trade time with each other by design.
    """
    if space.run.protocol == "framed" or not any(map(space.is_timing, goal.objectives)):
        return []
    limited = (space.metric(limit.metric) for limit in goal.limits if not limit.is_implied)
    stated = {metric.operation for metric in limited if metric.is_peak}
    names = [f"{operation}_max" for operation in space.run.operations if operation not in stated]
    return [Limit(name, "<=", baseline.metrics[name] * (1 + resolution)) for name in names if name in baseline.metrics]


def worsened(space: Space, goal: Goal, record: Record, baseline: Record | None, resolution: float) -> list[str]:
    """The metrics in which it breaks the rule."""
    limits = worst_case_limits(space, goal, baseline, resolution) if baseline else []
    return [limit.metric for limit in limits if not limit.allows(record.metrics.get(limit.metric, 0))]
