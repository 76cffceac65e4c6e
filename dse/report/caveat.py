"""How far the figures can be trusted."""

from dse.sim.timing.accuracy import stated_error
from dse.targets.measurement import Setup


def source_caveat(setup: Setup) -> str:
    """The simulator's known error. Figures from a board or a table have only their label."""
    return f"Simulated, not measured on a board. {stated_error(setup.model)}" if setup.source == "sim" else ""
