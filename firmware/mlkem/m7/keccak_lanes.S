/* Generated from tools/kernels/sources/keccak_lanes.py, which is the text to read and edit, by
 * `python -m tools.kernels keccak_lanes`. Comments give the expected cycle and the source's names. */
#include "../config.h"

#if MLKEM_ASM

    .syntax unified
    .thumb

    .section .text.mlkem_keccak_clear, "ax", %progbits
    .global mlkem_keccak_clear
    .type mlkem_keccak_clear, %function
    .balign 8
mlkem_keccak_clear:
    mov.w   r1, #0
    mov.w   r2, #0
    mov.w   r3, #0
    mov.w   r12, #0
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    strd    r1, r2, [r0]
    bx      lr
    .size mlkem_keccak_clear, . - mlkem_keccak_clear

    .section .text.mlkem_keccak_xor_lanes, "ax", %progbits
    .global mlkem_keccak_xor_lanes
    .type mlkem_keccak_xor_lanes, %function
    .balign 8
mlkem_keccak_xor_lanes:
    push.w  {r4-r8, lr}
    subs.w  r2, r2, #4
    bcc.w   2f
1:
    /* 107 instructions in 58 cycles */
    ldr.w   r3, [r1, #0]                    /*   0 first */
    ldr.w   r4, [r1, #4]                    /*   0 second */
    subs.w  r2, r2, #4                      /*   1 */
    ldr.w   r5, [r0, #0]                    /*   1 old */
    pkhbt   r6, r3, r4, lsl #16             /*   2 low */
    ldr.w   r7, [r1, #8]                    /*   2 first */
    pkhtb   r8, r4, r3, asr #16             /*   3 high */
    ldr.w   r12, [r1, #12]                  /*   3 second */
    eor.w   lr, r8, r6, lsr #8              /*   4 delta */
    ldr.w   r3, [r0, #4]                    /*   4 old */
    pkhbt   r4, r7, r12, lsl #16            /*   5 low */
    and.w   lr, lr, #0x00ff00ff             /*   5 delta */
    pkhtb   r7, r12, r7, asr #16            /*   6 high */
    eor.w   r12, r8, lr                     /*   6 high */
    eor.w   r8, r6, lr, lsl #8              /*   7 low */
    eor.w   r6, r7, r4, lsr #8              /*   8 delta */
    eor.w   lr, r12, r8, lsr #4             /*   9 delta */
    and.w   r6, r6, #0x00ff00ff             /*   9 delta */
    and.w   lr, lr, #0x0f0f0f0f             /*  10 delta */
    eor.w   r7, r7, r6                      /*  11 high */
    eor.w   r4, r4, r6, lsl #8              /*  11 low */
    eor.w   r6, r8, lr, lsl #4              /*  12 low */
    eor.w   r8, r12, lr                     /*  13 high */
    eor.w   r12, r7, r4, lsr #4             /*  13 delta */
    eor.w   lr, r8, r6, lsr #2              /*  14 delta */
    and.w   r12, r12, #0x0f0f0f0f           /*  14 delta */
    and.w   lr, lr, #0x33333333             /*  15 delta */
    eor.w   r7, r7, r12                     /*  16 high */
    eor.w   r4, r4, r12, lsl #4             /*  16 low */
    eor.w   r12, r6, lr, lsl #2             /*  17 low */
    eor.w   r6, r8, lr                      /*  18 high */
    eor.w   r8, r7, r4, lsr #2              /*  18 delta */
    eor.w   lr, r6, r12, lsr #1             /*  19 delta */
    and.w   r8, r8, #0x33333333             /*  19 delta */
    and.w   lr, lr, #0x55555555             /*  20 delta */
    eor.w   r7, r7, r8                      /*  20 high */
    eor.w   r6, r6, lr                      /*  21 high */
    eor.w   r4, r4, r8, lsl #2              /*  21 low */
    eor.w   r8, r12, lr, lsl #1             /*  22 low */
    eor.w   r12, r6, r3                     /*  22 high */
    eor.w   lr, r8, r5                      /*  23 low */
    ldr.w   r3, [r1, #16]                   /*  23 first */
    str.w   lr, [r0, #0]                    /*  24 low */
    eor.w   r6, r7, r4, lsr #1              /*  24 delta */
    and.w   r5, r6, #0x55555555             /*  25 delta */
    ldr.w   r8, [r1, #20]                   /*  25 second */
    str.w   r12, [r0, #4]                   /*  26 high */
    eor.w   lr, r7, r5                      /*  26 high */
    eor.w   r6, r4, r5, lsl #1              /*  27 low */
    ldr.w   r12, [r0, #8]                   /*  27 old */
    pkhbt   r7, r3, r8, lsl #16             /*  28 low */
    eor.w   r4, r6, r12                     /*  28 low */
    pkhtb   r5, r8, r3, asr #16             /*  29 high */
    ldr.w   r6, [r0, #12]                   /*  29 old */
    eor.w   r12, r5, r7, lsr #8             /*  30 delta */
    ldr.w   r3, [r1, #24]                   /*  30 first */
    str.w   r4, [r0, #8]                    /*  31 low */
    and.w   r8, r12, #0x00ff00ff            /*  31 delta */
    eor.w   r4, lr, r6                      /*  32 high */
    ldr.w   r12, [r1, #28]                  /*  32 second */
    str.w   r4, [r0, #12]                   /*  33 high */
    eor.w   r6, r7, r8, lsl #8              /*  33 low */
    pkhbt   lr, r3, r12, lsl #16            /*  34 low */
    ldr.w   r4, [r0, #16]                   /*  34 old */
    pkhtb   r7, r12, r3, asr #16            /*  35 high */
    eor.w   r3, r5, r8                      /*  35 high */
    ldr.w   r12, [r0, #20]                  /*  36 old */
    eor.w   r5, r7, lr, lsr #8              /*  36 delta */
    eor.w   r8, r3, r6, lsr #4              /*  37 delta */
    and.w   r5, r5, #0x00ff00ff             /*  37 delta */
    and.w   r8, r8, #0x0f0f0f0f             /*  38 delta */
    eor.w   r3, r3, r8                      /*  39 high */
    eor.w   lr, lr, r5, lsl #8              /*  39 low */
    eor.w   r6, r6, r8, lsl #4              /*  40 low */
    eor.w   r8, r7, r5                      /*  40 high */
    eor.w   r5, r8, lr, lsr #4              /*  41 delta */
    eor.w   r7, r3, r6, lsr #2              /*  42 delta */
    and.w   r5, r5, #0x0f0f0f0f             /*  42 delta */
    and.w   r7, r7, #0x33333333             /*  43 delta */
    eor.w   r3, r3, r7                      /*  44 high */
    eor.w   lr, lr, r5, lsl #4              /*  44 low */
    eor.w   r6, r6, r7, lsl #2              /*  45 low */
    eor.w   r7, r8, r5                      /*  45 high */
    eor.w   r5, r7, lr, lsr #2              /*  46 delta */
    add.w   r1, r1, #32                     /*  46 */
    eor.w   r8, r3, r6, lsr #1              /*  47 delta */
    and.w   r5, r5, #0x33333333             /*  47 delta */
    and.w   r8, r8, #0x55555555             /*  48 delta */
    eor.w   r7, r7, r5                      /*  48 high */
    eor.w   r3, r3, r8                      /*  49 high */
    eor.w   r5, lr, r5, lsl #2              /*  49 low */
    eor.w   lr, r6, r8, lsl #1              /*  50 low */
    eor.w   r6, r3, r12                     /*  50 high */
    eor.w   r8, lr, r4                      /*  51 low */
    eor.w   r3, r7, r5, lsr #1              /*  51 delta */
    str.w   r6, [r0, #20]                   /*  52 high */
    and.w   r12, r3, #0x55555555            /*  52 delta */
    eor.w   r4, r7, r12                     /*  53 high */
    ldr.w   lr, [r0, #24]                   /*  53 old */
    str.w   r8, [r0, #16]                   /*  54 low */
    eor.w   r6, r5, r12, lsl #1             /*  54 low */
    eor.w   r3, r6, lr                      /*  55 low */
    ldr.w   r7, [r0, #28]                   /*  55 old */
    str.w   r3, [r0, #24]                   /*  56 low */
    eor.w   r8, r4, r7                      /*  56 high */
    str.w   r8, [r0, #28]                   /*  57 high */
    add.w   r0, r0, #32                     /*  57 */
    bcs.w   1b
2:
    adds.w  r2, r2, #3
    bcc.w   4f
3:
    /* 29 instructions in 25 cycles */
    ldr.w   r3, [r1, #0]                    /*   0 first */
    ldr.w   r4, [r1, #4]                    /*   0 second */
    pkhbt   r5, r3, r4, lsl #16             /*   2 low */
    pkhtb   r6, r4, r3, asr #16             /*   3 high */
    subs.w  r2, r2, #1                      /*   4 */
    eor.w   r7, r6, r5, lsr #8              /*   4 delta */
    and.w   r8, r7, #0x00ff00ff             /*   5 delta */
    eor.w   r12, r6, r8                     /*   7 high */
    eor.w   lr, r5, r8, lsl #8              /*   7 low */
    eor.w   r3, r12, lr, lsr #4             /*   9 delta */
    and.w   r4, r3, #0x0f0f0f0f             /*  10 delta */
    eor.w   r7, r12, r4                     /*  12 high */
    eor.w   r6, lr, r4, lsl #4              /*  12 low */
    eor.w   r5, r7, r6, lsr #2              /*  14 delta */
    and.w   r8, r5, #0x33333333             /*  15 delta */
    eor.w   r3, r7, r8                      /*  17 high */
    eor.w   r12, r6, r8, lsl #2             /*  17 low */
    eor.w   r4, r3, r12, lsr #1             /*  19 delta */
    ldr.w   lr, [r0, #0]                    /*  19 old */
    and.w   r5, r4, #0x55555555             /*  20 delta */
    ldr.w   r7, [r0, #4]                    /*  20 old */
    eor.w   r6, r3, r5                      /*  21 high */
    add.w   r1, r1, #8                      /*  21 */
    eor.w   r8, r12, r5, lsl #1             /*  22 low */
    eor.w   r4, r6, r7                      /*  22 high */
    eor.w   r3, r8, lr                      /*  23 low */
    str.w   r3, [r0, #0]                    /*  23 low */
    str.w   r4, [r0, #4]                    /*  24 high */
    add.w   r0, r0, #8                      /*  24 */
    bcs.w   3b
4:
    pop.w   {r4-r8, pc}
    .size mlkem_keccak_xor_lanes, . - mlkem_keccak_xor_lanes

    .section .text.mlkem_keccak_extract_lanes, "ax", %progbits
    .global mlkem_keccak_extract_lanes
    .type mlkem_keccak_extract_lanes, %function
    .balign 8
mlkem_keccak_extract_lanes:
    push.w  {r4-r8, lr}
    subs.w  r2, r2, #4
    bcc.w   2f
1:
    /* 91 instructions in 49 cycles */
    ldr.w   r3, [r1, #0]                    /*   0 low */
    ldr.w   r4, [r1, #4]                    /*   0 high */
    ldr.w   r5, [r1, #8]                    /*   1 low */
    ldr.w   r6, [r1, #12]                   /*   1 high */
    eor.w   r7, r4, r3, lsr #1              /*   2 delta */
    subs.w  r2, r2, #4                      /*   2 */
    eor.w   r8, r6, r5, lsr #1              /*   3 delta */
    and.w   r12, r7, #0x55555555            /*   3 delta */
    eor.w   lr, r4, r12                     /*   4 high */
    and.w   r7, r8, #0x55555555             /*   4 delta */
    eor.w   r4, r3, r12, lsl #1             /*   5 low */
    eor.w   r8, r6, r7                      /*   5 high */
    eor.w   r3, r5, r7, lsl #1              /*   6 low */
    ldr.w   r12, [r1, #16]                  /*   6 low */
    eor.w   r6, lr, r4, lsr #2              /*   7 delta */
    ldr.w   r5, [r1, #20]                   /*   7 high */
    eor.w   r7, r8, r3, lsr #2              /*   8 delta */
    and.w   r6, r6, #0x33333333             /*   8 delta */
    and.w   r7, r7, #0x33333333             /*   9 delta */
    eor.w   r4, r4, r6, lsl #2              /*  10 low */
    eor.w   r6, lr, r6                      /*  10 high */
    eor.w   lr, r3, r7, lsl #2              /*  11 low */
    eor.w   r3, r8, r7                      /*  11 high */
    eor.w   r7, r6, r4, lsr #4              /*  12 delta */
    eor.w   r8, r3, lr, lsr #4              /*  13 delta */
    and.w   r7, r7, #0x0f0f0f0f             /*  13 delta */
    and.w   r8, r8, #0x0f0f0f0f             /*  14 delta */
    eor.w   r4, r4, r7, lsl #4              /*  15 low */
    eor.w   r6, r6, r7                      /*  15 high */
    eor.w   r7, lr, r8, lsl #4              /*  16 low */
    eor.w   lr, r3, r8                      /*  16 high */
    eor.w   r3, r6, r4, lsr #8              /*  17 delta */
    eor.w   r8, lr, r7, lsr #8              /*  18 delta */
    and.w   r3, r3, #0x00ff00ff             /*  18 delta */
    eor.w   r6, r6, r3                      /*  19 high */
    and.w   r8, r8, #0x00ff00ff             /*  19 delta */
    eor.w   r3, r4, r3, lsl #8              /*  20 low */
    eor.w   r4, lr, r8                      /*  20 high */
    pkhbt   lr, r3, r6, lsl #16             /*  21 first */
    str.w   lr, [r0, #0]                    /*  21 first */
    pkhtb   lr, r6, r3, asr #16             /*  22 second */
    ldr.w   r3, [r1, #28]                   /*  22 high */
    eor.w   r6, r5, r12, lsr #1             /*  23 delta */
    str.w   lr, [r0, #4]                    /*  23 second */
    eor.w   lr, r7, r8, lsl #8              /*  24 low */
    and.w   r7, r6, #0x55555555             /*  24 delta */
    pkhbt   r8, lr, r4, lsl #16             /*  25 first */
    ldr.w   r6, [r1, #24]                   /*  25 low */
    eor.w   r12, r12, r7, lsl #1            /*  26 low */
    str.w   r8, [r0, #8]                    /*  26 first */
    eor.w   r8, r3, r6, lsr #1              /*  27 delta */
    eor.w   r5, r5, r7                      /*  27 high */
    eor.w   r7, r5, r12, lsr #2             /*  28 delta */
    and.w   r8, r8, #0x55555555             /*  28 delta */
    pkhtb   r4, r4, lr, asr #16             /*  29 second */
    and.w   lr, r7, #0x33333333             /*  29 delta */
    eor.w   r7, r6, r8, lsl #1              /*  30 low */
    eor.w   r6, r5, lr                      /*  30 high */
    eor.w   r5, r12, lr, lsl #2             /*  31 low */
    eor.w   r12, r3, r8                     /*  31 high */
    eor.w   lr, r12, r7, lsr #2             /*  32 delta */
    eor.w   r3, r6, r5, lsr #4              /*  33 delta */
    and.w   r8, lr, #0x33333333             /*  33 delta */
    and.w   lr, r3, #0x0f0f0f0f             /*  34 delta */
    eor.w   r3, r12, r8                     /*  34 high */
    eor.w   r12, r7, r8, lsl #2             /*  35 low */
    eor.w   r7, r6, lr                      /*  35 high */
    eor.w   r8, r5, lr, lsl #4              /*  36 low */
    eor.w   r6, r3, r12, lsr #4             /*  37 delta */
    eor.w   r5, r7, r8, lsr #8              /*  38 delta */
    and.w   lr, r6, #0x0f0f0f0f             /*  38 delta */
    str.w   r4, [r0, #12]                   /*  39 second */
    and.w   r6, r5, #0x00ff00ff             /*  39 delta */
    eor.w   r4, r12, lr, lsl #4             /*  40 low */
    eor.w   r5, r7, r6                      /*  40 high */
    eor.w   r12, r8, r6, lsl #8             /*  41 low */
    eor.w   r7, r3, lr                      /*  41 high */
    eor.w   r6, r7, r4, lsr #8              /*  42 delta */
    add.w   r1, r1, #32                     /*  42 */
    pkhbt   r8, r12, r5, lsl #16            /*  43 first */
    and.w   r3, r6, #0x00ff00ff             /*  43 delta */
    pkhtb   lr, r5, r12, asr #16            /*  44 second */
    eor.w   r6, r7, r3                      /*  44 high */
    eor.w   r5, r4, r3, lsl #8              /*  45 low */
    str.w   r8, [r0, #16]                   /*  45 first */
    pkhbt   r12, r5, r6, lsl #16            /*  46 first */
    str.w   lr, [r0, #20]                   /*  46 second */
    pkhtb   r7, r6, r5, asr #16             /*  47 second */
    str.w   r12, [r0, #24]                  /*  47 first */
    str.w   r7, [r0, #28]                   /*  48 second */
    add.w   r0, r0, #32                     /*  48 */
    bcs.w   1b
2:
    adds.w  r2, r2, #3
    bcc.w   4f
3:
    /* 25 instructions in 24 cycles */
    ldr.w   r3, [r1, #0]                    /*   0 low */
    ldr.w   r4, [r1, #4]                    /*   0 high */
    eor.w   r5, r4, r3, lsr #1              /*   2 delta */
    and.w   r6, r5, #0x55555555             /*   3 delta */
    eor.w   r7, r3, r6, lsl #1              /*   5 low */
    eor.w   r8, r4, r6                      /*   5 high */
    eor.w   r12, r8, r7, lsr #2             /*   7 delta */
    and.w   lr, r12, #0x33333333            /*   8 delta */
    eor.w   r5, r7, lr, lsl #2              /*  10 low */
    eor.w   r3, r8, lr                      /*  10 high */
    eor.w   r4, r3, r5, lsr #4              /*  12 delta */
    and.w   r6, r4, #0x0f0f0f0f             /*  13 delta */
    eor.w   r12, r5, r6, lsl #4             /*  15 low */
    eor.w   r7, r3, r6                      /*  15 high */
    eor.w   r8, r7, r12, lsr #8             /*  17 delta */
    and.w   lr, r8, #0x00ff00ff             /*  18 delta */
    eor.w   r4, r7, lr                      /*  19 high */
    eor.w   r5, r12, lr, lsl #8             /*  20 low */
    subs.w  r2, r2, #1                      /*  20 */
    pkhbt   r3, r5, r4, lsl #16             /*  21 first */
    str.w   r3, [r0, #0]                    /*  21 first */
    pkhtb   r6, r4, r5, asr #16             /*  22 second */
    str.w   r6, [r0, #4]                    /*  22 second */
    add.w   r1, r1, #8                      /*  23 */
    add.w   r0, r0, #8                      /*  23 */
    bcs.w   3b
4:
    pop.w   {r4-r8, pc}
    .size mlkem_keccak_extract_lanes, . - mlkem_keccak_extract_lanes

#endif
/* Digest of the source and of the text above: 13534621ca23036d */
