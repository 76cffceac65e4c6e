"""The arguments and options that several commands share."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

SpaceName = Annotated[
    str, Argument(metavar="SPACE", help="A space file, or a shipped name: mlkem, mlkem_h743, provisioned or paper.")
]
StudyFolder = Annotated[Path, Argument(metavar="DIR", help="A study's folder.")]

Objective = Annotated[
    str | None, Option("--objective", metavar="A,B", help="The metrics to minimise, such as latency,ram.")
]
Settings = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="NAME=VALUE",
        help="Pin a knob, or narrow it with NAME=A,B. itcm=a+b names an overlay.",
    ),
]
Limits = Annotated[list[str] | None, Option("--limit", metavar="LIMIT", help='A bound, such as "aux<=64".')]
Mix = Annotated[
    str | None,
    Option("--mix", metavar="OP=N,...", help="Weights of the operations; those not named weigh 0."),
]
Power = Annotated[
    str | None,
    Option("--power", metavar="KEY=N,...|FILE", help="Keys of the [power] table, for energy; or a TOML file of them."),
]
Study = Annotated[
    Path | None, Option("--study", metavar="DIR", help="Where results go. Default: studies/SPACE-TARGET.")
]
Storage = Annotated[
    str | None,
    Option("--storage", metavar="URL", envvar="DSE_STORAGE", help="A shared study's PostgreSQL URL."),
]
Renew = Annotated[
    bool, Option("--renew", help="Go on in a study whose sources, toolchain or timing model have changed.")
]
Json = Annotated[bool, Option("--json", help="Print only JSON on stdout.")]

Target = Annotated[str, Option("--target", metavar="TARGET", help="sim, board, build, replay or replay:FILE.csv.")]
Toolchain = Annotated[
    str | None, Option("--toolchain", metavar="gcc|zig", help="Default: gcc if it is on PATH, otherwise zig.")
]
Iterations = Annotated[
    int | None,
    Option("--iterations", metavar="N", help="Timed rounds. Default: 4 simulated, 100 on a board."),
]
Workers = Annotated[int | None, Option("--workers", metavar="N", min=1, help="Processes. Default: one per core.")]
Probe = Annotated[
    str | None,
    Option("--probe", metavar="ID", help="An ST-LINK's id; all for every board; virtual to rehearse."),
]
Port = Annotated[str | None, Option("--port", metavar="PORT", help="The board's serial port. Default: the probe's.")]
Yes = Annotated[bool, Option("--yes", help="Agree to use more than a tenth of the flash's life.")]


def command_line(arguments: Sequence[str]) -> str:
    """The command as typed, to keep in a study. It leaves out --storage, which may hold a password."""
    pairs = zip(["", *arguments], arguments, strict=False)
    kept = [word for before, word in pairs if before != "--storage" and not word.startswith("--storage")]
    return shlex.join(["dse", *kept])
