"""What the command line does, as plain functions.

Imports wait until a function runs, so that `import dse` and `dse --help` stay quick.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from dse.errors import InputError, suggest

if TYPE_CHECKING:
    from dse.search.campaign import Progress
    from dse.study.front import Ranking
    from dse.study.record import Record
    from dse.study.study import Study
    from dse.targets.target import Target, TargetOptions

DEFAULT_SPACE = "mlkem"
TARGETS = ("sim", "board", "replay")


def open_target(space: str | Path, options: TargetOptions) -> Target:
    """The target that the options name, for a space given by its path or shipped name. Use it in a `with`."""
    from dse.space.load import load_space

    loaded = load_space(space)
    kind, _, table = options.target.partition(":")
    kind = kind.lower()
    if kind not in TARGETS or (table and kind != "replay"):
        raise InputError(f'--target: no target "{options.target}"; {suggest(kind, TARGETS)}')
    if kind != "board" and (options.probe or options.port):
        raise InputError("--probe and --port need --target board")
    if kind == "replay":
        from dse.paper.published import published_table
        from dse.targets.replay.target import ReplayTarget, read_table

        return ReplayTarget(loaded, read_table(Path(table)) if table else published_table())
    if kind == "board":
        from dse.targets.board.target import BoardTarget

        return BoardTarget(loaded, options)
    from dse.targets.sim import SimTarget

    return SimTarget(loaded, options)


def measure(
    space: str | Path = DEFAULT_SPACE,
    *,
    settings: Sequence[str] = (),
    mix: str | None = None,
    target: str = "sim",
    toolchain: str | None = None,
    iterations: int | None = None,
    probe: str | None = None,
    port: str | None = None,
) -> Record:
    """Build, check and measure one candidate. Knobs that `settings` does not set take their baseline value."""
    from dse.search.single import measure_one
    from dse.targets.target import TargetOptions

    with open_target(space, TargetOptions(target, toolchain, iterations, probe=probe, port=port)) as opened:
        return measure_one(opened, settings, mix)


def search(
    space: str | Path = DEFAULT_SPACE,
    objective: str | None = None,
    *,
    study: str | Path | None = None,
    trials: int | None = None,
    seed: int = 0,
    settings: Sequence[str] = (),
    limits: Sequence[str] = (),
    mix: str | None = None,
    sampler: str = "guided",
    target: str = "sim",
    screen: str | None = None,
    storage: str | None = None,
    toolchain: str | None = None,
    iterations: int | None = None,
    workers: int | None = None,
    probe: str | None = None,
    port: str | None = None,
    yes: bool = False,
    progress: Progress | None = None,
) -> Ranking:
    """Search a space, or resume a search, and return its fronts. The arguments are those of `dse search`."""
    raise NotImplementedError


def open_study(folder: str | Path, storage: str | None = None) -> Study:
    """Read a study. Its `rank` method gives fronts."""
    from dse.study import folder as folders

    return folders.open_study(folder, storage)
