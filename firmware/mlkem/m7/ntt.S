/* Generated from tools/kernels/sources/ntt.py, which is the text to read and edit, by
 * `python -m tools.kernels ntt`. Comments give the expected cycle and the source's names. */
#include "../config.h"

#if MLKEM_ASM

    .syntax unified
    .thumb

#if defined(MLKEM_DTCM_CONSTANTS) && MLKEM_DTCM_CONSTANTS
    .section .data.mlkem_ntt_forward_roots_0, "aw", %progbits
#else
    .section .rodata.mlkem_ntt_forward_roots_0, "a", %progbits
#endif
    .type mlkem_ntt_forward_roots_0, %object
    .balign 8
mlkem_ntt_forward_roots_0:
    .word 0x84f5c5b6, 0xc666e465, 0xcb2b72d0, 0x30726d5a, 0xfcec8b58, 0x91e11612, 0x41360f89
    .size mlkem_ntt_forward_roots_0, . - mlkem_ntt_forward_roots_0
#if defined(MLKEM_DTCM_CONSTANTS) && MLKEM_DTCM_CONSTANTS
    .section .data.mlkem_ntt_forward_roots_1, "aw", %progbits
#else
    .section .rodata.mlkem_ntt_forward_roots_1, "a", %progbits
#endif
    .type mlkem_ntt_forward_roots_1, %object
    .balign 8
mlkem_ntt_forward_roots_1:
    .word 0x51aaf2da, 0x16c32c10, 0xbc2c9a1c, 0x93922fd5, 0x66f8144d, 0x71811d74, 0x0ed77945, 0xea3cc040
    .word 0x044e701f, 0x3d4a0dff, 0xac4184ce, 0x6681f601, 0xd63e49fa, 0x6da8cba2, 0xa1074e35, 0xfab1a391
    .word 0x2924384a, 0xdda02ec1, 0x2bc18ea6, 0xb805896c, 0xdd651f9b, 0x864470e4, 0x97ccf03c, 0x3f228731
    .word 0x51aaf2da, 0x16c32c10, 0xbc2c9a1c
    .size mlkem_ntt_forward_roots_1, . - mlkem_ntt_forward_roots_1
#if defined(MLKEM_DTCM_CONSTANTS) && MLKEM_DTCM_CONSTANTS
    .section .data.mlkem_ntt_forward_roots_2, "aw", %progbits
#else
    .section .rodata.mlkem_ntt_forward_roots_2, "a", %progbits
#endif
    .type mlkem_ntt_forward_roots_2, %object
    .balign 8
mlkem_ntt_forward_roots_2:
    .word 0x16395e0c, 0x014eab2e, 0xd4522111, 0xb254be68, 0x79cf3ed4, 0xb0b7545c, 0x19743224, 0x2cd52aae
    .word 0xcbb540d4, 0x6e59f914, 0x9ca52e5f, 0xf79e2ee9, 0xfa27d58d, 0x7de29fcc, 0x379942fb, 0x3e0eeb29
    .word 0x1cd665a9, 0xc4049d2f, 0x87094e0e, 0xaff27732, 0x54970813, 0x22c23fd4, 0xa0b88f57, 0x7e801d88
    .word 0x5c0c9c91, 0x6c5a2074, 0xccb52d24, 0x6e95083a, 0x51bea291, 0x1887f58b, 0xb12d72a8, 0xfc4f0d9c
    .word 0x11eaedee, 0xdc8c92ba, 0xd53e5daa, 0x3a369957, 0xaf19ea50, 0x3a22e99f, 0xa5cbdca0, 0x75f6ed01
    .word 0xa169bcca, 0x2b2410eb, 0x9e078944, 0xe7da790a, 0xea8b7f1e, 0xb8b6b6de, 0xbda2a4b8, 0xc77a806c
    .word 0x31fc27ae, 0x82f5ed15, 0x7ef63bd4, 0xcb8de165, 0xd7a0a4e0, 0x53f98a58, 0x9807ff63, 0xd6795921
    .word 0x8992f4b2, 0xc93f49e7, 0x1efd9db9, 0x4ee63d0f, 0xc13fe764, 0x8e08c440, 0x4935720b, 0x71e38c09
    .word 0x57e58be2, 0xa555be54, 0x3099ccc9, 0x7059d1b5, 0xcea1560d, 0x31d4c83f, 0xd565bd19, 0x442224c2
    .word 0xdc518393, 0x483585bb, 0xb17c3186, 0xbe402274, 0x846bf7b2, 0x5d33e851, 0x0289a6a4, 0xbb67bcf1
    .word 0xb7a31ad7, 0xef28ae1a, 0x901c4c98, 0x4f214c35, 0x658209b0, 0x385e2025, 0xb3b7194d, 0x5e5b3410
    .word 0xa24249ac, 0xe1b38fba, 0x934370f7, 0x149bf401, 0x314afa3c, 0x45fa9df4, 0x440e750b, 0xa5a47d31
    .word 0x16395e0c, 0x014eab2e, 0xd4522111, 0xb254be68, 0x79cf3ed4, 0xb0b7545c
    .size mlkem_ntt_forward_roots_2, . - mlkem_ntt_forward_roots_2
    .section .text.mlkem_ntt_forward, "ax", %progbits
    .global mlkem_ntt_forward
    .type mlkem_ntt_forward, %function
    .balign 8
