"""Notes on the flags of single files, and on profile feedback."""


def unchecked(file: str) -> str:
    return f'[compiler] is not searched, since nothing checks the answers; give "expect" or "compare" in {file}'


def unreached(_: str) -> str:
    return (
        "[compiler] is not searched, since no source can be given flags: that needs Make or CMake on Linux or macOS, "
        "GCC or Clang, and a command with -c for each source"
    )


def not_tuned(_: str, *, cause: str) -> str:
    return f"[compiler] is searched no further: {cause}"


def no_feedback(_: str, *, cause: str) -> str:
    return f"profile feedback is left out: {cause}"


def trained_on(_: str, *, calls: int) -> str:
    return (
        f"its profile comes from the first {calls:,} of the calls that are measured, since the firmware makes no "
        "others; it may gain less on other inputs"
    )


def stale_profile(_: str, *, functions: list[str], command: str) -> str:
    where = f", in {', '.join(functions[:4])}" if functions else ""
    return f"its profile no longer matches the source{where}; renew it with: {command}, and export again"
