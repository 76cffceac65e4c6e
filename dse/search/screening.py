"""The opening of a search: the baseline, then each knob alone."""

import itertools
from dataclasses import replace

import numpy as np

from dse.search.genome import Gene, Genome
from dse.space.candidate import Candidate
from dse.space.condition import names_in
from dse.space.region import Region

_MAX_COMBINATIONS = 100_000


def with_allowed_start(region: Region) -> Region | None:
    """The same region, starting from the nearest candidate that breaks no restriction; None if there is none."""
    space, first = region.space, region.start().values
    names = sorted({name for rule in space.restrictions for name in names_in(rule)})
    if not space.broken_restriction(region.start()):
        return region
    combinations = itertools.islice(itertools.product(*(region.choices[name] for name in names)), _MAX_COMBINATIONS)
    options = (dict(zip(names, values, strict=True)) for values in combinations)
    allowed = [option for option in options if not space.broken_restriction(space.candidate(first | option))]
    if not allowed:
        return None
    nearest = min(allowed, key=lambda option: sum(value != first[name] for name, value in option.items()))
    moved = {name: tuple(dict.fromkeys([value, *region.choices[name]])) for name, value in nearest.items()}
    return replace(region, choices={**region.choices, **moved})


def screening(genome: Genome) -> list[Candidate]:
    """A knob that cannot act alone, or may not, comes with the one other change that lets it."""
    start = np.zeros(len(genome.genes), dtype=np.int16)
    candidates = [genome.decode(start)]
    for column, gene in enumerate(genome.genes):
        rules = [rule for rule in genome.space.restrictions if gene.name in names_in(rule)]
        related = {name for rule in [gene.needs or "true", *rules] for name in names_in(rule)} - {gene.name}
        enablers = [(column, 0)] + [
            (other, index)
            for other, partner in enumerate(genome.genes)
            if partner.kind == "knob" and partner.name in related
            for index in range(1, len(partner.values))
        ]
        for index in _worth_trying(gene):
            rows = np.tile(start, (len(enablers), 1))
            for row, (other, value) in zip(rows, enablers, strict=True):
                row[other], row[column] = value, index
            candidates += [genome.decode(row) for row in genome.repair(rows) if row[column] == index][:1]
    return list(dict.fromkeys(candidates))


def _worth_trying(gene: Gene) -> list[int]:
    """Every other value; of an ordered knob, only its ends."""
    indices = range(len(gene.values))
    if gene.is_ordered:
        return sorted({extreme(indices, key=lambda i: float(gene.values[i])) for extreme in (min, max)} - {0})
    return list(indices[1:])
