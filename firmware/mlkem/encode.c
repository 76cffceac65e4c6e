/* Packing and compression in portable C. */
#include "bits.h"
#include "bytes.h"
#include "field.h"

#if !MLKEM_ASM

/* 2^42 / q, rounded: precise enough to round x 2^d / q correctly for every 16-bit x and d <= 11. */
#define RECIPROCAL ((int32_t)(((1ull << 42) + MLKEM_Q / 2) / MLKEM_Q))

MLKEM_PLACEABLE void mlkem_pack(uint8_t bytes[MLKEM_PACKED_BYTES], const mlkem_poly *poly)
{
    for (size_t i = 0; i < MLKEM_N; i += 2) {
        uint32_t both = (uint32_t)poly->coeffs[i] | (uint32_t)poly->coeffs[i + 1] << 12;
        *bytes++ = (uint8_t)both;
        *bytes++ = (uint8_t)(both >> 8);
        *bytes++ = (uint8_t)(both >> 16);
    }
}

MLKEM_PLACEABLE void mlkem_unpack(mlkem_poly *poly, const uint8_t bytes[MLKEM_PACKED_BYTES])
{
    for (size_t i = 0; i < MLKEM_N; i += 2, bytes += 3) {
        uint32_t both = mlkem_load_24(bytes);
        poly->coeffs[i] = (int16_t)(both & 0xfff);
        poly->coeffs[i + 1] = (int16_t)(both >> 12);
    }
}

/* A multiple of q adds a multiple of 2^d to the quotient, so the input needs no reduction. */
static inline void compress(uint8_t *bytes, const mlkem_poly *poly, unsigned d)
{
    mlkem_bit_writer writer = {bytes, 0, 0};
    for (size_t i = 0; i < MLKEM_N; i++) {
        uint32_t quotient = (uint32_t)((int64_t)poly->coeffs[i] * RECIPROCAL >> 16); /* 26 fraction bits */
        mlkem_write_bits(&writer, (quotient + (1u << (25 - d))) >> (26 - d) & ((1u << d) - 1), d);
    }
}

MLKEM_PLACEABLE void mlkem_compress_u(uint8_t bytes[MLKEM_ENCODED_BYTES(MLKEM_DU)], const mlkem_poly *poly)
{
    compress(bytes, poly, MLKEM_DU);
}

MLKEM_PLACEABLE void mlkem_compress_v(uint8_t bytes[MLKEM_ENCODED_BYTES(MLKEM_DV)], const mlkem_poly *poly)
{
    compress(bytes, poly, MLKEM_DV);
}

MLKEM_PLACEABLE void mlkem_compress_message(uint8_t bytes[MLKEM_ENCODED_BYTES(1)], const mlkem_poly *poly)
{
    compress(bytes, poly, 1);
}

/* A compiler that knows a message bit to be 0 or 1 may turn the product into a branch, so hide the range. */
static inline int32_t read_decompressed(mlkem_bit_reader *reader, unsigned d)
{
    return (int32_t)((mlkem_opaque(mlkem_read_bits(reader, d)) * MLKEM_Q + (1u << (d - 1))) >> d);
}

MLKEM_PLACEABLE void mlkem_decompress_u(mlkem_poly *poly, const uint8_t bytes[MLKEM_ENCODED_BYTES(MLKEM_DU)])
{
    mlkem_bit_reader reader = {bytes, 0, 0};
    for (size_t i = 0; i < MLKEM_N; i++)
        poly->coeffs[i] = (int16_t)read_decompressed(&reader, MLKEM_DU);
}

MLKEM_PLACEABLE void mlkem_decompress_v_sub(mlkem_poly *poly, const uint8_t bytes[MLKEM_ENCODED_BYTES(MLKEM_DV)])
{
    mlkem_bit_reader reader = {bytes, 0, 0};
    for (size_t i = 0; i < MLKEM_N; i++)
        poly->coeffs[i] = (int16_t)(poly->coeffs[i] - read_decompressed(&reader, MLKEM_DV));
}

MLKEM_PLACEABLE void mlkem_decompress_message_add(mlkem_poly *poly, const uint8_t bytes[MLKEM_ENCODED_BYTES(1)])
{
    mlkem_bit_reader reader = {bytes, 0, 0};
    for (size_t i = 0; i < MLKEM_N; i++)
        poly->coeffs[i] = (int16_t)(poly->coeffs[i] + read_decompressed(&reader, 1));
}

#endif
