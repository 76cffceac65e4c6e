"""`dse simulate`: run any image on the simulated chip."""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from dse.errors import DseError, InputError, suggest

MAX_INPUT_BYTES = 16 << 20

_HINTS = {"baud": " (--baud 0 accepts any setting)", "pll": " (--hse-mhz sets the external clock)"}
_log = logging.getLogger(__name__)


def simulate(
    file: Annotated[Path, typer.Argument(help="An ELF image for the STM32F767.", show_default=False)],
    send: Annotated[
        list[str] | None, typer.Option(help="A line to send when the firmware waits for input. Repeatable.")
    ] = None,
    input_file: Annotated[
        typer.FileBinaryRead | None, typer.Option("--input", help="A file to send after those; - is stdin.")
    ] = None,
    until: Annotated[str | None, typer.Option(help="Stop once the firmware has printed this text.")] = None,
    seconds: Annotated[float, typer.Option(help="The limit, in simulated seconds.")] = 10,
    instructions: Annotated[int | None, typer.Option(min=1, help="A limit in instructions.")] = None,
    uart: Annotated[str | None, typer.Option(help="The host's port. Default: the first one used.")] = None,
    baud: Annotated[int, typer.Option(min=0, help="The host's baud rate; 0 accepts any.")] = 115_200,
    hse_mhz: Annotated[float, typer.Option(help="The board's external clock.")] = 8,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Seeds the RNG peripheral.")] = 0,
) -> None:
    """Run an image until it idles, faults or hits a limit. Its serial output goes to stdout."""
    from dse.sim import Board, Machine
    from dse.sim.elf import function_at
    from dse.sim.peripherals.usart import SERIAL_PORTS
    from dse.sim.session import Ending, run_to_end

    ports = [port.name for port in SERIAL_PORTS]
    if uart and uart.upper() not in ports:
        raise InputError(f'--uart: no port "{uart}"; {suggest(uart, ports)}')
    if not seconds > 0:
        raise InputError(f"--seconds must be above 0, not {seconds:g}")
    if not 1 <= hse_mhz <= 50:
        raise InputError(f"--hse-mhz must be from 1 to 50, not {hse_mhz:g}")
    board = Board(hse_hz=round(hse_mhz * 1e6), baud=baud or None, uart=uart.upper() if uart else None)
    machine = Machine(seed=seed, board=board)
    machine.load_elf(file)
    machine.uart_write("".join(f"{line}\n" for line in send or []).encode(errors="surrogateescape"))
    if input_file:
        if len(data := input_file.read(MAX_INPUT_BYTES + 1)) > MAX_INPUT_BYTES:
            raise InputError(f"--input: {input_file.name} is over the limit of {MAX_INPUT_BYTES >> 20} MiB")
        machine.uart_write(data)

    ending = run_to_end(
        machine, _show, seconds, instructions, until.encode(errors="surrogateescape") if until else None
    )

    for note in machine.notes:
        _log.warning(note)
    pc = machine.fault.pc if machine.fault else machine.pc
    function = function_at(file, pc)
    place = f"in {function} ({pc:#010x})" if function else f"at {pc:#010x}"
    spent = f"{machine.instructions:,} instructions, {machine.cycles:,} cycles, {machine.seconds:.6f} s"
    summary = f"{place}, after {spent} (simulated)"
    if machine.fault:
        fault = machine.fault
        raise DseError(f"{fault.kind}: {fault.detail}{_HINTS.get(fault.kind, '')}; {summary}")
    if ending is Ending.LIMIT:
        raise DseError(f"still running at the limit (--seconds, --instructions); {summary}")
    if until and ending is not Ending.PRINTED:
        raise DseError(f'{ending.value} without printing "{until}"; {summary}')
    _log.info(f"{ending.value} {summary}")


def _show(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
