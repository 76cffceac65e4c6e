/* CRC-32s of what FIPS 203 gives when d, z and m are 96 bytes that count up from KNOWN_FIRST_BYTE. Each first byte is
 * the lowest whose matrix needs a fourth SHAKE block, so that this rare path is checked and counts towards the stack.
 * KNOWN_REJECTION is the secret for the ciphertext with bit 0 of its last byte flipped.
 * tests/firmware/test_harness.py recomputes them all with kyber-py. */
#ifndef KNOWN_ANSWERS_H
#define KNOWN_ANSWERS_H

#include "mlkem.h"

#if MLKEM_PARAMETER_SET == 512
#define KNOWN_FIRST_BYTE 25
#define KNOWN_PK 0x1741C383u
#define KNOWN_SK 0x4EA6B510u
#define KNOWN_CT 0xB77B0F84u
#define KNOWN_SS 0x5DDA205Du
#define KNOWN_REJECTION 0x6678A078u
#elif MLKEM_PARAMETER_SET == 768
#define KNOWN_FIRST_BYTE 0
#define KNOWN_PK 0x5E3E19E7u
#define KNOWN_SK 0xECAA0AC7u
#define KNOWN_CT 0xE437470Bu
#define KNOWN_SS 0x07BDB10Au
#define KNOWN_REJECTION 0xB906C3D9u
#elif MLKEM_PARAMETER_SET == 1024
#define KNOWN_FIRST_BYTE 2
#define KNOWN_PK 0x7E1D57A0u
#define KNOWN_SK 0xF6B85934u
#define KNOWN_CT 0x16674621u
#define KNOWN_SS 0x0CE0758Cu
#define KNOWN_REJECTION 0x75CDF8F6u
#endif

#endif
