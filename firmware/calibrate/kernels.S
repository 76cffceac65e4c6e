/* One small kernel for each rule of the timing model. docs/internals/timing.md names the sources.
 *
 *     kernel NAME, PUBLISHED, "BODY"[, where=FLAGS][, each_turn="CODE"]
 *
 * BODY is assembled into a loop twice, with COPIES and with twice as many copies, so the difference in cycles is the
 * cost of BODY alone. PUBLISHED is that cost according to a public analysis or measurement, or UNKNOWN.
 *
 * On entry r0 and r8 point to zeroed, aligned memory, r1 to flash and r9 to the RCC. r10 holds 1,000,000 and r12
 * holds 3. r11 counts turns. r2-r7 are 0, s0-s15 are 1.0f and d8-d10 are 1.0. The N flag is clear. */
#include "kernels.h"

    .syntax unified
    .thumb

    .equ RCC, 0x40023800
    .equ ICIALLU, 0xE000EF50
    .equ DCCMVAC, 0xE000EF68
    .equ DCCIMVAC, 0xE000EF70
    .equ UNUSED_ITCM, 0x3000

    .macro loop copies, body, each_turn
    .balign 32
.Lloop\@:
    \each_turn
    .rept \copies
    \body
    .endr
    subs.w r11, r11, #1
    bne.w .Lloop\@
    bx lr
    .pushsection .rodata.kernels
    .word .Lloop\@ + 1 /* the Thumb bit */
    .popsection
    .endm

    .macro kernel name, published, body, where=0, each_turn
    .pushsection .rodata.kernel_names, "a"
