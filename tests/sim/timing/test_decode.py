import ctypes
import re
from pathlib import Path

import pytest

from dse.sim.timing.library import compile_model, host_target
from tests.sim.timing.bench import assemble

# Instruction | registers read | registers written | bytes moved. `f` is the flags; writing pc is a branch.
TABLE = """
lsls r1, r2, #3 | r2 | r1 f
movs r1, r2 | r2 | r1 f
adds r1, r2, r3 | r2 r3 | r1 f
subs r1, r2, #3 | r2 | r1 f
movs r5, #9 | | r5 f
cmp r5, #9 | r5 | f
adds r5, #99 | r5 | r5 f
ands r1, r2 | r1 r2 | r1 f
rors r1, r2 | r1 r2 | r1 f
adcs r1, r2 | r1 r2 f | r1 f
tst r1, r2 | r1 r2 | f
rsbs r1, r2, #0 | r2 | r1 f
muls r1, r2, r1 | r1 r2 | r1 f
mvns r1, r2 | r2 | r1 f
add r9, r10 | r9 r10 | r9
cmp r9, r1 | r9 r1 | f
mov r9, sp | sp | r9
mov pc, r3 | r3 | pc
bx lr | lr | pc
blx r3 | r3 | lr pc
ldr r1, [pc, #8] | | r1 | 4
strh r1, [r2, r3] | r1 r2 r3 | | 2
ldrsb r1, [r2, r3] | r2 r3 | r1 | 1
ldrb r1, [r2, #3] | r2 | r1 | 1
str r1, [sp, #8] | r1 sp | | 4
add r1, sp, #8 | sp | r1
sub sp, #16 | sp | sp
cbz r2, 1f; nop; 1: | r2 | pc
uxth r1, r2 | r2 | r1
rev r1, r2 | r2 | r1
push {r4, r5, lr} | r4 r5 lr sp | sp | 12
pop {r4, pc} | sp | r4 sp pc | 8
stm r1!, {r2, r3} | r1 r2 r3 | r1 | 8
ldm r1, {r1, r3} | r1 | r1 r3 | 8
1: bne 1b | f | pc
1: b 1b | | pc
svc #1 | |
stmdb r8!, {r1, r9} | r8 r1 r9 | r8 | 8
ldm.w r8, {r1, r9, r10} | r8 | r1 r9 r10 | 12
ldrd r1, r9, [r3, #-8]! | r3 | r1 r9 r3 | 8
strd r1, r9, [r3], #8 | r1 r9 r3 | r3 | 8
ldrex r1, [r2, #4] | r2 | r1 | 4
strex r3, r1, [r2] | r1 r2 | r3 | 4
strexh r3, r1, [r2] | r1 r2 | r3 | 2
ldrexb r1, [r2] | r2 | r1 | 1
tbh [r1, r2, lsl #1] | r1 r2 | pc | 2
bic r8, r9, r10, ror #3 | r9 r10 | r8
mvn r8, r10, lsl #3 | r10 | r8
teq r9, r10 | r9 r10 | f
sbcs r8, r9, r10 | r9 r10 f | r8 f
rrx r8, r9 | r9 f | r8
asr r8, r9, #32 | r9 | r8
pkhtb r1, r2, r3, asr #16 | r2 r3 | r1
orn r8, r9, #0xff00 | r9 | r8
cmn r9, #1 | r9 | f
mov r8, #0x55555555 | | r8
addw r8, r9, #0xfff | r9 | r8
movw r8, #0xf123 | | r8
movt r8, #0xf123 | r8 | r8
ssat r1, #8, r2 | r2 | r1
sbfx r1, r2, #3, #4 | r2 | r1
bfi r1, r2, #3, #4 | r1 r2 | r1
bfc r1, #3, #4 | r1 | r1
1: bgt.w 1b | f | pc
1: b.w 1b | | pc
1: bl 1b | | lr pc
mrs r3, primask | | r3
msr basepri, r3 | r3 |
nop.w | |
dsb | |
ldrsh r8, [r9, #-2]! | r9 | r8 r9 | 2
strb r8, [r9, r10, lsl #2] | r8 r9 r10 | | 1
ldr pc, [sp], #4 | sp | sp pc | 4
pld [r1, #32] | r1 |
lsls r8, r9, r10 | r9 r10 | r8 f
uxtah r1, r2, r3 | r2 r3 | r1
sxtb16 r1, r3, ror #8 | r3 | r1
uqsub8 r1, r2, r3 | r2 r3 | r1
qdadd r1, r2, r3 | r2 r3 | r1
clz r1, r2 | r2 | r1
rbit r1, r2 | r2 | r1
mls r1, r2, r3, r4 | r2 r3 r4 | r1
smulwt r1, r2, r3 | r2 r3 | r1
smladx r1, r2, r3, r4 | r2 r3 r4 | r1
usada8 r1, r2, r3, r4 | r2 r3 r4 | r1
umull r1, r2, r3, r4 | r3 r4 | r1 r2
smlalbt r1, r2, r3, r4 | r1 r2 r3 r4 | r1 r2
umaal r1, r2, r3, r4 | r1 r2 r3 r4 | r1 r2
sdiv r1, r2, r3 | r2 r3 | r1
vadd.f32 s1, s2, s31 | s2 s31 | s1
vnmul.f64 d1, d2, d15 | s4 s5 s30 s31 | s2 s3
vfms.f32 s1, s2, s3 | s1 s2 s3 | s1
vnmla.f32 s1, s2, s3 | s1 s2 s3 | s1
vdiv.f32 s1, s2, s3 | s2 s3 | s1
vsqrt.f64 d1, d2 | s4 s5 | s2 s3
vneg.f32 s1, s3 | s3 | s1
vmov.f32 s1, #1.0 | | s1
vcmp.f32 s1, s3 | s1 s3 |
vcmpe.f64 d1, #0 | s2 s3 |
vcvt.f64.f32 d1, s5 | s5 | s2 s3
vcvt.f32.f64 s5, d1 | s2 s3 | s5
vcvt.f64.u32 d1, s5 | s5 | s2 s3
vcvt.s32.f64 s5, d1 | s2 s3 | s5
vcvta.s32.f64 s5, d1 | s2 s3 | s5
vmaxnm.f32 s1, s2, s3 | s2 s3 | s1
vmrs APSR_nzcv, fpscr | | f
vmsr fpscr, r2 | r2 |
vmov s3, r2 | r2 | s3
vmov r2, s3 | s3 | r2
vmov.32 d2[1], r2 | r2 | s5
vmov r1, r2, d3 | s6 s7 | r1 r2
vmov s3, s4, r1, r2 | r1 r2 | s3 s4
vldr s3, [r1, #-4] | r1 | s3 | 4
vstr d3, [r1] | r1 s6 s7 | | 8
vpush {d8-d9} | sp s16 s17 s18 s19 | sp | 16
vldmia r1!, {s3-s5} | r1 | r1 s3 s4 s5 | 12
"""
ROWS = [[cell.strip() for cell in f"{line}|".split("|")][:4] for line in TABLE.strip().splitlines()]
NAMES = [*(f"r{n}" for n in range(13)), "sp", "lr", "pc", *(f"s{n}" for n in range(32)), "f"]
SLOT = 8


@pytest.fixture(scope="module")
def decoded(tmp_path_factory):
    path = tmp_path_factory.mktemp("probe") / "probe.dll"
    compile_model(host_target(), path, Path(__file__).with_name("probe.c"))
    code = assemble("".join(f".balign {SLOT}\n{row[0]}\n" for row in ROWS) + f".balign {SLOT}")
    results = {}
    for index, row in enumerate(ROWS):
        results[row[0]] = out = (ctypes.c_uint64 * 4)()
        ctypes.CDLL(str(path)).probe(code[index * SLOT : (index + 1) * SLOT], out)
    return results


def names(mask):
    return {name for bit, name in enumerate(NAMES) if mask >> bit & 1}


@pytest.mark.parametrize(
    ("instruction", "reads", "writes", "size"), ROWS, ids=[re.sub(r"\W+", "_", r[0]) for r in ROWS]
)
def test_the_decoder_finds_an_instructions_operands(decoded, instruction, reads, writes, size):
    read, written, moved, branches = decoded[instruction]
    assert names(read) == set(reads.split())
    assert names(written) | ({"pc"} if branches else set()) == set(writes.split())
    assert moved == int(size or 0)
