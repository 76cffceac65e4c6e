"""Variables and constants in DTCM: the link, the start-up code, the profile and the search."""

import itertools
import json

import pytest

import dse
from dse.errors import InputError
from dse.space.load import load_space
from tests.build.own import needs_make

pytestmark = needs_make


def test_placed_data_is_faster_and_only_a_constant_costs_ram(firmware):
    none, variables, constant = (firmware.measure(f"dtcm={names}") for names in ("none", "gains+history", "table"))
    assert variables.ok and constant.ok
    assert variables.metrics["cycles"] < 0.8 * none.metrics["cycles"]
    assert [record.metrics["dtcm_bytes"] for record in (none, variables, constant)] == [0, 4096 + 16384, 8192]
    assert [record.metrics["ram"] - none.metrics["ram"] for record in (variables, constant)] == [0, 8192]
    # With no miss left, the cycles themselves do not lean on the cost of one. The gain still does.
    assert "the cost of data cache misses" in firmware.measure("dtcm=history+samples+table").detail
    assert firmware.measure("dtcm=gains+history+samples+table").status == "overflow"
    with pytest.raises(InputError, match=r'no such variable .* did you mean "history"'):
        firmware.measure("dtcm=histroy")


@pytest.mark.parametrize(
    ("file", "old", "new", "name", "cause"),
    [
        ("link.ld", "INCLUDE dtcm_bss.ld", "", "samples", "does not include dtcm_bss.ld"),
        ("link.ld", "zero_end = .; } > DTCM", "zero_end = .; } > SRAM", "samples", "not in DTCM"),
        ("link.ld", "> DTCM AT> FLASH", "> DTCM", "table", "no copy in flash"),
        ("Makefile", " -fdata-sections", "", "samples", "-fdata-sections"),
        ("main.c", "fill(fast_start, fast_end, fast_load);", "", "table", "must copy the whole section"),
        ("main.c", "fill(fast_start, fast_end, fast_load);", "", "gains", "must copy the whole section"),
        ("main.c", "fill(zero_start, zero_end, 0);", "", "steps", "must zero the whole section"),
        (
            "main.c",
            "zero_start, zero_end, 0",
            "zero_start, zero_start + 8, 0",
            "samples",
            "must zero the whole section",
        ),
    ],
)
def test_a_placement_that_did_not_happen_names_its_cause(firmware, file, old, new, name, cause):
    firmware.edit(file, old, new)
    record = firmware.measure(f"dtcm={name}")
    assert record.status == "bad_placement" and cause in record.detail


def test_a_memory_that_does_not_work_does_not_cost_the_gain_of_the_other(firmware):
    """Nothing copies ITCM, and with the instruction cache off it seems worth filling."""
    firmware.edit("main.c", "3u << 16; /* both caches */", "1u << 16, REGISTER(0x40023C00) = 7;")
    firmware.edit("link.ld", "    DTCM (rw)", "ITCM : ORIGIN = 0x400, LENGTH = 15K\nDTCM (rw)")
    firmware.edit("link.ld", "    .text :", ".itcm : { INCLUDE itcm.ld\n} > ITCM AT> FLASH\n.text :")
    firmware.edit("space.toml", "[dtcm]", '[itcm]\nfunctions = "auto"\n\n[dtcm]')
    ranking = firmware.search()
    assert any(not record.ok and record.candidate.itcm for record in ranking.records)
    assert ranking.front[0].candidate.placements["dtcm"]


def test_main_may_do_the_zeroing(firmware):
    firmware.edit("main.c", "    fill(zero_start, zero_end, 0);", "")
    firmware.grow(set_up="for (volatile uint32_t *word = zero_start; word < zero_end;) *word++ = 0;")
    assert firmware.measure("dtcm=samples+steps").ok


def test_the_profile_counts_each_variable_s_accesses_in_any_memory(firmware, cli):
    rows = json.loads(cli("profile", firmware.space, "--set", "dtcm=samples", "--data", "--json").stdout)
    found = {row["variable"]: (row["bytes"], row["memory"], row["reads"], row["writes"]) for row in rows}
    assert found["samples"] == (8192, "DTCM", 256, 0)
    assert found["table"] == (8192, "flash", 256, 0)
    assert found["busy"] == (32, "SRAM", 1152, 0)
    # Neighbours that one block reaches are told apart.
    assert (found["steps"], found["turns"]) == ((4, "SRAM", 1, 1), (4, "SRAM", 0, 1))
    misses = {row["variable"]: row["misses"] for row in rows}
    assert misses["samples"] == 0 and misses["busy"] < 5 and misses["history"] > 200 and "(stack)" in misses


