"""What was measured and how to build it again: once for people, once for programs."""

import json
import os
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from dse.build.fragments import BSS_SCRIPT, DATA_SCRIPT, ORDER_SCRIPT, SCRIPT_NAME, SRAM_SCRIPT
from dse.compiler.staleness import profiled_digests
from dse.notes import Note
from dse.report.account import account_sentences
from dse.report.caveat import source_caveat
from dse.report.commands import measure_command, search_command
from dse.report.energy import energy_caveat
from dse.report.export import names
from dse.report.export.example import COMMANDS
from dse.report.export.own_build import OwnBuild
from dse.report.export.proof import limits_kept
from dse.report.remarks import remarks_on, run_warnings
from dse.report.terminal import record_lines
from dse.report.words import change_text, dse_version, figure_text, is_stand_in, sentence
from dse.space.condition import holds
from dse.space.space import Space
from dse.study.front import Ranking
from dse.study.record import Record

FORMAT_VERSION = 1

_FRAGMENTS = {
    DATA_SCRIPT: "the variables and constants in DTCM that start-up code copies from flash",
    BSS_SCRIPT: "the variables in DTCM that start-up code zeroes",
    SRAM_SCRIPT: "the zeroed variables that leave DTCM for SRAM",
    ORDER_SCRIPT: "the functions that come first in `.text`",
}


def record_json(
    ranking: Ranking, record: Record, out: Path, own: OwnBuild | None, notes: Iterable[str], proof: Iterable[Note]
) -> str:
    """The record as `--json` prints it, with all else that rebuilding and comparing it takes."""
    space, baseline = ranking.space, ranking.baseline(record)
    fields = {
        "format": FORMAT_VERSION,
        "dse": dse_version(),
        "space": _space_from(space, out),
        "mix": ranking.goal.mix_text,
        "limits": list(map(str, limits_kept(ranking, record))),
        "setup": asdict(ranking.setup),
        **record.to_json(space),
        "placed": dict(record.runs[0].placed),
        **({"placed_data": dict(data)} if (data := record.runs[0].placed_data) else {}),
        **(own.to_json() if own else {}),
        **_profiled(ranking, record),
        "baseline": baseline and baseline.to_json(space),
        "notes": [*notes, *notes_for(ranking, record)],
        "proof": [str(note) for note in proof],
    }
    return json.dumps(fields, indent=2) + "\n"


def _profiled(ranking: Ranking, record: Record) -> dict[str, object]:
    """What `check` needs to tell a stale profile, and to say what renews it."""
    if not (digests := profiled_digests(ranking.space, record.candidate)):
        return {}
    return {"profiled": digests, "renew": f"{search_command(ranking).replace(' --renew', '')} --renew"}


def notes_for(ranking: Ranking, record: Record) -> list[str]:
    """What someone who ships this candidate could take wrongly."""
    space = ranking.space
    own = [note.text for note in space.export.notes if holds(note.condition, record.candidate.values)]
    of_goal = ranking.goal.warnings(space, has_aux=bool(record.metrics.get("aux")))
    warnings = map(sentence, [*remarks_on(ranking, record), *run_warnings(ranking), *of_goal])
    caveats = source_caveat(ranking.setup, space.device), energy_caveat(space, [record])
    return [text for text in (*caveats, *own, *warnings) if text]


def readme_text(
    ranking: Ranking,
    record: Record,
    own: OwnBuild | None,
    notes: Iterable[str],
    proof: Iterable[Note],
    fragments: Iterable[str],
) -> str:
    files = _files(ranking.space, fragments)
    parts = [
        f"# Candidate {record.id}",
        _block(record_lines(ranking.space, record)),
        f"`cycles` and `latency` weigh the operations as `{ranking.goal.mix_text}`.",
        *_against_baseline(ranking, record),
        *filter(None, [" ".join(account_sentences(ranking, record))]),
        "## Before you ship",
        "\n".join(f"- {note}" for note in [*notes, *notes_for(ranking, record), _OWN_LAYOUT]),
        "## What was proved",
        "\n".join(f"- {note}" for note in proof),
        "## Files",
        "\n".join(["| File | What it is |", "|---|---|", *(f"| {a} | {b} |" for a, b in files)]),
        *(own.paragraphs() if own else _building(ranking)),
        "## Rebuild the measured image",
        f"With the same sources and {ranking.setup.toolchain}, this prints the image `{record.runs[0].image}`, "
        "the start of the SHA-256 of its flash bytes:",
        _block([f"{measure_command(ranking, record)} --json"]),
    ]
    return "\n\n".join(parts) + "\n"


_OWN_LAYOUT = (
    "The figures are the benchmark image's. Your firmware lays out flash differently and shares the caches with "
    "other code, so measure it too."
)


def _against_baseline(ranking: Ranking, record: Record) -> Iterator[str]:
    baseline, defined = ranking.baseline(record), ranking.space.metric
    if baseline and baseline.id != record.id:
        name = "the search's start" if is_stand_in(ranking.space, baseline) else "the baseline"
        changes = [
            f"{metric} from {figure_text(defined(metric), was)} "
            f"to {figure_text(defined(metric), record.metrics[metric])}"
            + (f" ({change})" if (change := change_text(record.metrics[metric], was)) and was else "")
            for metric in dict.fromkeys([*ranking.goal.objectives, "latency"])
            if (was := baseline.metrics.get(metric)) is not None and metric in record.metrics
        ]
        yield f"Against {name} at the same clock, it takes {', '.join(changes)}."


def _files(space: Space, fragments: Iterable[str]) -> Iterator[tuple[str, str]]:
    use = "as macros, should your sources want them" if space.build.command else "compile every source with it"
    yield f"`{names.CONFIG}`", f"the configuration; {use}"
    yield f"`{SCRIPT_NAME}`", "the input sections to `INCLUDE` in the ITCM output section, before any rule for `.text`"
    yield from ((f"`{name}`", _FRAGMENTS[name]) for name in fragments)
    if space.export.folders:
        listed = ", ".join(f"`{(space.folder / text).resolve().name}/`" for text in space.export.folders)
        yield listed, "the sources, without the benchmark"
    if space.export.example:
        yield f"`{Path(space.export.example).name}/`", "a minimal program for this mix"
    yield f"`{names.ELF}`, `.hex`", "the very image that was measured: a benchmark, **not for shipping**"
    yield f"`{names.RECORD}`", "this record, for programs"


def _building(ranking: Ranking) -> Iterator[str]:
    if ranking.space.export.example and ranking.space.build.sources:
        yield "## Build the example"
        yield (
            f"In this folder, with {ranking.setup.toolchain} and no need of dse. It writes `{names.EXAMPLE_ELF}`. The "
            "figures and the checks hold for that compiler alone."
        )
        yield _block([COMMANDS[ranking.setup.toolchain_name]])
        yield (
            "That file has the flags that were measured. In your own project keep `-ffunction-sections`, "
            "and copy the ITCM section from flash before anything in it is called, as the start-up code here does."
        )


def _block(lines: Iterable[str]) -> str:
    return textwrap.indent("\n".join(line.rstrip() for line in lines), "    ")


def _space_from(space: Space, out: Path) -> str:
    """A shipped name, or a path from the exported folder, so that both can be committed and moved together."""
    if not Path(space.source).is_absolute() or space.path.drive != out.resolve().drive:
        return space.source
    return Path(os.path.relpath(space.path, out.resolve())).as_posix()
