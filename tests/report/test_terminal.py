import csv
import io
import itertools
import json
import re
import shlex
from dataclasses import replace

import pytest

import dse
from dse.notes import Note
from dse.report.terminal import ranking_lines, record_lines
from dse.space.load import load_space
from dse.study.header import Search
from tests.report.invented import BOARD, SIM, add_failure, add_mlkem, long_front_study, mlkem_study, new_study


def text_of(ranking, **options):
    return "\n".join(ranking_lines(ranking, **options))


def row_of(text, number):
    return next(row for row in rows_of(text) if row[0] == str(number))


def rows_of(text):
    return [line[1:].split() for line in text.splitlines() if re.match(r"[ >*] +\d+  ", line)]


def flowing(text):
    return " ".join(text.split())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return mlkem_study(tmp_path_factory.mktemp("front") / "study").folder


def test_a_row_gives_id_figures_change_and_only_the_knobs_that_differ():
    text = text_of(mlkem_study().rank())
    assert row_of(text, 2) == ["2", "4.4907", "-3.00%", "5,032", "6,000", "0", "cached_hpk"]
    assert "Source: simulated, timing model invented" in text
    assert "Failed: 2 hang, 1 fault" in text
    assert "trng" not in text


def test_the_heading_says_what_was_minimised_and_how_the_pick_is_chosen():
    text = flowing(text_of(mlkem_study().rank(mix="encaps=1000,keygen=1")))
    assert "latency is the time for keygen + 1,000 x encaps, at 216 MHz" in text
    assert "leaves out the stack" in text
    assert "Pick (>): the least latency x ram within 5% of the best latency." in text


def test_long_fronts_fit_one_screen_and_the_printed_commands_give_the_rest(cli, tmp_path):
    long_front_study(tmp_path / "study")
    lines = cli("front", "study").stdout.splitlines()
    assert len(lines) <= 57
    assert max(map(len, lines)) <= 80
    records = json.loads(cli("front", "study", "--json").stdout)
    assert len(records) == 45
    assert [line.split()[1] for line in lines if line[:1] == ">"] == [str(r["id"]) for r in records if r["pick"]]
    shown = {int(row[0]) for row in rows_of("\n".join(lines))}
    assert {records[index]["id"] for index in (0, 14, 15, 29, 30, 44)} < shown
    full, by_device_ram, export = (shlex.split(line.partition("dse ")[2]) for line in lines[-3:])
    assert [int(row[0]) for row in rows_of(cli(*full).stdout)] == [record["id"] for record in records]
    assert "least latency and device_ram" in cli(*by_device_ram).stdout
    assert export[:3] == ["export", "study", "--id"]


def test_an_overlay_keeps_its_letter_in_the_full_front():
    ranking = long_front_study().rank()
    main, full = ({row[0]: row[6] for row in rows_of(text_of(ranking, full=full))} for full in (False, True))
    assert "".join(main.values()) == "ABCDEFGHIJKLMNO"[: len(main)]
    assert main.items() < full.items()


def test_no_export_is_offered_of_sources_that_have_changed(tmp_path):
    text = text_of(replace(mlkem_study(tmp_path / "study").rank(), changed_since="main.c", has_other_sources=True))
    assert "dse export" not in text
    assert re.search(r"Before an export, catch up:\s+dse search .* --renew", text)


def test_each_overlay_is_named_once_with_its_gain_and_a_small_gain_is_marked():
    study = new_study(load_space("mlkem"))
    add_mlkem(study)
    add_mlkem(study, ["keccak"], slower=0.99)
    add_mlkem(study, cached_hpk=1)
    add_mlkem(study, ["keccak"], slower=0.99, cached_hpk=1)
    add_mlkem(study, cached_a=1)
    add_mlkem(study, ["ntt"], slower=1.009, cached_a=1)
    add_mlkem(study, ["dot"], cached_a=1, cached_pk=1)
    text = text_of(study.rank())
    legend = [flowing(line) for line in text.splitlines() if re.match(r" +[A-Z]  ", line)]
    assert legend == ["A 1,500 not measured dot", "B 1,500 0.11% ~ ntt", "C 1,500 1.99% keccak"]
    assert text.count("keccak") == 1
    assert "~ is inside the simulator's error" in text
    assert "no overlay is shown to help" not in flowing(text)
    assert "no overlay is shown to help" in flowing(text_of(study.rank(settings=["itcm=ntt,none"])))