def test_the_search_finds_the_best_subset_and_re_timing_predicts_it(firmware):
    model, names = firmware.placer("dtcm").model, ["gains", "history", "samples", "table"]
    every = [each for count in (1, 2, 3) for each in itertools.combinations(names, count)]
    fitting = [each for each in every if model.growth({"dtcm": each})["dtcm_bytes"] <= 16384]
    linked = {each: firmware.measure(f"dtcm={'+'.join(each)}").metrics["cycles"] for each in fitting}
    assert len(linked) == 7
    assert {each: model.cycles({"dtcm": each}) for each in linked} == pytest.approx(linked, rel=0.01)
    (best,) = firmware.search(limits=["dtcm_bytes<=16384"]).front
    assert best.metrics["cycles"] <= min(linked.values()) * 1.005 and best.metrics["dtcm_bytes"] <= 16384


def test_a_front_over_ram_has_layouts_with_and_without_the_constant(firmware, caplog):
    firmware.grow(
        work="volatile uint32_t local[512]; for (int i = 0; i < 512; i += 8) local[i] = sum; sum += local[8];"
    )
    firmware.edit("space.toml", "32768", "16384")
    with caplog.at_level("INFO"):
        front = firmware.search("cycles,ram").front
    assert {"table" in point.candidate.dtcm for point in front} == {True, False}
    assert "moving the stack (2,0" in caplog.text


def test_groups_always_and_current_work_as_for_itcm(firmware):
    lists = 'always = ["gains"]\ncurrent = ["samples"]\ngroups = { big = ["hist*"] }\n'
    firmware.edit("space.toml", 'data = "auto"\n', lists)
    ranking = firmware.search()
    assert ranking.records[0].runs[0].placed_data == {"gains": 4096, "samples": 8192}
    assert ranking.front[0].to_json(ranking.space)["knobs"]["dtcm"] == ["big", "current"]


def test_a_layout_goes_through_export_check_compare_replay_and_the_board(firmware, cli, tmp_path):
    (best,) = firmware.search().front
    placed = list(best.candidate.dtcm)
    assert dse.measure(study=firmware.study, id=best.id).runs[0].image == best.runs[0].image
    comparison = dse.compare(firmware.study, 0, best.id).to_json()
    assert comparison["variables"] == {"only_first": [], "only_second": placed}
    assert "all the data in DTCM" in [step["difference"] for step in comparison["steps"]]

    (tmp_path / "table.csv").write_text(cli("front", firmware.study, "--all", "--csv").stdout)
    replayed = dse.search(firmware.space, "cycles", study=tmp_path / "again", target=f"replay:{tmp_path / 'table.csv'}")
    assert replayed.front[0].candidate == best.candidate

    board = dse.measure(firmware.space, settings=[f"dtcm={'+'.join(placed)}"], target="board", probe="virtual")
    assert board.metrics["cycles"] == pytest.approx(best.metrics["cycles"], rel=0.02)
    assert "the cost of data cache misses" in board.detail

    dse.export(firmware.study, best.id, tmp_path / "out")
    assert ".bss.history" in (tmp_path / "out" / "dtcm_bss.ld").read_text()
    assert all(finding.passed for finding in dse.check(tmp_path / "out").findings)
    firmware.edit("main.c", "history", "past")
    assert "history" in [finding.subject for finding in dse.check(tmp_path / "out").findings if not finding.passed]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("capacity = 200000", "has 131,072 bytes of DTCM"),
        ('always = ["x"]\nnever = ["x*"]', "keeps x out of DTCM"),
        ('data = "auto"\n[knobs]\ndtcm = [0, 1]', "give the knob another name"),
    ],
)
def test_a_wrong_table_is_refused(firmware, lines, message):
    firmware.edit("space.toml", 'capacity = 32768\ndata = "auto"', lines)
    with pytest.raises(InputError, match=message):
        load_space(firmware.space)
