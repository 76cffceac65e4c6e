"""The guided search where ITCM groups behave as on a chip: gains overlap, and calls out of ITCM cost."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.landscapes import SETUP, LandscapeTarget, gap, synthetic
from dse.build.failure import Status
from dse.search.closing import Closing
from dse.search.features import Features
from dse.search.forecast import Forecast
from dse.search.genome import Genome
from dse.search.guided import Guide
from dse.search.loop import run_search
from dse.search.plan import Plan
from dse.search.screening import screening
from dse.space.goal import Goal
from dse.study.folder import study_in_memory
from dse.study.front import pareto
from dse.targets.measurement import Timing

SHAPE = synthetic(0, switches=3, groups=5)
SPACE = SHAPE.region.space
GOAL = Goal.parse(SPACE)
OPENING = screening(Genome(SHAPE.region))


def chip(gains, calls=None, combine=max):
    """Each switch trades RAM for time. `calls` gives the cost of parting two groups, which also takes a veneer."""

    def run_of(candidate, run):
        inside, values = set(candidate.itcm), candidate.values
        parted = [cost for pair, cost in (calls or {}).items() if len(inside.intersection(pair)) == 1]
        share = 1 + sum(parted) - combine([0, *(gains.get(name, 0) for name in inside)])
        on = np.array([values["k0"], values["k1"], values["k2"]])
        cycles = 1e6 * share * (1 - on @ [0.05, 0.1, 0.2]) * (1 + 0.02 * np.log2(values["depth"]))
        figures = {"ram": 1000 + on @ [100, 200, 400], "aux": 0, "itcm_bytes": 1000 * len(inside) + 8 * len(parted)}
        return replace(run, status=Status.OK, operations={"work": Timing(cycles)}, figures=figures)

    return replace(SHAPE, noise=0, truth={candidate: run_of(candidate, run) for candidate, run in SHAPE.truth.items()})


def search(landscape, trials):
    target = LandscapeTarget(landscape)
    run_search(study_in_memory(target), target, landscape.region, GOAL, Plan(trials))
    return target.asked


def test_groups_that_lose_alone_are_tried_together():
    asked = search(chip({"g0": 0.01}, {("g0", "g1"): 0.03}), len(OPENING) + 1)
    assert asked == [*OPENING, SPACE.candidate(itcm=["g0", "g1"])]


def test_a_callee_whose_gain_hides_its_calls_is_found_by_its_veneer():
    landscape = chip({"g3": 0.021}, {("g0", "g1"): 0.03, ("g1", "g3"): 0.02})
    asked = search(landscape, len(OPENING) + 2)
    assert [candidate.itcm for candidate in asked[-2:]] == [("g0", "g1"), ("g0", "g1", "g3")]


def test_partners_must_beat_more_than_an_unlucky_start():
    any_move = dict.fromkeys(SPACE.itcm.groups, 0.03) | {"g3": 0.05}
    asked = search(chip(any_move, {("g0", "g1"): 0.04, ("g1", "g3"): 0.02}), len(OPENING) + 2)
    assert [candidate.itcm for candidate in asked[-2:]] == [("g0", "g1"), ("g0", "g1", "g3")]


def test_where_trials_are_cheap_every_point_tries_the_leading_overlay():
    landscape = chip({"g0": 0.01, "g1": 0.01, "g4": 0.0095}, {("g0", "g1"): 0.03})
    target = LandscapeTarget(landscape, setup=replace(SETUP, target="sim", source="sim"))
    run_search(study_in_memory(target), target, landscape.region, GOAL, Plan())
    front = pareto(SPACE, landscape.records(GOAL, target.asked), GOAL)
    assert {SPACE.candidate(point.candidate.values, ["g0", "g1"]) for point in front} <= set(target.asked)


def test_partners_move_as_one_to_every_point_of_the_front():
    landscape = chip({"g0": 0.01, "g4": 0.004}, {("g0", "g1"): 0.03, ("g1", "g2"): 0.02})
    asked = search(landscape, len(OPENING) + 14)
    assert len(landscape.front(GOAL)) == 8
    assert gap(landscape.front(GOAL), landscape.front(GOAL, asked)) < 1e-9
    assert {len({"g0", "g1", "g2"} & set(candidate.itcm)) for candidate in asked[len(OPENING) :]} <= {0, 3}


@pytest.mark.parametrize("combine", [max, sum])
def test_a_search_settles_on_the_true_front_whether_gains_overlap_or_add_up(combine):
    landscape = chip({"g0": 0.02, "g1": 0.015, "g2": 0.01}, combine=combine)
    assert gap(landscape.front(GOAL), landscape.front(GOAL, search(landscape, None))) < 0.001


def test_a_point_that_never_had_an_overlay_is_lent_one_once_little_else_is_to_gain():
    landscape = chip({"g0": 0.01, "g1": 0.02})
    start, first = SPACE.candidate(), SPACE.candidate({"k0": 1})
    lenders = [SPACE.candidate({"k1": 1}, ["g0"]), SPACE.candidate({"k0": 1, "k2": 1}, ["g1"])]
    tried = [start, SPACE.candidate(itcm=["g2"]), first, SPACE.candidate({"depth": 16}), *lenders]
    guide = Guide(Genome(SHAPE.region), GOAL, LandscapeTarget(landscape), None, 0, thrifty=True)
    closing = Closing(SHAPE.region, GOAL, guide, None, thorough=False)
    for guide.expected_gain, due in [(0.05, []), (0.001, [SPACE.candidate({"k0": 1}, ["g1"])])]:
        assert closing.due(landscape.records(GOAL, tried), lambda each: [c for c in each if c not in tried], 5) == due


def test_two_winners_together_are_expected_to_gain_little_more_than_the_better():
    genome, records = Genome(SHAPE.region), chip({"g0": 0.02, "g1": 0.01}).records(GOAL, OPENING)
    forecast = Forecast(genome, Features(genome), "cycles", {r.candidate: r.metrics["cycles"] for r in records}, 0)
    (mean,), _ = forecast(genome.encode([SPACE.candidate(itcm=["g0", "g1"])]))
    assert 0.021 < 1 - mean / records[0].metrics["cycles"] < 0.025


def test_a_forecast_from_many_records_is_close_for_those_it_has_not_seen():
    landscape = chip({"g0": 0.02, "g1": 0.01}, {("g2", "g3"): 0.01})
    genome, records = Genome(landscape.region), landscape.records(GOAL)
    known, unseen = np.split(np.random.default_rng(0).choice(records, 250, replace=False), [150])
    forecast = Forecast(genome, Features(genome), "cycles", {r.candidate: r.metrics["cycles"] for r in known}, 0)
    mean, _ = forecast(genome.encode([record.candidate for record in unseen]))
    assert mean == pytest.approx([record.metrics["cycles"] for record in unseen], rel=0.003)
