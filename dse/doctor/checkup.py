"""All the checks, in order."""

from collections.abc import Iterator
from pathlib import Path

from dse.doctor.bringup import bring_up
from dse.doctor.finding import Finding
from dse.doctor.host import check_host
from dse.doctor.probes import check_probes
from dse.errors import InputError
from dse.space.load import load_space
from dse.targets.board.target import BoardTarget
from dse.targets.target import TargetOptions

ITERATIONS = 4


def check_up(
    space: str | Path,
    target: str = "sim",
    toolchain: str | None = None,
    probe: str | None = None,
    port: str | None = None,
) -> Iterator[Finding]:
    """Each finding as soon as it is known. Only the target `board` touches a board, with the space's firmware."""
    loaded = load_space(space)
    if target.lower() == "sim":
        if probe or port:
            raise InputError("--probe and --port need --target board")
        yield from check_host()
        yield from check_probes(loaded.device.probe)
        return
    if target.lower() != "board":
        raise InputError("--target: doctor takes sim or board")
    with BoardTarget(loaded, TargetOptions("board", toolchain, ITERATIONS, probe=probe, port=port)) as board:
        yield from check_board(board)


def check_board(board: BoardTarget) -> Iterator[Finding]:
    yield from check_host()
    if not board.rehearsal:
        yield from check_probes(board.chip.probe)
    yield Finding("source", "ok", f"{board.space.name}, built by {board.setup.toolchain}, {board.setup.label}")
    yield from bring_up(board)
