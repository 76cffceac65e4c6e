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
    ldr.w   r11, [r1, #28]                  /*   7 x */
    bfi     r12, r8, #24, #8                /*   8 unit */
    str.w   r12, [r0, #0]                   /*   8 unit */
    bfi     lr, r10, #16, #16               /*   9 unit */
    str.w   lr, [r0, #4]                    /*   9 unit */
    bfi     r6, r5, #8, #24                 /*  10 unit */
    str.w   r6, [r0, #8]                    /*  10 unit */
    bfi     r4, r9, #24, #8                 /*  11 unit */
    smuad   r8, r7, r2                      /*  11 field */
    smuad   r12, r11, r2                    /*  12 field */
    lsr.w   r10, r9, #8                     /*  12 unit */
    str.w   r4, [r0, #12]                   /*  13 unit */
    bfi     r10, r8, #16, #16               /*  14 unit */
    lsr.w   lr, r8, #16                     /*  14 unit */
    bfi     lr, r12, #8, #24                /*  15 unit */
    str.w   r10, [r0, #16]                  /*  15 unit */
    str.w   lr, [r0, #20]                   /*  16 unit */
    subs.w  r3, r3, #1                      /*  16 */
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
    str.w   r10, [r0, #0]                   /*   4 x */
    orr.w   r12, r9, r7, lsl #20            /*   4 x */
    pkhbt   lr, r11, r5, lsl #12            /*   5 x */
    lsr.w   r4, r7, #4                      /*   5 x */
    pkhtb   r8, r12, r5, asr #16            /*   6 x */
    and.w   r6, lr, r2                      /*   6 x */
    str.w   r6, [r0, #4]                    /*   7 x */
    and.w   r10, r8, r2                     /*   7 x */
    pkhtb   r9, r4, r7, asr #8              /*   8 x */
    ldr.w   r11, [r1, #12]                  /*   8 a */
    str.w   r10, [r0, #8]                   /*   9 x */
    and.w   r5, r9, r2                      /*   9 x */
    pkhbt   r12, r11, r11, lsl #4           /*  10 x */
    str.w   r5, [r0, #12]                   /*  10 x */
    and.w   lr, r12, r2                     /*  11 x */
    ldr.w   r6, [r1, #16]                   /*  11 b */
    lsr.w   r8, r11, #24                    /*  12 x */
    ldr.w   r4, [r1, #20]                   /*  12 c */
    orr.w   r7, r8, r6, lsl #8              /*  13 x */
    lsr.w   r10, r6, #12                    /*  13 x */
    str.w   lr, [r0, #16]                   /*  14 x */
    orr.w   r9, r10, r4, lsl #20            /*  14 x */
    pkhbt   r5, r7, r6, lsl #12             /*  15 x */
    subs.w  r3, r3, #1                      /*  15 */
    pkhtb   r12, r9, r6, asr #16            /*  16 x */
    and.w   r11, r5, r2                     /*  16 x */
    lsr.w   r8, r4, #4                      /*  17 x */
    str.w   r11, [r0, #20]                  /*  18 x */
    and.w   lr, r12, r2                     /*  18 x */
    pkhtb   r10, r8, r4, asr #8             /*  19 x */
    str.w   lr, [r0, #24]                   /*  19 x */
    and.w   r7, r10, r2                     /*  20 x */
    str.w   r7, [r0, #28]                   /*  20 x */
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
    smmulr  r8, r11, r2                     /*   7 field */
    bfi     r10, r4, #30, #2                /*   8 unit */
    lsr.w   r7, r4, #2                      /*   8 unit */
    bfi     r7, r6, #8, #10                 /*   9 unit */
    smmulr  r9, lr, r2                      /*   9 field */
    bfi     r7, r8, #18, #10                /*  10 unit */
    str.w   r10, [r0, #0]                   /*  10 unit */
    smmulr  r12, r5, r2                     /*  11 field */
    ldrsh.w r11, [r1, #16]                  /*  11 x */
    bfi     r7, r9, #28, #4                 /*  12 unit */
    ldrsh.w r4, [r1, #18]                   /*  12 x */
    lsr.w   r6, r9, #4                      /*  13 unit */
    smmulr  lr, r11, r2                     /*  13 field */
    smmulr  r8, r4, r2                      /*  14 field */
    ldrsh.w r10, [r1, #20]                  /*  14 x */
    bfi     r6, r12, #6, #10                /*  15 unit */
    str.w   r7, [r0, #4]                    /*  15 unit */
    bfi     r6, lr, #16, #10                /*  16 unit */
    smmulr  r5, r10, r2                     /*  16 field */
    bfi     r6, r8, #26, #6                 /*  17 unit */
    ldrsh.w r9, [r1, #22]                   /*  17 x */
    subs.w  r3, r3, #1                      /*  18 */
    lsr.w   r11, r8, #6                     /*  18 unit */
    smmulr  r4, r9, r2                      /*  19 field */
    ldrsh.w r12, [r1, #24]                  /*  19 x */
    bfi     r11, r5, #4, #10                /*  20 unit */
    str.w   r6, [r0, #8]                    /*  20 unit */
    smmulr  r7, r12, r2                     /*  21 field */
    ldrsh.w lr, [r1, #26]                   /*  21 x */
    bfi     r11, r4, #14, #10               /*  22 unit */
    ldrsh.w r10, [r1, #28]                  /*  22 x */
    smmulr  r8, lr, r2                      /*  23 field */
    ldrsh.w r9, [r1, #30]                   /*  23 x */
    bfi     r11, r7, #24, #8                /*  24 unit */
    smmulr  r5, r10, r2                     /*  24 field */
    lsr.w   r6, r7, #8                      /*  25 unit */
    smmulr  r12, r9, r2                     /*  25 field */
    bfi     r6, r8, #2, #10                 /*  26 unit */
    bfi     r6, r5, #12, #10                /*  27 unit */
    str.w   r11, [r0, #12]                  /*  27 unit */
    bfi     r6, r12, #22, #10               /*  28 unit */
    str.w   r6, [r0, #16]                   /*  28 unit */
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
    ubfx    r11, r6, #8, #10                /*   6 low */
    mla     lr, r7, r2, r3                  /*   6 high */
    pkhtb   r7, r9, r12, asr #16            /*   7 x */
    str.w   r7, [r0, #0]                    /*   7 x */
    ubfx    r9, r6, #18, #10                /*   8 high */
    mla     r12, r11, r2, r3                /*   8 low */
    bfi     r8, r10, #4, #6                 /*   9 low */
    mla     r7, r9, r2, r3                  /*   9 high */
    ubfx    r6, r10, #6, #10                /*  10 high */
    mla     r11, r8, r2, r3                 /*  10 low */
    pkhtb   r9, lr, r5, asr #16             /*  11 x */
    mla     r8, r6, r2, r3                  /*  11 high */
    pkhtb   r5, r7, r12, asr #16            /*  12 x */
    str.w   r9, [r0, #4]                    /*  12 x */
    str.w   r5, [r0, #8]                    /*  13 x */
    ldr.w   lr, [r1, #12]                   /*  13 unit */
    pkhtb   r6, r8, r11, asr #16            /*  14 x */
    str.w   r6, [r0, #12]                   /*  14 x */
    ubfx    r7, r10, #16, #10               /*  15 low */
    lsr.w   r12, r10, #26                   /*  15 high */
    bfi     r12, lr, #6, #4                 /*  16 high */
    mla     r9, r7, r2, r3                  /*  16 low */
    ubfx    r5, lr, #4, #10                 /*  17 low */
    mla     r8, r12, r2, r3                 /*  17 high */
    ubfx    r11, lr, #14, #10               /*  18 high */
    mla     r6, r5, r2, r3                  /*  18 low */
    mla     r10, r11, r2, r3                /*  19 high */
    ldr.w   r7, [r1, #16]                   /*  19 unit */
    pkhtb   r12, r8, r9, asr #16            /*  20 x */
    lsr.w   r5, lr, #24                     /*  20 low */
    bfi     r5, r7, #8, #2                  /*  21 low */
    str.w   r12, [r0, #16]                  /*  21 x */
    ubfx    r11, r7, #2, #10                /*  22 high */
    mla     r8, r5, r2, r3                  /*  22 low */
    ubfx    r9, r7, #12, #10                /*  23 low */
    mla     lr, r11, r2, r3                 /*  23 high */
    mla     r12, r9, r2, r3                 /*  24 low */
    lsr.w   r5, r7, #22                     /*  24 high */
    pkhtb   r11, r10, r6, asr #16           /*  25 x */
    mla     r9, r5, r2, r3                  /*  25 high */
    pkhtb   r7, lr, r8, asr #16             /*  26 x */
    str.w   r11, [r0, #20]                  /*  26 x */
    str.w   r7, [r0, #24]                   /*  27 x */
    subs.w  r4, r4, #1                      /*  27 */
    pkhtb   r6, r9, r12, asr #16            /*  28 x */
    str.w   r6, [r0, #28]                   /*  28 x */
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
    ldrsh.w r7, [r1, #14]                   /*   9 x */
    smmlar  r9, lr, r2, lr                  /*  10 field */
    ldrsh.w r12, [r1, #16]                  /*  10 x */
    bfi     r6, r8, #23, #9                 /*  11 unit */
    smmlar  r10, r7, r2, r7                 /*  11 field */
    lsr.w   r4, r8, #9                      /*  12 unit */
    smmlar  r11, r12, r2, r12               /*  12 field */
    bfi     r4, r9, #2, #11                 /*  13 unit */
    ldrsh.w r5, [r1, #18]                   /*  13 x */
    bfi     r4, r10, #13, #11               /*  14 unit */
    str.w   r6, [r0, #4]                    /*  14 unit */
    smmlar  lr, r5, r2, r5                  /*  15 field */
    ldrsh.w r7, [r1, #20]                   /*  15 x */
    bfi     r4, r11, #24, #8                /*  16 unit */
    lsr.w   r8, r11, #8                     /*  16 unit */
    smmlar  r12, r7, r2, r7                 /*  17 field */
    ldrsh.w r9, [r1, #22]                   /*  17 x */
    bfi     r8, lr, #3, #11                 /*  18 unit */
    str.w   r4, [r0, #8]                    /*  18 unit */
    smmlar  r10, r9, r2, r9                 /*  19 field */
    ldrsh.w r6, [r1, #24]                   /*  19 x */
    bfi     r8, r12, #14, #11               /*  20 unit */
    ldrsh.w r5, [r1, #26]                   /*  20 x */
    smmlar  r11, r6, r2, r6                 /*  21 field */
    ldrsh.w r7, [r1, #28]                   /*  21 x */
    bfi     r8, r10, #25, #7                /*  22 unit */
    smmlar  lr, r5, r2, r5                  /*  22 field */
    lsr.w   r4, r10, #7                     /*  23 unit */
    smmlar  r9, r7, r2, r7                  /*  23 field */
    bfi     r4, r11, #4, #11                /*  24 unit */
    str.w   r8, [r0, #12]                   /*  24 unit */
    bfi     r4, lr, #15, #11                /*  25 unit */
    ldrsh.w r12, [r1, #30]                  /*  25 x */
    bfi     r4, r9, #26, #6                 /*  26 unit */
    ldrsh.w r6, [r1, #32]                   /*  26 x */
    smmlar  r5, r12, r2, r12                /*  27 field */
    ldrsh.w r10, [r1, #34]                  /*  27 x */
    lsr.w   r7, r9, #6                      /*  28 unit */
    smmlar  r11, r6, r2, r6                 /*  28 field */
    smmlar  r8, r10, r2, r10                /*  29 field */
    ldrsh.w lr, [r1, #36]                   /*  29 x */
    bfi     r7, r5, #5, #11                 /*  30 unit */
    str.w   r4, [r0, #16]                   /*  30 unit */
    bfi     r7, r11, #16, #11               /*  31 unit */
    smmlar  r12, lr, r2, lr                 /*  31 field */
    bfi     r7, r8, #27, #5                 /*  32 unit */
    ldrsh.w r9, [r1, #38]                   /*  32 x */
    str.w   r7, [r0, #20]                   /*  33 unit */
    lsr.w   r6, r8, #5                      /*  33 unit */
    smmlar  r10, r9, r2, r9                 /*  34 field */
    ldrsh.w r5, [r1, #40]                   /*  34 x */
    bfi     r6, r12, #6, #11                /*  35 unit */
    subs.w  r3, r3, #1                      /*  35 */
    smmlar  r4, r5, r2, r5                  /*  36 field */
    ldrsh.w r11, [r1, #42]                  /*  36 x */
    bfi     r6, r10, #17, #11               /*  37 unit */
    ldrsh.w lr, [r1, #44]                   /*  37 x */
    smmlar  r7, r11, r2, r11                /*  38 field */
    ldrsh.w r8, [r1, #46]                   /*  38 x */
    bfi     r6, r4, #28, #4                 /*  39 unit */
    smmlar  r9, lr, r2, lr                  /*  39 field */
    lsr.w   r12, r4, #4                     /*  40 unit */
    smmlar  r5, r8, r2, r8                  /*  40 field */
    bfi     r12, r7, #7, #11                /*  41 unit */
    str.w   r6, [r0, #24]                   /*  41 unit */
    bfi     r12, r9, #18, #11               /*  42 unit */
    ldrsh.w r10, [r1, #48]                  /*  42 x */
    bfi     r12, r5, #29, #3                /*  43 unit */
    ldrsh.w r11, [r1, #50]                  /*  43 x */
    smmlar  lr, r10, r2, r10                /*  44 field */
    ldrsh.w r4, [r1, #52]                   /*  44 x */
    lsr.w   r8, r5, #3                      /*  45 unit */
    smmlar  r7, r11, r2, r11                /*  45 field */
    smmlar  r6, r4, r2, r4                  /*  46 field */
    ldrsh.w r9, [r1, #54]                   /*  46 x */
    bfi     r8, lr, #8, #11                 /*  47 unit */
    str.w   r12, [r0, #28]                  /*  47 unit */
    bfi     r8, r7, #19, #11                /*  48 unit */
    smmlar  r10, r9, r2, r9                 /*  48 field */
    bfi     r8, r6, #30, #2                 /*  49 unit */
    str.w   r8, [r0, #32]                   /*  49 unit */
    lsr.w   r5, r6, #2                      /*  50 unit */
    ldrsh.w r11, [r1, #56]                  /*  50 x */
    bfi     r5, r10, #9, #11                /*  51 unit */
    ldrsh.w r4, [r1, #58]                   /*  51 x */
    smmlar  lr, r11, r2, r11                /*  52 field */
    ldrsh.w r12, [r1, #60]                  /*  52 x */
    smmlar  r7, r4, r2, r4                  /*  53 field */
    ldrsh.w r9, [r1, #62]                   /*  53 x */
    smmlar  r8, r12, r2, r12                /*  54 field */
    bfi     r5, lr, #20, #11                /*  55 unit */
    smmlar  r6, r9, r2, r9                  /*  55 field */
    bfi     r5, r7, #31, #1                 /*  56 unit */
    lsr.w   r10, r7, #1                     /*  56 unit */
    bfi     r10, r8, #10, #11               /*  57 unit */
    str.w   r5, [r0, #36]                   /*  57 unit */
    bfi     r10, r6, #21, #11               /*  58 unit */
    str.w   r10, [r0, #40]                  /*  58 unit */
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
    pkhtb   r6, r7, r9, asr #16             /*  10 x */
    mla     r11, r12, r2, r3                /*  10 low */
    ubfx    r8, r10, #13, #11               /*  11 high */
    ldr.w   r7, [r1, #12]                   /*  11 unit */
    pkhtb   r9, lr, r5, asr #16             /*  12 x */
    mla     r12, r8, r2, r3                 /*  12 high */
    ubfx    r5, r7, #3, #11                 /*  13 high */
    str.w   r6, [r0, #4]                    /*  13 x */
    ubfx    lr, r7, #14, #11                /*  14 low */
    ldr.w   r8, [r1, #16]                   /*  14 unit */
    pkhtb   r6, r12, r11, asr #16           /*  15 x */
    str.w   r9, [r0, #8]                    /*  15 x */
    ubfx    r11, r8, #4, #11                /*  16 low */
    mla     r12, r5, r2, r3                 /*  16 high */
    ubfx    r9, r8, #15, #11                /*  17 high */
    lsr.w   r5, r10, #24                    /*  17 low */
    bfi     r5, r7, #8, #3                  /*  18 low */
    mla     r10, lr, r2, r3                 /*  18 low */
    mla     lr, r5, r2, r3                  /*  19 low */
    lsr.w   r5, r7, #25                     /*  19 high */
    bfi     r5, r8, #7, #4                  /*  20 high */
    mla     r7, r11, r2, r3                 /*  20 low */
    mla     r11, r5, r2, r3                 /*  21 high */
    ldr.w   r5, [r1, #20]                   /*  21 unit */
    pkhtb   r12, r12, lr, asr #16           /*  22 x */
    mla     lr, r9, r2, r3                  /*  22 high */
    ubfx    r9, r5, #5, #11                 /*  23 high */
    str.w   r6, [r0, #12]                   /*  23 x */
    pkhtb   r6, r11, r10, asr #16           /*  24 x */
    str.w   r12, [r0, #16]                  /*  24 x */
    pkhtb   r10, lr, r7, asr #16            /*  25 x */
    ldr.w   r11, [r1, #24]                  /*  25 unit */
    ubfx    r12, r5, #16, #11               /*  26 low */
    str.w   r6, [r0, #20]                   /*  26 x */
    ubfx    r7, r11, #6, #11                /*  27 low */
    lsr.w   lr, r8, #26                     /*  27 low */
    bfi     lr, r5, #6, #5                  /*  28 low */
    mla     r6, r9, r2, r3                  /*  28 high */
    ubfx    r8, r11, #17, #11               /*  29 high */
    mla     r9, lr, r2, r3                  /*  29 low */
    mla     lr, r7, r2, r3                  /*  30 low */
    lsr.w   r7, r5, #27                     /*  30 high */
    bfi     r7, r11, #5, #6                 /*  31 high */
    mla     r5, r8, r2, r3                  /*  31 high */
    pkhtb   r8, r6, r9, asr #16             /*  32 x */
    mla     r6, r12, r2, r3                 /*  32 low */
    mla     r9, r7, r2, r3                  /*  33 high */
    ldr.w   r12, [r1, #28]                  /*  33 unit */
    pkhtb   r7, r5, lr, asr #16             /*  34 x */
    str.w   r10, [r0, #24]                  /*  34 x */
    ubfx    r5, r12, #7, #11                /*  35 high */
    str.w   r8, [r0, #28]                   /*  35 x */
    pkhtb   lr, r9, r6, asr #16             /*  36 x */
    ldr.w   r10, [r1, #32]                  /*  36 unit */
    ubfx    r8, r12, #18, #11               /*  37 low */
    str.w   lr, [r0, #32]                   /*  37 x */
    ubfx    r6, r10, #8, #11                /*  38 low */
    lsr.w   r9, r11, #28                    /*  38 low */
    bfi     r9, r12, #4, #7                 /*  39 low */
    mla     lr, r5, r2, r3                  /*  39 high */
    ubfx    r11, r10, #19, #11              /*  40 high */
    mla     r5, r9, r2, r3                  /*  40 low */
    mla     r9, r6, r2, r3                  /*  41 low */
    lsr.w   r6, r12, #29                    /*  41 high */
    bfi     r6, r10, #3, #8                 /*  42 high */
    mla     r12, r11, r2, r3                /*  42 high */
    pkhtb   r11, lr, r5, asr #16            /*  43 x */
    mla     r5, r8, r2, r3                  /*  43 low */
    mla     lr, r6, r2, r3                  /*  44 high */
    ldr.w   r8, [r1, #36]                   /*  44 unit */
    pkhtb   r6, r12, r9, asr #16            /*  45 x */
    str.w   r7, [r0, #36]                   /*  45 x */
    ubfx    r9, r8, #9, #11                 /*  46 high */
    str.w   r11, [r0, #40]                  /*  46 x */
    pkhtb   r12, lr, r5, asr #16            /*  47 x */
    lsr.w   r7, r10, #30                    /*  47 low */
    bfi     r7, r8, #2, #9                  /*  48 low */
    subs.w  r4, r4, #1                      /*  48 */
    ubfx    r11, r8, #20, #11               /*  49 low */
    str.w   r12, [r0, #44]                  /*  49 x */
    mla     r5, r7, r2, r3                  /*  50 low */
    ldr.w   lr, [r1, #40]                   /*  50 unit */
    mla     r10, r9, r2, r3                 /*  51 high */
    lsr.w   r12, r8, #31                    /*  51 high */
    bfi     r12, lr, #1, #10                /*  52 high */
    mla     r7, r11, r2, r3                 /*  52 low */
    ubfx    r9, lr, #10, #11                /*  53 low */
    mla     r8, r12, r2, r3                 /*  53 high */
    mla     r11, r9, r2, r3                 /*  54 low */
    lsr.w   r12, lr, #21                    /*  54 high */
    pkhtb   r9, r10, r5, asr #16            /*  55 x */
    mla     lr, r12, r2, r3                 /*  55 high */
    pkhtb   r5, r8, r7, asr #16             /*  56 x */
    str.w   r6, [r0, #48]                   /*  56 x */
    str.w   r9, [r0, #52]                   /*  57 x */
    addw    r1, r1, #44                     /*  57 */
    pkhtb   r10, lr, r11, asr #16           /*  58 x */
    str.w   r5, [r0, #56]                   /*  58 x */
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
    ldrsh.w r12, [r1, #16]                  /*  10 x */
    bfi     r10, r7, #24, #4                /*  11 unit */
    ldrsh.w r11, [r1, #18]                  /*  11 x */
    bfi     r10, r9, #28, #4                /*  12 unit */
    str.w   r10, [r0, #0]                   /*  12 unit */
    smmulr  r4, r12, r2                     /*  13 unit */
    ldrsh.w lr, [r1, #20]                   /*  13 x */
    smmulr  r6, r11, r2                     /*  14 field */
    ldrsh.w r5, [r1, #22]                   /*  14 x */
    smmulr  r8, lr, r2                      /*  15 field */
    ldrsh.w r7, [r1, #24]                   /*  15 x */
    smmulr  r9, r5, r2                      /*  16 field */
    ldrsh.w r10, [r1, #26]                  /*  16 x */
    bfi     r4, r6, #4, #4                  /*  17 unit */
    smmulr  r12, r7, r2                     /*  17 field */
    bfi     r4, r8, #8, #4                  /*  18 unit */
    smmulr  r11, r10, r2                    /*  18 field */
    bfi     r4, r9, #12, #4                 /*  19 unit */
    ldrsh.w lr, [r1, #28]                   /*  19 x */
    bfi     r4, r12, #16, #4                /*  20 unit */
    ldrsh.w r5, [r1, #30]                   /*  20 x */
    smmulr  r6, lr, r2                      /*  21 field */
    bfi     r4, r11, #20, #4                /*  22 unit */
    smmulr  r7, r5, r2                      /*  22 field */
    bfi     r4, r6, #24, #4                 /*  24 unit */
    subs.w  r3, r3, #1                      /*  24 */
    bfi     r4, r7, #28, #4                 /*  25 unit */
    str.w   r4, [r0, #4]                    /*  25 unit */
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
    ldr.w   r11, [r1, #4]                   /*   9 unit */
    ubfx    r12, r5, #24, #4                /*  10 low */
    mla     r6, r6, r2, r3                  /*  10 high */
    pkhtb   r8, r8, r10, asr #16            /*  11 x */
    mla     r10, r12, r2, r3                /*  11 low */
    usub16  r12, r7, r8                     /*  12 x */
    str.w   r12, [r0, #4]                   /*  12 x */
    pkhtb   r7, r6, lr, asr #16             /*  13 x */
    lsr.w   r8, r5, #28                     /*  13 high */
    ubfx    r12, r11, #0, #4                /*  14 low */
    mla     r6, r8, r2, r3                  /*  14 high */
    ubfx    lr, r11, #4, #4                 /*  15 high */
    mla     r5, r12, r2, r3                 /*  15 low */
    usub16  r8, r9, r7                      /*  16 x */
    mla     r12, lr, r2, r3                 /*  16 high */
    pkhtb   r7, r6, r10, asr #16            /*  17 x */
    ldr.w   r9, [r0, #12]                   /*  17 old */
    usub16  lr, r9, r7                      /*  18 x */
    str.w   r8, [r0, #8]                    /*  18 x */
    pkhtb   r6, r12, r5, asr #16            /*  19 x */
    str.w   lr, [r0, #12]                   /*  19 x */
    ubfx    r10, r11, #8, #4                /*  20 low */
    ldr.w   r7, [r0, #16]                   /*  20 old */
    ubfx    r9, r11, #12, #4                /*  21 high */
    mla     r8, r10, r2, r3                 /*  21 low */
    usub16  r5, r7, r6                      /*  22 x */
    mla     r12, r9, r2, r3                 /*  22 high */
    ubfx    lr, r11, #16, #4                /*  23 low */
    ldr.w   r10, [r0, #20]                  /*  23 old */
    ubfx    r6, r11, #20, #4                /*  24 high */
    mla     r7, lr, r2, r3                  /*  24 low */
    pkhtb   r9, r12, r8, asr #16            /*  25 x */
    mla     lr, r6, r2, r3                  /*  25 high */
    usub16  r8, r10, r9                     /*  26 x */
    lsr.w   r12, r11, #28                   /*  26 high */
    ubfx    r6, r11, #24, #4                /*  27 low */
    mla     r9, r12, r2, r3                 /*  27 high */
    pkhtb   r10, lr, r7, asr #16            /*  28 x */
    mla     r11, r6, r2, r3                 /*  28 low */
    str.w   r5, [r0, #16]                   /*  29 x */
    ldr.w   r12, [r0, #24]                  /*  29 old */
    usub16  r7, r12, r10                    /*  30 x */
    str.w   r8, [r0, #20]                   /*  30 x */
    pkhtb   lr, r9, r11, asr #16            /*  31 x */
    ldr.w   r6, [r0, #28]                   /*  31 old */
    usub16  r5, r6, lr                      /*  32 x */
    str.w   r7, [r0, #24]                   /*  32 x */
    subs.w  r4, r4, #1                      /*  33 */
    str.w   r5, [r0, #28]                   /*  33 x */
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
    smmulr  r9, r5, r2                      /*   9 field */
    bfi     r10, r8, #25, #5                /*  10 unit */
    ldrsh.w r12, [r1, #16]                  /*  10 x */
    bfi     r10, r7, #30, #2                /*  11 unit */
    lsr.w   r11, r7, #2                     /*  11 unit */
    smmulr  r4, r12, r2                     /*  12 field */
    ldrsh.w lr, [r1, #18]                   /*  12 x */
    bfi     r11, r9, #3, #5                 /*  13 unit */
    str.w   r10, [r0, #0]                   /*  13 unit */
    smmulr  r6, lr, r2                      /*  14 field */
    ldrsh.w r5, [r1, #20]                   /*  14 x */
    bfi     r11, r4, #8, #5                 /*  15 unit */
    ldrsh.w r8, [r1, #22]                   /*  15 x */
    smmulr  r7, r5, r2                      /*  16 field */
    ldrsh.w r12, [r1, #24]                  /*  16 x */
    bfi     r11, r6, #13, #5                /*  17 unit */
    smmulr  r9, r8, r2                      /*  17 field */
    smmulr  r10, r12, r2                    /*  18 field */
    ldrsh.w lr, [r1, #26]                   /*  18 x */
    bfi     r11, r7, #18, #5                /*  19 unit */
    ldrsh.w r4, [r1, #28]                   /*  19 x */
    bfi     r11, r9, #23, #5                /*  20 unit */
    smmulr  r5, lr, r2                      /*  20 field */
    bfi     r11, r10, #28, #4               /*  21 unit */
    smmulr  r6, r4, r2                      /*  21 field */
    str.w   r11, [r0, #4]                   /*  22 unit */
    lsr.w   r8, r10, #4                     /*  22 unit */
    bfi     r8, r5, #1, #5                  /*  23 unit */
    ldrsh.w r12, [r1, #30]                  /*  23 x */
    bfi     r8, r6, #6, #5                  /*  24 unit */
    ldrsh.w r7, [r1, #32]                   /*  24 x */
    smmulr  r9, r12, r2                     /*  25 field */
    ldrsh.w lr, [r1, #34]                   /*  25 x */
    smmulr  r4, r7, r2                      /*  26 field */
    ldrsh.w r11, [r1, #36]                  /*  26 x */
    smmulr  r10, lr, r2                     /*  27 field */
    ldrsh.w r5, [r1, #38]                   /*  27 x */
    bfi     r8, r9, #11, #5                 /*  28 unit */
    smmulr  r6, r11, r2                     /*  28 field */
    bfi     r8, r4, #16, #5                 /*  29 unit */
    smmulr  r12, r5, r2                     /*  29 field */
    bfi     r8, r10, #21, #5                /*  30 unit */
    ldrsh.w r7, [r1, #40]                   /*  30 x */
    bfi     r8, r6, #26, #5                 /*  31 unit */
    ldrsh.w lr, [r1, #42]                   /*  31 x */
    subs.w  r3, r3, #1                      /*  32 */
    smmulr  r9, r7, r2                      /*  32 field */
    bfi     r8, r12, #31, #1                /*  33 unit */
    smmulr  r11, lr, r2                     /*  33 field */
    str.w   r8, [r0, #8]                    /*  34 unit */
    lsr.w   r4, r12, #1                     /*  34 unit */
    bfi     r4, r9, #4, #5                  /*  35 unit */
    ldrsh.w r5, [r1, #44]                   /*  35 x */
    bfi     r4, r11, #9, #5                 /*  36 unit */
    ldrsh.w r10, [r1, #46]                  /*  36 x */
    smmulr  r6, r5, r2                      /*  37 field */
    ldrsh.w r7, [r1, #48]                   /*  37 x */
    smmulr  lr, r10, r2                     /*  38 field */
    ldrsh.w r8, [r1, #50]                   /*  38 x */
    smmulr  r12, r7, r2                     /*  39 field */
    ldrsh.w r9, [r1, #52]                   /*  39 x */
    bfi     r4, r6, #14, #5                 /*  40 unit */
    smmulr  r11, r8, r2                     /*  40 field */
    bfi     r4, lr, #19, #5                 /*  41 unit */
    smmulr  r5, r9, r2                      /*  41 field */
    bfi     r4, r12, #24, #5                /*  42 unit */
    ldrsh.w r10, [r1, #54]                  /*  42 x */
    bfi     r4, r11, #29, #3                /*  43 unit */
    ldrsh.w r7, [r1, #56]                   /*  43 x */
    lsr.w   r6, r11, #3                     /*  44 unit */
    smmulr  r8, r10, r2                     /*  44 field */
    smmulr  lr, r7, r2                      /*  45 field */
    ldrsh.w r9, [r1, #58]                   /*  45 x */
    bfi     r6, r5, #2, #5                  /*  46 unit */
    ldrsh.w r12, [r1, #60]                  /*  46 x */
    bfi     r6, r8, #7, #5                  /*  47 unit */
    smmulr  r11, r9, r2                     /*  47 field */
    bfi     r6, lr, #12, #5                 /*  48 unit */
    ldrsh.w r10, [r1, #62]                  /*  48 x */
    smmulr  r7, r12, r2                     /*  49 field */
    smmulr  r5, r10, r2                     /*  50 field */
    bfi     r6, r11, #17, #5                /*  51 unit */
    bfi     r6, r7, #22, #5                 /*  52 unit */
    str.w   r4, [r0, #12]                   /*  52 unit */
    bfi     r6, r5, #27, #5                 /*  53 unit */
    str.w   r6, [r0, #16]                   /*  53 unit */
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
    /* 140 instructions in 70 cycles */
    ldr.w   r5, [r1, #0]                    /*   0 unit */
    ldr.w   r6, [r1, #4]                    /*   0 unit */
    ldr.w   r7, [r0, #0]                    /*   1 old */
    ldr.w   r8, [r0, #4]                    /*   1 old */
    ubfx    r9, r5, #0, #5                  /*   2 low */
    lsr.w   r10, r5, #30                    /*   2 low */
    ubfx    r11, r5, #5, #5                 /*   3 high */
    mla     r12, r9, r2, r3                 /*   3 low */
    ubfx    lr, r5, #10, #5                 /*   4 low */
    mla     r9, r11, r2, r3                 /*   4 high */
    ubfx    r11, r5, #15, #5                /*   5 high */
    mla     lr, lr, r2, r3                  /*   5 low */
    bfi     r10, r6, #2, #3                 /*   6 low */
    mla     r11, r11, r2, r3                /*   6 high */
    pkhtb   r9, r9, r12, asr #16            /*   7 x */
    ldr.w   r12, [r0, #8]                   /*   7 old */
    usub16  r7, r7, r9                      /*   8 x */
    str.w   r7, [r0, #0]                    /*   8 x */
    ubfx    r9, r5, #20, #5                 /*   9 low */
    mla     r7, r10, r2, r3                 /*   9 low */
    ubfx    r10, r5, #25, #5                /*  10 high */
    mla     r5, r9, r2, r3                  /*  10 low */
    ubfx    r9, r6, #3, #5                  /*  11 high */
    mla     r10, r10, r2, r3                /*  11 high */
    pkhtb   r11, r11, lr, asr #16           /*  12 x */
    mla     lr, r9, r2, r3                  /*  12 high */
    usub16  r9, r8, r11                     /*  13 x */
    str.w   r9, [r0, #4]                    /*  13 x */
    ubfx    r8, r6, #8, #5                  /*  14 low */
    ldr.w   r11, [r0, #12]                  /*  14 old */
    ubfx    r9, r6, #13, #5                 /*  15 high */
    mla     r8, r8, r2, r3                  /*  15 low */
    pkhtb   r5, r10, r5, asr #16            /*  16 x */
    mla     r10, r9, r2, r3                 /*  16 high */
    usub16  r9, r12, r5                     /*  17 x */
    str.w   r9, [r0, #8]                    /*  17 x */
    ubfx    r5, r6, #18, #5                 /*  18 low */
    ldr.w   r12, [r0, #16]                  /*  18 old */
    pkhtb   r9, lr, r7, asr #16             /*  19 x */
    mla     r7, r5, r2, r3                  /*  19 low */
    usub16  lr, r11, r9                     /*  20 x */
    str.w   lr, [r0, #12]                   /*  20 x */
    pkhtb   r5, r10, r8, asr #16            /*  21 x */
    ldr.w   r9, [r1, #8]                    /*  21 unit */
    ubfx    r11, r6, #23, #5                /*  22 high */
    lsr.w   lr, r6, #28                     /*  22 low */
    bfi     lr, r9, #4, #1                  /*  23 low */
    mla     r8, r11, r2, r3                 /*  23 high */
    ubfx    r10, r9, #1, #5                 /*  24 high */
    mla     r6, lr, r2, r3                  /*  24 low */
    usub16  r11, r12, r5                    /*  25 x */
    mla     lr, r10, r2, r3                 /*  25 high */
    pkhtb   r5, r8, r7, asr #16             /*  26 x */
    ldr.w   r12, [r0, #20]                  /*  26 old */
    usub16  r10, r12, r5                    /*  27 x */
    str.w   r11, [r0, #16]                  /*  27 x */
    pkhtb   r7, lr, r6, asr #16             /*  28 x */
    str.w   r10, [r0, #20]                  /*  28 x */
    ubfx    r8, r9, #6, #5                  /*  29 low */
    ldr.w   r5, [r0, #24]                   /*  29 old */
    ubfx    r12, r9, #11, #5                /*  30 high */
    mla     r11, r8, r2, r3                 /*  30 low */
    ubfx    r6, r9, #16, #5                 /*  31 low */
    mla     lr, r12, r2, r3                 /*  31 high */
    ubfx    r10, r9, #21, #5                /*  32 high */
    mla     r8, r6, r2, r3                  /*  32 low */
    usub16  r12, r5, r7                     /*  33 x */
    mla     r6, r10, r2, r3                 /*  33 high */
    pkhtb   r5, lr, r11, asr #16            /*  34 x */
    ldr.w   r7, [r0, #28]                   /*  34 old */
    usub16  r10, r7, r5                     /*  35 x */
    str.w   r12, [r0, #24]                  /*  35 x */
    pkhtb   r11, r6, r8, asr #16            /*  36 x */
    ldr.w   lr, [r0, #32]                   /*  36 old */
    usub16  r5, lr, r11                     /*  37 x */
    ldr.w   r7, [r1, #12]                   /*  37 unit */
    ubfx    r12, r9, #26, #5                /*  38 low */
    lsr.w   r6, r9, #31                     /*  38 high */
    bfi     r6, r7, #1, #4                  /*  39 high */
    mla     r8, r12, r2, r3                 /*  39 low */
    ubfx    r11, r7, #4, #5                 /*  40 low */
    mla     lr, r6, r2, r3                  /*  40 high */
    ubfx    r9, r7, #9, #5                  /*  41 high */
    str.w   r10, [r0, #28]                  /*  41 x */
    ubfx    r12, r7, #14, #5                /*  42 low */
    mla     r6, r11, r2, r3                 /*  42 low */
    pkhtb   r10, lr, r8, asr #16            /*  43 x */
    mla     r11, r9, r2, r3                 /*  43 high */
    ubfx    r8, r7, #19, #5                 /*  44 high */
    ldr.w   lr, [r0, #36]                   /*  44 old */
    usub16  r9, lr, r10                     /*  45 x */
    mla     r10, r12, r2, r3                /*  45 low */
    pkhtb   lr, r11, r6, asr #16            /*  46 x */
    mla     r12, r8, r2, r3                 /*  46 high */
    ubfx    r6, r7, #24, #5                 /*  47 low */
    ldr.w   r11, [r0, #40]                  /*  47 old */
    usub16  r8, r11, lr                     /*  48 x */
    str.w   r5, [r0, #32]                   /*  48 x */
    pkhtb   r11, r12, r10, asr #16          /*  49 x */
    ldr.w   lr, [r0, #44]                   /*  49 old */
    usub16  r5, lr, r11                     /*  50 x */
    ldr.w   r10, [r1, #16]                  /*  50 unit */
    subs.w  r4, r4, #1                      /*  51 */
    lsr.w   r12, r7, #29                    /*  51 high */
    bfi     r12, r10, #3, #2                /*  52 high */
    mla     r11, r6, r2, r3                 /*  52 low */
    ubfx    lr, r10, #2, #5                 /*  53 low */
    mla     r7, r12, r2, r3                 /*  53 high */
    ubfx    r6, r10, #7, #5                 /*  54 high */
    str.w   r9, [r0, #36]                   /*  54 x */
    ubfx    r12, r10, #12, #5               /*  55 low */
    mla     r9, lr, r2, r3                  /*  55 low */
    pkhtb   lr, r7, r11, asr #16            /*  56 x */
    mla     r7, r6, r2, r3                  /*  56 high */
    ubfx    r11, r10, #17, #5               /*  57 high */
    ldr.w   r6, [r0, #48]                   /*  57 old */
    usub16  r6, r6, lr                      /*  58 x */
    str.w   r8, [r0, #40]                   /*  58 x */
    pkhtb   lr, r7, r9, asr #16             /*  59 x */
    str.w   r5, [r0, #44]                   /*  59 x */
    ldr.w   r8, [r0, #52]                   /*  60 old */
    mla     r7, r12, r2, r3                 /*  60 low */
    usub16  r9, r8, lr                      /*  61 x */
    mla     r5, r11, r2, r3                 /*  61 high */
    ubfx    r12, r10, #22, #5               /*  62 low */
    str.w   r6, [r0, #48]                   /*  62 x */
    mla     r8, r12, r2, r3                 /*  63 low */
    lsr.w   lr, r10, #27                    /*  63 high */
    pkhtb   r11, r5, r7, asr #16            /*  64 x */
    mla     r6, lr, r2, r3                  /*  64 high */
    str.w   r9, [r0, #52]                   /*  65 x */
    ldr.w   r12, [r0, #56]                  /*  65 old */
    usub16  r10, r12, r11                   /*  66 x */
    str.w   r10, [r0, #56]                  /*  66 x */
    pkhtb   r5, r6, r8, asr #16             /*  67 x */
    ldr.w   r7, [r0, #60]                   /*  67 old */
    usub16  lr, r7, r5                      /*  68 x */
    str.w   lr, [r0, #60]                   /*  68 x */
    addw    r0, r0, #64                     /*  69 */
    addw    r1, r1, #20                     /*  69 */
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
    subs.w  r4, r4, #1                      /*   0 */
    ldr.w   r6, [r0, #0]                    /*   1 old */
    ldr.w   r7, [r0, #4]                    /*   1 old */
    lsr.w   r8, r5, #7                      /*   2 high */
    ldr.w   r9, [r0, #12]                   /*   2 old */
    ubfx    r10, r5, #6, #1                 /*   3 low */
    mla     r11, r8, r2, r3                 /*   3 high */
    ubfx    r12, r5, #0, #1                 /*   4 low */
    mla     lr, r10, r2, r3                 /*   4 low */
    ubfx    r8, r5, #1, #1                  /*   5 high */
    mla     r10, r12, r2, r3                /*   5 low */
    ubfx    r12, r5, #2, #1                 /*   6 low */
    mla     r8, r8, r2, r3                  /*   6 high */
    pkhtb   r11, r11, lr, asr #16           /*   7 x */
    mla     lr, r12, r2, r3                 /*   7 low */
    uadd16  r12, r9, r11                    /*   8 x */
    ldr.w   r9, [r0, #8]                    /*   8 old */
    ubfx    r11, r5, #3, #1                 /*   9 high */
    str.w   r12, [r0, #12]                  /*   9 x */
    ubfx    r12, r5, #4, #1                 /*  10 low */
    mla     r11, r11, r2, r3                /*  10 high */
    pkhtb   r8, r8, r10, asr #16            /*  11 x */
    mla     r10, r12, r2, r3                /*  11 low */
    ubfx    r12, r5, #5, #1                 /*  12 high */
    uadd16  r5, r6, r8                      /*  13 x */
    mla     r6, r12, r2, r3                 /*  13 high */
    pkhtb   r8, r11, lr, asr #16            /*  14 x */
    uadd16  r12, r7, r8                     /*  15 x */
    str.w   r5, [r0, #0]                    /*  15 x */
    pkhtb   r11, r6, r10, asr #16           /*  16 x */
    str.w   r12, [r0, #4]                   /*  16 x */
    uadd16  lr, r9, r11                     /*  17 x */
    str.w   lr, [r0, #8]                    /*  17 x */
    addw    r0, r0, #16                     /*  18 */
    addw    r1, r1, #1                      /*  18 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_decompress_message_add, . - mlkem_decompress_message_add

#endif
/* Digest of the source and of the text above: d6717a3a5bfa3d92 */
