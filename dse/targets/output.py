"""A firmware's own lines: when to stop reading them, whether they are right, and the figures in them."""

import math
import re
import statistics
from collections import Counter
from collections.abc import Callable, Sequence

from dse.build.failure import CandidateFailure, Status
from dse.space.tables import Metric, Run
from dse.targets.console import Console
from dse.targets.measurement import Timing

MAX_LINES = 20_000
MAX_LINE_LENGTH = 4096
"""The rest of a line is dropped, since a pattern's time can grow with the square of the length."""
_MAX_BARREN_LINES = 2000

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
    sampler = _Sampler(run) if run.samples else None
    while len(lines) < MAX_LINES:
        try:
            lines.append(line := console.read_line()[:MAX_LINE_LENGTH])
        except CandidateFailure as failure:
            if failure.status is not Status.HANG:
                raise
            if _is_done(run, console.unfinished):
                return lines
            if last := next((text for text in (console.unfinished, *reversed(lines)) if text.strip()), ""):
                awaited = sampler.awaited() if sampler else f'"{run.done}"'
                failure.detail += f"; its last line was {last[-120:]!r}, and dse waited for {awaited}"
            raise
        if _is_done(run, line) or any(text in line for text in run.reject) or (sampler and sampler.is_last(line)):
            return lines
    advice = f"dse waited for {sampler.awaited()}" if sampler else 'if it never ends, set "samples" in [run]'
    raise CandidateFailure(Status.HANG, f"printed {MAX_LINES:,} lines without finishing; {advice}")


def _is_done(run: Run, line: str) -> bool:
    return bool(run.done) and line.strip() == str(run.done).strip()


class _Sampler:
    def __init__(self, run: Run) -> None:
        self._run, self._needed = run, run.skip + (run.samples or 0)
        self._counts = Counter(dict.fromkeys(run.operations, 0))
        self._unseen = [*map(re.escape, run.expect), *(metric.pattern for metric in run.metrics.values())]
        self._barren = 0

    def is_last(self, line: str) -> bool:
        self._unseen = [pattern for pattern in self._unseen if not re.search(pattern, line)]
        self._barren += 1
        for name, operation in self._run.operations.items():
            if re.search(operation.pattern, line):
                self._counts[name] += 1
                self._barren *= self._counts[name] > self._needed
        if self._barren > _MAX_BARREN_LINES:
            detail = f"{_MAX_BARREN_LINES:,} lines, such as {line[-120:]!r}, came while dse waited for {self.awaited()}"
            raise CandidateFailure(Status.BAD_OUTPUT, detail)
        # What follows the last sample's line, such as its checksum, gets until the next sample to come.
        patient = self._unseen or self._run.reject
        return min(self._counts.values()) >= self._needed + bool(patient)

    def awaited(self) -> str:
        name = min(self._counts, key=self._counts.__getitem__)
        return f"sample {self._counts[name] + 1} of {name}"


def read_figures(run: Run, text: str) -> tuple[dict[str, Timing], dict[str, float]]:
    """The operations' cycles and the further metrics of a correct run. Raises `CandidateFailure`."""
    for rejected in run.reject:
        if rejected in text:
            raise CandidateFailure(Status.WRONG_ANSWER, f'the output has "{rejected}"; it ends {text[-120:]!r}')
    for expected in run.expect:
        if expected not in text:
            raise CandidateFailure(Status.WRONG_ANSWER, f'the output lacks "{expected}"; it ends {text[-120:]!r}')
    operations = {name: _timing(run, name, text) for name in run.operations}
    return operations, {name: _metric(name, metric, text) for name, metric in run.metrics.items()}


def _timing(run: Run, name: str, text: str) -> Timing:
    found = _matches(name, run.operations[name].pattern, text)
    if len(found) < run.skip + (run.samples or 1):
        detail = f"{name} was printed {len(found)} times, too few for run.skip and run.samples"
        raise CandidateFailure(Status.BAD_OUTPUT, detail)
    found = found[run.skip :][: run.samples]
    if named := found[-1].groupdict():
        # Each line is the firmware's own summary: the last one counts, unless several samples were asked for.
        lines = found if run.samples else found[-1:]
        keys = [key for key in named if named[key] or key == "mean"]
        timing = Timing(**{key: _POOL[key]([_number(name, line, key) for line in lines]) for key in keys})
    else:
        counts = [_number(name, match, 1) for match in found]
        spread = min(counts), statistics.median(counts), max(counts), statistics.pstdev(counts)
        timing = Timing(statistics.fmean(counts), *spread)
    if not timing.mean > 0 or (timing.min is not None and not named and timing.min <= 0):
        raise CandidateFailure(Status.BAD_OUTPUT, f"{name} took 0 cycles; is the cycle counter unlocked and running?")
    return timing


def _metric(name: str, metric: Metric, text: str) -> float:
    return _TAKE[metric.take]([_number(name, match, 1) for match in _matches(name, metric.pattern, text)])


def _matches(name: str, pattern: str, text: str) -> list[re.Match[str]]:
    if not (found := list(re.finditer(pattern, text, re.MULTILINE))):
        raise CandidateFailure(Status.BAD_OUTPUT, f"no line matches the pattern of {name}; it ends {text[-120:]!r}")
    return found


def _number(name: str, match: re.Match[str], group: int | str) -> float:
    text = match[group] or ""
    try:
        value = float(int(text, 16) if text.lower().startswith("0x") else text)
    except (ValueError, OverflowError):
        value = math.nan
    if not math.isfinite(value):
        raise CandidateFailure(Status.BAD_OUTPUT, f"the pattern of {name} caught no number: {match[0]!r}")
    return value
