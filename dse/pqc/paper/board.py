"""What an overlay that was found here would have lost on the authors' board, by their own measurements."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from dse.pqc.paper.dialect import OPERATIONS
from dse.pqc.paper.published import KNOBS, paper_space, published_records
from dse.space.candidate import Candidate, Overlay, Value


@dataclass(frozen=True)
class OnBoard:
    overlay: Overlay
    """In the authors' groups."""
    loss: float
    """Its cycles there over those of their own choice, less 1."""


@cache
def _published_cycles() -> Mapping[Candidate, float]:
    records = published_records(paper_space(), dict.fromkeys(OPERATIONS, 1))
    return {record.candidate: record.metrics["cycles"] for record in records if record.ok}


def on_their_board(values: Mapping[str, Value], preferred: Sequence[Overlay], theirs: Overlay) -> OnBoard | None:
    """The first of these overlays that the authors ran with the same knobs. A knob that is not given is off."""
    knobs, cycles = {name: values.get(name, 0) for name in KNOBS}, _published_cycles()
    reference = cycles.get(Candidate.of(knobs, theirs))
    for overlay in preferred:
        if reference and (own := cycles.get(Candidate.of(knobs, overlay))):
            return OnBoard(overlay, own / reference - 1)
    return None
