"""Probes and resets as their makers, pyOCD and probe-rs describe them."""

from dataclasses import replace

import pytest
from pyocd.target.builtin import BUILTIN_TARGETS

from dse.errors import DseError
from dse.space.chip import SHIPPED, shipped_chip
from dse.targets.board.debugger import Debugger
from dse.targets.board.world import VirtualWorld
from dse.targets.virtual import VirtualBoard, plugged_in
from tests.chips.test_harmless import H743, measure_on
from tests.chips.test_spaces import space_on
from tests.sim.rig import build
from tests.targets.board.bench import board, measure, target_on

SRAM, GPR16 = 0x2002_0000, 0x400A_C040


def with_firmware(virtual, firmware):
    virtual.probe = replace(virtual.probe, firmware=firmware)
    return virtual


def connect(virtual, chip):
    return Debugger(virtual.serial_number, chip.model_copy(update={"probe": "stlink"}), VirtualWorld.pyocd_options)


def run_loaded(virtual, debugger):
    debugger.resume()
    virtual.run_slice()
    debugger.halt()


@pytest.mark.parametrize(("firmware", "seen"), [(31, 0), (32, 77)])
def test_an_st_link_before_j32_reads_past_the_data_cache(firmware, seen):
    virtual = with_firmware(board(), firmware)
    virtual.machine.load_elf(build(f"REG(0xE000ED14) |= 1 << 16; REG({SRAM}) = 77;"))
    with plugged_in(virtual):
        run_loaded(virtual, debugger := connect(virtual, virtual.machine.chip.spec))
        assert (debugger.word(SRAM), debugger.reads_past_cache) == (seen, not seen)
        debugger.close()


def test_such_a_probe_is_refused_only_where_results_come_through_it(tmp_path):
    with pytest.raises(DseError, match=r"older than V2J32 .* update it"):
        measure_on(virtual := with_firmware(board(), 28), space_on('"stm32f767zi"', tmp_path))
    assert not virtual.erases
    with target_on(with_firmware(board(), 28)) as target:
        assert measure(target).ok


def test_a_probe_that_fails_while_it_is_opened_is_let_go():
    with target_on(with_firmware(board(), 23)) as target, pytest.raises(DseError, match="unsupported, older firmware"):
        measure(target)


def test_the_h743s_nucleo_has_an_st_link_v3(tmp_path):
    space = space_on(H743, tmp_path)
    with target_on(VirtualBoard(chip=space.device), space=space) as target:
        assert "V3J15M7" in target.find()[0].connect()
        assert measure(target).ok


def test_an_rt1062_is_reset_whole_so_that_no_clock_carries_over():
    chip = shipped_chip("mimxrt1062")
    virtual = VirtualBoard(chip=chip)
    speeds_up = f"REG(0x400FC014) = 0xA8300; REG(0x400D8000) = 0x2064; REG(0x400AC044) = 0x55AAFF55; REG({GPR16}) |= 4;"
    virtual.machine.load_elf(build(speeds_up, origin=chip.flash[0].start))
    at_reset, reset = [], virtual.reset
    virtual.reset = lambda: (at_reset.append(virtual.machine.chip.bus.peek(GPR16)), reset())
    with plugged_in(virtual):
        run_loaded(virtual, debugger := connect(virtual, chip))
        debugger.reset_and_halt()
        assert virtual.machine.clock_hz == 600e6
        debugger.reset_whole_chip()
        assert (virtual.machine.clock_hz, at_reset[-1] & 4) == (396e6, 0)
        assert debugger.halted_at() is not None
        debugger.close()


@pytest.mark.parametrize("name", [name for name in SHIPPED if shipped_chip(name).pyocd_target in BUILTIN_TARGETS])
def test_pyocd_can_program_all_of_the_boot_flash(name):
    chip = shipped_chip(name)
    target = BUILTIN_TARGETS[chip.pyocd_target]
    memory = getattr(target, "MEMORY_MAP", None) or target.memoryMap
    assert memory.get_region_for_address(chip.flash[0].end - 1).is_flash
