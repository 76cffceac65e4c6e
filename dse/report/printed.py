"""The fronts as a figure for a paper."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from dse.report.panels import Panel, axes_of, panels_of
from dse.report.words import COLOURS, axis_title, goal_text
from dse.study.front import Ranking
from dse.study.record import Record

PAGE_INCHES = 7.0
"""The text width of a two-column paper."""
MAX_COLUMNS = 3
MAX_LABELS = 12
_STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "grid.linewidth": 0.5,
    "text.parse_math": False,  # A $ in a name is text.
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    "svg.fonttype": "none",
}


def write_figure(ranking: Ranking, path: Path) -> None:
    """The path's suffix chooses PDF, SVG or PNG."""
    panels, (y, xs) = panels_of(ranking), axes_of(ranking)
    cells = [(panel, x) for x in xs for panel in panels]
    columns = min(len(panels) if len(panels) > 1 else len(xs), MAX_COLUMNS)
    rows, width = -(-len(cells) // columns), PAGE_INCHES / (2 if columns == 1 else 1)
    caption = f"{ranking.space.name}: {goal_text(ranking)}. Source: {ranking.setup.label}."
    lines = textwrap.wrap(caption, int(width * 19))
    with matplotlib.rc_context(_STYLE):
        figure = Figure((width, 2.2 * rows + 0.3 + 0.12 * len(lines)), layout="constrained")
        legend: dict[str, Artist] = {}
        for index, (panel, x) in enumerate(cells, 1):
            axes = figure.add_subplot(rows, columns, index)
            _draw(axes, ranking, panel, x, y)
            handles, labels = axes.get_legend_handles_labels()
            legend |= dict(zip(labels, handles, strict=True))
        figure.legend(legend.values(), legend.keys(), loc="outside upper center", ncols=3, frameon=False, fontsize=7)
        figure.supxlabel("\n".join(lines), fontsize=6.5, color="#444444")
        figure.savefig(path, dpi=300)


def _draw(axes: Axes, ranking: Ranking, panel: Panel, x: str, y: str) -> None:
    def points(records: Sequence[Record]) -> list[tuple[float, float, int]]:
        return sorted((r.metrics[x], r.metrics[y], r.id) for r in records if {x, y} <= r.metrics.keys())

    def plot(label: str, shown: Sequence[tuple[float, float, int]], **style: Any) -> None:
        if shown:
            axes.plot([p[0] for p in shown], [p[1] for p in shown], **{"label": label, "linestyle": "", **style})

    (low, high), front = panel.view(y), points(panel.front)
    others = [point for point in points(panel.others) if low <= point[1] <= high]
    steps = (
        {"linestyle": "-", "linewidth": 1, "drawstyle": "steps-post"} if {x, y} == {*ranking.goal.objectives} else {}
    )
    plot("other", others, marker=".", markersize=4, color="#b4bcc6")
    plot("front, by id", front, marker="o", markersize=4, color=COLOURS[0], **steps)
    plot(panel.baseline_name, points(panel.baselines), marker="s", markersize=7, color="black", fillstyle="none")
    axes.margins(x=0.18)
    hidden = len(points(panel.others)) - len(others)
    title = panel.title + (f"\n({hidden} more off the scale)" if hidden else "")
    axes.set(title=title, xlabel=axis_title(ranking.space, x), ylabel=axis_title(ranking.space, y), ylim=(low, high))
    axes.xaxis.set_major_locator(MaxNLocator(3))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.8g}"))
    _label(axes, front)


def _label(axes: Axes, front: Sequence[tuple[float, float, int]]) -> None:
    """Write the id beside each front point that has room for it."""
    (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
    labelled: list[tuple[float, float]] = []
    for x, y, number in front:
        crowded = any(abs(x - a) < 0.11 * (right - left) and abs(y - b) < 0.06 * (high - low) for a, b in labelled)
        if not crowded and len(labelled) < MAX_LABELS:
            labelled.append((x, y))
            axes.annotate(str(number), (x, y), (-3, -3), textcoords="offset points", ha="right", va="top", size=6)
