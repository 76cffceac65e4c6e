"""`dse.GuidedSampler` in plain Optuna studies."""

import pickle

import optuna
import pytest

import dse

SAVES = {"a": 300, "b": 120, "c": 50, "d": -40, "e": 0, "f": 9, "g": 0, "h": -5, "i": 70, "j": 0, "k": 25, "l": 0}
BYTES = {"a": 4096, "b": 512, "f": -8}


def run(objective, trials, directions=("minimize",), seed=0, **options):
    study = optuna.create_study(directions=directions, sampler=dse.GuidedSampler(seed=seed))
    study.optimize(objective, n_trials=trials, **options)
    return study


def switches(trial):
    return {name for name in SAVES if trial.suggest_categorical(name, [False, True])}


def cycles(on):
    return 1000 - sum(SAVES[name] for name in on)


def cycles_and_bytes(trial):
    on = switches(trial)
    return cycles(on), 9000 + sum(BYTES.get(name, 0) for name in on)


def distinct(study):
    return {tuple(sorted(trial.params.items())) for trial in study.trials}


def test_it_finds_every_point_of_a_front_and_leaves_idle_switches_off():
    study = run(cycles_and_bytes, 20, ["minimize"] * 2)
    assert isinstance(study.sampler, optuna.samplers.BaseSampler)
    first = {tuple(trial.values): trial for trial in reversed(study.best_trials)}
    assert sorted(first) == [(426, 13600), (546, 13088), (726, 9504), (846, 8992)]
    assert not any(trial.params[name] for trial in first.values() for name in "egjl")


def test_it_maximises_over_wide_ranges_of_integers():
    def score(trial):
        x, y = trial.suggest_int("x", -50, 150), trial.suggest_int("y", 0, 1000, step=10)
        size = trial.suggest_int("size", 1, 4096, log=True)
        return -((x - 17) ** 2) - (y - 730) ** 2 / 50 - 100 * (size.bit_length() - 9) ** 2

    best = run(score, 50, ["maximize"]).best_params
    assert (best["x"], best["y"], best["size"].bit_length()) == (
        pytest.approx(17, abs=3),
        pytest.approx(730, abs=20),
        9,
    )


def test_it_finds_two_switches_that_help_only_together():
    def objective(trial):
        on = switches(trial)
        return cycles(on) - 60 * ({"e", "h"} <= on)

    assert run(objective, 40).best_value == 426 + 5 - 60


def test_it_keeps_to_a_constraint():
    def objective(trial):
        time, size = cycles_and_bytes(trial)
        trial.set_constraint("ram", size - 9504)
        return time

    assert run(objective, 18).best_value == 726


@pytest.mark.parametrize("error", [optuna.TrialPruned, RuntimeError])
def test_it_steers_clear_of_a_pair_that_fails(error):
    def objective(trial):
        if {"a", "b"} <= (on := switches(trial)):
            raise error
        return cycles(on)

    study = run(objective, 60, catch=[RuntimeError])
    assert study.best_value == 546
    # Chance alone would fail a quarter, and the failing pair holds the two largest gains.
    assert sum(trial.value is None for trial in study.trials[40:]) < 5


def test_it_finds_the_one_value_that_works():
    def objective(trial):
        on = switches(trial)
        if not {"c", "d"} <= on:
            raise optuna.TrialPruned
        return cycles(on)

    assert run(objective, 45).best_value == 466


def test_it_follows_parameters_that_only_some_trials_ask_for():
    def objective(trial):
        if trial.suggest_categorical("kind", ["plain", None, "tiled"]) != "tiled":
            return 100 + trial.suggest_int("n", 0, 3)
        width = trial.suggest_int("width", 1, 12)
        return 90 + 4 * abs(width - 9) + trial.suggest_int("height", 1, width) + trial.suggest_float("x", 0, 1)

    assert run(objective, 40).best_value < 91.1


def test_it_repeats_nothing_until_all_was_tried_and_then_says_so():
    def objective(trial):
        return trial.suggest_int("x", 0, 3) * trial.suggest_categorical("y", [0, 1, 2]) + trial.suggest_int("z", 5, 5)

    study = run(objective, 12)
    assert len(distinct(study)) == 12
    study.optimize(objective, n_trials=2)
    assert study.sampler.settled


def test_trials_that_run_side_by_side_differ():
    study = run(cycles_and_bytes, 1, ["minimize"] * 2)
    for _ in range(6):
        batch = [study.ask() for _ in range(5)]
        for trial, values in [(trial, cycles_and_bytes(trial)) for trial in batch]:
            study.tell(trial, values)
    assert len(distinct(study)) == 31


def test_a_seed_gives_the_same_trials_and_a_pickled_study_goes_on():
    whole, half = (run(cycles_and_bytes, trials, ["minimize"] * 2, seed=3) for trials in (30, 15))
    resumed = pickle.loads(pickle.dumps(half))
    resumed.optimize(cycles_and_bytes, n_trials=15)
    assert [trial.params for trial in resumed.trials] == [trial.params for trial in whole.trials]


