"""How figures, units and sources are written, so that every table and plot agrees."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import PackageNotFoundError, version

from dse.build.demangle import demangled
from dse.space.candidate import DTCM, ITCM, PLACEMENTS, Scenario, scenario_text
from dse.space.goal import Goal
from dse.space.metric import Metric
from dse.space.space import Space
from dse.study.front import Ranking
from dse.study.record import Record

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
"""From Okabe and Ito's palette, which colour-blind readers can tell apart."""
MAX_NAMED_FUNCTIONS = 3
MAX_IDS = 8
MAX_RATIO = 10
"""A reference that is this many times smaller is too near zero for a percentage to say anything."""


def unit(space: Space, metric: str) -> str:
    defined = space.metric(metric)
    return f"{defined.unit}, estimated" if defined.is_estimate else defined.unit


def axis_title(space: Space, metric: str) -> str:
    return metric if unit(space, metric) in (metric, "") else f"{metric} ({unit(space, metric)})"


def figure_text(metric: Metric, value: float) -> str:
    if metric.unit == "%" and metric.is_time:
        return f"{value:,.2f}" if value >= 1 else f"{value:.3g}"
    if not metric.is_time:
        return f"{value:,.0f}" if value == int(value) or abs(value) >= 1000 else f"{value:.4g}"
    return f"{value:,.4f}" if value >= 0.1 else f"{value:.6f}"


def difference_text(metric: Metric, difference: float) -> str:
    return f"{'+' if difference > 0 else '-'}{figure_text(metric, abs(difference))}" if difference else "0"


def change_text(value: float, reference: float | None) -> str:
    """The change from a reference in percent, or nothing where there is none to quote."""
    if value == reference:
        return "0"
    return f"{value / reference - 1:+.2%}" if reference and value < MAX_RATIO * reference else ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def ids_text(ids: Sequence[int]) -> str:
    more = f" and {len(ids) - MAX_IDS:,} more" if len(ids) > MAX_IDS else ""
    return f"id {', '.join(map(str, ids[:MAX_IDS]))}{more}"


def sentence(text: str) -> str:
    """With a capital, unless it starts with a name from the space or the firmware."""
    is_plain = text.split()[0] in ("it", "at", "the", "this", "not", "chip", "simulator:")
    return f"{text[0].upper() if is_plain else text[0]}{text[1:]}."


def scenario_title(space: Space, scenario: Scenario) -> str:
    return scenario_text(scenario) or space.name


def settings_of(space: Space, record: Record) -> list[str]:
    """What differs from the baseline, as `--set` takes it."""
    return [f"{name}={value}" for name, value in space.changes(record.as_built(space)).items()]


def brief(space: Space, setting: str) -> str:
    """A setting for a table. A placement of many single symbols names its groups, and counts the rest."""
    name, _, value = setting.partition("=")
    groups = [
        part for part in value.split("+") if part in {ITCM: space.itcm.groups, DTCM: space.dtcm.groups}.get(name, ())
    ]
    singles = len(value.split("+")) - len(groups)
    if name not in PLACEMENTS:
        return setting
    if singles <= MAX_NAMED_FUNCTIONS:
        return f"{name}={'+'.join(demangled(value.split('+')).values())}"
    rest = f"({singles} {'variables' if name == DTCM else 'functions'})"
    return f"{name}={'+'.join([*groups, rest])}"


def terse(space: Space, setting: str) -> str:
    """A switch that is on goes by its name alone."""
    name, _, value = setting.partition("=")
    return name if value == "1" and name in space.knobs and space.knobs[name].is_switch else setting


def rigs_of(record: Record) -> str:
    return ", ".join(dict.fromkeys(run.rig for run in record.runs))


def is_stand_in(space: Space, baseline: Record) -> bool:
    """Whether a record that changes are quoted against is only where a narrowed search started."""
    return baseline.candidate != space.baseline_of(baseline.candidate)


def usual_mix(space: Space) -> Mapping[str, float]:
    return Goal.parse(space).mix


def goal_text(ranking: Ranking) -> str:
    return "; ".join([f"least {listed(ranking.goal.objectives)}", *goal_conditions(ranking)])


def goal_conditions(ranking: Ranking) -> list[str]:
    """Whichever of limits, mix and settings are not the default."""
    goal, parts = ranking.goal, []
    if limits := dict.fromkeys("every period" if each.is_implied else str(each) for each in goal.limits):
        parts.append(f"within {', '.join(limits)}")
    if goal.mix != usual_mix(ranking.space):
        parts.append(f"mix {goal.mix_text}")
    if ranking.region.settings:
        parts.append(f"only {' '.join(ranking.region.settings)}")
    return parts


def version_notes(ranking: Ranking) -> list[str]:
    """Whether the study was renewed, or needs to be."""
    (shown, newest), notes = ranking.versions, []
    if ranking.is_superseded:
        notes.append(f"this is version {shown} of the study, from before --renew; today's is version {newest}")
    elif shown > 1:
        notes.append(f"this is version {shown} of the study; --version {shown - 1} shows the one before --renew")
    if ranking.changed_since:
        notes.append(f"{ranking.changed_since} changed since these were measured; dse search --renew catches up")
    return notes


def dse_version() -> str:
    try:
        return version("cortex-dse")
    except PackageNotFoundError:
        return "(not installed)"
