/* Generated from tools/kernels/sources/keccak_permute.py, which is the text to read and edit, by
 * `python -m tools.kernels keccak_permute`. Comments give the expected cycle and the source's names. */
#include "../config.h"

#if MLKEM_ASM

    .syntax unified
    .thumb

    .section .text.mlkem_keccak_permute, "ax", %progbits
    .global mlkem_keccak_permute
    .type mlkem_keccak_permute, %function
    .balign 8
mlkem_keccak_permute:
    push.w  {r4-r11, lr}
    subw    sp, sp, #276
    movw    r1, #:lower16:mlkem_keccak_round_constants
    movt    r1, #:upper16:mlkem_keccak_round_constants
    add.w   r2, r1, #192
    strd    r1, r2, [sp, #264]
    /* 146 instructions in 74 cycles */
    ldr.w   r1, [r0, #40]                   /*   0 a010 */
    ror.w   r2, r1, #14                     /*   1 a010t */
    ldr.w   r3, [r0, #0]                    /*   1 a000 */
    str.w   r2, [r0, #40]                   /*   2 a010t */
    ldr.w   r4, [r0, #80]                   /*   2 a020 */
    eor.w   r5, r3, r1                      /*   3 c010 */
    ror.w   r6, r4, #1                      /*   3 a020t */
    str.w   r6, [r0, #80]                   /*   4 a020t */
    ldr.w   r7, [r0, #120]                  /*   4 a030 */
    eor.w   r8, r5, r4                      /*   5 c020 */
    ror.w   r9, r7, #14                     /*   5 a030t */
    str.w   r9, [r0, #120]                  /*   6 a030t */
    ldr.w   r10, [r0, #160]                 /*   6 a040 */
    eor.w   r11, r8, r7                     /*   7 c030 */
    ror.w   r12, r10, #31                   /*   7 a040t */
    str.w   r12, [r0, #160]                 /*   8 a040t */
    eor.w   lr, r11, r10                    /*   8 c040 */
    str.w   lr, [sp, #200]                  /*   9 c040 */
    ldr.w   r2, [r0, #48]                   /*   9 a110 */
    ror.w   r1, r2, #10                     /*  10 a110t */
    ldr.w   r3, [r0, #8]                    /*  10 a100 */
    str.w   r1, [r0, #48]                   /*  11 a110t */
    ldr.w   r6, [r0, #88]                   /*  11 a120 */
    eor.w   r4, r3, r2                      /*  12 c110 */
    ldr.w   r5, [r0, #128]                  /*  12 a130 */
    eor.w   r9, r4, r6                      /*  13 c120 */
    ldr.w   r7, [r0, #168]                  /*  13 a140 */
    eor.w   r8, r9, r5                      /*  14 c130 */
    ror.w   r12, r7, #28                    /*  14 a140t */
    str.w   r12, [r0, #168]                 /*  15 a140t */
    eor.w   r10, r8, r7                     /*  15 c140 */
    str.w   r10, [sp, #204]                 /*  16 c140 */
    ldr.w   r11, [r0, #16]                  /*  16 a200 */
    ror.w   lr, r11, #22                    /*  17 a200t */
    ldr.w   r1, [r0, #56]                   /*  17 a210 */
    str.w   lr, [r0, #16]                   /*  18 a200t */
    ldr.w   r2, [r0, #96]                   /*  18 a220 */
    eor.w   r3, r11, r1                     /*  19 c210 */
    ldr.w   r4, [r0, #136]                  /*  19 a230 */
    eor.w   r6, r3, r2                      /*  20 c220 */
    ror.w   r5, r4, #5                      /*  20 a230t */
    eor.w   r9, r6, r4                      /*  21 c230 */
    ldr.w   r12, [r0, #176]                 /*  21 a240 */
    str.w   r5, [r0, #136]                  /*  22 a230t */
    eor.w   r7, r9, r12                     /*  22 c240 */
    str.w   r7, [sp, #208]                  /*  23 c240 */
    ldr.w   r8, [r0, #64]                   /*  23 a310 */
    ror.w   r10, r8, #23                    /*  24 a310t */
    ldr.w   lr, [r0, #24]                   /*  24 a300 */
    str.w   r10, [r0, #64]                  /*  25 a310t */
    ldr.w   r1, [r0, #104]                  /*  25 a320 */
    eor.w   r11, lr, r8                     /*  26 c310 */
    ldr.w   r2, [r0, #144]                  /*  26 a330 */
    eor.w   r3, r11, r1                     /*  27 c320 */
    ror.w   r4, r2, #8                      /*  27 a330t */
    str.w   r4, [r0, #144]                  /*  28 a330t */
    ldr.w   r6, [r0, #184]                  /*  28 a340 */
    eor.w   r5, r3, r2                      /*  29 c330 */
    ror.w   r9, r6, #21                     /*  29 a340t */
    str.w   r9, [r0, #184]                  /*  30 a340t */
    ldr.w   r12, [r0, #32]                  /*  30 a400 */
    eor.w   r7, r5, r6                      /*  31 c340 */
    ldr.w   r10, [r0, #72]                  /*  31 a410 */
    str.w   r7, [sp, #212]                  /*  32 c340 */
    ldr.w   r8, [r0, #112]                  /*  32 a420 */
    eor.w   lr, r12, r10                    /*  33 c410 */
    ldr.w   r1, [r0, #152]                  /*  33 a430 */
    eor.w   r11, lr, r8                     /*  34 c420 */
    ror.w   r4, r1, #28                     /*  34 a430t */
    eor.w   r2, r11, r1                     /*  35 c430 */
    ldr.w   r3, [r0, #192]                  /*  35 a440 */
    str.w   r4, [r0, #152]                  /*  36 a430t */
    eor.w   r9, r2, r3                      /*  36 c440 */
    str.w   r9, [sp, #216]                  /*  37 c440 */
    ldr.w   r5, [r0, #44]                   /*  37 a011 */
    ror.w   r6, r5, #14                     /*  38 a011t */
    ldr.w   r7, [r0, #4]                    /*  38 a001 */
    str.w   r6, [r0, #44]                   /*  39 a011t */
    ldr.w   r10, [r0, #84]                  /*  39 a021 */
    eor.w   r12, r7, r5                     /*  40 c011 */
    ldr.w   r8, [r0, #124]                  /*  40 a031 */
    eor.w   lr, r12, r10                    /*  41 c021 */
    ldr.w   r1, [r0, #164]                  /*  41 a041 */
    eor.w   r11, lr, r8                     /*  42 c031 */
    ror.w   r4, r1, #31                     /*  42 a041t */
    str.w   r4, [r0, #164]                  /*  43 a041t */
    ldr.w   r2, [r0, #52]                   /*  43 a111 */
    eor.w   r1, r11, r1                     /*  44 c041 */
    ror.w   r3, r2, #10                     /*  44 a111t */
    str.w   r3, [r0, #52]                   /*  45 a111t */
    ldr.w   r9, [r0, #12]                   /*  45 a101 */
    eor.w   r6, r9, r2                      /*  46 c111 */
    ldr.w   r5, [r0, #92]                   /*  46 a121 */
    eor.w   r7, r6, r5                      /*  47 c121 */
    ldr.w   r10, [r0, #132]                 /*  47 a131 */
    eor.w   r12, r7, r10                    /*  48 c131 */
    ldr.w   r8, [r0, #172]                  /*  48 a141 */
    eor.w   r2, r12, r8                     /*  49 c141 */
    ldr.w   lr, [r0, #20]                   /*  49 a201 */
    ror.w   r4, lr, #21                     /*  50 a201t */
    ldr.w   r11, [r0, #60]                  /*  50 a211 */
    str.w   r4, [r0, #20]                   /*  51 a201t */
    ror.w   r3, r11, #1                     /*  51 a211t */
    str.w   r3, [r0, #60]                   /*  52 a211t */
    ldr.w   r9, [r0, #100]                  /*  52 a221 */
    eor.w   r5, lr, r11                     /*  53 c211 */
    ror.w   r6, r9, #12                     /*  53 a221t */
    str.w   r6, [r0, #100]                  /*  54 a221t */
    ldr.w   r7, [r0, #140]                  /*  54 a231 */
    eor.w   r10, r5, r9                     /*  55 c221 */
    ror.w   r8, r7, #5                      /*  55 a231t */
    str.w   r8, [r0, #140]                  /*  56 a231t */
    ldr.w   r12, [r0, #180]                 /*  56 a241 */
    eor.w   r4, r10, r7                     /*  57 c231 */
    ror.w   r3, r12, #1                     /*  57 a241t */
    str.w   r3, [r0, #180]                  /*  58 a241t */
    eor.w   r11, r4, r12                    /*  58 c241 */
    ror.w   r3, r11, #21                    /*  59 c21 */
    ldr.w   lr, [r0, #68]                   /*  59 a311 */
    ror.w   r6, lr, #22                     /*  60 a311t */
    ldr.w   r5, [r0, #28]                   /*  60 a301 */
    str.w   r6, [r0, #68]                   /*  61 a311t */
    ldr.w   r9, [r0, #108]                  /*  61 a321 */
    eor.w   r8, r5, lr                      /*  62 c311 */
    ldr.w   r7, [r0, #148]                  /*  62 a331 */
    eor.w   r10, r8, r9                     /*  63 c321 */
    ldr.w   r4, [r0, #188]                  /*  63 a341 */
    eor.w   r12, r10, r7                    /*  64 c331 */
    ror.w   r11, r4, #20                    /*  64 a341t */
    str.w   r11, [r0, #188]                 /*  65 a341t */
    ldr.w   r6, [r0, #76]                   /*  65 a411 */
    eor.w   r4, r12, r4                     /*  66 c341 */
    ror.w   r5, r6, #30                     /*  66 a411t */
    str.w   r5, [r0, #76]                   /*  67 a411t */
    ldr.w   lr, [r0, #36]                   /*  67 a401 */
    eor.w   r8, lr, r6                      /*  68 c411 */
    ldr.w   r9, [r0, #116]                  /*  68 a421 */
    ror.w   r7, r9, #9                      /*  69 a421t */
    str.w   r7, [r0, #116]                  /*  69 a421t */
    ldr.w   r10, [r0, #156]                 /*  70 a431 */
    eor.w   r11, r8, r9                     /*  71 c421 */
    ror.w   r12, r10, #28                   /*  71 a431t */
    eor.w   r5, r11, r10                    /*  72 c431 */
    ldr.w   r6, [r0, #196]                  /*  72 a441 */
    str.w   r12, [r0, #156]                 /*  73 a431t */
    eor.w   r5, r5, r6                      /*  73 c441 */
    .balign 8
1:
    /* 703 instructions in 353 cycles */
    ldr.w   r6, [sp, #216]                  /*   0 c40 */
    ldr.w   r7, [sp, #212]                  /*   0 c30 */
    eor.w   r8, r2, r7                      /*   1 r0_d21 */
    ldr.w   r9, [sp, #208]                  /*   1 c20 */
    eor.w   r10, r6, r2, ror #31            /*   2 r0_d00 */
    str.w   r10, [sp, #228]                 /*   2 r0_d00 */
    eor.w   r11, r7, r1, ror #31            /*   3 r0_d40 */
    ldr.w   r12, [sp, #204]                 /*   3 c10 */
    eor.w   lr, r9, r5, ror #31             /*   4 r0_d30 */
    str.w   r8, [sp, #240]                  /*   4 r0_d21 */
    eor.w   r2, r12, r4, ror #31            /*   5 r0_d20 */
    str.w   r11, [sp, #260]                 /*   5 r0_d40 */
    eor.w   r7, r6, r3, ror #11             /*   6 r0_d31 */
    ldr.w   r6, [sp, #200]                  /*   6 c00 */
    eor.w   r1, r1, r9                      /*   7 r0_d11 */
    str.w   r1, [sp, #232]                  /*   7 r0_d11 */
    eor.w   r9, r6, r3, ror #10             /*   8 r0_d10 */
    str.w   lr, [sp, #252]                  /*   8 r0_d30 */
    eor.w   r3, r5, r12                     /*   9 r0_d01 */
    str.w   r3, [sp, #224]                  /*   9 r0_d01 */
    str.w   r2, [sp, #244]                  /*  10 r0_d20 */
    eor.w   r5, r4, r6                      /*  10 r0_d41 */
    str.w   r5, [sp, #256]                  /*  11 r0_d41 */
    ldr.w   r12, [r0, #180]                 /*  11 a241 */
    str.w   r9, [sp, #236]                  /*  12 r0_d10 */
    ldr.w   r2, [r0, #24]                   /*  12 a300 */
    eor.w   r4, r12, r8, ror #1             /*  13 r0_b410 */
    ldr.w   r6, [r0, #132]                  /*  13 a131 */
    eor.w   r12, lr, r2                     /*  14 r0_b010 */
    eor.w   r2, r1, r6                      /*  14 r0_b310 */
    bic.w   r1, r12, r4, ror #14            /*  15 r0_m310 */
    ldr.w   r6, [r0, #84]                   /*  15 a021 */
    eor.w   r3, r3, r6                      /*  16 r0_b210 */
    bic.w   r6, r4, r2, ror #9              /*  16 r0_m210 */
    eor.w   r1, r2, r1, ror #9              /*  17 r0_a310 */
    str.w   r7, [sp, #248]                  /*  17 r0_d31 */
    bic.w   r7, r2, r3, ror #21             /*  18 r0_m110 */
    ldr.w   r2, [r0, #72]                   /*  18 a410 */
    eor.w   r6, r6, r3, ror #30             /*  19 r0_a210 */
    eor.w   r2, r11, r2                     /*  19 r0_b110 */
    eor.w   r11, r2, r7, ror #19            /*  20 r0_a110 */
    str.w   r1, [sp, #64]                   /*  20 r0_a310 */
    bic.w   r7, r3, r2, ror #24             /*  21 r0_m010 */
    ldr.w   r3, [r0, #36]                   /*  21 a401 */
    bic.w   r2, r2, r12, ror #28            /*  22 r0_m410 */
    eor.w   r3, r5, r3                      /*  22 r0_b030 */
    eor.w   r5, r12, r7, ror #12            /*  23 r0_a010 */
    ldr.w   r7, [r0, #40]                   /*  23 a010 */
    eor.w   r12, r4, r2, ror #22            /*  24 r0_a410 */
    str.w   r12, [sp, #72]                  /*  24 r0_a410 */
    eor.w   r2, r7, r10, ror #14            /*  25 r0_b130 */
    ldr.w   r4, [r0, #184]                  /*  25 a340 */
    bic.w   r7, r2, r3, ror #18             /*  26 r0_m430 */
    str.w   r5, [sp, #40]                   /*  26 r0_a010 */
    eor.w   r10, lr, r4, ror #11            /*  27 r0_b430 */
    ldr.w   r4, [r0, #88]                   /*  27 a120 */
    eor.w   lr, r10, r7, ror #28            /*  28 r0_a430 */
    eor.w   r7, r9, r4                      /*  28 r0_b230 */
    bic.w   r4, r7, r2, ror #5              /*  29 r0_m030 */
    str.w   r6, [sp, #56]                   /*  29 r0_a210 */
    eor.w   r12, r12, lr, ror #4            /*  30 r0_c430 */
    str.w   lr, [sp, #152]                  /*  30 r0_a430 */
    eor.w   lr, r3, r4, ror #9              /*  31 r0_a030 */
    ldr.w   r4, [r0, #140]                  /*  31 a231 */
    bic.w   r3, r3, r10, ror #18            /*  32 r0_m330 */
    str.w   r11, [sp, #48]                  /*  32 r0_a110 */
    eor.w   r4, r8, r4, ror #27             /*  33 r0_b330 */
    str.w   lr, [sp, #120]                  /*  33 r0_a030 */
    eor.w   r3, r4, r3, ror #26             /*  34 r0_a330 */
    eor.w   r5, r5, lr                      /*  34 r0_c030 */
    bic.w   lr, r10, r4, ror #20            /*  35 r0_m230 */
    str.w   r3, [sp, #144]                  /*  35 r0_a330 */
    bic.w   r10, r4, r7, ror #3             /*  36 r0_m130 */
    ldr.w   r4, [sp, #228]                  /*  36 r0_d00 */
    eor.w   r7, r7, lr, ror #9              /*  37 r0_a230 */
    str.w   r7, [sp, #136]                  /*  37 r0_a230 */
    eor.w   lr, r2, r10, ror #24            /*  38 r0_a130 */
    str.w   lr, [sp, #128]                  /*  38 r0_a130 */
    eor.w   r2, r1, r3, ror #15             /*  39 r0_c330 */
    ldr.w   r10, [r0, #0]                   /*  39 a000 */
    eor.w   r1, r6, r7, ror #27             /*  40 r0_c230 */
    ldr.w   r3, [r0, #48]                   /*  40 a110 */
    eor.w   r6, lr, r11, ror #22            /*  41 r0_c130 */
    ldr.w   r7, [r0, #100]                  /*  41 a221 */
    eor.w   r11, r3, r9, ror #10            /*  42 r0_b100 */
    eor.w   lr, r4, r10                     /*  42 r0_b000 */
    eor.w   r3, r8, r7, ror #20             /*  43 r0_b200 */
    ldr.w   r4, [sp, #260]                  /*  43 r0_d40 */
    bic.w   r10, r3, r11, ror #22           /*  44 r0_m000 */
    ldr.w   r7, [r0, #192]                  /*  44 a440 */
    eor.w   r8, r4, r7                      /*  45 r0_b400 */
    ldr.w   r4, [sp, #264]                  /*  45 cursor */
    eor.w   r7, lr, r10, ror #10            /*  46 r0_a000 */
    bic.w   r10, r11, lr                    /*  46 r0_m400 */
    eor.w   r10, r10, r8, ror #25           /*  47 r0_a400 */
    ldr.w   r4, [r4, #0]                    /*  47 r0_k0 */
    str.w   r10, [sp, #32]                  /*  48 r0_a400 */
    eor.w   r4, r7, r4                      /*  48 r0_a000i */
    eor.w   r7, r4, r5, ror #18             /*  49 r0_c000 */
    eor.w   r5, r12, r10                    /*  49 r0_c400 */
    ldr.w   r10, [sp, #248]                 /*  50 r0_d31 */
    ldr.w   r12, [r0, #148]                 /*  50 a331 */
    bic.w   lr, lr, r8, ror #25             /*  51 r0_m300 */
    eor.w   r12, r10, r12                   /*  51 r0_b300 */
    str.w   r4, [sp, #0]                    /*  52 r0_a000i */
    bic.w   r4, r12, r3, ror #21            /*  52 r0_m100 */
    eor.w   lr, lr, r12, ror #21            /*  53 r0_a300 */
    str.w   lr, [sp, #24]                   /*  53 r0_a300 */
    bic.w   r8, r8, r12, ror #28            /*  54 r0_m200 */
    ldr.w   r12, [sp, #256]                 /*  54 r0_d41 */
    eor.w   r2, lr, r2, ror #9              /*  55 r0_c300 */
    ldr.w   lr, [r0, #116]                  /*  55 a421 */
    eor.w   r3, r3, r8, ror #15             /*  56 r0_a200 */
    str.w   r3, [sp, #16]                   /*  56 r0_a200 */
    eor.w   r8, r11, r4, ror #21            /*  57 r0_a100 */
    ldr.w   r4, [sp, #224]                  /*  57 r0_d01 */
    eor.w   r11, r1, r3, ror #10            /*  58 r0_c200 */
    ldr.w   r1, [r0, #68]                   /*  58 a311 */
    eor.w   r3, r12, lr, ror #23            /*  59 r0_b240 */
    ldr.w   r12, [r0, #124]                 /*  59 a031 */
    eor.w   lr, r10, r1, ror #10            /*  60 r0_b140 */
    eor.w   r1, r4, r12                     /*  60 r0_b340 */
    bic.w   r4, r1, r3, ror #1              /*  61 r0_m140 */
    str.w   r8, [sp, #8]                    /*  61 r0_a100 */
    eor.w   r12, r6, r8                     /*  62 r0_c100 */
    ldr.w   r6, [r0, #168]                  /*  62 a140 */
    eor.w   r8, lr, r4, ror #7              /*  63 r0_a140 */
    str.w   r8, [sp, #168]                  /*  63 r0_a140 */
    eor.w   r4, r9, r6, ror #4              /*  64 r0_b440 */
    ldr.w   r6, [sp, #244]                  /*  64 r0_d20 */
    eor.w   r9, r12, r8, ror #4             /*  65 r0_c140 */
    ror.w   r8, r4, #31                     /*  65 r0_b440t */
    bic.w   r12, r8, r1, ror #11            /*  66 r0_m240 */
    ldr.w   r4, [r0, #16]                   /*  66 a200 */
    eor.w   r12, r12, r3, ror #12           /*  67 r0_a240 */
    str.w   r12, [sp, #176]                 /*  67 r0_a240 */
    eor.w   r4, r6, r4, ror #10             /*  68 r0_b040 */
    eor.w   r11, r11, r12                   /*  68 r0_c240 */
    bic.w   r12, r3, lr, ror #24            /*  69 r0_m040 */
    ldr.w   r3, [r0, #56]                   /*  69 a210 */
    bic.w   lr, lr, r4, ror #29             /*  70 r0_m440 */
    eor.w   r3, r6, r3                      /*  70 r0_b120 */
    eor.w   r12, r4, r12, ror #11           /*  71 r0_a040 */
    str.w   r12, [sp, #160]                 /*  71 r0_a040 */
    eor.w   lr, r8, lr, ror #4              /*  72 r0_a440 */
    str.w   lr, [sp, #192]                  /*  72 r0_a440 */
    bic.w   r4, r4, r8, ror #31             /*  73 r0_m340 */
    eor.w   r8, r5, lr                      /*  73 r0_c440 */
    eor.w   r5, r7, r12, ror #1             /*  74 r0_c040 */
    ldr.w   lr, [sp, #232]                  /*  74 r0_d11 */
    eor.w   r7, r1, r4, ror #22             /*  75 r0_a340 */
    ldr.w   r12, [r0, #12]                  /*  75 a101 */
    eor.w   r1, lr, r12                     /*  76 r0_b020 */
    ldr.w   r4, [sp, #228]                  /*  76 r0_d00 */
    eor.w   r12, r2, r7, ror #11            /*  77 r0_c340 */
    ldr.w   r2, [r0, #160]                  /*  77 a040 */
    str.w   r7, [sp, #184]                  /*  78 r0_a340 */
    bic.w   r7, r3, r1, ror #2              /*  78 r0_m420 */
    eor.w   r2, r4, r2, ror #1              /*  79 r0_b420 */
    ldr.w   r4, [r0, #108]                  /*  79 a321 */
    ror.w   r2, r2, #23                     /*  80 r0_b420t */
    eor.w   r4, r10, r4                     /*  80 r0_b220 */
    eor.w   r7, r2, r7, ror #29             /*  81 r0_a420 */
    str.w   r7, [sp, #112]                  /*  81 r0_a420 */
    eor.w   r7, r8, r7                      /*  82 r0_c420 */
    bic.w   r8, r4, r3, ror #10             /*  82 r0_m020 */
    eor.w   r8, r1, r8, ror #20             /*  84 r0_a020 */
    str.w   r7, [sp, #216]                  /*  84 r0_c420 */
    str.w   r8, [sp, #80]                   /*  85 r0_a020 */
    ldr.w   r7, [r0, #152]                  /*  85 a430 */
    eor.w   r5, r5, r8, ror #31             /*  86 r0_c020 */
    ldr.w   r8, [sp, #260]                  /*  86 r0_d40 */
    bic.w   r1, r1, r2, ror #1              /*  87 r0_m320 */
    str.w   r5, [sp, #200]                  /*  87 r0_c020 */
    eor.w   r5, r7, r8, ror #28             /*  88 r0_b320 */
    ldr.w   r7, [sp, #252]                  /*  88 r0_d30 */
    eor.w   r1, r5, r1, ror #31             /*  89 r0_a320 */
    bic.w   r2, r2, r5                      /*  89 r0_m220 */
    eor.w   r2, r2, r4, ror #19             /*  90 r0_a220 */
    str.w   r1, [sp, #104]                  /*  90 r0_a320 */
    bic.w   r4, r5, r4, ror #19             /*  91 r0_m120 */
    str.w   r2, [sp, #96]                   /*  91 r0_a220 */
    eor.w   r5, r4, r3, ror #29             /*  92 r0_a120 */
    ldr.w   r3, [r0, #144]                  /*  92 a330 */
    eor.w   r4, r12, r1                     /*  93 r0_c320 */
    str.w   r4, [sp, #212]                  /*  93 r0_c320 */
    eor.w   r1, r7, r3, ror #24             /*  94 r0_b301 */
    str.w   r5, [sp, #88]                   /*  94 r0_a120 */
    eor.w   r12, r11, r2                    /*  95 r0_c220 */
    str.w   r12, [sp, #208]                 /*  95 r0_c220 */
    ldr.w   r4, [sp, #256]                  /*  96 r0_d41 */
    ldr.w   r3, [r0, #196]                  /*  96 a441 */
    eor.w   r7, r9, r5                      /*  97 r0_c120 */
    eor.w   r2, r4, r3                      /*  97 r0_b401 */
    bic.w   r11, r2, r1, ror #29            /*  98 r0_m201 */
    ldr.w   r12, [r0, #52]                  /*  98 a111 */
    ldr.w   r5, [sp, #224]                  /*  99 r0_d01 */
    ldr.w   r9, [r0, #4]                    /*  99 a001 */
    eor.w   r3, r12, lr, ror #10            /* 100 r0_b101 */
    eor.w   r4, r5, r9                      /* 100 r0_b001 */
    bic.w   r12, r4, r2, ror #25            /* 101 r0_m301 */
    ldr.w   r9, [r0, #96]                   /* 101 a220 */
    eor.w   r12, r12, r1, ror #22           /* 102 r0_a301 */
    eor.w   r9, r6, r9                      /* 102 r0_b201 */
    eor.w   r11, r9, r11, ror #14           /* 103 r0_a201 */
    str.w   r7, [sp, #204]                  /* 103 r0_c120 */
    bic.w   r7, r1, r9, ror #21             /* 104 r0_m101 */
    str.w   r11, [sp, #20]                  /* 104 r0_a201 */
    bic.w   r1, r9, r3, ror #21             /* 105 r0_m001 */
    bic.w   r9, r3, r4                      /* 105 r0_m401 */
    eor.w   r3, r3, r7, ror #22             /* 106 r0_a101 */
    ldr.w   r7, [r0, #44]                   /* 106 a011 */
    eor.w   r1, r4, r1, ror #11             /* 107 r0_a001 */
    str.w   r12, [sp, #28]                  /* 107 r0_a301 */
    eor.w   r4, r7, r5, ror #14             /* 108 r0_b131 */
    ldr.w   r5, [r0, #92]                   /* 108 a121 */
    eor.w   r7, r9, r2, ror #25             /* 109 r0_a401 */
    eor.w   r2, lr, r5                      /* 109 r0_b231 */
    bic.w   r9, r2, r4, ror #5              /* 110 r0_m031 */
    ldr.w   r5, [r0, #32]                   /* 110 a400 */
    ldr.w   lr, [sp, #264]                  /* 111 cursor */
    eor.w   r5, r8, r5                      /* 111 r0_b031 */
    ror.w   r8, r5, #19                     /* 112 r0_b031t */
    ldr.w   r5, [r0, #136]                  /* 112 a230 */
    eor.w   r9, r8, r9, ror #27             /* 113 r0_a031 */
    str.w   r3, [sp, #12]                   /* 113 r0_a101 */
    eor.w   r5, r6, r5, ror #27             /* 114 r0_b331 */
    ldr.w   lr, [lr, #4]                    /* 114 r0_k1 */
    eor.w   r1, r1, lr                      /* 115 r0_a001i */
    str.w   r1, [sp, #4]                    /* 115 r0_a001i */
    bic.w   lr, r5, r2, ror #2              /* 116 r0_m131 */
    str.w   r9, [sp, #124]                  /* 116 r0_a031 */
    eor.w   r1, r1, r9                      /* 117 r0_c031 */
    ldr.w   r9, [r0, #188]                  /* 117 a341 */
    eor.w   lr, r4, lr, ror #25             /* 118 r0_a131 */
    bic.w   r4, r4, r8                      /* 118 r0_m431 */
    eor.w   r9, r10, r9, ror #12            /* 119 r0_b431 */
    str.w   r7, [sp, #36]                   /* 119 r0_a401 */
    eor.w   r4, r9, r4, ror #28             /* 120 r0_a431 */
    str.w   lr, [sp, #132]                  /* 120 r0_a131 */
    eor.w   r3, r3, lr                      /* 121 r0_c131 */
    bic.w   lr, r9, r5, ror #21             /* 121 r0_m231 */
    eor.w   r7, r7, r4, ror #4              /* 122 r0_c431 */
    str.w   r4, [sp, #156]                  /* 122 r0_a431 */
    eor.w   r4, r2, lr, ror #9              /* 123 r0_a231 */
    str.w   r4, [sp, #140]                  /* 123 r0_a231 */
    bic.w   r2, r8, r9, ror #4              /* 124 r0_m331 */
    ldr.w   lr, [sp, #256]                  /* 124 r0_d41 */
    eor.w   r8, r2, r5, ror #25             /* 125 r0_a331 */
    ldr.w   r9, [r0, #76]                   /* 125 a411 */
    eor.w   r2, r11, r4, ror #16            /* 126 r0_c231 */
    ldr.w   r5, [r0, #28]                   /* 126 a301 */
    eor.w   r11, lr, r9, ror #2             /* 127 r0_b111 */
    eor.w   r4, r10, r5                     /* 127 r0_b011 */
    ldr.w   r9, [sp, #228]                  /* 128 r0_d00 */
    ldr.w   r5, [r0, #80]                   /* 128 a020 */
    bic.w   r10, r11, r4, ror #28           /* 129 r0_m411 */
    str.w   r8, [sp, #148]                  /* 129 r0_a331 */
    eor.w   r5, r9, r5, ror #31             /* 130 r0_b211 */
    ldr.w   r9, [r0, #176]                  /* 130 a240 */
    eor.w   r6, r6, r9                      /* 131 r0_b411 */
    bic.w   r9, r5, r11, ror #23            /* 131 r0_m011 */
    eor.w   r10, r6, r10, ror #20           /* 132 r0_a411 */
    eor.w   r8, r12, r8                     /* 132 r0_c331 */
    eor.w   r12, r4, r9, ror #13            /* 133 r0_a011 */
    str.w   r10, [sp, #76]                  /* 133 r0_a411 */
    eor.w   r9, r7, r10, ror #2             /* 134 r0_c411 */
    ldr.w   r7, [sp, #236]                  /* 134 r0_d10 */
    bic.w   r10, r4, r6, ror #16            /* 135 r0_m311 */
    ldr.w   r4, [r0, #128]                  /* 135 a130 */
    eor.w   r1, r1, r12, ror #18            /* 136 r0_c011 */
    eor.w   r4, r7, r4                      /* 136 r0_b311 */
    eor.w   r10, r4, r10, ror #8            /* 137 r0_a311 */
    str.w   r12, [sp, #44]                  /* 137 r0_a011 */
    bic.w   r12, r6, r4, ror #8             /* 138 r0_m211 */
    str.w   r10, [sp, #68]                  /* 138 r0_a311 */
    eor.w   r6, r8, r10, ror #10            /* 139 r0_c311 */
    ldr.w   r8, [sp, #224]                  /* 139 r0_d01 */
    eor.w   r10, r5, r12, ror #3            /* 140 r0_a211 */
    str.w   r10, [sp, #60]                  /* 140 r0_a211 */
    bic.w   r12, r4, r5, ror #21            /* 141 r0_m111 */
    ldr.w   r5, [r0, #164]                  /* 141 a041 */
    eor.w   r4, r2, r10, ror #20            /* 142 r0_c211 */
    ldr.w   r2, [r0, #8]                    /* 142 a100 */
    eor.w   r10, r11, r12, ror #20          /* 143 r0_a111 */
    eor.w   r11, r7, r2                     /* 143 r0_b021 */
    eor.w   r12, r8, r5, ror #1             /* 144 r0_b421 */
    ldr.w   r2, [r0, #156]                  /* 144 a431 */
    eor.w   r7, r3, r10, ror #22            /* 145 r0_c111 */
    ldr.w   r5, [sp, #240]                  /* 145 r0_d21 */
    bic.w   r8, r11, r12, ror #23           /* 146 r0_m321 */
    ldr.w   r3, [r0, #60]                   /* 146 a211 */
    eor.w   r2, r2, lr, ror #28             /* 147 r0_b321 */
    str.w   r10, [sp, #52]                  /* 147 r0_a111 */
    eor.w   lr, r5, r3, ror #31             /* 148 r0_b121 */
    eor.w   r10, r2, r8                     /* 148 r0_a321 */
    bic.w   r3, lr, r11, ror #3             /* 149 r0_m421 */
    str.w   r10, [sp, #108]                 /* 149 r0_a321 */
    bic.w   r8, r12, r2, ror #9             /* 150 r0_m221 */
    eor.w   r6, r6, r10                     /* 150 r0_c321 */
    eor.w   r10, r12, r3, ror #6            /* 151 r0_a421 */
    str.w   r10, [sp, #116]                 /* 151 r0_a421 */
    ldr.w   r3, [sp, #252]                  /* 152 r0_d30 */
    ldr.w   r12, [r0, #104]                 /* 152 a320 */
    eor.w   r9, r9, r10, ror #23            /* 153 r0_c421 */
    eor.w   r10, r3, r12                    /* 153 r0_b221 */
    eor.w   r12, r10, r8, ror #3            /* 154 r0_a221 */
    str.w   r12, [sp, #100]                 /* 154 r0_a221 */
    bic.w   r8, r2, r10, ror #20            /* 155 r0_m121 */
    ldr.w   r2, [sp, #232]                  /* 155 r0_d11 */
    eor.w   r4, r4, r12, ror #9             /* 156 r0_c221 */
    ldr.w   r12, [r0, #172]                 /* 156 a141 */
    bic.w   r10, r10, lr, ror #9            /* 157 r0_m021 */
    eor.w   r2, r2, r12                     /* 157 r0_b441 */
    eor.w   r12, r8, lr, ror #29            /* 158 r0_a121 */
    ldr.w   r8, [r0, #20]                   /* 158 a201 */
    eor.w   lr, r11, r10, ror #20           /* 159 r0_a021 */
    ldr.w   r11, [sp, #228]                 /* 159 r0_d00 */
    eor.w   r10, r5, r8, ror #11            /* 160 r0_b041 */
    ldr.w   r5, [r0, #120]                  /* 160 a030 */
    bic.w   r8, r10, r2, ror #30            /* 161 r0_m341 */
    str.w   r12, [sp, #92]                  /* 161 r0_a121 */
    eor.w   r11, r11, r5, ror #18           /* 162 r0_b341 */
    ldr.w   r5, [r0, #64]                   /* 162 a310 */
    eor.w   r8, r11, r8, ror #21            /* 163 r0_a341 */
    eor.w   r7, r7, r12                     /* 163 r0_c121 */
    eor.w   r12, r3, r5, ror #9             /* 164 r0_b141 */
    str.w   r8, [sp, #188]                  /* 164 r0_a341 */
    eor.w   r3, r6, r8, ror #12             /* 165 r0_c341 */
    ror.w   r5, r12, #5                     /* 165 r0_b141t */
    bic.w   r6, r5, r10, ror #1             /* 166 r0_m441 */
    ldr.w   r8, [sp, #260]                  /* 166 r0_d40 */
    eor.w   r12, r6, r2, ror #31            /* 167 r0_a441 */
    ldr.w   r6, [r0, #112]                  /* 167 a420 */
    bic.w   r2, r2, r11, ror #13            /* 168 r0_m241 */
    eor.w   r6, r8, r6                      /* 168 r0_b241 */
    eor.w   r8, r1, lr                      /* 169 r0_c021 */
    str.w   r12, [sp, #196]                 /* 169 r0_a441 */
    bic.w   r1, r11, r6, ror #1             /* 170 r0_m141 */
    eor.w   r11, r9, r12                    /* 170 r0_c441 */
    bic.w   r9, r6, r5, ror #19             /* 171 r0_m041 */
    ldr.w   r12, [sp, #216]                 /* 171 r0_c420 */
    eor.w   r1, r5, r1, ror #12             /* 172 r0_a141 */
    str.w   r1, [sp, #172]                  /* 172 r0_a141 */
    eor.w   r5, r2, r6, ror #14             /* 173 r0_a241 */
    eor.w   r2, r7, r1                      /* 173 r0_c141 */
    eor.w   r6, r10, r9, ror #12            /* 174 r0_a041 */
    str.w   r6, [sp, #164]                  /* 174 r0_a041 */
    eor.w   r1, r12, r2, ror #31            /* 175 r1_d00 */
    str.w   r1, [sp, #228]                  /* 175 r1_d00 */
    eor.w   r7, r8, r6, ror #1              /* 176 r0_c041 */
    ldr.w   r9, [sp, #212]                  /* 176 r0_c320 */
    eor.w   r10, r4, r5, ror #20            /* 177 r0_c241 */
    ldr.w   r6, [sp, #208]                  /* 177 r0_c220 */
    eor.w   r8, r9, r7, ror #31             /* 178 r1_d40 */
    eor.w   r4, r2, r9                      /* 178 r1_d21 */
    eor.w   r2, r6, r11, ror #31            /* 179 r1_d30 */
    ldr.w   r9, [sp, #200]                  /* 179 r0_c020 */
    eor.w   r12, r12, r10, ror #11          /* 180 r1_d31 */
    str.w   r4, [sp, #240]                  /* 180 r1_d21 */
    eor.w   r10, r9, r10, ror #10           /* 181 r1_d10 */
    str.w   r8, [sp, #260]                  /* 181 r1_d40 */
    eor.w   r5, r5, r4, ror #1              /* 182 r1_b410 */
    eor.w   r6, r7, r6                      /* 182 r1_d11 */
    str.w   r6, [sp, #232]                  /* 183 r1_d11 */
    ldr.w   r7, [sp, #204]                  /* 183 r0_c120 */
    str.w   r2, [sp, #252]                  /* 184 r1_d30 */
    eor.w   r11, r11, r7                    /* 184 r1_d01 */
    eor.w   r7, r7, r3, ror #31             /* 185 r1_d20 */
    str.w   r11, [sp, #224]                 /* 185 r1_d01 */
    str.w   r7, [sp, #244]                  /* 186 r1_d20 */
    eor.w   r7, r3, r9                      /* 186 r1_d41 */
    str.w   r7, [sp, #256]                  /* 187 r1_d41 */
    ldr.w   r3, [sp, #24]                   /* 187 r0_a300 */
    str.w   r10, [sp, #236]                 /* 188 r1_d10 */
    ldr.w   r9, [sp, #72]                   /* 188 r0_a410 */
    str.w   r12, [sp, #248]                 /* 189 r1_d31 */
    eor.w   r12, r8, r9                     /* 189 r1_b110 */
    eor.w   r8, r2, r3                      /* 190 r1_b010 */
    eor.w   r9, r11, lr                     /* 190 r1_b210 */
    bic.w   r3, r9, r12, ror #24            /* 191 r1_m010 */
    ldr.w   r11, [sp, #132]                 /* 191 r0_a131 */
    bic.w   lr, r12, r8, ror #28            /* 192 r1_m410 */
    eor.w   r11, r6, r11                    /* 192 r1_b310 */
    eor.w   r6, r8, r3, ror #12             /* 193 r1_a010 */
    str.w   r6, [r0, #40]                   /* 193 r1_a010 */
    bic.w   r3, r8, r5, ror #14             /* 194 r1_m310 */
    ldr.w   r8, [sp, #36]                   /* 194 r0_a401 */
    eor.w   lr, r5, lr, ror #22             /* 195 r1_a410 */
    str.w   lr, [r0, #72]                   /* 195 r1_a410 */
    eor.w   r3, r11, r3, ror #9             /* 196 r1_a310 */
    str.w   r3, [r0, #64]                   /* 196 r1_a310 */
    bic.w   r5, r5, r11, ror #9             /* 197 r1_m210 */
    eor.w   r7, r7, r8                      /* 197 r1_b030 */
    eor.w   r8, r5, r9, ror #30             /* 198 r1_a210 */
    ldr.w   r5, [sp, #40]                   /* 198 r0_a010 */
    bic.w   r11, r11, r9, ror #21           /* 199 r1_m110 */
    ldr.w   r9, [sp, #184]                  /* 199 r0_a340 */
    eor.w   r1, r5, r1, ror #14             /* 200 r1_b130 */
    ldr.w   r5, [sp, #88]                   /* 200 r0_a120 */
    eor.w   r2, r2, r9, ror #11             /* 201 r1_b430 */
    eor.w   r9, r10, r5                     /* 201 r1_b230 */
    bic.w   r5, r9, r1, ror #5              /* 202 r1_m030 */
    eor.w   r11, r12, r11, ror #19          /* 203 r1_a110 */
    str.w   r8, [r0, #56]                   /* 203 r1_a210 */
    eor.w   r12, r7, r5, ror #9             /* 204 r1_a030 */
    str.w   r12, [r0, #120]                 /* 204 r1_a030 */
    bic.w   r5, r1, r7, ror #18             /* 205 r1_m430 */
    eor.w   r6, r6, r12                     /* 205 r1_c030 */
    bic.w   r12, r7, r2, ror #18            /* 206 r1_m330 */
    ldr.w   r7, [sp, #140]                  /* 206 r0_a231 */
    eor.w   r5, r2, r5, ror #28             /* 207 r1_a430 */
    str.w   r11, [r0, #48]                  /* 207 r1_a110 */
    eor.w   r7, r4, r7, ror #27             /* 208 r1_b330 */
    str.w   r5, [r0, #152]                  /* 208 r1_a430 */
    eor.w   r12, r7, r12, ror #26           /* 209 r1_a330 */
    str.w   r12, [r0, #144]                 /* 209 r1_a330 */
    eor.w   r5, lr, r5, ror #4              /* 210 r1_c430 */
    ldr.w   lr, [sp, #228]                  /* 210 r1_d00 */
    eor.w   r3, r3, r12, ror #15            /* 211 r1_c330 */
    ldr.w   r12, [sp, #0]                   /* 211 r0_a000i */
    bic.w   r2, r2, r7, ror #20             /* 212 r1_m230 */
    eor.w   r12, lr, r12                    /* 212 r1_b000 */
    bic.w   lr, r7, r9, ror #3              /* 213 r1_m130 */
    ldr.w   r7, [sp, #48]                   /* 213 r0_a110 */
    eor.w   r2, r9, r2, ror #9              /* 214 r1_a230 */
    str.w   r2, [r0, #136]                  /* 214 r1_a230 */
    eor.w   r9, r1, lr, ror #24             /* 215 r1_a130 */
    ldr.w   r1, [sp, #260]                  /* 215 r1_d40 */
    eor.w   lr, r8, r2, ror #27             /* 216 r1_c230 */
    ldr.w   r2, [sp, #100]                  /* 216 r0_a221 */
    eor.w   r8, r7, r10, ror #10            /* 217 r1_b100 */
    ldr.w   r7, [sp, #192]                  /* 217 r0_a440 */
    eor.w   r2, r4, r2, ror #20             /* 218 r1_b200 */
    eor.w   r4, r1, r7                      /* 218 r1_b400 */
    bic.w   r1, r2, r8, ror #22             /* 219 r1_m000 */
    ldr.w   r7, [sp, #264]                  /* 219 cursor */
    eor.w   r11, r9, r11, ror #22           /* 220 r1_c130 */
    str.w   r9, [r0, #128]                  /* 220 r1_a130 */
    eor.w   r9, r12, r1, ror #10            /* 221 r1_a000 */
    ldr.w   r1, [r7, #8]                    /* 221 r1_k0 */
    bic.w   r7, r8, r12                     /* 222 r1_m400 */
    eor.w   r1, r9, r1                      /* 222 r1_a000i */
    eor.w   r9, r1, r6, ror #18             /* 223 r1_c000 */
    str.w   r1, [r0, #0]                    /* 223 r1_a000i */
    ldr.w   r6, [sp, #248]                  /* 224 r1_d31 */
    ldr.w   r1, [sp, #148]                  /* 224 r0_a331 */
    eor.w   r7, r7, r4, ror #25             /* 225 r1_a400 */
    eor.w   r1, r6, r1                      /* 225 r1_b300 */
    bic.w   r12, r12, r4, ror #25           /* 226 r1_m300 */
    str.w   r7, [r0, #32]                   /* 226 r1_a400 */
    eor.w   r12, r12, r1, ror #21           /* 227 r1_a300 */
    eor.w   r5, r5, r7                      /* 227 r1_c400 */
    bic.w   r7, r4, r1, ror #28             /* 228 r1_m200 */
    str.w   r12, [r0, #24]                  /* 228 r1_a300 */
    eor.w   r4, r12, r3, ror #9             /* 229 r1_c300 */
    ldr.w   r3, [sp, #256]                  /* 229 r1_d41 */
    eor.w   r12, r2, r7, ror #15            /* 230 r1_a200 */
    ldr.w   r7, [sp, #116]                  /* 230 r0_a421 */
    bic.w   r1, r1, r2, ror #21             /* 231 r1_m100 */
    ldr.w   r2, [sp, #224]                  /* 231 r1_d01 */
    eor.w   r3, r3, r7, ror #23             /* 232 r1_b240 */
    ldr.w   r7, [sp, #124]                  /* 232 r0_a031 */
    eor.w   lr, lr, r12, ror #10            /* 233 r1_c200 */
    eor.w   r2, r2, r7                      /* 233 r1_b340 */
    eor.w   r7, r8, r1, ror #21             /* 234 r1_a100 */
    ldr.w   r1, [sp, #68]                   /* 234 r0_a311 */
    bic.w   r8, r2, r3, ror #1              /* 235 r1_m140 */
    str.w   r12, [r0, #16]                  /* 235 r1_a200 */
    eor.w   r12, r6, r1, ror #10            /* 236 r1_b140 */
    ldr.w   r1, [sp, #168]                  /* 236 r0_a140 */
    eor.w   r8, r12, r8, ror #7             /* 237 r1_a140 */
    str.w   r7, [r0, #8]                    /* 237 r1_a100 */
    eor.w   r1, r10, r1, ror #4             /* 238 r1_b440 */
    eor.w   r10, r11, r7                    /* 238 r1_c100 */
    eor.w   r11, r10, r8, ror #4            /* 239 r1_c140 */
    ror.w   r7, r1, #31                     /* 239 r1_b440t */
    bic.w   r10, r7, r2, ror #11            /* 240 r1_m240 */
    str.w   r8, [r0, #168]                  /* 240 r1_a140 */
    ldr.w   r1, [sp, #244]                  /* 241 r1_d20 */
    ldr.w   r8, [sp, #16]                   /* 241 r0_a200 */
    eor.w   r10, r10, r3, ror #12           /* 242 r1_a240 */
    str.w   r10, [r0, #176]                 /* 242 r1_a240 */
    eor.w   r8, r1, r8, ror #10             /* 243 r1_b040 */
    eor.w   r10, lr, r10                    /* 243 r1_c240 */
    bic.w   lr, r3, r12, ror #24            /* 244 r1_m040 */
    ldr.w   r3, [sp, #56]                   /* 244 r0_a210 */
    bic.w   r12, r12, r8, ror #29           /* 245 r1_m440 */
    eor.w   r3, r1, r3                      /* 245 r1_b120 */
    eor.w   lr, r8, lr, ror #11             /* 246 r1_a040 */
    str.w   lr, [r0, #160]                  /* 246 r1_a040 */
    eor.w   r12, r7, r12, ror #4            /* 247 r1_a440 */
    str.w   r12, [r0, #192]                 /* 247 r1_a440 */
    bic.w   r7, r8, r7, ror #31             /* 248 r1_m340 */
    ldr.w   r8, [sp, #228]                  /* 248 r1_d00 */
    eor.w   r9, r9, lr, ror #1              /* 249 r1_c040 */
    ldr.w   lr, [sp, #160]                  /* 249 r0_a040 */
    eor.w   r2, r2, r7, ror #22             /* 250 r1_a340 */
    ldr.w   r7, [sp, #232]                  /* 250 r1_d11 */
    eor.w   r8, r8, lr, ror #1              /* 251 r1_b420 */
    ldr.w   lr, [sp, #108]                  /* 251 r0_a321 */
    eor.w   r6, r6, lr                      /* 252 r1_b220 */
    ldr.w   lr, [sp, #12]                   /* 252 r0_a101 */
    eor.w   r4, r4, r2, ror #11             /* 253 r1_c340 */
    eor.w   lr, r7, lr                      /* 253 r1_b020 */
    eor.w   r5, r5, r12                     /* 254 r1_c440 */
    bic.w   r12, r6, r3, ror #10            /* 254 r1_m020 */
    str.w   r2, [r0, #184]                  /* 255 r1_a340 */
    bic.w   r2, r3, lr, ror #2              /* 255 r1_m420 */
    eor.w   r12, lr, r12, ror #20           /* 256 r1_a020 */
    ror.w   r8, r8, #23                     /* 256 r1_b420t */
    eor.w   r2, r8, r2, ror #29             /* 257 r1_a420 */
    str.w   r12, [r0, #80]                  /* 257 r1_a020 */
    eor.w   r9, r9, r12, ror #31            /* 258 r1_c020 */
    ldr.w   r12, [sp, #152]                 /* 258 r0_a430 */
    str.w   r9, [sp, #200]                  /* 259 r1_c020 */
    ldr.w   r9, [sp, #260]                  /* 259 r1_d40 */
    bic.w   lr, lr, r8, ror #1              /* 260 r1_m320 */
    str.w   r2, [r0, #112]                  /* 260 r1_a420 */
    eor.w   r12, r12, r9, ror #28           /* 261 r1_b320 */
    eor.w   r2, r5, r2                      /* 261 r1_c420 */
    eor.w   r5, r12, lr, ror #31            /* 262 r1_a320 */
    bic.w   lr, r8, r12                     /* 262 r1_m220 */
    eor.w   r8, lr, r6, ror #19             /* 263 r1_a220 */
    ldr.w   lr, [sp, #252]                  /* 263 r1_d30 */
    bic.w   r6, r12, r6, ror #19            /* 264 r1_m120 */
    ldr.w   r12, [sp, #144]                 /* 264 r0_a330 */
    eor.w   r3, r6, r3, ror #29             /* 265 r1_a120 */
    ldr.w   r6, [sp, #256]                  /* 265 r1_d41 */
    eor.w   r12, lr, r12, ror #24           /* 266 r1_b301 */
    ldr.w   lr, [sp, #196]                  /* 266 r0_a441 */
    str.w   r5, [r0, #104]                  /* 267 r1_a320 */
    eor.w   r6, r6, lr                      /* 267 r1_b401 */
    bic.w   lr, r6, r12, ror #29            /* 268 r1_m201 */
    eor.w   r5, r4, r5                      /* 268 r1_c320 */
    str.w   r8, [r0, #96]                   /* 269 r1_a220 */
    ldr.w   r4, [sp, #96]                   /* 269 r0_a220 */
    eor.w   r8, r10, r8                     /* 270 r1_c220 */
    eor.w   r10, r1, r4                     /* 270 r1_b201 */
    eor.w   r4, r10, lr, ror #14            /* 271 r1_a201 */
    str.w   r3, [r0, #88]                   /* 271 r1_a120 */
    eor.w   lr, r11, r3                     /* 272 r1_c120 */
    ldr.w   r3, [sp, #52]                   /* 272 r0_a111 */
    bic.w   r11, r12, r10, ror #21          /* 273 r1_m101 */
    str.w   lr, [sp, #204]                  /* 273 r1_c120 */
    eor.w   lr, r3, r7, ror #10             /* 274 r1_b101 */
    str.w   r8, [sp, #208]                  /* 274 r1_c220 */
    ldr.w   r3, [sp, #224]                  /* 275 r1_d01 */
    ldr.w   r8, [sp, #4]                    /* 275 r0_a001i */
    eor.w   r11, lr, r11, ror #22           /* 276 r1_a101 */
    eor.w   r8, r3, r8                      /* 276 r1_b001 */
    str.w   r5, [sp, #212]                  /* 277 r1_c320 */
    bic.w   r5, r8, r6, ror #25             /* 277 r1_m301 */
    eor.w   r5, r5, r12, ror #22            /* 278 r1_a301 */
    str.w   r2, [sp, #216]                  /* 278 r1_c420 */
    bic.w   r12, r10, lr, ror #21           /* 279 r1_m001 */
    str.w   r4, [r0, #20]                   /* 279 r1_a201 */
    bic.w   r2, lr, r8                      /* 280 r1_m401 */
    ldr.w   r10, [sp, #44]                  /* 280 r0_a011 */
    eor.w   lr, r8, r12, ror #11            /* 281 r1_a001 */
    str.w   r5, [r0, #28]                   /* 281 r1_a301 */
    eor.w   r8, r10, r3, ror #14            /* 282 r1_b131 */
    ldr.w   r12, [sp, #92]                  /* 282 r0_a121 */
    eor.w   r3, r2, r6, ror #25             /* 283 r1_a401 */
    eor.w   r10, r7, r12                    /* 283 r1_b231 */
    bic.w   r2, r10, r8, ror #5             /* 284 r1_m031 */
    ldr.w   r6, [sp, #264]                  /* 284 cursor */
    str.w   r11, [r0, #12]                  /* 285 r1_a101 */
    ldr.w   r7, [sp, #32]                   /* 285 r0_a400 */
    ldr.w   r12, [r6, #12]                  /* 286 r1_k1 */
    eor.w   r7, r9, r7                      /* 286 r1_b031 */
    ror.w   r9, r7, #19                     /* 287 r1_b031t */
    ldr.w   r7, [sp, #136]                  /* 287 r0_a230 */
    eor.w   r2, r9, r2, ror #27             /* 288 r1_a031 */
    eor.w   r12, lr, r12                    /* 288 r1_a001i */
    eor.w   lr, r1, r7, ror #27             /* 289 r1_b331 */
    add.w   r7, r6, #16                     /* 289 following */
    str.w   r7, [sp, #264]                  /* 290 following */
    ldr.w   r6, [sp, #268]                  /* 290 end */
    cmp.w   r7, r6                          /* 291 following end */
    str.w   r12, [r0, #4]                   /* 291 r1_a001i */
    bic.w   r6, lr, r10, ror #2             /* 292 r1_m131 */
    str.w   r3, [r0, #36]                   /* 292 r1_a401 */
    str.w   r2, [r0, #124]                  /* 293 r1_a031 */
    eor.w   r7, r12, r2                     /* 293 r1_c031 */
    ldr.w   r2, [sp, #248]                  /* 294 r1_d31 */
    ldr.w   r12, [sp, #188]                 /* 294 r0_a341 */
    eor.w   r6, r8, r6, ror #25             /* 295 r1_a131 */
    str.w   r6, [r0, #132]                  /* 295 r1_a131 */
    eor.w   r12, r2, r12, ror #12           /* 296 r1_b431 */
    bic.w   r8, r8, r9                      /* 296 r1_m431 */
    eor.w   r11, r11, r6                    /* 297 r1_c131 */
    bic.w   r6, r12, lr, ror #21            /* 297 r1_m231 */
    eor.w   r8, r12, r8, ror #28            /* 298 r1_a431 */
    str.w   r8, [r0, #156]                  /* 298 r1_a431 */
    eor.w   r6, r10, r6, ror #9             /* 299 r1_a231 */
    str.w   r6, [r0, #140]                  /* 299 r1_a231 */
    eor.w   r10, r3, r8, ror #4             /* 300 r1_c431 */
    ldr.w   r3, [sp, #256]                  /* 300 r1_d41 */
    bic.w   r8, r9, r12, ror #4             /* 301 r1_m331 */
    ldr.w   r9, [sp, #76]                   /* 301 r0_a411 */
    eor.w   r12, r8, lr, ror #25            /* 302 r1_a331 */
    ldr.w   r8, [sp, #228]                  /* 302 r1_d00 */
    eor.w   lr, r4, r6, ror #16             /* 303 r1_c231 */
    ldr.w   r6, [sp, #80]                   /* 303 r0_a020 */
    eor.w   r4, r3, r9, ror #2              /* 304 r1_b111 */
    ldr.w   r9, [sp, #28]                   /* 304 r0_a301 */
    eor.w   r6, r8, r6, ror #31             /* 305 r1_b211 */
    eor.w   r8, r2, r9                      /* 305 r1_b011 */
    bic.w   r2, r6, r4, ror #23             /* 306 r1_m011 */
    ldr.w   r9, [sp, #176]                  /* 306 r0_a240 */
    eor.w   r1, r1, r9                      /* 307 r1_b411 */
    bic.w   r9, r4, r8, ror #28             /* 307 r1_m411 */
    eor.w   r2, r8, r2, ror #13             /* 308 r1_a011 */
    str.w   r12, [r0, #148]                 /* 308 r1_a331 */
    bic.w   r8, r8, r1, ror #16             /* 309 r1_m311 */
    eor.w   r5, r5, r12                     /* 309 r1_c331 */
    eor.w   r12, r7, r2, ror #18            /* 310 r1_c011 */
    str.w   r2, [r0, #44]                   /* 310 r1_a011 */
    ldr.w   r7, [sp, #236]                  /* 311 r1_d10 */
    ldr.w   r2, [sp, #128]                  /* 311 r0_a130 */
    eor.w   r9, r1, r9, ror #20             /* 312 r1_a411 */
    eor.w   r2, r7, r2                      /* 312 r1_b311 */
    eor.w   r8, r2, r8, ror #8              /* 313 r1_a311 */
    str.w   r9, [r0, #76]                   /* 313 r1_a411 */
    bic.w   r1, r1, r2, ror #8              /* 314 r1_m211 */
    str.w   r8, [r0, #68]                   /* 314 r1_a311 */
    eor.w   r9, r10, r9, ror #2             /* 315 r1_c411 */
    ldr.w   r10, [sp, #224]                 /* 315 r1_d01 */
    eor.w   r1, r6, r1, ror #3              /* 316 r1_a211 */
    str.w   r1, [r0, #60]                   /* 316 r1_a211 */
    eor.w   r5, r5, r8, ror #10             /* 317 r1_c311 */
    ldr.w   r8, [sp, #164]                  /* 317 r0_a041 */
    eor.w   r1, lr, r1, ror #20             /* 318 r1_c211 */
    ldr.w   lr, [sp, #8]                    /* 318 r0_a100 */
    bic.w   r2, r2, r6, ror #21             /* 319 r1_m111 */
    eor.w   r6, r7, lr                      /* 319 r1_b021 */
    eor.w   r7, r10, r8, ror #1             /* 320 r1_b421 */
    ldr.w   lr, [sp, #156]                  /* 320 r0_a431 */
    eor.w   r8, r4, r2, ror #20             /* 321 r1_a111 */
    ldr.w   r10, [sp, #240]                 /* 321 r1_d21 */
    bic.w   r2, r6, r7, ror #23             /* 322 r1_m321 */
    ldr.w   r4, [sp, #60]                   /* 322 r0_a211 */
    eor.w   r3, lr, r3, ror #28             /* 323 r1_b321 */
    str.w   r8, [r0, #52]                   /* 323 r1_a111 */
    eor.w   lr, r10, r4, ror #31            /* 324 r1_b121 */
    eor.w   r4, r3, r2                      /* 324 r1_a321 */
    bic.w   r2, lr, r6, ror #3              /* 325 r1_m421 */
    str.w   r4, [r0, #108]                  /* 325 r1_a321 */
    eor.w   r11, r11, r8, ror #22           /* 326 r1_c111 */
    eor.w   r8, r5, r4                      /* 326 r1_c321 */
    eor.w   r5, r7, r2, ror #6              /* 327 r1_a421 */
    ldr.w   r4, [sp, #252]                  /* 327 r1_d30 */
    bic.w   r2, r7, r3, ror #9              /* 328 r1_m221 */
    ldr.w   r7, [sp, #104]                  /* 328 r0_a320 */
    eor.w   r9, r9, r5, ror #23             /* 329 r1_c421 */
    eor.w   r7, r4, r7                      /* 329 r1_b221 */
    eor.w   r2, r7, r2, ror #3              /* 330 r1_a221 */
    str.w   r5, [r0, #116]                  /* 330 r1_a421 */
    bic.w   r5, r3, r7, ror #20             /* 331 r1_m121 */
    str.w   r2, [r0, #100]                  /* 331 r1_a221 */
    eor.w   r3, r1, r2, ror #9              /* 332 r1_c221 */
    ldr.w   r1, [sp, #232]                  /* 332 r1_d11 */
    bic.w   r2, r7, lr, ror #9              /* 333 r1_m021 */
    ldr.w   r7, [sp, #172]                  /* 333 r0_a141 */
    eor.w   r5, r5, lr, ror #29             /* 334 r1_a121 */
    ldr.w   lr, [sp, #20]                   /* 334 r0_a201 */
    eor.w   r2, r6, r2, ror #20             /* 335 r1_a021 */
    eor.w   r6, r1, r7                      /* 335 r1_b441 */
    eor.w   r1, r10, lr, ror #11            /* 336 r1_b041 */
    ldr.w   r7, [sp, #228]                  /* 336 r1_d00 */
    bic.w   r10, r1, r6, ror #30            /* 337 r1_m341 */
    ldr.w   lr, [sp, #120]                  /* 337 r0_a030 */
    str.w   r5, [r0, #92]                   /* 338 r1_a121 */
    eor.w   r11, r11, r5                    /* 338 r1_c121 */
    eor.w   r5, r7, lr, ror #18             /* 339 r1_b341 */
    ldr.w   r7, [sp, #64]                   /* 339 r0_a310 */
    eor.w   lr, r5, r10, ror #21            /* 340 r1_a341 */
    str.w   r2, [r0, #84]                   /* 340 r1_a021 */
    eor.w   r10, r4, r7, ror #9             /* 341 r1_b141 */
    eor.w   r7, r12, r2                     /* 341 r1_c021 */
    eor.w   r4, r8, lr, ror #12             /* 342 r1_c341 */
    ror.w   r2, r10, #5                     /* 342 r1_b141t */
    bic.w   r12, r2, r1, ror #1             /* 343 r1_m441 */
    ldr.w   r8, [sp, #260]                  /* 343 r1_d40 */
    eor.w   r10, r12, r6, ror #31           /* 344 r1_a441 */
    ldr.w   r12, [sp, #112]                 /* 344 r0_a420 */
    bic.w   r6, r6, r5, ror #13             /* 345 r1_m241 */
    eor.w   r8, r8, r12                     /* 345 r1_b241 */
    bic.w   r12, r8, r2, ror #19            /* 346 r1_m041 */
    str.w   lr, [r0, #188]                  /* 346 r1_a341 */
    bic.w   lr, r5, r8, ror #1              /* 347 r1_m141 */
    str.w   r10, [r0, #196]                 /* 347 r1_a441 */
    eor.w   r6, r6, r8, ror #14             /* 348 r1_a241 */
    eor.w   r5, r9, r10                     /* 348 r1_c441 */
    eor.w   r8, r2, lr, ror #12             /* 349 r1_a141 */
    str.w   r6, [r0, #180]                  /* 349 r1_a241 */
    eor.w   r9, r1, r12, ror #12            /* 350 r1_a041 */
    str.w   r8, [r0, #172]                  /* 350 r1_a141 */
    eor.w   r3, r3, r6, ror #20             /* 351 r1_c241 */
    eor.w   r2, r11, r8                     /* 351 r1_c141 */
    eor.w   r1, r7, r9, ror #1              /* 352 r1_c041 */
    str.w   r9, [r0, #164]                  /* 352 r1_a041 */
    bne.w   1b
    /* 75 instructions in 38 cycles */
    ldr.w   r1, [r0, #40]                   /*   0 a010 */
    ror.w   r2, r1, #18                     /*   1 a010t */
    ldr.w   r3, [r0, #80]                   /*   1 a020 */
    str.w   r2, [r0, #40]                   /*   2 a010t */
    ror.w   r4, r3, #31                     /*   2 a020t */
    str.w   r4, [r0, #80]                   /*   3 a020t */
    ldr.w   r5, [r0, #120]                  /*   3 a030 */
    ror.w   r6, r5, #18                     /*   4 a030t */
    ldr.w   r7, [r0, #160]                  /*   4 a040 */
    str.w   r6, [r0, #120]                  /*   5 a030t */
    ror.w   r8, r7, #1                      /*   5 a040t */
    str.w   r8, [r0, #160]                  /*   6 a040t */
    ldr.w   r9, [r0, #48]                   /*   6 a110 */
    ror.w   r10, r9, #22                    /*   7 a110t */
    ldr.w   r11, [r0, #168]                 /*   7 a140 */
    str.w   r10, [r0, #48]                  /*   8 a110t */
    ror.w   r12, r11, #4                    /*   8 a140t */
    str.w   r12, [r0, #168]                 /*   9 a140t */
    ldr.w   lr, [r0, #16]                   /*   9 a200 */
    ror.w   r1, lr, #10                     /*  10 a200t */
    ldr.w   r2, [r0, #136]                  /*  10 a230 */
    str.w   r1, [r0, #16]                   /*  11 a200t */
    ror.w   r3, r2, #27                     /*  11 a230t */
    str.w   r3, [r0, #136]                  /*  12 a230t */
    ldr.w   r4, [r0, #64]                   /*  12 a310 */
    ror.w   r5, r4, #9                      /*  13 a310t */
    ldr.w   r6, [r0, #144]                  /*  13 a330 */
    str.w   r5, [r0, #64]                   /*  14 a310t */
    ror.w   r7, r6, #24                     /*  14 a330t */
    str.w   r7, [r0, #144]                  /*  15 a330t */
    ldr.w   r8, [r0, #184]                  /*  15 a340 */
    ror.w   r9, r8, #11                     /*  16 a340t */
    ldr.w   r10, [r0, #152]                 /*  16 a430 */
    str.w   r9, [r0, #184]                  /*  17 a340t */
    ror.w   r11, r10, #4                    /*  17 a430t */
    str.w   r11, [r0, #152]                 /*  18 a430t */
    ldr.w   r12, [r0, #44]                  /*  18 a011 */
    ror.w   lr, r12, #18                    /*  19 a011t */
    ldr.w   r1, [r0, #164]                  /*  19 a041 */
    str.w   lr, [r0, #44]                   /*  20 a011t */
    ror.w   r2, r1, #1                      /*  20 a041t */
    str.w   r2, [r0, #164]                  /*  21 a041t */
    ldr.w   r3, [r0, #52]                   /*  21 a111 */
    ror.w   r4, r3, #22                     /*  22 a111t */
    ldr.w   r5, [r0, #20]                   /*  22 a201 */
    str.w   r4, [r0, #52]                   /*  23 a111t */
    ror.w   r6, r5, #11                     /*  23 a201t */
    str.w   r6, [r0, #20]                   /*  24 a201t */
    ldr.w   r7, [r0, #60]                   /*  24 a211 */
    ror.w   r8, r7, #31                     /*  25 a211t */
    ldr.w   r9, [r0, #100]                  /*  25 a221 */
    str.w   r8, [r0, #60]                   /*  26 a211t */
    ror.w   r10, r9, #20                    /*  26 a221t */
    str.w   r10, [r0, #100]                 /*  27 a221t */
    ldr.w   r11, [r0, #140]                 /*  27 a231 */
    ror.w   r12, r11, #27                   /*  28 a231t */
    ldr.w   lr, [r0, #180]                  /*  28 a241 */
    str.w   r12, [r0, #140]                 /*  29 a231t */
    ror.w   r1, lr, #31                     /*  29 a241t */
    str.w   r1, [r0, #180]                  /*  30 a241t */
    ldr.w   r2, [r0, #68]                   /*  30 a311 */
    ror.w   r3, r2, #10                     /*  31 a311t */
    ldr.w   r4, [r0, #188]                  /*  31 a341 */
    str.w   r3, [r0, #68]                   /*  32 a311t */
    ror.w   r5, r4, #12                     /*  32 a341t */
    str.w   r5, [r0, #188]                  /*  33 a341t */
    ldr.w   r6, [r0, #76]                   /*  33 a411 */
    ror.w   r7, r6, #2                      /*  34 a411t */
    ldr.w   r8, [r0, #116]                  /*  34 a421 */
    str.w   r7, [r0, #76]                   /*  35 a411t */
    ror.w   r9, r8, #23                     /*  35 a421t */
    str.w   r9, [r0, #116]                  /*  36 a421t */
    ldr.w   r10, [r0, #156]                 /*  36 a431 */
    ror.w   r11, r10, #4                    /*  37 a431t */
    str.w   r11, [r0, #156]                 /*  37 a431t */
    addw    sp, sp, #276
    pop.w   {r4-r11, pc}
    .size mlkem_keccak_permute, . - mlkem_keccak_permute

    .section .rodata.mlkem_keccak_round_constants, "a", %progbits
    .type mlkem_keccak_round_constants, %object
    .balign 8
mlkem_keccak_round_constants:
    .word 1, 0x00000000
    .word 0, 0x00000089
    .word 0, 0x8000008b
    .word 0, 0x80008080
    .word 1, 0x0000008b
    .word 1, 0x00008000
    .word 1, 0x80008088
    .word 1, 0x80000082
    .word 0, 0x0000000b
    .word 0, 0x0000000a
    .word 1, 0x00008082
    .word 0, 0x00008003
    .word 1, 0x0000808b
    .word 1, 0x8000000b
    .word 1, 0x8000008a
    .word 1, 0x80000081
    .word 0, 0x80000081
    .word 0, 0x80000008
    .word 0, 0x00000083
    .word 0, 0x80008003
    .word 1, 0x80008088
    .word 0, 0x80000088
    .word 1, 0x00008000
    .word 0, 0x80008082
    .size mlkem_keccak_round_constants, . - mlkem_keccak_round_constants

#endif
/* Digest of the source and of the text above: 4ee69be9f3d5ecde */