def test_notes_of_a_measurement_stand_once_under_the_front_and_an_inlined_function_is_not_listed():
    study = new_study(load_space("mlkem"))
    add_mlkem(study, ["kept", "gone"], absent=["gone"])
    add_mlkem(study, ["kept", "gone"], absent=["gone"], cached_a=1)
    text = text_of(study.rank())
    assert "Note: id 1, 0: not in the image (inlined" in text
    assert text.count("gone") == 1


def test_a_goal_without_time_still_shows_it_and_notes_a_much_slower_build():
    study = new_study(load_space("mlkem"), objective="stack")
    add_mlkem(study)
    add_mlkem(study, slower=2, low_stack=1)
    text = text_of(study.rank())
    assert row_of(text, 1)[1:4] == ["4,500", "-25.00%", "9.6296"]
    assert "Note: id 1: it takes 2.1 times as long as the baseline" in text


def test_a_warning_of_the_simulator_is_kept_and_shown_once(tmp_path):
    study = new_study(load_space("mlkem"), tmp_path / "study")
    add_mlkem(study, warnings=(Note("stored.text", "cache", words="the cache is off; it costs 52%"),))
    add_mlkem(study, warnings=(Note("stored.text", "cache", words="the cache is off; it costs 48%"),), cached_a=1)
    warnings = [line for line in ranking_lines(dse.front(study.folder)) if "cache is off" in line]
    assert warnings == ["Warning: the cache is off; it costs 52% (seen in id 0)"]


def test_many_notes_that_differ_only_in_their_figures_do_not_crowd_out_another():
    study = new_study(load_space("mlkem"))
    for cached_a, cached_pk in itertools.product((0, 1), repeat=2):
        add_mlkem(study, slower=0.98**cached_pk, cached_a=cached_a, cached_pk=cached_pk, cached_hpk=1)
    add_mlkem(study, ["gone"], absent=["gone"])
    ranking = study.rank()
    noted = [replace(record, detail=record.detail or f"{record.id}0 % is unchecked") for record in ranking.known]
    text = text_of(replace(ranking, known=noted))
    assert text.count("is unchecked") == 3
    assert "ITCM: gone" in text
    assert "id 0: more such notes are in --full" in text


def test_a_suspiciously_fast_operation_is_noted():
    study = new_study(load_space("mlkem"))
    add_mlkem(study)
    add_mlkem(study, slower=0.01, lto=1)
    assert "id 1: keygen is 100 times faster than the baseline" in text_of(study.rank())


def test_a_front_of_cycles_shows_latency_and_warns_of_a_slow_clock():
    study = new_study(load_space("mlkem"), objective="cycles,ram")
    for knobs in ({}, {"clock_mhz": 24}, {"clock_mhz": 108, "cached_a": 1}):
        add_mlkem(study, **knobs)
    text = text_of(study.rank())
    assert row_of(text, 1)[1:4] == ["991,110", "0", "41.2963"]
    assert "id 1: at 24 MHz it takes 8.9 times as long as at 216 MHz (id 0), to save 0.89% of the cycles" in flowing(
        text
    )
    assert "id 2: it runs at 108 MHz and was not tried much faster" in flowing(text)
    assert "times as long" not in text_of(study.rank(settings=["clock_mhz=24"]))


def test_change_is_against_the_baseline_at_the_same_clock():
    study = mlkem_study()
    add_mlkem(study, clock_mhz=24, cached_hpk=1)
    text = text_of(study.rank(settings=["clock_mhz=24"]))
    assert row_of(text, 14)[2] == "-3.00%"
    assert "every row has clock_mhz=24" in text


def test_a_stand_in_for_the_baseline_is_named():
    study = new_study(load_space("mlkem"), settings=("cached_a=1",))
    add_mlkem(study, cached_a=1)
    add_mlkem(study, cached_a=1, cached_hpk=1)
    assert "from the search's start (id 0)" in flowing(text_of(study.rank()))


