"""A surrogate for each metric that a goal reads, and the chance that a candidate fails."""

from collections.abc import Mapping, Sequence

import numpy as np

from dse.search.features import Features, Floats
from dse.search.genome import Genome, Rows
from dse.search.surrogate import Prior, Surrogate
from dse.space.candidate import Candidate
from dse.space.space import SIZE_METRICS

MAX_TRAINING = 160
"""Fitting is cubic in this, so a long search keeps its opening and its latest measurements."""
_OVERLAP = 0.75
"""Groups mostly gain by removing the same cache misses. The rest keeps the search trying winners together."""


class Forecast:
    """One metric's mean and standard deviation, in its own unit."""

    def __init__(
        self, genome: Genome, features: Features, metric: str, known: Mapping[Candidate, float], noise: float
    ) -> None:
        candidates = list(known)
        if len(candidates) > MAX_TRAINING:
            candidates = candidates[: MAX_TRAINING // 3] + candidates[MAX_TRAINING // 3 - MAX_TRAINING :]
        self._genome, self._metric = genome, metric
        rows = genome.encode(candidates)
        values = np.array([known[candidate] for candidate in candidates], dtype=float) * self._clocks(rows)
        self._unit = max(float(np.abs(values).mean()), 1e-9) if values.any() else 1.0
        values = values / self._unit
        self._logarithmic = False
        if not genome.space.is_timing(metric):
            runtime = [gene.kind == "knob" and genome.space.knobs[gene.name].runtime for gene in genome.genes]
            fixed = np.array(runtime, dtype=bool)[features.owner] & (metric in SIZE_METRICS)
            # Sizes nearly add up, so a few updates do.
            prior = Prior(np.where(fixed, 1e-6, 1.0), interaction=0.01, luck=2e-5, least_luck=1e-5, updates=3)
            self.model = Surrogate(features, rows, values, prior)
            return
        luck = max(noise / 2, 3e-4)
        small = features.is_placement | features.is_clock
        main = np.where(small, 0.02, 0.1)
        prior = Prior(main, interaction=0.3, luck=luck, least_luck=max(noise / 4, 5e-5), overlap=_OVERLAP)
        # Some knobs save a number of cycles and others a share of them. The evidence says which view fits.
        self.model = Surrogate(features, rows, values, prior)
        relative = Surrogate(features, rows, np.log(values), prior)
        if relative.evidence - np.log(values).sum() > self.model.evidence:
            self.model, self._logarithmic = relative, True

    def __call__(self, rows: Rows) -> tuple[Floats, Floats]:
        mean, deviation = self.model.predict(rows)
        if self._logarithmic:
            mean = np.exp(mean)
            deviation = deviation * mean
        unit = self._unit / self._clocks(rows)
        return mean * unit, deviation * unit

    def _clocks(self, rows: Rows) -> Floats:
        """Latency is cycles over a clock that is known, so only the cycles are modelled."""
        for column, gene in enumerate(self._genome.genes):
            if self._metric == "latency" and gene.label == self._genome.space.clock_knob:
                return np.array(gene.values, dtype=float)[rows[:, column]]
        return np.ones(len(rows))


class Hazard:
    """Blames each failure on the values, or pairs of values, that no good candidate has had."""

    def __init__(self, genome: Genome, good: Sequence[Candidate], failed: Sequence[Candidate]) -> None:
        self._offsets = np.cumsum(genome.counts, dtype=int) - genome.counts
        self._width = int(genome.counts.sum())
        seen = self._flags(genome.encode(good))
        unproven = seen.T @ seen == 0
        self._risk = np.zeros((self._width, self._width))
        self._any = bool(failed)
        bad = self._flags(genome.encode(failed))
        count = bad.T @ bad
        for flags in bad:
            suspects = np.outer(flags, flags) * unproven
            if suspects.diagonal().any():
                suspects = np.diag(suspects.diagonal())
            # What many failures share explains them best.
            blame = np.triu(suspects) * count**4
            if blame.any():
                self._risk -= np.log(1 - 0.97 * blame / blame.sum())

    def survival(self, rows: Rows) -> Floats:
        """The chance that each row runs and gives the right answer."""
        if not self._any:
            return np.ones(len(rows))
        flags = self._flags(rows)
        return np.asarray(np.exp(-np.sum(flags @ self._risk * flags, axis=1)))

    def _flags(self, rows: Rows) -> Floats:
        flags = np.zeros((len(rows), self._width))
        np.put_along_axis(flags, rows + self._offsets, 1, axis=1)
        return flags
