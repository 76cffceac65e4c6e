"""Why a search ended."""


def settled(_: str, *, precision: float) -> str:
    return f"settled: more trials are not expected to move the front by {100 * precision:.2g}%"


def spent(_: str, *, trials: int, twins: bool) -> str:
    return (
        f"the study holds {trials} trials{' (equal images count once)' if twins else ''}; a larger --trials extends it"
    )


def capped(_: str, *, trials: int) -> str:
    return f"reached {trials} trials, the most without --trials"


def all_tried(_: str, *, placed: bool) -> str:
    return (
        "every setting of the knobs was tried, and the likeliest of the rest" if placed else "every candidate was tried"
    )


def nothing_new(_: str) -> str:
    return "no further candidate was found that is allowed and builds a new image"


def nothing_works(_: str) -> str:
    return "no candidate worked"


def nothing_fits(_: str) -> str:
    return "no candidate is left that could meet the limits"


def no_candidate(_: str) -> str:
    return "there is no candidate to try"


def confirmed(_: str, *, measured: int, simulated: int) -> str:
    others = "; no other is near enough to the front to win" if measured < simulated else ""
    return f"measured {measured} of {simulated} simulated candidates{others}"


def unconfirmed(_: str, *, measured: int, simulated: int, gain: float) -> str:
    done = f"measured {measured} of {simulated} simulated candidates, the most allowed"
    return f"{done}; another is expected to gain {gain:.2%}"
