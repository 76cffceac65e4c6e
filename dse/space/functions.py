"""From the function names that people write to the globs that match a linker's symbols."""

import re

MAX_FUNCTIONS = 10_000

_GLOB = re.compile(r"[\w.$*?\[\]!-]+", re.ASCII)
_SCOPED = re.compile(r"(\w+(<>)?)?(::\w+(<>)?)+", re.ASCII)


def linker_globs(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(names) > MAX_FUNCTIONS:
        raise ValueError(f"a list has at most {MAX_FUNCTIONS:,} functions")
    return tuple(dict.fromkeys(glob for name in names for glob in _globs(name.strip().removesuffix("()"))))


def _globs(name: str) -> list[str]:
    if _SCOPED.fullmatch(name):
        return _mangled(name.removeprefix("::").split("::"))
    if not _GLOB.fullmatch(name) or name.startswith("."):
        raise ValueError(f'"{name}" is not a function\'s name; write it like "fir", "fir_*" or "dsp::Fir::step"')
    # A compiler's clone, such as fir.constprop.0, goes with its function.
    return [name.partition(".")[0]]


def _mangled(parts: list[str]) -> list[str]:
    """Every overload and instance of a C++ name, as the Itanium ABI spells them. `L` marks a static function."""
    *scopes, last = (part.removesuffix("<>") for part in parts)
    own = f"{len(last)}{last}"
    if not scopes:
        return [f"_Z{own}*", f"_ZL{own}*"]
    scope = "".join(
        f"{len(name)}{name}{'' if name == part else 'I*E'}" for name, part in zip(scopes, parts, strict=False)
    )
    if last == scopes[-1]:
        return [f"_ZN{scope}C[1-5]*"]
    return [f"_ZN{scope}{own}[EIB]*", f"_ZNK{scope}{own}[EIB]*", f"_ZN{scope}L{own}[EIB]*"]
