"""Printing fronts and records: results on stdout, notes on stderr."""

import json
import logging
import shutil
import sys
from collections.abc import Iterable

from dse.report.table import write_csv
from dse.report.terminal import WIDTH, ranking_lines, record_lines
from dse.space.space import Space
from dse.study.front import Ranking
from dse.study.record import Record

log = logging.getLogger(__name__)


def show_ranking(ranking: Ranking, *, as_json: bool, as_csv: bool = False, everything: bool = False) -> None:
    """The fronts; with `everything`, every candidate tried."""
    show_notes(ranking)
    records = ranking.records if everything else ranking.front
    lines = ranking_lines(ranking, everything=everything, width=terminal_width())
    if as_json:
        print(json.dumps([record.to_json(ranking.space) for record in records], indent=2))
    elif as_csv:
        write_csv(ranking, records, sys.stdout)
    else:
        _print(lines)
    if (as_json or as_csv) and not records:
        # An empty list alone would not say why.
        print(*lines, sep="\n", file=sys.stderr)


def show_record(space: Space, record: Record, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(record.to_json(space), indent=2))
    else:
        _print(record_lines(space, record, terminal_width()))


def show_notes(ranking: Ranking) -> None:
    for note in ranking.notes:
        log.warning("%s", note)


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(line.rstrip())


def terminal_width() -> int:
    return max(shutil.get_terminal_size().columns, 40) if sys.stdout.isatty() else WIDTH
