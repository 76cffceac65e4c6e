/* Generated from tools/kernels/sources/dot.py, which is the text to read and edit, by
 * `python -m tools.kernels dot`. Comments give the expected cycle and the source's names. */
#if defined(MLKEM_ASM) && MLKEM_ASM

    .syntax unified
    .thumb

#include "../config.h"
#if MLKEM_DTCM_CONSTANTS
    .section .data.mlkem_dot_roots, "aw", %progbits
#else
    .section .rodata.mlkem_dot_roots, "a", %progbits
#endif
    .type mlkem_dot_roots, %object
    .balign 8
mlkem_dot_roots:
    .word 0x014eab2e, 0xd4522111, 0x2cd52aae, 0xcbb540d4, 0x7de29fcc, 0x379942fb, 0xaff27732, 0x54970813
    .word 0x6c5a2074, 0xccb52d24, 0xfc4f0d9c, 0x11eaedee, 0x3a22e99f, 0xa5cbdca0, 0xe7da790a, 0xea8b7f1e
    .word 0x82f5ed15, 0x7ef63bd4, 0xd6795921, 0x8992f4b2, 0x8e08c440, 0x4935720b, 0x7059d1b5, 0xcea1560d
    .word 0x483585bb, 0xb17c3186, 0xbb67bcf1, 0xb7a31ad7, 0x385e2025, 0xb3b7194d, 0x149bf401, 0x314afa3c
    .word 0x79cf3ed4, 0xb0b7545c, 0x9ca52e5f, 0xf79e2ee9, 0x1cd665a9, 0xc4049d2f, 0xa0b88f57, 0x7e801d88
    .word 0x51bea291, 0x1887f58b, 0xd53e5daa, 0x3a369957, 0xa169bcca, 0x2b2410eb, 0xbda2a4b8, 0xc77a806c
    .word 0xd7a0a4e0, 0x53f98a58, 0x1efd9db9, 0x4ee63d0f, 0x57e58be2, 0xa555be54, 0xd565bd19, 0x442224c2
    .word 0x846bf7b2, 0x5d33e851, 0x901c4c98, 0x4f214c35, 0xa24249ac, 0xe1b38fba, 0x440e750b, 0xa5a47d31
    .size mlkem_dot_roots, . - mlkem_dot_roots
    .section .text.mlkem_dot_twist, "ax", %progbits
    .global mlkem_dot_twist
    .type mlkem_dot_twist, %function
    .balign 8
mlkem_dot_twist:
    push {r3-r11, lr}
    movw r2, #:lower16:mlkem_dot_roots
    movt r2, #:upper16:mlkem_dot_roots
    movw r3, #0xf2ff
    movt r3, #0x0d01
    movw r4, #0x8000
    mov r5, #16
    .balign 4
