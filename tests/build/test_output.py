"""Reading a user's own serial lines."""

import pytest

from dse.build.failure import CandidateFailure, Status
from dse.space.tables import Run
from dse.targets.console import Console
from dse.targets.output import read_figures, read_plain
from tests.build.own import needs_make


class Lines:
    def __init__(self, chunks):
        self._chunks = iter(chunks)

    def read(self):
        if (chunk := next(self._chunks, None)) is None:
            raise CandidateFailure(Status.HANG, "silent")
        return chunk.encode()


def figures(chunks, **keys):
    run = Run.model_validate({"operations": {"step": r"step (\w+)"}, **keys})
    return read_figures(run, "\n".join(read_plain(run, Console(Lines(chunks)))))


def endless(line):
    return (line.format(number) for number in range(1, 10**9))


def test_samples_leave_out_the_cold_ones_and_wait_for_the_last_checksum():
    timing = figures(endless("step {0}0\nsum={0};\n"), samples=3, skip=2, expect="sum=5;")[0]["step"]
    assert (timing.min, timing.mean, timing.max) == (30, 40, 50)


def test_samples_of_the_firmwares_own_summaries_are_pooled():
    operations = {"step": r"mean (?P<mean>\d+) max (?P<max>\d+)"}
    timing = figures(["mean 10 max 90\n", "mean 20 max 30\n"], samples=2, operations=operations)[0]["step"]
    assert (timing.mean, timing.max) == (15, 90)


def test_further_metrics_and_a_last_line_without_an_ending():
    metrics = {"stack": r"used (\w+)", "error": {"pattern": r"error (\S+)", "take": "mean"}}
    output = ["step 7 used 0x100 error 0.5\r\n", "step 9 used 12 error 0.25\r\n", "DONE"]
    assert figures(output, done="DONE", metrics=metrics)[1] == {"stack": 256, "error": 0.375}


@pytest.mark.parametrize(
    ("chunks", "keys", "message"),
    [
        (endless("step {}\nsum=0\n"), {"samples": 2, "expect": "sum=1"}, 'wrong_answer: the output lacks "sum=1"'),
        (["step 1\nOK\nstep 2\nFAIL\n"], {"samples": 2, "reject": "FAIL"}, 'wrong_answer: the output has "FAIL"'),
        (endless("stop {}\n"), {"samples": 2}, "bad_output: 2,000 lines, .* waited for sample 1 of step"),
        (endless("step {}\n"), {"done": "DONE"}, 'hang: .* if it never ends, set "samples"'),
        (["step 1\nDone.\n"], {"done": "DONE"}, "hang: silent; its last line was 'Done.', and dse waited for \"DONE\""),
        (["step 1\nDONE\n"], {"done": "DONE", "skip": 1}, "bad_output: step was printed 1 times"),
        (["step 0\nDONE\n"], {"done": "DONE"}, "bad_output: step took 0 cycles"),
        (["step inf\nDONE\n"], {"done": "DONE"}, "bad_output: the pattern of step caught no number"),
    ],
)
def test_bad_output_is_named(chunks, keys, message):
    with pytest.raises(CandidateFailure, match=message):
        figures(chunks, **keys)


@needs_make
def test_firmware_that_never_ends_has_a_mean_and_a_worst_case(project):
    project.edit("main.c", "round < 3", "")
    project.edit("main.c", "sum = filter();", "sum = filter();\nif (round == 5) filter();")
    project.edit("space.toml", 'done = "DONE"', "samples = 8")
    metrics = project.measure().metrics
    assert metrics["filter_max"] > 1.5 * metrics["filter"]


@needs_make
def test_another_baud_rate_is_one_key(project):
    project.edit("main.c", "115200", "9600")
    assert "run.baud" in project.measure().detail
    project.add("run", "baud = 9600")
    assert project.measure().ok


@needs_make
def test_a_slow_run_is_told_which_limit_to_raise(project):
    project.edit(
        "main.c", "dse_done(put);", "for (samples[0] = 0; samples[0] < 2000000;) samples[0]++;\ndse_done(put);"
    )
    project.add("run", "timeout = 0.01")
    assert "in main; it was still running, so if it is only slow, raise timeout" in project.measure().detail
    project.edit("space.toml", "0.01", "10")
    assert project.measure().ok


@needs_make
def test_a_stated_clock_that_the_firmware_does_not_set_is_noted(project):
    project.edit("space.toml", "[knobs]", "clock = 216\n[knobs]")
    assert "the core ended the run at 16 MHz" in project.measure().detail
