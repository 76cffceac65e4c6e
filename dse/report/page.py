"""`report.html`: one file that works offline. Its markup, style and scripts are in `web/`."""

import html
import json
from importlib.resources import files
from pathlib import Path
from string import Template

from plotly.offline import get_plotlyjs

from dse.files import write_whole
from dse.report.page_data import Published, page_data
from dse.study.front import Ranking
from dse.study.study import Study

_SHARED_SCRIPTS = ("common", "words", "elements", "state", "ranking", "plots")
_PART_SCRIPTS = ("answers", "front", "budgets", "detail", "compare", "table")
_VIEW_SCRIPTS = ("account", "overlays", "knobs", "clocks", "uses", "history", "failures")
_SCRIPTS = (*_SHARED_SCRIPTS, *_PART_SCRIPTS, *_VIEW_SCRIPTS, "main")


def write_report(study: Study, ranking: Ranking, path: Path, published: Published | None = None) -> None:
    web = files("dse.report") / "web"

    def read(name: str) -> str:
        return (web / name).read_text(encoding="utf-8")

    page = Template(read("page.html")).substitute(
        title=html.escape(f"{ranking.space.name}: {', '.join(ranking.goal.objectives)}"),
        style=read("page.css"),
        # With no < in it, nothing that a user wrote can end the element.
        data=json.dumps(page_data(study, ranking, published), separators=(",", ":")).replace("<", "\\u003c"),
        plotly=get_plotlyjs(),
        script="\n".join(read(f"{name}.js") for name in _SCRIPTS),
    )
    write_whole(path, page.encode())
