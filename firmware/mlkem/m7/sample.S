/* Generated from tools/kernels/sources/sample.py, which is the text to read and edit, by
 * `python -m tools.kernels sample`. Comments give the expected cycle and the source's names. */
#include "../config.h"

#if MLKEM_ASM

    .syntax unified
    .thumb

#include "../params.h"
    .section .text.mlkem_matacc_reject, "ax", %progbits
    .global mlkem_matacc_reject
    .type mlkem_matacc_reject, %function
    .balign 8
mlkem_matacc_reject:
    push {r4-r8, lr}
    add r0, r0, #512
    sub r1, r1, #256
    add r3, r2, #144
1:
    /* 77 instructions in 39 cycles */
    ldr.w   r4, [r2, #0]                    /*   0 unit */
    ldr.w   r5, [r2, #4]                    /*   0 unit */
    lsr.w   r6, r4, #24                     /*   1 value */
    lsr.w   r7, r5, #28                     /*   1 value */
    ubfx    r8, r4, #0, #12                 /*   2 value */
    strh.w  r8, [r0, r1, lsl #1]            /*   2 index value */
    ubfx    r12, r4, #12, #12               /*   3 value */
    subw    lr, r8, #3329                   /*   3 excess */
    bfi     r6, r5, #8, #4                  /*   4 value */
    subw    r4, r12, #3329                  /*   4 excess */
    add.w   r8, r1, lr, lsr #31             /*   5 index */
    subw    r1, r6, #3329                   /*   5 excess */
    add.w   lr, r8, r4, lsr #31             /*   6 index */
    ldr.w   r4, [r2, #8]                    /*   6 unit */
    add.w   r1, lr, r1, lsr #31             /*   7 index */
    strh.w  r12, [r0, r8, lsl #1]           /*   7 index value */
    ubfx    r8, r5, #4, #12                 /*   8 value */
    strh.w  r6, [r0, lr, lsl #1]            /*   8 index value */
    ubfx    r12, r5, #16, #12               /*   9 value */
    subw    r6, r8, #3329                   /*   9 excess */
    bfi     r7, r4, #4, #8                  /*  10 value */
    subw    lr, r12, #3329                  /*  10 excess */
    add.w   r5, r1, r6, lsr #31             /*  11 index */
    strh.w  r8, [r0, r1, lsl #1]            /*  11 index value */
    ubfx    r6, r4, #8, #12                 /*  12 value */
    subw    r1, r7, #3329                   /*  12 excess */
    add.w   r8, r5, lr, lsr #31             /*  13 index */
    subw    lr, r6, #3329                   /*  13 excess */
    add.w   r1, r8, r1, lsr #31             /*  14 index */
    strh.w  r12, [r0, r5, lsl #1]           /*  14 index value */
    add.w   r5, r1, lr, lsr #31             /*  15 index */
    ldr.w   r12, [r2, #12]                  /*  15 unit */
    strh.w  r7, [r0, r8, lsl #1]            /*  16 index value */
    lsr.w   lr, r4, #20                     /*  16 value */
    ubfx    r7, r12, #0, #12                /*  17 value */
    subw    r8, lr, #3329                   /*  17 excess */
    ubfx    r4, r12, #12, #12               /*  18 value */
    strh.w  r6, [r0, r1, lsl #1]            /*  18 index value */
    add.w   r1, r5, r8, lsr #31             /*  19 index */
    subw    r6, r7, #3329                   /*  19 excess */
    ldr.w   r8, [r2, #16]                   /*  20 unit */
    strh.w  lr, [r0, r5, lsl #1]            /*  20 index value */
    add.w   r5, r1, r6, lsr #31             /*  21 index */
    lsr.w   lr, r12, #24                    /*  21 value */
    bfi     lr, r8, #8, #4                  /*  22 value */
    strh.w  r7, [r0, r1, lsl #1]            /*  22 index value */
    ubfx    r6, r8, #4, #12                 /*  23 value */
    subw    r12, r4, #3329                  /*  23 excess */
    ubfx    r1, r8, #16, #12                /*  24 value */
    subw    r7, lr, #3329                   /*  24 excess */
    add.w   r12, r5, r12, lsr #31           /*  25 index */
    strh.w  r4, [r0, r5, lsl #1]            /*  25 index value */
    add.w   r4, r12, r7, lsr #31            /*  26 index */
    subw    r5, r6, #3329                   /*  26 excess */
    strh.w  lr, [r0, r12, lsl #1]           /*  27 index value */
    subw    r7, r1, #3329                   /*  27 excess */
    add.w   r12, r4, r5, lsr #31            /*  28 index */
    ldr.w   lr, [r2, #20]                   /*  28 unit */
    add.w   r5, r12, r7, lsr #31            /*  29 index */
    lsr.w   r7, r8, #28                     /*  29 value */
    bfi     r7, lr, #4, #8                  /*  30 value */
    strh.w  r6, [r0, r4, lsl #1]            /*  30 index value */
    ubfx    r8, lr, #8, #12                 /*  31 value */
    subw    r4, r7, #3329                   /*  31 excess */
    strh.w  r1, [r0, r12, lsl #1]           /*  32 index value */
    subw    r6, r8, #3329                   /*  32 excess */
    add.w   r1, r5, r4, lsr #31             /*  33 index */
    lsr.w   r12, lr, #20                    /*  33 value */
    strh.w  r7, [r0, r5, lsl #1]            /*  34 index value */
    subw    r4, r12, #3329                  /*  34 excess */
    add.w   lr, r1, r6, lsr #31             /*  35 index */
    strh.w  r8, [r0, r1, lsl #1]            /*  35 index value */
    add.w   r1, lr, r4, lsr #31             /*  36 index */
    strh.w  r12, [r0, lr, lsl #1]           /*  37 index value */
    sub.w   r5, r2, r3                      /*  37 left */
    add.w   r2, r2, #24                     /*  38 */
    tst.w   r5, r1                          /*  38 left index */
    bmi.w 1b
    add r0, r1, #256
    pop {r4-r8, pc}
    .size mlkem_matacc_reject, . - mlkem_matacc_reject

#if MLKEM_ETA1 == 2
    .section .text.mlkem_noise_eta1, "ax", %progbits
    .global mlkem_noise_eta1
    .type mlkem_noise_eta1, %function
    .balign 8
mlkem_noise_eta1:
    push {r3-r11, lr}
    movw r2, #0x5555
    movt r2, #0x5555
    movw r3, #0x0303
    movt r3, #0x0303
    mov r4, #16
    .balign 4
1:
    /* 43 instructions in 23 cycles */
    ldr.w   r5, [r1, #0]                    /*   0 bits */
    ldr.w   r6, [r1, #4]                    /*   1 bits */
    subs.w  r4, r4, #1                      /*   1 */
    and.w   r7, r2, r5, lsr #1              /*   2 carries */
    addw    r1, r1, #8                      /*   2 */
    sub.w   r8, r5, r7                      /*   3 counts */
    and.w   r9, r2, r6, lsr #1              /*   3 carries */
    lsr.w   r10, r8, #4                     /*   4 spread */
    sub.w   r11, r6, r9                     /*   4 counts */
    pkhbt   r12, r8, r8, lsl #12            /*   5 spread */
    lsr.w   lr, r11, #4                     /*   5 spread */
    pkhtb   r5, r10, r8, asr #16            /*   6 spread */
    and.w   r7, r12, r3                     /*   6 plus */
    pkhbt   r6, r11, r11, lsl #12           /*   7 spread */
    and.w   r9, r5, r3                      /*   7 plus */
    and.w   r8, r3, r12, lsr #2             /*   8 minus */
    and.w   r10, r6, r3                     /*   8 plus */
    ssub8   r12, r7, r8                     /*   9 noise */
    and.w   r7, r3, r5, lsr #2              /*   9 minus */
    sxtb16  r8, r12                         /*  10 x */
    str.w   r8, [r0, #0]                    /*  10 x */
    sxtb16  r5, r12, ror #8                 /*  11 x */
    and.w   r8, r3, r6, lsr #2              /*  11 minus */
    pkhtb   r12, lr, r11, asr #16           /*  12 spread */
    str.w   r5, [r0, #4]                    /*  12 x */
    ssub8   r6, r9, r7                      /*  13 noise */
    and.w   r11, r12, r3                    /*  13 plus */
    sxtb16  lr, r6                          /*  14 x */
    str.w   lr, [r0, #8]                    /*  14 x */
    sxtb16  r5, r6, ror #8                  /*  15 x */
    str.w   r5, [r0, #12]                   /*  15 x */
    ssub8   r7, r10, r8                     /*  16 noise */
    sxtb16  r9, r7                          /*  17 x */
    str.w   r9, [r0, #16]                   /*  17 x */
    sxtb16  lr, r7, ror #8                  /*  18 x */
    and.w   r6, r3, r12, lsr #2             /*  18 minus */
    ssub8   r5, r11, r6                     /*  19 noise */
    sxtb16  r8, r5                          /*  20 x */
    str.w   lr, [r0, #20]                   /*  20 x */
    sxtb16  r10, r5, ror #8                 /*  21 x */
    str.w   r8, [r0, #24]                   /*  21 x */
    str.w   r10, [r0, #28]                  /*  22 x */
    addw    r0, r0, #32                     /*  22 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_noise_eta1, . - mlkem_noise_eta1

#endif
#if MLKEM_ETA1 == 3
    .section .text.mlkem_noise_eta1, "ax", %progbits
    .global mlkem_noise_eta1
    .type mlkem_noise_eta1, %function
    .balign 8
mlkem_noise_eta1:
    push {r3-r11, lr}
    movw r2, #0xb6db
    movt r2, #0x006d
    movw r3, #0x9249
    movt r3, #0x0024
    movw r4, #0x0003
    movt r4, #0x0003
    mov r5, #16
    .balign 4
1:
    /* 72 instructions in 37 cycles */
    ldr.w   r6, [r1, #0]                    /*   0 unit */
    lsr.w   r7, r6, #24                     /*   1 bits */
    ldr.w   r8, [r1, #4]                    /*   1 unit */
    ubfx    r9, r6, #0, #24                 /*   2 bits */
    lsr.w   r10, r8, #16                    /*   2 bits */
    bfi     r7, r8, #8, #16                 /*   3 bits */
    ldr.w   r11, [r1, #8]                   /*   3 unit */
    and.w   r12, r2, r9, lsr #1             /*   4 twos */
    subs.w  r5, r5, #1                      /*   4 */
    and.w   lr, r3, r9, lsr #2              /*   5 fours */
    sub.w   r6, r9, r12                     /*   5 counts */
    sub.w   r8, r6, lr                      /*   6 counts */
    and.w   r9, r2, r7, lsr #1              /*   6 twos */
    and.w   r12, r3, r7, lsr #2             /*   7 fours */
    lsr.w   r6, r8, #12                     /*   7 counts */
    pkhbt   lr, r8, r8, lsl #10             /*   8 spread */
    sub.w   r8, r7, r9                      /*   8 counts */
    pkhbt   r7, r6, r6, lsl #10             /*   9 spread */
    sub.w   r9, r8, r12                     /*   9 counts */
    and.w   r6, r4, lr, lsr #3              /*  10 minus */
    lsr.w   r8, r9, #12                     /*  10 counts */
    pkhbt   r12, r9, r9, lsl #10            /*  11 spread */
    and.w   r9, lr, r4                      /*  11 plus */
    pkhbt   lr, r8, r8, lsl #10             /*  12 spread */
    and.w   r8, r7, r4                      /*  12 plus */
    usub16  r6, r9, r6                      /*  13 x */
    and.w   r9, r4, r7, lsr #3              /*  13 minus */
    usub16  r7, r8, r9                      /*  14 x */
    str.w   r6, [r0, #0]                    /*  14 x */
    str.w   r7, [r0, #4]                    /*  15 x */
    and.w   r8, r4, r12, lsr #3             /*  15 minus */
    bfi     r10, r11, #16, #8               /*  16 bits */
    and.w   r9, r12, r4                     /*  16 plus */
    usub16  r6, r9, r8                      /*  17 x */
    str.w   r6, [r0, #8]                    /*  17 x */
    and.w   r7, lr, r4                      /*  18 plus */
    and.w   r12, r2, r10, lsr #1            /*  18 twos */
    and.w   r8, r3, r10, lsr #2             /*  19 fours */
    sub.w   r9, r10, r12                    /*  19 counts */
    and.w   r6, r4, lr, lsr #3              /*  20 minus */
    sub.w   r10, r9, r8                     /*  20 counts */
    usub16  r12, r7, r6                     /*  21 x */
    lsr.w   lr, r10, #12                    /*  21 counts */
    pkhbt   r8, r10, r10, lsl #10           /*  22 spread */
    str.w   r12, [r0, #12]                  /*  22 x */
    pkhbt   r9, lr, lr, lsl #10             /*  23 spread */
    and.w   r6, r8, r4                      /*  23 plus */
    and.w   r7, r4, r8, lsr #3              /*  24 minus */
    lsr.w   r10, r11, #8                    /*  24 bits */
    usub16  r12, r6, r7                     /*  25 x */
    str.w   r12, [r0, #16]                  /*  25 x */
    and.w   lr, r9, r4                      /*  26 plus */
    and.w   r8, r2, r10, lsr #1             /*  26 twos */
    and.w   r11, r3, r10, lsr #2            /*  27 fours */
    sub.w   r6, r10, r8                     /*  27 counts */
    and.w   r7, r4, r9, lsr #3              /*  28 minus */
    sub.w   r12, r6, r11                    /*  28 counts */
    usub16  r8, lr, r7                      /*  29 x */
    pkhbt   r10, r12, r12, lsl #10          /*  30 spread */
    lsr.w   r9, r12, #12                    /*  30 counts */
    str.w   r8, [r0, #20]                   /*  31 x */
    and.w   r6, r10, r4                     /*  31 plus */
    pkhbt   r11, r9, r9, lsl #10            /*  32 spread */
    addw    r1, r1, #12                     /*  32 */
    and.w   r7, r4, r10, lsr #3             /*  33 minus */
    and.w   lr, r11, r4                     /*  33 plus */
    usub16  r12, r6, r7                     /*  34 x */
    and.w   r8, r4, r11, lsr #3             /*  34 minus */
    usub16  r9, lr, r8                      /*  35 x */
    str.w   r12, [r0, #24]                  /*  35 x */
    str.w   r9, [r0, #28]                   /*  36 x */
    addw    r0, r0, #32                     /*  36 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_noise_eta1, . - mlkem_noise_eta1

#endif
    .section .text.mlkem_noise_eta2_add, "ax", %progbits
    .global mlkem_noise_eta2_add
    .type mlkem_noise_eta2_add, %function
    .balign 8
mlkem_noise_eta2_add:
    push {r3-r11, lr}
    movw r2, #0x5555
    movt r2, #0x5555
    movw r3, #0x0303
    movt r3, #0x0303
    mov r4, #16
    .balign 4
1:
    /* 51 instructions in 26 cycles */
    ldr.w   r5, [r1, #0]                    /*   0 bits */
    ldr.w   r6, [r1, #4]                    /*   0 bits */
    ldr.w   r7, [r0, #0]                    /*   1 x */
    ldr.w   r8, [r0, #4]                    /*   1 x */
    and.w   r9, r2, r5, lsr #1              /*   2 carries */
    ldr.w   r10, [r0, #8]                   /*   2 x */
    sub.w   r11, r5, r9                     /*   3 counts */
    and.w   r12, r2, r6, lsr #1             /*   3 carries */
    lsr.w   lr, r11, #4                     /*   4 spread */
    sub.w   r5, r6, r12                     /*   4 counts */
    pkhbt   r9, r11, r11, lsl #12           /*   5 spread */
    ldr.w   r6, [r0, #12]                   /*   5 x */
    pkhtb   r12, lr, r11, asr #16           /*   6 spread */
    and.w   r11, r9, r3                     /*   6 plus */
    and.w   lr, r3, r9, lsr #2              /*   7 minus */
    and.w   r9, r12, r3                     /*   7 plus */
    ssub8   r11, r11, lr                    /*   8 noise */
    and.w   lr, r3, r12, lsr #2             /*   8 minus */
    ssub8   r12, r9, lr                     /*   9 noise */
    ldr.w   r9, [r0, #16]                   /*   9 x */
    sxtab16 lr, r7, r11                     /*  10 x */
    str.w   lr, [r0, #0]                    /*  10 x */
    sxtab16 r7, r8, r11, ror #8             /*  11 x */
    str.w   r7, [r0, #4]                    /*  11 x */
    sxtab16 lr, r10, r12                    /*  12 x */
    str.w   lr, [r0, #8]                    /*  12 x */
    pkhbt   r8, r5, r5, lsl #12             /*  13 spread */
    subs.w  r4, r4, #1                      /*  13 */
    sxtab16 r11, r6, r12, ror #8            /*  14 x */
    str.w   r11, [r0, #12]                  /*  14 x */
    and.w   r7, r8, r3                      /*  15 plus */
    and.w   r10, r3, r8, lsr #2             /*  15 minus */
    ssub8   lr, r7, r10                     /*  16 noise */
    lsr.w   r6, r5, #4                      /*  16 spread */
    pkhtb   r12, r6, r5, asr #16            /*  17 spread */
    ldr.w   r11, [r0, #20]                  /*  17 x */
    sxtab16 r8, r9, lr                      /*  18 x */
    and.w   r7, r12, r3                     /*  18 plus */
    sxtab16 r10, r11, lr, ror #8            /*  19 x */
    str.w   r10, [r0, #20]                  /*  19 x */
    and.w   r5, r3, r12, lsr #2             /*  20 minus */
    ldr.w   r6, [r0, #24]                   /*  20 x */
    ssub8   r9, r7, r5                      /*  21 noise */
    str.w   r8, [r0, #16]                   /*  21 x */
    ldr.w   r11, [r0, #28]                  /*  22 x */
    sxtab16 lr, r6, r9                      /*  23 x */
    str.w   lr, [r0, #24]                   /*  23 x */
    sxtab16 r10, r11, r9, ror #8            /*  24 x */
    str.w   r10, [r0, #28]                  /*  24 x */
    addw    r0, r0, #32                     /*  25 */
    addw    r1, r1, #8                      /*  25 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_noise_eta2_add, . - mlkem_noise_eta2_add

#endif
/* Digest of the source and of the text above: 7b8536c2f4c26684 */
