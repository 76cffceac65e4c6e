from dataclasses import replace

import pytest

from dse.sim.timing import DEFAULT_CONSTANTS, MemorySettings
from tests.sim.timing.bench import CACHED, DTCM, FLASH_ITCM, SRAM, Bench, repeated

TEN_LINES = ".rept 76\nnop.w\n.endr"


def waited(body, **options):
    """By path, in the last of three turns."""
    bench = Bench(repeated(body), **options)
    bench.run()
    return {path: cycles for path, cycles in bench.timer.paths.between(4, 5).items() if cycles}


def test_cached_code_with_data_in_dtcm_or_in_the_cache_waits_for_nothing():
    assert waited(f"set r0, {DTCM}; ldr r1, [r0]; set r0, {SRAM}; ldr r1, [r0]; str r1, [r0]; {TEN_LINES}") == {}


@pytest.mark.parametrize(
    ("body", "options", "path", "cycles"),
    [
        (TEN_LINES, {"settings": MemorySettings(7)}, "code that is not cached", 10 * (5 + 7) - 1),
        (TEN_LINES, {"at": FLASH_ITCM}, "flash read through the ITCM bus", 10 * 7),
        (
            f"set r0, {SRAM}; ldr r1, [r0]",
            {"settings": replace(CACHED, dcache=False)},
            "data that is not cached, or written through",
            6,
        ),
        (f"set r0, {SRAM}; add r0, r0, r11, lsl #8; ldr r1, [r0]", {}, "data cache misses", 7),
        ("movs r1, #3; udiv r0, r0, r1; b 1f; 1:", {}, "integer divisions", DEFAULT_CONSTANTS.divide),
    ],
)
def test_cycles_are_counted_under_the_path_that_they_came_from(body, options, path, cycles):
    assert waited(body, **options) == {path: cycles}
