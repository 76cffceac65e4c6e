"""Running an unknown image once, and guessing its `[run]` table from what it prints."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dse.sim import Machine
from dse.sim.board import Board
from dse.sim.session import Ending, run_to_end
from dse.space.space import GENERAL_METRICS

SAMPLES, SKIP = 16, 2

_SECONDS, _INSTRUCTIONS, _LINES, _OPERATIONS = 5, 100_000_000, 400, 8
_COUNT = re.compile(r"\b(\d+)\s*(?:cycles?|cyc|ticks|clocks)\b|(?:cycles?|cyc|ticks)\s*[:=]\s*(\d+)", re.IGNORECASE)
_CHECK = re.compile(r"(?:crc|check|sum|hash|digest|result)\w*\s*[:=]\s*-?\w+|\b(?:pass|passed|ok)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Heard:
    story: str
    """How the run went, in a sentence."""
    operations: dict[str, str] = field(default_factory=dict)
    done: str | None = None
    samples: int | None = None
    skip: int = 0
    expect: tuple[str, ...] = ()


class _Enough(Exception):
    """Ends a run that has printed all that is needed."""


def listen(elf: Path, hse_mhz: float, baud: int) -> Heard:
    machine, output, ending = Machine(board=Board(round(hse_mhz * 1e6), baud)), bytearray(), Ending.LIMIT

    def hear(data: bytes) -> None:
        output.extend(data)
        if output.count(b"\n") > _LINES or len(output) > 200 * _LINES:
            raise _Enough

    machine.load_elf(elf)
    with suppress(_Enough):
        ending = run_to_end(machine, hear, _SECONDS, _INSTRUCTIONS)
    if machine.fault:
        return Heard(f"it ended in a fault ({machine.fault.kind}: {machine.fault.detail})")
    lines = [line.strip()[:200] for line in output.decode(errors="replace").split("\n")]
    return guess([line for line in (lines[:-1] if ending is Ending.LIMIT else lines) if line], ending is Ending.LIMIT)


def guess(lines: list[str], goes_on: bool) -> Heard:
    places: dict[str, list[int]] = {}
    operations: dict[str, str] = {}
    for index, line in enumerate(lines):
        for name, pattern in _counts_in(line):
            if pattern not in places and len(places) < _OPERATIONS:
                taken = name in (*operations, *GENERAL_METRICS)
                operations[f"{name}_{len(operations) + 1}" if taken else name] = pattern
                places[pattern] = []
            places.get(pattern, []).append(index)
    story = f"it printed {len(lines)} lines and {'went on' if goes_on else 'stopped'}"
    if not operations:
        return Heard(f"{story}; none has a cycle count")
    last_has_count, fewest = any(_counts_in(lines[-1])), min(map(len, places.values()))
    if not last_has_count and lines.count(lines[-1]) == 1 and not (goes_on and fewest > 1):
        return Heard(story, operations, done=lines[-1], expect=_checks(lines))
    skip = SKIP if fewest > 2 * SKIP else 0
    samples = max(min(SAMPLES, fewest - skip - goes_on), 1)
    end = max((*found, len(lines))[skip + samples] for found in places.values())
    return Heard(story, operations, samples=samples, skip=skip, expect=_checks(lines[:end])[-1:])


def _counts_in(line: str) -> list[tuple[str, str]]:
    """A name and a pattern for each cycle count. Other numbers in the line may vary."""
    counts = []
    for found in _COUNT.finditer(line):
        start, end = found.span(found.lastindex or 0)
        before, after = line[:start], line[end : found.end()]
        words = [word for word in re.findall(r"[a-z_]\w*", before.lower(), re.ASCII) if not word.startswith("cyc")]
        words = [word for word in words if word not in ("took", "in", "ticks")]
        counts.append((words[-1] if words else "work", rf"{_literal(before)}(\d+){_literal(after)}"))
    return counts


def _literal(text: str) -> str:
    escaped = re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", text)
    return re.sub(r" {2,}", " +", re.sub(r"\b\d+\b", r"\\d+", escaped))


def _checks(lines: list[str]) -> tuple[str, ...]:
    texts = (found[0] for line in lines for found in _CHECK.finditer(_COUNT.sub("|", line)))
    return tuple(dict.fromkeys(texts))[-_OPERATIONS:]
