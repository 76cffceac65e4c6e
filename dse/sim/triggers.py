"""Finds the interrupts that lead to a function which is never called, by raising each in a fresh run."""

from collections.abc import Iterator, Sequence

from dse.build.lookup import entries_of, is_error_handler
from dse.sim.firmware import Firmware, StandIns
from dse.sim.machine import Stop

GUESSED_HZ = 1000
_MOST_TRIED = 12
_SLICE_INSTRUCTIONS = 50_000
_SECONDS, _INSTRUCTIONS = 0.3, 5_000_000
"""For which an interrupt is raised. A handler may wake a task only once it has filled a block."""


def leading_to(firmware: Firmware, function: str) -> list[str]:
    """Of the interrupts that this run enabled and never took, as `[sim] interrupts` names them."""
    nvic = firmware.machine.chip.nvic
    idle = {irq: address for irq, address in nvic.enabled_handlers().items() if irq not in nvic.taken}
    names = [name for irq in idle if (name := handler_name(firmware, irq))]
    return [name for name in names[:_MOST_TRIED] if _calls(firmware, name, function)]


def unpaced(firmware: Firmware) -> Iterator[str]:
    """The handlers of circular DMA transfers that ran at the simulator's nominal rate."""
    irqs = sorted(firmware.machine.chip.nvic.guessed)
    return filter(None, (handler_name(firmware, irq) for irq in irqs))


def handler_name(firmware: Firmware, irq: int) -> str:
    """Empty unless it is enabled and has a handler of its own, or a dispatcher."""
    handlers = firmware.machine.chip.nvic.enabled_handlers()
    function = firmware.history.function_at(handlers[irq]) if irq in handlers else None
    if not function or is_error_handler(function.name):
        return ""
    return function.base_name if [*handlers.values()].count(handlers[irq]) == 1 else f"IRQ{irq}"


def advice_on_interrupts(firmware: Firmware, function: str, names: Sequence[str]) -> str:
    """A clause for a run in which `function` was never called. `names` are from `leading_to`."""
    if names:
        (line,) = StandIns(interrupts={**firmware.stand_ins.interrupts, names[0]: GUESSED_HZ}).lines()
        return (
            f"{' or '.join(names)} leads to it, and nothing raises that; add this to the space file, with the real "
            f"rate in Hz: [sim] {line}"
        )
    from dse.safety.program import program_of, reached  # It needs numpy, which is slow to import.

    program, entries = program_of(firmware.machine.chip.spec, firmware.image), entries_of(firmware.image, function)
    enabled = firmware.machine.chip.nvic.enabled_handlers().values()
    callers = sorted(
        handler.base_name
        for handler in program.handlers
        if handler.address not in enabled and any(f.address in entries for f in reached([handler], program.callees))
    )
    return f"{' or '.join(callers)} leads to it, but the firmware has not enabled that interrupt" if callers else ""


def _calls(firmware: Firmware, handler: str, function: str) -> bool:
    trial, first = firmware.again(StandIns(interrupts={handler: GUESSED_HZ})), firmware.machine
    machine, nvic = trial.machine, trial.machine.chip.nvic
    wanted = [f for at in entries_of(trial.image, function) if (f := trial.history.function_at(at))]
    seconds, instructions = first.seconds + _SECONDS, first.instructions + _INSTRUCTIONS
    while machine.seconds < seconds and machine.instructions < instructions:
        stop = machine.run(_SLICE_INSTRUCTIONS)
        if any(trial.history.was_called(each) or each.address in nvic.handlers_run for each in wanted):
            return True
        if stop is not Stop.SLICE:
            break
        if len(nvic.paced) > len(firmware.machine.chip.nvic.paced):
            seconds = min(seconds, machine.seconds + _SECONDS)
            instructions = min(instructions, machine.instructions + _INSTRUCTIONS)
    return False
