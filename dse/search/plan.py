"""How a search is to spend its trials."""

from dataclasses import dataclass

from dse.errors import InputError, suggest
from dse.search.engine import SAMPLERS

MAX_TRIALS = 100_000


@dataclass(frozen=True)
class Plan:
    trials: int | None = None
    """The study's total of candidates per scenario; None stops when the front has stopped moving."""
    seed: int = 0
    sampler: str = "guided"

    def __post_init__(self) -> None:
        if self.sampler not in SAMPLERS:
            raise InputError(f'--sampler: no sampler "{self.sampler}"; {suggest(self.sampler, SAMPLERS)}')
        if self.trials is not None and not 1 <= self.trials <= MAX_TRIALS:
            raise InputError(f"--trials must be from 1 to {MAX_TRIALS:,}")
        if not 0 <= self.seed < 2**31:
            raise InputError(f"--seed must be from 0 to {2**31 - 1:,}")
