"""The report in headless Chromium, used as a reader would."""

import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

import dse
from dse.notes import Note
from dse.space.candidate import FileFlags
from dse.space.load import load_space
from tests.report.browsing import cells, centres, click_point, listed, ranges, selected, trace, views, zoom
from tests.report.invented import (
    BOARD,
    HOSTILE,
    add_failure,
    add_mlkem,
    large_study,
    mlkem_study,
    new_study,
)
from tools.screenshot import find_chromium

pytestmark = pytest.mark.skipif(not find_chromium(), reason="needs Chromium on PATH")


def test_it_opens_on_the_pick_and_the_mouse_finds_a_front_point_above_its_near_twin(opened):
    study = mlkem_study()
    for record in study.rank(settings=["parameter_set=768"]).front:
        add_mlkem(study, record.candidate.itcm, slower=1.0005, **record.candidate.values | {"lto": 1})
    page = opened(study)
    assert "simulated" in page.inner_text("#source")
    assert selected(page) == 5
    assert trace(page, "baseline")["customdata"] == [0]
    assert len(trace(page, "paper (their firmware)")["x"]) == 3
    assert page.text_content("#front-plot .ytitle") == "latency (ms)"
    assert list(centres(page, "front")) == [6, 2, 1, 5, 4]
    for number, centre in centres(page, "front").items():
        page.mouse.move(*centre)
        assert page.inner_text("#tooltip").startswith(f"id {number}\n")
        click_point(page, "front", number)
        assert f"--id {number} " in page.inner_text("#detail code:has-text('dse export')")

    assert ["encaps", "86,249 cycles", "\u221271.25%"] in cells(page, "#detail")
    assert ["prepare", "431,254 cycles", "+431,244 cycles"] in cells(page, "#detail")
    assert "3,000 of 15,360 bytes" in page.text_content("#detail")
    window, part = (page.locator(each).first.bounding_box()["width"] for each in (".window", ".window span"))
    assert part / window == pytest.approx(1500 / 15360, abs=0.005)
    page.eval_on_selector("#detail", "(detail) => detail.scrollTo(0, 9999)")
    assert page.locator("#detail h2").bounding_box()["y"] >= page.locator("#detail").bounding_box()["y"]


def test_the_page_picks_as_the_terminal_does_where_a_slow_clock_or_a_tiny_gain_leads(opened):
    study = new_study(load_space("mlkem"))
    add_mlkem(study, clock_mhz=24)
    add_mlkem(study)
    add_mlkem(study, slower=0.997, dtcm_constants=1)
    page = opened(study, objective="cycles,ram")
    assert (selected(page), listed(page)) == (1, [0, 1])


def test_other_axes_get_their_own_front_and_a_reset_shows_all_of_it(opened):
    study = mlkem_study()
    add_mlkem(study, low_stack=1)
    page = opened(study)
    page.get_by_label("Plot", exact=True).select_option("cycles")
    page.get_by_label("against").select_option("stack")
    ranking = study.rank("cycles,stack", settings=["parameter_set=768"])
    assert trace(page, "front")["customdata"] == [14, 4] == [record.id for record in ranking.front[::-1]]
    assert listed(page) == [4, 14]
    assert "Least stack" in page.inner_text("#answers")
    assert '--objective "cycles,stack"' in page.inner_text("#evidence")

    whole = ranges(page)
    zoom(page)
    assert ranges(page) != whole
    page.get_by_role("button", name="Reset zoom").click()
    assert ranges(page) == whole
    box = zoom(page)
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_function("() => !location.hash.includes('zoom')")
    assert ranges(page) == whole


