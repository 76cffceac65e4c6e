"""Which timed function changes each compared variable. Only at that function's calls is its value free of timing."""

from collections.abc import Collection, Mapping
from functools import partial

from dse.sim.calls import Observed
from dse.sim.chip import Chip
from dse.targets.answers.behaviour import Behaviour


class Writers:
    """A change belongs to the latest call that is open, or to one that has just returned and whose caller goes on."""

    entries: Collection[int] = ()

    def __init__(
        self,
        behaviour: Behaviour,
        chip: Chip,
        variables: Mapping[str, list[range]],
        functions: Mapping[str, Collection[int]],
    ) -> None:
        self._behaviour, self._chip, self._variables = behaviour, chip, variables
        self._contents: dict[str, list[bytes]] = {}
        self.reset()
        for function, entries in functions.items():
            Observed(chip, entries, partial(self._entered, function), partial(self._left, function))
        chip.watches.followed.append(self)

    def reset(self) -> None:
        self._open: list[str] = []
        self._returned: str | None = None

    def _entered(self, function: str) -> None:
        self._look()
        self._open.append(function)
        self._returned = None

    def _left(self, function: str) -> None:
        self._look()
        self._open.remove(function)
        self._returned = function

    def context_changed(self) -> None:
        if self._returned and self._open:
            self._look()
            self._returned = None

    def _look(self) -> None:
        writer = self._returned or next(reversed(self._open), None)
        for name, parts in self._variables.items():
            contents = [self._chip.memory.read(part.start, len(part)) for part in parts]
            if writer and contents != self._contents[name]:
                self._behaviour.writers[name].add(writer)
            self._contents[name] = contents
