/* The loops whose cycles dse/calibrate/memory.csv gives. Each is void loop(to, from, turns, stride). */
    .syntax unified
    .thumb

    .macro loop name, body, section=.text
    .section \section, "ax", %progbits
    .global \name
    .type \name, %function
    .balign 32
\name:
    push {r4-r11, lr}
    .balign 32
1:  \body
    subs r2, #1
    bne 1b
    pop {r4-r11, pc}
    .endm

    .macro each_word operation, pointer
    .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
    \operation r4, [\pointer, #\offset]
    .endr
    adds \pointer, #32
    .endm

    .macro each_doubleword operation, pointer
    .irp offset, 0, 16
    \operation r4, r5, [\pointer, #\offset]
    \operation r6, r7, [\pointer, #\offset + 8]
    .endr
    adds \pointer, #32
    .endm

    .macro load_pairs
    .irp offset, 0, 16
    ldr r4, [r1, #\offset]; ldr r5, [r1, #\offset + 4]; ldr r6, [r1, #\offset + 8]; ldr r7, [r1, #\offset + 12]
    .endr
    adds r1, #32
    .endm

    .macro additions bytes
    .rept \bytes / 8
    add.w r4, r4, #1; add.w r5, r5, #1
    .endr
    .endm

    loop read32, load_pairs
    loop read64, "each_doubleword ldrd, r1"
    loop read_ldm, "ldm r1!, {r4-r11}; ldm r1!, {r4-r11}"
    loop write32, "each_word str, r0"
    loop write64, "each_doubleword strd, r0"
    loop write_stm, "stm r0!, {r4-r11}; stm r0!, {r4-r11}"
    loop write8, ".rept 64; strb r4, [r0], #1; .endr"
    loop copy_ldm, "ldm r1!, {r4-r11}; stm r0!, {r4-r11}"
    loop copy8, "ldrb r4, [r1], #1; strb r4, [r0], #1"
    loop stride, "ldr r4, [r1]; add r1, r3"
    loop chase, "ldr r1, [r1]"
    loop nothing, nop
    loop short_code, "additions 128", .itcm
    loop long_code, "additions 6144", .itcm
