from dataclasses import replace

import pytest
from unicorn import UC_HOOK_CODE, UC_HOOK_MEM_READ, UC_HOOK_MEM_WRITE

from dse.sim.timing import DEFAULT_CONSTANTS, MemorySettings, Trap
from dse.sim.timing.library import EventKind
from tests.sim.timing.bench import CACHED, DTCM, FLASH, FLASH_ITCM, ITCM, SRAM, Bench, assemble, repeated, warm

K = DEFAULT_CONSTANTS
# Calls, data-dependent branches, IT blocks, and blocks that run across Unicorn's 1 KiB pages.
BUSY = (
    "movs r4, #1\n"
    + repeated(
        f"""
        movs r5, #20
    1:  eor r4, r4, r4, lsl #13; eor r4, r4, r4, lsr #17; eor r4, r4, r4, lsl #5
        tst r4, #4
        beq 2f
        bl 3f
    2:  set r0, {SRAM}; uxtb r1, r4; ldr r2, [r0, r1]
        subs r5, #1
        bne 1b
        """
    )
    + "3: push {r4, lr}\n.rept 300\ncmp r4, r1; ite gt; addgt r2, #1; suble r3, #1\n.endr\npop {r4, pc}"
)


def lines(count):
    return f".rept {8 * count}\nnop.w\n.endr"


@pytest.mark.parametrize("slice_instructions", [1, 7, 1000])
def test_slicing_changes_no_count(slice_instructions):
    whole, sliced = Bench(BUSY), Bench(BUSY)
    assert sliced.run(slice_instructions) == whole.run()
    assert (sliced.timer.cycles(), sliced.timer.instructions) == (whole.timer.cycles(), whole.timer.instructions)


def test_recording_changes_no_count():
    assert Bench(BUSY, record=False).run() == Bench(BUSY).run()


def test_instructions_are_counted_as_unicorn_counts_them():
    bench, seen = Bench(repeated("push {r0-r3}; pop {r0-r3}; cbz r0, 1f; nop; 1: " + lines(40))), []
    bench.uc.hook_add(UC_HOOK_CODE, lambda _uc, address, *_: seen.append(address))
    bench.run()
    assert bench.timer.instructions == len(seen) - 1  # the BKPT does not complete


def test_a_run_pauses_at_a_cycle():
    bench = Bench("1: nop; nop; nop; b 1b")
    bench.timer.allow(10**9, until_cycle=1000)
    bench.uc.emu_start(FLASH | 1, 0)
    assert bench.timer.paused
    assert 1000 <= bench.timer.cycles() <= 1002


def test_the_counter_is_read_at_its_own_instruction_within_a_block():
    assert warm(".rept 10\neor r1, r1, r2\n.endr\n" * 2) - warm(".rept 10\neor r1, r1, r2\n.endr\n") == 10


def test_a_stall_may_exceed_32_bits():
    timer = Bench("bkpt").timer
    timer.stall(10**10)
    assert timer.cycles() == 10**10


