"""The published figures, recomputed from the measurements that the project carries."""

import math
from pathlib import Path

import pytest

from dse.errors import InputError
from dse.pqc.paper import choices
from dse.pqc.paper.choices import compare_with_paper, name_of, published_choices
from dse.pqc.paper.matrix import BALANCED, OPEN, SINGLE, SWEEP, matrix_of, reproduce_paper
from dse.pqc.paper.published import KNOBS, open_replay, published_records
from dse.pqc.paper.roles import pick, roles_of
from dse.search.cells import cells_of
from dse.search.overlays import find_overlays
from dse.search.pipeline import run_search
from dse.search.plan import Plan
from dse.space.goal import Goal
from dse.space.load import load_space
from dse.space.region import Region
from dse.study.folder import study_in_memory
from dse.study.front import pareto

SILICON = Path(__file__).resolve().parents[3] / "shared" / "silicon"


@pytest.fixture(scope="module")
def target():
    return open_replay(load_space("mlkem"))


def search_cells(target, settings=(), limits=(), mix=None):
    region, study = Region.parse(target.space, settings), study_in_memory(target)
    goal = Goal.parse(target.space, "cycles", limits, mix)
    found = find_overlays(study, target, region, goal, cells_of(region, every_clock=bool(settings)))
    return found, compare_with_paper(study, target, found)


@pytest.fixture(scope="module")
def table4(target):
    return search_cells(target)


@pytest.fixture(scope="module")
def done(target):
    region = Region.parse(target.space)
    return reproduce_paper(study_in_memory(target), target, region, matrix_of(region))


def case_of(done, part, name, parameter_set, clock):
    return next(case for case in done.select(part, [clock], name) if case.parameter_set == parameter_set)


def test_all_42_cells_are_rediscovered_41_of_them_outright(target, table4):
    found, papers = table4
    ours = {
        (c.cell.scenario[0][1], c.cell.clock_mhz, c.cell.profile): name_of(target.space, c.best.candidate.itcm)
        for c in found
    }
    assert ours.keys() == published_choices().keys()
    assert len(ours) == 42
    assert {cell for cell in ours if ours[cell] != published_choices()[cell]} == {(1024, 24, "NC")}
    ((choice, tie),) = [(choice, paper) for choice, paper in zip(found, papers, strict=True) if paper.verdict != "same"]
    assert (tie.verdict, round(100 * tie.behind, 3)) == ("tie", 0.019)
    assert tie.record in choice.ties
    assert sum(len(choice.ranked) == 3 for choice in found) == 36


def test_the_published_choices_never_feed_the_selection(target, table4, monkeypatch):
    monkeypatch.setattr(choices, "published_choices", lambda: dict.fromkeys(published_choices(), "NTT"))
    found, papers = search_cells(target)
    assert [choice.best.candidate for choice in found] == [choice.best.candidate for choice in table4[0]]
    assert {paper.verdict for paper in papers} == {"different", "untested"}


def test_a_search_through_optuna_finds_each_cells_overlay(target, table4):
    for choice in table4[0]:
        region = Region.parse(target.space, [f"{name}={choice.cell.base.values[name]}" for name in KNOBS])
        study = study_in_memory(target)
        run_search(study, target, region, choice.goal, Plan())
        assert [record.candidate for record in study.rank().front] == [choice.best.candidate]


def test_a_mix_and_a_limit_change_the_choice(target):
    cell = ["parameter_set=768", "clock_mhz=216", "cached_a=1", "cached_hpk=1", "cached_pk=0", "trng=0"]
    assert name_of(target.space, search_cells(target, cell)[0][0].best.candidate.itcm) == "K+NTT+CMA"
    assert name_of(target.space, search_cells(target, cell, mix="keygen")[0][0].best.candidate.itcm) == "K+CMA"
    (choice,), (paper,) = search_cells(target, cell, limits=["flash<=52600"])
    assert (choice.best.candidate.itcm, paper.verdict, paper.behind) == ((), "different", None)


def test_between_the_ends_the_paper_reuses_an_overlay_and_its_table_cannot_price_that(target):
    found, papers = search_cells(target, ["parameter_set=512", "clock_mhz=120,144", "trng=1", "cached_a=0"])
    reused = [paper.name for choice, paper in zip(found, papers, strict=True) if choice.cell.profile == "NC-noD"]
    assert reused == ["K+MA+DP", "K+NTT"]
    assert {(len(choice.ranked), choice.reuse_cost) for choice in found} == {(1, None)}
    assert {paper.verdict for paper in papers} == {"untested"}


