"""The sampler as Optuna sees it."""

import math
import threading
from typing import Any

import numpy as np
from optuna.distributions import BaseDistribution
from optuna.samplers import BaseSampler
from optuna.study import Study
from optuna.trial import FrozenTrial, TrialState

from dse.errors import InputError
from dse.search.sampler.acquisition import Acquisition, Pick
from dse.search.sampler.constants import PRECISION, USUAL_TRIALS, WHOLE_POOL
from dse.search.sampler.domain import Domain, Rows, keys, without
from dse.search.sampler.history import History
from dse.search.sampler.inferred import InferredDomain, Range, first_value, nearest
from dse.search.sampler.opening import next_opening
from dse.search.sampler.pairs import FailureRisk


class GuidedSampler(BaseSampler):
    """Bayesian optimisation for costly trials of categorical and integer parameters, with one objective or several.

    It opens by trying each value once. It then fits a Gaussian process of main effects and pairs to each objective and
    constraint, and picks the candidate that is expected to undercut the known front by most in the first objective.
    When it expects nothing more, it tries pairs of values that have not met. Values that only pruned or failed trials
    have had are avoided, and nothing is tried twice while anything else is left.

    The first trial takes each parameter's first choice, or the middle of its range; enqueue a trial to start elsewhere.
    A float is searched on a grid that grows finer around the trials. Constraints come from `Trial.set_constraint`.
    A trial with the user attribute `earlier=True` ran on an earlier version of the problem: it teaches the models, but
    is no point to beat and may be tried again.

    Args:
        seed: Seeds the search for each pick. The same seed and results give the same trials.
        trials: How many trials you plan. A short budget gets a short opening, with several changes per trial.
        precision: The least gain that matters, as a share of the first objective.
        domain: The parameters and their restrictions, if they are known before the first trial.
    """

    def __init__(
        self,
        seed: int | None = 0,
        *,
        trials: int | None = None,
        precision: float = PRECISION,
        domain: Domain | None = None,
    ) -> None:
        if (trials is not None and trials < 1) or not 0 < precision < 1:
            raise InputError(f"trials must be at least 1 and precision between 0 and 1, not {trials} and {precision}")
        self._seed = int(np.random.default_rng(seed).integers(2**31))
        self._trials, self._precision, self._domain = trials or USUAL_TRIALS, precision, domain
        self._fitted: tuple[object, Acquisition] | None = None
        self.expected_gain = math.inf
        """The most that any candidate was expected to gain when the last trial was picked."""
        self.settled = False
        """Whether the last trial was not expected to be worth its cost: a reason to stop the study."""
        self.forecast: tuple[float, ...] = ()
        """If it has settled: the objectives that it expects of the last trial, each signed to be minimised."""

    def infer_relative_search_space(self, study: Study, trial: FrozenTrial) -> dict[str, BaseDistribution]:
        return (self._domain or InferredDomain(_all_trials(study))).distributions

    def sample_relative(
        self, study: Study, trial: FrozenTrial, search_space: dict[str, BaseDistribution]
    ) -> dict[str, Any]:
        if not search_space:
            self.expected_gain, self.settled = math.inf, False  # It may have served another study.
            return {}
        with _ONE_AT_A_TIME:
            others = [each for each in _all_trials(study) if each.number != trial.number]
            domain = self._domain or InferredDomain(others)
            pick = self._pick(study, others, domain, np.random.default_rng([self._seed, trial.number]))
            self.expected_gain, self.settled, self.forecast = pick.gain, pick.settled, pick.forecast
            study._storage.set_trial_system_attr(trial._trial_id, _PROPOSED, params := domain.params_of(pick.row))
        return {name: value for name, value in params.items() if name in search_space}

    def sample_independent(
        self, study: Study, trial: FrozenTrial, param_name: str, param_distribution: BaseDistribution
    ) -> Any:
        wanted = study._storage.get_trial_system_attrs(trial._trial_id).get(_PROPOSED, {}).get(param_name)
        if wanted is None or not isinstance(param_distribution, Range):
            return first_value(param_distribution)
        # Its range depends on other parameters, whose values are new, and the pick fell outside it.
        return nearest(param_distribution, wanted)

    def _pick(self, study: Study, trials: list[FrozenTrial], domain: Domain, rng: np.random.Generator) -> Pick:
        def proposed(trial: FrozenTrial) -> dict[str, Any]:
            return dict(trial.system_attrs.get(_PROPOSED, {}))

        finished = [trial for trial in trials if trial.state.is_finished()]
        history = History(domain, finished, study.directions)
        running = domain.rows_of([proposed(t) | t.params for t in trials if t.state is TrialState.RUNNING])
        asked = np.vstack([running, domain.rows_of([params for params in map(proposed, finished) if params])])
        seen = set(keys(np.vstack([history.rows[~history.earlier], asked])))
        if not seen and len(start := domain.allowed(np.zeros((1, len(domain.counts)), dtype=np.int16))):
            return Pick(start[0])
        if (row := next_opening(domain, history, running, seen, self._trials, self._precision)) is not None:
            return Pick(row)
        if history.good.any():
            # The trials of one batch share a fit.
            state = (study.study_name, len(finished), domain.parameters)
            if not self._fitted or self._fitted[0] != state:
                self._fitted = (state, Acquisition(domain, history, self._precision))
            if pick := self._fitted[1].pick(running, seen, rng):
                return pick
        return _blind_pick(domain, history, seen, rng)


_ONE_AT_A_TIME = threading.Lock()
"""Threads must see one another's picks. It is no attribute, so that a sampler can be pickled."""
_PROPOSED = "guided:proposed"
"""Where a trial keeps its pick for all samplers. It may still be asking for its values, or never ask for some."""


def _all_trials(study: Study) -> list[FrozenTrial]:
    """Under `HyperbandPruner`, `study.get_trials` would give only those of one bracket."""
    return study._storage.get_all_trials(study._study_id, deepcopy=False)


def _blind_pick(domain: Domain, history: History, seen: set[bytes], rng: np.random.Generator) -> Pick:
    """The row least like the failures, while nothing is feasible; or a repeat, once nothing is left."""
    anywhere = domain.random_rows(rng, WHOLE_POOL)
    rows: Rows = without(rng.permutation(domain.pool(anywhere, anywhere[:1])), seen)
    if not len(rows):
        return Pick(np.vstack([history.rows[history.good], anywhere])[0], 0, settled=True)
    risk = FailureRisk(domain, history.rows[history.feasible], history.rows[~history.feasible])
    return Pick(rows[np.argmax(risk.survival(rows))])
