"""Cycles of our own ML-KEM, so that no change to the timing model or to a kernel goes unnoticed.

After a change that is meant, put the new figures here and in the docs.
"""

import pytest

import dse
from dse.sim.timing import MemorySettings, Timer
from dse.sim.timing.chip import chip_words
from dse.space.chip import STM32F767ZI
from tests.firmware.bare_core import LIBRARY, RAM, RETURN, Core, link
from tests.firmware.mlkem_library import library

A, B, C = RAM, RAM + 0x2000, RAM + 0x4000
# Assembly is the same under any compiler, so these are exact.
KERNELS = {
    "keccak_permute": ((A,), 4383),
    "keccak_xor_lanes": ((A, B, 17), 281),
    "keccak_extract_lanes": ((A, B, 21), 295),
    "ntt_forward": ((A,), 2389),
    "ntt_inverse": ((A,), 2583),
    "dot_row": ((A, B, C), 1557),
    "noise_eta2_add": ((A, B), 452),
    "compress_u": ((A, B), 516),
}


def test_the_kernels_take_their_pinned_cycles(tmp_path):
    core = Core(link(tmp_path, sorted(LIBRARY.glob("m7/*.S")), "zig", ["-DMLKEM_ASM=1"]))
    timer, found = Timer(core.uc, chip_words(STM32F767ZI)), {}
    timer.configure(MemorySettings(icache=True, dcache=True))
    for name, (arguments, _) in KERNELS.items():
        for _ in range(4):
            before = timer.cycles()
            core.call(f"mlkem_{name}", *arguments)
            timer.settle(RETURN)
        found[name] = timer.cycles() - before
    assert found == {name: cycles for name, (_, cycles) in KERNELS.items()}


@pytest.mark.parametrize("parameter_set", [512, 768, 1024])
def test_the_binding_takes_under_a_hundredth_of_the_fastest_encapsulation(parameter_set):
    options = {"parameter_set": parameter_set, "asm": 1, "cached_a": 1, "a_ready": 1, "cached_hpk": 1, "cached_pk": 1}
    core = library.__wrapped__("zig", **options).core
    timer = Timer(core.uc, chip_words(STM32F767ZI))
    timer.configure(MemorySettings(icache=True, dcache=True))

    def cycles(name, *arguments):
        for _ in range(2):
            before = timer.cycles()
            core.call(f"mlkem_{name}", *arguments)
            timer.settle(RETURN)
        return timer.cycles() - before

    core.call("mlkem_prepare", C, A)
    binding, encaps = cycles("is_bound", C, A), cycles("encaps", B, B + 0x1000, A, C, B + 0x1100)
    assert 100 * binding < encaps - binding, (binding, encaps)


@pytest.mark.parametrize(("assembly", "cycles"), [(1, 774_700), (0, 1_722_800)])
def test_a_round_takes_its_pinned_cycles(assembly, cycles):
    """The margin allows for the compiler's version, and for the harness's effect on layout."""
    record = dse.measure(settings=[f"assembly={assembly}"], toolchain="zig", iterations=2)
    assert record.metrics["cycles"] == pytest.approx(cycles, rel=0.01)
