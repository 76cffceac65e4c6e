"""Design-space exploration for Cortex-M firmware."""

# These packages share a command's name. Once they are loaded, no later import gives the name back to them.
import dse.calibrate
import dse.doctor
import dse.init
import dse.search  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dse.api import (
        calibrate,
        check,
        compare,
        compare_implementations,
        confirm,
        dataframe,
        doctor,
        export,
        figure,
        front,
        init,
        measure,
        open_study,
        overlays,
        plot,
        profile,
        reproduce,
        search,
        simulate,
        verify,
    )
    from dse.errors import DseError, InputError
    from dse.search.sampler.guided import GuidedSampler

__all__ = [
    "DseError",
    "GuidedSampler",
    "InputError",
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
    "overlays",
    "plot",
    "profile",
    "reproduce",
    "search",
    "simulate",
    "verify",
]

_HOMES = {"DseError": "dse.errors", "InputError": "dse.errors", "GuidedSampler": "dse.search.sampler.guided"}

if not TYPE_CHECKING:
    for _name in __all__:
        globals().pop(_name, None)

    def __getattr__(name: str) -> object:
        """Each name loads when it is first used, so that the command can catch Ctrl-C before anything slow."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(_HOMES.get(name, "dse.api")), name)

    def __dir__() -> list[str]:
        return __all__
