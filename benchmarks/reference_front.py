"""The front of a space that is too large to run whole."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from benchmarks.landscapes import Landscape
from dse.search.campaign import measure_missing
from dse.search.gain import Standing
from dse.search.genome import Genome
from dse.space.candidate import Candidate
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.front import pareto
from dse.study.study import Study
from dse.targets.measurement import Measurement
from dse.targets.target import Target

OUT_OF_REACH = 0.03
"""A setting of the knobs that trails the front by this much is not tried with overlays."""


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


def run_every_overlay(study: Study, target: Target, region: Region, goal: Goal) -> None:
    """At each setting of the knobs that an overlay could bring to the front."""
    space = region.space
    bare = measure_missing(study, target, Genome(replace(region, overlays=((),))).grid(), goal.mix)
    standing = Standing(space, goal, (record.metrics for record in pareto(space, bare.values(), goal)))
    near = {candidate.knobs for candidate, record in bare.items() if standing.gain_of(record.metrics) > -OUT_OF_REACH}
    measure_missing(study, target, (each for each in Genome(region).grid() if each.knobs in near), goal.mix)


def best_known(study: Study, target: Target, region: Region, goal: Goal) -> Landscape:
    """All that the study holds of one scenario, once no change of one gene, or swap of overlays, improves its front."""
    genome = Genome(region)
    while True:
        records = [record for record in study.records(target.setup.target, goal.mix) if record.candidate in region]
        front = [record.candidate for record in pareto(region.space, records, goal)]
        near = {genome.decode(row) for row in genome.neighbours(genome.encode(front))}
        near |= {region.space.candidate(point.values, other.itcm) for point in front for other in front}
        if all(study.has(target.setup.target, candidate) for candidate in near):
            return Landscape(region, {record.candidate: record.runs[0] for record in records})
        measure_missing(study, target, sorted(near, key=str), goal.mix)
