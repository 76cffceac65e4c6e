"""The files of an export as the input of a build, and what that build makes besides its ELF."""

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from intelhex import IntelHex, IntelHexError

from dse.build.image import MAX_IMAGE_BYTES, Image, OutputSection
from dse.errors import InputError

_PLAIN = (".bin", ".hex")
_MARK_BYTES = 8
"""The first stack pointer and the reset vector. A later step may well put a checksum behind them."""
_BUILD_ID = re.compile(rb"\x04\0\0\0(.)\0\0\0\x03\0\0\0GNU\0", re.DOTALL)
"""The header of an NT_GNU_BUILD_ID note, with the id's length. A script may put the note into any section."""


@dataclass(frozen=True)
class ExportedFiles:
    folder: Path
    places: Mapping[str, str]
    """`{itcm_script}` and `{space_dir}`, as the exported command spells them. Without the first, it reads copies."""
    environment: Mapping[str, str]
    """All that the build inherits."""

    def text(self, name: str) -> str:
        return self.content(name).decode(errors="replace").replace("\r\n", "\n")

    def content(self, name: str) -> bytes:
        try:
            return (self.folder / name).read_bytes()
        except OSError as error:
            raise InputError(f"cannot read {self.folder / name}: {error.strerror}") from None


def same_bytes(one: Image, other: Image) -> bool:
    """But for a build id, which also hashes the symbols that dse adds to its own links."""

    def masked(image: Image) -> bytes:
        flash = bytearray(image.flash)
        for note in _BUILD_ID.finditer(image.flash):
            flash[note.end() : note.end() + note[1][0]] = bytes(note[1][0])
        return bytes(flash)

    return one.ram == other.ram and masked(one) == masked(other)


def product_in(path: Path) -> bytes | None:
    """The bytes of a file that may be for flashing, whatever its name: it is no ELF, archive or text."""
    if path.suffix in _PLAIN:
        return path.read_bytes()
    if not path.is_file() or path.stat().st_size > MAX_IMAGE_BYTES:
        return None
    with path.open("rb") as stream:
        head = stream.read(4096)
        is_product = b"\0" in head and not head.startswith((b"\x7fELF", b"!<arch>"))
        return head + stream.read() if is_product else None


def lacking_copies(image: Image, products: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    """Each file for flashing that lacks a section which start-up code copies from flash, with that section.

    An image may be split over several files, so one of each kind that has the section will do.
    """
    copies = [s for s in image.sections if s.load is not None and s.load != s.place.start]
    code = max(image.sections, key=lambda s: sum(f.address in s.place for f in image.functions if s not in copies))

    def holds(data: bytes, start: int | None, section: OutputSection) -> bool:
        wanted = image.initial_bytes(section.place.start, len(section.place)) or b""
        offset = (section.load or 0) - image.flash_start
        return wanted in data if start is None else data.startswith(wanted, start + offset)

    for suffix in sorted({Path(name).suffix for name in products}):
        files = {name: _contents(name, data) for name, data in sorted(products.items()) if Path(name).suffix == suffix}
        starts = {name: at for name, data in files.items() if (at := data.find(image.flash[:_MARK_BYTES])) >= 0}
        # A format that cuts the image into blocks, as UF2 does, cannot be judged so.
        starts = {name: at for name, at in starts.items() if suffix in _PLAIN or holds(files[name], at, code)}
        for section in copies if starts else ():
            if not any(holds(data, starts.get(name), section) for name, data in files.items()):
                yield next(iter(starts)), section.name


def _contents(name: str, data: bytes) -> bytes:
    """Of a .hex, the first 64 MiB that it spans."""
    if not name.endswith(".hex"):
        return data
    try:
        memory = IntelHex(io.StringIO(data.decode("ascii", errors="replace")))
    except IntelHexError:
        return b""
    near = [end for _, end in memory.segments() if end - memory.minaddr() <= 64 << 20]
    return bytes(memory.tobinstr(start=memory.minaddr(), end=max(near) - 1)) if near else b""
