"""The overlays that the authors ran on their board, to price an overlay that was found here."""

from collections.abc import Mapping
from functools import cache

from dse.pqc.paper.dialect import OPERATIONS
from dse.pqc.paper.published import KNOBS, paper_space, published_records
from dse.space.candidate import Candidate, Overlay, Value


@cache
def _published_cycles() -> Mapping[Candidate, float]:
    records = published_records(paper_space(), dict.fromkeys(OPERATIONS, 1))
    return {record.candidate: record.metrics["cycles"] for record in records if record.ok}


def cycles_on_board(values: Mapping[str, Value]) -> dict[Overlay, float]:
    """Of each overlay that they ran with these knobs, in their groups. A knob that is not given is off."""
    knobs = {name: values.get(name, 0) for name in KNOBS}
    return {each.itcm: cycles for each, cycles in _published_cycles().items() if each.values == knobs}
