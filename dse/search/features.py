"""Rows of genes as the columns that a model is fitted to."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from dse.search.genome import Genome, Rows

Floats = NDArray[np.float64]


class Features:
    """Each gene as columns that are 0 at the start. An ordered knob is a ramp, bent by small steps."""

    def __init__(self, genome: Genome, partners: Collection[str] = ()) -> None:
        """`partners` are groups that pay only together. When all are in ITCM, one more column stands for them."""
        self._tables: list[Floats] = []
        self._steps: list[tuple[int, Floats]] = []
        owners: list[int] = []
        for column, gene in enumerate(genome.genes):
            table = np.eye(len(gene.values))[:, 1:]
            if gene.is_ordered:
                values = np.array(gene.values, dtype=float)
                ranks = values.argsort().argsort()
                # Wait states grow with the clock; other ordered knobs often double from value to value.
                ramp = values - values[0] if gene.name == genome.space.clock_knob else ranks - ranks[0]
                table = (ramp / np.abs(ramp).max())[:, None]
                above = ranks[:, None] > np.arange(len(ranks) - 1)
                self._steps.append((column, (above != above[0]) / np.sqrt(len(ranks) - 1)))
            self._tables.append(table)
            owners += [column] * table.shape[1]
        groups = {column for column, gene in enumerate(genome.genes) if gene.kind == "group" and gene.name in partners}
        self._partners = [index for index, column in enumerate(owners) if column in groups]
        owners += sorted(groups)[:1]
        self.owner = np.array(owners, dtype=int)
        """The gene of each main effect."""
        self.is_placement = np.array([genome.genes[gene].kind != "knob" for gene in owners], dtype=bool)
        self.is_clock = np.array([genome.genes[gene].label == genome.space.clock_knob for gene in owners], dtype=bool)
        self.step_parent = np.array(
            [owners.index(column) for column, steps in self._steps for _ in range(steps.shape[1])], dtype=int
        )

    def mains(self, rows: Rows) -> Floats:
        mains = np.hstack([np.zeros((len(rows), 0)), *(table[rows[:, i]] for i, table in enumerate(self._tables))])
        if not self._partners:
            return mains
        together = mains[:, self._partners].prod(axis=1, keepdims=True)
        mains[:, self._partners] -= together
        return np.hstack([mains, together])

    def steps(self, rows: Rows) -> Floats:
        return np.hstack([np.zeros((len(rows), 0)), *(table[rows[:, column]] for column, table in self._steps)])
