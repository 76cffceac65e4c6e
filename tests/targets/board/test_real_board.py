"""These flash a real NUCLEO-F767ZI: `pytest --board -m board`, without `-n`. DSE_PROBE chooses among several."""

import os

import pytest

from dse.build.failure import Status
from dse.doctor.checkup import check_up
from dse.targets.board.target import BoardTarget
from dse.targets.target import TargetOptions
from tests.targets.board.bench import TINY, measure

pytestmark = pytest.mark.board
PROBE = os.environ.get("DSE_PROBE")


@pytest.fixture(autouse=True)
def _fresh_erase_counts(monkeypatch):
    """These erases are real, so they go to the user's own count."""
    monkeypatch.delenv("DSE_STATE")


@pytest.fixture
def target():
    with BoardTarget(TINY, TargetOptions("board", probe=PROBE)) as opened:
        yield opened


def test_the_bring_up_passes():
    findings = list(check_up("mlkem", "board", probe=PROBE))
    assert not [str(finding) for finding in findings if finding.verdict == "fail"]
    assert sum(finding.check.endswith("MHz") for finding in findings) >= 16


def test_repeated_runs_agree_and_share_a_programming(target):
    runs = list(target.measure([TINY.candidate()] * 5))
    means = [run.operations["crc"].mean for run in runs]
    assert max(means) / min(means) < 1.005
    assert target.programmings <= 1


@pytest.mark.parametrize(("bug", "status"), [(2, Status.FAULT), (3, Status.HANG)])
def test_a_planted_failure_is_placed_and_the_board_recovers(target, bug, status):
    bad = measure(target, bug=bug)
    assert bad.status is status
    assert bad.detail.endswith("in energy_of")
    assert measure(target).ok


def test_samples_of_the_program_counter_find_the_busy_function(target):
    candidate = TINY.candidate({"clock_mhz": 24})
    image = target.builder.build(candidate)
    assert "crc_of" in map(image.function_at, target.sample_pc(candidate, runs=5))
