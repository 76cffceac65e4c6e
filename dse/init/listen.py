"""Running an unknown image in the simulator, to learn how a space should run it."""

import math
import re
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from dse.build.image import Image
from dse.build.lookup import KEEP_ADVICE
from dse.init.guess import Heard, guess, guess_for_calls
from dse.init.rates import steady_rates
from dse.sim.firmware import StandIns
from dse.sim.peripherals.serial import BAUD_TOLERANCE
from dse.sim.remedy import has_given_up
from dse.sim.session import Ending
from dse.sim.survey import CALLS, Survey, survey
from dse.sim.timing import DEFAULT_CONSTANTS
from dse.sim.triggers import advice_on_interrupts
from dse.space.chip import Chip
from dse.space.tables import Run
from dse.targets.answers import disturb
from dse.targets.calls import FEWEST_CALLS
from dse.targets.log_lines import without_colours
from dse.targets.sim_link import BUDGET

_INSTRUCTIONS, _LINE_LENGTH = 100_000_000, 200
_OTHER_GUESS = 0.9
_RATES = (
    *(300 << n for n in range(8)),
    *(14_400 << n for n in range(8)),
    *(250_000 * n for n in (1, 2, 4, 6, 8, 12, 16)),
)


def listen(image: Image, chip: Chip, functions: Sequence[str]) -> Heard:
    """With `functions`, their calls are the samples, and the output only shows whether the answer is right."""

    run = partial(survey, image, functions, chip=chip, instructions=_INSTRUCTIONS)
    first = run()
    other_guesses = StandIns(interrupts={name: hz * _OTHER_GUESS for name, hz in first.stand_ins.interrupts.items()})
    run_slower = cache(partial(run, constants=disturb.slower(DEFAULT_CONSTANTS), given=first.stand_ins | other_guesses))
    lines = _lines(first)
    has_figures = any(character.isdigit() for line in lines for character in line)
    slower = _lines(run_slower()) if has_figures else list(lines)
    if first.ending is Ending.LIMIT:  # The run on the slower chip may have been cut off earlier.
        slower += lines[len(slower) :]
    work = None if first.work_start is None else len(_split(first.output[: first.work_start])) - 1
    stopped = first.ending is not Ending.LIMIT
    if functions:
        ends_well = stopped and not first.firmware.machine.fault and not has_given_up(first.firmware)
        heard = guess_for_calls(min(map(len, first.calls.values())), ends_well, lines, slower, work)
        heard = replace(heard, story=_calls_story(first), timeout=_timeout(first))
        if not stopped:
            rates, mhz = steady_rates(first, run_slower), first.firmware.machine.clock_hz / 1e6
            heard = replace(
                heard, rates=rates, clock_mhz=mhz, samples=None if _can_run_on(first, rates) else heard.samples
            )
    else:
        heard = guess(lines, not stopped, slower, work)
        if first.ending is Ending.FAULT or (stopped and not heard.operations):
            heard = replace(heard, story=f"{heard.story}. It {first.story}")
    channel = first.channel if heard.operations or heard.expect else "uart"
    baud = _standard_rate(first.firmware.machine.chip.line.baud)
    return replace(heard, channel=channel, stand_ins=tuple(first.stand_ins.lines()), tcm=first.tcm, baud=baud)


def _can_run_on(run: Survey, rates: Mapping[str, float]) -> bool:
    """Whether the least that a run takes without `samples` is cheap enough."""
    is_cheap = FEWEST_CALLS * run.work_per_round <= BUDGET and all(len(own) == CALLS for own in run.calls.values())
    return is_cheap or bool(rates and all(run.calls.values()))


def _standard_rate(baud: float | None) -> int | None:
    """A divider seldom gives the very rate that was meant."""
    if baud is None:
        return None
    nearest = min(_RATES, key=lambda rate: abs(baud / rate - 1))
    return nearest if abs(baud / nearest - 1) <= BAUD_TOLERANCE else round(baud)


def _lines(run: Survey) -> list[str]:
    *whole, unfinished = _split(run.output)
    return whole if run.ending in (Ending.LIMIT, Ending.FAULT) or not unfinished else [*whole, unfinished]


def _split(output: bytes) -> list[str]:
    """The lines that are not blank, and last what follows them, if only nothing."""
    text = without_colours(output.decode(errors="replace"))
    *whole, unfinished = (line.strip()[:_LINE_LENGTH] for line in re.split(r"[\r\n]", text))
    return [*filter(None, whole), unfinished]


def _calls_story(run: Survey) -> str:
    if silent := [name for name, cycles in run.calls.items() if not cycles]:
        advice = advice_on_interrupts(run.firmware, silent[0], run.triggers)
        advice = advice or f"If the compiler inlined the calls, {KEEP_ADVICE}"
        return f"warning: no call of {', '.join(silent)} returned. The firmware {run.story}. {advice}"
    calls = [
        f"{name} took {statistics.median(cycles):,.0f} cycles ({len(cycles)} call{'s' * (len(cycles) > 1)})"
        for name, cycles in run.calls.items()
    ]
    return ", ".join(calls) + (f". Then it {run.story}" if run.ending is Ending.FAULT else "")


def _timeout(run: Survey) -> int | None:
    """Only if the default would leave a slower candidate too little room."""
    needed = math.ceil(3 * run.longest_gap)
    return needed if needed > Run.model_fields["timeout"].default else None
