"""Guessing a `[run]` table from what a firmware prints."""

import math
import re
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dse.init.counts import COUNT, Series, measurements_in
from dse.sim.tcm import TcmState
from dse.space.reserved import is_reserved
from dse.space.tables import MAX_SAMPLES
from dse.targets.log_lines import without_stamp
from dse.targets.patterns import NUMBER, value_of

SAMPLES, SKIP = 16, 2
_MAX_CHECKS = _MAX_SHOWN = 8

_VALUE_CHECK = re.compile(
    r"(?:crc|check|sum|hash|digest|result|md5|sha)\w*\s*[:=]\s*-?(?:0x[0-9a-f]+|[0-9a-f]*\d[0-9a-f]*|[0-9a-f]{8,})"
    r"(?:\.\d+)?\b(?!\s*(?:%|[kM]?Hz|[mun]?s\b|bytes))",
    re.IGNORECASE,
)
_VERDICT = re.compile(r"\b(?:pass|passed|ok|success|successful|valid|validated|correct)\b", re.IGNORECASE)
_OF_THE_BUILD = re.compile(r"\b(?:build|git|commit|version|firmware)\b", re.IGNORECASE)
_BAD_NEWS = re.compile(r"\b(?:not|fail\w*|error\w*)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Heard:
    story: str
    """How the run went, in a sentence."""
    operations: dict[str, str] = field(default_factory=dict)
    done: str | None = None
    samples: int | None = None
    skip: int = 0
    expect: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    """Lines with a count that is no operation, or with another number that changes with speed."""
    channel: str = "uart"
    timeout: int | None = None
    stand_ins: tuple[str, ...] = ()
    """The lines of the `[sim]` table that the firmware needs."""
    compare: tuple[str, ...] = ()
    """What the timed functions were seen to return and write."""
    unstable: tuple[str, ...] = ()
    """The same, where it depends on time or addresses."""
    tcm: TcmState | None = None
    """As the run left them."""
    baud: int | None = None
    """At which it printed."""
    rates: Mapping[str, float] = field(default_factory=dict)
    """Of the timed functions that are called at a steady one."""
    clock_mhz: float | None = None


def guess(lines: Sequence[str], goes_on: bool, slower: Sequence[str] | None = None, work: int | None = None) -> Heard:
    """`slower` is what the same image printed on a slower chip: measurements differ there, and answers do not.

    `work` is the first line after the firmware began to time something, if that was seen.
    """
    story = f"it printed {len(lines)} lines and {'went on' if goes_on else 'stopped'}"
    bare = list(map(without_stamp, lines))
    slower_bare = bare if slower is None else list(map(without_stamp, slower))
    series, others = measurements_in(bare, slower_bare)
    passed_over = _one_of_each([*(bare[count.line] for count in others), *_unread(bare, slower_bare, series)])
    if not series:
        expect = () if work is None else tuple(_checks(bare, slower_bare, work, len(bare)))[-1:]
        return Heard(f"{story}; no cycle count was recognised", expect=expect, passed_over=passed_over)
    operations = _operations(series, bare, is_stamped=bare != list(lines))
    medians = (round(statistics.median(count.value for count in counts), 3) for counts in series)
    story += "".join(f"; {name} took {median:,.12g} cycles" for name, median in zip(operations, medians, strict=True))
    heard = Heard(story, operations, passed_over=passed_over)
    first, last = min(counts[0].line for counts in series), max(counts[-1].line for counts in series)
    fewest = min(map(len, series))
    checks = _checks(bare, slower_bare, first if work is None else min(work, first), first)
    if not (goes_on and fewest > 1):
        expect = tuple(checks)[-_MAX_CHECKS:]
        done = _last_line(bare, slower_bare, max([last + 1, *(checks[text] for text in expect)]))
        return replace(heard, done=done, samples=None if done else min(fewest, MAX_SAMPLES), expect=expect)
    skip = SKIP if fewest > 2 * SKIP else 0
    samples = max(min(SAMPLES, fewest - skip - 1), 1)
    end = max(counts[skip + samples].line for counts in series)
    return replace(heard, samples=samples, skip=skip, expect=tuple(t for t, at in checks.items() if at < end)[-1:])


def guess_for_calls(
    calls: int, ends_well: bool, lines: Sequence[str], slower: Sequence[str], work: int | None
) -> Heard:
    """For timed functions, of which each returned at least this often. `work` is the first line after a call began."""
    bare, slower_bare = list(map(without_stamp, lines)), list(map(without_stamp, slower))
    checks = () if work is None else tuple(_checks(bare, slower_bare, work, work))
    if ends_well or not calls:
        return Heard("", expect=checks[-_MAX_CHECKS:])
    skip = SKIP if calls > 2 * SKIP else 0
    samples = min(SAMPLES, calls - skip)
    # A run goes on until its check is printed, so take one from about where the samples end.
    checks = checks[: math.ceil(len(checks) * (skip + samples) / calls)]
    return Heard("", samples=samples, skip=skip, expect=checks[-1:])


def _checks(lines: Sequence[str], slower: Sequence[str], values_from: int, verdicts_from: int) -> dict[str, int]:
    """The texts that tell a right answer from a wrong one, each with its first line. A banner tells nothing."""
    unhurried, banner = "\n".join(slower), "\n".join(lines[:values_from])
    checks: dict[str, int] = {}
    for index in range(values_from, len(lines)):
        for part in COUNT.sub("\n", lines[index]).split("\n") if not _OF_THE_BUILD.search(lines[index]) else ():
            texts = [found[0] for found in _VALUE_CHECK.finditer(part)]
            if index >= verdicts_from and not texts and not _BAD_NEWS.search(part):
                texts = [words.strip(" ,;:") for words in re.split(r"\S*\d\S*", part) if _VERDICT.search(words)]
            for text in texts:
                if text not in checks and text in unhurried and text not in banner:
                    checks[text] = index
    return checks


def _last_line(lines: Sequence[str], slower: Sequence[str], start: int) -> str | None:
    """A line from `start` on that can mark the end. One with a number, such as a score, may change with speed."""
    fixed = (line for line in reversed(lines[start:]) if not re.search(r"\d", line) and line in slower)
    return next((line for line in fixed if line and lines.count(line) == 1), None)


def _unread(lines: Sequence[str], slower: Sequence[str], series: list[Series]) -> Iterator[str]:
    """The lines with a number that changes with speed, and that no operation takes."""
    taken = {(count.line, count.value) for counts in series for count in counts}
    for index, (line, again) in enumerate(zip(lines, slower, strict=False)):
        pairs = zip(re.findall(NUMBER, line), re.findall(NUMBER, again), strict=False)
        if any(number != other and (index, value_of(number)) not in taken for number, other in pairs):
            yield line


def _one_of_each(lines: Sequence[str]) -> tuple[str, ...]:
    """Of those that differ only in their numbers, the first."""
    kinds: dict[str, str] = {}
    for line in lines:
        kinds.setdefault(re.sub(r"\w*\d\w*", "0", line), line)
    return tuple(kinds.values())[:_MAX_SHOWN]


def _operations(series: list[Series], lines: Sequence[str], *, is_stamped: bool) -> dict[str, str]:
    operations: dict[str, str] = {}
    for counts in series:
        name, pattern = counts[0].name, counts[0].pattern
        if len(re.findall(pattern, "\n".join(lines))) > len(counts):  # "ntt: " is also the end of "inverse ntt: ".
            pattern = (r"(?<![A-Za-z_])(?<![A-Za-z_] )" if is_stamped else r"^\s*") + pattern
        operations[unused_name(name, operations)] = pattern
    return operations


def unused_name(name: str, operations: dict[str, str]) -> str:
    is_taken = name in operations or is_reserved(name)
    return f"{name}_{len(operations) + 1}" if is_taken else name