def test_typed_budgets_hold_everywhere_and_tell_of_the_stack(opened):
    page = opened(mlkem_study())
    budget = page.get_by_label("Budget for ram")
    budget.press_sequentially("5,960")
    assert (selected(page), listed(page)) == (2, [2, 6])
    assert "id 4" not in page.inner_text("#answers") + page.inner_text("#overlays")
    assert "ram leaves out the stack: with it, id 2 needs 7,216 bytes" in page.inner_text("#within")
    assert '--limit "ram<=5960"' in page.inner_text("#within")
    page.get_by_role("button", name="parameter_set=512").click()
    assert (budget.input_value(), selected(page), listed(page)) == ("5,960", 9, [9])

    budget.fill("8.5 KiB")
    assert selected(page) == 10
    budget.fill("4k")
    assert "No candidate has ram \u2264 4,096 bytes" in page.inner_text("#within")
    budget.fill("lots")
    assert "Not applied" in page.inner_text("#budgets")
    assert not page.inner_text("#within")
    budget.fill("0x2200")
    assert selected(page) == 10
    page.get_by_label("Slider for aux").press("Home")
    assert (page.get_by_label("Budget for aux").input_value(), selected(page)) == ("0", 9)


def test_a_budget_that_is_typed_key_by_key_is_the_size_meant_or_none(opened):
    page = opened(mlkem_study())
    budget = page.get_by_label("Budget for ram")
    for text, size in {
        "1 MB": 1 << 20,
        "6.000": 6000,
        "6 000 B": 6000,
        "1,024 kB": 1 << 20,
        "6.5": 0,
        "8 x": 0,
    }.items():
        budget.clear()
        budget.press_sequentially(text)
        assert re.findall(r"ram<=(\d+)", page.inner_text("#within")) == ([str(size)] if size else [])
        assert ("Not applied" in page.inner_text("#budgets")) == (not size)


def test_a_build_of_another_scenario_is_labelled_with_it(opened):
    page = opened(mlkem_study())
    page.get_by_role("button", name="Compare", exact=True).click()
    page.get_by_label("Filter").fill("10")
    page.click("#rows-note button:has-text('id 10')")
    assert page.locator("#detail .tag").all_inner_texts() == ["parameter_set=768", "the pick, on the front"]


def test_rows_are_found_by_a_variable_in_dtcm(opened):
    study = mlkem_study()
    run = study.rank().front[0].runs[0]
    study.add(replace(run, candidate=study.space.candidate({"trng": 1}, ()), placed_data={"twiddles": 512}))
    page = opened(study)
    page.get_by_label("Filter").fill("Twiddle")
    assert listed(page) == [14]


def test_the_banner_names_what_sets_a_failure_apart_from_the_likest_good_build(opened):
    study = new_study(load_space("mlkem"))
    add_mlkem(study, cached_a=1)
    add_mlkem(study, ["keccak", "ntt"], cached_a=1, optimize="-Os")
    add_failure(study, "overflow", "2,624 bytes too large", ["keccak", "ntt"], cached_a=1)
    add_mlkem(study, ["keccak"], cached_hpk=1)
    assert "1 overflow, with optimize=-O2: 2,624 bytes too large." in opened(study).inner_text("#failed")


def test_two_builds_side_by_side_name_the_files_whose_flags_differ(opened):
    study, shared = new_study(load_space("mlkem")), FileFlags("kem.c", ("-Os",))
    add_mlkem(study, files=[shared, FileFlags("poly.c", ("-O3",))])
    add_mlkem(study, cached_a=1, files=[shared, FileFlags("poly.c", ("-O3",), b"counts")])
    page = opened(study)
    click_point(page, "front", 0)
    page.keyboard.down("Shift")
    click_point(page, "front", 1)
    assert "Other flags or another profile: poly.c\n" in page.inner_text("#detail")


