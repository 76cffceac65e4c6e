"""What the long run of an export showed, and what it left open. Each is a sentence for the export's README."""

from dse.build.remarks import listed


def long_run(subject: str, *, count: int, benchmark: int, seconds: float, ending: str, budget: int) -> str:
    why = {
        "enough": "",
        "budget": f" That used up the budget of {budget:,} instructions.",
        "stopped": " The firmware goes no further in the simulator.",
        "fault": " There the baseline itself faults in the simulator, so nothing later was tried.",
    }[ending]
    return (
        f"It ran in the simulator with no fault, hang or stack overflow for {count:,} {subject}, "
        f"{count / benchmark:.3g} times the benchmark's {benchmark:,}, in {seconds:.3g} simulated seconds.{why}"
    )


def higher_peaks(subject: str, *, peaks: dict[str, list[float]]) -> str:
    each = (f"{metric} is {now:,.0f}, not {before:,.0f}" for metric, (now, before) in peaks.items())
    return f"That run had higher peaks than the benchmark, in cycles and bytes: {'; '.join(each)}."


def limits(subject: str, *, names: list[str]) -> str:
    return f"It keeps these limits, and `dse check` holds it to them: {', '.join(f'`{name}`' for name in names)}."


def same_answers(subject: str, *, names: list[str]) -> str:
    return f"Throughout, these equalled the baseline's: {listed(names)}."


def same_at_end(subject: str, *, names: list[str]) -> str:
    return f"These were checked only in a run as long as the benchmark: {listed(names)}."


def harness(subject: str) -> str:
    return "The harness checked the answers of every round."


def same_writes(subject: str, *, names: list[str], waits: int) -> str:
    kept = f" None of the {waits:,} delays between those writes got shorter." if waits else ""
    return f"It wrote to these peripherals what the baseline writes: {listed(names)}.{kept}"


def no_answers(subject: str) -> str:
    return 'Not proved: that it computes the right answers, as [run] has no "compare" or "expect".'


def unstable(subject: str, *, names: list[str]) -> str:
    return f"Not proved, since they depend on timing even in the baseline: {listed(names)}."


def waived(subject: str, *, names: list[str]) -> str:
    return f"Not proved, as run.may_differ says: the writes or delays of {listed(names)}."


def delays_not_run(subject: str, *, names: list[str]) -> str:
    return (
        f"Not proved: the length of the delay loops in {listed(names)}. "
        "Their code or their memory has changed, and the run did not time them."
    )


def not_run(subject: str, *, functions: int, of: int) -> str:
    return f"Not proved: anything in the {functions:,} of its {of:,} functions that the run never called."


def not_simulated(subject: str) -> str:
    return f"Not proved: that it runs. The simulator does not model the {subject}."


def baseline_fails(subject: str, *, cause: str) -> str:
    return f"Not proved: that it runs. The baseline itself fails in the simulator ({cause})."
