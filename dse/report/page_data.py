"""All that the report shows, as JSON for its scripts."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from importlib.metadata import version
from typing import Any

from dse.build.cache import digest
from dse.build.demangle import demangled
from dse.report import commands, effects
from dse.report.account import account_of
from dse.report.caveat import source_caveat
from dse.report.energy import energy_caveat, goal_caveat, unestimated
from dse.report.evidence import notes_beside_evidence, own_searches, thin_evidence, tried_everything, was_cut_short
from dse.report.failures import failures_of
from dse.report.overlays import Gain, error_name, gain_over_none
from dse.report.remarks import goal_notes, remarks_on, run_warnings
from dse.report.table import metrics_present
from dse.report.terms import meaning
from dse.report.words import (
    COLOURS,
    MAX_RATIO,
    brief,
    dse_version,
    goal_conditions,
    is_stand_in,
    listed,
    rigs_of,
    scenario_title,
    sentence,
    settings_of,
    unit,
    version_notes,
)
from dse.space.candidate import ITCM, Scenario, scenario_text
from dse.space.goal import Goal
from dse.study.choices import PICK_WINDOW
from dse.study.front import Ranking, eligible, preference
from dse.study.record import Record
from dse.study.study import Study

Json = dict[str, Any]
_MOST_EXPLAINED = 50
_ID_MARKS = ("_first_id_", "_second_id_")
"""What stands for ids in the commands, until the page fills them in."""


@dataclass(frozen=True)
class Published:
    """A paper's measurements of the same knobs, to draw beside the study's."""

    records: Sequence[Record]
    credit: str


def page_data(study: Study, ranking: Ranking, published: Published | None) -> Json:
    space, goal = ranking.space, ranking.goal
    # --set may have ruled a baseline out, and changes are still quoted against it.
    baselines = [baseline for record in ranking.records if record.ok and (baseline := ranking.baseline(record))]
    shown = {record.id: record for record in (*ranking.records, *baselines)}
    places = {scenario: place for place, scenario in enumerate(ranking.by_scenario)}
    offered = [record for own in ranking.offered.values() for record in own[:_MOST_EXPLAINED]]
    explained = {record.id for record in (*offered, *ranking.picks.values(), *baselines)}
    notes = [
        *run_warnings(ranking),
        *notes_beside_evidence(ranking),
        *goal_notes(ranking),
        *version_notes(ranking),
        _unconfirmed(study, ranking),
    ]
    return {
        "name": space.name,
        "conditions": goal_conditions(ranking),
        "source": ranking.setup.source,
        "label": ranking.setup.label,
        "caveat": f"{source_caveat(ranking.setup, space.device)} {goal_caveat(ranking)}".strip(),
        "notes": [sentence(note) for note in notes if note] + unestimated(ranking),
        "evidence": thin_evidence(ranking),
        "searchedMetrics": _searched_metrics(ranking),
        "objectives": goal.objectives,
        "leading": ranking.leading,
        "mix": goal.mix,
        **_vocabulary(ranking),
        "pickWindow": PICK_WINDOW,
        "resolution": ranking.setup.resolution,
        "cycleCounts": [name for name, metric in space.all_metrics.items() if metric.counts_cycles],
        "needsEnergy": goal.needs_energy(space),
        "maxRatio": MAX_RATIO,
        "colours": COLOURS,
        "idMarks": _ID_MARKS,
        "commands": _commands(ranking),
        "records": [
            {
                **_record(ranking, record),
                "scenario": places.get(space.scenario(record.candidate)),
                **({"account": asdict(own)} if record.id in explained and (own := account_of(ranking, record)) else {}),
            }
            for record in shown.values()
        ],
        "scenarios": [_scenario(study, ranking, scenario, published) for scenario in places],
        "opening": places.get(space.scenario(ranking.start), 0),
        "failures": [
            {"status": str(group.status), "ids": _ids(group.records), "suspects": [*map(asdict, group.suspects)]}
            for group in failures_of(ranking)
        ],
        "confirmedBy": study.setups["board"].label if "board" in study.setups else "",
        "about": _about(study, ranking, published),
    }


def _unconfirmed(study: Study, ranking: Ranking) -> str:
    if not (simulated := study.unconfirmed(ranking)):
        return ""
    titles = listed(scenario_title(ranking.space, scenario) for scenario in simulated.by_scenario)
    return f"the board has not measured {titles}; dse plot --target sim shows the simulated results"


def _vocabulary(ranking: Ranking) -> Json:
    space = ranking.space
    operations = space.run.operations
    symbols = {name for record in ranking.records for name in _symbols(record)}
    return {
        "metrics": {
            name: {"unit": unit(space, name), "meaning": _meaning(ranking, name), "isTiming": space.is_timing(name)}
            for name in dict.fromkeys([*metrics_present(ranking), *ranking.goal.objectives])
        },
        "operations": {name: op.model_dump(include={"weight", "fills_aux"}) for name, op in operations.items()},
        "knobs": {name: {"help": knob.help, "baseline": knob.baseline} for name, knob in space.knobs.items()},
        "profiles": {name: [f"{k}={v}" for k, v in values.items()] for name, values in space.profiles.items()},
        "readable": {name: text for name, text in demangled(symbols).items() if text != name},
        "hasClocks": space.clock_knob is not None,
        "itcmCapacity": space.itcm.capacity,
        "dtcmCapacity": space.dtcm_capacity,
        "errorName": error_name(ranking),
    }


def _symbols(record: Record) -> list[str]:
    return [*record.candidate.itcm, *record.candidate.order, *record.runs[0].placed, *record.runs[0].placed_data]


def _meaning(ranking: Ranking, metric: str) -> str:
    space = ranking.space
    text, table = meaning(space, ranking.goal.mix, metric), space.supply.table
    return f"{text}, from {table.source}" if table and space.metric(metric).is_estimate else text


def _searched_metrics(ranking: Ranking) -> list[str]:
    """Those that the page may rank by without a warning of its own; `evidence` speaks for the ranking's."""
    searches = own_searches(ranking)
    if not searches or ranking.is_superseded or any(map(tried_everything, searches)):
        return [*metrics_present(ranking), *ranking.goal.metrics]
    aims = [Goal.parse(ranking.space, search.objective).objectives for search in searches]
    return [*ranking.goal.metrics, *(name for aim in aims for name in aim)]


