import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import dse
from dse.report.printed import write_figures
from dse.space.load import load_space
from tests.report.invented import add_failure, mlkem_study, new_study


def text_of(path):
    return " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())


@pytest.mark.parametrize(("objective", "panels"), [("latency", 2), ("cycles,ram,aux", 4)])
def test_a_printed_front_names_its_source_and_units(tmp_path, objective, panels):
    (path,) = write_figures(mlkem_study().rank(objective), tmp_path / "front.svg", "front")
    text = text_of(path)
    assert "Source: simulated" in text
    assert "ram (bytes)" in text
    assert text.count("parameter_set=") == panels


def test_the_three_figures_say_what_their_points_are_and_give_mix_and_clock(tmp_path):
    paths = write_figures(mlkem_study().rank(mix="encaps=2,decaps=1"), tmp_path / "paper.svg")
    assert [path.name for path in paths] == ["paper.svg", "paper-knobs.svg", "paper-clocks.svg"]
    front, knobs, clocks = map(text_of, paths)
    assert "5: cached_a, cached_hpk, itcm=keccak" in front
    assert "cached_a: gains 60.00%, +3,456 B" in knobs
    assert "itcm +keccak: gains 1.00%, +1,500 B" in knobs
    assert "parameter_set=768 baseline" in clocks
    assert all("2 x encaps + decaps at 216 MHz" in text for text in (front, knobs))
    assert "2 x encaps + decaps at clocks from 24 to 216 MHz" in clocks


def test_a_figure_without_data_is_left_out_unless_it_was_asked_for(tmp_path):
    ranking = mlkem_study().rank(settings=["parameter_set=512"])
    assert [path.name for path in write_figures(ranking, tmp_path / "a.svg")] == ["a.svg", "a-knobs.svg"]
    with pytest.raises(dse.InputError, match="several clocks"):
        write_figures(ranking, tmp_path / "b.svg", "clocks")


def test_plot_writes_each_format_and_refuses_others(cli, tmp_path):
    folder = mlkem_study(tmp_path / "study").folder
    for name, start in (("figures/front.PDF", b"%PDF"), ("front.png", b"\x89PNG")):
        cli("plot", folder, "--out", name, "--figure", "Front")
        assert (tmp_path / name).read_bytes().startswith(start)
    cli("plot", folder)
    assert (folder / "report.html").read_bytes().startswith(b"<!doctype html>")
    assert ".svg or .png" in cli("plot", folder, "--out", "front.jpg", status=2).stderr


def test_a_figure_of_nothing_is_refused(tiny):
    study = new_study(load_space(tiny))
    add_failure(study, "fault", "planted", bug=2)
    with pytest.raises(dse.InputError, match="no good result"):
        dse.figure(study.rank())


def test_the_plotly_figure_holds_each_front():
    figure = dse.figure(mlkem_study().rank())
    assert [trace.x for trace in figure.data if trace.name == "front"] == [
        (5000, 8456),
        (5000, 5032, 8456, 8488, 10024),
    ]
    assert "simulated" in figure.layout.title.subtitle.text


def test_the_data_frame_has_a_row_for_each_candidate(tmp_path):
    frame = dse.dataframe(mlkem_study(tmp_path / "study").folder)
    assert list(frame.index[frame.front & (frame.parameter_set == 768)]) == [1, 2, 4, 5, 6]
    assert frame.loc[11, "optimize"] == "-Os"
    assert frame.cycles.isna().sum() == 3
    assert frame.loc[0, "cycles"] == 1_000_000


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "reference" / "python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    assert names["record"].ok
    assert len(names["frame"]) == 4
    assert (tmp_path / "front.html").is_file()
    assert (tmp_path / "ship" / "candidate.json").is_file()
