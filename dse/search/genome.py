"""The open choices of one scenario, as rows of small integers that models and samplers can work on."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from dse.space.candidate import ITCM, Candidate, Value, overlay_text
from dse.space.condition import holds, names_in
from dse.space.region import Region

Rows = NDArray[np.int16]
"""A row per candidate and a column per gene, holding the index of its value. All zeros is the start."""


@dataclass(frozen=True)
class Gene:
    name: str
    kind: Literal["knob", "group", "overlay"]
    """A knob, one ITCM group as a switch, or a choice among the overlays that `--set` lists."""
    values: tuple[Value, ...]
    needs: str | None = None

    @property
    def label(self) -> str:
        return f"{ITCM}:{self.name}" if self.kind == "group" else self.name

    @property
    def is_ordered(self) -> bool:
        return len(self.values) >= 4 and not any(isinstance(value, str) for value in self.values)


class Genome:
    def __init__(self, region: Region) -> None:
        self.region = region
        self.space = space = region.space
        self.genes = [
            Gene(name, "knob", values, space.knobs[name].needs)
            for name, values in region.choices.items()
            if len(values) > 1
        ]
        if region.overlays is None:
            self.genes += [
                Gene(name, "group", (1, 0) if name in space.itcm.baseline else (0, 1), group.needs)
                for name, group in space.itcm.groups.items()
            ]
        elif len(region.overlays) > 1:
            self.genes.append(Gene(ITCM, "overlay", tuple(map(overlay_text, region.overlays))))
        self.counts = np.array([len(gene.values) for gene in self.genes], dtype=np.int16)
        self.size = math.prod(len(gene.values) for gene in self.genes)
        """An upper bound on the number of candidates."""
        self._first = {name: values[0] for name, values in region.choices.items()}
        self._encoded: dict[Candidate, tuple[int, ...]] = {}

    def decode(self, row: Sequence[int] | Rows) -> Candidate:
        values, overlays = dict(self._first), self.region.overlays
        overlay = list(overlays[0]) if overlays else []
        for gene, index in zip(self.genes, row, strict=True):
            if gene.kind == "knob":
                values[gene.name] = gene.values[index]
            elif overlays:
                overlay = list(overlays[index])
            elif gene.values[index]:
                overlay.append(gene.name)
        return self.space.candidate(values, overlay)

    def encode(self, candidates: Sequence[Candidate]) -> Rows:
        """Single functions in an overlay have no gene, and are left out."""
        for candidate in candidates:
            if candidate not in self._encoded:
                self._encoded[candidate] = tuple(self._index(gene, candidate) for gene in self.genes)
        rows = [self._encoded[candidate] for candidate in candidates]
        return np.array(rows, dtype=np.int16).reshape(len(rows), len(self.genes))

    def expresses(self, candidate: Candidate) -> bool:
        """Whether a row tells all there is to know of this candidate."""
        return self.region.overlays is not None or all(name in self.space.itcm.groups for name in candidate.itcm)

    def grid(self) -> Iterator[Candidate]:
        """Every allowed candidate in turn. One with a knob that cannot act comes more than once."""
        for row in itertools.product(*map(range, self.counts)):
            if not self.space.broken_restriction(candidate := self.decode(row)):
                yield candidate

    def all_rows(self) -> Rows:
        return self.repair(np.indices(self.counts.tolist(), dtype=np.int16).reshape(len(self.genes), self.size).T)

    def random_rows(self, rng: np.random.Generator, count: int) -> Rows:
        return rng.integers(0, self.counts, (count, len(self.genes)), dtype=np.int16)

    def neighbours(self, rows: Rows) -> Rows:
        """These rows, and all that differ from one of them in a single gene."""
        genes = np.arange(len(self.genes))
        changed = [np.where(genes == gene, index, rows) for gene in genes for index in range(self.counts[gene])]
        return self.repair(np.vstack([rows, *changed]))

    def repair(self, rows: Rows) -> Rows:
        """Reset the genes that cannot act, and drop repeats and rows that break a restriction."""
        rows = rows.copy()
        for column, gene in enumerate(self.genes):
            if gene.needs:
                rows[~self._holds(gene.needs, rows), column] = 0
        for rule in self.space.restrictions:
            rows = rows[self._holds(rule, rows)]
        return rows[sorted({key: index for index, key in enumerate(keys(rows))}.values())]

    def _holds(self, condition: str, rows: Rows) -> NDArray[np.bool_]:
        names = names_in(condition)
        columns = [i for i, gene in enumerate(self.genes) if gene.kind == "knob" and gene.name in names]
        cases = list(map(tuple, rows[:, columns].tolist()))
        truth = {}
        for case in set(cases):
            chosen = {self.genes[i].name: self.genes[i].values[index] for i, index in zip(columns, case, strict=True)}
            truth[case] = holds(condition, self._first | chosen)
        return np.array([truth[case] for case in cases], dtype=bool)

    def _index(self, gene: Gene, candidate: Candidate) -> int:
        values = candidate.values
        if gene.kind == "group":
            return gene.values.index(int(gene.name in candidate.itcm))
        if gene.kind == "overlay":
            overlays = [self.space.candidate(values, overlay).itcm for overlay in self.region.overlays or ()]
            return overlays.index(candidate.itcm)
        return gene.values.index(values[gene.name]) if values[gene.name] in gene.values else 0


def keys(rows: Rows) -> list[bytes]:
    """Something hashable for each row."""
    return [row.tobytes() for row in np.ascontiguousarray(rows)]
