/* Generated from tools/kernels/sources/dot.py, which is the text to read and edit, by
 * `python -m tools.kernels dot`. Comments give the expected cycle and the source's names. */
#include "../config.h"

#if MLKEM_ASM

    .syntax unified
    .thumb

#include "../params.h"
#if defined(MLKEM_DTCM_CONSTANTS) && MLKEM_DTCM_CONSTANTS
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
    str.w   r7, [r0, #4]                    /*   7 y */
    smulwt  lr, r12, r6                     /*   8 twisted */
    ldr.w   r7, [r2, #8]                    /*   8 root */
    pkhbt   r12, r8, r9                     /*   9 y */
    str.w   r12, [r0, #0]                   /*   9 y */
    smlabt  r8, r11, r3, r4                 /*  10 twisted */
    ldr.w   r9, [r1, #20]                   /*  10 y */
    smlabb  r12, lr, r3, r4                 /*  11 twisted */
    subs.w  r5, r5, #1                      /*  11 */
    smulwt  r11, r7, r9                     /*  12 twisted */
    ldr.w   lr, [r1, #16]                   /*  12 y */
    pkhbt   r8, r10, r8                     /*  13 y */
    str.w   r8, [r0, #8]                    /*  13 y */
    smulwt  r10, r7, lr                     /*  14 twisted */
    ldr.w   r8, [r2, #12]                   /*  14 root */
    pkhbt   r7, r6, r12                     /*  15 y */
    smlabb  r6, r11, r3, r4                 /*  15 twisted */
    smlabt  r12, r10, r3, r4                /*  16 twisted */
    ldr.w   r11, [r1, #24]                  /*  16 y */
    ldr.w   r10, [r1, #28]                  /*  17 y */
    str.w   r7, [r0, #12]                   /*  17 y */
    smulwt  r7, r8, r11                     /*  18 twisted */
    addw    r1, r1, #32                     /*  18 */
    pkhbt   r12, lr, r12                    /*  19 y */
    smulwt  lr, r8, r10                     /*  19 twisted */
    pkhbt   r8, r9, r6                      /*  20 y */
    smlabt  r6, r7, r3, r4                  /*  20 twisted */
    smlabb  r9, lr, r3, r4                  /*  21 twisted */
    str.w   r12, [r0, #16]                  /*  22 y */
    addw    r2, r2, #16                     /*  22 */
    pkhbt   r7, r11, r6                     /*  23 y */
    str.w   r8, [r0, #20]                   /*  23 y */
    pkhbt   lr, r10, r9                     /*  24 y */
    str.w   r7, [r0, #24]                   /*  24 y */
    str.w   lr, [r0, #28]                   /*  25 y */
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
    /* 3 instructions in 3 cycles */
    ldr.w   r6, [r1, #0]                    /*   0 x */
    ldr.w   r7, [r2, #1024]                 /*   1 twisted */
    ldr.w   r8, [r2, #0]                    /*   2 y */
    .balign 4
1:
    /* 68 instructions in 38 cycles */
    smuad   r9, r6, r7                      /*   0 even */
    ldr.w   r10, [r1, #512]                 /*   0 x */
    smuadx  r11, r6, r8                     /*   1 odd */
    ldr.w   r12, [r2, #1536]                /*   1 twisted */
    ldr.w   r6, [r2, #512]                  /*   2 y */
    ldr.w   r7, [r1, #4]                    /*   2 x */
    smlad   lr, r10, r12, r9                /*   3 even */
    ldr.w   r8, [r2, #1028]                 /*   3 twisted */
    smladx  r9, r10, r6, r11                /*   4 odd */
    ldr.w   r12, [r2, #4]                   /*   4 y */
    smmulr  r10, lr, r4                     /*   5 quotient */
    ldr.w   r11, [r1, #516]                 /*   5 x */
    smuad   r8, r7, r8                      /*   6 even */
    ldr.w   r6, [r2, #1540]                 /*   6 twisted */
    smuadx  r7, r7, r12                     /*   7 odd */
    ldr.w   r12, [r2, #516]                 /*   7 y */
    smlad   r6, r11, r6, r8                 /*   8 even */
    ldr.w   r8, [r1, #8]                    /*   8 x */
    smlabb  lr, r10, r3, lr                 /*   9 even */
    subs.w  r5, r5, #1                      /*   9 */
    smladx  r10, r11, r12, r7               /*  10 odd */
    ldr.w   r7, [r2, #1032]                 /*  10 twisted */
    smmulr  r11, r9, r4                     /*  11 quotient */
    ldr.w   r12, [r2, #8]                   /*  11 y */
    smuad   r7, r8, r7                      /*  12 even */
    smlabb  r9, r11, r3, r9                 /*  13 odd */
    smuadx  r11, r8, r12                    /*  14 odd */
    ldr.w   r12, [r1, #520]                 /*  14 x */
    smmulr  r8, r6, r4                      /*  15 quotient */
    pkhbt   lr, lr, r9, lsl #16             /*  16 result */
    smmulr  r9, r10, r4                     /*  16 quotient */
    smlabb  r6, r8, r3, r6                  /*  17 even */
    ldr.w   r8, [r2, #1544]                 /*  17 twisted */
    smlabb  r9, r9, r3, r10                 /*  18 odd */
    ldr.w   r10, [r2, #520]                 /*  18 y */
    str.w   lr, [r0, #0]                    /*  19 result */
    ldr.w   lr, [r1, #12]                   /*  19 x */
    smlad   r7, r12, r8, r7                 /*  20 even */
    ldr.w   r8, [r2, #1036]                 /*  20 twisted */
    pkhbt   r6, r6, r9, lsl #16             /*  21 result */
    smladx  r9, r12, r10, r11               /*  21 odd */
    smmulr  r10, r7, r4                     /*  22 quotient */
    ldr.w   r11, [r2, #12]                  /*  22 y */
    smuad   r12, lr, r8                     /*  23 even */
    ldr.w   r8, [r1, #524]                  /*  23 x */
    smuadx  lr, lr, r11                     /*  24 odd */
    ldr.w   r11, [r2, #524]                 /*  24 y */
    str.w   r6, [r0, #4]                    /*  25 result */
    ldr.w   r6, [r1, #16]                   /*  25 x */
    smlabb  r10, r10, r3, r7                /*  26 even */
    smmulr  r7, r9, r4                      /*  27 quotient */
    addw    r1, r1, #16                     /*  27 */
    smladx  lr, r8, r11, lr                 /*  28 odd */
    ldr.w   r11, [r2, #1548]                /*  28 twisted */
    smlabb  r9, r7, r3, r9                  /*  29 odd */
    ldr.w   r7, [r2, #1040]                 /*  29 twisted */
    smlad   r11, r8, r11, r12               /*  30 even */
    smmulr  r12, lr, r4                     /*  31 quotient */
    ldr.w   r8, [r2, #16]                   /*  31 y */
    pkhbt   r10, r10, r9, lsl #16           /*  32 result */
    smmulr  r9, r11, r4                     /*  32 quotient */
    smlabb  lr, r12, r3, lr                 /*  33 odd */
    smlabb  r12, r9, r3, r11                /*  34 even */
    str.w   r10, [r0, #8]                   /*  35 result */
    pkhbt   r9, r12, lr, lsl #16            /*  36 result */
    str.w   r9, [r0, #12]                   /*  36 result */
    addw    r0, r0, #16                     /*  37 */
    addw    r2, r2, #16                     /*  37 */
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
    /* 4 instructions in 4 cycles */
    ldr.w   r6, [r1, #0]                    /*   0 x */
    ldr.w   r9, [r2, #1536]                 /*   1 twisted */
    ldr.w   r7, [r2, #0]                    /*   3 y */
    smuad   r8, r6, r9                      /*   3 even */
    .balign 4
1:
    /* 88 instructions in 46 cycles */
    smuadx  r9, r6, r7                      /*   0 odd */
    ldr.w   r10, [r1, #512]                 /*   0 x */
    ldr.w   r11, [r2, #2048]                /*   1 twisted */
    ldr.w   r12, [r1, #4]                   /*   1 x */
    ldr.w   lr, [r2, #512]                  /*   2 y */
    ldr.w   r6, [r2, #1540]                 /*   2 twisted */
    smlad   r7, r10, r11, r8                /*   3 even */
    ldr.w   r8, [r1, #1024]                 /*   3 x */
    smladx  r11, r10, lr, r9                /*   4 odd */
    ldr.w   r9, [r2, #2560]                 /*   4 twisted */
    smuad   r10, r12, r6                    /*   5 even */
    ldr.w   lr, [r2, #1024]                 /*   5 y */
    smlad   r7, r8, r9, r7                  /*   6 even */
    ldr.w   r6, [r2, #4]                    /*   6 y */
    smladx  r9, r8, lr, r11                 /*   7 odd */
    ldr.w   r8, [r1, #516]                  /*   7 x */
    smmulr  r11, r7, r4                     /*   8 quotient */
    ldr.w   lr, [r2, #2052]                 /*   8 twisted */
    smuadx  r6, r12, r6                     /*   9 odd */
    ldr.w   r12, [r2, #516]                 /*   9 y */
    smlad   r10, r8, lr, r10                /*  10 even */
    ldr.w   lr, [r1, #1028]                 /*  10 x */
    smladx  r12, r8, r12, r6                /*  11 odd */
    ldr.w   r8, [r2, #2564]                 /*  11 twisted */
    smmulr  r6, r9, r4                      /*  12 quotient */
    subs.w  r5, r5, #1                      /*  12 */
    smlabb  r7, r11, r3, r7                 /*  13 even */
    ldr.w   r11, [r2, #1028]                /*  13 y */
    smlabb  r9, r6, r3, r9                  /*  14 odd */
    ldr.w   r6, [r1, #8]                    /*  14 x */
    smlad   r8, lr, r8, r10                 /*  15 even */
    ldr.w   r10, [r2, #1544]                /*  15 twisted */
    smladx  r12, lr, r11, r12               /*  16 odd */
    ldr.w   r11, [r2, #8]                   /*  16 y */
    smuad   lr, r6, r10                     /*  17 even */
    ldr.w   r10, [r1, #520]                 /*  17 x */
    pkhbt   r7, r7, r9, lsl #16             /*  18 result */
    smmulr  r9, r12, r4                     /*  18 quotient */
    smuadx  r11, r6, r11                    /*  19 odd */
    ldr.w   r6, [r2, #2056]                 /*  19 twisted */
    smlabb  r12, r9, r3, r12                /*  20 odd */
    ldr.w   r9, [r2, #520]                  /*  20 y */
    smlad   r6, r10, r6, lr                 /*  21 even */
    ldr.w   lr, [r1, #1032]                 /*  21 x */
    smladx  r9, r10, r9, r11                /*  22 odd */
    ldr.w   r10, [r2, #2568]                /*  22 twisted */
    ldr.w   r11, [r2, #1032]                /*  23 y */
    str.w   r7, [r0, #0]                    /*  23 result */
    smlad   r7, lr, r10, r6                 /*  24 even */
    ldr.w   r10, [r1, #12]                  /*  24 x */
    smladx  r9, lr, r11, r9                 /*  25 odd */
    ldr.w   r6, [r2, #1548]                 /*  25 twisted */
    smmulr  r11, r8, r4                     /*  26 quotient */
    ldr.w   lr, [r2, #12]                   /*  26 y */
    smuad   r6, r10, r6                     /*  27 even */
    smlabb  r8, r11, r3, r8                 /*  28 even */
    ldr.w   r11, [r1, #524]                 /*  28 x */
    smuadx  r10, r10, lr                    /*  29 odd */
    ldr.w   lr, [r2, #2060]                 /*  29 twisted */
    pkhbt   r12, r8, r12, lsl #16           /*  30 result */
    smmulr  r8, r9, r4                      /*  30 quotient */
    smlad   r6, r11, lr, r6                 /*  31 even */
    ldr.w   lr, [r2, #524]                  /*  31 y */
    smlabb  r8, r8, r3, r9                  /*  32 odd */
    ldr.w   r9, [r1, #1036]                 /*  32 x */
    smladx  r10, r11, lr, r10               /*  33 odd */
    ldr.w   r11, [r2, #2572]                /*  33 twisted */
    ldr.w   lr, [r2, #1036]                 /*  34 y */
    str.w   r12, [r0, #4]                   /*  34 result */
    smlad   r12, r9, r11, r6                /*  35 even */
    ldr.w   r6, [r1, #16]                   /*  35 x */
    smmulr  r11, r7, r4                     /*  36 quotient */
    smladx  r10, r9, lr, r10                /*  37 odd */
    ldr.w   r9, [r2, #1552]                 /*  37 twisted */
    smlabb  lr, r11, r3, r7                 /*  38 even */
    ldr.w   r7, [r2, #16]                   /*  38 y */
    smmulr  r11, r10, r4                    /*  39 quotient */
    addw    r1, r1, #16                     /*  39 */
    pkhbt   r8, lr, r8, lsl #16             /*  40 result */
    smmulr  lr, r12, r4                     /*  40 quotient */
    smlabb  r10, r11, r3, r10               /*  41 odd */
    smlabb  r11, lr, r3, r12                /*  42 even */
    str.w   r8, [r0, #8]                    /*  43 result */
    addw    r2, r2, #16                     /*  43 */
    pkhbt   r12, r11, r10, lsl #16          /*  44 result */
    str.w   r12, [r0, #12]                  /*  44 result */
    smuad   r8, r6, r9                      /*  45 even */
    addw    r0, r0, #16                     /*  45 */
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
    /* 3 instructions in 3 cycles */
    ldr.w   r6, [r1, #0]                    /*   0 x */
    ldr.w   r7, [r2, #2048]                 /*   1 twisted */
    ldr.w   r8, [r2, #0]                    /*   2 y */
    .balign 4
1:
    /* 108 instructions in 56 cycles */
    smuad   r9, r6, r7                      /*   0 even */
    ldr.w   r10, [r1, #512]                 /*   0 x */
    smuadx  r11, r6, r8                     /*   1 odd */
    ldr.w   r12, [r2, #2560]                /*   1 twisted */
    ldr.w   lr, [r2, #512]                  /*   2 y */
    ldr.w   r7, [r1, #4]                    /*   2 x */
    smlad   r6, r10, r12, r9                /*   3 even */
    ldr.w   r8, [r1, #1024]                 /*   3 x */
    smladx  r9, r10, lr, r11                /*   4 odd */
    ldr.w   r12, [r2, #3072]                /*   4 twisted */
    ldr.w   r10, [r2, #1024]                /*   5 y */
    ldr.w   r11, [r2, #2052]                /*   5 twisted */
    smlad   lr, r8, r12, r6                 /*   6 even */
    ldr.w   r6, [r1, #1536]                 /*   6 x */
    smladx  r12, r8, r10, r9                /*   7 odd */
    ldr.w   r8, [r2, #3584]                 /*   7 twisted */
    smuad   r9, r7, r11                     /*   8 even */
    ldr.w   r10, [r2, #1536]                /*   8 y */
    smlad   r11, r6, r8, lr                 /*   9 even */
    ldr.w   r8, [r2, #4]                    /*   9 y */
    smladx  lr, r6, r10, r12                /*  10 odd */
    ldr.w   r6, [r1, #516]                  /*  10 x */
    smmulr  r10, r11, r4                    /*  11 quotient */
    ldr.w   r12, [r2, #2564]                /*  11 twisted */
    smuadx  r7, r7, r8                      /*  12 odd */
    ldr.w   r8, [r2, #516]                  /*  12 y */
    smlad   r9, r6, r12, r9                 /*  13 even */
    ldr.w   r12, [r1, #1028]                /*  13 x */
    smladx  r6, r6, r8, r7                  /*  14 odd */
    ldr.w   r7, [r2, #3076]                 /*  14 twisted */
    smmulr  r8, lr, r4                      /*  15 quotient */
    smlabb  r10, r10, r3, r11               /*  16 even */
    ldr.w   r11, [r2, #1028]                /*  16 y */
    smlabb  r8, r8, r3, lr                  /*  17 odd */
    ldr.w   lr, [r1, #1540]                 /*  17 x */
    smlad   r7, r12, r7, r9                 /*  18 even */
    ldr.w   r9, [r2, #3588]                 /*  18 twisted */
    smladx  r6, r12, r11, r6                /*  19 odd */
    ldr.w   r11, [r2, #1540]                /*  19 y */
    pkhbt   r12, r10, r8, lsl #16           /*  20 result */
    smlad   r8, lr, r9, r7                  /*  20 even */
    smladx  r10, lr, r11, r6                /*  21 odd */
    ldr.w   r7, [r1, #8]                    /*  21 x */
    ldr.w   r9, [r2, #2056]                 /*  22 twisted */
    str.w   r12, [r0, #0]                   /*  22 result */
    smmulr  r6, r10, r4                     /*  23 quotient */
    subs.w  r5, r5, #1                      /*  23 */
    smmulr  r11, r8, r4                     /*  24 quotient */
    ldr.w   lr, [r2, #8]                    /*  24 y */
    smlabb  r12, r6, r3, r10                /*  25 odd */
    ldr.w   r6, [r1, #520]                  /*  25 x */
    smlabb  r10, r11, r3, r8                /*  26 even */
    ldr.w   r8, [r2, #2568]                 /*  26 twisted */
    smuad   r11, r7, r9                     /*  27 even */
    ldr.w   r9, [r1, #12]                   /*  27 x */
    pkhbt   r10, r10, r12, lsl #16          /*  28 result */
    smuadx  r12, r7, lr                     /*  28 odd */
    str.w   r10, [r0, #4]                   /*  29 result */
    ldr.w   r7, [r2, #520]                  /*  29 y */
    smlad   lr, r6, r8, r11                 /*  30 even */
    ldr.w   r10, [r1, #1032]                /*  30 x */
    smladx  r8, r6, r7, r12                 /*  31 odd */
    ldr.w   r11, [r2, #3080]                /*  31 twisted */
    ldr.w   r6, [r2, #1032]                 /*  32 y */
    ldr.w   r7, [r2, #2060]                 /*  32 twisted */
    smlad   r12, r10, r11, lr               /*  33 even */
    ldr.w   r11, [r1, #1544]                /*  33 x */
    smladx  lr, r10, r6, r8                 /*  34 odd */
    ldr.w   r6, [r2, #3592]                 /*  34 twisted */
    smuad   r8, r9, r7                      /*  35 even */
    ldr.w   r10, [r2, #1544]                /*  35 y */
    smlad   r7, r11, r6, r12                /*  36 even */
    ldr.w   r6, [r2, #12]                   /*  36 y */
    smladx  r12, r11, r10, lr               /*  37 odd */
    ldr.w   r10, [r1, #524]                 /*  37 x */
    smmulr  r11, r7, r4                     /*  38 quotient */
    ldr.w   lr, [r2, #2572]                 /*  38 twisted */
    smuadx  r6, r9, r6                      /*  39 odd */
    ldr.w   r9, [r2, #524]                  /*  39 y */
    smlad   r8, r10, lr, r8                 /*  40 even */
    ldr.w   lr, [r1, #1036]                 /*  40 x */
    smladx  r6, r10, r9, r6                 /*  41 odd */
    ldr.w   r9, [r2, #3084]                 /*  41 twisted */
    smmulr  r10, r12, r4                    /*  42 quotient */
    smlabb  r7, r11, r3, r7                 /*  43 even */
    ldr.w   r11, [r2, #1036]                /*  43 y */
    smlabb  r10, r10, r3, r12               /*  44 odd */
    ldr.w   r12, [r1, #1548]                /*  44 x */
    smlad   r8, lr, r9, r8                  /*  45 even */
    ldr.w   r9, [r2, #1548]                 /*  45 y */
    smladx  r6, lr, r11, r6                 /*  46 odd */
    ldr.w   r11, [r2, #3596]                /*  46 twisted */
    pkhbt   lr, r7, r10, lsl #16            /*  47 result */
    smladx  r9, r12, r9, r6                 /*  47 odd */
    smlad   r10, r12, r11, r8               /*  48 even */
    ldr.w   r6, [r1, #16]                   /*  48 x */
    smmulr  r12, r9, r4                     /*  49 quotient */
    ldr.w   r7, [r2, #2064]                 /*  49 twisted */
    smmulr  r11, r10, r4                    /*  50 quotient */
    ldr.w   r8, [r2, #16]                   /*  50 y */
    smlabb  r9, r12, r3, r9                 /*  51 odd */
    smlabb  r12, r11, r3, r10               /*  52 even */
    str.w   lr, [r0, #8]                    /*  53 result */
    addw    r1, r1, #16                     /*  53 */
    pkhbt   r10, r12, r9, lsl #16           /*  54 result */
    str.w   r10, [r0, #12]                  /*  54 result */
    addw    r0, r0, #16                     /*  55 */
    addw    r2, r2, #16                     /*  55 */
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
    /* 68 instructions in 40 cycles */
    ldr.w   r7, [r2, #0]                    /*   0 y */
    ldr.w   r8, [r3, #0]                    /*   1 root */
    ldr.w   r9, [r2, #4]                    /*   1 y */
    ldr.w   r10, [r1, #0]                   /*   2 x */
    smulwt  r11, r8, r7                     /*   3 twisted */
    ldrsh.w r12, [r0, #2]                   /*   3 odd */
    smulwt  lr, r8, r9                      /*   4 twisted */
    smlabt  r8, r11, r4, r6                 /*   5 twisted */
    smladx  r11, r10, r7, r12               /*   6 odd */
    smlabb  r12, lr, r4, r6                 /*   7 twisted */
    ldrsh.w lr, [r0, #0]                    /*   7 even */
    pkhbt   r7, r7, r8                      /*   8 twisted */
    smmulr  r8, r11, r5                     /*   8 quotient */
    smlad   r7, r10, r7, lr                 /*   9 even */
    ldr.w   r10, [r1, #4]                   /*   9 x */
    pkhbt   lr, r9, r12                     /*  10 twisted */
    smlabb  r12, r8, r4, r11                /*  10 odd */
    smmulr  r8, r7, r5                      /*  11 quotient */
    ldrsh.w r11, [r0, #6]                   /*  11 odd */
    smladx  r9, r10, r9, r11                /*  12 odd */
    ldrsh.w r11, [r0, #4]                   /*  12 even */
    smlabb  r7, r8, r4, r7                  /*  13 even */
    ldr.w   r8, [r2, #8]                    /*  13 y */
    smlad   r10, r10, lr, r11               /*  14 even */
    ldr.w   r11, [r1, #8]                   /*  14 x */
    pkhbt   lr, r7, r12, lsl #16            /*  15 result */
    str.w   lr, [r0, #0]                    /*  15 result */
    smmulr  r7, r9, r5                      /*  16 quotient */
    ldr.w   r12, [r3, #4]                   /*  16 root */
    smmulr  lr, r10, r5                     /*  17 quotient */
    smlabb  r7, r7, r4, r9                  /*  18 odd */
    ldr.w   r9, [sp, #0]                    /*  18 last */
    smlabb  r10, lr, r4, r10                /*  19 even */
    cmp.w   r0, r9                          /*  19 last */
    smulwt  lr, r12, r8                     /*  20 twisted */
    ldr.w   r9, [r2, #12]                   /*  20 y */
    pkhbt   r7, r10, r7, lsl #16            /*  21 result */
    str.w   r7, [r0, #4]                    /*  21 result */
    smlabt  r10, lr, r4, r6                 /*  22 twisted */
    ldrsh.w r7, [r0, #10]                   /*  22 odd */
    smladx  lr, r11, r8, r7                 /*  23 odd */
    smulwt  r7, r12, r9                     /*  24 twisted */
    pkhbt   r12, r8, r10                    /*  25 twisted */
    smmulr  r8, lr, r5                      /*  25 quotient */
    smlabb  r10, r7, r4, r6                 /*  26 twisted */
    ldrsh.w r7, [r0, #8]                    /*  26 even */
    smlad   r7, r11, r12, r7                /*  27 even */
    smlabb  r11, r8, r4, lr                 /*  28 odd */
    ldr.w   r12, [r1, #12]                  /*  28 x */
    smmulr  r8, r7, r5                      /*  29 quotient */
    ldrsh.w lr, [r0, #14]                   /*  29 odd */
    pkhbt   r10, r9, r10                    /*  30 twisted */
    smladx  r9, r12, r9, lr                 /*  30 odd */
    smlabb  lr, r8, r4, r7                  /*  31 even */
    ldrsh.w r7, [r0, #12]                   /*  31 even */
    smlad   r8, r12, r10, r7                /*  32 even */
    addw    r1, r1, #16                     /*  32 */
    pkhbt   r7, lr, r11, lsl #16            /*  33 result */
    smmulr  r10, r9, r5                     /*  33 quotient */
    smmulr  r12, r8, r5                     /*  34 quotient */
    smlabb  r11, r10, r4, r9                /*  35 odd */
    smlabb  lr, r12, r4, r8                 /*  36 even */
    str.w   r7, [r0, #8]                    /*  37 result */
    addw    r2, r2, #16                     /*  37 */
    pkhbt   r9, lr, r11, lsl #16            /*  38 result */
    str.w   r9, [r0, #12]                   /*  38 result */
    addw    r0, r0, #16                     /*  39 */
    addw    r3, r3, #8                      /*  39 */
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
    ldr.w   r7, [r0, #4]                    /*   1 x */
    ldr.w   r8, [r0, #8]                    /*   1 x */
    smlawb  r9, r2, r6, r3                  /*   2 low */
    subs.w  r5, r5, #1                      /*   2 */
    smlawt  r10, r2, r6, r3                 /*   3 high */
    ldr.w   r11, [r0, #12]                  /*   3 x */
    smlabt  r12, r9, r1, r4                 /*   4 low */
    smlabt  lr, r10, r1, r4                 /*   5 high */
    smlawb  r6, r2, r7, r3                  /*   6 low */
    smlawt  r9, r2, r7, r3                  /*   7 high */
    smlabt  r10, r6, r1, r4                 /*   8 low */
    smlabt  r7, r9, r1, r4                  /*   9 high */
    smlawb  r6, r2, r8, r3                  /*  10 low */
    smlawt  r9, r2, r8, r3                  /*  11 high */
    smlabt  r8, r6, r1, r4                  /*  12 low */
    smlabt  r6, r9, r1, r4                  /*  13 high */
    pkhtb   r9, lr, r12, asr #16            /*  14 x */
    str.w   r9, [r0, #0]                    /*  14 x */
    pkhtb   r12, r7, r10, asr #16           /*  15 x */
    smlawb  lr, r2, r11, r3                 /*  15 low */
    pkhtb   r9, r6, r8, asr #16             /*  16 x */
    smlawt  r7, r2, r11, r3                 /*  16 high */
    smlabt  r10, lr, r1, r4                 /*  17 low */
    smlabt  r6, r7, r1, r4                  /*  18 high */
    str.w   r12, [r0, #4]                   /*  19 x */
    pkhtb   r8, r6, r10, asr #16            /*  20 x */
    str.w   r9, [r0, #8]                    /*  20 x */
    str.w   r8, [r0, #12]                   /*  21 x */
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
    ldr.w   r7, [r0, #0]                    /*   0 x */
    ldr.w   r8, [r0, #4]                    /*   0 x */
    ldr.w   r9, [r1, #0]                    /*   1 y */
    ldr.w   r10, [r1, #4]                   /*   1 y */
    uadd16  r11, r7, r9                     /*   2 x */
    ldr.w   r12, [r0, #8]                   /*   2 x */
    uadd16  lr, r8, r10                     /*   3 x */
    smlawb  r7, r3, r11, r4                 /*   3 low */
    smlawt  r9, r3, r11, r4                 /*   4 high */
    ldr.w   r8, [r1, #8]                    /*   4 y */
    smlabt  r10, r7, r2, r5                 /*   5 low */
    subs.w  r6, r6, #1                      /*   5 */
    smlabt  r11, r9, r2, r5                 /*   6 high */
    ldr.w   r7, [r1, #12]                   /*   6 y */
    smlawb  r9, r3, lr, r4                  /*   7 low */
    addw    r1, r1, #16                     /*   7 */
    pkhtb   r10, r11, r10, asr #16          /*   8 x */
    smlawt  r11, r3, lr, r4                 /*   8 high */
    uadd16  lr, r12, r8                     /*   9 x */
    str.w   r10, [r0, #0]                   /*   9 x */
    smlabt  r8, r9, r2, r5                  /*  10 low */
    ldr.w   r12, [r0, #12]                  /*  10 x */
    smlabt  r10, r11, r2, r5                /*  11 high */
    smlawb  r9, r3, lr, r4                  /*  12 low */
    smlawt  r11, r3, lr, r4                 /*  13 high */
    pkhtb   lr, r10, r8, asr #16            /*  14 x */
    smlabt  r8, r9, r2, r5                  /*  14 low */
    uadd16  r10, r12, r7                    /*  15 x */
    smlabt  r9, r11, r2, r5                 /*  15 high */
    smlawb  r7, r3, r10, r4                 /*  16 low */
    pkhtb   r12, r9, r8, asr #16            /*  17 x */
    smlawt  r11, r3, r10, r4                /*  17 high */
    smlabt  r8, r7, r2, r5                  /*  18 low */
    smlabt  r9, r11, r2, r5                 /*  19 high */
    str.w   lr, [r0, #4]                    /*  20 x */
    pkhtb   r10, r9, r8, asr #16            /*  21 x */
    str.w   r12, [r0, #8]                   /*  21 x */
    str.w   r10, [r0, #12]                  /*  22 x */
    addw    r0, r0, #16                     /*  22 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_reduce_add, . - mlkem_reduce_add

#endif
/* Digest of the source and of the text above: 09bdda525f71777b */
