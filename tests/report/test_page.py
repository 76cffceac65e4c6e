"""The report in headless Chromium, by clicking."""

import json
import re
import subprocess
import sys

import pytest

import dse
from dse.report.page import write_report
from dse.space.load import load_space
from tests.report.invented import BOARD, HOSTILE, add_failure, add_mlkem, large_study, mlkem_study, new_study
from tools.screenshot import chromium, find_chromium, show

pytestmark = pytest.mark.skipif(not find_chromium(), reason="needs Chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a study's report. Any script error, and any request but for the file itself, fails the test."""
    page, troubles = browser.new_page(viewport={"width": 1366, "height": 768}), []
    page.on("pageerror", lambda error: troubles.append(error.stack))
    page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
    page.on("request", lambda request: request.url.endswith("report.html") or troubles.append(request.url))

    def open_report(study, **ranking):
        write_report(study, study.rank(**ranking), tmp_path / "report.html")
        show(page, tmp_path / "report.html")
        return page

    yield open_report
    page.close()
    assert not troubles


def trace(page, name, plot="#front-plot"):
    return page.eval_on_selector(plot, "(plot, name) => plot.data.find((trace) => trace.name === name)", name)


def cells(page, selector):
    rows = page.locator(f"{selector} tbody tr")
    return rows.evaluate_all("rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent))")


def selected(page):
    return int(re.match(r"id (\d+)", page.inner_text("#detail h2"))[1])


def views(page):
    return page.eval_on_selector_all("#views section", "cards => cards.map((card) => card.id)")


def test_it_opens_on_the_answer_and_a_click_on_a_point_selects_it(opened):
    page = opened(mlkem_study())
    assert "simulated" in page.inner_text("#source")
    assert selected(page) == 4
    assert trace(page, "front")["customdata"] == [6, 2, 1, 5, 4]
    assert trace(page, "baseline")["customdata"] == [0]
    assert len(trace(page, "paper (their firmware)")["x"]) == 3
    assert "Off the scale: 2 candidates" in page.inner_text("#front-note")
    assert page.text_content("#front-plot .ytitle") == "latency (ms)"

    box = page.locator("#front-plot .trace:has(.js-line) .point").nth(3).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector("#front-plot .hovertext")
    page.mouse.down()
    page.mouse.up()
    page.wait_for_selector("#detail h2:has-text('id 5')")
    assert ["encaps cycles", "89,100", "\u221270.30%", "2.00%"] in cells(page, "#detail")
    assert "1,500 of 15,360 bytes" in page.text_content("#detail")
    window, part = (page.locator(each).first.bounding_box()["width"] for each in (".window", ".window span"))
    assert part / window == pytest.approx(1500 / 15360, abs=0.005)


def test_axes_scenarios_and_the_table_follow_the_controls(opened):
    page = opened(mlkem_study())
    page.get_by_role("button", name="Everything").click()
    assert "Off the scale" not in page.inner_text("#front-note")
    page.get_by_label("against").select_option("aux")
    assert sorted(trace(page, "front")["x"]) == [0, 32, 3456, 3488, 5024]
    page.get_by_label("the paper's front").uncheck()
    assert trace(page, "paper (their firmware)") is None

    page.click("#candidates th button:has-text('ram')")
    assert [row[0] for row in cells(page, "#candidates")] == ["6", "2", "1", "5", "4"]
    page.click("#candidates th button:has-text('ram')")
    page.get_by_role("button", name="All (12)").click()
    ids = [row[0] for row in cells(page, "#candidates")]
    assert (ids[:2], ids[-3:]) == (["3", "4"], ["11", "12", "13"])
    page.click("#candidates tr[data-id='7']")
    assert trace(page, "selected")["customdata"] == [7]

    page.get_by_role("button", name="parameter_set=512").click()
    assert selected(page) == 10


def test_a_budget_picks_the_best_point_within_it(opened):
    page = opened(mlkem_study())
    page.locator("input[name=aux]").press("Home")
    assert selected(page) == 6
    page.locator("input[name=aux]").press("ArrowRight")
    assert selected(page) == 2
    assert '--limit "aux<=32"' in page.inner_text("#within")
    page.locator("input[name=ram]").press("Home")
    assert selected(page) == 6


def test_the_views_give_the_planted_effects(opened):
    study = mlkem_study()
    study.admit(study.space, BOARD)
    add_mlkem(study, setup=BOARD, slower=1.25)
    page = opened(study, target="sim")
    assert views(page) == ["knobs", "clocks", "overlays", "uses", "confirmed", "progress", "failures"]
    effects = {row[0]: row for row in cells(page, "#knobs")}
    assert effects["cached_a=1"][1] == "\u221241.00%"
    assert "+3,456" in effects["cached_a=1"]
    assert effects["itcm +keccak"][1] == "\u22121.00%"
    assert ["none", "+2.03%", "+1.01%"] in cells(page, "#overlays")
    assert "off by \u221220.00%" in page.inner_text("#confirmed")

    page.get_by_label("Once per key").select_option("prepare")
    assert page.inner_text("#winners").strip() == "From 1 use: baseline. From 2 uses: id 2. From 3 uses: AC."
    for card in ("clocks", "confirmed", "progress"):
        page.locator(f"#{card}").scroll_into_view_if_needed()
        page.wait_for_selector(f"#{card} .point")
    assert trace(page, "baseline", "#clocks .plot")["x"] == [24, 108, 216]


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
    assert "drawn once" in page.inner_text("#front-note")


def test_an_empty_front_shows_near_misses(opened):
    page = opened(mlkem_study(), limits=["latency<=1"])
    assert "No front" in page.inner_text("#answers")
    assert [row[0] for row in cells(page, "#candidates")] == ["4", "5", "3"]


def test_users_text_stays_text_even_when_nothing_worked(opened, tiny):
    tiny.write_text(tiny.read_text().replace("table = [0, 1]", f"table = [0, {json.dumps(HOSTILE)}]"))
    study = new_study(load_space(tiny), command=HOSTILE)
    add_failure(study, "hang", HOSTILE, table=HOSTILE)
    page = opened(study)
    page.click("#failures summary")
    assert views(page) == ["failures"]
    assert all(HOSTILE in page.inner_text(place) for place in ("#failures", "#detail", "#about", "#candidates"))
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

    assert "label=&lt;b&gt;" in trace(page, "front")["hovertext"][0]
    page.locator("input[name=aux]").press("Home")
    (best,) = json.loads(paste("#within code", "--json"))
    assert best["id"] == selected(page)
    measured = json.loads(paste("#detail code:has-text('dse measure')", "--json"))
    assert (measured["knobs"]["label"], measured["metrics"]) == (odd, best["metrics"])
    paste("#detail code:has-text('dse export')")
    assert json.loads((tmp_path / f"export-{best['id']}" / "candidate.json").read_text())["image"] == best["image"]
