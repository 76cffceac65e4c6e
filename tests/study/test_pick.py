from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dse.build.failure import Status
from dse.notes import Note
from dse.space.candidate import Candidate
from dse.space.goal import Goal
from dse.space.load import load_space
from dse.study.choices import main_choices, pick_of
from dse.study.front import recommended
from dse.study.record import Record
from tests.report.invented import add_mlkem, new_study

OBJECTIVES = ("latency", "ram")


def front_of(points):
    metrics = (dict(zip(OBJECTIVES, point, strict=True)) for point in points)
    return [Record(number, Candidate(()), Status.OK, "", own, 0, ()) for number, own in enumerate(metrics)]


@pytest.mark.parametrize(
    ("points", "pick"),
    [
        pytest.param([(100, 1000), (102, 800), (140, 100)], 1, id="much ram for little time"),
        pytest.param([(100, 1000), (104, 996)], 0, id="little ram for more time"),
        pytest.param([(100, 1000), (106, 10)], 0, id="outside the window"),
        pytest.param([(100, 32), (101, 0)], 1, id="nothing at all"),
    ],
)
def test_the_pick_gives_up_a_little_speed_only_for_a_larger_saving(points, pick):
    assert pick_of(front_of(points), OBJECTIVES, "latency").id == pick


def test_of_near_twins_the_main_choices_show_the_one_worth_having():
    front = front_of([(100, 9000), (100.2, 8990), (150, 6010), (190, 6000), (200, 3010), (300, 3000)])
    assert [record.id for record in main_choices(front, OBJECTIVES, front[0], 5)] == [0, 2, 4, 5]


@given(st.lists(st.integers(0, 10**6), min_size=1, max_size=40, unique=True))
def test_the_main_choices_are_few_and_hold_the_pick_and_both_ends(times):
    front = front_of((time, 10**6 - time) for time in sorted(times))
    pick = pick_of(front, OBJECTIVES, "latency")
    shown = main_choices(front, OBJECTIVES, pick, 4)
    assert len(shown) <= 4
    assert all(record in shown for record in (pick, front[0], front[-1]))


def test_of_equal_points_the_front_has_the_fastest_clock_and_no_idle_knob():
    study = new_study(load_space("mlkem"))
    for knobs in ({"clock_mhz": 24}, {"flash_accel": 1, "trng": 1}, {"trng": 1}, {"clock_mhz": 84}):
        add_mlkem(study, **knobs)
    assert [record.id for record in study.rank("ram").front] == [2]


@pytest.mark.parametrize(("resolution", "pick"), [(0.01, 0), (0.04, 1)])
def test_a_lead_within_the_error_of_the_fastest_run_does_not_decide(resolution, pick):
    study = new_study(space := load_space("mlkem"))
    add_mlkem(study)
    (template,) = study.rank().records
    run = replace(template.runs[0], notes=(Note("run.resolution", resolution=resolution, paths=[]),))
    records = [replace(template, id=r.id, metrics=r.metrics, runs=(run,)) for r in front_of([(100, 1000), (103, 996)])]
    assert recommended(space, records, Goal.parse(space, "latency,ram"), 0.005).id == pick
