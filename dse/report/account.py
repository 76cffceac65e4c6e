"""Why a candidate differs from its baseline, from what the study holds. The page, the terminal and exports share it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from dse.build.demangle import demangled
from dse.compiler.options import FEEDBACK
from dse.report.words import brief, counted, listed
from dse.space.candidate import FILES, ORDER, FileFlags, scenario_text
from dse.space.limits import deadlines
from dse.study.accounts import Cycles, Use, run_key
from dse.study.front import Ranking
from dse.study.record import Record

_NOTHING: Cycles = (0, 0, 0)
_NOTABLY_LARGER = 1.05
_MOST_PARTS = 6


@dataclass(frozen=True)
class Part:
    label: str
    change: float
    """As a share of the baseline."""
    how: str
    """How that is known, since only whole steps were measured."""


@dataclass(frozen=True)
class Step:
    """From one measured candidate to the next."""

    settings: list[str]
    change: float
    id: int
    parts: list[Part]


@dataclass(frozen=True)
class Spread:
    """Of one operation's calls, in cycles."""

    figures: Mapping[str, float]
    calls: int
    deadline: float | None
    is_period: bool
    """Whether the deadline is only the time until its next call."""


@dataclass(frozen=True)
class Account:
    metric: str
    steps: list[Step]
    time: Mapping[str, tuple[Cycles, Cycles]] = field(default_factory=dict)
    """By function, for the mix: the baseline's and its own."""
    memories: Mapping[str, tuple[int, list[tuple[str, int, bool]]]] = field(default_factory=dict)
    """Each memory's size; and of each thing in it, its bytes and whether the baseline has it there too."""
    held_back: list[str] = field(default_factory=list)
    spreads: Mapping[str, Spread] = field(default_factory=dict)


def account_of(ranking: Ranking, record: Record) -> Account | None:
    if not record.ok or not (baseline := ranking.baseline(record)):
        return None
    space, accounts = ranking.space, ranking.accounts
    metric = ranking.leading if space.is_timing(ranking.leading) else "cycles"
    if not (baseline.metrics.get(metric) and metric in record.metrics):
        return None
    before, after = (accounts.uses.get(run_key(space, each.runs[0])) for each in (baseline, record))
    held = accounts.held_back_in(scenario_text(space.scenario(record.candidate)))
    return Account(
        metric,
        list(_steps(ranking, baseline, record, metric)),
        _time(ranking, before, after) if before and after else {},
        _memories(before, after) if before and after else {},
        [str(note) for note in sorted(held, key=lambda note: -note.data["gain"])],
        dict(_spreads(ranking, record)),
    )


def account_sentences(ranking: Ranking, record: Record) -> list[str]:
    """Nothing for the baseline itself."""
    if not (account := account_of(ranking, record)) or not account.steps:
        return []
    steps = ", then ".join(f"{_few(step.settings)} {step.change:+z.1%}" for step in account.steps)
    sentences = [f"From the baseline's {account.metric}: {steps}."]
    if account.time:
        was, now = ([sum(pair[side][kind] for pair in account.time.values()) for kind in range(3)] for side in (0, 1))
        kinds = zip(("work", "waiting for code", "for data"), was, now, strict=True)
        shares = ", ".join(f"{kind} {a / sum(was):.0%} to {b / sum(was):.0%}" for kind, a, b in kinds)
        saved = {name: sum(a) - sum(b) for name, (a, b) in account.time.items() if sum(b) and name[0] != "("}
        most = [name for name in sorted(saved, key=lambda name: -saved[name])[:2] if saved[name] > 0]
        where = f"; most is saved in {listed(most)}" if most else ""
        sentences.append(f"Of the baseline's simulated cycles: {shares}{where}.")
    was_flash, flash = (each.metrics.get("flash", 0) if each else 0 for each in (ranking.baseline(record), record))
    if flash > _NOTABLY_LARGER * was_flash > 0:
        sentences.append(f"Flash grows from {was_flash:,.0f} to {flash:,.0f} bytes.")
    held = ranking.accounts.held_back_in(scenario_text(ranking.space.scenario(record.candidate)))
    if (gain := max((note.data["gain"] for note in held), default=0)) >= ranking.setup.resolution:
        sentences.append(f"What is held back as unsafe would save up to {gain:.1%} more.")
    return sentences


def _few(settings: list[str]) -> str:
    return " ".join(settings) if len(settings) <= 2 else counted(len(settings), "change")


