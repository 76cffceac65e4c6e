"""What the default memory map and the MPU make of external RAM, in a run and in its re-timing."""

import pytest

from dse.sim.timing.policy import Policy, policy_of
from dse.sim.timing.trace import Retimer
from tests.chips.test_simulated import results, run

DEVICE_SPACE, RAM_SPACE = 0xC000_0000, 0x7000_0000
WRITE_THROUGH, WRITE_BACK, NOT_CACHED, SHARED = 0x02, 0x0B, 0x08, 0x04  # TEX, S, C and B
LOADS = "for (int n = 0; n < 64; n++) (void)REG(AT + 4 * (n & 7));"
STORES = "for (int n = 0; n < 64; n++) REG(AT + 8 * (n & 3)) = n;"
BYTES = "for (int n = 0; n < 256; n++) ((volatile char *)AT)[n] = n;"


def timed(work, at=DEVICE_SPACE, attributes=None, setup=""):
    chip = {"name": "stm32f767zi", "memories": {"sdram": {"kind": "ram", "start": at, "size": "1M", "latency": 12}}}
    if attributes is not None:
        setup += f"REG(0xE000ED9C) = AT | 16; REG(0xE000EDA0) = 3 << 24 | {attributes} << 16 | 39; REG(0xE000ED94) = 5;"
    body = f"""
        START_COUNTER(); CCR |= 3 << 16; {setup} ASM("dsb; isb"); (void)REG(AT);
        for (int turn = 0; turn < 3; turn++) {{ uint32_t start = CYCCNT; {work} RESULT(0) = CYCCNT - start; }}
    """
    return run(chip, body, f"#define AT {at}u\n", record=True)


def cycles(*arguments, **options):
    return results(timed(*arguments, **options), 1)[0]


def test_the_default_map_caches_sdram_only_below_0xa0000000():
    assert cycles(LOADS) - cycles(LOADS, RAM_SPACE) == 64 * (5 + 12 + 4)


def test_write_through_memory_is_read_from_the_cache_and_written_on_the_bus():
    assert cycles(LOADS, attributes=WRITE_THROUGH) == cycles(LOADS, attributes=WRITE_BACK) == cycles(LOADS, RAM_SPACE)
    forced = cycles(STORES, attributes=WRITE_BACK, setup="REG(0xE000EF9C) = 4;")
    assert cycles(STORES, attributes=WRITE_THROUGH) == forced > 1.5 * cycles(STORES, attributes=WRITE_BACK)


def test_shareable_memory_is_not_cached():
    assert cycles(LOADS, attributes=WRITE_THROUGH | SHARED) == cycles(LOADS, attributes=NOT_CACHED) == cycles(LOADS)


@pytest.mark.parametrize(
    ("attributes", "cache_control", "policy"),
    [
        (0x00, 0, Policy.STRONGLY_ORDERED | Policy.CODE_UNCACHED),
        (0x10, 0, Policy.DEVICE | Policy.CODE_UNCACHED),
        (0x03, 0, Policy.READ_ALLOCATE),
        (0x21, 0, Policy.WRITE_BACK),
        (WRITE_BACK | SHARED, 1, Policy.WRITE_THROUGH),
        (WRITE_BACK, 4, Policy.WRITE_THROUGH),
    ],
)
def test_attributes_mean_what_the_architecture_says(attributes, cache_control, policy):
    assert policy_of(attributes << 16, cache_control) == policy


def test_a_part_of_a_trace_keeps_the_attributes_that_were_set_before_it():
    machine = timed(LOADS + BYTES, RAM_SPACE, NOT_CACHED)
    trace = machine.timer.trace()
    whole, part = trace.cycles()[-1], Retimer(trace.between(trace.marks - 4, trace.marks - 1), ()).cycles()[-1]
    assert whole == part == results(machine, 1)[0]
