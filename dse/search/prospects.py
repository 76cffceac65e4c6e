"""Candidates that were not measured, and what each is expected to add to the front."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from dse.search.features import Floats
from dse.search.forecast import Forecast, Hazard
from dse.search.gain import Estimates, Standing, chance_within
from dse.search.genome import Genome, Rows
from dse.space.goal import Goal, Limit
from dse.study.record import Record


@dataclass(frozen=True)
class Prices:
    """What a change from the start must gain, as a share of the leading objective."""

    knob: float
    """Keeps knobs with no effect off."""
    group: float
    """Only new candidates pay it: in new company, a group more often adds calls out of ITCM than saves them."""


FINE = Prices(knob=1e-4, group=1.5e-4)
ROUGH = Prices(knob=5e-4, group=1e-3)
"""Where re-timing follows. Smaller gains are mostly the luck of a layout, which its overlays replace."""
_TWIN = 0.1
"""What is left of a gain while the same knobs are being measured with another overlay."""


class Prospects:
    def __init__(
        self,
        genome: Genome,
        goal: Goal,
        limits: Sequence[Limit],
        prices: Prices,
        forecasts: Mapping[str, Forecast],
        hazard: Hazard,
        front: Sequence[Record],
    ) -> None:
        self._limits, self._prices, self._forecasts, self._hazard = limits, prices, forecasts, hazard
        self._is_group = np.array([gene.kind == "group" for gene in genome.genes], dtype=bool)
        self._standing = Standing(genome.space, goal)
        for record, row in zip(front, genome.encode([record.candidate for record in front]), strict=True):
            self._stand(row, record.metrics)
        self._assumed: list[Rows] = []
        self.rows = genome.encode([])
        self._estimates = self._estimate(self.rows)
        self.scores: Floats = np.zeros(0)
        """Each row's expected gain."""

    @property
    def chances(self) -> Floats:
        """Of meeting the limits."""
        return chance_within(self._limits, self._estimates, len(self.rows))

    def add(self, rows: Rows) -> None:
        new = self._estimate(rows)
        self._estimates = {m: (np.r_[e[0], new[m][0]], np.r_[e[1], new[m][1]]) for m, e in self._estimates.items()}
        self.rows, self.scores = np.vstack([self.rows, rows]), np.r_[self.scores, self._score(rows, new)]

    def assume(self, row: Rows) -> None:
        """A candidate under way is taken to turn out well, so that the next goes elsewhere."""
        estimates, lead = self._estimate(row[None]), self._standing.lead
        point = {metric: float(mean[0]) for metric, (mean, _) in estimates.items()}
        self._stand(row, point | {lead: point[lead] - estimates[lead][1][0]})
        self._assumed.append(row)
        self.scores = self._score(self.rows, self._estimates)

    def _stand(self, row: Rows, metrics: Mapping[str, float]) -> None:
        lead, knobs = self._standing.lead, int(np.count_nonzero(row[~self._is_group]))
        self._standing.add({**metrics, lead: metrics[lead] * (1 + self._prices.knob * knobs)})

    def _estimate(self, rows: Rows) -> Estimates:
        return {metric: forecast(rows) for metric, forecast in self._forecasts.items()}

    def _score(self, rows: Rows, estimates: Estimates) -> Floats:
        lead = self._standing.lead
        mean, deviation = estimates[lead]
        price = (rows != 0) @ np.where(self._is_group, self._prices.group, self._prices.knob)
        gain = self._standing.expected_gain({**estimates, lead: (mean * (1 + price), deviation)})
        for row in self._assumed:
            gain[((rows == row) | self._is_group).all(axis=1)] *= _TWIN
        return gain * chance_within(self._limits, estimates, len(rows)) * self._hazard.survival(rows)
