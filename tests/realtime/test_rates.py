"""Own and elapsed cycles, load, response times, and runs that go on until their figures are stable."""

import re

import pytest

import dse
from dse.errors import DseError, InputError
from dse.space.goal import Goal
from dse.study.record import metrics_of
from dse.targets.calls import STABLE_CALLS
from tests.targets.unmodified.firmware import STEP, good, measure, on_simulator, on_virtual_board, write_space

HEAD = "void isr(void);\n#define ON_TICK isr"
BOTH = """
STAGE(quick, 200)
STAGE(slow, 1000)
volatile uint32_t isr_out, task_out;
FUNCTION void isr(void) { ticks++, isr_out = quick(isr_out); }
FUNCTION void task(void) {
    for (int i = 0; i < (K == 1 ? 5 : 10); i++) slow(0);
    task_out += K == 2 ? 2 : 1;
}
int main(void) {
    start_caches(), start_ticks(2000);
    for (uint32_t due = 16;; due += 16) {
        while (ticks < due) __asm__ volatile("wfi");
        task();
    }
}"""
RATES = """[run]
skip = 2
samples = 8
[run.operations]
isr = { function = "isr", rate = 8000 }
task = { function = "task", rate = 500 }
"""


def metrics(space, target=on_simulator):
    return metrics_of(space, Goal.parse(space).mix, good(space, target))


@pytest.mark.parametrize("target", [on_simulator, on_virtual_board])
def test_a_handler_counts_once_in_the_load(tmp_path, target):
    found = metrics(write_space(tmp_path, BOTH, RATES, head=HEAD), target)
    assert found["task_own"] == pytest.approx(10_100, rel=0.02)
    assert found["task"] - found["task_own"] == pytest.approx(5 * found["isr"], rel=0.2)
    assert found["load"] == pytest.approx(100 * (8000 * found["isr"] + 500 * found["task_own"]) / 16e6)


def masking_late(folder, calls):
    """Long after the benchmark has ended, the main loop masks the handler once."""
    late = f'if (due == 480) {{ __asm__("cpsid i"); for (int i = 0; i < {calls}; i++) slow(0); __asm__("cpsie i"); }}'
    return write_space(
        folder, BOTH.replace("task();", f"task();\n{late}"), RATES.replace("samples = 8", "samples = 1"), head=HEAD
    ).path


def test_an_export_is_refused_if_a_longer_run_misses_its_deadline(tmp_path):
    assert dse.search(
        masking_late(tmp_path, 3), study=tmp_path / "study", limits=["isr_response<=400"], workers=1
    ).front
    with pytest.raises(DseError, match=r"breaks isr_response<=400 in a longer run, with [12],\d{3} cycles"):
        dse.export(tmp_path / "study", 0, tmp_path / "ship")


def test_an_export_names_its_limits_and_check_holds_it_to_them(tmp_path):
    dse.search(masking_late(tmp_path, 3), study=tmp_path / "study", limits=["isr_response<=1ms"], workers=1)
    dse.export(tmp_path / "study", 0, ship := tmp_path / "ship")
    assert "`isr_response<=1000us`" in (readme := (ship / "README.md").read_text())
    assert re.search(r"higher peaks than the benchmark.* isr_response is [12],\d{3}, not 2\d\d", readme)
    assert all(each.passed for each in dse.check(ship).findings)
    masking_late(tmp_path, 20)
    assert [each.subject for each in dse.check(ship).findings if not each.passed] == ["isr_response<=1000us"]


def test_an_operation_inside_another_counts_once_in_the_load(tmp_path):
    inner = metrics(write_space(tmp_path, BOTH, RATES + 'quick = { function = "quick", rate = 8000 }', head=HEAD))
    assert inner["isr_own"] == pytest.approx(inner["isr"] - inner["quick"])
    assert inner["load"] == pytest.approx(metrics(write_space(tmp_path, BOTH, RATES, head=HEAD))["load"])


