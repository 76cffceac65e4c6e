/* bool timed_call(const void *argument, bool (*function)(const void *), uint32_t painted, call_cost *cost)
 *
 * Paints the stack, calls the function between two reads of the cycle counter, and finds the deepest word that it
 * wrote. In assembly, so that every compiler and optimisation level puts the same few cycles inside the timed span,
 * and so that painting occupies only four lines of the I-cache. */
    .syntax unified
    .thumb

    .equ DWT_CYCCNT, 0xE0001004
    .equ PAINT, 0xD5E5AC4B

    .section .text.timed_call, "ax", %progbits
    .global timed_call
    .type timed_call, %function
    .balign 4
timed_call:
    push {r4-r8, lr}
    mov r8, r3
    mov r7, sp
    subs r7, r7, r2             /* the lowest painted word */
    ldr r4, =PAINT
    mov r5, r4
    mov r3, r7
    mov r6, sp
1:  .irp offset, 0, 8, 16, 24
    strd r4, r5, [r3, #\offset]
    .endr
    adds r3, #32
    cmp r3, r6
    blo 1b

    ldr r5, =DWT_CYCCNT
    dsb                         /* or the last of the paint would drain on the function's time */
    ldr r6, [r5]
    blx r1
    ldr r1, [r5]
    subs r6, r1, r6

    mov r3, sp
2:  ldr r1, [r7]
    cmp r1, r4
    bne 3f
    adds r7, #4
    cmp r7, r3
    blo 2b
3:  subs r3, r3, r7
    strd r6, r3, [r8]
    pop {r4-r8, pc}
    .ltorg
    .size timed_call, . - timed_call
