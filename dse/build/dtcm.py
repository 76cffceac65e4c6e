"""What an image holds in DTCM."""

import re
from collections import Counter
from collections.abc import Callable

from dse.build.failure import CandidateFailure, Status
from dse.build.fragments import BSS_SCRIPT, DATA_SCRIPT, SRAM_SCRIPT, constants_mark, extent
from dse.build.image import Image, OutputSection, Symbol
from dse.space.candidate import DTCM, Overlay
from dse.space.space import Space, matches

COPY_ADVICE = (
    f"the start-up code must copy the whole section with {DATA_SCRIPT} from flash (dse init --patch writes the lines)"
)
ZERO_ADVICE = f"the start-up code must zero the whole section with {BSS_SCRIPT} (dse init --patch writes the lines)"

_GENERAL = re.compile(r"[._]*(s?bss|s?datas?|rodata|text)", re.IGNORECASE)


def wanted_data(space: Space, data: Overlay) -> list[str]:
    """All that must be in DTCM, in the order of the fragments."""
    return space.slots[DTCM].globs(data)


def in_dtcm(space: Space, symbol: Symbol) -> bool:
    dtcm = space.device.dtcm
    return dtcm is not None and symbol.address in dtcm and symbol.address + symbol.size - 1 in dtcm


def usual_section(image: Image, symbol: Symbol) -> str:
    """Where a compiler puts one of its kind."""
    section = image.section_at(symbol.address)
    if not symbol.in_ram or symbol.address in _constants(image):
        return ".rodata"
    return ".bss" if section and section.load is None else ".data"


def taken(image: Image) -> list[Symbol]:
    """The variables and constants that the two fragments placed."""
    places = list(filter(None, (extent(image, script) for script in (DATA_SCRIPT, BSS_SCRIPT))))
    return [symbol for symbol in image.objects if any(symbol.address in place for place in places)] if places else []


def evicted(image: Image) -> list[Symbol]:
    """The variables that the fragment for SRAM took."""
    place = extent(image, SRAM_SCRIPT)
    return [symbol for symbol in image.objects if symbol.address in place] if place else []


def placed_data(space: Space, image: Image) -> dict[str, int]:
    """The size of each variable that counts towards `dtcm_bytes`, namesakes included."""
    sizes: Counter[str] = Counter()
    for symbol in (*taken(image), *_named_beside(space, image)):
        sizes[symbol.base_name] += symbol.size
    return dict(sizes)


def dtcm_bytes(space: Space, image: Image) -> int:
    """What the fragments take, with padding, and the variables that the space names and that lie there anyway."""
    fragments = sum(len(extent(image, script) or ()) for script in (DATA_SCRIPT, BSS_SCRIPT))
    return fragments + sum({symbol.address: symbol.size for symbol in _named_beside(space, image)}.values())


def counted_data(space: Space) -> list[str]:
    """The globs of the variables that count as placed whenever they lie in DTCM."""
    return [*space.dtcm.always, *space.dtcm.current, *space.memory.library] if space.places_data else []


def special_sections(image: Image) -> set[OutputSection]:
    """Those that only a section attribute or a rule of the linker script can have sent a variable to."""
    kinds: dict[tuple[bool, bool], Counter[OutputSection]] = {}
    placed = {*taken(image), *evicted(image)}
    for symbol in image.objects:
        if (section := image.section_at(symbol.address)) and symbol not in placed:
            kinds.setdefault((symbol.in_ram, section.load is None), Counter())[section] += 1
    special: set[OutputSection] = set()
    for counts in kinds.values():
        special |= {section for section in counts if not _GENERAL.fullmatch(section.name)}
    if not any(_GENERAL.fullmatch(section.name) for section in image.sections):
        # The script has names of its own for everything, so the fullest section of each kind is the general one.
        special -= {counts.most_common(1)[0][0] for counts in kinds.values()}
    return special


def in_doublewords(image: Image) -> dict[str, str]:
    """The usual input section of each variable whose size, and that of its namesakes, is a multiple of 8."""
    odd = {symbol.base_name for symbol in image.objects if symbol.size % 8}
    return {symbol.base_name: usual_section(image, symbol) for symbol in image.objects if symbol.base_name not in odd}


def pushed_out(space: Space, before: Image, after: Image) -> tuple[Symbol, ...]:
    """Where DTCM and SRAM are one region, placed data shifts the rest. These are the variables that cross over."""
    if not (dtcm := space.device.dtcm):
        return ()

    def inside(image: Image) -> Counter[str]:
        sizes: Counter[str] = Counter()
        for symbol in (symbol for symbol in image.variables if symbol.address in dtcm):
            sizes[symbol.name] += min(symbol.size, dtcm.end - symbol.address)
        return sizes

    lost, special = inside(before) - inside(after), special_sections(after)
    pushed = tuple(s for s in after.variables if s.name in lost and not matches(s.base_name, space.dtcm.current))
    for symbol in pushed:
        if after.section_at(symbol.address) in special or matches(symbol.base_name, space.dtcm.never):
            detail = f"the placed data pushes {symbol.name} out of DTCM, into memory that is cached"
            raise CandidateFailure(Status.BAD_PLACEMENT, detail)
    return pushed


def uncopied_constants(image: Image, read_memory: Callable[[int, int], bytes]) -> str:
    """After a run: the diagnosis if the chip's DTCM does not hold the constants that were placed there."""
    constants = _constants(image)
    for symbol in (symbol for symbol in image.objects if symbol.address in constants) if constants else ():
        if read_memory(symbol.address, symbol.size) != image.initial_bytes(symbol.address, symbol.size):
            return f"DTCM does not hold the constant {symbol.name}: {COPY_ADVICE}, and nothing may write to a constant"
    return ""


def _constants(image: Image) -> range:
    """The addresses of those in DTCM."""
    place = extent(image, DATA_SCRIPT)
    return range(image.marks.get(constants_mark(DTCM), place.stop), place.stop) if place else range(0)


def _named_beside(space: Space, image: Image) -> list[Symbol]:
    globs, placed = counted_data(space), set(taken(image))
    named = (symbol for symbol in image.objects if matches(symbol.base_name, globs)) if globs else ()
    return [symbol for symbol in named if in_dtcm(space, symbol) and symbol not in placed]
