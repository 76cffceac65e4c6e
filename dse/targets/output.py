"""A firmware's own lines: when to stop reading them, whether they are right, and the figures in them."""

import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from dse.build.failure import CandidateFailure, Status
from dse.notes import Note
from dse.space.tables import PrintedMetric, Run
from dse.targets.calls import timing_of
from dse.targets.console import Console
from dse.targets.log_lines import names_a_colour, without_colours, without_stamp
from dse.targets.measurement import Timing
from dse.targets.patterns import Found, find_all

MAX_LINES = 20_000
MAX_LINE_LENGTH = 4096
"""The rest of a line is dropped, since a pattern's time can grow with the square of the length."""
FEWEST_CYCLES = 10
"""A call, its return and two reads of the counter take about this many, so fewer hold no work."""
_MAX_BARREN_LINES = 2000
_MAX_FURTHER_SAMPLES = 100
_MAX_MATCH_LINES = 8
"""How many lines one match may span while samples are counted."""

_Summary = Callable[[Sequence[float]], float]
_TAKE: dict[str, _Summary] = {
    "max": max,
    "min": min,
    "mean": statistics.fmean,
    "last": lambda values: values[-1],
}
_POOL: dict[str, _Summary] = {**_TAKE, "median": statistics.median, "deviation": statistics.fmean, "stack": max}


def read_plain(run: Run, console: Console) -> list[str]:
    """Up to the `done` line, or until there are enough samples. Raises `CandidateFailure`."""
    lines: list[str] = []
    sampler = _Sampler(run) if run.samples and run.printed else None
    clean = str if _wants_colours(run) else without_colours
    while len(lines) < MAX_LINES:
        try:
            lines.append(line := clean(console.read_line()[:MAX_LINE_LENGTH]))
        except CandidateFailure as failure:
            if failure.status is not Status.HANG:
                raise
            lines.append(line := clean(console.unfinished[:MAX_LINE_LENGTH]))
            if _is_done(run, line) or (sampler and sampler.has_enough(line)):
                return lines
            if last := next((text for text in reversed(lines) if text.strip()), ""):
                awaited = sampler.awaited() if sampler else f'"{run.done}"{_near_miss(str(run.done), last)}'
                failure.detail += f"; its last line was {last[-120:]!r}, and dse waited for {awaited}"
            raise
        if _is_done(run, line) or any(text in line for text in run.reject) or (sampler and sampler.is_last(line)):
            return lines
    advice = f"dse waited for {sampler.awaited()}" if sampler else 'if it never ends, set "samples" in [run]'
    raise CandidateFailure(Status.HANG, f"printed {MAX_LINES:,} lines without finishing; {advice}")


def _wants_colours(run: Run) -> bool:
    patterns = [figure.pattern for figures in (run.printed, run.metrics) for figure in figures.values()]
    return any(map(names_a_colour, [run.done or "", *run.expect, *run.reject, *patterns]))


def _is_done(run: Run, line: str) -> bool:
    return bool(run.done) and str(run.done).strip() in (line.strip(), without_stamp(line))


def _near_miss(done: str, line: str) -> str:
    if done in line:
        return " as a whole line"
    if re.sub(r"\d+", "0", line).strip().endswith(re.sub(r"\d+", "0", done).strip()):
        return '; a number in it, such as a score, changes, so give another line as "done", or "samples"'
    return ""


class _Watch:
    """Counts the matches of one pattern as lines come. A match may span lines."""

    def __init__(self, name: str, pattern: str) -> None:
        self._name, self._pattern = name, pattern
        self._unmatched: list[str] = []

    def matches(self, line: str) -> int:
        self._unmatched = [*self._unmatched[1 - _MAX_MATCH_LINES :], line]
        if found := find_all(self._name, self._pattern, "\n".join(self._unmatched)):
            self._unmatched = []
        return len(found)


