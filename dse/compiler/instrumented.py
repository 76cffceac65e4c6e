"""An image in which some sources count how often each of their branches is taken."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile

from dse.build import counters
from dse.build.builder import Builder
from dse.build.compiles import read_compiles
from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image, symbol_rows
from dse.compiler.gcov import OLDEST_GCC, Graphs, read_graphs
from dse.compiler.options import PROFILED
from dse.space.candidate import Candidate, FileFlags

COUNTERS = range(0x3C00_0000, 0x4000_0000)
"""The end of Armv7-M's region for SRAM, where no known chip has any."""
_BYTES_A_SOURCE = 1 << 19
MOST_SOURCES = len(COUNTERS) // _BYTES_A_SOURCE
COUNTER_BYTES = 8
NOTING_GRAPHS = "-ftest-coverage"
_COUNTING = ("-fprofile-arcs", NOTING_GRAPHS, "-fprofile-info-section", "-fno-section-anchors", *PROFILED)


@dataclass(frozen=True)
class Counting:
    """One source."""

    graphs: Graphs
    place: range
    starts: Mapping[str, int]
    """The address of each function's counters."""


def instrumented(
    builder: Builder, candidate: Candidate, levels: Mapping[str, str]
) -> tuple[Image, dict[str, Counting]]:
    """With these sources counting, each at its level, since GCC counts in code that it has begun to optimise.

    Raises `CandidateFailure`.
    """
    bases = dict(zip(sorted(levels), COUNTERS[::_BYTES_A_SOURCE], strict=False))
    counting = [FileFlags(name, (levels[name], *_COUNTING, f"{counters.FLAG}{bases[name]:#x}")) for name in levels]
    image = builder.build(candidate.with_files([*(f for f in candidate.files if f.name not in levels), *counting]))
    objects = objects_of(image)
    return image, {name: _counting(objects[name], bases[name]) for name in levels}


def objects_of(image: Image) -> dict[str, Path]:
    return {each.source: Path(each.product) for each in read_compiles(image.compiles)}


def graphs_beside(product: Path) -> Graphs:
    """Of an object that was compiled with `NOTING_GRAPHS`. Raises `CandidateFailure`."""
    notes = product.with_suffix(".gcno")
    if not notes.is_file() or not (graphs := read_graphs(notes.read_bytes())):
        raise CandidateFailure(Status.BUILD_ERROR, f"profiles need GCC {OLDEST_GCC} or later")
    return graphs


def _counting(product: Path, base: int) -> Counting:
    graphs = graphs_beside(product)
    with product.open("rb") as stream:
        rows = [row for row in symbol_rows(ELFFile(stream)) if row[0].startswith(counters.PREFIX)]
    starts = {name.removeprefix(counters.PREFIX): address for name, address, *_ in rows}
    size = COUNTER_BYTES * sum(len(each.counted) for each in graphs.functions if each.name in starts)
    if size > _BYTES_A_SOURCE or not all(0 <= start - base < size for start in starts.values()):
        raise CandidateFailure(Status.BUILD_ERROR, f"the counters of {product.name} cannot be moved off the chip")
    return Counting(graphs, range(base, base + size), starts)
