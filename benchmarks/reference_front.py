"""The best front that can be found where a space is too large to run whole."""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.landscapes import Landscape
from dse.search.campaign import measure_missing
from dse.search.genome import Genome
from dse.space.candidate import Candidate
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.front import pareto
from dse.study.study import Study
from dse.targets.measurement import Measurement
from dse.targets.target import Target


class Remembering(Target):
    """Lets many searches share a deterministic target's runs, through a study that holds them all."""

    def __init__(self, study: Study, target: Target) -> None:
        self.space, self.setup, self.asked = target.space, target.setup, []
        self.sizes = target.sizes
        self._study, self._target = study, target

    def measure(self, candidates: Sequence[Candidate]) -> Iterator[Measurement]:
        self.asked += candidates
        records = measure_missing(self._study, self._target, candidates, Goal.parse(self.space).mix)
        return (records[candidate].runs[0] for candidate in candidates)


def best_known(study: Study, target: Target, region: Region, goal: Goal) -> Landscape:
    """All that the study holds of one scenario, once no change of one switch or group improves its front."""
    genome = Genome(region)
    flips = np.eye(len(genome.genes), dtype=np.int16)[genome.counts == 2]
    while True:
        records = [record for record in study.records(target.setup.target, goal.mix) if record.candidate in region]
        rows = genome.encode([record.candidate for record in pareto(region.space, records, goal)])
        near = {genome.decode(row) for row in genome.repair(np.vstack([row ^ flips for row in rows]))}
        if all(study.has(target.setup.target, candidate) for candidate in near):
            return Landscape(region, {record.candidate: record.runs[0] for record in records})
        measure_missing(study, target, sorted(near, key=str), goal.mix)
