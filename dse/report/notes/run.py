"""Notes on how far the figures of a run can be trusted."""

from dse.build.lookup import KEEP_ADVICE
from dse.targets.trust import DATA_CAVEAT


def also_inlined(subject: str, *, hosts: list[str]) -> str:
    return f"{subject} is also inlined into {', '.join(hosts)}, and those calls are not timed; {KEEP_ADVICE}"


def start_inlined(subject: str) -> str:
    return f"the start of {subject} is inlined into its callers, and is not timed there; {KEEP_ADVICE}"


def shared_code(subject: str, *, others: list[str]) -> str:
    names = ", ".join(others[:5])
    return f"{subject} shares its code with {names}, whose calls are timed too; -fno-ipa-icf keeps twins apart"


def few_cycles(subject: str, *, cycles: float, printed: bool) -> str:
    cause = (
        "moved the work out of the timed stretch, or dropped it; see DSE_KEEP in dse_timing.h"
        if printed
        else "moved its work elsewhere, or it returned at once"
    )
    return f"warning: {subject} took only {cycles:g} cycles, so the compiler may have {cause}"


def read_as_decimal(subject: str, *, count: str) -> str:
    return f"the {count} of {subject} was read as a decimal; if its dot separates thousands, print none"


def stand_in(subject: str, *, assumed: list[str]) -> str:
    return f"{subject} {' and '.join(assumed)}, so its cycles leave out the time that the real hardware takes"


def overlapping_calls(subject: str) -> str:
    return f"a handler or another task also calls {subject} while it runs, and those calls are no samples"


def stack_meets_heap(subject: str) -> str:
    return "warning: the stack and the heap reach into each other"


def unchecked_rules(subject: str, *, shares: dict[str, float], paths: list[str]) -> str:
    amounts = ", ".join(f"{100 * share:.0f} % of {name}" for name, share in shares.items())
    return f"{amounts} comes from timing rules that no board figure checks: {', '.join(paths)}"


def resolution(subject: str, *, resolution: float, paths: list[str]) -> str:
    return f"differences under {100 * resolution:.1f} % are within the timing model's error on: {'; '.join(paths)}"


def unchecked_data_gain(subject: str) -> str:
    return f"the gain from data in DTCM is {DATA_CAVEAT}"


def counter_may_wrap(subject: str, *, seconds: float) -> str:
    return f'it was silent for {seconds:.0f} s, in which CYCCNT may wrap; "clock" lets dse check'


def own_clocks(subject: str, *, clocks: list[float]) -> str:
    return f"{_runs_at(subject, clocks)}, and each cycle counts at its own clock"


def assumed_clock(subject: str, *, assumed: float, busiest: float) -> str:
    return f"{subject} is taken to run at {assumed:g} MHz, but most of the run was at {busiest:g}"


def other_clock(subject: str, *, stated: float, clocks: list[float]) -> str:
    """Without a subject, it is of the whole run."""
    seen = _runs_at(subject, clocks) if subject else f"the core ended the run at {clocks[0]:g} MHz"
    return f'"latency" assumes {stated:g} MHz, as "clock" says, but {seen}'


def setup_flaw(subject: str, *, cure: str, gain: float) -> str:
    return f"chip set-up: {subject}; re-timing expects {gain:.0%} fewer cycles from {cure}"


def setup_flaws(subject: str, *, gain: float) -> str:
    return f"chip set-up: these memory settings together save {gain:.0%}; mend them before a search"


def slower_later(subject: str, *, samples: int, calls: int) -> str:
    return (
        f"{subject} had slower calls after its {samples:,} samples: its maximum is the worst of all {calls:,}, "
        "and its mean may be too low; raise samples in [run]"
    )


def other_rate(subject: str, *, stated: float, seen: float) -> str:
    return f"{subject} was called {seen:,.12g} times a second, but load counts its rate of {stated:,.12g}"


def over_seeds(subject: str, *, seeds: int, error: float) -> str:
    return f"{subject} depends on random bytes: its mean over {seeds:,} seeds is known to {error:.1%} either way"


def _runs_at(operation: str, clocks: list[float]) -> str:
    return f"{operation} runs at {' and '.join(f'{mhz:g}' for mhz in clocks)} MHz"