def test_another_task_is_no_part_of_a_calls_own_cycles(tmp_path):
    source = """
    STAGE(work, 1000)
    uint32_t other_stack[64], *parked;
    FUNCTION void other(void) { for (;;) work(0); }
    __attribute__((naked)) void swap(void) {
        __asm__ volatile("push {r4-r11}\\nldr r0, =parked\\nldr r1, [r0]\\n"
                         "str sp, [r0]\\nmov sp, r1\\npop {r4-r11}\\nbx lr");
    }
    FUNCTION void step(void) { for (int i = 0; i < 20; i++) work(0); BARRIER(); }
    int main(void) {
        parked = other_stack + 48, parked[14] = (uint32_t)other & ~1, parked[15] = 1 << 24;
        for (start_caches(), start_ticks(3000);;) step();
    }"""
    space = write_space(
        tmp_path, source, "[run]\nskip = 1\nsamples = 4\n" + STEP, head="void swap(void);\n#define ON_TICK swap"
    )
    timing = good(space).operations["step"]
    assert timing.own == pytest.approx(20_200, rel=0.02)
    assert timing.mean > 1.8 * timing.own


def test_sleep_inside_a_call_is_not_its_own(tmp_path):
    source = """FUNCTION void step(void) { __asm__ volatile("wfi" ::: "memory"); }
    int main(void) { for (start_caches(), start_ticks(50000);;) step(); }"""
    timing = good(write_space(tmp_path, source, "[run]\nsamples = 4\n" + STEP)).operations["step"]
    assert timing.own < 100 < 49_000 < timing.mean


def test_a_variable_that_depends_on_a_race_is_named_as_such(tmp_path):
    source = BOTH.replace("task_out += K == 2 ? 2 : 1", "task_out += isr_out")
    tables = RATES.replace("samples = 8", 'samples = 8\ncompare = ["task_out"]')
    assert "depends on timing" in measure(write_space(tmp_path, source, tables, head=HEAD, knobs="0, 1"), K=1).detail


def test_the_response_includes_the_wait_while_interrupts_are_masked(tmp_path):
    source = """
    STAGE(quick, 200)
    FUNCTION void isr(void) { ticks = quick(ticks); }
    int main(void) {
        for (start_caches(), start_ticks(4999);;) {
            if (K) __asm__ volatile("cpsid i");
            for (volatile int i = 0; i < 300; i++) {}
            __asm__ volatile("cpsie i\\nisb");
        }
    }"""
    space = write_space(
        tmp_path, source, '[run]\nskip = 2\n[run.operations]\nisr = { function = "isr" }', head=HEAD, knobs="0, 1"
    )
    free, masked = (good(space, K=k).operations["isr"] for k in (0, 1))
    assert free.max + 12 <= free.response < free.max + 40
    assert masked.max == pytest.approx(free.max, abs=20)
    assert masked.response > masked.max + 1000


RARE = """
STAGE(work, 100)
FUNCTION void step(void) {
    static uint32_t calls;
    for (int i = ++calls % 200 ? 1 : 10; i; i--) work(0);
    for (int i = K; i; i--) work(0);
    BARRIER();
}
int main(void) { for (start_caches();;) step(); }"""


def test_a_run_goes_on_until_it_has_seen_the_rare_slow_call(tmp_path):
    timing = good(write_space(tmp_path, RARE, "[run]\nskip = 1\n" + STEP)).operations["step"]
    assert timing.calls >= STABLE_CALLS
    assert timing.max > 8 * timing.p99 > 8 * timing.min - 1


def test_a_slower_candidate_gets_as_many_calls_as_the_baseline(tmp_path):
    space = write_space(tmp_path, RARE, STEP, knobs="0, 400")
    assert good(space, K=400).operations["step"].calls == good(space).operations["step"].calls


