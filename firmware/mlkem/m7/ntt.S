/* Generated from tools/kernels/sources/ntt.py, which is the text to read and edit, by
 * `python -m tools.kernels ntt`. Comments give the expected cycle and the source's names. */
#if defined(MLKEM_ASM) && MLKEM_ASM

    .syntax unified
    .thumb

#include "../config.h"
#if MLKEM_DTCM_CONSTANTS
    .section .data.mlkem_ntt_forward_roots_0, "aw", %progbits
#else
    .section .rodata.mlkem_ntt_forward_roots_0, "a", %progbits
#endif
    .type mlkem_ntt_forward_roots_0, %object
    .balign 8
mlkem_ntt_forward_roots_0:
    .word 0x84f5c5b6, 0xc666e465, 0xcb2b72d0, 0x30726d5a, 0xfcec8b58, 0x91e11612, 0x41360f89
    .size mlkem_ntt_forward_roots_0, . - mlkem_ntt_forward_roots_0
#if MLKEM_DTCM_CONSTANTS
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
    .size mlkem_ntt_forward_roots_1, . - mlkem_ntt_forward_roots_1
#if MLKEM_DTCM_CONSTANTS
    .section .data.mlkem_ntt_forward_roots_2, "aw", %progbits
#else
    .section .rodata.mlkem_ntt_forward_roots_2, "a", %progbits
#endif
    .type mlkem_ntt_forward_roots_2, %object
    .balign 8
mlkem_ntt_forward_roots_2:
    .word 0x16395e0c, 0x014eab2e, 0xd4522111, 0x19743224, 0x2cd52aae, 0xcbb540d4, 0xfa27d58d, 0x7de29fcc
    .word 0x379942fb, 0x87094e0e, 0xaff27732, 0x54970813, 0x5c0c9c91, 0x6c5a2074, 0xccb52d24, 0xb12d72a8
    .word 0xfc4f0d9c, 0x11eaedee, 0xaf19ea50, 0x3a22e99f, 0xa5cbdca0, 0x9e078944, 0xe7da790a, 0xea8b7f1e
    .word 0x31fc27ae, 0x82f5ed15, 0x7ef63bd4, 0x9807ff63, 0xd6795921, 0x8992f4b2, 0xc13fe764, 0x8e08c440
    .word 0x4935720b, 0x3099ccc9, 0x7059d1b5, 0xcea1560d, 0xdc518393, 0x483585bb, 0xb17c3186, 0x0289a6a4
    .word 0xbb67bcf1, 0xb7a31ad7, 0x658209b0, 0x385e2025, 0xb3b7194d, 0x934370f7, 0x149bf401, 0x314afa3c
    .word 0xb254be68, 0x79cf3ed4, 0xb0b7545c, 0x6e59f914, 0x9ca52e5f, 0xf79e2ee9, 0x3e0eeb29, 0x1cd665a9
    .word 0xc4049d2f, 0x22c23fd4, 0xa0b88f57, 0x7e801d88, 0x6e95083a, 0x51bea291, 0x1887f58b, 0xdc8c92ba
    .word 0xd53e5daa, 0x3a369957, 0x75f6ed01, 0xa169bcca, 0x2b2410eb, 0xb8b6b6de, 0xbda2a4b8, 0xc77a806c
    .word 0xcb8de165, 0xd7a0a4e0, 0x53f98a58, 0xc93f49e7, 0x1efd9db9, 0x4ee63d0f, 0x71e38c09, 0x57e58be2
    .word 0xa555be54, 0x31d4c83f, 0xd565bd19, 0x442224c2, 0xbe402274, 0x846bf7b2, 0x5d33e851, 0xef28ae1a
    .word 0x901c4c98, 0x4f214c35, 0x5e5b3410, 0xa24249ac, 0xe1b38fba, 0x45fa9df4, 0x440e750b, 0xa5a47d31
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
    .balign 4
