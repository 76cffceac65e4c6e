/* Build options. Set them with -D, the same for every file that includes a header of this library.
 * No option changes the bytes of a key, a ciphertext or a shared secret. Assembly includes this file too. */
#ifndef MLKEM_CONFIG_H
#define MLKEM_CONFIG_H

/* 512, 768 or 1024. */
#ifndef MLKEM_PARAMETER_SET
#define MLKEM_PARAMETER_SET 768
#endif

/* 1: the cache holds the matrix A, which spares encapsulation and decapsulation from sampling it. */
#ifndef MLKEM_CACHED_A
#define MLKEM_CACHED_A 0
#endif

/* The cache holds at most this many rows of the transpose of A, 1 to 4; the others are sampled at each use. */
#ifndef MLKEM_A_ROWS
#define MLKEM_A_ROWS 4
#endif

/* 1: cached entries of A are ready to multiply (512 bytes each). 0: they are packed (384 bytes). */
#ifndef MLKEM_A_READY
#define MLKEM_A_READY 0
#endif

/* 1: the cache holds H(pk), which spares encapsulation from hashing the key. */
#ifndef MLKEM_CACHED_HPK
#define MLKEM_CACHED_HPK 0
#endif

/* 1: the cache holds the key's vector t, parsed and ready to multiply. */
#ifndef MLKEM_CACHED_PK
#define MLKEM_CACHED_PK 0
#endif

/* 1: multiply one polynomial at a time, which takes less stack and more cycles. */
#ifndef MLKEM_LOW_STACK
#define MLKEM_LOW_STACK 0
#endif

/* 1: the tables are initialised data, which the linker script can put in DTCM. 0: they stay in flash. */
#ifndef MLKEM_DTCM_CONSTANTS
#define MLKEM_DTCM_CONSTANTS 0
#endif

/* 1: the kernels in m7/. 0: portable C. */
#ifndef MLKEM_ASM
#define MLKEM_ASM 0
#endif

/* How much stack an operation wipes below its own frame, a multiple of 32. It should reach the deepest frame
 * of a hash function; raise it for a compiler that makes larger frames than GCC and clang do when they optimise. */
#ifndef MLKEM_WIPED_STACK_BYTES
#define MLKEM_WIPED_STACK_BYTES (MLKEM_ASM ? 992 : 1184)
#endif

#if MLKEM_PARAMETER_SET != 512 && MLKEM_PARAMETER_SET != 768 && MLKEM_PARAMETER_SET != 1024
#error "MLKEM_PARAMETER_SET must be 512, 768 or 1024"
#endif
#if (MLKEM_CACHED_A | MLKEM_A_READY | MLKEM_CACHED_HPK | MLKEM_CACHED_PK | MLKEM_LOW_STACK | \
     MLKEM_DTCM_CONSTANTS | MLKEM_ASM) & ~1
#error "the switches MLKEM_CACHED_*, _A_READY, _LOW_STACK, _DTCM_CONSTANTS and _ASM must be 0 or 1"
#endif
#if MLKEM_A_ROWS < 1 || MLKEM_A_ROWS > 4
#error "MLKEM_A_ROWS must be 1, 2, 3 or 4"
#endif
#if MLKEM_WIPED_STACK_BYTES < 32 || MLKEM_WIPED_STACK_BYTES % 32
#error "MLKEM_WIPED_STACK_BYTES must be a positive multiple of 32"
#endif
#if MLKEM_A_ROWS != 4 && !MLKEM_CACHED_A
#error "MLKEM_A_ROWS needs MLKEM_CACHED_A=1"
#endif
#if MLKEM_A_READY && !MLKEM_CACHED_A
#error "MLKEM_A_READY=1 needs MLKEM_CACHED_A=1"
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

/* FIPS 203 table 2. */
#define MLKEM_N 256
#define MLKEM_Q 3329
#define MLKEM_K (MLKEM_PARAMETER_SET / 256)
#define MLKEM_ETA1 (MLKEM_K == 2 ? 3 : 2)
#define MLKEM_DU (MLKEM_K == 4 ? 11 : 10)
#define MLKEM_DV (MLKEM_K == 4 ? 5 : 4)

/* A polynomial at d bits a coefficient; at 12 bits nothing is lost. */
#define MLKEM_ENCODED_BYTES(d) (MLKEM_N / 8 * (d))
#define MLKEM_PACKED_BYTES MLKEM_ENCODED_BYTES(12)

#endif
