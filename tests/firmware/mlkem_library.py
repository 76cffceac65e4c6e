"""The ML-KEM library alone, built for Cortex-M7 and called function by function on a bare emulated core."""

import functools
import io
import subprocess
import tempfile
from pathlib import Path

import unicorn
from elftools.elf.elffile import ELFFile
from unicorn import arm_const as arm

from dse.build.toolchain import find_toolchain

LIBRARY = Path(__file__).parents[2] / "firmware" / "mlkem"
RETURN, CODE, STACK, BUFFERS = 0x07000000, 0x08000000, 0x20000000, 0x30000000
STACK_BYTES = BUFFER_BYTES = 0x4000
FILLER = b"\xa5"
SAVED = [getattr(arm, f"UC_ARM_REG_R{n}") for n in range(4, 12)]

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
SCRIPT = f"SECTIONS {{ . = {CODE:#x}; .text : {{ KEEP(*(.text* .rodata* .data*)) }} /DISCARD/ : {{ *(.ARM.exidx*) }} }}"


def compiler(toolchain=None, **options):
    defines = [f"-DMLKEM_{name.upper()}={value}" for name, value in options.items()]
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-O2", f"-I{LIBRARY}"]
    return [*find_toolchain(toolchain).compiler(), *flags, *defines]


@functools.cache
def library(toolchain=None, **options):
    """Links nothing but the library's own files, so a call into libc or libgcc fails here."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "facts.c").write_text(FACTS, encoding="utf-8")
        (folder / "link.ld").write_text(SCRIPT, encoding="utf-8")
        sources = [folder / "facts.c", *sorted(LIBRARY.rglob("*.[cS]"))]
        objects = [f"{source.name}.o" for source in sources]
        compile_one = compiler(toolchain, **options)
        for source, output in zip(sources, objects, strict=True):
            subprocess.run([*compile_one, "-c", source, "-o", output], cwd=folder, check=True)
        link = [*find_toolchain(toolchain).linker(()), "-T", "link.ld", "-e", "mlkem_keygen"]
        subprocess.run([*link, *objects, "-o", "library.elf"], cwd=folder, check=True)
        return Library((folder / "library.elf").read_bytes())


class Library:
    def __init__(self, image):
        elf = ELFFile(io.BytesIO(image))
        self.symbols = {s.name: s["st_value"] for s in elf.get_section_by_name(".symtab").iter_symbols()}
        self.core = core = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
        core.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M7)
        core.mem_map(CODE, 0x40000, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        core.mem_write(CODE, elf.get_section_by_name(".text").data())
        core.mem_map(RETURN, 0x1000)
        core.mem_map(STACK, STACK_BYTES)
        for position in range(5):
            core.mem_map(BUFFERS + 2 * position * BUFFER_BYTES, BUFFER_BYTES)

    def __getattr__(self, fact):
        return int.from_bytes(self.core.mem_read(self.symbols[fact], 4), "little")

    def stack(self):
        """As the last call left it."""
        return bytes(self.core.mem_read(STACK, STACK_BYTES))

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
                core.mem_write(base, _among_filler(view, offset))
                placed[id(argument)] = view, base, offset
            words.append(sum(placed[id(argument)][1:]))

        top = STACK + STACK_BYTES - 8
        core.mem_write(STACK, FILLER * STACK_BYTES)
        core.mem_write(top, b"".join(word.to_bytes(4, "little") for word in words[4:]).ljust(8, b"\0"))
        kept = {register: 0x51000000 + register for register in SAVED} | {arm.UC_ARM_REG_SP: top}
        passed = {arm.UC_ARM_REG_R0 + n: word for n, word in enumerate(words[:4])}
        for register, value in (kept | passed | {arm.UC_ARM_REG_LR: RETURN | 1}).items():
            core.reg_write(register, value)
        core.emu_start(self.symbols[f"mlkem_{name}"], RETURN)

        assert {register: core.reg_read(register) for register in kept} == kept
        for view, base, offset in placed.values():
            memory = core.mem_read(base, BUFFER_BYTES)
            if not view.readonly:
                view[:] = memory[offset : offset + len(view)]
            assert memory == _among_filler(view, offset), f"mlkem_{name} wrote where it must not"
        return core.reg_read(arm.UC_ARM_REG_R0)


def _among_filler(view, offset):
    return (FILLER * offset + bytes(view)).ljust(BUFFER_BYTES, FILLER)