def _steps(ranking: Ranking, baseline: Record, record: Record, metric: str) -> Iterator[Step]:
    """By way of as many measured candidates as lie between the two. Knobs come before placements."""
    space, unit = ranking.space, baseline.metrics[metric]
    start = baseline.candidate

    def changes(other: Record) -> dict[str, object]:
        own = {**other.candidate.values, FILES: other.candidate.files, **space.placement(other.candidate)}
        was = {**start.values, FILES: start.files, **space.placement(start)}
        return {name: value for name, value in own.items() if value != was[name]}

    wanted = changes(record)
    knobs = wanted.keys() - space.slots.keys()
    between = [
        (set(own), other)
        for other in ranking.by_scenario.get(space.scenario(record.candidate), ())
        if other.ok and metric in other.metrics and (own := changes(other)) and own.items() <= wanted.items()
        if own.keys() <= knobs or own.keys() >= knobs
    ]
    alone = {next(iter(names)): other.metrics[metric] / unit - 1 for names, other in between if len(names) == 1}
    texts = space.changes(record.as_built(space))
    done, last, unplaced = set[str](), baseline, baseline
    while done != wanted.keys():
        further = [pair for pair in between if pair[0] > done] or [(set(wanted), record)]
        names, reached = min(further, key=lambda pair: (len(pair[0]), pair[1].metrics[metric]))
        new = [name for name in wanted if name not in done and name in names]
        settings = {
            name: brief(space, f"{name}={texts.get(name, dict(record.candidate.knobs).get(name, 'none'))}")
            for name in new
        }
        parts = [Part(settings[name], alone[name], "alone") for name in new if name in alone and new[1:]]
        parts += _files(record, baseline) if FILES in new else ()
        parts += _moves(ranking, record, new, unplaced.metrics[metric] / unit)
        yield Step(list(settings.values()), (reached.metrics[metric] - last.metrics[metric]) / unit, reached.id, parts)
        done, last, unplaced = names, reached, reached if names <= knobs else unplaced


def _files(record: Record, baseline: Record) -> list[Part]:
    files = sorted(record.candidate.files, key=lambda file: -abs(file.bought.get("cycles", 0)))[:_MOST_PARTS]
    return [
        Part(_in_brief(file), cycles / baseline.metrics["cycles"], "estimated")
        for file in files
        if (cycles := file.bought.get("cycles"))
    ]


def _in_brief(file: FileFlags) -> str:
    feedback = {flag for flags in FEEDBACK for flag in flags} if file.profile else ()
    words = [file.name.rpartition("/")[2], *(flag for flag in file.flags if flag not in feedback)]
    return " ".join(words) + " with feedback" * bool(file.profile)


def _moves(ranking: Ranking, record: Record, slots: list[str], scale: float) -> Iterator[Part]:
    for slot, names, change in ranking.accounts.moves.get(record.runs[0].image, ()):
        if slot in slots:
            what = listed(demangled(names).values()) if len(names) == 1 else f"{len(names)} more"
            label = f"{what} to {slot.upper()}" if names else f"what leaves {slot.upper()}"
            yield Part("the order in flash" if slot == ORDER else label, change * scale, "re-timed")


def _time(ranking: Ranking, *uses: Use) -> dict[str, tuple[Cycles, Cycles]]:
    sides: list[dict[str, Cycles]] = [{}, {}]
    for side, use in zip(sides, uses, strict=True):
        for operation, weight in ranking.goal.mix.items():
            for name, cycles in use.time.get(operation, {}).items():
                work, code, data = (a + weight * b for a, b in zip(side.get(name, _NOTHING), cycles, strict=True))
                side[name] = work, code, data
    pairs = {name: (sides[0].get(name, _NOTHING), sides[1].get(name, _NOTHING)) for name in sides[0] | sides[1]}
    readable = demangled(pairs)
    return {readable[name]: pairs[name] for name in sorted(pairs, key=lambda name: -max(map(sum, pairs[name])))}


def _memories(before: Use, after: Use) -> dict[str, tuple[int, list[tuple[str, int, bool]]]]:
    found = {}
    for memory, (size, things) in after.memories.items():
        readable, had = demangled(things), before.memories[memory][1]
        found[memory] = size, [(readable[name], count, name in had) for name, count in things.items()]
    return found


def _spreads(ranking: Ranking, record: Record) -> Iterator[tuple[str, Spread]]:
    space = ranking.space
    stated = [limit for limit in ranking.goal.limits if "<" in limit.relation and not limit.is_implied]
    for name in space.run.functions:
        if not (timing := record.runs[0].operations.get(name)) or (timing.calls or 0) < 2:
            continue
        figures = {key: value for key in ("min", "median", "p99", "max", "response") if (value := getattr(timing, key))}
        own = [
            each
            for each in (*stated, *deadlines(space))
            if (metric := space.metric(each.metric)).operation == name and metric.is_peak
        ]
        limit = next((each for each in own if each.reading(record.metrics) is not None), None)
        deadline = limit.bound / limit.scale(record.metrics) if limit else None
        yield name, Spread(figures, timing.calls or 0, deadline, not limit or limit.is_implied)
