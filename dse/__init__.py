"""Design-space exploration for Cortex-M firmware."""

# The package `dse.search` loads first, so that the name then stays with the function.
import dse.search  # noqa: F401
from dse.api import confirm, dataframe, export, figure, measure, open_study, search
from dse.errors import DseError, InputError

__all__ = ["DseError", "InputError", "confirm", "dataframe", "export", "figure", "measure", "open_study", "search"]
