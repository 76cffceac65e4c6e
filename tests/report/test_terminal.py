import csv
import io
import json

import pytest

from dse.report.terminal import ranking_lines, record_lines
from dse.space.load import load_space
from tests.report.invented import BOARD, add_failure, add_mlkem, mlkem_study, new_study


def text_of(ranking, **options):
    return "\n".join(ranking_lines(ranking, **options))


def row_of(text, number):
    return next(line for line in text.splitlines() if line.split()[:1] == [str(number)]).split()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return mlkem_study(tmp_path_factory.mktemp("front") / "study").folder


def test_a_row_gives_id_figures_change_and_only_the_knobs_that_differ():
    text = text_of(mlkem_study().rank())
    assert row_of(text, 2) == ["2", "4.4907", "-3.00%", "5,032", "cached_hpk=1"]
    assert "Source: simulated, timing model invented" in text
    assert "Failed: 2 hang, 1 fault" in text
    assert "trng" not in text


def test_change_is_against_the_baseline_at_the_same_clock():
    study = mlkem_study()
    add_mlkem(study, clock_mhz=24, cached_hpk=1)
    text = text_of(study.rank(settings=["clock_mhz=24"]))
    assert row_of(text, 14)[2] == "-3.00%"
    assert "In every row: clock_mhz=24" in text


def test_a_stand_in_for_the_baseline_is_named():
    study = new_study(load_space("mlkem"), settings=("cached_a=1",))
    add_mlkem(study, cached_a=1)
    add_mlkem(study, cached_a=1, cached_hpk=1)
    assert "from the search's start (id 0)" in " ".join(text_of(study.rank()).split())


@pytest.mark.parametrize("count", [1, 2, 3, 5, 11])
def test_tables_fit_80_columns_and_lose_nothing(count):
    study = mlkem_study()
    functions = [f"a_function_with_a_long_name_{n}" for n in range(12)]
    last = {name: knob.values[-1] for name, knob in study.space.knobs.items()}
    add_mlkem(study, ["keccak", *functions, "z" * 120], **last)
    ranking = study.rank(",".join(study.space.metrics[:count]))
    text = text_of(ranking, everything=True)
    lines = [*text.splitlines(), *record_lines(study.space, ranking.records[-1])]
    assert max(map(len, lines)) <= 80
    assert "itcm=keccak+(13 functions)" in text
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


def test_an_empty_front_shows_the_nearest_misses():
    text = text_of(mlkem_study().rank(limits=["latency<=1"], settings=["parameter_set=768"]))
    assert "meets the limits; the nearest misses" in text
    assert [line.split()[0] for line in text.splitlines() if line[:2].strip().isdigit()] == ["4", "5", "3"]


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
