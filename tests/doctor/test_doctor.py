import json
import os
import platform
import re
import shutil
from dataclasses import replace

import pytest
from pyocd.core.helpers import ConnectHelper

from dse.doctor import probes
from dse.doctor.bringup import bring_up
from dse.doctor.finding import Finding
from dse.doctor.host import check_host
from dse.doctor.report import report_text
from dse.space.load import load_space
from dse.targets.virtual import Mishap, plugged_in
from tests.targets.board.bench import FOR_GOOD, PLAIN, board, target_on


def by_check(findings):
    return {finding.check: finding for finding in findings}


def failures(findings):
    return {finding.check: finding.detail for finding in findings if finding.verdict == "fail"}


def brought_up(space, *boards, **options):
    with target_on(*boards, space=space, **options) as target:
        return list(bring_up(target))


@pytest.fixture
def one_clock(tiny):
    tiny.write_text(tiny.read_text().replace("[216, 24, 108]", "[108]"))
    return load_space(tiny)


def test_the_bring_up_of_a_good_board_passes_and_says_what_it_ran_on(tiny, cli):
    text = cli("doctor", tiny, "--target", "board", "--probe", "virtual").stdout
    for expected in ("pyocd 0.47", "simulated through the virtual probe", "V2J39M27", "DBGMCU_IDCODE 0x10016451"):
        assert expected in text
    for check in ("known answers", "24 MHz", "108 MHz", "216 MHz", "cycle counter", "rng", "itcm", "flash"):
        assert f"ok    {check}" in text
    assert text.endswith("No check failed.\n")


def test_a_failed_check_gives_its_remedy_and_exit_status_1(tmp_path, monkeypatch, cli):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DSE_STATE", str(tmp_path / "file" / "state"))
    findings = {each["check"]: each for each in json.loads(cli("doctor", "--json", status=1).stdout)}
    assert findings["erase counts"]["verdict"] == "fail"
    assert "DSE_STATE" in findings["erase counts"]["remedy"]
    assert findings["zig"]["verdict"] == "ok"


@pytest.mark.parametrize("arguments", [("--target", "replay"), ("--probe", "virtual"), ("no-such-space",)])
def test_bad_input_is_refused_before_any_check(arguments, cli):
    assert not cli("doctor", *arguments, status=2).stdout


