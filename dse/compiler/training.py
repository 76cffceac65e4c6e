"""Profiles from a simulated run, taken from other calls or another seed than those that are measured."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dse.build.builder import Builder
from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.compiler.gcov import profile_of
from dse.compiler.instrumented import COUNTER_BYTES, COUNTERS, Counting, instrumented
from dse.sim.calls import Followed
from dse.sim.peripherals.rng import Rng
from dse.space.candidate import Candidate
from dse.space.space import Space
from dse.targets.calls import FEWEST_CALLS
from dse.targets.console import Console
from dse.targets.framed import Session
from dse.targets.output import samples_of
from dse.targets.run import listen, runtime_settings
from dse.targets.sim_link import SimLink
from dse.targets.sim_run import start_simulated

Counts = NDArray[np.int64]

_SLOWER = 3
"""How much longer than `run.timeout` code that counts may take."""
_ROUNDS = 4
"""Of the framed protocol."""


@dataclass(frozen=True)
class Trained:
    profiles: Mapping[str, bytes]
    """Of each source that ran."""
    shared_calls: int
    """How many calls of an operation are both trained on and measured."""


def train(
    builder: Builder,
    candidate: Candidate,
    levels: Mapping[str, str],
    weights: Mapping[str, float],
    samples: Mapping[str, int],
) -> Trained:
    """For these sources at these levels, and operations of these weights. `samples` are the baseline's, where the
    space leaves them open. Raises `CandidateFailure`.
    """
    image, sources = instrumented(builder, candidate, levels)
    run = builder.space.run

    def tally(windows: Mapping[str, range]) -> _Tally:
        return _Tally(builder.space, candidate, image, [each.place for each in sources.values()], weights, windows)

    measured = {name: run.samples or samples.get(name, FEWEST_CALLS) for name in weights}
    found, shared = tally({name: range(run.skip + n, run.skip + 2 * n) for name, n in measured.items()}), 0
    if run.protocol != "framed" and (not found.is_whole or (run.done and not run.samples)):
        # The firmware ends before it has made enough calls beyond those that are measured.
        first = found.calls if found.drew_seed else found.calls // 2
        found, shared = tally(dict.fromkeys(weights, range(first))), 0 if found.drew_seed else max(first - run.skip, 0)
    if not (counts := found.weighted()).any():
        cause = found.failure or "the firmware makes too few calls to train on some and measure others"
        raise CandidateFailure(Status.BAD_OUTPUT, cause)
    ends = np.cumsum([len(each.place) // COUNTER_BYTES for each in sources.values()])
    parts = zip(sources, np.split(counts, ends[:-1]), strict=True)
    return Trained({name: _profile(sources[name], own) for name, own in parts if own.any()}, shared)


def _profile(source: Counting, counts: Counts) -> bytes:
    by_function = {}
    for function in (each for each in source.graphs.functions if each.name in source.starts):
        first = (source.starts[function.name] - source.place.start) // COUNTER_BYTES
        by_function[function.name] = counts[first : first + len(function.counted)].tolist()
    return profile_of(source.graphs, by_function)


class _Tally:
    """One run, with a seed that no measurement has. It sums the counts of each operation's calls in a window."""

    def __init__(
        self,
        space: Space,
        candidate: Candidate,
        image: Image,
        places: list[range],
        weights: Mapping[str, float],
        windows: Mapping[str, range],
    ) -> None:
        self._windows, self._places, self._weights, self.failure = windows, places, weights, ""
        self._made, self._sums = Counter[str](), dict[str, Counts]()
        operations = {name: each for name, each in space.run.operations.items() if name in weights}
        timed = {name: each for name, each in operations.items() if each.function}
        unchecked = {"done": None, "expect": (), "compare": (), "metrics": {}, "operations": timed or operations}
        stops = {name: max(window.stop, 1) for name, window in windows.items()}
        longer = {"skip": 0, "samples": None, "timeout": _SLOWER * space.run.timeout}
        self._run = run = space.run.model_copy(update={**unchecked, **longer, "seed": (space.run.seed - 1) % 2**32})
        link = start_simulated(space.model_copy(update={"run": run}), image, counts=stops)
        self._uc = link.machine.uc
        self._uc.mem_map(COUNTERS.start, len(COUNTERS))
        try:
            if run.protocol == "framed":
                settings = runtime_settings(space, candidate)
                Session(link, image, repeatable=True).request("run", iterations=_ROUNDS, seed=run.seed, **settings)
                self._windows = dict.fromkeys(weights, range(1))
                self.add(next(iter(weights)), self.read())
            elif timed:
                for name, function in link.timed.items():
                    _Call(link, function.entries, self, name)
                listen(run, link)
            else:
                self._count_between_lines(link, space.run.done)
        except CandidateFailure as failure:  # A firmware may well end before the window does.
            self.failure = failure.detail if failure.status is Status.FAULT or not self._made else ""
        self.drew_seed = bool((rng := link.machine.chip.first_of(Rng)) and rng.was_read)

    @property
    def calls(self) -> int:
        """Of the operation that had the fewest."""
        return min(self._made[name] for name in self._run.operations)

    @property
    def is_whole(self) -> bool:
        return all(self._made[name] >= self._windows[name].stop for name in self._run.operations)

    def read(self) -> Counts:
        return np.frombuffer(b"".join(self._uc.mem_read(each.start, len(each)) for each in self._places), np.int64)

    def add(self, operation: str, counts: Counts) -> None:
        if self._made[operation] in self._windows[operation]:
            self._sums[operation] = self._sums.get(operation, 0) + counts
        self._made[operation] += 1

    def weighted(self) -> Counts:
        """By whole numbers, with which the counts still add up at every block."""
        each_call = {name: weight / max(len(self._windows[name]), 1) for name, weight in self._weights.items()}
        least = min(each_call.values())
        scaled = (round(min(each_call[name] / least, 1000)) * sums for name, sums in self._sums.items())
        return sum(scaled, np.zeros(1, np.int64))

    def _count_between_lines(self, link: SimLink, done: str | None) -> None:
        """What ran since the last printed count is taken for the next one's."""
        console, before, text = Console(link), self.read(), ""
        while not self.is_whole and not (done and done in text):
            text += f"{console.read_line()}\n"
            if printed := [name for name, found in samples_of(self._run, text).items() if found]:
                now, text = self.read(), ""
                for name in printed:
                    self.add(name, now - before)
                before = now


class _Call(Followed):
    def __init__(self, link: SimLink, entries: Collection[int], tally: _Tally, operation: str) -> None:
        super().__init__(link.machine.chip, entries)
        self._tally, self._operation = tally, operation

    def entered(self) -> None:
        self._before = self._tally.read()

    def returned(self) -> None:
        self._tally.add(self._operation, self._tally.read() - self._before)
