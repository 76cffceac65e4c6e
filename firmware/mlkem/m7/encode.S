/* Generated from tools/kernels/sources/encode.py, which is the text to read and edit, by
 * `python -m tools.kernels encode`. Comments give the expected cycle and the source's names. */
#include "../config.h"

#if MLKEM_ASM

    .syntax unified
    .thumb

#include "../params.h"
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
    ldr.w   r6, [r1, #8]                    /*   1 x */
    ldr.w   r7, [r1, #12]                   /*   1 x */
    smuad   r8, r5, r2                      /*   2 field */
    ldr.w   r9, [r1, #16]                   /*   2 x */
    smuad   r10, r6, r2                     /*   3 field */
    ldr.w   r11, [r1, #20]                  /*   3 x */
    smuad   r12, r4, r2                     /*   4 unit */
    lsr.w   lr, r8, #8                      /*   4 unit */
    smuad   r5, r7, r2                      /*   5 field */
    lsr.w   r6, r10, #16                    /*   5 unit */
    smuad   r4, r9, r2                      /*   6 unit */
    ldr.w   r7, [r1, #24]                   /*   6 x */
    smuad   r9, r11, r2                     /*   7 field */
    subs.w  r3, r3, #1                      /*   7 */
    bfi     r12, r8, #24, #8                /*   8 unit */
    smuad   r11, r7, r2                     /*   8 field */
    ldr.w   r8, [r1, #28]                   /*   9 x */
    str.w   r12, [r0, #0]                   /*   9 unit */
    bfi     lr, r10, #16, #16               /*  10 unit */
    str.w   lr, [r0, #4]                    /*  10 unit */
    bfi     r6, r5, #8, #24                 /*  11 unit */
    str.w   r6, [r0, #8]                    /*  11 unit */
    bfi     r4, r9, #24, #8                 /*  12 unit */
    str.w   r4, [r0, #12]                   /*  12 unit */
    smuad   r7, r8, r2                      /*  13 field */
    lsr.w   r12, r9, #8                     /*  13 unit */
    bfi     r12, r11, #16, #16              /*  14 unit */
    str.w   r12, [r0, #16]                  /*  15 unit */
    lsr.w   r10, r11, #16                   /*  15 unit */
    bfi     r10, r7, #8, #24                /*  16 unit */
    str.w   r10, [r0, #20]                  /*  16 unit */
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
    ldr.w   r4, [r1, #0]                    /*   0 a */
    ldr.w   r5, [r1, #4]                    /*   0 b */
    lsr.w   r6, r4, #24                     /*   1 x */
    ldr.w   r7, [r1, #8]                    /*   1 c */
    pkhbt   r8, r4, r4, lsl #4              /*   2 x */
    lsr.w   r9, r5, #12                     /*   2 x */
    and.w   r10, r8, r2                     /*   3 x */
    orr.w   r11, r6, r5, lsl #8             /*   3 x */
    pkhbt   r12, r11, r5, lsl #12           /*   4 x */
    str.w   r10, [r0, #0]                   /*   4 x */
    and.w   lr, r12, r2                     /*   5 x */
    orr.w   r4, r9, r7, lsl #20             /*   5 x */
    pkhtb   r8, r4, r5, asr #16             /*   6 x */
    lsr.w   r6, r7, #4                      /*   6 x */
    ldr.w   r11, [r1, #12]                  /*   7 a */
    str.w   lr, [r0, #4]                    /*   7 x */
    pkhtb   r10, r6, r7, asr #8             /*   8 x */
    and.w   r12, r8, r2                     /*   8 x */
    pkhbt   r9, r11, r11, lsl #4            /*   9 x */
    and.w   r4, r10, r2                     /*   9 x */
    and.w   r5, r9, r2                      /*  10 x */
    ldr.w   lr, [r1, #16]                   /*  10 b */
    str.w   r12, [r0, #8]                   /*  11 x */
    lsr.w   r6, r11, #24                    /*  11 x */
    subs.w  r3, r3, #1                      /*  12 */
    orr.w   r7, r6, lr, lsl #8              /*  12 x */
    pkhbt   r8, r7, lr, lsl #12             /*  13 x */
    lsr.w   r10, lr, #12                    /*  13 x */
    ldr.w   r9, [r1, #20]                   /*  14 c */
    str.w   r4, [r0, #12]                   /*  14 x */
    str.w   r5, [r0, #16]                   /*  15 x */
    and.w   r12, r8, r2                     /*  15 x */
    str.w   r12, [r0, #20]                  /*  16 x */
    orr.w   r11, r10, r9, lsl #20           /*  16 x */
    pkhtb   r6, r11, lr, asr #16            /*  17 x */
    lsr.w   r7, r9, #4                      /*  17 x */
    and.w   r4, r6, r2                      /*  18 x */
    str.w   r4, [r0, #24]                   /*  18 x */
    pkhtb   r5, r7, r9, asr #8              /*  19 x */
    and.w   r8, r5, r2                      /*  20 x */
    str.w   r8, [r0, #28]                   /*  20 x */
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
    ldrsh.w r4, [r1, #2]                    /*   0 x */
    ldrsh.w r5, [r1, #4]                    /*   0 x */
    ldrsh.w r6, [r1, #0]                    /*   1 x */
    ldrsh.w r7, [r1, #6]                    /*   1 x */
    smmulr  r8, r4, r2                      /*   2 field */
    ldrsh.w r9, [r1, #8]                    /*   2 x */
    smmulr  r10, r6, r2                     /*   3 unit */
    ldrsh.w r11, [r1, #10]                  /*   3 x */
    smmulr  r12, r5, r2                     /*   4 field */
    ldrsh.w lr, [r1, #12]                   /*   4 x */
    bfi     r10, r8, #10, #10               /*   5 unit */
    smmulr  r4, r7, r2                      /*   5 field */
    smmulr  r6, r9, r2                      /*   6 field */
    ldrsh.w r5, [r1, #14]                   /*   6 x */
    bfi     r10, r12, #20, #10              /*   7 unit */
    ldrsh.w r8, [r1, #16]                   /*   7 x */
    bfi     r10, r4, #30, #2                /*   8 unit */
    str.w   r10, [r0, #0]                   /*   8 unit */
    lsr.w   r7, r4, #2                      /*   9 unit */
    smmulr  r9, r11, r2                     /*   9 field */
    bfi     r7, r6, #8, #10                 /*  10 unit */
    smmulr  r12, lr, r2                     /*  10 field */
    smmulr  r10, r5, r2                     /*  11 field */
    ldrsh.w r4, [r1, #18]                   /*  11 x */
    bfi     r7, r9, #18, #10                /*  12 unit */
    lsr.w   r11, r12, #4                    /*  12 unit */
    bfi     r7, r12, #28, #4                /*  13 unit */
    str.w   r7, [r0, #4]                    /*  13 unit */
    bfi     r11, r10, #6, #10               /*  14 unit */
    smmulr  r6, r8, r2                      /*  14 field */
    smmulr  lr, r4, r2                      /*  15 field */
    subs.w  r3, r3, #1                      /*  15 */
    ldrsh.w r5, [r1, #20]                   /*  16 x */
    ldrsh.w r9, [r1, #24]                   /*  16 x */
    bfi     r11, r6, #16, #10               /*  17 unit */
    lsr.w   r12, lr, #6                     /*  17 unit */
    bfi     r11, lr, #26, #6                /*  18 unit */
    smmulr  r7, r9, r2                      /*  18 field */
    smmulr  r10, r5, r2                     /*  19 field */
    ldrsh.w r8, [r1, #22]                   /*  19 x */
    lsr.w   r4, r7, #8                      /*  20 unit */
    ldrsh.w r6, [r1, #26]                   /*  20 x */
    smmulr  lr, r8, r2                      /*  21 field */
    ldrsh.w r9, [r1, #28]                   /*  21 x */
    bfi     r12, r10, #4, #10               /*  22 unit */
    smmulr  r5, r6, r2                      /*  22 field */
    smmulr  r8, r9, r2                      /*  23 field */
    ldrsh.w r10, [r1, #30]                  /*  23 x */
    bfi     r12, lr, #14, #10               /*  24 unit */
    str.w   r11, [r0, #8]                   /*  24 unit */
    bfi     r12, r7, #24, #8                /*  25 unit */
    smmulr  r6, r10, r2                     /*  25 field */
    bfi     r4, r5, #2, #10                 /*  26 unit */
    bfi     r4, r8, #12, #10                /*  27 unit */
    str.w   r12, [r0, #12]                  /*  27 unit */
    bfi     r4, r6, #22, #10                /*  28 unit */
    str.w   r4, [r0, #16]                   /*  28 unit */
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
    /* 60 instructions in 30 cycles */
    ldr.w   r5, [r1, #0]                    /*   0 unit */
    ldr.w   r6, [r1, #4]                    /*   0 unit */
    lsr.w   r7, r5, #30                     /*   1 high */
    lsr.w   r8, r6, #28                     /*   1 low */
    ubfx    r9, r5, #0, #10                 /*   2 low */
    ldr.w   r10, [r1, #8]                   /*   2 unit */
    ubfx    r11, r5, #10, #10               /*   3 high */
    mla     r12, r9, r2, r3                 /*   3 low */
    ubfx    lr, r5, #20, #10                /*   4 low */
    mla     r9, r11, r2, r3                 /*   4 high */
    bfi     r7, r6, #2, #8                  /*   5 high */
    mla     r5, lr, r2, r3                  /*   5 low */
    pkhtb   r11, r9, r12, asr #16           /*   6 x */
    str.w   r11, [r0, #0]                   /*   6 x */
    ubfx    lr, r6, #8, #10                 /*   7 low */
    mla     r9, r7, r2, r3                  /*   7 high */
    ubfx    r12, r6, #18, #10               /*   8 high */
    mla     r11, lr, r2, r3                 /*   8 low */
    pkhtb   r7, r9, r5, asr #16             /*   9 x */
    mla     r6, r12, r2, r3                 /*   9 high */
    bfi     r8, r10, #4, #6                 /*  10 low */
    str.w   r7, [r0, #4]                    /*  10 x */
    ubfx    lr, r10, #6, #10                /*  11 high */
    mla     r5, r8, r2, r3                  /*  11 low */
    pkhtb   r9, r6, r11, asr #16            /*  12 x */
    mla     r12, lr, r2, r3                 /*  12 high */
    ubfx    r7, r10, #16, #10               /*  13 low */
    ldr.w   r8, [r1, #12]                   /*  13 unit */
    str.w   r9, [r0, #8]                    /*  14 x */
    lsr.w   r6, r10, #26                    /*  14 high */
    bfi     r6, r8, #6, #4                  /*  15 high */
    mla     r11, r7, r2, r3                 /*  15 low */
    pkhtb   lr, r12, r5, asr #16            /*  16 x */
    mla     r9, r6, r2, r3                  /*  16 high */
    ubfx    r10, r8, #4, #10                /*  17 low */
    str.w   lr, [r0, #12]                   /*  17 x */
    ubfx    r7, r8, #14, #10                /*  18 high */
    mla     r5, r10, r2, r3                 /*  18 low */
    pkhtb   r12, r9, r11, asr #16           /*  19 x */
    mla     r6, r7, r2, r3                  /*  19 high */
    ldr.w   lr, [r1, #16]                   /*  20 unit */
    str.w   r12, [r0, #16]                  /*  20 x */
    pkhtb   r10, r6, r5, asr #16            /*  21 x */
    lsr.w   r9, r8, #24                     /*  21 low */
    bfi     r9, lr, #8, #2                  /*  22 low */
    str.w   r10, [r0, #20]                  /*  22 x */
    ubfx    r11, lr, #2, #10                /*  23 high */
    mla     r7, r9, r2, r3                  /*  23 low */
    ubfx    r12, lr, #12, #10               /*  24 low */
    mla     r5, r11, r2, r3                 /*  24 high */
    mla     r6, r12, r2, r3                 /*  25 low */
    lsr.w   r8, lr, #22                     /*  25 high */
    pkhtb   r10, r5, r7, asr #16            /*  26 x */
    mla     r9, r8, r2, r3                  /*  26 high */
    str.w   r10, [r0, #24]                  /*  27 x */
    subs.w  r4, r4, #1                      /*  27 */
    pkhtb   r11, r9, r6, asr #16            /*  28 x */
    str.w   r11, [r0, #28]                  /*  28 x */
    addw    r0, r0, #32                     /*  29 */
    addw    r1, r1, #20                     /*  29 */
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
    ldrsh.w r4, [r1, #2]                    /*   0 x */
    ldrsh.w r5, [r1, #4]                    /*   0 x */
    ldrsh.w r6, [r1, #0]                    /*   1 x */
    ldrsh.w r7, [r1, #6]                    /*   1 x */
    smmlar  r8, r4, r2, r4                  /*   2 field */
    ldrsh.w r9, [r1, #8]                    /*   2 x */
    smmlar  r10, r6, r2, r6                 /*   3 unit */
    ldrsh.w r11, [r1, #10]                  /*   3 x */
    smmlar  r12, r5, r2, r5                 /*   4 field */
    ldrsh.w lr, [r1, #12]                   /*   4 x */
    bfi     r10, r8, #11, #11               /*   5 unit */
    smmlar  r4, r7, r2, r7                  /*   5 field */
    lsr.w   r6, r12, #10                    /*   6 unit */
    smmlar  r5, r9, r2, r9                  /*   6 field */
    bfi     r10, r12, #22, #10              /*   7 unit */
    str.w   r10, [r0, #0]                   /*   7 unit */
    bfi     r6, r4, #1, #11                 /*   8 unit */
    smmlar  r8, r11, r2, r11                /*   8 field */
    bfi     r6, r5, #12, #11                /*   9 unit */
    smmlar  r7, lr, r2, lr                  /*   9 field */
    ldrsh.w r9, [r1, #14]                   /*  10 x */
    ldrsh.w r12, [r1, #16]                  /*  10 x */
    bfi     r6, r8, #23, #9                 /*  11 unit */
    lsr.w   r10, r8, #9                     /*  11 unit */
    bfi     r10, r7, #2, #11                /*  12 unit */
    smmlar  r4, r9, r2, r9                  /*  12 field */
    smmlar  r11, r12, r2, r12               /*  13 field */
    ldrsh.w r5, [r1, #18]                   /*  13 x */
    ldrsh.w lr, [r1, #20]                   /*  14 x */
    str.w   r6, [r0, #4]                    /*  14 unit */
    bfi     r10, r4, #13, #11               /*  15 unit */
    smmlar  r8, r5, r2, r5                  /*  15 field */
    bfi     r10, r11, #24, #8               /*  16 unit */
    smmlar  r7, lr, r2, lr                  /*  16 field */
    ldrsh.w r9, [r1, #22]                   /*  17 x */
    ldrsh.w r12, [r1, #24]                  /*  17 x */
    str.w   r10, [r0, #8]                   /*  18 unit */
    lsr.w   r6, r11, #8                     /*  18 unit */
    bfi     r6, r8, #3, #11                 /*  19 unit */
    smmlar  r4, r9, r2, r9                  /*  19 field */
    bfi     r6, r7, #14, #11                /*  20 unit */
    smmlar  r5, r12, r2, r12                /*  20 field */
    ldrsh.w lr, [r1, #26]                   /*  21 x */
    ldrsh.w r10, [r1, #28]                  /*  21 x */
    bfi     r6, r4, #25, #7                 /*  22 unit */
    lsr.w   r11, r4, #7                     /*  22 unit */
    bfi     r11, r5, #4, #11                /*  23 unit */
    smmlar  r8, lr, r2, lr                  /*  23 field */
    smmlar  r9, r10, r2, r10                /*  24 field */
    ldrsh.w r7, [r1, #30]                   /*  24 x */
    ldrsh.w r12, [r1, #32]                  /*  25 x */
    str.w   r6, [r0, #12]                   /*  25 unit */
    bfi     r11, r8, #15, #11               /*  26 unit */
    smmlar  r4, r7, r2, r7                  /*  26 field */
    bfi     r11, r9, #26, #6                /*  27 unit */
    lsr.w   r5, r9, #6                      /*  27 unit */
    ldrsh.w lr, [r1, #34]                   /*  28 x */
    ldrsh.w r10, [r1, #36]                  /*  28 x */
    bfi     r5, r4, #5, #11                 /*  29 unit */
    smmlar  r6, r12, r2, r12                /*  29 field */
    smmlar  r8, lr, r2, lr                  /*  30 field */
    subs.w  r3, r3, #1                      /*  30 */
    ldrsh.w r7, [r1, #38]                   /*  31 x */
    str.w   r11, [r0, #16]                  /*  31 unit */
    bfi     r5, r6, #16, #11                /*  32 unit */
    smmlar  r9, r10, r2, r10                /*  32 field */
    bfi     r5, r8, #27, #5                 /*  33 unit */
    smmlar  r4, r7, r2, r7                  /*  33 field */
    ldrsh.w r12, [r1, #40]                  /*  34 x */
    ldrsh.w lr, [r1, #46]                   /*  34 x */
    str.w   r5, [r0, #20]                   /*  35 unit */
    lsr.w   r11, r8, #5                     /*  35 unit */
    bfi     r11, r9, #6, #11                /*  36 unit */
    smmlar  r6, r12, r2, r12                /*  36 field */
    bfi     r11, r4, #17, #11               /*  37 unit */
    smmlar  r10, lr, r2, lr                 /*  37 field */
    ldrsh.w r7, [r1, #42]                   /*  38 x */
    ldrsh.w r5, [r1, #44]                   /*  38 x */
    bfi     r11, r6, #28, #4                /*  39 unit */
    lsr.w   r8, r6, #4                      /*  39 unit */
    smmlar  r9, r7, r2, r7                  /*  40 field */
    lsr.w   r12, r10, #3                    /*  40 unit */
    smmlar  r4, r5, r2, r5                  /*  41 field */
    ldrsh.w lr, [r1, #48]                   /*  41 x */
    ldrsh.w r6, [r1, #50]                   /*  42 x */
    ldrsh.w r7, [r1, #52]                   /*  42 x */
    bfi     r8, r9, #7, #11                 /*  43 unit */
    str.w   r11, [r0, #24]                  /*  43 unit */
    bfi     r8, r4, #18, #11                /*  44 unit */
    smmlar  r5, lr, r2, lr                  /*  44 field */
    bfi     r8, r10, #29, #3                /*  45 unit */
    smmlar  r9, r6, r2, r6                  /*  45 field */
    ldrsh.w r11, [r1, #58]                  /*  46 x */
    str.w   r8, [r0, #28]                   /*  46 unit */
    bfi     r12, r5, #8, #11                /*  47 unit */
    smmlar  r4, r7, r2, r7                  /*  47 field */
    bfi     r12, r9, #19, #11               /*  48 unit */
    smmlar  lr, r11, r2, r11                /*  48 field */
    ldrsh.w r10, [r1, #54]                  /*  49 x */
    ldrsh.w r6, [r1, #56]                   /*  49 x */
    bfi     r12, r4, #30, #2                /*  50 unit */
    lsr.w   r8, r4, #2                      /*  50 unit */
    smmlar  r5, r10, r2, r10                /*  51 field */
    lsr.w   r7, lr, #1                      /*  51 unit */
    smmlar  r9, r6, r2, r6                  /*  52 field */
    ldrsh.w r11, [r1, #60]                  /*  52 x */
    ldrsh.w r4, [r1, #62]                   /*  53 x */
    str.w   r12, [r0, #32]                  /*  53 unit */
    bfi     r8, r5, #9, #11                 /*  54 unit */
    smmlar  r10, r11, r2, r11               /*  54 field */
    bfi     r8, r9, #20, #11                /*  55 unit */
    smmlar  r6, r4, r2, r4                  /*  55 field */
    bfi     r8, lr, #31, #1                 /*  56 unit */
    bfi     r7, r10, #10, #11               /*  57 unit */
    str.w   r8, [r0, #36]                   /*  57 unit */
    bfi     r7, r6, #21, #11                /*  58 unit */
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
    pkhtb   r11, lr, r12, asr #16           /*   6 x */
    str.w   r11, [r0, #0]                   /*   6 x */
    ubfx    r7, r6, #12, #11                /*   7 low */
    mla     r12, r5, r2, r3                 /*   7 high */
    bfi     r8, r10, #9, #2                 /*   8 high */
    mla     lr, r7, r2, r3                  /*   8 low */
    ubfx    r11, r10, #2, #11               /*   9 low */
    mla     r6, r8, r2, r3                  /*   9 high */
    ubfx    r5, r10, #13, #11               /*  10 high */
    mla     r7, r11, r2, r3                 /*  10 low */
    pkhtb   r8, r12, r9, asr #16            /*  11 x */
    mla     r11, r5, r2, r3                 /*  11 high */
    pkhtb   r9, r6, lr, asr #16             /*  12 x */
    ldr.w   r12, [r1, #12]                  /*  12 unit */
    pkhtb   r5, r11, r7, asr #16            /*  13 x */
    ldr.w   r6, [r1, #16]                   /*  13 unit */
    ubfx    lr, r12, #3, #11                /*  14 high */
    str.w   r8, [r0, #4]                    /*  14 x */
    ubfx    r7, r12, #14, #11               /*  15 low */
    str.w   r9, [r0, #8]                    /*  15 x */
    ubfx    r11, r6, #4, #11                /*  16 low */
    str.w   r5, [r0, #12]                   /*  16 x */
    ubfx    r8, r6, #15, #11                /*  17 high */
    mla     r9, lr, r2, r3                  /*  17 high */
    mla     r5, r11, r2, r3                 /*  18 low */
    lsr.w   lr, r10, #24                    /*  18 low */
    bfi     lr, r12, #8, #3                 /*  19 low */
    mla     r11, r8, r2, r3                 /*  19 high */
    mla     r10, lr, r2, r3                 /*  20 low */
    lsr.w   r8, r12, #25                    /*  20 high */
    bfi     r8, r6, #7, #4                  /*  21 high */
    mla     lr, r7, r2, r3                  /*  21 low */
    pkhtb   r12, r11, r5, asr #16           /*  22 x */
    mla     r7, r8, r2, r3                  /*  22 high */
    pkhtb   r5, r9, r10, asr #16            /*  23 x */
    ldr.w   r11, [r1, #20]                  /*  23 unit */
    pkhtb   r8, r7, lr, asr #16             /*  24 x */
    ldr.w   r9, [r1, #24]                   /*  24 unit */
    ubfx    r10, r11, #5, #11               /*  25 high */
    str.w   r5, [r0, #16]                   /*  25 x */
    ubfx    r7, r11, #16, #11               /*  26 low */
    str.w   r8, [r0, #20]                   /*  26 x */
    ubfx    lr, r9, #6, #11                 /*  27 low */
    str.w   r12, [r0, #24]                  /*  27 x */
    ubfx    r5, r9, #17, #11                /*  28 high */
    lsr.w   r8, r6, #26                     /*  28 low */
    bfi     r8, r11, #6, #5                 /*  29 low */
    mla     r12, lr, r2, r3                 /*  29 low */
    mla     r6, r5, r2, r3                  /*  30 high */
    lsr.w   lr, r11, #27                    /*  30 high */
    bfi     lr, r9, #5, #6                  /*  31 high */
    mla     r5, r8, r2, r3                  /*  31 low */
    pkhtb   r11, r6, r12, asr #16           /*  32 x */
    mla     r8, r10, r2, r3                 /*  32 high */
    mla     r6, r7, r2, r3                  /*  33 low */
    ldr.w   r12, [r1, #28]                  /*  33 unit */
    pkhtb   r10, r8, r5, asr #16            /*  34 x */
    mla     r7, lr, r2, r3                  /*  34 high */
    ubfx    r5, r12, #7, #11                /*  35 high */
    ldr.w   r8, [r1, #32]                   /*  35 unit */
    pkhtb   lr, r7, r6, asr #16             /*  36 x */
    str.w   r10, [r0, #28]                  /*  36 x */
    ubfx    r6, r12, #18, #11               /*  37 low */
    str.w   lr, [r0, #32]                   /*  37 x */
    ubfx    r7, r8, #8, #11                 /*  38 low */
    str.w   r11, [r0, #36]                  /*  38 x */
    ubfx    r10, r8, #19, #11               /*  39 high */
    mla     lr, r5, r2, r3                  /*  39 high */
    mla     r11, r7, r2, r3                 /*  40 low */
    lsr.w   r5, r9, #28                     /*  40 low */
    bfi     r5, r12, #4, #7                 /*  41 low */
    mla     r7, r10, r2, r3                 /*  41 high */
    mla     r9, r5, r2, r3                  /*  42 low */
    lsr.w   r10, r12, #29                   /*  42 high */
    bfi     r10, r8, #3, #8                 /*  43 high */
    mla     r5, r6, r2, r3                  /*  43 low */
    pkhtb   r12, r7, r11, asr #16           /*  44 x */
    ldr.w   r6, [r1, #36]                   /*  44 unit */
    pkhtb   r7, lr, r9, asr #16             /*  45 x */
    str.w   r7, [r0, #40]                   /*  45 x */
    ubfx    r11, r6, #9, #11                /*  46 high */
    lsr.w   r9, r8, #30                     /*  46 low */
    bfi     r9, r6, #2, #9                  /*  47 low */
    mla     lr, r10, r2, r3                 /*  47 high */
    str.w   r12, [r0, #48]                  /*  48 x */
    subs.w  r4, r4, #1                      /*  48 */
    pkhtb   r7, lr, r5, asr #16             /*  49 x */
    mla     r8, r9, r2, r3                  /*  49 low */
    ubfx    r10, r6, #20, #11               /*  50 low */
    mla     r12, r11, r2, r3                /*  50 high */
    mla     r5, r10, r2, r3                 /*  51 low */
    ldr.w   lr, [r1, #40]                   /*  51 unit */
    pkhtb   r9, r12, r8, asr #16            /*  52 x */
    lsr.w   r11, r6, #31                    /*  52 high */
    bfi     r11, lr, #1, #10                /*  53 high */
    str.w   r7, [r0, #44]                   /*  53 x */
    ubfx    r10, lr, #10, #11               /*  54 low */
    mla     r8, r11, r2, r3                 /*  54 high */
    mla     r12, r10, r2, r3                /*  55 low */
    lsr.w   r6, lr, #21                     /*  55 high */
    pkhtb   r7, r8, r5, asr #16             /*  56 x */
    mla     r11, r6, r2, r3                 /*  56 high */
    str.w   r9, [r0, #52]                   /*  57 x */
    addw    r1, r1, #44                     /*  57 */
    pkhtb   r10, r11, r12, asr #16          /*  58 x */
    str.w   r7, [r0, #56]                   /*  58 x */
    str.w   r10, [r0, #60]                  /*  59 x */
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
    ldrsh.w r4, [r1, #2]                    /*   0 x */
    ldrsh.w r5, [r1, #4]                    /*   0 x */
    ldrsh.w r6, [r1, #0]                    /*   1 x */
    ldrsh.w r7, [r1, #6]                    /*   1 x */
    smmulr  r8, r4, r2                      /*   2 field */
    ldrsh.w r9, [r1, #8]                    /*   2 x */
    smmulr  r10, r6, r2                     /*   3 unit */
    ldrsh.w r11, [r1, #10]                  /*   3 x */
    smmulr  r12, r5, r2                     /*   4 field */
    ldrsh.w lr, [r1, #12]                   /*   4 x */
    bfi     r10, r8, #4, #4                 /*   5 unit */
    smmulr  r4, r7, r2                      /*   5 field */
    smmulr  r6, r9, r2                      /*   6 field */
    ldrsh.w r5, [r1, #14]                   /*   6 x */
    bfi     r10, r12, #8, #4                /*   7 unit */
    smmulr  r8, r11, r2                     /*   7 field */
    bfi     r10, r4, #12, #4                /*   8 unit */
    smmulr  r7, lr, r2                      /*   8 field */
    bfi     r10, r6, #16, #4                /*   9 unit */
    smmulr  r9, r5, r2                      /*   9 field */
    bfi     r10, r8, #20, #4                /*  10 unit */
    ldrsh.w r12, [r1, #18]                  /*  10 x */
    bfi     r10, r7, #24, #4                /*  11 unit */
    ldrsh.w r11, [r1, #16]                  /*  11 x */
    smmulr  r4, r12, r2                     /*  12 field */
    ldrsh.w lr, [r1, #20]                   /*  12 x */
    bfi     r10, r9, #28, #4                /*  13 unit */
    smmulr  r6, r11, r2                     /*  13 unit */
    smmulr  r5, lr, r2                      /*  14 field */
    ldrsh.w r8, [r1, #22]                   /*  14 x */
    bfi     r6, r4, #4, #4                  /*  15 unit */
    subs.w  r3, r3, #1                      /*  15 */
    smmulr  r7, r8, r2                      /*  16 field */
    ldrsh.w r12, [r1, #24]                  /*  16 x */
    bfi     r6, r5, #8, #4                  /*  17 unit */
    ldrsh.w r9, [r1, #26]                   /*  17 x */
    smmulr  r11, r12, r2                    /*  18 field */
    ldrsh.w lr, [r1, #28]                   /*  18 x */
    bfi     r6, r7, #12, #4                 /*  19 unit */
    smmulr  r4, r9, r2                      /*  19 field */
    smmulr  r8, lr, r2                      /*  20 field */
    ldrsh.w r5, [r1, #30]                   /*  20 x */
    str.w   r10, [r0, #0]                   /*  21 unit */
    bfi     r6, r11, #16, #4                /*  22 unit */
    smmulr  r12, r5, r2                     /*  22 field */
    bfi     r6, r4, #20, #4                 /*  23 unit */
    bfi     r6, r8, #24, #4                 /*  24 unit */
    bfi     r6, r12, #28, #4                /*  25 unit */
    str.w   r6, [r0, #4]                    /*  25 unit */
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
    ldr.w   r6, [r1, #4]                    /*  11 unit */
    ubfx    r7, r5, #24, #4                 /*  12 low */
    str.w   r10, [r0, #4]                   /*  12 x */
    pkhtb   r12, r8, lr, asr #16            /*  13 x */
    mla     r5, r7, r2, r3                  /*  13 low */
    usub16  r10, r9, r12                    /*  14 x */
    mla     r8, r11, r2, r3                 /*  14 high */
    ubfx    lr, r6, #0, #4                  /*  15 low */
    ldr.w   r7, [r0, #12]                   /*  15 old */
    pkhtb   r9, r8, r5, asr #16             /*  16 x */
    mla     r12, lr, r2, r3                 /*  16 low */
    ubfx    r11, r6, #4, #4                 /*  17 high */
    str.w   r10, [r0, #8]                   /*  17 x */
    usub16  r5, r7, r9                      /*  18 x */
    mla     r8, r11, r2, r3                 /*  18 high */
    ubfx    lr, r6, #8, #4                  /*  19 low */
    str.w   r5, [r0, #12]                   /*  19 x */
    pkhtb   r10, r8, r12, asr #16           /*  20 x */
    ldr.w   r7, [r0, #16]                   /*  20 old */
    usub16  r9, r7, r10                     /*  21 x */
    str.w   r9, [r0, #16]                   /*  21 x */
    ubfx    r11, r6, #12, #4                /*  22 high */
    mla     r5, lr, r2, r3                  /*  22 low */
    ubfx    r8, r6, #16, #4                 /*  23 low */
    mla     r12, r11, r2, r3                /*  23 high */
    ubfx    r7, r6, #20, #4                 /*  24 high */
    mla     r10, r8, r2, r3                 /*  24 low */
    pkhtb   r9, r12, r5, asr #16            /*  25 x */
    mla     lr, r7, r2, r3                  /*  25 high */
    ubfx    r11, r6, #24, #4                /*  26 low */
    ldr.w   r8, [r0, #20]                   /*  26 old */
    usub16  r5, r8, r9                      /*  27 x */
    ldr.w   r12, [r0, #24]                  /*  27 old */
    pkhtb   r7, lr, r10, asr #16            /*  28 x */
    mla     r8, r11, r2, r3                 /*  28 low */
    usub16  r9, r12, r7                     /*  29 x */
    lsr.w   r10, r6, #28                    /*  29 high */
    subs.w  r4, r4, #1                      /*  30 */
    mla     lr, r10, r2, r3                 /*  30 high */
    str.w   r5, [r0, #20]                   /*  31 x */
    addw    r1, r1, #8                      /*  31 */
    pkhtb   r11, lr, r8, asr #16            /*  32 x */
    ldr.w   r7, [r0, #28]                   /*  32 old */
    usub16  r12, r7, r11                    /*  33 x */
    str.w   r9, [r0, #24]                   /*  33 x */
    str.w   r12, [r0, #28]                  /*  34 x */
    addw    r0, r0, #32                     /*  34 */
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
    /* 107 instructions in 54 cycles */
    ldrsh.w r4, [r1, #2]                    /*   0 x */
    ldrsh.w r5, [r1, #4]                    /*   0 x */
    ldrsh.w r6, [r1, #0]                    /*   1 x */
    ldrsh.w r7, [r1, #6]                    /*   1 x */
    smmulr  r8, r4, r2                      /*   2 field */
    ldrsh.w r9, [r1, #8]                    /*   2 x */
    smmulr  r10, r6, r2                     /*   3 unit */
    ldrsh.w r11, [r1, #10]                  /*   3 x */
    smmulr  r12, r5, r2                     /*   4 field */
    ldrsh.w lr, [r1, #12]                   /*   4 x */
    bfi     r10, r8, #5, #5                 /*   5 unit */
    smmulr  r4, r7, r2                      /*   5 field */
    smmulr  r6, r9, r2                      /*   6 field */
    ldrsh.w r5, [r1, #14]                   /*   6 x */
    bfi     r10, r12, #10, #5               /*   7 unit */
    smmulr  r8, r11, r2                     /*   7 field */
    bfi     r10, r4, #15, #5                /*   8 unit */
    smmulr  r7, lr, r2                      /*   8 field */
    bfi     r10, r6, #20, #5                /*   9 unit */
    ldrsh.w r9, [r1, #16]                   /*   9 x */
    bfi     r10, r8, #25, #5                /*  10 unit */
    smmulr  r12, r5, r2                     /*  10 field */
    bfi     r10, r7, #30, #2                /*  11 unit */
    smmulr  r11, r9, r2                     /*  11 field */
    lsr.w   r4, r7, #2                      /*  12 unit */
    ldrsh.w lr, [r1, #18]                   /*  12 x */
    bfi     r4, r12, #3, #5                 /*  13 unit */
    ldrsh.w r6, [r1, #20]                   /*  13 x */
    bfi     r4, r11, #8, #5                 /*  14 unit */
    smmulr  r8, lr, r2                      /*  14 field */
    smmulr  r5, r6, r2                      /*  15 field */
    ldrsh.w r9, [r1, #22]                   /*  15 x */
    ldrsh.w r7, [r1, #24]                   /*  16 x */
    str.w   r10, [r0, #0]                   /*  16 unit */
    bfi     r4, r8, #13, #5                 /*  17 unit */
    smmulr  r12, r9, r2                     /*  17 field */
    bfi     r4, r5, #18, #5                 /*  18 unit */
    smmulr  r11, r7, r2                     /*  18 field */
    ldrsh.w lr, [r1, #26]                   /*  19 x */
    ldrsh.w r6, [r1, #28]                   /*  19 x */
    bfi     r4, r12, #23, #5                /*  20 unit */
    lsr.w   r10, r11, #4                    /*  20 unit */
    bfi     r4, r11, #28, #4                /*  21 unit */
    smmulr  r8, lr, r2                      /*  21 field */
    ldrsh.w r9, [r1, #30]                   /*  22 x */
    ldrsh.w r5, [r1, #32]                   /*  22 x */
    smmulr  r7, r6, r2                      /*  23 field */
    ldrsh.w r12, [r1, #34]                  /*  23 x */
    bfi     r10, r8, #1, #5                 /*  24 unit */
    smmulr  r11, r9, r2                     /*  24 field */
    ldrsh.w lr, [r1, #36]                   /*  25 x */
    str.w   r4, [r0, #4]                    /*  25 unit */
    bfi     r10, r7, #6, #5                 /*  26 unit */
    smmulr  r6, r5, r2                      /*  26 field */
    bfi     r10, r11, #11, #5               /*  27 unit */
    smmulr  r8, r12, r2                     /*  27 field */
    ldrsh.w r9, [r1, #38]                   /*  28 x */
    ldrsh.w r4, [r1, #40]                   /*  28 x */
    bfi     r10, r6, #16, #5                /*  29 unit */
    smmulr  r7, lr, r2                      /*  29 field */
    bfi     r10, r8, #21, #5                /*  30 unit */
    smmulr  r5, r9, r2                      /*  30 field */
    smmulr  r11, r4, r2                     /*  31 field */
    ldrsh.w r12, [r1, #42]                  /*  31 x */
    bfi     r10, r7, #26, #5                /*  32 unit */
    ldrsh.w r6, [r1, #44]                   /*  32 x */
    bfi     r10, r5, #31, #1                /*  33 unit */
    str.w   r10, [r0, #8]                   /*  33 unit */
    lsr.w   lr, r5, #1                      /*  34 unit */
    smmulr  r8, r12, r2                     /*  34 field */
    bfi     lr, r11, #4, #5                 /*  35 unit */
    smmulr  r9, r6, r2                      /*  35 field */
    ldrsh.w r4, [r1, #46]                   /*  36 x */
    ldrsh.w r7, [r1, #48]                   /*  36 x */
    bfi     lr, r8, #9, #5                  /*  37 unit */
    subs.w  r3, r3, #1                      /*  37 */
    bfi     lr, r9, #14, #5                 /*  38 unit */
    smmulr  r10, r4, r2                     /*  38 field */
    ldrsh.w r5, [r1, #50]                   /*  39 x */
    ldrsh.w r12, [r1, #52]                  /*  39 x */
    smmulr  r11, r7, r2                     /*  40 field */
    ldrsh.w r6, [r1, #54]                   /*  40 x */
    bfi     lr, r10, #19, #5                /*  41 unit */
    smmulr  r8, r5, r2                      /*  41 field */
    smmulr  r9, r12, r2                     /*  42 field */
    ldrsh.w r4, [r1, #56]                   /*  42 x */
    bfi     lr, r11, #24, #5                /*  43 unit */
    lsr.w   r7, r8, #3                      /*  43 unit */
    bfi     lr, r8, #29, #3                 /*  44 unit */
    smmulr  r10, r6, r2                     /*  44 field */
    bfi     r7, r9, #2, #5                  /*  45 unit */
    ldrsh.w r5, [r1, #58]                   /*  45 x */
    smmulr  r12, r4, r2                     /*  46 field */
    ldrsh.w r11, [r1, #60]                  /*  46 x */
    smmulr  r8, r5, r2                      /*  47 field */
    ldrsh.w r6, [r1, #62]                   /*  47 x */
    bfi     r7, r10, #7, #5                 /*  48 unit */
    smmulr  r9, r11, r2                     /*  48 field */
    bfi     r7, r12, #12, #5                /*  49 unit */
    smmulr  r4, r6, r2                      /*  49 field */
    bfi     r7, r8, #17, #5                 /*  50 unit */
    bfi     r7, r9, #22, #5                 /*  51 unit */
    str.w   lr, [r0, #12]                   /*  51 unit */
    bfi     r7, r4, #27, #5                 /*  52 unit */
    str.w   r7, [r0, #16]                   /*  52 unit */
    addw    r1, r1, #64                     /*  53 */
    addw    r0, r0, #20                     /*  53 */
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
    /* 140 instructions in 72 cycles */
    ldr.w   r5, [r1, #0]                    /*   0 unit */
    ldr.w   r6, [r1, #4]                    /*   0 unit */
    ldr.w   r7, [r0, #0]                    /*   1 old */
    ldr.w   r8, [r0, #4]                    /*   1 old */
    ubfx    r9, r5, #0, #5                  /*   2 low */
    ldr.w   r10, [r0, #8]                   /*   2 old */
    ubfx    r11, r5, #5, #5                 /*   3 high */
    mla     r12, r9, r2, r3                 /*   3 low */
    ubfx    lr, r5, #10, #5                 /*   4 low */
    mla     r9, r11, r2, r3                 /*   4 high */
    ubfx    r11, r5, #15, #5                /*   5 high */
    mla     lr, lr, r2, r3                  /*   5 low */
    pkhtb   r9, r9, r12, asr #16            /*   6 x */
    mla     r12, r11, r2, r3                /*   6 high */
    usub16  r11, r7, r9                     /*   7 x */
    str.w   r11, [r0, #0]                   /*   7 x */
    ubfx    r7, r5, #20, #5                 /*   8 low */
    ldr.w   r9, [r0, #12]                   /*   8 old */
    pkhtb   r11, r12, lr, asr #16           /*   9 x */
    mla     r12, r7, r2, r3                 /*   9 low */
    usub16  lr, r8, r11                     /*  10 x */
    str.w   lr, [r0, #4]                    /*  10 x */
    ubfx    r7, r5, #25, #5                 /*  11 high */
    lsr.w   r8, r5, #30                     /*  11 low */
    bfi     r8, r6, #2, #3                  /*  12 low */
    mla     r11, r7, r2, r3                 /*  12 high */
    ubfx    lr, r6, #3, #5                  /*  13 high */
    mla     r5, r8, r2, r3                  /*  13 low */
    pkhtb   r7, r11, r12, asr #16           /*  14 x */
    mla     r8, lr, r2, r3                  /*  14 high */
    usub16  r11, r10, r7                    /*  15 x */
    ldr.w   r12, [r0, #16]                  /*  15 old */
    ubfx    lr, r6, #8, #5                  /*  16 low */
    str.w   r11, [r0, #8]                   /*  16 x */
    ubfx    r7, r6, #13, #5                 /*  17 high */
    mla     r10, lr, r2, r3                 /*  17 low */
    pkhtb   r11, r8, r5, asr #16            /*  18 x */
    mla     lr, r7, r2, r3                  /*  18 high */
    usub16  r5, r9, r11                     /*  19 x */
    ldr.w   r8, [r1, #8]                    /*  19 unit */
    pkhtb   r7, lr, r10, asr #16            /*  20 x */
    str.w   r5, [r0, #12]                   /*  20 x */
    usub16  r9, r12, r7                     /*  21 x */
    str.w   r9, [r0, #16]                   /*  21 x */
    ubfx    r11, r6, #18, #5                /*  22 low */
    lsr.w   r10, r6, #28                    /*  22 low */
    ubfx    lr, r6, #23, #5                 /*  23 high */
    mla     r5, r11, r2, r3                 /*  23 low */
    bfi     r10, r8, #4, #1                 /*  24 low */
    mla     r7, lr, r2, r3                  /*  24 high */
    ubfx    r12, r8, #1, #5                 /*  25 high */
    mla     r9, r10, r2, r3                 /*  25 low */
    pkhtb   r6, r7, r5, asr #16             /*  26 x */
    ldr.w   r11, [r0, #20]                  /*  26 old */
    usub16  lr, r11, r6                     /*  27 x */
    mla     r10, r12, r2, r3                /*  27 high */
    ubfx    r5, r8, #6, #5                  /*  28 low */
    str.w   lr, [r0, #20]                   /*  28 x */
    pkhtb   r7, r10, r9, asr #16            /*  29 x */
    ldr.w   r6, [r0, #24]                   /*  29 old */
    usub16  r11, r6, r7                     /*  30 x */
    str.w   r11, [r0, #24]                  /*  30 x */
    ubfx    r12, r8, #11, #5                /*  31 high */
    mla     lr, r5, r2, r3                  /*  31 low */
    ubfx    r9, r8, #16, #5                 /*  32 low */
    mla     r10, r12, r2, r3                /*  32 high */
    ubfx    r6, r8, #21, #5                 /*  33 high */
    mla     r7, r9, r2, r3                  /*  33 low */
    pkhtb   r11, r10, lr, asr #16           /*  34 x */
    mla     r5, r6, r2, r3                  /*  34 high */
    ubfx    r12, r8, #26, #5                /*  35 low */
    ldr.w   r9, [r0, #28]                   /*  35 old */
    usub16  r10, r9, r11                    /*  36 x */
    ldr.w   lr, [r0, #32]                   /*  36 old */
    pkhtb   r6, r5, r7, asr #16             /*  37 x */
    ldr.w   r9, [r1, #12]                   /*  37 unit */
    usub16  r11, lr, r6                     /*  38 x */
    str.w   r11, [r0, #32]                  /*  38 x */
    ubfx    r5, r9, #4, #5                  /*  39 low */
    lsr.w   r7, r8, #31                     /*  39 high */
    bfi     r7, r9, #1, #4                  /*  40 high */
    str.w   r10, [r0, #28]                  /*  40 x */
    ubfx    r6, r9, #9, #5                  /*  41 high */
    mla     lr, r12, r2, r3                 /*  41 low */
    ubfx    r11, r9, #14, #5                /*  42 low */
    mla     r8, r7, r2, r3                  /*  42 high */
    ubfx    r10, r9, #19, #5                /*  43 high */
    ldr.w   r12, [r0, #36]                  /*  43 old */
    pkhtb   r7, r8, lr, asr #16             /*  44 x */
    mla     r8, r5, r2, r3                  /*  44 low */
    usub16  lr, r12, r7                     /*  45 x */
    mla     r5, r6, r2, r3                  /*  45 high */
    ubfx    r7, r9, #24, #5                 /*  46 low */
    ldr.w   r12, [r0, #40]                  /*  46 old */
    pkhtb   r6, r5, r8, asr #16             /*  47 x */
    ldr.w   r5, [r1, #16]                   /*  47 unit */
    usub16  r8, r12, r6                     /*  48 x */
    subs.w  r4, r4, #1                      /*  48 */
    ubfx    r6, r5, #2, #5                  /*  49 low */
    str.w   lr, [r0, #36]                   /*  49 x */
    ubfx    r12, r5, #7, #5                 /*  50 high */
    str.w   r8, [r0, #40]                   /*  50 x */
    ubfx    lr, r5, #12, #5                 /*  51 low */
    lsr.w   r8, r9, #29                     /*  51 high */
    bfi     r8, r5, #3, #2                  /*  52 high */
    mla     r9, r11, r2, r3                 /*  52 low */
    ubfx    r11, r5, #17, #5                /*  53 high */
    mla     r10, r10, r2, r3                /*  53 high */
    mla     r7, r7, r2, r3                  /*  54 low */
    pkhtb   r9, r10, r9, asr #16            /*  55 x */
    ldr.w   r10, [r0, #44]                  /*  55 old */
    usub16  r9, r10, r9                     /*  56 x */
    mla     r10, r8, r2, r3                 /*  56 high */
    ldr.w   r8, [r0, #48]                   /*  57 old */
    mla     r6, r6, r2, r3                  /*  57 low */
    pkhtb   r7, r10, r7, asr #16            /*  58 x */
    mla     r10, r12, r2, r3                /*  58 high */
    usub16  r12, r8, r7                     /*  59 x */
    mla     r7, lr, r2, r3                  /*  59 low */
    pkhtb   r8, r10, r6, asr #16            /*  60 x */
    mla     lr, r11, r2, r3                 /*  60 high */
    ubfx    r6, r5, #22, #5                 /*  61 low */
    str.w   r9, [r0, #44]                   /*  61 x */
    pkhtb   r10, lr, r7, asr #16            /*  62 x */
    ldr.w   r11, [r0, #56]                  /*  62 old */
    usub16  r9, r11, r10                    /*  63 x */
    str.w   r9, [r0, #56]                   /*  63 x */
    ldr.w   r7, [r0, #52]                   /*  64 old */
    str.w   r12, [r0, #48]                  /*  64 x */
    usub16  lr, r7, r8                      /*  65 x */
    str.w   lr, [r0, #52]                   /*  65 x */
    mla     r10, r6, r2, r3                 /*  66 low */
    lsr.w   r11, r5, #27                    /*  66 high */
    mla     r9, r11, r2, r3                 /*  67 high */
    ldr.w   r12, [r0, #60]                  /*  68 old */
    pkhtb   r7, r9, r10, asr #16            /*  69 x */
    usub16  r8, r12, r7                     /*  70 x */
    str.w   r8, [r0, #60]                   /*  70 x */
    addw    r0, r0, #64                     /*  71 */
    addw    r1, r1, #20                     /*  71 */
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
    /* 27 instructions in 14 cycles */
    ldrsh.w r4, [r1, #2]                    /*   0 x */
    ldrsh.w r5, [r1, #4]                    /*   0 x */
    ldrsh.w r6, [r1, #0]                    /*   1 x */
    ldrsh.w r7, [r1, #6]                    /*   1 x */
    smmulr  r8, r4, r2                      /*   2 field */
    ldrsh.w r9, [r1, #8]                    /*   2 x */
    smmulr  r10, r6, r2                     /*   3 unit */
    ldrsh.w r11, [r1, #10]                  /*   3 x */
    smmulr  r12, r5, r2                     /*   4 field */
    ldrsh.w lr, [r1, #12]                   /*   4 x */
    bfi     r10, r8, #1, #1                 /*   5 unit */
    smmulr  r4, r7, r2                      /*   5 field */
    smmulr  r6, r9, r2                      /*   6 field */
    ldrsh.w r5, [r1, #14]                   /*   6 x */
    bfi     r10, r12, #2, #1                /*   7 unit */
    smmulr  r8, r11, r2                     /*   7 field */
    bfi     r10, r4, #3, #1                 /*   8 unit */
    smmulr  r7, lr, r2                      /*   8 field */
    bfi     r10, r6, #4, #1                 /*   9 unit */
    smmulr  r9, r5, r2                      /*   9 field */
    bfi     r10, r8, #5, #1                 /*  10 unit */
    bfi     r10, r7, #6, #1                 /*  11 unit */
    subs.w  r3, r3, #1                      /*  11 */
    bfi     r10, r9, #7, #1                 /*  12 unit */
    strb.w  r10, [r0, #0]                   /*  12 unit */
    addw    r1, r1, #16                     /*  13 */
    addw    r0, r0, #1                      /*  13 */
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
    /* 36 instructions in 19 cycles */
    ldrb.w  r5, [r1, #0]                    /*   0 unit */
    ldr.w   r6, [r0, #0]                    /*   1 old */
    ldr.w   r7, [r0, #4]                    /*   2 old */
    subs.w  r4, r4, #1                      /*   2 */
    ubfx    r8, r5, #0, #1                  /*   3 low */
    ldr.w   r9, [r0, #8]                    /*   3 old */
    ubfx    r10, r5, #1, #1                 /*   4 high */
    mla     r11, r8, r2, r3                 /*   4 low */
    ubfx    r12, r5, #2, #1                 /*   5 low */
    mla     lr, r10, r2, r3                 /*   5 high */
    ubfx    r8, r5, #3, #1                  /*   6 high */
    mla     r10, r12, r2, r3                /*   6 low */
    ubfx    r12, r5, #4, #1                 /*   7 low */
    mla     r8, r8, r2, r3                  /*   7 high */
    pkhtb   r11, lr, r11, asr #16           /*   8 x */
    mla     lr, r12, r2, r3                 /*   8 low */
    uadd16  r12, r6, r11                    /*   9 x */
    str.w   r12, [r0, #0]                   /*   9 x */
    ubfx    r6, r5, #5, #1                  /*  10 high */
    lsr.w   r11, r5, #7                     /*  10 high */
    ubfx    r12, r5, #6, #1                 /*  11 low */
    mla     r5, r6, r2, r3                  /*  11 high */
    pkhtb   r6, r8, r10, asr #16            /*  12 x */
    mla     r8, r12, r2, r3                 /*  12 low */
    uadd16  r10, r7, r6                     /*  13 x */
    str.w   r10, [r0, #4]                   /*  13 x */
    pkhtb   r12, r5, lr, asr #16            /*  14 x */
    mla     r6, r11, r2, r3                 /*  14 high */
    uadd16  r7, r9, r12                     /*  15 x */
    ldr.w   r10, [r0, #12]                  /*  15 old */
    pkhtb   r5, r6, r8, asr #16             /*  16 x */
    str.w   r7, [r0, #8]                    /*  16 x */
    uadd16  lr, r10, r5                     /*  17 x */
    str.w   lr, [r0, #12]                   /*  17 x */
    addw    r0, r0, #16                     /*  18 */
    addw    r1, r1, #1                      /*  18 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_decompress_message_add, . - mlkem_decompress_message_add

#endif
/* Digest of the source and of the text above: d97750c457ed4748 */