def test_a_missing_gcc_is_only_a_note(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    gcc = by_check(check_host())["gcc"]
    assert (gcc.verdict, "PATH" in gcc.remedy) == ("note", True)


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script")
def test_a_gcc_that_cannot_compile_fails(monkeypatch, tmp_path):
    gcc = tmp_path / "arm-none-eabi-gcc"
    gcc.write_text(
        f'#!{shutil.which("sh")}\n[ "$1" = --version ] && echo gcc 4.0 && exit\necho error: no m7 >&2; exit 1'
    )
    gcc.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "no m7" in failures(check_host())["gcc"]


def test_probes_and_ports_are_listed_without_being_opened(monkeypatch):
    monkeypatch.setattr(probes, "st_links_on_usb", lambda: 1)
    with plugged_in(virtual := board()):
        assert virtual.claim_probe()  # as a running search would
        findings = by_check(probes.check_probes("stlink"))
    assert [(f.verdict, f.detail.split()[0]) for f in findings.values()] == [("ok", "A"), ("ok", "virtual://A")]


@pytest.mark.parametrize(("system", "remedy"), [("Linux", "udev"), ("Windows", "STSW-LINK009"), ("Darwin", "debugger")])
def test_a_probe_on_usb_that_pyocd_does_not_list_is_a_matter_of_permission(system, remedy, monkeypatch):
    monkeypatch.setattr(probes, "st_links_on_usb", lambda: 2)
    monkeypatch.setattr(platform, "system", lambda: system)
    with plugged_in(board()):
        finding = by_check(probes.check_probes("stlink"))["permissions"]
    assert (finding.verdict, finding.detail) == ("fail", "1 of 2 ST-LINKs cannot be opened")
    assert remedy in finding.remedy


@pytest.mark.skipif(os.name != "posix", reason="needs device files")
def test_a_port_without_permission_names_the_group_to_join(monkeypatch):
    monkeypatch.setattr(probes, "st_links_on_usb", lambda: 1)
    monkeypatch.setattr(probes, "port_of", lambda probe_id: os.devnull)
    monkeypatch.setattr(os, "access", lambda *_: False)  # The tests may run as root.
    with plugged_in(board()):
        finding = by_check(probes.check_probes("stlink"))["port"]
    assert (finding.verdict, "usermod -aG" in finding.remedy) == ("fail", True)


def test_no_board_is_a_failure_of_the_bring_up(one_clock):
    (virtual := board()).unplug(FOR_GOOD)
    assert "no probe is attached" in failures(brought_up(one_clock, virtual))["board"]


def test_one_bad_board_does_not_keep_the_next_from_being_checked(one_clock):
    (wrong := board("A")).fit_chip(dual_bank=True)
    (noisy := board("B")).inject(Mishap.CORRUPTED_OUTPUT)
    findings = brought_up(one_clock, wrong, noisy, probe="all")
    assert list(failures(findings)) == ["board"]
    assert "A: nothing was erased" in failures(findings)["board"]
    assert by_check(findings)["108 MHz"].verdict == "ok"


def test_a_wrong_crystal_shows_in_the_clock(one_clock):
    chip = (virtual := board()).machine.chip
    chip.board = replace(chip.board, hse_hz=7_372_800)
    found = failures(brought_up(one_clock, virtual))
    assert list(found) == ["108 MHz"]
    assert float(found["108 MHz"].split()[0]) == pytest.approx(108 * 7.3728 / 8, rel=0.02)


def test_a_stuck_rng_is_found(one_clock):
    source = one_clock.path.with_name("rng.c")
    source.write_text(
        '#include "board.h"\nvoid board_rng_start(void) {}\n'
        "bool board_rng_read(uint32_t *words, size_t count) { while (count--) words[count] = 0xFFFF; return true; }\n"
    )
    text = one_clock.path.read_text().replace("stm32f767/*.[cS]", "stm32f767/[!r]*.[cS]")
    one_clock.path.write_text(text.replace('"main.c"', '"main.c", "rng.c"'))
    assert list(failures(brought_up(load_space(one_clock.path), board()))) == ["rng"]


def test_wrong_answers_are_found(one_clock):
    one_clock.path.write_text(one_clock.path.read_text().replace("bug = [0, 1, 2, 3, 4]", "bug = [4]"))
    found = failures(brought_up(load_space(one_clock.path), board()))
    assert found == dict.fromkeys(["known answers", "itcm"], "wrong_answer: wrong energy")


def test_plain_firmware_gets_the_checks_that_need_no_harness():
    findings = brought_up(PLAIN, board())
    assert [(f.check, f.verdict) for f in findings] == [("board", "ok"), ("known answers", "note"), ("flash", "ok")]


def test_the_udev_rule_gives_access_where_there_is_no_plugdev_group():
    (line,) = [line for line in probes._UDEV_RULE.splitlines() if "uaccess" in line]
    assert "GROUP" not in line


def test_a_report_has_the_whole_first_day_and_nothing_private(one_clock, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("DSE_STATE", str(tmp_path / "Jo van Smith" / "state"))
    shown = cli("doctor", one_clock.path, "--probe", "virtual", "--report", "day.txt").stdout
    text = (tmp_path / "day.txt").read_text(encoding="utf-8")
    for expected in (
        "V2J39M27",
        "ok    known answers",
        "ok    108 MHz",
        "ok    kernels",
        "streaming_stores",
        "virtual",
    ):
        assert expected in text
    assert len(re.findall(r"ok    prediction .* cycles predicted, [\d,]+ measured", text)) == 3
    assert all(word in shown and word not in text for word in ("VIRTUAL0", "van", tmp_path.name, "/"))


def test_a_report_is_written_even_without_a_board(tiny, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(ConnectHelper, "get_all_connected_probes", lambda **_: [])
    monkeypatch.setattr(probes, "st_links_on_usb", lambda: 0)
    cli("doctor", tiny, "--report", "day.txt", status=1)
    assert re.search(r"FAIL  board +no probe is attached", (tmp_path / "day.txt").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("probe", "file"), [("virtual", "absent/day.txt"), ("virtual", "."), ("virtual:2", "day.txt")])
def test_a_report_that_cannot_be_made_is_refused_before_any_check(tiny, cli, probe, file):
    assert not cli("doctor", tiny, "--probe", probe, "--report", file, status=2).stdout


def test_what_a_tool_says_loses_its_paths_names_and_serial_numbers(monkeypatch):
    monkeypatch.setenv("LOGNAME", "jsmith")
    said = r"C:\Users\Jo\fw\main.c: error (see ../log); /dev/ttyACM0, jsmith, 066DFF485550755187121822 at 0x08000400"
    text = report_text([Finding("board", "fail", said, "Run: usermod")], [], [])
    assert text.split(maxsplit=2)[2].replace("[removed]", "-") == "-: error (see -); -, -, - at 0x08000400\n"
