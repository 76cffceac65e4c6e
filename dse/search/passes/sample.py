"""The pass in which a sampler chooses the candidates."""

import math
from collections.abc import Sequence
from dataclasses import replace

from dse.notes import Note
from dse.search.encoding import Encoding
from dse.search.passes.place import knobs_region
from dse.search.passes.settling import LongShots
from dse.search.plan import MAX_TRIALS, SAMPLERS
from dse.search.runner import Batch, Strategy
from dse.search.sampler.constants import PRECISION
from dse.search.sampler.guided import GuidedSampler
from dse.search.sampler.opening import opening_changes
from dse.search.scenario import ScenarioState
from dse.search.trials import Outcome, Trials
from dse.space.candidate import ITCM
from dse.space.condition import names_in
from dse.study.record import Record

MOST_TRIALS = 300
"""Without `--trials`, a front that keeps creeping must still end."""
PLAIN_PATIENCE = 60
"""A plain sampler has settled after this many trials that left the front as it was."""
MAX_UNMEASURED = 24
"""Candidates in a row, beyond the opening, that may turn out to be twins or to break a limit on size."""
_BLIND_BATCH = 512


class Sample:
    name = "sample"

    def __init__(self, states: Sequence[ScenarioState], *, until_settled: bool = True) -> None:
        self._states, self._until_settled, self._plan = states, until_settled, states[0].plan
        self._guided, self._first_is_done = self._plan.sampler == "guided", False
        self._encodings = {state: _encoding(state, self._guided) for state in states}
        self._long_shots: dict[ScenarioState, LongShots] = {}
        self._spent_before = {state: state.spent for state in states}

    def cap(self, state: ScenarioState) -> int:
        encoding = self._encodings[state]
        most = (
            encoding.size + 1 if self._plan.sampler == "grid" else max(MOST_TRIALS, 5 * len(opening_changes(encoding)))
        )
        return self._plan.trials or self._spent_before[state] + min(most, MAX_TRIALS)

    def reserve(self, state: ScenarioState) -> int:
        """The opening and as much again, or a few more once it has gone beyond that."""
        encoding = self._encodings[state]
        usual = min(2 * len(opening_changes(encoding)) + 1 if self._guided else self.cap(state), encoding.size)
        return max(usual - len(state.records), 4)

    def run(self, state: ScenarioState) -> Strategy[Note]:
        """The first scenario goes ahead, so that the others can start from what it has learnt."""
        first, taught = self._states[0], list[Record]()
        if self._guided and state is not first and not state.earlier:
            while not self._first_is_done:
                yield Batch()
            taught = [_moved(record, state) for record in first.records]
            yield from state.measure(
                _moved(point, state).candidate for point in first.thrifty_front if self._until_settled
            )
        reason = yield from self._sample(state, state.earlier or taught)
        self._first_is_done |= state is first
        return reason

    def _sample(self, state: ScenarioState, earlier: Sequence[Record]) -> Strategy[Note]:
        plan, encoding, cap = self._plan, self._encodings[state], self.cap(state)
        seed = plan.seed + state.spent  # A resumed search must not repeat its first suggestions.
        precision = PRECISION if plan.trials else state.precision
        sampler = SAMPLERS[plan.sampler](seed, trials=cap, precision=precision, domain=encoding)
        guided = sampler if isinstance(sampler, GuidedSampler) else None
        objectives = list(dict.fromkeys([state.lead, *state.goal.objectives]))
        trials = Trials(encoding, objectives, state.limits, sampler, seed)
        if guided:
            trials.recall(Outcome(r.candidate, r.ok, r.metrics) for r in earlier if encoding.expresses(r.candidate))
        opening, unmeasured = 1 + len(opening_changes(encoding)), 0
        long_shots = self._long_shots[state] = LongShots(state, precision, self._long_shots.get(self._states[0]))
        while True:
            busy, records, spent = state.busy, state.records, state.spent
            _tell(trials, state, encoding)
            room = min(cap - spent, state.room) - len(busy)
            if room <= 0 and not busy and (_is_placed(state) or encoding.whole is None or state.new(trials.untold())):
                twins = len(records) > spent
                return (
                    Note("stop.spent", trials=spent, twins=twins) if plan.trials else Note("stop.capped", trials=spent)
                )
            if guided and unmeasured > opening + MAX_UNMEASURED:
                return _nothing_left(state, gave_up=True)
            if guided and not plan.trials and len(records) >= 2 * opening and not any(r.ok for r in records):
                return Note("stop.nothing_works")
            count = min(self._batch_size(state, len(records), opening), room)
            # What another worker won, and then died with, comes first.
            batch = [candidate for candidate in trials.open if candidate not in busy]
            settled = not guided and self._is_still(state, records)
            while len(batch) < count and not settled and (candidate := trials.ask()):
                if guided and guided.settled and self._until_settled:
                    if settled := long_shots.suffice():
                        trials.withdraw(candidate)
                        break
                    long_shots.add(candidate, dict(zip(objectives, guided.forecast, strict=False)))
                batch.append(candidate)
            if not (batch := batch[: int(max(count, 0))]) and not busy:
                if settled:
                    return Note("stop.settled", precision=precision)
                return _nothing_left(state, gave_up=encoding.gave_up)
            yield Batch(batch, limits=state.limits if guided else ())
            unmeasured = 0 if state.spent > spent or state.busy else unmeasured + len(batch)

    def _batch_size(self, state: ScenarioState, known: int, opening: int) -> int:
        if self._plan.sampler in ("grid", "random"):
            # These learn nothing from results, and a large batch lets a board share programmings.
            return _BLIND_BATCH if self._plan.trials or self._plan.sampler == "grid" else PLAIN_PATIENCE
        sharing = 1 if self._guided and not self._first_is_done else max(len(self._states) - self._guided, 1)
        # Each pick of a batch is blind to the others' results, which would make many cores search worse than few.
        return min(math.ceil(state.target.workers / sharing), max(opening - known, known // 8, 4))

    def _is_still(self, state: ScenarioState, records: Sequence[Record]) -> bool:
        if self._plan.trials or self._plan.sampler == "grid" or len(records) <= PLAIN_PATIENCE:
            return False
        return state.gain_over(records[:-PLAIN_PATIENCE]) <= state.precision


def _encoding(state: ScenarioState, guided: bool) -> Encoding:
    region = knobs_region(state.target, state.region, state.goal)
    if not guided and ITCM not in state.region.pinned:  # A plain sampler still tries the groups.
        region = replace(region, pinned={name: each for name, each in region.pinned.items() if name != ITCM})
    if _fastest_clock_wins(state):
        region = region.narrowed({str(state.space.clock_knob): state.clocks[-1]})
    encoding = Encoding(
        region, None if state.rows is None else list(state.rows), latency=state.space.metric(state.lead).is_time
    )
    encoding.charge(state.target.cost)
    return encoding


def _fastest_clock_wins(state: ScenarioState) -> bool:
    """Whether a default search can leave the others out: they change no image, and the goal counts only time."""
    space, knob, plan = state.space, state.space.clock_knob, state.plan
    is_default = plan.sampler == "guided" and not (plan.trials or state.full) and state.target.setup.target == "sim"
    if not (is_default and knob and space.knobs[knob].runtime and state.clocks[1:]):
        return False
    timings = [space.metric(name) for name in state.goal.metrics if space.is_timing(name)]
    conditions = [*space.restrictions, *(each.needs or "true" for each in space.knobs.values())]
    is_free = all(knob not in names_in(condition) for condition in conditions)
    starts_there = state.start.values[knob] == state.clocks[-1]
    return is_free and starts_there and bool(timings) and all(each.is_time for each in timings)


def _moved(record: Record, state: ScenarioState) -> Record:
    """Another scenario's record, as if it were of this one."""
    values = record.candidate.values | dict(state.scenario)
    return replace(record, candidate=state.space.placed_like(record.candidate, values))


def _tell(trials: Trials, state: ScenarioState, encoding: Encoding) -> None:
    state.dashboard.show(records := state.records)
    for record in records:
        trials.tell(Outcome(record.candidate, record.ok, record.metrics))
    for candidate, sizes in state.runner.ruled_out.items():
        trials.tell(Outcome(candidate, False, sizes))
    for candidate in filter(encoding.expresses, state.busy):
        trials.enqueue(candidate)


def _is_placed(state: ScenarioState) -> bool:
    """Whether single functions or variables make more candidates than the sampler knows of."""
    slots = state.space.slots.values()
    return state.rows is None and any(slot.searched and slot.name not in state.region.pinned for slot in slots)


def _nothing_left(state: ScenarioState, *, gave_up: bool) -> Note:
    if not state.records:
        return Note("stop.no_candidate")
    if state.goal.limits and any(map(state.holds, state.runner.ruled_out)):
        return Note("stop.nothing_fits")
    if not gave_up and _fastest_clock_wins(state):
        return Note("stop.settled", precision=state.precision)
    return (
        Note("stop.nothing_new")
        if gave_up
        else Note("stop.all_tried", placed=_is_placed(state) or state.space.compiler.is_tuned)
    )
