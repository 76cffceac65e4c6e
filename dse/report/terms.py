"""What the metrics, the clock and the pick mean, in plain words."""

from collections.abc import Iterable, Mapping

from dse.space.space import Space
from dse.study.choices import PICK_WINDOW
from dse.study.front import Ranking, is_blind_to_clocks
from dse.study.record import Record


def mix_words(mix: Mapping[str, float]) -> str:
    return " + ".join(name if weight == 1 else f"{weight:,.12g} x {name}" for name, weight in mix.items())


def meaning(space: Space, mix: Mapping[str, float], metric: str) -> str:
    """Completes "`metric` is ..."."""
    words = space.metric(metric).meaning
    return words.replace("{mix}", mix_words(mix)) if isinstance(words, str) else words(mix)


def clock_words(records: Iterable[Record]) -> str:
    """Such as "at 216 MHz"; empty if no clock is known."""
    clocks = sorted({record.clock_mhz for record in records if record.clock_mhz})
    if len(clocks) > 1:
        return f"at clocks from {clocks[0]:g} to {clocks[-1]:g} MHz"
    return f"at {clocks[0]:g} MHz" if clocks else ""


def pick_rule(ranking: Ranking) -> str:
    """Completes "the pick is ..."."""
    is_bound = any(map(ranking.worsened, ranking.front)) and not any(map(ranking.worsened, ranking.picks.values()))
    return _by_objectives(ranking) + ", of those with no worst case beyond the baseline's" * is_bound


def _by_objectives(ranking: Ranking) -> str:
    objectives = ranking.goal.objectives
    least = f"the least {' x '.join(objectives)}"
    if is_blind_to_clocks(ranking.space, ranking.goal) and len({r.clock_mhz for r in ranking.records if r.ok}) > 1:
        return f"{least} / clock within {PICK_WINDOW:.0%} of the best {ranking.leading}"
    return least if len(objectives) == 1 else f"{least} within {PICK_WINDOW:.0%} of the best {ranking.leading}"
