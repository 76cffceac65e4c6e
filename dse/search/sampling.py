"""The stage of a search in which a sampler chooses the candidates."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto

from dse.search.changes import Changes
from dse.search.encoding import Encoding
from dse.search.plan import MAX_TRIALS, SAMPLERS, Plan
from dse.search.runner import Batch, Strategy
from dse.search.sampler.constants import PRECISION
from dse.search.sampler.guided import GuidedSampler
from dse.search.sampler.opening import opening_changes
from dse.search.scenario import MINOR, ScenarioState
from dse.search.trials import Outcome, Trials
from dse.space.candidate import Candidate
from dse.space.region import Region
from dse.space.space import LATENCIES
from dse.study.record import Record

PATIENCE, REPLAY_PATIENCE = 12, 30
"""Trials in a row of which the guided sampler expects nothing, before it has settled. Scenarios split them to bound the
time, while a table's rows are free."""
PAUSE = 3
"""The same with `--trials`, where it only gives the later stages their turn."""
PLAIN_PATIENCE, STILL = 60, 0.001
"""A plain sampler has settled after this many trials that moved the front by less than this share."""
NEARLY_STILL = 0.002
"""An expected gain that is within the luck of a layout."""
MAX_UNMEASURED = 24
"""Candidates in a row, beyond the opening, that may turn out to be twins or to break a limit on size."""
LONG_FRONT = 4
"""From this many points on, it is cheaper to choose the minor values once for all of them."""
_BLIND_BATCH = 512


class Ending(Enum):
    SETTLED = auto()
    SPENT = auto()
    ALL_TRIED = auto()
    NOTHING_NEW = auto()
    NOTHING_WORKS = auto()


class Sampling:
    def __init__(
        self,
        state: ScenarioState,
        region: Region,
        plan: Plan,
        earlier: Sequence[Record],
        precision: float = PRECISION,
        also: Sequence[str] = (),
    ) -> None:
        """`region` is the part of the state's that the sampler may choose from. `also` are further objectives."""
        self._state, self._name = state, plan.sampler
        rows = None if state.rows is None else list(state.rows)
        self._encoding = encoding = Encoding(region, rows, latency=state.lead in LATENCIES)
        self._opening = 1 + len(opening_changes(encoding))
        self.cap = plan.trials or state.spent + most_trials(plan.sampler, encoding)
        seed = plan.seed + state.spent  # A resumed search must not repeat its first suggestions.
        self._sampler = SAMPLERS[plan.sampler](seed, trials=self.cap, precision=precision, domain=encoding)
        objectives = list(dict.fromkeys([state.lead, *state.goal.objectives, *also]))
        self._trials = Trials(encoding, objectives, state.limits, self._sampler, seed)
        self._heard: set[Candidate] = set()
        self.defers = False
        """Whether a later stage can choose the minor values."""
        self.scenarios = 1
        """How many are searched at once."""
        if isinstance(self._sampler, GuidedSampler):
            self._trials.recall(_outcome(r) for r in earlier if encoding.expresses(r.candidate))

    def run(self, width: int, reserve: Callable[[], int], *, until_settled: bool = False) -> Strategy[Ending]:
        """`width` candidates keep the workers busy. `reserve` gives the trials to leave for later stages."""
        state, trials = self._state, self._trials
        guided = self._sampler if isinstance(self._sampler, GuidedSampler) else None
        calm, unmeasured, records = 0, 0, state.records
        while True:
            self._learn()
            earlier, busy, records, spent = records, state.busy, state.records, state.spent
            if calm and self._has_moved(earlier):  # The models expected nothing, and were wrong.
                calm = 0
            room = self.cap - spent - len(busy) - reserve()
            # What another worker won, and then died with, comes first.
            batch = [candidate for candidate in trials.open if candidate not in busy]
            ending = Ending.SPENT if room <= 0 else None
            if until_settled and self._has_settled(records, calm):
                ending = Ending.SETTLED
            elif guided and unmeasured > self._opening + MAX_UNMEASURED:
                ending = Ending.NOTHING_NEW
            elif guided and not state.trials and len(records) >= 2 * self._opening and not any(r.ok for r in records):
                ending = Ending.NOTHING_WORKS
            count = 0 if ending else min(self._batch_size(width, len(records), until_settled), room)
            while len(batch) < count and (candidate := trials.ask()):
                batch.append(candidate)
                # With a budget this is only a pause, for the finishing stage to have its turn.
                still = guided and (guided.expected_gain < NEARLY_STILL if state.trials else guided.settled)
                calm = calm + 1 if still else 0
            if not (batch := batch[:count]) and not busy:
                return ending or (Ending.NOTHING_NEW if self._encoding.gave_up else Ending.ALL_TRIED)
            yield Batch(batch, limits=state.limits if guided else ())
            unmeasured = 0 if state.spent > spent or state.busy else unmeasured + len(batch)

    @property
    def has_tried_all(self) -> bool:
        state, encoding = self._state, self._encoding
        if state.rows is not None:
            return not state.new(state.rows)
        return encoding.whole is not None and not state.new(encoding.grid())

    def _learn(self) -> None:
        state = self._state
        state.dashboard.show(records := state.records)
        ruled_out = (Outcome(candidate, False, sizes) for candidate, sizes in state.runner.ruled_out.items())
        for outcome in [*(_outcome(r) for r in records if r.candidate not in self._heard), *ruled_out]:
            if outcome.candidate not in self._heard and self._encoding.expresses(outcome.candidate):
                self._trials.tell(outcome)
            self._heard.add(outcome.candidate)
        if self.defers and len(state.front) >= LONG_FRONT:
            state.deferred = Changes(state).minor().keys()
            self._encoding.handicaps = dict.fromkeys(state.deferred, 1 + MINOR)
        for candidate in filter(self._encoding.expresses, state.busy):
            self._trials.enqueue(candidate)

    def _batch_size(self, width: int, known: int, until_settled: bool) -> int:
        if self._name in ("grid", "random"):
            # These learn nothing from results, and a large batch lets a board share programmings.
            return PLAIN_PATIENCE if until_settled and self._name == "random" else _BLIND_BATCH
        # Each pick of a batch is blind to the others' results, which would make many cores search worse than few.
        return min(width, max(self._opening - known, known // 8, 4))

    def _has_settled(self, records: Sequence[Record], calm: int) -> bool:
        state = self._state
        if isinstance(self._sampler, GuidedSampler):
            patience = PAUSE if state.trials else max(PATIENCE // self.scenarios, PAUSE)
            return calm >= (patience if state.rows is None else REPLAY_PATIENCE)
        if self._name == "grid" or len(records) <= PLAIN_PATIENCE:
            return False
        return not self._has_moved(records[:-PLAIN_PATIENCE])

    def _has_moved(self, earlier: Sequence[Record]) -> bool:
        state = self._state
        return any(point.metrics[state.lead] < (1 - STILL) * state.to_beat(point, earlier) for point in state.front)


def most_trials(sampler: str, encoding: Encoding) -> int:
    """Without `--trials`. A front that keeps creeping must still end, while a grid should run out of candidates."""
    if sampler == "guided":
        return max(math.ceil(3.5 * len(opening_changes(encoding))), 90)
    return min(encoding.size + 1, MAX_TRIALS) if sampler == "grid" else 300


def _outcome(record: Record) -> Outcome:
    return Outcome(record.candidate, record.ok, record.metrics)