def _commands(ranking: Ranking) -> dict[str, str]:
    found = {
        "front": commands.open_front_command(ranking),
        "search": commands.open_search_command(ranking),
        "compare": commands.compare_command(ranking, *_ID_MARKS),
    }
    if ranking.setup.target != "replay":
        found["measure"] = commands.remeasure_command(ranking, _ID_MARKS[0])
    if ranking.has_other_sources:
        found["renew"] = commands.search_command(ranking)
    elif ranking.setup.target != "replay" and not ranking.is_superseded:
        found["bare"] = f"{found['measure']} --set {ITCM}=none"
        found["export"] = commands.export_command(ranking, _ID_MARKS[0])
    return found


def _record(ranking: Ranking, record: Record) -> Json:
    space, run = ranking.space, record.runs[0]
    baseline, gain = (ranking.baseline(record), gain_over_none(ranking, record)) if record.ok else (None, None)
    return {
        "id": record.id,
        "status": str(record.status),
        "detail": record.detail,
        "remarks": [*map(sentence, remarks_on(ranking, record))],
        "metrics": record.metrics,
        "knobs": {name: value for name, value in record.candidate.knobs if value != space.knobs[name].baseline},
        "settings": [brief(space, text) for text in settings_of(space, record)],
        "profile": effects.profile_of(space, record.candidate),
        "overlay": record.as_built(space).itcm,
        "gain": gain and _gain(gain),
        "clock": record.clock_mhz,
        "baseline": baseline and baseline.id,
        "standIn": bool(baseline and is_stand_in(space, baseline)),
        **({"worsened": worsened} if record.ok and (worsened := ranking.worsened(record)) else {}),
        **({"resolution": record.resolution} if record.resolution else {}),
        "runs": len(record.runs),
        "spread": record.spread,
        "ranges": {name: [t.min, t.max] for name, t in run.operations.items() if None not in (t.min, t.max)},
        "placed": run.placed,
        **({"data": run.placed_data} if run.placed_data else {}),
        **({"order": record.candidate.order} if record.candidate.order else {}),
        **({"files": files} if (files := _files(record)) else {}),
        "rig": rigs_of(record),
        "image": run.image,
    }


