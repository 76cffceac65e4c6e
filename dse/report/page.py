"""`report.html`: one file that works offline."""

from pathlib import Path

from dse.report.figure import plotly_figure
from dse.study.front import Ranking
from dse.study.study import Study


def write_report(study: Study, ranking: Ranking, path: Path) -> None:
    if any(record.ok for record in ranking.records):
        plotly_figure(ranking).write_html(path)
