"""The opening of a search: the baseline, then each knob alone."""

import numpy as np

from dse.search.genome import Gene, Genome
from dse.space.candidate import Candidate
from dse.space.condition import names_in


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
    return [candidate for candidate in dict.fromkeys(candidates) if not genome.space.broken_restriction(candidate)]


def _worth_trying(gene: Gene) -> list[int]:
    """Every other value; of an ordered knob, only its ends."""
    indices = range(len(gene.values))
    if gene.is_ordered:
        return sorted({extreme(indices, key=lambda i: float(gene.values[i])) for extreme in (min, max)} - {0})
    return list(indices[1:])
