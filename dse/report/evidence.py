"""Whether a ranking asks for something that the study's searches looked for."""

import math
from collections.abc import Mapping

from dse.notes import Note
from dse.report.effects import knob_effects
from dse.report.words import counted, listed
from dse.space.candidate import scenario_text
from dse.space.goal import Goal
from dse.space.limits import Limit
from dse.space.power import ENERGY
from dse.space.region import Region
from dse.study.front import Ranking, eligible, pareto
from dse.study.header import Search


def thin_evidence(ranking: Ranking) -> str:
    """How thin the evidence for these fronts is; empty if a search was after them."""
    searches = own_searches(ranking)
    gaps = [_gaps(ranking, search) for search in reversed(searches)]
    if not searches or not all(gaps) or ranking.is_superseded:
        return ""
    fewest = min(gaps, key=len)
    return f"Thin evidence: {'; '.join(fewest)}. Better points may exist."


def notes_beside_evidence(ranking: Ranking) -> list[str]:
    """The ranking's notes, without the one that `thin_evidence` says better."""
    return ranking.goal.warnings(ranking.space) if thin_evidence(ranking) else list(ranking.notes)


def own_searches(ranking: Ranking) -> list[Search]:
    return [search for search in ranking.searches if search.target == ranking.setup.target]


def was_cut_short(reason: Note | None) -> bool:
    """Whether a search's reason for stopping is a cap on its trials."""
    return reason is not None and reason.kind in ("stop.capped", "stop.spent")


def hit_its_cap(ranking: Ranking) -> bool:
    """Whether, in some scenario of the ranking, the last search was cut short."""
    reasons = {name: reason for search in own_searches(ranking) for name, reason in search.stopped.items()}
    return any(was_cut_short(reasons.get(scenario_text(scenario))) for scenario in ranking.by_scenario)


def tried_everything(search: Search) -> bool:
    to_the_end = search.sampler == "grid" and search.trials is None
    reasons = search.stopped.values()
    return bool(reasons) and all(to_the_end or reason.kind == "stop.all_tried" for reason in reasons)


def _gaps(ranking: Ranking, search: Search) -> list[str]:
    """What the ranking asks for and this search did not."""
    space, goal = ranking.space, ranking.goal
    aim, region = Goal.parse(space, search.objective, search.limits, search.mix), Region.parse(space, search.settings)
    lifted = [limit for limit in aim.limits if not any(_implies(ours, limit) for ours in goal.limits)]
    gaps = [f"the search kept within {listed(map(str, lifted))}"] if lifted else []
    if _reaches_beyond(ranking, search):
        gaps.append(f"the search for {search.objective} kept to {' '.join(search.settings)}")
    if tried_everything(search):
        return gaps if ranking.records else [*gaps, "no candidate has these settings"]
    # An upper bound on a searched objective only cuts the searched front short.
    asked = [*goal.objectives, *(limit.metric for limit in goal.limits if limit not in aim.limits)]
    if ENERGY in aim.objectives:  # The least energy is the longest life.
        asked = [ENERGY if metric in space.estimates else metric for metric in asked]
    gaps += [_unsearched(ranking, metric) for metric in dict.fromkeys(asked) if metric not in aim.objectives]
    if any(map(space.is_timing, goal.metrics)) and not _same_proportions(goal.mix, aim.mix):
        gaps.append(f"all {counted(len(ranking.known), 'candidate')} were chosen for another mix ({aim.mix_text})")
    if narrowed := _narrowed_from(ranking, region, aim):
        scenarios = set(ranking.region.scenarios())
        total = sum(space.scenario(record.candidate) in scenarios for record in ranking.known)
        inside = f"only {len(ranking.records):,}" if ranking.records else "none"
        gaps.append(f"{inside} of {counted(total, 'candidate')} had {' '.join(narrowed)}")
    return gaps


def _reaches_beyond(ranking: Ranking, search: Search) -> bool:
    """Whether the ranking has candidates that lie outside every search with this one's goal."""
    goal = (search.objective, search.limits, search.mix)
    settings = {other.settings for other in own_searches(ranking) if (other.objective, other.limits, other.mix) == goal}
    if () in settings:
        return False
    regions = [Region.parse(ranking.space, each) for each in settings]
    return any(all(record.candidate not in region for region in regions) for record in ranking.records)


def _unsearched(ranking: Ranking, metric: str) -> str:
    """Names the setting of the best record in that metric that lowers it most, if that was seldom tried."""
    space, good = ranking.space, [record for record in ranking.records if record.ok and metric in record.metrics]
    text = f"none of {counted(len(ranking.records), 'candidate')} was chosen for {metric}"
    leader = min(good, key=lambda record: record.metrics[metric]).candidate.values if good else {}
    own = [effect for effect in knob_effects(space, good) if leader.get(effect.knob) == effect.value]
    effects = [effect for effect in own if effect.changes.get(metric, (0, 0, 0))[1] < 0]
    for best in sorted(effects, key=lambda effect: effect.changes[metric][1])[:1]:
        having = sum(record.candidate.values[best.knob] == best.value for record in good)
        if having < len(good) / 4:
            text += f", and {best.setting}, which lowers it most, is in only {having:,}"
    return text


def _narrowed_from(ranking: Ranking, searched: Region, aim: Goal) -> list[str]:
    """The ranking's `--set` texts, if they put points on its fronts that the search was not after."""
    space = ranking.space
    settings = [text for text in ranking.region.settings if text not in searched.settings]
    if not settings or not ranking.records:
        return settings
    for scenario, records in ranking.by_scenario.items():
        inside = [r for r in ranking.known if r.candidate in searched and space.scenario(r.candidate) == scenario]
        sought = {record.id for record in pareto(space, inside, aim)}
        if not eligible(records, aim) or any(record.id not in sought for record in pareto(space, records, aim)):
            return settings
    return []


def _implies(ours: Limit, theirs: Limit) -> bool:
    return ours == theirs or (
        (ours.metric, ours.in_microseconds) == (theirs.metric, theirs.in_microseconds)
        and ours.relation[0] in (theirs.relation[0], "=")
        and theirs.allows(ours.bound)
    )


def _same_proportions(one: Mapping[str, float], other: Mapping[str, float]) -> bool:
    scale = sum(one.values()) / sum(other.values())
    return one.keys() == other.keys() and all(math.isclose(one[name], scale * other[name]) for name in one)
