"""The overlay search, on a landscape whose best is known."""

import itertools

import pytest

from dse.build.failure import Status
from dse.errors import InputError
from dse.search.cells import cells_of
from dse.search.overlays import find_overlays
from dse.space.goal import Goal
from dse.space.load import load_space
from dse.space.region import Region
from dse.study.folder import study_in_memory
from dse.targets.measurement import Measurement, Setup, Timing
from dse.targets.target import Target

SIZES = {"keccak": 8000, "ntt": 4000, "matacc": 3000, "dot": 1500, "capture": 3300, "sponge": 900, "compress": 2500}
SIZES |= {"reduce": 900, "noise": 800}
GAINS = {"keccak": 900, "ntt": 800, "matacc": 300, "dot": 100, "capture": 500, "sponge": -40, "compress": 60}
GAINS |= {"reduce": 5, "noise": 70}


def cycles_of(candidate):
    """Keccak and the NTT remove the same conflicts, and the sponge pays off only from 144 MHz."""
    chosen = set(candidate.itcm)
    gain = sum(GAINS[group] for group in chosen) - 750 * ({"keccak", "ntt"} <= chosen)
    return 100_000 - gain - 90 * ("sponge" in chosen and candidate.values["clock_mhz"] >= 108)


class Landscape(Target):
    """Too large an overlay overflows, and `noise` hangs."""

    def __init__(self):
        self.space, self.setup, self.runs = load_space("paper"), Setup("sim", "sim", "landscape"), []

    def measure(self, candidates):
        for candidate in candidates:
            self.runs.append(candidate)
            placed = {group: SIZES[group] for group in candidate.itcm}
            size = sum(placed.values())
            status = Status.OVERFLOW if size > 15360 else Status.HANG if "noise" in placed else Status.OK
            operations = dict.fromkeys(["keygen", "encaps", "decaps"], Timing(cycles_of(candidate)))
            figures = {"itcm_bytes": size, "aux": 3456 * candidate.values["cached_a"]}
            yield Measurement(candidate, self.setup, "", status, operations=operations, figures=figures, placed=placed)


def search(target, *settings, study=None, limits=(), **more):
    region = Region.parse(target.space, ["parameter_set=768", *settings])
    cells = cells_of(region, every_clock=any("clock" in text for text in settings))
    goal = Goal.parse(target.space, "cycles", limits)
    return find_overlays(study or study_in_memory(target), target, region, goal, cells, **more)


def true_best(space, cell, capacity):
    groups = [group for group in SIZES if group != "noise"]
    subsets = (subset for size in range(9) for subset in itertools.combinations(groups, size))
    fitting = [subset for subset in subsets if sum(SIZES[group] for group in subset) <= capacity]
    return 3 * min(cycles_of(space.candidate(cell.base.values, subset)) for subset in fitting)


@pytest.mark.parametrize("capacity", [15360, 6144])
def test_every_cell_comes_close_to_the_true_best_with_a_fraction_of_the_runs(capacity):
    target = Landscape()
    choices = search(target, limits=[f"itcm_bytes<={capacity}"])
    assert len(choices) == 14
    for choice in choices:
        assert choice.best.metrics["itcm_bytes"] <= capacity
        assert choice.best.metrics["cycles"] == pytest.approx(true_best(target.space, choice.cell, capacity), rel=0.001)
    assert len(set(target.runs)) == len(target.runs) <= 12 * 20 + 2 * 60


def test_a_cell_that_no_overlay_can_bring_within_the_limits_costs_one_run():
    choices = search(Landscape(), "cached_a=1", limits=["aux<=64"])
    assert {(len(choice.tried), choice.best) for choice in choices} == {(1, None)}


def test_enough_trials_try_every_subset_and_find_the_best_exactly():
    target = Landscape()
    (choice,) = search(target, "clock_mhz=216", "cached_a=0", "trng=0", trials=256)
    assert len(choice.tried) == 256
    assert choice.best.metrics["cycles"] == true_best(target.space, choice.cell, 15360)


def test_a_resumed_search_measures_nothing_and_other_runs_do_not_change_it():
    target = Landscape()
    study = study_in_memory(target)
    first = search(target, "cached_a=0", study=study, trials=4)
    search(target, "cached_a=0", study=study, trials=30)
    target.runs.clear()
    again = search(target, "cached_a=0", study=study, trials=4)
    assert target.runs == []
    assert [list(choice.tried) for choice in again] == [list(choice.tried) for choice in first]


def test_reusing_an_ends_overlay_costs_only_where_the_best_changes():
    overlays = "itcm=keccak,keccak+sponge"
    choices = search(Landscape(), "clock_mhz=96,120,144", "cached_a=0", "trng=0", overlays)
    assert [choice.end.cell.clock_mhz for choice in choices] == [24, 24, 216]
    assert [choice.reuse_cost for choice in choices] == [0, pytest.approx(50 / 99_050), 0]


def test_ties_are_the_overlays_within_the_noise():
    settings = ("clock_mhz=24", "cached_a=0", "trng=0", "itcm=keccak,keccak+reduce,ntt")
    (exact,), (noisy,) = search(Landscape(), *settings), search(Landscape(), *settings, noise=lambda _: 0.0003)
    assert (exact.ties, [record.candidate.itcm for record in noisy.ties]) == ([], [("keccak",)])


def test_settings_choose_the_profiles_that_agree_with_them():
    space = load_space("mlkem")

    def profiles(*settings, names=()):
        return list(dict.fromkeys(cell.profile for cell in cells_of(Region.parse(space, settings), names)))

    assert profiles("cached_a=1", "trng=0") == ["AC", "AC-noPK"]
    assert profiles("cached_a=1", "cached_hpk=0") == ["custom"]
    assert len(profiles("low_stack=1")) == 7
    assert profiles(names=["ae"]) == ["AE"]
    with pytest.raises(InputError, match="contradicts the profile NC"):
        profiles("trng=0", names=["NC"])
    with pytest.raises(InputError, match="several values"):
        profiles("optimize=-O2,-O3")


def test_an_overlay_that_ties_with_none_is_not_the_best():
    settings = ("clock_mhz=24", "cached_a=0", "trng=0", "itcm=none,dot")
    (exact,), (coarse,) = search(Landscape(), *settings), search(Landscape(), *settings, noise=lambda _: 0.005)
    assert [record.candidate.itcm for record in (exact.best, coarse.best, coarse.fastest)] == [("dot",), (), ("dot",)]