1:
    /* 110 instructions in 64 cycles */
    ldr.w   r3, [sp, #0]                    /*   0 last */
    ldr.w   r4, [r0, #256]                  /*   1 x64 */
    cmp.w   r0, r3                          /*   2 last */
    ldr.w   r5, [r1, #0]                    /*   2 root0 */
    ldr.w   r6, [r0, #0]                    /*   3 x0 */
    smulwb  r7, r5, r4                      /*   4 low */
    ldr.w   r8, [r0, #384]                  /*   4 x96 */
    smulwt  r9, r5, r4                      /*   5 high */
    ldr.w   r10, [r0, #128]                 /*   5 x32 */
    smlabt  r11, r7, r2, r2                 /*   6 low */
    ldr.w   r12, [r0, #320]                 /*   6 x80 */
    smlabt  lr, r9, r2, r2                  /*   7 high */
    ldr.w   r3, [r0, #64]                   /*   7 x16 */
    smulwb  r4, r5, r8                      /*   8 low */
    ldr.w   r7, [r0, #448]                  /*   8 x112 */
    smulwt  r9, r5, r8                      /*   9 high */
    ldr.w   r8, [r0, #192]                  /*   9 x48 */
    pkhtb   r11, lr, r11, asr #16           /*  10 x64 */
    smlabt  lr, r4, r2, r2                  /*  10 low */
    usub16  r4, r6, r11                     /*  11 x64_64 */
    smlabt  r9, r9, r2, r2                  /*  11 high */
    uadd16  r6, r6, r11                     /*  12 x0 */
    smulwb  r11, r5, r7                     /*  12 low */
    smulwt  r7, r5, r7                      /*  13 high */
    pkhtb   r9, r9, lr, asr #16             /*  14 x96 */
    smlabt  lr, r11, r2, r2                 /*  14 low */
    usub16  r11, r10, r9                    /*  15 x96_64 */
    smlabt  r7, r7, r2, r2                  /*  15 high */
    uadd16  r9, r10, r9                     /*  16 x32 */
    smulwb  r10, r5, r12                    /*  16 low */
    smulwt  r5, r5, r12                     /*  17 high */
    ldr.w   r12, [r1, #4]                   /*  17 root1 */
    pkhtb   r7, r7, lr, asr #16             /*  18 x112 */
    smlabt  lr, r10, r2, r2                 /*  18 low */
    uadd16  r10, r8, r7                     /*  19 x48 */
    smlabt  r5, r5, r2, r2                  /*  19 high */
    usub16  r7, r8, r7                      /*  20 x112_64 */
    smulwb  r8, r12, r10                    /*  20 low */
    smulwt  r10, r12, r10                   /*  21 high */
    pkhtb   r5, r5, lr, asr #16             /*  22 x80 */
    smlabt  lr, r8, r2, r2                  /*  22 low */
    usub16  r8, r3, r5                      /*  23 x80_64 */
    smlabt  r10, r10, r2, r2                /*  23 high */
    uadd16  r3, r3, r5                      /*  24 x16 */
    smulwb  r5, r12, r9                     /*  24 low */
    smulwt  r9, r12, r9                     /*  25 high */
    ldr.w   r12, [r1, #8]                   /*  25 root2 */
    pkhtb   r10, r10, lr, asr #16           /*  26 x48 */
    smlabt  lr, r5, r2, r2                  /*  26 low */
    uadd16  r5, r3, r10                     /*  27 x16 */
    smlabt  r9, r9, r2, r2                  /*  27 high */
    usub16  r3, r3, r10                     /*  28 x48_32 */
    smulwb  r10, r12, r5                    /*  28 low */
    smulwt  r5, r12, r5                     /*  29 high */
    ldr.w   r12, [r1, #12]                  /*  29 root3 */
    pkhtb   r9, r9, lr, asr #16             /*  30 x32 */
    smlabt  lr, r10, r2, r2                 /*  30 low */
    usub16  r10, r6, r9                     /*  31 x32_32 */
    smlabt  r5, r5, r2, r2                  /*  31 high */
    uadd16  r6, r6, r9                      /*  32 x0 */
    smulwb  r9, r12, r3                     /*  32 low */
    smulwt  r3, r12, r3                     /*  33 high */
    ldr.w   r12, [r1, #16]                  /*  33 root4 */
    pkhtb   r5, r5, lr, asr #16             /*  34 x16 */
    smlabt  lr, r9, r2, r2                  /*  34 low */
    uadd16  r9, r6, r5                      /*  35 x0 */
    str.w   r9, [r0, #0]                    /*  35 x0 */
    usub16  r9, r6, r5                      /*  36 x16_16 */
    smlabt  r5, r3, r2, r2                  /*  36 high */
    str.w   r9, [r0, #64]                   /*  37 x16_16 */
    ldr.w   r6, [r1, #20]                   /*  37 root5 */
    smulwb  r3, r12, r11                    /*  38 low */
    ldr.w   r9, [r1, #24]                   /*  38 root6 */
    pkhtb   r5, r5, lr, asr #16             /*  39 x48_32 */
    smulwt  lr, r12, r11                    /*  39 high */
    uadd16  r11, r10, r5                    /*  40 x32_32 */
    str.w   r11, [r0, #128]                 /*  40 x32_32 */
    usub16  r11, r10, r5                    /*  41 x48_16 */
    str.w   r11, [r0, #192]                 /*  41 x48_16 */
    smulwb  r5, r12, r7                     /*  42 low */
    smulwt  r10, r12, r7                    /*  43 high */
    smlabt  r11, r5, r2, r2                 /*  44 low */
    smlabt  r7, r10, r2, r2                 /*  45 high */
    smlabt  r12, r3, r2, r2                 /*  46 low */
    smlabt  r5, lr, r2, r2                  /*  47 high */
    pkhtb   r10, r7, r11, asr #16           /*  48 x112_64 */
    uadd16  r3, r8, r10                     /*  49 x80_64 */
    pkhtb   lr, r5, r12, asr #16            /*  50 x96_64 */
    smulwb  r7, r6, r3                      /*  50 low */
    usub16  r11, r4, lr                     /*  51 x96_32 */
    smulwt  r5, r6, r3                      /*  51 high */
    usub16  r12, r8, r10                    /*  52 x112_32 */
    smlabt  r3, r7, r2, r2                  /*  52 low */
    smlabt  r6, r5, r2, r2                  /*  53 high */
    smulwb  r8, r9, r12                     /*  54 low */
    smulwt  r10, r9, r12                    /*  55 high */
    uadd16  r7, r4, lr                      /*  56 x64_64 */
    smlabt  r5, r8, r2, r2                  /*  56 low */
    pkhtb   r9, r6, r3, asr #16             /*  57 x80_64 */
    smlabt  r12, r10, r2, r2                /*  57 high */
    usub16  r4, r7, r9                      /*  58 x80_16 */
    uadd16  lr, r7, r9                      /*  59 x64_64 */
    pkhtb   r8, r12, r5, asr #16            /*  60 x112_32 */
    str.w   lr, [r0, #256]                  /*  60 x64_64 */
    usub16  r3, r11, r8                     /*  61 x112_16 */
    str.w   r4, [r0, #320]                  /*  61 x80_16 */
    uadd16  r6, r11, r8                     /*  62 x96_32 */
    str.w   r6, [r0, #384]                  /*  62 x96_32 */
    str.w   r3, [r0, #448]                  /*  63 x112_16 */
    addw    r0, r0, #4                      /*  63 */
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
    /* 151 instructions in 88 cycles */
    ldr.w   r4, [sp, #0]                    /*   0 last */
    cmp.w   r0, r4                          /*   1 last */
    ldr.w   r5, [r1, #0]                    /*   1 root0 */
    ldr.w   r6, [r0, #48]                   /*   2 x12 */
    ldr.w   r7, [r1, #4]                    /*   2 root1 */
    ldr.w   r8, [r0, #32]                   /*   3 x8 */
    smulwb  r9, r5, r6                      /*   4 low */
    ldr.w   r10, [r0, #0]                   /*   4 x0 */
    smulwt  r11, r5, r6                     /*   5 high */
    ldr.w   r12, [r0, #16]                  /*   5 x4 */
    smlabt  lr, r9, r2, r3                  /*   6 low */
    ldr.w   r4, [r1, #8]                    /*   6 root2 */
    smlabt  r6, r11, r2, r3                 /*   7 high */
    smulwb  r9, r5, r8                      /*   8 low */
    smulwt  r11, r5, r8                     /*   9 high */
    pkhtb   r8, r6, lr, asr #16             /*  10 x12 */
    smlabt  r6, r9, r2, r3                  /*  10 low */
    uadd16  lr, r12, r8                     /*  11 x4 */
    smlabt  r9, r11, r2, r3                 /*  11 high */
    smulwb  r11, r7, lr                     /*  12 low */
    usub16  r8, r12, r8                     /*  13 x12_8 */
    smulwt  r12, r7, lr                     /*  13 high */
    pkhtb   lr, r9, r6, asr #16             /*  14 x8 */
    smlabt  r6, r11, r2, r3                 /*  14 low */
    uadd16  r9, r10, lr                     /*  15 x0 */
    smlabt  r11, r12, r2, r3                /*  15 high */
    smulwb  r12, r4, r8                     /*  16 low */
    smulwt  r8, r4, r8                      /*  17 high */
    pkhtb   r6, r11, r6, asr #16            /*  18 x4 */
    smlabt  r11, r12, r2, r3                /*  18 low */
    uadd16  r12, r9, r6                     /*  19 x0 */
    str.w   r12, [r0, #0]                   /*  19 x0 */
    smlabt  r12, r8, r2, r3                 /*  20 high */
    ldr.w   r8, [r0, #36]                   /*  20 x9 */
    usub16  r6, r9, r6                      /*  21 x4_4 */
    str.w   r6, [r0, #16]                   /*  21 x4_4 */
    usub16  r9, r10, lr                     /*  22 x8_8 */
    smulwb  r6, r5, r8                      /*  22 low */
    pkhtb   r10, r12, r11, asr #16          /*  23 x12_8 */
    smulwt  lr, r5, r8                      /*  23 high */
    usub16  r11, r9, r10                    /*  24 x12_4 */
    smlabt  r12, r6, r2, r3                 /*  24 low */
    uadd16  r8, r9, r10                     /*  25 x8_8 */
    smlabt  r6, lr, r2, r3                  /*  25 high */
    str.w   r8, [r0, #32]                   /*  26 x8_8 */
    ldr.w   r9, [r0, #52]                   /*  26 x13 */
    str.w   r11, [r0, #48]                  /*  27 x12_4 */
    ldr.w   r10, [r0, #4]                   /*  27 x1 */
    pkhtb   lr, r6, r12, asr #16            /*  28 x9 */
    smulwb  r8, r5, r9                      /*  28 low */
    usub16  r11, r10, lr                    /*  29 x9_8 */
    smulwt  r6, r5, r9                      /*  29 high */
    smlabt  r12, r8, r2, r3                 /*  30 low */
    ldr.w   r9, [r0, #40]                   /*  30 x10 */
    smlabt  r8, r6, r2, r3                  /*  31 high */
    uadd16  r6, r10, lr                     /*  32 x1 */
    smulwb  r10, r5, r9                     /*  32 low */
    smulwt  lr, r5, r9                      /*  33 high */
    ldr.w   r9, [r0, #20]                   /*  33 x5 */
    pkhtb   r8, r8, r12, asr #16            /*  34 x13 */
    smlabt  r12, r10, r2, r3                /*  34 low */
    uadd16  r10, r9, r8                     /*  35 x5 */
    smlabt  lr, lr, r2, r3                  /*  35 high */
    usub16  r8, r9, r8                      /*  36 x13_8 */
    smulwb  r9, r7, r10                     /*  36 low */
    smulwt  r10, r7, r10                    /*  37 high */
    smlabt  r9, r9, r2, r3                  /*  38 low */
    smlabt  r10, r10, r2, r3                /*  39 high */
    pkhtb   r12, lr, r12, asr #16           /*  40 x10 */
    smulwb  lr, r4, r8                      /*  40 low */
    smulwt  r8, r4, r8                      /*  41 high */
    pkhtb   r9, r10, r9, asr #16            /*  42 x5 */
    smlabt  r10, lr, r2, r3                 /*  42 low */
    uadd16  lr, r6, r9                      /*  43 x1 */
    smlabt  r8, r8, r2, r3                  /*  43 high */
    str.w   lr, [r0, #4]                    /*  44 x1 */
    ldr.w   lr, [r0, #56]                   /*  44 x14 */
    usub16  r6, r6, r9                      /*  45 x5_4 */
    str.w   r6, [r0, #20]                   /*  45 x5_4 */
    pkhtb   r9, r8, r10, asr #16            /*  46 x13_8 */
    smulwb  r6, r5, lr                      /*  46 low */
    uadd16  r8, r11, r9                     /*  47 x9_8 */
    str.w   r8, [r0, #36]                   /*  47 x9_8 */
    usub16  r10, r11, r9                    /*  48 x13_4 */
    str.w   r10, [r0, #52]                  /*  48 x13_4 */
    smulwt  r8, r5, lr                      /*  49 high */
    ldr.w   r9, [r0, #8]                    /*  49 x2 */
    smlabt  r11, r6, r2, r3                 /*  50 low */
    ldr.w   r10, [r0, #44]                  /*  50 x11 */
    usub16  lr, r9, r12                     /*  51 x10_8 */
    smlabt  r6, r8, r2, r3                  /*  51 high */
    uadd16  r8, r9, r12                     /*  52 x2 */
    smulwb  r9, r5, r10                     /*  52 low */
    smulwt  r12, r5, r10                    /*  53 high */
    ldr.w   r10, [r0, #24]                  /*  53 x6 */
    pkhtb   r6, r6, r11, asr #16            /*  54 x14 */
    smlabt  r11, r9, r2, r3                 /*  54 low */
    uadd16  r9, r10, r6                     /*  55 x6 */
    smlabt  r12, r12, r2, r3                /*  55 high */
    usub16  r6, r10, r6                     /*  56 x14_8 */
    smulwb  r10, r7, r9                     /*  56 low */
    smulwt  r9, r7, r9                      /*  57 high */
    smlabt  r10, r10, r2, r3                /*  58 low */
    smlabt  r9, r9, r2, r3                  /*  59 high */
    pkhtb   r11, r12, r11, asr #16          /*  60 x11 */
    smulwb  r12, r4, r6                     /*  60 low */
    smulwt  r6, r4, r6                      /*  61 high */
    pkhtb   r9, r9, r10, asr #16            /*  62 x6 */
    smlabt  r10, r12, r2, r3                /*  62 low */
    uadd16  r12, r8, r9                     /*  63 x2 */
    smlabt  r6, r6, r2, r3                  /*  63 high */
    str.w   r12, [r0, #8]                   /*  64 x2 */
    ldr.w   r12, [r0, #60]                  /*  64 x15 */
    usub16  r8, r8, r9                      /*  65 x6_4 */
    str.w   r8, [r0, #24]                   /*  65 x6_4 */
    pkhtb   r9, r6, r10, asr #16            /*  66 x14_8 */
    smulwb  r8, r5, r12                     /*  66 low */
    usub16  r6, lr, r9                      /*  67 x14_4 */
    smulwt  r10, r5, r12                    /*  67 high */
    uadd16  r5, lr, r9                      /*  68 x10_8 */
    smlabt  r12, r8, r2, r3                 /*  68 low */
    smlabt  r9, r10, r2, r3                 /*  69 high */
    ldr.w   lr, [r0, #12]                   /*  69 x3 */
    str.w   r5, [r0, #40]                   /*  70 x10_8 */
    ldr.w   r8, [r0, #28]                   /*  70 x7 */
    usub16  r10, lr, r11                    /*  71 x11_8 */
    pkhtb   r5, r9, r12, asr #16            /*  72 x15 */
    uadd16  r9, r8, r5                      /*  73 x7 */
    str.w   r6, [r0, #56]                   /*  73 x14_4 */
    uadd16  r12, lr, r11                    /*  74 x3 */
    smulwb  r6, r7, r9                      /*  74 low */
    usub16  r11, r8, r5                     /*  75 x15_8 */
    smulwt  lr, r7, r9                      /*  75 high */
    smlabt  r5, r6, r2, r3                  /*  76 low */
    smlabt  r8, lr, r2, r3                  /*  77 high */
    smulwb  r7, r4, r11                     /*  78 low */
    smulwt  r9, r4, r11                     /*  79 high */
    smlabt  r6, r7, r2, r3                  /*  80 low */
    pkhtb   lr, r8, r5, asr #16             /*  81 x7 */
    smlabt  r4, r9, r2, r3                  /*  81 high */
    uadd16  r11, r12, lr                    /*  82 x3 */
    str.w   r11, [r0, #12]                  /*  82 x3 */
    usub16  r7, r12, lr                     /*  83 x7_4 */
    pkhtb   r5, r4, r6, asr #16             /*  84 x15_8 */
    str.w   r7, [r0, #28]                   /*  84 x7_4 */
    uadd16  r8, r10, r5                     /*  85 x11_8 */
    str.w   r8, [r0, #44]                   /*  85 x11_8 */
    usub16  r9, r10, r5                     /*  86 x15_4 */
    str.w   r9, [r0, #60]                   /*  86 x15_4 */
    addw    r0, r0, #64                     /*  87 */
    addw    r1, r1, #12                     /*  87 */
    bne.w 1b
    sub r0, r0, #512
    movw r1, #:lower16:mlkem_ntt_forward_roots_2
    movt r1, #:upper16:mlkem_ntt_forward_roots_2
    movw r2, #0x8000
    movt r2, #0x0d01
    movw r3, #0x8000
    add lr, r0, #480
    str lr, [sp]
    .balign 4
1:
    /* 82 instructions in 49 cycles */
    ldr.w   r4, [r1, #0]                    /*   0 root0 */
    ldr.w   r5, [r0, #12]                   /*   0 x3 */
    ldr.w   r6, [r0, #8]                    /*   1 x2 */
    ldr.w   r7, [r0, #4]                    /*   1 x1 */
    smulwb  r8, r4, r5                      /*   2 low */
    ldr.w   r9, [sp, #0]                    /*   2 last */
    smulwb  r10, r4, r6                     /*   3 low */
    cmp.w   r0, r9                          /*   3 last */
    smulwt  r11, r4, r6                     /*   4 high */
    ldr.w   r12, [r0, #0]                   /*   4 x0 */
    smlabt  lr, r10, r2, r3                 /*   5 low */
    ldr.w   r9, [r1, #4]                    /*   5 root1 */
    smlabt  r6, r11, r2, r3                 /*   6 high */
    smulwt  r10, r4, r5                     /*   7 high */
    smlabt  r11, r8, r2, r3                 /*   8 low */
    pkhtb   r4, r6, lr, asr #16             /*   9 x2 */
    smlabt  r5, r10, r2, r3                 /*   9 high */
    usub16  r8, r12, r4                     /*  10 x2_2 */
    ldr.w   r6, [r0, #24]                   /*  10 x6 */
    uadd16  lr, r12, r4                     /*  11 x0 */
    ldr.w   r10, [r1, #12]                  /*  11 root3 */
    pkhtb   r4, r5, r11, asr #16            /*  12 x3 */
    uadd16  r12, r7, r4                     /*  13 x1 */
    smulwb  r5, r10, r6                     /*  13 low */
    usub16  r11, r7, r4                     /*  14 x3_2 */
    smulwb  r4, r9, r12                     /*  14 low */
    smulwt  r7, r9, r12                     /*  15 high */
    ldr.w   r9, [r1, #8]                    /*  15 root2 */
    smlabt  r12, r4, r2, r3                 /*  16 low */
    ldr.w   r4, [r0, #16]                   /*  16 x4 */
    smlabt  r7, r7, r2, r3                  /*  17 high */
    smulwt  r6, r10, r6                     /*  18 high */
    smlabt  r5, r5, r2, r3                  /*  19 low */
    pkhtb   r7, r7, r12, asr #16            /*  20 x1 */
    smlabt  r12, r6, r2, r3                 /*  20 high */
    uadd16  r6, lr, r7                      /*  21 x0 */
    str.w   r6, [r0, #0]                    /*  21 x0 */
    usub16  r6, lr, r7                      /*  22 x1_1 */
    smulwb  r7, r9, r11                     /*  22 low */
    pkhtb   lr, r12, r5, asr #16            /*  23 x6 */
    smulwt  r5, r9, r11                     /*  23 high */
    smlabt  r12, r7, r2, r3                 /*  24 low */
    ldr.w   r9, [r0, #28]                   /*  24 x7 */
    smlabt  r11, r5, r2, r3                 /*  25 high */
    ldr.w   r7, [r0, #20]                   /*  25 x5 */
    str.w   r6, [r0, #4]                    /*  26 x1_1 */
    smulwb  r5, r10, r9                     /*  27 low */
    ldr.w   r6, [r1, #16]                   /*  27 root4 */
    pkhtb   r11, r11, r12, asr #16          /*  28 x3_2 */
    smulwt  r12, r10, r9                    /*  28 high */
    usub16  r9, r8, r11                     /*  29 x3_1 */
    smlabt  r10, r5, r2, r3                 /*  29 low */
    uadd16  r5, r8, r11                     /*  30 x2_2 */
    smlabt  r8, r12, r2, r3                 /*  30 high */
    usub16  r11, r4, lr                     /*  31 x6_2 */
    str.w   r5, [r0, #8]                    /*  31 x2_2 */
    str.w   r9, [r0, #12]                   /*  32 x3_1 */
    pkhtb   r12, r8, r10, asr #16           /*  33 x7 */
    uadd16  r5, r7, r12                     /*  34 x5 */
    ldr.w   r9, [r1, #20]                   /*  34 root5 */
    uadd16  r8, r4, lr                      /*  35 x4 */
    smulwb  r10, r6, r5                     /*  35 low */
    usub16  r4, r7, r12                     /*  36 x7_2 */
    smulwt  lr, r6, r5                      /*  36 high */
    smlabt  r7, r10, r2, r3                 /*  37 low */
    smlabt  r12, lr, r2, r3                 /*  38 high */
    smulwb  r5, r9, r4                      /*  39 low */
    smulwt  r6, r9, r4                      /*  40 high */
    smlabt  r10, r5, r2, r3                 /*  41 low */
    pkhtb   lr, r12, r7, asr #16            /*  42 x5 */
    smlabt  r4, r6, r2, r3                  /*  42 high */
    uadd16  r9, r8, lr                      /*  43 x4 */
    str.w   r9, [r0, #16]                   /*  43 x4 */
    usub16  r5, r8, lr                      /*  44 x5_1 */
    pkhtb   r7, r4, r10, asr #16            /*  45 x7_2 */
    str.w   r5, [r0, #20]                   /*  45 x5_1 */
    uadd16  r12, r11, r7                    /*  46 x6_2 */
    str.w   r12, [r0, #24]                  /*  46 x6_2 */
    usub16  r6, r11, r7                     /*  47 x7_1 */
    str.w   r6, [r0, #28]                   /*  47 x7_1 */
    addw    r0, r0, #32                     /*  48 */
    addw    r1, r1, #24                     /*  48 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_ntt_forward, . - mlkem_ntt_forward

#if MLKEM_DTCM_CONSTANTS
    .section .data.mlkem_ntt_inverse_roots_0, "aw", %progbits
#else
    .section .rodata.mlkem_ntt_inverse_roots_0, "a", %progbits
#endif
    .type mlkem_ntt_inverse_roots_0, %object
    .balign 8
mlkem_ntt_inverse_roots_0:
    .word 0x7b0a3a4a, 0x031374a8, 0x39991b9b
    .size mlkem_ntt_inverse_roots_0, . - mlkem_ntt_inverse_roots_0
#if MLKEM_DTCM_CONSTANTS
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
    .size mlkem_ntt_inverse_roots_1, . - mlkem_ntt_inverse_roots_1
#if MLKEM_DTCM_CONSTANTS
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
    add lr, r0, #480
    str lr, [sp]
    .balign 4
1:
    /* 71 instructions in 43 cycles */
    ldr.w   r3, [r0, #4]                    /*   0 x1 */
    ldr.w   r4, [r0, #0]                    /*   0 x0 */
    usub16  r5, r4, r3                      /*   1 x1_1 */
    ldr.w   r6, [r0, #12]                   /*   1 x3 */
    uadd16  r7, r4, r3                      /*   2 x0 */
    ldr.w   r8, [r0, #8]                    /*   2 x2 */
    usub16  r9, r8, r6                      /*   3 x3_1 */
    ldr.w   r10, [r0, #20]                  /*   3 x5 */
    uadd16  r11, r8, r6                     /*   4 x2 */
    ldr.w   r12, [r0, #16]                  /*   4 x4 */
    usub16  lr, r12, r10                    /*   5 x5_1 */
    ldr.w   r3, [r0, #28]                   /*   5 x7 */
    uadd16  r4, r12, r10                    /*   6 x4 */
    ldr.w   r6, [r0, #24]                   /*   6 x6 */
    usub16  r8, r6, r3                      /*   7 x7_1 */
    ldr.w   r10, [sp, #0]                   /*   7 last */
    uadd16  r12, r6, r3                     /*   8 x6 */
    ldr.w   r3, [r1, #0]                    /*   8 root0 */
    usub16  r6, r4, r12                     /*   9 x6_2 */
    cmp.w   r0, r10                         /*   9 last */
    uadd16  r10, r4, r12                    /*  10 x4 */
    smulwb  r4, r3, r6                      /*  10 low */
    usub16  r12, r7, r11                    /*  11 x2_2 */
    smulwt  r6, r3, r6                      /*  11 high */
    uadd16  r7, r7, r11                     /*  12 x0 */
    smlabt  r11, r4, r2, r2                 /*  12 low */
    usub16  r4, r7, r10                     /*  13 x4_4 */
    smlabt  r6, r6, r2, r2                  /*  13 high */
    uadd16  r7, r7, r10                     /*  14 x0 */
    str.w   r7, [r0, #0]                    /*  14 x0 */
    str.w   r4, [r0, #16]                   /*  15 x4_4 */
    ldr.w   r10, [r1, #4]                   /*  15 root1 */
    pkhtb   r7, r6, r11, asr #16            /*  16 x6_2 */
    smulwb  r4, r3, r9                      /*  16 low */
    uadd16  r6, r12, r7                     /*  17 x2_2 */
    str.w   r6, [r0, #8]                    /*  17 x2_2 */
    usub16  r11, r12, r7                    /*  18 x6_4 */
    smulwt  r6, r3, r9                      /*  18 high */
    smlabt  r7, r4, r2, r2                  /*  19 low */
    ldr.w   r12, [r1, #8]                   /*  19 root2 */
    smlabt  r9, r6, r2, r2                  /*  20 high */
    smulwb  r4, r3, r8                      /*  21 low */
    smulwt  r6, r3, r8                      /*  22 high */
    pkhtb   r3, r9, r7, asr #16             /*  23 x3_1 */
    smlabt  r8, r4, r2, r2                  /*  23 low */
    usub16  r7, r5, r3                      /*  24 x3_2 */
    smlabt  r9, r6, r2, r2                  /*  24 high */
    str.w   r11, [r0, #24]                  /*  25 x6_4 */
    pkhtb   r4, r9, r8, asr #16             /*  27 x7_1 */
    uadd16  r6, lr, r4                      /*  28 x5_1 */
    smulwb  r11, r10, r6                    /*  29 low */
    uadd16  r8, r5, r3                      /*  30 x1_1 */
    smulwt  r9, r10, r6                     /*  30 high */
    usub16  r3, lr, r4                      /*  31 x7_2 */
    smlabt  r5, r11, r2, r2                 /*  31 low */
    smlabt  r6, r9, r2, r2                  /*  32 high */
    smulwb  r10, r12, r3                    /*  33 low */
    smulwt  r4, r12, r3                     /*  34 high */
    smlabt  lr, r10, r2, r2                 /*  35 low */
    pkhtb   r11, r6, r5, asr #16            /*  36 x5_1 */
    smlabt  r9, r4, r2, r2                  /*  36 high */
    usub16  r3, r8, r11                     /*  37 x5_4 */
    uadd16  r12, r8, r11                    /*  38 x1_1 */
    pkhtb   r10, r9, lr, asr #16            /*  39 x7_2 */
    str.w   r12, [r0, #4]                   /*  39 x1_1 */
    usub16  r5, r7, r10                     /*  40 x7_4 */
    str.w   r3, [r0, #20]                   /*  40 x5_4 */
    uadd16  r6, r7, r10                     /*  41 x3_2 */
    str.w   r6, [r0, #12]                   /*  41 x3_2 */
    str.w   r5, [r0, #28]                   /*  42 x7_4 */
    addw    r0, r0, #32                     /*  42 */
    bne.w 1b
    sub r0, r0, #512
    movw r1, #:lower16:mlkem_ntt_inverse_roots_1
    movt r1, #:upper16:mlkem_ntt_inverse_roots_1
    movw r2, #0x8000
    movt r2, #0x0d01
    movw r3, #0x8000
    add lr, r0, #28
    str lr, [sp]
    .balign 4
1:
    /* 151 instructions in 88 cycles */
    ldr.w   r4, [sp, #0]                    /*   0 last */
    cmp.w   r0, r4                          /*   1 last */
    ldr.w   r5, [r1, #0]                    /*   1 root0 */
    ldr.w   r6, [r0, #96]                   /*   2 x24 */
    ldr.w   r7, [r1, #4]                    /*   2 root1 */
    ldr.w   r8, [r0, #32]                   /*   3 x8 */
    smulwb  r9, r5, r6                      /*   4 low */
    ldr.w   r10, [r0, #0]                   /*   4 x0 */
    smulwt  r11, r5, r6                     /*   5 high */
    ldr.w   r12, [r0, #64]                  /*   5 x16 */
    smlabt  lr, r9, r2, r3                  /*   6 low */
    ldr.w   r4, [r1, #8]                    /*   6 root2 */
    smlabt  r6, r11, r2, r3                 /*   7 high */
    smulwb  r9, r5, r8                      /*   8 low */
    smulwt  r11, r5, r8                     /*   9 high */
    pkhtb   r8, r6, lr, asr #16             /*  10 x24 */
    smlabt  r6, r9, r2, r3                  /*  10 low */
    uadd16  lr, r12, r8                     /*  11 x16 */
    smlabt  r9, r11, r2, r3                 /*  11 high */
    smulwb  r11, r7, lr                     /*  12 low */
    usub16  r8, r12, r8                     /*  13 x24_8 */
    smulwt  r12, r7, lr                     /*  13 high */
    pkhtb   lr, r9, r6, asr #16             /*  14 x8 */
    smlabt  r6, r11, r2, r3                 /*  14 low */
    uadd16  r9, r10, lr                     /*  15 x0 */
    smlabt  r11, r12, r2, r3                /*  15 high */
    smulwb  r12, r4, r8                     /*  16 low */
    smulwt  r8, r4, r8                      /*  17 high */
    pkhtb   r6, r11, r6, asr #16            /*  18 x16 */
    smlabt  r11, r12, r2, r3                /*  18 low */
    uadd16  r12, r9, r6                     /*  19 x0 */
    str.w   r12, [r0, #0]                   /*  19 x0 */
    smlabt  r12, r8, r2, r3                 /*  20 high */
    ldr.w   r8, [r0, #160]                  /*  20 x40 */
    usub16  r6, r9, r6                      /*  21 x16_16 */
    str.w   r6, [r0, #64]                   /*  21 x16_16 */
    usub16  r9, r10, lr                     /*  22 x8_8 */
    smulwb  r6, r5, r8                      /*  22 low */
    pkhtb   r10, r12, r11, asr #16          /*  23 x24_8 */
    smulwt  lr, r5, r8                      /*  23 high */
    usub16  r11, r9, r10                    /*  24 x24_16 */
    smlabt  r12, r6, r2, r3                 /*  24 low */
    uadd16  r8, r9, r10                     /*  25 x8_8 */
    smlabt  r6, lr, r2, r3                  /*  25 high */
    str.w   r8, [r0, #32]                   /*  26 x8_8 */
    ldr.w   r9, [r0, #224]                  /*  26 x56 */
    str.w   r11, [r0, #96]                  /*  27 x24_16 */
    ldr.w   r10, [r0, #128]                 /*  27 x32 */
    pkhtb   lr, r6, r12, asr #16            /*  28 x40 */
    smulwb  r8, r5, r9                      /*  28 low */
    usub16  r11, r10, lr                    /*  29 x40_8 */
    smulwt  r6, r5, r9                      /*  29 high */
    smlabt  r12, r8, r2, r3                 /*  30 low */
    ldr.w   r9, [r0, #288]                  /*  30 x72 */
    smlabt  r8, r6, r2, r3                  /*  31 high */
    uadd16  r6, r10, lr                     /*  32 x32 */
    smulwb  r10, r5, r9                     /*  32 low */
    smulwt  lr, r5, r9                      /*  33 high */
    ldr.w   r9, [r0, #192]                  /*  33 x48 */
    pkhtb   r8, r8, r12, asr #16            /*  34 x56 */
    smlabt  r12, r10, r2, r3                /*  34 low */
    uadd16  r10, r9, r8                     /*  35 x48 */
    smlabt  lr, lr, r2, r3                  /*  35 high */
    usub16  r8, r9, r8                      /*  36 x56_8 */
    smulwb  r9, r7, r10                     /*  36 low */
    smulwt  r10, r7, r10                    /*  37 high */
    smlabt  r9, r9, r2, r3                  /*  38 low */
    smlabt  r10, r10, r2, r3                /*  39 high */
    pkhtb   r12, lr, r12, asr #16           /*  40 x72 */
    smulwb  lr, r4, r8                      /*  40 low */
    smulwt  r8, r4, r8                      /*  41 high */
    pkhtb   r9, r10, r9, asr #16            /*  42 x48 */
    smlabt  r10, lr, r2, r3                 /*  42 low */
    uadd16  lr, r6, r9                      /*  43 x32 */
    smlabt  r8, r8, r2, r3                  /*  43 high */
    str.w   lr, [r0, #128]                  /*  44 x32 */
    ldr.w   lr, [r0, #352]                  /*  44 x88 */
    usub16  r6, r6, r9                      /*  45 x48_16 */
    str.w   r6, [r0, #192]                  /*  45 x48_16 */
    pkhtb   r9, r8, r10, asr #16            /*  46 x56_8 */
    smulwb  r6, r5, lr                      /*  46 low */
    uadd16  r8, r11, r9                     /*  47 x40_8 */
    str.w   r8, [r0, #160]                  /*  47 x40_8 */
    usub16  r10, r11, r9                    /*  48 x56_16 */
    str.w   r10, [r0, #224]                 /*  48 x56_16 */
    smulwt  r8, r5, lr                      /*  49 high */
    ldr.w   r9, [r0, #256]                  /*  49 x64 */
    smlabt  r11, r6, r2, r3                 /*  50 low */
    ldr.w   r10, [r0, #416]                 /*  50 x104 */
    usub16  lr, r9, r12                     /*  51 x72_8 */
    smlabt  r6, r8, r2, r3                  /*  51 high */
    uadd16  r8, r9, r12                     /*  52 x64 */
    smulwb  r9, r5, r10                     /*  52 low */
    smulwt  r12, r5, r10                    /*  53 high */
    ldr.w   r10, [r0, #320]                 /*  53 x80 */
    pkhtb   r6, r6, r11, asr #16            /*  54 x88 */
    smlabt  r11, r9, r2, r3                 /*  54 low */
    uadd16  r9, r10, r6                     /*  55 x80 */
    smlabt  r12, r12, r2, r3                /*  55 high */
    usub16  r6, r10, r6                     /*  56 x88_8 */
    smulwb  r10, r7, r9                     /*  56 low */
    smulwt  r9, r7, r9                      /*  57 high */
    smlabt  r10, r10, r2, r3                /*  58 low */
    smlabt  r9, r9, r2, r3                  /*  59 high */
    pkhtb   r11, r12, r11, asr #16          /*  60 x104 */
    smulwb  r12, r4, r6                     /*  60 low */
    smulwt  r6, r4, r6                      /*  61 high */
    pkhtb   r9, r9, r10, asr #16            /*  62 x80 */
    smlabt  r10, r12, r2, r3                /*  62 low */
    uadd16  r12, r8, r9                     /*  63 x64 */
    smlabt  r6, r6, r2, r3                  /*  63 high */
    str.w   r12, [r0, #256]                 /*  64 x64 */
    ldr.w   r12, [r0, #480]                 /*  64 x120 */
    usub16  r8, r8, r9                      /*  65 x80_16 */
    str.w   r8, [r0, #320]                  /*  65 x80_16 */
    pkhtb   r9, r6, r10, asr #16            /*  66 x88_8 */
    smulwb  r8, r5, r12                     /*  66 low */
    usub16  r6, lr, r9                      /*  67 x88_16 */
    smulwt  r10, r5, r12                    /*  67 high */
    uadd16  r5, lr, r9                      /*  68 x72_8 */
    smlabt  r12, r8, r2, r3                 /*  68 low */
    smlabt  r9, r10, r2, r3                 /*  69 high */
    ldr.w   lr, [r0, #384]                  /*  69 x96 */
    str.w   r5, [r0, #288]                  /*  70 x72_8 */
    ldr.w   r8, [r0, #448]                  /*  70 x112 */
    usub16  r10, lr, r11                    /*  71 x104_8 */
    pkhtb   r5, r9, r12, asr #16            /*  72 x120 */
    uadd16  r9, r8, r5                      /*  73 x112 */
    str.w   r6, [r0, #352]                  /*  73 x88_16 */
    uadd16  r12, lr, r11                    /*  74 x96 */
    smulwb  r6, r7, r9                      /*  74 low */
    usub16  r11, r8, r5                     /*  75 x120_8 */
    smulwt  lr, r7, r9                      /*  75 high */
    smlabt  r5, r6, r2, r3                  /*  76 low */
    smlabt  r8, lr, r2, r3                  /*  77 high */
    smulwb  r7, r4, r11                     /*  78 low */
    smulwt  r9, r4, r11                     /*  79 high */
    smlabt  r6, r7, r2, r3                  /*  80 low */
    pkhtb   lr, r8, r5, asr #16             /*  81 x112 */
    smlabt  r4, r9, r2, r3                  /*  81 high */
    uadd16  r11, r12, lr                    /*  82 x96 */
    str.w   r11, [r0, #384]                 /*  82 x96 */
    usub16  r7, r12, lr                     /*  83 x112_16 */
    pkhtb   r5, r4, r6, asr #16             /*  84 x120_8 */
    str.w   r7, [r0, #448]                  /*  84 x112_16 */
    uadd16  r8, r10, r5                     /*  85 x104_8 */
    str.w   r8, [r0, #416]                  /*  85 x104_8 */
    usub16  r9, r10, r5                     /*  86 x120_16 */
    str.w   r9, [r0, #480]                  /*  86 x120_16 */
    addw    r0, r0, #4                      /*  87 */
    addw    r1, r1, #12                     /*  87 */
    bne.w 1b
    sub r0, r0, #32
    movw r1, #:lower16:mlkem_ntt_inverse_roots_2
    movt r1, #:upper16:mlkem_ntt_inverse_roots_2
    movw r2, #0x8000
    movt r2, #0x0d01
    movw r3, #0x8000
    add lr, r0, #120
    str lr, [sp]
    .balign 4
1:
    /* 130 instructions in 81 cycles */
    ldr.w   r4, [sp, #0]                    /*   0 last */
    cmp.w   r0, r4                          /*   1 last */
    ldr.w   r5, [r0, #128]                  /*   1 x32 */
    ldr.w   r6, [r1, #0]                    /*   2 root0 */
    ldr.w   r7, [r1, #4]                    /*   2 root1 */
    ldr.w   r8, [r0, #384]                  /*   3 x96 */
    smulwb  r9, r6, r5                      /*   4 low */
    ldr.w   r10, [r0, #0]                   /*   4 x0 */
    smulwb  r11, r6, r8                     /*   5 low */
    ldr.w   r12, [r0, #256]                 /*   5 x64 */
    smulwt  lr, r6, r8                      /*   6 high */
    ldr.w   r4, [r1, #8]                    /*   6 root2 */
    smlabt  r8, r11, r2, r3                 /*   7 low */
    ldr.w   r11, [r1, #12]                  /*   7 root3 */
    smlabt  lr, lr, r2, r3                  /*   8 high */
    smulwt  r5, r6, r5                      /*   9 high */
    smlabt  r6, r9, r2, r3                  /*  10 low */
    pkhtb   r9, lr, r8, asr #16             /*  11 x96 */
    smlabt  r8, r5, r2, r3                  /*  11 high */
    uadd16  lr, r12, r9                     /*  12 x64 */
    smulwb  r5, r7, lr                      /*  13 low */
    pkhtb   r6, r8, r6, asr #16             /*  14 x32 */
    smulwt  r8, r7, lr                      /*  14 high */
    usub16  r7, r10, r6                     /*  15 x32_32 */
    smlabt  lr, r5, r2, r3                  /*  15 low */
    uadd16  r5, r10, r6                     /*  16 x0 */
    ldr.w   r6, [r1, #16]                   /*  16 root4 */
    usub16  r10, r12, r9                    /*  17 x96_32 */
    smlabt  r9, r8, r2, r3                  /*  17 high */
    smulwb  r12, r6, r10                    /*  18 low */
    smulwt  r8, r6, r10                     /*  19 high */
    ldr.w   r6, [r1, #20]                   /*  19 root5 */
    pkhtb   r10, r9, lr, asr #16            /*  20 x64 */
    smlabt  r9, r12, r2, r3                 /*  20 low */
    uadd16  lr, r5, r10                     /*  21 x0 */
    smlabt  r12, r8, r2, r3                 /*  21 high */
    usub16  r8, r5, r10                     /*  22 x64_64 */
    smulwb  r5, r4, lr                      /*  22 low */
    smulwt  r10, r4, lr                     /*  23 high */
    ldr.w   r4, [r1, #24]                   /*  23 root6 */
    pkhtb   lr, r12, r9, asr #16            /*  24 x96_32 */
    smlabt  r9, r5, r2, r3                  /*  24 low */
    usub16  r12, r7, lr                     /*  25 x96_64 */
    smlabt  r5, r10, r2, r3                 /*  25 high */
    uadd16  r10, r7, lr                     /*  26 x32_32 */
    smulwb  r7, r11, r8                     /*  26 low */
    smulwt  lr, r11, r8                     /*  27 high */
    ldr.w   r8, [r0, #132]                  /*  27 x33 */
    pkhtb   r11, r5, r9, asr #16            /*  28 x0 */
    smlabt  r5, r7, r2, r3                  /*  28 low */
    smlabt  r9, lr, r2, r3                  /*  29 high */
    str.w   r11, [r0, #0]                   /*  30 x0 */
    ldr.w   r7, [r1, #28]                   /*  30 root7 */
    smulwb  lr, r6, r10                     /*  31 low */
    ldr.w   r11, [r0, #4]                   /*  31 x1 */
    pkhtb   r5, r9, r5, asr #16             /*  32 x64_64 */
    str.w   r5, [r0, #256]                  /*  32 x64_64 */
    smulwt  r9, r6, r10                     /*  33 high */
    ldr.w   r5, [r0, #388]                  /*  33 x97 */
    smlabt  r6, lr, r2, r3                  /*  34 low */
    ldr.w   r10, [r0, #260]                 /*  34 x65 */
    smlabt  lr, r9, r2, r3                  /*  35 high */
    smulwb  r9, r4, r12                     /*  36 low */
    smulwt  r4, r4, r12                     /*  37 high */
    smlabt  r12, r9, r2, r3                 /*  38 low */
    ldr.w   r9, [r1, #32]                   /*  38 root8 */
    pkhtb   r6, lr, r6, asr #16             /*  39 x32_32 */
    smlabt  lr, r4, r2, r3                  /*  39 high */
    str.w   r6, [r0, #128]                  /*  40 x32_32 */
    smulwb  r4, r7, r8                      /*  41 low */
    ldr.w   r6, [r1, #36]                   /*  41 root9 */
    pkhtb   r12, lr, r12, asr #16           /*  42 x96_64 */
    str.w   r12, [r0, #384]                 /*  42 x96_64 */
    smulwb  lr, r7, r5                      /*  43 low */
    smulwt  r12, r7, r5                     /*  44 high */
    ldr.w   r5, [r1, #40]                   /*  44 root10 */
    smlabt  lr, lr, r2, r3                  /*  45 low */
    smlabt  r12, r12, r2, r3                /*  46 high */
    smulwt  r7, r7, r8                      /*  47 high */
    smlabt  r8, r4, r2, r3                  /*  48 low */
    pkhtb   r4, r12, lr, asr #16            /*  49 x97 */
    smlabt  r12, r7, r2, r3                 /*  49 high */
    uadd16  lr, r10, r4                     /*  50 x65 */
    smulwb  r7, r9, lr                      /*  51 low */
    pkhtb   r8, r12, r8, asr #16            /*  52 x33 */
    smulwt  r12, r9, lr                     /*  52 high */
    usub16  r9, r11, r8                     /*  53 x33_32 */
    smlabt  lr, r7, r2, r3                  /*  53 low */
    uadd16  r7, r11, r8                     /*  54 x1 */
    ldr.w   r8, [r1, #44]                   /*  54 root11 */
    usub16  r11, r10, r4                    /*  55 x97_32 */
    smlabt  r4, r12, r2, r3                 /*  55 high */
    smulwb  r10, r8, r11                    /*  56 low */
    smulwt  r12, r8, r11                    /*  57 high */
    ldr.w   r8, [r1, #48]                   /*  57 root12 */
    pkhtb   r11, r4, lr, asr #16            /*  58 x65 */
    smlabt  r4, r10, r2, r3                 /*  58 low */
    uadd16  lr, r7, r11                     /*  59 x1 */
    smlabt  r10, r12, r2, r3                /*  59 high */
    usub16  r12, r7, r11                    /*  60 x65_64 */
    smulwb  r7, r6, lr                      /*  60 low */
    smulwt  r11, r6, lr                     /*  61 high */
    ldr.w   r6, [r1, #52]                   /*  61 root13 */
    pkhtb   lr, r10, r4, asr #16            /*  62 x97_32 */
    smlabt  r4, r7, r2, r3                  /*  62 low */
    usub16  r10, r9, lr                     /*  63 x97_64 */
    smlabt  r7, r11, r2, r3                 /*  63 high */
    uadd16  r11, r9, lr                     /*  64 x33_32 */
    smulwb  r9, r5, r12                     /*  64 low */
    smulwt  lr, r5, r12                     /*  65 high */
    smlabt  r5, r9, r2, r3                  /*  66 low */
    smlabt  r12, lr, r2, r3                 /*  67 high */
    smulwb  r9, r8, r11                     /*  68 low */
    smulwt  lr, r8, r11                     /*  69 high */
    smlabt  r8, r9, r2, r3                  /*  70 low */
    smlabt  r11, lr, r2, r3                 /*  71 high */
    pkhtb   r9, r7, r4, asr #16             /*  72 x1 */
    str.w   r9, [r0, #4]                    /*  72 x1 */
    pkhtb   lr, r12, r5, asr #16            /*  73 x65_64 */
    smulwb  r4, r6, r10                     /*  73 low */
    pkhtb   r7, r11, r8, asr #16            /*  74 x33_32 */
    smulwt  r9, r6, r10                     /*  74 high */
    smlabt  r5, r4, r2, r3                  /*  75 low */
    smlabt  r12, r9, r2, r3                 /*  76 high */
    str.w   lr, [r0, #260]                  /*  77 x65_64 */
    str.w   r7, [r0, #132]                  /*  78 x33_32 */
    pkhtb   r8, r12, r5, asr #16            /*  79 x97_64 */
    str.w   r8, [r0, #388]                  /*  79 x97_64 */
    addw    r0, r0, #8                      /*  80 */
    addw    r1, r1, #56                     /*  80 */
    bne.w 1b
    pop {r3-r11, pc}
    .size mlkem_ntt_inverse, . - mlkem_ntt_inverse

#endif
/* Digest of the source and of the text above: 9b92edfe861c7f0e */
