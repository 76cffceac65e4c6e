import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import dse
from dse.report.printed import write_figure
from dse.space.load import load_space
from tests.report.invented import add_failure, mlkem_study, new_study


@pytest.mark.parametrize(("objective", "panels"), [("latency", 2), ("latency,ram", 2), ("cycles,ram,aux", 4)])
def test_a_printed_figure_names_its_source_and_units(tmp_path, objective, panels):
    write_figure(mlkem_study().rank(objective), path := tmp_path / "front.svg")
    text = " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())
    assert "Source: simulated" in text
    assert "ram (bytes)" in text
    assert text.count("parameter_set=") == panels


def test_plot_writes_each_format_and_refuses_others(cli, tmp_path):
    folder = mlkem_study(tmp_path / "study").folder
    for name, start in (("figures/front.PDF", b"%PDF"), ("front.png", b"\x89PNG")):
        cli("plot", folder, "--out", name)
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
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    assert names["record"].ok
    assert len(names["frame"]) == 4
    assert (tmp_path / "front.html").is_file()
    assert (tmp_path / "ship" / "candidate.json").is_file()
