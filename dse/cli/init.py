"""`dse init`."""

from pathlib import Path
from typing import Annotated

import typer

from dse import api


def init(
    elf: Annotated[
        Path | None, typer.Argument(metavar="[FILE.elf]", help="Your firmware. Default: the only one found.")
    ] = None,
    function: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Time this function's calls. Repeatable.")
    ] = None,
    compare: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A variable that must end as in the baseline. Repeatable.")
    ] = None,
    patch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a diff that adds the linker, start-up and build lines.")
    ] = None,
    build: Annotated[
        str | None, typer.Option(metavar="COMMAND", help='How you build, such as "make BOARD=nucleo app".')
    ] = None,
    check: Annotated[bool, typer.Option(help="Build once, and compare the result with the ELF.")] = True,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The new file, in the folder that you build from.")] = Path(
        "space.toml"
    ),
    chip: Annotated[
        str | None, typer.Option(metavar="NAME", help="A shipped chip or a pyOCD target. Default: told from the ELF.")
    ] = None,
    hse_mhz: Annotated[
        float | None,
        typer.Option(
            min=1, max=50, metavar="F", help="The crystal. Default: what fits SystemCoreClock, else the board's."
        ),
    ] = None,
    baud: Annotated[int, typer.Option(min=1, metavar="N", help="The serial port's rate.")] = 115_200,
    kem: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="A KEM with NIST's interface, or dse for ours. Repeatable.")
    ] = None,
    sign: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="A signature scheme with NIST's interface. Repeatable.")
    ] = None,
    shared: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Their hash code. Default: common/ near each. Repeatable.")
    ] = None,
    define: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A macro to build them with. Repeatable.")
    ] = None,
) -> None:
    """Write a space file for your own firmware, or for implementations of NIST's interface."""
    draft = api.init(
        elf,
        out=out,
        chip=chip,
        hse_mhz=hse_mhz,
        baud=baud,
        functions=function or (),
        compare=compare or (),
        patch=patch,
        build=build,
        check=check,
        kem=kem or (),
        sign=sign or (),
        shared=shared or (),
        defines=define or (),
    )
    print(draft.advice)
    raise typer.Exit(1 if getattr(draft, "failed", False) else 0)
