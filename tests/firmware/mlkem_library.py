"""The ML-KEM library alone, built for Cortex-M7 and called function by function on a bare emulated core."""

import functools
import tempfile
from pathlib import Path

from tests.firmware.bare_core import LIBRARY, STACK_TOP, Core, link

BUFFERS = 0x30000000
STACK_BYTES = BUFFER_BYTES = 0x4000
FILLER = b"\xa5"

# The tests take the bounds and sizes from the headers, so that those are what is tested.
FACTS = """
#include "mlkem.h"
#include "kernels.h"
const int32_t K = MLKEM_K, ETA1 = MLKEM_ETA1, DU = MLKEM_DU, DV = MLKEM_DV, CENTRED_BOUND = MLKEM_CENTRED_BOUND,
              NTT_BOUND = MLKEM_NTT_BOUND, PACKED_BOUND = MLKEM_PACKED_BOUND, DOT_BOUND = MLKEM_DOT_BOUND,
              REJECT_SLACK = MLKEM_REJECT_SLACK;
#if MLKEM_HAS_CACHE
const int32_t CACHE_BYTES = sizeof(mlkem_cache);
#else
const int32_t CACHE_BYTES = 0;
#endif
"""


def flags_for(**options):
    return ["-O2", f"-I{LIBRARY}", *(f"-DMLKEM_{name.upper()}={value}" for name, value in options.items())]


@functools.cache
def library(toolchain=None, **options):
    """Links nothing but the library's own files, so a call into libc or libgcc fails here."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "facts.c").write_text(FACTS, encoding="utf-8")
        sources = [folder / "facts.c", *sorted(LIBRARY.rglob("*.[cS]"))]
        return Library(Core(link(folder, sources, toolchain, flags_for(**options))))


class Library:
    def __init__(self, core):
        self.core = core
        for position in range(5):
            core.uc.mem_map(BUFFERS + 2 * position * BUFFER_BYTES, BUFFER_BYTES)

    def __getattr__(self, fact):
        return int.from_bytes(self.core.read(self.core.symbols[fact].st_value, 4), "little")

    def stack(self):
        """As the last call left it."""
        return self.core.read(STACK_TOP - STACK_BYTES, STACK_BYTES)

    def call(self, name, *arguments, misaligned=()):
        """Calls mlkem_<name>, and returns r0.

        An argument is an integer or a buffer, which the function may change only if it is writable. Buffers end
        where memory does, so that an access past one faults; those at the `misaligned` positions end a byte short.
        """
        core = self.core
        words, placed = [], {}
        for position, argument in enumerate(arguments):
            if isinstance(argument, int):
                words.append(argument)
                continue
            view = memoryview(argument).cast("B")
            base = BUFFERS + 2 * position * BUFFER_BYTES
            offset = BUFFER_BYTES - len(view) - (position in misaligned)
            if id(argument) not in placed:
                core.write(base, _among_filler(view, offset))
                placed[id(argument)] = view, base, offset
            words.append(sum(placed[id(argument)][1:]))

        core.write(STACK_TOP - STACK_BYTES, FILLER * STACK_BYTES)
        result = core.call(f"mlkem_{name}", *words)
        for view, base, offset in placed.values():
            memory = core.read(base, BUFFER_BYTES)
            if not view.readonly:
                view[:] = memory[offset : offset + len(view)]
            assert memory == _among_filler(view, offset), f"mlkem_{name} wrote where it must not"
        return result


def _among_filler(view, offset):
    return (FILLER * offset + bytes(view)).ljust(BUFFER_BYTES, FILLER)
