"""`dse calibrate`."""

import json
from typing import Annotated

import typer

from dse import api
from dse.cli import options


def calibrate(
    space: options.SpaceName = api.DEFAULT_SPACE,
    settings: options.Settings = None,
    candidates: Annotated[
        int, typer.Option("--candidates", metavar="N", min=0, help="How many to compare; 0 runs only the kernels.")
    ] = 16,
    iterations: Annotated[int, typer.Option("--iterations", metavar="N", help="Timed rounds, on both sides.")] = 10,
    toolchain: options.Toolchain = None,
    probe: Annotated[
        str | None, typer.Option("--probe", metavar="ID", help="An ST-LINK's id, or virtual to rehearse.")
    ] = None,
    port: options.Port = None,
    as_json: options.Json = False,
) -> None:
    """Flash a board with small kernels and some candidates, and print the simulator's error on each."""
    from dse.calibrate import compare, present
    from dse.cli.progress import progress_bar
    from dse.space.load import load_space
    from dse.targets.board.target import BoardTarget
    from dse.targets.sim import SimTarget
    from dse.targets.target import TargetOptions

    loaded = load_space(space)
    with (
        SimTarget(loaded, TargetOptions("sim", toolchain, iterations)) as simulator,
        BoardTarget(loaded, TargetOptions("board", toolchain, iterations, probe=probe, port=port)) as board,
        progress_bar("calibrate") as progress,
    ):
        result = compare.calibrate(simulator, board, settings or (), candidates, progress)
    if as_json:
        print(json.dumps(present.to_json(result), indent=2))
    else:
        for line in present.lines(result):
            print(line.rstrip())
    raise typer.Exit(1 if any(each.problem for each in result.candidates) else 0)