@pytest.mark.parametrize(
    "body",
    [
        "ldr r1, [r0, #64]!; str r1, [r0, #128]",
        "movs r1, #37; ldrh r2, [r0, r1, lsl #3]",
        "add r1, r0, #4096; sub r1, r1, #64; ldm r1!, {r2-r10}; strd r2, r3, [r1, #96]",
        "add r1, r0, #512; str r1, [r0]; b 1f; 1: ldr r2, [r0]; ldrb r3, [r2, #70]",
        "add r1, r0, #512; push {r1}; movs r1, #0; pop {r2}; ldrb r3, [r2, #70]",
        "add r1, r0, #768; vmov s3, r1; b 1f; 1: vmov r2, s3; vldr d0, [r2, #8]",
        "set r1, 0xfedcba98; b 1f; 1: ubfx r2, r1, #4, #7; movs r3, #12; mla r2, r2, r3, r0; ldr r4, [r2]",
        "set r1, 0xfedcba98; b 1f; 1: sxtb r2, r1; add r3, r0, #1024; bic r2, r2, #3; ldr r4, [r3, r2]",
        f"ldr r1, 1f; ldr r2, [r1]; b 2f; .balign 4; 1: .word {SRAM + 2000}; 2:",
    ],
)
def test_inferred_addresses_touch_the_lines_that_real_accesses_do(body):
    bench, real = Bench(f"set r0, {SRAM}; b 8f; 8: {body}; bkpt"), set()

    def note(_uc, _kind, address, size, *_):
        real.update({address // 32, (address + size - 1) // 32})

    bench.uc.hook_add(UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, note, begin=SRAM, end=SRAM + 0x10000)
    bench.run()
    inferred = {
        line
        for event in bench.timer.trace().events
        if event["kind"] in (EventKind.READ, EventKind.WRITE) and event["value"] >= SRAM
        for line in range(event["value"] // 32, (event["value"] + event["bytes"] - 1) // 32 + 1)
    }
    assert inferred == real != set()


def test_one_block_is_timed_by_the_alignment_that_it_meets_each_time():
    source = f"set r0, {DTCM}\n" + repeated("ldr r1, [r0]; adds r0, #2; nop; nop", turns=5)
    aligned, unaligned, again = Bench(source).run()[4::2]
    assert aligned == again <= unaligned - K.unaligned_load


def test_code_that_fits_the_icache_misses_only_once():
    first, _, second, _, third = Bench(repeated(lines(100))).run()
    assert first - third == pytest.approx(100 * (5 + K.instruction_fill + 7), abs=20)
    assert second == third == warm(lines(100), at=ITCM)


@pytest.mark.parametrize(("functions", "conflicts"), [(2, False), (3, True)])
def test_the_icache_has_two_ways(functions, conflicts):
    calls = "".join(f"bl f{n}\n" for n in range(functions))
    bodies = "".join(f".org {4096 + 8192 * n}\nf{n}: bx lr\n" for n in range(functions))
    source = repeated(calls, turns=40) + bodies
    slow, fast = (sum(Bench(source, settings=replace(CACHED, wait_states=n)).run()[40:]) for n in (7, 0))
    assert (slow > fast) == conflicts


@pytest.mark.parametrize(("streams", "conflicts"), [(4, False), (5, True)])
def test_the_dcache_has_four_ways(streams, conflicts):
    source = repeated(f"set r0, {FLASH + 0x10000}\n" + "ldr r1, [r0]; add r0, #4096\n" * streams, turns=60)
    slow, fast = (sum(Bench(source, settings=replace(CACHED, wait_states=n)).run()[80:]) for n in (7, 0))
    assert (slow > fast) == conflicts


def test_sram_is_slower_than_dtcm_only_without_the_dcache():
    def cycles(address, dcache):
        return warm(f"set r0, {address}; ldr r1, [r0]; ldr r2, [r0, #8]", settings=replace(CACHED, dcache=dcache))

    assert cycles(SRAM, True) == cycles(DTCM, True) == cycles(DTCM, False) == cycles(SRAM, False) - 2 * 6


@pytest.mark.parametrize("between", ["", "b 1f; 1:"])
@pytest.mark.parametrize("load", ["ldr r3, [r0]", "ldrb r3, [r0, #3]", "ldr r3, [r1, #-64]"])
def test_a_load_waits_for_a_store_to_its_word_through_any_pointer(load, between):
    def cycles(offset):
        return warm(f"set r0, {DTCM}; add r1, r0, #64; b 2f; 2: str r2, [r0, #{offset}]; {between} {load}")

    assert cycles(0) - cycles(8) >= K.store_to_load - 2


def test_a_load_gives_way_to_a_queue_of_stores_only_in_their_bank():
    def cycles(offset):
        return warm(f"set r0, {DTCM}\n" + "str r1, [r0, #64]\n" * 4 + f"nop; nop; nop; nop; ldr r2, [r0, #{offset}]")

    assert cycles(0) > cycles(4)


def test_evicting_a_line_costs_more_once_it_was_written():
    def cycles(access):
        return warm(f"set r0, {SRAM}; mov r2, #8192; 1: ldr r1, [r0]; {access}; adds r0, #32; subs r2, #1; bne 1b")

    assert cycles("str.w r2, [r0, #12]") - cycles("nop.w") > 8192 * 5  # it takes the bus for 8


def test_art_serves_only_the_itcm_bus():
    def cycles(at, art):
        return warm(lines(20), at=at, settings=MemorySettings(7, art=art, prefetch=art))

    assert cycles(FLASH, True) == cycles(FLASH, False)
    assert cycles(FLASH_ITCM, True) == cycles(ITCM, False) < cycles(FLASH_ITCM, False)


def test_a_loop_off_a_doubleword_pays_for_an_extra_fetch():
    def cycles(padding):
        return warm(f"mov.w r1, #100\n.balign 8\n{padding}\n1: subs.w r1, r1, #1\n.rept 6\nnop.w\n.endr\nbne.w 1b")

    assert cycles("nop.w") - cycles("") == pytest.approx(100, abs=5)


def test_a_larger_branch_target_cache_keeps_more_branches():
    jumps = ".rept 40\nb.w 1f\n1: nop.w\n.endr"
    added = warm(jumps) - warm(jumps, constants=replace(K, branch_targets=64))
    assert added >= 40 * K.decode_redirect


def test_predictions_depend_neither_on_addresses_nor_on_what_ran_long_before():
    def cycles(start, gap):
        jump = f"b.w 1f\n.space {gap}\n1:\n"
        hot = f"mov.w r1, #3\n2:\n{jump * 20}subs.w r1, r1, #1\nbne.w 2b\n"
        return Bench(start + repeated(hot + jump * 14, turns=4), settings=replace(CACHED, wait_states=0)).run()[-1]

    assert len({cycles(start, 4) for start in ("", "b.w 1f\n1:\n" * 7)}) == 1
    assert cycles("", 4) == cycles("", 68)


def test_code_that_firmware_rewrites_is_decoded_again():
    quick, slow = assemble("mul r2, r3, r4"), assemble("udiv r2, r3, r4")
    body = f"str r5, [r6]; dsb; isb; mark; blx r7; mark; set r5, {int.from_bytes(slow, 'little')}"
    start = f"set r5, {int.from_bytes(quick, 'little')}; set r6, {ITCM}; adds r7, r6, #1; movs r4, #1\n"
    bench = Bench(start + repeated(body), settings=replace(CACHED, wait_states=0))
    bench.uc.mem_write(ITCM + 4, assemble("bx lr"))
    bench.run()
    steps = bench.timer.trace().events
    before, *after = steps[(steps["kind"] == EventKind.STEP) & (steps["value"] == ITCM)]["count"]
    assert min(after) >= K.divide > before


@pytest.mark.parametrize(
    "instruction", ["ldrd r2, r3, [r0]", "stm r0, {r2, r3}", "vldr s0, [r0, #4]", "ldrex r2, [r0]"]
)
def test_an_unaligned_multiword_access_traps(instruction):
    bench = Bench(f"set r0, {DTCM + 2}; b 1f; 1: nop; {instruction}; bkpt")
    bench.run()
    assert bench.timer.trap == Trap("unaligned", FLASH + 12, DTCM + (6 if "vldr" in instruction else 2))


@pytest.mark.parametrize(
    "body",
    [
        "ldr r2, [r0]",
        "cmp r0, #0; it eq; ldrdeq r2, r3, [r0]",
        "subs r0, #2; cmp r0, #0; it eq; addeq r0, #1; ldrd r2, r3, [r0]",
        f"set r1, {DTCM}; str r0, [r1]; b 2f; 2: mov r4, #{DTCM}; str r1, [r4]; ldr r0, [r1]; ldrd r2, r3, [r0]",
    ],
)
def test_an_access_that_may_be_legal_never_traps(body):
    bench = Bench(f"set r0, {DTCM + 2}; b 1f; 1: {body}; bkpt")
    bench.run()
    assert bench.timer.trap is None


def test_the_fpu_traps_only_while_it_is_disabled():
    bench = Bench("nop; vmov s0, r0; bkpt")
    bench.timer.fpu_enabled = False
    bench.run()
    assert (bench.timer.trap.kind, bench.timer.trap.pc) == ("fpu", FLASH + 2)
    bench.timer.fpu_enabled = True
    bench.run()
    assert (bench.timer.trap, bench.timer.instructions) == (None, 2)


def test_a_call_into_arm_state_traps():
    bench = Bench("nop; .inst.w 0xf000e800; bkpt")
    bench.run()
    assert (bench.timer.trap.kind, bench.timer.trap.pc) == ("arm_state", FLASH + 2)


def test_a_reset_makes_a_second_run_equal_the_first():
    bench = Bench(BUSY)
    first = bench.run()
    bench.timer.reset()
    bench.timer.configure(CACHED)
    bench.pc, bench.times = FLASH, []
    assert bench.run() == first
