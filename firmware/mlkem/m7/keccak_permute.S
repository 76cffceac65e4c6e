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
    movw    r1, #:lower16:mlkem_keccak_round_constants - 4
    movt    r1, #:upper16:mlkem_keccak_round_constants - 4
    add.w   r2, r1, #192
    strd    r1, r2, [sp, #264]
    /* 146 instructions in 77 cycles */
    ldr.w   r1, [r0, #40]                   /*   0 a010 */
    ror.w   r2, r1, #14                     /*   1 a010t */
    ldr.w   r3, [r0, #0]                    /*   1 a000 */
    ldr.w   r4, [r0, #80]                   /*   2 a020 */
    str.w   r2, [r0, #40]                   /*   2 a010t */
    eor.w   r5, r3, r1                      /*   3 c010 */
    ror.w   r6, r4, #1                      /*   3 a020t */
    ldr.w   r7, [r0, #120]                  /*   4 a030 */
    str.w   r6, [r0, #80]                   /*   4 a020t */
    eor.w   r8, r5, r4                      /*   5 c020 */
    ror.w   r9, r7, #14                     /*   5 a030t */
    eor.w   r10, r8, r7                     /*   6 c030 */
    ldr.w   r11, [r0, #160]                 /*   6 a040 */
    str.w   r9, [r0, #120]                  /*   7 a030t */
    ror.w   r12, r11, #31                   /*   7 a040t */
    eor.w   lr, r10, r11                    /*   8 c040 */
    ldr.w   r2, [r0, #48]                   /*   8 a110 */
    str.w   r12, [r0, #160]                 /*   9 a040t */
    ror.w   r1, r2, #10                     /*   9 a110t */
    ldr.w   r3, [r0, #8]                    /*  10 a100 */
    str.w   lr, [sp, #200]                  /*  10 c040 */
    eor.w   r6, r3, r2                      /*  11 c110 */
    ldr.w   r4, [r0, #168]                  /*  11 a140 */
    str.w   r1, [r0, #48]                   /*  12 a110t */
    ror.w   r5, r4, #28                     /*  12 a140t */
    ldr.w   r7, [r0, #16]                   /*  13 a200 */
    str.w   r5, [r0, #168]                  /*  14 a140t */
    ror.w   r8, r7, #22                     /*  15 a200t */
    str.w   r8, [r0, #16]                   /*  15 a200t */
    ldr.w   r9, [r0, #88]                   /*  16 a120 */
    eor.w   r10, r6, r9                     /*  18 c120 */
    ldr.w   r11, [r0, #128]                 /*  18 a130 */
    eor.w   r12, r10, r11                   /*  19 c130 */
    eor.w   lr, r12, r4                     /*  20 c140 */
    str.w   lr, [sp, #204]                  /*  21 c140 */
    ldr.w   r2, [r0, #136]                  /*  21 a230 */
    ldr.w   r3, [r0, #56]                   /*  22 a210 */
    ror.w   r1, r2, #5                      /*  22 a230t */
    ldr.w   r5, [r0, #96]                   /*  23 a220 */
    str.w   r1, [r0, #136]                  /*  23 a230t */
    eor.w   r8, r7, r3                      /*  24 c210 */
    ldr.w   r6, [r0, #176]                  /*  24 a240 */
    eor.w   r9, r8, r5                      /*  25 c220 */
    ldr.w   r10, [r0, #64]                  /*  25 a310 */
    eor.w   r11, r9, r2                     /*  26 c230 */
    ldr.w   r4, [r0, #24]                   /*  26 a300 */
    eor.w   r12, r11, r6                    /*  27 c240 */
    ldr.w   lr, [r0, #104]                  /*  27 a320 */
    str.w   r12, [sp, #208]                 /*  28 c240 */
    ror.w   r1, r10, #23                    /*  28 a310t */
    str.w   r1, [r0, #64]                   /*  29 a310t */
    eor.w   r3, r4, r10                     /*  29 c310 */
    eor.w   r7, r3, lr                      /*  30 c320 */
    ldr.w   r5, [r0, #144]                  /*  30 a330 */
    ror.w   r8, r5, #8                      /*  31 a330t */
    ldr.w   r2, [r0, #184]                  /*  31 a340 */
    eor.w   r9, r7, r5                      /*  32 c330 */
    ldr.w   r6, [r0, #32]                   /*  32 a400 */
    str.w   r8, [r0, #144]                  /*  33 a330t */
    ror.w   r11, r2, #21                    /*  33 a340t */
    str.w   r11, [r0, #184]                 /*  34 a340t */
    eor.w   r12, r9, r2                     /*  34 c340 */
    str.w   r12, [sp, #212]                 /*  35 c340 */
    ldr.w   r1, [r0, #72]                   /*  35 a410 */
    eor.w   r4, r6, r1                      /*  36 c410 */
    ldr.w   r10, [r0, #112]                 /*  36 a420 */
    eor.w   r3, r4, r10                     /*  37 c420 */
    ldr.w   lr, [r0, #152]                  /*  37 a430 */
    ror.w   r5, lr, #28                     /*  38 a430t */
    str.w   r5, [r0, #152]                  /*  38 a430t */
    eor.w   r7, r3, lr                      /*  39 c430 */
    ldr.w   r8, [r0, #44]                   /*  39 a011 */
    ror.w   r11, r8, #14                    /*  40 a011t */
    str.w   r11, [r0, #44]                  /*  40 a011t */
    ldr.w   r2, [r0, #192]                  /*  41 a440 */
    ldr.w   r9, [r0, #4]                    /*  41 a001 */
    eor.w   r12, r7, r2                     /*  42 c440 */
    ldr.w   r1, [r0, #84]                   /*  42 a021 */
    str.w   r12, [sp, #216]                 /*  43 c440 */
    ldr.w   r6, [r0, #124]                  /*  43 a031 */
    eor.w   r4, r9, r8                      /*  44 c011 */
    ldr.w   r10, [r0, #164]                 /*  44 a041 */
    ror.w   r5, r10, #31                    /*  45 a041t */
    str.w   r5, [r0, #164]                  /*  45 a041t */
    eor.w   r3, r4, r1                      /*  46 c021 */
    ldr.w   lr, [r0, #52]                   /*  46 a111 */
    eor.w   r11, r3, r6                     /*  47 c031 */
    ldr.w   r2, [r0, #12]                   /*  47 a101 */
    eor.w   r1, r11, r10                    /*  48 c041 */
    ldr.w   r7, [r0, #92]                   /*  48 a121 */
    ror.w   r12, lr, #10                    /*  49 a111t */
    ldr.w   r8, [r0, #132]                  /*  49 a131 */
    str.w   r12, [r0, #52]                  /*  50 a111t */
    eor.w   r9, r2, lr                      /*  50 c111 */
    eor.w   r5, r9, r7                      /*  51 c121 */
    ldr.w   r4, [r0, #20]                   /*  51 a201 */
    ror.w   r3, r4, #21                     /*  52 a201t */
    str.w   r3, [r0, #20]                   /*  52 a201t */
    eor.w   r6, r5, r8                      /*  53 c131 */
    ldr.w   r10, [r0, #172]                 /*  53 a141 */
    eor.w   r2, r6, r10                     /*  54 c141 */
    ldr.w   r11, [r0, #60]                  /*  54 a211 */
    ror.w   r12, r11, #1                    /*  55 a211t */
    str.w   r12, [r0, #60]                  /*  55 a211t */
    eor.w   lr, r4, r11                     /*  56 c211 */
    ldr.w   r7, [r0, #100]                  /*  56 a221 */
    ror.w   r9, r7, #12                     /*  57 a221t */
    str.w   r9, [r0, #100]                  /*  57 a221t */
    eor.w   r3, lr, r7                      /*  58 c221 */
    ldr.w   r5, [r0, #140]                  /*  58 a231 */
    ror.w   r8, r5, #5                      /*  59 a231t */
    ldr.w   r6, [r0, #180]                  /*  59 a241 */
    eor.w   r10, r3, r5                     /*  60 c231 */
    ror.w   r12, r6, #1                     /*  60 a241t */
    eor.w   r4, r10, r6                     /*  61 c241 */
    ldr.w   r11, [r0, #68]                  /*  61 a311 */
    str.w   r8, [r0, #140]                  /*  62 a231t */
    ror.w   r3, r4, #21                     /*  62 c21 */
    ldr.w   r9, [r0, #28]                   /*  63 a301 */
    str.w   r12, [r0, #180]                 /*  63 a241t */
    ror.w   r7, r11, #22                    /*  64 a311t */
    ldr.w   lr, [r0, #108]                  /*  64 a321 */
    eor.w   r5, r9, r11                     /*  65 c311 */
    ldr.w   r6, [r0, #148]                  /*  65 a331 */
    eor.w   r10, r5, lr                     /*  66 c321 */
    ldr.w   r8, [r0, #188]                  /*  66 a341 */
    str.w   r7, [r0, #68]                   /*  67 a311t */
    eor.w   r4, r10, r6                     /*  67 c331 */
    ror.w   r12, r8, #20                    /*  68 a341t */
    eor.w   r4, r4, r8                      /*  68 c341 */
    ldr.w   r9, [r0, #76]                   /*  69 a411 */
    str.w   r12, [r0, #188]                 /*  69 a341t */
    ror.w   r11, r9, #30                    /*  70 a411t */
    ldr.w   r5, [r0, #36]                   /*  70 a401 */
    ldr.w   lr, [r0, #116]                  /*  71 a421 */
    str.w   r11, [r0, #76]                  /*  71 a411t */
    ror.w   r7, lr, #9                      /*  72 a421t */
    str.w   r7, [r0, #116]                  /*  72 a421t */
    eor.w   r6, r5, r9                      /*  73 c411 */
    ldr.w   r10, [r0, #156]                 /*  73 a431 */
    eor.w   r8, r6, lr                      /*  74 c421 */
    ror.w   r12, r10, #28                   /*  74 a431t */
    eor.w   r11, r8, r10                    /*  75 c431 */
    ldr.w   r7, [r0, #196]                  /*  75 a441 */
    str.w   r12, [r0, #156]                 /*  76 a431t */
    eor.w   r5, r11, r7                     /*  76 c441 */
    .balign 8
1:
    /* 702 instructions in 352 cycles */
    ldr.w   r6, [sp, #216]                  /*   0 c40 */
    ldr.w   r7, [sp, #212]                  /*   0 c30 */
    eor.w   r8, r2, r7                      /*   1 r0_d21 */
    ldr.w   r9, [sp, #208]                  /*   1 c20 */
    eor.w   r10, r6, r2, ror #31            /*   2 r0_d00 */
    str.w   r8, [sp, #240]                  /*   2 r0_d21 */
    eor.w   r11, r7, r1, ror #31            /*   3 r0_d40 */
    ldr.w   r12, [sp, #204]                 /*   3 c10 */
    eor.w   lr, r9, r5, ror #31             /*   4 r0_d30 */
    str.w   r10, [sp, #228]                 /*   4 r0_d00 */
    eor.w   r2, r12, r4, ror #31            /*   5 r0_d20 */
    ldr.w   r7, [sp, #200]                  /*   5 c00 */
    eor.w   r6, r6, r3, ror #11             /*   6 r0_d31 */
    str.w   r11, [sp, #260]                 /*   6 r0_d40 */
    eor.w   r3, r7, r3, ror #10             /*   7 r0_d10 */
    str.w   lr, [sp, #252]                  /*   7 r0_d30 */
    eor.w   r1, r1, r9                      /*   8 r0_d11 */
    str.w   r2, [sp, #244]                  /*   8 r0_d20 */
    str.w   r1, [sp, #232]                  /*   9 r0_d11 */
    eor.w   r9, r5, r12                     /*   9 r0_d01 */
    str.w   r9, [sp, #224]                  /*  10 r0_d01 */
    ldr.w   r2, [r0, #180]                  /*  10 a241 */
    eor.w   r5, r4, r7                      /*  11 r0_d41 */
    str.w   r5, [sp, #256]                  /*  11 r0_d41 */
    eor.w   r12, r2, r8, ror #1             /*  12 r0_b410 */
    ldr.w   r4, [r0, #24]                   /*  12 a300 */
    eor.w   r7, lr, r4                      /*  13 r0_b010 */
    ldr.w   r2, [r0, #72]                   /*  13 a410 */
    str.w   r6, [sp, #248]                  /*  14 r0_d31 */
    eor.w   r4, r11, r2                     /*  14 r0_b110 */
    bic.w   r6, r4, r7, ror #28             /*  15 r0_m410 */
    ldr.w   r2, [r0, #132]                  /*  15 a131 */
    eor.w   r11, r1, r2                     /*  16 r0_b310 */
    bic.w   r1, r7, r12, ror #14            /*  16 r0_m310 */
    eor.w   r2, r12, r6, ror #22            /*  17 r0_a410 */
    ldr.w   r6, [r0, #84]                   /*  17 a021 */
    eor.w   r1, r11, r1, ror #9             /*  18 r0_a310 */
    eor.w   r6, r9, r6                      /*  18 r0_b210 */
    bic.w   r9, r6, r4, ror #24             /*  19 r0_m010 */
    str.w   r2, [sp, #72]                   /*  19 r0_a410 */
    bic.w   r12, r12, r11, ror #9           /*  20 r0_m210 */
    str.w   r3, [sp, #236]                  /*  20 r0_d10 */
    eor.w   r7, r7, r9, ror #12             /*  21 r0_a010 */
    ldr.w   r9, [r0, #40]                   /*  21 a010 */
    bic.w   r11, r11, r6, ror #21           /*  22 r0_m110 */
    str.w   r7, [sp, #40]                   /*  22 r0_a010 */
    eor.w   r6, r12, r6, ror #30            /*  23 r0_a210 */
    ldr.w   r12, [r0, #36]                  /*  23 a401 */
    eor.w   r4, r4, r11, ror #19            /*  24 r0_a110 */
    eor.w   r11, r5, r12                    /*  24 r0_b030 */
    eor.w   r5, r9, r10, ror #14            /*  25 r0_b130 */
    ldr.w   r12, [r0, #184]                 /*  25 a340 */
    bic.w   r9, r5, r11, ror #18            /*  26 r0_m430 */
    ldr.w   r10, [r0, #88]                  /*  26 a120 */
    eor.w   r12, lr, r12, ror #11           /*  27 r0_b430 */
    str.w   r1, [sp, #64]                   /*  27 r0_a310 */
    eor.w   lr, r12, r9, ror #28            /*  28 r0_a430 */
    eor.w   r9, r3, r10                     /*  28 r0_b230 */
    bic.w   r10, r9, r5, ror #5             /*  29 r0_m030 */
    str.w   lr, [sp, #152]                  /*  29 r0_a430 */
    eor.w   r2, r2, lr, ror #4              /*  30 r0_c430 */
    ldr.w   lr, [r0, #140]                  /*  30 a231 */
    eor.w   r10, r11, r10, ror #9           /*  31 r0_a030 */
    str.w   r6, [sp, #56]                   /*  31 r0_a210 */
    bic.w   r11, r11, r12, ror #18          /*  32 r0_m330 */
    str.w   r4, [sp, #48]                   /*  32 r0_a110 */
    eor.w   lr, r8, lr, ror #27             /*  33 r0_b330 */
    str.w   r10, [sp, #120]                 /*  33 r0_a030 */
    eor.w   r11, lr, r11, ror #26           /*  34 r0_a330 */
    eor.w   r7, r7, r10                     /*  34 r0_c030 */
    bic.w   r10, r12, lr, ror #20           /*  35 r0_m230 */
    str.w   r11, [sp, #144]                 /*  35 r0_a330 */
    eor.w   r12, r1, r11, ror #15           /*  36 r0_c330 */
    ldr.w   r1, [sp, #228]                  /*  36 r0_d00 */
    eor.w   r11, r9, r10, ror #9            /*  37 r0_a230 */
    str.w   r11, [sp, #136]                 /*  37 r0_a230 */
    bic.w   r10, lr, r9, ror #3             /*  38 r0_m130 */
    ldr.w   r9, [r0, #100]                  /*  38 a221 */
    eor.w   lr, r6, r11, ror #27            /*  39 r0_c230 */
    ldr.w   r6, [r0, #48]                   /*  39 a110 */
    eor.w   r11, r5, r10, ror #24           /*  40 r0_a130 */
    str.w   r11, [sp, #128]                 /*  40 r0_a130 */
    eor.w   r5, r11, r4, ror #22            /*  41 r0_c130 */
    ldr.w   r10, [r0, #0]                   /*  41 a000 */
    eor.w   r4, r6, r3, ror #10             /*  42 r0_b100 */
    eor.w   r11, r1, r10                    /*  42 r0_b000 */
    ldr.w   r6, [sp, #260]                  /*  43 r0_d40 */
    ldr.w   r1, [r0, #192]                  /*  43 a440 */
    eor.w   r10, r8, r9, ror #20            /*  44 r0_b200 */
    eor.w   r8, r6, r1                      /*  44 r0_b400 */
    bic.w   r9, r10, r4, ror #22            /*  45 r0_m000 */
    bic.w   r1, r4, r11                     /*  45 r0_m400 */
    eor.w   r6, r1, r8, ror #25             /*  46 r0_a400 */
    ldr.w   r1, [sp, #264]                  /*  46 cursor */
    eor.w   r9, r11, r9, ror #10            /*  47 r0_a000 */
    eor.w   r2, r2, r6                      /*  47 r0_c400 */
    bic.w   r11, r11, r8, ror #25           /*  48 r0_m300 */
    ldr.w   r1, [r1, #4]                    /*  48 r0_k0 */
    eor.w   r1, r9, r1                      /*  49 r0_a000i */
    ldr.w   r9, [sp, #248]                  /*  49 r0_d31 */
    str.w   r6, [sp, #32]                   /*  50 r0_a400 */
    ldr.w   r6, [r0, #148]                  /*  50 a331 */
    eor.w   r7, r1, r7, ror #18             /*  51 r0_c000 */
    eor.w   r6, r9, r6                      /*  51 r0_b300 */
    str.w   r1, [sp, #0]                    /*  52 r0_a000i */
    bic.w   r1, r6, r10, ror #21            /*  52 r0_m100 */
    eor.w   r11, r11, r6, ror #21           /*  53 r0_a300 */
    str.w   r11, [sp, #24]                  /*  53 r0_a300 */
    eor.w   r1, r4, r1, ror #21             /*  54 r0_a100 */
    ldr.w   r4, [sp, #256]                  /*  54 r0_d41 */
    bic.w   r6, r8, r6, ror #28             /*  55 r0_m200 */
    eor.w   r8, r5, r1                      /*  55 r0_c100 */
    eor.w   r5, r11, r12, ror #9            /*  56 r0_c300 */
    ldr.w   r11, [r0, #116]                 /*  56 a421 */
    eor.w   r12, r10, r6, ror #15           /*  57 r0_a200 */
    ldr.w   r6, [r0, #124]                  /*  57 a031 */
    eor.w   r10, r4, r11, ror #23           /*  58 r0_b240 */
    ldr.w   r4, [r0, #68]                   /*  58 a311 */
    eor.w   r11, lr, r12, ror #10           /*  59 r0_c200 */
    ldr.w   lr, [sp, #224]                  /*  59 r0_d01 */
    str.w   r12, [sp, #16]                  /*  60 r0_a200 */
    eor.w   r12, lr, r6                     /*  60 r0_b340 */
    bic.w   r6, r12, r10, ror #1            /*  61 r0_m140 */
    ldr.w   lr, [r0, #168]                  /*  61 a140 */
    eor.w   r4, r9, r4, ror #10             /*  62 r0_b140 */
    str.w   r1, [sp, #8]                    /*  62 r0_a100 */
    eor.w   r1, r3, lr, ror #4              /*  63 r0_b440 */
    ldr.w   r3, [sp, #244]                  /*  63 r0_d20 */
    eor.w   lr, r4, r6, ror #7              /*  64 r0_a140 */
    ror.w   r6, r1, #31                     /*  64 r0_b440t */
    bic.w   r1, r6, r12, ror #11            /*  65 r0_m240 */
    str.w   lr, [sp, #168]                  /*  65 r0_a140 */
    eor.w   r8, r8, lr, ror #4              /*  66 r0_c140 */
    ldr.w   lr, [r0, #16]                   /*  66 a200 */
    eor.w   r1, r1, r10, ror #12            /*  67 r0_a240 */
    str.w   r1, [sp, #176]                  /*  67 r0_a240 */
    eor.w   lr, r3, lr, ror #10             /*  68 r0_b040 */
    eor.w   r1, r11, r1                     /*  68 r0_c240 */
    bic.w   r11, r10, r4, ror #24           /*  69 r0_m040 */
    ldr.w   r10, [r0, #56]                  /*  69 a210 */
    bic.w   r4, r4, lr, ror #29             /*  70 r0_m440 */
    eor.w   r10, r3, r10                    /*  70 r0_b120 */
    eor.w   r11, lr, r11, ror #11           /*  71 r0_a040 */
    str.w   r11, [sp, #160]                 /*  71 r0_a040 */
    eor.w   r4, r6, r4, ror #4              /*  72 r0_a440 */
    str.w   r4, [sp, #192]                  /*  72 r0_a440 */
    bic.w   r6, lr, r6, ror #31             /*  73 r0_m340 */
    ldr.w   lr, [sp, #232]                  /*  73 r0_d11 */
    eor.w   r7, r7, r11, ror #1             /*  74 r0_c040 */
    ldr.w   r11, [r0, #160]                 /*  74 a040 */
    eor.w   r6, r12, r6, ror #22            /*  75 r0_a340 */
    ldr.w   r12, [r0, #12]                  /*  75 a101 */
    eor.w   r2, r2, r4                      /*  76 r0_c440 */
    eor.w   r4, lr, r12                     /*  76 r0_b020 */
    eor.w   r12, r5, r6, ror #11            /*  77 r0_c340 */
    ldr.w   r5, [sp, #228]                  /*  77 r0_d00 */
    str.w   r6, [sp, #184]                  /*  78 r0_a340 */
    bic.w   r6, r10, r4, ror #2             /*  78 r0_m420 */
    eor.w   r5, r5, r11, ror #1             /*  79 r0_b420 */
    ldr.w   r11, [r0, #108]                 /*  79 a321 */
    ror.w   r5, r5, #23                     /*  80 r0_b420t */
    eor.w   r11, r9, r11                    /*  80 r0_b220 */
    eor.w   r6, r5, r6, ror #29             /*  81 r0_a420 */
    str.w   r6, [sp, #112]                  /*  81 r0_a420 */
    eor.w   r2, r2, r6                      /*  82 r0_c420 */
    bic.w   r6, r11, r10, ror #10           /*  82 r0_m020 */
    str.w   r2, [sp, #216]                  /*  83 r0_c420 */
    eor.w   r2, r4, r6, ror #20             /*  84 r0_a020 */
    ldr.w   r6, [r0, #152]                  /*  85 a430 */
    str.w   r2, [sp, #80]                   /*  85 r0_a020 */
    eor.w   r2, r7, r2, ror #31             /*  86 r0_c020 */
    ldr.w   r7, [sp, #260]                  /*  86 r0_d40 */
    bic.w   r4, r4, r5, ror #1              /*  87 r0_m320 */
    str.w   r2, [sp, #200]                  /*  87 r0_c020 */
    eor.w   r2, r6, r7, ror #28             /*  88 r0_b320 */
    ldr.w   r6, [sp, #252]                  /*  88 r0_d30 */
    eor.w   r4, r2, r4, ror #31             /*  89 r0_a320 */
    bic.w   r5, r5, r2                      /*  89 r0_m220 */
    eor.w   r12, r12, r4                    /*  90 r0_c320 */
    str.w   r12, [sp, #212]                 /*  90 r0_c320 */
    eor.w   r12, r5, r11, ror #19           /*  91 r0_a220 */
    ldr.w   r5, [r0, #144]                  /*  91 a330 */
    bic.w   r2, r2, r11, ror #19            /*  92 r0_m120 */
    str.w   r4, [sp, #104]                  /*  92 r0_a320 */
    eor.w   r11, r2, r10, ror #29           /*  93 r0_a120 */
    eor.w   r4, r1, r12                     /*  93 r0_c220 */
    eor.w   r2, r6, r5, ror #24             /*  94 r0_b301 */
    eor.w   r10, r8, r11                    /*  94 r0_c120 */
    ldr.w   r1, [sp, #256]                  /*  95 r0_d41 */
    str.w   r12, [sp, #96]                  /*  95 r0_a220 */
    str.w   r4, [sp, #208]                  /*  96 r0_c220 */
    ldr.w   r5, [r0, #196]                  /*  96 a441 */
    str.w   r10, [sp, #204]                 /*  97 r0_c120 */
    eor.w   r6, r1, r5                      /*  97 r0_b401 */
    bic.w   r8, r6, r2, ror #29             /*  98 r0_m201 */
    ldr.w   r12, [r0, #96]                  /*  98 a220 */
    str.w   r11, [sp, #88]                  /*  99 r0_a120 */
    eor.w   r4, r3, r12                     /*  99 r0_b201 */
    eor.w   r10, r4, r8, ror #14            /* 100 r0_a201 */
    ldr.w   r1, [r0, #52]                   /* 100 a111 */
    bic.w   r5, r2, r4, ror #21             /* 101 r0_m101 */
    str.w   r10, [sp, #20]                  /* 101 r0_a201 */
    eor.w   r11, r1, lr, ror #10            /* 102 r0_b101 */
    ldr.w   r12, [sp, #224]                 /* 102 r0_d01 */
    eor.w   r8, r11, r5, ror #22            /* 103 r0_a101 */
    ldr.w   r1, [r0, #4]                    /* 103 a001 */
    bic.w   r5, r4, r11, ror #21            /* 104 r0_m001 */
    eor.w   r4, r12, r1                     /* 104 r0_b001 */
    bic.w   r1, r4, r6, ror #25             /* 105 r0_m301 */
    bic.w   r11, r11, r4                    /* 105 r0_m401 */
    eor.w   r1, r1, r2, ror #22             /* 106 r0_a301 */
    ldr.w   r2, [sp, #264]                  /* 106 cursor */
    eor.w   r4, r4, r5, ror #11             /* 107 r0_a001 */
    ldr.w   r5, [r0, #44]                   /* 107 a011 */
    eor.w   r6, r11, r6, ror #25            /* 108 r0_a401 */
    ldr.w   r11, [r2, #8]                   /* 108 r0_k1 */
    eor.w   r2, r5, r12, ror #14            /* 109 r0_b131 */
    ldr.w   r5, [r0, #92]                   /* 109 a121 */
    str.w   r1, [sp, #28]                   /* 110 r0_a301 */
    eor.w   r12, lr, r5                     /* 110 r0_b231 */
    bic.w   r5, r12, r2, ror #5             /* 111 r0_m031 */
    ldr.w   lr, [r0, #136]                  /* 111 a230 */
    str.w   r8, [sp, #12]                   /* 112 r0_a101 */
    eor.w   r4, r4, r11                     /* 112 r0_a001i */
    eor.w   r11, r3, lr, ror #27            /* 113 r0_b331 */
    ldr.w   lr, [r0, #32]                   /* 113 a400 */
    str.w   r4, [sp, #4]                    /* 114 r0_a001i */
    eor.w   r7, r7, lr                      /* 114 r0_b031 */
    bic.w   lr, r11, r12, ror #2            /* 115 r0_m131 */
    ror.w   r7, r7, #19                     /* 115 r0_b031t */
    eor.w   r5, r7, r5, ror #27             /* 116 r0_a031 */
    str.w   r6, [sp, #36]                   /* 116 r0_a401 */
    eor.w   lr, r2, lr, ror #25             /* 117 r0_a131 */
    str.w   r5, [sp, #124]                  /* 117 r0_a031 */
    eor.w   r4, r4, r5                      /* 118 r0_c031 */
    ldr.w   r5, [r0, #188]                  /* 118 a341 */
    str.w   lr, [sp, #132]                  /* 119 r0_a131 */
    eor.w   r8, r8, lr                      /* 119 r0_c131 */
    eor.w   lr, r9, r5, ror #12             /* 120 r0_b431 */
    ldr.w   r5, [r0, #28]                   /* 120 a301 */
    eor.w   r5, r9, r5                      /* 121 r0_b011 */
    bic.w   r9, lr, r11, ror #21            /* 121 r0_m231 */
    bic.w   r2, r2, r7                      /* 122 r0_m431 */
    bic.w   r7, r7, lr, ror #4              /* 122 r0_m331 */
    eor.w   r7, r7, r11, ror #25            /* 123 r0_a331 */
    str.w   r7, [sp, #148]                  /* 123 r0_a331 */
    eor.w   r11, lr, r2, ror #28            /* 124 r0_a431 */
    ldr.w   r2, [sp, #256]                  /* 124 r0_d41 */
    eor.w   lr, r12, r9, ror #9             /* 125 r0_a231 */
    eor.w   r9, r1, r7                      /* 125 r0_c331 */
    eor.w   r12, r6, r11, ror #4            /* 126 r0_c431 */
    ldr.w   r1, [r0, #76]                   /* 126 a411 */
    eor.w   r7, r10, lr, ror #16            /* 127 r0_c231 */
    str.w   r11, [sp, #156]                 /* 127 r0_a431 */
    eor.w   r6, r2, r1, ror #2              /* 128 r0_b111 */
    ldr.w   r10, [r0, #176]                 /* 128 a240 */
    bic.w   r11, r6, r5, ror #28            /* 129 r0_m411 */
    eor.w   r1, r3, r10                     /* 129 r0_b411 */
    ldr.w   r3, [sp, #228]                  /* 130 r0_d00 */
    ldr.w   r10, [r0, #80]                  /* 130 a020 */
    eor.w   r11, r1, r11, ror #20           /* 131 r0_a411 */
    str.w   lr, [sp, #140]                  /* 131 r0_a231 */
    eor.w   lr, r3, r10, ror #31            /* 132 r0_b211 */
    ldr.w   r3, [r0, #128]                  /* 132 a130 */
    bic.w   r10, lr, r6, ror #23            /* 133 r0_m011 */
    str.w   r11, [sp, #76]                  /* 133 r0_a411 */
    eor.w   r11, r12, r11, ror #2           /* 134 r0_c411 */
    ldr.w   r12, [sp, #236]                 /* 134 r0_d10 */
    eor.w   r10, r5, r10, ror #13           /* 135 r0_a011 */
    eor.w   r3, r12, r3                     /* 135 r0_b311 */
    bic.w   r5, r5, r1, ror #16             /* 136 r0_m311 */
    str.w   r10, [sp, #44]                  /* 136 r0_a011 */
    eor.w   r4, r4, r10, ror #18            /* 137 r0_c011 */
    ldr.w   r10, [r0, #8]                   /* 137 a100 */
    eor.w   r5, r3, r5, ror #8              /* 138 r0_a311 */
    eor.w   r10, r12, r10                   /* 138 r0_b021 */
    bic.w   r12, r1, r3, ror #8             /* 139 r0_m211 */
    ldr.w   r1, [r0, #164]                  /* 139 a041 */
    eor.w   r9, r9, r5, ror #10             /* 140 r0_c311 */
    str.w   r5, [sp, #68]                   /* 140 r0_a311 */
    eor.w   r5, lr, r12, ror #3             /* 141 r0_a211 */
    ldr.w   r12, [sp, #224]                 /* 141 r0_d01 */
    bic.w   r3, r3, lr, ror #21             /* 142 r0_m111 */
    str.w   r5, [sp, #60]                   /* 142 r0_a211 */
    eor.w   lr, r12, r1, ror #1             /* 143 r0_b421 */
    ldr.w   r1, [r0, #156]                  /* 143 a431 */
    eor.w   r12, r6, r3, ror #20            /* 144 r0_a111 */
    str.w   r12, [sp, #52]                  /* 144 r0_a111 */
    bic.w   r3, r10, lr, ror #23            /* 145 r0_m321 */
    ldr.w   r6, [sp, #240]                  /* 145 r0_d21 */
    eor.w   r1, r1, r2, ror #28             /* 146 r0_b321 */
    ldr.w   r2, [r0, #60]                   /* 146 a211 */
    eor.w   r5, r7, r5, ror #20             /* 147 r0_c211 */
    eor.w   r7, r1, r3                      /* 147 r0_a321 */
    eor.w   r3, r6, r2, ror #31             /* 148 r0_b121 */
    str.w   r7, [sp, #108]                  /* 148 r0_a321 */
    bic.w   r2, r3, r10, ror #3             /* 149 r0_m421 */
    eor.w   r7, r9, r7                      /* 149 r0_c321 */
    eor.w   r9, r8, r12, ror #22            /* 150 r0_c111 */
    ldr.w   r8, [sp, #252]                  /* 150 r0_d30 */
    eor.w   r12, lr, r2, ror #6             /* 151 r0_a421 */
    ldr.w   r2, [r0, #20]                   /* 151 a201 */
    bic.w   lr, lr, r1, ror #9              /* 152 r0_m221 */
    str.w   r12, [sp, #116]                 /* 152 r0_a421 */
    eor.w   r11, r11, r12, ror #23          /* 153 r0_c421 */
    ldr.w   r12, [r0, #104]                 /* 153 a320 */
    eor.w   r2, r6, r2, ror #11             /* 154 r0_b041 */
    eor.w   r6, r8, r12                     /* 154 r0_b221 */
    eor.w   r12, r6, lr, ror #3             /* 155 r0_a221 */
    ldr.w   lr, [r0, #172]                  /* 155 a141 */
    bic.w   r1, r1, r6, ror #20             /* 156 r0_m121 */
    str.w   r12, [sp, #100]                 /* 156 r0_a221 */
    eor.w   r5, r5, r12, ror #9             /* 157 r0_c221 */
    ldr.w   r12, [sp, #232]                 /* 157 r0_d11 */
    bic.w   r6, r6, r3, ror #9              /* 158 r0_m021 */
    eor.w   r12, r12, lr                    /* 158 r0_b441 */
    eor.w   lr, r1, r3, ror #29             /* 159 r0_a121 */
    ldr.w   r1, [sp, #228]                  /* 159 r0_d00 */
    eor.w   r3, r10, r6, ror #20            /* 160 r0_a021 */
    ldr.w   r6, [r0, #120]                  /* 160 a030 */
    bic.w   r10, r2, r12, ror #30           /* 161 r0_m341 */
    str.w   lr, [sp, #92]                   /* 161 r0_a121 */
    eor.w   r1, r1, r6, ror #18             /* 162 r0_b341 */
    ldr.w   r6, [r0, #64]                   /* 162 a310 */
    eor.w   r10, r1, r10, ror #21           /* 163 r0_a341 */
    eor.w   r9, r9, lr                      /* 163 r0_c121 */
    eor.w   lr, r8, r6, ror #9              /* 164 r0_b141 */
    ldr.w   r6, [sp, #260]                  /* 164 r0_d40 */
    eor.w   r8, r7, r10, ror #12            /* 165 r0_c341 */
    ror.w   r7, lr, #5                      /* 165 r0_b141t */
    bic.w   lr, r7, r2, ror #1              /* 166 r0_m441 */
    str.w   r10, [sp, #188]                 /* 166 r0_a341 */
    eor.w   r10, lr, r12, ror #31           /* 167 r0_a441 */
    ldr.w   lr, [r0, #112]                  /* 167 a420 */
    eor.w   r4, r4, r3                      /* 168 r0_c021 */
    eor.w   r6, r6, lr                      /* 168 r0_b241 */
    bic.w   lr, r12, r1, ror #13            /* 169 r0_m241 */
    ldr.w   r12, [sp, #212]                 /* 169 r0_c320 */
    bic.w   r1, r1, r6, ror #1              /* 170 r0_m141 */
    str.w   r10, [sp, #196]                 /* 170 r0_a441 */
    eor.w   r10, r11, r10                   /* 171 r0_c441 */
    bic.w   r11, r6, r7, ror #19            /* 171 r0_m041 */
    eor.w   r1, r7, r1, ror #12             /* 172 r0_a141 */
    str.w   r1, [sp, #172]                  /* 172 r0_a141 */
    eor.w   r7, lr, r6, ror #14             /* 173 r0_a241 */
    ldr.w   r6, [sp, #216]                  /* 173 r0_c420 */
    eor.w   lr, r2, r11, ror #12            /* 174 r0_a041 */
    eor.w   r2, r9, r1                      /* 174 r0_c141 */
    eor.w   r11, r5, r7, ror #20            /* 175 r0_c241 */
    str.w   lr, [sp, #164]                  /* 175 r0_a041 */
    eor.w   r1, r4, lr, ror #1              /* 176 r0_c041 */
    ldr.w   r9, [sp, #208]                  /* 176 r0_c220 */
    eor.w   r5, r6, r2, ror #31             /* 177 r1_d00 */
    eor.w   r4, r2, r12                     /* 177 r1_d21 */
    eor.w   lr, r12, r1, ror #31            /* 178 r1_d40 */
    ldr.w   r2, [sp, #204]                  /* 178 r0_c120 */
    eor.w   r12, r9, r10, ror #31           /* 179 r1_d30 */
    str.w   r4, [sp, #240]                  /* 179 r1_d21 */
    eor.w   r6, r6, r11, ror #11            /* 180 r1_d31 */
    eor.w   r1, r1, r9                      /* 180 r1_d11 */
    eor.w   r9, r2, r8, ror #31             /* 181 r1_d20 */
    str.w   r5, [sp, #228]                  /* 181 r1_d00 */
    str.w   r9, [sp, #244]                  /* 182 r1_d20 */
    ldr.w   r9, [sp, #200]                  /* 182 r0_c020 */
    eor.w   r7, r7, r4, ror #1              /* 183 r1_b410 */
    eor.w   r2, r10, r2                     /* 183 r1_d01 */
    eor.w   r10, r9, r11, ror #10           /* 184 r1_d10 */
    str.w   lr, [sp, #260]                  /* 184 r1_d40 */
    ldr.w   r11, [sp, #24]                  /* 185 r0_a300 */
    str.w   r1, [sp, #232]                  /* 185 r1_d11 */
    str.w   r12, [sp, #252]                 /* 186 r1_d30 */
    eor.w   r8, r8, r9                      /* 186 r1_d41 */
    str.w   r6, [sp, #248]                  /* 187 r1_d31 */
    eor.w   r9, r12, r11                    /* 187 r1_b010 */
    bic.w   r6, r9, r7, ror #14             /* 188 r1_m310 */
    ldr.w   r11, [sp, #72]                  /* 188 r0_a410 */
    str.w   r2, [sp, #224]                  /* 189 r1_d01 */
    eor.w   r11, lr, r11                    /* 189 r1_b110 */
    bic.w   lr, r11, r9, ror #28            /* 190 r1_m410 */
    eor.w   r2, r2, r3                      /* 190 r1_b210 */
    bic.w   r3, r2, r11, ror #24            /* 191 r1_m010 */
    str.w   r8, [sp, #256]                  /* 191 r1_d41 */
    eor.w   lr, r7, lr, ror #22             /* 192 r1_a410 */
    str.w   lr, [r0, #72]                   /* 192 r1_a410 */
    eor.w   r3, r9, r3, ror #12             /* 193 r1_a010 */
    ldr.w   r9, [sp, #132]                  /* 193 r0_a131 */
    str.w   r3, [r0, #40]                   /* 194 r1_a010 */
    eor.w   r1, r1, r9                      /* 194 r1_b310 */
    eor.w   r9, r1, r6, ror #9              /* 195 r1_a310 */
    str.w   r10, [sp, #236]                 /* 195 r1_d10 */
    bic.w   r6, r7, r1, ror #9              /* 196 r1_m210 */
    ldr.w   r7, [sp, #36]                   /* 196 r0_a401 */
    bic.w   r1, r1, r2, ror #21             /* 197 r1_m110 */
    str.w   r9, [r0, #64]                   /* 197 r1_a310 */
    eor.w   r2, r6, r2, ror #30             /* 198 r1_a210 */
    ldr.w   r6, [sp, #40]                   /* 198 r0_a010 */
    eor.w   r1, r11, r1, ror #19            /* 199 r1_a110 */
    eor.w   r11, r8, r7                     /* 199 r1_b030 */
    eor.w   r7, r6, r5, ror #14             /* 200 r1_b130 */
    ldr.w   r8, [sp, #184]                  /* 200 r0_a340 */
    bic.w   r5, r7, r11, ror #18            /* 201 r1_m430 */
    ldr.w   r6, [sp, #88]                   /* 201 r0_a120 */
    eor.w   r8, r12, r8, ror #11            /* 202 r1_b430 */
    str.w   r2, [r0, #56]                   /* 202 r1_a210 */
    eor.w   r12, r8, r5, ror #28            /* 203 r1_a430 */
    eor.w   r5, r10, r6                     /* 203 r1_b230 */
    bic.w   r6, r5, r7, ror #5              /* 204 r1_m030 */
    str.w   r12, [r0, #152]                 /* 204 r1_a430 */
    eor.w   r12, lr, r12, ror #4            /* 205 r1_c430 */
    ldr.w   lr, [sp, #140]                  /* 205 r0_a231 */
    eor.w   r6, r11, r6, ror #9             /* 206 r1_a030 */
    str.w   r1, [r0, #48]                   /* 206 r1_a110 */
    eor.w   lr, r4, lr, ror #27             /* 207 r1_b330 */
    eor.w   r3, r3, r6                      /* 207 r1_c030 */
    bic.w   r11, r11, r8, ror #18           /* 208 r1_m330 */
    str.w   r6, [r0, #120]                  /* 208 r1_a030 */
    bic.w   r6, r8, lr, ror #20             /* 209 r1_m230 */
    ldr.w   r8, [sp, #228]                  /* 209 r1_d00 */
    eor.w   r11, lr, r11, ror #26           /* 210 r1_a330 */
    str.w   r11, [r0, #144]                 /* 210 r1_a330 */
    eor.w   r6, r5, r6, ror #9              /* 211 r1_a230 */
    str.w   r6, [r0, #136]                  /* 211 r1_a230 */
    eor.w   r9, r9, r11, ror #15            /* 212 r1_c330 */
    ldr.w   r11, [sp, #0]                   /* 212 r0_a000i */
    bic.w   r5, lr, r5, ror #3              /* 213 r1_m130 */
    eor.w   lr, r8, r11                     /* 213 r1_b000 */
    eor.w   r8, r2, r6, ror #27             /* 214 r1_c230 */
    ldr.w   r11, [sp, #48]                  /* 214 r0_a110 */
    eor.w   r2, r7, r5, ror #24             /* 215 r1_a130 */
    ldr.w   r6, [sp, #260]                  /* 215 r1_d40 */
    eor.w   r5, r2, r1, ror #22             /* 216 r1_c130 */
    ldr.w   r7, [sp, #100]                  /* 216 r0_a221 */
    eor.w   r11, r11, r10, ror #10          /* 217 r1_b100 */
    ldr.w   r1, [sp, #192]                  /* 217 r0_a440 */
    eor.w   r4, r4, r7, ror #20             /* 218 r1_b200 */
    ldr.w   r7, [sp, #264]                  /* 218 cursor */
    eor.w   r6, r6, r1                      /* 219 r1_b400 */
    bic.w   r1, r4, r11, ror #22            /* 219 r1_m000 */
    ldr.w   r7, [r7, #12]                   /* 220 r1_k0 */
    str.w   r2, [r0, #128]                  /* 220 r1_a130 */
    eor.w   r2, lr, r1, ror #10             /* 221 r1_a000 */
    bic.w   r1, r11, lr                     /* 221 r1_m400 */
    eor.w   r1, r1, r6, ror #25             /* 222 r1_a400 */
    eor.w   r2, r2, r7                      /* 222 r1_a000i */
    eor.w   r7, r2, r3, ror #18             /* 223 r1_c000 */
    ldr.w   r3, [sp, #248]                  /* 223 r1_d31 */
    str.w   r2, [r0, #0]                    /* 224 r1_a000i */
    ldr.w   r2, [sp, #148]                  /* 224 r0_a331 */
    str.w   r1, [r0, #32]                   /* 225 r1_a400 */
    eor.w   r2, r3, r2                      /* 225 r1_b300 */
    bic.w   lr, lr, r6, ror #25             /* 226 r1_m300 */
    eor.w   r1, r12, r1                     /* 226 r1_c400 */
    eor.w   r12, lr, r2, ror #21            /* 227 r1_a300 */
    ldr.w   lr, [sp, #224]                  /* 227 r1_d01 */
    bic.w   r6, r6, r2, ror #28             /* 228 r1_m200 */
    str.w   r12, [r0, #24]                  /* 228 r1_a300 */
    eor.w   r9, r12, r9, ror #9             /* 229 r1_c300 */
    ldr.w   r12, [sp, #124]                 /* 229 r0_a031 */
    eor.w   r6, r4, r6, ror #15             /* 230 r1_a200 */
    eor.w   r12, lr, r12                    /* 230 r1_b340 */
    bic.w   lr, r2, r4, ror #21             /* 231 r1_m100 */
    ldr.w   r2, [sp, #256]                  /* 231 r1_d41 */
    eor.w   r4, r8, r6, ror #10             /* 232 r1_c200 */
    ldr.w   r8, [sp, #116]                  /* 232 r0_a421 */
    eor.w   r11, r11, lr, ror #21           /* 233 r1_a100 */
    ldr.w   lr, [sp, #68]                   /* 233 r0_a311 */
    eor.w   r2, r2, r8, ror #23             /* 234 r1_b240 */
    ldr.w   r8, [sp, #168]                  /* 234 r0_a140 */
    eor.w   lr, r3, lr, ror #10             /* 235 r1_b140 */
    str.w   r6, [r0, #16]                   /* 235 r1_a200 */
    eor.w   r6, r10, r8, ror #4             /* 236 r1_b440 */
    eor.w   r8, r5, r11                     /* 236 r1_c100 */
    bic.w   r10, r12, r2, ror #1            /* 237 r1_m140 */
    ror.w   r5, r6, #31                     /* 237 r1_b440t */
    bic.w   r6, r5, r12, ror #11            /* 238 r1_m240 */
    str.w   r11, [r0, #8]                   /* 238 r1_a100 */
    eor.w   r11, lr, r10, ror #7            /* 239 r1_a140 */
    ldr.w   r10, [sp, #244]                 /* 239 r1_d20 */
    eor.w   r6, r6, r2, ror #12             /* 240 r1_a240 */
    str.w   r11, [r0, #168]                 /* 240 r1_a140 */
    eor.w   r11, r8, r11, ror #4            /* 241 r1_c140 */
    ldr.w   r8, [sp, #16]                   /* 241 r0_a200 */
    bic.w   r2, r2, lr, ror #24             /* 242 r1_m040 */
    str.w   r6, [r0, #176]                  /* 242 r1_a240 */
    eor.w   r8, r10, r8, ror #10            /* 243 r1_b040 */
    eor.w   r4, r4, r6                      /* 243 r1_c240 */
    eor.w   r6, r8, r2, ror #11             /* 244 r1_a040 */
    ldr.w   r2, [sp, #56]                   /* 244 r0_a210 */
    bic.w   lr, lr, r8, ror #29             /* 245 r1_m440 */
    str.w   r6, [r0, #160]                  /* 245 r1_a040 */
    eor.w   r6, r7, r6, ror #1              /* 246 r1_c040 */
    ldr.w   r7, [sp, #228]                  /* 246 r1_d00 */
    bic.w   r8, r8, r5, ror #31             /* 247 r1_m340 */
    eor.w   r2, r10, r2                     /* 247 r1_b120 */
    eor.w   r5, r5, lr, ror #4              /* 248 r1_a440 */
    ldr.w   lr, [sp, #160]                  /* 248 r0_a040 */
    eor.w   r8, r12, r8, ror #22            /* 249 r1_a340 */
    str.w   r5, [r0, #192]                  /* 249 r1_a440 */
    eor.w   r12, r7, lr, ror #1             /* 250 r1_b420 */
    ldr.w   r7, [sp, #108]                  /* 250 r0_a321 */
    eor.w   lr, r9, r8, ror #11             /* 251 r1_c340 */
    eor.w   r9, r3, r7                      /* 251 r1_b220 */
    bic.w   r3, r9, r2, ror #10             /* 252 r1_m020 */
    ldr.w   r7, [sp, #232]                  /* 252 r1_d11 */
    str.w   r8, [r0, #184]                  /* 253 r1_a340 */
    ldr.w   r8, [sp, #12]                   /* 253 r0_a101 */
    eor.w   r5, r1, r5                      /* 254 r1_c440 */
    eor.w   r1, r7, r8                      /* 254 r1_b020 */
    eor.w   r8, r1, r3, ror #20             /* 255 r1_a020 */
    ror.w   r3, r12, #23                    /* 255 r1_b420t */
    bic.w   r12, r2, r1, ror #2             /* 256 r1_m420 */
    str.w   r8, [r0, #80]                   /* 256 r1_a020 */
    eor.w   r6, r6, r8, ror #31             /* 257 r1_c020 */
    ldr.w   r8, [sp, #260]                  /* 257 r1_d40 */
    eor.w   r12, r3, r12, ror #29           /* 258 r1_a420 */
    str.w   r12, [r0, #112]                 /* 258 r1_a420 */
    eor.w   r5, r5, r12                     /* 259 r1_c420 */
    ldr.w   r12, [sp, #152]                 /* 259 r0_a430 */
    bic.w   r1, r1, r3, ror #1              /* 260 r1_m320 */
    str.w   r6, [sp, #200]                  /* 260 r1_c020 */
    eor.w   r6, r12, r8, ror #28            /* 261 r1_b320 */
    ldr.w   r12, [sp, #252]                 /* 261 r1_d30 */
    eor.w   r1, r6, r1, ror #31             /* 262 r1_a320 */
    str.w   r1, [r0, #104]                  /* 262 r1_a320 */
    bic.w   r3, r3, r6                      /* 263 r1_m220 */
    bic.w   r6, r6, r9, ror #19             /* 263 r1_m120 */
    eor.w   r3, r3, r9, ror #19             /* 264 r1_a220 */
    ldr.w   r9, [sp, #144]                  /* 264 r0_a330 */
    eor.w   r2, r6, r2, ror #29             /* 265 r1_a120 */
    str.w   r3, [r0, #96]                   /* 265 r1_a220 */
    eor.w   r6, r12, r9, ror #24            /* 266 r1_b301 */
    eor.w   r9, lr, r1                      /* 266 r1_c320 */
    eor.w   r12, r4, r3                     /* 267 r1_c220 */
    eor.w   r11, r11, r2                    /* 267 r1_c120 */
    ldr.w   lr, [sp, #256]                  /* 268 r1_d41 */
    str.w   r2, [r0, #88]                   /* 268 r1_a120 */
    str.w   r12, [sp, #208]                 /* 269 r1_c220 */
    ldr.w   r3, [sp, #196]                  /* 269 r0_a441 */
    str.w   r11, [sp, #204]                 /* 270 r1_c120 */
    eor.w   r12, lr, r3                     /* 270 r1_b401 */
    bic.w   r1, r12, r6, ror #29            /* 271 r1_m201 */
    ldr.w   r2, [sp, #96]                   /* 271 r0_a220 */
    eor.w   r3, r10, r2                     /* 272 r1_b201 */
    ldr.w   r11, [sp, #4]                   /* 272 r0_a001i */
    eor.w   r4, r3, r1, ror #14             /* 273 r1_a201 */
    ldr.w   lr, [sp, #52]                   /* 273 r0_a111 */
    bic.w   r2, r6, r3, ror #21             /* 274 r1_m101 */
    str.w   r9, [sp, #212]                  /* 274 r1_c320 */
    eor.w   r1, lr, r7, ror #10             /* 275 r1_b101 */
    ldr.w   r9, [sp, #224]                  /* 275 r1_d01 */
    eor.w   lr, r1, r2, ror #22             /* 276 r1_a101 */
    str.w   r4, [r0, #20]                   /* 276 r1_a201 */
    bic.w   r2, r3, r1, ror #21             /* 277 r1_m001 */
    eor.w   r3, r9, r11                     /* 277 r1_b001 */
    bic.w   r11, r3, r12, ror #25           /* 278 r1_m301 */
    str.w   r5, [sp, #216]                  /* 278 r1_c420 */
    eor.w   r5, r11, r6, ror #22            /* 279 r1_a301 */
    bic.w   r6, r1, r3                      /* 279 r1_m401 */
    eor.w   r11, r3, r2, ror #11            /* 280 r1_a001 */
    ldr.w   r1, [sp, #44]                   /* 280 r0_a011 */
    eor.w   r2, r6, r12, ror #25            /* 281 r1_a401 */
    ldr.w   r3, [sp, #264]                  /* 281 cursor */
    eor.w   r12, r1, r9, ror #14            /* 282 r1_b131 */
    ldr.w   r6, [sp, #92]                   /* 282 r0_a121 */
    ldr.w   r1, [sp, #268]                  /* 283 end */
    eor.w   r9, r7, r6                      /* 283 r1_b231 */
    bic.w   r6, r9, r12, ror #5             /* 284 r1_m031 */
    ldr     r7, [r3, #16]!                  /* 284 r1_k1 cursor */
    eor.w   r7, r11, r7                     /* 285 r1_a001i */
    cmp.w   r3, r1                          /* 285 cursor end */
    str.w   r5, [r0, #28]                   /* 286 r1_a301 */
    ldr.w   r11, [sp, #32]                  /* 286 r0_a400 */
    str.w   lr, [r0, #12]                   /* 287 r1_a101 */
    ldr.w   r1, [sp, #136]                  /* 287 r0_a230 */
    str.w   r3, [sp, #264]                  /* 288 cursor */
    eor.w   r3, r8, r11                     /* 288 r1_b031 */
    eor.w   r8, r10, r1, ror #27            /* 289 r1_b331 */
    ror.w   r11, r3, #19                    /* 289 r1_b031t */
    bic.w   r1, r8, r9, ror #2              /* 290 r1_m131 */
    str.w   r7, [r0, #4]                    /* 290 r1_a001i */
    eor.w   r3, r11, r6, ror #27            /* 291 r1_a031 */
    ldr.w   r6, [sp, #248]                  /* 291 r1_d31 */
    eor.w   r1, r12, r1, ror #25            /* 292 r1_a131 */
    str.w   r2, [r0, #36]                   /* 292 r1_a401 */
    str.w   r3, [r0, #124]                  /* 293 r1_a031 */
    eor.w   r7, r7, r3                      /* 293 r1_c031 */
    eor.w   r3, lr, r1                      /* 294 r1_c131 */
    ldr.w   lr, [sp, #188]                  /* 294 r0_a341 */
    str.w   r1, [r0, #132]                  /* 295 r1_a131 */
    bic.w   r1, r12, r11                    /* 295 r1_m431 */
    eor.w   r12, r6, lr, ror #12            /* 296 r1_b431 */
    ldr.w   lr, [sp, #28]                   /* 296 r0_a301 */
    eor.w   r1, r12, r1, ror #28            /* 297 r1_a431 */
    eor.w   r6, r6, lr                      /* 297 r1_b011 */
    bic.w   lr, r11, r12, ror #4            /* 298 r1_m331 */
    str.w   r1, [r0, #156]                  /* 298 r1_a431 */
    eor.w   r11, lr, r8, ror #25            /* 299 r1_a331 */
    ldr.w   lr, [sp, #256]                  /* 299 r1_d41 */
    bic.w   r12, r12, r8, ror #21           /* 300 r1_m231 */
    eor.w   r8, r5, r11                     /* 300 r1_c331 */
    eor.w   r5, r2, r1, ror #4              /* 301 r1_c431 */
    ldr.w   r1, [sp, #76]                   /* 301 r0_a411 */
    eor.w   r2, r9, r12, ror #9             /* 302 r1_a231 */
    str.w   r11, [r0, #148]                 /* 302 r1_a331 */
    eor.w   r12, lr, r1, ror #2             /* 303 r1_b111 */
    ldr.w   r9, [sp, #80]                   /* 303 r0_a020 */
    eor.w   r11, r4, r2, ror #16            /* 304 r1_c231 */
    ldr.w   r1, [sp, #228]                  /* 304 r1_d00 */
    bic.w   r4, r12, r6, ror #28            /* 305 r1_m411 */
    str.w   r2, [r0, #140]                  /* 305 r1_a231 */
    eor.w   r2, r1, r9, ror #31             /* 306 r1_b211 */
    ldr.w   r1, [sp, #176]                  /* 306 r0_a240 */
    bic.w   r9, r2, r12, ror #23            /* 307 r1_m011 */
    eor.w   r1, r10, r1                     /* 307 r1_b411 */
    eor.w   r10, r1, r4, ror #20            /* 308 r1_a411 */
    ldr.w   r4, [sp, #236]                  /* 308 r1_d10 */
    eor.w   r9, r6, r9, ror #13             /* 309 r1_a011 */
    str.w   r10, [r0, #76]                  /* 309 r1_a411 */
    eor.w   r5, r5, r10, ror #2             /* 310 r1_c411 */
    ldr.w   r10, [sp, #128]                 /* 310 r0_a130 */
    eor.w   r7, r7, r9, ror #18             /* 311 r1_c011 */
    eor.w   r10, r4, r10                    /* 311 r1_b311 */
    bic.w   r6, r6, r1, ror #16             /* 312 r1_m311 */
    str.w   r9, [r0, #44]                   /* 312 r1_a011 */
    bic.w   r9, r1, r10, ror #8             /* 313 r1_m211 */
    ldr.w   r1, [sp, #8]                    /* 313 r0_a100 */
    eor.w   r6, r10, r6, ror #8             /* 314 r1_a311 */
    str.w   r6, [r0, #68]                   /* 314 r1_a311 */
    eor.w   r9, r2, r9, ror #3              /* 315 r1_a211 */
    eor.w   r1, r4, r1                      /* 315 r1_b021 */
    eor.w   r4, r8, r6, ror #10             /* 316 r1_c311 */
    ldr.w   r6, [sp, #164]                  /* 316 r0_a041 */
    eor.w   r8, r11, r9, ror #20            /* 317 r1_c211 */
    ldr.w   r11, [sp, #224]                 /* 317 r1_d01 */
    bic.w   r2, r10, r2, ror #21            /* 318 r1_m111 */
    str.w   r9, [r0, #60]                   /* 318 r1_a211 */
    eor.w   r10, r11, r6, ror #1            /* 319 r1_b421 */
    ldr.w   r9, [sp, #240]                  /* 319 r1_d21 */
    eor.w   r6, r12, r2, ror #20            /* 320 r1_a111 */
    ldr.w   r11, [sp, #156]                 /* 320 r0_a431 */
    bic.w   r2, r1, r10, ror #23            /* 321 r1_m321 */
    ldr.w   r12, [sp, #60]                  /* 321 r0_a211 */
    eor.w   r11, r11, lr, ror #28           /* 322 r1_b321 */
    str.w   r6, [r0, #52]                   /* 322 r1_a111 */
    eor.w   lr, r9, r12, ror #31            /* 323 r1_b121 */
    eor.w   r12, r11, r2                    /* 323 r1_a321 */
    bic.w   r2, lr, r1, ror #3              /* 324 r1_m421 */
    eor.w   r4, r4, r12                     /* 324 r1_c321 */
    eor.w   r6, r3, r6, ror #22             /* 325 r1_c111 */
    ldr.w   r3, [sp, #252]                  /* 325 r1_d30 */
    eor.w   r2, r10, r2, ror #6             /* 326 r1_a421 */
    str.w   r12, [r0, #108]                 /* 326 r1_a321 */
    bic.w   r12, r10, r11, ror #9           /* 327 r1_m221 */
    ldr.w   r10, [sp, #104]                 /* 327 r0_a320 */
    eor.w   r5, r5, r2, ror #23             /* 328 r1_c421 */
    eor.w   r10, r3, r10                    /* 328 r1_b221 */
    eor.w   r12, r10, r12, ror #3           /* 329 r1_a221 */
    str.w   r2, [r0, #116]                  /* 329 r1_a421 */
    bic.w   r2, r11, r10, ror #20           /* 330 r1_m121 */
    ldr.w   r11, [sp, #64]                  /* 330 r0_a310 */
    eor.w   r2, r2, lr, ror #29             /* 331 r1_a121 */
    str.w   r12, [r0, #100]                 /* 331 r1_a221 */
    bic.w   r10, r10, lr, ror #9            /* 332 r1_m021 */
    str.w   r2, [r0, #92]                   /* 332 r1_a121 */
    eor.w   lr, r8, r12, ror #9             /* 333 r1_c221 */
    ldr.w   r12, [sp, #20]                  /* 333 r0_a201 */
    eor.w   r8, r1, r10, ror #20            /* 334 r1_a021 */
    eor.w   r1, r6, r2                      /* 334 r1_c121 */
    eor.w   r10, r9, r12, ror #11           /* 335 r1_b041 */
    ldr.w   r2, [sp, #172]                  /* 335 r0_a141 */
    eor.w   r6, r3, r11, ror #9             /* 336 r1_b141 */
    ldr.w   r12, [sp, #232]                 /* 336 r1_d11 */
    eor.w   r9, r12, r2                     /* 337 r1_b441 */
    ror.w   r11, r6, #5                     /* 337 r1_b141t */
    bic.w   r3, r11, r10, ror #1            /* 338 r1_m441 */
    ldr.w   r2, [sp, #228]                  /* 338 r1_d00 */
    bic.w   r12, r10, r9, ror #30           /* 339 r1_m341 */
    ldr.w   r6, [sp, #120]                  /* 339 r0_a030 */
    eor.w   r3, r3, r9, ror #31             /* 340 r1_a441 */
    eor.w   r7, r7, r8                      /* 340 r1_c021 */
    eor.w   r2, r2, r6, ror #18             /* 341 r1_b341 */
    ldr.w   r6, [sp, #260]                  /* 341 r1_d40 */
    eor.w   r12, r2, r12, ror #21           /* 342 r1_a341 */
    str.w   r8, [r0, #84]                   /* 342 r1_a021 */
    bic.w   r8, r9, r2, ror #13             /* 343 r1_m241 */
    ldr.w   r9, [sp, #112]                  /* 343 r0_a420 */
    eor.w   r4, r4, r12, ror #12            /* 344 r1_c341 */
    eor.w   r6, r6, r9                      /* 344 r1_b241 */
    bic.w   r9, r6, r11, ror #19            /* 345 r1_m041 */
    str.w   r12, [r0, #188]                 /* 345 r1_a341 */
    bic.w   r12, r2, r6, ror #1             /* 346 r1_m141 */
    str.w   r3, [r0, #196]                  /* 346 r1_a441 */
    eor.w   r2, r8, r6, ror #14             /* 347 r1_a241 */
    eor.w   r5, r5, r3                      /* 347 r1_c441 */
    eor.w   r6, r11, r12, ror #12           /* 348 r1_a141 */
    str.w   r2, [r0, #180]                  /* 348 r1_a241 */
    eor.w   r8, r10, r9, ror #12            /* 349 r1_a041 */
    str.w   r6, [r0, #172]                  /* 349 r1_a141 */
    eor.w   r3, lr, r2, ror #20             /* 350 r1_c241 */
    eor.w   r2, r1, r6                      /* 350 r1_c141 */
    eor.w   r1, r7, r8, ror #1              /* 351 r1_c041 */
    str.w   r8, [r0, #164]                  /* 351 r1_a041 */
    bne.w   1b
    /* 75 instructions in 38 cycles */
    ldr.w   r1, [r0, #40]                   /*   0 a010 */
    ldr.w   r2, [r0, #44]                   /*   0 a011 */
    ror.w   r3, r1, #18                     /*   1 a010t */
    ldr.w   r4, [r0, #80]                   /*   1 a020 */
    ror.w   r5, r4, #31                     /*   2 a020t */
    ldr.w   r6, [r0, #120]                  /*   2 a030 */
    ldr.w   r7, [r0, #160]                  /*   3 a040 */
    str.w   r3, [r0, #40]                   /*   3 a010t */
    ror.w   r8, r6, #18                     /*   4 a030t */
    ldr.w   r9, [r0, #48]                   /*   4 a110 */
    str.w   r5, [r0, #80]                   /*   5 a020t */
    ror.w   r10, r7, #1                     /*   5 a040t */
    ldr.w   r11, [r0, #168]                 /*   6 a140 */
    str.w   r8, [r0, #120]                  /*   6 a030t */
    ror.w   r12, r9, #22                    /*   7 a110t */
    ldr.w   lr, [r0, #16]                   /*   7 a200 */
    str.w   r10, [r0, #160]                 /*   8 a040t */
    ror.w   r1, r11, #4                     /*   8 a140t */
    ldr.w   r4, [r0, #136]                  /*   9 a230 */
    str.w   r12, [r0, #48]                  /*   9 a110t */
    str.w   r1, [r0, #168]                  /*  10 a140t */
    ror.w   r3, lr, #10                     /*  10 a200t */
    str.w   r3, [r0, #16]                   /*  11 a200t */
    ror.w   r6, r4, #27                     /*  11 a230t */
    ldr.w   r5, [r0, #64]                   /*  12 a310 */
    ror.w   r7, r2, #18                     /*  12 a011t */
    ror.w   r8, r5, #9                      /*  13 a310t */
    str.w   r7, [r0, #44]                   /*  13 a011t */
    str.w   r6, [r0, #136]                  /*  14 a230t */
    ldr.w   r9, [r0, #164]                  /*  14 a041 */
    str.w   r8, [r0, #64]                   /*  15 a310t */
    ror.w   r10, r9, #1                     /*  15 a041t */
    ldr.w   r11, [r0, #52]                  /*  16 a111 */
    str.w   r10, [r0, #164]                 /*  16 a041t */
    ldr.w   r12, [r0, #144]                 /*  17 a330 */
    ror.w   r1, r11, #22                    /*  17 a111t */
    ror.w   lr, r12, #24                    /*  18 a330t */
    ldr.w   r3, [r0, #184]                  /*  18 a340 */
    str.w   lr, [r0, #144]                  /*  19 a330t */
    ror.w   r4, r3, #11                     /*  19 a340t */
    str.w   r4, [r0, #184]                  /*  20 a340t */
    ldr.w   r2, [r0, #20]                   /*  20 a201 */
    ldr.w   r5, [r0, #152]                  /*  21 a430 */
    str.w   r1, [r0, #52]                   /*  21 a111t */
    ror.w   r7, r5, #4                      /*  22 a430t */
    str.w   r7, [r0, #152]                  /*  22 a430t */
    ror.w   r6, r2, #11                     /*  23 a201t */
    ldr.w   r8, [r0, #60]                   /*  23 a211 */
    ldr.w   r9, [r0, #100]                  /*  24 a221 */
    str.w   r6, [r0, #20]                   /*  24 a201t */
    ror.w   r10, r8, #31                    /*  25 a211t */
    ldr.w   r11, [r0, #140]                 /*  25 a231 */
    ror.w   r12, r9, #20                    /*  26 a221t */
    ror.w   lr, r11, #27                    /*  26 a231t */
    ldr.w   r3, [r0, #180]                  /*  27 a241 */
    str.w   r10, [r0, #60]                  /*  27 a211t */
    ror.w   r4, r3, #31                     /*  28 a241t */
    ldr.w   r1, [r0, #68]                   /*  28 a311 */
    str.w   r12, [r0, #100]                 /*  29 a221t */
    ror.w   r5, r1, #10                     /*  29 a311t */
    ldr.w   r7, [r0, #188]                  /*  30 a341 */
    str.w   lr, [r0, #140]                  /*  30 a231t */
    ror.w   r2, r7, #12                     /*  31 a341t */
    ldr.w   r6, [r0, #76]                   /*  31 a411 */
    str.w   r4, [r0, #180]                  /*  32 a241t */
    ror.w   r8, r6, #2                      /*  32 a411t */
    ldr.w   r9, [r0, #116]                  /*  33 a421 */
    str.w   r5, [r0, #68]                   /*  33 a311t */
    str.w   r2, [r0, #188]                  /*  34 a341t */
    str.w   r8, [r0, #76]                   /*  35 a411t */
    ror.w   r11, r9, #23                    /*  35 a421t */
    ldr.w   r10, [r0, #156]                 /*  36 a431 */
    str.w   r11, [r0, #116]                 /*  36 a421t */
    ror.w   r3, r10, #4                     /*  37 a431t */
    str.w   r3, [r0, #156]                  /*  37 a431t */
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
/* Digest of the source and of the text above: 0035512f26e7ec33 */
