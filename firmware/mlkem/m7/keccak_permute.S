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
    /* 137 instructions in 69 cycles */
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
    ldr.w   r9, [r0, #160]                  /*   5 a040 */
    eor.w   r10, r8, r7                     /*   6 c030 */
    ror.w   r11, r9, #31                    /*   6 a040t */
    str.w   r11, [r0, #160]                 /*   7 a040t */
    eor.w   r12, r10, r9                    /*   7 c040 */
    str.w   r12, [sp, #200]                 /*   8 c040 */
    ldr.w   lr, [r0, #48]                   /*   8 a110 */
    ror.w   r2, lr, #10                     /*   9 a110t */
    ldr.w   r1, [r0, #8]                    /*   9 a100 */
    eor.w   r3, r1, lr                      /*  10 c110 */
    ldr.w   r6, [r0, #88]                   /*  10 a120 */
    eor.w   r4, r3, r6                      /*  11 c120 */
    ldr.w   r5, [r0, #128]                  /*  11 a130 */
    eor.w   r7, r4, r5                      /*  12 c130 */
    ldr.w   r8, [r0, #168]                  /*  12 a140 */
    str.w   r2, [r0, #48]                   /*  13 a110t */
    eor.w   r11, r7, r8                     /*  13 c140 */
    str.w   r11, [sp, #204]                 /*  14 c140 */
    ldr.w   r9, [r0, #16]                   /*  14 a200 */
    ror.w   r10, r9, #22                    /*  15 a200t */
    ldr.w   r12, [r0, #56]                  /*  15 a210 */
    str.w   r10, [r0, #16]                  /*  16 a200t */
    ldr.w   r1, [r0, #96]                   /*  16 a220 */
    eor.w   lr, r9, r12                     /*  17 c210 */
    ror.w   r3, r1, #13                     /*  17 a220t */
    str.w   r3, [r0, #96]                   /*  18 a220t */
    ldr.w   r6, [r0, #136]                  /*  18 a230 */
    eor.w   r4, lr, r1                      /*  19 c220 */
    ror.w   r5, r6, #5                      /*  19 a230t */
    str.w   r5, [r0, #136]                  /*  20 a230t */
    ldr.w   r2, [r0, #176]                  /*  20 a240 */
    eor.w   r7, r4, r6                      /*  21 c230 */
    ror.w   r8, r2, #20                     /*  21 a240t */
    str.w   r8, [r0, #176]                  /*  22 a240t */
    eor.w   r11, r7, r2                     /*  22 c240 */
    str.w   r11, [sp, #208]                 /*  23 c240 */
    ldr.w   r10, [r0, #64]                  /*  23 a310 */
    ror.w   r9, r10, #23                    /*  24 a310t */
    ldr.w   r12, [r0, #24]                  /*  24 a300 */
    str.w   r9, [r0, #64]                   /*  25 a310t */
    ldr.w   r3, [r0, #104]                  /*  25 a320 */
    eor.w   r1, r12, r10                    /*  26 c310 */
    ldr.w   lr, [r0, #144]                  /*  26 a330 */
    eor.w   r5, r1, r3                      /*  27 c320 */
    ldr.w   r4, [r0, #184]                  /*  27 a340 */
    eor.w   r6, r5, lr                      /*  28 c330 */
    ror.w   r8, r4, #21                     /*  28 a340t */
    str.w   r8, [r0, #184]                  /*  29 a340t */
    ldr.w   r2, [r0, #32]                   /*  29 a400 */
    eor.w   r7, r6, r4                      /*  30 c340 */
    ldr.w   r11, [r0, #72]                  /*  30 a410 */
    str.w   r7, [sp, #212]                  /*  31 c340 */
    ldr.w   r9, [r0, #112]                  /*  31 a420 */
    eor.w   r10, r2, r11                    /*  32 c410 */
    ror.w   r12, r9, #9                     /*  32 a420t */
    str.w   r12, [r0, #112]                 /*  33 a420t */
    ldr.w   r1, [r0, #152]                  /*  33 a430 */
    eor.w   r3, r10, r9                     /*  34 c420 */
    ror.w   r5, r1, #28                     /*  34 a430t */
    eor.w   lr, r3, r1                      /*  35 c430 */
    ldr.w   r8, [r0, #192]                  /*  35 a440 */
    str.w   r5, [r0, #152]                  /*  36 a430t */
    eor.w   r4, lr, r8                      /*  36 c440 */
    str.w   r4, [sp, #216]                  /*  37 c440 */
    ldr.w   r6, [r0, #44]                   /*  37 a011 */
    ror.w   r7, r6, #14                     /*  38 a011t */
    ldr.w   r2, [r0, #4]                    /*  38 a001 */
    str.w   r7, [r0, #44]                   /*  39 a011t */
    ldr.w   r11, [r0, #84]                  /*  39 a021 */
    eor.w   r12, r2, r6                     /*  40 c011 */
    ldr.w   r9, [r0, #124]                  /*  40 a031 */
    eor.w   r10, r12, r11                   /*  41 c021 */
    ldr.w   r1, [r0, #164]                  /*  41 a041 */
    eor.w   r3, r10, r9                     /*  42 c031 */
    ldr.w   r5, [r0, #52]                   /*  42 a111 */
    eor.w   r1, r3, r1                      /*  43 c041 */
    ror.w   r8, r5, #10                     /*  43 a111t */
    str.w   r8, [r0, #52]                   /*  44 a111t */
    ldr.w   lr, [r0, #12]                   /*  44 a101 */
    eor.w   r4, lr, r5                      /*  45 c111 */
    ldr.w   r7, [r0, #92]                   /*  45 a121 */
    eor.w   r2, r4, r7                      /*  46 c121 */
    ldr.w   r6, [r0, #132]                  /*  46 a131 */
    eor.w   r11, r2, r6                     /*  47 c131 */
    ldr.w   r12, [r0, #172]                 /*  47 a141 */
    ror.w   r9, r12, #27                    /*  48 a141t */
    str.w   r9, [r0, #172]                  /*  48 a141t */
    eor.w   r2, r11, r12                    /*  49 c141 */
    ldr.w   r10, [r0, #20]                  /*  49 a201 */
    ror.w   r3, r10, #21                    /*  50 a201t */
    ldr.w   r8, [r0, #60]                   /*  50 a211 */
    str.w   r3, [r0, #20]                   /*  51 a201t */
    ldr.w   r5, [r0, #100]                  /*  51 a221 */
    eor.w   lr, r10, r8                     /*  52 c211 */
    ldr.w   r4, [r0, #140]                  /*  52 a231 */
    eor.w   r7, lr, r5                      /*  53 c221 */
    ror.w   r6, r4, #5                      /*  53 a231t */
    str.w   r6, [r0, #140]                  /*  54 a231t */
    ldr.w   r9, [r0, #180]                  /*  54 a241 */
    eor.w   r11, r7, r4                     /*  55 c231 */
    ror.w   r12, r9, #1                     /*  55 a241t */
    str.w   r12, [r0, #180]                 /*  56 a241t */
    ldr.w   r8, [r0, #68]                   /*  56 a311 */
    eor.w   r3, r11, r9                     /*  57 c241 */
    ldr.w   r10, [r0, #28]                  /*  57 a301 */
    ror.w   r5, r8, #22                     /*  58 a311t */
    ldr.w   lr, [r0, #108]                  /*  58 a321 */
    str.w   r5, [r0, #68]                   /*  59 a311t */
    ldr.w   r6, [r0, #148]                  /*  59 a331 */
    eor.w   r4, r10, r8                     /*  60 c311 */
    ldr.w   r7, [r0, #188]                  /*  60 a341 */
    eor.w   r12, r4, lr                     /*  61 c321 */
    ldr.w   r9, [r0, #36]                   /*  61 a401 */
    eor.w   r11, r12, r6                    /*  62 c331 */
    ldr.w   r5, [r0, #76]                   /*  62 a411 */
    eor.w   r4, r11, r7                     /*  63 c341 */
    ldr.w   r8, [r0, #116]                  /*  63 a421 */
    eor.w   r10, r9, r5                     /*  64 c411 */
    ldr.w   lr, [r0, #156]                  /*  64 a431 */
    eor.w   r6, r10, r8                     /*  65 c421 */
    ror.w   r12, lr, #28                    /*  65 a431t */
    str.w   r12, [r0, #156]                 /*  66 a431t */
    ldr.w   r7, [r0, #196]                  /*  66 a441 */
    eor.w   r11, r6, lr                     /*  67 c431 */
    ror.w   r5, r7, #1                      /*  67 a441t */
    str.w   r5, [r0, #196]                  /*  68 a441t */
    eor.w   r5, r11, r7                     /*  68 c441 */
    .balign 8
1:
    /* 709 instructions in 358 cycles */
    ldr.w   r6, [sp, #216]                  /*   0 c40 */
    ldr.w   r7, [sp, #212]                  /*   0 c30 */
    eor.w   r8, r2, r7                      /*   1 r0_d21 */
    ldr.w   r9, [sp, #208]                  /*   1 c20 */
    eor.w   r10, r6, r2, ror #31            /*   2 r0_d00 */
    str.w   r10, [sp, #244]                 /*   2 r0_d00 */
    eor.w   r11, r7, r1, ror #31            /*   3 r0_d40 */
    ldr.w   r12, [sp, #204]                 /*   3 c10 */
    eor.w   lr, r9, r5, ror #31             /*   4 r0_d30 */
    str.w   r8, [sp, #256]                  /*   4 r0_d21 */
    eor.w   r2, r12, r4, ror #31            /*   5 r0_d20 */
    str.w   r11, [sp, #276]                 /*   5 r0_d40 */
    eor.w   r7, r1, r9                      /*   6 r0_d11 */
    str.w   r7, [sp, #248]                  /*   6 r0_d11 */
    str.w   lr, [sp, #268]                  /*   7 r0_d30 */
    ldr.w   r1, [sp, #200]                  /*   7 c00 */
    eor.w   r9, r5, r12                     /*   8 r0_d01 */
    str.w   r9, [sp, #240]                  /*   8 r0_d01 */
    eor.w   r5, r1, r3, ror #31             /*   9 r0_d10 */
    str.w   r2, [sp, #260]                  /*   9 r0_d20 */
    eor.w   r12, r4, r1                     /*  10 r0_d41 */
    str.w   r12, [sp, #272]                 /*  10 r0_d41 */
    str.w   r5, [sp, #252]                  /*  11 r0_d10 */
    ldr.w   r1, [r0, #24]                   /*  11 a300 */
    eor.w   r4, lr, r1                      /*  12 r0_b010 */
    ldr.w   r12, [r0, #72]                  /*  12 a410 */
    eor.w   r5, r3, r6                      /*  13 r0_d31 */
    eor.w   r1, r11, r12                    /*  13 r0_b110 */
    bic.w   lr, r1, r4, ror #28             /*  14 r0_m410 */
    ldr.w   r3, [r0, #180]                  /*  14 a241 */
    str.w   r5, [sp, #264]                  /*  15 r0_d31 */
    ldr.w   r6, [r0, #84]                   /*  15 a021 */
    eor.w   r12, r3, r8, ror #1             /*  16 r0_b410 */
    eor.w   r3, r9, r6                      /*  16 r0_b210 */
    eor.w   r8, r12, lr, ror #22            /*  17 r0_a410 */
    str.w   r8, [sp, #72]                   /*  17 r0_a410 */
    bic.w   r6, r3, r1, ror #24             /*  18 r0_m010 */
    ldr.w   r9, [r0, #132]                  /*  18 a131 */
    bic.w   lr, r4, r12, ror #14            /*  19 r0_m310 */
    eor.w   r9, r7, r9                      /*  19 r0_b310 */
    eor.w   r4, r4, r6, ror #12             /*  20 r0_a010 */
    str.w   r4, [sp, #40]                   /*  20 r0_a010 */
    eor.w   r6, r9, lr, ror #9              /*  21 r0_a310 */
    str.w   r6, [sp, #64]                   /*  21 r0_a310 */
    bic.w   lr, r12, r9, ror #9             /*  22 r0_m210 */
    ldr.w   r12, [r0, #12]                  /*  22 a101 */
    bic.w   r9, r9, r3, ror #21             /*  23 r0_m110 */
    eor.w   r7, r7, r12                     /*  23 r0_b020 */
    eor.w   r12, lr, r3, ror #30            /*  24 r0_a210 */
    ldr.w   r3, [r0, #160]                  /*  24 a040 */
    eor.w   lr, r1, r9, ror #19             /*  25 r0_a110 */
    ldr.w   r1, [r0, #56]                   /*  25 a210 */
    eor.w   r9, r10, r3, ror #1             /*  26 r0_b420 */
    eor.w   r3, r2, r1                      /*  26 r0_b120 */
    bic.w   r10, r3, r7, ror #2             /*  27 r0_m420 */
    str.w   r12, [sp, #56]                  /*  27 r0_a210 */
    bic.w   r1, r7, r9, ror #24             /*  28 r0_m320 */
    ldr.w   r2, [r0, #152]                  /*  28 a430 */
    eor.w   r10, r9, r10, ror #6            /*  29 r0_a420 */
    str.w   lr, [sp, #48]                   /*  29 r0_a110 */
    eor.w   r2, r2, r11, ror #28            /*  30 r0_b320 */
    str.w   r10, [sp, #112]                 /*  30 r0_a420 */
    eor.w   r8, r8, r10, ror #23            /*  31 r0_c420 */
    ldr.w   r10, [r0, #108]                 /*  31 a321 */
    bic.w   r9, r9, r2, ror #9              /*  32 r0_m220 */
    eor.w   r10, r5, r10                    /*  32 r0_b220 */
    eor.w   r1, r2, r1, ror #31             /*  33 r0_a320 */
    str.w   r1, [sp, #104]                  /*  33 r0_a320 */
    eor.w   r9, r10, r9, ror #4             /*  34 r0_a220 */
    str.w   r9, [sp, #96]                   /*  34 r0_a220 */
    eor.w   r1, r1, r6, ror #9              /*  35 r0_c320 */
    ldr.w   r6, [r0, #192]                  /*  35 a440 */
    bic.w   r2, r2, r10, ror #19            /*  36 r0_m120 */
    eor.w   r6, r11, r6                     /*  36 r0_b400 */
    eor.w   r11, r2, r3, ror #29            /*  37 r0_a120 */
    str.w   r11, [sp, #88]                  /*  37 r0_a120 */
    bic.w   r2, r10, r3, ror #10            /*  38 r0_m020 */
    ldr.w   r3, [sp, #244]                  /*  38 r0_d00 */
    eor.w   r10, r12, r9, ror #19           /*  39 r0_c220 */
    ldr.w   r9, [r0, #0]                    /*  39 a000 */
    eor.w   r12, r7, r2, ror #20            /*  40 r0_a020 */
    eor.w   r2, r3, r9                      /*  40 r0_b000 */
    eor.w   r7, r11, lr, ror #22            /*  41 r0_c120 */
    ldr.w   r3, [r0, #148]                  /*  41 a331 */
    eor.w   r9, r4, r12, ror #13            /*  42 r0_c020 */
    eor.w   r11, r5, r3                     /*  42 r0_b300 */
    bic.w   lr, r2, r6, ror #25             /*  43 r0_m300 */
    ldr.w   r4, [r0, #48]                   /*  43 a110 */
    eor.w   r3, lr, r11, ror #21            /*  44 r0_a300 */
    ldr.w   r5, [sp, #252]                  /*  44 r0_d10 */
    bic.w   lr, r6, r11, ror #28            /*  45 r0_m200 */
    str.w   r12, [sp, #80]                  /*  45 r0_a020 */
    eor.w   r12, r4, r5, ror #10            /*  46 r0_b100 */
    str.w   r3, [sp, #24]                   /*  46 r0_a300 */
    eor.w   r4, r1, r3                      /*  47 r0_c300 */
    bic.w   r1, r12, r2                     /*  47 r0_m400 */
    eor.w   r3, r1, r6, ror #25             /*  48 r0_a400 */
    str.w   r3, [sp, #32]                   /*  48 r0_a400 */
    ldr.w   r1, [sp, #256]                  /*  49 r0_d21 */
    ldr.w   r6, [r0, #100]                  /*  49 a221 */
    eor.w   r3, r8, r3                      /*  50 r0_c400 */
    eor.w   r8, r1, r6                      /*  50 r0_b200 */
    eor.w   r6, r8, lr, ror #15             /*  51 r0_a200 */
    ldr.w   lr, [sp, #280]                  /*  51 cursor */
    bic.w   r11, r11, r8, ror #21           /*  52 r0_m100 */
    str.w   r6, [sp, #16]                   /*  52 r0_a200 */
    eor.w   r6, r10, r6, ror #10            /*  53 r0_c200 */
    ldr.w   r10, [lr, #0]                   /*  53 r0_k0 */
    bic.w   lr, r8, r12, ror #22            /*  54 r0_m000 */
    ldr.w   r8, [r0, #88]                   /*  54 a120 */
    eor.w   r11, r12, r11, ror #21          /*  55 r0_a100 */
    ldr.w   r12, [r0, #140]                 /*  55 a231 */
    eor.w   r2, r2, lr, ror #10             /*  56 r0_a000 */
    eor.w   lr, r5, r8                      /*  56 r0_b230 */
    eor.w   r8, r1, r12, ror #27            /*  57 r0_b330 */
    eor.w   r1, r2, r10                     /*  57 r0_a000i */
    eor.w   r12, r1, r9, ror #18            /*  58 r0_c000 */
    ldr.w   r2, [r0, #40]                   /*  58 a010 */
    bic.w   r10, r8, lr, ror #3             /*  59 r0_m130 */
    ldr.w   r9, [sp, #244]                  /*  59 r0_d00 */
    str.w   r11, [sp, #8]                   /*  60 r0_a100 */
    eor.w   r7, r7, r11                     /*  60 r0_c100 */
    eor.w   r11, r2, r9, ror #14            /*  61 r0_b130 */
    str.w   r1, [sp, #0]                    /*  61 r0_a000i */
    ldr.w   r2, [sp, #268]                  /*  62 r0_d30 */
    ldr.w   r9, [r0, #184]                  /*  62 a340 */
    eor.w   r1, r11, r10, ror #24           /*  63 r0_a130 */
    str.w   r1, [sp, #128]                  /*  63 r0_a130 */
    eor.w   r10, r2, r9, ror #11            /*  64 r0_b430 */
    eor.w   r2, r7, r1                      /*  64 r0_c130 */
    bic.w   r9, r10, r8, ror #20            /*  65 r0_m230 */
    ldr.w   r1, [r0, #168]                  /*  65 a140 */
    ldr.w   r7, [sp, #272]                  /*  66 r0_d41 */
    eor.w   r1, r5, r1                      /*  66 r0_b440 */
    eor.w   r5, lr, r9, ror #9              /*  67 r0_a230 */
    ldr.w   r9, [r0, #36]                   /*  67 a401 */
    bic.w   lr, lr, r11, ror #5             /*  68 r0_m030 */
    eor.w   r9, r7, r9                      /*  68 r0_b030 */
    eor.w   r6, r6, r5, ror #27             /*  69 r0_c230 */
    ror.w   r9, r9, #18                     /*  69 r0_b030t */
    eor.w   lr, r9, lr, ror #27             /*  70 r0_a030 */
    bic.w   r11, r11, r9                    /*  70 r0_m430 */
    bic.w   r9, r9, r10, ror #4             /*  71 r0_m330 */
    str.w   r5, [sp, #136]                  /*  71 r0_a230 */
    eor.w   r5, r10, r11, ror #28           /*  72 r0_a430 */
    str.w   lr, [sp, #120]                  /*  72 r0_a030 */
    eor.w   r10, r9, r8, ror #24            /*  73 r0_a330 */
    eor.w   r11, r12, lr                    /*  73 r0_c030 */
    eor.w   r8, r3, r5, ror #4              /*  74 r0_c430 */
    str.w   r5, [sp, #152]                  /*  74 r0_a430 */
    str.w   r10, [sp, #144]                 /*  75 r0_a330 */
    eor.w   r9, r4, r10                     /*  75 r0_c330 */
    ldr.w   r12, [sp, #240]                 /*  76 r0_d01 */
    ldr.w   lr, [r0, #124]                  /*  76 a031 */
    eor.w   r3, r12, lr                     /*  77 r0_b340 */
    ldr.w   r5, [r0, #116]                  /*  77 a421 */
    eor.w   r4, r7, r5                      /*  78 r0_b240 */
    bic.w   r10, r1, r3, ror #12            /*  79 r0_m240 */
    ldr.w   lr, [sp, #260]                  /*  80 r0_d20 */
    ldr.w   r5, [r0, #16]                   /*  80 a200 */
    eor.w   r10, r4, r10, ror #19           /*  81 r0_a240 */
    eor.w   r5, lr, r5, ror #10             /*  82 r0_b040 */
    eor.w   r6, r6, r10, ror #12            /*  83 r0_c240 */
    str.w   r10, [sp, #176]                 /*  84 r0_a240 */
    bic.w   r10, r5, r1, ror #30            /*  84 r0_m340 */
    str.w   r6, [sp, #208]                  /*  85 r0_c240 */
    eor.w   r6, r3, r10, ror #22            /*  86 r0_a340 */
    str.w   r6, [sp, #184]                  /*  86 r0_a340 */
    ldr.w   r10, [sp, #264]                 /*  87 r0_d31 */
    eor.w   r6, r9, r6, ror #11             /*  88 r0_c340 */
    ldr.w   r9, [r0, #68]                   /*  88 a311 */
    bic.w   r3, r3, r4, ror #1              /*  89 r0_m140 */
    str.w   r6, [sp, #212]                  /*  89 r0_c340 */
    eor.w   r6, r10, r9, ror #10            /*  90 r0_b140 */
    ldr.w   r9, [r0, #188]                  /*  90 a341 */
    ror.w   r6, r6, #4                      /*  91 r0_b140t */
    eor.w   r9, r10, r9                     /*  91 r0_b431 */
    eor.w   r3, r6, r3, ror #11             /*  92 r0_a140 */
    str.w   r3, [sp, #168]                  /*  92 r0_a140 */
    bic.w   r4, r4, r6, ror #20             /*  93 r0_m040 */
    eor.w   r2, r2, r3                      /*  93 r0_c140 */
    bic.w   r3, r6, r5, ror #1              /*  94 r0_m440 */
    str.w   r2, [sp, #204]                  /*  94 r0_c140 */
    eor.w   r6, r5, r4, ror #11             /*  95 r0_a040 */
    str.w   r6, [sp, #160]                  /*  95 r0_a040 */
    eor.w   r2, r3, r1, ror #31             /*  96 r0_a440 */
    ldr.w   r4, [r0, #136]                  /*  96 a230 */
    eor.w   r5, r11, r6, ror #1             /*  97 r0_c040 */
    ldr.w   r1, [r0, #44]                   /*  97 a011 */
    eor.w   r3, lr, r4, ror #27             /*  98 r0_b331 */
    str.w   r5, [sp, #200]                  /*  98 r0_c040 */
    eor.w   r6, r1, r12, ror #14            /*  99 r0_b131 */
    ldr.w   r11, [sp, #248]                 /*  99 r0_d11 */
    bic.w   r4, r9, r3, ror #21             /* 100 r0_m231 */
    ldr.w   r5, [r0, #92]                   /* 100 a121 */
    str.w   r2, [sp, #192]                  /* 101 r0_a440 */
    eor.w   r1, r11, r5                     /* 101 r0_b231 */
    eor.w   r5, r1, r4, ror #9              /* 102 r0_a231 */
    eor.w   r4, r8, r2                      /* 102 r0_c440 */
    bic.w   r2, r3, r1, ror #2              /* 103 r0_m131 */
    str.w   r4, [sp, #216]                  /* 103 r0_c440 */
    ldr.w   r8, [sp, #276]                  /* 104 r0_d40 */
    ldr.w   r4, [r0, #32]                   /* 104 a400 */
    eor.w   r2, r6, r2, ror #25             /* 105 r0_a131 */
    eor.w   r4, r8, r4                      /* 105 r0_b031 */
    bic.w   r8, r1, r6, ror #5              /* 106 r0_m031 */
    ror.w   r1, r4, #19                     /* 106 r0_b031t */
    bic.w   r4, r1, r9, ror #4              /* 107 r0_m331 */
    bic.w   r6, r6, r1                      /* 107 r0_m431 */
    eor.w   r3, r4, r3, ror #25             /* 108 r0_a331 */
    str.w   r3, [sp, #148]                  /* 108 r0_a331 */
    eor.w   r4, r9, r6, ror #28             /* 109 r0_a431 */
    ldr.w   r6, [r0, #52]                   /* 109 a111 */
    eor.w   r9, r1, r8, ror #27             /* 110 r0_a031 */
    ldr.w   r1, [r0, #96]                   /* 110 a220 */
    eor.w   r8, r6, r11, ror #10            /* 111 r0_b101 */
    str.w   r4, [sp, #156]                  /* 111 r0_a431 */
    eor.w   r6, lr, r1, ror #19             /* 112 r0_b201 */
    str.w   r5, [sp, #140]                  /* 112 r0_a231 */
    bic.w   r11, r6, r8, ror #21            /* 113 r0_m001 */
    str.w   r2, [sp, #132]                  /* 113 r0_a131 */
    ldr.w   r1, [r0, #4]                    /* 114 a001 */
    ldr.w   lr, [sp, #280]                  /* 114 cursor */
    str.w   r9, [sp, #124]                  /* 115 r0_a031 */
    eor.w   r1, r12, r1                     /* 115 r0_b001 */
    eor.w   r12, r1, r11, ror #11           /* 116 r0_a001 */
    ldr.w   r11, [lr, #4]                   /* 116 r0_k1 */
    eor.w   lr, r12, r11                    /* 117 r0_a001i */
    str.w   lr, [sp, #4]                    /* 117 r0_a001i */
    ldr.w   r11, [sp, #268]                 /* 118 r0_d30 */
    ldr.w   r12, [r0, #144]                 /* 118 a330 */
    eor.w   r9, r9, lr                      /* 119 r0_c001 */
    eor.w   lr, r11, r12                    /* 119 r0_b301 */
    bic.w   r11, lr, r6, ror #21            /* 120 r0_m101 */
    ldr.w   r12, [r0, #28]                  /* 120 a301 */
    eor.w   r10, r10, r12                   /* 121 r0_b011 */
    ldr.w   r12, [r0, #196]                 /* 121 a441 */
    eor.w   r11, r8, r11, ror #22           /* 122 r0_a101 */
    str.w   r11, [sp, #12]                  /* 122 r0_a101 */
    eor.w   r12, r7, r12, ror #31           /* 123 r0_b401 */
    eor.w   r2, r2, r11                     /* 123 r0_c101 */
    bic.w   r11, r12, lr, ror #29           /* 124 r0_m201 */
    bic.w   r8, r8, r1                      /* 124 r0_m401 */
    eor.w   r8, r8, r12, ror #25            /* 125 r0_a401 */
    str.w   r8, [sp, #36]                   /* 125 r0_a401 */
    bic.w   r1, r1, r12, ror #25            /* 126 r0_m301 */
    ldr.w   r12, [sp, #260]                 /* 126 r0_d20 */
    eor.w   r1, r1, lr, ror #22             /* 127 r0_a301 */
    str.w   r1, [sp, #28]                   /* 127 r0_a301 */
    eor.w   lr, r6, r11, ror #14            /* 128 r0_a201 */
    eor.w   r6, r3, r1                      /* 128 r0_c301 */
    eor.w   r11, r8, r4, ror #4             /* 129 r0_c401 */
    ldr.w   r1, [r0, #176]                  /* 129 a240 */
    eor.w   r3, r5, lr, ror #16             /* 130 r0_c201 */
    ldr.w   r4, [r0, #76]                   /* 130 a411 */
    eor.w   r8, r12, r1, ror #12            /* 131 r0_b411 */
    eor.w   r5, r7, r4                      /* 131 r0_b111 */
    bic.w   r1, r5, r10, ror #28            /* 132 r0_m411 */
    ror.w   r12, r8, #2                     /* 132 r0_b411t */
    ldr.w   r4, [sp, #244]                  /* 133 r0_d00 */
    ldr.w   r8, [r0, #80]                   /* 133 a020 */
    eor.w   r1, r12, r1, ror #22            /* 134 r0_a411 */
    str.w   lr, [sp, #20]                   /* 134 r0_a201 */
    eor.w   lr, r4, r8, ror #31             /* 135 r0_b211 */
    str.w   r1, [sp, #76]                   /* 135 r0_a411 */
    bic.w   r4, lr, r5, ror #23             /* 136 r0_m011 */
    eor.w   r8, r11, r1                     /* 136 r0_c411 */
    bic.w   r1, r10, r12, ror #14           /* 137 r0_m311 */
    ldr.w   r11, [sp, #252]                 /* 137 r0_d10 */
    eor.w   r4, r10, r4, ror #13            /* 138 r0_a011 */
    ldr.w   r10, [r0, #128]                 /* 138 a130 */
    str.w   r4, [sp, #44]                   /* 139 r0_a011 */
    eor.w   r10, r11, r10                   /* 139 r0_b311 */
    eor.w   r1, r10, r1, ror #8             /* 140 r0_a311 */
    str.w   r1, [sp, #68]                   /* 140 r0_a311 */
    eor.w   r4, r9, r4, ror #18             /* 141 r0_c011 */
    ldr.w   r9, [sp, #240]                  /* 141 r0_d01 */
    eor.w   r1, r6, r1, ror #10             /* 142 r0_c311 */
    ldr.w   r6, [r0, #164]                  /* 142 a041 */
    bic.w   r12, r12, r10, ror #10          /* 143 r0_m211 */
    eor.w   r6, r9, r6                      /* 143 r0_b421 */
    bic.w   r9, r10, lr, ror #21            /* 144 r0_m111 */
    ror.w   r10, r6, #23                    /* 144 r0_b421t */
    eor.w   r6, r12, lr, ror #31            /* 145 r0_a211 */
    str.w   r6, [sp, #60]                   /* 145 r0_a211 */
    eor.w   r12, r5, r9, ror #20            /* 146 r0_a111 */
    str.w   r12, [sp, #52]                  /* 146 r0_a111 */
    eor.w   lr, r6, r3, ror #27             /* 147 r0_c211 */
    ldr.w   r5, [r0, #156]                  /* 147 a431 */
    eor.w   r9, r2, r12, ror #22            /* 148 r0_c111 */
    ldr.w   r3, [r0, #8]                    /* 148 a100 */
    eor.w   r6, r5, r7, ror #28             /* 149 r0_b321 */
    eor.w   r2, r11, r3                     /* 149 r0_b021 */
    ldr.w   r12, [sp, #256]                 /* 150 r0_d21 */
    ldr.w   r5, [r0, #60]                   /* 150 a211 */
    bic.w   r7, r2, r10                     /* 151 r0_m321 */
    eor.w   r3, r12, r5                     /* 151 r0_b121 */
    bic.w   r11, r3, r2, ror #3             /* 152 r0_m421 */
    eor.w   r5, r6, r7                      /* 152 r0_a321 */
    str.w   r5, [sp, #108]                  /* 153 r0_a321 */
    eor.w   r7, r1, r5                      /* 153 r0_c321 */
    ldr.w   r1, [sp, #268]                  /* 154 r0_d30 */
    ldr.w   r5, [r0, #104]                  /* 154 a320 */
    eor.w   r11, r10, r11, ror #29          /* 155 r0_a421 */
    eor.w   r5, r1, r5                      /* 155 r0_b221 */
    str.w   r11, [sp, #116]                 /* 156 r0_a421 */
    bic.w   r10, r10, r6                    /* 156 r0_m221 */
    eor.w   r10, r10, r5, ror #20           /* 157 r0_a221 */
    eor.w   r8, r8, r11                     /* 157 r0_c421 */
    bic.w   r11, r6, r5, ror #20            /* 158 r0_m121 */
    str.w   r10, [sp, #100]                 /* 158 r0_a221 */
    bic.w   r6, r5, r3, ror #9              /* 159 r0_m021 */
    eor.w   r5, lr, r10                     /* 159 r0_c221 */
    eor.w   r10, r11, r3, ror #29           /* 160 r0_a121 */
    ldr.w   lr, [r0, #64]                   /* 160 a310 */
    eor.w   r3, r2, r6, ror #20             /* 161 r0_a021 */
    str.w   r10, [sp, #92]                  /* 161 r0_a121 */
    eor.w   r11, r1, lr, ror #9             /* 162 r0_b141 */
    eor.w   r2, r9, r10                     /* 162 r0_c121 */
    ldr.w   r6, [sp, #276]                  /* 163 r0_d40 */
    ldr.w   r1, [r0, #112]                  /* 163 a420 */
    eor.w   lr, r4, r3                      /* 164 r0_c021 */
    ldr.w   r9, [r0, #20]                   /* 164 a201 */
    eor.w   r10, r6, r1, ror #23            /* 165 r0_b241 */
    ldr.w   r4, [sp, #248]                  /* 165 r0_d11 */
    eor.w   r1, r12, r9, ror #11            /* 166 r0_b041 */
    ldr.w   r6, [r0, #172]                  /* 166 a141 */
    bic.w   r9, r10, r11, ror #24           /* 167 r0_m041 */
    ror.w   r1, r1, #1                      /* 167 r0_b041t */
    eor.w   r12, r4, r6, ror #5             /* 168 r0_b441 */
    ldr.w   r4, [sp, #244]                  /* 168 r0_d00 */
    eor.w   r6, r1, r9, ror #13             /* 169 r0_a041 */
    str.w   r6, [sp, #164]                  /* 169 r0_a041 */
    bic.w   r9, r11, r1, ror #27            /* 170 r0_m441 */
    eor.w   r6, lr, r6                      /* 170 r0_c041 */
    bic.w   lr, r1, r12, ror #31            /* 171 r0_m341 */
    ldr.w   r1, [r0, #120]                  /* 171 a030 */
    eor.w   r9, r12, r9, ror #6             /* 172 r0_a441 */
    eor.w   r4, r4, r1                      /* 172 r0_b341 */
    bic.w   r1, r4, r10, ror #1             /* 173 r0_m141 */
    str.w   r9, [sp, #196]                  /* 173 r0_a441 */
    eor.w   lr, lr, r4, ror #12             /* 174 r0_a341 */
    str.w   lr, [sp, #188]                  /* 174 r0_a341 */
    eor.w   r11, r11, r1, ror #7            /* 175 r0_a141 */
    str.w   r11, [sp, #172]                 /* 175 r0_a141 */
    eor.w   r1, r8, r9, ror #31             /* 176 r0_c441 */
    eor.w   r8, r7, lr                      /* 176 r0_c341 */
    eor.w   r9, r2, r11, ror #5             /* 177 r0_c141 */
    ldr.w   r7, [sp, #216]                  /* 177 r0_c440 */
    bic.w   lr, r12, r4, ror #13            /* 178 r0_m241 */
    ldr.w   r2, [sp, #212]                  /* 178 r0_c340 */
    eor.w   r11, lr, r10, ror #14           /* 179 r0_a241 */
    eor.w   r12, r9, r2                     /* 179 r1_d21 */
    eor.w   r4, r7, r9, ror #31             /* 180 r1_d00 */
    str.w   r4, [sp, #244]                  /* 180 r1_d00 */
    eor.w   r10, r5, r11, ror #31           /* 181 r0_c241 */
    ldr.w   lr, [sp, #208]                  /* 181 r0_c240 */
    eor.w   r9, r2, r6, ror #31             /* 182 r1_d40 */
    str.w   r12, [sp, #256]                 /* 182 r1_d21 */
    eor.w   r5, lr, r1, ror #31             /* 183 r1_d30 */
    ldr.w   r2, [sp, #204]                  /* 183 r0_c140 */
    eor.w   r12, r11, r12, ror #1           /* 184 r1_b410 */
    str.w   r9, [sp, #276]                  /* 184 r1_d40 */
    eor.w   r11, r2, r8, ror #31            /* 185 r1_d20 */
    eor.w   r6, r6, lr                      /* 185 r1_d11 */
    str.w   r6, [sp, #248]                  /* 186 r1_d11 */
    ldr.w   lr, [sp, #200]                  /* 186 r0_c040 */
    str.w   r5, [sp, #268]                  /* 187 r1_d30 */
    eor.w   r2, r1, r2                      /* 187 r1_d01 */
    eor.w   r1, lr, r10, ror #31            /* 188 r1_d10 */
    str.w   r2, [sp, #240]                  /* 188 r1_d01 */
    str.w   r11, [sp, #260]                 /* 189 r1_d20 */
    ldr.w   r11, [sp, #24]                  /* 189 r0_a300 */
    eor.w   r8, r8, lr                      /* 190 r1_d41 */
    eor.w   lr, r5, r11                     /* 190 r1_b010 */
    bic.w   r5, lr, r12, ror #14            /* 191 r1_m310 */
    ldr.w   r11, [sp, #72]                  /* 191 r0_a410 */
    str.w   r8, [sp, #272]                  /* 192 r1_d41 */
    eor.w   r8, r9, r11                     /* 192 r1_b110 */
    bic.w   r11, r8, lr, ror #28            /* 193 r1_m410 */
    eor.w   r2, r2, r3                      /* 193 r1_b210 */
    bic.w   r3, r2, r8, ror #24             /* 194 r1_m010 */
    str.w   r1, [sp, #252]                  /* 194 r1_d10 */
    eor.w   r1, r12, r11, ror #22           /* 195 r1_a410 */
    ldr.w   r11, [sp, #132]                 /* 195 r0_a131 */
    eor.w   r3, lr, r3, ror #12             /* 196 r1_a010 */
    eor.w   lr, r6, r11                     /* 196 r1_b310 */
    eor.w   r11, lr, r5, ror #9             /* 197 r1_a310 */
    eor.w   r5, r10, r7                     /* 197 r1_d31 */
    bic.w   r7, r12, lr, ror #9             /* 198 r1_m210 */
    str.w   r5, [sp, #264]                  /* 198 r1_d31 */
    bic.w   r10, lr, r2, ror #21            /* 199 r1_m110 */
    str.w   r1, [r0, #72]                   /* 199 r1_a410 */
    eor.w   r12, r7, r2, ror #30            /* 200 r1_a210 */
    ldr.w   lr, [sp, #160]                  /* 200 r0_a040 */
    eor.w   r2, r8, r10, ror #19            /* 201 r1_a110 */
    ldr.w   r7, [sp, #152]                  /* 201 r0_a430 */
    eor.w   r8, r4, lr, ror #1              /* 202 r1_b420 */
    ldr.w   r10, [sp, #12]                  /* 202 r0_a101 */
    eor.w   r4, r7, r9, ror #28             /* 203 r1_b320 */
    eor.w   lr, r6, r10                     /* 203 r1_b020 */
    bic.w   r7, lr, r8, ror #24             /* 204 r1_m320 */
    str.w   r3, [r0, #40]                   /* 204 r1_a010 */
    ldr.w   r6, [sp, #260]                  /* 205 r1_d20 */
    ldr.w   r10, [sp, #56]                  /* 205 r0_a210 */
    eor.w   r7, r4, r7, ror #31             /* 206 r1_a320 */
    eor.w   r6, r6, r10                     /* 206 r1_b120 */
    bic.w   r10, r6, lr, ror #2             /* 207 r1_m420 */
    str.w   r11, [r0, #64]                  /* 207 r1_a310 */
    eor.w   r11, r7, r11, ror #9            /* 208 r1_c320 */
    str.w   r12, [r0, #56]                  /* 208 r1_a210 */
    eor.w   r10, r8, r10, ror #6            /* 209 r1_a420 */
    str.w   r7, [r0, #104]                  /* 209 r1_a320 */
    bic.w   r7, r8, r4, ror #9              /* 210 r1_m220 */
    ldr.w   r8, [sp, #108]                  /* 210 r0_a321 */
    eor.w   r1, r1, r10, ror #23            /* 211 r1_c420 */
    eor.w   r8, r5, r8                      /* 211 r1_b220 */
    eor.w   r7, r8, r7, ror #4              /* 212 r1_a220 */
    str.w   r2, [r0, #48]                   /* 212 r1_a110 */
    bic.w   r4, r4, r8, ror #19             /* 213 r1_m120 */
    str.w   r10, [r0, #112]                 /* 213 r1_a420 */
    eor.w   r10, r4, r6, ror #29            /* 214 r1_a120 */
    str.w   r7, [r0, #96]                   /* 214 r1_a220 */
    bic.w   r4, r8, r6, ror #10             /* 215 r1_m020 */
    str.w   r10, [r0, #88]                  /* 215 r1_a120 */
    eor.w   r6, r12, r7, ror #19            /* 216 r1_c220 */
    ldr.w   r8, [sp, #192]                  /* 216 r0_a440 */
    eor.w   r12, lr, r4, ror #20            /* 217 r1_a020 */
    eor.w   r7, r9, r8                      /* 217 r1_b400 */
    eor.w   r4, r10, r2, ror #22            /* 218 r1_c120 */
    ldr.w   lr, [sp, #244]                  /* 218 r1_d00 */
    eor.w   r8, r3, r12, ror #13            /* 219 r1_c020 */
    ldr.w   r9, [sp, #0]                    /* 219 r0_a000i */
    eor.w   r2, lr, r9                      /* 220 r1_b000 */
    ldr.w   r10, [sp, #148]                 /* 220 r0_a331 */
    ldr.w   r3, [sp, #48]                   /* 221 r0_a110 */
    ldr.w   r9, [sp, #252]                  /* 221 r1_d10 */
    bic.w   lr, r2, r7, ror #25             /* 222 r1_m300 */
    eor.w   r5, r5, r10                     /* 222 r1_b300 */
    eor.w   r10, r3, r9, ror #10            /* 223 r1_b100 */
    str.w   r12, [r0, #80]                  /* 223 r1_a020 */
    eor.w   r3, lr, r5, ror #21             /* 224 r1_a300 */
    bic.w   r12, r10, r2                    /* 224 r1_m400 */
    eor.w   lr, r12, r7, ror #25            /* 225 r1_a400 */
    str.w   r3, [r0, #24]                   /* 225 r1_a300 */
    bic.w   r12, r7, r5, ror #28            /* 226 r1_m200 */
    eor.w   r7, r11, r3                     /* 226 r1_c300 */
    ldr.w   r3, [sp, #256]                  /* 227 r1_d21 */
    ldr.w   r11, [sp, #100]                 /* 227 r0_a221 */
    str.w   lr, [r0, #32]                   /* 228 r1_a400 */
    eor.w   r11, r3, r11                    /* 228 r1_b200 */
    eor.w   r12, r11, r12, ror #15          /* 229 r1_a200 */
    eor.w   r1, r1, lr                      /* 229 r1_c400 */
    bic.w   lr, r5, r11, ror #21            /* 230 r1_m100 */
    str.w   r12, [r0, #16]                  /* 230 r1_a200 */
    eor.w   r5, r6, r12, ror #10            /* 231 r1_c200 */
    ldr.w   r12, [sp, #280]                 /* 231 cursor */
    bic.w   r6, r11, r10, ror #22           /* 232 r1_m000 */
    ldr.w   r11, [sp, #88]                  /* 232 r0_a120 */
    eor.w   r10, r10, lr, ror #21           /* 233 r1_a100 */
    ldr.w   lr, [sp, #140]                  /* 233 r0_a231 */
    eor.w   r2, r2, r6, ror #10             /* 234 r1_a000 */
    eor.w   r6, r9, r11                     /* 234 r1_b230 */
    eor.w   r11, r3, lr, ror #27            /* 235 r1_b330 */
    ldr.w   r3, [r12, #8]                   /* 235 r1_k0 */
    bic.w   lr, r11, r6, ror #3             /* 236 r1_m130 */
    eor.w   r12, r2, r3                     /* 236 r1_a000i */
    eor.w   r2, r12, r8, ror #18            /* 237 r1_c000 */
    str.w   r10, [r0, #8]                   /* 237 r1_a100 */
    ldr.w   r3, [sp, #40]                   /* 238 r0_a010 */
    ldr.w   r8, [sp, #244]                  /* 238 r1_d00 */
    eor.w   r4, r4, r10                     /* 239 r1_c100 */
    ldr.w   r10, [sp, #268]                 /* 239 r1_d30 */
    eor.w   r3, r3, r8, ror #14             /* 240 r1_b130 */
    ldr.w   r8, [sp, #184]                  /* 240 r0_a340 */
    eor.w   lr, r3, lr, ror #24             /* 241 r1_a130 */
    str.w   r12, [r0, #0]                   /* 241 r1_a000i */
    eor.w   r12, r10, r8, ror #11           /* 242 r1_b430 */
    str.w   lr, [r0, #128]                  /* 242 r1_a130 */
    bic.w   r8, r12, r11, ror #20           /* 243 r1_m230 */
    eor.w   r10, r4, lr                     /* 243 r1_c130 */
    ldr.w   r4, [sp, #272]                  /* 244 r1_d41 */
    ldr.w   lr, [sp, #36]                   /* 244 r0_a401 */
    eor.w   r8, r6, r8, ror #9              /* 245 r1_a230 */
    eor.w   lr, r4, lr                      /* 245 r1_b030 */
    bic.w   r6, r6, r3, ror #5              /* 246 r1_m030 */
    ror.w   lr, lr, #18                     /* 246 r1_b030t */
    eor.w   r5, r5, r8, ror #27             /* 247 r1_c230 */
    bic.w   r3, r3, lr                      /* 247 r1_m430 */
    eor.w   r6, lr, r6, ror #27             /* 248 r1_a030 */
    str.w   r8, [r0, #136]                  /* 248 r1_a230 */
    eor.w   r8, r12, r3, ror #28            /* 249 r1_a430 */
    str.w   r6, [r0, #120]                  /* 249 r1_a030 */
    bic.w   r3, lr, r12, ror #4             /* 250 r1_m330 */
    eor.w   r12, r2, r6                     /* 250 r1_c030 */
    eor.w   lr, r1, r8, ror #4              /* 251 r1_c430 */
    ldr.w   r2, [sp, #240]                  /* 251 r1_d01 */
    eor.w   r6, r3, r11, ror #24            /* 252 r1_a330 */
    ldr.w   r1, [sp, #124]                  /* 252 r0_a031 */
    eor.w   r3, r2, r1                      /* 253 r1_b340 */
    ldr.w   r11, [sp, #168]                 /* 253 r0_a140 */
    str.w   r8, [r0, #152]                  /* 254 r1_a430 */
    eor.w   r2, r9, r11                     /* 254 r1_b440 */
    bic.w   r1, r2, r3, ror #12             /* 255 r1_m240 */
    ldr.w   r8, [sp, #116]                  /* 255 r0_a421 */
    str.w   r6, [r0, #144]                  /* 256 r1_a330 */
    eor.w   r9, r4, r8                      /* 256 r1_b240 */
    eor.w   r11, r9, r1, ror #19            /* 257 r1_a240 */
    eor.w   r4, r7, r6                      /* 257 r1_c330 */
    ldr.w   r8, [sp, #260]                  /* 258 r1_d20 */
    ldr.w   r1, [sp, #16]                   /* 258 r0_a200 */
    eor.w   r6, r5, r11, ror #12            /* 259 r1_c240 */
    ldr.w   r7, [sp, #264]                  /* 259 r1_d31 */
    eor.w   r5, r8, r1, ror #10             /* 260 r1_b040 */
    ldr.w   r1, [sp, #68]                   /* 260 r0_a311 */
    str.w   r11, [r0, #176]                 /* 261 r1_a240 */
    bic.w   r11, r5, r2, ror #30            /* 261 r1_m340 */
    eor.w   r1, r7, r1, ror #10             /* 262 r1_b140 */
    str.w   r6, [sp, #208]                  /* 262 r1_c240 */
    bic.w   r6, r3, r9, ror #1              /* 263 r1_m140 */
    ror.w   r1, r1, #4                      /* 263 r1_b140t */
    eor.w   r3, r3, r11, ror #22            /* 264 r1_a340 */
    str.w   r3, [r0, #184]                  /* 264 r1_a340 */
    eor.w   r11, r1, r6, ror #11            /* 265 r1_a140 */
    str.w   r11, [r0, #168]                 /* 265 r1_a140 */
    bic.w   r6, r9, r1, ror #20             /* 266 r1_m040 */
    eor.w   r9, r10, r11                    /* 266 r1_c140 */
    eor.w   r10, r4, r3, ror #11            /* 267 r1_c340 */
    ldr.w   r11, [sp, #188]                 /* 267 r0_a341 */
    eor.w   r3, r5, r6, ror #11             /* 268 r1_a040 */
    str.w   r3, [r0, #160]                  /* 268 r1_a040 */
    bic.w   r4, r1, r5, ror #1              /* 269 r1_m440 */
    ldr.w   r6, [sp, #136]                  /* 269 r0_a230 */
    eor.w   r5, r4, r2, ror #31             /* 270 r1_a440 */
    str.w   r5, [r0, #192]                  /* 270 r1_a440 */
    eor.w   r12, r12, r3, ror #1            /* 271 r1_c040 */
    eor.w   r2, lr, r5                      /* 271 r1_c440 */
    eor.w   r4, r8, r6, ror #27             /* 272 r1_b331 */
    str.w   r12, [sp, #200]                 /* 272 r1_c040 */
    eor.w   r1, r7, r11                     /* 273 r1_b431 */
    ldr.w   r3, [sp, #276]                  /* 273 r1_d40 */
    bic.w   r5, r1, r4, ror #21             /* 274 r1_m231 */
    ldr.w   lr, [sp, #32]                   /* 274 r0_a400 */
    str.w   r9, [sp, #204]                  /* 275 r1_c140 */
    eor.w   r6, r3, lr                      /* 275 r1_b031 */
    ror.w   r12, r6, #19                    /* 276 r1_b031t */
    ldr.w   r11, [sp, #44]                  /* 276 r0_a011 */
    bic.w   r9, r12, r1, ror #4             /* 277 r1_m331 */
    ldr.w   r3, [sp, #240]                  /* 277 r1_d01 */
    eor.w   lr, r9, r4, ror #25             /* 278 r1_a331 */
    ldr.w   r6, [sp, #248]                  /* 278 r1_d11 */
    eor.w   r9, r11, r3, ror #14            /* 279 r1_b131 */
    ldr.w   r11, [sp, #92]                  /* 279 r0_a121 */
    str.w   r10, [sp, #212]                 /* 280 r1_c340 */
    eor.w   r10, r6, r11                    /* 280 r1_b231 */
    eor.w   r11, r10, r5, ror #9            /* 281 r1_a231 */
    bic.w   r5, r9, r12                     /* 281 r1_m431 */
    str.w   r2, [sp, #216]                  /* 282 r1_c440 */
    bic.w   r2, r4, r10, ror #2             /* 282 r1_m131 */
    eor.w   r4, r1, r5, ror #28             /* 283 r1_a431 */
    str.w   lr, [r0, #148]                  /* 283 r1_a331 */
    eor.w   r1, r9, r2, ror #25             /* 284 r1_a131 */
    ldr.w   r5, [sp, #52]                   /* 284 r0_a111 */
    bic.w   r2, r10, r9, ror #5             /* 285 r1_m031 */
    ldr.w   r9, [sp, #96]                   /* 285 r0_a220 */
    eor.w   r10, r5, r6, ror #10            /* 286 r1_b101 */
    str.w   r4, [r0, #156]                  /* 286 r1_a431 */
    eor.w   r5, r8, r9, ror #19             /* 287 r1_b201 */
    ldr.w   r6, [sp, #4]                    /* 287 r0_a001i */
    bic.w   r8, r5, r10, ror #21            /* 288 r1_m001 */
    eor.w   r9, r3, r6                      /* 288 r1_b001 */
    eor.w   r3, r12, r2, ror #27            /* 289 r1_a031 */
    ldr.w   r6, [sp, #280]                  /* 289 cursor */
    eor.w   r2, r9, r8, ror #11             /* 290 r1_a001 */
    str.w   r11, [r0, #140]                 /* 290 r1_a231 */
    str.w   r1, [r0, #132]                  /* 291 r1_a131 */
    ldr.w   r12, [r6, #12]                  /* 291 r1_k1 */
    add.w   r8, r6, #16                     /* 292 following */
    ldr.w   r6, [sp, #284]                  /* 292 end */
    eor.w   r2, r2, r12                     /* 293 r1_a001i */
    cmp.w   r8, r6                          /* 293 following end */
    ldr.w   r12, [sp, #268]                 /* 294 r1_d30 */
    ldr.w   r6, [sp, #144]                  /* 294 r0_a330 */
    str.w   r3, [r0, #124]                  /* 295 r1_a031 */
    eor.w   r6, r12, r6                     /* 295 r1_b301 */
    bic.w   r12, r6, r5, ror #21            /* 296 r1_m101 */
    str.w   r8, [sp, #280]                  /* 296 following */
    str.w   r2, [r0, #4]                    /* 297 r1_a001i */
    eor.w   r8, r3, r2                      /* 297 r1_c001 */
    ldr.w   r2, [sp, #272]                  /* 298 r1_d41 */
    ldr.w   r3, [sp, #196]                  /* 298 r0_a441 */
    eor.w   r12, r10, r12, ror #22          /* 299 r1_a101 */
    str.w   r12, [r0, #12]                  /* 299 r1_a101 */
    eor.w   r3, r2, r3, ror #31             /* 300 r1_b401 */
    eor.w   r1, r1, r12                     /* 300 r1_c101 */
    bic.w   r12, r3, r6, ror #29            /* 301 r1_m201 */
    bic.w   r10, r10, r9                    /* 301 r1_m401 */
    eor.w   r10, r10, r3, ror #25           /* 302 r1_a401 */
    str.w   r10, [r0, #36]                  /* 302 r1_a401 */
    bic.w   r3, r9, r3, ror #25             /* 303 r1_m301 */
    ldr.w   r9, [sp, #260]                  /* 303 r1_d20 */
    eor.w   r3, r3, r6, ror #22             /* 304 r1_a301 */
    str.w   r3, [r0, #28]                   /* 304 r1_a301 */
    eor.w   r6, r5, r12, ror #14            /* 305 r1_a201 */
    eor.w   r5, lr, r3                      /* 305 r1_c301 */
    eor.w   r12, r10, r4, ror #4            /* 306 r1_c401 */
    ldr.w   r3, [sp, #176]                  /* 306 r0_a240 */
    eor.w   lr, r11, r6, ror #16            /* 307 r1_c201 */
    ldr.w   r4, [sp, #28]                   /* 307 r0_a301 */
    eor.w   r10, r9, r3, ror #12            /* 308 r1_b411 */
    ldr.w   r11, [sp, #76]                  /* 308 r0_a411 */
    eor.w   r3, r7, r4                      /* 309 r1_b011 */
    eor.w   r9, r2, r11                     /* 309 r1_b111 */
    ldr.w   r4, [sp, #244]                  /* 310 r1_d00 */
    ldr.w   r7, [sp, #80]                   /* 310 r0_a020 */
    bic.w   r11, r9, r3, ror #28            /* 311 r1_m411 */
    str.w   r6, [r0, #20]                   /* 311 r1_a201 */
    eor.w   r6, r4, r7, ror #31             /* 312 r1_b211 */
    ror.w   r4, r10, #2                     /* 312 r1_b411t */
    bic.w   r7, r6, r9, ror #23             /* 313 r1_m011 */
    ldr.w   r10, [sp, #252]                 /* 313 r1_d10 */
    eor.w   r11, r4, r11, ror #22           /* 314 r1_a411 */
    str.w   r11, [r0, #76]                  /* 314 r1_a411 */
    eor.w   r7, r3, r7, ror #13             /* 315 r1_a011 */
    eor.w   r11, r12, r11                   /* 315 r1_c411 */
    bic.w   r12, r3, r4, ror #14            /* 316 r1_m311 */
    ldr.w   r3, [sp, #128]                  /* 316 r0_a130 */
    eor.w   r8, r8, r7, ror #18             /* 317 r1_c011 */
    eor.w   r3, r10, r3                     /* 317 r1_b311 */
    eor.w   r12, r3, r12, ror #8            /* 318 r1_a311 */
    str.w   r7, [r0, #44]                   /* 318 r1_a011 */
    bic.w   r7, r4, r3, ror #10             /* 319 r1_m211 */
    str.w   r12, [r0, #68]                  /* 319 r1_a311 */
    eor.w   r4, r7, r6, ror #31             /* 320 r1_a211 */
    str.w   r4, [r0, #60]                   /* 320 r1_a211 */
    bic.w   r7, r3, r6, ror #21             /* 321 r1_m111 */
    ldr.w   r3, [sp, #240]                  /* 321 r1_d01 */
    eor.w   r6, r5, r12, ror #10            /* 322 r1_c311 */
    ldr.w   r5, [sp, #164]                  /* 322 r0_a041 */
    eor.w   r12, r9, r7, ror #20            /* 323 r1_a111 */
    eor.w   r5, r3, r5                      /* 323 r1_b421 */
    eor.w   r9, r4, lr, ror #27             /* 324 r1_c211 */
    ldr.w   r3, [sp, #156]                  /* 324 r0_a431 */
    eor.w   r1, r1, r12, ror #22            /* 325 r1_c111 */
    ldr.w   r4, [sp, #8]                    /* 325 r0_a100 */
    eor.w   lr, r3, r2, ror #28             /* 326 r1_b321 */
    eor.w   r7, r10, r4                     /* 326 r1_b021 */
    ldr.w   r2, [sp, #256]                  /* 327 r1_d21 */
    ldr.w   r3, [sp, #60]                   /* 327 r0_a211 */
    ror.w   r4, r5, #23                     /* 328 r1_b421t */
    eor.w   r10, r2, r3                     /* 328 r1_b121 */
    bic.w   r5, r10, r7, ror #3             /* 329 r1_m421 */
    bic.w   r3, r7, r4                      /* 329 r1_m321 */
    str.w   r12, [r0, #52]                  /* 330 r1_a111 */
    eor.w   r12, lr, r3                     /* 330 r1_a321 */
    str.w   r12, [r0, #108]                 /* 331 r1_a321 */
    eor.w   r3, r6, r12                     /* 331 r1_c321 */
    ldr.w   r6, [sp, #268]                  /* 332 r1_d30 */
    ldr.w   r12, [sp, #104]                 /* 332 r0_a320 */
    eor.w   r5, r4, r5, ror #29             /* 333 r1_a421 */
    eor.w   r12, r6, r12                    /* 333 r1_b221 */
    str.w   r5, [r0, #116]                  /* 334 r1_a421 */
    bic.w   r4, r4, lr                      /* 334 r1_m221 */
    eor.w   r4, r4, r12, ror #20            /* 335 r1_a221 */
    eor.w   r5, r11, r5                     /* 335 r1_c421 */
    bic.w   r11, lr, r12, ror #20           /* 336 r1_m121 */
    str.w   r4, [r0, #100]                  /* 336 r1_a221 */
    bic.w   lr, r12, r10, ror #9            /* 337 r1_m021 */
    eor.w   r12, r9, r4                     /* 337 r1_c221 */
    eor.w   r4, r11, r10, ror #29           /* 338 r1_a121 */
    ldr.w   r9, [sp, #64]                   /* 338 r0_a310 */
    eor.w   r10, r7, lr, ror #20            /* 339 r1_a021 */
    ldr.w   r11, [sp, #20]                  /* 339 r0_a201 */
    eor.w   r7, r6, r9, ror #9              /* 340 r1_b141 */
    ldr.w   lr, [sp, #276]                  /* 340 r1_d40 */
    eor.w   r6, r2, r11, ror #11            /* 341 r1_b041 */
    ldr.w   r9, [sp, #112]                  /* 341 r0_a420 */
    str.w   r4, [r0, #92]                   /* 342 r1_a121 */
    eor.w   r2, r1, r4                      /* 342 r1_c121 */
    eor.w   r11, lr, r9, ror #23            /* 343 r1_b241 */
    ror.w   r4, r6, #1                      /* 343 r1_b041t */
    bic.w   r1, r11, r7, ror #24            /* 344 r1_m041 */
    ldr.w   r9, [sp, #248]                  /* 344 r1_d11 */
    bic.w   lr, r7, r4, ror #27             /* 345 r1_m441 */
    ldr.w   r6, [sp, #172]                  /* 345 r0_a141 */
    eor.w   r1, r4, r1, ror #13             /* 346 r1_a041 */
    str.w   r10, [r0, #84]                  /* 346 r1_a021 */
    eor.w   r6, r9, r6, ror #5              /* 347 r1_b441 */
    eor.w   r9, r8, r10                     /* 347 r1_c021 */
    eor.w   r8, r6, lr, ror #6              /* 348 r1_a441 */
    ldr.w   r10, [sp, #244]                 /* 348 r1_d00 */
    bic.w   lr, r4, r6, ror #31             /* 349 r1_m341 */
    ldr.w   r4, [sp, #120]                  /* 349 r0_a030 */
    eor.w   r5, r5, r8, ror #31             /* 350 r1_c441 */
    eor.w   r4, r10, r4                     /* 350 r1_b341 */
    bic.w   r10, r4, r11, ror #1            /* 351 r1_m141 */
    str.w   r1, [r0, #164]                  /* 351 r1_a041 */
    eor.w   lr, lr, r4, ror #12             /* 352 r1_a341 */
    eor.w   r1, r9, r1                      /* 352 r1_c041 */
    eor.w   r9, r7, r10, ror #7             /* 353 r1_a141 */
    str.w   r9, [r0, #172]                  /* 353 r1_a141 */
    bic.w   r7, r6, r4, ror #13             /* 354 r1_m241 */
    str.w   r8, [r0, #196]                  /* 354 r1_a441 */
    eor.w   r10, r7, r11, ror #14           /* 355 r1_a241 */
    str.w   lr, [r0, #188]                  /* 355 r1_a341 */
    eor.w   r2, r2, r9, ror #5              /* 356 r1_c141 */
    eor.w   r4, r3, lr                      /* 356 r1_c341 */
    eor.w   r3, r12, r10, ror #31           /* 357 r1_c241 */
    str.w   r10, [r0, #180]                 /* 357 r1_a241 */
    bne.w   1b
    /* 63 instructions in 32 cycles */
    ldr.w   r1, [r0, #40]                   /*   0 a010 */
    ror.w   r2, r1, #18                     /*   1 a010t */
    ldr.w   r3, [r0, #80]                   /*   1 a020 */
    str.w   r2, [r0, #40]                   /*   2 a010t */
    ror.w   r4, r3, #31                     /*   2 a020t */
    str.w   r4, [r0, #80]                   /*   3 a020t */
    ldr.w   r5, [r0, #160]                  /*   3 a040 */
    ror.w   r6, r5, #1                      /*   4 a040t */
    ldr.w   r7, [r0, #48]                   /*   4 a110 */
    str.w   r6, [r0, #160]                  /*   5 a040t */
    ror.w   r8, r7, #22                     /*   5 a110t */
    str.w   r8, [r0, #48]                   /*   6 a110t */
    ldr.w   r9, [r0, #16]                   /*   6 a200 */
    ror.w   r10, r9, #10                    /*   7 a200t */
    ldr.w   r11, [r0, #96]                  /*   7 a220 */
    str.w   r10, [r0, #16]                  /*   8 a200t */
    ror.w   r12, r11, #19                   /*   8 a220t */
    str.w   r12, [r0, #96]                  /*   9 a220t */
    ldr.w   lr, [r0, #136]                  /*   9 a230 */
    ror.w   r1, lr, #27                     /*  10 a230t */
    ldr.w   r2, [r0, #176]                  /*  10 a240 */
    str.w   r1, [r0, #136]                  /*  11 a230t */
    ror.w   r3, r2, #12                     /*  11 a240t */
    str.w   r3, [r0, #176]                  /*  12 a240t */
    ldr.w   r4, [r0, #64]                   /*  12 a310 */
    ror.w   r5, r4, #9                      /*  13 a310t */
    ldr.w   r6, [r0, #184]                  /*  13 a340 */
    str.w   r5, [r0, #64]                   /*  14 a310t */
    ror.w   r7, r6, #11                     /*  14 a340t */
    str.w   r7, [r0, #184]                  /*  15 a340t */
    ldr.w   r8, [r0, #112]                  /*  15 a420 */
    ror.w   r9, r8, #23                     /*  16 a420t */
    ldr.w   r10, [r0, #152]                 /*  16 a430 */
    str.w   r9, [r0, #112]                  /*  17 a420t */
    ror.w   r11, r10, #4                    /*  17 a430t */
    str.w   r11, [r0, #152]                 /*  18 a430t */
    ldr.w   r12, [r0, #44]                  /*  18 a011 */
    ror.w   lr, r12, #18                    /*  19 a011t */
    ldr.w   r1, [r0, #52]                   /*  19 a111 */
    str.w   lr, [r0, #44]                   /*  20 a011t */
    ror.w   r2, r1, #22                     /*  20 a111t */
    str.w   r2, [r0, #52]                   /*  21 a111t */
    ldr.w   r3, [r0, #172]                  /*  21 a141 */
    ror.w   r4, r3, #5                      /*  22 a141t */
    ldr.w   r5, [r0, #20]                   /*  22 a201 */
    str.w   r4, [r0, #172]                  /*  23 a141t */
    ror.w   r6, r5, #11                     /*  23 a201t */
    str.w   r6, [r0, #20]                   /*  24 a201t */
    ldr.w   r7, [r0, #140]                  /*  24 a231 */
    ror.w   r8, r7, #27                     /*  25 a231t */
    ldr.w   r9, [r0, #180]                  /*  25 a241 */
    str.w   r8, [r0, #140]                  /*  26 a231t */
    ror.w   r10, r9, #31                    /*  26 a241t */
    str.w   r10, [r0, #180]                 /*  27 a241t */
    ldr.w   r11, [r0, #68]                  /*  27 a311 */
    ror.w   r12, r11, #10                   /*  28 a311t */
    ldr.w   lr, [r0, #156]                  /*  28 a431 */
    str.w   r12, [r0, #68]                  /*  29 a311t */
    ror.w   r1, lr, #4                      /*  29 a431t */
    str.w   r1, [r0, #156]                  /*  30 a431t */
    ldr.w   r2, [r0, #196]                  /*  30 a441 */
    ror.w   r3, r2, #31                     /*  31 a441t */
    str.w   r3, [r0, #196]                  /*  31 a441t */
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
/* Digest of the source and of the text above: 9842f522ae8fdf6c */
