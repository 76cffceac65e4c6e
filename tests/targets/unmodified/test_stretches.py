"""Each sample is profiled by its own stretch of the run, however the firmware times and prints it."""

import pytest

from dse.build.failure import Status
from dse.errors import DseError
from dse.placement.profile import profile_rows
from dse.placement.recording import record
from tests.targets.unmodified.firmware import good, measure, on_simulator, on_virtual_board, write_space

HEAD = """
STAGE(enc, 900) STAGE(dec, 900) STAGE(check, 900)
FUNCTION uint32_t now(void) { return CYCCNT; }
FUNCTION uint32_t timed(uint32_t (*function)(uint32_t)) { uint32_t t = CYCCNT; function(0); return CYCCNT - t; }
#define TIMES(n) for (volatile int i = 0; i < n; i++)
"""
TWO = "[run]\ndone = 'DONE'\n[run.operations]\nenc = 'enc: (\\d+)'\ndec = 'dec: (\\d+)'"
WAYS = {
    "the counter is zeroed": """TIMES(3) { CYCCNT = 0; enc(0); report("enc", CYCCNT);
        CYCCNT = 0; dec(0); report("dec", CYCCNT); }""",
    "an untimed call of like length": """TIMES(3) { report("enc", timed(enc)); timed(check);
        report("dec", timed(dec)); }""",
    "each end is the next start": """uint32_t a = now(); enc(0); uint32_t b = now(); check(0);
        uint32_t c = now(); dec(0); uint32_t d = now(); report("dec", d - c); report("enc", b - a);""",
    "all is printed at the end": """uint32_t e[3], d[3]; TIMES(3) e[i] = timed(enc), d[i] = timed(dec);
        TIMES(3) report("dec", d[i]); TIMES(3) report("enc", e[i]);""",
    "a mean of calls that take turns": """uint32_t e = 0, d = 0; TIMES(20) e += timed(enc), d += timed(dec);
        report("dec", d / 20); report("enc", e / 20);""",
    "a mean of each in turn": """uint32_t e = 0, d = 0; TIMES(7) e += timed(enc); TIMES(7) d += timed(dec);
        report("enc", e / 7); report("dec", d / 7);""",
    # Printed in another order, equal figures could not be told apart, so one loop is a little longer.
    "one stretch over many calls": """uint32_t a = now(); TIMES(50) enc(0), (void)REG(0x40023C00);
        uint32_t e = now() - a;
        a = now(); TIMES(50) dec(0); uint32_t d = now() - a; report("dec", d / 50); report("enc", e / 50);""",
    "an odd number of calls": """uint32_t a = now(); TIMES(137) enc(0); report("enc", (now() - a) / 137);
        a = now(); TIMES(137) dec(0); report("dec", (now() - a) / 137);""",
    "the overhead is subtracted": """uint32_t a = now(), cost = now() - a;
        TIMES(2) { a = now(); enc(0); report("enc", now() - a - cost); a = now(); dec(0);
        report("dec", now() - a - cost); }""",
    "the least of several": """uint32_t e = -1, d = -1, t; TIMES(4) { t = timed(enc);
        e = t < e ? t : e; t = timed(dec); d = t < d ? t : d; }
        report("enc", e); report("dec", d);""",
    "SysTick is the counter": """start_ticks(1 << 24);
        TIMES(2) { uint32_t t = REG(0xE000E018); enc(0); report("enc", (t - REG(0xE000E018)) & 0xFFFFFF);
        t = REG(0xE000E018); dec(0); report("dec", (t - REG(0xE000E018)) & 0xFFFFFF); }""",
}


def timing_itself(folder, body, tables=TWO):
    start = "start_caches(); start_uart(); start_counter(); enc(0); dec(0); check(0);"
    return write_space(folder, f'{HEAD} int main(void) {{ {start} {body} say("DONE\\n"); }}', tables)


def profile(space, **options):
    operations = dict.fromkeys(space.run.operations, 1.0)
    with on_simulator(space) as target:
        return profile_rows(record(target.builder, space.candidate(), operations, **options), operations)


