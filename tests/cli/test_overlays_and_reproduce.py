import csv
import io
import json
import subprocess
import sys

import pytest

from dse.pqc.tables import Table, latex_lines, text_lines


def test_overlays_on_replay_prints_table_4_in_80_columns_and_leaves_no_folder(cli, tmp_path):
    text = cli("overlays", "--target", "replay").stdout
    assert max(map(len, text.splitlines())) <= 80
    assert "their firmware" in " ".join(text.split())
    assert "Against the paper's Table 4: 41 same, 1 tie." in text
    assert not (tmp_path / "studies").exists()


def test_overlays_json_has_the_fixed_keys(cli):
    rows = json.loads(cli("overlays", "--target", "replay", "--json").stdout)
    assert len(rows) == 42
    row = next(row for row in rows if (row["parameter_set"], row["clock_mhz"], row["profile"]) == (1024, 24, "NC"))
    assert (row["itcm"], row["source"]) == (["keccak", "matacc_cache", "matacc_opt"], "replay")
    assert ["keccak", "ntt"] in row["ties"]
    assert row["cycles"] > 1_800_000


def test_overlays_with_a_limit_that_nothing_meets_fails_and_says_so(cli):
    done = cli("overlays", "--target", "replay", "--set", "parameter_set=512", "--limit", "ram<=1", status=1)
    assert "(limits)" in done.stdout


def test_overlays_on_the_simulator_serves_any_space_and_resumes(cli, tiny, tmp_path):
    command = ("overlays", tiny, "--workers", "1", "--study", "grid")
    rows = list(csv.DictReader(io.StringIO(cli(*command, "--csv").stdout)))
    summary = [(row["clock_mhz"], row["profile"], row["compared"], row["source"], row["verdict"]) for row in rows]
    assert summary == [("24", "isolated", "4", "sim", ""), ("216", "isolated", "4", "sim", "")]
    measured = cli("measure", tiny, "--set", f"itcm={rows[1]['itcm']}", "--json").stdout
    assert json.loads(measured)["metrics"]["cycles"] == float(rows[1]["cycles"])

    text = cli(*command).stdout
    assert "Your firmware" in text
    assert "paper" not in text
    saved = cli("front", "grid", "--all", "--csv").stdout
    assert len(saved.splitlines()) == 1 + 8

    (tmp_path / "saved.csv").write_text(saved, encoding="utf-8")
    replayed = cli("overlays", tiny, "--target", "replay:saved.csv", "--json")
    assert [row["cycles"] for row in json.loads(replayed.stdout)] == [float(row["cycles"]) for row in rows]
    assert "simulated" in replayed.stderr


def test_reproduce_on_replay_prints_the_published_figures(cli):
    text = cli("reproduce", "--target", "replay", "--mix", "encaps=100,keygen=1").stdout
    assert max(map(len, text.splitlines())) <= 80
    for figure in ("Ours saves up to 74.6 % of encaps and 58.8 % of decaps", "4.808", "0.542", "229,021", "your mix"):
        assert figure in text


def test_reproduce_on_the_simulator_measures_the_open_candidates_too(cli):
    cell = ("--set", "parameter_set=512", "--set", "clock_mhz=216", "--iterations", "1", "--workers", "1")
    rows = {row["profile"]: row for row in csv.DictReader(io.StringIO(cli("reproduce", *cell, "--csv").stdout))}
    assert {(row["status"], row["source"]) for row in rows.values()} == {("ok", "sim")}
    assert (rows["A+capture"]["itcm"], rows["A+capture"]["paper_itcm"]) == ("capture+keccak", "keccak+matacc_capture")
    assert rows["H(pk)+ITCM"]["paper_status"] == "not_measured"
    assert float(rows["AE-noD-noPK"]["encaps_saving"]) > 0.4
    assert int(rows["AE-noD-noPK"]["encaps_to_repay_prepare"]) >= 1
    latex = cli("reproduce", *cell, "--latex").stdout
    assert latex.count(r"\begin{table}") == latex.count("simulated, timing model") == 8


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("overlays", "--limit", "stack<=4096"), 'no "stack"'),
        (("overlays", "--csv", "--latex"), "only one of"),
        (("overlays", "--profile", "NC-nod2"), 'did you mean "NC-noD"'),
        (("reproduce", "--set", "trng=1"), "sets that itself"),
    ],
)
def test_bad_input_is_refused_in_one_line(cli, arguments, message):
    (line,) = cli(*arguments, "--target", "replay", status=2).stderr.splitlines()
    assert message in line


def test_replay_needs_no_compiler_emulator_or_probe(tmp_path):
    script = (
        "import sys; from dse import api; record = api.measure(target='replay');"
        "print(record.metrics['ram'], {'unicorn', 'pyocd', 'capstone', 'ziglang'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", f"import os; os.environ['PATH'] = ''; {script}"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout == "8792 set()\n"


def test_a_users_text_stays_text_in_latex_and_on_a_terminal():
    table = Table("t", [["", r"a_b & \input{x} 5%"]], ["\x1b[2J", ["[x]", "1"]], "ll")
    latex = "\n".join(latex_lines(table, ""))
    assert r"a\_b \& \textbackslash{}input\{x\} 5\%" in latex
    assert r"{[}x{]} & 1 \\" in latex
    assert "\x1b" not in latex + "".join(text_lines(table, 80))


def test_columns_that_do_not_fit_follow_below():
    table = Table("t", [["", *(f"profile{n}" for n in range(12))]], [["best", *"abcdefghijkl"]], "l" * 13)
    lines = list(text_lines(table, 40))
    assert max(map(len, lines)) <= 40
    assert "".join(line[4:].replace(" ", "") for line in lines if line.startswith("best")) == "abcdefghijkl"


def test_the_latex_has_labels_fit_to_print_and_a_short_caption(cli):
    latex = cli("overlays", "--target", "replay", "--latex").stdout
    assert r"\caption{Best ITCM overlays (replayed).}" in latex and latex.count(r"\begin{tabular}") == 1
    assert "ML-KEM-768, 24 MHz" in latex and "parameter" not in latex


def test_latex_columns_that_do_not_fit_an_article_follow_below():
    table = Table("t", [["", *["1,000,000"] * 12]], [], "l" + "r" * 12)
    assert "".join(latex_lines(table, "")).count(r"\begin{tabular}") == 2