mlkem_ntt_forward:
    push {r3-r11, lr}
    movw r1, #:lower16:mlkem_ntt_forward_roots_0
    movt r1, #:upper16:mlkem_ntt_forward_roots_0
    movw r2, #0x8000
    movt r2, #0x0d01
    add lr, r0, #60
    str lr, [sp]
    /* 11 instructions in 11 cycles */
    ldr.w   r11, [r0, #256]                 /*   0 x64 */
    ldr.w   r3, [r1, #0]                    /*   1 root0 */
    smulwb  r5, r3, r11                     /*   3 low */
    smulwt  r6, r3, r11                     /*   4 high */
    smlabt  r7, r5, r2, r2                  /*   5 low */
    smlabt  r8, r6, r2, r2                  /*   6 high */
    pkhtb   r11, r8, r7, asr #16            /*   8 x64 */
    ldr.w   r10, [r0, #0]                   /*   8 x0 */
    usub16  r6, r10, r11                    /*   9 x64_64 */
    uadd16  r5, r10, r11                    /*  10 x0 */
    ldr.w   r4, [r0, #384]                  /*  10 x96 */
    .balign 4
1:
    /* 110 instructions in 58 cycles */
    smulwb  r7, r3, r4                      /*   0 low */
    ldr.w   r8, [r0, #128]                  /*   0 x32 */
    smulwt  r9, r3, r4                      /*   1 high */
    ldr.w   r10, [r0, #320]                 /*   1 x80 */
    smlabt  r11, r7, r2, r2                 /*   2 low */
    ldr.w   r12, [r0, #448]                 /*   2 x112 */
    smlabt  lr, r9, r2, r2                  /*   3 high */
    ldr.w   r4, [r0, #64]                   /*   3 x16 */
    smulwb  r7, r3, r12                     /*   4 low */
    ldr.w   r9, [r0, #192]                  /*   4 x48 */
    smulwt  r12, r3, r12                    /*   5 high */
    pkhtb   r11, lr, r11, asr #16           /*   6 x96 */
    smlabt  lr, r7, r2, r2                  /*   6 low */
    usub16  r7, r8, r11                     /*   7 x96_64 */
    smlabt  r12, r12, r2, r2                /*   7 high */
    uadd16  r11, r8, r11                    /*   8 x32 */
    smulwb  r8, r3, r10                     /*   8 low */
    pkhtb   r12, r12, lr, asr #16           /*   9 x112 */
    smulwt  lr, r3, r10                     /*   9 high */
    smlabt  r3, r8, r2, r2                  /*  10 low */
    ldr.w   r10, [r1, #4]                   /*  10 root1 */
    uadd16  r8, r9, r12                     /*  11 x48 */
    smlabt  lr, lr, r2, r2                  /*  11 high */
    usub16  r9, r9, r12                     /*  12 x112_64 */
    smulwb  r12, r10, r8                    /*  12 low */
    smulwt  r8, r10, r8                     /*  13 high */
    pkhtb   r3, lr, r3, asr #16             /*  14 x80 */
    smlabt  lr, r12, r2, r2                 /*  14 low */
    usub16  r12, r4, r3                     /*  15 x80_64 */
    smlabt  r8, r8, r2, r2                  /*  15 high */
    uadd16  r3, r4, r3                      /*  16 x16 */
    smulwb  r4, r10, r11                    /*  16 low */
    pkhtb   r8, r8, lr, asr #16             /*  17 x48 */
    smulwt  lr, r10, r11                    /*  17 high */
    smlabt  r11, r4, r2, r2                 /*  18 low */
    ldr.w   r10, [r1, #8]                   /*  18 root2 */
    uadd16  r4, r3, r8                      /*  19 x16 */
    smlabt  lr, lr, r2, r2                  /*  19 high */
    usub16  r3, r3, r8                      /*  20 x48_32 */
    smulwb  r8, r10, r4                     /*  20 low */
    pkhtb   r11, lr, r11, asr #16           /*  21 x32 */
    smulwt  lr, r10, r4                     /*  21 high */
    smlabt  r4, r8, r2, r2                  /*  22 low */
    ldr.w   r10, [r1, #12]                  /*  22 root3 */
    usub16  r8, r5, r11                     /*  23 x32_32 */
    smlabt  lr, lr, r2, r2                  /*  23 high */
    uadd16  r5, r5, r11                     /*  24 x0 */
    smulwb  r11, r10, r3                    /*  24 low */
    pkhtb   r4, lr, r4, asr #16             /*  25 x16 */
    smulwt  lr, r10, r3                     /*  25 high */
    uadd16  r3, r5, r4                      /*  26 x0 */
    smlabt  r10, r11, r2, r2                /*  26 low */
    ldr.w   r11, [r1, #16]                  /*  27 root4 */
    str.w   r3, [r0, #0]                    /*  27 x0 */
    usub16  r3, r5, r4                      /*  28 x16_16 */
    str.w   r3, [r0, #64]                   /*  28 x16_16 */
    smlabt  r4, lr, r2, r2                  /*  29 high */
    ldr.w   r5, [sp, #0]                    /*  29 last */
    smulwb  r3, r11, r7                     /*  30 low */
    cmp.w   r0, r5                          /*  30 last */
    smulwt  lr, r11, r7                     /*  31 high */
    ldr.w   r5, [r1, #20]                   /*  31 root5 */
    smlabt  r7, r3, r2, r2                  /*  32 low */
    smulwb  r3, r11, r9                     /*  33 low */
    pkhtb   r4, r4, r10, asr #16            /*  34 x48_32 */
    smulwt  r10, r11, r9                    /*  34 high */
    usub16  r11, r8, r4                     /*  35 x48_16 */
    smlabt  r9, r3, r2, r2                  /*  35 low */
    smlabt  r3, r10, r2, r2                 /*  36 high */
    ldr.w   r10, [r1, #24]                  /*  36 root6 */
    uadd16  r4, r8, r4                      /*  37 x32_32 */
    str.w   r4, [r0, #128]                  /*  37 x32_32 */
    pkhtb   r8, r3, r9, asr #16             /*  38 x112_64 */
    str.w   r11, [r0, #192]                 /*  38 x48_16 */
    uadd16  r4, r12, r8                     /*  39 x80_64 */
    smlabt  r3, lr, r2, r2                  /*  39 high */
    usub16  r9, r12, r8                     /*  40 x112_32 */
    smulwb  r8, r5, r4                      /*  40 low */
    pkhtb   lr, r3, r7, asr #16             /*  41 x96_64 */
    smulwt  r11, r5, r4                     /*  41 high */
    usub16  r12, r6, lr                     /*  42 x96_32 */
    smlabt  r8, r8, r2, r2                  /*  42 low */
    smlabt  r7, r11, r2, r2                 /*  43 high */
    ldr.w   r11, [r0, #260]                 /*  43 x64 */
    smulwb  r5, r10, r9                     /*  44 low */
    ldr.w   r3, [r1, #0]                    /*  44 root0 */
    uadd16  r6, r6, lr                      /*  45 x64_64 */
    smulwt  r4, r10, r9                     /*  45 high */
    pkhtb   lr, r7, r8, asr #16             /*  46 x80_64 */
    smlabt  r9, r5, r2, r2                  /*  46 low */
    smlabt  r10, r4, r2, r2                 /*  47 high */
    ldr.w   r8, [r0, #4]                    /*  47 x0 */
    uadd16  r7, r6, lr                      /*  48 x64_64 */
    str.w   r7, [r0, #256]                  /*  48 x64_64 */
    smulwb  r5, r3, r11                     /*  49 low */
    ldr.w   r4, [r0, #388]                  /*  49 x96 */
    usub16  r7, r6, lr                      /*  50 x80_16 */
    str.w   r7, [r0, #320]                  /*  50 x80_16 */
    smulwt  r6, r3, r11                     /*  51 high */
    pkhtb   lr, r10, r9, asr #16            /*  52 x112_32 */
    smlabt  r9, r5, r2, r2                  /*  52 low */
    usub16  r11, r12, lr                    /*  53 x112_16 */
    smlabt  r7, r6, r2, r2                  /*  53 high */
    uadd16  r10, r12, lr                    /*  54 x96_32 */
    pkhtb   r5, r7, r9, asr #16             /*  55 x64 */
    str.w   r10, [r0, #384]                 /*  55 x96_32 */
    usub16  r6, r8, r5                      /*  56 x64_64 */
    str.w   r11, [r0, #448]                 /*  56 x112_16 */
    uadd16  r5, r8, r5                      /*  57 x0 */
    addw    r0, r0, #4                      /*  57 */
    bne.w 1b
    sub r0, r0, #64
    movw r1, #:lower16:mlkem_ntt_forward_roots_1
    movt r1, #:upper16:mlkem_ntt_forward_roots_1
    movw r2, #0x8000
    movt r2, #0x0d01
    movw r3, #0x8000
    add lr, r0, #448
    str lr, [sp]
    .balign 4
1:
    /* 151 instructions in 85 cycles */
    ldr.w   r4, [r0, #32]                   /*   0 x8 */
    ldr.w   r5, [r1, #0]                    /*   1 root0 */
    ldr.w   r6, [r0, #48]                   /*   2 x12 */
    ldr.w   r7, [r1, #4]                    /*   2 root1 */
    smulwb  r8, r5, r4                      /*   3 low */
    ldr.w   r9, [r0, #0]                    /*   3 x0 */
    smulwb  r10, r5, r6                     /*   4 low */
    ldr.w   r11, [r0, #16]                  /*   4 x4 */
    smulwt  r12, r5, r6                     /*   5 high */
    smlabt  lr, r10, r2, r3                 /*   6 low */
    ldr.w   r6, [r1, #8]                    /*   6 root2 */
    smlabt  r10, r12, r2, r3                /*   7 high */
    smulwt  r12, r5, r4                     /*   8 high */
    pkhtb   r4, r10, lr, asr #16            /*   9 x12 */
    smlabt  r10, r8, r2, r3                 /*   9 low */
    uadd16  lr, r11, r4                     /*  10 x4 */
    smlabt  r8, r12, r2, r3                 /*  10 high */
    usub16  r12, r11, r4                    /*  11 x12_8 */
    smulwb  r4, r7, lr                      /*  11 low */
    pkhtb   r11, r8, r10, asr #16           /*  12 x8 */
    smulwt  r8, r7, lr                      /*  12 high */
    usub16  r10, r9, r11                    /*  13 x8_8 */
    smlabt  lr, r4, r2, r3                  /*  13 low */
    uadd16  r4, r9, r11                     /*  14 x0 */
    smlabt  r9, r8, r2, r3                  /*  14 high */
    smulwb  r11, r6, r12                    /*  15 low */
    ldr.w   r8, [r0, #36]                   /*  15 x9 */
    smulwt  r12, r6, r12                    /*  16 high */
    pkhtb   r9, r9, lr, asr #16             /*  17 x4 */
    smlabt  lr, r11, r2, r3                 /*  17 low */
    usub16  r11, r4, r9                     /*  18 x4_4 */
    smlabt  r12, r12, r2, r3                /*  18 high */
    uadd16  r4, r4, r9                      /*  19 x0 */
    str.w   r11, [r0, #16]                  /*  19 x4_4 */
    pkhtb   r9, r12, lr, asr #16            /*  20 x12_8 */
    smulwb  r11, r5, r8                     /*  20 low */
    smulwt  r12, r5, r8                     /*  21 high */
    ldr.w   lr, [r0, #4]                    /*  21 x1 */
    usub16  r8, r10, r9                     /*  22 x12_4 */
    str.w   r4, [r0, #0]                    /*  22 x0 */
    smlabt  r4, r11, r2, r3                 /*  23 low */
    ldr.w   r11, [r0, #52]                  /*  23 x13 */
    uadd16  r9, r10, r9                     /*  24 x8_8 */
    smlabt  r10, r12, r2, r3                /*  24 high */
    str.w   r9, [r0, #32]                   /*  25 x8_8 */
    ldr.w   r12, [r0, #20]                  /*  25 x5 */
    pkhtb   r9, r10, r4, asr #16            /*  26 x9 */
    str.w   r8, [r0, #48]                   /*  26 x12_4 */
    smulwb  r4, r5, r11                     /*  27 low */
    usub16  r10, lr, r9                     /*  28 x9_8 */
    smulwt  r8, r5, r11                     /*  28 high */
    smlabt  r11, r4, r2, r3                 /*  29 low */
    ldr.w   r4, [r0, #40]                   /*  29 x10 */
    smlabt  r8, r8, r2, r3                  /*  30 high */
    uadd16  r9, lr, r9                      /*  31 x1 */
    smulwb  lr, r5, r4                      /*  31 low */
    smulwt  r4, r5, r4                      /*  32 high */
    pkhtb   r8, r8, r11, asr #16            /*  33 x13 */
    smlabt  r11, lr, r2, r3                 /*  33 low */
    uadd16  lr, r12, r8                     /*  34 x5 */
    smlabt  r4, r4, r2, r3                  /*  34 high */
    usub16  r8, r12, r8                     /*  35 x13_8 */
    smulwb  r12, r7, lr                     /*  35 low */
    smulwt  lr, r7, lr                      /*  36 high */
    pkhtb   r4, r4, r11, asr #16            /*  37 x10 */
    smlabt  r11, r12, r2, r3                /*  37 low */
    smlabt  r12, lr, r2, r3                 /*  38 high */
    ldr.w   lr, [sp, #0]                    /*  38 last */
    cmp.w   r0, lr                          /*  39 last */
    smulwb  lr, r6, r8                      /*  39 low */
    pkhtb   r11, r12, r11, asr #16          /*  40 x5 */
    smulwt  r12, r6, r8                     /*  40 high */
    usub16  r8, r9, r11                     /*  41 x5_4 */
    smlabt  lr, lr, r2, r3                  /*  41 low */
    uadd16  r9, r9, r11                     /*  42 x1 */
    smlabt  r11, r12, r2, r3                /*  42 high */
    str.w   r9, [r0, #4]                    /*  43 x1 */
    ldr.w   r12, [r0, #56]                  /*  43 x14 */
    pkhtb   r9, r11, lr, asr #16            /*  44 x13_8 */
    str.w   r8, [r0, #20]                   /*  44 x5_4 */
    usub16  r11, r10, r9                    /*  45 x13_4 */
    smulwb  lr, r5, r12                     /*  45 low */
    uadd16  r8, r10, r9                     /*  46 x9_8 */
    str.w   r8, [r0, #36]                   /*  46 x9_8 */
    str.w   r11, [r0, #52]                  /*  47 x13_4 */
    ldr.w   r9, [r0, #8]                    /*  47 x2 */
    usub16  r10, r9, r4                     /*  48 x10_8 */
    smulwt  r8, r5, r12                     /*  48 high */
    uadd16  r11, r9, r4                     /*  49 x2 */
    smlabt  r12, lr, r2, r3                 /*  49 low */
    smlabt  r4, r8, r2, r3                  /*  50 high */
    ldr.w   r9, [r0, #60]                   /*  50 x15 */
    ldr.w   lr, [r0, #24]                   /*  51 x6 */
    pkhtb   r8, r4, r12, asr #16            /*  52 x14 */
    smulwb  r4, r5, r9                      /*  52 low */
    uadd16  r12, lr, r8                     /*  53 x6 */
    smulwt  r9, r5, r9                      /*  53 high */
    usub16  r8, lr, r8                      /*  54 x14_8 */
    smulwb  lr, r7, r12                     /*  54 low */
    smulwt  r12, r7, r12                    /*  55 high */
    smlabt  lr, lr, r2, r3                  /*  56 low */
    smlabt  r12, r12, r2, r3                /*  57 high */
    smlabt  r4, r4, r2, r3                  /*  58 low */
    pkhtb   r12, r12, lr, asr #16           /*  59 x6 */
    smlabt  lr, r9, r2, r3                  /*  59 high */
    uadd16  r9, r11, r12                    /*  60 x2 */
    str.w   r9, [r0, #8]                    /*  60 x2 */
    usub16  r9, r11, r12                    /*  61 x6_4 */
    smulwb  r11, r6, r8                     /*  61 low */
    pkhtb   r12, lr, r4, asr #16            /*  62 x15 */
    smulwt  r4, r6, r8                      /*  62 high */
    smlabt  lr, r11, r2, r3                 /*  63 low */
    ldr.w   r8, [r0, #28]                   /*  63 x7 */
    str.w   r9, [r0, #24]                   /*  64 x6_4 */
    ldr.w   r11, [r0, #44]                  /*  64 x11 */
    usub16  r9, r8, r12                     /*  65 x15_8 */
    smlabt  r4, r4, r2, r3                  /*  65 high */
    uadd16  r8, r8, r12                     /*  66 x7 */
    smulwb  r12, r5, r11                    /*  66 low */
    pkhtb   r4, r4, lr, asr #16             /*  67 x14_8 */
    smulwt  lr, r5, r11                     /*  67 high */
    uadd16  r5, r10, r4                     /*  68 x10_8 */
    str.w   r5, [r0, #40]                   /*  68 x10_8 */
    usub16  r11, r10, r4                    /*  69 x14_4 */
    str.w   r11, [r0, #56]                  /*  69 x14_4 */
    smlabt  r5, r12, r2, r3                 /*  70 low */
    ldr.w   r4, [r0, #12]                   /*  70 x3 */
    smlabt  r10, lr, r2, r3                 /*  71 high */
    smulwb  r11, r7, r8                     /*  72 low */
    smulwt  r12, r7, r8                     /*  73 high */
    smlabt  lr, r11, r2, r3                 /*  74 low */
    pkhtb   r7, r10, r5, asr #16            /*  75 x11 */
    smlabt  r8, r12, r2, r3                 /*  75 high */
    usub16  r11, r4, r7                     /*  76 x11_8 */
    smulwb  r5, r6, r9                      /*  76 low */
    uadd16  r10, r4, r7                     /*  77 x3 */
    smulwt  r12, r6, r9                     /*  77 high */
    pkhtb   r4, r8, lr, asr #16             /*  78 x7 */
    smlabt  r7, r5, r2, r3                  /*  78 low */
    usub16  r6, r10, r4                     /*  79 x7_4 */
    smlabt  r9, r12, r2, r3                 /*  79 high */
    uadd16  r8, r10, r4                     /*  80 x3 */
    str.w   r8, [r0, #12]                   /*  80 x3 */
    pkhtb   lr, r9, r7, asr #16             /*  81 x15_8 */
    str.w   r6, [r0, #28]                   /*  81 x7_4 */
    uadd16  r5, r11, lr                     /*  82 x11_8 */
    str.w   r5, [r0, #44]                   /*  82 x11_8 */
    usub16  r12, r11, lr                    /*  83 x15_4 */
    str.w   r12, [r0, #60]                  /*  83 x15_4 */
    addw    r0, r0, #64                     /*  84 */
    addw    r1, r1, #12                     /*  84 */
    bne.w 1b
    sub r0, r0, #512
    movw r1, #:lower16:mlkem_ntt_forward_roots_2
    movt r1, #:upper16:mlkem_ntt_forward_roots_2
    movw r2, #0x8000
    movt r2, #0x0d01
    movw r3, #0x8000
    add lr, r0, #240
    str lr, [sp]
    /* 12 instructions in 11 cycles */
    ldr.w   r12, [r0, #8]                   /*   0 x2 */
    ldr.w   r4, [r1, #0]                    /*   1 root0 */
    smulwb  r6, r4, r12                     /*   3 low */
    smulwt  r7, r4, r12                     /*   4 high */
    smlabt  r8, r6, r2, r3                  /*   5 low */
    smlabt  r9, r7, r2, r3                  /*   6 high */
    ldr.w   r10, [r0, #0]                   /*   6 x0 */
    pkhtb   r12, r9, r8, asr #16            /*   8 x2 */
    ldr.w   r5, [r0, #12]                   /*   8 x3 */
    usub16  r8, r10, r12                    /*   9 x2_2 */
    uadd16  r7, r10, r12                    /*  10 x0 */
    smulwb  r6, r4, r5                      /*  10 low */
    .balign 4
1:
    /* 82 instructions in 43 cycles */
    smulwt  r9, r4, r5                      /*   0 high */
    ldr.w   r10, [r0, #264]                 /*   0 x66 */
    smlabt  r11, r6, r2, r3                 /*   1 low */
    ldr.w   r12, [r1, #12]                  /*   1 root3 */
    smlabt  lr, r9, r2, r3                  /*   2 high */
    ldr.w   r4, [r0, #4]                    /*   2 x1 */
    smulwb  r5, r12, r10                    /*   3 low */
    ldr.w   r6, [r1, #4]                    /*   3 root1 */
    pkhtb   r9, lr, r11, asr #16            /*   4 x3 */
    smulwt  r11, r12, r10                   /*   4 high */
    usub16  lr, r4, r9                      /*   5 x3_2 */
    smlabt  r10, r5, r2, r3                 /*   5 low */
    uadd16  r5, r4, r9                      /*   6 x1 */
    smlabt  r4, r11, r2, r3                 /*   6 high */
    smulwb  r9, r6, r5                      /*   7 low */
    ldr.w   r11, [r1, #8]                   /*   7 root2 */
    pkhtb   r4, r4, r10, asr #16            /*   8 x66 */
    smulwt  r10, r6, r5                     /*   8 high */
    smlabt  r5, r9, r2, r3                  /*   9 low */
    ldr.w   r6, [sp, #0]                    /*   9 last */
    smlabt  r9, r10, r2, r3                 /*  10 high */
    cmp.w   r0, r6                          /*  10 last */
    smulwb  r10, r11, lr                    /*  11 low */
    ldr.w   r6, [r0, #256]                  /*  11 x64 */
    smulwt  r11, r11, lr                    /*  12 high */
    ldr.w   lr, [r0, #268]                  /*  12 x67 */
    smlabt  r10, r10, r2, r3                /*  13 low */
    pkhtb   r5, r9, r5, asr #16             /*  14 x1 */
    smlabt  r9, r11, r2, r3                 /*  14 high */
    uadd16  r11, r7, r5                     /*  15 x0 */
    str.w   r11, [r0, #0]                   /*  15 x0 */
    usub16  r11, r7, r5                     /*  16 x1_1 */
    smulwb  r5, r12, lr                     /*  16 low */
    pkhtb   r7, r9, r10, asr #16            /*  17 x3_2 */
    smulwt  r9, r12, lr                     /*  17 high */
    smlabt  r10, r5, r2, r3                 /*  18 low */
    ldr.w   r12, [r1, #16]                  /*  18 root4 */
    smlabt  lr, r9, r2, r3                  /*  19 high */
    ldr.w   r5, [r0, #260]                  /*  19 x65 */
    usub16  r9, r8, r7                      /*  20 x3_1 */
    str.w   r11, [r0, #4]                   /*  20 x1_1 */
    uadd16  r11, r8, r7                     /*  21 x2_2 */
    str.w   r11, [r0, #8]                   /*  21 x2_2 */
    pkhtb   r7, lr, r10, asr #16            /*  22 x67 */
    str.w   r9, [r0, #12]                   /*  22 x3_1 */
    uadd16  r8, r5, r7                      /*  23 x65 */
    ldr.w   r11, [r1, #20]                  /*  23 root5 */
    usub16  r10, r6, r4                     /*  24 x66_2 */
    smulwb  lr, r12, r8                     /*  24 low */
    uadd16  r9, r6, r4                      /*  25 x64 */
    smulwt  r4, r12, r8                     /*  25 high */
    usub16  r6, r5, r7                      /*  26 x67_2 */
    smlabt  r8, lr, r2, r3                  /*  26 low */
    smlabt  r12, r4, r2, r3                 /*  27 high */
    ldr.w   r7, [r0, #24]                   /*  27 x2 */
    smulwb  r5, r11, r6                     /*  28 low */
    ldr.w   r4, [r1, #24]                   /*  28 root0 */
    smulwt  lr, r11, r6                     /*  29 high */
    ldr.w   r11, [r0, #16]                  /*  29 x0 */
    smlabt  r6, r5, r2, r3                  /*  30 low */
    ldr.w   r5, [r0, #28]                   /*  30 x3 */
    pkhtb   r8, r12, r8, asr #16            /*  31 x65 */
    smlabt  r12, lr, r2, r3                 /*  31 high */
    uadd16  lr, r9, r8                      /*  32 x64 */
    str.w   lr, [r0, #256]                  /*  32 x64 */
    smulwb  lr, r4, r7                      /*  33 low */
    addw    r1, r1, #24                     /*  33 */
    usub16  r8, r9, r8                      /*  34 x65_1 */
    str.w   r8, [r0, #260]                  /*  34 x65_1 */
    smulwt  r9, r4, r7                      /*  35 high */
    smlabt  r8, lr, r2, r3                  /*  36 low */
    pkhtb   r7, r12, r6, asr #16            /*  37 x67_2 */
    smlabt  lr, r9, r2, r3                  /*  37 high */
    uadd16  r6, r10, r7                     /*  38 x66_2 */
    str.w   r6, [r0, #264]                  /*  38 x66_2 */
    usub16  r12, r10, r7                    /*  39 x67_1 */
    str.w   r12, [r0, #268]                 /*  39 x67_1 */
    pkhtb   r9, lr, r8, asr #16             /*  40 x2 */
    usub16  r8, r11, r9                     /*  41 x2_2 */
    smulwb  r6, r4, r5                      /*  41 low */
    uadd16  r7, r11, r9                     /*  42 x0 */
    addw    r0, r0, #16                     /*  42 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_ntt_forward, . - mlkem_ntt_forward

#if defined(MLKEM_DTCM_CONSTANTS) && MLKEM_DTCM_CONSTANTS
    .section .data.mlkem_ntt_inverse_roots_0, "aw", %progbits
#else
    .section .rodata.mlkem_ntt_inverse_roots_0, "a", %progbits
#endif
    .type mlkem_ntt_inverse_roots_0, %object
    .balign 8
mlkem_ntt_inverse_roots_0:
    .word 0x7b0a3a4a, 0x031374a8, 0x39991b9b
    .size mlkem_ntt_inverse_roots_0, . - mlkem_ntt_inverse_roots_0
#if defined(MLKEM_DTCM_CONSTANTS) && MLKEM_DTCM_CONSTANTS
    .section .data.mlkem_ntt_inverse_roots_1, "aw", %progbits
#else
    .section .rodata.mlkem_ntt_inverse_roots_1, "a", %progbits
#endif
    .type mlkem_ntt_inverse_roots_1, %object
    .balign 8
mlkem_ntt_inverse_roots_1:
    .word 0x0013afb7, 0x0013afb7, 0x7b0a3a4a, 0xbec9f077, 0x79bb8f1c, 0xd43e715a, 0x031374a8, 0xbec9f077
    .word 0x6e1ee9ee, 0xcf8d92a6, 0xc2b5f201, 0xf12886bb, 0x7b0a3a4a, 0x031374a8, 0x39991b9b, 0x6e1ee9ee
    .word 0x054e5c6f, 0x29c1b606, 0x39991b9b, 0xcf8d92a6, 0x34d48d30, 0x34d48d30, 0x6c6dd02b, 0xae550d26
    .word 0x0013afb7, 0x0013afb7, 0x7b0a3a4a
    .size mlkem_ntt_inverse_roots_1, . - mlkem_ntt_inverse_roots_1
#if defined(MLKEM_DTCM_CONSTANTS) && MLKEM_DTCM_CONSTANTS
    .section .data.mlkem_ntt_inverse_roots_2, "aw", %progbits
#else
    .section .rodata.mlkem_ntt_inverse_roots_2, "a", %progbits
#endif
    .type mlkem_ntt_inverse_roots_2, %object
    .balign 8
mlkem_ntt_inverse_roots_2:
    .word 0x0013afb7, 0x0013afb7, 0xfe00275f, 0x80f61475, 0x7b0a3a4a, 0xb00626e9, 0x26733237, 0xc0dd78cf
    .word 0xba05620c, 0xd2b4b706, 0xe977e316, 0xa1a4cbf0, 0xec3c98e1, 0x7abb7b6d, 0x79bb8f1c, 0xc0dd78cf
    .word 0x1b740ac4, 0x95434998, 0x68330fc4, 0x4a21aea4, 0x52837fbb, 0x997e09ff, 0x6cbc8f09, 0x019d6a0c
    .word 0x17d6c818, 0x9a7df650, 0x409891cd, 0xb98f43c0, 0xbec9f077, 0x79bb8f1c, 0x6981baf2, 0x6ad06620
    .word 0xd43e715a, 0x7c4535c1, 0xb08ff4ed, 0x225fd13f, 0x47494922, 0x42710aff, 0x4284bab7, 0x8a0912ff
    .word 0x61a9b7de, 0x64bd2c86, 0xc2b5f201, 0x997e09ff, 0xf4d9791e, 0x4f34fbed, 0x53be7b32, 0x41faecb3
    .word 0x60475cf9, 0x8e7ee28c, 0x61f876bc, 0xd22ae902, 0x8c304b0e, 0x50e615b0, 0xd6b46847, 0xe78bba2d
    .word 0x031374a8, 0xbec9f077, 0xa2f3771e, 0x71a87ce3, 0x6e1ee9ee, 0x760a9cb9, 0xc253836c, 0x229ae065
    .word 0xce2b37c1, 0xeb77bbb6, 0xac553486, 0x8e1c73f7, 0xcab55483, 0xed5034e8, 0x054e5c6f, 0x225fd13f
    .word 0xc28e9292, 0xfb141226, 0xd6dbc7b6, 0x6646e6db, 0x3b22d5f0, 0xfbb18fe1, 0xcf663337, 0xfc62bd54
    .word 0x691f4c5d, 0x3ec0189c, 0x6f6d951c, 0x6ce3ee78, 0xcf8d92a6, 0xc2b5f201, 0x6932fc14, 0x7ea77cf6
    .word 0xf12886bb, 0x6ff76320, 0xca2b8680, 0x5ef8b1cb, 0xdd3dc02c, 0xd902ffc5, 0x52be8ee1, 0xc1f114d7
    .word 0xe877f6c6, 0xedc65335, 0x6c6dd02b, 0x8e7ee28c, 0x0cc3f0ed, 0xc8a1cc2b, 0x9907ebb3, 0xfe9da51b
    .word 0x5947e6c7, 0x43d365e4, 0x78f6b1f2, 0x9756d1f0, 0xdea01b12, 0x05d82a73, 0xa590cd7a, 0xc9043ac0
    .word 0x7b0a3a4a, 0x031374a8, 0x9f7d93e1, 0xd0dc3dd4, 0x39991b9b, 0xeb9f1b25, 0xa269a91a, 0x68330fc4
    .word 0x10d751e6, 0x0961bd68, 0xa2dfc767, 0x41bfdd8c, 0x7745982f, 0x72f72811, 0xd43e715a, 0x229ae065
    .word 0x0f9c5670, 0x911c38e8, 0x47fa7694, 0x706d816c, 0xac68e43d, 0x53be7b32, 0xfd76595c, 0xa690b9ca
    .word 0x08893086, 0x23ae7c6d, 0x069d079d, 0x556f94f5, 0x6e1ee9ee, 0x054e5c6f, 0x8244bfa2, 0x2dadb78f
    .word 0x29c1b606, 0x5abdf164, 0x2324ae69, 0xd6dbc7b6, 0x23736d46, 0xe98b92cd, 0xa8558345, 0x916af7c6
    .word 0x7dcef015, 0x4d5c82bb, 0xf12886bb, 0xfbb18fe1, 0xef9ecc66, 0xa07d8031, 0x15c33fc0, 0x70cff001
    .word 0x139c07b1, 0x9907ebb3, 0x4ed28d58, 0xd1dc2a24, 0xa00761e5, 0xa3f3636f, 0xca6695a6, 0x01274bbf
    .word 0x39991b9b, 0xcf8d92a6, 0x39856be4, 0x81e2510d, 0x34d48d30, 0xfcd8dba0, 0x4b5caa1a, 0x47fa7694
    .word 0x36c0b619, 0x03623386, 0x25c204c5, 0x34721e9b, 0x87580ceb, 0xe650beb6, 0x29c1b606, 0x5ef8b1cb
    .word 0x87ba7b80, 0x4d83e22a, 0x9257345e, 0x35234c0e, 0x1c9b5683, 0x15c33fc0, 0x67f8009d, 0xf8ecda17
    .word 0xc8530d4e, 0xce03d852, 0xe5021388, 0x4cfa1426, 0x34d48d30, 0x6c6dd02b, 0x871cfdc5, 0x75320fd7
    .word 0xae550d26, 0x1c87a6cc, 0x4fd279a8, 0x9257345e, 0x91a606ec, 0x2610c3a2, 0xe8c6b5a3, 0x4dab4198
    .word 0xf29e9157, 0x5f0c6182, 0xae550d26, 0x43d365e4, 0xb6f1ed64, 0x680bb055, 0xe93cd3f0, 0x95cd179c
    .word 0x41d38d44, 0xe93cd3f0, 0xe68bcddc, 0xb068957e, 0x8da655ab, 0xe9c6a1f4, 0x90575bbe, 0x21fd62aa
    .word 0x0013afb7, 0x0013afb7, 0xfe00275f, 0x80f61475, 0x7b0a3a4a, 0xb00626e9, 0x26733237
    .size mlkem_ntt_inverse_roots_2, . - mlkem_ntt_inverse_roots_2
    .section .text.mlkem_ntt_inverse, "ax", %progbits
    .global mlkem_ntt_inverse
    .type mlkem_ntt_inverse, %function
    .balign 8
mlkem_ntt_inverse:
    push {r3-r11, lr}
    movw r1, #:lower16:mlkem_ntt_inverse_roots_0
    movt r1, #:upper16:mlkem_ntt_inverse_roots_0
    movw r2, #0x8000
    movt r2, #0x0d01
    add lr, r0, #224
    str lr, [sp]
    /* 9 instructions in 5 cycles */
    ldr.w   r3, [r0, #4]                    /*   0 x1 */
    ldr.w   r4, [r0, #0]                    /*   0 x0 */
    usub16  r7, r4, r3                      /*   1 x1_1 */
    ldr.w   r5, [r0, #12]                   /*   1 x3 */
    uadd16  r4, r4, r3                      /*   2 x0 */
    ldr.w   r8, [r0, #8]                    /*   2 x2 */
    usub16  r6, r8, r5                      /*   3 x3_1 */
    uadd16  r5, r8, r5                      /*   4 x2 */
    ldr.w   r3, [r0, #20]                   /*   4 x5 */
    .balign 4
1:
    /* 139 instructions in 71 cycles */
    usub16  r8, r4, r5                      /*   0 x2_2 */
    ldr.w   r9, [r0, #16]                   /*   0 x4 */
    usub16  r10, r9, r3                     /*   1 x5_1 */
    ldr.w   r11, [r0, #28]                  /*   1 x7 */
    uadd16  r12, r9, r3                     /*   2 x4 */
    ldr.w   lr, [r1, #0]                    /*   2 root0 */
    uadd16  r3, r4, r5                      /*   3 x0 */
    ldr.w   r9, [r0, #24]                   /*   3 x6 */
    usub16  r4, r9, r11                     /*   4 x7_1 */
    smulwb  r5, lr, r6                      /*   4 low */
    uadd16  r9, r9, r11                     /*   5 x6 */
    smulwt  r11, lr, r6                     /*   5 high */
    usub16  r6, r12, r9                     /*   6 x6_2 */
    smlabt  r5, r5, r2, r2                  /*   6 low */
    uadd16  r9, r12, r9                     /*   7 x4 */
    smlabt  r12, r11, r2, r2                /*   7 high */
    uadd16  r11, r3, r9                     /*   8 x0 */
    str.w   r11, [r0, #0]                   /*   8 x0 */
    usub16  r11, r3, r9                     /*   9 x4_4 */
    smulwb  r3, lr, r6                      /*   9 low */
    pkhtb   r9, r12, r5, asr #16            /*  10 x3_1 */
    smulwt  r5, lr, r6                      /*  10 high */
    usub16  r12, r7, r9                     /*  11 x3_2 */
    smlabt  r6, r3, r2, r2                  /*  11 low */
    uadd16  r3, r7, r9                      /*  12 x1_1 */
    smlabt  r7, r5, r2, r2                  /*  12 high */
    smulwb  r9, lr, r4                      /*  13 low */
    ldr.w   r5, [r1, #4]                    /*  13 root1 */
    pkhtb   r6, r7, r6, asr #16             /*  14 x6_2 */
    str.w   r11, [r0, #16]                  /*  14 x4_4 */
    uadd16  r7, r8, r6                      /*  15 x2_2 */
    str.w   r7, [r0, #8]                    /*  15 x2_2 */
    usub16  r11, r8, r6                     /*  16 x6_4 */
    smulwt  r7, lr, r4                      /*  16 high */
    str.w   r11, [r0, #24]                  /*  17 x6_4 */
    ldr.w   r6, [r0, #260]                  /*  17 x65 */
    smlabt  r8, r9, r2, r2                  /*  18 low */
    ldr.w   r4, [r0, #256]                  /*  18 x64 */
    usub16  lr, r4, r6                      /*  19 x65_1 */
    smlabt  r11, r7, r2, r2                 /*  19 high */
    uadd16  r9, r4, r6                      /*  20 x64 */
    ldr.w   r7, [r0, #268]                  /*  20 x67 */
    pkhtb   r4, r11, r8, asr #16            /*  21 x7_1 */
    ldr.w   r6, [sp, #0]                    /*  21 last */
    uadd16  r8, r10, r4                     /*  22 x5_1 */
    cmp.w   r0, r6                          /*  22 last */
    usub16  r11, r10, r4                    /*  23 x7_2 */
    smulwb  r6, r5, r8                      /*  23 low */
    smulwt  r4, r5, r8                      /*  24 high */
    ldr.w   r10, [r1, #8]                   /*  24 root2 */
    smlabt  r5, r6, r2, r2                  /*  25 low */
    ldr.w   r8, [r0, #264]                  /*  25 x66 */
    usub16  r6, r8, r7                      /*  26 x67_1 */
    smlabt  r4, r4, r2, r2                  /*  26 high */
    uadd16  r7, r8, r7                      /*  27 x66 */
    smulwb  r8, r10, r11                    /*  27 low */
    pkhtb   r4, r4, r5, asr #16             /*  28 x5_1 */
    smulwt  r5, r10, r11                    /*  28 high */
    usub16  r10, r3, r4                     /*  29 x5_4 */
    smlabt  r11, r8, r2, r2                 /*  29 low */
    uadd16  r8, r3, r4                      /*  30 x1_1 */
    smlabt  r3, r5, r2, r2                  /*  30 high */
    usub16  r4, r9, r7                      /*  31 x66_2 */
    str.w   r8, [r0, #4]                    /*  31 x1_1 */
    pkhtb   r5, r3, r11, asr #16            /*  32 x7_2 */
    str.w   r10, [r0, #20]                  /*  32 x5_4 */
    usub16  r8, r12, r5                     /*  33 x7_4 */
    ldr.w   r3, [r0, #276]                  /*  33 x69 */
    uadd16  r11, r12, r5                    /*  34 x3_2 */
    str.w   r11, [r0, #12]                  /*  34 x3_2 */
    uadd16  r10, r9, r7                     /*  35 x64 */
    ldr.w   r5, [r0, #272]                  /*  35 x68 */
    usub16  r12, r5, r3                     /*  36 x69_1 */
    str.w   r8, [r0, #28]                   /*  36 x7_4 */
    uadd16  r11, r5, r3                     /*  37 x68 */
    ldr.w   r7, [r1, #0]                    /*  37 root0 */
    ldr.w   r9, [r0, #284]                  /*  38 x71 */
    ldr.w   r8, [r0, #280]                  /*  38 x70 */
    usub16  r3, r8, r9                      /*  39 x71_1 */
    smulwb  r5, r7, r6                      /*  39 low */
    uadd16  r8, r8, r9                      /*  40 x70 */
    smulwt  r9, r7, r6                      /*  40 high */
    usub16  r6, r11, r8                     /*  41 x70_2 */
    smlabt  r5, r5, r2, r2                  /*  41 low */
    uadd16  r8, r11, r8                     /*  42 x68 */
    smlabt  r11, r9, r2, r2                 /*  42 high */
    uadd16  r9, r10, r8                     /*  43 x64 */
    str.w   r9, [r0, #256]                  /*  43 x64 */
    usub16  r9, r10, r8                     /*  44 x68_4 */
    smulwb  r8, r7, r6                      /*  44 low */
    pkhtb   r10, r11, r5, asr #16           /*  45 x67_1 */
    smulwt  r5, r7, r6                      /*  45 high */
    usub16  r11, lr, r10                    /*  46 x67_2 */
    smlabt  r6, r8, r2, r2                  /*  46 low */
    uadd16  r8, lr, r10                     /*  47 x65_1 */
    smlabt  r10, r5, r2, r2                 /*  47 high */
    smulwb  lr, r7, r3                      /*  48 low */
    ldr.w   r5, [r1, #4]                    /*  48 root1 */
    pkhtb   r6, r10, r6, asr #16            /*  49 x70_2 */
    str.w   r9, [r0, #272]                  /*  49 x68_4 */
    uadd16  r10, r4, r6                     /*  50 x66_2 */
    str.w   r10, [r0, #264]                 /*  50 x66_2 */
    usub16  r9, r4, r6                      /*  51 x70_4 */
    str.w   r9, [r0, #280]                  /*  51 x70_4 */
    smulwt  r10, r7, r3                     /*  52 high */
    ldr.w   r4, [r0, #36]                   /*  52 x1 */
    smlabt  r6, lr, r2, r2                  /*  53 low */
    ldr.w   r9, [r0, #32]                   /*  53 x0 */
    usub16  r7, r9, r4                      /*  54 x1_1 */
    smlabt  r3, r10, r2, r2                 /*  54 high */
    uadd16  r4, r9, r4                      /*  55 x0 */
    pkhtb   lr, r3, r6, asr #16             /*  56 x71_1 */
    uadd16  r10, r12, lr                    /*  57 x69_1 */
    ldr.w   r9, [r1, #8]                    /*  57 root2 */
    usub16  r3, r12, lr                     /*  58 x71_2 */
    smulwb  r6, r5, r10                     /*  58 low */
    smulwt  r12, r5, r10                    /*  59 high */
    ldr.w   lr, [r0, #44]                   /*  59 x3 */
    smlabt  r10, r6, r2, r2                 /*  60 low */
    ldr.w   r5, [r0, #40]                   /*  60 x2 */
    usub16  r6, r5, lr                      /*  61 x3_1 */
    smlabt  r12, r12, r2, r2                /*  61 high */
    uadd16  r5, r5, lr                      /*  62 x2 */
    smulwb  lr, r9, r3                      /*  62 low */
    smulwt  r3, r9, r3                      /*  63 high */
    pkhtb   r9, r12, r10, asr #16           /*  64 x69_1 */
    smlabt  r10, lr, r2, r2                 /*  64 low */
    usub16  r12, r8, r9                     /*  65 x69_4 */
    smlabt  lr, r3, r2, r2                  /*  65 high */
    uadd16  r3, r8, r9                      /*  66 x65_1 */
    str.w   r3, [r0, #260]                  /*  66 x65_1 */
    pkhtb   r8, lr, r10, asr #16            /*  67 x71_2 */
    str.w   r12, [r0, #276]                 /*  67 x69_4 */
    uadd16  r9, r11, r8                     /*  68 x67_2 */
    str.w   r9, [r0, #268]                  /*  68 x67_2 */
    usub16  r3, r11, r8                     /*  69 x71_4 */
    str.w   r3, [r0, #284]                  /*  69 x71_4 */
    ldr.w   r3, [r0, #52]                   /*  70 x5 */
    addw    r0, r0, #32                     /*  70 */
    bne.w 1b
    sub r0, r0, #256
    movw r1, #:lower16:mlkem_ntt_inverse_roots_1
    movt r1, #:upper16:mlkem_ntt_inverse_roots_1
    movw r2, #0x8000
    movt r2, #0x0d01
    movw r3, #0x8000
    add lr, r0, #28
    str lr, [sp]
    /* 13 instructions in 11 cycles */
    ldr.w   r4, [r0, #32]                   /*   0 x8 */
    ldr.w   r8, [r1, #0]                    /*   1 root0 */
    smulwb  r5, r8, r4                      /*   3 low */
    smulwt  r6, r8, r4                      /*   4 high */
    smlabt  r7, r5, r2, r3                  /*   5 low */
    smlabt  r9, r6, r2, r3                  /*   6 high */
    ldr.w   r10, [r0, #96]                  /*   6 x24 */
    pkhtb   r11, r9, r7, asr #16            /*   8 x8 */
    ldr.w   r12, [r0, #0]                   /*   8 x0 */
    usub16  r7, r12, r11                    /*   9 x8_8 */
    smulwb  r4, r8, r10                     /*   9 low */
    uadd16  r6, r12, r11                    /*  10 x0 */
    smulwt  r5, r8, r10                     /*  10 high */
    .balign 4
1:
    /* 151 instructions in 83 cycles */
    smlabt  lr, r4, r2, r3                  /*   0 low */
    ldr.w   r11, [r0, #160]                 /*   0 x40 */
    smlabt  r5, r5, r2, r3                  /*   1 high */
    smulwb  r9, r8, r11                     /*   2 low */
    ldr.w   r4, [r0, #64]                   /*   2 x16 */
    pkhtb   r5, r5, lr, asr #16             /*   3 x24 */
    smulwt  r11, r8, r11                    /*   3 high */
    smlabt  lr, r9, r2, r3                  /*   4 low */
    ldr.w   r12, [r1, #4]                   /*   4 root1 */
    uadd16  r10, r4, r5                     /*   5 x16 */
    smlabt  r11, r11, r2, r3                /*   5 high */
    usub16  r4, r4, r5                      /*   6 x24_8 */
    smulwb  r5, r12, r10                    /*   6 low */
    pkhtb   r9, r11, lr, asr #16            /*   7 x40 */
    smulwt  r10, r12, r10                   /*   7 high */
    smlabt  r5, r5, r2, r3                  /*   8 low */
    ldr.w   lr, [r1, #8]                    /*   8 root2 */
    smlabt  r10, r10, r2, r3                /*   9 high */
    smulwb  r11, lr, r4                     /*  10 low */
    pkhtb   r10, r10, r5, asr #16           /*  11 x16 */
    smulwt  r5, lr, r4                      /*  11 high */
    usub16  r4, r6, r10                     /*  12 x16_16 */
    smlabt  r11, r11, r2, r3                /*  12 low */
    uadd16  r10, r6, r10                    /*  13 x0 */
    smlabt  r5, r5, r2, r3                  /*  13 high */
    ldr.w   r6, [r0, #224]                  /*  14 x56 */
    str.w   r10, [r0, #0]                   /*  14 x0 */
    pkhtb   r5, r5, r11, asr #16            /*  15 x24_8 */
    str.w   r4, [r0, #64]                   /*  15 x16_16 */
    usub16  r11, r7, r5                     /*  16 x24_16 */
    smulwb  r10, r8, r6                     /*  16 low */
    uadd16  r4, r7, r5                      /*  17 x8_8 */
    str.w   r4, [r0, #32]                   /*  17 x8_8 */
    ldr.w   r5, [r0, #128]                  /*  18 x32 */
    str.w   r11, [r0, #96]                  /*  18 x24_16 */
    smulwt  r7, r8, r6                      /*  19 high */
    smlabt  r11, r10, r2, r3                /*  20 low */
    smlabt  r4, r7, r2, r3                  /*  21 high */
    ldr.w   r6, [r0, #288]                  /*  21 x72 */
    usub16  r10, r5, r9                     /*  22 x40_8 */
    uadd16  r5, r5, r9                      /*  23 x32 */
    smulwb  r7, r8, r6                      /*  23 low */
    pkhtb   r11, r4, r11, asr #16           /*  24 x56 */
    smulwt  r4, r8, r6                      /*  24 high */
    smlabt  r9, r7, r2, r3                  /*  25 low */
    ldr.w   r6, [r0, #192]                  /*  25 x48 */
    uadd16  r7, r6, r11                     /*  26 x48 */
    smlabt  r4, r4, r2, r3                  /*  26 high */
    usub16  r6, r6, r11                     /*  27 x56_8 */
    smulwb  r11, r12, r7                    /*  27 low */
    smulwt  r7, r12, r7                     /*  28 high */
    smlabt  r11, r11, r2, r3                /*  29 low */
    pkhtb   r9, r4, r9, asr #16             /*  30 x72 */
    smlabt  r4, r7, r2, r3                  /*  30 high */
    smulwb  r7, lr, r6                      /*  31 low */
    pkhtb   r11, r4, r11, asr #16           /*  32 x48 */
    smulwt  r4, lr, r6                      /*  32 high */
    uadd16  r6, r5, r11                     /*  33 x32 */
    str.w   r6, [r0, #128]                  /*  33 x32 */
    usub16  r11, r5, r11                    /*  34 x48_16 */
    smlabt  r5, r7, r2, r3                  /*  34 low */
    smlabt  r6, r4, r2, r3                  /*  35 high */
    ldr.w   r4, [r0, #352]                  /*  35 x88 */
    ldr.w   r7, [r0, #256]                  /*  36 x64 */
    str.w   r11, [r0, #192]                 /*  36 x48_16 */
    pkhtb   r11, r6, r5, asr #16            /*  37 x56_8 */
    smulwb  r6, r8, r4                      /*  37 low */
    uadd16  r5, r10, r11                    /*  38 x40_8 */
    str.w   r5, [r0, #160]                  /*  38 x40_8 */
    usub16  r5, r10, r11                    /*  39 x56_16 */
    smulwt  r4, r8, r4                      /*  39 high */
    smlabt  r10, r6, r2, r3                 /*  40 low */
    ldr.w   r11, [r0, #320]                 /*  40 x80 */
    usub16  r6, r7, r9                      /*  41 x72_8 */
    smlabt  r4, r4, r2, r3                  /*  41 high */
    uadd16  r7, r7, r9                      /*  42 x64 */
    ldr.w   r9, [sp, #0]                    /*  42 last */
    pkhtb   r4, r4, r10, asr #16            /*  43 x88 */
    str.w   r5, [r0, #224]                  /*  43 x56_16 */
    uadd16  r10, r11, r4                    /*  44 x80 */
    cmp.w   r0, r9                          /*  44 last */
    usub16  r5, r11, r4                     /*  45 x88_8 */
    smulwb  r4, r12, r10                    /*  45 low */
    smulwt  r9, r12, r10                    /*  46 high */
    ldr.w   r10, [r0, #416]                 /*  46 x104 */
    smlabt  r11, r4, r2, r3                 /*  47 low */
    smlabt  r9, r9, r2, r3                  /*  48 high */
    smulwb  r4, lr, r5                      /*  49 low */
    pkhtb   r11, r9, r11, asr #16           /*  50 x80 */
    smulwt  r5, lr, r5                      /*  50 high */
    uadd16  r9, r7, r11                     /*  51 x64 */
    str.w   r9, [r0, #256]                  /*  51 x64 */
    usub16  r9, r7, r11                     /*  52 x80_16 */
    str.w   r9, [r0, #320]                  /*  52 x80_16 */
    smlabt  r4, r4, r2, r3                  /*  53 low */
    ldr.w   r7, [r0, #384]                  /*  53 x96 */
    smlabt  r5, r5, r2, r3                  /*  54 high */
    smulwb  r11, r8, r10                    /*  55 low */
    ldr.w   r9, [r0, #480]                  /*  55 x120 */
    pkhtb   r4, r5, r4, asr #16             /*  56 x88_8 */
    smulwt  r5, r8, r10                     /*  56 high */
    usub16  r10, r6, r4                     /*  57 x88_16 */
    smlabt  r11, r11, r2, r3                /*  57 low */
    uadd16  r4, r6, r4                      /*  58 x72_8 */
    smlabt  r6, r5, r2, r3                  /*  58 high */
    ldr.w   r5, [r0, #448]                  /*  59 x112 */
    str.w   r4, [r0, #288]                  /*  59 x72_8 */
    pkhtb   r11, r6, r11, asr #16           /*  60 x104 */
    str.w   r10, [r0, #352]                 /*  60 x88_16 */
    usub16  r4, r7, r11                     /*  61 x104_8 */
    smulwb  r6, r8, r9                      /*  61 low */
    smulwt  r9, r8, r9                      /*  62 high */
    ldr.w   r10, [r0, #36]                  /*  62 x8 */
    smlabt  r6, r6, r2, r3                  /*  63 low */
    ldr.w   r8, [r1, #12]                   /*  63 root0 */
    smlabt  r9, r9, r2, r3                  /*  64 high */
    uadd16  r11, r7, r11                    /*  65 x96 */
    smulwb  r7, r8, r10                     /*  65 low */
    smulwt  r10, r8, r10                    /*  66 high */
    pkhtb   r9, r9, r6, asr #16             /*  67 x120 */
    smlabt  r6, r7, r2, r3                  /*  67 low */
    uadd16  r7, r5, r9                      /*  68 x112 */
    smlabt  r10, r10, r2, r3                /*  68 high */
    usub16  r9, r5, r9                      /*  69 x120_8 */
    smulwb  r5, r12, r7                     /*  69 low */
    pkhtb   r6, r10, r6, asr #16            /*  70 x8 */
    smulwt  r10, r12, r7                    /*  70 high */
    smlabt  r5, r5, r2, r3                  /*  71 low */
    ldr.w   r12, [r0, #4]                   /*  71 x0 */
    usub16  r7, r12, r6                     /*  72 x8_8 */
    smlabt  r10, r10, r2, r3                /*  72 high */
    uadd16  r6, r12, r6                     /*  73 x0 */
    smulwb  r12, lr, r9                     /*  73 low */
    pkhtb   r5, r10, r5, asr #16            /*  74 x112 */
    smulwt  r9, lr, r9                      /*  74 high */
    usub16  lr, r11, r5                     /*  75 x112_16 */
    smlabt  r10, r12, r2, r3                /*  75 low */
    uadd16  r11, r11, r5                    /*  76 x96 */
    smlabt  r9, r9, r2, r3                  /*  76 high */
    str.w   r11, [r0, #384]                 /*  77 x96 */
    ldr.w   r12, [r0, #100]                 /*  77 x24 */
    pkhtb   r9, r9, r10, asr #16            /*  78 x120_8 */
    str.w   lr, [r0, #448]                  /*  78 x112_16 */
    uadd16  r11, r4, r9                     /*  79 x104_8 */
    str.w   r11, [r0, #416]                 /*  79 x104_8 */
    usub16  r5, r4, r9                      /*  80 x120_16 */
    str.w   r5, [r0, #480]                  /*  80 x120_16 */
    smulwb  r4, r8, r12                     /*  81 low */
    addw    r0, r0, #4                      /*  81 */
    smulwt  r5, r8, r12                     /*  82 high */
    addw    r1, r1, #12                     /*  82 */
    bne.w 1b
    sub r0, r0, #32
    movw r1, #:lower16:mlkem_ntt_inverse_roots_2
    movt r1, #:upper16:mlkem_ntt_inverse_roots_2
    movw r2, #0x8000
    movt r2, #0x0d01
    movw r3, #0x8000
    add lr, r0, #124
    str lr, [sp]
    /* 4 instructions in 5 cycles */
    ldr.w   r7, [r0, #128]                  /*   0 x32 */
    ldr.w   r6, [r1, #0]                    /*   1 root0 */
    smulwb  r4, r6, r7                      /*   3 low */
    smulwt  r5, r6, r7                      /*   4 high */
    .balign 4
1:
    /* 67 instructions in 39 cycles */
    smlabt  r7, r4, r2, r3                  /*   0 low */
    ldr.w   r8, [r0, #384]                  /*   0 x96 */
    smlabt  r9, r5, r2, r3                  /*   1 high */
    ldr.w   r10, [r0, #0]                   /*   1 x0 */
    smulwb  r11, r6, r8                     /*   2 low */
    ldr.w   r12, [r0, #256]                 /*   2 x64 */
    pkhtb   lr, r9, r7, asr #16             /*   3 x32 */
    smulwt  r4, r6, r8                      /*   3 high */
    usub16  r5, r10, lr                     /*   4 x32_32 */
    smlabt  r7, r11, r2, r3                 /*   4 low */
    uadd16  r9, r10, lr                     /*   5 x0 */
    smlabt  r6, r4, r2, r3                  /*   5 high */
    ldr.w   r8, [r1, #4]                    /*   6 root1 */
    ldr.w   r11, [r1, #8]                   /*   6 root2 */
    pkhtb   r10, r6, r7, asr #16            /*   7 x96 */
    ldr.w   lr, [r1, #12]                   /*   7 root3 */
    uadd16  r4, r12, r10                    /*   8 x64 */
    ldr.w   r6, [sp, #0]                    /*   8 last */
    usub16  r7, r12, r10                    /*   9 x96_32 */
    smulwb  r10, r8, r4                     /*   9 low */
    smulwt  r12, r8, r4                     /*  10 high */
    cmp.w   r0, r6                          /*  10 last */
    smlabt  r4, r10, r2, r3                 /*  11 low */
    ldr.w   r8, [r1, #16]                   /*  11 root4 */
    smlabt  r6, r12, r2, r3                 /*  12 high */
    smulwb  r10, r8, r7                     /*  13 low */
    ldr.w   r12, [r1, #20]                  /*  13 root5 */
    pkhtb   r4, r6, r4, asr #16             /*  14 x64 */
    smulwt  r6, r8, r7                      /*  14 high */
    usub16  r7, r9, r4                      /*  15 x64_64 */
    smlabt  r8, r10, r2, r3                 /*  15 low */
    uadd16  r10, r9, r4                     /*  16 x0 */
    smlabt  r4, r6, r2, r3                  /*  16 high */
    smulwb  r9, r11, r10                    /*  17 low */
    ldr.w   r6, [r1, #24]                   /*  17 root6 */
    pkhtb   r4, r4, r8, asr #16             /*  18 x96_32 */
    smulwt  r8, r11, r10                    /*  18 high */
    usub16  r10, r5, r4                     /*  19 x96_64 */
    smlabt  r11, r9, r2, r3                 /*  19 low */
    uadd16  r9, r5, r4                      /*  20 x32_32 */
    smlabt  r4, r8, r2, r3                  /*  20 high */
    smulwb  r5, lr, r7                      /*  21 low */
    smulwt  r8, lr, r7                      /*  22 high */
    smlabt  r7, r5, r2, r3                  /*  23 low */
    smlabt  lr, r8, r2, r3                  /*  24 high */
    smulwb  r5, r12, r9                     /*  25 low */
    smulwt  r8, r12, r9                     /*  26 high */
    smlabt  r9, r5, r2, r3                  /*  27 low */
    smlabt  r12, r8, r2, r3                 /*  28 high */
    pkhtb   r5, r4, r11, asr #16            /*  29 x0 */
    str.w   r5, [r0, #0]                    /*  29 x0 */
    pkhtb   r8, lr, r7, asr #16             /*  30 x64_64 */
    str.w   r8, [r0, #256]                  /*  30 x64_64 */
    pkhtb   r4, r12, r9, asr #16            /*  31 x32_32 */
    smulwb  r11, r6, r10                    /*  31 low */
    smulwt  r5, r6, r10                     /*  32 high */
    ldr.w   r7, [r0, #132]                  /*  32 x32 */
    smlabt  lr, r11, r2, r3                 /*  33 low */
    ldr.w   r6, [r1, #28]                   /*  33 root0 */
    smlabt  r8, r5, r2, r3                  /*  34 high */
    str.w   r4, [r0, #128]                  /*  35 x32_32 */
    pkhtb   r9, r8, lr, asr #16             /*  36 x96_64 */
    str.w   r9, [r0, #384]                  /*  36 x96_64 */
    smulwb  r4, r6, r7                      /*  37 low */
    addw    r0, r0, #4                      /*  37 */
    smulwt  r5, r6, r7                      /*  38 high */
    addw    r1, r1, #28                     /*  38 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_ntt_inverse, . - mlkem_ntt_inverse

#endif
/* Digest of the source and of the text above: ffe8d727335f82b3 */