@pytest.mark.parametrize("way", WAYS)
def test_operations_of_like_length_each_get_their_own_profile(tmp_path, way):
    space = timing_itself(tmp_path, WAYS[way])
    rows, measured = profile(space), good(space).operations
    for name in ("enc", "dec"):
        own = {row.function: row for row in rows if row.operation == name}
        assert own.keys() & {"enc", "dec", "check", "report"} == {name}
        assert own[name].calls == pytest.approx(1, rel=0.02)
        assert sum(row.cycles for row in own.values()) == pytest.approx(measured[name].mean, rel=0.05)


def test_a_whole_profile_of_a_function_adds_up_to_its_measured_mean(tmp_path):
    source = """STAGE(unit, 1000) STAGE(check, 1000)
    FUNCTION void step(int units) { while (units--) unit(0); }
    int main(void) { start_caches(); for (int round = 1;; round++) step(100 * round), check(0); }"""
    space = write_space(
        tmp_path, source, "[run]\nskip = 1\nsamples = 8\n[run.operations]\nstep = { function = 'step' }"
    )
    rows = profile(space, whole=True)
    assert {row.function: row.calls for row in rows} == {"unit": 550, "step": 1}
    assert sum(row.cycles for row in rows) == pytest.approx(good(space).operations["step"].mean, rel=1e-4)


def test_microseconds_from_ticks_and_systick_are_not_taken_for_a_wrapped_count(tmp_path):
    body = """start_ticks(1600);
    #define MICROS() (ticks * 100 + (1599 - REG(0xE000E018)) / 16)
    TIMES(40) { uint32_t t = MICROS(); TIMES(9) enc(0); report("enc", MICROS() - t); check(0); }"""
    space = timing_itself(tmp_path, body, ONE)
    assert good(space).operations["enc"].median == pytest.approx(9 * 900 / 16, rel=0.1)
    assert {row.function for row in profile(space, whole=True)} & {"enc", "check", "report"} == {"enc"}


def test_a_count_that_comes_from_no_counter_cannot_be_profiled(tmp_path):
    with pytest.raises(DseError, match="cannot find enc in the run"):
        profile(timing_itself(tmp_path, 'report("enc", 5000); report("dec", timed(dec));'))


SLEEP = """start_ticks(1 << 24); uint32_t t = COUNTER;
        while (ticks < TICKS) __asm__ volatile("wfi"); enc(0); t = COUNTER - t;"""
ONE = "[run]\ndone = 'DONE'\ntimeout = 600\n[run.operations]\nenc = 'enc: (\\d+)'"


@pytest.mark.parametrize(
    ("counter", "ticks", "printed", "cause"),
    [
        ("CYCCNT", 255, "t", None),
        ("CYCCNT", 256, "t", "CYCCNT wraps after 4,294,967,296"),
        ("CYCCNT", 300, "t / 16", "CYCCNT wraps"),
        ("-REG(0xE000E018)", 2, "t & 0xFFFFFF", "SysTick wraps after 16,777,216"),
        ("-REG(0xE000E018)", 2, "(t & 0xFFFFFF) + (ticks << 24)", None),
    ],
)
def test_a_count_that_has_wrapped_is_no_measurement(tmp_path, counter, ticks, printed, cause):
    body = SLEEP.replace("COUNTER", counter).replace("TICKS", str(ticks)) + f'report("enc", {printed});'
    measurement = measure(timing_itself(tmp_path, body, ONE))
    assert measurement.status is (Status.BAD_OUTPUT if cause else Status.OK)
    assert (cause or "") in measurement.detail


@pytest.mark.parametrize(("ticks", "status"), [(250, Status.OK), (257, Status.BAD_OUTPUT)])
def test_a_board_tells_a_wrapped_count_by_the_silence_before_it(tmp_path, ticks, status):
    body = SLEEP.replace("COUNTER", "CYCCNT").replace("TICKS", str(ticks)) + 'report("enc", t);'
    assert measure(timing_itself(tmp_path, body, ONE), on_virtual_board).status is status
