"""What the scheduler assumes of the Cortex-M7.

Sources: jnk0le's measurements (github.com/jnk0le/random, `pipeline cycle test/doc/cortex_m7.md`), LLVM's
`ARMScheduleM7.td`, and for stores the fit that
docs/internals/timing.md describes. Results of the early ALU are taken to come as late as any other, since their
forwarding depends on the slot.
"""

import re

from tools.kernels.instruction import Instruction, Kind, Stage

STORE_TO_LOAD_CYCLES = 5

# So many cycles after a store, a load from the same bank may wait. Published figures fit this reading best, and the
# scheduler keeps to it.
STORE_TAKES_BANK = (5,)
# Other readings, which it follows wherever that costs nothing. In the second a load from either bank waits.
STORE_MAY_TAKE_BANK = (1, 2, 4)
STORE_MAY_TAKE_BOTH_BANKS = (2,)

# Each unit takes one instruction a cycle.
UNITS = (
    {Kind.SHIFTED, Kind.FIELD},
    {Kind.DSP, Kind.FIELD},
    {Kind.MULTIPLY, Kind.STORE},
)

_SLOW_RESULT = re.compile(r"ldrs?[bh]|u?q.*|[su]sat.*|usad8")


def exclusive_cycles(instruction: Instruction) -> int:
    """For how many cycles it has the pipeline to itself; 0 if it can be paired."""
    if instruction.access and instruction.operation in ("ldrd", "strd", "ldm", "stm"):
        return (instruction.access.size + 7) // 8
    return int(instruction.kind is Kind.FPU_MOVE and len(instruction.operands) > 2)


def can_pair(older: Instruction, younger: Instruction) -> bool:
    """Whether two independent instructions can issue together, memory banks aside."""
    if exclusive_cycles(older) or exclusive_cycles(younger) or younger.kind in (Kind.DSP, Kind.FIELD):
        return False
    if older.kind is Kind.SHIFT and younger.kind is Kind.SHIFTED:
        return False
    return not any(older.kind in unit and younger.kind in unit for unit in UNITS)


def latency(producer: Instruction, name: str, consumer: Instruction, stage: Stage) -> int:
    """Cycles from the issue of `producer`, which writes `name`, to that of a consumer."""
    if producer.access and producer.access.step and name == producer.access.base:
        return 1
    cycles = 1 + max(exclusive_cycles(producer) - 1, 0)
    if producer.kind is Kind.MULTIPLY or _SLOW_RESULT.fullmatch(producer.operation):
        cycles += 1
    elif producer.kind is Kind.FPU_MOVE and re.fullmatch(r"s\d+", name):
        cycles += 2
    elif producer.kind is Kind.LOAD and stage is Stage.LATE:
        # The fast path from a word load reaches only the plain ALU.
        cycles += consumer.kind in (Kind.SHIFTED, Kind.FIELD, Kind.MULTIPLY)
    return max(cycles + stage.value, 0)
