"""How figures, units and sources are written, so that every table and plot agrees."""

from collections.abc import Mapping
from importlib.metadata import PackageNotFoundError, version

from dse.space.candidate import ITCM, Scenario, scenario_text
from dse.space.goal import Goal
from dse.space.space import Space
from dse.study.front import Ranking
from dse.study.record import Record

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
"""From Okabe and Ito's palette, which colour-blind readers can tell apart."""
MAX_NAMED_FUNCTIONS = 3


def unit(space: Space, metric: str) -> str:
    if metric in space.run.metrics:
        return space.run.metrics[metric].unit
    if metric == "latency":
        return "ms"
    return "cycles" if space.is_timing(metric) else "bytes"


def axis_title(space: Space, metric: str) -> str:
    return metric if unit(space, metric) in (metric, "") else f"{metric} ({unit(space, metric)})"


def figure_text(metric: str, value: float) -> str:
    if metric != "latency":
        return f"{value:,.0f}" if value == int(value) or abs(value) >= 1000 else f"{value:.4g}"
    return f"{value:,.4f}" if value >= 0.1 else f"{value:.6f}"


def change_text(value: float, reference: float | None) -> str:
    """The change from a reference in percent, or nothing where there is none to quote."""
    if value == reference:
        return "0"
    return f"{value / reference - 1:+.2%}" if reference else ""


def scenario_title(space: Space, scenario: Scenario) -> str:
    return scenario_text(scenario) or space.name


def settings_of(space: Space, record: Record) -> list[str]:
    """What differs from the baseline, as `--set` takes it."""
    return [f"{name}={value}" for name, value in space.changes(record.candidate).items()]


def brief(space: Space, setting: str) -> str:
    """A setting for a table. An overlay of many single functions names its groups, and counts the rest."""
    name, _, value = setting.partition("=")
    groups = [part for part in value.split("+") if part in space.itcm.groups]
    functions = len(value.split("+")) - len(groups)
    if name != ITCM or functions <= MAX_NAMED_FUNCTIONS:
        return setting
    return f"{ITCM}={'+'.join([*groups, f'({functions} functions)'])}"


def rigs_of(record: Record) -> str:
    return ", ".join(dict.fromkeys(run.rig for run in record.runs))


def leading_metric(ranking: Ranking) -> str:
    """The objective whose change is quoted when there is room for only one."""
    objectives = ranking.goal.objectives
    return next((name for name in objectives if ranking.space.is_timing(name)), objectives[0])


def is_stand_in(space: Space, baseline: Record) -> bool:
    """Whether a record that changes are quoted against is only where a narrowed search started."""
    return baseline.candidate != space.baseline_of(baseline.candidate)


def usual_mix(space: Space) -> Mapping[str, float]:
    return Goal.parse(space).mix


def goal_text(ranking: Ranking) -> str:
    """The objectives, and whichever of limits, mix and settings are not the default."""
    goal = ranking.goal
    parts = [f"least {', '.join(goal.objectives)}"]
    if goal.limits:
        parts.append(f"within {', '.join(map(str, goal.limits))}")
    if goal.mix != usual_mix(ranking.space):
        parts.append(f"mix {goal.mix_text}")
    if ranking.region.settings:
        parts.append(f"only {' '.join(ranking.region.settings)}")
    return "; ".join(parts)


def dse_version() -> str:
    try:
        return version("cortex-dse")
    except PackageNotFoundError:
        return "(not installed)"
