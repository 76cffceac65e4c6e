"""A small set of builds in which every two values that can occur together do."""

import itertools
import random

from dse.space.candidate import ITCM

OVERLAYS = [(), ("keccak", "sponge"), ("noise", "ntt", "reduce"), ("capture", "compress", "dot", "matacc")]
_POOL = 6000


def pairs_of(row):
    return set(itertools.combinations(sorted(row.items()), 2))


def covering_rows(space, toolchains, *, runtime):
    """Rows of knob values, an overlay and a toolchain. Without `runtime`, the run-time knobs are left out."""
    chance, pool = random.Random(0), []
    knobs = {name: knob.values for name, knob in space.knobs.items() if runtime or not knob.runtime}
    while len(pool) < _POOL:
        values = {name: chance.choice(options) for name, options in knobs.items()}
        candidate = space.candidate(values)
        # A row counts only if each of its values acts.
        if values.items() <= candidate.values.items() and not space.broken_restriction(candidate):
            pool.append(values | {ITCM: chance.choice(OVERLAYS), "toolchain": chance.choice(toolchains)})

    bits = {}
    masks = [sum(1 << bits.setdefault(pair, len(bits)) for pair in pairs_of(row)) for row in pool]
    uncovered, rows = (1 << len(bits)) - 1, []
    while uncovered:
        gains = [(mask & uncovered).bit_count() for mask in masks]
        best = gains.index(max(gains))
        rows.append(pool[best])
        uncovered &= ~masks[best]
    return rows


def candidate_of(space, row):
    return space.candidate({name: value for name, value in row.items() if name in space.knobs}, row[ITCM])
