"""A scenario's records as a table of text."""

from collections.abc import Iterator, Sequence

from dse.report.overlay_table import Letters
from dse.report.text import table_with_tails
from dse.report.words import brief, change_text, figure_text, settings_of, terse
from dse.space.candidate import ITCM
from dse.study.front import Ranking
from dse.study.record import Record

PICK_MARK = ">"
FRONT_MARK = "*"
MAX_TIES = 6
_OPERATION_COLUMNS = 2


def shown_metrics(ranking: Ranking) -> list[str]:
    """The goal's, then those that a choice by the goal alone would overlook."""
    metrics = ranking.goal.metrics
    present = {name for record in ranking.records for name, value in record.metrics.items() if value}
    if all(record.candidate.dtcm is None for record in ranking.records):
        present.discard("dtcm_bytes")
    rates, in_goal = ranking.space.run.rates, [ranking.space.metric(name).operation for name in metrics]
    room = max(_OPERATION_COLUMNS - len(list(filter(None, in_goal))), 0)
    worst_cases = [f"{name}_max" for name in rates if name not in in_goal][:room]
    ordered = [
        ranking.leading,
        *(worst_cases if rates else ["latency" if "latency" in present else "cycles"]),
        *metrics,
        *["stack"] * (not rates),
        "dtcm_bytes",
        "itcm_bytes",
    ]
    if ranking.goal.needs_energy(ranking.space):
        ordered[2:2] = [name for name, metric in ranking.space.metrics.items() if metric.is_estimate]
    return [name for name in dict.fromkeys(ordered) if name in metrics or name in present]


def shared_settings(ranking: Ranking, records: Sequence[Record], letters: Letters) -> list[str]:
    settings = [_settings(ranking, record, letters) for record in records]
    return [text for text in settings[0] if all(text in others for others in settings)] if len(records) > 1 else []


def record_rows(
    ranking: Ranking, records: Sequence[Record], letters: Letters, width: int, *, starred: bool
) -> Iterator[str]:
    """Leaves out the settings that all rows share. `starred` marks the front."""
    front, shared = {record.id for record in ranking.front}, shared_settings(ranking, records, letters)
    tails = [["knobs that differ"]]
    for record in records:
        own = [text for text in _settings(ranking, record, letters) if text not in shared]
        is_baseline = not settings_of(ranking.space, record)
        tail = [" ".join(own) or ("(baseline)" if is_baseline else "(no other)" if shared else "(only the overlay)")]
        if not record.ok:
            tail.append(f"{record.status}: {record.detail}")
        elif record.id in front and ranking.can_tie(record) and (ties := [str(tie.id) for tie in ranking.ties(record)]):
            more = f" and {len(ties) - MAX_TIES} more" if len(ties) > MAX_TIES else ""
            tail.append(f"ties with {', '.join(ties[:MAX_TIES])}{more}")
        tails.append(tail)
    columns = [_id_column(ranking, records, front if starred else set()), *_figure_columns(ranking, records, letters)]
    return table_with_tails(list(zip(*columns, strict=True)), tails, width)


def _settings(ranking: Ranking, record: Record, letters: Letters) -> list[str]:
    space = ranking.space
    lettered = record.ok and record.as_built(space).itcm in letters
    texts = [text for text in settings_of(space, record) if not (lettered and text.startswith(f"{ITCM}="))]
    return [terse(space, brief(space, text)) for text in texts]


def _id_column(ranking: Ranking, records: Sequence[Record], starred: set[int]) -> list[str]:
    marks = dict.fromkeys(starred, FRONT_MARK) | {record.id: PICK_MARK for record in ranking.picks.values()}
    digits = max(len("id"), *(len(str(record.id)) for record in records))
    return ["id", *(f"{marks.get(record.id, ' ')} {record.id:{digits}}" for record in records)]


def _figure_columns(ranking: Ranking, records: Sequence[Record], letters: Letters) -> list[list[str]]:
    """Each as its heading, then its cells. One with nothing to say is left out."""
    columns = []
    for metric in shown_metrics(ranking):
        defined = ranking.space.metric(metric)
        cells = [figure_text(defined, r.metrics[metric]) if metric in r.metrics else "" for r in records]
        columns.append([metric if metric in ranking.goal.metrics else metric.removesuffix("_bytes"), *cells])
        if metric == ranking.leading:
            columns.append(["change", *(_change(ranking, record) for record in records)])
    own = [letters.get(record.as_built(ranking.space).itcm, "") if record.ok else "" for record in records]
    columns.append(["" if columns[-1][0].startswith(ITCM) else ITCM, *own])
    columns.append(["spread", *(f"{r.spread:.3%}" if r.ok and len(r.runs) > 1 else "" for r in records)])
    return [column for column in columns if any(column[1:])]


def _change(ranking: Ranking, record: Record) -> str:
    baseline, metric = ranking.baseline(record), ranking.leading
    if not record.ok or baseline is None or metric not in record.metrics:
        return ""
    return change_text(record.metrics[metric], baseline.metrics.get(metric))
