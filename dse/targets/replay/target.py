"""The target whose candidates are the rows of a table."""

import heapq
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from dse.build.failure import Status
from dse.errors import InputError
from dse.notes import Note
from dse.space.candidate import Candidate
from dse.space.metric import Need
from dse.space.tables import STATISTICS
from dse.targets.measurement import Measurement, Setup, Timing
from dse.targets.replay.table import CLOCK, FIGURES, Table
from dse.targets.target import Target


class ReplayTarget(Target):
    rows: Sequence[Candidate]

    def __init__(self, table: Table) -> None:
        self.table = table
        self.space = space = table.space
        self.setup = Setup("replay", "replay", table.label)
        self.rows = list(table.rows)
        self._operations = [name for name in space.run.operations if name in table.numbers]
        given = {*table.numbers, "cycles"}
        if space.clock is not None or CLOCK in given:
            given |= space.metrics_needing(Need.CLOCK) - space.metrics_needing(Need.COLD_RUN)
        if all(f"{name}_stack" in given for name in self._operations):
            given.add("stack")
        self.lacks = frozenset(space.metrics) - given

    def measure(self, candidates: Sequence[Candidate]) -> Iterator[Measurement]:
        return map(self._answer, candidates)

    def cost(self, candidate: Candidate) -> float:
        return 0

    def kind_of(self, candidate: Candidate, metrics: Collection[str]) -> Hashable:
        """Equal for candidates that have the same status and blanks, and agree in these metrics."""
        table, rows = self.table, self.table.rows[candidate]
        if len(rows) > 1 or any(name not in FIGURES for name in metrics):
            return candidate
        exact = (*metrics, CLOCK)
        cells = [
            column[rows[0]] if name in exact else column[rows[0]] is None for name, column in table.numbers.items()
        ]
        return table.statuses[rows[0]], self.space.clock_mhz(candidate), *cells

    def _answer(self, candidate: Candidate) -> Measurement:
        table = self.table
        if candidate not in table.rows:
            raise InputError(self._not_found(candidate))
        rows = table.rows[candidate]
        good = [row for row in rows if table.statuses[row] is Status.OK]
        bad = [row for row in rows if table.statuses[row] is not Status.OK]
        # Sizes are no noisy readings: where two builds differ, the larger is the safe one.
        figures = {name: max(sizes) for name in FIGURES if (sizes := self._values(name, good or bad))}
        known = Measurement(candidate, self.setup, table.label, figures=figures)
        if not good:
            return replace(known, status=table.statuses[bad[0]], cause=table.details[bad[0]])

        # Rows with equal cycles are copies of one run.
        runs = {tuple(table.numbers[name][row] or 0 for name in self._operations): row for row in good}
        totals = [sum(cycles) for cycles in runs]
        own = [Note("stored.text", words=text)] if (text := table.details[good[0]]) else []
        notes = [Note("replay.averaged", runs=len(runs))] if len(runs) > 1 else own
        for status, count in Counter(table.statuses[row] for row in bad).items():
            notes.append(Note("replay.others_failed", str(status), runs=count))
        return replace(
            known,
            notes=tuple(notes),
            clock_mhz=self.space.clock_mhz(candidate) or max(self._values(CLOCK, good), default=None),
            operations={name: self._timing(name, list(runs.values())) for name in self._operations},
            noise=max(table.dialect.noise(candidate), max(totals) / min(totals) - 1),
        )

    def _values(self, column: str, rows: Sequence[int]) -> list[float]:
        values = self.table.numbers.get(column)
        return [value for row in rows if (value := values[row]) is not None] if values else []

    def _timing(self, operation: str, rows: Sequence[int]) -> Timing:
        given = {
            name: self._values(operation if name == "mean" else f"{operation}_{name}", rows) for name in STATISTICS
        }
        extremes = {"min": min, "max": max, "stack": max}
        pooled: dict[str, Any] = {name: extremes.get(name, fmean)(own) for name, own in given.items() if own}
        return Timing(**pooled)

    def _not_found(self, candidate: Candidate) -> str:
        space = self.space

        def distance(row: Candidate) -> tuple[bool, int]:
            steps = len(set(row.knobs) - set(candidate.knobs)) + len(set(row.itcm) ^ set(candidate.itcm))
            steps += len({*space.data_of(row)} ^ {*space.data_of(candidate)}) + (row.order != candidate.order)
            return space.scenario(row) != space.scenario(candidate), steps

        def text(row: Candidate) -> str:
            settings = dict(space.scenario(row)) | space.changes(row)
            return " ".join(f"{name}={value}" for name, value in settings.items()) or "the baseline"

        nearest = " | ".join(map(text, heapq.nsmallest(3, self.rows, key=distance)))
        return f"no row has {text(candidate)} in {self.table.label}; the nearest are: {nearest}"
