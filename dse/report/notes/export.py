"""What an export established, and what its figures need. Each is a sentence for its README."""


def built(subject: str, *, variables: list[str], unpinned: bool) -> str:
    environment = f"a clean environment with {', '.join(variables)}" if variables else "a clean environment"
    attributes = ", as if the attributes had been changed as listed below" if unpinned else ""
    return (
        f"These files, with the command below, build the measured bytes from an empty folder in {environment}"
        f"{attributes}. Each .bin and .hex that this makes of the image, and each other file that holds it in one "
        "piece, has the sections for the fast memories."
    )


def linked(subject: str) -> str:
    return "The benchmark, linked with these fragments, has the measured bytes."


def example_built(subject: str) -> str:
    return f"The example builds with the command below and {subject}, which built the measured image."


def known_answers(subject: str, *, operations: list[str]) -> str:
    return f"The measured image gives the known answers of {subject} for {', '.join(operations)}."


def constant_time(subject: str, *, operations: list[str], secrets: int, public: str) -> str:
    return (
        f"In the measured image, no branch, address or division of {', '.join(operations)} differed between {secrets} "
        f"secrets. That is a test, and no proof of constant time. {public}"
    )


def unknown_scheme(subject: str) -> str:
    return "Not proved: a standard's known answers, and constant time. dse has those checks for ML-KEM and ML-DSA."


def audited(subject: str) -> str:
    return (
        "Against the baseline's image, all code was read, whether it ran or not. Nothing that untimed code needs has "
        "left a fast memory, no flash routine newly reaches into flash, no variable has gone where a bus master in use "
        "cannot follow it, nothing lies on a stack, a heap or a fixed address, and no header has moved."
    )


def allowed(subject: str, *, names: list[str]) -> str:
    return f'Not proved: that it is safe to move what "allow" and "may_leave" name ({", ".join(names)}).'


def outside_image(subject: str) -> str:
    return (
        "Not proved: what only another program relies on, such as a bootloader or a second core; how deep a "
        "recursion goes; and the time that code outside the timed operations takes."
    )


def set_up(
    subject: str,
    *,
    mhz: float | None,
    icache: bool,
    dcache: bool,
    wait_states: int | None,
    art: bool | None,
    prefetch: bool | None,
) -> str:
    parts = [
        f"the core at {mhz:g} MHz" if mhz else "",
        f"{wait_states} wait states of flash" if wait_states is not None else "",
        "the instruction cache on (SCB_EnableICache)" if icache else "the instruction cache off",
        "the data cache on (SCB_EnableDCache)" if dcache else "the data cache off",
        *(f"{name} {'on' if on else 'off'}" for name, on in (("ART", art), ("prefetch", prefetch)) if on is not None),
    ]
    return f"The figures hold only for the benchmark's set-up: {', '.join(filter(None, parts))}."
