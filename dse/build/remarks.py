"""What is worth knowing about a placement that works."""

from collections.abc import Collection, Iterable, Iterator

from dse.build.demangle import demangled
from dse.build.dtcm import placed_data, wanted_data
from dse.build.image import Image, Symbol
from dse.build.itcm import absent, has_any, pinned
from dse.notes import Note
from dse.space.candidate import FILES, Candidate
from dse.space.functions import written_name
from dse.space.space import Space, matches
from dse.space.tables import CURRENT

_MAX_LISTED = 12


def remarks(space: Space, candidate: Candidate, image: Image) -> Iterator[Note]:
    yield from _stale_names(space, candidate, image)
    if held := pinned(image):
        yield Note("image.pinned", names=held)
    if dropped := sorted(set(image.freed) - {f.base_name for f in image.functions if f.in_itcm}):
        yield Note("image.unpinned", names=dropped)
    for function in (function for function in image.functions if function.in_itcm):
        if function.address == 0:
            yield Note("image.at_null", function.name)
        if target := _jumps_out_to(image, function):
            yield Note("image.only_a_jump", function.name, target=target)


def data_remarks(space: Space, candidate: Candidate, image: Image) -> Iterator[Note]:
    data, names = space.data_of(candidate), {symbol.base_name for symbol in image.objects}
    wanted = wanted_data(space, data)
    # What counts as `aux` comes and goes with the knobs.
    if gone := [name for name in _unmatched(names, wanted) if not matches(name, space.memory.aux)]:
        yield Note("image.absent_data", names=gone)
    if unguarded := _unmatched(names, space.dtcm.never):
        yield Note("image.absent_never_data", names=unguarded)
    held = (name for name in placed_data(space, image) if matches(name, space.dtcm.current))
    if kept := sorted(name for name in held if not matches(name, wanted)):
        yield Note("image.pinned_data", names=kept)
    if image.pushed_out:
        yield Note("image.pushed_out", names=[symbol.name for symbol in image.pushed_out])
    if lost := [name for name in candidate.order if name not in image.names]:
        yield Note("image.absent_ordered", names=lost)


def _unmatched(names: Collection[str], globs: Iterable[str]) -> list[str]:
    found: dict[str, bool] = {}
    for glob in globs:
        is_there = glob in names or any(matches(name, [glob]) for name in names)
        found[written_name(glob)] = found.get(written_name(glob), False) or is_there
    return [name for name, is_there in found.items() if not is_there]


def listed(names: Collection[str]) -> str:
    """For a message: as their source spells them, and not too many."""
    shown = list(dict.fromkeys(demangled(list(names)[:_MAX_LISTED]).values()))
    return ", ".join(shown) + (f" and {len(names) - _MAX_LISTED} more" if len(names) > _MAX_LISTED else "")


def _stale_names(space: Space, candidate: Candidate, image: Image) -> Iterator[Note]:
    overlay, is_baseline = candidate.itcm, not space.changes(candidate).keys() & {*space.knobs, FILES}

    def lacking(globs: Iterable[str]) -> list[str]:
        """A wildcard stands for whatever a build has of a family, which under other knobs may be nothing."""
        return [name for name in _lacking(image, globs) if is_baseline or "*" not in name]

    itcm, empty = space.itcm, [part for part in absent(space, overlay, image) if part != CURRENT]
    groups = [name for name in overlay if name in itcm.groups and name not in empty]
    lost = lacking([*itcm.always, *space.overlay_globs(tuple(groups))])
    if gone := [*empty, *lost]:
        yield Note("image.absent_code", names=gone)
        for glob in space.overlay_globs(tuple(gone)):
            if glob.isidentifier() and has_any(image, [f"_[ZR]*{len(glob)}{glob}*"]):
                yield Note("image.needs_scope", glob)
    if image.functions and (unguarded := lacking(itcm.never)):
        yield Note("image.absent_never_code", names=unguarded)


def _lacking(image: Image, globs: Iterable[str]) -> list[str]:
    """A C++ or Rust name stands for several globs, of which only one needs to match."""
    spellings: dict[str, list[str]] = {}
    for glob in globs:
        spellings.setdefault(written_name(glob), []).append(glob)
    return [name for name, own in spellings.items() if not has_any(image, own)]


def _jumps_out_to(image: Image, function: Symbol) -> str:
    """The function outside ITCM, if this one is a single B.W to its veneer (Armv7-M reference manual, A7.7.12)."""
    for part in image.itcm_parts if function.size == 4 else ():
        if 0 <= (at := function.address - part.address) < len(part.data):
            high, low = (int.from_bytes(part.data[start : start + 2], "little") for start in (at, at + 2))
            # A veneer follows its callers within ITCM, so the sign and the offset's top bits are clear.
            if high & 0xFC00 == 0xF000 and low & 0xF800 == 0xB800:
                target = function.address + 4 + ((high & 0x3FF) << 12 | (low & 0x7FF) << 1)
                return next((s.veneer_target for s in image.symbols if s.address == target and s.is_veneer), "")
    return ""
