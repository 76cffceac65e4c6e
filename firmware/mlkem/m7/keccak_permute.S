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
    subw    sp, sp, #292
    movw    r1, #:lower16:mlkem_keccak_round_constants
    movt    r1, #:upper16:mlkem_keccak_round_constants
    add.w   r2, r1, #192
    strd    r1, r2, [sp, #280]
    /* 123 instructions in 62 cycles */
    ldr.w   r1, [r0, #80]                   /*   0 a020 */
    ldr.w   r2, [r0, #0]                    /*   1 a000 */
    ror.w   r3, r1, #1                      /*   1 a020t */
    ldr.w   r4, [r0, #40]                   /*   2 a010 */
    str.w   r3, [r0, #80]                   /*   2 a020t */
    eor.w   r5, r2, r4                      /*   3 c010 */
    ldr.w   r6, [r0, #120]                  /*   3 a030 */
    eor.w   r7, r5, r1                      /*   4 c020 */
    ldr.w   r8, [r0, #160]                  /*   4 a040 */
    eor.w   r9, r7, r6                      /*   5 c030 */
    ldr.w   r10, [r0, #48]                  /*   5 a110 */
    eor.w   r11, r9, r8                     /*   6 c040 */
    str.w   r11, [sp, #200]                 /*   6 c040 */
    ror.w   r12, r10, #10                   /*   7 a110t */
    ldr.w   lr, [r0, #8]                    /*   7 a100 */
    eor.w   r3, lr, r10                     /*   8 c110 */
    ldr.w   r2, [r0, #88]                   /*   8 a120 */
    eor.w   r4, r3, r2                      /*   9 c120 */
    ldr.w   r1, [r0, #128]                  /*   9 a130 */
    eor.w   r5, r4, r1                      /*  10 c130 */
    ldr.w   r6, [r0, #168]                  /*  10 a140 */
    str.w   r12, [r0, #48]                  /*  11 a110t */
    eor.w   r7, r5, r6                      /*  11 c140 */
    str.w   r7, [sp, #204]                  /*  12 c140 */
    ldr.w   r8, [r0, #16]                   /*  12 a200 */
    ror.w   r9, r8, #22                     /*  13 a200t */
    ldr.w   r11, [r0, #56]                  /*  13 a210 */
    str.w   r9, [r0, #16]                   /*  14 a200t */
    ldr.w   r10, [r0, #96]                  /*  14 a220 */
    eor.w   lr, r8, r11                     /*  15 c210 */
    ldr.w   r2, [r0, #136]                  /*  15 a230 */
    eor.w   r3, lr, r10                     /*  16 c220 */
    ldr.w   r1, [r0, #176]                  /*  16 a240 */
    eor.w   r4, r3, r2                      /*  17 c230 */
    ldr.w   r12, [r0, #24]                  /*  17 a300 */
    eor.w   r5, r4, r1                      /*  18 c240 */
    ldr.w   r6, [r0, #64]                   /*  18 a310 */
    str.w   r5, [sp, #208]                  /*  19 c240 */
    ldr.w   r7, [r0, #104]                  /*  19 a320 */
    eor.w   r9, r12, r6                     /*  20 c310 */
    ldr.w   r8, [r0, #144]                  /*  20 a330 */
    eor.w   r11, r9, r7                     /*  21 c320 */
    ror.w   r10, r8, #8                     /*  21 a330t */
    str.w   r10, [r0, #144]                 /*  22 a330t */
    ldr.w   lr, [r0, #184]                  /*  22 a340 */
    eor.w   r2, r11, r8                     /*  23 c330 */
    ldr.w   r3, [r0, #32]                   /*  23 a400 */
    eor.w   r1, r2, lr                      /*  24 c340 */
    ldr.w   r4, [r0, #72]                   /*  24 a410 */
    str.w   r1, [sp, #212]                  /*  25 c340 */
    ldr.w   r5, [r0, #112]                  /*  25 a420 */
    eor.w   r6, r3, r4                      /*  26 c410 */
    ldr.w   r12, [r0, #152]                 /*  26 a430 */
    eor.w   r7, r6, r5                      /*  27 c420 */
    ror.w   r9, r12, #28                    /*  27 a430t */
    str.w   r9, [r0, #152]                  /*  28 a430t */
    ldr.w   r10, [r0, #192]                 /*  28 a440 */
    eor.w   r8, r7, r12                     /*  29 c430 */
    ror.w   r11, r10, #1                    /*  29 a440t */
    str.w   r11, [r0, #192]                 /*  30 a440t */
    ldr.w   r2, [r0, #4]                    /*  30 a001 */
    eor.w   lr, r8, r10                     /*  31 c440 */
    ldr.w   r1, [r0, #44]                   /*  31 a011 */
    str.w   lr, [sp, #216]                  /*  32 c440 */
    ldr.w   r3, [r0, #84]                   /*  32 a021 */
    eor.w   r4, r2, r1                      /*  33 c011 */
    ldr.w   r5, [r0, #124]                  /*  33 a031 */
    eor.w   r6, r4, r3                      /*  34 c021 */
    ldr.w   r9, [r0, #164]                  /*  34 a041 */
    eor.w   r7, r6, r5                      /*  35 c031 */
    ldr.w   r12, [r0, #12]                  /*  35 a101 */
    eor.w   r1, r7, r9                      /*  36 c041 */
    ror.w   r11, r12, #22                   /*  36 a101t */
    str.w   r11, [r0, #12]                  /*  37 a101t */
    ldr.w   r8, [r0, #52]                   /*  37 a111 */
    eor.w   r10, r12, r8                    /*  38 c111 */
    ldr.w   lr, [r0, #92]                   /*  38 a121 */
    eor.w   r2, r10, lr                     /*  39 c121 */
    ldr.w   r3, [r0, #132]                  /*  39 a131 */
    eor.w   r4, r2, r3                      /*  40 c131 */
    ldr.w   r5, [r0, #172]                  /*  40 a141 */
    eor.w   r2, r4, r5                      /*  41 c141 */
    ldr.w   r6, [r0, #20]                   /*  41 a201 */
    ror.w   r7, r6, #21                     /*  42 a201t */
    ldr.w   r9, [r0, #60]                   /*  42 a211 */
    str.w   r7, [r0, #20]                   /*  43 a201t */
    ror.w   r11, r9, #1                     /*  43 a211t */
    str.w   r11, [r0, #60]                  /*  44 a211t */
    ldr.w   r8, [r0, #100]                  /*  44 a221 */
    eor.w   r12, r6, r9                     /*  45 c211 */
    ldr.w   r10, [r0, #140]                 /*  45 a231 */
    eor.w   lr, r12, r8                     /*  46 c221 */
    ldr.w   r3, [r0, #180]                  /*  46 a241 */
    eor.w   r4, lr, r10                     /*  47 c231 */
    ror.w   r5, r3, #1                      /*  47 a241t */
    str.w   r5, [r0, #180]                  /*  48 a241t */
    ldr.w   r7, [r0, #28]                   /*  48 a301 */
    eor.w   r3, r4, r3                      /*  49 c241 */
    ldr.w   r11, [r0, #68]                  /*  49 a311 */
    eor.w   r6, r7, r11                     /*  50 c311 */
    ldr.w   r9, [r0, #108]                  /*  50 a321 */
    eor.w   r8, r6, r9                      /*  51 c321 */
    ldr.w   r12, [r0, #148]                 /*  51 a331 */
    ror.w   r10, r12, #7                    /*  52 a331t */
    str.w   r10, [r0, #148]                 /*  52 a331t */
    eor.w   lr, r8, r12                     /*  53 c331 */
    ldr.w   r5, [r0, #188]                  /*  53 a341 */
    eor.w   r4, lr, r5                      /*  54 c341 */
    ldr.w   r7, [r0, #36]                   /*  54 a401 */
    ror.w   r11, r7, #7                     /*  55 a401t */
    ldr.w   r6, [r0, #76]                   /*  55 a411 */
    str.w   r11, [r0, #36]                  /*  56 a401t */
    ldr.w   r9, [r0, #116]                  /*  56 a421 */
    eor.w   r10, r7, r6                     /*  57 c411 */
    ldr.w   r8, [r0, #156]                  /*  57 a431 */
    eor.w   r12, r10, r9                    /*  58 c421 */
    ror.w   r5, r8, #28                     /*  58 a431t */
    str.w   r5, [r0, #156]                  /*  59 a431t */
    ldr.w   lr, [r0, #196]                  /*  59 a441 */
    eor.w   r11, r12, r8                    /*  60 c431 */
    ror.w   r6, lr, #1                      /*  60 a441t */
    str.w   r6, [r0, #196]                  /*  61 a441t */
    eor.w   r5, r11, lr                     /*  61 c441 */
    .balign 8
1:
    /* 736 instructions in 368 cycles */
    ldr.w   r6, [sp, #216]                  /*   0 c40 */
    ldr.w   r7, [sp, #212]                  /*   0 c30 */
    eor.w   r8, r2, r7                      /*   1 r0_d21 */
    str.w   r8, [sp, #256]                  /*   1 r0_d21 */
    eor.w   r9, r6, r2, ror #31             /*   2 r0_d00 */
    str.w   r9, [sp, #244]                  /*   2 r0_d00 */
    eor.w   r10, r7, r1, ror #31            /*   3 r0_d40 */
    ldr.w   r11, [sp, #208]                 /*   3 c20 */
    str.w   r10, [sp, #276]                 /*   4 r0_d40 */
    eor.w   r12, r1, r11                    /*   4 r0_d11 */
    str.w   r12, [sp, #248]                 /*   5 r0_d11 */
    eor.w   lr, r11, r5, ror #31            /*   5 r0_d30 */
    str.w   lr, [sp, #268]                  /*   6 r0_d30 */
    ldr.w   r2, [sp, #204]                  /*   6 c10 */
    eor.w   r9, r5, r2                      /*   7 r0_d01 */
    str.w   r9, [sp, #240]                  /*   7 r0_d01 */
    eor.w   r7, r2, r4, ror #31             /*   8 r0_d20 */
    ldr.w   r1, [sp, #200]                  /*   8 c00 */
    str.w   r7, [sp, #260]                  /*   9 r0_d20 */
    eor.w   r11, r4, r1                     /*   9 r0_d41 */
    str.w   r11, [sp, #272]                 /*  10 r0_d41 */
    eor.w   r5, r1, r3, ror #31             /*  10 r0_d10 */
    str.w   r5, [sp, #252]                  /*  11 r0_d10 */
    ldr.w   r2, [r0, #72]                   /*  11 a410 */
    eor.w   r4, r10, r2                     /*  12 r0_b110 */
    ldr.w   r11, [r0, #84]                  /*  12 a021 */
    eor.w   r1, r3, r6                      /*  13 r0_d31 */
    eor.w   r5, r9, r11                     /*  13 r0_b210 */
    bic.w   r2, r5, r4, ror #24             /*  14 r0_m010 */
    ldr.w   r3, [r0, #24]                   /*  14 a300 */
    eor.w   r6, lr, r3                      /*  15 r0_b010 */
    ldr.w   r9, [r0, #132]                  /*  15 a131 */
    ror.w   r11, r6, #18                    /*  16 r0_b010t */
    eor.w   r3, r12, r9                     /*  16 r0_b310 */
    eor.w   lr, r11, r2, ror #30            /*  17 r0_a010 */
    ldr.w   r6, [r0, #180]                  /*  17 a241 */
    str.w   r1, [sp, #264]                  /*  18 r0_d31 */
    bic.w   r9, r3, r5, ror #21             /*  18 r0_m110 */
    str.w   lr, [sp, #40]                   /*  19 r0_a010 */
    eor.w   r2, r6, r8, ror #1              /*  19 r0_b410 */
    bic.w   r6, r4, r11, ror #10            /*  20 r0_m410 */
    bic.w   r11, r11, r2                    /*  20 r0_m310 */
    eor.w   r4, r4, r9, ror #19             /*  21 r0_a110 */
    str.w   r4, [sp, #48]                   /*  21 r0_a110 */
    eor.w   r9, r2, r6, ror #22             /*  22 r0_a410 */
    str.w   r9, [sp, #72]                   /*  22 r0_a410 */
    eor.w   r6, r11, r3, ror #9             /*  23 r0_a310 */
    str.w   r6, [sp, #64]                   /*  23 r0_a310 */
    bic.w   r11, r2, r3, ror #9             /*  24 r0_m210 */
    ldr.w   r2, [r0, #56]                   /*  24 a210 */
    eor.w   r3, r11, r5, ror #30            /*  25 r0_a210 */
    str.w   r3, [sp, #56]                   /*  25 r0_a210 */
    eor.w   r5, r7, r2                      /*  26 r0_b120 */
    ldr.w   r11, [r0, #108]                 /*  26 a321 */
    eor.w   r2, r1, r11                     /*  27 r0_b220 */
    ldr.w   r7, [r0, #12]                   /*  27 a101 */
    bic.w   r1, r2, r5, ror #10             /*  28 r0_m020 */
    ldr.w   r11, [r0, #152]                 /*  28 a430 */
    eor.w   r7, r12, r7, ror #10            /*  29 r0_b020 */
    ldr.w   r12, [sp, #244]                 /*  29 r0_d00 */
    eor.w   r1, r7, r1, ror #20             /*  30 r0_a020 */
    str.w   r1, [sp, #80]                   /*  30 r0_a020 */
    eor.w   r10, r11, r10, ror #28          /*  31 r0_b320 */
    ldr.w   r11, [r0, #160]                 /*  31 a040 */
    eor.w   r1, lr, r1, ror #31             /*  32 r0_c020 */
    eor.w   lr, r12, r11                    /*  32 r0_b420 */
    bic.w   r11, r10, r2, ror #19           /*  33 r0_m120 */
    ror.w   lr, lr, #23                     /*  33 r0_b420t */
    eor.w   r11, r11, r5, ror #29           /*  34 r0_a120 */
    str.w   r11, [sp, #88]                  /*  34 r0_a120 */
    eor.w   r4, r11, r4, ror #22            /*  35 r0_c120 */
    bic.w   r11, lr, r10                    /*  35 r0_m220 */
    eor.w   r2, r11, r2, ror #19            /*  36 r0_a220 */
    str.w   r2, [sp, #96]                   /*  36 r0_a220 */
    bic.w   r11, r5, r7, ror #2             /*  37 r0_m420 */
    eor.w   r5, r3, r2                      /*  37 r0_c220 */
    bic.w   r2, r7, lr, ror #1              /*  38 r0_m320 */
    ldr.w   r3, [r0, #48]                   /*  38 a110 */
    eor.w   r7, lr, r11, ror #29            /*  39 r0_a420 */
    str.w   r7, [sp, #112]                  /*  39 r0_a420 */
    eor.w   r11, r9, r7                     /*  40 r0_c420 */
    ldr.w   lr, [sp, #252]                  /*  40 r0_d10 */
    eor.w   r7, r10, r2, ror #31            /*  41 r0_a320 */
    str.w   r7, [sp, #104]                  /*  41 r0_a320 */
    eor.w   r9, r3, lr, ror #10             /*  42 r0_b100 */
    ldr.w   r2, [r0, #100]                  /*  42 a221 */
    eor.w   r10, r6, r7                     /*  43 r0_c320 */
    eor.w   r3, r8, r2                      /*  43 r0_b200 */
    bic.w   lr, r3, r9, ror #22             /*  44 r0_m000 */
    ldr.w   r6, [r0, #0]                    /*  44 a000 */
    eor.w   r7, r12, r6                     /*  45 r0_b000 */
    ldr.w   r2, [sp, #280]                  /*  45 cursor */
    ldr.w   r8, [sp, #264]                  /*  46 r0_d31 */
    ldr.w   r6, [r0, #148]                  /*  46 a331 */
    eor.w   lr, r7, lr, ror #10             /*  47 r0_a000 */
    ldr.w   r2, [r2, #0]                    /*  47 r0_k0 */
    eor.w   r2, lr, r2                      /*  48 r0_a000i */
    eor.w   lr, r8, r6, ror #25             /*  48 r0_b300 */
    str.w   r2, [sp, #0]                    /*  49 r0_a000i */
    bic.w   r6, lr, r3, ror #21             /*  49 r0_m100 */
    eor.w   r8, r1, r2                      /*  50 r0_c000 */
    ldr.w   r1, [sp, #276]                  /*  50 r0_d40 */
    eor.w   r2, r9, r6, ror #21             /*  51 r0_a100 */
    ldr.w   r6, [r0, #192]                  /*  51 a440 */
    str.w   r2, [sp, #8]                    /*  52 r0_a100 */
    eor.w   r2, r4, r2                      /*  52 r0_c100 */
    bic.w   r4, r9, r7                      /*  53 r0_m400 */
    eor.w   r9, r1, r6, ror #31             /*  53 r0_b400 */
    bic.w   r1, r9, lr, ror #28             /*  54 r0_m200 */
    ldr.w   r6, [r0, #40]                   /*  54 a010 */
    eor.w   r4, r4, r9, ror #25             /*  55 r0_a400 */
    str.w   r4, [sp, #32]                   /*  55 r0_a400 */
    eor.w   r4, r11, r4                     /*  56 r0_c400 */
    bic.w   r11, r7, r9, ror #25            /*  56 r0_m300 */
    eor.w   r7, r3, r1, ror #15             /*  57 r0_a200 */
    str.w   r7, [sp, #16]                   /*  57 r0_a200 */
    eor.w   r9, r11, lr, ror #21            /*  58 r0_a300 */
    str.w   r9, [sp, #24]                   /*  58 r0_a300 */
    eor.w   r1, r10, r9                     /*  59 r0_c300 */
    eor.w   r3, r5, r7, ror #10             /*  59 r0_c200 */
    ldr.w   r11, [sp, #252]                 /*  60 r0_d10 */
    ldr.w   lr, [r0, #88]                   /*  60 a120 */
    eor.w   r9, r12, r6                     /*  61 r0_b130 */
    eor.w   r10, r11, lr                    /*  61 r0_b230 */
    ror.w   r5, r9, #14                     /*  62 r0_b130t */
    ror.w   r7, r10, #27                    /*  62 r0_b230t */
    ldr.w   r6, [sp, #272]                  /*  63 r0_d41 */
    ldr.w   r12, [r0, #36]                  /*  63 a401 */
    ldr.w   r11, [sp, #256]                 /*  64 r0_d21 */
    ldr.w   lr, [r0, #140]                  /*  64 a231 */
    eor.w   r9, r6, r12, ror #25            /*  65 r0_b030 */
    eor.w   r10, r11, lr                    /*  65 r0_b330 */
    bic.w   r12, r7, r5                     /*  66 r0_m030 */
    bic.w   r11, r10, r7, ror #8            /*  66 r0_m130 */
    eor.w   lr, r12, r9, ror #18            /*  67 r0_a030 */
    str.w   lr, [sp, #120]                  /*  67 r0_a030 */
    eor.w   r12, r8, lr                     /*  68 r0_c030 */
    eor.w   r8, r5, r11, ror #24            /*  68 r0_a130 */
    ldr.w   lr, [sp, #268]                  /*  69 r0_d30 */
    ldr.w   r11, [r0, #184]                 /*  69 a340 */
    bic.w   r5, r5, r9, ror #18             /*  70 r0_m430 */
    eor.w   r11, lr, r11                    /*  70 r0_b430 */
    str.w   r8, [sp, #128]                  /*  71 r0_a130 */
    bic.w   lr, r11, r10, ror #20           /*  71 r0_m230 */
    eor.w   r2, r2, r8                      /*  72 r0_c130 */
    bic.w   r8, r9, r11, ror #18            /*  72 r0_m330 */
    eor.w   r9, r11, r5, ror #28            /*  73 r0_a430 */
    str.w   r9, [sp, #152]                  /*  73 r0_a430 */
    eor.w   r5, r10, r8, ror #26            /*  74 r0_a330 */
    str.w   r5, [sp, #144]                  /*  74 r0_a330 */
    eor.w   r11, r7, lr, ror #4             /*  75 r0_a230 */
    str.w   r11, [sp, #136]                 /*  75 r0_a230 */
    eor.w   r8, r4, r9, ror #4              /*  76 r0_c430 */
    eor.w   r10, r3, r11                    /*  76 r0_c230 */
    eor.w   r7, r1, r5, ror #24             /*  77 r0_c330 */
    ldr.w   lr, [r0, #68]                   /*  77 a311 */
    ldr.w   r4, [sp, #264]                  /*  78 r0_d31 */
    ldr.w   r9, [r0, #116]                  /*  78 a421 */
    ldr.w   r3, [sp, #260]                  /*  79 r0_d20 */
    ldr.w   r11, [r0, #16]                  /*  79 a200 */
    eor.w   r1, r4, lr                      /*  80 r0_b140 */
    eor.w   r5, r6, r9                      /*  80 r0_b240 */
    eor.w   lr, r3, r11, ror #10            /*  81 r0_b040 */
    ror.w   r9, r5, #12                     /*  81 r0_b240t */
    bic.w   r11, r9, r1, ror #4             /*  82 r0_m040 */
    ldr.w   r5, [sp, #240]                  /*  82 r0_d01 */
    eor.w   r11, r11, lr, ror #1            /*  83 r0_a040 */
    str.w   r11, [sp, #160]                 /*  83 r0_a040 */
    eor.w   r11, r12, r11                   /*  84 r0_c040 */
    ldr.w   r12, [r0, #124]                 /*  84 a031 */
    str.w   r11, [sp, #200]                 /*  85 r0_c040 */
    eor.w   r11, r5, r12                    /*  85 r0_b340 */
    ror.w   r5, r11, #11                    /*  86 r0_b340t */
    ldr.w   r12, [r0, #28]                  /*  86 a301 */
    bic.w   r11, r5, r9                     /*  87 r0_m140 */
    eor.w   r4, r4, r12                     /*  87 r0_b011 */
    eor.w   r12, r11, r1, ror #4            /*  88 r0_a140 */
    str.w   r12, [sp, #168]                 /*  88 r0_a140 */
    eor.w   r11, r2, r12                    /*  89 r0_c140 */
    bic.w   r2, r1, lr, ror #29             /*  89 r0_m440 */
    ldr.w   r12, [sp, #252]                 /*  90 r0_d10 */
    ldr.w   r1, [r0, #168]                  /*  90 a140 */
    str.w   r11, [sp, #204]                 /*  91 r0_c140 */
    eor.w   r11, r12, r1                    /*  91 r0_b440 */
    eor.w   r1, r11, r2, ror #5             /*  92 r0_a440 */
    str.w   r1, [sp, #192]                  /*  92 r0_a440 */
    bic.w   r2, lr, r11, ror #30            /*  93 r0_m340 */
    ldr.w   lr, [r0, #76]                   /*  93 a411 */
    eor.w   r1, r8, r1, ror #31             /*  94 r0_c440 */
    str.w   r1, [sp, #216]                  /*  94 r0_c440 */
    eor.w   r8, r5, r2, ror #1              /*  95 r0_a340 */
    str.w   r8, [sp, #184]                  /*  95 r0_a340 */
    eor.w   r1, r7, r8                      /*  96 r0_c340 */
    bic.w   r2, r11, r5, ror #1             /*  96 r0_m240 */
    str.w   r1, [sp, #212]                  /*  97 r0_c340 */
    ldr.w   r7, [sp, #244]                  /*  97 r0_d00 */
    eor.w   r8, r9, r2, ror #31             /*  98 r0_a240 */
    str.w   r8, [sp, #176]                  /*  98 r0_a240 */
    eor.w   r5, r10, r8                     /*  99 r0_c240 */
    ldr.w   r11, [r0, #80]                  /*  99 a020 */
    str.w   r5, [sp, #208]                  /* 100 r0_c240 */
    eor.w   r1, r6, lr                      /* 100 r0_b111 */
    eor.w   r2, r7, r11, ror #31            /* 101 r0_b211 */
    ror.w   r9, r1, #22                     /* 101 r0_b111t */
    ror.w   r8, r4, #18                     /* 102 r0_b011t */
    ldr.w   r10, [r0, #128]                 /* 102 a130 */
    bic.w   r5, r2, r9, ror #1              /* 103 r0_m011 */
    eor.w   lr, r12, r10                    /* 103 r0_b311 */
    bic.w   r7, lr, r2, ror #21             /* 104 r0_m111 */
    ldr.w   r11, [r0, #176]                 /* 104 a240 */
    eor.w   r1, r8, r5, ror #31             /* 105 r0_a011 */
    eor.w   r4, r3, r11                     /* 105 r0_b411 */
    eor.w   r10, r9, r7, ror #10            /* 106 r0_a111 */
    bic.w   r5, r9, r8                      /* 106 r0_m411 */
    str.w   r1, [sp, #44]                   /* 107 r0_a011 */
    eor.w   r11, r5, r4, ror #2             /* 107 r0_a411 */
    str.w   r10, [sp, #52]                  /* 108 r0_a111 */
    bic.w   r7, r8, r4, ror #2              /* 108 r0_m311 */
    str.w   r11, [sp, #76]                  /* 109 r0_a411 */
    eor.w   r9, r7, lr, ror #10             /* 109 r0_a311 */
    str.w   r9, [sp, #68]                   /* 110 r0_a311 */
    bic.w   r5, r4, lr, ror #8              /* 110 r0_m211 */
    ldr.w   r8, [sp, #256]                  /* 111 r0_d21 */
    ldr.w   r7, [r0, #60]                   /* 111 a211 */
    eor.w   r4, r2, r5, ror #3              /* 112 r0_a211 */
    ldr.w   lr, [sp, #268]                  /* 112 r0_d30 */
    eor.w   r2, r8, r7, ror #31             /* 113 r0_b121 */
    ldr.w   r5, [r0, #104]                  /* 113 a320 */
    eor.w   r7, lr, r5                      /* 114 r0_b221 */
    ldr.w   r8, [r0, #156]                  /* 114 a431 */
    str.w   r4, [sp, #60]                   /* 115 r0_a211 */
    bic.w   r5, r7, r2, ror #9              /* 115 r0_m021 */
    ldr.w   lr, [r0, #8]                    /* 116 a100 */
    eor.w   r6, r8, r6, ror #28             /* 116 r0_b321 */
    eor.w   r8, r12, lr                     /* 117 r0_b021 */
    bic.w   r12, r6, r7, ror #20            /* 117 r0_m121 */
    eor.w   lr, r8, r5, ror #20             /* 118 r0_a021 */
    str.w   lr, [sp, #84]                   /* 118 r0_a021 */
    eor.w   r5, r1, lr                      /* 119 r0_c021 */
    eor.w   r1, r12, r2, ror #29            /* 119 r0_a121 */
    ldr.w   lr, [sp, #240]                  /* 120 r0_d01 */
    ldr.w   r12, [r0, #164]                 /* 120 a041 */
    bic.w   r2, r2, r8, ror #3              /* 121 r0_m421 */
    eor.w   r12, lr, r12                    /* 121 r0_b421 */
    str.w   r1, [sp, #92]                   /* 122 r0_a121 */
    ror.w   r12, r12, #23                   /* 122 r0_b421t */
    eor.w   r1, r10, r1                     /* 123 r0_c121 */
    eor.w   r10, r12, r2, ror #29           /* 123 r0_a421 */
    str.w   r10, [sp, #116]                 /* 124 r0_a421 */
    bic.w   r2, r8, r12                     /* 124 r0_m321 */
    eor.w   r8, r11, r10                    /* 125 r0_c421 */
    eor.w   r10, r6, r2                     /* 125 r0_a321 */
    str.w   r10, [sp, #108]                 /* 126 r0_a321 */
    bic.w   r11, r12, r6                    /* 126 r0_m221 */
    eor.w   r2, r9, r10                     /* 127 r0_c321 */
    eor.w   r6, r11, r7, ror #20            /* 127 r0_a221 */
    str.w   r6, [sp, #100]                  /* 128 r0_a221 */
    eor.w   r12, r6, r4, ror #31            /* 128 r0_c221 */
    ldr.w   r9, [sp, #248]                  /* 129 r0_d11 */
    ldr.w   r10, [r0, #52]                  /* 129 a111 */
    eor.w   r7, r9, r10                     /* 130 r0_b101 */
    ldr.w   r11, [r0, #96]                  /* 130 a220 */
    eor.w   r4, r3, r11                     /* 131 r0_b201 */
    ldr.w   r6, [sp, #280]                  /* 131 cursor */
    bic.w   r9, r4, r7, ror #31             /* 132 r0_m001 */
    ldr.w   r10, [r0, #4]                   /* 132 a001 */
    eor.w   r3, lr, r10                     /* 133 r0_b001 */
    ldr.w   r11, [r6, #4]                   /* 133 r0_k1 */
    eor.w   r10, r3, r9, ror #11            /* 134 r0_a001 */
    ldr.w   r6, [sp, #268]                  /* 134 r0_d30 */
    eor.w   r9, r10, r11                    /* 135 r0_a001i */
    ldr.w   r10, [r0, #144]                 /* 135 a330 */
    str.w   r9, [sp, #4]                    /* 136 r0_a001i */
    ldr.w   r11, [sp, #272]                 /* 136 r0_d41 */
    eor.w   r6, r6, r10, ror #24            /* 137 r0_b301 */
    ldr.w   r10, [r0, #196]                 /* 137 a441 */
    eor.w   r5, r5, r9                      /* 138 r0_c001 */
    bic.w   r9, r6, r4, ror #21             /* 138 r0_m101 */
    eor.w   r10, r11, r10, ror #31          /* 139 r0_b401 */
    ldr.w   r11, [r0, #44]                  /* 139 a011 */
    eor.w   r11, lr, r11                    /* 140 r0_b131 */
    bic.w   lr, r7, r3, ror #22             /* 140 r0_m401 */
    eor.w   r7, r7, r9, ror #12             /* 141 r0_a101 */
    str.w   r7, [sp, #12]                   /* 141 r0_a101 */
    eor.w   r9, r10, lr, ror #17            /* 142 r0_a401 */
    str.w   r9, [sp, #36]                   /* 142 r0_a401 */
    bic.w   lr, r3, r10, ror #25            /* 143 r0_m301 */
    ror.w   r3, r11, #14                    /* 143 r0_b131t */
    eor.w   r11, lr, r6, ror #22            /* 144 r0_a301 */
    str.w   r11, [sp, #28]                  /* 144 r0_a301 */
    eor.w   lr, r2, r11                     /* 145 r0_c301 */
    bic.w   r2, r10, r6, ror #29            /* 145 r0_m201 */
    eor.w   r11, r1, r7, ror #10            /* 146 r0_c101 */
    ldr.w   r6, [sp, #248]                  /* 146 r0_d11 */
    eor.w   r10, r4, r2, ror #14            /* 147 r0_a201 */
    str.w   r10, [sp, #20]                  /* 147 r0_a201 */
    eor.w   r1, r8, r9, ror #25             /* 148 r0_c401 */
    ldr.w   r7, [r0, #92]                   /* 148 a121 */
    eor.w   r2, r12, r10, ror #11           /* 149 r0_c201 */
    eor.w   r4, r6, r7                      /* 149 r0_b231 */
    ldr.w   r8, [sp, #276]                  /* 150 r0_d40 */
    ldr.w   r9, [r0, #32]                   /* 150 a400 */
    ror.w   r10, r4, #27                    /* 151 r0_b231t */
    eor.w   r12, r8, r9                     /* 151 r0_b031 */
    ldr.w   r6, [sp, #260]                  /* 152 r0_d20 */
    ldr.w   r7, [r0, #136]                  /* 152 a230 */
    eor.w   r4, r6, r7                      /* 153 r0_b331 */
    bic.w   r9, r3, r12, ror #19            /* 153 r0_m431 */
    bic.w   r6, r10, r3                     /* 154 r0_m031 */
    bic.w   r7, r4, r10, ror #7             /* 154 r0_m131 */
    eor.w   r6, r6, r12, ror #19            /* 155 r0_a031 */
    str.w   r6, [sp, #124]                  /* 155 r0_a031 */
    eor.w   r5, r5, r6                      /* 156 r0_c031 */
    eor.w   r6, r3, r7, ror #25             /* 156 r0_a131 */
    ldr.w   r3, [sp, #264]                  /* 157 r0_d31 */
    ldr.w   r7, [r0, #188]                  /* 157 a341 */
    str.w   r6, [sp, #132]                  /* 158 r0_a131 */
    eor.w   r3, r3, r7                      /* 158 r0_b431 */
    eor.w   r7, r11, r6                     /* 159 r0_c131 */
    eor.w   r6, r3, r9, ror #28             /* 159 r0_a431 */
    str.w   r6, [sp, #156]                  /* 160 r0_a431 */
    bic.w   r11, r12, r3, ror #17           /* 160 r0_m331 */
    bic.w   r9, r3, r4, ror #21             /* 161 r0_m231 */
    ldr.w   r12, [sp, #268]                 /* 161 r0_d30 */
    eor.w   r3, r4, r11, ror #26            /* 162 r0_a331 */
    str.w   r3, [sp, #148]                  /* 162 r0_a331 */
    eor.w   r4, r10, r9, ror #4             /* 163 r0_a231 */
    str.w   r4, [sp, #140]                  /* 163 r0_a231 */
    eor.w   r11, r1, r6, ror #4             /* 164 r0_c431 */
    eor.w   r9, r2, r4                      /* 164 r0_c231 */
    eor.w   r10, lr, r3, ror #25            /* 165 r0_c331 */
    ldr.w   r1, [r0, #112]                  /* 165 a420 */
    ldr.w   r6, [r0, #64]                   /* 166 a310 */
    eor.w   r2, r8, r1                      /* 166 r0_b241 */
    ldr.w   r4, [sp, #256]                  /* 167 r0_d21 */
    ldr.w   r3, [r0, #20]                   /* 167 a201 */
    eor.w   lr, r12, r6                     /* 168 r0_b141 */
    ror.w   r1, r2, #13                     /* 168 r0_b241t */
    eor.w   r8, r4, r3, ror #11             /* 169 r0_b041 */
    ldr.w   r6, [sp, #244]                  /* 169 r0_d00 */
    bic.w   r12, r1, lr, ror #5             /* 170 r0_m041 */
    ldr.w   r2, [r0, #120]                  /* 170 a030 */
    eor.w   r3, r12, r8, ror #1             /* 171 r0_a041 */
    eor.w   r4, r6, r2                      /* 171 r0_b341 */
    str.w   r3, [sp, #164]                  /* 172 r0_a041 */
    ror.w   r12, r4, #12                    /* 172 r0_b341t */
    eor.w   r2, r5, r3                      /* 173 r0_c041 */
    bic.w   r6, r12, r1                     /* 173 r0_m141 */
    eor.w   r4, r6, lr, ror #5              /* 174 r0_a141 */
    str.w   r4, [sp, #172]                  /* 174 r0_a141 */
    ldr.w   r3, [sp, #248]                  /* 175 r0_d11 */
    ldr.w   r5, [r0, #172]                  /* 175 a141 */
    eor.w   r6, r7, r4                      /* 176 r0_c141 */
    eor.w   r4, r3, r5                      /* 176 r0_b441 */
    bic.w   r7, lr, r8, ror #28             /* 177 r0_m441 */
    ldr.w   r3, [sp, #216]                  /* 177 r0_c440 */
    bic.w   r5, r8, r4, ror #30             /* 178 r0_m341 */
    ldr.w   lr, [sp, #212]                  /* 178 r0_c340 */
    eor.w   r8, r4, r7, ror #6              /* 179 r0_a441 */
    str.w   r8, [sp, #196]                  /* 179 r0_a441 */
    eor.w   r7, r12, r5, ror #1             /* 180 r0_a341 */
    str.w   r7, [sp, #188]                  /* 180 r0_a341 */
    eor.w   r5, r11, r8, ror #31            /* 181 r0_c441 */
    eor.w   r8, r10, r7                     /* 181 r0_c341 */
    eor.w   r11, r3, r6, ror #31            /* 182 r1_d00 */
    str.w   r11, [sp, #244]                 /* 182 r1_d00 */
    bic.w   r7, r4, r12, ror #1             /* 183 r0_m241 */
    eor.w   r10, r6, lr                     /* 183 r1_d21 */
    eor.w   r11, r7, r1, ror #1             /* 184 r0_a241 */
    str.w   r10, [sp, #256]                 /* 184 r1_d21 */
    eor.w   r4, lr, r2, ror #31             /* 185 r1_d40 */
    str.w   r4, [sp, #276]                  /* 185 r1_d40 */
    eor.w   r12, r9, r11, ror #31           /* 186 r0_c241 */
    ldr.w   r6, [sp, #208]                  /* 186 r0_c240 */
    eor.w   r1, r2, r6                      /* 187 r1_d11 */
    str.w   r1, [sp, #248]                  /* 187 r1_d11 */
    eor.w   r7, r6, r5, ror #31             /* 188 r1_d30 */
    ldr.w   lr, [sp, #204]                  /* 188 r0_c140 */
    str.w   r7, [sp, #268]                  /* 189 r1_d30 */
    eor.w   r9, r5, lr                      /* 189 r1_d01 */
    str.w   r9, [sp, #240]                  /* 190 r1_d01 */
    eor.w   r2, lr, r8, ror #31             /* 190 r1_d20 */
    str.w   r2, [sp, #260]                  /* 191 r1_d20 */
    ldr.w   r6, [sp, #200]                  /* 191 r0_c040 */
    eor.w   r5, r8, r6                      /* 192 r1_d41 */
    str.w   r5, [sp, #272]                  /* 192 r1_d41 */
    eor.w   lr, r6, r12, ror #31            /* 193 r1_d10 */
    str.w   lr, [sp, #252]                  /* 193 r1_d10 */
    eor.w   r8, r12, r3                     /* 194 r1_d31 */
    ldr.w   r5, [sp, #72]                   /* 194 r0_a410 */
    eor.w   r6, r4, r5                      /* 195 r1_b110 */
    ldr.w   lr, [sp, #84]                   /* 195 r0_a021 */
    eor.w   r3, r9, lr                      /* 196 r1_b210 */
    ldr.w   r12, [sp, #24]                  /* 196 r0_a300 */
    bic.w   r5, r3, r6, ror #24             /* 197 r1_m010 */
    eor.w   r9, r7, r12                     /* 197 r1_b010 */
    ror.w   lr, r9, #18                     /* 198 r1_b010t */
    ldr.w   r7, [sp, #132]                  /* 198 r0_a131 */
    eor.w   r12, lr, r5, ror #30            /* 199 r1_a010 */
    eor.w   r9, r1, r7                      /* 199 r1_b310 */
    str.w   r8, [sp, #264]                  /* 200 r1_d31 */
    bic.w   r5, r9, r3, ror #21             /* 200 r1_m110 */
    str.w   r12, [r0, #40]                  /* 201 r1_a010 */
    eor.w   r7, r11, r10, ror #1            /* 201 r1_b410 */
    bic.w   r11, r6, lr, ror #10            /* 202 r1_m410 */
    bic.w   lr, lr, r7                      /* 202 r1_m310 */
    eor.w   r5, r6, r5, ror #19             /* 203 r1_a110 */
    str.w   r5, [r0, #48]                   /* 203 r1_a110 */
    eor.w   r6, r7, r11, ror #22            /* 204 r1_a410 */
    str.w   r6, [r0, #72]                   /* 204 r1_a410 */
    eor.w   r11, lr, r9, ror #9             /* 205 r1_a310 */
    ldr.w   lr, [sp, #56]                   /* 205 r0_a210 */
    bic.w   r7, r7, r9, ror #9              /* 206 r1_m210 */
    eor.w   r9, r2, lr                      /* 206 r1_b120 */
    eor.w   r2, r7, r3, ror #30             /* 207 r1_a210 */
    ldr.w   lr, [sp, #108]                  /* 207 r0_a321 */
    eor.w   r3, r8, lr                      /* 208 r1_b220 */
    ldr.w   r7, [sp, #12]                   /* 208 r0_a101 */
    str.w   r11, [r0, #64]                  /* 209 r1_a310 */
    bic.w   r8, r3, r9, ror #10             /* 209 r1_m020 */
    eor.w   lr, r1, r7, ror #10             /* 210 r1_b020 */
    ldr.w   r1, [sp, #152]                  /* 210 r0_a430 */
    eor.w   r7, lr, r8, ror #20             /* 211 r1_a020 */
    str.w   r7, [r0, #80]                   /* 211 r1_a020 */
    eor.w   r8, r1, r4, ror #28             /* 212 r1_b320 */
    ldr.w   r1, [sp, #244]                  /* 212 r1_d00 */
    eor.w   r4, r12, r7, ror #31            /* 213 r1_c020 */
    ldr.w   r7, [sp, #160]                  /* 213 r0_a040 */
    bic.w   r12, r8, r3, ror #19            /* 214 r1_m120 */
    eor.w   r7, r1, r7                      /* 214 r1_b420 */
    eor.w   r12, r12, r9, ror #29           /* 215 r1_a120 */
    ror.w   r7, r7, #23                     /* 215 r1_b420t */
    str.w   r2, [r0, #56]                   /* 216 r1_a210 */
    bic.w   r9, r9, lr, ror #2              /* 216 r1_m420 */
    str.w   r12, [r0, #88]                  /* 217 r1_a120 */
    bic.w   lr, lr, r7, ror #1              /* 217 r1_m320 */
    eor.w   r9, r7, r9, ror #29             /* 218 r1_a420 */
    str.w   r9, [r0, #112]                  /* 218 r1_a420 */
    eor.w   r5, r12, r5, ror #22            /* 219 r1_c120 */
    eor.w   r12, r6, r9                     /* 219 r1_c420 */
    eor.w   r6, r8, lr, ror #31             /* 220 r1_a320 */
    str.w   r6, [r0, #104]                  /* 220 r1_a320 */
    eor.w   r9, r11, r6                     /* 221 r1_c320 */
    bic.w   lr, r7, r8                      /* 221 r1_m220 */
    ldr.w   r6, [sp, #48]                   /* 222 r0_a110 */
    ldr.w   r11, [sp, #252]                 /* 222 r1_d10 */
    eor.w   r7, lr, r3, ror #19             /* 223 r1_a220 */
    str.w   r7, [r0, #96]                   /* 223 r1_a220 */
    eor.w   r8, r6, r11, ror #10            /* 224 r1_b100 */
    ldr.w   r3, [sp, #100]                  /* 224 r0_a221 */
    eor.w   lr, r2, r7                      /* 225 r1_c220 */
    eor.w   r6, r10, r3                     /* 225 r1_b200 */
    bic.w   r11, r6, r8, ror #22            /* 226 r1_m000 */
    ldr.w   r2, [sp, #0]                    /* 226 r0_a000i */
    eor.w   r7, r1, r2                      /* 227 r1_b000 */
    ldr.w   r3, [sp, #280]                  /* 227 cursor */
    ldr.w   r10, [sp, #264]                 /* 228 r1_d31 */
    ldr.w   r2, [sp, #148]                  /* 228 r0_a331 */
    eor.w   r11, r7, r11, ror #10           /* 229 r1_a000 */
    ldr.w   r3, [r3, #8]                    /* 229 r1_k0 */
    eor.w   r3, r11, r3                     /* 230 r1_a000i */
    eor.w   r11, r10, r2, ror #25           /* 230 r1_b300 */
    str.w   r3, [r0, #0]                    /* 231 r1_a000i */
    bic.w   r2, r11, r6, ror #21            /* 231 r1_m100 */
    eor.w   r10, r4, r3                     /* 232 r1_c000 */
    ldr.w   r3, [sp, #276]                  /* 232 r1_d40 */
    eor.w   r4, r8, r2, ror #21             /* 233 r1_a100 */
    ldr.w   r2, [sp, #192]                  /* 233 r0_a440 */
    str.w   r4, [r0, #8]                    /* 234 r1_a100 */
    eor.w   r4, r5, r4                      /* 234 r1_c100 */
    bic.w   r5, r8, r7                      /* 235 r1_m400 */
    eor.w   r8, r3, r2, ror #31             /* 235 r1_b400 */
    bic.w   r2, r8, r11, ror #28            /* 236 r1_m200 */
    ldr.w   r3, [sp, #40]                   /* 236 r0_a010 */
    eor.w   r5, r5, r8, ror #25             /* 237 r1_a400 */
    str.w   r5, [r0, #32]                   /* 237 r1_a400 */
    eor.w   r5, r12, r5                     /* 238 r1_c400 */
    bic.w   r12, r7, r8, ror #25            /* 238 r1_m300 */
    eor.w   r7, r6, r2, ror #15             /* 239 r1_a200 */
    str.w   r7, [r0, #16]                   /* 239 r1_a200 */
    eor.w   r8, r12, r11, ror #21           /* 240 r1_a300 */
    str.w   r8, [r0, #24]                   /* 240 r1_a300 */
    eor.w   r2, r9, r8                      /* 241 r1_c300 */
    eor.w   r6, lr, r7, ror #10             /* 241 r1_c200 */
    ldr.w   r11, [sp, #252]                 /* 242 r1_d10 */
    ldr.w   r12, [sp, #88]                  /* 242 r0_a120 */
    eor.w   r8, r1, r3                      /* 243 r1_b130 */
    eor.w   r9, r11, r12                    /* 243 r1_b230 */
    ldr.w   r7, [sp, #272]                  /* 244 r1_d41 */
    ldr.w   lr, [sp, #36]                   /* 244 r0_a401 */
    ror.w   r1, r8, #14                     /* 245 r1_b130t */
    ror.w   r3, r9, #27                     /* 245 r1_b230t */
    bic.w   r11, r3, r1                     /* 246 r1_m030 */
    eor.w   r12, r7, lr, ror #25            /* 246 r1_b030 */
    ldr.w   r8, [sp, #256]                  /* 247 r1_d21 */
    ldr.w   r9, [sp, #268]                  /* 247 r1_d30 */
    eor.w   lr, r11, r12, ror #18           /* 248 r1_a030 */
    ldr.w   r11, [sp, #184]                 /* 248 r0_a340 */
    eor.w   r9, r9, r11                     /* 249 r1_b430 */
    ldr.w   r11, [sp, #140]                 /* 249 r0_a231 */
    eor.w   r8, r8, r11                     /* 250 r1_b330 */
    bic.w   r11, r1, r12, ror #18           /* 250 r1_m430 */
    str.w   lr, [r0, #120]                  /* 251 r1_a030 */
    bic.w   r12, r12, r9, ror #18           /* 251 r1_m330 */
    eor.w   r10, r10, lr                    /* 252 r1_c030 */
    bic.w   lr, r8, r3, ror #8              /* 252 r1_m130 */
    eor.w   r11, r9, r11, ror #28           /* 253 r1_a430 */
    str.w   r11, [r0, #152]                 /* 253 r1_a430 */
    eor.w   r1, r1, lr, ror #24             /* 254 r1_a130 */
    str.w   r1, [r0, #128]                  /* 254 r1_a130 */
    eor.w   lr, r4, r1                      /* 255 r1_c130 */
    bic.w   r1, r9, r8, ror #20             /* 255 r1_m230 */
    eor.w   r4, r8, r12, ror #26            /* 256 r1_a330 */
    str.w   r4, [r0, #144]                  /* 256 r1_a330 */
    eor.w   r9, r3, r1, ror #4              /* 257 r1_a230 */
    str.w   r9, [r0, #136]                  /* 257 r1_a230 */
    eor.w   r8, r5, r11, ror #4             /* 258 r1_c430 */
    eor.w   r12, r6, r9                     /* 258 r1_c230 */
    eor.w   r5, r2, r4, ror #24             /* 259 r1_c330 */
    ldr.w   r3, [sp, #68]                   /* 259 r0_a311 */
    ldr.w   r1, [sp, #264]                  /* 260 r1_d31 */
    ldr.w   r11, [sp, #116]                 /* 260 r0_a421 */
    eor.w   r6, r1, r3                      /* 261 r1_b140 */
    eor.w   r9, r7, r11                     /* 261 r1_b240 */
    ror.w   r2, r9, #12                     /* 262 r1_b240t */
    ldr.w   r4, [sp, #260]                  /* 262 r1_d20 */
    ldr.w   r3, [sp, #240]                  /* 263 r1_d01 */
    ldr.w   r1, [sp, #124]                  /* 263 r0_a031 */
    ldr.w   r11, [sp, #16]                  /* 264 r0_a200 */
    eor.w   r9, r3, r1                      /* 264 r1_b340 */
    bic.w   r3, r2, r6, ror #4              /* 265 r1_m040 */
    ror.w   r1, r9, #11                     /* 265 r1_b340t */
    eor.w   r9, r4, r11, ror #10            /* 266 r1_b040 */
    bic.w   r4, r1, r2                      /* 266 r1_m140 */
    eor.w   r11, r4, r6, ror #4             /* 267 r1_a140 */
    str.w   r11, [r0, #168]                 /* 267 r1_a140 */
    eor.w   r4, lr, r11                     /* 268 r1_c140 */
    bic.w   r11, r6, r9, ror #29            /* 268 r1_m440 */
    ldr.w   lr, [sp, #252]                  /* 269 r1_d10 */
    ldr.w   r6, [sp, #168]                  /* 269 r0_a140 */
    eor.w   r3, r3, r9, ror #1              /* 270 r1_a040 */
    eor.w   r6, lr, r6                      /* 270 r1_b440 */
    str.w   r3, [r0, #160]                  /* 271 r1_a040 */
    eor.w   r11, r6, r11, ror #5            /* 271 r1_a440 */
    eor.w   r3, r10, r3                     /* 272 r1_c040 */
    bic.w   r10, r9, r6, ror #30            /* 272 r1_m340 */
    str.w   r11, [r0, #192]                 /* 273 r1_a440 */
    bic.w   r9, r6, r1, ror #1              /* 273 r1_m240 */
    eor.w   r6, r1, r10, ror #1             /* 274 r1_a340 */
    str.w   r6, [r0, #184]                  /* 274 r1_a340 */
    eor.w   r1, r8, r11, ror #31            /* 275 r1_c440 */
    eor.w   r10, r5, r6                     /* 275 r1_c340 */
    eor.w   r8, r2, r9, ror #31             /* 276 r1_a240 */
    str.w   r8, [r0, #176]                  /* 276 r1_a240 */
    eor.w   r11, r12, r8                    /* 277 r1_c240 */
    str.w   r3, [sp, #200]                  /* 277 r1_c040 */
    str.w   r4, [sp, #204]                  /* 278 r1_c140 */
    ldr.w   r5, [sp, #76]                   /* 278 r0_a411 */
    str.w   r11, [sp, #208]                 /* 279 r1_c240 */
    eor.w   r6, r7, r5                      /* 279 r1_b111 */
    ldr.w   r2, [sp, #244]                  /* 280 r1_d00 */
    ldr.w   r9, [sp, #80]                   /* 280 r0_a020 */
    str.w   r10, [sp, #212]                 /* 281 r1_c340 */
    ror.w   r8, r6, #22                     /* 281 r1_b111t */
    eor.w   r12, r2, r9, ror #31            /* 282 r1_b211 */
    ldr.w   r3, [sp, #264]                  /* 282 r1_d31 */
    bic.w   r4, r12, r8, ror #1             /* 283 r1_m011 */
    ldr.w   r11, [sp, #28]                  /* 283 r0_a301 */
    eor.w   r5, r3, r11                     /* 284 r1_b011 */
    ldr.w   r10, [sp, #128]                 /* 284 r0_a130 */
    ror.w   r6, r5, #18                     /* 285 r1_b011t */
    eor.w   r2, lr, r10                     /* 285 r1_b311 */
    str.w   r1, [sp, #216]                  /* 286 r1_c440 */
    bic.w   r9, r2, r12, ror #21            /* 286 r1_m111 */
    ldr.w   r3, [sp, #260]                  /* 287 r1_d20 */
    ldr.w   r11, [sp, #176]                 /* 287 r0_a240 */
    eor.w   r1, r6, r4, ror #31             /* 288 r1_a011 */
    eor.w   r10, r3, r11                    /* 288 r1_b411 */
    eor.w   r5, r8, r9, ror #10             /* 289 r1_a111 */
    bic.w   r4, r8, r6                      /* 289 r1_m411 */
    str.w   r1, [r0, #44]                   /* 290 r1_a011 */
    eor.w   r11, r4, r10, ror #2            /* 290 r1_a411 */
    str.w   r5, [r0, #52]                   /* 291 r1_a111 */
    bic.w   r9, r6, r10, ror #2             /* 291 r1_m311 */
    bic.w   r8, r10, r2, ror #8             /* 292 r1_m211 */
    ldr.w   r4, [sp, #256]                  /* 292 r1_d21 */
    eor.w   r6, r9, r2, ror #10             /* 293 r1_a311 */
    ldr.w   r10, [sp, #60]                  /* 293 r0_a211 */
    str.w   r11, [r0, #76]                  /* 294 r1_a411 */
    eor.w   r2, r12, r8, ror #3             /* 294 r1_a211 */
    str.w   r6, [r0, #68]                   /* 295 r1_a311 */
    eor.w   r9, r4, r10, ror #31            /* 295 r1_b121 */
    ldr.w   r8, [sp, #268]                  /* 296 r1_d30 */
    ldr.w   r12, [sp, #104]                 /* 296 r0_a320 */
    eor.w   r4, r8, r12                     /* 297 r1_b221 */
    ldr.w   r10, [sp, #156]                 /* 297 r0_a431 */
    bic.w   r8, r4, r9, ror #9              /* 298 r1_m021 */
    ldr.w   r12, [sp, #8]                   /* 298 r0_a100 */
    eor.w   r12, lr, r12                    /* 299 r1_b021 */
    eor.w   lr, r10, r7, ror #28            /* 299 r1_b321 */
    str.w   r2, [r0, #60]                   /* 300 r1_a211 */
    eor.w   r7, r12, r8, ror #20            /* 300 r1_a021 */
    str.w   r7, [r0, #84]                   /* 301 r1_a021 */
    bic.w   r10, lr, r4, ror #20            /* 301 r1_m121 */
    eor.w   r8, r1, r7                      /* 302 r1_c021 */
    eor.w   r1, r10, r9, ror #29            /* 302 r1_a121 */
    ldr.w   r7, [sp, #240]                  /* 303 r1_d01 */
    ldr.w   r10, [sp, #164]                 /* 303 r0_a041 */
    bic.w   r9, r9, r12, ror #3             /* 304 r1_m421 */
    eor.w   r10, r7, r10                    /* 304 r1_b421 */
    str.w   r1, [r0, #92]                   /* 305 r1_a121 */
    ror.w   r10, r10, #23                   /* 305 r1_b421t */
    eor.w   r1, r5, r1                      /* 306 r1_c121 */
    eor.w   r5, r10, r9, ror #29            /* 306 r1_a421 */
    str.w   r5, [r0, #116]                  /* 307 r1_a421 */
    bic.w   r9, r12, r10                    /* 307 r1_m321 */
    eor.w   r12, r11, r5                    /* 308 r1_c421 */
    eor.w   r5, lr, r9                      /* 308 r1_a321 */
    str.w   r5, [r0, #108]                  /* 309 r1_a321 */
    bic.w   r11, r10, lr                    /* 309 r1_m221 */
    eor.w   r9, r6, r5                      /* 310 r1_c321 */
    eor.w   r10, r11, r4, ror #20           /* 310 r1_a221 */
    ldr.w   lr, [sp, #248]                  /* 311 r1_d11 */
    ldr.w   r5, [sp, #52]                   /* 311 r0_a111 */
    eor.w   r6, lr, r5                      /* 312 r1_b101 */
    ldr.w   r4, [sp, #96]                   /* 312 r0_a220 */
    eor.w   r11, r10, r2, ror #31           /* 313 r1_c221 */
    eor.w   r5, r3, r4                      /* 313 r1_b201 */
    bic.w   lr, r5, r6, ror #31             /* 314 r1_m001 */
    ldr.w   r2, [sp, #4]                    /* 314 r0_a001i */
    eor.w   r3, r7, r2                      /* 315 r1_b001 */
    ldr.w   r4, [sp, #280]                  /* 315 cursor */
    str.w   r10, [r0, #100]                 /* 316 r1_a221 */
    eor.w   r2, r3, lr, ror #11             /* 316 r1_a001 */
    ldr.w   r10, [r4, #12]                  /* 317 r1_k1 */
    add.w   lr, r4, #16                     /* 317 following */
    eor.w   r4, r2, r10                     /* 318 r1_a001i */
    ldr.w   r2, [sp, #284]                  /* 318 end */
    str.w   lr, [sp, #280]                  /* 319 following */
    cmp.w   lr, r2                          /* 319 following end */
    ldr.w   r10, [sp, #268]                 /* 320 r1_d30 */
    ldr.w   r2, [sp, #144]                  /* 320 r0_a330 */
    str.w   r4, [r0, #4]                    /* 321 r1_a001i */
    ldr.w   lr, [sp, #272]                  /* 321 r1_d41 */
    eor.w   r2, r10, r2, ror #24            /* 322 r1_b301 */
    ldr.w   r10, [sp, #196]                 /* 322 r0_a441 */
    eor.w   r4, r8, r4                      /* 323 r1_c001 */
    bic.w   r8, r2, r5, ror #21             /* 323 r1_m101 */
    eor.w   r10, lr, r10, ror #31           /* 324 r1_b401 */
    ldr.w   lr, [sp, #44]                   /* 324 r0_a011 */
    eor.w   r7, r7, lr                      /* 325 r1_b131 */
    bic.w   lr, r6, r3, ror #22             /* 325 r1_m401 */
    eor.w   r6, r6, r8, ror #12             /* 326 r1_a101 */
    str.w   r6, [r0, #12]                   /* 326 r1_a101 */
    eor.w   r8, r10, lr, ror #17            /* 327 r1_a401 */
    str.w   r8, [r0, #36]                   /* 327 r1_a401 */
    bic.w   lr, r3, r10, ror #25            /* 328 r1_m301 */
    ror.w   r3, r7, #14                     /* 328 r1_b131t */
    eor.w   r7, lr, r2, ror #22             /* 329 r1_a301 */
    str.w   r7, [r0, #28]                   /* 329 r1_a301 */
    eor.w   lr, r9, r7                      /* 330 r1_c301 */
    bic.w   r7, r10, r2, ror #29            /* 330 r1_m201 */
    eor.w   r9, r1, r6, ror #10             /* 331 r1_c101 */
    ldr.w   r2, [sp, #248]                  /* 331 r1_d11 */
    eor.w   r10, r5, r7, ror #14            /* 332 r1_a201 */
    ldr.w   r1, [sp, #92]                   /* 332 r0_a121 */
    eor.w   r6, r12, r8, ror #25            /* 333 r1_c401 */
    eor.w   r5, r2, r1                      /* 333 r1_b231 */
    eor.w   r7, r11, r10, ror #11           /* 334 r1_c201 */
    ror.w   r8, r5, #27                     /* 334 r1_b231t */
    ldr.w   r12, [sp, #276]                 /* 335 r1_d40 */
    ldr.w   r1, [sp, #32]                   /* 335 r0_a400 */
    bic.w   r2, r8, r3                      /* 336 r1_m031 */
    eor.w   r11, r12, r1                    /* 336 r1_b031 */
    ldr.w   r5, [sp, #260]                  /* 337 r1_d20 */
    ldr.w   r1, [sp, #136]                  /* 337 r0_a230 */
    eor.w   r2, r2, r11, ror #19            /* 338 r1_a031 */
    eor.w   r1, r5, r1                      /* 338 r1_b331 */
    str.w   r10, [r0, #20]                  /* 339 r1_a201 */
    bic.w   r5, r1, r8, ror #7              /* 339 r1_m131 */
    str.w   r2, [r0, #124]                  /* 340 r1_a031 */
    bic.w   r10, r3, r11, ror #19           /* 340 r1_m431 */
    eor.w   r2, r4, r2                      /* 341 r1_c031 */
    eor.w   r4, r3, r5, ror #25             /* 341 r1_a131 */
    ldr.w   r3, [sp, #264]                  /* 342 r1_d31 */
    ldr.w   r5, [sp, #188]                  /* 342 r0_a341 */
    str.w   r4, [r0, #132]                  /* 343 r1_a131 */
    eor.w   r3, r3, r5                      /* 343 r1_b431 */
    eor.w   r5, r9, r4                      /* 344 r1_c131 */
    eor.w   r4, r3, r10, ror #28            /* 344 r1_a431 */
    str.w   r4, [r0, #156]                  /* 345 r1_a431 */
    bic.w   r9, r11, r3, ror #17            /* 345 r1_m331 */
    bic.w   r10, r3, r1, ror #21            /* 346 r1_m231 */
    ldr.w   r11, [sp, #268]                 /* 346 r1_d30 */
    eor.w   r3, r1, r9, ror #26             /* 347 r1_a331 */
    str.w   r3, [r0, #148]                  /* 347 r1_a331 */
    eor.w   r1, r8, r10, ror #4             /* 348 r1_a231 */
    str.w   r1, [r0, #140]                  /* 348 r1_a231 */
    eor.w   r9, r6, r4, ror #4              /* 349 r1_c431 */
    eor.w   r8, r7, r1                      /* 349 r1_c231 */
    eor.w   r10, lr, r3, ror #25            /* 350 r1_c331 */
    ldr.w   r4, [sp, #112]                  /* 350 r0_a420 */
    ldr.w   r6, [sp, #64]                   /* 351 r0_a310 */
    eor.w   r7, r12, r4                     /* 351 r1_b241 */
    eor.w   r1, r11, r6                     /* 352 r1_b141 */
    ror.w   r3, r7, #13                     /* 352 r1_b241t */
    ldr.w   lr, [sp, #256]                  /* 353 r1_d21 */
    ldr.w   r4, [sp, #20]                   /* 353 r0_a201 */
    ldr.w   r12, [sp, #244]                 /* 354 r1_d00 */
    ldr.w   r6, [sp, #120]                  /* 354 r0_a030 */
    eor.w   r11, lr, r4, ror #11            /* 355 r1_b041 */
    eor.w   r7, r12, r6                     /* 355 r1_b341 */
    bic.w   r4, r3, r1, ror #5              /* 356 r1_m041 */
    ror.w   lr, r7, #12                     /* 356 r1_b341t */
    eor.w   r6, r4, r11, ror #1             /* 357 r1_a041 */
    bic.w   r12, lr, r3                     /* 357 r1_m141 */
    ldr.w   r7, [sp, #248]                  /* 358 r1_d11 */
    ldr.w   r4, [sp, #172]                  /* 358 r0_a141 */
    eor.w   r12, r12, r1, ror #5            /* 359 r1_a141 */
    eor.w   r7, r7, r4                      /* 359 r1_b441 */
    str.w   r6, [r0, #164]                  /* 360 r1_a041 */
    bic.w   r4, r1, r11, ror #28            /* 360 r1_m441 */
    eor.w   r1, r2, r6                      /* 361 r1_c041 */
    bic.w   r11, r11, r7, ror #30           /* 361 r1_m341 */
    str.w   r12, [r0, #172]                 /* 362 r1_a141 */
    eor.w   r6, r7, r4, ror #6              /* 362 r1_a441 */
    eor.w   r2, r5, r12                     /* 363 r1_c141 */
    eor.w   r4, lr, r11, ror #1             /* 363 r1_a341 */
    str.w   r6, [r0, #196]                  /* 364 r1_a441 */
    bic.w   r5, r7, lr, ror #1              /* 364 r1_m241 */
    str.w   r4, [r0, #188]                  /* 365 r1_a341 */
    eor.w   r12, r5, r3, ror #1             /* 365 r1_a241 */
    eor.w   r5, r9, r6, ror #31             /* 366 r1_c441 */
    eor.w   r4, r10, r4                     /* 366 r1_c341 */
    str.w   r12, [r0, #180]                 /* 367 r1_a241 */
    eor.w   r3, r8, r12, ror #31            /* 367 r1_c241 */
    bne.w   1b
    /* 42 instructions in 21 cycles */
    ldr.w   r1, [r0, #80]                   /*   0 a020 */
    ldr.w   r2, [r0, #12]                   /*   0 a101 */
    ror.w   r3, r1, #31                     /*   1 a020t */
    ldr.w   r4, [r0, #48]                   /*   1 a110 */
    str.w   r3, [r0, #80]                   /*   2 a020t */
    ror.w   r5, r4, #22                     /*   2 a110t */
    str.w   r5, [r0, #48]                   /*   3 a110t */
    ldr.w   r6, [r0, #16]                   /*   3 a200 */
    ror.w   r7, r6, #10                     /*   4 a200t */
    ldr.w   r8, [r0, #144]                  /*   4 a330 */
    str.w   r7, [r0, #16]                   /*   5 a200t */
    ror.w   r9, r8, #24                     /*   5 a330t */
    str.w   r9, [r0, #144]                  /*   6 a330t */
    ldr.w   r10, [r0, #152]                 /*   6 a430 */
    ror.w   r11, r10, #4                    /*   7 a430t */
    ldr.w   r12, [r0, #192]                 /*   7 a440 */
    str.w   r11, [r0, #152]                 /*   8 a430t */
    ror.w   lr, r12, #31                    /*   8 a440t */
    str.w   lr, [r0, #192]                  /*   9 a440t */
    ror.w   r1, r2, #10                     /*   9 a101t */
    str.w   r1, [r0, #12]                   /*  10 a101t */
    ldr.w   r3, [r0, #20]                   /*  10 a201 */
    ror.w   r4, r3, #11                     /*  11 a201t */
    ldr.w   r5, [r0, #60]                   /*  11 a211 */
    str.w   r4, [r0, #20]                   /*  12 a201t */
    ror.w   r6, r5, #31                     /*  12 a211t */
    str.w   r6, [r0, #60]                   /*  13 a211t */
    ldr.w   r7, [r0, #180]                  /*  13 a241 */
    ror.w   r8, r7, #31                     /*  14 a241t */
    ldr.w   r9, [r0, #148]                  /*  14 a331 */
    str.w   r8, [r0, #180]                  /*  15 a241t */
    ror.w   r10, r9, #25                    /*  15 a331t */
    str.w   r10, [r0, #148]                 /*  16 a331t */
    ldr.w   r11, [r0, #36]                  /*  16 a401 */
    ror.w   r12, r11, #25                   /*  17 a401t */
    ldr.w   lr, [r0, #156]                  /*  17 a431 */
    str.w   r12, [r0, #36]                  /*  18 a401t */
    ror.w   r2, lr, #4                      /*  18 a431t */
    str.w   r2, [r0, #156]                  /*  19 a431t */
    ldr.w   r1, [r0, #196]                  /*  19 a441 */
    ror.w   r3, r1, #31                     /*  20 a441t */
    str.w   r3, [r0, #196]                  /*  20 a441t */
    /* A round can be inverted, so the frame is as secret as the state. */
    mov.w   r0, sp
    mov.w   r1, #0
    mov.w   r2, #0
    mov.w   r3, #0
    mov.w   r12, #0
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    stm.w   r0!, {r1-r3, r12}
    strd    r1, r2, [r0]
    addw    sp, sp, #292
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
/* Digest of the source and of the text above: b5dfba1097f15ef8 */
