"""An operation's cycles from empty caches and predictor, and the share of them in each state of the core."""

import pytest

import dse
from dse.placement.recording import record
from tests.firmware.harness_rig import ALL_CACHES, simulator
from tests.targets.unmodified.firmware import STEP, good, on_simulator, write_space

LINE_MISS = 5
"""About what a line of flash costs with two wait states."""
WORK = """
STAGE(inner, 800)
FUNCTION void step(void) { inner(0); if (K == 1) (void)CYCCNT; BARRIER(); }
#define TIMES(n) for (volatile int i = 0; i < n; i++)
"""
PRINTED = "[run]\ndone = 'DONE'\n[run.operations]\nstep = 'step: (\\d+)'\n"
EACH_CALL = 'TIMES(3) { uint32_t t = CYCCNT; step(); report("step", CYCCNT - t); }'


def firmware(folder, body, tables, start="start_caches(); REG(0x40023C00) = 2;", knobs=""):
    main = f'int main(void) {{ {start} start_uart(); start_counter(); {body} say("DONE\\n"); }}'
    return write_space(folder, WORK + main, tables, knobs=knobs)


def test_a_function_is_as_slow_cold_as_its_very_first_call(tmp_path):
    run = good(firmware(tmp_path, "TIMES(20) step();", STEP))
    timing = run.operations["step"]
    assert timing.max > 1.5 * timing.median
    assert run.cold["step"] == pytest.approx(timing.max, abs=3 * LINE_MISS)
    assert run.states == {"step": {"flash": 1}}


@pytest.mark.parametrize("reads_the_counter", [0, 1])
def test_so_is_a_printed_count(tmp_path, reads_the_counter):
    run = good(firmware(tmp_path, EACH_CALL, PRINTED, knobs="0, 1"), K=reads_the_counter)
    assert run.cold["step"] == pytest.approx(run.operations["step"].max, abs=4 * LINE_MISS)


def test_a_count_divided_by_its_calls_has_no_cold_figure_and_a_search_for_one_says_so(tmp_path):
    space = firmware(tmp_path, 'uint32_t t = CYCCNT; TIMES(50) step(); report("step", (CYCCNT - t) / 50);', PRINTED)
    with pytest.raises(dse.InputError, match="no cold cycles of step"):
        dse.search(space.path, "step_cold", study=tmp_path / "study", workers=1)


def test_cycles_are_shared_out_by_where_the_code_runs_and_whether_it_sleeps(tmp_path):
    space = firmware(tmp_path, "TIMES(4) step();", STEP, start="")
    assert good(space).states["step"] == {"uncached": 1}
    assert 0.9 < good(space, itcm=["inner"]).states["step"]["itcm"] < 1
    source = (
        'FUNCTION void step(void) { __asm__ volatile("wfi"); } int main(void) { start_ticks(9000); for (;;) step(); }'
    )
    assert good(write_space(tmp_path, source, f"[run]\nsamples = 3\n{STEP}")).states["step"]["idle"] > 0.95


def test_placement_gains_from_itcm_only_for_the_cold_objective(tmp_path):
    space = firmware(tmp_path, "TIMES(6) step();", f'[itcm]\nfunctions = "auto"\n[run]\nskip = 2\n{STEP}')
    with on_simulator(space) as target:
        recording = record(target.builder, space.candidate(), {"step_cold": 1})
    retimed = recording.run.trace.cycles() @ recording.run.weights({"step_cold": 1})
    assert retimed == pytest.approx(good(space).cold["step"], rel=0.02)
    warm, cold = (dse.search(space.path, name, study=tmp_path / name, workers=1) for name in ("step", "step_cold"))
    assert "inner" in cold.front[0].candidate.itcm
    assert cold.front[0].metrics["step_cold"] < 0.75 * cold.known[0].metrics["step_cold"]
    assert warm.front[0].metrics["step"] > 0.98 * warm.known[0].metrics["step"]


def test_the_harness_measures_on_a_board_what_the_simulator_works_out():
    target = simulator()
    (simulated,) = target.measure([target.space.candidate(ALL_CACHES)])
    settings = [f"{name}={value}" for name, value in ALL_CACHES.items()]
    measured = dse.measure(settings=settings, target="board", probe="virtual", iterations=4)
    for name in ("keygen", "encaps", "decaps", "check"):
        assert measured.metrics[f"{name}_cold"] > 1.01 * measured.metrics[name]
        assert measured.metrics[f"{name}_cold"] == pytest.approx(simulated.cold[name], rel=0.002)