def test_the_matrix_is_the_papers_384_cases_and_replay_has_them_all(done):
    cases = done.select(SINGLE) + done.select(SWEEP)
    assert (len(done.select(SINGLE)), len(cases)) == (48, 384)
    for case in cases:
        assert done.ours.metric(case, "cycles") == pytest.approx(done.theirs.metric(case, "cycles"), rel=0.0012)


@pytest.mark.parametrize("side", ["ours", "theirs"])
def test_the_headline_figures_are_recomputed(done, side):
    side, balanced = getattr(done, side), done.select(SWEEP, done.ends, BALANCED)
    assert round(100 * max(side.saving(case, "encaps") for case in balanced), 1) == 74.6
    assert round(100 * max(side.saving(case, "decaps") for case in balanced), 1) == 58.8
    times = [side.milliseconds(case_of(done, SWEEP, BALANCED, 768, clock), "encaps") for clock in (24, 216)]
    assert [round(time, 3) for time in times] == [4.808, 0.542]


def test_the_papers_column_has_each_campaigns_own_figures(done):
    cached = case_of(done, SINGLE, "cached_a", 768, 216)
    assert done.theirs.metric(cached.baseline, "keygen") == 378284
    savings = [round(100 * done.theirs.saving(cached, name), 2) for name in ("keygen", "encaps", "decaps")]
    assert (savings, done.theirs.extra(cached, "ram")) == ([-4.11, 54.19, 50.98], 3456)


def test_one_use_repays_the_balanced_profile_and_the_parsed_key_takes_more(done):
    for case in done.select(SWEEP, done.ends, BALANCED):
        assert [done.ours.uses_to_repay(case, "keygen", use) for use in ("encaps", "decaps")] == [1, 1]
    assert done.theirs.uses_to_repay(case_of(done, SINGLE, "cached_pk", 768, 216), "keygen", "encaps") == 3
    assert done.theirs.uses_to_repay(case_of(done, SINGLE, "cached_hpk", 1024, 216), "keygen", "decaps") == math.inf
    assert done.theirs.uses_to_repay(case_of(done, SINGLE, "trng", 768, 216), "keygen", "encaps") is None


def test_each_role_gets_its_profile_and_limits_hold_for_all(target, done):
    cases = [case for case in done.cases if (case.parameter_set, case.clock_mhz) == (768, 216)]

    def picks(limits=(), slack=0):
        return [pick(done.ours, cases, goal, slack).case.name for goal in roles_of(target.space, limits).values()]

    assert picks() == ["NC-noD", "cached_hpk", "AE", "AC"]
    assert picks(slack=0.02)[2:] == [BALANCED, BALANCED]
    assert picks(["aux<=3456"])[3] == "A+capture"


def test_of_the_two_open_candidates_the_authors_measured_one(done):
    assert case_of(done, OPEN, "H(pk)+ITCM", 768, 216) not in done.ours.records
    assert done.theirs.metric(case_of(done, OPEN, "A+capture", 768, 216), "decaps") == 198873


@pytest.mark.parametrize("parameter_set", [512, 768, 1024])
def test_the_papers_front_has_its_three_points(parameter_set):
    space = load_space("paper")
    goal = Goal.parse(space)
    records = [r for r in published_records(space, goal.mix) if r.candidate.values["parameter_set"] == parameter_set]
    assert [set(space.changes(record.candidate)) - {"itcm"} for record in pareto(space, records, goal)] == [
        {"cached_a", "cached_hpk", "trng", "flash_accel"},
        {"cached_hpk"},
        {"trng", "flash_accel"},
    ]


def test_a_copy_of_the_space_with_fewer_clocks_gets_the_rows_that_it_can_hold(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('extends = "paper"\n[knobs.clock_mhz]\nvalues = [216, 24, 48]')
    clocks = {row.values["clock_mhz"] for row in open_replay(load_space(path)).rows}
    assert clocks == {216, 24, 48}


def test_other_firmware_is_not_answered_from_the_paper(tiny):
    with pytest.raises(InputError, match="replay:FILE"):
        open_replay(load_space(tiny))


@pytest.mark.skipif(not SILICON.is_dir(), reason="needs the source tables")
@pytest.mark.parametrize("name", ["single_knob", "clock_sweep", "itcm_selection", "artifact_sample"])
def test_the_source_tables_replay_to_the_figures_that_are_carried(target, name):
    source = open_replay(load_space("mlkem"), SILICON / f"{name}.csv")
    for theirs, ours in zip(source.measure(source.rows), target.measure(source.rows), strict=True):
        assert (theirs.status, theirs.figures["ram"]) == (ours.status, ours.figures["ram"])
        for operation, timing in theirs.operations.items():
            assert timing.mean == pytest.approx(ours.operations[operation].mean, rel=0.0012)
