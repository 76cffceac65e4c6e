"""What a workload can tell the reader about tables that others wrote."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from dse.build.failure import Status
from dse.space.candidate import Candidate


@dataclass(frozen=True)
class Layout:
    """Another tool's columns. Those that it does not name are ignored."""

    origin: str
    """Where such a table's figures come from, for headings."""
    marker: str
    """A column that only this layout has."""
    columns: Mapping[str, str]
    """Our name for each of theirs."""
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By our column name: our spelling of each of their lower-case values."""
    constant: tuple[str, ...] = ()
    """Their columns that change the firmware but are no knob of ours, so that all rows must agree in them."""


@dataclass(frozen=True)
class Dialect:
    layouts: tuple[Layout, ...] = ()
    statuses: Mapping[str, Status] = field(default_factory=dict)
    """Further words for a failure."""
    groups: tuple[str, ...] = ()
    """The spelling of ITCM groups that the space does not have."""
    noise: Callable[[Candidate], float] = lambda _: 0.0003
    """The relative difference in cycles that counts as a tie."""