def test_two_builds_stand_side_by_side_and_the_address_keeps_the_view(opened):
    page = opened(mlkem_study())
    click_point(page, "front", 6)
    page.keyboard.down("Shift")
    click_point(page, "front", 4)
    page.keyboard.up("Shift")
    assert page.inner_text("#detail h2") == "id 6 and id 4"
    assert ["ram", "5,000", "10,024", "+5,024 bytes"] in cells(page, "#detail")
    assert [row[1:] for row in cells(page, "#detail") if row[0].startswith("cached_pk")] == [["0", "1"]]
    assert "In ITCM only in id 4\n\nmlkem_ntt" in page.inner_text("#detail")
    page.get_by_role("button", name="Stop comparing").click()

    page.get_by_role("button", name="parameter_set=512").click()
    page.get_by_label("against").select_option("aux")
    page.get_by_label("Budget for ram").fill("9000")
    page.get_by_role("button", name="Dark theme").click()
    zoom(page)
    page.get_by_label("Filter").fill("ok")
    page.click("#candidates th button:has-text('aux')")
    for number in (9, 10):
        page.get_by_label(f"Compare id {number}").check()

    def view():
        background = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return [*(page.inner_text(part) for part in ("#detail", "#candidates", "#within")), ranges(page), background]

    before = view()
    assert (before[0].splitlines()[0], before[-1]) == ("id 9 and id 10", "rgb(17, 22, 28)")
    page.reload()
    page.wait_for_selector("body[data-ready]")
    assert view() == before
    page.evaluate("location.hash = 'scenario=none&axes=a,b&zoom=x&selected=999&ram=-1'")
    page.wait_for_selector("#detail h2:has-text('id 5')")


def test_rows_are_found_by_knob_id_or_status_and_failures_are_counted_at_the_top(opened):
    study = mlkem_study()
    for overlay in (["ntt", "crashes"], ["dot", "crashes"]):
        add_failure(study, "wrong_answer", "planted", overlay)
    page = opened(study)
    banner = page.locator("#failed")
    assert banner.bounding_box()["y"] < page.locator("#answers").bounding_box()["y"]
    assert "5 of 16 candidates failed: 2 hang, all with lto=1" in banner.inner_text()
    assert "2 wrong_answer, all with crashes" in banner.inner_text()
    for text, ids in {
        "Cached_HPK = 1 keccak": [4, 5],
        "cached_a=0 clock_mhz=24": [7],
        "id 1": [1],
        "hang": [11, 12],
        "crashes": [14, 15],
        "10": [],
    }.items():
        page.get_by_label("Filter").fill(text)
        assert listed(page) == ids
    page.click("#rows-note button:has-text('id 10')")
    assert (selected(page), listed(page)) == (10, [10])


def test_the_views_give_the_planted_effects(opened):
    study = mlkem_study(stopped={"parameter_set=768": Note("stop.capped", trials=12)})
    add_mlkem(study, slower=0.9, lto=1)
    study.admit(study.space, BOARD)
    add_mlkem(study, setup=BOARD, slower=1.25)
    page = opened(study, target="sim")
    assert views(page) == ["account", "overlays", "knobs", "clocks", "uses", "confirmed", "progress", "failures"]
    effects = {row[0].split("keep")[0]: row for row in cells(page, "#knobs")}
    assert effects["cached_a=1"][1] == "\u221241.00%"
    assert "+3,456" in effects["cached_a=1"]
    assert effects["itcm +keccak"][1] == "\u22121.00%"
    best = page.inner_text("#overlays .best-overlay")
    assert all(text in best for text in ("keccak+ntt", "id 4", "gains 1.99%", "mlkem_ntt (1,500 bytes)"))
    assert cells(page, "#overlays")[0] == ["keccak+ntt", "\u22121.99%", ""]
    assert page.locator("#overlays .best").count() == 1
    assert "off by \u221220.00%" in page.inner_text("#confirmed")
    assert "The front was still moving" in page.inner_text("#progress")

    page.get_by_label("Once per key").select_option("prepare")
    assert page.inner_text("#winners").strip() == "From 1 use: id 14. From 3 uses: AC."
    for card in ("clocks", "confirmed", "progress"):
        page.locator(f"#{card}").scroll_into_view_if_needed()
        page.wait_for_selector(f"#{card} .point")
    assert page.eval_on_selector("#clocks .plot", "(plot) => plot.data[0].x") == [24, 108, 216]