@pytest.mark.parametrize("count", [1, 2, 3, 5, 11])
def test_tables_fit_80_columns_and_lose_nothing(count):
    study = mlkem_study()
    functions = [f"a_function_with_a_long_name_{n}" for n in range(12)]
    last = {name: knob.values[-1] for name, knob in study.space.knobs.items()}
    add_mlkem(study, ["keccak", *functions, "z" * 120], **last)
    ranking = study.rank(",".join(list(study.space.metrics)[:count]))
    text = text_of(ranking, everything=True)
    lines = [*text.splitlines(), *record_lines(study.space, ranking.records[-1])]
    assert max(len(line) for line in lines if "dse search" not in line) <= 80
    assert re.search(r"itcm=keccak\+\s*\(13 functions\)", text)
    assert all(name in "\n".join(lines) for name in functions)
    assert all(name in text for name in ranking.goal.objectives)
    assert "\x1b" not in text


def test_repeated_runs_show_spread_and_ties():
    study = mlkem_study()
    study.admit(study.space, BOARD)
    for slower in (1, 1.001):
        add_mlkem(study, setup=BOARD, slower=slower)
    add_mlkem(study, setup=BOARD, slower=1.0008, lto=1)
    text = text_of(study.rank(target="board"))
    assert "0.100%" in row_of(text, 14)
    assert "ties with 16" in text
    assert "Source: measured on a board" in text


def test_scenarios_that_the_board_lacks_are_shown_as_simulated(cli, tmp_path):
    study = mlkem_study(tmp_path / "study")
    study.admit(study.space, BOARD)
    study.note_search(Search("board", "latency,ram"))
    add_mlkem(study, setup=BOARD)
    board, simulated = cli("front", "study").stdout.split("The board has not measured")
    assert "parameter_set=768" in board and "measured on a board" in board
    assert "parameter_set=768" not in simulated and "dse front study --target sim" in simulated
    rows = csv.DictReader(io.StringIO(cli("front", "study", "--csv").stdout))
    assert [(row["id"], row["source"], row["pick"]) for row in rows] == [
        ("14", "board", "1"),
        ("10", "sim", "1"),
        ("9", "sim", "0"),
    ]
    assert dse.front(study.folder, target="board").unconfirmed is None


def test_the_results_from_before_a_renewal_can_be_ranked_and_compared(tmp_path):
    study = mlkem_study(tmp_path / "study")
    study.admit(study.space, edited := replace(SIM, fingerprint="4567"), renew=True)
    add_mlkem(study, setup=edited)
    assert "--version 1 shows" in text_of(dse.front(study.folder))
    old = text_of(dse.front(study.folder, version=1))
    assert row_of(old, 5) and "--version 1 --full" in old and "dse export" not in old
    assert "same conditions" in dse.compare(study.folder, 1, 14).obstacle


def test_an_empty_front_shows_the_nearest_misses():
    text = text_of(mlkem_study().rank(limits=["latency<=1"], settings=["parameter_set=768"]))
    assert "meets the limits; the nearest misses" in text
    assert [row[0] for row in rows_of(text)] == ["4", "5", "3"]


def test_when_everything_failed_the_first_cause_is_shown(tiny):
    study = new_study(load_space(tiny))
    add_failure(study, "build_error", "main.c:3: planted", bug=1)
    assert "build_error: main.c:3: planted" in text_of(study.rank())


def test_front_answers_a_limit_and_a_mix_in_one_line(cli, folder):
    done = cli(
        "front", folder, "--objective", "latency", "--limit", "aux<=64", "--mix", "encaps=1000,keygen=1", "--json"
    )
    records = json.loads(done.stdout)
    assert [record["id"] for record in records] == [9, 2]
    assert records[1]["metrics"]["cycles"] == 1000 * 270_000 + 300_000
    assert "was searched with" in done.stderr


def test_csv_has_every_candidate_and_no_formula(cli, folder):
    rows = list(csv.DictReader(io.StringIO(cli("front", folder, "--all", "--csv").stdout)))
    assert len(rows) == 14
    assert (rows[12]["detail"], rows[12]["optimize"], rows[12]["cycles"]) == ("'=1+1", "'-O3", "")
    assert (rows[4]["itcm"], rows[4]["front"], rows[4]["source"]) == ("keccak+ntt", "1", "sim")
    assert [row["id"] for row in rows if row["pick"] == "1"] == ["5", "10"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--csv", "--json"], "not both"),
        (["--target", "board"], "it has sim"),
        (["--objective", "latncy"], '"latency"'),
    ],
)
def test_front_refuses_bad_input_in_one_line(cli, folder, arguments, cause):
    (line,) = cli("front", folder, *arguments, status=2).stderr.splitlines()
    assert cause in line
