/* memcpy and memset, which compilers call even in freestanding code, under their C and Arm run-time ABI names.
 * In assembly, so that link-time optimisation can neither drop them nor turn their loops into calls to themselves.
 * They use single LDR and STR, which may be unaligned, and branch on the size alone. */
    .syntax unified
    .thumb

    .macro function name
    .section .text.\name, "ax", %progbits
    .global \name
    .type \name, %function
    .balign 4
\name:
    .endm

    .macro alias name, target
    .global \name
    .thumb_set \name, \target
    .endm

/* r0 = to, r1 = from, r2 = size */
    function memcpy
    mov r12, r0
    subs r2, #16
    blo 2f
1:  .irp offset, 0, 4, 8, 12
    ldr r3, [r1, #\offset]
    str r3, [r12, #\offset]
    .endr
    adds r1, #16
    add r12, r12, #16
    subs r2, #16
    bhs 1b
2:  adds r2, #16
    beq 4f
3:  ldrb r3, [r1], #1
    strb r3, [r12], #1
    subs r2, #1
    bne 3b
4:  bx lr
    .size memcpy, . - memcpy

/* r0 = to, r1 = byte, r2 = size */
    function memset
    mov r3, r0
    uxtb r1, r1
    orr r1, r1, r1, lsl #8
    orr r1, r1, r1, lsl #16
    subs r2, #16
    blo 2f
1:  .irp offset, 0, 4, 8, 12
    str r1, [r3, #\offset]
    .endr
    adds r3, #16
    subs r2, #16
    bhs 1b
2:  adds r2, #16
    beq 4f
3:  strb r1, [r3], #1
    subs r2, #1
    bne 3b
4:  bx lr
    .size memset, . - memset

/* r0 = to, r1 = size, r2 = byte */
    function __aeabi_memset
    mov r3, r1
    mov r1, r2
    mov r2, r3
    b memset
    .size __aeabi_memset, . - __aeabi_memset

/* r0 = to, r1 = size */
    function __aeabi_memclr
    mov r2, r1
    movs r1, #0
    b memset
    .size __aeabi_memclr, . - __aeabi_memclr

    alias __aeabi_memcpy, memcpy
    .irp alignment, 4, 8
    alias __aeabi_memcpy\alignment, memcpy
    alias __aeabi_memset\alignment, __aeabi_memset
    alias __aeabi_memclr\alignment, __aeabi_memclr
    .endr
