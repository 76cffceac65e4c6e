"""The flags that a file is offered. None of them lets the compiler change a result."""

from dse.compiler.sources import Source

Flags = tuple[str, ...]

SMALL, FAST = "-Os", "-O2"
_UNSAFE_MATH = "-Ofast"

FURTHER_FOR_GCC: tuple[Flags, ...] = (
    ("-finline-limit=400",),
    ("-funroll-loops",),
    ("-fno-schedule-insns",),
    ("-frename-registers",),
    ("-ftracer",),
    ("-fno-tree-pre", "-fno-code-hoisting"),
    ("-fno-tree-ter",),
    ("-falign-loops=8", "-falign-functions=8"),
)
"""Those that reshape the code most come first. None changes arithmetic."""
FURTHER_FOR_CLANG: tuple[Flags, ...] = (
    ("-fno-unroll-loops",),
    ("-mllvm", "-inline-threshold=600"),
    ("-falign-loops=8", "-falign-functions=8"),
)

PROFILED: Flags = ("-fno-lto", "--param=profile-func-internal-id=1")
"""For counting and for using the counts. The link-time optimiser would take rare code for cold. GCC would otherwise
know a static function by the path of its file, which is another on the next machine."""
_READING: Flags = (
    *PROFILED,
    "-fprofile-partial-training",
    "-fprofile-correction",
    "-Wno-missing-profile",
    "-Wno-error=coverage-mismatch",
)
FEEDBACK: tuple[Flags, ...] = (("-fbranch-probabilities", *_READING), ("-fprofile-use", *_READING))
"""The first only lays out code and allots registers by the counts. The second also unrolls, peels and clones."""


def levels_for(source: Source) -> Flags:
    """Leaving -Ofast would change a file's arithmetic."""
    if source.level == _UNSAFE_MATH:
        return (source.level,)
    return (SMALL, FAST, "-O3", *["-Oz"] * source.is_clang)


def profiled_levels_for(source: Source) -> Flags:
    """At -Os, GCC makes next to no use of counts."""
    return tuple(level for level in levels_for(source) if level != SMALL)


def further_for(source: Source) -> tuple[Flags, ...]:
    return FURTHER_FOR_CLANG if source.is_clang else FURTHER_FOR_GCC
