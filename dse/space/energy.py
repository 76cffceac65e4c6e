"""The energy of a stored run. It is worked out when a study is read, so other currents need no new run."""

from collections.abc import Collection, Mapping

from dse.space.power import Draw
from dse.space.readings import Readings, means_of
from dse.space.space import Space

_SECOND = 1000  # ms


def microjoules(space: Space, mix: Mapping[str, float], run: Readings) -> float | None:
    """None if there is no estimate; `why_no_energy` then says why."""
    draw = draw_of(space, mix, run)
    if not draw or (energy := space.supply.microjoules(draw)) is None:
        return None
    if not space.run.rates or space.power.period_ms:
        return energy
    # Work at a rate never ends, so the chip draws its idle current for the rest of each second.
    idle, currents = max(_SECOND - draw.milliseconds, 0), space.supply.currents(run.clock_mhz or 0)
    return energy + space.power.volts * (currents["idle"] + space.power.load_ma) * idle if currents else None


def battery_days(space: Space, mix: Mapping[str, float], run: Readings) -> float | None:
    energy = microjoules(space, mix, run) if space.power.battery_mah else None
    return None if energy is None else space.supply.battery_days(energy) or None


def draw_of(space: Space, mix: Mapping[str, float], run: Readings) -> Draw | None:
    if not run.clock_mhz:
        return None
    means = means_of(run, space.run.rates, cold=space.power.cold)
    if not mix.keys() <= means.keys():
        return None
    milliseconds = charge = 0.0
    for name, weight in mix.items():
        weight *= (space.power.period_ms or _SECOND) / _SECOND if name in space.run.rates else 1
        for mhz, shares in _shares_by_clock(run, name).items():
            if not (currents := space.supply.currents(mhz)):
                return None
            whole = weight * means[name] / (mhz * 1000)
            milliseconds += whole * (sum(shares.values()) if name in run.clocks else 1)
            charge += whole * sum(share * currents[state] for state, share in shares.items())
    return Draw(charge / milliseconds, milliseconds) if milliseconds else None


def clocks_without_current(space: Space, mix: Mapping[str, float], run: Readings) -> set[float]:
    clocks = {mhz for name in mix for mhz in _shares_by_clock(run, name)}
    return {mhz for mhz in clocks if not space.supply.currents(mhz)}


def no_current_near(clocks: Collection[float]) -> str:
    named = ", ".join(f"{mhz:g}" for mhz in sorted(clocks))
    return (
        f"no current is known near {named} MHz in {'their voltage scales' if len(clocks) > 1 else 'its voltage scale'}"
    )


def why_no_energy(space: Space, mix: Mapping[str, float], run: Readings) -> str:
    """For a good run that has none."""
    if not run.clock_mhz:
        return 'the clock is not known; give "clock" in the space file'
    if clocks := clocks_without_current(space, mix, run):
        return no_current_near(clocks)
    if missing := [name for name in mix if name not in run.operations]:
        return f"there are no cycles of {missing[0]}"
    if not draw_of(space, mix, run):
        return "[power] has cold = true, and there are no cold cycles"
    return f"the mix takes longer than the period of {space.power.period_ms:g} ms"


def energy_source(space: Space, mix: Mapping[str, float], run: Readings) -> str:
    """What stands beside the figure in JSON and CSV."""
    table, text = space.supply.table, ""
    if not mix.keys() <= run.states.keys():
        text = f", as if all code ran from {'ITCM' if _assumed_state(run) == 'itcm' else 'cached flash'}"
    return f"estimated from {table.source}{text}" if table else ""


def energy_doubt(space: Space, mix: Mapping[str, float], one: Readings, other: Readings) -> float:
    """The microjoules by which two runs may differ only through currents that the table cannot tell apart."""
    ours, theirs = draw_of(space, mix, one), draw_of(space, mix, other)
    if not ours or not theirs:
        return 0
    doubt = space.supply.resolution_ma
    if one.clock_mhz == other.clock_mhz:  # Both come from the same cells, whose rounding they share.
        doubt = min(doubt, abs(ours.milliamperes - theirs.milliamperes))
    return space.power.volts * doubt * max(ours.milliseconds, theirs.milliseconds)


def _shares_by_clock(run: Readings, operation: str) -> dict[float, Mapping[str, float]]:
    if operation in run.clocks:
        return {float(mhz): shares for mhz, shares in run.clocks[operation].items()}
    return {run.clock_mhz: run.states.get(operation) or {_assumed_state(run): 1}} if run.clock_mhz else {}


def _assumed_state(run: Readings) -> str:
    """Only the simulator sees where the code runs. An overlay is meant to hold the code that runs most."""
    return "itcm" if run.figures.get("itcm_bytes") or run.candidate.itcm else "flash"
