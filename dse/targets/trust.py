"""How far the cycles of a simulated run can be trusted, by the paths to memory that it waited on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from dse.notes import Note
from dse.sim.timing import Timer
from dse.sim.timing.accuracy import MEASURED_ERROR
from dse.sim.timing.paths import DCACHE_MISSES, PATHS, PERIPHERAL_ACCESSES
from dse.targets.measurement import SIMULATED_RESOLUTION
from dse.targets.stretches import Stretch

NOTED_SHARE = 0.05
_NAMED_PART = 1 / len(PATHS)
"""At least one path has this part of what a note is about."""

DATA_CAVEAT = (
    f"simulated; on boards the cost of data cache misses differs by {MEASURED_ERROR.paths[DCACHE_MISSES]:.0f} %"
)

Shares = Mapping[str, float]


def timing_notes(timer: Timer, operations: Mapping[str, Sequence[Stretch]]) -> list[Note]:
    shares = {name: _shares(timer, stretches) for name, stretches in operations.items()}
    return [note for note in (_unchecked(shares), _resolution(shares)) if note]


def _unchecked(shares: Mapping[str, Shares]) -> Note | None:
    """Names the operations that have over `NOTED_SHARE` of their cycles from paths that no board figure checks."""
    totals, paths = _over(NOTED_SHARE, shares, {path: 1 for path in PATHS if path not in MEASURED_ERROR.paths})
    return Note("run.unchecked_rules", shares=totals, paths=paths) if totals else None


def _resolution(shares: Mapping[str, Shares]) -> Note | None:
    """The measured error of each path, times its share of the cycles, if that exceeds the usual resolution."""
    errors = {path: percent / 100 for path, percent in MEASURED_ERROR.paths.items()}
    totals, paths = _over(SIMULATED_RESOLUTION, shares, errors)
    return Note("run.resolution", resolution=round(max(totals.values()), 4), paths=paths) if totals else None


def _over(limit: float, shares: Mapping[str, Shares], weights: Shares) -> tuple[dict[str, float], list[str]]:
    """The operations whose weighted shares add up to more than `limit`, and the paths that matter to them."""
    parts = {name: {path: own.get(path, 0) * weights[path] for path in weights} for name, own in shares.items()}
    totals = {name: total for name, own in parts.items() if (total := sum(own.values())) > limit}
    largest = {path: max((parts[name][path] for name in totals), default=0) for path in weights}
    named = [path for path in largest if largest[path] > _NAMED_PART * limit]
    return totals, sorted(named, key=lambda path: -largest[path])


def _shares(timer: Timer, stretches: Sequence[Stretch]) -> Shares:
    paths = timer.paths
    kept = [stretch for stretch in stretches if stretch.last < len(paths.times)]
    if not kept:
        # The whole run must stand in for the operation. Its peripheral accesses are mostly printing.
        whole = paths.total() | {PERIPHERAL_ACCESSES: 0}
        return {path: cycles / max(timer.cycles(), 1) for path, cycles in whole.items()}
    total = sum(weight * (paths.times[last] - paths.times[first]) for first, last, weight in kept)
    shares: dict[str, float] = defaultdict(float)
    for first, last, weight in kept:
        for path, cycles in paths.between(first, last).items():
            shares[path] += weight * cycles / max(total, 1)
    return shares
