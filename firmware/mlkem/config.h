/* What every file of the library includes first, assembly too.
 *
 * Set options with -D, the same for every file that includes a header of the library, or define them here. None
 * changes the bytes of a key, a ciphertext or a shared secret. Each has its default beside the code that it affects,
 * so that changing it rebuilds little: params.h (parameter set), mlkem.h (cache), product.h (low stack),
 * field.h (tables in RAM) and bytes.c (depth of the stack wipe). */
#ifndef MLKEM_CONFIG_H
#define MLKEM_CONFIG_H

/* 1: the kernels in m7/. 0: portable C. */
#ifndef MLKEM_ASM
#define MLKEM_ASM 0
#endif
#if MLKEM_ASM != 0 && MLKEM_ASM != 1
#error "MLKEM_ASM must be 0 or 1"
#endif
#if MLKEM_ASM && !(defined(__thumb2__) && defined(__ARM_FEATURE_DSP) && defined(__ARMEL__))
#error "MLKEM_ASM=1 needs a little-endian Thumb-2 core with the DSP extension, such as -mcpu=cortex-m7"
#endif

/* Keeps a function whole and under its own name, even with LTO, so that a linker script can place it. */
#if defined(__clang__)
#define MLKEM_PLACEABLE __attribute__((noinline, used))
#elif defined(__GNUC__)
#define MLKEM_PLACEABLE __attribute__((noipa))
#else
#define MLKEM_PLACEABLE
#endif

#endif
