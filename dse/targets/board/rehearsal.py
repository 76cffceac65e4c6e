"""`--probe virtual`: simulated boards in place of real ones. The simulator is imported only when it is asked for."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from dse.errors import InputError
from dse.space.space import Space
from dse.targets.board.discovery import ALL
from dse.targets.board.world import VirtualWorld, World
from dse.targets.target import TargetOptions

if TYPE_CHECKING:
    from dse.targets.virtual import VirtualBoard

VIRTUAL = "virtual"
MAX_BOARDS = 8
_PROGRAMMABLE = ("stm32f7_flash", "stm32h7_flash")


def is_virtual(probe: str | None) -> bool:
    return (probe or "").partition(":")[0].strip().lower() == VIRTUAL


class Rehearsal:
    probe_kind = "stlink"
    """The only kind of probe that virtual boards hide, so the only kind that may be looked for."""

    def __init__(self, space: Space, options: TargetOptions, boards: Sequence["VirtualBoard"] = ()) -> None:
        from dse.sim.timing import model_version

        self.probe = ALL if is_virtual(options.probe) else options.probe
        if not boards:
            space.require_simulated("--probe virtual")
            if not any(block.model in _PROGRAMMABLE for block in space.device.peripherals.values()):
                raise InputError(f"--probe virtual: the simulator cannot program the flash of the {space.chip}")
            if options.port:
                raise InputError("--port: a virtual board has its own port")
            boards = [_board_for(space, f"VIRTUAL{number}") for number in range(_count(options.probe or ""))]
        self._boards = boards
        self.model = "+".join(sorted({model_version(board.constants) for board in boards}))

    @contextmanager
    def plugged_in(self) -> Iterator[dict[str, World]]:
        """Gives each board's world, by its probe's id."""
        from dse.targets.virtual import plugged_in

        with ExitStack() as stack:
            for board in self._boards:
                stack.enter_context(plugged_in(board))
            yield {board.serial_number: VirtualWorld(board) for board in self._boards}


def _board_for(space: Space, name: str) -> "VirtualBoard":
    """Wired as the space says, like the chip of `--target sim`."""
    from dse.sim.firmware import StandIns
    from dse.targets.sim_run import board_of
    from dse.targets.virtual import VirtualBoard

    board = VirtualBoard(name, space.run.seed, chip=space.device)
    board.machine.chip.board = replace(board_of(space), unique_id=board.unique_id)
    board.stand_ins = StandIns.of_space(space)
    return board


def _count(probe: str) -> int:
    count = probe.partition(":")[2].strip() or "1"
    if count not in map(str, range(1, MAX_BOARDS + 1)):
        raise InputError(f"--probe: virtual:N takes a number of boards from 1 to {MAX_BOARDS}")
    return int(count)
