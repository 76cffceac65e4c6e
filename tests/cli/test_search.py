import json
import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from dse import open_study, search


def records(done):
    return json.loads(done.stdout)


def test_a_firmware_that_is_not_mlkem_is_searched_past_every_kind_of_failure(cli, tiny, tmp_path):
    front = records(cli("search", tiny, "--objective", "latency,ram", "--trials", 20, "--json"))
    assert [(point["knobs"]["table"], point["metrics"]["aux"], point["source"]) for point in front] == [
        (1, 1024, "sim"),
        (0, 0, "sim"),
    ]
    assert (tmp_path / "studies" / "tiny-sim" / "report.html").stat().st_size > 1e6
    tried = records(cli("front", "studies/tiny-sim", "--all", "--json"))
    assert len({json.dumps(record["knobs"]) for record in tried}) == len({record["id"] for record in tried}) == 20
    failures = {record["status"]: record["detail"] for record in tried if record["status"] != "ok"}
    assert failures.keys() == {"build_error", "fault", "hang", "wrong_answer"}
    assert "energy_of" in failures["fault"]
    assert "energy_of" in failures["hang"]


@pytest.mark.parametrize("how", ["kill", "interrupt"])
def test_a_stopped_search_resumes_with_nothing_lost(cli, tiny, tmp_path, how):
    if how == "interrupt" and os.name == "nt":
        pytest.skip("Ctrl-C cannot be sent to one process on Windows")
    arguments = ["search", str(tiny), "--set", "bug=0", "--trials", "60", "--study", "s", "--workers", "2"]
    # A shell starts its background jobs deaf to Ctrl-C, and their children inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL) if how == "interrupt" else None
    command = [sys.executable, "-m", "dse", *arguments]
    process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=listen)
    journal = tmp_path / "s" / "journal.log"
    while not journal.exists() or journal.read_bytes().count(b'"token"') < 3:
        assert process.poll() is None
        time.sleep(0.02)
    children = psutil.Process(process.pid).children()
    process.kill() if how == "kill" else process.send_signal(signal.SIGINT)
    assert b"Traceback" not in process.communicate()[1]
    _, alive = psutil.wait_procs(children, timeout=10)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []

    before = open_study(tmp_path / "s").rank().records
    cli(*arguments)
    after = open_study(tmp_path / "s").rank().records
    assert 3 <= len(before) < len(after) == 60
    assert after[: len(before)] == before
    assert {len(record.runs) for record in after} == {1}


def test_changed_sources_are_not_mixed_into_a_study(cli, tiny):
    cli("search", tiny, "--trials", 1)
    with (tiny.parent / "main.c").open("a") as source:
        source.write("int more;\n")
    assert "sources or the space file changed" in cli("search", tiny, "--trials", 2, status=2).stderr


def test_an_empty_front_shows_the_nearest_misses(cli, tiny):
    done = cli("search", tiny, "--set", "bug=0", "--limit", "ram<=10", status=1)
    assert "nearest" in done.stdout.lower()
    assert "stack" in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["search", "--objective", "latency,rom"],
        ["search", "--set", "cache_a=1"],
        ["search", "--limit", "aux<=-1"],
        ["search", "--trials", "0"],
        ["search", "--set", "parameter_set=512", "--set", "cached_a=1", "--set", "a_rows=3"],
        ["search", "--sampler", "best"],
        ["search", "--screen", "sim"],
        ["search", "--storage", "user:hunter2@host"],
        ["measure", "--set", "itcm=kecak"],
        ["measure", "--iterations", "1001"],
        ["measure", "--target", "bord"],
        ["measure", "missing.toml"],
        ["front", "nowhere"],
    ],
    ids=" ".join,
)
def test_bad_input_gets_one_line_and_leaves_nothing_behind(cli, tmp_path, arguments):
    done = cli(*arguments, status=2)
    assert (done.stdout, len(done.stderr.splitlines())) == ("", 1)
    assert "hunter2" not in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_script_needs_no_main_guard(tiny, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"import dse\nprint(len(dse.search({str(tiny)!r}, trials=4, workers=2).records))\n")
    assert (
        subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, check=True).stdout.strip() == b"4"
    )


def test_a_settled_search_follows_an_edit_of_its_space(tiny, tmp_path):
    def best(old, new):
        tiny.write_text(tiny.read_text().replace(old, new))
        pins = ["bug=0", "table=0", "clock_mhz=216", "itcm=none"]
        return (
            search(tiny, "cycles", study=tmp_path / "s", settings=pins, workers=1).front[0].candidate.values["unroll"]
        )

    assert best("[1, 2, 4, 8]", "[1]") == 1
    assert best("unroll = [1]", "unroll = [1, 8]") == 8
    assert best("[knobs]", 'restrictions = ["unroll < 8"]\n[knobs]') == 1