def test_board_results_show_their_source_spread_and_ties(opened):
    study = mlkem_study()
    study.admit(study.space, BOARD)
    for slower, knobs in ((1, {}), (1.001, {}), (1.0008, {"lto": 1}), (1, {"cached_a": 1})):
        add_mlkem(study, setup=BOARD, slower=slower, **knobs)
    page = opened(study, target="board")
    click_point(page, "front", 14)
    assert "measured on a board" in page.inner_text("#source")
    assert all(text in page.inner_text("#detail") for text in ("Spread over 2 runs: 0.100%", "Within noise of id 16"))


def test_three_objectives_get_a_panel_each(opened):
    page = opened(mlkem_study(), objective="cycles,ram,aux")
    titles = [page.text_content(f"#front-plot .{name}title") for name in ("y", "x", "x2")]
    assert titles == ["cycles", "ram (bytes)", "aux (bytes)"]


def test_very_many_faint_points_are_thinned_and_the_front_is_not(opened):
    study = large_study(800)
    page = opened(study)
    front = study.rank(settings=["parameter_set=768"]).front
    assert sorted(trace(page, "front")["customdata"]) == sorted(record.id for record in front)
    assert 0 < len(trace(page, "dominated")["x"]) < 600
    assert selected(page) == study.rank().picks[(("parameter_set", 768),)].id
    for record in front:
        click_point(page, "front", record.id)
    assert "drawn once" in page.inner_text("#front-note")


def test_an_empty_front_shows_near_misses(opened):
    page = opened(mlkem_study(), limits=["latency<=1"])
    assert "No front" in page.inner_text("#answers")
    assert listed(page) == [4, 5, 3]


def test_users_text_stays_text_even_when_nothing_worked(opened, tiny):
    tiny.write_text(tiny.read_text().replace("table = [0, 1]", f"table = [0, {json.dumps(HOSTILE)}]"))
    study = new_study(load_space(tiny), command=HOSTILE)
    add_failure(study, "hang", HOSTILE, table=HOSTILE)
    page = opened(study)
    page.click("#failures summary")
    assert views(page) == ["failures"]
    places = ("#failed", "#failures", "#detail", "#about", "#candidates")
    assert all(HOSTILE in page.inner_text(place) for place in places)
    assert page.locator("img").count() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="pastes into a POSIX shell")
def test_the_commands_work_when_pasted(opened, tiny, tmp_path, monkeypatch):
    odd = "<b>it's $HOME, & more</b>"
    tiny.write_text(tiny.read_text().replace("[knobs]", f'[knobs]\nlabel = ["plain", {json.dumps(odd)}]'))
    monkeypatch.chdir(tmp_path)
    settings = ["bug=0", "unroll=2", "clock_mhz=108", "itcm=crc", f"label={odd}"]
    dse.search(tiny, "cycles,ram", study="my study", settings=settings, mix="crc=3", workers=1)
    page = opened(dse.open_study("my study"))

    def paste(place, more=""):
        line = f'dse() {{ "{sys.executable}" -m dse "$@"; }}; {page.locator(place).inner_text()} {more}'
        return subprocess.run(line, shell=True, check=True, capture_output=True, encoding="utf-8").stdout

    page.mouse.move(*centres(page, "front")[selected(page)])
    assert odd in page.inner_text("#tooltip")
    page.get_by_label("Budget for ram").fill("64 KiB")
    best, *_ = json.loads(paste("#within code", "--json"))
    assert best["id"] == selected(page)
    measured = json.loads(paste("#detail code:has-text('dse measure')", "--json"))
    assert (measured["knobs"]["label"], measured["metrics"]) == (odd, best["metrics"])
    paste("#detail code:has-text('dse export')")
    assert json.loads((tmp_path / f"export-{best['id']}" / "candidate.json").read_text())["image"] == best["image"]
