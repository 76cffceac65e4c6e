/* Generated from tools/kernels/sources/encode.py, which is the text to read and edit, by
 * `python -m tools.kernels encode`. Comments give the expected cycle and the source's names. */
#if defined(MLKEM_ASM) && MLKEM_ASM

    .syntax unified
    .thumb

#include "../config.h"
    .section .text.mlkem_pack, "ax", %progbits
    .global mlkem_pack
    .type mlkem_pack, %function
    .balign 8
mlkem_pack:
    push {r3-r11, lr}
    movw r2, #0x0001
    movt r2, #0x1000
    mov r3, #16
    .balign 4
1:
    /* 35 instructions in 18 cycles */
    ldr.w   r4, [r1, #0]                    /*   0 x */
    ldr.w   r5, [r1, #4]                    /*   0 x */
    subs.w  r3, r3, #1                      /*   1 */
    ldr.w   r6, [r1, #8]                    /*   1 x */
    smuad   r7, r5, r2                      /*   2 field */
    ldr.w   r8, [r1, #12]                   /*   2 x */
    smuad   r9, r6, r2                      /*   3 field */
    ldr.w   r10, [r1, #16]                  /*   3 x */
    smuad   r11, r4, r2                     /*   4 unit */
    lsr.w   r12, r7, #8                     /*   4 unit */
    smuad   lr, r8, r2                      /*   5 field */
    lsr.w   r5, r9, #16                     /*   5 unit */
    smuad   r6, r10, r2                     /*   6 unit */
    ldr.w   r4, [r1, #20]                   /*   6 x */
    bfi     r11, r7, #24, #8                /*   7 unit */
    str.w   r11, [r0, #0]                   /*   7 unit */
    bfi     r12, r9, #16, #16               /*   8 unit */
    str.w   r12, [r0, #4]                   /*   8 unit */
    smuad   r8, r4, r2                      /*   9 field */
    ldr.w   r10, [r1, #24]                  /*   9 x */
    bfi     r5, lr, #8, #24                 /*  10 unit */
    str.w   r5, [r0, #8]                    /*  10 unit */
    smuad   r7, r10, r2                     /*  11 field */
    ldr.w   r11, [r1, #28]                  /*  11 x */
    bfi     r6, r8, #24, #8                 /*  12 unit */
    str.w   r6, [r0, #12]                   /*  12 unit */
    smuad   r9, r11, r2                     /*  13 field */
    lsr.w   r12, r8, #8                     /*  14 unit */
    lsr.w   r4, r7, #16                     /*  14 unit */
    bfi     r12, r7, #16, #16               /*  15 unit */
    str.w   r12, [r0, #16]                  /*  15 unit */
    bfi     r4, r9, #8, #24                 /*  16 unit */
    str.w   r4, [r0, #20]                   /*  16 unit */
    addw    r1, r1, #32                     /*  17 */
    addw    r0, r0, #24                     /*  17 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_pack, . - mlkem_pack

    .section .text.mlkem_unpack, "ax", %progbits
    .global mlkem_unpack
    .type mlkem_unpack, %function
    .balign 8
mlkem_unpack:
    push {r3-r11, lr}
    movw r2, #0x0fff
    movt r2, #0x0fff
    mov r3, #16
    .balign 4
1:
    /* 43 instructions in 22 cycles */
    subs.w  r3, r3, #1                      /*   0 */
    ldr.w   r4, [r1, #0]                    /*   0 a */
    ldr.w   r5, [r1, #4]                    /*   1 b */
    lsr.w   r6, r4, #24                     /*   1 x */
    pkhbt   r7, r4, r4, lsl #4              /*   2 x */
    ldr.w   r8, [r1, #8]                    /*   2 c */
    and.w   r9, r7, r2                      /*   3 x */
    orr.w   r10, r6, r5, lsl #8             /*   3 x */
    pkhbt   r11, r10, r5, lsl #12           /*   4 x */
    lsr.w   r12, r5, #12                    /*   4 x */
    str.w   r9, [r0, #0]                    /*   5 x */
    orr.w   lr, r12, r8, lsl #20            /*   5 x */
    and.w   r4, r11, r2                     /*   6 x */
    str.w   r4, [r0, #4]                    /*   6 x */
    pkhtb   r7, lr, r5, asr #16             /*   7 x */
    lsr.w   r6, r8, #4                      /*   7 x */
    and.w   r10, r7, r2                     /*   8 x */
    str.w   r10, [r0, #8]                   /*   8 x */
    pkhtb   r9, r6, r8, asr #8              /*   9 x */
    ldr.w   r12, [r1, #12]                  /*   9 a */
    and.w   r11, r9, r2                     /*  10 x */
    str.w   r11, [r0, #12]                  /*  10 x */
    pkhbt   r4, r12, r12, lsl #4            /*  11 x */
    ldr.w   r5, [r1, #16]                   /*  11 b */
    and.w   lr, r4, r2                      /*  12 x */
    lsr.w   r7, r12, #24                    /*  12 x */
    orr.w   r10, r7, r5, lsl #8             /*  13 x */
    ldr.w   r6, [r1, #20]                   /*  13 c */
    pkhbt   r8, r10, r5, lsl #12            /*  14 x */
    lsr.w   r9, r5, #12                     /*  14 x */
    str.w   lr, [r0, #16]                   /*  15 x */
    orr.w   r11, r9, r6, lsl #20            /*  15 x */
    and.w   r4, r8, r2                      /*  16 x */
    str.w   r4, [r0, #20]                   /*  16 x */
    pkhtb   r12, r11, r5, asr #16           /*  17 x */
    lsr.w   r7, r6, #4                      /*  17 x */
    and.w   r10, r12, r2                    /*  18 x */
    pkhtb   lr, r7, r6, asr #8              /*  19 x */
    str.w   r10, [r0, #24]                  /*  19 x */
    and.w   r9, lr, r2                      /*  20 x */
    str.w   r9, [r0, #28]                   /*  20 x */
    addw    r0, r0, #32                     /*  21 */
    addw    r1, r1, #24                     /*  21 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_unpack, . - mlkem_unpack

#if MLKEM_DU == 10
    .section .text.mlkem_compress_u, "ax", %progbits
    .global mlkem_compress_u
    .type mlkem_compress_u, %function
    .balign 8
mlkem_compress_u:
    push {r3-r11, lr}
    movw r2, #0xdda0
    movt r2, #0x4ebe
    mov r3, #16
    .balign 4
1:
    /* 59 instructions in 30 cycles */
    subs.w  r3, r3, #1                      /*   0 */
    ldrsh.w r4, [r1, #2]                    /*   0 x */
    ldrsh.w r5, [r1, #0]                    /*   1 x */
    ldrsh.w r6, [r1, #4]                    /*   1 x */
    smmulr  r7, r4, r2                      /*   2 field */
    ldrsh.w r8, [r1, #6]                    /*   2 x */
    smmulr  r9, r5, r2                      /*   3 unit */
    ldrsh.w r10, [r1, #8]                   /*   3 x */
    smmulr  r11, r6, r2                     /*   4 field */
    ldrsh.w r12, [r1, #10]                  /*   4 x */
    bfi     r9, r7, #10, #10                /*   5 unit */
    smmulr  lr, r8, r2                      /*   5 field */
    smmulr  r4, r10, r2                     /*   6 field */
    ldrsh.w r5, [r1, #12]                   /*   6 x */
    bfi     r9, r11, #20, #10               /*   7 unit */
    lsr.w   r6, lr, #2                      /*   7 unit */
    bfi     r9, lr, #30, #2                 /*   8 unit */
    smmulr  r7, r12, r2                     /*   8 field */
    bfi     r6, r4, #8, #10                 /*   9 unit */
    str.w   r9, [r0, #0]                    /*   9 unit */
    smmulr  r8, r5, r2                      /*  10 field */
    ldrsh.w r10, [r1, #14]                  /*  10 x */
    bfi     r6, r7, #18, #10                /*  11 unit */
    ldrsh.w r11, [r1, #16]                  /*  11 x */
    smmulr  lr, r10, r2                     /*  12 field */
    ldrsh.w r12, [r1, #18]                  /*  12 x */
    bfi     r6, r8, #28, #4                 /*  13 unit */
    smmulr  r4, r11, r2                     /*  13 field */
    lsr.w   r9, r8, #4                      /*  14 unit */
    smmulr  r5, r12, r2                     /*  14 field */
    bfi     r9, lr, #6, #10                 /*  15 unit */
    ldrsh.w r7, [r1, #20]                   /*  15 x */
    bfi     r9, r4, #16, #10                /*  16 unit */
    str.w   r6, [r0, #4]                    /*  16 unit */
    smmulr  r10, r7, r2                     /*  17 field */
    ldrsh.w r11, [r1, #22]                  /*  17 x */
    bfi     r9, r5, #26, #6                 /*  18 unit */
    lsr.w   r8, r5, #6                      /*  18 unit */
    smmulr  r12, r11, r2                    /*  19 field */
    ldrsh.w lr, [r1, #24]                   /*  19 x */
    bfi     r8, r10, #4, #10                /*  20 unit */
    str.w   r9, [r0, #8]                    /*  20 unit */
    smmulr  r4, lr, r2                      /*  21 field */
    ldrsh.w r6, [r1, #26]                   /*  21 x */
    bfi     r8, r12, #14, #10               /*  22 unit */
    ldrsh.w r7, [r1, #28]                   /*  22 x */
    smmulr  r5, r6, r2                      /*  23 field */
    ldrsh.w r11, [r1, #30]                  /*  23 x */
    bfi     r8, r4, #24, #8                 /*  24 unit */
    smmulr  r10, r7, r2                     /*  24 field */
    lsr.w   r9, r4, #8                      /*  25 unit */
    smmulr  lr, r11, r2                     /*  25 field */
    bfi     r9, r5, #2, #10                 /*  26 unit */
    bfi     r9, r10, #12, #10               /*  27 unit */
    str.w   r8, [r0, #12]                   /*  27 unit */
    bfi     r9, lr, #22, #10                /*  28 unit */
    str.w   r9, [r0, #16]                   /*  28 unit */
    addw    r1, r1, #32                     /*  29 */
    addw    r0, r0, #20                     /*  29 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_compress_u, . - mlkem_compress_u

    .section .text.mlkem_decompress_u, "ax", %progbits
    .global mlkem_decompress_u
    .type mlkem_decompress_u, %function
    .balign 8
mlkem_decompress_u:
    push {r3-r11, lr}
    movw r2, #0x4040
    movt r2, #0x0003
    movw r3, #0x8000
    mov r4, #16
    .balign 4
1:
    /* 60 instructions in 31 cycles */
    subs.w  r4, r4, #1                      /*   0 */
    ldr.w   r5, [r1, #0]                    /*   0 unit */
    lsr.w   r6, r5, #30                     /*   1 high */
    ldr.w   r7, [r1, #4]                    /*   1 unit */
    ubfx    r8, r5, #0, #10                 /*   2 low */
    ldr.w   r9, [r1, #8]                    /*   2 unit */
    ubfx    r10, r5, #10, #10               /*   3 high */
    mla     r11, r8, r2, r3                 /*   3 low */
    ubfx    r12, r5, #20, #10               /*   4 low */
    mla     lr, r10, r2, r3                 /*   4 high */
    bfi     r6, r7, #2, #8                  /*   5 high */
    mla     r8, r12, r2, r3                 /*   5 low */
    ubfx    r5, r7, #8, #10                 /*   6 low */
    mla     r10, r6, r2, r3                 /*   6 high */
    pkhtb   r12, lr, r11, asr #16           /*   7 x */
    str.w   r12, [r0, #0]                   /*   7 x */
    ubfx    r6, r7, #18, #10                /*   8 high */
    mla     r11, r5, r2, r3                 /*   8 low */
    pkhtb   lr, r10, r8, asr #16            /*   9 x */
    str.w   lr, [r0, #4]                    /*   9 x */
    ubfx    r12, r9, #6, #10                /*  10 high */
    mla     r5, r6, r2, r3                  /*  10 high */
    ubfx    r8, r9, #16, #10                /*  11 low */
    mla     r10, r12, r2, r3                /*  11 high */
    mla     lr, r8, r2, r3                  /*  12 low */
    ldr.w   r6, [r1, #12]                   /*  12 unit */
    pkhtb   r12, r5, r11, asr #16           /*  13 x */
    str.w   r12, [r0, #8]                   /*  13 x */
    ubfx    r8, r6, #4, #10                 /*  14 low */
    lsr.w   r5, r7, #28                     /*  14 low */
    bfi     r5, r9, #4, #6                  /*  15 low */
    lsr.w   r11, r9, #26                    /*  15 high */
    bfi     r11, r6, #6, #4                 /*  16 high */
    mla     r12, r5, r2, r3                 /*  16 low */
    ubfx    r7, r6, #14, #10                /*  17 high */
    mla     r9, r11, r2, r3                 /*  17 high */
    mla     r5, r8, r2, r3                  /*  18 low */
    ldr.w   r11, [r1, #16]                  /*  18 unit */
    pkhtb   r8, r10, r12, asr #16           /*  19 x */
    str.w   r8, [r0, #12]                   /*  19 x */
    pkhtb   r10, r9, lr, asr #16            /*  20 x */
    str.w   r10, [r0, #16]                  /*  20 x */
    ubfx    r12, r11, #2, #10               /*  21 high */
    mla     r8, r7, r2, r3                  /*  21 high */
    ubfx    r9, r11, #12, #10               /*  22 low */
    mla     lr, r12, r2, r3                 /*  22 high */
    mla     r10, r9, r2, r3                 /*  23 low */
    lsr.w   r7, r6, #24                     /*  23 low */
    bfi     r7, r11, #8, #2                 /*  24 low */
    lsr.w   r12, r11, #22                   /*  24 high */
    mla     r9, r7, r2, r3                  /*  25 low */
    mla     r6, r12, r2, r3                 /*  26 high */
    pkhtb   r11, r8, r5, asr #16            /*  27 x */
    str.w   r11, [r0, #20]                  /*  27 x */
    pkhtb   r7, lr, r9, asr #16             /*  28 x */
    str.w   r7, [r0, #24]                   /*  28 x */
    pkhtb   r12, r6, r10, asr #16           /*  29 x */
    str.w   r12, [r0, #28]                  /*  29 x */
    addw    r0, r0, #32                     /*  30 */
    addw    r1, r1, #20                     /*  30 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_decompress_u, . - mlkem_decompress_u

#endif
#if MLKEM_DU == 11
    .section .text.mlkem_compress_u, "ax", %progbits
    .global mlkem_compress_u
    .type mlkem_compress_u, %function
    .balign 8
mlkem_compress_u:
    push {r3-r11, lr}
    movw r2, #0xbb40
    movt r2, #0x9d7d
    mov r3, #8
    .balign 4
1:
    /* 119 instructions in 60 cycles */
    subs.w  r3, r3, #1                      /*   0 */
    ldrsh.w r4, [r1, #2]                    /*   0 x */
    ldrsh.w r5, [r1, #0]                    /*   1 x */
    ldrsh.w r6, [r1, #4]                    /*   1 x */
    smmlar  r7, r4, r2, r4                  /*   2 field */
    ldrsh.w r8, [r1, #6]                    /*   2 x */
    smmlar  r9, r5, r2, r5                  /*   3 unit */
    ldrsh.w r10, [r1, #8]                   /*   3 x */
    smmlar  r11, r6, r2, r6                 /*   4 field */
    ldrsh.w r12, [r1, #10]                  /*   4 x */
    bfi     r9, r7, #11, #11                /*   5 unit */
    smmlar  lr, r8, r2, r8                  /*   5 field */
    lsr.w   r4, r11, #10                    /*   6 unit */
    smmlar  r5, r10, r2, r10                /*   6 field */
    bfi     r9, r11, #22, #10               /*   7 unit */
    smmlar  r6, r12, r2, r12                /*   7 field */
    bfi     r4, lr, #1, #11                 /*   8 unit */
    ldrsh.w r7, [r1, #12]                   /*   8 x */
    bfi     r4, r5, #12, #11                /*   9 unit */
    str.w   r9, [r0, #0]                    /*   9 unit */
    smmlar  r8, r7, r2, r7                  /*  10 field */
    ldrsh.w r10, [r1, #14]                  /*  10 x */
    bfi     r4, r6, #23, #9                 /*  11 unit */
    lsr.w   r11, r6, #9                     /*  11 unit */
    smmlar  r12, r10, r2, r10               /*  12 field */
    ldrsh.w lr, [r1, #16]                   /*  12 x */
    bfi     r11, r8, #2, #11                /*  13 unit */
    str.w   r4, [r0, #4]                    /*  13 unit */
    smmlar  r5, lr, r2, lr                  /*  14 field */
    ldrsh.w r9, [r1, #18]                   /*  14 x */
    bfi     r11, r12, #13, #11              /*  15 unit */
    ldrsh.w r7, [r1, #20]                   /*  15 x */
    smmlar  r6, r9, r2, r9                  /*  16 field */
    ldrsh.w r10, [r1, #22]                  /*  16 x */
    bfi     r11, r5, #24, #8                /*  17 unit */
    smmlar  r8, r7, r2, r7                  /*  17 field */
    lsr.w   r4, r5, #8                      /*  18 unit */
    smmlar  lr, r10, r2, r10                /*  18 field */
    bfi     r4, r6, #3, #11                 /*  19 unit */
    ldrsh.w r12, [r1, #24]                  /*  19 x */
    bfi     r4, r8, #14, #11                /*  20 unit */
    str.w   r11, [r0, #8]                   /*  20 unit */
    smmlar  r9, r12, r2, r12                /*  21 field */
    ldrsh.w r7, [r1, #26]                   /*  21 x */
    bfi     r4, lr, #25, #7                 /*  22 unit */
    lsr.w   r5, lr, #7                      /*  22 unit */
    smmlar  r10, r7, r2, r7                 /*  23 field */
    ldrsh.w r6, [r1, #28]                   /*  23 x */
    bfi     r5, r9, #4, #11                 /*  24 unit */
    str.w   r4, [r0, #12]                   /*  24 unit */
    smmlar  r8, r6, r2, r6                  /*  25 field */
    ldrsh.w r11, [r1, #30]                  /*  25 x */
    bfi     r5, r10, #15, #11               /*  26 unit */
    ldrsh.w r12, [r1, #32]                  /*  26 x */
    smmlar  lr, r11, r2, r11                /*  27 field */
    ldrsh.w r7, [r1, #34]                   /*  27 x */
    bfi     r5, r8, #26, #6                 /*  28 unit */
    smmlar  r9, r12, r2, r12                /*  28 field */
    lsr.w   r4, r8, #6                      /*  29 unit */
    smmlar  r6, r7, r2, r7                  /*  29 field */
    bfi     r4, lr, #5, #11                 /*  30 unit */
    ldrsh.w r10, [r1, #36]                  /*  30 x */
    bfi     r4, r9, #16, #11                /*  31 unit */
    str.w   r5, [r0, #16]                   /*  31 unit */
    smmlar  r11, r10, r2, r10               /*  32 field */
    ldrsh.w r12, [r1, #38]                  /*  32 x */
    bfi     r4, r6, #27, #5                 /*  33 unit */
    lsr.w   r8, r6, #5                      /*  33 unit */
    smmlar  r7, r12, r2, r12                /*  34 field */
    ldrsh.w lr, [r1, #40]                   /*  34 x */
    bfi     r8, r11, #6, #11                /*  35 unit */
    str.w   r4, [r0, #20]                   /*  35 unit */
    smmlar  r9, lr, r2, lr                  /*  36 field */
    ldrsh.w r5, [r1, #42]                   /*  36 x */
    bfi     r8, r7, #17, #11                /*  37 unit */
    ldrsh.w r10, [r1, #44]                  /*  37 x */
    smmlar  r6, r5, r2, r5                  /*  38 field */
    ldrsh.w r12, [r1, #46]                  /*  38 x */
    bfi     r8, r9, #28, #4                 /*  39 unit */
    smmlar  r11, r10, r2, r10               /*  39 field */
    lsr.w   r4, r9, #4                      /*  40 unit */
    smmlar  lr, r12, r2, r12                /*  40 field */
    bfi     r4, r6, #7, #11                 /*  41 unit */
    ldrsh.w r7, [r1, #48]                   /*  41 x */
    bfi     r4, r11, #18, #11               /*  42 unit */
    str.w   r8, [r0, #24]                   /*  42 unit */
    smmlar  r5, r7, r2, r7                  /*  43 field */
    ldrsh.w r10, [r1, #50]                  /*  43 x */
    bfi     r4, lr, #29, #3                 /*  44 unit */
    ldrsh.w r9, [r1, #52]                   /*  44 x */
    lsr.w   r12, lr, #3                     /*  45 unit */
    smmlar  r6, r10, r2, r10                /*  45 field */
    bfi     r12, r5, #8, #11                /*  46 unit */
    smmlar  r11, r9, r2, r9                 /*  46 field */
    str.w   r4, [r0, #28]                   /*  47 unit */
    ldrsh.w r8, [r1, #54]                   /*  47 x */
    bfi     r12, r6, #19, #11               /*  48 unit */
    ldrsh.w r7, [r1, #56]                   /*  48 x */
    bfi     r12, r11, #30, #2               /*  49 unit */
    str.w   r12, [r0, #32]                  /*  49 unit */
    smmlar  lr, r8, r2, r8                  /*  50 field */
    ldrsh.w r10, [r1, #58]                  /*  50 x */
    lsr.w   r5, r11, #2                     /*  51 unit */
    smmlar  r9, r7, r2, r7                  /*  51 field */
    smmlar  r4, r10, r2, r10                /*  52 field */
    ldrsh.w r6, [r1, #60]                   /*  52 x */
    bfi     r5, lr, #9, #11                 /*  53 unit */
    ldrsh.w r12, [r1, #62]                  /*  53 x */
    bfi     r5, r9, #20, #11                /*  54 unit */
    smmlar  r8, r6, r2, r6                  /*  54 field */
    bfi     r5, r4, #31, #1                 /*  55 unit */
    smmlar  r11, r12, r2, r12               /*  55 field */
    lsr.w   r7, r4, #1                      /*  56 unit */
    bfi     r7, r8, #10, #11                /*  57 unit */
    str.w   r5, [r0, #36]                   /*  57 unit */
    bfi     r7, r11, #21, #11               /*  58 unit */
    str.w   r7, [r0, #40]                   /*  58 unit */
    addw    r1, r1, #64                     /*  59 */
    addw    r0, r0, #44                     /*  59 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_compress_u, . - mlkem_compress_u

    .section .text.mlkem_decompress_u, "ax", %progbits
    .global mlkem_decompress_u
    .type mlkem_decompress_u, %function
    .balign 8
mlkem_decompress_u:
    push {r3-r11, lr}
    movw r2, #0xa020
    movt r2, #0x0001
    movw r3, #0x8000
    mov r4, #8
    .balign 4
1:
    /* 120 instructions in 60 cycles */
    ldr.w   r5, [r1, #0]                    /*   0 unit */
    ldr.w   r6, [r1, #4]                    /*   0 unit */
    lsr.w   r7, r5, #22                     /*   1 low */
    lsr.w   r8, r6, #23                     /*   1 high */
    ubfx    r9, r5, #0, #11                 /*   2 low */
    ldr.w   r10, [r1, #8]                   /*   2 unit */
    ubfx    r11, r5, #11, #11               /*   3 high */
    mla     r12, r9, r2, r3                 /*   3 low */
    bfi     r7, r6, #10, #1                 /*   4 low */
    mla     lr, r11, r2, r3                 /*   4 high */
    ubfx    r5, r6, #1, #11                 /*   5 high */
    mla     r9, r7, r2, r3                  /*   5 low */
    ubfx    r11, r6, #12, #11               /*   6 low */
    mla     r7, r5, r2, r3                  /*   6 high */
    pkhtb   r6, lr, r12, asr #16            /*   7 x */
    str.w   r6, [r0, #0]                    /*   7 x */
    bfi     r8, r10, #9, #2                 /*   8 high */
    mla     r5, r11, r2, r3                 /*   8 low */
    ubfx    r12, r10, #2, #11               /*   9 low */
    mla     lr, r8, r2, r3                  /*   9 high */
    ubfx    r6, r10, #13, #11               /*  10 high */
    mla     r11, r12, r2, r3                /*  10 low */
    pkhtb   r8, r7, r9, asr #16             /*  11 x */
    mla     r12, r6, r2, r3                 /*  11 high */
    pkhtb   r7, lr, r5, asr #16             /*  12 x */
    str.w   r8, [r0, #4]                    /*  12 x */
    str.w   r7, [r0, #8]                    /*  13 x */
    ldr.w   r9, [r1, #12]                   /*  13 unit */
    pkhtb   r6, r12, r11, asr #16           /*  14 x */
    subs.w  r4, r4, #1                      /*  14 */
    ubfx    r5, r9, #3, #11                 /*  15 high */
    ldr.w   lr, [r1, #16]                   /*  15 unit */
    ubfx    r8, r9, #14, #11                /*  16 low */
    mla     r7, r5, r2, r3                  /*  16 high */
    ubfx    r11, lr, #4, #11                /*  17 low */
    lsr.w   r12, r10, #24                   /*  17 low */
    bfi     r12, r9, #8, #3                 /*  18 low */
    mla     r5, r8, r2, r3                  /*  18 low */
    ubfx    r10, lr, #15, #11               /*  19 high */
    mla     r8, r12, r2, r3                 /*  19 low */
    mla     r12, r11, r2, r3                /*  20 low */
    lsr.w   r11, r9, #25                    /*  20 high */
    bfi     r11, lr, #7, #4                 /*  21 high */
    mla     r9, r10, r2, r3                 /*  21 high */
    pkhtb   r10, r7, r8, asr #16            /*  22 x */
    mla     r7, r11, r2, r3                 /*  22 high */
    str.w   r6, [r0, #12]                   /*  23 x */
    ldr.w   r8, [r1, #20]                   /*  23 unit */
    pkhtb   r11, r9, r12, asr #16           /*  24 x */
    str.w   r10, [r0, #16]                  /*  24 x */
    pkhtb   r6, r7, r5, asr #16             /*  25 x */
    ldr.w   r9, [r1, #24]                   /*  25 unit */
    ubfx    r12, r8, #5, #11                /*  26 high */
    str.w   r6, [r0, #20]                   /*  26 x */
    ubfx    r10, r9, #6, #11                /*  27 low */
    str.w   r11, [r0, #24]                  /*  27 x */
    ubfx    r5, r8, #16, #11                /*  28 low */
    mla     r7, r10, r2, r3                 /*  28 low */
    ubfx    r6, r9, #17, #11                /*  29 high */
    lsr.w   r11, lr, #26                    /*  29 low */
    bfi     r11, r8, #6, #5                 /*  30 low */
    mla     r10, r6, r2, r3                 /*  30 high */
    mla     lr, r11, r2, r3                 /*  31 low */
    lsr.w   r6, r8, #27                     /*  31 high */
    bfi     r6, r9, #5, #6                  /*  32 high */
    mla     r11, r12, r2, r3                /*  32 high */
    pkhtb   r8, r10, r7, asr #16            /*  33 x */
    mla     r12, r5, r2, r3                 /*  33 low */
    mla     r7, r6, r2, r3                  /*  34 high */
    ldr.w   r10, [r1, #28]                  /*  34 unit */
    pkhtb   r5, r11, lr, asr #16            /*  35 x */
    str.w   r5, [r0, #28]                   /*  35 x */
    ubfx    r6, r10, #7, #11                /*  36 high */
    ldr.w   r11, [r1, #32]                  /*  36 unit */
    pkhtb   lr, r7, r12, asr #16            /*  37 x */
    str.w   lr, [r0, #32]                   /*  37 x */
    ubfx    r5, r11, #8, #11                /*  38 low */
    str.w   r8, [r0, #36]                   /*  38 x */
    ubfx    r7, r10, #18, #11               /*  39 low */
    mla     r12, r5, r2, r3                 /*  39 low */
    ubfx    lr, r11, #19, #11               /*  40 high */
    lsr.w   r8, r9, #28                     /*  40 low */
    bfi     r8, r10, #4, #7                 /*  41 low */
    mla     r5, lr, r2, r3                  /*  41 high */
    mla     r9, r8, r2, r3                  /*  42 low */
    lsr.w   lr, r10, #29                    /*  42 high */
    bfi     lr, r11, #3, #8                 /*  43 high */
    mla     r8, r6, r2, r3                  /*  43 high */
    pkhtb   r10, r5, r12, asr #16           /*  44 x */
    mla     r6, r7, r2, r3                  /*  44 low */
    mla     r5, lr, r2, r3                  /*  45 high */
    ldr.w   r12, [r1, #36]                  /*  45 unit */
    pkhtb   r7, r8, r9, asr #16             /*  46 x */
    str.w   r7, [r0, #40]                   /*  46 x */
    ubfx    lr, r12, #9, #11                /*  47 high */
    ldr.w   r8, [r1, #40]                   /*  47 unit */
    pkhtb   r9, r5, r6, asr #16             /*  48 x */
    str.w   r9, [r0, #44]                   /*  48 x */
    ubfx    r7, r12, #20, #11               /*  49 low */
    mla     r5, lr, r2, r3                  /*  49 high */
    ubfx    r6, r8, #10, #11                /*  50 low */
    lsr.w   r9, r11, #30                    /*  50 low */
    bfi     r9, r12, #2, #9                 /*  51 low */
    mla     lr, r7, r2, r3                  /*  51 low */
    mla     r11, r9, r2, r3                 /*  52 low */
    lsr.w   r7, r12, #31                    /*  52 high */
    bfi     r7, r8, #1, #10                 /*  53 high */
    mla     r9, r6, r2, r3                  /*  53 low */
    mla     r12, r7, r2, r3                 /*  54 high */
    lsr.w   r6, r8, #21                     /*  54 high */
    pkhtb   r7, r5, r11, asr #16            /*  55 x */
    mla     r8, r6, r2, r3                  /*  55 high */
    str.w   r10, [r0, #48]                  /*  56 x */
    addw    r1, r1, #44                     /*  56 */
    pkhtb   r5, r12, lr, asr #16            /*  57 x */
    str.w   r7, [r0, #52]                   /*  57 x */
    pkhtb   r11, r8, r9, asr #16            /*  58 x */
    str.w   r5, [r0, #56]                   /*  58 x */
    str.w   r11, [r0, #60]                  /*  59 x */
    addw    r0, r0, #64                     /*  59 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_decompress_u, . - mlkem_decompress_u

#endif
#if MLKEM_DV == 4
    .section .text.mlkem_compress_v, "ax", %progbits
    .global mlkem_compress_v
    .type mlkem_compress_v, %function
    .balign 8
mlkem_compress_v:
    push {r3-r11, lr}
    movw r2, #0xfb77
    movt r2, #0x013a
    mov r3, #16
    .balign 4
1:
    /* 51 instructions in 27 cycles */
    subs.w  r3, r3, #1                      /*   0 */
    ldrsh.w r4, [r1, #2]                    /*   0 x */
    ldrsh.w r5, [r1, #0]                    /*   1 x */
    ldrsh.w r6, [r1, #4]                    /*   1 x */
    smmulr  r7, r4, r2                      /*   2 field */
    ldrsh.w r8, [r1, #6]                    /*   2 x */
    smmulr  r9, r5, r2                      /*   3 unit */
    ldrsh.w r10, [r1, #8]                   /*   3 x */
    smmulr  r11, r6, r2                     /*   4 field */
    ldrsh.w r12, [r1, #10]                  /*   4 x */
    bfi     r9, r7, #4, #4                  /*   5 unit */
    smmulr  lr, r8, r2                      /*   5 field */
    smmulr  r4, r10, r2                     /*   6 field */
    ldrsh.w r5, [r1, #12]                   /*   6 x */
    bfi     r9, r11, #8, #4                 /*   7 unit */
    smmulr  r6, r12, r2                     /*   7 field */
    bfi     r9, lr, #12, #4                 /*   8 unit */
    smmulr  r7, r5, r2                      /*   8 field */
    bfi     r9, r4, #16, #4                 /*   9 unit */
    ldrsh.w r8, [r1, #14]                   /*   9 x */
    bfi     r9, r6, #20, #4                 /*  10 unit */
    ldrsh.w r10, [r1, #18]                  /*  10 x */
    smmulr  r11, r8, r2                     /*  11 field */
    ldrsh.w r12, [r1, #16]                  /*  11 x */
    bfi     r9, r7, #24, #4                 /*  12 unit */
    smmulr  lr, r10, r2                     /*  12 field */
    smmulr  r5, r12, r2                     /*  13 unit */
    ldrsh.w r4, [r1, #20]                   /*  13 x */
    bfi     r9, r11, #28, #4                /*  14 unit */
    ldrsh.w r6, [r1, #22]                   /*  14 x */
    bfi     r5, lr, #4, #4                  /*  15 unit */
    smmulr  r8, r4, r2                      /*  15 field */
    smmulr  r7, r6, r2                      /*  16 field */
    ldrsh.w r10, [r1, #24]                  /*  16 x */
    str.w   r9, [r0, #0]                    /*  17 unit */
    ldrsh.w r12, [r1, #26]                  /*  17 x */
    bfi     r5, r8, #8, #4                  /*  18 unit */
    smmulr  r11, r10, r2                    /*  18 field */
    bfi     r5, r7, #12, #4                 /*  19 unit */
    ldrsh.w lr, [r1, #28]                   /*  19 x */
    smmulr  r4, r12, r2                     /*  20 field */
    ldrsh.w r6, [r1, #30]                   /*  20 x */
    smmulr  r9, lr, r2                      /*  21 field */
    bfi     r5, r11, #16, #4                /*  22 unit */
    smmulr  r8, r6, r2                      /*  22 field */
    bfi     r5, r4, #20, #4                 /*  23 unit */
    bfi     r5, r9, #24, #4                 /*  24 unit */
    bfi     r5, r8, #28, #4                 /*  25 unit */
    str.w   r5, [r0, #4]                    /*  25 unit */
    addw    r1, r1, #32                     /*  26 */
    addw    r0, r0, #8                      /*  26 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_compress_v, . - mlkem_compress_v

    .section .text.mlkem_decompress_v_sub, "ax", %progbits
    .global mlkem_decompress_v_sub
    .type mlkem_decompress_v_sub, %function
    .balign 8
mlkem_decompress_v_sub:
    push {r3-r11, lr}
    movw r2, #0x1000
    movt r2, #0x00d0
    movw r3, #0x8000
    mov r4, #16
    .balign 4
1:
    /* 69 instructions in 35 cycles */
    subs.w  r4, r4, #1                      /*   0 */
    ldr.w   r5, [r1, #0]                    /*   0 unit */
    ldr.w   r6, [r0, #0]                    /*   1 old */
    ldr.w   r7, [r0, #4]                    /*   1 old */
    ubfx    r8, r5, #0, #4                  /*   2 low */
    ldr.w   r9, [r0, #8]                    /*   2 old */
    ubfx    r10, r5, #4, #4                 /*   3 high */
    mla     r11, r8, r2, r3                 /*   3 low */
    ubfx    r12, r5, #8, #4                 /*   4 low */
    mla     lr, r10, r2, r3                 /*   4 high */
    ubfx    r8, r5, #12, #4                 /*   5 high */
    mla     r10, r12, r2, r3                /*   5 low */
    ubfx    r12, r5, #16, #4                /*   6 low */
    mla     r8, r8, r2, r3                  /*   6 high */
    pkhtb   r11, lr, r11, asr #16           /*   7 x */
    mla     lr, r12, r2, r3                 /*   7 low */
    usub16  r12, r6, r11                    /*   8 x */
    str.w   r12, [r0, #0]                   /*   8 x */
    ubfx    r6, r5, #20, #4                 /*   9 high */
    lsr.w   r11, r5, #28                    /*   9 high */
    pkhtb   r12, r8, r10, asr #16           /*  10 x */
    mla     r8, r6, r2, r3                  /*  10 high */
    usub16  r10, r7, r12                    /*  11 x */
    str.w   r10, [r0, #4]                   /*  11 x */
    ubfx    r6, r5, #24, #4                 /*  12 low */
    ldr.w   r7, [r1, #4]                    /*  12 unit */
    pkhtb   r12, r8, lr, asr #16            /*  13 x */
    mla     r10, r6, r2, r3                 /*  13 low */
    ubfx    r5, r7, #0, #4                  /*  14 low */
    mla     r8, r11, r2, r3                 /*  14 high */
    ubfx    lr, r7, #4, #4                  /*  15 high */
    mla     r6, r5, r2, r3                  /*  15 low */
    usub16  r11, r9, r12                    /*  16 x */
    mla     r5, lr, r2, r3                  /*  16 high */
    pkhtb   r9, r8, r10, asr #16            /*  17 x */
    ldr.w   r12, [r0, #12]                  /*  17 old */
    usub16  lr, r12, r9                     /*  18 x */
    str.w   r11, [r0, #8]                   /*  18 x */
    pkhtb   r8, r5, r6, asr #16             /*  19 x */
    str.w   lr, [r0, #12]                   /*  19 x */
    ubfx    r10, r7, #8, #4                 /*  20 low */
    ldr.w   r9, [r0, #16]                   /*  20 old */
    ubfx    r12, r7, #12, #4                /*  21 high */
    mla     r11, r10, r2, r3                /*  21 low */
    usub16  r5, r9, r8                      /*  22 x */
    mla     r6, r12, r2, r3                 /*  22 high */
    ubfx    lr, r7, #16, #4                 /*  23 low */
    str.w   r5, [r0, #16]                   /*  23 x */
    ubfx    r10, r7, #20, #4                /*  24 high */
    mla     r8, lr, r2, r3                  /*  24 low */
    pkhtb   r9, r6, r11, asr #16            /*  25 x */
    mla     r12, r10, r2, r3                /*  25 high */
    ubfx    r5, r7, #24, #4                 /*  26 low */
    ldr.w   lr, [r0, #20]                   /*  26 old */
    usub16  r6, lr, r9                      /*  27 x */
    mla     r11, r5, r2, r3                 /*  27 low */
    pkhtb   r10, r12, r8, asr #16           /*  28 x */
    lsr.w   r9, r7, #28                     /*  28 high */
    ldr.w   lr, [r0, #24]                   /*  29 old */
    mla     r5, r9, r2, r3                  /*  29 high */
    usub16  r8, lr, r10                     /*  30 x */
    str.w   r6, [r0, #20]                   /*  30 x */
    str.w   r8, [r0, #24]                   /*  31 x */
    pkhtb   r12, r5, r11, asr #16           /*  32 x */
    ldr.w   r7, [r0, #28]                   /*  32 old */
    usub16  r9, r7, r12                     /*  33 x */
    str.w   r9, [r0, #28]                   /*  33 x */
    addw    r0, r0, #32                     /*  34 */
    addw    r1, r1, #8                      /*  34 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_decompress_v_sub, . - mlkem_decompress_v_sub

#endif
#if MLKEM_DV == 5
    .section .text.mlkem_compress_v, "ax", %progbits
    .global mlkem_compress_v
    .type mlkem_compress_v, %function
    .balign 8
mlkem_compress_v:
    push {r3-r11, lr}
    movw r2, #0xf6ed
    movt r2, #0x0275
    mov r3, #8
    .balign 4
1:
    /* 107 instructions in 55 cycles */
    subs.w  r3, r3, #1                      /*   0 */
    ldrsh.w r4, [r1, #2]                    /*   0 x */
    ldrsh.w r5, [r1, #0]                    /*   1 x */
    ldrsh.w r6, [r1, #4]                    /*   1 x */
    smmulr  r7, r4, r2                      /*   2 field */
    ldrsh.w r8, [r1, #6]                    /*   2 x */
    smmulr  r9, r5, r2                      /*   3 unit */
    ldrsh.w r10, [r1, #8]                   /*   3 x */
    smmulr  r11, r6, r2                     /*   4 field */
    ldrsh.w r12, [r1, #10]                  /*   4 x */
    bfi     r9, r7, #5, #5                  /*   5 unit */
    smmulr  lr, r8, r2                      /*   5 field */
    smmulr  r4, r10, r2                     /*   6 field */
    ldrsh.w r5, [r1, #12]                   /*   6 x */
    bfi     r9, r11, #10, #5                /*   7 unit */
    smmulr  r6, r12, r2                     /*   7 field */
    bfi     r9, lr, #15, #5                 /*   8 unit */
    ldrsh.w r7, [r1, #14]                   /*   8 x */
    bfi     r9, r4, #20, #5                 /*   9 unit */
    smmulr  r8, r5, r2                      /*   9 field */
    bfi     r9, r6, #25, #5                 /*  10 unit */
    smmulr  r10, r7, r2                     /*  10 field */
    lsr.w   r11, r8, #2                     /*  11 unit */
    ldrsh.w r12, [r1, #16]                  /*  11 x */
    bfi     r9, r8, #30, #2                 /*  12 unit */
    str.w   r9, [r0, #0]                    /*  12 unit */
    bfi     r11, r10, #3, #5                /*  13 unit */
    ldrsh.w lr, [r1, #18]                   /*  13 x */
    smmulr  r4, r12, r2                     /*  14 field */
    ldrsh.w r5, [r1, #20]                   /*  14 x */
    smmulr  r6, lr, r2                      /*  15 field */
    ldrsh.w r7, [r1, #22]                   /*  15 x */
    smmulr  r8, r5, r2                      /*  16 field */
    ldrsh.w r9, [r1, #24]                   /*  16 x */
    bfi     r11, r4, #8, #5                 /*  17 unit */
    smmulr  r10, r7, r2                     /*  17 field */
    bfi     r11, r6, #13, #5                /*  18 unit */
    smmulr  r12, r9, r2                     /*  18 field */
    bfi     r11, r8, #18, #5                /*  19 unit */
    ldrsh.w lr, [r1, #26]                   /*  19 x */
    bfi     r11, r10, #23, #5               /*  20 unit */
    ldrsh.w r5, [r1, #28]                   /*  20 x */
    bfi     r11, r12, #28, #4               /*  21 unit */
    str.w   r11, [r0, #4]                   /*  21 unit */
    smmulr  r4, lr, r2                      /*  22 field */
    ldrsh.w r7, [r1, #30]                   /*  22 x */
    smmulr  r6, r5, r2                      /*  23 field */
    ldrsh.w r9, [r1, #32]                   /*  23 x */
    lsr.w   r8, r12, #4                     /*  24 unit */
    smmulr  r10, r7, r2                     /*  24 field */
    bfi     r8, r4, #1, #5                  /*  25 unit */
    smmulr  r11, r9, r2                     /*  25 field */
    bfi     r8, r6, #6, #5                  /*  26 unit */
    ldrsh.w lr, [r1, #34]                   /*  26 x */
    bfi     r8, r10, #11, #5                /*  27 unit */
    ldrsh.w r5, [r1, #36]                   /*  27 x */
    smmulr  r12, lr, r2                     /*  28 field */
    ldrsh.w r7, [r1, #38]                   /*  28 x */
    smmulr  r4, r5, r2                      /*  29 field */
    ldrsh.w r9, [r1, #40]                   /*  29 x */
    bfi     r8, r11, #16, #5                /*  30 unit */
    smmulr  r6, r7, r2                      /*  30 field */
    bfi     r8, r12, #21, #5                /*  31 unit */
    smmulr  r10, r9, r2                     /*  31 field */
    bfi     r8, r4, #26, #5                 /*  32 unit */
    ldrsh.w lr, [r1, #42]                   /*  32 x */
    bfi     r8, r6, #31, #1                 /*  33 unit */
    lsr.w   r5, r6, #1                      /*  33 unit */
    smmulr  r11, lr, r2                     /*  34 field */
    ldrsh.w r7, [r1, #44]                   /*  34 x */
    bfi     r5, r10, #4, #5                 /*  35 unit */
    str.w   r8, [r0, #8]                    /*  35 unit */
    smmulr  r12, r7, r2                     /*  36 field */
    ldrsh.w r9, [r1, #46]                   /*  36 x */
    bfi     r5, r11, #9, #5                 /*  37 unit */
    ldrsh.w r4, [r1, #48]                   /*  37 x */
    smmulr  r6, r9, r2                      /*  38 field */
    ldrsh.w lr, [r1, #50]                   /*  38 x */
    bfi     r5, r12, #14, #5                /*  39 unit */
    smmulr  r10, r4, r2                     /*  39 field */
    smmulr  r8, lr, r2                      /*  40 field */
    ldrsh.w r7, [r1, #52]                   /*  40 x */
    bfi     r5, r6, #19, #5                 /*  41 unit */
    ldrsh.w r11, [r1, #54]                  /*  41 x */
    bfi     r5, r10, #24, #5                /*  42 unit */
    smmulr  r9, r7, r2                      /*  42 field */
    bfi     r5, r8, #29, #3                 /*  43 unit */
    smmulr  r12, r11, r2                    /*  43 field */
    str.w   r5, [r0, #12]                   /*  44 unit */
    lsr.w   r4, r8, #3                      /*  44 unit */
    bfi     r4, r9, #2, #5                  /*  45 unit */
    ldrsh.w lr, [r1, #56]                   /*  45 x */
    bfi     r4, r12, #7, #5                 /*  46 unit */
    ldrsh.w r6, [r1, #58]                   /*  46 x */
    smmulr  r10, lr, r2                     /*  47 field */
    ldrsh.w r7, [r1, #60]                   /*  47 x */
    smmulr  r11, r6, r2                     /*  48 field */
    ldrsh.w r5, [r1, #62]                   /*  48 x */
    smmulr  r8, r7, r2                      /*  49 field */
    bfi     r4, r10, #12, #5                /*  50 unit */
    smmulr  r9, r5, r2                      /*  50 field */
    bfi     r4, r11, #17, #5                /*  51 unit */
    bfi     r4, r8, #22, #5                 /*  52 unit */
    bfi     r4, r9, #27, #5                 /*  53 unit */
    str.w   r4, [r0, #16]                   /*  53 unit */
    addw    r1, r1, #64                     /*  54 */
    addw    r0, r0, #20                     /*  54 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_compress_v, . - mlkem_compress_v

    .section .text.mlkem_decompress_v_sub, "ax", %progbits
    .global mlkem_decompress_v_sub
    .type mlkem_decompress_v_sub, %function
    .balign 8
mlkem_decompress_v_sub:
    push {r3-r11, lr}
    movw r2, #0x0800
    movt r2, #0x0068
    movw r3, #0x8000
    mov r4, #8
    .balign 4
1:
    /* 140 instructions in 71 cycles */
    subs.w  r4, r4, #1                      /*   0 */
    ldr.w   r5, [r1, #0]                    /*   0 unit */
    ldr.w   r6, [r0, #0]                    /*   1 old */
    ldr.w   r7, [r0, #4]                    /*   1 old */
    ubfx    r8, r5, #0, #5                  /*   2 low */
    lsr.w   r9, r5, #30                     /*   2 low */
    ubfx    r10, r5, #5, #5                 /*   3 high */
    mla     r11, r8, r2, r3                 /*   3 low */
    ubfx    r12, r5, #10, #5                /*   4 low */
    mla     lr, r10, r2, r3                 /*   4 high */
    ubfx    r8, r5, #15, #5                 /*   5 high */
    mla     r10, r12, r2, r3                /*   5 low */
    ubfx    r12, r5, #20, #5                /*   6 low */
    mla     r8, r8, r2, r3                  /*   6 high */
    ubfx    r5, r5, #25, #5                 /*   7 high */
    mla     r12, r12, r2, r3                /*   7 low */
    pkhtb   r11, lr, r11, asr #16           /*   8 x */
    mla     lr, r5, r2, r3                  /*   8 high */
    usub16  r5, r6, r11                     /*   9 x */
    str.w   r5, [r0, #0]                    /*   9 x */
    pkhtb   r6, r8, r10, asr #16            /*  10 x */
    ldr.w   r11, [r1, #4]                   /*  10 unit */
    usub16  r5, r7, r6                      /*  11 x */
    str.w   r5, [r0, #4]                    /*  11 x */
    bfi     r9, r11, #2, #3                 /*  12 low */
    ldr.w   r8, [r0, #8]                    /*  12 old */
    ubfx    r10, r11, #3, #5                /*  13 high */
    mla     r6, r9, r2, r3                  /*  13 low */
    pkhtb   r7, lr, r12, asr #16            /*  14 x */
    mla     r5, r10, r2, r3                 /*  14 high */
    usub16  r9, r8, r7                      /*  15 x */
    str.w   r9, [r0, #8]                    /*  15 x */
    ubfx    r12, r11, #8, #5                /*  16 low */
    ldr.w   lr, [r0, #12]                   /*  16 old */
    ubfx    r10, r11, #13, #5               /*  17 high */
    mla     r7, r12, r2, r3                 /*  17 low */
    pkhtb   r8, r5, r6, asr #16             /*  18 x */
    mla     r9, r10, r2, r3                 /*  18 high */
    usub16  r12, lr, r8                     /*  19 x */
    str.w   r12, [r0, #12]                  /*  19 x */
    ubfx    r5, r11, #18, #5                /*  20 low */
    ldr.w   r6, [r0, #16]                   /*  20 old */
    pkhtb   r10, r9, r7, asr #16            /*  21 x */
    mla     r8, r5, r2, r3                  /*  21 low */
    ubfx    lr, r11, #23, #5                /*  22 high */
    ldr.w   r12, [r1, #8]                   /*  22 unit */
    usub16  r7, r6, r10                     /*  23 x */
    mla     r9, lr, r2, r3                  /*  23 high */
    ubfx    r5, r12, #1, #5                 /*  24 high */
    lsr.w   r6, r11, #28                    /*  24 low */
    bfi     r6, r12, #4, #1                 /*  25 low */
    mla     r10, r5, r2, r3                 /*  25 high */
    pkhtb   lr, r9, r8, asr #16             /*  26 x */
    mla     r11, r6, r2, r3                 /*  26 low */
    ubfx    r5, r12, #6, #5                 /*  27 low */
    ldr.w   r8, [r0, #20]                   /*  27 old */
    usub16  r9, r8, lr                      /*  28 x */
    str.w   r7, [r0, #16]                   /*  28 x */
    pkhtb   r6, r10, r11, asr #16           /*  29 x */
    ldr.w   r8, [r0, #24]                   /*  29 old */
    ubfx    lr, r12, #11, #5                /*  30 high */
    mla     r7, r5, r2, r3                  /*  30 low */
    usub16  r10, r8, r6                     /*  31 x */
    mla     r11, lr, r2, r3                 /*  31 high */
    ubfx    r5, r12, #16, #5                /*  32 low */
    str.w   r9, [r0, #20]                   /*  32 x */
    ubfx    r6, r12, #21, #5                /*  33 high */
    mla     r8, r5, r2, r3                  /*  33 low */
    pkhtb   lr, r11, r7, asr #16            /*  34 x */
    mla     r9, r6, r2, r3                  /*  34 high */
    ubfx    r5, r12, #26, #5                /*  35 low */
    ldr.w   r7, [r0, #28]                   /*  35 old */
    usub16  r11, r7, lr                     /*  36 x */
    ldr.w   r6, [r0, #32]                   /*  36 old */
    pkhtb   r7, r9, r8, asr #16             /*  37 x */
    ldr.w   lr, [r1, #12]                   /*  37 unit */
    usub16  r8, r6, r7                      /*  38 x */
    lsr.w   r9, r12, #31                    /*  38 high */
    bfi     r9, lr, #1, #4                  /*  39 high */
    str.w   r10, [r0, #24]                  /*  39 x */
    ubfx    r6, lr, #4, #5                  /*  40 low */
    mla     r7, r5, r2, r3                  /*  40 low */
    ubfx    r12, lr, #9, #5                 /*  41 high */
    mla     r10, r9, r2, r3                 /*  41 high */
    ubfx    r5, lr, #14, #5                 /*  42 low */
    str.w   r11, [r0, #28]                  /*  42 x */
    ubfx    r9, lr, #19, #5                 /*  43 high */
    mla     r11, r6, r2, r3                 /*  43 low */
    pkhtb   r6, r10, r7, asr #16            /*  44 x */
    mla     r7, r12, r2, r3                 /*  44 high */
    ubfx    r10, lr, #24, #5                /*  45 low */
    ldr.w   r12, [r0, #36]                  /*  45 old */
    usub16  r6, r12, r6                     /*  46 x */
    ldr.w   r12, [r0, #40]                  /*  46 old */
    pkhtb   r7, r7, r11, asr #16            /*  47 x */
    ldr.w   r11, [r1, #16]                  /*  47 unit */
    usub16  r7, r12, r7                     /*  48 x */
    lsr.w   r12, lr, #29                    /*  48 high */
    bfi     r12, r11, #3, #2                /*  49 high */
    str.w   r8, [r0, #32]                   /*  49 x */
    ubfx    lr, r11, #2, #5                 /*  50 low */
    str.w   r6, [r0, #36]                   /*  50 x */
    ubfx    r8, r11, #7, #5                 /*  51 high */
    str.w   r7, [r0, #40]                   /*  51 x */
    ubfx    r6, r11, #12, #5                /*  52 low */
    mla     r7, r5, r2, r3                  /*  52 low */
    ubfx    r5, r11, #17, #5                /*  53 high */
    mla     r9, r9, r2, r3                  /*  53 high */
    mla     r10, r10, r2, r3                /*  54 low */
    mla     r12, r12, r2, r3                /*  55 high */
    pkhtb   r7, r9, r7, asr #16             /*  56 x */
    ldr.w   r9, [r0, #44]                   /*  56 old */
    usub16  r7, r9, r7                      /*  57 x */
    ldr.w   r9, [r0, #48]                   /*  57 old */
    pkhtb   r10, r12, r10, asr #16          /*  58 x */
    mla     r12, lr, r2, r3                 /*  58 low */
    usub16  lr, r9, r10                     /*  59 x */
    mla     r9, r8, r2, r3                  /*  59 high */
    ubfx    r10, r11, #22, #5               /*  60 low */
    str.w   r7, [r0, #44]                   /*  60 x */
    ldr.w   r8, [r0, #52]                   /*  61 old */
    mla     r7, r6, r2, r3                  /*  61 low */
    pkhtb   r6, r9, r12, asr #16            /*  62 x */
    mla     r9, r5, r2, r3                  /*  62 high */
    usub16  r12, r8, r6                     /*  63 x */
    str.w   lr, [r0, #48]                   /*  63 x */
    mla     r5, r10, r2, r3                 /*  64 low */
    lsr.w   r6, r11, #27                    /*  64 high */
    pkhtb   r8, r9, r7, asr #16             /*  65 x */
    mla     lr, r6, r2, r3                  /*  65 high */
    str.w   r12, [r0, #52]                  /*  66 x */
    ldr.w   r10, [r0, #56]                  /*  66 old */
    usub16  r11, r10, r8                    /*  67 x */
    str.w   r11, [r0, #56]                  /*  67 x */
    pkhtb   r7, lr, r5, asr #16             /*  68 x */
    ldr.w   r9, [r0, #60]                   /*  68 old */
    usub16  r6, r9, r7                      /*  69 x */
    str.w   r6, [r0, #60]                   /*  69 x */
    addw    r0, r0, #64                     /*  70 */
    addw    r1, r1, #20                     /*  70 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_decompress_v_sub, . - mlkem_decompress_v_sub

#endif
    .section .text.mlkem_compress_message, "ax", %progbits
    .global mlkem_compress_message
    .type mlkem_compress_message, %function
    .balign 8
mlkem_compress_message:
    push {r3-r11, lr}
    movw r2, #0x5f6f
    movt r2, #0x0027
    mov r3, #32
    .balign 4
1:
    /* 27 instructions in 15 cycles */
    subs.w  r3, r3, #1                      /*   0 */
    ldrsh.w r4, [r1, #2]                    /*   0 x */
    ldrsh.w r5, [r1, #0]                    /*   1 x */
    ldrsh.w r6, [r1, #4]                    /*   1 x */
    smmulr  r7, r4, r2                      /*   2 field */
    ldrsh.w r8, [r1, #6]                    /*   2 x */
    smmulr  r9, r5, r2                      /*   3 unit */
    ldrsh.w r10, [r1, #8]                   /*   3 x */
    smmulr  r11, r6, r2                     /*   4 field */
    ldrsh.w r12, [r1, #10]                  /*   4 x */
    bfi     r9, r7, #1, #1                  /*   5 unit */
    smmulr  lr, r8, r2                      /*   5 field */
    smmulr  r4, r10, r2                     /*   6 field */
    ldrsh.w r5, [r1, #12]                   /*   6 x */
    bfi     r9, r11, #2, #1                 /*   7 unit */
    smmulr  r6, r12, r2                     /*   7 field */
    bfi     r9, lr, #3, #1                  /*   8 unit */
    ldrsh.w r7, [r1, #14]                   /*   8 x */
    smmulr  r8, r5, r2                      /*   9 field */
    bfi     r9, r4, #4, #1                  /*  10 unit */
    smmulr  r10, r7, r2                     /*  10 field */
    bfi     r9, r6, #5, #1                  /*  11 unit */
    bfi     r9, r8, #6, #1                  /*  12 unit */
    bfi     r9, r10, #7, #1                 /*  13 unit */
    strb.w  r9, [r0, #0]                    /*  13 unit */
    addw    r1, r1, #16                     /*  14 */
    addw    r0, r0, #1                      /*  14 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_compress_message, . - mlkem_compress_message

    .section .text.mlkem_decompress_message_add, "ax", %progbits
    .global mlkem_decompress_message_add
    .type mlkem_decompress_message_add, %function
    .balign 8
mlkem_decompress_message_add:
    push {r3-r11, lr}
    movw r2, #0x8000
    movt r2, #0x0680
    movw r3, #0x8000
    mov r4, #32
    .balign 4
1:
    /* 36 instructions in 20 cycles */
    subs.w  r4, r4, #1                      /*   0 */
    ldrb.w  r5, [r1, #0]                    /*   0 unit */
    ldr.w   r6, [r0, #0]                    /*   1 old */
    ldr.w   r7, [r0, #4]                    /*   1 old */
    ldr.w   r8, [r0, #8]                    /*   2 old */
    lsr.w   r9, r5, #7                      /*   2 high */
    ubfx    r10, r5, #0, #1                 /*   3 low */
    mla     r11, r9, r2, r3                 /*   3 high */
    ubfx    r12, r5, #1, #1                 /*   4 high */
    mla     lr, r10, r2, r3                 /*   4 low */
    ubfx    r9, r5, #2, #1                  /*   5 low */
    mla     r10, r12, r2, r3                /*   5 high */
    ubfx    r12, r5, #3, #1                 /*   6 high */
    mla     r9, r9, r2, r3                  /*   6 low */
    mla     r12, r12, r2, r3                /*   7 high */
    pkhtb   r10, r10, lr, asr #16           /*   8 x */
    ldr.w   lr, [r0, #12]                   /*   8 old */
    uadd16  r6, r6, r10                     /*   9 x */
    str.w   r6, [r0, #0]                    /*   9 x */
    ubfx    r10, r5, #6, #1                 /*  10 low */
    addw    r1, r1, #1                      /*  10 */
    pkhtb   r6, r12, r9, asr #16            /*  11 x */
    mla     r9, r10, r2, r3                 /*  11 low */
    ubfx    r12, r5, #4, #1                 /*  12 low */
    ubfx    r10, r5, #5, #1                 /*  13 high */
    mla     r5, r12, r2, r3                 /*  13 low */
    uadd16  r12, r7, r6                     /*  14 x */
    mla     r6, r10, r2, r3                 /*  14 high */
    pkhtb   r7, r11, r9, asr #16            /*  15 x */
    uadd16  r10, lr, r7                     /*  16 x */
    pkhtb   r9, r6, r5, asr #16             /*  17 x */
    str.w   r12, [r0, #4]                   /*  17 x */
    uadd16  r11, r8, r9                     /*  18 x */
    str.w   r11, [r0, #8]                   /*  18 x */
    str.w   r10, [r0, #12]                  /*  19 x */
    addw    r0, r0, #16                     /*  19 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_decompress_message_add, . - mlkem_decompress_message_add

#endif
/* Digest of the source and of the text above: 199581099754c2fd */
