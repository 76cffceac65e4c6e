"""Who is measuring what, when several workers share a study."""

import itertools
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Self

import optuna
from optuna.exceptions import UpdateFinishedTrialError
from optuna.trial import FrozenTrial, TrialState

from dse.space.candidate import Candidate, Scenario
from dse.study.database import outages, patiently
from dse.study.study import Study

BEAT_SECONDS = 1.0
DEAD_SECONDS = 10.0


class Claims:
    """For a study with one worker, who may measure anything."""

    shared = False

    def busy(self) -> list[Candidate]:
        """What other live workers are measuring."""
        return []

    def take(
        self, candidates: Sequence[Candidate], is_due: Callable[[Candidate], bool], room: Callable[[Scenario], float]
    ) -> list[Candidate]:
        """Claim those that nobody else has and that are still due, up to the `room` left in each scenario."""
        return list(candidates)

    def release(self) -> None:
        """Give up this worker's claims."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass


class SharedClaims(Claims):
    """A claim is a running trial. The storage numbers trials in order, so the lowest live number wins."""

    shared = True

    def __init__(self, study: Study, target: str) -> None:
        self._study = study
        self._board = study.optuna_study(f"claims on {target}")
        self._name = uuid.uuid4().hex
        self._seen: dict[str, tuple[int, float]] = {}
        self._beats = itertools.count(1)

    def __enter__(self) -> Self:
        self._stop = threading.Event()
        self._heart = threading.Thread(target=self._beat, daemon=True)
        self._heart.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._heart.join()
        with suppress(*outages()):
            self._release()

    def busy(self) -> list[Candidate]:
        return [_candidate(claim) for claim in patiently(self._live) if claim.user_attrs["worker"] != self._name]

    def take(
        self, candidates: Sequence[Candidate], is_due: Callable[[Candidate], bool], room: Callable[[Scenario], float]
    ) -> list[Candidate]:
        for candidate in candidates:
            attrs = {"worker": self._name, "candidate": candidate.to_json()}
            patiently(partial(self._board.add_trial, optuna.create_trial(state=TrialState.RUNNING, user_attrs=attrs)))
        owners: dict[Candidate, str] = {}
        for claim in patiently(self._live):
            owners.setdefault(_candidate(claim), claim.user_attrs["worker"])
        # Read after the claims: a worker stores its measurement before it lets go of its claim.
        self._study.refresh()
        ahead: Counter[Scenario] = Counter()
        won = []
        for candidate, owner in owners.items():
            if not is_due(candidate):
                continue
            scenario = self._study.space.scenario(candidate)
            if owner == self._name and ahead[scenario] < room(scenario):
                won.append(candidate)
            ahead[scenario] += 1
        return won

    def release(self) -> None:
        patiently(self._release)

    def _release(self) -> None:
        for claim in self._running():
            if claim.user_attrs["worker"] == self._name:
                self._end(claim, TrialState.PRUNED)

    def _running(self) -> list[FrozenTrial]:
        return self._board.get_trials(deepcopy=False, states=[TrialState.RUNNING])

    def _end(self, claim: FrozenTrial, state: TrialState) -> None:
        with suppress(UpdateFinishedTrialError):
            self._board.tell(claim.number, state=state, skip_if_finished=True)

    def _live(self) -> list[FrozenTrial]:
        """The claims in order, after failing those of dead workers."""
        try:
            claims, beats = self._running(), self._board.user_attrs
        except outages():
            self._seen.clear()  # Nobody can beat while the server is away.
            raise
        live, now = [], time.monotonic()
        for claim in claims:
            # Judged by whether the count moves, since the machines' clocks may differ.
            worker = claim.user_attrs["worker"]
            beat = beats.get(worker, -1)
            if worker not in self._seen or self._seen[worker][0] != beat:
                self._seen[worker] = (beat, now)
            if worker != self._name and now - self._seen[worker][1] > DEAD_SECONDS:
                self._end(claim, TrialState.FAIL)
            else:
                live.append(claim)
        return live

    def _beat(self) -> None:
        while not self._stop.wait(BEAT_SECONDS):
            try:
                self._board.set_user_attr(self._name, next(self._beats))
            except outages():
                self._seen.clear()


def claims_for(study: Study, target: str) -> Claims:
    return SharedClaims(study, target) if study.prefix else Claims()


def _candidate(claim: FrozenTrial) -> Candidate:
    return Candidate.from_json(claim.user_attrs["candidate"])