.Lname\@:
    .asciz "\name"
    .popsection
    .pushsection .rodata.kernels
    .word .Lname\@, \published, \where
    .popsection
    loop COPIES, "\body", "\each_turn"
    loop (2 * COPIES), "\body", "\each_turn"
    .endm

    .macro idle cycles
    .rept 2 * \cycles
    nop.w
    .endr
    .endm

    .macro point_r7 address
    movw r7, #:lower16:\address
    movt r7, #:upper16:\address
    .endm

    .macro load_and_step offset, step
    ldr.w r2, [r0, #\offset]
    add.w r0, r0, #\step
    idle 1
    .endm

    .macro maintain
    str.w r0, [r7]
    dsb
    b.w 1f
1:
    .endm

    .macro empty_icache
    movw r2, #:lower16:ICIALLU
    movt r2, #:upper16:ICIALLU
    str.w r2, [r2]
    dsb
    isb
    nop.w
    .endm

    .section .rodata.kernels, "a", %progbits
    .balign 4
    .global kernels
kernels:

    .section .text.kernels, "ax", %progbits

/* Issue slots, and the early and late ALUs */
    kernel alu_pair, 1, "eor.w r2, r2, r3; eor.w r4, r4, r5"
    kernel alu_chain, 2, "eor.w r2, r2, r3; eor.w r2, r2, r5"
    kernel movw_movt, 1, "movw r2, #1; movt r2, #1"
    kernel early_add_to_partner, 1, "add.w r2, r4, r5; eor.w r6, r6, r2"
    kernel early_add_to_address, 2, "add.w r2, r4, r5; eor.w r6, r6, r7; ldr.w r3, [r0, r2]; eor.w r7, r7, r5"
    kernel early_shift_chain, 1, "ror.w r2, r2, #3; eor.w r4, r4, r2"
    kernel late_alu_to_shift, 2, "eor.w r2, r3, r2, ror #1"

/* The shifters */
    kernel shifted_operands, 2, "eor.w r2, r3, r4, ror #1; eor.w r5, r6, r7, ror #2"
    kernel shifted_constants, 2, "eor.w r2, r3, #0x3f00; eor.w r5, r6, #0x7e00"
    kernel repeated_constants, 1, "eor.w r2, r3, #0x11111111; eor.w r5, r6, #0x00220022"
    kernel shifted_operand_and_shift, 1, "eor.w r2, r3, r4, ror #1; lsr.w r5, r6, #2"
    kernel two_shifts, 1, "lsl.w r2, r3, #1; lsr.w r5, r6, #2"

/* Bit fields and DSP */
    kernel dsp_pair, 2, "uadd16 r2, r3, r4; usub16 r5, r6, r7"
    kernel dsp_and_alu, 1, "uadd16 r2, r3, r4; eor.w r5, r6, r7"
    kernel extract_and_shifted_operand, 2, "ubfx r2, r3, #1, #4; eor.w r5, r6, r7, ror #2"
    kernel extract_reads_early, 3, "eor.w r2, r4, r5; ubfx r4, r2, #1, #4"
    kernel pack_reads_early, 2, "pkhbt r2, r3, r2"
    kernel pack_top_chain, UNKNOWN, "pkhtb r2, r2, r3, asr #16"
    kernel extend_to_address, 3, "uxtb.w r2, r3; ldr.w r3, [r0, r2]"
    kernel saturating_chain, 2, "qadd r2, r2, r3"

/* The multiplier */
    kernel multiply_pair, 2, "mul r2, r3, r4; mul r5, r6, r7"
    kernel multiply_chain, 2, "mul r2, r2, r3"
    kernel accumulate_chain, 1, "mla r2, r3, r4, r2"
    kernel long_accumulate_chain, 1, "smlal r2, r3, r4, r5"
    kernel multiply_and_dsp, 1, "uadd16 r2, r3, r4; smulbb r5, r6, r7"
    kernel multiply_and_store, 2, "mul r2, r3, r4; str.w r5, [r0]"
    kernel divide, UNKNOWN, "udiv r2, r10, r12"

/* Loads. Each chain runs from a load, through one instruction, back to the load's address. */
    kernel load_to_address, 2, "ldr.w r2, [r0, r2]"
    kernel load_to_alu, 3, "ldr.w r2, [r0, r3]; eor.w r3, r2, r4"
    kernel byte_load_to_alu, 4, "ldrb.w r2, [r0, r3]; eor.w r3, r2, r4"
    kernel load_to_shifting_alu, 4, "ldr.w r2, [r0, r3]; eor.w r3, r2, r4, ror #1"
    kernel load_to_multiply, 5, "ldr.w r2, [r0, r3]; mul r3, r2, r4"
    kernel loads_from_two_banks, 1, "ldr.w r2, [r0]; ldr.w r3, [r0, #4]"
    kernel loads_from_one_bank, 2, "ldr.w r2, [r0]; ldr.w r3, [r0, #8]"
    kernel post_indexed_loads, 2, "ldr r2, [r8], #4; ldr r3, [r8], #-4"
    kernel unaligned_older_load, 4, "ldr.w r2, [r0, #1]; eor.w r4, r4, r5"
    kernel unaligned_younger_load, 5, "eor.w r4, r4, r5; ldr.w r2, [r0, #1]"
    kernel unaligned_loads, 5, "ldr.w r2, [r0, #1]; ldr.w r3, [r0, #5]"

/* Stores and the store queue */
    kernel store_pair, 2, "str.w r2, [r0]; str.w r3, [r0, #4]"
    kernel store_of_partners_load, 1, "ldrb.w r2, [r0]; str.w r2, [r0, #12]"
    kernel unaligned_stores, 4, "str.w r2, [r0, #1]"
    kernel byte_stores, UNKNOWN, "strb.w r2, [r0]"
    kernel load_after_store, UNKNOWN, "str.w r2, [r0]; ldr.w r3, [r0]"
    kernel store_then_load_from_its_bank, UNKNOWN, "str.w r2, [r0]; ldr.w r3, [r0, #8]"
    kernel store_then_load_from_other_bank, UNKNOWN, "str.w r2, [r0]; ldr.w r3, [r0, #12]"

/* Several registers at once */
    kernel load_double, 2, "ldrd r2, r3, [r0]; eor.w r4, r4, r5; eor.w r6, r6, r7"
    kernel load_five, 3, "ldm r0, {r2-r6}"
    kernel store_four, 2, "stm r0, {r2-r5}"
    kernel store_four_off_doubleword, 3, "stm r8, {r2-r5}", each_turn="add.w r8, r0, #4; nop.w"

/* Branches. A loop of four turns costs one cycle to set up, its turns, and the misprediction of its exit. */
    kernel branch_not_taken, 1, "bmi.w 1f; 1: eor.w r2, r2, r3"
    kernel branch_taken, 1, "eor.w r2, r2, r3; b.w 1f; 1:"
    kernel loop_exit, UNKNOWN, "mov.w r2, #4; nop.w; 1: subs.w r2, r2, #1; bne.w 1b"
    kernel loop_exit_flags_early, UNKNOWN, "mov.w r2, #4; nop.w; 1: subs.w r2, r2, #1; idle 3; bne.w 1b"
    kernel loop_off_doubleword, UNKNOWN, "mov.w r2, #16; 1: subs.w r2, r2, #1; idle 3; bne.w 1b; nop.w"
    kernel alternating_branch, UNKNOWN, "tst.w r11, #1; beq.w 1f; 1:"
    kernel many_branches, UNKNOWN, "b.w 1f; 1: b.w 1f; 1: b.w 1f; 1: b.w 1f; 1: b.w 1f; 1:"
    kernel returns_to_many_callers, UNKNOWN, "mov.w r7, lr; bl return_at_once; mov.w lr, r7; nop.w"
    kernel call_into_itcm, UNKNOWN, "mov.w r7, lr; bl return_from_itcm; mov.w lr, r7; nop.w"
    kernel if_then, UNKNOWN, "cmp.w r2, #0; ite eq; addeq r3, #1; addne.w r4, r4, #1; eor.w r5, r5, r6; nop.n; nop.n"

/* The FPU */
    kernel float_pair, 2, "vadd.f32 s0, s1, s2; vmul.f32 s3, s4, s5"
    kernel float_chain, 3, "vmul.f32 s0, s0, s1"
    kernel fused_accumulator_chain, 3, "vfma.f32 s0, s1, s2"
    kernel fused_to_multiply, 8, "vfma.f32 s0, s3, s2; vmul.f32 s3, s0, s1"
    kernel add_after_fused, 5, "vfma.f32 s0, s1, s2; vadd.f32 s3, s4, s5"
    kernel float_divide, 16, "vdiv.f32 s0, s1, s2"
    kernel float_root, 14, "vsqrt.f32 s0, s1"
    kernel double_multiply, 5, "vmul.f64 d8, d9, d10"
    kernel double_multiply_chain, 7, "vmul.f64 d8, d8, d10"
    kernel double_accumulate, 7, "vmla.f64 d8, d9, d10"
    kernel double_convert, UNKNOWN, "vcvt.s32.f64 s0, d9"
    kernel double_divide, 30, "vdiv.f64 d8, d9, d10"
    kernel float_loads, 1, "vldr s0, [r0]; vldr s1, [r0, #4]"
    kernel move_to_fpu_and_back, 4, "vmov s0, r2; vmov r2, s0"
    kernel move_two_registers, 2, "vmov r2, r3, s0, s1; eor.w r4, r4, r5; eor.w r6, r6, r7"
    kernel moves_from_fpu, UNKNOWN, "vmov r2, s0; vmov r3, s1"

/* The caches. The published figures for memory are Piorosen's, from an STM32F746. */
    kernel icache_miss, UNKNOWN, "idle 4", each_turn="empty_icache"
    kernel icache_miss_in_sram, UNKNOWN, "idle 4", where=CODE_IN_SRAM, each_turn="empty_icache"
    kernel dcache_hit, 2, "ldr.w r2, [r0, r2]", where=IN_SRAM
    kernel dcache_miss, UNKNOWN, "ldr r2, [r1], #128; eor.w r3, r3, r2", where=COLD
    kernel dcache_miss_in_sram, 9, "load_and_step 0, 32", where=IN_SRAM|COLD
    kernel critical_word_first, UNKNOWN, "load_and_step 28, 32", where=IN_SRAM|COLD
    kernel rest_of_the_line, UNKNOWN, "load_and_step 0, 16; load_and_step 0, 16", where=IN_SRAM|COLD
    kernel stream_beyond_the_cache, UNKNOWN, "load_and_step 0, 32; load_and_step 0, 32", where=IN_SRAM
    kernel streaming_stores, 8, "stm r0!, {r2-r9}", where=IN_SRAM|COLD
    kernel allocating_stores, UNKNOWN, "str r2, [r0], #64", where=IN_SRAM|COLD
    kernel clean_line, UNKNOWN, "str.w r2, [r0]; maintain", where=IN_SRAM, each_turn="point_r7 DCCMVAC"
    kernel drop_line, UNKNOWN, "ldr.w r2, [r0]; maintain", where=IN_SRAM, each_turn="point_r7 DCCIMVAC"

/* Memory that is not write-back */
    kernel uncached_code, 13, "idle 4", where=CODE_IN_SRAM|NOT_CACHED
    kernel uncached_load, 8, "ldr.w r2, [r0, r2]", where=IN_SRAM|NOT_CACHED
    kernel uncached_load_pair, UNKNOWN, "ldr.w r2, [r0]; ldr.w r3, [r0, #4]", where=IN_SRAM|NOT_CACHED
    kernel write_through_load, UNKNOWN, "ldr.w r2, [r0, r2]", where=IN_SRAM|WRITE_THROUGH
    kernel write_through_stores, UNKNOWN, "stm r0, {r2-r9}; b.w 1f; 1:", where=IN_SRAM|WRITE_THROUGH
    kernel merging_stores, UNKNOWN, "str r2, [r0], #4; str r2, [r0], #4", where=IN_SRAM|NOT_CACHED
    kernel device_store_and_load, UNKNOWN, "str.w r2, [r0]; ldr.w r3, [r0, #12]", where=IN_SRAM|DEVICE
    kernel ordered_store, UNKNOWN, "str.w r2, [r0]", where=IN_SRAM|STRONGLY_ORDERED
    kernel itcm_word_store, 3, "str.w r2, [r7]", each_turn="point_r7 UNUSED_ITCM"

/* Other buses */
    kernel peripheral_read, UNKNOWN, "ldr.w r2, [r9]; eor.w r3, r3, r2"
    kernel itcm_bus_line, UNKNOWN, "idle 4", where=ON_ITCM_BUS
    kernel itcm_bus_art_hit, UNKNOWN, "idle 4", where=ON_ITCM_BUS|ACCELERATED
    kernel itcm_bus_prefetch_16_lines, UNKNOWN, "idle 64", where=ON_ITCM_BUS|ACCELERATED

    .pushsection .rodata.kernels
    .word 0
    .popsection

    .thumb_func
return_at_once:
    bx lr

/* bool run_loop(const loop_call *call) */
    .global run_loop
    .type run_loop, %function
run_loop:
    push {r3-r11, lr}
    vpush {d8-d10}
    ldrd r0, lr, [r0]
    mov r8, r0
    mov r1, #0x08000000
    ldr r9, =RCC
    ldr r10, =1000000
    mov r12, #3
    mov r11, #TURNS
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    vmov.f32 s\n, #1.0
    .endr
    .irp n, 8, 9, 10
    vmov.f64 d\n, #1.0
    .endr
    .irp n, 2, 3, 4, 5, 6, 7
    movs r\n, #0
    .endr
    blx lr
    movs r0, #1
    vpop {d8-d10}
    pop {r3-r11, pc}
    .ltorg
    .size run_loop, . - run_loop

    .section .text.return_from_itcm, "ax", %progbits
    .global return_from_itcm
    .type return_from_itcm, %function
return_from_itcm:
    bx lr
    .size return_from_itcm, . - return_from_itcm