class _Sampler:
    def __init__(self, run: Run) -> None:
        self._run, self._needed = run, run.skip + (run.samples or 0)
        self._operations = {name: _Watch(name, operation.pattern) for name, operation in run.printed.items()}
        self._counts = Counter(dict.fromkeys(run.printed, 0))
        self._unseen = [_Watch("expect", re.escape(text)) for text in run.expect]
        self._unseen += [_Watch(name, metric.pattern) for name, metric in run.metrics.items()]
        self._barren = 0

    def is_last(self, line: str) -> bool:
        self._count(line)
        further = min(self._counts.values()) - self._needed
        if self._barren > _MAX_BARREN_LINES and further < 0:
            detail = f"{_MAX_BARREN_LINES:,} lines, such as {line[-120:]!r}, came while dse waited for {self.awaited()}"
            raise CandidateFailure(Status.BAD_OUTPUT, detail)
        # A rejected text gets until the next sample to come. A checksum may only follow the firmware's last one.
        patience = _MAX_FURTHER_SAMPLES if self._unseen else 1 if self._run.reject else 0
        return further >= patience or self._barren > _MAX_BARREN_LINES

    def has_enough(self, unfinished: str) -> bool:
        """For a firmware that has fallen silent, so that no further sample will come."""
        # A line without its ending may have been cut short in its number.
        if not unfinished[-1:].isdigit():
            self._count(unfinished)
        return min(self._counts.values()) >= self._needed

    def awaited(self) -> str:
        name = min(self._counts, key=self._counts.__getitem__)
        return f"sample {self._counts[name] + 1} of {name}"

    def _count(self, line: str) -> None:
        self._unseen = [watch for watch in self._unseen if not watch.matches(line)]
        self._barren += 1
        for name, watch in self._operations.items():
            if count := watch.matches(line):
                self._barren *= self._counts[name] >= self._needed
                self._counts[name] += count


def read_figures(run: Run, text: str) -> tuple[dict[str, Timing], dict[str, float]]:
    """The printed operations' cycles and the further metrics of a correct run. Raises `CandidateFailure`."""
    for rejected in run.reject:
        if rejected in text:
            raise CandidateFailure(Status.WRONG_ANSWER, f'the output has "{rejected}"; it ends {text[-120:]!r}')
    for expected in run.expect:
        if expected not in text:
            raise CandidateFailure(Status.WRONG_ANSWER, f'the output lacks "{expected}"; it ends {text[-120:]!r}')
    operations = {name: _timing(run, name, text) for name in run.printed}
    return operations, {name: _metric(name, metric, text) for name, metric in run.metrics.items()}


def samples_of(run: Run, text: str) -> dict[str, list[tuple[int, float]]]:
    """Each printed operation's counts in order, the skipped ones too, with their offsets in the text."""
    return {
        name: [(found.match.start(_count_group(found)), _cycles(found)) for found in find_all(name, op.pattern, text)]
        for name, op in run.printed.items()
    }


def doubts(run: Run, operations: Mapping[str, Timing], text: str) -> Iterator[Note]:
    """Notes on results that may be too good to be true. The framed protocol's harness guards its own calls."""
    for name, timing in operations.items() if run.protocol == "plain" else ():
        if timing.mean < FEWEST_CYCLES:
            yield Note("run.few_cycles", name, cycles=timing.mean, printed=name in run.printed)
        if name in run.printed and timing.mean < 1000:
            counts = [found.text(_count_group(found)) for found in find_all(name, run.operations[name].pattern, text)]
            if counts and all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", count) for count in counts):
                yield Note("run.read_as_decimal", name, count=counts[-1])


def _timing(run: Run, name: str, text: str) -> Timing:
    found = _matches(name, run.operations[name].pattern, text)
    if len(found) < run.skip + (run.samples or 1):
        detail = f"{name} was printed {len(found)} times, too few for run.skip and run.samples"
        raise CandidateFailure(Status.BAD_OUTPUT, detail)
    every, found = found[run.skip :], found[run.skip :][: run.samples]
    if named := found[-1].match.groupdict():
        # Each line is the firmware's own summary: the last one counts, unless several samples were asked for.
        lines = found if run.samples else found[-1:]
        keys = [key for key in named if named[key] and key != "mean"]
        others: dict[str, Any] = {key: _POOL[key]([line.number(key) for line in lines]) for key in keys}
        timing = Timing(statistics.fmean(map(_cycles, lines)), **others)
    else:
        timing = timing_of(list(map(_cycles, every)), run.samples)
    if not timing.mean > 0 or (timing.min is not None and not named and timing.min <= 0):
        raise CandidateFailure(Status.BAD_OUTPUT, f"{name} took 0 cycles; is the cycle counter unlocked and running?")
    return timing


def _count_group(found: Found) -> int | str:
    return "mean" if found.match.groupdict() else 1


def _cycles(found: Found) -> float:
    if found.is_rounded(group := _count_group(found)):
        detail = f"the count of {found.name} has a factor such as k or M after {found.match[0]!r}; print it in full"
        raise CandidateFailure(Status.BAD_OUTPUT, detail)
    return found.number(group)


def _metric(name: str, metric: PrintedMetric, text: str) -> float:
    return _TAKE[metric.take]([found.number() for found in _matches(name, metric.pattern, text)])


def _matches(name: str, pattern: str, text: str) -> list[Found]:
    if not (found := find_all(name, pattern, text)):
        raise CandidateFailure(Status.BAD_OUTPUT, f"no line matches the pattern of {name}; it ends {text[-120:]!r}")
    return found
