"""The overlays of a printed front as a table of text: each once, under a letter."""

import string
from collections.abc import Iterable, Iterator, Mapping, Sequence

from dse.build.demangle import demangled
from dse.report.commands import remeasure_command
from dse.report.overlays import Gain, error_name, gain_over_none, parts_by_size
from dse.report.text import GAP, aligned, command_lines, table_with_tails, wrapped
from dse.space.candidate import ITCM, Overlay
from dse.study.front import Ranking
from dse.study.record import Record

DOUBT_MARK = "~"

Letters = Mapping[Overlay, str]
"""The letter that stands for each overlay. Without any, a table gives overlays among the knobs."""


def letters_for(ranking: Ranking, records: Iterable[Record]) -> Letters:
    overlays = dict.fromkeys(record.as_built(ranking.space).itcm for record in records if record.ok)
    return {overlay: _letter(index) for index, overlay in enumerate(filter(None, overlays))}


def overlay_rows(
    ranking: Ranking, records: Sequence[Record], letters: Letters, width: int, *, full: bool
) -> Iterator[str]:
    """Each lettered overlay, with its bytes and its gain in these records. Unless `full`, one line each."""
    users: dict[str, list[Record]] = {}
    for record in records:
        if record.ok and (letter := letters.get(record.as_built(ranking.space).itcm)):
            users.setdefault(letter, []).append(record)
    gains = {letter: list(filter(None, (gain_over_none(ranking, r) for r in own))) for letter, own in users.items()}
    columns = [
        ["overlay", *users],
        ["bytes", *(_span([r.metrics.get("itcm_bytes") for r in own], ",.0f") for own in users.values())],
        ["gain over none", *map(_gain_cell, gains.values())],
    ]
    rows = list(zip(*(column for column in columns if any(column[1:])), strict=True))
    parts = [parts_by_size(ranking.space, own[0]) for own in users.values()]
    readable, room = demangled({name for names in parts for name in names}), width - len(aligned(rows)[0]) - len(GAP)
    tails = [[_as_many_as_fit([readable[name] for name in names], None if full else room)] for names in parts]
    yield from table_with_tails(rows, [["in ITCM, largest first"], *tails], width)
    yield from (line for note in _doubts(ranking, list(gains.values())) for line in wrapped(note, width))
    unknown = [(letter, record) for letter, own in users.items() if not gains[letter] for record in own]
    if unknown and ranking.folder and ranking.setup.target != "replay" and not ranking.is_superseded:
        letter, record = max(unknown, key=lambda pair: ranking.is_pick(pair[1]))
        command = f"{remeasure_command(ranking, record.id)} --set {ITCM}=none"
        yield from command_lines([(f"Without {letter}", command)], width)


def _gain_cell(gains: Sequence[Gain]) -> str:
    mark = DOUBT_MARK if any(gain.is_within_error for gain in gains) else " "
    return f"{_span([gain.share for gain in gains], '.2%') or 'not measured'} {mark}"


def _doubts(ranking: Ranking, by_overlay: Sequence[Sequence[Gain]]) -> Iterator[str]:
    if any(by_overlay):
        yield "Gain is over the best build without ITCM that is no worse in other objectives."
    if errors := [gain.error for gains in by_overlay for gain in gains if gain.is_within_error]:
        yield f"{DOUBT_MARK} is inside {error_name(ranking)} ({max(errors):.2%}), so it may be no gain."
    # A handler's worst case may gain much where the load gains little.
    if not ranking.space.run.rates and all(
        gains and all(gain.is_within_error for gain in gains) for gains in by_overlay
    ):
        yield f"So no overlay is shown to help; --set {ITCM}=none ranks without them."


def _letter(index: int) -> str:
    """A to Z, then A2 to Z2, and so on."""
    lap, place = divmod(index, len(string.ascii_uppercase))
    return f"{string.ascii_uppercase[place]}{lap + 1 if lap else ''}"


def _span(values: Iterable[float | None], style: str) -> str:
    known = [value for value in values if value is not None]
    return " to ".join(dict.fromkeys(format(end(known), style) for end in (min, max))) if known else ""


def _as_many_as_fit(names: Sequence[str], room: int | None) -> str:
    for count in range(len(names), 0, -1):
        text = "+".join(names[:count]) + (f" and {len(names) - count} more" if count < len(names) else "")
        if room is None or len(text) <= room:
            break
    return text
