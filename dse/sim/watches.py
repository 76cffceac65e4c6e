"""Pausing the core at chosen addresses, without touching the code."""

from collections.abc import Callable, Collection
from typing import Protocol

from dse.sim.core import PC
from dse.sim.host import Host


class Follower(Protocol):
    entries: Collection[int]

    def context_changed(self) -> None: ...

    def reset(self) -> None: ...


class Preemptible(Protocol):
    def interrupted(self) -> None: ...

    def resumed(self) -> None: ...


class Watches:
    """Actions for when the core comes to an address. Each must end its watch, move the PC or halt the core."""

    def __init__(self, chip: Host) -> None:
        self._chip = chip
        self._actions: dict[int, list[Callable[[], None]]] = {}
        self.followed: list[Follower] = []
        self.open_calls: list[Preemptible] = []
        self.stubs: list[tuple[int, Callable[[], None]]] = []

    def add(self, address: int, action: Callable[[], None], *, first: bool = False) -> None:
        actions = self._actions.setdefault(address, [])
        actions.insert(0 if first else len(actions), action)
        self._chip.timer.observer.watch(address)

    def remove(self, address: int, action: Callable[[], None]) -> None:
        self._actions[address].remove(action)
        self._chip.timer.observer.unwatch(address)

    def remove_stubs(self) -> None:
        while self.stubs:
            self.remove(*self.stubs.pop())

    def arrive(self, halted: Callable[[], bool]) -> None:
        """The core has paused before a watched address."""
        core, pc = self._chip.core, self._chip.core[PC]
        for action in list(self._actions[pc]):
            if core[PC] == pc and not halted():
                action()

    def context_changed(self) -> None:
        """An exception has been taken, or has returned."""
        for function in self.followed:
            function.context_changed()

    def interrupted(self) -> None:
        """An exception is about to be taken."""
        for call in self.open_calls:
            call.interrupted()

    def resumed(self) -> None:
        """The return from an exception is complete."""
        for call in self.open_calls:
            call.resumed()

    def reset(self) -> None:
        for function in self.followed:
            function.reset()