def test_trials_of_an_earlier_version_spare_the_opening():
    study = optuna.create_study(sampler=dse.GuidedSampler())
    for trial in run(lambda trial: cycles(switches(trial)), 14).trials:
        trial.set_user_attr("earlier", True)
        study.add_trial(trial)
    study.optimize(lambda trial: cycles(switches(trial)) + 30, n_trials=3)
    assert min(trial.value for trial in study.trials[14:]) == 456


def test_a_value_that_failed_in_company_is_tried_without_it():
    def objective(trial):
        if {"c", "i"} <= (on := switches(trial)):
            raise optuna.TrialPruned
        return cycles(on)

    assert until_settled(objective).best_value == 476
    assert run(objective, 24).best_value == 476


def until_settled(objective):
    return run(objective, 150, callbacks=[lambda study, _: study.sampler.settled and study.stop()])


def test_it_does_not_settle_while_nothing_is_feasible():
    def objective(trial):
        a, b = trial.suggest_int("a", 0, 30), trial.suggest_int("b", 0, 30)
        trial.set_constraint("works", float(a < 24 or b > 5))
        return 100 + a + b

    assert until_settled(objective).best_trials


@pytest.mark.parametrize(
    ("cost", "best"),
    [(lambda u: 1000 + 8000 // u + 200 * (100 % u), 25), (lambda u: 900 - 3 * u - 300 * (u == 21), 21)],
)
def test_it_does_not_settle_on_a_curve_that_may_hide_a_better_value(cost, best):
    assert until_settled(lambda trial: cost(trial.suggest_int("u", 1, 32))).best_params == {"u": best}


@pytest.mark.parametrize("best", [30, 911, 990])
def test_it_closes_in_on_a_sharp_peak_in_a_long_range(best):
    assert until_settled(lambda trial: 100 + abs(trial.suggest_int("n", 0, 1000) - best)).best_value == 100


def test_it_tries_a_value_that_its_model_puts_beyond_a_limit():
    def objective(trial):
        width = trial.suggest_int("width", 0, 7)
        trial.set_constraint("size", -5 if width == 6 else 10 * width - 25)
        return 1000 - 20 * width

    assert until_settled(objective).best_params == {"width": 6}


def test_a_sampler_that_has_settled_starts_afresh_in_another_study():
    def best(sampler):
        study = optuna.create_study(sampler=sampler)
        study.optimize(lambda t: cycles(switches(t)), 150, callbacks=[lambda s, _: sampler.settled and s.stop()])
        return study.best_value

    sampler = dse.GuidedSampler()
    assert best(sampler) == best(sampler) == 426


def test_it_closes_in_on_the_edge_of_a_failing_region():
    def objective(trial):
        if (size := trial.suggest_int("size", 1, 64)) > 20:
            raise optuna.TrialPruned
        return 1000 + 8000 // size

    assert until_settled(objective).best_params == {"size": 20}


def test_ranges_that_depend_on_other_parameters_cost_no_repeated_trial():
    def objective(trial):
        a = trial.suggest_int("a", 0, 10)
        b = trial.suggest_int("b", 0, 10 - a)
        return 1000 - 30 * a - 40 * b + 3 * b * b - 20 * trial.suggest_int("c", 0, 10 - a - b)

    study = run(objective, 40)
    assert (len(distinct(study)), study.best_params) == (40, {"a": 8, "b": 2, "c": 0})


def test_it_sees_all_brackets_of_a_hyperband_pruner():
    def objective(trial):
        trial.report(value := cycles(switches(trial)), 1)
        if trial.should_prune():
            raise optuna.TrialPruned
        return value

    study = optuna.create_study(sampler=dse.GuidedSampler(), pruner=optuna.pruners.HyperbandPruner(1, 9))
    study.optimize(objective, n_trials=25)
    assert len(distinct(study)) == 25


def test_two_samplers_on_one_storage_see_picks_that_are_still_being_asked_for():
    first = run(lambda trial: cycles(switches(trial)), 1)
    second = optuna.load_study(study_name=first.study_name, storage=first._storage, sampler=dse.GuidedSampler())
    for _ in range(5):
        trials = [(study, study.ask()) for study in (first, second)]
        for _, trial in trials:
            trial.suggest_categorical("a", [False, True])
        for study, trial in trials:
            study.tell(trial, cycles(switches(trial)))
    assert len(distinct(first)) == 11


@pytest.mark.filterwarnings("ignore:Choices for a categorical")
def test_a_choice_may_be_a_list():
    assert run(lambda trial: sum(trial.suggest_categorical("sizes", [[4, 4], [9], [1, 2]])), 3).best_value == 3
