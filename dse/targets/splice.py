"""Parts of a trace, joined so that they are timed one after the other."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dse.sim.timing.events import EVENT, EventLog
from dse.sim.timing.library import EventKind
from dse.sim.timing.trace import Trace


def spliced(trace: Trace, windows: Sequence[tuple[int, int]]) -> Trace:
    """Each window is from one mark to another. It finds the caches as the one before it left them."""
    parts = [trace.between(*window) for window in windows]
    if len(parts) == 1:
        return parts[0]
    log, settings = EventLog(), np.zeros(1, EVENT)
    for part in parts:
        settings["kind"], settings["value"] = EventKind.SETTINGS, part.settings
        for piece in (settings, *part.pieces()):
            log.append(piece)
    return replace(parts[0], log=log, start=0, end=len(log))