@pytest.mark.parametrize("target", [on_simulator, on_virtual_board])
def test_a_faster_task_is_right_and_a_wrong_one_is_not_though_the_handler_runs_on(tmp_path, target):
    tables = RATES.replace("samples = 8", 'samples = 8\ncompare = ["isr_out", "task_out"]')
    space = write_space(tmp_path, BOTH, tables, head=HEAD, knobs="0, 1, 2")
    assert good(space, target, K=1).operations["task"].own < 6000
    assert "task_out differs" in measure(space, target, K=2).detail


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("isr_max<=5us", "isr_max<=5us"),
        ("ISR_response <= 0.02 ms", "isr_response<=20us"),
        ("task_p99<500\N{MICRO SIGN}s", "task_p99<500us"),
        ("isr_max<=300 cycles", "isr_max<=300"),
        ("cycles<=2ms", "latency<=2"),
        ("latency<=500us", "latency<=0.5"),
        ("load<=70%", "load<=70"),
    ],
)
def test_a_limit_may_have_a_unit(tmp_path, text, stored):
    space = write_space(tmp_path, BOTH, RATES, head=HEAD)
    (limit,) = Goal.parse(space, limits=[text]).limits
    assert str(limit) == stored
    assert Goal.parse(space, limits=[stored]).limits == (limit,)


@pytest.mark.parametrize("text", ["ram<=5us", "isr_max<=2KiB", "load<=5ms", "isr_max<=5 minutes"])
def test_a_unit_that_does_not_suit_the_metric_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="write it like"):
        Goal.parse(write_space(tmp_path, BOTH, RATES, head=HEAD), limits=[text])


def test_a_limit_in_time_follows_the_clock(tmp_path):
    space = write_space(tmp_path, BOTH, RATES, head=HEAD)
    found = metrics(space)
    microseconds = found["isr_max"] / 16
    assert not Goal.parse(space, limits=[f"isr_max<={microseconds + 0.1}us"]).excess(found)
    assert Goal.parse(space, limits=[f"isr_max<={microseconds - 0.1}us"]).excess(found)


def test_rates_give_the_default_goal_and_energy_keeps_their_deadlines(tmp_path):
    space = write_space(tmp_path, BOTH, RATES + 'quick = { function = "quick" }', head=HEAD)
    assert Goal.parse(space).objectives == ("load", "quick")
    assert [*map(str, Goal.parse(space, "energy").limits)] == [
        "isr_max<=125us",
        "isr_response<=125us",
        "task_max<=2000us",
        "task_response<=2000us",
        "load<=100",
    ]
    assert Goal.parse(space, "energy").metrics == ("energy",)
    with pytest.raises(InputError, match='"rate" sets the weight'):
        write_space(tmp_path, BOTH, RATES.replace("8000", "8000, weight = 2"), head=HEAD)


TRADE = """
STAGE(quick, 200)
STAGE(slow, 1000)
FUNCTION void isr(void) { for (int i = K == 1 ? 2 : 1; i; i--) quick(0); ticks++; }
FUNCTION void task(void) { for (int i = K == 1 ? 2 : K == 2 ? 9 : 10; i; i--) slow(0); BARRIER(); }
""" + BOTH[BOTH.index("int main") :]


def test_the_pick_makes_no_worst_case_worse_and_a_faster_point_shows_its_price(tmp_path, cli):
    space = write_space(tmp_path, TRADE, RATES, head=HEAD, knobs="0, 1, 2")
    dse.search(space.path, study=tmp_path / "study", workers=1, sampler="grid")
    (pick,) = (ranking := dse.front(tmp_path / "study")).picks.values()
    assert (pick.candidate.values["K"], ranking.front[0].candidate.values["K"]) == (2, 1)
    assert "slower than the baseline at worst (isr_max is 4" in " ".join(cli("front", "study").stdout.split())
    (allowed,) = dse.front(tmp_path / "study", limits=["isr_max<=50us"]).picks.values()
    assert allowed.candidate.values["K"] == 1
