"""Commands that read a study."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from dse.api.arguments import checked
from dse.errors import InputError, writing

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from dse.study.front import Ranking
    from dse.study.study import Study

PLOT_FORMATS = (".html", ".pdf", ".svg", ".png")

log = logging.getLogger(__name__)


def open_study(
    folder: str | Path, storage: str | None = None, version: int | None = None, *, power: str | Path | None = None
) -> Study:
    """Read a study, by default its newest version. Its `rank` method gives fronts.

    It follows the `restrictions` and `[power]` that its space file has now, and `power`, which is as `--power`.
    """
    from dse.study import folder as folders

    study = folders.open_study(folder, storage, version)
    study.follow_space_file(power)
    return study


@checked
def front(
    study: str | Path,
    objective: str | None = None,
    *,
    limits: Sequence[str] | None = None,
    mix: str | None = None,
    power: str | Path | None = None,
    settings: Sequence[str] = (),
    target: str | None = None,
    storage: str | None = None,
    version: int | None = None,
) -> Ranking:
    """A study's Pareto fronts. What is not given is as it was searched."""
    opened = open_study(study, storage, version, power=power)
    ranking = _rank(opened, objective, limits, mix, settings, target)
    return ranking if target else replace(ranking, unconfirmed=opened.unconfirmed(ranking))


@checked
def plot(
    study: str | Path,
    objective: str | None = None,
    *,
    out: str | Path | None = None,
    figure: str | None = None,
    limits: Sequence[str] | None = None,
    mix: str | None = None,
    power: str | Path | None = None,
    settings: Sequence[str] = (),
    target: str | None = None,
    storage: str | None = None,
    version: int | None = None,
) -> list[Path]:
    """Write a study's report, or its figures for a paper, and return the files.

    The fronts go to `out`, and the other figures beside it. With `figure`, only that one goes to `out`.
    """
    from dse.report.evidence import notes_beside_evidence, thin_evidence
    from dse.report.words import listed, scenario_title

    path = Path(out) if out else Path(study) / "report.html"
    is_report = path.suffix.lower() == ".html"
    if path.suffix.lower() not in PLOT_FORMATS:
        raise InputError(f'--out: "{path}" must end in {", ".join(PLOT_FORMATS[:-1])} or {PLOT_FORMATS[-1]}')
    if figure and is_report:
        raise InputError("--figure needs --out with a .pdf, .svg or .png file")
    opened = open_study(study, storage, version, power=power)
    ranking = _rank(opened, objective, limits, mix, settings, target)
    empty = [scenario_title(ranking.space, scenario) for scenario, front in ranking.fronts.items() if not front]
    no_front = f"no good candidate of {listed(empty)} meets the goal, so there is no front" if empty else ""
    for note in filter(None, [*notes_beside_evidence(ranking), thin_evidence(ranking), no_front]):
        log.warning("%s", note)
    with writing("--out", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if is_report:
            write_report(opened, ranking, path)
            return [path]
        from dse.report.printed import write_figures

        return write_figures(ranking, path, figure and figure.lower())


def write_report(study: Study, ranking: Ranking, path: Path) -> None:
    """With the paper's points, if the study has the paper's knobs and is not a replay of those very points."""
    from dse.pqc.paper.published import CREDIT, LABEL, describes, published_records
    from dse.report import page
    from dse.report.page_data import Published

    has_paper = describes(ranking.space) and ranking.setup.model != LABEL
    published = Published(published_records(ranking.space, ranking.goal.mix), CREDIT) if has_paper else None
    page.write_report(study, ranking, path, published)


def dataframe(results: Ranking | str | Path) -> pd.DataFrame:
    """Every candidate of a ranking, or of a study's folder, indexed by id: knobs, metrics, and `front`."""
    from dse.report.table import data_frame

    return data_frame(_ranking(results))


def figure(results: Ranking | str | Path) -> go.Figure:
    """The fronts of a ranking, or of a study's folder, as a Plotly figure."""
    from dse.report.figure import plotly_figure

    return plotly_figure(_ranking(results))


@checked
def export(
    study: str | Path,
    id: int,
    out: str | Path,
    *,
    mix: str | None = None,
    power: str | Path | None = None,
    keys: Sequence[str | Path] | str | Path = (),
    space: str | Path | None = None,
    storage: str | None = None,
) -> list[Path]:
    """Write what is needed to ship one candidate into a new folder, and return the files.

    `keys` are files, for the space `provisioned`: the device's secret key, its peer's public key, or both.
    """
    from dse.pqc.provision.constants import Provisioning
    from dse.pqc.provision.key_file import require_file
    from dse.pqc.verify.shipping import verify_for_shipping
    from dse.report.export.folder import export_candidate

    paths = [require_file(key) for key in ([keys] if isinstance(keys, str | Path) else keys)]
    adder = partial(Provisioning, paths) if paths else None
    opened = open_study(study, storage, power=power)
    return export_candidate(opened, id, Path(out), mix=mix, space_file=space, adder=adder, verifier=verify_for_shipping)


def _rank(
    study: Study,
    objective: str | None,
    limits: Sequence[str] | None,
    mix: str | None,
    settings: Sequence[str],
    target: str | None,
) -> Ranking:
    from dse.study.outdated import with_changes

    ranking = study.rank(objective, limits=limits, mix=mix, settings=settings, target=target and target.lower())
    return with_changes(study, ranking)


def _ranking(results: Ranking | str | Path) -> Ranking:
    return open_study(results).rank() if isinstance(results, str | Path) else results
