"""Each kernel of firmware/calibrate/kernels.S states the cycles that follow from a public analysis."""

import re
from dataclasses import replace
from functools import cache

import pytest

from dse.build.toolchain import find_toolchain
from dse.calibrate.kernels import build_kernels, time_kernels
from dse.paths import shipped_dir
from dse.sim import Board, Machine
from dse.sim.timing import DEFAULT_CONSTANTS
from dse.space.chip import STM32F767ZI
from dse.targets.sim_link import SimLink

SOURCE = (shipped_dir() / "firmware" / "calibrate" / "kernels.S").read_text(encoding="utf-8")
PUBLISHED = re.findall(r"^ +kernel (\w+), (\d+),", SOURCE, re.MULTILINE)
FITTED = {
    "pack_top_chain": 1,
    "loop_exit": 11,
    "loop_exit_flags_early": 21,
    "alternating_branch": 1,
    "load_after_store": 5,
    "store_then_load_from_its_bank": 2,
    "store_then_load_from_other_bank": 1,
    "double_convert": 2,
    "critical_word_first": 9,
    "allocating_stores": 8 + 8,
    "clean_line": 3 + 8,
    "drop_line": 3 + 7,
    "uncached_load_pair": 1 + 7,
    "write_through_load": 2,
    "write_through_stores": 8,
    "merging_stores": 2,
    "device_store_and_load": 2 + 6,
    "ordered_store": 1 + 6,
}
# For each constant, a kernel that shows it, and how often the kernel pays it.
SHOWN_BY = {
    "mispredict_early": ("loop_exit_flags_early", 1),
    "mispredict_late": ("loop_exit", 1),
    "decode_redirect": ("many_branches", 5),
    "far_jump": ("call_into_itcm", 1),
    "unaligned_load": ("unaligned_older_load", 1),
    "unaligned_store": ("unaligned_stores", 1),
    "narrow_store": ("byte_stores", 1),
    "store_to_load": ("load_after_store", 1),
    "divide": ("divide", 1),
    "itcm_store": ("itcm_word_store", 1),
    "bus_latency": ("uncached_load", 1),
    "peripheral_access": ("peripheral_read", 1),
}
RAISED_BY = {name: 1 + index % 4 for index, name in enumerate(SHOWN_BY)}


@cache
def kernel_cycles(constants=DEFAULT_CONSTANTS):
    image = build_kernels(find_toolchain("zig"))
    times = time_kernels(
        image, SimLink(Machine(constants=constants, board=Board(chip=STM32F767ZI)), image, timeout=5), repeatable=True
    )
    return {(time.name, time.clock_mhz): time.cycles for time in times}


@pytest.mark.parametrize(("name", "cycles"), PUBLISHED)
def test_a_kernel_takes_its_published_cycles(name, cycles):
    assert [kernel_cycles()[name, clock] for clock in (24, 216)] == pytest.approx([int(cycles)] * 2, abs=0.05)


@pytest.mark.parametrize(("name", "cycles"), FITTED.items())
def test_a_kernel_shows_a_fitted_rule(name, cycles):
    assert kernel_cycles()[name, 24] == pytest.approx(cycles, abs=0.05)


@pytest.mark.parametrize("constant", SHOWN_BY)
def test_a_board_can_check_a_constant_with_one_kernel(constant):
    raised = replace(DEFAULT_CONSTANTS, **{name: getattr(DEFAULT_CONSTANTS, name) + n for name, n in RAISED_BY.items()})
    kernel, times = SHOWN_BY[constant]
    # Its return is mispredicted too, as it has many callers.
    also = RAISED_BY["mispredict_late"] if constant == "far_jump" else 0
    added = kernel_cycles(raised)[kernel, 24] - kernel_cycles()[kernel, 24]
    assert added == pytest.approx(times * RAISED_BY[constant] + also, abs=0.1)


@pytest.mark.parametrize(
    ("kernel", "added"),
    [("icache_miss", 7), ("dcache_miss", 7), ("itcm_bus_line", 7), ("itcm_bus_art_hit", 0), ("dcache_hit", 0)],
)
def test_seven_wait_states_are_paid_for_each_line_that_flash_supplies(kernel, added):
    assert kernel_cycles()[kernel, 216] - kernel_cycles()[kernel, 24] == pytest.approx(added, abs=0.1)


def test_prefetch_overlaps_the_wait_for_a_line_with_the_line_before():
    assert kernel_cycles()["itcm_bus_prefetch_16_lines", 216] == pytest.approx(16 * (1 + 7), abs=0.5)