def _files(record: Record) -> dict[str, str]:
    """By source, a short mark of its flags and profile. The flags themselves would be most of the page."""
    return {each.name: digest(each.flags, each.profile_name)[:6] for each in record.candidate.files}


def _gain(gain: Gain) -> Json:
    return {"share": gain.share, "error": gain.error, "isWithinError": gain.is_within_error, "without": gain.without.id}


def _scenario(study: Study, ranking: Ranking, scenario: Scenario, published: Published | None) -> Json:
    space, records, front = ranking.space, ranking.by_scenario[scenario], ranking.fronts[scenario]
    good = [record for record in records if record.ok]
    allowed = eligible(ranking.allowed[scenario], ranking.goal)
    reasons = [reason for search in own_searches(ranking) if (reason := search.stopped.get(scenario_text(scenario)))]
    return {
        "title": scenario_title(space, scenario),
        "tried": _ids(records),
        "eligible": _ids(sorted(allowed, key=partial(preference, space))),
        "front": _ids(front),
        "misses": [] if front else _ids(ranking.nearest_misses(scenario)),
        "ties": {record.id: _ids(ranking.ties(record)) for record in front if ranking.can_tie(record)},
        "effects": [
            {"setting": e.setting, "knob": e.knob, "pairs": len(e.pairs), "changes": e.changes}
            for e in effects.knob_effects(space, good)
        ],
        "clocks": [{"name": group.name, "ids": _ids(group.records)} for group in effects.clock_sweeps(space, good)],
        "overlays": [{"name": group.name, "ids": _ids(group.records)} for group in effects.overlay_trials(space, good)],
        "confirmed": _confirmed(study, ranking, scenario),
        "paper": [
            {"metrics": record.metrics, "settings": settings_of(space, record), "clock": record.clock_mhz}
            for record in (published.records if published else ())
            if record.ok and record.candidate in ranking.region and space.scenario(record.candidate) == scenario
        ],
        "stopped": str(reasons[-1]) if reasons else "",
        "wasCutShort": bool(reasons) and was_cut_short(reasons[-1]),
    }


def _confirmed(study: Study, ranking: Ranking, scenario: Scenario) -> list[Json]:
    """The candidates that both the simulator and a board ran."""
    space, mix = ranking.space, ranking.goal.mix
    simulated = {record.candidate: record for record in study.records("sim", mix) if "cycles" in record.metrics}
    return [
        {
            "id": (record if ranking.setup.target == "board" else twin).id,
            "settings": [brief(space, text) for text in settings_of(space, record)],
            "predicted": twin.metrics["cycles"],
            "measured": record.metrics["cycles"],
        }
        for record in study.records("board", mix)
        if "cycles" in record.metrics
        and (twin := simulated.get(record.candidate))
        and record.candidate in ranking.region
        and space.scenario(record.candidate) == scenario
    ]


def _about(study: Study, ranking: Ranking, published: Published | None) -> list[tuple[str, str]]:
    setup = ranking.setup
    rigs = dict.fromkeys(run.rig for record in ranking.known for run in record.runs)
    rows = [
        ("Source", setup.label),
        ("Boards", ", ".join(rigs) if setup.target == "board" else ""),
        ("Space", f"{ranking.space.path.name}, for the {ranking.space.chip.upper()}"),
        ("Sources' fingerprint", setup.fingerprint),
        ("Toolchain", setup.toolchain),
        ("Each run", f"{setup.iterations} iterations, input seed {setup.seed}" if setup.iterations else ""),
        ("Mix", ranking.goal.mix_text),
        ("Energy", energy_caveat(ranking.space, ranking.records)),
        ("Report made with", f"dse {dse_version()}, Optuna {version('optuna')}, Plotly {version('plotly')}"),
        *(("Command", command) for command in dict.fromkeys(search.command for search in study.searches)),
        ("The paper's points", published.credit if published else ""),
    ]
    return [(name, text) for name, text in rows if text]


def _ids(records: Sequence[Record]) -> list[int]:
    return [record.id for record in records]
