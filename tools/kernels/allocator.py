"""Gives each value of a scheduled block a register."""

import random
from collections.abc import Sequence

from tools.kernels.block import Graph
from tools.kernels.instruction import SourceError

_SWAPS = 200_000


def allocate(graph: Graph, order: Sequence[int]) -> list[str]:
    """The register of each of `graph.values`."""
    position = {line: at for at, line in enumerate(order)} | {-1: -1}
    spans = []
    for value in graph.values:
        ends = [position[line] + end - line for line, end in value.ends.items()]
        spans.append(range(position[value.start], len(order) if value.is_output else max(ends, default=-1)))

    # Lifetimes are intervals, so taking them by their start never runs out of registers.
    registers = [""] * len(spans)
    busy_until = dict.fromkeys(graph.free, -1)
    for index in sorted(range(len(spans)), key=lambda i: spans[i].start):
        wanted = graph.values[index].register
        if wanted is not None and wanted not in busy_until:
            raise SourceError(f"{wanted} holds an input or output, so it must be listed as free")
        if wanted is None or busy_until[wanted] > spans[index].start:
            wanted = min(busy_until, key=busy_until.__getitem__)
        registers[index], busy_until[wanted] = wanted, spans[index].stop
    return _place_outputs(graph, spans, registers)


def _place_outputs(graph: Graph, spans: Sequence[range], registers: list[str]) -> list[str]:
    """Swaps two registers along chains of overlapping values until every demand is met."""
    overlapping = [
        [j for j, b in enumerate(spans) if a.start < b.stop and b.start < a.stop and i != j]
        for i, a in enumerate(spans)
    ]
    demands = {i: value.register for i, value in enumerate(graph.values) if value.register}

    def unmet(choice: Sequence[str]) -> list[int]:
        return [index for index, register in demands.items() if choice[index] != register]

    chance = random.Random(0)
    for attempt in range(_SWAPS):
        wrong = unmet(registers)
        if not wrong:
            return registers
        if attempt % 2:
            first, other = chance.randrange(len(spans)), chance.choice(graph.free)
        else:
            first = chance.choice(wrong)
            other = demands[first]
        swap = {registers[first]: other, other: registers[first]}
        chain = [first]
        for index in chain:
            chain += [j for j in overlapping[index] if registers[j] in swap and j not in chain]
        swapped = registers.copy()
        for index in chain:
            swapped[index] = swap[registers[index]]
        if len(unmet(swapped)) <= len(wrong):
            registers = swapped
    raise SourceError("the outputs cannot all reach their registers; free another one")