1:
    /* 48 instructions in 26 cycles */
    ldr.w   r6, [r2, #0]                    /*   0 root */
    ldr.w   r7, [r1, #4]                    /*   0 y */
    subs.w  r5, r5, #1                      /*   1 */
    ldr.w   r8, [r1, #0]                    /*   1 y */
    smulwt  r9, r6, r7                      /*   2 twisted */
    ldr.w   r10, [r1, #8]                   /*   2 y */
    smulwt  r11, r6, r8                     /*   3 twisted */
    ldr.w   r12, [r2, #4]                   /*   3 root */
    smlabb  lr, r9, r3, r4                  /*   4 twisted */
    ldr.w   r6, [r1, #12]                   /*   4 y */
    smlabt  r9, r11, r3, r4                 /*   5 twisted */
    smulwt  r11, r12, r10                   /*   6 twisted */
    pkhbt   r7, r7, lr                      /*   7 y */
    smulwt  lr, r12, r6                     /*   7 twisted */
    pkhbt   r12, r8, r9                     /*   8 y */
    str.w   r12, [r0, #0]                   /*   8 y */
    smlabt  r8, r11, r3, r4                 /*   9 twisted */
    ldr.w   r9, [r1, #16]                   /*   9 y */
    smlabb  r12, lr, r3, r4                 /*  10 twisted */
    ldr.w   r11, [r2, #8]                   /*  10 root */
    str.w   r7, [r0, #4]                    /*  11 y */
    ldr.w   lr, [r1, #20]                   /*  11 y */
    pkhbt   r7, r10, r8                     /*  12 y */
    smulwt  r8, r11, r9                     /*  12 twisted */
    pkhbt   r10, r6, r12                    /*  13 y */
    smulwt  r6, r11, lr                     /*  13 twisted */
    smlabt  r12, r8, r3, r4                 /*  14 twisted */
    ldr.w   r11, [r1, #24]                  /*  14 y */
    smlabb  r8, r6, r3, r4                  /*  15 twisted */
    ldr.w   r6, [r2, #12]                   /*  15 root */
    str.w   r7, [r0, #8]                    /*  16 y */
    ldr.w   r7, [r1, #28]                   /*  16 y */
    pkhbt   r9, r9, r12                     /*  17 y */
    str.w   r10, [r0, #12]                  /*  17 y */
    pkhbt   r12, lr, r8                     /*  18 y */
    smulwt  r10, r6, r11                    /*  18 twisted */
    smulwt  r8, r6, r7                      /*  19 twisted */
    addw    r1, r1, #32                     /*  19 */
    smlabt  lr, r10, r3, r4                 /*  20 twisted */
    smlabb  r6, r8, r3, r4                  /*  21 twisted */
    str.w   r9, [r0, #16]                   /*  22 y */
    addw    r2, r2, #16                     /*  22 */
    pkhbt   r10, r11, lr                    /*  23 y */
    str.w   r12, [r0, #20]                  /*  23 y */
    pkhbt   r8, r7, r6                      /*  24 y */
    str.w   r10, [r0, #24]                  /*  24 y */
    str.w   r8, [r0, #28]                   /*  25 y */
    addw    r0, r0, #32                     /*  25 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_dot_twist, . - mlkem_dot_twist

#if MLKEM_K == 2
    .section .text.mlkem_dot_row, "ax", %progbits
    .global mlkem_dot_row
    .type mlkem_dot_row, %function
    .balign 8
mlkem_dot_row:
    push {r3-r11, lr}
    movw r3, #0xf2ff
    movt r3, #0x0d01
    movw r4, #0xafb7
    movt r4, #0x0013
    mov r5, #32
    .balign 4
1:
    /* 68 instructions in 40 cycles */
    subs.w  r5, r5, #1                      /*   0 */
    ldr.w   r6, [r1, #0]                    /*   0 x */
    ldr.w   r7, [r2, #1024]                 /*   1 twisted */
    ldr.w   r8, [r1, #4]                    /*   1 x */
    ldr.w   r9, [r2, #0]                    /*   2 y */
    ldr.w   r10, [r2, #1028]                /*   2 twisted */
    smuad   r11, r6, r7                     /*   3 even */
    ldr.w   r12, [r1, #512]                 /*   3 x */
    smuadx  lr, r6, r9                      /*   4 odd */
    ldr.w   r7, [r2, #1536]                 /*   4 twisted */
    smuad   r6, r8, r10                     /*   5 even */
    ldr.w   r9, [r2, #512]                  /*   5 y */
    smlad   r10, r12, r7, r11               /*   6 even */
    ldr.w   r7, [r2, #4]                    /*   6 y */
    smladx  r11, r12, r9, lr                /*   7 odd */
    ldr.w   r9, [r1, #516]                  /*   7 x */
    smmulr  r12, r10, r4                    /*   8 quotient */
    ldr.w   lr, [r2, #1540]                 /*   8 twisted */
    smuadx  r7, r8, r7                      /*   9 odd */
    ldr.w   r8, [r2, #516]                  /*   9 y */
    smlad   r6, r9, lr, r6                  /*  10 even */
    ldr.w   lr, [r1, #8]                    /*  10 x */
    smladx  r7, r9, r8, r7                  /*  11 odd */
    ldr.w   r8, [r2, #1032]                 /*  11 twisted */
    smmulr  r9, r11, r4                     /*  12 quotient */
    smlabb  r10, r12, r3, r10               /*  13 even */
    smlabb  r12, r9, r3, r11                /*  14 odd */
    ldr.w   r9, [r2, #8]                    /*  14 y */
    smuad   r11, lr, r8                     /*  15 even */
    ldr.w   r8, [r1, #520]                  /*  15 x */
    smuadx  r9, lr, r9                      /*  16 odd */
    ldr.w   lr, [r2, #1544]                 /*  16 twisted */
    pkhbt   r10, r10, r12, lsl #16          /*  17 result */
    str.w   r10, [r0, #0]                   /*  17 result */
    smmulr  r12, r6, r4                     /*  18 quotient */
    ldr.w   r10, [r2, #520]                 /*  18 y */
    smlad   r11, r8, lr, r11                /*  19 even */
    ldr.w   lr, [r1, #12]                   /*  19 x */
    smladx  r8, r8, r10, r9                 /*  20 odd */
    ldr.w   r9, [r2, #1036]                 /*  20 twisted */
    smmulr  r10, r7, r4                     /*  21 quotient */
    smlabb  r6, r12, r3, r6                 /*  22 even */
    smlabb  r12, r10, r3, r7                /*  23 odd */
    ldr.w   r7, [r2, #12]                   /*  23 y */
    smuad   r10, lr, r9                     /*  24 even */
    smuadx  r9, lr, r7                      /*  25 odd */
    ldr.w   r7, [r1, #524]                  /*  25 x */
    pkhbt   lr, r6, r12, lsl #16            /*  26 result */
    str.w   lr, [r0, #4]                    /*  26 result */
    smmulr  r6, r11, r4                     /*  27 quotient */
    ldr.w   r12, [r2, #1548]                /*  27 twisted */
    smmulr  lr, r8, r4                      /*  28 quotient */
    addw    r1, r1, #16                     /*  28 */
    smlabb  r6, r6, r3, r11                 /*  29 even */
    ldr.w   r11, [r2, #524]                 /*  29 y */
    smlabb  r8, lr, r3, r8                  /*  30 odd */
    smladx  lr, r7, r11, r9                 /*  31 odd */
    smlad   r9, r7, r12, r10                /*  32 even */
    addw    r2, r2, #16                     /*  32 */
    smmulr  r11, lr, r4                     /*  33 quotient */
    smmulr  r7, r9, r4                      /*  34 quotient */
    smlabb  r10, r11, r3, lr                /*  35 odd */
    pkhbt   r12, r6, r8, lsl #16            /*  36 result */
    smlabb  r11, r7, r3, r9                 /*  36 even */
    pkhbt   lr, r11, r10, lsl #16           /*  38 result */
    str.w   r12, [r0, #8]                   /*  38 result */
    str.w   lr, [r0, #12]                   /*  39 result */
    addw    r0, r0, #16                     /*  39 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_dot_row, . - mlkem_dot_row

#endif
#if MLKEM_K == 3
    .section .text.mlkem_dot_row, "ax", %progbits
    .global mlkem_dot_row
    .type mlkem_dot_row, %function
    .balign 8
mlkem_dot_row:
    push {r3-r11, lr}
    movw r3, #0xf2ff
    movt r3, #0x0d01
    movw r4, #0xafb7
    movt r4, #0x0013
    mov r5, #32
    .balign 4
1:
    /* 88 instructions in 49 cycles */
    subs.w  r5, r5, #1                      /*   0 */
    ldr.w   r6, [r1, #0]                    /*   0 x */
    ldr.w   r7, [r2, #1536]                 /*   1 twisted */
    ldr.w   r8, [r1, #4]                    /*   1 x */
    ldr.w   r9, [r2, #0]                    /*   2 y */
    ldr.w   r10, [r2, #1540]                /*   2 twisted */
    smuad   r11, r6, r7                     /*   3 even */
    ldr.w   r12, [r1, #512]                 /*   3 x */
    smuadx  lr, r6, r9                      /*   4 odd */
    ldr.w   r7, [r2, #2048]                 /*   4 twisted */
    smuad   r6, r8, r10                     /*   5 even */
    ldr.w   r9, [r2, #512]                  /*   5 y */
    smlad   r10, r12, r7, r11               /*   6 even */
    ldr.w   r7, [r1, #1024]                 /*   6 x */
    smladx  r11, r12, r9, lr                /*   7 odd */
    ldr.w   r9, [r2, #2560]                 /*   7 twisted */
    ldr.w   r12, [r2, #1024]                /*   8 y */
    ldr.w   lr, [r2, #4]                    /*   8 y */
    smlad   r9, r7, r9, r10                 /*   9 even */
    ldr.w   r10, [r1, #516]                 /*   9 x */
    smladx  r7, r7, r12, r11                /*  10 odd */
    ldr.w   r11, [r2, #2052]                /*  10 twisted */
    smuadx  r12, r8, lr                     /*  11 odd */
    ldr.w   r8, [r2, #516]                  /*  11 y */
    smlad   lr, r10, r11, r6                /*  12 even */
    ldr.w   r6, [r1, #1028]                 /*  12 x */
    smladx  r11, r10, r8, r12               /*  13 odd */
    ldr.w   r8, [r2, #2564]                 /*  13 twisted */
    smmulr  r10, r7, r4                     /*  14 quotient */
    smlad   r12, r6, r8, lr                 /*  15 even */
    ldr.w   r8, [r2, #1028]                 /*  15 y */
    smlabb  lr, r10, r3, r7                 /*  16 odd */
    ldr.w   r7, [r1, #8]                    /*  16 x */
    smmulr  r10, r9, r4                     /*  17 quotient */
    smladx  r6, r6, r8, r11                 /*  18 odd */
    ldr.w   r8, [r2, #1544]                 /*  18 twisted */
    smlabb  r11, r10, r3, r9                /*  19 even */
    ldr.w   r9, [r2, #8]                    /*  19 y */
    smuad   r10, r7, r8                     /*  20 even */
    ldr.w   r8, [r1, #520]                  /*  20 x */
    pkhbt   r11, r11, lr, lsl #16           /*  21 result */
    str.w   r11, [r0, #0]                   /*  21 result */
    smmulr  lr, r12, r4                     /*  22 quotient */
    ldr.w   r11, [r2, #2056]                /*  22 twisted */
    smuadx  r7, r7, r9                      /*  23 odd */
    ldr.w   r9, [r2, #520]                  /*  23 y */
    smlad   r10, r8, r11, r10               /*  24 even */
    ldr.w   r11, [r1, #1032]                /*  24 x */
    smladx  r7, r8, r9, r7                  /*  25 odd */
    ldr.w   r8, [r2, #2568]                 /*  25 twisted */
    smmulr  r9, r6, r4                      /*  26 quotient */
    smlabb  r12, lr, r3, r12                /*  27 even */
    ldr.w   lr, [r2, #1032]                 /*  27 y */
    smlabb  r6, r9, r3, r6                  /*  28 odd */
    ldr.w   r9, [r1, #12]                   /*  28 x */
    smlad   r8, r11, r8, r10                /*  29 even */
    ldr.w   r10, [r2, #1548]                /*  29 twisted */
    smladx  r7, r11, lr, r7                 /*  30 odd */
    ldr.w   r11, [r2, #12]                  /*  30 y */
    pkhbt   lr, r12, r6, lsl #16            /*  31 result */
    smmulr  r6, r8, r4                      /*  31 quotient */
    str.w   lr, [r0, #4]                    /*  32 result */
    ldr.w   r12, [r1, #524]                 /*  32 x */
    smlabb  lr, r6, r3, r8                  /*  33 even */
    ldr.w   r6, [r1, #1036]                 /*  33 x */
    smmulr  r8, r7, r4                      /*  34 quotient */
    smuad   r10, r9, r10                    /*  35 even */
    addw    r1, r1, #16                     /*  35 */
    smlabb  r7, r8, r3, r7                  /*  36 odd */
    ldr.w   r8, [r2, #2060]                 /*  36 twisted */
    smuadx  r9, r9, r11                     /*  37 odd */
    ldr.w   r11, [r2, #524]                 /*  37 y */
    smlad   r8, r12, r8, r10                /*  38 even */
    ldr.w   r10, [r2, #1036]                /*  38 y */
    smladx  r9, r12, r11, r9                /*  39 odd */
    ldr.w   r11, [r2, #2572]                /*  39 twisted */
    smladx  r12, r6, r10, r9                /*  40 odd */
    smlad   r9, r6, r11, r8                 /*  41 even */
    addw    r2, r2, #16                     /*  41 */
    smmulr  r10, r12, r4                    /*  42 quotient */
    smmulr  r6, r9, r4                      /*  43 quotient */
    smlabb  r8, r10, r3, r12                /*  44 odd */
    pkhbt   r11, lr, r7, lsl #16            /*  45 result */
    smlabb  r10, r6, r3, r9                 /*  45 even */
    pkhbt   r12, r10, r8, lsl #16           /*  47 result */
    str.w   r11, [r0, #8]                   /*  47 result */
    str.w   r12, [r0, #12]                  /*  48 result */
    addw    r0, r0, #16                     /*  48 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_dot_row, . - mlkem_dot_row

#endif
#if MLKEM_K == 4
    .section .text.mlkem_dot_row, "ax", %progbits
    .global mlkem_dot_row
    .type mlkem_dot_row, %function
    .balign 8
mlkem_dot_row:
    push {r3-r11, lr}
    movw r3, #0xf2ff
    movt r3, #0x0d01
    movw r4, #0xafb7
    movt r4, #0x0013
    mov r5, #32
    .balign 4
1:
    /* 108 instructions in 58 cycles */
    subs.w  r5, r5, #1                      /*   0 */
    ldr.w   r6, [r1, #0]                    /*   0 x */
    ldr.w   r7, [r2, #2048]                 /*   1 twisted */
    ldr.w   r8, [r1, #4]                    /*   1 x */
    ldr.w   r9, [r2, #0]                    /*   2 y */
    ldr.w   r10, [r2, #2052]                /*   2 twisted */
    smuad   r11, r6, r7                     /*   3 even */
    ldr.w   r12, [r1, #512]                 /*   3 x */
    smuadx  lr, r6, r9                      /*   4 odd */
    ldr.w   r7, [r2, #2560]                 /*   4 twisted */
    smuad   r6, r8, r10                     /*   5 even */
    ldr.w   r9, [r2, #512]                  /*   5 y */
    smlad   r10, r12, r7, r11               /*   6 even */
    ldr.w   r7, [r1, #1024]                 /*   6 x */
    smladx  r11, r12, r9, lr                /*   7 odd */
    ldr.w   r9, [r2, #3072]                 /*   7 twisted */
    ldr.w   r12, [r2, #1024]                /*   8 y */
    ldr.w   lr, [r2, #4]                    /*   8 y */
    smlad   r9, r7, r9, r10                 /*   9 even */
    ldr.w   r10, [r1, #1536]                /*   9 x */
    smladx  r7, r7, r12, r11                /*  10 odd */
    ldr.w   r11, [r2, #3584]                /*  10 twisted */
    smuadx  r12, r8, lr                     /*  11 odd */
    ldr.w   r8, [r2, #1536]                 /*  11 y */
    smlad   lr, r10, r11, r9                /*  12 even */
    ldr.w   r9, [r1, #516]                  /*  12 x */
    smladx  r11, r10, r8, r7                /*  13 odd */
    ldr.w   r7, [r2, #2564]                 /*  13 twisted */
    smmulr  r8, lr, r4                      /*  14 quotient */
    ldr.w   r10, [r2, #516]                 /*  14 y */
    smlad   r6, r9, r7, r6                  /*  15 even */
    ldr.w   r7, [r1, #1028]                 /*  15 x */
    smladx  r9, r9, r10, r12                /*  16 odd */
    ldr.w   r10, [r2, #3076]                /*  16 twisted */
    smmulr  r12, r11, r4                    /*  17 quotient */
    smlabb  r8, r8, r3, lr                  /*  18 even */
    ldr.w   lr, [r2, #1028]                 /*  18 y */
    smlabb  r11, r12, r3, r11               /*  19 odd */
    ldr.w   r12, [r1, #1540]                /*  19 x */
    smlad   r6, r7, r10, r6                 /*  20 even */
    ldr.w   r10, [r2, #3588]                /*  20 twisted */
    smladx  r7, r7, lr, r9                  /*  21 odd */
    ldr.w   r9, [r2, #1540]                 /*  21 y */
    pkhbt   lr, r8, r11, lsl #16            /*  22 result */
    str.w   lr, [r0, #0]                    /*  22 result */
    smladx  r8, r12, r9, r7                 /*  23 odd */
    ldr.w   r11, [r1, #8]                   /*  23 x */
    smlad   lr, r12, r10, r6                /*  24 even */
    ldr.w   r7, [r2, #2056]                 /*  24 twisted */
    smmulr  r9, r8, r4                      /*  25 quotient */
    ldr.w   r6, [r2, #8]                    /*  25 y */
    smmulr  r10, lr, r4                     /*  26 quotient */
    ldr.w   r12, [r1, #520]                 /*  26 x */
    smlabb  r8, r9, r3, r8                  /*  27 odd */
    ldr.w   r9, [r2, #2568]                 /*  27 twisted */
    smlabb  r10, r10, r3, lr                /*  28 even */
    ldr.w   lr, [r2, #520]                  /*  28 y */
    smuad   r7, r11, r7                     /*  29 even */
    pkhbt   r8, r10, r8, lsl #16            /*  30 result */
    str.w   r8, [r0, #4]                    /*  30 result */
    smuadx  r10, r11, r6                    /*  31 odd */
    ldr.w   r8, [r1, #1032]                 /*  31 x */
    smlad   r6, r12, r9, r7                 /*  32 even */
    ldr.w   r11, [r2, #3080]                /*  32 twisted */
    smladx  r7, r12, lr, r10                /*  33 odd */
    ldr.w   r9, [r2, #1032]                 /*  33 y */
    smlad   r10, r8, r11, r6                /*  34 even */
    ldr.w   r12, [r1, #1544]                /*  34 x */
    smladx  lr, r8, r9, r7                  /*  35 odd */
    ldr.w   r6, [r2, #3592]                 /*  35 twisted */
    ldr.w   r11, [r2, #1544]                /*  36 y */
    ldr.w   r7, [r1, #12]                   /*  36 x */
    smlad   r8, r12, r6, r10                /*  37 even */
    ldr.w   r9, [r2, #2060]                 /*  37 twisted */
    smladx  r6, r12, r11, lr                /*  38 odd */
    ldr.w   r10, [r2, #12]                  /*  38 y */
    smmulr  r11, r8, r4                     /*  39 quotient */
    ldr.w   r12, [r1, #524]                 /*  39 x */
    smuad   lr, r7, r9                      /*  40 even */
    ldr.w   r9, [r2, #2572]                 /*  40 twisted */
    smuadx  r7, r7, r10                     /*  41 odd */
    ldr.w   r10, [r2, #524]                 /*  41 y */
    smlad   r9, r12, r9, lr                 /*  42 even */
    ldr.w   lr, [r1, #1036]                 /*  42 x */
    smladx  r7, r12, r10, r7                /*  43 odd */
    ldr.w   r10, [r2, #3084]                /*  43 twisted */
    smmulr  r12, r6, r4                     /*  44 quotient */
    smlabb  r8, r11, r3, r8                 /*  45 even */
    ldr.w   r11, [r2, #1036]                /*  45 y */
    smlabb  r6, r12, r3, r6                 /*  46 odd */
    ldr.w   r12, [r1, #1548]                /*  46 x */
    smlad   r9, lr, r10, r9                 /*  47 even */
    ldr.w   r10, [r2, #1548]                /*  47 y */
    smladx  r7, lr, r11, r7                 /*  48 odd */
    ldr.w   r11, [r2, #3596]                /*  48 twisted */
    pkhbt   lr, r8, r6, lsl #16             /*  49 result */
    smladx  r6, r12, r10, r7                /*  49 odd */
    smlad   r8, r12, r11, r9                /*  50 even */
    smmulr  r7, r6, r4                      /*  51 quotient */
    smmulr  r10, r8, r4                     /*  52 quotient */
    smlabb  r9, r7, r3, r6                  /*  53 odd */
    smlabb  r11, r10, r3, r8                /*  54 even */
    str.w   lr, [r0, #8]                    /*  55 result */
    addw    r1, r1, #16                     /*  55 */
    pkhbt   r12, r11, r9, lsl #16           /*  56 result */
    str.w   r12, [r0, #12]                  /*  56 result */
    addw    r0, r0, #16                     /*  57 */
    addw    r2, r2, #16                     /*  57 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_dot_row, . - mlkem_dot_row

#endif
    .section .text.mlkem_dot_add, "ax", %progbits
    .global mlkem_dot_add
    .type mlkem_dot_add, %function
    .balign 8
mlkem_dot_add:
    push {r3-r11, lr}
    movw r3, #:lower16:mlkem_dot_roots
    movt r3, #:upper16:mlkem_dot_roots
    movw r4, #0xf2ff
    movt r4, #0x0d01
    movw r5, #0xafb7
    movt r5, #0x0013
    movw r6, #0x8000
    add lr, r0, #496
    str lr, [sp]
    .balign 4
1:
    /* 68 instructions in 41 cycles */
    ldr.w   r7, [r3, #0]                    /*   0 root */
    ldr.w   r8, [r2, #4]                    /*   0 y */
    ldr.w   r9, [r2, #0]                    /*   1 y */
    ldr.w   r10, [r1, #4]                   /*   1 x */
    smulwt  r11, r7, r8                     /*   2 twisted */
    smulwt  r12, r7, r9                     /*   3 twisted */
    ldr.w   lr, [sp, #0]                    /*   3 last */
    smlabb  r7, r11, r4, r6                 /*   4 twisted */
    ldr.w   r11, [r1, #0]                   /*   4 x */
    smlabt  r12, r12, r4, r6                /*   5 twisted */
    cmp.w   r0, lr                          /*   6 last */
    ldrsh.w lr, [r0, #2]                    /*   6 odd */
    pkhbt   r7, r8, r7                      /*   7 twisted */
    smladx  lr, r11, r9, lr                 /*   7 odd */
    pkhbt   r9, r9, r12                     /*   8 twisted */
    ldrsh.w r12, [r0, #0]                   /*   8 even */
    smlad   r9, r11, r9, r12                /*   9 even */
    ldrsh.w r11, [r0, #6]                   /*   9 odd */
    smladx  r12, r10, r8, r11               /*  10 odd */
    ldrsh.w r8, [r0, #4]                    /*  10 even */
    smlad   r11, r10, r7, r8                /*  11 even */
    smmulr  r7, lr, r5                      /*  12 quotient */
    smmulr  r8, r9, r5                      /*  13 quotient */
    smlabb  r10, r7, r4, lr                 /*  14 odd */
    ldr.w   r7, [r2, #8]                    /*  14 y */
    smlabb  lr, r8, r4, r9                  /*  15 even */
    ldr.w   r8, [r3, #4]                    /*  15 root */
    smmulr  r9, r12, r5                     /*  16 quotient */
    pkhbt   r10, lr, r10, lsl #16           /*  17 result */
    smmulr  lr, r11, r5                     /*  17 quotient */
    smlabb  r9, r9, r4, r12                 /*  18 odd */
    ldr.w   r12, [r1, #8]                   /*  18 x */
    smlabb  r11, lr, r4, r11                /*  19 even */
    ldrsh.w lr, [r0, #10]                   /*  19 odd */
    str.w   r10, [r0, #0]                   /*  20 result */
    ldrsh.w r10, [r0, #8]                   /*  20 even */
    pkhbt   r9, r11, r9, lsl #16            /*  21 result */
    smulwt  r11, r8, r7                     /*  21 twisted */
    str.w   r9, [r0, #4]                    /*  22 result */
    ldr.w   r9, [r2, #12]                   /*  22 y */
    smlabt  r11, r11, r4, r6                /*  23 twisted */
    addw    r2, r2, #16                     /*  23 */
    smladx  lr, r12, r7, lr                 /*  24 odd */
    smulwt  r8, r8, r9                      /*  25 twisted */
    pkhbt   r7, r7, r11                     /*  26 twisted */
    smmulr  r11, lr, r5                     /*  26 quotient */
    smlad   r7, r12, r7, r10                /*  27 even */
    ldr.w   r10, [r1, #12]                  /*  27 x */
    smlabb  r12, r8, r4, r6                 /*  28 twisted */
    addw    r1, r1, #16                     /*  28 */
    smmulr  r8, r7, r5                      /*  29 quotient */
    smlabb  r11, r11, r4, lr                /*  30 odd */
    ldrsh.w lr, [r0, #14]                   /*  30 odd */
    pkhbt   r12, r9, r12                    /*  31 twisted */
    smlabb  r7, r8, r4, r7                  /*  31 even */
    smladx  r8, r10, r9, lr                 /*  32 odd */
    ldrsh.w r9, [r0, #12]                   /*  32 even */
    smlad   lr, r10, r12, r9                /*  33 even */
    smmulr  r9, r8, r5                      /*  34 quotient */
    smmulr  r10, lr, r5                     /*  35 quotient */
    smlabb  r12, r9, r4, r8                 /*  36 odd */
    smlabb  r8, r10, r4, lr                 /*  37 even */
    pkhbt   r9, r7, r11, lsl #16            /*  38 result */
    str.w   r9, [r0, #8]                    /*  38 result */
    pkhbt   r10, r8, r12, lsl #16           /*  39 result */
    str.w   r10, [r0, #12]                  /*  39 result */
    addw    r0, r0, #16                     /*  40 */
    addw    r3, r3, #8                      /*  40 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_dot_add, . - mlkem_dot_add

    .section .text.mlkem_reduce, "ax", %progbits
    .global mlkem_reduce
    .type mlkem_reduce, %function
    .balign 8
mlkem_reduce:
    push {r3-r11, lr}
    movw r1, #0xf2ff
    movt r1, #0x0d01
    movw r2, #0xafb7
    movt r2, #0x0013
    movw r3, #0x8009
    movw r4, #0x8000
    movt r4, #0x0680
    mov r5, #32
    .balign 4
1:
    /* 30 instructions in 22 cycles */
    ldr.w   r6, [r0, #0]                    /*   0 x */
    subs.w  r5, r5, #1                      /*   1 */
    ldr.w   r7, [r0, #4]                    /*   1 x */
    smlawb  r8, r2, r6, r3                  /*   2 low */
    ldr.w   r9, [r0, #8]                    /*   2 x */
    smlawt  r10, r2, r6, r3                 /*   3 high */
    ldr.w   r11, [r0, #12]                  /*   3 x */
    smlabt  r12, r8, r1, r4                 /*   4 low */
    smlabt  lr, r10, r1, r4                 /*   5 high */
    smlawb  r6, r2, r7, r3                  /*   6 low */
    smlawt  r8, r2, r7, r3                  /*   7 high */
    smlabt  r10, r6, r1, r4                 /*   8 low */
    smlabt  r7, r8, r1, r4                  /*   9 high */
    smlawb  r6, r2, r9, r3                  /*  10 low */
    smlawt  r8, r2, r9, r3                  /*  11 high */
    smlabt  r9, r6, r1, r4                  /*  12 low */
    smlabt  r6, r8, r1, r4                  /*  13 high */
    smlawb  r8, r2, r11, r3                 /*  14 low */
    pkhtb   r12, lr, r12, asr #16           /*  15 x */
    smlawt  lr, r2, r11, r3                 /*  15 high */
    pkhtb   r11, r7, r10, asr #16           /*  16 x */
    smlabt  r7, r8, r1, r4                  /*  16 low */
    smlabt  r10, lr, r1, r4                 /*  17 high */
    str.w   r12, [r0, #0]                   /*  18 x */
    pkhtb   r8, r6, r9, asr #16             /*  19 x */
    str.w   r11, [r0, #4]                   /*  19 x */
    pkhtb   lr, r10, r7, asr #16            /*  20 x */
    str.w   r8, [r0, #8]                    /*  20 x */
    str.w   lr, [r0, #12]                   /*  21 x */
    addw    r0, r0, #16                     /*  21 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_reduce, . - mlkem_reduce

    .section .text.mlkem_reduce_add, "ax", %progbits
    .global mlkem_reduce_add
    .type mlkem_reduce_add, %function
    .balign 8
mlkem_reduce_add:
    push {r3-r11, lr}
    movw r2, #0xf2ff
    movt r2, #0x0d01
    movw r3, #0xafb7
    movt r3, #0x0013
    movw r4, #0x8009
    movw r5, #0x8000
    movt r5, #0x0680
    mov r6, #32
    .balign 4
1:
    /* 39 instructions in 23 cycles */
    subs.w  r6, r6, #1                      /*   0 */
    ldr.w   r7, [r0, #0]                    /*   0 x */
    ldr.w   r8, [r1, #0]                    /*   1 y */
    ldr.w   r9, [r0, #4]                    /*   1 x */
    uadd16  r10, r7, r8                     /*   2 x */
    ldr.w   r11, [r1, #4]                   /*   2 y */
    uadd16  r12, r9, r11                    /*   3 x */
    smlawb  lr, r3, r10, r4                 /*   3 low */
    smlawt  r7, r3, r10, r4                 /*   4 high */
    ldr.w   r8, [r0, #8]                    /*   4 x */
    smlabt  r9, lr, r2, r5                  /*   5 low */
    ldr.w   r11, [r1, #8]                   /*   5 y */
    smlabt  r10, r7, r2, r5                 /*   6 high */
    ldr.w   lr, [r1, #12]                   /*   6 y */
    smlawb  r7, r3, r12, r4                 /*   7 low */
    addw    r1, r1, #16                     /*   7 */
    uadd16  r8, r8, r11                     /*   8 x */
    smlawt  r11, r3, r12, r4                /*   8 high */
    pkhtb   r12, r10, r9, asr #16           /*   9 x */
    smlabt  r9, r7, r2, r5                  /*   9 low */
    smlabt  r10, r11, r2, r5                /*  10 high */
    ldr.w   r7, [r0, #12]                   /*  10 x */
    smlawb  r11, r3, r8, r4                 /*  11 low */
    smlawt  r8, r3, r8, r4                  /*  12 high */
    smlabt  r11, r11, r2, r5                /*  13 low */
    uadd16  r7, r7, lr                      /*  14 x */
    smlabt  lr, r8, r2, r5                  /*  14 high */
    pkhtb   r8, r10, r9, asr #16            /*  15 x */
    smlawb  r9, r3, r7, r4                  /*  15 low */
    smlawt  r10, r3, r7, r4                 /*  16 high */
    pkhtb   r7, lr, r11, asr #16            /*  17 x */
    smlabt  r11, r9, r2, r5                 /*  17 low */
    smlabt  lr, r10, r2, r5                 /*  18 high */
    str.w   r12, [r0, #0]                   /*  19 x */
    str.w   r8, [r0, #4]                    /*  20 x */
    pkhtb   r9, lr, r11, asr #16            /*  21 x */
    str.w   r7, [r0, #8]                    /*  21 x */
    str.w   r9, [r0, #12]                   /*  22 x */
    addw    r0, r0, #16                     /*  22 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_reduce_add, . - mlkem_reduce_add

#endif
/* Digest of the source and of the text above: 27916dc79b4e6774 */
