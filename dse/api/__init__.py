"""A typed function for every command. Its arguments are the command's options, in the same words.

Imports wait until a function runs, so that `import dse` and `dse --help` stay quick.
"""

from dse.api.boards import calibrate, doctor
from dse.api.comparing import compare, compare_implementations
from dse.api.measuring import measure, profile
from dse.api.projects import check, init
from dse.api.results import dataframe, export, figure, front, open_study, plot
from dse.api.searching import confirm, search
from dse.api.simulation import simulate
from dse.api.tables import overlays, reproduce
from dse.api.targets import DEFAULT_SPACE, open_target
from dse.api.verification import verify

__all__ = [
    "DEFAULT_SPACE",
    "calibrate",
    "check",
    "compare",
    "compare_implementations",
    "confirm",
    "dataframe",
    "doctor",
    "export",
    "figure",
    "front",
    "init",
    "measure",
    "open_study",
    "open_target",
    "overlays",
    "plot",
    "profile",
    "reproduce",
    "search",
    "simulate",
    "verify",
]
